"""Only a first, unassisted attempt sets a record."""

import json
from datetime import date, timedelta

import pytest

import mazegame
from tests.support.drivers import build_displayed_maze, find_winning_keys, load_stored_documents

MAZE_ARGS = "--size", "6x4", "--seed", "fair"


def win_game(driver, seconds=0):
    driver.wait(seconds)
    driver.press(*find_winning_keys(build_displayed_maze(driver)))
    driver.wait_for_text("You found")
    return driver


def open_records(start_in_process):
    driver = start_in_process()
    driver.open_from_menu("Records")
    return driver


def test_first_attempt_sets_a_record_and_another_try_is_practice(start_in_process):
    driver = start_in_process("play", *MAZE_ARGS)
    assert "practice" not in driver.text
    win_game(driver, seconds=30).wait_for_text("A new record")
    driver.press("r")
    driver.wait_for_text("Steps 0 .*practice")
    win_game(driver).wait_for_text("★★★ .*practice")
    assert "new record" not in driver.text
    open_records(start_in_process).wait_for_text(r"6x4 +★★★ +perfect .* 0:30\b")


@pytest.mark.parametrize(
    ("first", "keys", "second"),
    [
        (("play", *MAZE_ARGS), ["h", "enter", "esc", "esc"], ()),
        (("play", *MAZE_ARGS), ["esc"], ("--fog",)),
        (("play", *MAZE_ARGS), ["q"], ("--mud", "5", "--loops", "5", "--to", "3,3")),
        (("watch", *MAZE_ARGS), ["q"], ()),
        (("race", *MAZE_ARGS), ["q"], ()),
        (("edit", *MAZE_ARGS), [], ()),
    ],
)
def test_maze_that_has_been_shown_is_practice(start_in_process, first, keys, second):
    start_in_process(*first).press(*keys)
    win_game(start_in_process("play", *MAZE_ARGS, *second)).wait_for_text("practice")
    open_records(start_in_process).wait_for_text("No records yet")


def test_seen_maze_is_recognized_in_a_file(start_in_process, tmp_path):
    path = tmp_path / "copy.json"
    mazegame.generate(6, 4, seed="fair").save(path)
    start_in_process("play", *MAZE_ARGS)
    start_in_process("play", path).wait_for_text("practice")


def test_restart_after_exploring_is_practice_even_when_continued(start_in_process):
    driver = start_in_process("play", *MAZE_ARGS, "--fog")
    driver.press(*find_winning_keys(build_displayed_maze(driver))[:3], "r", "q")
    driver = start_in_process()
    driver.press("enter")
    win_game(driver).wait_for_text("practice")


def test_first_attempt_stays_one_when_it_is_continued(start_in_process):
    start_in_process("play", *MAZE_ARGS).press("r", "q")
    driver = start_in_process()
    driver.press("enter")
    win_game(driver).wait_for_text("A new record")


@pytest.mark.parametrize("command", ["play", "watch"])
@pytest.mark.parametrize("is_left", [False, True])
def test_view_in_another_window_makes_first_attempt_practice(start_in_process, command, is_left):
    driver = start_in_process("play", *MAZE_ARGS)
    driver.press("s", "d", "u", "u")
    if is_left:
        driver.press("esc")
    start_in_process(command, *MAZE_ARGS).press("esc")
    if is_left:
        driver.press("enter")
        driver.wait_for_text("practice")
    win_game(driver).wait_for_text("practice")


def test_game_that_is_continued_in_two_windows_is_practice_in_both(start_in_process):
    start_in_process("play", *MAZE_ARGS).press("q")
    driver = start_in_process()
    other_window = start_in_process()
    driver.press("enter", "p")
    other_window.press("enter", "h", "q")
    driver.press("p")
    win_game(driver).wait_for_text("practice")


def test_clock_runs_behind_the_help(start_in_process):
    driver = start_in_process("play", *MAZE_ARGS)
    driver.press("?")
    driver.wait(5.2)
    driver.press("esc")
    assert "0:05" in driver.rows[0]


def test_saved_game_preview_hides_unexplored_walls(start_in_process):
    previews = []
    for seed in "ab":
        start_in_process("play", "--seed", seed, "--to", "4,8").press("q")
        menu_driver = start_in_process()
        menu_driver.wait_for_text(" T ")
        previews.append([row[34:] for row in menu_driver.rows[3:-2]])
    preview_interiors = [[row[len(row) // 3 :] for row in preview] for preview in previews]
    assert preview_interiors[0] == preview_interiors[1] and "T" in "".join(preview_interiors[0])


def test_fewer_seconds_per_step_beats_perfect_record(start_in_process):
    win_game(start_in_process("play", *MAZE_ARGS), seconds=10)
    win_game(start_in_process("play", "--size", "6x4", "--seed", "slow"), 60).wait_for_text(
        r"Record: \d"
    )
    win_game(start_in_process("play", "--size", "6x4", "--seed", "quick"), 1).wait_for_text(
        "A new record"
    )


def test_mud_has_its_own_record_scored_by_cost(start_in_process):
    win_game(start_in_process("play", *MAZE_ARGS))
    win_game(start_in_process("play", "--size", "6x4", "--seed", "other", "--mud", "100"))
    driver = open_records(start_in_process)
    driver.wait_for_text(r"\d+ steps \(fewest")
    driver.press("down")
    driver.wait_for_text(r"(?s)▸ 6x4 mud .*Cost \d+ \(least")
    driver.press("n")
    assert build_displayed_maze(driver).has_mud and "practice" not in driver.text


def test_daily_maze_resumes_and_then_shows_its_result(start_in_process, home):
    today = date.today().isoformat()
    driver = start_in_process()
    driver.open_from_menu("Daily maze")
    driver.wait_for_text(f"Daily {today}")
    keys = find_winning_keys(build_displayed_maze(driver))
    driver.press("esc")
    driver.open_from_menu("Daily maze")
    driver.wait_for_text("Steps 0")
    driver.press(*keys[:4], "q")
    driver = start_in_process("play", "--daily")
    driver.wait_for_text(r"Steps 4\b")
    driver.press(*keys[4:])
    line = (
        f"mazegame {today}: grade {date.today().isoweekday()}, 1 try,"
        f" {len(keys)} turns (fewest {len(keys)}), streak 1, no help"
    )
    driver.wait_for_text("You found")
    assert line in " ".join(driver.text.split()) and driver.app.exit_message == line

    [result] = load_stored_documents(home, "daily/*.json")
    (home / f"daily/{date.today() - timedelta(days=1)}.json").write_text(json.dumps(result))
    driver = start_in_process()
    driver.open_from_menu("Daily maze")
    driver.wait_for_text(r"(?s)done.*Streak 2.*streak 2\b")
    driver.press("r")
    driver.wait_for_text("practice")
