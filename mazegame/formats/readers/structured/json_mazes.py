"""The reader for JSON other than a wrapped array: the native format, and lists of cells."""

import re
from itertools import islice
from typing import Any

from mazegame.formats.native_json import MAZE_SCHEMA, deserialize_maze
from mazegame.formats.readers.input_limits import MAX_MARKERS
from mazegame.formats.readers.parse_options import (
    CELL_FORMAT_DESCRIPTION,
    ParseOptions,
    ParseResult,
    create_native_result,
)
from mazegame.formats.readers.structured.cell_lists import parse_json_cells
from mazegame.formats.readers.symbols.ambiguity import resolve_endpoints
from mazegame.formats.schema import migrate_document_of_schema, parse_json
from mazegame.model.errors import SizeLimitError
from mazegame.model.grid.maze import validate_size_limit

MAX_SNIFFED_FIELDS = 20
JSON_FIELD_PATTERN = r'"([^"]{0,99})"\s*:\s*(\d{0,9})'
HEADER_END_PATTERN = r"\}\s*\n[^\s`}]"  # with a grid below it
JSON_START_PATTERN = r'(?m)^[ \t]*(?=[\[{]\s*[\[{"])|(?=\{)'  # after any title or code fence


def parse_json_maze(text: str, options: ParseOptions) -> ParseResult | None:
    """Parse native JSON or a list of cells. Return None for other text, which may hold an array."""
    matches = islice(re.finditer(JSON_FIELD_PATTERN, text), MAX_SNIFFED_FIELDS)
    digits_by_field = {match[1]: match[2] for match in matches}
    if not digits_by_field:
        return None
    width, height = (int(digits_by_field.get(name) or 0) for name in ("width", "height"))
    validate_size_limit(width, height, is_tiled=True)
    is_native = '"mazegame ' in text or "treasure" in digits_by_field
    has_array = "[" in text
    may_hold_grid = not is_native and (has_array or re.search(HEADER_END_PATTERN, text))
    if may_hold_grid and not re.search(r"\[\s*\{", text):
        return None
    document = _parse_embedded_json(text)
    if cells := parse_json_cells(document):
        options.reject_symbol_options(CELL_FORMAT_DESCRIPTION)
        return resolve_endpoints(*cells, options)
    if not is_native and has_array:
        return None
    maze = deserialize_maze(migrate_document_of_schema(document, MAZE_SCHEMA))
    return create_native_result(maze, "mazegame JSON", options)


def _parse_embedded_json(text: str) -> Any:
    if text.count("[") + text.count("{") > 2 * MAX_MARKERS:
        raise SizeLimitError(
            "the JSON is nested too deeply, or is past the limit of lists and objects"
        )
    opening = re.search(JSON_START_PATTERN, text)
    start = opening.end() if opening else 0
    padding = "\n" * text.count("\n", 0, start)  # keeps the line numbers in errors
    return parse_json(padding + text[start:].rstrip().removesuffix("```"))
