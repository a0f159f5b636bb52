from random import Random

import pytest

from mazegame.model.game.fog_explorer import ExplorationCache, FogExplorer, compute_fog_par_job
from mazegame.model.jobs import run_job
from mazegame.model.rules import is_won
from mazegame.model.search.execution import solve_optimally_job
from tests.support.mazes import generate_maze, generate_random_maze, parse_maze


def simulate_explorer_job(maze, seed, cost_limit=10**6):
    return FogExplorer(ExplorationCache(maze), Random(seed)).explore_job(cost_limit)


def collect_explorer_costs(maze):
    return {run_job(simulate_explorer_job(maze, seed)) for seed in range(8)}


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("....P.T #.#####", {2}),  # the treasure is in sight
        ("....P. #####. ####T.", {4}),  # a dead end that can be seen is not walked
        ("x..PX. #####T", {9}),  # nor is a key left lying
    ],
)
def test_explorer_uses_visible_cells(layout, expected):
    assert collect_explorer_costs(parse_maze(layout)) == expected


def test_explorer_turns_back_when_the_glow_is_colder():
    assert collect_explorer_costs(parse_maze("..P.. .###. ..#T.")) == {5, 7}


def test_explorer_undoes_jump_into_dead_end():
    assert collect_explorer_costs(parse_maze("Pa..#b ###.## ###.T#", portals=["ab"])) == {7}


def test_explorer_wins_every_solvable_maze():
    for seed in range(150):
        maze = generate_random_maze(seed, portals=True)
        maze.exit = maze.start
        maze.level_options = maze.level_options._replace(escape=seed % 2 == 1)
        optimal_cost = run_job(solve_optimally_job(maze)).cost
        explorer = FogExplorer(ExplorationCache(maze), Random(seed))
        while not is_won(maze, explorer.state) and (
            transitions := run_job(explorer.plan_next_path_job())
        ):
            explorer.follow_path_until_discovery(transitions)
        assert is_won(maze, explorer.state) == (optimal_cost is not None), seed
        assert explorer.cost >= (optimal_cost or 0)


def test_most_explorers_are_within_par():
    within_par_count = 0
    for seed in range(10):
        maze = generate_maze(12, 8, seed, "kruskal")
        par = run_job(compute_fog_par_job(maze, 0))
        within_par_count += sum(
            run_job(simulate_explorer_job(maze, 100 + seed_offset)) <= par
            for seed_offset in range(5)
        )
    assert within_par_count >= 40


def test_explorer_stops_past_cost_limit():
    maze = generate_maze(40, 40, 1, "kruskal")
    assert 20 < run_job(simulate_explorer_job(maze, 0, cost_limit=20)) < 60


def test_par_in_fog_adds_the_detour_that_the_minotaur_forces():
    maze = parse_maze("P..T ###M")
    assert run_job(compute_fog_par_job(maze, optimal_cost=10)) == 10 and maze.minotaur is not None
    assert (
        run_job(compute_fog_par_job(parse_maze("..P.. .###. ..#T. ####M"), optimal_cost=8)) == 7 + 3
    )
