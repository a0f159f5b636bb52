import json
import shutil

import pytest

from mazegame.formats.campaign_directory import (
    BUNDLED_CAMPAIGN_DIRECTORY,
    MAX_LEVELS,
    CampaignDirectory,
)
from mazegame.formats.readers import read_maze_file
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.view.play.campaign_tree import MAX_LABEL_WIDTH, compute_unlock_tree_layout
from tests.levels.bundled import MAZES
from tests.support.drivers import convert_path_to_keys, find_winning_keys


@pytest.fixture
def campaign_directory(tmp_path, corridor):
    campaign_directory = tmp_path / "class"
    campaign_directory.mkdir()
    prerequisites = {"a": [], "b": ["a"], "c": ["a"], "d": ["b", "c"]}
    levels = [
        {"id": level_id, "name": level_id.upper() * 3, "requires": prerequisites[level_id]}
        for level_id in prerequisites
    ]
    (campaign_directory / "campaign.json").write_text(json.dumps(levels))
    for level_id in prerequisites:
        shutil.copy(corridor, campaign_directory / f"{level_id}.txt")
    return campaign_directory


def test_whole_bundled_campaign_can_be_played_through(start_in_process):
    mazes = {maze.name: maze for maze in MAZES.values()}
    driver = start_in_process()
    driver.open_from_menu("Campaign")
    for _ in range(len(mazes)):
        driver.press("enter")
        maze = mazes[driver.rows[0].split("   ")[0].strip()]
        assert maze.description in driver.text
        driver.press(
            *convert_path_to_keys(
                list(map(maze.cell_to_position, run_job(find_optimal_path_job(maze))))
            )
        )
        driver.wait(2)
        driver.wait_for_text("(You found the treasure|You escaped) +★★★")
        driver.press("enter")
    driver.wait_for_text("You have won every level")
    driver.wait_for_text("Every star is yours")
    driver.press("enter")
    driver.wait_for_text(f"Won {len(mazes)} of {len(mazes)}\\b")


def test_level_unlocks_only_when_both_prerequisites_are_won(start_in_process, campaign_directory):
    driver = start_in_process("play", campaign_directory)
    driver.press("enter", "S", "space", "enter", "enter", "S", "space", "enter", "end", "enter")
    driver.wait_for_text("Locked: first win CCC")
    driver.press("up", "enter", "S", "space", "enter", "enter")
    driver.wait_for_text(r"DDD +Steps 0\b")


def test_progress_is_kept_when_directory_moves(start_app, campaign_directory):
    driver = start_app("play", campaign_directory)
    driver.wait_for_text(r"Won 0 of 4\b")
    driver.press("enter", "S")
    driver.wait_for_text("You found")
    start_app(
        "play", campaign_directory.rename(campaign_directory.with_name("moved"))
    ).wait_for_text("AAA ★★★")


def test_level_continued_from_the_menu_leads_back_to_its_campaign(
    start_in_process, campaign_directory
):
    start_in_process("play", campaign_directory).press("enter", "s", "q")
    driver = start_in_process()
    driver.press("enter", "S", "space", "enter")
    driver.wait_for_text(r"Won 1 of 4\b")


@pytest.mark.parametrize(
    "requirements",
    [range, lambda index: range(min(index, 100)) if index >= 100 else ()],
    ids=["all-earlier", "broad"],
)
def test_largest_campaigns_open_with_few_lines_to_draw(
    start_in_process, campaign_directory, requirements
):
    levels = [
        {"id": str(index), "file": "a.txt", "requires": list(map(str, requirements(index)))}
        for index in range(MAX_LEVELS)
    ]
    (campaign_directory / "campaign.json").write_text(json.dumps(levels))
    driver = start_in_process("play", campaign_directory)
    driver.wait_for_text(f"Won 0 of {MAX_LEVELS}\\b")
    driver.press("end")
    driver.wait_for_text("Locked: first win")
    campaign = CampaignDirectory(str(campaign_directory)).campaign
    assert len(compute_unlock_tree_layout(campaign, MAX_LABEL_WIDTH).lines) <= 2 * MAX_LEVELS


def test_up_and_down_follow_the_tree_and_left_and_right_the_row(start_in_process):
    driver = start_in_process("play", BUNDLED_CAMPAIGN_DIRECTORY)
    driver.press("down", "down", "down")
    driver.wait_for_text("Locked: first win Strongrooms")
    driver.press("left")
    driver.wait_for_text("Locked: first win The Ford")


def test_preview_shows_a_levels_walls_only_once_it_has_been_won(start_in_process):
    def count_walls():
        return driver.text.count("│")

    driver = start_in_process("play", BUNDLED_CAMPAIGN_DIRECTORY, size=(130, 38))
    hidden_wall_count = count_walls()
    driver.press("enter", "esc")
    driver.wait_for_text("Won 0 of")
    assert count_walls() == hidden_wall_count
    driver.press(
        "enter",
        *find_winning_keys(read_maze_file(f"{BUNDLED_CAMPAIGN_DIRECTORY}/dead-ends.json").maze),
        " ",
        "esc",
    )
    driver.wait_for_text("Won 1 of")
    assert count_walls() > hidden_wall_count + 10


@pytest.fixture
def campaign_with_tip(campaign_directory):
    shutil.copy(f"{BUNDLED_CAMPAIGN_DIRECTORY}/lure.json", campaign_directory)
    (campaign_directory / "campaign.json").write_text('[{"id": "lure", "tip": "Go round."}]')
    return campaign_directory


@pytest.mark.parametrize(
    "keys",
    [["t"], ["down", "right", "right", "right"], [" ", "r"]],
    ids=["ask", "caught", "restart"],
)
def test_tip_is_hidden_until_the_player_fails_or_asks(start_in_process, campaign_with_tip, keys):
    driver = start_in_process("play", campaign_with_tip)
    driver.press("enter")
    assert "M takes two steps" in driver.text and "Go round" not in driver.text
    driver.press(*keys)
    driver.wait_for_text(r"Go\s+round")
    assert "assisted" not in driver.text


def test_resumed_level_keeps_its_tip(start_in_process, campaign_with_tip):
    start_in_process("play", campaign_with_tip).press("enter", "q")
    driver = start_in_process()
    driver.press("enter", "t")
    assert "Tip: Go round." in driver.text
