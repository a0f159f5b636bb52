"""Infers walls from a script's collections: sets of cells or of pairs, and adjacency lists."""

import re
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from mazegame.user_solver.child.script.arrays import (
    arrange_cells_in_rows,
    measure_enclosing_grid_size,
)
from mazegame.user_solver.child.script.candidates import Candidate
from mazegame.user_solver.child.script.names import SEARCH_STATE_NAME, TARGET_NAME, WALL_NAME
from mazegame.user_solver.child.script.regions import ContainerCopy
from mazegame.user_solver.child.script.values import (
    Position,
    find_position_in_entry,
    get_instance_attributes,
)
from mazegame.user_solver.child.script.walls import (
    Walls,
    create_thin_walls,
    create_tile_walls,
    list_neighbors,
)

MAX_LINK_DEPTH = 2  # as in cell.neighbors[0]
MAX_LINK_FIELDS = 16  # of a cell, or items of a collection in it
MIN_TWO_WAY_LINKS = 0.5  # the fraction that distinguishes a graph from a table of parents


def add_container_walls(
    walls: Walls, container: ContainerCopy, candidate: Candidate, has_array: bool
) -> Walls:
    """Return `walls` with those that `container` adds, if the search treats it as a maze."""
    if walls.is_thin or (has_array and container.has_grown and not _has_wall_name(container)):
        return walls
    size = len(walls.rows), len(walls.rows[0])
    to_cell = candidate.axes.to_cell
    if pairs := {frozenset(map(to_cell, pair)) for pair in container.pairs}:
        options = (
            create_thin_walls(size, lambda *pair: frozenset(pair) in pairs),
            create_thin_walls(size, lambda *pair: frozenset(pair) not in pairs),
        )
        best = min(options, key=lambda option: option.count_disconnected_visits(candidate.cells, 4))
        return walls if any(map(any, walls.rows)) else best
    cells, (start, *entered) = set(map(to_cell, container.cells)), candidate.cells
    if entered and cells.issuperset(entered) and not has_array:
        floor = cells | {start}
        return walls.with_wall_tiles(set(_iter_cells(size)) - floor)
    orientations = cells, {(column, row) for row, column in cells}
    is_in_array = has_array and not all(
        any(map(walls.is_floor, orientation)) for orientation in orientations
    )
    if is_in_array or not _is_avoided(container, cells - {start}, candidate):
        return walls
    return walls.with_wall_tiles(cells - {start})


def infer_walls_from_links(graph: object) -> Walls | None:
    """Return the walls of a dict or an array in which each cell refers to its open neighbors."""
    rows = arrange_cells_in_rows(graph)
    size = len(rows), max(map(len, rows), default=0)
    links = {
        (cell, other)
        for cell in _iter_cells(size)
        if cell[1] < len(rows[cell[0]])
        for other in set(_iter_held_positions(rows[cell[0]][cell[1]])) & {*list_neighbors(cell, 8)}
    }
    if sum((other, cell) in links for cell, other in links) <= MIN_TWO_WAY_LINKS * len(links):
        return None
    size = measure_enclosing_grid_size([(size[0] - 1, size[1] - 1), *chain(*links)]) or size
    floor = {other for _, other in links}
    is_open = {*map(frozenset, links)}.__contains__
    is_tiled = all(
        is_open(frozenset((cell, other)))
        for cell in floor
        for other in floor.intersection(list_neighbors(cell, 4))
    )
    if is_tiled:
        return create_tile_walls(size, lambda cell: cell not in floor)
    return create_thin_walls(size, lambda *pair: not is_open(frozenset(pair)))


def _has_wall_name(container: ContainerCopy) -> bool:
    return bool(re.search(WALL_NAME, container.name))


def _is_avoided(container: ContainerCopy, cells: set[Position], candidate: Candidate) -> bool:
    """True if the search enters none of `cells`, and they are not its targets."""
    if not cells.isdisjoint(candidate.cells):
        return False
    if _has_wall_name(container):
        return True
    has_passed_one = any(
        not cells.isdisjoint(list_neighbors(cell, 4)) for cell in candidate.cells[:-1]
    )
    is_target = re.search(TARGET_NAME, container.name) or candidate.bindings[-1].position in cells
    return has_passed_one and not is_target


def _iter_cells(size: tuple[int, int]) -> Iterator[Position]:
    return product(range(size[0]), range(size[1]))


def _iter_held_positions(value: Any, depth: int = 0) -> Iterator[Position]:
    """Yield the positions in the items, keys and attributes of `value`, except search state."""
    fields = value if isinstance(value, dict) else get_instance_attributes(value)
    held = [
        field
        for name, field in fields.items()
        if not SEARCH_STATE_NAME.search(str(name) if type(name) is str else "")
    ]
    if type(value) in (list, tuple, set, frozenset, dict):
        held += value
    for item in held if len(held) <= MAX_LINK_FIELDS else ():
        if position := find_position_in_entry(item):
            yield position
        elif depth + 1 < MAX_LINK_DEPTH:
            yield from _iter_held_positions(item, depth + 1)
