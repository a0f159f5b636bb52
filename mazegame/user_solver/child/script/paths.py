"""Decides whether a sequence of cells, directions or offsets is a path of a search."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, islice, pairwise, permutations, product
from typing import Any

from mazegame.user_solver.child.script.regions import Axes, Capture
from mazegame.user_solver.child.script.values import (
    MAX_STATE_LENGTH,
    OFFSET_BY_DIRECTION,
    Position,
    copy_sequence_or_split_text,
    find_position_in_entry,
)
from mazegame.user_solver.child.script.walls import DIAGONAL_OFFSETS, SIDE_BY_OFFSET, Walls

type Path = list[Position]

MAX_UNVISITED_PATH_CELLS = 2  # the target, and where the halves of a bidirectional search meet
MAX_DISTINCT_PATHS = 4
MIN_UNKNOWN_DIRECTIONS = 4  # fewer names may reach a target by chance
MAX_SEQUENCES = 2_000  # of one kind of evidence
UNIT_OFFSETS = frozenset({*SIDE_BY_OFFSET, *DIAGONAL_OFFSETS})


@dataclass(frozen=True, slots=True)
class PathValidator:
    """Accepts only legal moves from `start` to a cell at which the search can have ended."""

    walls: Walls
    move_count: int
    start: Position
    targets: list[Position]  # known independently of the path; possibly none
    visited: set[Position]
    axes: Axes  # of the script's positions
    find_cell: Callable[[object], Position | None] | None  # if its cells are numbers or names

    def find_paths_in_captures(self, captures: Iterable[Capture], *, is_result: bool) -> list[Path]:
        sequences = (
            cells
            for capture in captures
            if capture.is_ordered
            for cells in self._iter_candidate_paths(capture.items)
        )
        return self.find_paths_in_sequences(sequences, is_result=is_result)

    def find_paths_in_sequences(
        self, sequences: Iterable[list[Position]], *, is_result: bool
    ) -> list[list[Position]]:
        """Return the distinct paths. With `is_result`, one may end at any cell."""
        options = list(islice(sequences, MAX_SEQUENCES))
        # A list of partial paths has several that lack only the target.
        complete = [cells for cells in options if {*cells[:1], *cells[-1:]} & {*self.targets}]
        return self._list_distinct_paths(complete, is_result) or self._list_distinct_paths(
            options, is_result
        )

    def _list_distinct_paths(self, sequences: list[list[Position]], is_result: bool) -> list[Path]:
        paths: list[list[Position]] = []
        for sequence in sequences:
            cells = [cell for cell, _ in groupby(sequence)]
            path = self._complete_and_validate_path(
                cells, is_result
            ) or self._complete_and_validate_path(cells[::-1], is_result)
            if path and path not in paths:
                paths.append(path)
                if len(paths) == MAX_DISTINCT_PATHS:
                    break
        # A script may also keep its whole walk, with the dead ends.
        return [path for path in paths if len(set(path)) == len(path)] or paths

    def _complete_and_validate_path(
        self, cells: list[Position], is_result: bool
    ) -> list[Position] | None:
        """Scripts often omit the start or the target."""
        if len(cells) <= bool(self.walls.long_moves):  # a jump to a lone cell proves nothing
            return None
        path = cells if cells[0] == self.start else [self.start, *cells]
        is_complete = path[-1] in self.targets or (is_result and path[-1] not in self.visited)
        if self.targets and not is_complete:
            adjacent = [target for target in self.targets if self._can_move(path[-1], target)]
            if not adjacent or adjacent[0] in path or path[-1] not in self.visited:
                return None
            path = [*path, adjacent[0]]
        elif not self.targets and not is_result and path[-1] in self.visited:
            return None
        is_revisiting = len(set(path)) < len(path) and path[-1] in self.visited
        if path[-1] not in self.targets and (len(path) == 2 or is_revisiting):
            return None  # any "w" would be a path of one step, and any list of visits a walk
        if not is_result and len(set(path) - self.visited) > MAX_UNVISITED_PATH_CELLS:
            return None  # the path of another search
        if not is_result and len(set(path)) < len(path) and path != cells:
            return None  # a walk that repeats cells is a path only if it needed no completion
        return path if self._is_legal(path) else None

    def _can_move(self, source: Position, destination: Position) -> bool:
        return self.walls.can_move(source, destination, self.move_count)

    def _iter_candidate_paths(self, items: list[Any], depth: int = 0) -> Iterator[list[Position]]:
        """Yield the cells of a list of positions or directions, or of each list in a list."""
        if self.find_cell and self.find_cell(items[0]):
            cells = list(filter(None, map(self.find_cell, items)))
            yield cells if len(cells) == len(items) else []
            return
        if all(isinstance(item, str | Enum) for item in items):
            yield from self._iter_walks_of_direction_names(items)
        if len(items) > MAX_STATE_LENGTH and all(type(item) is int for item in items):
            cells = [divmod(item, len(self.walls.rows[0])) for item in items]
            if self.start in (cells[0], cells[-1]) and has_turn(cells):  # unlike range(n)
                yield cells
        elif self._has_shape_of_maze(items):
            return  # its rows are marks, although a short row also reads as a position
        elif find_position_in_entry(items[0]):
            positions = list(filter(None, map(find_position_in_entry, items)))
            if len(positions) == len(items):
                yield list(map(self.axes.to_cell, positions))
                if len(set(positions)) < len(positions) and UNIT_OFFSETS.issuperset(positions):
                    yield self._follow_offsets(
                        map(Axes(self.axes.is_transposed).to_cell, positions)
                    )
        elif depth == 0:
            for item in items:
                if len(inner_items := copy_sequence_or_split_text(item)) > 1:
                    yield from self._iter_candidate_paths(inner_items, depth + 1)

    def _has_shape_of_maze(self, items: list[Any]) -> bool:
        rows = self.walls.rows
        return len(items) == len(rows) and all(
            type(item) is list and len(item) == len(rows[0]) and type(item[0]) is int
            for item in items
        )

    def _iter_walks_of_direction_names(self, names: list[Any]) -> Iterator[Path]:
        """Yield the walk of English directions, or else of any meanings that reach a target."""
        offsets = [
            OFFSET_BY_DIRECTION.get(str(getattr(name, "_name_", name)).lower()) for name in names
        ]
        if all(offsets):
            walk = self._follow_offsets(filter(None, offsets))
            yield walk
            if self._is_legal(walk):
                return
        distinct_names = list(dict.fromkeys(names))
        if len(names) < MIN_UNKNOWN_DIRECTIONS or len(distinct_names) > len(SIDE_BY_OFFSET):
            return
        # A script may name its moves in any language, call any side "up", and list them backwards.
        meanings = permutations(SIDE_BY_OFFSET, len(distinct_names))
        for ordered_names, meaning in product((names, names[::-1]), meanings):
            offset_by_name = dict(zip(distinct_names, meaning, strict=True))
            walk = self._follow_offsets(map(offset_by_name.__getitem__, ordered_names))
            is_simple = len(self.visited.intersection(walk[:-1])) == len(walk) - 1
            is_searched = is_simple or self.visited == {*walk[:-1]}
            if walk[-1] in self.targets and is_searched and self._is_legal(walk):
                yield walk
                return

    def _is_legal(self, path: Path) -> bool:
        return len(path) > 1 and all(self._can_move(*move) for move in pairwise(path))

    def _follow_offsets(self, offsets: Iterable[Position]) -> list[Position]:
        cells = [self.start]
        for row, column in offsets:
            cells.append((cells[-1][0] + row, cells[-1][1] + column))
        return cells


def has_turn(cells: list[Position]) -> bool:
    return all(len(set(axis)) > 1 for axis in zip(*cells, strict=True))
