from datetime import date

import pytest

from mazegame.model.game.daily import (
    DailyStatus,
    create_daily_spec,
    create_legacy_daily_spec,
    find_recent_daily_date_for_code,
)
from mazegame.model.generation.share_code import encode_share_code


@pytest.mark.parametrize(
    ("won", "summary"),
    [
        ([], "2027-01-01: not done yet."),
        (["2026-12-30"], "2027-01-01: not done yet."),
        (["2026-12-30", "2026-12-31"], "2027-01-01: not done yet. Streak: 2 days."),
        (["2026-12-30", "2027-01-01"], "2027-01-01: done. Streak: 1 day."),
    ],
)
def test_streak_lasts_until_a_whole_day_is_missed(won, summary):
    assert DailyStatus("2027-01-01", won).summary == summary


def test_share_code_identifies_daily_maze_for_two_days():
    code = encode_share_code(create_daily_spec("2027-01-02"))
    dates = [find_recent_daily_date_for_code(code, date(2027, 1, day)) for day in (1, 2, 3, 4)]
    assert dates == ["", "2027-01-02", "2027-01-02", ""]


def test_daily_grade_rises_from_monday_to_sunday():
    grades = [create_daily_spec(f"2027-01-{day:02}").puzzle_grade for day in range(4, 12)]
    assert grades == [1, 2, 3, 4, 5, 6, 7, 1]


def test_daily_specs_are_pinned():
    assert encode_share_code(create_legacy_daily_spec("2027-01-01")) == "19x10-kvdga6v8wg81"
    assert encode_share_code(create_daily_spec("2027-01-01")) == "8x6-xqdga6v8wg00thhj97"
