"""Detection of thin-wall drawings, and their normalization to known strokes and posts."""

import re
from collections import Counter
from math import gcd

from mazegame.formats.readers.source_lines import (
    MAX_HEADER_LINES,
    SAMPLE_LINE_LENGTH,
    SourceLine,
    is_prose,
    sample_evenly,
)
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS, MARKER_SYMBOLS
from mazegame.model.errors import MazeError, Option

HORIZONTAL_STROKES = "-─═"
VERTICAL_STROKES = "|│║"
BOX_POSTS = "┌┐└┘├┤┬┴┼╴╵╶╷╭╮╯╰╔╗╚╝╠╣╦╩╬∙"
HEAVY_HORIZONTAL_STROKES = "━"
HEAVY_VERTICAL_STROKES = "┃"
HEAVY_POSTS = "┏┓┗┛┣┫┳┻╋╸╹╺╻"
POSTS = "+o" + BOX_POSTS + HEAVY_POSTS
EDGE_SYMBOLS = POSTS + VERTICAL_STROKES + HEAVY_VERTICAL_STROKES
WALL_LINE_PATTERN = rf"[{POSTS}] ?[{HORIZONTAL_STROKES}{HEAVY_HORIZONTAL_STROKES}]"
TWO_WALLS_PATTERN = r"(\S)((?!\1)\S)\2*\1(?: +\1)*\2+\1"  # captures a post and a stroke
FRAME_LINE_PATTERN = r"\S[-─═━ ]{3,}\S"
MAX_SINGLE_CELL_WIDTH = 4


def is_horizontal_wall_line(text: str) -> bool:
    return bool(re.search(WALL_LINE_PATTERN, text)) and not is_prose(text)


def has_post_or_bar_at_either_end(text: str) -> bool:
    """Return whether `text` starts or ends with a post or a vertical stroke."""
    text = text.strip()
    return text[0] in EDGE_SYMBOLS or text[-1] in EDGE_SYMBOLS


def has_strokes_only_in_frame(lines: list[SourceLine]) -> bool:
    """Return whether the only posts and horizontal strokes are a plain top and bottom."""
    texts = [line.text.strip() for line in lines if not is_prose(line.text)]
    stroked = [text for text in texts if re.search(f"[-_─═━{POSTS.replace('o', '')}]", text)]
    return len(stroked) == 2 and all(re.fullmatch(FRAME_LINE_PATTERN, text) for text in stroked)


def normalize_thin_wall_lines(lines: list[SourceLine]) -> list[SourceLine] | None:
    """Return `lines` with known strokes and a post at each corner, or None if not thin walls."""
    lines = _translate_custom_strokes_to_ascii(lines)
    texts = sample_evenly([line.text for line in lines if line.text.strip()])
    rows = [text for text in texts if has_post_or_bar_at_either_end(text)]
    if not any(symbol in row for row in rows for symbol in EDGE_SYMBOLS if symbol not in "+o"):
        return None
    lines = [line.with_text(line.text.expandtabs()) for line in lines]
    wall_lines = (line.text.strip() for line in lines if is_horizontal_wall_line(line.text))
    top = next(wall_lines, "") if len(rows) >= 3 else ""
    # If the first line with posts lies between bars, the outer wall has no posts.
    is_missing_posts = not top or top[0] == top[-1] == "|"
    return (is_missing_posts and _insert_wall_corner_posts(lines)) or (lines if top else None)


