"""The readers for cells that are listed one by one, as JSON objects, table lines or flags."""

import json
import re
from collections.abc import Iterator
from itertools import batched
from typing import Any

from mazegame.formats.readers.source_lines import MAX_HEADER_LINES, SourceLine
from mazegame.formats.readers.symbols.cell_walls import (
    COMPASS_ORDER,
    MAX_CONFLICT_FRACTION,
    CellWalls,
    parse_wall_bitmasks,
    select_walls_with_fewest_conflicts,
    set_micromouse_endpoints,
)
from mazegame.formats.readers.symbols.endpoints import ParsedGrid
from mazegame.formats.readers.symbols.metadata import (
    Metadata,
    extract_integers,
    is_numeric_line,
    parse_metadata,
)
from mazegame.formats.readers.symbols.symbol_grid import build_symbol_grid
from mazegame.formats.readers.symbols.symbol_mask import has_wall_border
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell, Maze, Position

SIDE_WORDS = {
    UP: ("north", "n", "top", "up", "t", "u"),
    RIGHT: ("east", "e", "right", "r"),
    DOWN: ("south", "s", "bottom", "down", "b", "d"),
    LEFT: ("west", "w", "left", "l"),
}
SIDE_BY_WORD = {word: side for side, words in SIDE_WORDS.items() for word in words}
COORDINATE_FIELD_NAMES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
ENDPOINT_PATTERNS = "(?i)start|entr", "(?i)end$|goal|exit|finish|target"
CELL_RECORD_PATTERN = r"\W*(\d{1,4})\W+(\d{1,4})" + r"[^\w-]+([01])" * 4
BINARY_CELLS_PATTERN = r"\W*+(?:[01]{4}(?:\W++|$)){2,}"
NEIGHBORS_FIELD_PATTERN = "(?i)neighbo|adjacen|connect|links"
MAX_RECORD_LENGTH = 99

type BitmaskByPosition = dict[Position, int]  # the orientation of the axes is not yet known


def parse_cell_wall_lines(lines: list[SourceLine]) -> tuple[ParsedGrid, Metadata] | None:
    """Parse two matrices of walls or a table of cells. Return None if `lines` are neither."""
    lines = [line for line in lines if line.text.strip()]
    return (
        _parse_wall_matrices(lines) or _parse_binary_cells(lines) or _parse_wall_flag_table(lines)
    )


def _parse_binary_cells(lines: list[SourceLine]) -> tuple[ParsedGrid, Metadata] | None:
    """Parse rows in which each cell is four binary digits, such as `1001-1100`."""
    rows = {
        line: "".join(f"{int(bits[::-1], 2):X}" for bits in re.findall("[01]{4}", line.text))
        for line in lines
        if re.fullmatch(BINARY_CELLS_PATTERN, line.text)
    }
    if len(set(map(len, rows.values()))) != 1:
        return None
    grid = parse_wall_bitmasks(build_symbol_grid([line.with_text(rows[line]) for line in rows]))
    return grid and (grid, parse_metadata([line for line in lines if line not in rows]))


def _parse_wall_flag_table(lines: list[SourceLine]) -> tuple[ParsedGrid, Metadata] | None:
    """Parse lines of x, y and four wall flags, which a header may name and follow with more."""
    words = (re.findall(r"\w+", line.text[:MAX_RECORD_LENGTH]) for line in lines[:MAX_HEADER_LINES])
    headers = (list(filter(None, map(_parse_side_name, names)))[-4:] for names in words)
    header = next((sides for sides in headers if set(sides) == set(COMPASS_ORDER)), None)
    order = header or COMPASS_ORDER
    pattern = CELL_RECORD_PATTERN + (r"(?:\W.*)?" if header else r"\W*")
    matches = {line: re.fullmatch(pattern, line.text[:MAX_RECORD_LENGTH]) for line in lines}
    records = [match.groups() for match in matches.values() if match]
    other_lines = [line for line in lines if not matches[line]]
    bitmasks = {
        (int(y), int(x)): sum(side for side, flag in zip(order, flags, strict=True) if flag == "1")
        for x, y, *flags in records
    }
    if not records or len(bitmasks) != len(records) or not _fills_rectangle(bitmasks):
        if header and len(records) > len(other_lines):
            raise MazeError("its table lacks a cell, repeats one, or has a flag that is not 0 or 1")
        return None
    if max(map(max, bitmasks)) < 2 or len(bitmasks) <= len(other_lines) + 1:
        return None  # a matrix with six columns
    orientations = list(_iter_flipped_and_transposed_walls(bitmasks))
    cells = select_walls_with_fewest_conflicts(orientations)
    if cells.conflicting_cell_count > MAX_CONFLICT_FRACTION * len(bitmasks):
        return None
    parsed_grid = cells.to_parsed_grid("table of cells")
    if cells is orientations[1] and not header:  # y points up
        parsed_grid = set_micromouse_endpoints(parsed_grid)
    return parsed_grid, parse_metadata(other_lines)


