"""Games survive quitting, signals, crashes and concurrent processes."""

import shutil
import signal
import sys

import pytest

from mazegame.storage.store import DataStore
from tests.support.drivers import load_stored_documents

PROGRESS_PATTERN = "games/*/[0-9]*.json"


def start_and_walk_two_steps(start, corridor, **settings):
    driver = start("play", corridor, **settings)
    driver.wait_for_text(r"Steps 0\b")
    driver.press("d", "d")
    driver.wait_for_text(r"Steps 2\b")
    return driver


def save_game_with_two_steps(start, corridor):
    driver = start_and_walk_two_steps(start, corridor)
    driver.press("esc")
    driver.wait_for_text("Continue")


def test_continue_restores_trail_fog_clock_and_undo_history(start_in_process):
    driver = start_in_process("play", "--fog", "--seed", "again")
    driver.press(*"DSDSASD", "i")
    driver.wait(7.5)
    driver.press("resize", "x")
    before = driver.rows, driver.console.canvas.style_rows
    driver.press("q")
    later = start_in_process()
    later.wait_for_text("▸ Continue")
    later.press("enter")
    assert (later.rows, later.console.canvas.style_rows) == before
    later.press("u")
    assert later.locate_text(" P ") != driver.locate_text(" P ")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_signal_saves_the_game(start_pty, corridor, home, name):
    driver = start_and_walk_two_steps(start_pty, corridor)
    driver.process.send_signal(getattr(signal, name))
    assert driver.wait_for_exit() == 128 + getattr(signal, name)
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2]


def test_closing_the_terminal_saves_the_game(start_pty, corridor, home):
    start_and_walk_two_steps(start_pty, corridor).close_terminal()
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2]


def test_killed_game_has_been_saved(start_pty, corridor, home):
    driver = start_and_walk_two_steps(start_pty, corridor)
    driver.wait_until(
        lambda: [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2],
        "a save",
    )
    driver.process.kill()
    driver.wait_for_exit()
    later = start_pty()
    later.wait_for_text("Continue")
    later.press("enter")
    later.wait_for_text(r"Steps 2\b")


def test_move_is_on_disk_within_two_seconds_whatever_follows(start_in_process, corridor, home):
    for next_keys in ("", "p", "?", "h"):
        driver = start_and_walk_two_steps(start_in_process, corridor)
        driver.press(*next_keys)
        driver.wait(2)
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2] * 4


def test_new_maze_keeps_the_unfinished_one_but_not_an_untouched_one(start_in_process, corridor):
    driver = start_and_walk_two_steps(start_in_process, corridor)
    driver.press("n", "n", "n", "D", "S", "esc")
    driver.open_from_menu("Saved games")
    driver.wait_for_text(r"Game 1 of 2\b")
    driver.press("down", "enter")
    driver.wait_for_text(r"Steps 2 .*7x5\b")


def test_games_with_moves_are_never_pruned(start_in_process, corridor, home):
    for _ in range(30):
        start_and_walk_two_steps(start_in_process, corridor).press("q")
    for _ in range(3):
        start_in_process("play").press("q")
    assert (
        sorted(game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN))
        == [0] + [2] * 30
    )


def test_menu_reads_only_the_latest_of_many_games(start_in_process, corridor, home, monkeypatch):
    start_and_walk_two_steps(start_in_process, corridor).press("q")
    [directory] = (home / "games").iterdir()
    for index in range(60):
        shutil.copytree(directory, home / f"games/{index}")
    start_in_process("play", corridor).press("s", "q")
    paths = []
    read_document = DataStore.read_document
    monkeypatch.setattr(
        DataStore, "read_document", lambda *args: paths.append(args[1]) or read_document(*args)
    )
    start_in_process().wait_for_text("1 step in 0:00.* 62 ")
    assert len(paths) < 10


