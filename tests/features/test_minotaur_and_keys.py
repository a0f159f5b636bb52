"""Playing against the Minotaur, and with keys and doors."""

import re

import pytest

from mazegame.formats.native_json import MAZE_SCHEMA, serialize_maze
from mazegame.formats.schema import encode_document
from tests.support.drivers import build_displayed_maze, find_winning_keys, load_stored_documents
from tests.support.mazes import parse_maze

KEY_BY_LABEL = {"→": "right", "↓": "down", "←": "left", "↑": "up", "Space": " ", "Enter": "enter"}
CHASE_LAYOUT = "P......M#T"


@pytest.fixture
def start_level(start_in_process, tmp_path):
    def start(layout, *options):
        path = tmp_path / "level.json"
        path.write_bytes(encode_document(MAZE_SCHEMA, serialize_maze(parse_maze(layout))))
        return start_in_process("play", path, *options)

    return start


def find_minotaur_column(driver):
    board_row = next(row for row in driver.rows[1:-2] if re.search("│.*M.*│", row))
    return board_row.index("M")


def test_space_waits_only_when_there_is_a_minotaur(start_level):
    alone = start_level("P.T")
    chased = start_level(CHASE_LAYOUT)
    for driver in (alone, chased):
        driver.press(" ")
    assert re.search(r"Steps 0\b", alone.text) and "Space" not in alone.text
    assert re.search(r"Steps 1\b", chased.text) and "Space wait" in chased.text


def test_minotaur_steps_are_animated_in_sequence(start_level):
    driver = start_level(CHASE_LAYOUT)
    driver.press(" ")
    columns = []
    for _ in range(10):
        columns.append(find_minotaur_column(driver))
        driver.wait(0.04)
    assert len(set(columns)) == 3 and columns == sorted(columns, reverse=True)


def test_run_stops_before_capture_with_message(start_level):
    driver = start_level(CHASE_LAYOUT)
    driver.press("D")
    driver.wait_for_text("(?s)Steps 2.*next step would be fatal")
    driver.press("D")
    driver.wait_for_text("(?s)Steps 2.*would be fatal")


@pytest.mark.parametrize(
    ("keys", "explanation"), [("ddd", "you walked into him"), ("dda", "he went left twice")]
)
def test_being_caught_says_how_and_can_be_undone(start_level, keys, explanation):
    driver = start_level(CHASE_LAYOUT)
    driver.press(*keys, "a", "h")
    driver.wait_for_text(
        f"(?s)Steps 3.*The Minotaur caught you: {explanation}.*u undo +Enter try again"
    )
    driver.press("u")
    assert "caught" not in driver.text and "practice" not in driver.text
    driver.press(keys[-1], "enter")
    driver.wait_for_text("Steps 0 .*practice")


def test_last_turn_can_be_replayed(start_level):
    driver = start_level(CHASE_LAYOUT)
    driver.press(*"dd", "x")
    before = find_minotaur_column(driver), driver.locate_text("P")
    driver.press("a", "x", " ")
    assert (find_minotaur_column(driver), driver.locate_text("P")) == before
    driver.wait(2)
    assert find_minotaur_column(driver) < before[0] and "caught" in driver.text


def test_caught_game_is_continued_as_it_was_left(start_level, start_in_process):
    start_level(CHASE_LAYOUT).press(*"ddd", "q")
    driver = start_in_process()
    driver.press("enter")
    driver.wait_for_text("The Minotaur caught you")


def test_i_says_when_the_position_is_lost(start_level):
    driver = start_level("T..P....M")
    driver.press("d", "i")
    driver.wait_for_text("position is lost")


def test_minotaur_is_visible_in_fog(start_level):
    assert find_minotaur_column(start_level("P.T#..M", "--fog"))


@pytest.mark.parametrize("options", ["--minotaur", "--keys 3 --minotaur --mud 10 --goal escape"])
def test_following_hints_wins_at_the_least_cost(start_in_process, home, options):
    driver = start_in_process("play", "--seed", "hints", "--size", "8x6", *options.split())
    steps = len(find_winning_keys(build_displayed_maze(driver)))
    for _ in range(0, steps, 5):
        driver.press("i")
        driver.press(*(KEY_BY_LABEL[key] for key in driver.rows[-2].split(":")[1].split()))
    driver.wait_for_text("★")
    [result] = load_stored_documents(home, "results/*.json")
    assert result["cost"] == result["best"]


def test_plan_says_when_to_wait(start_in_process):
    candidates = (
        start_in_process("play", "--seed", seed, "--size", "6x6", "--minotaur")
        for seed in range(60)
    )
    driver = next(
        candidate
        for candidate in candidates
        if " " in find_winning_keys(build_displayed_maze(candidate))
    )
    keys = find_winning_keys(build_displayed_maze(driver))
    wait_index = keys.index(" ")
    driver.press(*keys[:wait_index], "i")
    driver.wait_for_text("Wait here.*: Space")
    driver.press(" ", *keys[wait_index + 1 :])
    driver.wait_for_text("You found")


def test_door_names_its_key_and_the_status_line_shows_what_is_held(start_level):
    driver = start_level("yx.PYXT")
    driver.press("d")
    driver.wait_for_text("Door B is locked: you need key b")
    driver.press("A")
    driver.wait_for_text("(?s)Steps 2 +0:00 +key a .*You have key a")
    driver.press("A")
    driver.wait_for_text("key a +key b")
    driver.press("D", "D", "D")
    driver.wait_for_text(r"Fewest possible +9\b")
