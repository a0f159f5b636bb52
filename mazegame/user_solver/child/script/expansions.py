"""Infers a search from the variables at its expansion point, where no probe shows a cell.

That is so if cells are numbers or names, if neighbors are computed in place, or if a move
is longer than one cell.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, pairwise, product
from typing import Any, NamedTuple

from mazegame.user_solver.child.script.candidates import Candidate
from mazegame.user_solver.child.script.current_cell import is_one_search
from mazegame.user_solver.child.script.mazes import MazeFinder, MazeMatch
from mazegame.user_solver.child.script.numbering import Numbering, iter_numberings
from mazegame.user_solver.child.script.paths import has_turn
from mazegame.user_solver.child.script.probes import Binding
from mazegame.user_solver.child.script.recorder import EVENT_SIZE, STEP_SITE, Recorder
from mazegame.user_solver.child.script.regions import Axes, Region
from mazegame.user_solver.child.script.validation import VALIDATED_VISITS
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import Moves, Walls, list_neighbors

SAMPLE_VISITS = 500
MAX_JUMP_OFFSETS = 10
MIN_CELL_COUNT = 6  # fewer numbers may be adjacent by chance


class _Variable(NamedTuple):
    """A variable, or a pair of them, at each expansion."""

    site: int
    text: str
    values: list[Any]
    bindings: list[Binding]  # with no position yet


class _Hypothesis(NamedTuple):
    variable: _Variable
    numbering: Numbering
    has_long_moves: bool


def match_expansions(
    recorder: Recorder, region: Region, known_walls: Walls | None
) -> tuple[Candidate, MazeMatch] | None:
    """Return the variable and the numbering under which most cells make a connected search."""
    variables = [] if region.focus else list(_iter_variables(recorder, region))
    numberings = list(iter_numberings(region)) if variables else []
    may_jump = region.has_frontier and not known_walls  # a recursion may be solving a puzzle
    for has_long_moves in (False, True) if may_jump else (False,):
        hypotheses = [
            _Hypothesis(variable, numbering, has_long_moves)
            for numbering, variable in product(numberings, variables)
            if numbering.is_by_position or not has_long_moves
        ]
        samples = [
            (match, hypothesis)
            for hypothesis in hypotheses
            if (match := _test_hypothesis(recorder, region, hypothesis, known_walls, SAMPLE_VISITS))
        ]
        samples.sort(key=lambda sample: _rank_match(*sample[0]), reverse=True)
        for (candidate, maze), hypothesis in samples:
            if not candidate.is_sample:
                return candidate, maze
            if match := _test_hypothesis(recorder, region, hypothesis, known_walls, None):
                return match
    return None


def _rank_match(candidate: Candidate, maze: MazeMatch) -> tuple[int, ...]:
    return len(set(candidate.cells)), bool(maze.name), maze.count_walls() * bool(maze.name)


def _test_hypothesis(
    recorder: Recorder,
    region: Region,
    hypothesis: _Hypothesis,
    known_walls: Walls | None,
    visit_count: int | None,
) -> tuple[Candidate, MazeMatch] | None:
    """Return the search of the first `visit_count` expansions, if they are connected."""
    variable, numbering, has_long_moves = hypothesis
    candidate = _create_candidate(variable, numbering, visit_count)
    if not (candidate and is_one_search(recorder, candidate, region)):
        return None
    if has_long_moves:
        candidate.long_moves = _find_long_moves(recorder, region, candidate, bool(numbering.rows))
    cells = candidate.cells[:VALIDATED_VISITS]
    if not (has_long_moves or _are_cells_contiguous(cells)):  # before any costly maze
        return None
    maze = _find_maze(MazeFinder(recorder, region, candidate), numbering, known_walls)
    return (
        (candidate, maze) if maze and not maze.walls.count_disconnected_visits(cells, 4) else None
    )


def _are_cells_contiguous(cells: list[Position]) -> bool:
    """True if each cell after the first is beside an earlier one."""
    reached = {cells[0]}
    for cell in cells:
        if cell not in reached:
            return False
        reached.update(list_neighbors(cell, 4))
    return True


def _find_long_moves(
    recorder: Recorder, region: Region, candidate: Candidate, has_maze: bool
) -> Moves:
    """Return the cells to which each visit may move.

    In a maze, those are any that it reads or writes. Without one, they must lie at a few fixed
    offsets, as a knight's do, or else the search may be of a puzzle's states.
    """
    kinds = ("read", "write") if has_maze else ("read", "write", "variable", "tuple")
    steps_by_site = defaultdict(set)
    ends = [*(visit.event_index for visit in candidate.visits[1:]), region.end]
    for visit, end in zip(candidate.visits, ends, strict=True):
        for site, row, column, detail in recorder.iterate_events(visit.event_index, end):
            if recorder.sites[site].kind in kinds:
                steps_by_site[site].add((visit.position, (row, column)))
            elif site == STEP_SITE and detail == region.start:
                break
    moves: Moves = defaultdict(set)
    all_offsets: set[Position] = set()
    for steps in steps_by_site.values():
        offsets = {(end[0] - start[0], end[1] - start[1]) for start, end in steps}
        if has_maze or len(all_offsets | offsets) <= MAX_JUMP_OFFSETS:
            all_offsets |= offsets
            for source, destination in steps:
                moves[source].add(destination)
    return moves


def _iter_variables(recorder: Recorder, region: Region) -> Iterator[_Variable]:
    expansions_by_site: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
    callers = [-1]  # for each active call, the index of its last expansion
    for index, (site, value_index, _, line) in enumerate(
        recorder.iterate_events(region.start, region.end)
    ):
        if site == region.scope + 1:
            callers.append(callers[-1])
        elif site == region.scope and len(callers) > 1:
            callers.pop()
        elif (
            recorder.sites[site].kind == "expansion" and recorder.sites[site].scope == region.scope
        ):
            expansions = expansions_by_site[site]
            caller = callers[-2] if len(callers) > 1 else -1
            callers[-1] = step = len(expansions)
            binding = Binding((0, 0), region.start + index * EVENT_SIZE, line, caller, step)
            expansions.append((binding, *recorder.expansion_values[value_index]))
    overrides = {site.text.strip("()") for site in recorder.sites if site.is_override}
    for site, expansions in expansions_by_site.items():
        bindings, *columns = map(list, zip(*expansions, strict=True))
        singles = list(zip(recorder.sites[site].text.split(", "), columns, strict=True))
        pairs = (
            (f"{first[0]}, {second[0]}", list(zip(first[1], second[1], strict=True)))
            for first, second in pairwise(singles)
        )
        for text, values in chain(singles, pairs):
            if len(values) >= MIN_CELL_COUNT and (text in overrides or not overrides):
                yield _Variable(site, text, values, bindings)


def _create_candidate(
    variable: _Variable, numbering: Numbering, visit_count: int | None
) -> Candidate | None:
    visits = []
    for value, binding in islice(zip(variable.values, variable.bindings, strict=True), visit_count):
        if not (cell := numbering.find_cell(value)):
            return None
        visits.append(Binding(cell, *binding[1:]))
    candidate = Candidate(variable.site, Axes(), visits, visits)
    candidate.expression, candidate.find_cell = variable.text, numbering.find_cell
    candidate.is_sample = len(visits) < len(variable.values)
    cells = candidate.cells
    return candidate if len(set(cells)) >= MIN_CELL_COUNT and has_turn(cells) else None


def _find_maze(
    finder: MazeFinder, numbering: Numbering, known_walls: Walls | None
) -> MazeMatch | None:
    if known_walls:
        return finder.match_known_walls(known_walls)
    if numbering.rows:
        return finder.match_unread_array(numbering.name, numbering.rows)
    return finder.create_from_entered_cells()