def test_game_is_deleted_from_the_list_once_that_is_confirmed(start_in_process, corridor, home):
    start_and_walk_two_steps(start_in_process, corridor).press("q")
    start_in_process("play", corridor).press("s", "q")
    driver = start_in_process()
    driver.open_from_menu("Saved games")
    driver.press("x")
    driver.activate_row("Keep")
    driver.press("down", "delete", "enter")
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [1]
    driver.press("x", "enter")
    driver.wait_for_text("▸ Play")
    assert not list((home / "games").iterdir())


@pytest.mark.parametrize("keys", ["", "DS"])
def test_choosing_a_level_resumes_its_first_attempt(start_in_process, home, keys):
    driver = start_in_process()
    driver.open_from_menu("Campaign")
    driver.press("enter", *keys)
    driver.wait(3.2)
    status = driver.rows[0]
    driver.press("esc", "enter")
    assert driver.rows[0] == status and len(load_stored_documents(home, PROGRESS_PATTERN)) == 1


def test_maze_with_thousands_of_targets_is_continued_whole(start_in_process, tmp_path):
    path = tmp_path / "hoard.txt"
    path.write_text("P" + "." * 49 + ("\n" + "T" * 50) * 50)
    first = start_in_process("play", path)
    maze = first.app.screens[-1].game.maze
    first.press("d", "q")
    driver = start_in_process()
    driver.press("enter")
    assert driver.app.screens[-1].game.maze == maze and len(maze.targets) == 2500


def test_game_closed_during_win_animation_is_scored_when_continued(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.press("S")
    driver.close()
    driver = start_in_process()
    driver.press("enter")
    driver.wait_for_text("A new record")


def test_concurrent_processes_lose_neither_game_nor_record(start_app, corridor, home):
    save_game_with_two_steps(start_app, corridor)
    drivers = start_app(), start_app()
    for driver in drivers:
        driver.wait_for_text("Continue")
    for driver in drivers:
        driver.press("enter")
        driver.wait_for_text(r"Steps 2\b")
    for driver, key, steps in zip(drivers, "ad", (1, 2), strict=True):
        driver.press(*key * steps, "esc")
        driver.wait_for_text("Continue")
    assert sorted(game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)) == [3, 4]
    for driver in (start_app("play", corridor), start_app("play", corridor)):
        driver.wait_for_text(r"Steps 0\b")
        driver.press("S")
        driver.wait_for_text("You found")
    assert len(load_stored_documents(home, "results/*.json")) == 2


def test_game_is_playable_without_writable_data_directory(start_app, corridor, monkeypatch):
    monkeypatch.setenv("MAZEGAME_HOME", str(corridor / "not-a-folder"))
    driver = start_app("play", corridor)
    driver.wait_for_text("Cannot save")
    driver.press("S")
    driver.wait_for_text("You found the treasure")


def test_full_disk_leaves_the_last_save_whole(start_pty, corridor, home):
    save_game_with_two_steps(start_pty, corridor)
    limited_command = ["sh", "-c", f'ulimit -f 0; exec "{sys.executable}" -B -m mazegame']
    driver = start_pty(command=limited_command)
    driver.wait_for_text("Continue")
    driver.press("enter", "d")
    driver.wait_for_text("Steps 3 .*cannot save")
    driver.press("q")
    assert driver.wait_for_exit() == 2 and b"Cannot save in" in driver.output
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2]


def test_continue_keeps_the_solver_and_previews_its_own_game(start_in_process, corridor):
    start_in_process("play", corridor, "--solver", "astar").press("d", "q")
    driver = start_in_process()
    driver.wait_for_text("╌ P")
    driver.press("enter", "h")
    driver.wait_for_text(r"A\*")


def test_game_won_by_another_process_is_not_reported_as_damaged(start_in_process, corridor):
    first = start_and_walk_two_steps(start_in_process, corridor)
    second = start_in_process()
    first.press("A")
    first.wait_for_text("You found")
    second.press("enter")
    second.wait_for_text("another window may have finished it")


def test_autosave_continues_behind_a_finished_search(start_in_process, corridor, home):
    driver = start_and_walk_two_steps(start_in_process, corridor)
    driver.press("h", "enter")
    driver.wait(5)
    [progress] = load_stored_documents(home, PROGRESS_PATTERN)
    assert progress["seconds"] >= 3
