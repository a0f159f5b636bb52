"""Lines of input with their line numbers, and removal of the syntax around rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mazegame.formats.readers.input_limits import MAX_LINES, validate_line_limits

SAMPLE_LINE_COUNT = 50
SAMPLE_LINE_LENGTH = 400
MAX_HEADER_LINES = 20  # searched for the first row of a grid
MIN_INDEX_RUN_LENGTH = 5  # fewer consecutive numbers may be tiles

# A Markdown fence, or either end of a multi-line literal, possibly on the same line as a row.
CODE_FENCE_PATTERN = r"""^\s*```.*|^[\w ]{1,40}= *(?:\[(?=[^]]*$)|r?(["'])\1\1\\?)|(["'])\2\2"""
QUOTED_ROW_PATTERN = r'\s*(?:[-+] |\w{1,40}\[ ?\d{1,4}\] ?= ?)?"(.+?)(?:\\n)?"[\s,;+]*'
DATE_PATTERN = r"\s*20\d\d-\d\d-\d\d"
ROW_INDEX_PATTERN = r'\s*"?(\d{1,4})(?:\.0)?"?(?:[,;:]|(?=\s|$))'
COLUMN_HEADER_PATTERN = r'[\s,;"]*(?:0[\s,;"]+)?1[\s,;"]+2[\s,;"]+(?:3|$)'


class SourceLine(NamedTuple):
    number: int  # from 1, or 0 for a row that did not come from text
    text: str
    array_row: int | None = None  # in an array literal, where one line may hold many rows

    @property
    def location(self) -> str:
        if self.array_row is None:
            return f"line {self.number}"
        if self.number:
            return f"row {self.array_row} of the array (line {self.number})"
        return f"row {self.array_row}"

    def with_text(self, text: str) -> SourceLine:
        return SourceLine(self.number, text, self.array_row)


def split_source_lines(text: str) -> list[SourceLine]:
    lines = text.split("\n", MAX_LINES)
    validate_line_limits(len(lines), max(map(len, lines)))
    return [SourceLine(number, line) for number, line in enumerate(lines, 1)]


def sample_evenly[Item](items: Sequence[Item]) -> Sequence[Item]:
    """Return about SAMPLE_LINE_COUNT of `items`. The step is odd, because rows often alternate."""
    return items[:: len(items) // SAMPLE_LINE_COUNT | 1]


def is_prose(text: str) -> bool:
    """Return whether `text` starts with a date, or has words that are not mere repetitions."""
    prefix = text[:SAMPLE_LINE_LENGTH]
    may_have_letters = not prefix.isascii() or prefix.lower() != prefix.upper()  # beats a regex
    letter_runs = re.findall(r"[^\W\d_]{3,}", prefix) if may_have_letters else []
    # X does not count, because it is a common wall symbol and markers are adjacent to it.
    words = [run for run in letter_runs if len(set(run.lower()) - {"x"}) >= 3]
    return len(words) < 2 * len(set(words)) or bool(re.match(DATE_PATTERN, text))


def measure_common_indent(texts: Sequence[str]) -> int:
    return min((len(text) - len(text.lstrip()) for text in texts if text.strip()), default=0)


def strip_code_fences_and_quotes(text: str) -> str:
    """Remove code fences, and the quotes of a string literal, from one line."""
    if text.count('"') == 2 and (match := re.fullmatch(QUOTED_ROW_PATTERN, text)):
        return match[1]
    if "`" in text or "=" in text or '"""' in text or "'''" in text:
        return re.sub(CODE_FENCE_PATTERN, "", text)
    return text


def strip_row_and_column_numbers(lines: list[SourceLine]) -> list[SourceLine]:
    """Blank the indexes above the columns and before the rows, such as those that pandas writes."""
    nonblank_lines = [line for line in lines if line.text.strip()]
    top_lines = nonblank_lines[:MAX_HEADER_LINES]
    header = next((line for line in top_lines if _is_column_number_header(line.text)), None)
    replacements = {
        line: re.sub(ROW_INDEX_PATTERN, lambda match: " " * len(match[0]), line.text, count=1)
        for line in _find_consecutively_numbered_rows(nonblank_lines, header)
    }
    if header and (replacements or len(re.findall(r"\d+", header.text)) >= MIN_INDEX_RUN_LENGTH):
        replacements[header] = ""
    if not replacements:
        return lines
    return [line.with_text(replacements.get(line, line.text)) for line in lines]


def _is_column_number_header(text: str) -> bool:
    text = text.replace(".0", "")
    if not re.match(COLUMN_HEADER_PATTERN, text + " "):
        return False
    numbers = re.findall(r"\d+", text)
    return numbers == [str(int(numbers[0]) + offset) for offset in range(len(numbers))]


def _find_consecutively_numbered_rows(
    lines: list[SourceLine], header: SourceLine | None
) -> list[SourceLine]:
    """Return the first run of `lines` whose leading numbers count up from 0 or 1."""
    matches = (re.match(ROW_INDEX_PATTERN, line.text) for line in lines)
    numbers = [int(match[1]) if match else -1 for match in matches]
    for start, base in enumerate(numbers[:MAX_HEADER_LINES]):
        stop = start
        while stop < len(lines) and numbers[stop] == base + stop - start:
            stop += 1
        has_corner = start > 0 and lines[start - 1] is header and header.text[0] in ' \t,;"'
        if base in (0, 1) and stop - start >= (2 if has_corner else MIN_INDEX_RUN_LENGTH):
            return lines[start:stop]
    return []
