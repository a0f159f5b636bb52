"""The effects of each action."""

from functools import reduce

import pytest

from mazegame.model.grid.maze import RIGHT, SIDE_BY_LETTER
from mazegame.model.rules import (
    JUMP,
    WAIT,
    GameState,
    apply_action,
    compute_transition,
    create_initial_state,
    is_won,
    iter_transitions_along_path,
)
from tests.support.mazes import parse_maze

ACTION_BY_LETTER = SIDE_BY_LETTER | {"j": JUMP, ".": WAIT}


def apply_letters(maze, letters):
    def apply_letter(state, letter):
        return state and apply_action(maze, state, ACTION_BY_LETTER[letter])

    return reduce(apply_letter, letters, create_initial_state(maze))


def test_door_requires_its_key():
    maze = parse_maze("yxPXYT")
    assert apply_letters(maze, "r") is None
    assert apply_letters(maze, "lrr").cell == 3
    assert apply_letters(maze, "lrrr") is None
    assert is_won(maze, apply_letters(maze, "llrrrrr"))


def test_portal_does_not_bypass_door():
    assert apply_letters(parse_maze("P#XTx", portals=["PX"]), "j") is None


def test_escape_goal_is_won_at_the_exit_with_the_treasure():
    maze = parse_maze("PET", escape=True)
    assert [is_won(maze, apply_letters(maze, moves)) for moves in ("r", "rr", "rrl")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("layout", "position"),
    [
        ("P...T ..... ....M", (2, 2)),
        ("P...T ..... .M...", (1, 0)),
        ("P...T ..... ...#M", (1, 3)),
        ("P..#M T....", (0, 4)),
        ("P.~~M T....", (0, 2)),
        ("P..XM T...x", (0, 4)),
    ],
    ids=["across", "then down", "round a wall", "stuck", "through mud", "never into a door"],
)
def test_minotaur_takes_two_greedy_steps(layout, position):
    maze = parse_maze(layout)
    assert maze.cell_to_position(apply_letters(maze, ".").minotaur) == position


@pytest.mark.parametrize(
    ("layout", "moves"), [("PM.T", "r"), ("P.MT", "r"), ("P..MT", "r"), ("P.MT", ".")]
)
def test_capture_allows_no_further_action(layout, moves):
    maze = parse_maze(layout)
    assert apply_letters(maze, moves).is_caught
    assert apply_letters(maze, moves + ".") is None


def test_minotaur_does_not_move_after_win():
    maze = parse_maze("PTM")
    assert is_won(maze, apply_letters(maze, "r"))


def test_treasure_on_minotaur_cell_is_not_a_win():
    maze = parse_maze("PT")
    maze.minotaur = 1
    assert not is_won(maze, apply_letters(maze, "r"))


def test_wait_is_illegal_without_minotaur():
    assert apply_letters(parse_maze("PT"), ".") is None


def test_transition_has_action_cells_cost_and_state():
    maze = parse_maze("P~T")
    transition = compute_transition(maze, create_initial_state(maze), RIGHT)
    assert transition == (RIGHT, (1,), 5, GameState(1))


def test_matching_transitions_stops_at_first_illegal_step():
    maze = parse_maze("Pa#b.XTx", portals=["ab"])
    transitions = iter_transitions_along_path(maze, create_initial_state(maze), [0, 1, 3, 4, 5, 6])
    assert [transition.action for transition in transitions] == [RIGHT, JUMP, RIGHT]
