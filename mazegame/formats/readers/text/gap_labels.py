"""Replacement of labels beside the gaps in an outer wall, such as `START-->`, with markers."""

import re

from mazegame.formats.readers.source_lines import SourceLine
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS, MARKER_SYMBOLS

ARROW_PATTERN = "[-=<>←→: ]{0,20}"
WORD_PATTERN = "(?P<start>start|entry|entrance|enter|begin|in)|end|exit|finish|goal|out"
LABEL_PATTERN = f"(?i){ARROW_PATTERN}(?:{WORD_PATTERN}){ARROW_PATTERN}"


def replace_gap_labels_with_markers(lines: list[SourceLine]) -> list[SourceLine]:
    """Blank each label that is left or right of the maze, and put S or E in the gap beside it."""
    lines = list(lines)
    for index in range(1, len(lines) - 1):
        above, text, below = (line.text.rstrip() for line in lines[index - 1 : index + 2])
        # A labeled row may be adjacent to another, but to only one.
        wall_row = min(above, below, key=lambda row: len(row.strip()))
        left = len(wall_row) - len(wall_row.lstrip())
        right = len(wall_row)
        if not wall_row or not (text[:left].strip() or text[right:]):
            continue
        row = list(text.ljust(right))
        for margin, x in ((slice(right, None), right - 1), (slice(left), left)):
            label = text[margin].strip()
            is_in_wall = all(other[x : x + 1].strip(BLANK_SYMBOLS) for other in (above, below))
            is_gap = is_in_wall and row[x] in BLANK_SYMBOLS + MARKER_SYMBOLS
            if label and is_gap and (match := re.fullmatch(LABEL_PATTERN, label)):
                row[margin] = " " * len(text[margin])
                if row[x] in BLANK_SYMBOLS:
                    row[x] = "S" if match["start"] else "E"
                lines[index] = lines[index].with_text("".join(row).rstrip())
    return lines
