"""Solvers' results, with networkx as the oracle."""

from itertools import pairwise
from math import sqrt
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame.model.editor import create_blank_maze
from mazegame.model.grid.maze import LEFT, UP
from mazegame.model.jobs import run_job
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import find_optimal_path_job, solve_job
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.heuristics import HEURISTICS, MAX_INDIVIDUAL_TARGETS
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from tests.support.mazes import (
    ORDERS,
    build_digraph,
    compute_min_cost,
    generate_maze,
    generate_random_field,
    generate_random_maze,
    is_valid_path,
    limit_examples,
    parse_maze,
    run_solver,
)

WALL_FOLLOWERS = ("left-hand", "right-hand")
GRAPH_SOLVERS = [name for name, solver in SOLVERS.items() if not solver.find_incompatibility(None)]
FOUR_MOVE_SOLVERS = [
    name
    for name, solver in SOLVERS.items()
    if not solver.find_incompatibility(create_blank_maze(2, 2))
]
COMPLETE_SOLVERS = [
    name for name in FOUR_MOVE_SOLVERS if SOLVERS[name].guarantee is not PathGuarantee.NONE
]


def assert_guarantee_holds(solver, problem, graph):
    outcome = run_job(solve_job(solver, problem))
    guarantee = solver.get_effective_guarantee(problem.graph.options)
    _, start, targets = problem
    path, min_cost = outcome.path, compute_min_cost(graph, start, targets)
    if path is None:
        assert outcome.gave_up == (guarantee is PathGuarantee.NONE), solver.name
        assert min_cost is None or outcome.gave_up, solver.name
        return
    assert is_valid_path(graph, path, start, targets), solver.name
    cost = sum(graph.edges[move]["weight"] for move in pairwise(path))
    assert outcome.cost == pytest.approx(cost), solver.name
    if guarantee is PathGuarantee.FEWEST:
        assert outcome.step_count == compute_min_cost(graph, start, targets, weight=None), (
            solver.name
        )
    if guarantee is PathGuarantee.CHEAPEST:
        assert cost == pytest.approx(min_cost), solver.name


def assert_all_guarantees_hold(maze, options):
    graph, original = build_digraph(maze, options.moves), maze.copy()
    for solver in SOLVERS.values():
        if not solver.find_incompatibility(maze, options):
            assert_guarantee_holds(solver, create_maze_problem(maze, options), graph)
    assert maze == original


@pytest.mark.parametrize("portals", [False, True])
@limit_examples(200)
@given(st.integers(0, 10**9), ORDERS)
def test_guarantees_hold_with_cycles_costs_and_multiple_targets(portals, seed, order):
    assert_all_guarantees_hold(generate_random_maze(seed, portals=portals), SearchOptions(order))


@pytest.mark.parametrize(("costs", "portals"), [([1], 0), (range(1, 10), 0), ([1, 2], 3)])
def test_guarantees_hold_with_diagonals_and_any_heuristic(costs, portals):
    for seed in range(80):
        random = Random(seed)
        order = "".join(random.sample("rdlu", 4))
        heuristic, weight = random.choice([None, *HEURISTICS]), random.choice([1, 1, 0.5, 2])
        options = SearchOptions(order, random.choice([4, 8, 8]), heuristic, weight)
        assert_all_guarantees_hold(generate_random_field(random, 7, costs, portals), options)


def test_jump_point_search_is_optimal_on_larger_grids():
    for seed in range(150):
        maze = generate_random_field(Random(seed), 22)
        problem = create_maze_problem(maze, SearchOptions(moves=8))
        assert_guarantee_holds(SOLVERS["jump-point"], problem, build_digraph(maze, moves=8))


def test_jump_point_search_skips_open_cells():
    maze = parse_maze("P" + "." * 29 + " " + ("." * 30 + " ") * 9 + "." * 29 + "T")
    outcome = run_job(
        solve_job(SOLVERS["jump-point"], create_maze_problem(maze, SearchOptions(moves=8)))
    )
    assert (outcome.visited_count, outcome.cost) == (3, pytest.approx(19 + 10 * sqrt(2)))


@pytest.mark.parametrize(
    ("options", "can_overestimate"),
    [
        (SearchOptions(), False),
        (SearchOptions(moves=8), False),
        (SearchOptions(moves=8, heuristic="manhattan"), True),
        (SearchOptions(moves=8, heuristic="manhattan", weight=0.7), False),
        (SearchOptions(moves=8, heuristic="euclidean"), False),
        (SearchOptions(heuristic="chebyshev", weight=1.1), True),
        (SearchOptions(heuristic="zero", weight=9), False),
    ],
)
def test_inadmissible_heuristic_is_detected(options, can_overestimate):
    assert SOLVERS["astar"].can_be_suboptimal(options) == can_overestimate
    assert not SOLVERS["dijkstra"].can_be_suboptimal(options)


