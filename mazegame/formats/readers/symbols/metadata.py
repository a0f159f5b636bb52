"""Parsing of the lines beside a grid, which may declare its size, endpoints and wall symbol."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import batched
from typing import NamedTuple

from mazegame.formats.readers.source_lines import SourceLine
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.model.grid.maze import Cell, Position

MAX_METADATA_LINE_LENGTH = 2000
MAX_INTEGER_DIGITS = 12
START_WORDS_PATTERN = r"start|source|src|entry|entrance|begin|origin|from\b"
TARGET_WORDS_PATTERN = r"end|goal|target|exit|finish|dest|treasure|to\b"
ENDPOINT_LABEL_PATTERN = (
    rf"(?i)(?<![a-z])(?:(?P<start>{START_WORDS_PATTERN})|{TARGET_WORDS_PATTERN})"
)
AXIS_PATTERN = r"(?i:(?<![a-z])(?:rows?|r|col(?:umn)?s?|c|x|y)(?![a-z]))|(?<=[a-z])(?:Row|Col|X|Y)"
COORDINATES_PATTERN = (
    r"(?P<prefix>\D{0,60}?)(?P<first>-?\d{1,9})"
    rf"(?:[ ,;:=\"'\]\[]{{0,9}}(?:{AXIS_PATTERN})?[ :=\"']{{0,9}}(?<!\d)(?P<second>-?\d{{1,9}}))?"
)
SIZE_PATTERN = r"[1-9]\d{0,3}x[1-9]\d{0,3}(?![\dx])"
ZERO_DECIMAL_PATTERN = r"(?<=\d)\.0+\b"
BLOCK_COMMENT_PATTERN = r"/\*\D*\*/"
NUMBER_PAIR_PATTERN = r"(?<![\w.,:-])(\d{1,9})(?: ?, ?| )(\d{1,9})(?![\w:-]|[.,] ?\d)"
CAPTIONED_PAIR_PATTERN = r"[^\W\d]\D{0,30}\d+[, ]+\d+[)\] ]*|[(\[]?\d+[, ]+\d+[)\]]? ?(?:#|//)\D*"
WALL_WORD_PATTERN = r"(?:walls?|obstacles?|blocked)\b"
ASSIGNMENT_PATTERN = r"""['"]? ?(?:[=:]|-+>?| is| are| means| represents?) ?(?:an? |the )?['"]?"""
WALL_DECLARATION_PATTERN = (
    rf"(?i)(?<!\w)(-?\d+|\S){ASSIGNMENT_PATTERN}{WALL_WORD_PATTERN}"
    rf"|\b{WALL_WORD_PATTERN}{ASSIGNMENT_PATTERN}(-?\d+|\S)(?!\w)"
)


class Axes(Enum):
    """How the two numbers of a pair are labeled."""

    UNNAMED = auto()
    ROW_COLUMN = auto()
    XY = auto()


class Context(Enum):
    """What surrounds a pair of numbers."""

    START = auto()  # a label that names the endpoint
    TARGET = auto()
    NUMBERS = auto()  # nothing but other numbers
    CAPTION = auto()  # an unknown label, and nothing else
    TEXT = auto()


class CoordinatePair(NamedTuple):
    line_number: int
    position: Position  # provisionally a row and a column
    context: Context
    axes: Axes = Axes.UNNAMED
    is_zero_based: bool = False  # by the format's convention, provided that it fits


class Metadata(NamedTuple):
    pairs: Sequence[CoordinatePair] = ()
    unparsed_line_numbers: Sequence[int] = ()  # that declare an endpoint in some other form
    wall_symbols: Collection[str] = ()

    def list_pairs(self, *contexts: Context) -> list[CoordinatePair]:
        return [pair for context in contexts for pair in self.pairs if pair.context is context]

    def list_endpoint_cells(self, grid: SymbolGrid) -> list[Cell]:
        """Return the declared endpoints as zero-based rows and columns, if all are in `grid`."""
        bare = self.list_pairs(Context.NUMBERS)
        pairs = self.list_pairs(Context.START, Context.TARGET) or (bare[-2:] if bare[1:] else [])
        positions = [pair.position for pair in pairs]
        if all(0 <= y < grid.height and 0 <= x < grid.width for y, x in positions):
            return [y * grid.width + x for y, x in positions]
        return []

    def with_xy_endpoints(self) -> Metadata:
        """Return a copy whose endpoints are x and y from 0, unless JSON or a label says not."""
        endpoints = self.list_pairs(Context.START, Context.TARGET)
        if len(bare := self.list_pairs(Context.NUMBERS)) == 2:
            endpoints += bare
        pairs = [
            pair._replace(position=pair.position[::-1], axes=Axes.XY, is_zero_based=True)
            if pair in endpoints and pair.axes is Axes.UNNAMED and not pair.is_zero_based
            else pair
            for pair in self.pairs
        ]
        return self._replace(pairs=pairs)


def is_numeric_line(text: str) -> bool:
    """Return whether `text` holds only numbers and punctuation, or a size such as 9x7."""
    text = re.sub(r"(?<=\d) ?[xX×] ?(?=\d)", " ", text[:MAX_METADATA_LINE_LENGTH], count=1)
    return not text.strip('0123456789 \t,;"()[]')


def declares_size(text: str, width: int, height: int) -> bool:
    """Return whether `text` gives `width` and `height`, in either order."""
    if match := re.match(SIZE_PATTERN, text):
        text = match[0]
    return is_numeric_line(text) and sorted(extract_integers(text)) == sorted((width, height))


def extract_integers(text: str) -> list[int]:
    return [int(digits[:MAX_INTEGER_DIGITS]) for digits in re.findall(r"\d+", text)]


def parse_metadata(lines: list[SourceLine]) -> Metadata:
    lines = _join_continued_lines(lines)
    pairs = _pair_bare_numbers([line for line in lines if is_numeric_line(line.text)])
    unparsed_line_numbers = []
    # The lines that give one axis of an endpoint, such as `startRow = 1`, until the other follows.
    halves: dict[Context, dict[str, tuple[int, int]]] = {Context.START: {}, Context.TARGET: {}}
    for number, text, _ in (line for line in lines if not is_numeric_line(line.text)):
        for context, match in _iter_labeled_coordinates(text):
            axis = "".join(re.findall(AXIS_PATTERN, match["prefix"]))[:1].lower()
            values = [int(value) for value in match.group("first", "second") if value]
            if axis and len(values) == 1:
                halves[context][axis] = number, values[0]
                if len(halves[context]) == 2:
                    (axis, (_, first)), (_, (_, second)) = halves[context].items()
                    values, halves[context] = [first, second], {}
            if len(values) == 2:
                pairs.append(_create_labeled_pair(number, values, context, axis, match["prefix"]))
                text = text[: match.start()].ljust(match.end()) + text[match.end() :]
            elif not axis and re.search(r"[:=] ?[(\[]?$", match["prefix"]):
                unparsed_line_numbers.append(number)
        pairs += _find_unlabeled_pairs(number, text)
    unparsed_line_numbers += [number for half in halves.values() for number, _ in half.values()]
    walls = (match for line in lines for match in re.findall(WALL_DECLARATION_PATTERN, line.text))
    return Metadata(pairs, unparsed_line_numbers, set(map("".join, walls)))


def _pair_bare_numbers(lines: list[SourceLine]) -> list[CoordinatePair]:
    """Pair up the numbers, omitting an odd one such as a square's side or a case count."""
    numbers = [(line, value) for line in lines for value in extract_integers(line.text)]
    if len(numbers) % 2:
        singles = (item for item in numbers if len(extract_integers(item[0].text)) == 1)
        numbers.remove(next(singles, numbers[-1]))
    return [
        CoordinatePair(line.number, (row, column), Context.NUMBERS)
        for (line, row), (_, column) in batched(numbers, 2, strict=True)
    ]


def _find_unlabeled_pairs(line_number: int, text: str) -> list[CoordinatePair]:
    context = Context.CAPTION if re.fullmatch(CAPTIONED_PAIR_PATTERN, text) else Context.TEXT
    if re.search(r"-1\b", text):  # a table of directions
        return []
    pairs = re.findall(NUMBER_PAIR_PATTERN, text)
    return [CoordinatePair(line_number, (int(row), int(column)), context) for row, column in pairs]


def _create_labeled_pair(
    line_number: int, values: list[int], context: Context, first_axis: str, label: str
) -> CoordinatePair:
    row, column = values[::-1] if first_axis in ("x", "c") else values
    axes = {"": Axes.UNNAMED, "x": Axes.XY, "y": Axes.XY}.get(first_axis, Axes.ROW_COLUMN)
    return CoordinatePair(line_number, (row, column), context, axes, is_zero_based='":' in label)


def _join_continued_lines(lines: list[SourceLine]) -> list[SourceLine]:
    """Return the nonblank `lines` with normalized spaces, joining those that are continued."""
    joined: list[SourceLine] = []
    for line in lines:
        text = re.sub(ZERO_DECIMAL_PATTERN, "", line.text[:MAX_METADATA_LINE_LENGTH])
        text = " ".join(re.sub(BLOCK_COMMENT_PATTERN, "", text).split())
        if text and joined and _continues_on_next_line(joined[-1].text):
            joined[-1] = joined[-1].with_text(f"{joined[-1].text} {text}")
        elif text:
            joined.append(line.with_text(text))
    return joined


def _continues_on_next_line(text: str) -> bool:
    is_label = text[-1] in ":=" and bool(re.search(ENDPOINT_LABEL_PATTERN, text))
    is_unclosed = text[-1] in ",[{(" and sum(map(text.count, "[{(")) > sum(map(text.count, "]})"))
    return len(text) < MAX_METADATA_LINE_LENGTH and (is_label or is_unclosed)


def _iter_labeled_coordinates(text: str) -> Iterator[tuple[Context, re.Match[str]]]:
    """Yield the endpoint and the numbers after each label, up to the other endpoint's label."""
    labels = list(re.finditer(ENDPOINT_LABEL_PATTERN, text))
    for index, label in enumerate(labels):
        is_start = bool(label["start"])
        stops = (other.start() for other in labels[index:] if bool(other["start"]) != is_start)
        match = re.compile(COORDINATES_PATTERN).match(text, label.end(), next(stops, len(text)))
        if match and not re.search(r"[,;] ?$|[.!?] ", match["prefix"]):
            yield Context.START if is_start else Context.TARGET, match
