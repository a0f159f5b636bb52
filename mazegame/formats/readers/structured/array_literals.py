"""Extraction of two-dimensional array literals from Python, JSON, C, Java or MATLAB source."""

import re
from itertools import islice

from mazegame.formats.readers.input_limits import MAX_LINES, validate_line_limits
from mazegame.formats.readers.source_lines import SourceLine, is_prose
from mazegame.model.errors import MazeError

# Repeats are bounded, so that matching takes linear time.
COMMENT_PATTERN = r"(?:\s|(?://|\#)[^\n]{0,200}\n|/\*[^*]{0,200}\*/)"
ROW_PREFIX_PATTERN = r'new\ \w+\[\]|list\(|\{\s{0,99}"\w{0,20}[Rr]ow"\s{0,9}:(?=\s{0,99}\[)'
ROW_SUFFIX_PATTERN = r"(?<=[\"'])\)(?=,)|(?<=\])\s{0,99}\}(?=,\s{0,99}\{)"
NESTED_OPENING_PATTERN = rf"[\[{{(]{COMMENT_PATTERN}{{0,200}}(?=[\[{{(\"']|{ROW_PREFIX_PATTERN})"
ROW_PATTERN = (
    rf"(?:{ROW_SUFFIX_PATTERN}|{COMMENT_PATTERN}|,|{ROW_PREFIX_PATTERN}){{0,999}}"
    r"""(?:[\[{(](?P<fields>[^\[\]{}()]*)[\]})]|(?P<quote>["'])(?P<text>[^\n]*?)(?P=quote))"""
)
CLOSING_PATTERN = rf"(?:{COMMENT_PATTERN}|,){{0,999}}[\]}})]"
THIRD_LEVEL_PATTERN = r"\[\s*\[\s*\["
QUOTED_SYMBOL_PATTERN = r"""["'](.)["'][\s,]*"""
POSITION_LIST_PATTERN = r"(?i)wall|obstacle|block|edge|path|route"
MATLAB_PATTERN = r"\[([-\d ,;]{5,200000})\]"
MAX_OPENINGS_TRIED = 20
MAX_CONTEXT_LINES = 100

type ArrayLiteral = tuple[list[SourceLine], list[SourceLine]]  # its rows, and the other lines


def find_array_literal(text: str) -> ArrayLiteral | None:
    """Find the first array of arrays or of strings in `text` that may be a maze."""
    array_of_pairs = None
    for opening in islice(re.finditer(NESTED_OPENING_PATTERN, text), MAX_OPENINGS_TRIED):
        if re.compile(THIRD_LEVEL_PATTERN).match(text, opening.start()):
            raise MazeError("the array is nested too deeply: a maze has only rows and columns")
        rows, end = _parse_array_rows_from_offset(text, opening.end())
        texts = [row.text for row in rows]
        is_word_list = len(set(map(len, texts))) > 1 and all(map(is_prose, texts))
        if len(rows) < 2 or is_word_list or max(map(len, texts)) < 2 or '":' in texts[0]:
            continue
        closing = re.compile(CLOSING_PATTERN).match(text, end)
        if not closing:
            raise MazeError(f"the array breaks off after line {rows[-1].number}")
        other_lines = _list_lines_outside_span(text, opening.start(), closing.end())
        is_quoted_pair = len(rows) == 2 and all(row.isdigit() and len(row) < 3 for row in texts)
        if not is_quoted_pair and any(row.count(",") != 1 for row in texts):
            return rows, other_lines
        # Pairs are more often directions, a path or a list of walls than a maze.
        if array_of_pairs is None and not _suggests_coordinate_list(other_lines):
            array_of_pairs = rows, other_lines
    return array_of_pairs or _find_matlab_array(text)


def has_another_grid_array(array: ArrayLiteral) -> bool:
    """Return whether the lines outside `array` hold an array that is not a list of pairs."""
    try:
        other = find_array_literal("\n".join(line.text for line in array[1]))
    except MazeError:  # code or data that is no maze
        return False
    return other is not None and any(row.text.count(",") != 1 for row in other[0])


def _find_matlab_array(text: str) -> ArrayLiteral | None:
    match = re.search(MATLAB_PATTERN, text)
    if not match or len(texts := match[1].strip(" ;").split(";")) < 2:
        return None
    line_number = text.count("\n", 0, match.start()) + 1
    rows = [SourceLine(line_number, row, y) for y, row in enumerate(texts)]
    return rows, _list_lines_outside_span(text, *match.span())


def _list_lines_outside_span(text: str, start: int, end: int) -> list[SourceLine]:
    """Return the lines of `text` without `text[start:end]`, keeping their line numbers."""
    remainder = text[:start] + ";" + "\n" * text.count("\n", start, end) + text[end:]
    lines = remainder.split("\n", MAX_LINES)
    return [SourceLine(number, line) for number, line in enumerate(lines, 1)]


def _suggests_coordinate_list(other_lines: list[SourceLine]) -> bool:
    """Return whether `other_lines` hold a grid of their own, or name a list of positions."""
    texts = [line.text for line in other_lines[:MAX_CONTEXT_LINES] if len(line.text.strip()) > 2]
    has_rows = sum(not is_prose(text) for text in texts) > 1
    return has_rows or any(re.search(POSITION_LIST_PATTERN, text) for text in texts)


def _parse_array_rows_from_offset(text: str, offset: int) -> tuple[list[SourceLine], int]:
    """Return the consecutive rows that start at `offset`, and the offset after them."""
    rows: list[SourceLine] = []
    line_number = text.count("\n", 0, offset) + 1
    pattern = re.compile(ROW_PATTERN)
    while match := pattern.match(text, offset):
        validate_line_limits(len(rows), match.end() - offset)
        group = "text" if match["fields"] is None else "fields"
        line_number += text.count("\n", offset, match.start(group))
        row = _join_array_row_fields(match[group]) if group == "fields" else match[group]
        rows.append(SourceLine(line_number, row, len(rows)))
        line_number += match[group].count("\n")
        offset = match.end()
    return rows, offset


def _join_array_row_fields(row: str) -> str:
    row = row.replace("\n", " ").strip().removesuffix(",")
    if re.fullmatch(f"(?:{QUOTED_SYMBOL_PATTERN})+", row):
        return "".join(re.findall(QUOTED_SYMBOL_PATTERN, row))
    return row
