"""Text that must appear once, whole, and with one meaning."""

import re
from datetime import date, timedelta

import pytest

from mazegame.model.game.daily import DailyStatus
from mazegame.rendering.backgrounds import OVERLAY_COLORS
from mazegame.user_solver.protocol import VariableSnapshot
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.dialogs import draw_choice_dialog
from mazegame.view.graph.styles import BRACKETS_BY_MARK_KIND, create_graph_legend
from mazegame.view.play.daily import MONTHS, draw_daily_win_calendar
from mazegame.view.themes import resolve_theme
from mazegame.view.visualizer.user_solver_panel import format_variable_rows

THEME = resolve_theme("default", ascii_only=False, has_color=False)


@pytest.mark.parametrize("week_count", [1, 2, 5])
def test_calendar_labels_each_displayed_month_once(week_count):
    for offset in range(130):
        today = date(2027, 1, 1) + timedelta(offset)
        first_day = today - timedelta(today.weekday() + 7 * (week_count - 1))
        canvas = Canvas(50, 3 + week_count, THEME)
        draw_daily_win_calendar(canvas, Rect(0, 0, 50, canvas.height), DailyStatus(str(today), ()))
        month_count = (today.month - first_day.month) % 12 + 1
        expected = [MONTHS[(first_day.month - 1 + index) % 12] for index in range(month_count)]
        assert re.findall("|".join(MONTHS), "\n".join(canvas.text_rows)) == expected, today


def test_graph_legend_without_color_has_distinct_swatches():
    kinds = sorted(BRACKETS_BY_MARK_KIND.keys() & OVERLAY_COLORS.keys())
    entries = create_graph_legend([(kind, "") for kind in kinds], THEME)
    assert len({entry.swatch for entry in entries}) == 4


@pytest.mark.parametrize("width", range(8, 30))
def test_scalar_variable_rows_fit_the_width(width):
    variables = tuple(VariableSnapshot(name, ["10,12"], None) for name in "abcde")
    rows = ["".join(text for text, _ in row) for row in format_variable_rows(variables, width)]
    assert max(map(len, rows)) <= width
    assert "  ".join(rows) == "  ".join(f"{name} 10,12" for name in "abcde")


@pytest.mark.parametrize("panel_x, is_visible", [(50, False), (70, True)])
def test_dialog_hides_a_panel_only_if_it_overlaps(panel_x, is_visible):
    canvas = Canvas(80, 24, THEME)
    canvas.text_regions.append(Rect(panel_x, 2, 80 - panel_x, 20))
    canvas.write_text(72, 3, "panel")
    draw_choice_dialog(canvas, "Paused", "", [], 0)
    assert ("panel" in canvas.text_rows[3]) == is_visible
