"""The screen that follows the last win of a campaign."""

from math import ceil

from mazegame.model.formatting import format_count
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.styles import BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE
from mazegame.view.widgets import draw_centered_text, draw_status_line, format_stars

LABYRINTH_ART = (
    "┌───────────────────────┐",
    "│ ┌───────────────────┐ │",
    "│ │ ┌─────╴   ╶─────┐ │ │",
    "│ │ │     ★ ★ ★     │ │ │",
    "│ │ └───────────────┘ │ │",
    "│ └───────╴   ╶───────┘ │",
    "└─╴   ╶─────────────────┘",
)
MAX_NAME_WIDTH = 17
COLUMN_WIDTH = 24
MAX_COLUMNS = 3
MAX_STARS = 3


def draw_campaign_ending(canvas: Canvas, title: str, levels: list[tuple[str, int]]) -> None:
    """Draw the ending, with the (name, stars) pairs of `levels` if they fit."""
    star_count = sum(stars for _, stars in levels)
    max_star_count = MAX_STARS * len(levels)
    draw_status_line(canvas, title, [f"Won {len(levels)} of {len(levels)}", f"★ {star_count}"])
    summary_text = "Every star is yours."
    if star_count < max_star_count:
        summary_text = (
            f"{format_count(max_star_count - star_count, 'star')} of {max_star_count} still to win."
        )
    lines = [
        *((row, GOLD_STYLE) for row in LABYRINTH_ART),
        ("You have won every level.", BOLD_STYLE),
        (summary_text, DIM_STYLE),
    ]
    bounds = Rect(0, 1, canvas.width, canvas.height - 2)
    if bounds.height > len(lines):
        lines.insert(len(LABYRINTH_ART), ("", PLAIN_STYLE))
    column_count = min(MAX_COLUMNS, bounds.width // COLUMN_WIDTH, len(levels))
    row_count = ceil(len(levels) / column_count)
    has_list = len(lines) + 1 + row_count <= bounds.height
    area = bounds.center_rect(
        column_count * COLUMN_WIDTH, len(lines) + 1 + row_count if has_list else len(lines)
    )
    for y, (text, style) in enumerate(lines, area.y):
        draw_centered_text(canvas, bounds, y, text, style)
    if has_list:
        for index, (name, stars) in enumerate(levels):
            column, row = divmod(index, row_count)
            x = area.x + column * COLUMN_WIDTH + 3
            y = area.bottom - row_count + row
            name_x = canvas.write_text(x, y, format_stars(stars), GOLD_STYLE) + 1
            canvas.write_text(name_x, y, name, PLAIN_STYLE, MAX_NAME_WIDTH)
