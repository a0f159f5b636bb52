"""Finds the maze of a search, among the arrays and collections that its script holds."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice, pairwise, product
from typing import NamedTuple

from mazegame.user_solver.child.script.array_walls import (
    ValueTest,
    create_walls_from_values,
    infer_walls,
)
from mazegame.user_solver.child.script.arrays import (
    Rows,
    copy_2d_array_rows,
    has_cell_objects,
    measure_enclosing_grid_size,
)
from mazegame.user_solver.child.script.candidates import Candidate, examines_several_neighbors
from mazegame.user_solver.child.script.containers import add_container_walls, infer_walls_from_links
from mazegame.user_solver.child.script.names import GRID_NAME, SEARCH_STATE_NAME, WALL_NAME
from mazegame.user_solver.child.script.recorder import Recorder
from mazegame.user_solver.child.script.regions import ContainerCopy, Region
from mazegame.user_solver.child.script.sites import Site
from mazegame.user_solver.child.script.targets import TargetEvidence
from mazegame.user_solver.child.script.thin_walls import infer_walls_from_two_arrays
from mazegame.user_solver.child.script.validation import (
    VALIDATED_VISITS,
    are_visits_connected,
    count_avoided_floor_cells,
)
from mazegame.user_solver.child.script.values import SCALAR_TYPES, Position
from mazegame.user_solver.child.script.walls import (
    Walls,
    create_tile_walls,
    list_neighbors,
)

MAX_ONE_CELL_MAZE_SIZE = 4  # cells
MIN_CELLS_WITHOUT_MAZE = 4  # that a search must visit to be shown without its walls
CONVENTIONAL_WALL_REPRS = frozenset(map(repr, (1, True, "1", "#", "X", "x", "*", "█")))
MAX_VISITS_PER_CELL = 3  # a sliding puzzle moves its blank over the same few cells
OPERAND_TYPES = (*SCALAR_TYPES, tuple, list, set, frozenset, dict)


class MazeMatch(NamedTuple):
    name: str  # of the array or collection; empty if only the entered cells are known
    walls: Walls
    targets: list[Position]
    array_id: int = 0  # of an array that the search reads

    def count_walls(self) -> int:
        return int.from_bytes(b"".join(self.walls.rows)).bit_count()


class MazeFinder:
    """Finds mazes that are consistent with the visits of `candidate` in `region`."""

    def __init__(self, recorder: Recorder, region: Region, candidate: Candidate) -> None:
        self._recorder, self._region, self._candidate = recorder, region, candidate
        self._cells = candidate.cells
        self._evidence = TargetEvidence(recorder, region, candidate)
        self._written_ids = recorder.find_written_array_ids(region)
        self._containers = list(filter(None, region.containers.values()))

    def match_known_walls(self, walls: Walls) -> MazeMatch | None:
        is_inside = all(map(walls.is_inside, self._cells))
        if not (is_inside and are_visits_connected(self._candidate, walls)):
            return None
        return MazeMatch("grid", walls, self._evidence.list_targets(walls, []))

    def match_like(self, model: MazeMatch) -> MazeMatch | None:
        """Use the wall values that `model` has in an array of the same name, or else its walls."""
        walls = model.walls
        for _, rows, sites in self._iter_read_arrays():
            if sites[0].text == model.name and walls.values and not has_cell_objects(rows):
                values = [value for value in set(chain(*rows)) if repr(value) in walls.values]
                walls = create_walls_from_values(rows, values, self._cells[0])
        if not self._are_visits_legal(walls):
            return None
        return model._replace(walls=walls, targets=self._evidence.list_targets(walls, []))

    def find_in_read_arrays(self) -> MazeMatch | None:
        """Choose among the arrays that the search reads at or beside its current cell."""
        matches = self._iter_matches_of_read_arrays()
        best = self._choose_best(filter(self._is_unlike_visited_array, matches))
        if best and best.walls.has_inner_wall:
            return best
        return self._choose_best(self._iter_matches_of_wall_arrays()) or best

    def find_indirectly(self) -> MazeMatch | None:
        """Choose among the other arrays, graphs and sets that the search can name."""
        if not self._is_search_without_reads():
            return None
        for matches in (self._iter_matches_of_variables(), self._iter_matches_of_containers()):
            if best := self._choose_best(filter(self._has_wall_beside_visits, matches)):
                return best
        open_mazes = self._iter_matches_of_read_arrays()
        return self._choose_best(
            match
            for match in open_mazes
            if re.search(GRID_NAME, match.name) or (match.targets and match.walls.values)
            if not self._count_avoided_cells(match)
        )

    def match_unread_array(self, name: str, rows: Rows) -> MazeMatch | None:
        """Return the maze of `rows` if its inner walls explain where the search did not go."""
        match = self._match_array(name, rows, [])
        has_walls = match and _has_wall_besides_border(match.walls)
        return match if match and has_walls and self._has_wall_beside_visits(match) else None

    def create_from_entered_cells(self) -> MazeMatch | None:
        """Return a maze whose only floor is the cells that the search entered."""
        visited = set(self._cells)
        floor = visited | self._evidence.endpoints
        size = measure_enclosing_grid_size(floor)
        spans = (max(axis) - min(axis) + 1 for axis in zip(*floor, strict=True))
        # A traversal of a whole rectangle met no wall tile: it may be a generator or a puzzle.
        is_whole_rectangle = len({*floor, *self._evidence.unexpanded[-1:]}) == math.prod(spans)
        is_repetitive = len(self._cells) > MAX_VISITS_PER_CELL * len(visited)
        if self._candidate.expression and is_repetitive:
            return None
        is_flood = self._region.has_frontier and (
            len(self._cells) == len(visited)
            if self._candidate.expression
            else self._candidate.score.adjacent_read_count and not is_repetitive
        )
        is_inconclusive = (self._is_path() and not self._region.has_frontier) or (
            is_whole_rectangle and not (self._evidence.has_reached_stated_target or is_flood)
        )
        if not size or len(visited) < MIN_CELLS_WITHOUT_MAZE or is_inconclusive:
            return None
        walls = create_tile_walls(size, lambda cell: cell not in floor)
        return self._validate("", walls) if self._is_search_without_reads() else None

    def _is_path(self) -> bool:
        """True if each visit is new and follows from the last, as in reading a search's result."""
        is_one_walk = all(math.dist(*move) == 1 for move in pairwise(self._cells))
        is_simple = len(set(self._cells)) == len(self._cells)
        return is_one_walk and is_simple and not self._candidate.is_sample

    def _is_search_without_reads(self) -> bool:
        """Exclude a walk along a path and a scan, which no array would otherwise rule out."""
        size = measure_enclosing_grid_size(self._cells)
        return (
            self._candidate.has_moved
            and not (self._candidate.score.adjacent_read_count and self._is_path())
            and examines_several_neighbors(self._recorder, self._candidate)
            and not (size and _is_row_by_row_scan(self._cells, size[0] + 1, size[1] + 1))
        )

    def _iter_read_arrays(self) -> Iterator[tuple[int, Rows, list[Site]]]:
        for array_id, (_, rows) in self._region.arrays.items():
            sites = [
                self._recorder.sites[site]
                for site, read_id in self._candidate.read_sites.items()
                if read_id == array_id
            ]
            if rows and sites:
                yield array_id, rows, sites

    def _iter_matches_of_read_arrays(self) -> Iterator[MazeMatch]:
        slots = self._region.slots
        for array_id, rows, sites in self._iter_read_arrays():
            tests = [
                (operator, slots[slot] if slot else None)
                for site in sites
                for operator, slot in site.tests
                if slot == 0 or isinstance(slots[slot], OPERAND_TYPES)
            ]
            match = self._match_array(sites[0].text, rows, tests, self._containers)
            if match and not match.count_walls():  # a helper or a scan may test the value
                untested = self._match_array(sites[0].text, rows, [])
                is_avoided = untested and self._has_wall_beside_visits(untested)
                match = untested if is_avoided or not all(site.tests for site in sites) else match
            if match:
                yield match._replace(array_id=array_id)

    def _iter_matches_of_wall_arrays(self) -> Iterator[MazeMatch]:
        """Yield the maze of one array of vertical walls and one of horizontal walls."""
        arrays = [array for array in self._iter_read_arrays() if array[0] not in self._written_ids]
        for (_, first, first_sites), (_, second, second_sites) in combinations(arrays, 2):
            walls = infer_walls_from_two_arrays(first, second, self._cells)
            name = f"{first_sites[0].text}, {second_sites[0].text}"
            if match := walls and self._validate(name, walls):
                yield match

    def _iter_matches_of_variables(self) -> Iterator[MazeMatch]:
        for name, value in self._region.variables:
            if SEARCH_STATE_NAME.search(name) or not (rows := copy_2d_array_rows(value)):
                continue
            walls = infer_walls_from_links(value) if has_cell_objects(rows) else None
            match = walls and self._validate(name, walls)
            is_read = id(value) in self._candidate.read_sites.values()
            is_named = re.search(GRID_NAME, name) or re.search(WALL_NAME, name)
            if is_named and not (is_read or (match and match.count_walls())):
                match = self._match_array(name, rows, [])
            if match:
                yield match

    def _iter_matches_of_containers(self) -> Iterator[MazeMatch]:
        """Yield the smallest mazes that have every known cell."""
        for container in self._containers:
            positions = [*container.cells, *(cell for pair in container.pairs for cell in pair)]
            cells = [
                *map(self._candidate.axes.to_cell, positions),
                *self._cells,
                *self._evidence.endpoints,
            ]
            is_maze = positions and (
                not container.has_grown or re.search(WALL_NAME, container.name)
            )
            if is_maze and (size := measure_enclosing_grid_size(cells)):
                blank = Walls([bytes(size[1])] * size[0])
                walls = add_container_walls(blank, container, self._candidate, has_array=False)
                if match := self._validate(container.name, walls):
                    yield match

    def _match_array(
        self,
        name: str,
        rows: Rows,
        tests: list[ValueTest],
        containers: Iterable[ContainerCopy] = (),
    ) -> MazeMatch | None:
        if _is_row_by_row_scan(self._cells, len(rows), len(rows[0])):
            return None
        markers = self._evidence.find_stopping_markers(rows)
        walls = infer_walls(rows, self._cells, tests, {*self._evidence.endpoints, *markers})
        # One visit, of a marked start, does not show which values are floor.
        is_guess = walls and not self._candidate.has_moved and _is_marker(rows, self._cells[0])
        if walls and is_guess and not CONVENTIONAL_WALL_REPRS.issuperset(walls.values):
            return None
        if walls and (target := self._evidence.find_target_beside_last_visit()):
            walls = walls.with_floor_tile(target)
        for container in containers:
            walls = walls and add_container_walls(walls, container, self._candidate, has_array=True)
        return self._validate(name, walls, markers) if walls else None

    def _validate(
        self, name: str, walls: Walls, markers: list[Position] | None = None
    ) -> MazeMatch | None:
        walls = replace(walls, long_moves=self._candidate.long_moves)
        start = self._cells[0]
        is_enclosed = not any(walls.can_move(start, cell, 4) for cell in list_neighbors(start, 4))
        is_enclosed &= not self._region.children
        is_plausible = (
            self._are_visits_legal(walls)
            and (self._candidate.has_moved or is_enclosed)
            and not _is_table_of_one_visit(walls)
        )
        targets = self._evidence.list_targets(walls, markers or [])
        return MazeMatch(name, walls, targets) if is_plausible else None

    def _are_visits_legal(self, walls: Walls) -> bool:
        is_on_floor = all(map(walls.is_floor, self._cells))
        return is_on_floor and are_visits_connected(self._candidate, walls)

    def _has_wall_beside_visits(self, match: MazeMatch) -> bool:
        """True if `match` explains why the search did not make at least two moves."""
        walls = match.walls
        blocked_cells = {
            neighbor
            for cell in self._cells[:VALIDATED_VISITS]
            for neighbor in list_neighbors(cell, 4)
            if walls.is_inside(neighbor) and not walls.can_move(cell, neighbor, 4)
        }
        return len(blocked_cells) > 1

    def _is_unlike_visited_array(self, match: MazeMatch) -> bool:
        """Exclude, among arrays with no inner wall, a visited array and a maze being carved."""
        may_be_search_state = match.array_id in self._written_ids or any(
            self._candidate.axes.origin
        )
        is_sole_grid = len({*self._candidate.read_sites.values()}) == 1 and re.search(
            GRID_NAME, match.name
        )
        reached = set(filter(match.walls.is_floor, self._evidence.unexpanded))
        is_maze = _has_wall_besides_border(match.walls) or (is_sole_grid and len(reached) == 1)
        is_open_maze = (is_maze or not may_be_search_state) and not self._count_avoided_cells(match)
        return bool(match.walls.has_inner_wall or is_open_maze)

    def _count_avoided_cells(self, match: MazeMatch) -> int:
        return count_avoided_floor_cells(self._region, self._candidate, match.walls, match.targets)

    def _choose_best(self, options: Iterable[MazeMatch]) -> MazeMatch | None:
        def rank_match(match: MazeMatch) -> tuple[int, ...]:
            return (
                match.walls.has_inner_wall,
                match.array_id not in self._written_ids,
                not SEARCH_STATE_NAME.search(match.name),
                -self._count_avoided_cells(match),
                bool(match.walls.values),
                match.count_walls(),
            )

        matches = list(options)
        return max(matches, key=rank_match) if len(matches) > 1 else next(iter(matches), None)


