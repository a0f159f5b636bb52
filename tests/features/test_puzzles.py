"""Graded puzzles, from the menu and as the daily maze."""

import pytest

from mazegame.controller.prefetch import MazePrefetcher, MazeRequest
from mazegame.formats.native_json import MAZE_SCHEMA, serialize_maze
from mazegame.formats.schema import encode_document
from mazegame.model.errors import MazeError
from mazegame.model.game.daily import create_legacy_daily_spec
from mazegame.model.game.game import Game, SolverChoice
from mazegame.model.game.puzzle_progress import PUZZLE_GRADES
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.puzzle_grades import GRADE_SPECS
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.jobs import run_job
from mazegame.model.rules import create_initial_state
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.model.search.lures import find_minotaur_lures_along_path
from mazegame.storage.games import start_saving_game_job
from mazegame.storage.store import DataStore
from tests.support.drivers import FakeConsole, build_displayed_maze, find_winning_keys
from tests.support.mazes import parse_maze


def win_displayed_maze(driver):
    driver.press(*find_winning_keys(build_displayed_maze(driver)), "x")
    driver.wait_for_text("You found")


def test_grades_match_the_generator():
    assert list(PUZZLE_GRADES) == list(GRADE_SPECS)


@pytest.mark.parametrize("first_keys, win_count", [([], 2), (["i"], 3)], ids=["unaided", "helped"])
def test_wins_raise_the_grade_and_are_counted(start_in_process, first_keys, win_count):
    driver = start_in_process()
    driver.activate_row("Puzzles")
    driver.wait_for_text("sideways, towards you")
    for _ in range(win_count):
        driver.wait_for_text("Grade 1 puzzle")
        driver.press(*first_keys)
        win_displayed_maze(driver)
        driver.press("enter")
    driver.wait_for_text("Grade 2 puzzle")
    driver = start_in_process()
    driver.select_row("Puzzles")
    driver.wait_for_text("‹ grade 2 ›")
    driver.wait_for_text(rf"8-14 +{win_count}\b")


def test_replaying_a_solved_puzzle_does_not_raise_the_grade(start_in_process):
    driver = start_in_process()
    driver.activate_row("Puzzles")
    for key in ("r", "enter"):
        win_displayed_maze(driver)
        assert "1 solved" in driver.text
        driver.press(key)
    driver.wait_for_text("Grade 1 puzzle")


def test_next_puzzle_is_built_during_play(start_in_process, monkeypatch):
    driver = start_in_process()
    driver.activate_row("Puzzles")
    first_code = driver.share_code
    driver.wait(2)
    monkeypatch.setattr("mazegame.model.generation.builder.build_maze_job", None)
    driver.send_burst("n", "p")
    assert (
        driver.share_code != first_code and decode_share_code(driver.share_code).puzzle_grade == 1
    )


def test_prefetch_error_is_raised_only_when_the_maze_is_taken():
    prefetcher = MazePrefetcher(FakeConsole((80, 24)).get_time)
    request = MazeRequest(MazeSpec(2, 2, 0, keys=3))
    prefetcher.prefetch_one_slice(request)
    assert not prefetcher.is_busy
    with pytest.raises(MazeError, match="to hide 3 keys"):
        run_job(prefetcher.take_prefetched_source_job(request))


def test_hint_ends_at_the_next_lure(start_in_process):
    driver = start_in_process("play", "--puzzle", "3", "--seed", "lure")
    maze = build_displayed_maze(driver)
    path = run_job(find_optimal_path_job(maze))
    driver.press("i")
    hint_path = driver.app.screens[-1].game.trail.hint_path.path
    assert (
        hint_path
        == path[
            : find_minotaur_lures_along_path(maze, create_initial_state(maze), path)[0].start_turn
            + 1
        ]
    )
    assert len(hint_path) < len(path)
    driver.press(*find_winning_keys(maze)[: len(hint_path) - 1])
    assert "That is the lure" in driver.text


def test_move_preview_gives_each_outcome_and_is_not_an_assist(start_in_process, tmp_path):
    path = tmp_path / "level.json"
    path.write_bytes(encode_document(MAZE_SCHEMA, serialize_maze(parse_maze("T.P..M"))))
    driver = start_in_process("play", path)
    driver.press("v")
    assert "[← Space] M left twice [→] caught" in " ".join(driver.rows[-2].split())
    assert "assisted" not in driver.text
    driver.press("left")
    assert "[←] you win" in driver.rows[-2]


def test_level_code_is_shown_in_play_and_after_the_win_and_opens(start_in_process):
    driver = start_in_process("play", "--puzzle", "2", "--seed", "code")
    code = encode_level_code(build_displayed_maze(driver))
    driver.wait_for_text("can be won in")
    board = driver.rows[1:-2]
    assert code in driver.text
    win_displayed_maze(driver)
    assert code in driver.text
    driver = start_in_process()
    driver.open_from_menu("Open")
    driver.press(*code, "enter")
    driver.wait_for_text("can be won in")
    assert driver.rows[1:-2] == board


def test_daily_line_counts_tries_and_help_from_any_try(start_in_process, monday):
    driver = start_in_process()
    driver.activate_row("Daily maze")
    keys = find_winning_keys(build_displayed_maze(driver))
    driver.press("i", keys[0], "r", "q")
    driver = start_in_process()
    driver.activate_row("Daily maze")
    driver.wait_for_text("Try 2")
    win_displayed_maze(driver)
    turns = f"{len(keys)} turns (fewest {len(keys)})"
    expected = f"mazegame 2027-01-04: grade 1, 2 tries, {turns}, streak 1, with help"
    assert driver.app.exit_message == expected and "Level code" in driver.text


def test_unfinished_plain_daily_maze_is_resumed_and_counts(start_in_process, home, monday):
    spec = create_legacy_daily_spec("2027-01-04")
    game = Game(run_job(build_maze_job(spec)), spec)
    game.daily_date = "2027-01-04"
    game.follow_path(run_job(find_optimal_path_job(game.maze))[:2])
    run_job(start_saving_game_job(DataStore(str(home)), game, SolverChoice()))
    driver = start_in_process()
    driver.activate_row("Daily maze")
    driver.press(*find_winning_keys(game.maze)[1:], "x")
    driver.wait_for_text("2027-01-04: 3/3 stars.*streak 1")


def test_help_leaves_no_text_of_the_puzzle_panel(start_in_process):
    driver = start_in_process("play", "--puzzle", "3", "--seed", "help")
    driver.wait_for_text("It can be won")
    driver.press("?")
    driver.wait_for_text("Show this help")
    driver.wait_for_text_absent(r"(?m)│ +[a-z.]+ *$")


def test_replay_of_a_win_moves_the_minotaur(start_in_process):
    driver = start_in_process("play", "--puzzle", "1", "--seed", "replay")
    driver.press(*find_winning_keys(build_displayed_maze(driver)))
    driver.wait_for_text("You found the treasure")
    initial_point = driver.locate_text(" M ")
    driver.press("home")
    points = set()
    for _ in range(GRADE_SPECS[1].min_turns - 1):
        driver.press(".")
        points.add(driver.locate_text(" M "))
    assert points - {initial_point}