def _parse_wall_matrices(lines: list[SourceLine]) -> tuple[ParsedGrid, Metadata] | None:
    """Parse a size, a matrix of right walls and a matrix of lower walls."""
    notes = [line for line in lines if not is_numeric_line(line.text)]
    lines = [line for line in lines if is_numeric_line(line.text)]
    size = extract_integers(lines[0].text) if lines else []
    if len(size) != 2 or not len(lines) == 2 * size[0] + 1 > 3:
        return None
    height, width = size
    rows = ["".join(line.text.replace(",", " ").split()) for line in lines[1:]]
    if any(len(row) != width or row.strip("01") for row in rows):
        return None
    # The last row is the outer wall. A matrix that has one all round is a maze of tiles.
    if "0" in rows[-1] or has_wall_border(rows[:height], "1"):
        return None
    maze = Maze(width, height)
    is_open = "".join(rows).encode().translate(bytes.maketrans(b"01", b"\1\0"))
    maze.set_passages(is_open[: len(maze)], is_open[len(maze) :])
    return ParsedGrid(maze, "cells, right and lower walls", list), parse_metadata(notes)


def parse_json_cells(document: Any) -> tuple[ParsedGrid, Metadata] | None:
    """Parse the first nested or flat list of cells in `document`, with its sibling fields."""
    fields = document if isinstance(document, dict) else {"": document}
    for name, value in fields.items():
        if isinstance(value, dict) and (nested := parse_json_cells(value)):
            return nested
        if isinstance(value, list) and (bitmasks := _read_side_bitmasks_by_position(value, fields)):
            orientations = list(_iter_flipped_and_transposed_walls(bitmasks))
            cells = select_walls_with_fewest_conflicts(orientations)
            starts, targets = (
                _find_cells_with_matching_field(_flatten_rows(value), bitmasks, pattern)
                for pattern in ENDPOINT_PATTERNS
            )
            if (starts or targets) and cells is not orientations[0]:
                raise MazeError("its cells mark the ends, but are not in rows from the top")
            parsed_grid = cells.to_parsed_grid("JSON cells")._replace(
                starts=starts, targets=targets
            )
            siblings = {key: fields[key] for key in fields if key != name}
            return parsed_grid, parse_metadata([SourceLine(1, json.dumps(siblings))])
    return None


def _read_side_bitmasks_by_position(
    rows: list[Any], siblings: dict[str, Any]
) -> BitmaskByPosition | None:
    cells = _flatten_rows(rows)
    if not cells or _read_cell_side_bitmask(cells[0]) is None:
        return None
    width = len(rows[0]) if isinstance(rows[0], list) else _get_declared_width(siblings)
    has_positions = _read_position(cells[0]) is not None
    if not has_positions and width <= 0:
        raise MazeError("its cells have no positions, and it has no width")
    bitmasks = {}
    for index, cell in enumerate(cells):
        bitmask = _read_cell_side_bitmask(cell)
        position = _read_position(cell) if has_positions else divmod(index, width)
        if bitmask is None or position is None:
            raise MazeError(f"cell {index} of the list is not like the first")
        bitmasks[position] = bitmask
    if len(bitmasks) < len(cells) or not _fills_rectangle(bitmasks):
        raise MazeError("its cells do not fill a rectangle")
    return bitmasks


