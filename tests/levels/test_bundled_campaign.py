"""Invariants of the bundled campaign and of each of its levels."""

import re
from pathlib import Path

import networkx
import pytest

from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY
from mazegame.formats.readers import read_maze_file
from mazegame.model.game.game import Game
from mazegame.model.game.score import compute_par_job, create_game_result
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from tests.levels.bundled import CAMPAIGN_DIRECTORY, MAZES
from tests.support.mazes import build_digraph

parametrize_levels = pytest.mark.parametrize("maze", MAZES.values(), ids=MAZES)


def test_campaign_has_one_root_and_one_leaf_with_branches_between():
    levels = CAMPAIGN_DIRECTORY.campaign.levels.values()
    tiers = CAMPAIGN_DIRECTORY.campaign.tiers
    assert len(levels) >= 25
    assert len(tiers[0]) == len(tiers[-1]) == 1
    assert max(map(len, tiers)) == 5
    assert any(len(level.requires) > 1 for level in levels)


def test_every_level_but_the_last_is_a_prerequisite():
    required = {
        level_id
        for level in CAMPAIGN_DIRECTORY.campaign.levels.values()
        for level_id in level.requires
    }
    assert set(MAZES) - required == {"asterion"}


def test_directory_holds_exactly_the_listed_levels_with_their_names():
    file_paths = [
        file_path
        for file_path in Path(BUNDLED_CAMPAIGN_DIRECTORY).glob("*.json")
        if file_path.stem != "campaign"
    ]
    names = {file_path.stem: read_maze_file(str(file_path)).maze.name for file_path in file_paths}
    assert names == {level.id: level.name for level in CAMPAIGN_DIRECTORY.campaign.levels.values()}


@parametrize_levels
def test_level_fits_an_80x24_window(maze):
    width, height = (39, 20) if maze.is_tiled else (19, 10)
    assert maze.width <= width and maze.height <= height
    assert 0 < len(maze.name) <= 16
    assert 0 < len(maze.description) <= 70


@parametrize_levels
def test_level_is_winnable_within_a_par_near_the_optimum(maze):
    game = Game(maze)
    game.follow_path(run_job(find_optimal_path_job(maze)))
    assert game.is_won
    assert (
        game.cost <= maze.level_options.par <= game.cost * (1.7 if maze.level_options.fog else 1.2)
    )
    assert create_game_result(game, run_job(compute_par_job(maze)), "", "").stars == 3


@parametrize_levels
def test_description_does_not_suggest_an_assist_that_costs_stars(maze):
    assert not re.search(r"\b[hi]\b", maze.description)


@parametrize_levels
def test_every_floor_cell_is_reachable_and_can_reach_the_goal(maze):
    graph = build_digraph(maze)
    assert networkx.descendants(graph, maze.start) | {maze.start} == set(graph)
    for goal in (*maze.targets, maze.exit) if maze.level_options.escape else maze.targets:
        assert networkx.ancestors(graph, goal) | {goal} == set(graph)


def test_first_fifteen_levels_require_no_later_level():
    levels = list(CAMPAIGN_DIRECTORY.campaign.levels.values())[:15]
    assert {level_id for level in levels for level_id in level.requires} < {
        level.id for level in levels
    }
    assert levels[-1].id == "citadel"


@pytest.mark.parametrize(
    "strand",
    [
        ["lure", "patience", "horns", "threshold", "bullring"],
        ["latchkey", "strongrooms", "errands", "luggage"],
    ],
)
def test_strand_needs_only_the_first_level_and_its_own(strand):
    for index, level_id in enumerate(strand):
        assert CAMPAIGN_DIRECTORY.campaign.are_prerequisites_won(
            level_id, ["dead-ends", *strand[:index]]
        )
