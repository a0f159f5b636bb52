"""Dispatch of text to the reader for its format.

Readers are imported on demand, because loading all of them takes longer than a small file does.
"""

import re
from collections import Counter
from collections.abc import Callable
from unicodedata import normalize

from mazegame.formats.readers.parse_options import (
    CELL_FORMAT_DESCRIPTION,
    AmbiguityReason,
    ParseOptions,
    ParseResult,
    create_native_result,
)
from mazegame.formats.readers.source_lines import (
    MAX_HEADER_LINES,
    SAMPLE_LINE_COUNT,
    SAMPLE_LINE_LENGTH,
    SourceLine,
    split_source_lines,
    strip_code_fences_and_quotes,
    strip_row_and_column_numbers,
)
from mazegame.formats.readers.symbols.ambiguity import AmbiguousMazeError, resolve_endpoints
from mazegame.formats.readers.symbols.metadata import (
    extract_integers,
    is_numeric_line,
    parse_metadata,
)
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, build_symbol_grid
from mazegame.formats.readers.symbols.tile_grid import collapse_wide_tiles, parse_tile_grid
from mazegame.formats.readers.text.grid_block import find_grid_block, split_unbroken_rows
from mazegame.formats.readers.text.margins import GridBlock
from mazegame.formats.readers.text.tokenizer import RowTokenizer, infer_tokenizer
from mazegame.formats.readers.text.wall_strokes import (
    has_strokes_only_in_frame,
    normalize_thin_wall_lines,
)
from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.maze import SIDES

BRACKETS = "[](){}\"'`"
SAMPLE_TEXT_LENGTH = 100_000
MIN_DOUBLE_SPACED_LINES = 9  # in fewer, the empty lines may be rows of floor
MIN_PAIR_LIST_VALUES = 5  # more than a wall, a floor and two markers
NESTED_JSON_PATTERN = r'[\s\[]{0,99}\{\s{0,99}"\w+":|\s{0,99}\[\[[^\[\]]{1,99}\['
CELL_RECORD_HINT_PATTERN = r"\(|^\W*[01]{4}\W+[01]{4}\b"
WIDE_CELLS_PATTERN = r"[+o]---?[+o]---?[+o]"

type BlockFinder = Callable[[list[SourceLine], RowTokenizer], GridBlock]


def detect_and_parse_text(text: str, options: ParseOptions) -> ParseResult:
    if not text.strip():
        raise MazeError("it is empty")
    if text.strip().isalnum() and "x" in text.lower():
        from mazegame.model.grid.level_code import decode_level_code, has_level_code_format

        if has_level_code_format(text):
            return create_native_result(decode_level_code(text), "level code", options)
    if "mazegame" in text:
        from mazegame.formats.readers.text.native_drawing import parse_native_drawing

        if result := parse_native_drawing(_normalize_newlines_and_unicode(text), options):
            return result
    if _uses_brackets_as_tile_symbols(text):
        return _parse_grid_lines(split_source_lines(_normalize_newlines_and_unicode(text)), options)
    if "{" in text:
        from mazegame.formats.readers.structured.json_mazes import parse_json_maze

        if result := parse_json_maze(text, options):
            return result
    text = _normalize_newlines_and_unicode(text)
    if any(bracket in text for bracket in "[{("):
        from mazegame.formats.readers.structured.array_literals import (
            find_array_literal,
            has_another_grid_array,
        )

        if array := find_array_literal(text):
            result = parse_array_rows(*array, options)
            return result._replace(is_first_of_several=has_another_grid_array(array))
    if text.rstrip().endswith(("]", "}")) and re.match(NESTED_JSON_PATTERN, text):
        raise MazeError("no maze found: this JSON has no array of rows and no list of cells")
    lines = split_source_lines(text)
    if len(lines) >= MIN_DOUBLE_SPACED_LINES and not any(line.text for line in lines[1::2]):
        lines = lines[::2]
    if any(character in text for character in "\"'`="):
        lines = [line.with_text(strip_code_fences_and_quotes(line.text)) for line in lines]
    if "\t" in text and not re.search(".\t", text):  # tabs only indent
        lines = [line.with_text(line.text.expandtabs()) for line in lines]
    if any(line.text.strip() == "type octile" for line in lines[:MAX_HEADER_LINES]):
        from mazegame.formats.readers.structured.movingai import parse_movingai_map

        return parse_movingai_map(lines, options)
    if _may_list_cell_walls(lines):
        from mazegame.formats.readers.structured.cell_lists import parse_cell_wall_lines

        if cells := parse_cell_wall_lines(lines):
            options.reject_symbol_options(CELL_FORMAT_DESCRIPTION)
            return resolve_endpoints(*cells, options)
    if rows := split_unbroken_rows(text):
        result = _parse_grid_lines(rows, options)
        if result.has_guessed_endpoint:
            start, target = Option("start"), Option("target")
            raise MazeError(t"it has no line breaks and no clear ends: give {start} and {target}")
        return result
    lines = strip_row_and_column_numbers(lines)
    if any(letter in text for letter in "LNTlnt"):  # every label has one of these
        from mazegame.formats.readers.text.gap_labels import replace_gap_labels_with_markers

        lines = replace_gap_labels_with_markers(lines)
    return _parse_grid_lines(lines, options)


