"""Finds the regions of an event log that traverse a maze, with their cell and their array."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import NamedTuple

from mazegame.user_solver.child.script.candidates import (
    Candidate,
    examines_several_neighbors,
    fill_candidate_from_events,
)
from mazegame.user_solver.child.script.current_cell import rank_current_cell_candidates
from mazegame.user_solver.child.script.expansions import match_expansions
from mazegame.user_solver.child.script.mazes import MazeFinder, MazeMatch
from mazegame.user_solver.child.script.names import GENERATOR_NAME, SOLVER_NAME
from mazegame.user_solver.child.script.recorder import EVENT_SIZE, Recorder
from mazegame.user_solver.child.script.regions import Region
from mazegame.user_solver.child.script.sites import CELL_KINDS
from mazegame.user_solver.child.script.walls import Walls

type FindMaze = Callable[[MazeFinder], MazeMatch | None]

MAX_INCONCLUSIVE_VISITS = 4
MAX_RETRY_CALLS = 3  # of a function that calls itself to ask again, as a menu does
MIN_WALL_FRACTION = 0.05  # of an array that is written at random, for it not to be a blank


class InferenceError(Exception):
    """No search can be shown. The message is for the user."""


class AmbiguousCellError(InferenceError):
    def __init__(self, candidates: list[str]) -> None:
        options = " or ".join(f"--cell '{candidate}'" for candidate in candidates)
        super().__init__(f"Several variables could be the current cell. Choose with {options}.")
        self.candidates = candidates


class MazeTraversal(NamedTuple):
    """A region, with the variable and the maze that make it a search."""

    region: Region
    candidate: Candidate
    maze: MazeMatch


def iter_maze_traversals(
    recorder: Recorder, parent: Region, known_walls: Walls | None
) -> Iterator[MazeTraversal]:
    """Yield the searches inside `parent`. Raise AmbiguousCellError on split evidence."""
    traversals_by_region = {
        region: _list_traversals_of_region(recorder, region, known_walls)
        for region in _list_possible_searches(recorder, parent)
    }
    models = [
        traversal
        for region, traversals in traversals_by_region.items()
        for traversal in traversals
        if traversal.region is region and traversal.candidate.has_moved
    ]
    models.sort(key=lambda model: len(model.candidate.visits))
    model_by_code = {model.region.code_location: model for model in models}
    for region, traversals in traversals_by_region.items():
        model = model_by_code.get(region.code_location)
        if model and not any(traversal.candidate.has_moved for traversal in traversals):
            yield from _iter_repetition(recorder, model, region)
        elif model and any(_is_inconclusive_run_of(model, other) for other in traversals):
            yield from list(_iter_repetition(recorder, model, region)) or traversals
        else:
            yield from traversals


def _list_possible_searches(recorder: Recorder, parent: Region) -> list[Region]:
    """Omit the plain loops of a deep recursion, which try the options of a puzzle."""
    children = list(parent.children or ())
    if not (parent.is_recursion and children):
        return children
    sites = recorder.events[parent.start : recorder.find_sample_end(parent) : EVENT_SIZE]
    is_deep = sites.count(parent.scope + 1) > MAX_RETRY_CALLS
    return [
        child
        for child in children
        if not is_deep or child.has_frontier or child.scope != parent.scope
    ]


def _is_inconclusive_run_of(model: MazeTraversal, other: MazeTraversal) -> bool:
    """True if `other` runs the code of `model`, too briefly to show which values are walls."""
    return (
        other.region.code_location == model.region.code_location
        and len(other.candidate.visits) <= MAX_INCONCLUSIVE_VISITS
        and len(other.candidate.visits) < len(model.candidate.visits)
        and not {*model.maze.walls.values} <= {*other.maze.walls.values}
    )


def _iter_repetition(
    recorder: Recorder, model: MazeTraversal, region: Region
) -> Iterator[MazeTraversal]:
    """Yield `region` with the cell and wall values of `model`, a longer run of the same code."""
    if model.candidate.expression:
        return
    candidate = Candidate(model.candidate.site, model.candidate.axes)
    fill_candidate_from_events(recorder, candidate, region, region.end)
    finder = MazeFinder(recorder, region, candidate) if candidate.visits else None
    if finder and (maze := finder.match_like(model.maze)):
        yield MazeTraversal(region, candidate, maze)


def _list_traversals_of_region(
    recorder: Recorder, region: Region, known_walls: Walls | None
) -> list[MazeTraversal]:
    """Return `region` if it is a search, and otherwise the searches inside it."""

    def list_nested() -> list[MazeTraversal]:
        nested = iter_maze_traversals(recorder, region, known_walls)
        # In a random region, one with no walls is likely to be a generator's step.
        return [traversal for traversal in nested if traversal.maze.name or not region.is_random]

    def list_called() -> list[MazeTraversal]:
        return [nested for nested in list_nested() if nested.region.scope != region.scope]

    def list_by_expansions() -> list[MazeTraversal]:
        match = None if region.is_random else match_expansions(recorder, region, known_walls)
        return [MazeTraversal(region, *match)] if match else []

    if _is_named_as_generator(region):  # which may call a search, to test its maze
        return list_called()
    rankings = [
        [
            candidate
            for candidate in rank_current_cell_candidates(recorder, region, kind)
            if known_walls or candidate.offset_count > 1
        ]
        for kind in CELL_KINDS
    ]
    has_moved = any(candidate.has_moved for candidate in chain(*rankings))
    if not has_moved and (nested := list_by_expansions() or list_nested()):  # as in a menu's loop
        return nested
    finders: list[FindMaze] = [MazeFinder.find_in_read_arrays, MazeFinder.find_indirectly]
    if known_walls:
        finders = [lambda finder: finder.match_known_walls(known_walls)]
    traversal = _find_traversal(recorder, region, rankings, finders)
    # The loops inside a recursive or random traversal, such as a generator, are only its steps.
    has_recursed = region.is_recursion and any(
        candidate.bindings[-1].step > 1 for candidate in chain(*rankings)
    )
    may_hold_searches = has_moved and not (traversal or has_recursed)
    if may_hold_searches and (nested := list_called() if region.is_random else list_nested()):
        return nested
    if not (traversal or known_walls):
        traversal = _find_traversal(
            recorder, region, rankings, [MazeFinder.create_from_entered_cells]
        )
    if not traversal:
        return list_by_expansions() if has_moved else []
    return [] if _is_carving(recorder, traversal) or _is_game(recorder, traversal) else [traversal]


def _find_traversal(
    recorder: Recorder, region: Region, rankings: list[list[Candidate]], finders: list[FindMaze]
) -> MazeTraversal | None:
    """Return the best candidate for which one of `finders` has a maze, with all its visits."""
    for find_maze, ranking in product(finders, rankings):
        matches = [
            MazeTraversal(region, candidate, maze)
            for candidate in ranking
            if (maze := find_maze(MazeFinder(recorder, region, candidate)))
        ]
        if not matches or _explains_less(matches[0].candidate, ranking[0]):
            continue
        best, *others = _choose_candidates(recorder, matches)
        for candidate in (best, *others):
            fill_candidate_from_events(recorder, candidate, region, region.end)
        for other in others:
            best.merge_visits(other)
        if not best.visits:
            return None
        maze = find_maze(MazeFinder(recorder, region, best))
        return MazeTraversal(region, best, maze) if maze else None
    return None


def _explains_less(candidate: Candidate, rejected: Candidate) -> bool:
    """True if `candidate` has less evidence than a variable with no maze, and so fits by chance."""
    return (
        candidate.score.read_count < rejected.score.read_count
        or 2 * candidate.score.probe_count < rejected.score.probe_count
    )


def _choose_candidates(recorder: Recorder, matches: list[MazeTraversal]) -> list[Candidate]:
    """Return the current cell, or one for each half of a bidirectional search."""
    region, best, best_maze = matches[0]
    if not best.read_sites:
        competitors = [
            match
            for match in matches
            if 2 * match.candidate.score.probe_count >= best.score.probe_count
        ]
        best = max(competitors, key=_rank_match_without_reads).candidate
    for _, candidate, _ in matches:
        is_focus = region.focus and candidate.site == region.focus.site
        if is_focus and candidate.cells[: len(best.visits)] == best.cells[: len(candidate.visits)]:
            best = candidate
    chosen = [best]
    for _, candidate, maze in matches:
        is_competitor = maze.array_id == best_maze.array_id and _is_competitor(candidate, best)
        if is_competitor and not any(_is_alias(candidate, other) for other in chosen):
            chosen.append(candidate)
    sites = [candidate.site for candidate in chosen]
    if region.focus:
        sites.append(region.focus.site)  # no other variable has a complete log
    elif len(chosen) == 2 and _are_opposite_searches(*chosen):
        return chosen
    if len(set(sites)) > 1 and not recorder.sites[best.site].is_override:
        raise AmbiguousCellError(list(dict.fromkeys(recorder.sites[site].text for site in sites)))
    return [best]


def _is_competitor(candidate: Candidate, best: Candidate) -> bool:
    """True if `candidate` moves, and explains as many reads as `best` or different ones."""
    has_other_reads = candidate.read_sites.keys() - best.read_sites.keys()
    is_as_good = candidate.read_sites and candidate.score >= best.score
    return candidate.has_moved and bool(has_other_reads or is_as_good)


def _is_alias(candidate: Candidate, other: Candidate) -> bool:
    """True if `candidate` holds the neighbors of `other`, or its cells up to the sample's end."""
    return candidate.site in other.adjacent_sites or set(other.cells) >= set(candidate.cells[:-1])


