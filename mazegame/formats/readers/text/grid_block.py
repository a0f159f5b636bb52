"""Separation of a grid's rows from the titles and notes around them."""

import re
from enum import Enum, auto
from itertools import batched, pairwise, takewhile

from mazegame.formats.readers.source_lines import (
    SAMPLE_LINE_LENGTH,
    SourceLine,
    is_prose,
    sample_evenly,
)
from mazegame.formats.readers.symbols.metadata import (
    SIZE_PATTERN,
    declares_size,
    extract_integers,
    is_numeric_line,
)
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS, MARKER_SYMBOLS
from mazegame.formats.readers.symbols.symbol_grid import REPLACEMENT_CHARACTER
from mazegame.formats.readers.symbols.symbol_mask import count_border_gaps
from mazegame.formats.readers.symbols.wall_inference import CONVENTIONAL_WALL_SYMBOLS
from mazegame.formats.readers.text.line_profile import NO_MAZE_MESSAGE, LineProfile
from mazegame.formats.readers.text.margins import GridBlock, create_block_without_margin
from mazegame.formats.readers.text.tokenizer import RowTokenizer
from mazegame.formats.readers.text.wall_strokes import (
    has_post_or_bar_at_either_end,
    is_horizontal_wall_line,
)
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import split_rows

LETTERED_ENDPOINT_PATTERN = r"[A-Za-z][ :=(]+\d+[ ,]+\d+\)?\s*"  # such as "S 1 1"
SMALL_BLOCKS_PATTERN = "(?:██|[.•PTE] ){0,30}(?:██|[.•PTE])"
MIN_STAGGERED_ROWS = 4
MIN_UNBROKEN_SIDE = 5
HEXADECIMAL_DIGITS = "0123456789abcdefABCDEF"
# Thresholds for `LineProfile.compute_known_symbol_fraction`.
HALF_KNOWN = 0.5
MOSTLY_KNOWN = 0.75


class LineKind(Enum):
    ROW = auto()
    LAST_ROW = auto()
    METADATA = auto()
    AMBIGUOUS = auto()


def find_grid_block(lines: list[SourceLine], tokenizer: RowTokenizer) -> GridBlock:
    """Grow a block up and down from the rows of the commonest length, until metadata ends it."""
    if block := _find_hex_digit_grid_block(lines) or _find_small_blocks_export(lines):
        return block
    profile = LineProfile(lines, tokenizer)
    first = _find_first_or_last_row_index(profile, direction=-1)
    last = _find_first_or_last_row_index(profile, direction=1)
    widths = profile.width, len(profile.untrimmed_texts[last])
    if last > first and any(declares_size(lines[first].text, x, last - first) for x in widths):
        first += 1  # a size line may be as long as a row
    _reject_rows_outside_block(profile, first, last)
    _reject_staggered_rows([line.text for line in lines[first : last + 1]])
    indexes = _list_row_indexes(profile, first, last)
    is_one_of_many = len(indexes) == 1 < len(profile.nonblank_indexes)
    if is_one_of_many and set(profile.texts[first]).isdisjoint(MARKER_SYMBOLS):
        raise MazeError(NO_MAZE_MESSAGE)
    block = create_block_without_margin(profile, indexes)
    suspects = [index for index in (first, last) if _has_few_row_symbols(profile, index)]
    has_other_walls = not set(profile.terrain_symbols).isdisjoint(CONVENTIONAL_WALL_SYMBOLS)
    is_underline = (
        first and profile.is_prose_line(first - 1) and not profile.texts[first].strip(" -=")
    )
    if is_underline and (has_other_walls or not profile.has_outer_wall(indexes)):
        suspects.append(first)
    if suspects and not block.has_declared_size:
        location = lines[suspects[0]].location
        return block._replace(ambiguity=f"{location} may be a note: delete it if so")
    return block


