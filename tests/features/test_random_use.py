"""Random keys, clicks, resizes and ticks on every screen raise nothing and cross no wall."""

import shutil
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from pkgutil import walk_packages
from random import Random

import pytest

from mazegame import controller
from mazegame.controller.base_screen import BaseScreen
from mazegame.controller.play.screen import PlayScreen
from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY
from mazegame.view.events import ClickEvent
from mazegame.view.text_width import column_string_to_text, measure_text_width
from tests.features.test_descent import find_floor_keys, finish_floor
from tests.support.drivers import FakeConsole, build_displayed_maze, find_winning_keys
from tests.support.scripts import GRID_SCRIPT, wait_for_script


def create_menu_step(destination):
    return lambda driver: driver.open_from_menu(destination)


def wait_for_game(driver):
    driver.wait_for_text("Steps 0")


def win_daily_maze(driver):
    wait_for_game(driver)
    driver.press(*find_winning_keys(build_displayed_maze(driver)))


def wait_for_second_floor(driver):
    driver.wait_for_text("Floor 2 +Oil")


def finish_first_floor(driver):
    driver.wait_for_text("Floor 1 +Oil")
    finish_floor(driver, find_floor_keys(1))


KEYS = [*"wasdWASD" * 3, *"hiurnpzmvkbc?,.-+=tgxoeyfFMH12349 迷ｈж\u0301"]
KEYS += [*["enter", "down", "right"] * 4, "up", "left", "esc", "tab", "shift+tab", "home", "end"]
KEYS += ["backspace", "delete", "pagedown", "shift+up"]
TAKE_PICKAXE_KEYS = ["right", "enter", "right", "right", "enter"]
WINDOW_SIZES = [
    (1, 1),
    (39, 40),
    (40, 12),
    (41, 13),
    (60, 17),
    (76, 16),
    (80, 24),
    (80, 24),
    (130, 45),
]
# The command line, and the keys or functions to apply before the random events.
SCENARIOS = [
    ("", []),
    ("", ["o"]),
    ("", ["?"]),
    ("play --size 2x2 --seed 1", [*"DSDSAWDS"]),
    ("", [create_menu_step("Records")]),
    ("", [create_menu_step("Open a file")]),
    ("play --size 2x2 --seed 1", [*"DSDSAWDS", "esc", "esc", create_menu_step("Records")]),
    ("play --size 3x3 --mud 30 --goal escape --ascii", ["p"]),
    ("play --size 70x40 --fog --generator obstacles", ["m"]),
    ("play --size 500x400", []),
    ("play --seed 1", [*"ds", "esc", create_menu_step("Saved games")]),
    ("play --seed 9 --minotaur --keys 2 --fog", [*"SDSD    "]),
    ("play --seed 9 --minotaur --keys 1 --size 6x5", ["h"]),
    ("play --puzzle 1 --seed 1", [wait_for_game, "v"]),
    ("", [create_menu_step("Daily maze"), win_daily_maze, "x", "enter"]),
    ("play trapdoor.json", ["h"]),
    ("", [create_menu_step("Open a file"), *"unclear.txt", "enter"]),
    ("play levels", []),
    ("play short", ["enter", "S", "x", "enter"]),
    ("descent --seed x", []),
    ("descent --seed x", ["s", "d", "n", "down", "enter"]),
    ("descent --seed x", ["h"]),
    ("descent --seed demo", [finish_first_floor]),
    ("descent --seed demo", [finish_first_floor, *TAKE_PICKAXE_KEYS, wait_for_second_floor, "x"]),
    ("watch --size 5x4 --demo", []),
    ("watch --size 90x3 --all --loops 100", []),
    ("watch --generator obstacles --moves 8 --solver jump-point", ["enter"]),
    ("watch --size 6x4 --keys 1 --minotaur", ["enter"]),
    ("watch --quiz --solver astar --seed 1", ["enter"]),
    ("watch --script homework.py", [wait_for_script]),
    ("race", ["3", "4"]),
    ("watch graph-overwrite", []),
    ("race graph-detour --ascii", ["3", "t"]),
    ("edit --size 4x3", ["i"]),
    ("edit --size 30x20 --generator obstacles", ["f"]),
]