def test_astar_is_optimal_with_inconsistent_admissible_heuristic():
    adjacency = {"s": {"a": 1, "b": 3}, "a": {"b": 1}, "b": {"t": 5}}
    options = SearchOptions(heuristic=lambda node, _: 6 if node == "a" else 0)
    problem = SearchProblem(AdjacencyGraph(adjacency, options), "s", ["t"])
    assert run_job(solve_job(SOLVERS["astar"], problem)).path == ["s", "a", "b", "t"]


@limit_examples(150)
@given(
    st.dictionaries(
        st.integers(-1, 7), st.dictionaries(st.integers(-1, 8), st.sampled_from([0, 0.5, 1, 2, 7]))
    )
)
def test_guarantees_hold_on_weighted_adjacency_list(adjacency):
    adjacency = {0: {}, 5: {}} | adjacency
    graph = networkx.DiGraph()
    graph.add_nodes_from(adjacency)
    for node, costs in adjacency.items():
        graph.add_weighted_edges_from((node, other, costs[other]) for other in costs)
    for name in GRAPH_SOLVERS:
        assert_guarantee_holds(
            SOLVERS[name], SearchProblem(AdjacencyGraph(adjacency), 0, [5]), graph
        )


@pytest.mark.parametrize("name", [*COMPLETE_SOLVERS, *WALL_FOLLOWERS])
def test_solver_finds_unique_path_in_perfect_maze(name):
    for seed in range(5):
        maze = generate_maze(9, 7, seed, "kruskal", start=(3, seed))
        expected = networkx.shortest_path(build_digraph(maze), maze.start, *maze.targets)
        assert run_solver(name, maze).path == expected


@pytest.mark.parametrize("portals", [False, True])
@pytest.mark.parametrize("target_count", [1, 3, MAX_INDIVIDUAL_TARGETS + 1])
def test_grid_heuristic_is_consistent(portals, target_count):
    random = Random(target_count)
    for _ in range(10):
        maze = create_blank_maze(12, 12)
        targets = random.sample(range(40, 100), target_count)
        maze.portals = dict(random.sample(range(144), 2) for _ in range(6 * portals))
        heuristic = GridGraph(maze).create_heuristic(targets)
        assert not any(map(heuristic, targets)) and any(map(heuristic, range(144)))
        assert all(heuristic(a) <= 1 + heuristic(b) for a, b in build_digraph(maze).edges)


@pytest.mark.parametrize("name", GRAPH_SOLVERS)
def test_portal_is_directed(name):
    assert run_solver(name, parse_maze("Pa#bT", portals=["ab"])).path == [0, 1, 3, 4]
    assert run_solver(name, parse_maze("Pa#bT", portals=["ba"])).path is None


@pytest.mark.parametrize("name", WALL_FOLLOWERS)
def test_wall_follower_gives_up_on_island(name):
    maze = parse_maze("P...... ....... ..###.. ..#T... ..###.. ....... .......")
    assert run_solver(name, maze) == (None, None, 24, True)


@pytest.mark.parametrize("name", FOUR_MOVE_SOLVERS)
def test_expansions_are_bounded_on_unsolvable_open_grid(name):
    maze = create_blank_maze(14, 14)
    for side in (LEFT, UP):
        maze.set_side_open(len(maze) - 1, side, is_open=False)
    outcome = run_solver(name, maze)
    iteration_count = 28 if SOLVERS[name].is_slow else 1
    assert outcome.path is None
    assert outcome.visited_count <= len(maze) * iteration_count * (2 if name == "dead-end" else 1)


def test_ida_star_iterations_are_bounded_by_path_cost():
    maze = generate_maze(20, 20, 1, "obstacles", mud=50)
    outcome = run_solver("ida-star", maze)
    assert outcome.visited_count <= len(maze) * maze.compute_path_cost(outcome.path)


def test_dstar_lite_expands_less_than_full_replanning():
    maze = generate_maze(30, 30, 2, "obstacles")
    outcome = run_solver("dstar-lite", maze)
    assert outcome.visited_count < 3 * len(maze) < len(outcome.path) * len(maze) / 10


def test_optimal_path_avoids_mud():
    maze = parse_maze("P~T ...")
    assert run_job(find_optimal_path_job(maze)) == [0, 3, 4, 5, 2]