def _may_list_cell_walls(lines: list[SourceLine]) -> bool:
    """Test for a size above two matrices, for lines of x, y and four flags, or for binary cells."""
    texts = [line.text[:SAMPLE_LINE_LENGTH] for line in lines if line.text.strip()] or [""]
    sizes = (extract_integers(text) for text in texts[:MAX_HEADER_LINES] if is_numeric_line(text))
    size = next(sizes, [])
    may_be_matrices = len(size) == 2 and len(texts) > 2 * size[0]
    middle = texts[len(texts) // 2]
    return (
        may_be_matrices
        or len(extract_integers(middle)) == 6
        or bool(re.search(CELL_RECORD_HINT_PATTERN, middle))
    )


def _uses_brackets_as_tile_symbols(text: str) -> bool:
    """Return whether `text` is a rectangle whose rows differ in their counts of some bracket."""
    rows = text[:SAMPLE_TEXT_LENGTH].strip("\n").splitlines()[:SAMPLE_LINE_COUNT]
    is_uneven = any(len({row.count(bracket) for row in rows[1:-1]}) > 1 for bracket in BRACKETS)
    return is_uneven and len(set(map(len, rows))) == 1


def _normalize_newlines_and_unicode(text: str) -> str:
    """Unify line endings, fold full-width forms, and remove emoji selectors and BOMs."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = normalize("NFKC", text).replace("\ufe0f", "").replace("\ufeff", "")
    return text


def parse_array_rows(
    rows: list[SourceLine], metadata_lines: list[SourceLine], options: ParseOptions
) -> ParseResult:
    """Parse `rows` that brackets or quotes have already delimited."""

    def create_block(lines: list[SourceLine], tokenizer: RowTokenizer) -> GridBlock:
        tokenized = [line.with_text(tokenizer.tokenize(line.text)) for line in lines]
        return GridBlock(tokenized, metadata_lines)

    return _parse_grid_lines(rows, options, create_block)


def _parse_grid_lines(
    lines: list[SourceLine], options: ParseOptions, find_block: BlockFinder = find_grid_block
) -> ParseResult:
    def parse_as_tiles(ambiguity: AmbiguityReason = "") -> ParseResult:
        tokenizer = infer_tokenizer(lines)
        block = find_block(lines, tokenizer)
        block = block._replace(ambiguity=ambiguity or block.ambiguity)
        return parse_grid_block(block, tokenizer, options)

    thin_wall_lines = normalize_thin_wall_lines(lines) if options.wall is None else None
    if not thin_wall_lines:
        return parse_as_tiles()
    from mazegame.formats.readers.text.thin_walls import MalformedWallsError, parse_thin_walls

    try:
        return parse_thin_walls(find_block(thin_wall_lines, RowTokenizer()), options)
    except MalformedWallsError as error:
        if any(re.search(WIDE_CELLS_PATTERN, line.text) for line in lines[:MAX_HEADER_LINES]):
            raise
        try:
            # The strokes may be tiles instead. Unless they are only a frame, the user must confirm.
            return parse_as_tiles("" if has_strokes_only_in_frame(lines) else str(error))
        except AmbiguousMazeError:
            raise
        except MazeError:
            raise error from None


def parse_grid_block(
    block: GridBlock, tokenizer: RowTokenizer, options: ParseOptions
) -> ParseResult:
    if not any(row.text for row in block.rows):
        raise MazeError("it is empty")
    grid = build_symbol_grid(block.rows, block.indent, tokenizer.field_by_placeholder)
    _validate_row_lengths(block.rows, grid)
    metadata = parse_metadata(block.metadata_lines)
    symbols = set(grid.symbol_counts)
    has_free_roles = options.wall is None and not options.costs
    may_be_bitmasks = all(map(str.isalnum, symbols)) and not symbols <= {*"0123"}
    if has_free_roles and (may_be_bitmasks or grid.width == len(SIDES)):
        from mazegame.formats.readers.symbols.cell_walls import parse_wall_bitmasks

        if cells := parse_wall_bitmasks(grid):
            options.reject_symbol_options(CELL_FORMAT_DESCRIPTION)
            # The 42 schools, whose format this is, write the entry and exit as x,y.
            return resolve_endpoints(cells, metadata.with_xy_endpoints(), options)
    if block.rows[0].text == "0123" and not options.costs and len(grid.symbol_counts) == 4:
        raise MazeError(f"{block.rows[0].location} may number the columns: delete it if so")
    is_pair_list = grid.width == 2 and sum(map(str.isdigit, symbols)) >= MIN_PAIR_LIST_VALUES
    if has_free_roles and is_pair_list:
        raise MazeError("no maze found: its lines are pairs, like coordinates or a graph's edges")
    grid, ambiguity = (grid, "") if tokenizer.separator else collapse_wide_tiles(grid)
    return parse_tile_grid(grid, metadata, options, block.ambiguity or ambiguity)


def _validate_row_lengths(rows: list[SourceLine], grid: SymbolGrid) -> None:
    """Raise MazeError for ragged `rows`, unless the missing tiles can be blank floor."""
    lengths = Counter(len(row.text) for row in rows)
    if len(lengths) == 1 or any(blank in row.text for row in rows for blank in BLANK_SYMBOLS):
        return
    counts = grid.symbol_counts
    if "0" in counts or sum(counts[symbol] > 1 for symbol in counts if symbol != " ") > 1:
        width = max(lengths, key=lambda length: (lengths[length], length))
        row = next(row for row in rows if len(row.text) != width)
        raise MazeError(f"{row.location} has {len(row.text)} tiles, but other rows have {width}")
