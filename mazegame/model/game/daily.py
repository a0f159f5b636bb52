"""The daily maze's dates and streaks."""

__lazy_modules__ = ["mazegame.model.generation.share_code"]

from collections.abc import Callable, Collection
from datetime import date, timedelta
from typing import NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MazeSpec, create_puzzle_spec, derive_seed

ONE_DAY = timedelta(days=1)


class DailyStatus(NamedTuple):
    date: str
    won_dates: Collection[str]

    @property
    def is_done(self) -> bool:
        return self.date in self.won_dates

    @property
    def streak_days(self) -> int:
        """Return the number of consecutive days won, up to today or else yesterday."""
        day = date.fromisoformat(self.date)
        day_count = 0
        if not self.is_done:
            day -= ONE_DAY
        while day.isoformat() in self.won_dates:
            day -= ONE_DAY
            day_count += 1
        return day_count

    @property
    def summary(self) -> str:
        summary = f"{self.date}: {'done' if self.is_done else 'not done yet'}."
        if self.streak_days:
            summary += f" Streak: {format_count(self.streak_days, 'day')}."
        return summary


def get_puzzle_grade_for_weekday(iso_date: str) -> int:
    """Return the puzzle grade for `iso_date`, from 1 on Monday to 7 on Sunday."""
    return date.fromisoformat(iso_date).isoweekday()


def create_daily_spec(iso_date: str) -> MazeSpec:
    return create_puzzle_spec(
        get_puzzle_grade_for_weekday(iso_date), derive_seed(f"daily {iso_date}")
    )


def create_legacy_daily_spec(iso_date: str) -> MazeSpec:
    """Return the plain daily maze that version 1 of the stored games and results refers to."""
    return MazeSpec(19, 10, derive_seed(f"daily {iso_date}"), loops=10)


def find_recent_daily_date_for_code(
    code: str, today: date, create_spec: Callable[[str], MazeSpec] = create_daily_spec
) -> str:
    """Return the date of today's or yesterday's maze if `code` is its code, or else ""."""
    dates = (day.isoformat() for day in (today, today - ONE_DAY))
    return next((day for day in dates if code == encode_share_code(create_spec(day))), "")
