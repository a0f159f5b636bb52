"""The daily maze's calendar and share line."""

from datetime import date

from mazegame.model.formatting import format_count
from mazegame.model.game.daily import ONE_DAY, DailyStatus, get_puzzle_grade_for_weekday
from mazegame.model.game.puzzle_progress import get_puzzle_grade_from_share_code
from mazegame.model.game.score import GameResult
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.play.results import format_result_cost_and_time
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    SELECTION,
    make_badge_style,
)
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import draw_message_above_footer, draw_status_line, format_stars

WEEKDAYS = "Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"
MONTHS = "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
MONTH_LABEL_WIDTH = 4
DAY_WIDTH = 4
MAX_WEEKS = 5
HEADING_LINES = 3


def format_daily_share_line(result: GameResult, streak_days: int) -> str:
    """Summarize `result` in ASCII, so that it can be pasted anywhere. It reveals no move."""
    if grade := get_puzzle_grade_from_share_code(result.code):
        tries = "1 try" if result.tries == 1 else f"{result.tries} tries"
        help_used = "with help" if result.had_help else "no help"
        return (
            f"mazegame {result.daily}: grade {grade}, {tries}, {format_count(result.steps, 'turn')}"
            f" (fewest {result.optimal_cost}), streak {streak_days},"
            f" {'practice' if result.was_seen else help_used}"
        )
    return _format_non_puzzle_share_line(result, streak_days)


def _format_non_puzzle_share_line(result: GameResult, streak_days: int) -> str:
    """Summarize a daily maze of an earlier release, which was not a puzzle."""
    rating = "assisted" if result.assisted else f"{result.stars}/3 stars"
    if result.practice:
        rating = "practice"
    cost_and_time = format_result_cost_and_time(result)
    return f"mazegame {result.daily}: {rating}, {cost_and_time}, streak {streak_days}"


def draw_daily_win_calendar(canvas: Canvas, bounds: Rect, status: DailyStatus) -> None:
    """Draw the last few weeks, with a star for each day won."""
    today = date.fromisoformat(status.date)
    week_count = max(1, min(MAX_WEEKS, bounds.height - HEADING_LINES))
    spacing = 2 if bounds.height >= HEADING_LINES + 2 * week_count + 1 else 1
    page = bounds.center_rect(
        2 * MONTH_LABEL_WIDTH + DAY_WIDTH * len(WEEKDAYS),
        HEADING_LINES + spacing * (week_count + 1) - 1,
    )
    area = page.inset(MONTH_LABEL_WIDTH, 0)
    heading = f"{status.date}, grade {get_puzzle_grade_for_weekday(status.date)}"
    canvas.write_text(page.x, area.y, heading, BOLD_STYLE)
    if status.streak_days:
        streak = f"Streak {status.streak_days}"
        canvas.write_text(area.right - 1 - len(streak), area.y, streak, GOLD_STYLE)
    for column, name in enumerate(WEEKDAYS):
        canvas.write_text(area.x + column * DAY_WIDTH + 1, area.y + 2, name, DIM_STYLE)
    day_count = len(WEEKDAYS) * (week_count - 1) + today.weekday() + 1
    for day_index in range(day_count):
        day = today - (day_count - 1 - day_index) * ONE_DAY
        week, column = divmod(day_index, len(WEEKDAYS))
        is_won = day.isoformat() in status.won_dates
        style = make_badge_style(SELECTION) if day == today else GOLD_STYLE if is_won else DIM_STYLE
        text = f" {'★' if is_won else day.day:>2} "
        y = area.y + 2 + spacing * (week + 1)
        canvas.write_text(area.x + column * DAY_WIDTH, y, text, style)
        if column == 0 and (week == 0 or day.day <= len(WEEKDAYS)):
            canvas.write_text(page.x, y, MONTHS[day.month - 1], ACCENT_STYLE)
        elif day.day == 1 and week == week_count - 1:
            # This month has no Monday yet, and a label on the left would seem to name the last.
            canvas.write_text(area.right, y, MONTHS[day.month - 1], ACCENT_STYLE, MONTH_LABEL_WIDTH)


def draw_daily_screen(canvas: Canvas, status: DailyStatus, result: GameResult | None) -> None:
    body = canvas.body
    if result is None:
        draw_status_line(canvas, "Daily maze", ["not done yet"])
        draw_daily_win_calendar(canvas, body, status)
        draw_message_above_footer(canvas, "The same puzzle for everyone, today.", PLAIN_STYLE)
        return
    draw_status_line(canvas, "Daily maze", ["done", format_stars(result.stars)])
    lines = wrap_text(format_daily_share_line(result, status.streak_days), body.width - 2)
    page = body.center_rect(body.width, HEADING_LINES + 2 * MAX_WEEKS + 3 + len(lines))
    draw_daily_win_calendar(canvas, page.trim_bottom(len(lines) + 1), status)
    for y, line in enumerate(lines, page.bottom - len(lines)):
        canvas.write_text((body.width - len(lines[0])) // 2, y, line, ACCENT_STYLE)
    draw_message_above_footer(canvas, "That line is printed when you quit.", DIM_STYLE)
