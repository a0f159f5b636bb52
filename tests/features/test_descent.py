import re
import shutil
from functools import cache
from pathlib import Path

from mazegame.model.game.descent import Descent, Prices
from mazegame.model.game.descent_floors import build_next_floor_choices_job
from mazegame.model.grid.maze import SIDE_NAMES, SIDES
from mazegame.model.jobs import run_job
from mazegame.view.play.descent.ending import format_descent_share_line
from tests.benchmarks.descent_players import find_path
from tests.support.drivers import convert_path_to_keys, find_winning_keys

SEED = "demo"
PRICES = Prices()
SAFER, RICHER = 0, -1
RELEASED_HOME = Path(__file__).parents[1] / "fixtures/saved-2"


@cache
def build_floor(depth, stairs_index=SAFER):
    return run_job(build_next_floor_choices_job(Descent(SEED, depth - 1)))[stairs_index]


def find_floor_keys(depth):
    return find_winning_keys(build_floor(depth).maze)


def find_keys_to_cell(maze, cell):
    """Return the keys of a path from the start, ignoring the Minotaur."""
    return convert_path_to_keys(maze.cells_to_positions(find_path(maze, maze.start, cell)))


def finish_floor(driver, keys):
    driver.press(*keys)
    driver.wait(2)
    driver.wait_for_text("Two staircases lead down")


def descend_to(driver, depth, stairs_index=SAFER, tool_index=0):
    """Take the safer stairs down to `depth`, except that the last are `stairs_index`."""
    for current_depth in range(1, depth):
        finish_floor(driver, find_floor_keys(current_depth))
        is_richer = current_depth == depth - 1 and stairs_index == RICHER
        driver.press(*["right"] * is_richer, "enter")
        if "Take a tool" in driver.text:
            driver.press(*["right"] * tool_index, "enter")
    driver.wait_for_text(f"Floor {depth} +Oil")


def read_oil(driver):
    return int(re.search(r"Oil (\d+)", driver.rows[0])[1])


