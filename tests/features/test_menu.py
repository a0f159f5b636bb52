import re
from itertools import repeat

import pytest

from mazegame.model.generation.decisions import measure_shortest_path_job
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.jobs import run_job
from tests.support.drivers import build_displayed_maze

ROW_LABELS = [
    "Continue",
    "Play",
    "Puzzles",
    "Descent",
    "Daily maze",
    "Campaign",
    "Watch",
    "Open",
    "Editor",
    "Records",
    "Options",
]


def test_play_row_cycles_through_all_sizes(start_in_process):
    driver = start_in_process()
    sizes = []
    for _ in range(6):
        sizes.append(driver.wait_for_text(r"Play +(?:‹ )?([^›]+) ›")[1])
        driver.press("right")
    assert sizes == [
        "medium 12x8",
        "fit this window",
        "large 40x25",
        "huge 200x200",
        "custom",
        "small 8x5",
    ]


def test_fit_size_fills_window_without_scrolling(start_in_process):
    driver = start_in_process(size=(101, 31))
    driver.press("right", "enter")
    assert driver.share_code.startswith("25x13-")
    driver.wait_for_text("┌[─┬]{99}┐")
    driver.wait_for_text("└[─┴]{99}┘")


def read_displayed_maze(driver):
    x, y = driver.locate_text(r"┌[─┬]{47}┐")
    return [row[x : x + 49] for row in driver.rows[y : y + 17]]


def test_previewed_maze_is_never_played(start_in_process):
    driver = start_in_process()
    sample = read_displayed_maze(driver)
    for _ in range(3):
        driver.activate_row("Play")
        assert read_displayed_maze(driver) != sample
        driver.press("esc")


@pytest.mark.parametrize("size", [(40, 12), (60, 16), (80, 24), (130, 38)], ids=str)
def test_every_row_is_reachable_and_has_preview_in_wide_window(start_in_process, size):
    driver = start_in_process("play", size=size)
    driver.press("d", "s", "esc")
    previews = set()
    for label in ROW_LABELS:
        driver.select_row(label)
        driver.wait(0.3)
        x = driver.locate_text("▸")[0] + 42 if size[0] > 100 else 30
        previews.add("".join(row[x:] for row in driver.rows[2:-2]))
    driver.press("down")
    driver.wait_for_text("▸ Continue")
    assert size[0] < 60 or len(previews) >= len(ROW_LABELS) - 1  # Options and Play share one


def test_slow_preview_does_not_block_input(start_in_process, monkeypatch):
    monkeypatch.setattr("mazegame.controller.menu.previews.build_maze_job", lambda _: repeat(0.5))
    driver = start_in_process()
    driver.press("down")
    assert "▸ Puzzles" in driver.text


def test_invalid_custom_size_shows_reason(start_app):
    driver = start_app()
    driver.wait_for_text("medium")
    driver.press(*"1x9", "enter")
    driver.wait_for_text(r"must be from 2 to 4096, not 1x9\b")
    driver.press("ctrl+u", *"q", "enter")
    driver.wait_for_text("WIDTHxHEIGHT, like")
    driver.press("backspace", *"9x3", "enter")
    assert driver.share_code.startswith("9x3-")


def test_options_apply_to_game_and_persist(start_in_process):
    driver = start_in_process()
    driver.press("o", "left", "down", "left", "down")
    driver.send_burst(*["down", "right"] * 8, "down", "left", "home")
    driver.press("enter")
    driver.wait_for_text("Steps 0")
    expected_spec = MazeSpec(8, 5, 0, "prim", 5, 5, escape=True, fog=True, keys=1, minotaur=True)
    driver.press("p")
    assert decode_share_code(driver.share_code)._replace(seed=0) == expected_spec
    driver.press("q")
    restarted_driver = start_in_process()
    restarted_driver.press("o")
    expected_values = [
        "small 8x5",
        "easy",
        "rectangle",
        "prim",
        "5%",
        "5%",
        "1",
        "on",
        "on",
        "escape",
        "run",
        "retro",
    ]
    assert re.findall("‹ (.*?) ›", restarted_driver.text) == expected_values


