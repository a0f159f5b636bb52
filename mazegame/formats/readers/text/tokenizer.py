"""Splitting of rows into symbols, which are characters or fields such as -1 and 200."""

import re
from collections import Counter

from mazegame.formats.readers.source_lines import (
    SAMPLE_LINE_LENGTH,
    SourceLine,
    is_prose,
    sample_evenly,
)
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS, MARKER_SYMBOLS
from mazegame.model.errors import MazeError

SEPARATORS = ";,\t|"
WRAPPER_CHARACTERS = " []{}();"
ROW_ENDINGS = "],", "},", "),"  # in rows copied from the middle of an array
NUMBER_PATTERN = r"[+-]?\d{1,30}(?:[.,]\d{0,30})?(?:[eE][+-]?\d{1,3})?"
DIGIT_BY_BOOLEAN = {"true": "1", "false": "0"}
FIRST_PLACEHOLDER_CODE_POINT = 0xE000  # Unicode's Private Use Area
MAX_PLACEHOLDERS = 6000
SAMPLE_FIELD_COUNT = 100
PADDED_MARKER_PATTERN = "██[PTE] ██"  # in the blocks format, whose walls are two characters too


class RowTokenizer(dict[str, str]):
    """Maps each field to one character, which is a placeholder if the field is longer."""

    def __init__(self, separator: str = "", *, has_wide_floor: bool = False) -> None:
        self.separator = separator
        self.field_by_placeholder: dict[str, str] = {}
        self._has_wide_floor = has_wide_floor

    def __missing__(self, field: str) -> str:
        normalized = _canonicalize_field_value(field)
        if len(normalized) == 1:
            self[field] = normalized
        elif normalized != field:
            self[field] = self[normalized]
        elif len(self.field_by_placeholder) < MAX_PLACEHOLDERS:
            self[field] = chr(FIRST_PLACEHOLDER_CODE_POINT + len(self.field_by_placeholder))
            self.field_by_placeholder[self[field]] = field
        else:
            raise MazeError(f"no maze found: it has over {MAX_PLACEHOLDERS} different values")
        return self[field]

    def tokenize(self, text: str) -> str:
        """Return one character for each symbol in the row `text`."""
        separator = self.separator
        if not separator:
            return text.replace("  ", " ") if self._has_wide_floor else text.expandtabs()
        if text.rstrip().endswith(ROW_ENDINGS):
            text = text.rstrip()[:-1]
        if separator == " ":
            text = text.strip(WRAPPER_CHARACTERS + "\t")
        else:
            text = text.strip(WRAPPER_CHARACTERS.replace(separator, ""))
        symbols = text[::2]  # fast path for one-character fields
        if separator not in symbols and text.count(separator) == len(text) // 2:
            return symbols + " " * text.endswith(separator)
        return "".join(map(self.__getitem__, text.split(None if separator == " " else separator)))


def _canonicalize_field_value(field: str) -> str:
    """Return one spelling for each value: 1.0, "1" and True all become 1."""
    field = field.strip()
    if len(field) > 1:
        field = field.strip("\"'").strip()
    if re.fullmatch(NUMBER_PATTERN, field):
        number = float(field.replace(",", "."))
        return str(int(number)) if number.is_integer() else field
    return DIGIT_BY_BOOLEAN.get(field.lower(), field or " ")


