"""The table of records."""

from collections.abc import Iterable
from typing import NamedTuple

from mazegame.model.game.descent import CURRENT_EDITION, DepthRecord
from mazegame.model.game.score import GameResult
from mazegame.view.canvas import Canvas, ClickRegion, Rect
from mazegame.view.play.results import (
    format_excess_cost,
    format_maze_name,
    format_result_cost_and_time,
    format_seconds_per_step,
)
from mazegame.view.styles import DIM_STYLE, GOLD_STYLE, PLAIN_STYLE, SELECTION, make_badge_style
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import (
    compute_visible_range,
    draw_message_above_footer,
    draw_scroll_indicators,
    draw_status_line,
    format_duration,
    format_stars,
)

MAX_TABLE_WIDTH = 92
DEFAULT_TABLE_HEIGHT = 14
# These follow the name and the stars; those that do not fit are dropped from the right.
COLUMN_WIDTHS = {"Result": 9, "Pace": 14, "Time": 8, "Date": 12}
MIN_NAME_WIDTH = 22
STARS_WIDTH = 4


type Record = GameResult | DepthRecord


class RecordRow(NamedTuple):
    name: str
    stars: str
    columns: tuple[str, ...]
    summary: str


def format_record_row(record: Record) -> RecordRow:
    if isinstance(record, DepthRecord):
        name = "Descent" if record.edition == CURRENT_EDITION else "Descent, old rules"
        columns = f"floor {record.depth}", "", "", ""
        return RecordRow(name, "", columns, f"Floor {record.depth}, with the seed {record.seed}")
    return RecordRow(
        format_maze_name(record),
        format_stars(record.stars),
        (
            format_excess_cost(record),
            format_seconds_per_step(record),
            format_duration(record.seconds),
            record.date,
        ),
        f"{format_result_cost_and_time(record)}. {record.code}",
    )


def draw_records(canvas: Canvas, records: list[Record], selected_index: int) -> None:
    draw_status_line(canvas, "Records", right_text="first attempts, unaided")
    if not records:
        text = "No records yet: win a maze unaided."
        area = canvas.body.center_rect(len(text), 1)
        canvas.write_text(area.x, area.y, text)
        return
    bounds = canvas.body.inset(1, 1 if canvas.height > 16 else 0)
    area = bounds.center_rect(MAX_TABLE_WIDTH, max(DEFAULT_TABLE_HEIGHT, len(records) + 1))
    widths = list(COLUMN_WIDTHS.values())
    while len(widths) > 1 and MIN_NAME_WIDTH + STARS_WIDTH + sum(widths) >= area.width:
        widths.pop()
    headings = _join_right_aligned_columns(COLUMN_WIDTHS, widths)
    _draw_table_row(canvas, area, "  Maze", "", headings, DIM_STYLE)
    table = area.trim_top(1)
    visible_range = compute_visible_range(len(records), selected_index, table.height)
    for y, index in enumerate(visible_range, table.y):
        name, stars, columns, _ = format_record_row(records[index])
        row_bounds = Rect(area.x, y, area.width, 1)
        name = ("▸ " if index == selected_index else "  ") + name
        columns_text = _join_right_aligned_columns(columns, widths)
        _draw_table_row(canvas, row_bounds, name, stars, columns_text, PLAIN_STYLE)
        canvas.click_regions.append(ClickRegion(row_bounds, "enter", index))
        if index == selected_index:
            canvas.set_style(row_bounds.x, y, row_bounds.width, make_badge_style(SELECTION))
    draw_scroll_indicators(canvas, table, visible_range, len(records))
    summary = format_record_row(records[selected_index]).summary
    draw_message_above_footer(canvas, wrap_text(summary, area.width)[0], DIM_STYLE)


def _join_right_aligned_columns(texts: Iterable[str], widths: list[int]) -> str:
    return "".join(text.rjust(width) for text, width in zip(texts, widths, strict=False)) + " "


def _draw_table_row(
    canvas: Canvas, row_bounds: Rect, name: str, stars_text: str, columns_text: str, style: str
) -> None:
    x = row_bounds.right - len(columns_text)
    canvas.write_text(row_bounds.x, row_bounds.y, name, style, x - STARS_WIDTH - row_bounds.x)
    canvas.write_text(x - len(stars_text), row_bounds.y, stars_text, GOLD_STYLE)
    canvas.write_text(x, row_bounds.y, columns_text, style)
