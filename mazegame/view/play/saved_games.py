"""The list of unfinished games."""

import time
from collections.abc import Sequence

from mazegame.model.game.game import Game
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.play.previews import draw_saved_game_preview
from mazegame.view.styles import DIM_STYLE
from mazegame.view.widgets import (
    DisplayRow,
    draw_list_rows,
    draw_message_above_footer,
    draw_status_line,
    format_duration,
)

LIST_WIDTH = 38
MIN_PREVIEW_WIDTH = 24
MAX_PAGE_SIZE = 124, 27


def format_saved_game_times(seconds: float, saved_at: float) -> str:
    timestamp = time.strftime("%Y-%m-%d %H:%M", time.localtime(min(saved_at, time.time())))
    return f"{format_duration(seconds)} played, saved {timestamp}."


def draw_saved_games(
    canvas: Canvas,
    rows: Sequence[DisplayRow],
    selected_index: int,
    description: str,
    preview: Game | None,
) -> None:
    draw_status_line(canvas, "Continue", [f"Game {selected_index + 1} of {len(rows)}"])
    page = canvas.body.inset(1, 1 if canvas.height > 16 else 0).center_rect(*MAX_PAGE_SIZE)
    has_preview = page.width >= LIST_WIDTH + MIN_PREVIEW_WIDTH
    column = page._replace(width=LIST_WIDTH) if has_preview else page
    draw_list_rows(canvas, column.center_rect(column.width, len(rows)), rows, selected_index)
    if has_preview and preview:
        bounds = Rect(column.right + 2, page.y, page.width - LIST_WIDTH - 2, page.height)
        draw_saved_game_preview(canvas, bounds, preview)
    draw_message_above_footer(canvas, description, DIM_STYLE)