@pytest.fixture(autouse=True)
def isolated_directory_and_short_slices(tmp_path, monkeypatch, monday):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(BUNDLED_CAMPAIGN_DIRECTORY, "levels", copy_function=shutil.copyfile)
    shutil.copyfile("levels/trapdoor.json", "trapdoor.json")
    Path("unclear.txt").write_text("abcabc\nbcabca\ncabcab\n")
    Path("homework.py").write_text(GRID_SCRIPT)
    Path("short").mkdir()
    Path("short/only.txt").write_text("###\n#P#\n#T#\n###\n")
    Path("short/campaign.json").write_text('[{"id": "only"}]')
    monkeypatch.setattr(FakeConsole, "seconds_per_clock_read", 0.001)


def send_random_events(driver, random, action_count):
    for _ in range(action_count):
        chance = random.random()
        width, height = driver.console.window
        if chance < 0.05:
            driver.resize(*random.choice(WINDOW_SIZES))
        elif chance < 0.15:
            driver.click(random.randrange(width), random.randrange(height))
        elif chance < 0.2:
            driver.wait(random.choice([0.01, 0.1, 0.5]))
        elif chance < 0.5:
            click = ClickEvent(random.randrange(width), random.randrange(height))
            events = random.sample([*KEYS, *[click] * 8], 3)  # few, so that repeats are common
            driver.send_burst(*random.choices(events, k=random.randint(2, 6)))
        else:
            driver.press(random.choice(KEYS))
        if not driver.app.screens:
            break
        assert_invariants(driver)


def assert_invariants(driver):
    """Assert that every row is printable and full width, and that no move crosses a wall."""
    canvas = driver.console.canvas
    assert {len(row) for row in canvas.text_rows + canvas.style_rows} == {canvas.width}
    assert all(measure_text_width(row) == canvas.width for row in driver.rows if not row.isascii())
    assert column_string_to_text("".join(canvas.text_rows)).isprintable()
    for game in (screen.game for screen in driver.app.screens if isinstance(screen, PlayScreen)):
        portals = game.maze.portals.items()
        for cell, next_cell in pairwise(game.walked_cells[-50:]):
            assert (
                cell == next_cell
                or game.maze.get_open_side_toward(cell, next_cell)
                or (cell, next_cell) in portals
                or (next_cell, cell) in portals
            )


def find_leaf_screen_classes():
    """Return the screen classes that have no subclass."""
    for module in walk_packages(controller.__path__, f"{controller.__name__}."):
        import_module(module.name)
    classes = [BaseScreen]
    for screen_class in classes:
        classes += (
            subclass
            for subclass in screen_class.__subclasses__()
            if subclass.__module__.startswith("mazegame")
        )
    return set(classes) - {screen_class.__base__ for screen_class in classes}


def start_scenario(start_in_process, command_line, setup_steps):
    driver = start_in_process(*command_line.split())
    for step in setup_steps:
        if callable(step):
            step(driver)
        else:
            driver.press(step)
    return driver


@pytest.mark.parametrize("color_count", [256, 16, 0])
@pytest.mark.parametrize("scenario_index", range(len(SCENARIOS)))
def test_random_events_preserve_invariants(start_in_process, scenario_index, color_count):
    driver = start_scenario(start_in_process, *SCENARIOS[scenario_index])
    driver.console.has_color = color_count > 0
    driver.console.has_256_colors = color_count == 256
    driver.app.set_theme("default")
    send_random_events(driver, Random(scenario_index + color_count), 50)


@pytest.mark.parametrize("command_line", ["play --size 8x5", "play --size 70x40", "edit", "race"])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_burst_of_zoom_keys_equals_separate_presses(start_in_process, command_line, count):
    burst_driver = start_in_process(*command_line.split())
    reference_driver = start_in_process(*command_line.split())
    burst_driver.press("z")
    burst_driver.send_burst(*"z" * count)
    reference_driver.press("z", *"z" * count)
    assert (
        burst_driver.wait_for_text(r"Zoom: \w+")[0]
        == reference_driver.wait_for_text(r"Zoom: \w+")[0]
    )


def test_scenarios_cover_every_screen_class(start_in_process, tmp_path_factory, monkeypatch):
    opened_classes = set()
    for scenario in SCENARIOS:
        monkeypatch.setenv("MAZEGAME_HOME", str(tmp_path_factory.mktemp("home")))
        opened_classes |= set(map(type, start_scenario(start_in_process, *scenario).app.screens))
    assert find_leaf_screen_classes() <= opened_classes
