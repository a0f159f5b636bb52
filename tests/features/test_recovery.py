"""Recovery from a full disk or a deleted working directory, and levels that cannot be won."""

import errno
import os

import pytest

from mazegame.formats.atomic_write import write_atomically
from mazegame.model.errors import MazeError
from tests.features.test_descent import SEED, descend_to
from tests.features.test_saving import PROGRESS_PATTERN, start_and_walk_two_steps
from tests.support.drivers import find_winning_keys, load_stored_documents


class FakeDisk:
    """Fails each write whose path contains `failing_substring`, unless that is None."""

    failing_substring = None

    def write_file(self, path, chunks, **options):
        if self.failing_substring is not None and self.failing_substring in path:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_atomically(path, chunks, **options)

    def fill(self):
        self.failing_substring = ""


@pytest.fixture
def disk(monkeypatch):
    disk = FakeDisk()
    monkeypatch.setattr("mazegame.storage.store.write_atomically", disk.write_file)
    return disk


@pytest.fixture(params=["timer", "exit"])
def free_space(request, disk):
    def free_space_and_retry(driver):
        disk.failing_substring = None
        if request.param == "timer":
            driver.wait(3)
        else:
            driver.close()
        assert not driver.app.store.last_write_error

    return free_space_and_retry


def win_game(driver):
    driver.wait_for_text(r"Steps \d+")
    driver.press(*find_winning_keys(driver.app.screens[-1].game.maze))
    driver.wait(2)
    driver.wait_for_text("You found")


def test_game_begun_on_a_full_disk_is_saved_later(
    start_in_process, corridor, home, disk, free_space
):
    disk.fill()
    driver = start_and_walk_two_steps(start_in_process, corridor)
    driver.wait_for_text("cannot save")
    free_space(driver)
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [2]
    later = start_in_process()
    later.open_from_menu("Continue")
    later.wait_for_text(r"Steps 2\b")


def test_write_error_notice_is_shown_for_each_failure_until_recovery(
    start_in_process, corridor, disk
):
    driver = start_and_walk_two_steps(start_in_process, corridor)
    for key in ("left", "right"):
        disk.fill()
        driver.press(key)
        driver.wait(2)
        assert "Cannot save in the data directory" in driver.text
        disk.failing_substring = None
        driver.wait(3)
        assert "cannot save" not in driver.text.lower()


