"""Generated keys, doors and Minotaurs."""

from itertools import islice
from random import Random

import networkx
import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation import piece_placement
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import (
    MazeBuilder,
    build_maze_job,
    create_playback_builder_job,
)
from mazegame.model.generation.generator import ADD_WALL
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import solve_optimally_job
from tests.support.mazes import build_digraph, generate_maze


@pytest.fixture
def fewer_attempts(monkeypatch):
    """For tests that need attempts to fail, but not thousands of them."""
    monkeypatch.setattr(piece_placement, "MAX_ATTEMPTS", 200)


def compute_minotaur_delay(maze):
    """Return the steps that the Minotaur adds to the cheapest win."""
    plain_maze = maze.copy()
    plain_maze.minotaur = None
    return (
        run_job(solve_optimally_job(maze)).step_count
        - run_job(solve_optimally_job(plain_maze)).step_count
    )


def choose_random_options(random, width, height):
    return {
        "loops": random.choice([0, 30, 100]),
        "mud": random.choice([0, 30]),
        "escape": random.random() < 0.5,
        "start": random.choice([None, (height - 1, 0)]),
        "target": random.choice([None, (0, width - 1)]),
    }


@pytest.mark.parametrize("name", GENERATORS)
def test_doors_block_the_path_and_keys_are_off_it(name):
    random = Random(name)
    for keys, size in ((1, (4, 3)), (2, (14, 2)), (3, (8, 5)), (3, (12, 8)), (2, (20, 12))):
        maze = generate_maze(*size, keys, name, keys=keys, **choose_random_options(random, *size))
        graph = build_digraph(maze)
        (target,) = maze.targets
        assert networkx.is_strongly_connected(graph) and maze.exit in graph
        assert (
            len({*maze.key_index_by_cell, *maze.door_index_by_cell} - maze.endpoint_letters.keys())
            == 2 * keys
        )
        start_distances, target_distances = (
            networkx.shortest_path_length(graph, endpoint) for endpoint in (maze.start, target)
        )
        for key, door in maze.key_door_pairs:
            graph_without_door = networkx.restricted_view(graph, [door], [])
            assert not networkx.has_path(graph_without_door, maze.start, target)
            assert start_distances[key] + target_distances[key] > start_distances[target]
        assert run_job(solve_optimally_job(maze)).path


@pytest.mark.parametrize("name", GENERATORS)
def test_minotaur_maze_is_winnable_only_by_a_longer_path(name):
    random = Random(name)
    for keys in range(3):
        maze = generate_maze(
            12, 8, keys, name, keys=keys, minotaur=True, **choose_random_options(random, 12, 8)
        )
        assert maze.minotaur not in {
            *maze.endpoint_letters,
            *maze.key_index_by_cell,
            *maze.door_index_by_cell,
        }
        assert compute_minotaur_delay(maze) >= 4


@pytest.mark.parametrize(("size", "escape"), [((2, 2), False), ((3, 3), True), ((2, 12), True)])
def test_very_small_minotaur_maze_is_winnable(size, escape):
    for seed in range(2):
        maze = generate_maze(*size, seed, minotaur=True, escape=escape)
        assert maze.minotaur is not None and run_job(solve_optimally_job(maze)).path


def test_minotaur_never_blocks_the_target_permanently():
    assert all(
        run_job(solve_optimally_job(generate_maze(4, 3, seed, minotaur=True))).path
        for seed in range(12)
    )


def test_maze_is_winnable_when_a_door_is_a_shortcut_to_its_own_key():
    for seed in range(6, 9):
        assert run_job(
            solve_optimally_job(generate_maze(8, 5, seed, "obstacles", keys=3, minotaur=True))
        ).path


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (MazeSpec(51, 50, 0, minotaur=True), "2,500 cells at most, and 51x50 has 2,550"),
        (MazeSpec(5, 5, 0, keys=3), "it takes 36 cells to hide 3 keys, and 5x5 has 25"),
    ],
)
def test_unsuitable_size_is_refused_before_building(spec, message):
    with pytest.raises(MazeError, match=message):
        MazeBuilder(spec)


def test_endpoints_too_close_for_a_door_are_refused(fewer_attempts):
    with pytest.raises(MazeError, match="no room for 1 door between the start and the target"):
        generate_maze(4, 3, keys=1, target=(0, 0))


@pytest.mark.parametrize("name", ["backtracker", "obstacles"])
def test_every_build_step_can_be_undone_across_failed_attempts(name, fewer_attempts):
    builder = MazeBuilder(MazeSpec(8, 6, 1, name, mud=20, keys=3, minotaur=True))
    maze = builder.maze
    steps = []
    blank_maze = maze.copy()
    while step := list(islice(builder.steps, 1)):
        builder.apply_steps(step)
        steps += step
    assert builder.is_complete and len(steps) > 10 * len(maze)
    assert maze.is_tiled or ADD_WALL in (event for event, *_ in steps)
    for step in reversed(steps):
        builder.undo_step(step)
    assert (maze.open_sides, maze.costs) == (blank_maze.open_sides, blank_maze.costs)


@pytest.mark.parametrize("name", ["backtracker", "obstacles", "division"])
def test_prepared_builder_gives_the_same_maze_in_one_attempt(name, fewer_attempts):
    spec = MazeSpec(8, 6, 1, name, mud=20, keys=3, minotaur=True)
    builder = run_job(create_playback_builder_job(spec))
    attempt = builder.attempt
    assert attempt.attempt_index > 0
    assert run_job(builder.build_job()) == run_job(build_maze_job(spec))
    assert builder.attempt == attempt
