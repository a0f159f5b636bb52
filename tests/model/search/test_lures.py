"""Lures in a solution."""

import pytest

from mazegame.model.grid.level_code import decode_level_code
from mazegame.model.grid.maze import DOWN, RIGHT, Maze
from mazegame.model.jobs import run_job
from mazegame.model.rules import create_initial_state, is_won, iter_transitions_along_path
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.model.search.lures import (
    Lure,
    find_lures_in_minotaur_path,
    find_minotaur_lures_along_path,
    truncate_path_at_next_lure,
)

THREE_LURE_PUZZLE = "6x6Lad8zzxzqy8wy0161da"
POCKET_PATH = [13, 14, 15, 11, 7, 3, 2, 1, 5, 4]


def create_pocket_maze():
    """On `POCKET_PATH`, the Minotaur enters cell 9 on turn 3 and stays there."""
    maze = Maze(4, 4)
    maze.connect_floor_cells()
    for cell, side in [(12, RIGHT), (9, RIGHT), (5, RIGHT), (5, DOWN), (10, DOWN)]:
        maze.set_side_open(cell, side, is_open=False)
    maze.start, maze.targets, maze.minotaur = 13, (4,), 12
    return maze


@pytest.mark.parametrize(
    ("minotaur_path", "expected"),
    [
        ([], []),
        ([1, 1, 1, 1, 1], []),
        ([1, 2, 2, 2, 3], []),
        ([1, 2, 2, 2, 2, 3], [Lure(2, 1, 4)]),
        ([1, 1, 2, 2, 2, 2, 1, 1, 1, 1, 1], [Lure(2, 2, 5), Lure(1, 6, 10)]),
    ],
)
def test_lure_is_a_move_followed_by_three_stationary_turns(minotaur_path, expected):
    assert find_lures_in_minotaur_path(minotaur_path) == expected


def test_path_is_truncated_where_the_minotaur_stops():
    maze = create_pocket_maze()
    state = create_initial_state(maze)
    assert find_minotaur_lures_along_path(maze, state, POCKET_PATH) == [Lure(9, 3, 9)]
    assert truncate_path_at_next_lure(maze, state, POCKET_PATH) == [13, 14, 15, 11]


def test_path_is_complete_without_a_minotaur():
    maze = create_pocket_maze()
    maze.minotaur = None
    assert truncate_path_at_next_lure(maze, create_initial_state(maze), POCKET_PATH) == POCKET_PATH


@pytest.mark.parametrize("path", [[13, 12], [13, 0], [13, 9, 8, 4]])
def test_illegal_path_is_refused(path):
    maze = create_pocket_maze()
    with pytest.raises(ValueError, match="illegal move"):
        find_minotaur_lures_along_path(maze, create_initial_state(maze), path)


def test_following_each_hint_wins_with_one_hint_per_lure_and_a_last_one():
    maze = decode_level_code(THREE_LURE_PUZZLE)
    state, hint_count = create_initial_state(maze), 0
    while not is_won(maze, state):
        path = run_job(find_optimal_path_job(maze, state))
        *_, last = iter_transitions_along_path(
            maze, state, truncate_path_at_next_lure(maze, state, path)
        )
        state = last.state
        hint_count += 1
    assert hint_count == 4
