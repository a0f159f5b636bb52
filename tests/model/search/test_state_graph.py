"""Searching for the whole goal: the escape, keys and the Minotaur."""

from random import Random

import networkx
import pytest

from mazegame.model.grid.maze import SOLID, KeyDoorPair, LevelOptions
from mazegame.model.jobs import run_job
from mazegame.model.rules import (
    ACTIONS,
    apply_action,
    create_initial_state,
    is_won,
    iter_transitions_along_path,
)
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import find_optimal_path_job, solve_job, solve_optimally_job
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.model.search.statistics import compute_statistics_job
from tests.support.mazes import compute_min_cost, generate_random_maze, parse_maze


def generate_puzzle(seed):
    random = Random(seed)
    maze = generate_random_maze(seed, portals=random.random() < 0.3)
    free_cells = [
        cell for cell, cost in enumerate(maze.costs) if cost != SOLID and cell != maze.start
    ]
    random.shuffle(free_cells)
    if len(free_cells) >= 6:
        maze.exit = free_cells.pop()
        maze.level_options = LevelOptions(escape=random.random() < 0.6)
        maze.key_door_pairs = tuple(
            KeyDoorPair(free_cells.pop(), free_cells.pop())
            for _ in range(random.choice([0, 0, 1, 2]))
        )
        maze.minotaur = free_cells.pop() if random.random() < 0.4 else None
    return maze


def build_state_digraph(maze):
    """Return a networkx graph of every reachable state, and the goal states."""
    graph = networkx.DiGraph()
    frontier = [create_initial_state(maze)]
    graph.add_node(frontier[0])
    for state in frontier:
        for next_state in filter(None, (apply_action(maze, state, action) for action in ACTIONS)):
            if next_state not in graph:
                frontier.append(next_state)
            graph.add_edge(state, next_state, weight=maze.costs[next_state.cell])
    return graph, [state for state in graph if is_won(maze, state)]


def walk_path(maze, path):
    transitions = list(iter_transitions_along_path(maze, create_initial_state(maze), path))
    assert len(transitions) == len(path) - 1
    return transitions[-1].state if transitions else create_initial_state(maze)


def test_each_solver_keeps_its_guarantee_for_the_whole_goal():
    for seed in range(150):
        maze = generate_puzzle(seed)
        graph, goal_states = build_state_digraph(maze)
        cost, steps = (
            compute_min_cost(graph, create_initial_state(maze), goal_states, weight)
            for weight in ("weight", None)
        )
        assert run_job(compute_statistics_job(maze)).fewest_steps == steps
        for solver in SOLVERS.values():
            if solver.find_incompatibility(maze) or (solver.is_slow and len(graph) > 60):
                continue
            outcome = run_job(solve_job(solver, create_maze_problem(maze)))
            if outcome.path is None:
                assert cost is None or solver.guarantee is PathGuarantee.NONE, (seed, solver.name)
                continue
            assert is_won(maze, walk_path(maze, outcome.path)), (seed, solver.name)
            assert solver.guarantee is not PathGuarantee.CHEAPEST or outcome.cost == cost
            assert solver.guarantee is not PathGuarantee.FEWEST or outcome.step_count == steps


@pytest.mark.parametrize("name", ["bfs", "astar", "bidirectional", "tremaux", "dstar-lite"])
def test_unreachable_exit_has_no_path(name):
    assert (
        run_job(solve_job(SOLVERS[name], create_maze_problem(parse_maze("PT#E", escape=True)))).path
        is None
    )


@pytest.mark.parametrize("name", ["bfs", "left-hand"])
def test_search_starts_from_any_state(name):
    maze = parse_maze("E.PT", escape=True)
    problem = create_maze_problem(maze, state=walk_path(maze, [2, 3, 2]))
    assert run_job(solve_job(SOLVERS[name], problem)).path == [2, 1, 0]


def test_lost_position_has_no_path():
    maze = parse_maze("T.P....M")
    assert run_job(find_optimal_path_job(maze)) == [2, 1, 0]
    assert run_job(find_optimal_path_job(maze, walk_path(maze, [2, 3]))) is None


def test_nearby_goal_among_many_targets_needs_one_short_search():
    maze = parse_maze("PTE" + "T" * 1000, escape=True)
    assert run_job(solve_optimally_job(maze))[:3] == ([0, 1, 2], 2, 3)
