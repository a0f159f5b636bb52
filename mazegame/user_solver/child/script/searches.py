"""Turns a recorder's event log into the searches that the script performed."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from mazegame.user_solver.child.script.candidates import examines_several_neighbors
from mazegame.user_solver.child.script.path_evidence import find_produced_paths
from mazegame.user_solver.child.script.recorder import Recorder
from mazegame.user_solver.child.script.regions import Axes
from mazegame.user_solver.child.script.traversals import MazeTraversal, iter_maze_traversals
from mazegame.user_solver.child.script.validation import count_avoided_floor_cells
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import Walls


class Visit(NamedTuple):
    position: Position
    line: int  # that bound the current cell
    snapshot: object  # from `take_snapshot`, or None


@dataclass(frozen=True, slots=True)
class Search:
    """One search. Every position is (row, column) in the script's array."""

    function_name: str
    array_name: str  # empty if `walls` has only the cells that it entered as floor
    cell_expression: str
    axes: Axes  # of `cell_expression`
    walls: Walls
    move_count: int  # 4 or 8
    start: Position
    target: Position | None
    visits: list[Visit]
    path: list[Position] | None  # from start to target
    has_multiple_paths: bool  # then `path` is None
    is_recursive: bool
    avoids_open_cells: bool  # by a rule that `walls` does not show
    has_long_moves: bool  # slides, jumps, or negative indexes that wrap


def infer_searches_from_event_log(
    recorder: Recorder, known_walls: Walls | None = None
) -> list[Search]:
    """Return the searches in execution order. Raise AmbiguousCellError on split evidence."""
    matches: list[MazeTraversal] = []
    for match in iter_maze_traversals(recorder, recorder.root, known_walls):
        if not matches or not _is_path_reconstruction(recorder, match, matches[-1]):
            matches.append(match)
    ends = [match.region.start for match in matches[1:]] + [len(recorder.events)]
    return [
        _create_search_with_inferred_path(recorder, *pair)
        for pair in zip(matches, ends, strict=False)
    ]


def _is_path_reconstruction(
    recorder: Recorder, match: MazeTraversal, previous: MazeTraversal
) -> bool:
    """True for a walk along the distances, parents or path that `previous` left."""
    if match.region.code_location == previous.region.code_location:
        return False
    start, move_count = previous.candidate.cells[0], previous.candidate.move_count

    def is_walk(cells: list[Position]) -> bool:
        steps = (step for step in pairwise(cells) if step[0] != step[1])
        return all(previous.maze.walls.can_move(*step, move_count) for step in steps)

    def is_walk_to_start(cells: list[Position]) -> bool:
        return cells[0] != start and is_walk([*cells, start])

    cells = match.candidate.cells
    if not match.maze.array_id:  # then its axes are a guess
        may_search = match.region.has_frontier or match.region.is_recursion
        return any(
            map(
                is_walk_to_start if may_search else is_walk, (cells, [cell[::-1] for cell in cells])
            )
        )
    written = recorder.find_written_array_ids(previous.region)
    is_same_maze = match.maze.array_id == previous.maze.array_id
    has_no_frontier = not (match.region.has_frontier or match.region.is_recursion)
    is_simple_walk = is_walk(cells) and len(set(cells)) == len(cells)
    if match.maze.array_id in written and not is_same_maze and (is_simple_walk or has_no_frontier):
        return True  # along the marks or distances, in either direction
    reads_results = not is_same_maze or not written.isdisjoint(match.candidate.read_sites.values())
    is_descent = has_no_frontier and len({*cells} & {*previous.candidate.cells}) == len(cells)
    is_follower = (
        reads_results or is_descent or not examines_several_neighbors(recorder, match.candidate)
    )
    final_cell = match.candidate.bindings[-1].position  # it may stop before the start
    return is_follower and (is_walk_to_start(cells) or is_walk_to_start([*cells, final_cell]))


def _create_search_with_inferred_path(recorder: Recorder, match: MazeTraversal, end: int) -> Search:
    region, candidate, maze = match
    paths = find_produced_paths(recorder, match, end)
    snapshots = recorder.snapshot_recorder.snapshots
    path = paths[0] if len(paths) == 1 else None
    return Search(
        function_name=match.region.function_name,
        array_name=maze.name,
        cell_expression=candidate.expression or recorder.sites[candidate.site].text,
        axes=candidate.axes,
        walls=maze.walls,
        move_count=candidate.move_count,
        start=candidate.visits[0].position,
        target=paths[0][-1] if paths else next(iter(maze.targets), None),
        visits=[
            Visit(visit.position, visit.line, snapshots.get(visit.event_index))
            for visit in candidate.visits
        ],
        path=path,
        has_multiple_paths=len(paths) > 1,
        has_long_moves=bool(candidate.long_moves),
        is_recursive=candidate.is_recursive,
        avoids_open_cells=bool(
            count_avoided_floor_cells(region, candidate, maze.walls, maze.targets)
        ),
    )