def infer_tokenizer(lines: list[SourceLine]) -> RowTokenizer:
    """Return a tokenizer for the separator that most of the text uses, if there is one."""
    sample = sample_evenly([line.text for line in lines if line.text.strip()])
    texts = [
        text.strip(WRAPPER_CHARACTERS.replace(";", "")) for text in sample if not is_prose(text)
    ]
    is_rectangle = len(set(map(len, sample))) == 1
    for separator in SEPARATORS:
        if is_rectangle and len({text.count(separator) for text in sample}) > 2:
            continue  # it is a tile symbol
        rows = [text for text in texts if _is_delimited_by(text, separator)]
        # The median count, with each row weighted by its length.
        counts = sorted(row.count(separator) for row in rows for _ in row[:SAMPLE_FIELD_COUNT])
        rows = [row for row in rows if row.count(separator) == counts[len(counts) // 2]]
        if _has_majority_of_characters(rows, texts):
            return RowTokenizer(separator)
    texts = [text.strip(WRAPPER_CHARACTERS + "\t") for text in texts]
    if _is_space_separated(texts):
        return RowTokenizer(" ")
    return RowTokenizer(has_wide_floor=_is_floor_two_spaces_wide(texts))


def _has_majority_of_characters(subset: list[str], texts: list[str]) -> bool:
    return 2 * sum(map(len, subset)) > sum(map(len, texts))


def _is_delimited_by(text: str, separator: str) -> bool:
    """Return whether `separator` mostly delimits values in `text`, as opposed to being a tile."""
    inner = text.strip(separator + " ")
    if separator not in inner and len(inner) > 1:
        return False  # it only indents or ends a packed row
    fields = text.split(separator, SAMPLE_FIELD_COUNT)[:SAMPLE_FIELD_COUNT]
    values = [field.strip() for field in fields]
    min_count = 4 if separator == "|" else 2 if any(values) else 3
    values = list(filter(None, values)) if separator == "|" else values  # adjacent bars are walls
    return 2 * sum(map(_is_plausible_field_value, values)) > len(fields) >= min_count


def _is_plausible_field_value(field: str, *, allows_doubled_symbol: bool = True) -> bool:
    field = field.strip("\"'")
    is_word = field.isalnum() and len(set(field)) > 1
    is_short = len(field) <= 1 or (allows_doubled_symbol and field == 2 * field[0])
    return is_short or is_word or bool(re.fullmatch(NUMBER_PATTERN, field))


def _is_space_separated(texts: list[str]) -> bool:
    """Return whether spaces separate the symbols, as opposed to being floor tiles."""
    fields = {text: text.split(None, SAMPLE_FIELD_COUNT)[:SAMPLE_FIELD_COUNT] for text in texts}
    weight_by_width: Counter[int] = Counter()
    for text in texts:
        weight_by_width[len(fields[text])] += len(fields[text])
    width = max(weight_by_width, key=weight_by_width.__getitem__, default=0)
    rows = [text for text in texts if max(2, width - 1) <= len(fields[text]) <= width + 1]
    values = {value for row in fields.values() if len(row) == width for value in row}
    is_table = width > 3 and all(len(fields[row]) == width for row in rows)
    are_values = all(
        _is_plausible_field_value(value, allows_doubled_symbol=is_table) for value in values
    )
    has_drawn_walls = any("██" in text or "1111111" in text for text in texts)
    if not _has_majority_of_characters(rows, texts) or not are_values or has_drawn_walls:
        return False
    prefixes = [row[:SAMPLE_LINE_LENGTH] for row in rows]
    has_blank_tile = any(re.search(r"(?<! )   (?! )", text) for text in prefixes if "   " in text)
    has_spaced_tiles = any(re.search(r"\S \S", text) for text in prefixes)
    if has_blank_tile and has_spaced_tiles and all(len(value) == 1 for value in values):
        return False  # a space follows each tile, and the floor is spaces too
    if len(rows) > 2 and any("   " in text for text in prefixes):  # the spaces may be floor
        if len({len(fields[text]) for text in texts if "   " in text}) > 2:
            return False  # since they do not align columns
        line_counts = Counter(value for text in rows for value in set(fields[text]))
        values = {value for value in values if line_counts[value] > 1}  # omits a title's
    # A run of one character may be a drawn wall, so only a second terrain symbol is proof.
    terrain = {value.strip(MARKER_SYMBOLS) for value in values} - {""}
    symbols = {value[0] if len(set(value)) == 1 else value for value in terrain}
    symbols = {"." if symbol in BLANK_SYMBOLS else symbol for symbol in symbols}
    if len(symbols) == 1 and min(symbols).isdigit():
        return not any(re.search(r"(\d)\1\1", text) for text in texts)
    return len(symbols) > 1


def _is_floor_two_spaces_wide(texts: list[str]) -> bool:
    """Return whether two spaces are one tile, as beside emoji or Chinese characters."""
    rows = [text for text in texts if not text.isascii()]
    if any(re.search(PADDED_MARKER_PATTERN, text) for text in rows):
        return False
    narrowed_lengths = {len(text.replace("  ", " ")) for text in rows}
    return len(narrowed_lengths) == 1 < len(set(map(len, rows)))
