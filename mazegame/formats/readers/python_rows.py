"""The reader for rows of Python values."""

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from mazegame.formats.readers.parse_options import ParseOptions, ParseResult
from mazegame.formats.readers.source_lines import SourceLine
from mazegame.formats.readers.symbols.ambiguity import run_parser_with_suggestions
from mazegame.formats.readers.text.margins import GridBlock
from mazegame.formats.readers.text.pipeline import parse_array_rows, parse_grid_block
from mazegame.formats.readers.text.tokenizer import RowTokenizer
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import make_byte_translation_table
from mazegame.model.grid.maze import validate_size_limit

DIGIT_BY_VALUE_TABLE = make_byte_translation_table(
    lambda value: ord("0") + value if value < 10 else 0
)


def parse_maze_rows(rows: Iterable[Any], options: ParseOptions | None = None) -> ParseResult:
    """Parse a list of lists or of strings, or a NumPy array."""
    options = options or ParseOptions()
    rows = _convert_to_list(rows, "the maze")
    if not rows:
        raise MazeError("it is empty")
    validate_size_limit(0, len(rows), is_tiled=True)
    if all(isinstance(row, str) for row in rows):
        lines = [SourceLine(0, row.rstrip("\r\n"), y) for y, row in enumerate(rows)]
        return run_parser_with_suggestions(partial(parse_array_rows, lines, []), options)
    tokenizer = RowTokenizer(",")
    lines = [
        SourceLine(0, _tokenize_values(_convert_to_list(row, f"row {y}"), tokenizer), y)
        for y, row in enumerate(rows)
    ]
    parser = partial(parse_grid_block, GridBlock(lines, []), tokenizer)
    return run_parser_with_suggestions(parser, options)


def _convert_to_list(values: Any, description: str) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if not isinstance(values, Iterable):
        raise MazeError(f"{description} must be a list, not {values!r}")
    return list(values)


def _tokenize_values(row: list[Any], tokenizer: RowTokenizer) -> str:
    """Return one character for each value in `row`."""
    validate_size_limit(len(row), 0, is_tiled=True)
    if row and isinstance(row[0], list | tuple | dict | None):
        raise MazeError(f"a tile must be a number or a symbol, not {reprlib.repr(row[0])}")
    with suppress(TypeError, ValueError):  # fast path for integers from 0 to 9
        digits = bytes(row).translate(DIGIT_BY_VALUE_TABLE)
        if 0 not in digits:
            return digits.decode()
    with suppress(TypeError):
        symbol_by_value = {value: tokenizer[str(value)] for value in set(row)}
        return "".join(map(symbol_by_value.__getitem__, row))
    raise MazeError("a tile must be a number or a symbol")
