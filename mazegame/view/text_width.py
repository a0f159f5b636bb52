"""Text measured in terminal columns, so that no character can shift the layout.

A column string has exactly one character per column. A double-width character is followed by
WIDE_CHAR_FILLER. A cluster of a letter and its combining marks, as in Hindi, Thai or Tamil, is
replaced by a private-use placeholder.
"""

import re
from functools import lru_cache
from unicodedata import category, east_asian_width, name, normalize

from mazegame.rendering.text import replace_unprintable_characters

WIDE_CHAR_FILLER = "\0"  # occupies the second column of a double-width character
NO_BREAK_MARK = "␣"  # stands for a space while text is wrapped
MAX_COMBINING_MARKS = 4  # the curses limit for one character
PLACEHOLDER_CODE_POINTS = range(0xF0000, 0xFFFFE)

_PLACEHOLDER_PATTERN = re.compile(
    f"[{PLACEHOLDER_CODE_POINTS[0]:c}-{PLACEHOLDER_CODE_POINTS[-1]:c}]"
)
# The space, box-drawing characters and block elements, each of which is one column wide.
_DRAWING_CHARACTERS = frozenset(map(chr, (0x20, *range(0x2500, 0x25A0))))
_placeholders_by_cluster: dict[str, str] = {}
_clusters_by_placeholder: dict[str, str] = {}


def text_to_column_string(text: str) -> str:
    """Convert `text` to a column string, with control characters replaced."""
    return (
        replace_unprintable_characters(text)
        if text.isascii()
        else _non_ascii_to_column_string(text)
    )


def column_string_to_text(columns: str) -> str:
    """Convert the column string `columns` to the text that is sent to the terminal."""
    text = columns.replace(WIDE_CHAR_FILLER, "")
    if not _clusters_by_placeholder:
        return text
    return _PLACEHOLDER_PATTERN.sub(lambda match: _clusters_by_placeholder[match[0]], text)


def strip_combining_marks(columns: str) -> str:
    return _PLACEHOLDER_PATTERN.sub(lambda match: _clusters_by_placeholder[match[0]][0], columns)


def measure_text_width(text: str) -> int:
    return len(text_to_column_string(text))


def truncate_text(text: str, width: int) -> str:
    """Return `text`, cut and ended with an ellipsis if it exceeds `width` columns."""
    columns = text_to_column_string(text)
    if len(columns) <= max(0, width):
        return text
    if width <= 0:
        return ""
    return (
        column_string_to_text(columns[: _snap_index_to_character_start(columns, width - 1)]) + "…"
    )


def wrap_text(text: str, width: int) -> list[str]:
    """Split `text` into lines of at most `width` columns, at spaces where possible."""
    lines = []
    remaining = text_to_column_string(text)
    while len(remaining) > width > 1:
        end = remaining.rfind(" ", 1, width + 1)
        if end < 0:
            end = _snap_index_to_character_start(remaining, width)
        lines.append(remaining[:end])
        remaining = remaining[end:].lstrip(" ")
    return [column_string_to_text(line) for line in (*lines, remaining)]


def wrap_without_splitting_equations(text: str, width: int) -> list[str]:
    """Wrap `text` to `width`, without breaking a line beside + or =."""
    protected = re.sub(r" ([+=]) ", rf"{NO_BREAK_MARK}\1{NO_BREAK_MARK}", text)
    return [line.replace(NO_BREAK_MARK, " ") for line in wrap_text(protected, width)]


def _snap_index_to_character_start(columns: str, index: int) -> int:
    """Return `index`, or `index - 1` if it is inside a double-width character."""
    return index - 1 if columns[index] == WIDE_CHAR_FILLER else index


@lru_cache(512)
def _non_ascii_to_column_string(text: str) -> str:
    if _DRAWING_CHARACTERS.issuperset(text):  # Optimization: titles and borders are long.
        return text
    clusters: list[str] = []
    for character in normalize("NFC", text):
        if category(character) not in ("Mn", "Me", "Cf"):
            clusters.append(replace_unprintable_characters(character))
        elif (
            clusters and len(clusters[-1]) <= MAX_COMBINING_MARKS and _is_combining_mark(character)
        ):
            clusters[-1] += character
    return "".join(map(_intern_grapheme_as_columns, clusters))


def _is_combining_mark(character: str) -> bool:
    """Return whether `character` is a nonspacing mark other than a variation selector.

    Other zero-width characters are dropped: terminals disagree on their effect on width.
    """
    return category(character) == "Mn" and "VARIATION" not in name(character, "")


def _intern_grapheme_as_columns(cluster: str) -> str:
    used_count = len(_placeholders_by_cluster)
    is_new_cluster = len(cluster) > 1 and cluster not in _placeholders_by_cluster
    if is_new_cluster and used_count < len(PLACEHOLDER_CODE_POINTS):
        placeholder = chr(PLACEHOLDER_CODE_POINTS[used_count])
        _placeholders_by_cluster[cluster] = placeholder
        _clusters_by_placeholder[placeholder] = cluster
    column = _placeholders_by_cluster.get(cluster, cluster[0])
    return column + WIDE_CHAR_FILLER if east_asian_width(cluster[0]) in "WF" else column
