"""Finds the sets of cells that a script marked in its arrays, and orders them as paths."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mazegame.user_solver.child.script.arrays import Rows, copy_2d_array_rows
from mazegame.user_solver.child.script.names import SEARCH_STATE_NAME
from mazegame.user_solver.child.script.recorder import Recorder
from mazegame.user_solver.child.script.regions import ArrayCopy
from mazegame.user_solver.child.script.traversals import MazeTraversal
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import list_neighbors


def iter_orders_of_marks(
    sets: list[set[Position]], visits: list[Position], move_count: int
) -> Iterator[list[Position]]:
    """Yield each of `sets` in the order of `visits`, and as a corridor from the first visit."""
    last_index = {cell: index for index, cell in enumerate(visits)}
    for cells in sets:
        if len(cells) > 1:
            yield sorted(cells, key=lambda cell: last_index.get(cell, len(visits)))
            # A search that goes on after its best path visits those cells in any order.
            yield _order_as_corridor(cells, visits[0], move_count)


def group_cells_by_last_write(
    recorder: Recorder, events: Iterable[tuple[int, int, int, int]]
) -> list[set[Position]]:
    """Group the cells of each array by the statement that wrote them last."""
    mark_sites = {
        index
        for index, site in enumerate(recorder.sites)
        if site.kind == "write" and not SEARCH_STATE_NAME.search(site.text)
    }
    site_by_cell = {}
    for site, a, b, array_id in events:
        if site in mark_sites:
            site_by_cell[array_id, (a, b)] = site
    cells_by_site = defaultdict(set)
    for (_, cell), site in site_by_cell.items():
        cells_by_site[site].add(cell)
    return list(cells_by_site.values())


def group_cells_by_final_value(traversal: MazeTraversal) -> list[set[Position]]:
    """Group the changed cells of each array by their value as the script ends."""
    region, candidate, maze = traversal
    arrays = {id(value): ArrayCopy(value, None) for _, value in region.variables} | region.arrays
    for name, value in region.variables:
        if SEARCH_STATE_NAME.search(name):
            del arrays[id(value)]
    visited = set(candidate.cells)
    last_neighbors = list_neighbors(candidate.visits[-1].position, 4)
    cells = visited.union(filter(maze.walls.is_floor, last_neighbors))
    groups = defaultdict(set)
    for array_id, (array, initial_rows) in arrays.items():
        rows = copy_2d_array_rows(array) or []
        if len(rows) == len(maze.walls.rows):
            for cell in cells if initial_rows else visited:
                for mark in _get_marks(rows, cell) - _get_marks(initial_rows or [], cell):
                    groups[array_id, mark].add(cell)
                    if not initial_rows and type(mark) is int and mark > 0:
                        groups[array_id, int].add(cell)  # the steps of a path may be numbered
    return list(groups.values())


def _get_marks(rows: Rows, cell: Position) -> set[object]:
    """Return the value of `cell`, or the names and values of its attributes."""
    row, column = cell
    values = rows[row][column : column + 1] if row < len(rows) else []
    return set(values[0].items() if values and isinstance(values[0], dict) else values)


def _order_as_corridor(cells: set[Position], start: Position, move_count: int) -> list[Position]:
    """Return the only walk from `start` through `cells`, or [] if they branch or have a gap."""
    walk, remaining = [start], cells - {start}
    while len(neighbors := remaining.intersection(list_neighbors(walk[-1], move_count))) == 1:
        walk += neighbors
        remaining -= neighbors
    return [] if remaining else walk