def _is_marker(rows: Rows, cell: Position) -> bool:
    """True if the value of `cell` occurs once, beside at least two other values."""
    counts = Counter(map(repr, chain(*rows)))
    return len(counts) > 2 and counts[repr(rows[cell[0]][cell[1]])] == 1


def _is_table_of_one_visit(walls: Walls) -> bool:
    """True if only one cell is floor in an array that is too large for that to be a maze."""
    tiles = b"".join(walls.rows)
    return not walls.is_thin and len(tiles) > MAX_ONE_CELL_MAZE_SIZE and tiles.count(0) == 1


def _has_wall_besides_border(walls: Walls) -> bool:
    """True if some wall tile is not part of an edge that is all wall, as sentinels are."""
    rows = walls.rows[all(walls.rows[0]) : len(walls.rows) - all(walls.rows[-1])]
    left, right = all(row[0] for row in rows), all(row[-1] for row in rows)
    return any(any(row[left : len(row) - right]) for row in rows)


def _is_row_by_row_scan(cells: list[Position], height: int, width: int) -> bool:
    """True for a row-by-row pass over the array or its interior, as in a cellular automaton."""
    for margin in (0, 1):
        scan = product(range(margin, height - margin), range(margin, width - margin))
        prefix = list(islice(scan, max(0, 3 * (width - 2 * margin))))
        if min(height, width) >= 3 + 2 * margin and cells[: len(prefix)] == prefix:
            return True
    return False
