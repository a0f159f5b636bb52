"""Lists the ways in which a script's values, such as numbers or names, may stand for cells."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import batched, chain
from typing import Any, NamedTuple

from mazegame.user_solver.child.script.arrays import (
    Rows,
    arrange_cells_in_rows,
    copy_2d_array_rows,
    has_cell_objects,
)
from mazegame.user_solver.child.script.names import GRID_NAME, SEARCH_STATE_NAME
from mazegame.user_solver.child.script.regions import Axes, Region
from mazegame.user_solver.child.script.values import (
    POSITION_FIELD,
    SCALAR_TYPES,
    Position,
    get_instance_attributes,
    get_position,
)

NUMBER_FIELD = re.compile(rf"_*({POSITION_FIELD.pattern}|id|index|idx|number|name|label)")


class Numbering(NamedTuple):
    name: str  # of the variable that it comes from
    rows: Rows | None  # of the maze, if that variable holds it
    find_cell: Callable[[Any], Position | None]
    is_by_position: bool = False  # the values are coordinates


def iter_numberings(region: Region) -> Iterator[Numbering]:
    """Yield those of the tables, arrays and flat arrays that `region` can name."""
    if region.has_frontier:  # it may have no maze
        yield from _iter_numberings_by_position("", None)
    for name, value in region.variables:
        if SEARCH_STATE_NAME.search(name):
            continue
        if type(value) is dict and value and all(map(get_position, value.values())):
            cell_by_key = {_get_key(key): get_position(cell) for key, cell in value.items()}
            yield Numbering(name, None, partial(_look_up_cell, cell_by_key))
        elif rows := copy_2d_array_rows(value):
            initial_rows = region.arrays[id(value)].rows if id(value) in region.arrays else None
            if initial_rows or re.search(GRID_NAME, name):
                yield from _iter_numberings_by_geometry(name, initial_rows or rows)
            yield _create_numbering_by_contents(name, value, initial_rows or rows)
        elif re.search(GRID_NAME, name) and type(value) is not dict:
            yield from _iter_numberings_of_flat_array(name, list(value))


def _iter_numberings_by_position(name: str, rows: Rows | None) -> Iterator[Numbering]:
    for axes in Axes(), Axes(is_transposed=True):
        yield Numbering(name, rows, partial(_find_cell_of_position, axes), is_by_position=True)


def _iter_numberings_by_geometry(name: str, rows: Rows) -> Iterator[Numbering]:
    yield from _iter_numberings_by_position(name, rows)
    yield Numbering(name, rows, partial(_find_cell_of_index, max(map(len, rows))))


def _create_numbering_by_contents(name: str, array: object, rows: Rows) -> Numbering:
    """A value that occurs once in `array` stands for its cell."""
    keys = [list(map(_get_key, row)) for row in arrange_cells_in_rows(array)]
    counts = Counter(chain(*keys))
    cell_by_key: dict[Hashable, Position | None] = {
        key: (row, column)
        for row, row_keys in enumerate(keys)
        for column, key in enumerate(row_keys)
        if counts[key] == 1
    }
    if not has_cell_objects(rows):  # each open cell has its number, and walls share a value
        rows = [[None if counts[key] == 1 else repr(key) for key in row] for row in keys]
    return Numbering(name, rows, partial(_look_up_cell, cell_by_key))


def _iter_numberings_of_flat_array(name: str, cells: list[Any]) -> Iterator[Numbering]:
    for width in range(2, len(cells) // 2 + 1):
        if len(cells) % width == 0:
            rows = copy_2d_array_rows(list(batched(cells, width, strict=True)))
            yield Numbering(name, rows, partial(_find_cell_of_index, width))


def _get_key(value: object) -> Hashable:
    """Identify an object without its `__hash__`, which is the script's code."""
    return value if type(value) in SCALAR_TYPES else (id(value),)


def _get_number_field(node: object) -> object:
    fields = get_instance_attributes(node)
    return next((fields[name] for name in fields if NUMBER_FIELD.fullmatch(name)), node)


def _look_up_cell(cell_by_key: dict[Hashable, Position | None], value: object) -> Position | None:
    return cell_by_key.get(_get_key(value)) or cell_by_key.get(_get_key(_get_number_field(value)))


def _find_cell_of_index(width: int, value: object) -> Position | None:
    index = _get_number_field(value)
    return divmod(index, width) if type(index) is int else None


def _find_cell_of_position(axes: Axes, value: object) -> Position | None:
    position = get_position(value)
    return axes.to_cell(position) if position else None