@pytest.mark.parametrize("difficulty, decision_count", [("normal", 4), ("easy", 2)])
def test_new_mazes_have_the_chosen_difficulty(start_in_process, difficulty, decision_count):
    driver = start_in_process()
    driver.set_option("Difficulty", difficulty)
    for key in ("enter", "n", "n"):
        driver.press(key)
        metrics = run_job(measure_shortest_path_job(build_displayed_maze(driver)))
        assert metrics.decision_count == decision_count


def test_shape_applies_unless_the_generator_cannot_fill_it(start_in_process):
    driver = start_in_process()
    driver.set_option("Shape", "star")
    driver.press("enter")
    assert decode_share_code(driver.share_code).shape == "star"
    driver.press("esc")
    driver.set_option("Generator", "eller")
    driver.activate_row("Play")
    assert decode_share_code(driver.share_code).shape is None


def test_option_summary_is_truncated_to_available_width(start_in_process):
    driver = start_in_process(size=(130, 38))
    driver.set_option("Fog", "on")
    driver.set_option("Keys", "2")
    driver.wait_for_text("Play +‹ medium 12x8 2 keys, fog ›")
    driver.resize(80, 24)
    driver.wait_for_text("Play +‹ 12x8 2 keys, fog ›")
    driver.set_option("Minotaur", "on")
    driver.wait_for_text(r"(?s)Play +‹ 12x8 Minotaur \+2 ›.*Minotaur, 2 keys, fog")


def test_size_too_large_for_minotaur_warns_and_is_rejected(start_in_process):
    driver = start_in_process()
    driver.press("o", "left", "left", "left")
    driver.select_row("Minotaur")
    driver.press("right")
    driver.wait_for_text("Change the size")
    driver.press("enter")
    driver.wait_for_text("(?s)▸ Minotaur.*2,500 cells at most")


def test_obstacles_generator_ignores_loops_option(start_in_process):
    driver = start_in_process()
    driver.set_option("Loops", "5%")
    driver.set_option("Generator", "obstacles")
    driver.press("enter")
    assert decode_share_code(driver.share_code).loops == 0


def test_rows_values_and_footer_hints_are_clickable(start_app):
    driver = start_app()
    driver.click_text("Options")
    driver.click_text("backtracker")
    driver.wait_for_text("‹ prim ›")
    driver.click_text("‹ prim")
    driver.wait_for_text("‹ backtracker ›")
    driver.click_text("Esc back")
    driver.wait_for_text("Daily maze")


@pytest.mark.parametrize(
    "destination, title", [("Watch", "building"), ("Race", "Race"), ("Demo", "Demo")]
)
def test_watch_row_opens_each_mode(start_in_process, destination, title):
    driver = start_in_process()
    driver.open_from_menu(destination)
    assert title in driver.rows[0]


def test_open_prompt_accepts_share_code(start_in_process):
    driver = start_in_process()
    driver.open_from_menu("Open")
    driver.press(*" 12x8-1r4z6k614f ", "enter")
    driver.wait_for_text(r"Steps 0\b")
    assert driver.share_code == "12x8-1r4z6k614f"


def test_open_prompt_reports_missing_file_and_completes_path(
    start_in_process, corridor, monkeypatch
):
    monkeypatch.chdir(corridor.parent)
    driver = start_in_process()
    driver.open_from_menu("Open a file")
    driver.press(*"nowhere", "enter")
    driver.wait_for_text("nowhere: No such file")
    driver.press("ctrl+u", "c", "tab", "enter")
    driver.wait_for_text(r"7x5\b")
    driver.press("enter", "S")
    driver.wait_for_text("You found the treasure")


def test_help_scrolls_in_small_window(start_in_process):
    driver = start_in_process("play", size=(40, 12))
    driver.press("?")
    assert "Move one cell" in driver.text and "Show this help" not in driver.text
    driver.press("end")
    assert "Show this help" in driver.text


@pytest.mark.parametrize(
    "extra_line, expected_text", [("", "1000x1000 matrix"), ("0 1\n", r"line 1001\b")]
)
def test_large_file_read_as_job_shows_result_or_error(
    start_in_process, tmp_path, monkeypatch, extra_line, expected_text
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text(("0 " * 1000 + "\n") * 1000 + extra_line * 2)
    driver = start_in_process()
    driver.open_from_menu("Open a file")
    driver.press("a", "enter")
    driver.wait_for_text(expected_text)