def split_unbroken_rows(text: str) -> list[SourceLine] | None:
    """If `text` is one line, split it into the narrowest rows that have an outer wall."""
    text = text.strip("\n")
    if "\n" in text or not text:
        return None
    floor = next((symbol for symbol in " ." if symbol in text), "")
    walls = bytes(symbol != floor if floor else symbol == text[0] for symbol in text)
    for width in range(MIN_UNBROKEN_SIDE, min(walls.count(0), len(text) // MIN_UNBROKEN_SIDE) + 1):
        if not len(text) % width and count_border_gaps(split_rows(walls, width), 1) in (0, 1, 2):
            rows = batched(text, width, strict=True)
            return [SourceLine(1, "".join(row), y) for y, row in enumerate(rows)]
    return None


def _find_hex_digit_grid_block(lines: list[SourceLine]) -> GridBlock | None:
    """Find rows of costs or of hexadecimal cells, which need have no symbol in common."""

    def is_digit_line(line: SourceLine) -> bool:
        return bool(line.text) and not line.text.lstrip(HEXADECIMAL_DIGITS)

    first = next((index for index, line in enumerate(lines) if is_digit_line(line)), 0)
    rows = list(takewhile(is_digit_line, lines[first:]))
    symbols = set("".join(row.text[:SAMPLE_LINE_LENGTH] for row in sample_evenly(rows)))
    lengths = {len(row.text) for row in rows}
    if len(rows) < 2 or len(symbols - {*"01"}) < 4:
        return None
    # A shorter number is a size, unless it may be a row that lacks a digit, which is refused later.
    if len(lengths) > 1 and not min(lengths) == max(lengths) - 1 > 2:
        return None
    other_lines = lines[:first] + lines[first + len(rows) :]
    return None if sum(map(is_digit_line, other_lines)) > 1 else GridBlock(rows, other_lines)


def _find_small_blocks_export(lines: list[SourceLine]) -> GridBlock | None:
    """Find a small `blocks` export, in which a row with few walls would look like metadata."""
    if all(line.text.isascii() for line in lines):  # avoids compiling the pattern
        return None
    rows = list(takewhile(lambda line: re.fullmatch(SMALL_BLOCKS_PATTERN, line.text), lines))
    other_lines = lines[len(rows) :]
    has_only_prose = all(is_prose(line.text) for line in other_lines if line.text)
    if not any("█" in row.text for row in rows) or not has_only_prose:
        return None
    rows = [row.with_text(row.text + " " * (len(row.text) % 2)) for row in rows]
    return GridBlock(rows, other_lines)


def _has_few_row_symbols(profile: LineProfile, index: int) -> bool:
    # A numeric line needs more in common with the rows, because it may declare the endpoints.
    threshold = MOSTLY_KNOWN if is_numeric_line(profile.lines[index].text) else HALF_KNOWN
    return profile.compute_known_symbol_fraction(profile.texts[index].strip()) <= threshold


def _find_first_or_last_row_index(profile: LineProfile, direction: int) -> int:
    """Return the index of the first row if `direction` is -1, or of the last if it is 1."""
    core = set(profile.core_indexes)
    edge_index = profile.core_indexes[len(core) // 2]
    beyond = [index for index in profile.nonblank_indexes if direction * (index - edge_index) > 0]
    for index in beyond[::direction]:
        match LineKind.ROW if index in core else _classify_line(profile, index, edge_index):
            case LineKind.ROW:
                edge_index = index
            case LineKind.LAST_ROW:
                return index
            case LineKind.METADATA:
                break
            case LineKind.AMBIGUOUS:
                location = profile.lines[index].location
                raise MazeError(f"{location} could be a row or a note: correct or delete it")
    return edge_index


def _classify_line(profile: LineProfile, index: int, edge_index: int) -> LineKind:
    """Classify the line at `index`, which is next to the outermost row so far, `edge_index`."""
    text = profile.texts[index].strip()
    known_fraction = profile.compute_known_symbol_fraction(text)
    is_inside = profile.core_indexes[0] < index < profile.core_indexes[-1]
    if is_inside and known_fraction == 1:
        return LineKind.ROW
    is_beyond_thin_wall = is_horizontal_wall_line(profile.texts[edge_index])
    if is_beyond_thin_wall and not has_post_or_bar_at_either_end(text):
        has_markers = _is_line_of_markers_outside_gaps(profile, index, edge_index)
        return LineKind.LAST_ROW if has_markers else LineKind.METADATA
    if profile.has_fields:
        may_have_words = known_fraction >= HALF_KNOWN
    else:
        has_letter_tiles = profile.terrain_symbols.isalpha() and " " not in text
        may_have_words = has_letter_tiles and bool(text.strip(MARKER_SYMBOLS))
    if profile.is_prose_line(index) and not (may_have_words and profile.has_grid_row_length(index)):
        may_hold_row = _has_grid_row_at_either_end(profile, text)
        return LineKind.AMBIGUOUS if may_hold_row else LineKind.METADATA
    if _is_numeric_metadata(profile, index):
        return LineKind.METADATA
    if is_inside:
        return LineKind.ROW
    if profile.has_grid_row_length(index):
        is_row = known_fraction > HALF_KNOWN or not _is_heading(profile, index, edge_index)
        return LineKind.ROW if is_row else LineKind.METADATA
    is_off_by_one = abs(len(profile.texts[index]) - profile.row_length) == 1
    if known_fraction > HALF_KNOWN:
        return _classify_ragged_line(profile, index, edge_index, is_off_by_one)
    is_near_miss = known_fraction == HALF_KNOWN and is_off_by_one
    source = profile.lines[index].text.strip()
    is_known = len(set(source)) > 1 and set(source) <= profile.known_symbols
    lacks_separators = is_known and len(source) >= profile.width
    may_be_row = is_near_miss or lacks_separators or _has_grid_row_at_either_end(profile, text)
    return LineKind.AMBIGUOUS if may_be_row else LineKind.METADATA


def _classify_ragged_line(
    profile: LineProfile, index: int, edge_index: int, is_off_by_one: bool
) -> LineKind:
    """Classify a line of row symbols that is shorter or longer than a row."""
    text = profile.texts[index].strip()
    is_detached = abs(index - edge_index) > profile.line_spacing
    if is_off_by_one and profile.has_spaces and (" " in text or "██" in text) and not is_detached:
        return LineKind.ROW  # of tiles two characters wide, whose last may end in a space
    if _is_line_of_markers_outside_gaps(profile, index, edge_index):
        if profile.is_wall_row(edge_index):
            return LineKind.LAST_ROW
        if profile.texts[index].startswith(" ", profile.indent):  # unlike a title
            return LineKind.ROW
    is_beyond_wall = profile.is_wall_row(edge_index, min_length=profile.width)
    is_short = len(profile.texts[index]) < profile.indent + 4  # leading spaces may be floor
    if is_beyond_wall and (is_detached or (is_short and set(text).isdisjoint(MARKER_SYMBOLS))):
        return LineKind.METADATA
    is_word = text.isalpha() and not profile.has_common_row_symbol(text)
    if is_word and (is_detached or not profile.has_spaces or is_beyond_wall):
        return LineKind.METADATA
    has_wall = profile.has_common_row_symbol(text.strip(BLANK_SYMBOLS))
    min_fraction = MOSTLY_KNOWN if profile.has_spaces else 1  # the other symbols may be markers
    is_row = has_wall and profile.compute_known_symbol_fraction(text) >= min_fraction
    return LineKind.ROW if is_row and not is_detached else LineKind.AMBIGUOUS


def _is_heading(profile: LineProfile, index: int, edge_index: int) -> bool:
    """Return whether a line of other symbols that is as long as a row is a title or underline."""
    text = profile.texts[index].strip()
    if is_numeric_line(profile.lines[index].text) or profile.has_common_row_symbol(text):
        return False
    is_text = len(set(text)) > 3 or REPLACEMENT_CHARACTER in text
    return is_text or profile.is_wall_row(edge_index) or profile.is_prose_line(index - 1)


def _is_size_or_endpoint_line(text: str) -> bool:
    return bool(re.match(SIZE_PATTERN, text) or re.fullmatch(LETTERED_ENDPOINT_PATTERN, text))


def _is_numeric_metadata(profile: LineProfile, index: int) -> bool:
    """Return whether the line declares a size or an endpoint, and is not a row of a matrix."""
    source = profile.lines[index].text
    if _is_size_or_endpoint_line(source):
        return True
    text = profile.texts[index].strip()
    is_row = len(text) > 2 and profile.compute_known_symbol_fraction(text) > MOSTLY_KNOWN
    if profile.has_grid_row_length(index):
        is_packed_row = text.isdigit() and profile.has_common_row_symbol(text)
        is_row = is_row or profile.has_fields or is_packed_row
    elif profile.width in extract_integers(source)[:2] or (" " in text and not profile.has_spaces):
        is_row = False
    return is_numeric_line(source) and not is_row


def _has_grid_row_at_either_end(profile: LineProfile, text: str) -> bool:
    """Return whether `text` starts or ends with a row, as when a remark shares a row's line."""
    width = profile.width
    parts = text[:width], text[-width:], text[: width - 1], text[1 - width :]
    return len(text) >= width > 3 and any(
        profile.compute_known_symbol_fraction(part) == 1 and profile.has_common_row_symbol(part)
        for part in parts
    )


def _is_line_of_markers_outside_gaps(profile: LineProfile, index: int, edge_index: int) -> bool:
    """Return whether the line holds only markers, each beside a gap in the row at `edge_index`."""
    text = profile.texts[index]
    return abs(index - edge_index) <= profile.line_spacing and all(
        symbol == " " or (symbol in MARKER_SYMBOLS and neighbor in BLANK_SYMBOLS)
        for symbol, neighbor in zip(text, profile.texts[edge_index].ljust(len(text)), strict=False)
    )


def _is_square_or_has_outer_wall(profile: LineProfile, indexes: list[int]) -> bool:
    return len(indexes) == profile.width > 2 or profile.has_outer_wall(indexes)


def _reject_rows_outside_block(profile: LineProfile, first: int, last: int) -> None:
    """Raise MazeError if lines outside the block are another maze, or may be part of this one."""
    is_sparse_sheet = profile.has_fields and profile.has_spaces

    def resembles_row(index: int) -> bool:
        text = profile.texts[index].strip()
        is_sheet_row = is_sparse_sheet and profile.has_grid_row_length(index)
        is_varied = len(text) > 2 and not profile.is_one_repeated_symbol(index)
        return (
            (is_sheet_row or (is_varied and profile.has_common_row_symbol(text)))
            and profile.compute_known_symbol_fraction(text) > MOSTLY_KNOWN
            and not profile.is_prose_line(index)
            and not _is_size_or_endpoint_line(profile.lines[index].text)
        )

    inside = [index for index in profile.nonblank_indexes if first <= index <= last]
    outside = [i for i in profile.nonblank_indexes if not first <= i <= last and resembles_row(i)]
    for index, next_index in pairwise([*outside, len(profile.lines) + profile.line_spacing]):
        location = profile.lines[index].location
        has_next_row = next_index - index <= profile.line_spacing
        if has_next_row and _is_square_or_has_outer_wall(profile, inside):
            raise MazeError(f"{location} is part of a second maze: a file holds one")
        has_marker = not set(profile.texts[index]).isdisjoint(MARKER_SYMBOLS)
        is_walled = is_horizontal_wall_line(profile.texts[first]) or profile.has_outer_wall(inside)
        may_be_ragged_row = profile.has_spaces and (len(outside) > 1 or not is_walled)
        if has_next_row or may_be_ragged_row or has_marker or profile.has_grid_row_length(index):
            raise MazeError(
                f"{location} is like a row, but a note separates it from the rest:"
                " keep one maze, with no note inside it"
            )


def _reject_staggered_rows(texts: list[str]) -> None:
    """Raise MazeError if spaced tiles are offset by half a tile in every other row."""
    indents = [len(text) - len(text.lstrip()) for text in texts]
    is_staggered = len(set(indents)) == 2 and all(abs(a - b) == 1 for a, b in pairwise(indents))
    are_spaced = (re.fullmatch(r"\s*\S(?: \S){2,}\s*", text) for text in texts)
    if len(texts) >= MIN_STAGGERED_ROWS and is_staggered and all(are_spaced):
        raise MazeError("its rows are staggered like hexagons, and only square cells can be read")


def _list_row_indexes(profile: LineProfile, first: int, last: int) -> list[int]:
    """List the block's rows. A full-length line of spaces is floor; an empty line is skipped."""
    texts = profile.texts
    has_blank_floor = profile.has_spaces or not (profile.has_fields or "0" in profile.known_symbols)

    def is_floor_row(index: int) -> bool:
        if not has_blank_floor or not 0 <= index < len(texts) or texts[index]:
            return False
        return len(profile.untrimmed_texts[index]) >= profile.row_length

    has_inner_spaces = any(" " in row[profile.indent :] for row in texts[first : last + 1])
    if has_inner_spaces or profile.is_padded:
        while is_floor_row(first - 1):
            first -= 1
        while is_floor_row(last + 1):
            last += 1
    indexes = [index for index in range(first, last + 1) if texts[index] or is_floor_row(index)]
    _reject_ambiguous_empty_lines(profile, indexes)
    return indexes


def _reject_ambiguous_empty_lines(profile: LineProfile, indexes: list[int]) -> None:
    """Raise MazeError if an empty line among the rows may separate two mazes, or may be floor."""
    steps = (after - before for before, after in pairwise(indexes))
    breaks = [position for position, step in enumerate(steps, 1) if step > profile.line_spacing]
    if not breaks:
        return
    parts = [indexes[start:stop] for start, stop in pairwise([0, *breaks, len(indexes)])]
    location = profile.lines[parts[0][-1] + 1].location
    are_alike = len(set(map(len, parts))) == 1 and len(parts[0]) > 1
    if any(map(profile.has_outer_wall, parts)) or (
        are_alike and not _is_square_or_has_outer_wall(profile, indexes)
    ):
        if all(_is_square_or_has_outer_wall(profile, part) for part in parts):
            raise MazeError(f"a second maze follows {location}: a file holds one")
        raise MazeError(f"{location} is empty: delete it, or the second maze if one follows")
    if profile.has_spaces and not profile.has_outer_wall(indexes):
        raise MazeError(f"{location} is empty: fill it with spaces if it is floor, or delete it")