def _rank_match_without_reads(match: MazeTraversal) -> tuple[object, ...]:
    """The current cell is bound before its neighbors. With the wrong axes, it crosses walls."""
    is_array = bool(match.maze.walls.values)
    wall_count = match.maze.count_walls() if match.maze.name else 0
    return -match.candidate.visits[0].event_index, is_array, wall_count


def _are_opposite_searches(first: Candidate, second: Candidate) -> bool:
    """True if two variables start at different cells, and are examined by different code."""
    return (
        first.axes == second.axes
        and first.cells[0] not in second.cells[:-1]
        and second.cells[0] not in first.cells[:-1]
        and first.read_sites.keys().isdisjoint(second.read_sites)
    )


def _is_named_as_generator(region: Region) -> bool:
    name = region.function_name
    return (
        region.is_random
        and bool(re.search(GENERATOR_NAME, name))
        and not re.search(SOLVER_NAME, name)
    )


def _is_carving(recorder: Recorder, traversal: MazeTraversal) -> bool:
    """True for a random traversal that fills a blank array, or whose maze is seen only after it."""
    region, candidate, maze = traversal
    tiles = b"".join(maze.walls.rows)
    if not region.is_random:
        return False
    has_visited_all = len(set(candidate.cells)) == len(tiles)
    if maze.array_id not in region.arrays:
        return has_visited_all or not re.search(SOLVER_NAME, region.function_name)
    is_blank = not maze.walls.is_thin and tiles.count(1) < MIN_WALL_FRACTION * len(tiles)
    return is_blank and (
        has_visited_all or maze.array_id in recorder.find_written_array_ids(region)
    )


def _is_game(recorder: Recorder, traversal: MazeTraversal) -> bool:
    """True for a loop that makes the one move that is typed."""
    return traversal.region.is_interactive and not examines_several_neighbors(
        recorder, traversal.candidate
    )