def test_game_left_on_a_full_disk_can_be_continued(
    start_in_process, corridor, home, disk, free_space
):
    disk.fill()
    driver = start_and_walk_two_steps(start_in_process, corridor)
    driver.press("esc")
    driver.open_from_menu("Continue")
    driver.press("a", "esc")
    free_space(driver)
    assert [game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [3]


def test_daily_win_on_a_full_disk_keeps_the_streak(start_in_process, home, disk, free_space):
    driver = start_in_process("play", "--daily")
    disk.fill()
    win_game(driver)
    assert "streak 1" in driver.app.exit_message
    free_space(driver)
    assert [result["practice"] for result in load_stored_documents(home, "results/*.json")] == [
        False
    ]
    assert not list(home.glob("games/[0-9]*"))
    start_in_process().wait_for_text(r"done, day 1\b")


@pytest.mark.parametrize("directory", ["results", "daily"])
def test_won_game_stays_on_disk_until_its_result_is_written(
    start_in_process, home, disk, directory
):
    driver = start_in_process("play", "--daily")
    disk.failing_substring = str(home / directory)
    win_game(driver)
    driver.close()
    assert len(load_stored_documents(home, PROGRESS_PATTERN)) == 1
    disk.failing_substring = None
    later = start_in_process()
    later.open_from_menu("Continue")
    later.wait_for_text("You found")
    start_in_process().wait_for_text(r"done, day 1\b")


def test_progress_is_never_written_without_its_maze(start_in_process, corridor, home, disk):
    disk.failing_substring = "maze.json"
    start_and_walk_two_steps(start_in_process, corridor).press("q")
    assert load_stored_documents(home, PROGRESS_PATTERN) == []


def test_descent_on_a_full_disk_keeps_exactly_one_floor(start_in_process, home, disk, free_space):
    driver = start_in_process("descent", "--seed", SEED)
    disk.fill()
    descend_to(driver, 3)
    assert [game["descent"]["depth"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [
        1
    ]
    free_space(driver)
    assert [game["descent"]["depth"] for game in load_stored_documents(home, PROGRESS_PATTERN)] == [
        3
    ]
    assert (home / "descent/depths-2/3.json").exists()
    start_in_process().wait_for_text(r"on floor 3\b")


def resume_on_full_disk(start_in_process, corridor, disk):
    """Return a paused window, and a second one that has resumed its game but cannot write."""
    first = start_and_walk_two_steps(start_in_process, corridor)
    first.wait(1)
    first.press("p")
    disk.fill()
    second = start_in_process()
    second.press("enter")
    second.wait_for_text("Steps 2 .*cannot save")
    return first, second


def test_deferred_removal_keeps_a_save_that_another_window_has_updated(
    start_in_process, corridor, home, disk, free_space
):
    first, second = resume_on_full_disk(start_in_process, corridor, disk)
    disk.failing_substring = None
    first.press("p", "a", "q")
    free_space(second)
    assert sorted(game["steps"] for game in load_stored_documents(home, PROGRESS_PATTERN)) == [2, 3]


def test_deferred_removal_keeps_a_maze_that_another_window_still_needs(
    start_in_process, corridor, disk, free_space
):
    first, second = resume_on_full_disk(start_in_process, corridor, disk)
    second.press("A")
    second.wait_for_text("You found")
    disk.failing_substring = None
    first.press("p", "a", "q")
    free_space(second)
    later = start_in_process()
    later.open_from_menu("Continue")
    later.wait_for_text(r"Steps 3\b")


def test_settings_and_drafts_are_retried(start_in_process, home, disk, free_space):
    disk.fill()
    driver = start_in_process("edit")
    driver.app.update_settings(driver.app.settings._replace(mud=20))
    driver.press("right", "m")
    driver.wait(3)
    free_space(driver)
    assert [settings["mud"] for settings in load_stored_documents(home, "settings.json")] == [20]
    assert len(load_stored_documents(home, "drafts/*.json")) == 1


@pytest.fixture
def deleted_working_directory(tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("Windows cannot delete a working directory")
    (directory := tmp_path / "deleted").mkdir()
    monkeypatch.chdir(directory)
    directory.rmdir()


@pytest.mark.usefixtures("deleted_working_directory")
def test_editor_saves_without_a_working_directory(start_in_process, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    driver = start_in_process("edit")
    driver.press("f", "enter")
    assert (tmp_path / "level.json").exists()
    driver.press("F", "ctrl+u", "x", "enter")
    driver.wait_for_text("working directory no longer exists")


@pytest.mark.usefixtures("deleted_working_directory")
@pytest.mark.parametrize(
    ("arguments", "data_directory"), [("edit new.json", None), ("play .", None), ("play", "data")]
)
def test_relative_path_needs_a_working_directory(
    start_in_process, monkeypatch, arguments, data_directory
):
    if data_directory:
        monkeypatch.setenv("MAZEGAME_HOME", data_directory)
    with pytest.raises(MazeError, match="working directory no longer exists"):
        start_in_process(*arguments.split())


@pytest.mark.parametrize(("row", "options"), [("#P  # T#", []), ("#P T# E#", ["--goal", "escape"])])
def test_unsolvable_level_says_so_throughout(start_in_process, tmp_path, row, options):
    path = tmp_path / "level.txt"
    path.write_text(f"########\n{row}\n########\n")
    driver = start_in_process("play", path, *options)
    driver.wait_for_text("This level cannot be won")
    driver.press("d", "esc")
    driver.open_from_menu("Continue")
    driver.wait_for_text("This level cannot be won")


def test_solvable_level_has_no_warning(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.wait(1)
    assert "cannot be won" not in driver.text
