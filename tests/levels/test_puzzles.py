"""In each level with keys or the Minotaur, the direct path fails and the description holds."""

from itertools import pairwise

import networkx
import pytest

from mazegame.model.jobs import run_job
from mazegame.model.rules import (
    ACTIONS,
    WAIT,
    apply_action,
    create_initial_state,
    is_won,
    iter_transitions_along_path,
)
from mazegame.model.search.execution import find_optimal_path_job
from tests.levels.bundled import MAZES
from tests.support.mazes import build_digraph

KEY_LEVEL_IDS = [level_id for level_id, maze in MAZES.items() if maze.key_door_pairs]
MINOTAUR_LEVEL_IDS = [level_id for level_id, maze in MAZES.items() if maze.minotaur is not None]


def copy_maze(maze, **attributes):
    maze_copy = maze.copy()
    for name, value in attributes.items():
        setattr(maze_copy, name, value)
    return maze_copy


def find_optimal_path(maze, state=None):
    return run_job(find_optimal_path_job(maze, state))


def simulate_path(maze, path):
    """Return the state after `path`, or None if a door or the Minotaur stops it."""
    state = create_initial_state(maze)
    states = [
        state,
        *(transition.state for transition in iter_transitions_along_path(maze, state, path)),
    ]
    return states[-1] if len(states) == len(path) and not states[-1].is_caught else None


def can_win(maze, actions=ACTIONS, avoided_cell=None):
    states = [create_initial_state(maze)]
    visited_states = set(states)
    for state in states:
        for next_state in (apply_action(maze, state, action) for action in actions):
            if next_state and next_state not in visited_states and next_state.cell != avoided_cell:
                visited_states.add(next_state)
                states.append(next_state)
    return any(is_won(maze, state) for state in states)


def test_twelve_levels_have_keys_or_minotaur():
    assert len({*KEY_LEVEL_IDS, *MINOTAUR_LEVEL_IDS}) == 12


@pytest.mark.parametrize("level_id", KEY_LEVEL_IDS)
def test_walking_straight_to_the_treasure_fails_and_every_key_is_needed(level_id):
    maze = MAZES[level_id]
    assert (
        simulate_path(maze, find_optimal_path(copy_maze(maze, key_door_pairs=(), minotaur=None)))
        is None
    )
    assert not any(can_win(maze, avoided_cell=pair.key) for pair in maze.key_door_pairs)


@pytest.mark.parametrize("level_id", MINOTAUR_LEVEL_IDS)
def test_minotaur_catches_player_who_ignores_him(level_id):
    maze = MAZES[level_id]
    direct_path = find_optimal_path(copy_maze(maze, minotaur=None))
    assert simulate_path(maze, direct_path) is None
    assert len(find_optimal_path(maze)) > len(direct_path)


def test_minotaur_levels_have_increasing_solution_lengths():
    steps = [
        len(find_optimal_path(MAZES[level_id]))
        for level_id in ("lure", "horns", "grab", "bullring", "asterion")
    ]
    assert steps == sorted(steps) and steps[0] < 15 and steps[-1] > 60


def test_the_strongrooms_open_one_after_another():
    maze = MAZES["strongrooms"]
    for pair, next_pair in pairwise(maze.key_door_pairs):
        assert not can_win(copy_maze(maze, targets=(next_pair.key,)), avoided_cell=pair.door)


def test_fetching_the_nearest_key_first_misses_par():
    maze = MAZES["errands"]
    steps = networkx.shortest_path_length(build_digraph(maze), maze.start)
    nearest = min(maze.key_index_by_cell, key=steps.get)
    state = simulate_path(maze, networkx.shortest_path(build_digraph(maze), maze.start, nearest))
    assert steps[nearest] + len(find_optimal_path(maze, state)) - 1 > maze.level_options.par
    assert [cell for cell in find_optimal_path(maze) if cell in maze.key_index_by_cell][
        -1
    ] == nearest


def test_a_key_left_behind_a_portal_is_lost():
    maze = MAZES["luggage"]
    for destination in maze.portals.values():
        assert (
            find_optimal_path(maze, create_initial_state(maze)._replace(cell=destination)) is None
        )


def test_patience_cannot_be_won_without_waiting():
    assert not can_win(MAZES["patience"], [action for action in ACTIONS if action != WAIT])


def test_threshold_door_is_needed_only_with_minotaur():
    maze = MAZES["threshold"]
    (door,) = maze.door_index_by_cell
    assert can_win(copy_maze(maze, minotaur=None), avoided_cell=door)
    assert not can_win(maze, avoided_cell=door)


def test_vanishing_act_portal_is_needed_only_with_minotaur():
    maze = MAZES["vanish"]
    assert find_optimal_path(copy_maze(maze, portals={})) is None
    assert find_optimal_path(copy_maze(maze, portals={}, minotaur=None))


def test_shortest_path_to_treasure_in_grab_prevents_escape():
    maze = MAZES["grab"]
    treasure_path = find_optimal_path(
        copy_maze(maze, level_options=maze.level_options._replace(escape=False))
    )
    state = simulate_path(maze, treasure_path)
    assert state.has_treasure and find_optimal_path(maze, state) is None


def test_the_bullring_is_won_by_going_to_both_sides_of_it():
    maze = MAZES["bullring"]
    assert {0, maze.width - 1} <= {cell % maze.width for cell in find_optimal_path(maze)}