def _translate_custom_strokes_to_ascii(lines: list[SourceLine]) -> list[SourceLine]:
    """Translate to `+-|` if some symbol joins posts, and does so only on evenly spaced lines."""
    nonblank_lines = [line for line in lines if line.text.strip()]
    sample = "\n".join(line.text[:SAMPLE_LINE_LENGTH] for line in nonblank_lines[:MAX_HEADER_LINES])
    match = re.search(TWO_WALLS_PATTERN, sample)
    if not match or not set(sample).isdisjoint(BOX_POSTS + HEAVY_POSTS):
        return lines
    post, horizontal = match.groups()
    wall_ys = [y for y, line in enumerate(nonblank_lines) if post + horizontal in line.text]
    cell_height = gcd(*(y - wall_ys[0] for y in wall_ys))
    if cell_height < 2:
        return lines
    rows = nonblank_lines[wall_ys[0] : wall_ys[-1] + 1]
    cell_rows = [row.text.strip() for row in sample_evenly(rows[1::cell_height])]
    vertical = Counter(text[-1] for text in cell_rows).most_common(1)[0][0]
    cell_text = "".join(cell_rows)
    if (
        3 * sum(map(cell_text.count, " .")) < len(cell_text)  # the cells are not open
        or (post in POSTS and horizontal + vertical == "-|")
        or not {horizontal, vertical}.isdisjoint(BLANK_SYMBOLS + MARKER_SYMBOLS)
        or horizontal in VERTICAL_STROKES + "+"
    ):
        return lines
    # One symbol may be a post on even lines and a vertical stroke on odd lines.
    tables = (
        str.maketrans(vertical + post + horizontal, "|+-"),
        str.maketrans(post + vertical + horizontal, "+|-"),
    )
    texts = {row: row.text.translate(tables[y % 2]) for y, row in enumerate(rows)}
    return [line.with_text(texts.get(line, line.text)) for line in lines]


def _insert_wall_corner_posts(lines: list[SourceLine]) -> list[SourceLine] | None:
    """Add posts to a drawing of `|` with `-` or `_`; return None if `lines` are not one."""
    bar_ys = [y for y, line in enumerate(lines) if "|" in line.text and not is_prose(line.text)]
    if len(bar_ys) < 2 or not bar_ys[0]:
        return None
    start = bar_ys[0] - 1
    stop = bar_ys[-1] + 1
    if any(_are_similar_dash_lines(lines, y, y + step) for y, step in ((start, -2), (stop, 2))):
        return None  # a row without any bar may lie beyond
    top = lines[start].text
    if "_" in top and not top.strip(" _."):
        rows = _expand_underscores_to_wall_lines(lines[start:stop])
    elif "-" in top and stop < len(lines):
        stop += 1
        rows = lines[start:stop]
    else:
        return None
    if len(rows) % 2 == 0 and set(top) == {*"- "}:
        raise MazeError(f"a line of walls is missing below {rows[0].location}: keep empty lines")
    if len(rows) % 2 == 0 or any("-" in row.text for row in rows[1::2]):
        return None
    bar_xs = sorted({bar.start() for row in rows[1::2] for bar in re.finditer(r"\|", row.text)})
    left = bar_xs[0]
    right = bar_xs[-1]
    cell_width = gcd(*(x - left for x in bar_xs))
    if cell_width < 2 or cell_width == right - left > MAX_SINGLE_CELL_WIDTH:
        return None
    for y in range(0, len(rows), 2):
        symbols = list(rows[y].text.ljust(right + 1))
        symbols[left : right + 1 : cell_width] = "+" * ((right - left) // cell_width + 1)
        rows[y] = rows[y].with_text("".join(symbols))
    return [*lines[:start], *rows, *lines[stop:]]


def _are_similar_dash_lines(lines: list[SourceLine], index: int, other_index: int) -> bool:
    if not 0 <= other_index < len(lines):
        return False
    text = lines[index].text
    other = lines[other_index].text
    return "-" in other and other[0] == text[:1] and set(other) <= set(text)


def _expand_underscores_to_wall_lines(lines: list[SourceLine]) -> list[SourceLine]:
    """Give each underscore, which is the wall below its cell, a line of its own."""

    def create_wall_line(line: SourceLine) -> SourceLine:
        return line.with_text(re.sub("[^_]", " ", line.text).replace("_", "-"))

    if len(lines) > 3 and not any("_" in line.text for line in lines[1::2]):
        return [line if y % 2 else create_wall_line(line) for y, line in enumerate(lines)]
    rows = [create_wall_line(lines[0])]
    for line in lines[1:]:
        if match := re.search(r"[^\s_|.]", line.text):
            raise MazeError(
                t"{line.location} has {match[0]!r} over a possible wall: type the wall or a space"
                t" there, and give the ends with {Option('start')} and {Option('target')}"
            )
        rows += [line.with_text(line.text.replace("_", " ")), create_wall_line(line)]
    return rows
