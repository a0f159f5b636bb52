"""An unmodified script in watch."""

import pytest

from tests.support.scripts import GRID_SCRIPT, wait_for_script


@pytest.fixture
def script_file(tmp_path):
    path = tmp_path / "homework.py"
    path.write_text(GRID_SCRIPT + "bfs(maze, (2, 0), (2, 2))\n")
    return path


def test_screen_names_the_inference_and_steps_through_each_search(start_in_process, script_file):
    driver = wait_for_script(start_in_process("watch", "--script", script_file))
    driver.wait_for_text(r"bfs +array: grid +cell: cell +search 2 of 2")
    driver.press(" ", "home", ".", ".", ",")
    driver.wait_for_text("Visit 1: 2,0")
    driver.wait_for_text(r"> ?6 +cell, path = queue.popleft")
    driver.wait_for_text(r"seen \(1\)")
    driver.press("tab", "enter")
    driver.wait_for_text("search 1 of 2")
    driver.wait_for_text("Route: 4 steps")


def test_reload_shows_an_edit_and_survives_a_broken_one(start_in_process, script_file):
    driver = wait_for_script(start_in_process("watch", "--script", script_file))
    script_file.write_text(GRID_SCRIPT.replace("grid", "board"))
    driver.press("r")
    wait_for_script(driver).wait_for_text("array: board")
    script_file.write_text("def (")
    driver.press("r")
    wait_for_script(driver).wait_for_text("SyntaxError")
    assert "array: board" in driver.text
