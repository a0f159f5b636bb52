"""Layout and drawing of a menu page: the title, the rows, the preview and the caption."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mazegame.rendering import color_ids
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.styles import ACCENT, GOLD, WARNING_STYLE, make_style
from mazegame.view.text_width import measure_text_width
from mazegame.view.widgets import (
    DisplayRow,
    StyledText,
    TextWithCursor,
    draw_centered_text,
    draw_list_rows,
    draw_message_above_footer,
    draw_text_field,
    measure_rows_height,
)

TITLE_WORDS = ("MAZE", GOLD), ("GAME", ACCENT)
TITLE_FONT = {
    "M": ("#   #", "## ##", "# # #", "#   #", "#   #"),
    "A": (" ## ", "#  #", "####", "#  #", "#  #"),
    "Z": ("####", "   #", " ## ", "#   ", "####"),
    "E": ("####", "#   ", "### ", "#   ", "####"),
    "G": (" ###", "#   ", "# ##", "#  #", " ###"),
}
HALF_BLOCKS = {"##": "█", "# ": "▀", " #": "▄", "  ": " "}  # for an upper and a lower pixel
# A meander pattern for each title height, repeated on both sides of the title.
BORDER_PATTERNS = {
    1: ("─",),
    3: ("┌───┐ ", "│ ╶─┘ ", "┴─────"),
    5: ("┌───────┐ ", "│ ┌───┐ │ ", "│ │ ╶─┘ │ ", "│ └─────┘ ", "┴─────────"),
}
BORDER_STYLE = make_style(color_ids.FADED_WALL)
LARGE_TITLE_HEIGHT = 5
SMALL_TITLE_HEIGHT = 3
WORD_GAPS = {1: 1, SMALL_TITLE_HEIGHT: 2, LARGE_TITLE_HEIGHT: 4}
TITLE_MARGIN = 2

MAX_MENU_ROWS = 11
MIN_COLUMN_WIDTH = 29
MAX_COLUMN_WIDTH = 42
DEFAULT_PREVIEW_SIZE = 49, 17  # a medium maze
MIN_PREVIEW_WIDTH = 25
PREVIEW_PADDING = 8  # columns that the preview gets before the row column grows
MAX_PAGE_SIZE = 148, 44
DOUBLE_SPACING_HEIGHT = 24  # the column height from which rows are double-spaced

type PreviewFrame = Callable[[Canvas, Rect], None]
# Yields frames in order, and a job's progress between them. The last frame stays on screen.
type PreviewFrames = Iterator[PreviewFrame | float]


class MenuLayout(NamedTuple):
    title: Rect
    column: Rect
    preview: Rect | None
    caption: Rect


def _rasterize_word(word: str) -> list[str]:
    """Return the pixel rows of `word` in TITLE_FONT, with "#" for a set pixel."""
    return [" ".join(row) for row in zip(*(TITLE_FONT[letter] for letter in word), strict=True)]


@cache
def _render_title_word(word: str, height: int) -> list[str]:
    """Return `word` as `height` lines: spaced letters, half blocks or full blocks."""
    if height == 1:
        return [" ".join(word)]
    rows = _rasterize_word(word)
    if height == LARGE_TITLE_HEIGHT:
        return [row.replace(" ", "  ").replace("#", "██") for row in rows]
    rows.insert(0, " " * len(rows[0]))
    return [
        "".join(HALF_BLOCKS[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def _measure_title_width(height: int) -> int:
    return (
        sum(len(_render_title_word(word, height)[0]) for word, _ in TITLE_WORDS) + WORD_GAPS[height]
    )


def _select_title_height(canvas: Canvas, width: int, max_height: int) -> int:
    """Return the largest title height that fits in `width` by `max_height`, or 1."""
    heights = [LARGE_TITLE_HEIGHT]
    if not canvas.theme.glyphs.is_ascii:
        heights.append(SMALL_TITLE_HEIGHT)
    for height in heights:
        if height <= max_height and _measure_title_width(height) <= width:
            return height
    return 1


def draw_title(canvas: Canvas, bounds: Rect) -> None:
    """Draw the title in `bounds`, whose height must come from `_select_title_height`."""
    text_bounds = bounds.center_rect(_measure_title_width(bounds.height), bounds.height)
    x = text_bounds.x
    for word, color_id in TITLE_WORDS:
        lines = _render_title_word(word, bounds.height)
        for y, line in enumerate(lines, bounds.y):
            _draw_title_line(canvas, x, y, line, color_id)
        x += len(lines[0]) + WORD_GAPS[bounds.height]
    if not canvas.theme.glyphs.is_ascii:
        available_width = text_bounds.x - bounds.x - TITLE_MARGIN
        for y, pattern in enumerate(BORDER_PATTERNS[bounds.height], bounds.y):
            border = (pattern * ((available_width + 1) // len(pattern)))[:-1]
            canvas.write_text(text_bounds.x - TITLE_MARGIN - len(border), y, border, BORDER_STYLE)
            canvas.write_text(text_bounds.right + TITLE_MARGIN, y, border, BORDER_STYLE)


def _draw_title_line(canvas: Canvas, x: int, y: int, line: str, color_id: int) -> None:
    """Draw `line`, with `color_id` also behind full blocks, since many fonts leave gaps."""
    style = make_style(color_id)
    can_fill_gaps = canvas.theme.has_color and not canvas.theme.glyphs.is_ascii
    block_style = make_style(color_id, color_id) if can_fill_gaps else style
    styles = "".join(block_style if glyph == "█" else style for glyph in line)
    canvas.put_columns(x, y, canvas.to_display_columns(line), styles)


def _compute_menu_column_width(window_width: int) -> int:
    page_width = window_width - 1
    if page_width - MIN_COLUMN_WIDTH <= MIN_PREVIEW_WIDTH:
        return min(MAX_COLUMN_WIDTH, page_width)
    width = page_width - DEFAULT_PREVIEW_SIZE[0] - PREVIEW_PADDING
    return max(MIN_COLUMN_WIDTH, min(MAX_COLUMN_WIDTH, width))


def format_play_row_value(
    window_width: int, size_label: str, short_size_label: str, options: Sequence[str]
) -> str:
    """Format the size and as many `options` as fit in the Play row, with a count of the rest."""
    available_width = _compute_menu_column_width(window_width) - len("▸ Play ‹  › ")
    full_text = " ".join([size_label, ", ".join(options)]).strip()
    if len(full_text) <= available_width or not options:
        return full_text
    for count in range(len(options), 0, -1):
        suffix = f" +{len(options) - count}" if options[count:] else ""
        text = f"{short_size_label} {', '.join(options[:count])}{suffix}"
        if len(text) <= available_width:
            return text
    return f"{short_size_label} +{len(options)}"


def compute_menu_layout(canvas: Canvas) -> MenuLayout:
    """Compute a layout that is the same for every page and row, so that nothing shifts."""
    footer_height = 2 if canvas.height > DOUBLE_SPACING_HEIGHT else 1
    page = Rect(1, 0, canvas.width - 2, canvas.height - footer_height).center_rect(*MAX_PAGE_SIZE)
    spare_height = page.height - 1 - MAX_MENU_ROWS  # the last line is the caption's
    height_beside_preview = page.height - 1 - DEFAULT_PREVIEW_SIZE[1]
    max_height = (
        LARGE_TITLE_HEIGHT
        if height_beside_preview >= LARGE_TITLE_HEIGHT + 4
        else min(SMALL_TITLE_HEIGHT, spare_height - 2)
    )
    title_height = _select_title_height(canvas, page.width, max_height)
    margin = 1 if spare_height >= title_height + 6 else 0
    title = Rect(page.x, page.y + margin, page.width, title_height)
    top = title.bottom + (1 if spare_height > title_height + 2 else 0)
    body = Rect(page.x - 1, top, page.width + 1, page.bottom - 1 - top)
    caption = Rect(page.x, body.bottom, page.width, 1)
    width = _compute_menu_column_width(canvas.width)
    if body.width - width <= MIN_PREVIEW_WIDTH:
        return MenuLayout(title, body.center_rect(width, body.height), None, caption)
    preview = Rect(body.x + width + 1, body.y, body.width - width - 1, body.height)
    return MenuLayout(title, body._replace(width=width), preview, caption)


def draw_menu(
    canvas: Canvas,
    layout: MenuLayout,
    rows: Sequence[DisplayRow],
    selected_index: int,
    preview: PreviewFrame | None,
    caption: StyledText,
    size_field: TextWithCursor | None,
) -> None:
    """Draw a page below its title. `size_field` replaces the value of the selected row."""
    if preview and layout.preview:
        preview(canvas, layout.preview)
    spacing = 2 if layout.column.height >= DOUBLE_SPACING_HEIGHT else 1
    column = layout.column.center_rect(layout.column.width, measure_rows_height(rows, spacing))
    y = draw_list_rows(canvas, column, rows, selected_index, spacing)
    _draw_caption(canvas, layout.caption, caption)
    if size_field:
        _draw_size_field(canvas, Rect(column.x, y, column.width, 1), size_field)


def _draw_caption(canvas: Canvas, bounds: Rect, caption: StyledText) -> None:
    """Draw `caption`. If it is too wide, wrap a warning, or keep only the first sentence."""
    text = caption.text
    if measure_text_width(text) > bounds.width and caption.style == WARNING_STYLE:
        draw_message_above_footer(canvas, text, WARNING_STYLE, max_lines=2)
        return
    if measure_text_width(text) > bounds.width:
        text = re.split(r"(?<=[.?]) ", text)[0]
    draw_centered_text(canvas, bounds, bounds.y, text, caption.style)


def _draw_size_field(canvas: Canvas, row_bounds: Rect, field: TextWithCursor) -> None:
    x = row_bounds.x + len("▸ Play  ")
    canvas.clear_rect(row_bounds._replace(x=x, width=row_bounds.right - x))
    x = canvas.write_text(x, row_bounds.y, " custom ")
    draw_text_field(canvas, row_bounds._replace(x=x, width=row_bounds.right - x), field)