def _get_declared_width(fields: dict[str, Any]) -> int:
    widths = map(fields.get, ("width", "cols", "columns"))
    return next((width for width in widths if type(width) is int), 0)


def _flatten_rows(rows: list[Any]) -> list[Any]:
    return [cell for row in rows for cell in (row if isinstance(row, list) else [row])]


def _parse_side_name(name: str) -> int:
    """Return the side that a name such as `hasNorthWall` denotes, or 0."""
    return SIDE_BY_WORD.get(re.sub(r"has|walls?|open|[_ -]", "", name.lower()), 0)


def _read_cell_side_bitmask(cell: Any) -> int | None:
    """Return the sides that `cell` flags, by four possibly nested fields or by a list."""
    if not isinstance(cell, dict):
        return None
    sides = zip(map(_parse_side_name, cell), cell.values(), strict=True)
    flags = {side: flag for side, flag in sides if side and flag in (0, 1)}
    if len(flags) == len(COMPASS_ORDER):
        return sum(side for side, flag in flags.items() if flag)
    for name, value in cell.items():
        if (bitmask := _read_cell_side_bitmask(value)) is not None:
            return bitmask
        if isinstance(value, list) and re.search(NEIGHBORS_FIELD_PATTERN, name):
            return _read_sides_toward_neighbors(cell, value)
        if isinstance(value, list) and "wall" in name.lower():
            if len(value) == len(COMPASS_ORDER) and all(flag in (0, 1) for flag in value):
                return sum(side for side, flag in zip(COMPASS_ORDER, value, strict=True) if flag)
            if all(isinstance(word, str) and _parse_side_name(word) for word in value):
                return sum(set(map(_parse_side_name, value)))
    return None


def _read_sides_toward_neighbors(cell: dict[str, Any], neighbors: list[Any]) -> int | None:
    """Return the sides of `cell` that face `neighbors`, or None unless all are adjacent to it."""
    origin, *positions = map(_read_position, (cell, *neighbors))
    if origin is None:
        return None
    y, x = origin
    side_by_position = {(y - 1, x): UP, (y, x + 1): RIGHT, (y + 1, x): DOWN, (y, x - 1): LEFT}
    sides = [side for position, side in side_by_position.items() if position in positions]
    return sum(sides) if len(sides) == len(positions) else None


def _read_position(cell: Any) -> Position | None:
    fields = cell if isinstance(cell, dict) else {}
    pairs = ((fields.get(row), fields.get(column)) for row, column in COORDINATE_FIELD_NAMES)
    return next(((y, x) for y, x in pairs if type(y) is int and type(x) is int), None)


def _find_cells_with_matching_field(
    cells: list[Any], bitmasks: BitmaskByPosition, pattern: str
) -> list[Cell]:
    """Return the cells in which `pattern` matches a string value, or the name of a true field."""
    cell_by_position = {position: index for index, position in enumerate(sorted(bitmasks))}
    return [
        cell_by_position[position]
        for position, cell in zip(bitmasks, cells, strict=True)
        for name, value in cell.items()
        if re.search(pattern, name if value is True else value if type(value) is str else "")
    ]


def _fills_rectangle(bitmasks: BitmaskByPosition) -> bool:
    height, width = (max(axis) - min(axis) + 1 for axis in zip(*bitmasks, strict=True))
    return bool(len(bitmasks) == height * width)


def _iter_flipped_and_transposed_walls(bitmasks: BitmaskByPosition) -> Iterator[CellWalls]:
    """Yield the cells as given, then with y upward, then both of those transposed."""
    for is_transposed in (False, True):
        positions = sorted(bitmasks, key=lambda item: item[::-1] if is_transposed else item)
        width = len({position[not is_transposed] for position in positions})
        rows = list(map(bytes, batched(map(bitmasks.__getitem__, positions), width, strict=True)))
        yield CellWalls(b"".join(rows), width)
        yield CellWalls(b"".join(reversed(rows)), width)
