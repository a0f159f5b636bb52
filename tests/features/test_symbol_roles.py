"""A file whose symbols are not clear opens after one question, or with one command."""

import os
import shlex
from importlib import import_module
from types import SimpleNamespace

import pytest

from mazegame.cli.commands.interactive import create_launch_or_prompt_action
from mazegame.cli.options import parse_arguments
from mazegame.controller import symbol_roles
from tests.formats.image.drawing import CLOSED_WALLS, draw_maze, draw_shapes, encode_image
from tests.support.cli import run_cli

LEVEL = "#########\n#@.c|.c.#\n#.#.|.#.#\n#.#...#$#\n#########\n"
QUESTION = "What do its symbols mean"


@pytest.fixture
def level_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "level.txt").write_text(LEVEL)
    return tmp_path / "level.txt"


@pytest.fixture
def start_question(start_in_process):
    def start(command, **settings):
        driver, options = start_in_process(**settings), parse_arguments([command, "level.txt"])
        create_launch_or_prompt_action(
            options, import_module(f"mazegame.cli.commands.{command}").create_launch_action
        )(driver.app)
        driver.press("redraw")
        return driver

    return start


def test_the_maze_is_redrawn_as_roles_are_chosen(start_question, level_path):
    driver = start_question("play")
    for text in (QUESTION, "unknown symbol 'c'", r"▸ c +×2 +‹ floor ›", "Route: 12 steps"):
        driver.wait_for_text(text)
    driver.press("left")
    driver.wait_for_text("No route")
    driver.press("f", "down", "f")
    driver.wait_for_text("Route: 8 steps")
    driver.press("enter", "S", "down", "down")
    driver.wait_for_text_absent(QUESTION)


@pytest.mark.parametrize("command", ["play", "watch", "race", "edit"])
def test_every_screen_command_asks_for_roles(start_question, level_path, command):
    driver = start_question(command)
    driver.wait_for_text(QUESTION)
    driver.press("enter")
    driver.wait_for_text_absent(QUESTION)
    driver.wait_for_text_absent("Campaign")


def test_the_menu_asks_and_a_click_chooses_without_opening(start_in_process, level_path):
    driver = start_in_process()
    driver.open_from_menu("Open a file")
    driver.press(*"level.txt", "enter")
    driver.click_text(r"@ +×1")
    driver.wait_for_text(r"▸ @")
    driver.click_text(r"(?<=# )\$(?= #)")
    driver.press("s")
    driver.wait_for_text(r"@ +×1 +‹ floor ›")
    driver.press("enter")
    driver.wait_for_text("9x5 picture, wall # |, start 3,7")


def test_roles_that_make_no_maze_do_not_open(start_question, level_path):
    level_path.write_text("@@--\n@@--\n@@--")
    driver = start_question("play")
    driver.press("home", "t", "down", "w", "home", "w", "enter")
    driver.wait_for_text("no room for a start")


def test_one_key_exchanges_wall_and_floor(start_question, level_path):
    level_path.write_text("110\n010\n011")
    driver = start_question("play")
    driver.press("home", "left")
    driver.wait_for_text(r"1 +×5 +‹ wall ›")
    driver.wait_for_text(r"0 +×4 +‹ floor ›")


def test_coordinate_base_can_be_selected(start_question, level_path):
    level_path.write_text("1 1\n2 3\n....\n....\n.#..")
    driver = start_question("play", size=(40, 12))
    driver.wait_for_text("1,1 → 2,3")
    driver.press("right", "w")
    driver.wait_for_text("0,0 → 1,2")


def test_thin_walls_keep_their_role_and_a_digit_may_be_a_cost(start_question, level_path):
    level_path.write_text("+--+--+--+\n|S  7  E |\n+--+--+--+")
    driver = start_question("play")
    driver.wait_for_text_absent(r"- +×")
    driver.press("w", "left")
    driver.wait_for_text("cost 8")


def test_large_maze_is_rebuilt_in_background(start_question, level_path, monkeypatch):
    monkeypatch.setattr(symbol_roles, "BYTES_PER_TILE", 10**6)
    driver = start_question("play")
    driver.wait_for_text("Route: 12 steps")


@pytest.mark.skipif(os.name == "nt", reason="the command is quoted for a POSIX shell")
@pytest.mark.parametrize("source", ["level.txt", "-"])
def test_suggested_command_solves_the_file(level_path, source):
    level_path.write_text(LEVEL.replace("c", "."))
    refused = run_cli(f"solve {source} --solver bfs", stdin=LEVEL.replace("c", "."))
    assert (refused.status, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    program, *words = shlex.split(refused.stderr.partition("Try: ")[2])
    assert (program, words[:4]) == ("mazegame", ["solve", source, "--solver", "bfs"])
    assert "Route: 12 steps" in run_cli(shlex.join(words), stdin=LEVEL.replace("c", ".")).stdout


def test_suggestion_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr("mazegame.formats.argument_names.sys", SimpleNamespace(platform="win32"))
    assert '--wall "#|" --from "@"' in run_cli("solve -", stdin=LEVEL.replace("c", ".")).stderr


def test_symbol_options_are_rejected_for_generated_maze():
    assert "only a file has symbols" in run_cli("solve --from @").stderr
    assert "--costs is for a maze file" in run_cli("solve --costs").stderr


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_image_is_cropped_and_corrected_tile_by_tile(start_question, level_path, size):
    image = draw_maze(CLOSED_WALLS, 2, 20)
    level_path.write_bytes(encode_image(draw_shapes(image, ("line", (44, 26, 44, 32), "white", 4))))
    driver = start_question("play", size=size)
    driver.press("tab")
    driver.wait_for_text("Tile 3,4")
    driver.press("f", "left", "[", "down", "right", "s", "right", "right", "t")
    driver.wait_for_text("Route: 1 step")
    driver.press("left", "w")
    driver.wait_for_text_absent("Route: 1 step")
    driver.press("u", "esc", "enter")
    driver.wait_for_text(r"Steps 0.* 3x2" if size[0] > 40 else "Steps 0")


def test_image_grid_can_be_changed(start_question, level_path):
    level_path.write_bytes(encode_image(draw_maze(CLOSED_WALLS, 12, 6)))
    driver = start_question("play")
    driver.wait_for_text("14x11 tiles")
    driver.press("end", "right")
    driver.wait_for_text("4x3 cells")
    driver.press("enter")
    driver.wait_for_text(r"Steps 0.* 4x3")
