"""Copies the 2-D arrays among a script's values, without calling any of its code."""

import re
from collections.abc import Collection, Hashable
from itertools import chain, count, islice, takewhile
from typing import Any

from mazegame.user_solver.child.script.values import (
    SCALAR_TYPES,
    Position,
    get_instance_attributes,
    get_position,
    is_numpy_array,
)

type Rows = list[list[Any]]

MAX_SPARSE_CELLS = 4_000_000  # of the array that stands for a dict or a set
MAX_FIELD_LENGTH = 4  # of a collection in a cell: one item for each side
SIDES_FIELD = re.compile(r"(?i)walls|sides|open|exits")
SIDE_LETTERS = re.compile(r"(?i)[nesw]{0,4}|[udlrtb]{0,4}")
MAX_WRAPPER_DEPTH = 2  # as in a grid class that holds an array class


def may_be_2d_array(value: object) -> bool:
    """False for a dict with other keys than indexes, and for a list of positions or offsets."""
    if isinstance(value, dict):
        return 0 in value and 1 in value
    first = value[0] if type(value) is list and value else None
    return not (type(first) is tuple and len(first) == 2)


def copy_2d_array_rows(array: Any) -> Rows | None:
    """Return a copy of a 2-D array, or None for any other value. Cell objects become dicts."""
    if not any(rows := arrange_cells_in_rows(array)):
        return None
    cell_types = list(map(type, chain(*rows)))
    object_types = {kind for kind in set(cell_types) if not issubclass(kind, SCALAR_TYPES)}
    if not object_types and _are_strings_of_sides(rows):
        return [[_flatten_cell_attributes(set(cell)) for cell in row] for row in rows]
    if not object_types:
        return rows
    if sum(map(cell_types.count, object_types)) == 1:  # a node that marks the start
        return [[Ellipsis if type(cell) in object_types else cell for cell in row] for row in rows]
    return [list(map(_flatten_cell_attributes, row)) for row in rows]


def arrange_cells_in_rows(array: Any) -> Rows:
    """Return new rows that hold the cells of `array`, or [] if it is not two-dimensional."""
    if is_numpy_array(array):
        return list(array.tolist()) if array.ndim in (2, 3) else []
    if isinstance(array, dict) and not _is_keyed_by_index(array):
        return _arrange_cells_by_position(dict.items(array))
    items = [] if type(array) is str else _copy_items(array) or []
    if items and get_instance_attributes(items[0]) and get_position(items[0]):
        rows = _arrange_cells_by_position([(cell, cell) for cell in items])
        return rows if len(items) == sum(map(len, rows)) else []
    rows = []
    for item in items:
        if (row := _copy_items(item)) is None:
            return []
        while row and type(row[-1]) is str and row[-1] in ("\n", "\r"):  # from a file
            row.pop()
        rows.append(row)
    while rows and not rows[-1]:
        rows.pop()
    return rows


def has_cell_objects(rows: Rows) -> bool:
    return any(isinstance(cell, dict) for row in rows for cell in row[:1])


def measure_enclosing_grid_size(cells: Collection[Position]) -> tuple[int, int] | None:
    """Return the height and width of the smallest array that has `cells`, if one can."""
    rows, columns = zip(*cells, strict=True)
    height, width = max(rows) + 1, max(columns) + 1
    is_valid = min(*rows, *columns) >= 0 and height * width <= MAX_SPARSE_CELLS
    return (height, width) if is_valid else None


def _are_strings_of_sides(rows: Rows) -> bool:
    """True for cells such as "NES"."""
    are_sides = all(type(cell) is str and SIDE_LETTERS.fullmatch(cell) for cell in chain(*rows))
    return are_sides and any(len(set(cell)) > 1 for cell in chain(*rows))


def _is_keyed_by_index(value: Any) -> bool:
    return (
        type(value) is dict
        and all(type(key) is int for key in islice(value, 2))
        and {0, 1} <= value.keys()
    )


def _copy_items(value: Any, depth: int = 0) -> list[Any] | None:
    """Return the items of a sequence, or of the only sequence that an object holds."""
    if type(value) in (list, tuple, str, bytes, bytearray):
        return list(value)
    if _is_keyed_by_index(value):
        return [value[index] for index in takewhile(value.__contains__, count())]
    if isinstance(value, list):
        return list.copy(value)
    if is_numpy_array(value):
        return list(value.tolist()) if value.ndim else None
    if type(value).__name__.startswith("py_object_Array"):  # ctypes, as in textbooks' array classes
        try:
            return list(value)
        except ValueError:  # an item was never assigned
            return None
    attributes = get_instance_attributes(value).values() if depth < MAX_WRAPPER_DEPTH else ()
    held = [
        _copy_items(attribute, depth + 1)
        for attribute in attributes
        if type(attribute) not in (str, tuple)
    ]
    sequences = list(filter(None, held))
    return sequences[0] if len(sequences) == 1 else None


def _arrange_cells_by_position(entries: Collection[tuple[Any, Any]]) -> Rows:
    """Return rows with each value at its key's position, or else []. A missing cell is None."""
    value_by_position = {}
    for key, value in entries:
        if not (position := get_position(key)) or (type(key) is tuple and len(key) != 2):
            return []
        value_by_position[position] = value
    height, width = (entries and measure_enclosing_grid_size(value_by_position)) or (0, 0)
    return [
        [value_by_position.get((row, column)) for column in range(width)] for row in range(height)
    ]


def _flatten_cell_attributes(cell: Any) -> dict[str, Hashable]:
    """Map "is_wall", "walls.top" or "walls.0" to its value. A set's members map to True."""
    if cell is None:
        return {"is_none": True}
    fields = cell if type(cell) is dict else get_instance_attributes(cell) or {"": cell}
    flattened: dict[str, Hashable] = {}
    for name, value in fields.items():
        if type(value) is str and SIDES_FIELD.search(str(name)) and SIDE_LETTERS.fullmatch(value):
            value = set(value)
        if isinstance(value, SCALAR_TYPES):
            flattened[str(name)] = value
        elif type(value) in (dict, list, tuple, set) and len(value) <= MAX_FIELD_LENGTH:
            if type(value) is not dict:
                is_names = type(value) is set or all(type(item) is str for item in value)
                names = (item for item in value if isinstance(item, SCALAR_TYPES))
                value = dict.fromkeys(names, True) if is_names else dict(enumerate(value))
            for key, item in value.items():
                if isinstance(key, SCALAR_TYPES) and isinstance(item, SCALAR_TYPES):
                    flattened[f"{name}.{key!s}"] = item
    return flattened
