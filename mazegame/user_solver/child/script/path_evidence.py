"""Finds the path that a search produced, among its script's values and events."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from mazegame.user_solver.child.script.candidates import Candidate
from mazegame.user_solver.child.script.path_marks import (
    group_cells_by_final_value,
    group_cells_by_last_write,
    iter_orders_of_marks,
)
from mazegame.user_solver.child.script.paths import Path, PathValidator, has_turn
from mazegame.user_solver.child.script.probes import Binding
from mazegame.user_solver.child.script.recorder import EVENT_SIZE, Recorder
from mazegame.user_solver.child.script.regions import Capture
from mazegame.user_solver.child.script.traversals import MazeTraversal
from mazegame.user_solver.child.script.values import Position, get_position

MAX_PATH_EVENTS = 500_000
PATH_NAME = re.compile(r"(?i)path|route|sol|best|short|camin|chemin|ruta")
RESULT_NAME = re.compile(r"(?i)best|short|fin|min|opt|ans|res")


def find_produced_paths(recorder: Recorder, match: MazeTraversal, end: int) -> list[Path]:
    """Return the distinct paths that the search produced before the event index `end`."""
    if match.region in recorder.interrupted_regions:
        return []  # its variables hold partial paths
    return _PathEvidence(recorder, match, end).find_paths()


class _PathEvidence:
    def __init__(self, recorder: Recorder, match: MazeTraversal, end: int) -> None:
        region, candidate, maze = match
        self._recorder, self._match = recorder, match
        self._cells = candidate.cells
        self._is_last_search = end == len(recorder.events) and not recorder.limit_error
        self._validator = PathValidator(
            maze.walls,
            candidate.move_count,
            self._cells[0],
            maze.targets,
            set(self._cells),
            candidate.axes,
            candidate.find_cell,
        )
        self._region_end = region.end or end
        # An interrupted loop after the search may have been building the path.
        interruptions = (interrupted.start for interrupted in recorder.interrupted_regions)
        self._end = min([end, *(start for start in interruptions if start >= self._region_end)])
        capturer = recorder.path_capturer
        self._captures = [
            capture
            for capture in capturer.captures
            if self._region_end <= capture.event_index <= self._end
        ]
        self._printed = [
            capture
            for capture in capturer.printed
            if region.start < capture.event_index <= self._end
        ]

    def find_paths(self) -> list[Path]:
        """Return the paths of the most reliable evidence, or the only one that is printed."""
        paths = next(filter(None, self._iter_paths_by_reliability()), [])
        if len(paths) == 1 and not _are_several_distinct_cells(paths[0]):
            # A script may go on to remove the dead ends from its walk.
            returned = (capture for capture in self._captures if capture.source == "return")
            paths = self._validator.find_paths_in_captures(returned, is_result=True) or paths
        region, _, maze = self._match
        if paths == [self._cells] and region.is_exhausted and not maze.targets:
            return []  # the order of a traversal, which happens to be a walk
        if len(paths) > 1:
            printed = self._validator.find_paths_in_captures(self._printed, is_result=False)
            return printed if len(printed) == 1 else paths
        return paths

    def _iter_paths_by_reliability(self) -> Iterator[list[Path]]:
        region, candidate, maze = self._match
        validator = self._validator
        returned = [capture for capture in self._captures if capture.source == "return"]
        variables = [capture for capture in self._captures if capture.source == "variable"]
        if (site := self._recorder.sites[candidate.site]).kind == "moves":
            # The queue holds other strings of moves.
            current = [capture for capture in variables if capture.name == site.text]
            yield validator.find_paths_in_captures(current[:1], is_result=False)
            return
        named = [capture for capture in variables if PATH_NAME.search(capture.name)]
        for group in (returned, named, variables):
            # Later values may be derived from the path, or belong to another search.
            for _, captures in groupby(group, attrgetter("event_index")):
                yield validator.find_paths_in_captures(captures, is_result=group is returned)
        yield validator.find_paths_in_captures(self._printed, is_result=False)
        if candidate.expression and candidate.long_moves:
            return  # with so many legal moves, weaker evidence would fit by chance
        if not any(candidate.axes.origin):  # a script may count from 1 for its user alone
            one_based = replace(validator, axes=candidate.axes._replace(origin=(-1, -1)))
            yield one_based.find_paths_in_captures(
                [*returned, *named, *self._printed], is_result=False
            )
        yield validator.find_paths_in_sequences(self._iter_marked_walks(), is_result=False)
        has_failed = region.result is False  # as at a depth limit
        yield validator.find_paths_in_sequences(
            _iter_recursion_paths_to_targets(candidate, [] if has_failed else maze.targets),
            is_result=False,
        )
        last_visit = candidate.visits[-1].event_index + EVENT_SIZE
        yield validator.find_paths_in_sequences(
            filter(_are_several_distinct_cells, self._iter_positions_by_site(last_visit)),
            is_result=False,
        )
        yield _find_longest_walks_to_start(
            validator, self._iter_positions_by_site(self._region_end)
        )
        # A script may search in (x, y), but list its path in (row, column).
        other_axes = candidate.axes._replace(is_transposed=not candidate.axes.is_transposed)
        yield replace(validator, axes=other_axes).find_paths_in_captures(returned, is_result=True)
        links = [capture for capture in self._captures if capture.source == "links"]
        yield validator.find_paths_in_captures(links, is_result=False)
        yield validator.find_paths_in_sequences(
            filter(_are_several_distinct_cells, self._iter_printed_walks()),
            is_result=not maze.targets,
        )
        for child in region.children or ():  # a walk back in the middle of the search
            positions = self._iter_positions_by_site(child.start, child.end)
            yield _find_longest_walks_to_start(validator, positions) if maze.targets else []
        if not maze.targets:  # a path that is printed or named as the result shows its own target
            yield validator.find_paths_in_captures(self._printed, is_result=True)
            results = (capture for capture in named if RESULT_NAME.search(capture.name))
            yield validator.find_paths_in_captures(results, is_result=True)
            yield validator.find_paths_in_captures(self._list_new_values(named), is_result=True)
        elif not (region.is_recursion or region.has_frontier or region.is_exhausted):
            walk = [*self._cells, maze.targets[0]]  # as of a wall follower
            yield validator.find_paths_in_sequences([walk], is_result=False)

    def _list_new_values(self, captures: list[Capture]) -> list[Capture]:
        """Return those that the script built after its search, and so are not partial paths."""
        old_items = {tuple(map(id, capture.items)) for capture in self._match.region.captures}
        return [capture for capture in captures if tuple(map(id, capture.items)) not in old_items]

    def _iter_marked_walks(self) -> Iterator[list[Position]]:
        """Yield the sets of cells that the script kept or marked, ordered as possible paths."""
        region, candidate, maze = self._match
        sets = [
            set(map(candidate.axes.to_cell, filter(None, map(get_position, capture.items))))
            for capture in self._captures
            if not capture.is_ordered
            and (capture.source == "return" or PATH_NAME.search(capture.name))
        ]
        if not region.focus:  # which omits writes
            sets += group_cells_by_last_write(self._recorder, self._iterate_events(region.start))
        # A later search may have marked the same arrays.
        if self._is_last_search and (maze.targets or not region.is_exhausted):
            sets += group_cells_by_final_value(self._match)
        return iter_orders_of_marks(sets, self._cells, candidate.move_count)

    def _iter_printed_walks(self) -> Iterator[list[Position]]:
        """Yield each run of adjacent cells that are printed one at a time, between two visits."""
        region, candidate, _ = self._match
        visit_indexes = [visit.event_index for visit in candidate.visits]
        walk: list[Position] = []
        last_visit_count = 0
        for event_index, position in self._recorder.path_capturer.printed_cells:
            if region.start < event_index <= self._end:
                cell = candidate.axes.to_cell(position)
                visit_count = bisect_left(visit_indexes, event_index)
                if walk and (visit_count != last_visit_count or math.dist(cell, walk[-1]) >= 2):
                    yield walk
                    walk = []
                walk.append(cell)
                last_visit_count = visit_count
        yield walk

    def _iter_positions_by_site(
        self, start: int, end: int | None = None
    ) -> Iterator[list[Position]]:
        """Yield each site's positions from `start`: a walk over parents, or marks in an array."""
        sequences = defaultdict(list)
        for site, a, b, _ in self._iterate_events(start, end):
            kind = self._recorder.sites[site].kind
            if kind == "write":
                sequences[site].append((a, b))
            elif kind == "variable":
                sequences[site].append(self._match.candidate.axes.to_cell((a, b)))
        for positions in sequences.values():
            yield [cell for cell, _ in groupby(positions)]

    def _iterate_events(
        self, start: int, end: int | None = None
    ) -> Iterator[tuple[int, int, int, int]]:
        end = min(end or self._end, start + MAX_PATH_EVENTS * EVENT_SIZE)
        return self._recorder.iterate_events(start, end)


