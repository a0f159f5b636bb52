"""Write rows of text as a CSV or Markdown table, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from mazegame.rendering.text import replace_unprintable_characters

FORMULA_PREFIXES = "=", "+", "-", "@"
MARKDOWN_PUNCTUATION = r"[\\`*_\[\]<>|&~$]"


def format_csv_table(rows: Iterable[Iterable[str | float | None]]) -> list[str]:
    """Return a line for each row. Text that a spreadsheet would evaluate gets an apostrophe."""
    stream = StringIO()
    csv.writer(stream, lineterminator="\n").writerows(
        map(_escape_spreadsheet_formula, row) for row in rows
    )
    return stream.getvalue().splitlines()


def format_markdown_table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the lines of a table whose header is `rows[0]`. The last column is not padded."""
    cells = [
        [
            re.sub(MARKDOWN_PUNCTUATION, r"\\\g<0>", replace_unprintable_characters(text))
            for text in row
        ]
        for row in rows
    ]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in (*widths[:-1], len(rows[0][-1]))])
    widths[-1] = 0
    return [f"| {' | '.join(map(str.ljust, row, widths, strict=True))} |" for row in cells]


def _escape_spreadsheet_formula(value: str | float | None) -> str | float | None:
    if not isinstance(value, str):
        return value
    text = replace_unprintable_characters(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_PREFIXES) else text