def test_stairs_say_what_lies_below_and_lead_there(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    finish_floor(driver, find_floor_keys(1))
    oil = read_oil(driver)
    safer_grant, richer_grant = (build_floor(2, index).grant for index in (SAFER, RICHER))
    driver.wait_for_text(rf"(?s)Quiet halls.*Fog.*\+{safer_grant} oil.*\+{richer_grant} oil")
    driver.press("right", "enter")
    driver.wait_for_text("Compass.*Flare.*Pickaxe")
    driver.press("right", "enter")
    driver.wait_for_text(f"Floor 2 +Oil {min(80, oil + richer_grant)}/80 +[█░]+ +Glow")
    fog_count = driver.text.count("░")
    driver.press("f")
    assert driver.text.count("░") < fog_count and "flare ×2" in driver.text


def test_flask_is_shown_and_collected(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    floor = build_floor(1)
    cell, flask_oil = floor.flasks[0]
    driver.wait_for_text(rf"\+{flask_oil}\b")
    oil = read_oil(driver)
    keys = find_keys_to_cell(floor.maze, cell)
    driver.press(*keys)
    driver.wait_for_text(rf"\+{flask_oil} oil\.")
    assert read_oil(driver) == oil - len(keys) + flask_oil


def test_help_asks_before_spending_oil(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    oil = read_oil(driver)
    for keys in (("h", "esc"), ("i", "down", "enter")):
        driver.press(keys[0])
        driver.wait_for_text(rf"That takes \d+ of your {oil} oil")
        driver.press(*keys[1:])
        assert read_oil(driver) == oil
    driver.press("i", "enter")
    driver.wait_for_text(f"(?s)Oil {oil - PRICES.hint}/.*Next:")


def test_pickaxe_gap_survives_a_save_and_its_undo_too(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    descend_to(driver, 2, tool_index=2)
    oil = read_oil(driver)
    maze = build_floor(2).maze
    side = next(
        side
        for side in SIDES
        if maze.get_adjacent_cell(maze.start, side) is not None
        and not maze.open_sides[maze.start] & side
    )
    driver.press("x", SIDE_NAMES[side], "q")
    driver = start_in_process()
    driver.open_from_menu("Continue")
    driver.wait_for_text(f"(?s)Oil {oil - PRICES.pickaxe - 1}/.*pickaxe ×1")
    driver.press("u", SIDE_NAMES[side])
    driver.wait_for_text("(?s)Bump.*pickaxe ×2")


def test_released_run_carries_on_and_its_record_has_its_own_row(start_in_process, home):
    shutil.copytree(RELEASED_HOME, home, dirs_exist_ok=True)
    driver = start_in_process("descent")
    driver.wait_for_text("Floor 2 +Oil 41/")
    finish_floor(driver, ["right", "down", "right", "down", "right"])
    driver.press("enter")
    driver.wait_for_text("Floor 3 +Oil")
    driver.press("q")
    start_in_process("descent", "--seed", "two").press("q")
    driver = start_in_process()
    driver.open_from_menu("Records")
    driver.wait_for_text(r"(?s)Descent +floor 1\b.*Descent, old rules +floor 3\b")


def test_share_line_quotes_the_seed_and_has_no_control_codes():
    line = format_descent_share_line(Descent("a b\x1b[2J", depth=7))
    assert line == "mazegame descent: floor 7, seed 'a b?[2J'"


def test_leaving_and_continuing_refunds_nothing(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    descend_to(driver, 2)
    initial_oil = read_oil(driver)
    driver.press(find_floor_keys(2)[0], "u", "i", "enter", "r", "h", "enter")
    expected_oil = read_oil(driver)
    assert expected_oil < initial_oil - 2 - PRICES.hint
    driver.press("q")
    for menu_label in ("Continue", "Descent"):
        driver = start_in_process()
        driver.open_from_menu(menu_label)
        driver.wait_for_text(f"Floor 2 +Oil {expected_oil}/")
        driver.press("q")
    start_in_process("descent").wait_for_text(f"Floor 2 +Oil {expected_oil}/")


def test_quitting_during_win_animation_keeps_run(start_in_process):
    start_in_process("descent", "--seed", SEED).press(*find_floor_keys(1), "q")
    start_in_process("descent").wait_for_text("Floor 1 done")


def test_being_caught_spills_oil_and_offers_only_undo(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    descend_to(driver, 3, RICHER)
    initial_oil = read_oil(driver)
    maze = build_floor(3, RICHER).maze
    driver.press(*find_keys_to_cell(maze, maze.targets[0]))
    driver.wait_for_text("The Minotaur caught you")
    driver.wait_for_text_absent("try again")
    assert read_oil(driver) < initial_oil - PRICES.capture
    driver.press("u")
    driver.wait_for_text_absent("caught you")


def test_run_ends_with_the_oil_and_its_seed_is_then_practice(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    descend_to(driver, 2)
    key = find_floor_keys(2)[0]
    while read_oil(driver) > PRICES.hint:
        driver.press(key, "u")
    driver.press("i")
    driver.wait_for_text("would put the lamp out")
    driver.press(*find_floor_keys(2)[: read_oil(driver)])
    driver.wait_for_text(r"(?s)The lamp is out +Floor 2 +★ A new record.* 1 +Halls.* 2 +Halls")
    assert driver.app.exit_message == "mazegame descent: floor 2, seed demo"
    assert driver.app.exit_message in driver.text
    driver.press("r")
    descend_to(driver, 3)
    driver.wait_for_text("practice")
    driver.press("n", "down", "enter")
    driver.wait_for_text("You turned back")
    driver.press("enter")
    driver.wait_for_text(r"Floor 1 .*Record 2\b")


def test_second_window_cannot_open_a_run(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    other_window = start_in_process()
    for menu_label in ("Continue", "Descent"):
        other_window.open_from_menu(menu_label)
        other_window.wait_for_text("open in another window")
    driver.press("esc")
    other_window.open_from_menu("Descent")
    other_window.wait_for_text("Floor 1 +Oil")


def test_second_run_of_its_seed_makes_a_run_practice(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    start_in_process("descent", "--seed", SEED).press("h", "enter", "q")
    descend_to(driver, 2)
    driver.wait_for_text("practice")


def test_stale_menu_resumes_latest_progress(start_in_process):
    start_in_process("descent", "--seed", SEED).press("q")
    idle_window = start_in_process()
    other_window = start_in_process("descent")
    other_window.press("i", "enter")
    expected_oil = read_oil(other_window)
    other_window.press("q")
    idle_window.open_from_menu("Continue")
    idle_window.wait_for_text(f"Oil {expected_oil}/")


def test_giving_up_a_seeded_run_returns_to_the_earlier_run(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    descend_to(driver, 2)
    driver.press("i", "enter")
    expected_oil = read_oil(driver)
    driver.press("q")
    start_in_process("descent", "--seed", "other").press("n", "down", "enter", "q")
    menu = start_in_process()
    menu.select_row("Descent")
    menu.wait_for_text(f"Floor 2, with {expected_oil} oil left")
    start_in_process("descent").wait_for_text(f"Floor 2 +Oil {expected_oil}/")


def test_minotaur_floor_shows_the_rule_and_the_keys_of_a_puzzle(start_in_process):
    driver = start_in_process("descent", "--seed", SEED)
    depth = next(depth for depth in range(2, 10) if build_floor(depth, RICHER).puzzle_grade)
    descend_to(driver, depth, RICHER)
    driver.wait_for_text("(?s)sideways, towards you.*It can be won in")
    assert "u undo" in driver.rows[-1] and "v preview" in driver.rows[-1]
    assert "compass" not in driver.rows[-1]