def _find_longest_walks_to_start(
    validator: PathValidator, sequences: Iterable[list[Position]]
) -> list[Path]:
    """Return the paths that lead back to the start, except those that are part of another."""
    paths = []
    for cells in sequences:
        if validator.start in cells:
            walk = cells[: cells.index(validator.start) + 1]
            # A loop that prints the maze also passes the start, in a straight line.
            is_plausible = has_turn(walk) or (walk == cells and len(walk) > 2)
            if is_plausible and _are_several_distinct_cells(walk):
                paths += validator.find_paths_in_sequences([walk], is_result=True)
    longest = max(paths, key=len, default=[])
    return [longest, *(path for path in paths if path != longest[: len(path)])] if paths else []


def _are_several_distinct_cells(cells: list[Position]) -> bool:
    """False for a single cell, and for the calls of a failing recursion, which repeat cells."""
    return 1 < len(cells) == len(set(cells))


def _iter_recursion_paths_to_targets(
    candidate: Candidate, targets: list[Position]
) -> Iterator[list[Position]]:
    """Yield the cells of the active recursive calls, each time that one binds a target."""
    for binding in candidate.bindings:
        if binding.position in targets and binding.caller >= 0:
            stack: list[Binding] = [binding]
            while stack[-1].caller >= 0:
                stack.append(candidate.bindings[stack[-1].caller])
            yield [frame.position for frame in reversed(stack)]
