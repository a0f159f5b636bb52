"""Write machine-readable formats: matrices of 0 and 1, level codes and native JSON."""

from collections.abc import Iterable, Iterator

from mazegame.formats.native_json import MAZE_SCHEMA, serialize_maze
from mazegame.formats.schema import encode_document
from mazegame.formats.writers.figure import Figure
from mazegame.model.grid.gaps import list_outer_wall_gaps
from mazegame.model.grid.layers import (
    Layer,
    interleave_layers,
    make_byte_translation_table,
    split_rows,
)
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.grid.maze import DELTAS_BY_SIDE, FLOOR, SOLID, Position
from mazegame.model.grid.tiles import cell_to_tile_position, compute_tile_cost_rows

_ONE_IF_WALL = make_byte_translation_table(lambda cost: ord("1" if cost == SOLID else "0"))


def encode_wall_matrix(figure: Figure, separator: bytes = b" ") -> Iterator[bytes]:
    rows = compute_tile_cost_rows(figure.maze, open_isolated_corners=True)
    for gap in list_outer_wall_gaps(figure.maze):
        _open_tiles_from_gap_to_edge(rows, cell_to_tile_position(figure.maze, gap.cell), gap.side)
    return _join_digit_rows_into_lines((row.translate(_ONE_IF_WALL) for row in rows), separator)


def _open_tiles_from_gap_to_edge(rows: list[Layer], position: Position, side: int) -> None:
    """Open the tiles from `position` to the edge, since the outside of a shape is wall here."""
    y, x = position
    dx, dy = DELTAS_BY_SIDE[side]
    while 0 <= (y := y + dy) < len(rows) and 0 <= (x := x + dx) < len(rows[0]):
        rows[y] = rows[y][:x] + bytes([FLOOR]) + rows[y][x + 1 :]


def encode_wall_matrix_csv(figure: Figure) -> Iterator[bytes]:
    return encode_wall_matrix(figure, b",")


def encode_path_matrix(figure: Figure, separator: bytes = b" ") -> Iterator[bytes]:
    digits = bytearray(b"0") * len(figure.maze)
    for cell in figure.path or ():
        digits[cell] = ord("1")
    return _join_digit_rows_into_lines(split_rows(digits, figure.maze.width), separator)


def encode_path_matrix_csv(figure: Figure) -> Iterator[bytes]:
    return encode_path_matrix(figure, b",")


def _join_digit_rows_into_lines(rows: Iterable[Layer], separator: bytes) -> Iterator[bytes]:
    return (bytes(interleave_layers(row, separator * (len(row) - 1) + b"\n")) for row in rows)


def encode_level_code_line(figure: Figure) -> list[bytes]:
    return [f"{encode_level_code(figure.maze)}\n".encode()]


def encode_native_json(figure: Figure) -> list[bytes]:
    return [encode_document(MAZE_SCHEMA, serialize_maze(figure.maze))]
