"""Each bundled level has the property that its description teaches."""

from itertools import pairwise

import pytest

from mazegame.model.game.game import Game
from mazegame.model.grid.marks import IN_SIGHT, UNSEEN
from mazegame.model.grid.maze import MUD
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import find_optimal_path_job, solve_job
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.statistics import compute_statistics_job
from tests.levels.bundled import MAZES


def run_named_solver(maze, solver):
    return run_job(solve_job(SOLVERS[solver], create_maze_problem(maze)))


def find_path_to_cell(maze, cell):
    return run_job(
        solve_job(SOLVERS["dijkstra"], SearchProblem(GridGraph(maze), maze.start, [cell]))
    ).path


def find_optimal_path(maze):
    return run_job(find_optimal_path_job(maze))


def find_portal_move_indexes(maze, path):
    return [
        index for index, move in enumerate(pairwise(path)) if not maze.get_open_side_toward(*move)
    ]


def count_mud_cells(maze, path):
    return sum(maze.costs[cell] == MUD for cell in path)


def copy_without_portals(maze):
    copy = maze.copy()
    copy.portals = {}
    return copy


def copy_with_solid_mud(maze):
    copy = maze.copy()
    for cell, cost in enumerate(maze.costs):
        if cost == MUD:
            copy.set_solid(cell, is_solid=True)
    return copy


def test_dead_ends_level_forces_backtracking():
    maze = MAZES["dead-ends"]
    stats = run_job(compute_statistics_job(maze))
    result = run_named_solver(maze, "backtracking")
    assert stats.loops == 0 and stats.dead_ends >= 6
    assert result.visited_count - len(result.path) >= 10


@pytest.mark.parametrize("solver_name", ["left-hand", "right-hand"])
def test_island_level_defeats_wall_followers(solver_name):
    assert run_named_solver(MAZES["island"], solver_name).gave_up
    assert run_named_solver(MAZES["island"], "tremaux").path


def test_long_way_level_has_a_longer_path_at_under_half_the_cost():
    maze = MAZES["long-way"]
    shortest_path = run_named_solver(maze, "bfs").path
    cheapest_path = find_optimal_path(maze)
    assert len(cheapest_path) > 1.5 * len(shortest_path)
    assert maze.compute_path_cost(shortest_path) > 2 * maze.compute_path_cost(cheapest_path)
    assert not count_mud_cells(maze, cheapest_path)


def test_lobster_pot_level_misleads_greedy_search_but_not_astar():
    maze = MAZES["lobster-pot"]
    assert (
        maze.compute_path_cost(run_named_solver(maze, "greedy").path) > 1.5 * maze.level_options.par
    )
    assert maze.compute_path_cost(run_named_solver(maze, "astar").path) <= maze.level_options.par


def test_lantern_level_is_fully_revealed_from_the_optimal_path():
    game = Game(MAZES["lantern"])
    assert game.fog.visibility[game.maze.targets[0]] == UNSEEN
    game.follow_path(find_optimal_path(game.maze))
    assert UNSEEN not in game.fog.visibility


def test_trapdoor_level_needs_a_portal_that_is_farther_from_the_target():
    maze = MAZES["trapdoor"]
    path = find_optimal_path(maze)
    (target,) = maze.targets
    (portal_index,) = find_portal_move_indexes(maze, path)
    assert maze.compute_manhattan_distance(
        path[portal_index], target
    ) > maze.compute_manhattan_distance(maze.start, target)
    assert (
        maze.compute_path_cost(find_optimal_path(copy_without_portals(maze)))
        > maze.level_options.par
    )


def test_way_out_level_is_not_won_at_its_nearer_exit():
    maze = MAZES["way-out"]
    game = Game(maze)
    game.follow_path(find_path_to_cell(maze, maze.exit))
    assert game.step_count < len(run_named_solver(maze, "bfs").path) - 1
    assert not game.is_won


def test_ford_level_optimum_beats_the_mud_free_and_the_shortest_path():
    maze = MAZES["ford"]
    assert count_mud_cells(maze, find_optimal_path(maze)) == 2
    assert (
        maze.compute_path_cost(find_optimal_path(copy_with_solid_mud(maze)))
        > maze.level_options.par
    )
    assert maze.compute_path_cost(run_named_solver(maze, "bfs").path) > maze.level_options.par


def test_deep_or_wide_level_costs_backtracking_more_visits_than_bfs():
    maze = MAZES["deep-or-wide"]
    dfs_result = run_named_solver(maze, "backtracking")
    assert dfs_result.visited_count - len(dfs_result.path) >= 8 * 8
    assert run_named_solver(maze, "bfs").visited_count < dfs_result.visited_count


def test_one_way_level_has_a_portal_in_and_a_longer_path_out():
    maze = MAZES["one-way"]
    path = find_optimal_path(maze)
    (portal_index,) = find_portal_move_indexes(maze, path)
    assert portal_index < path.index(maze.targets[0]) < len(path) / 3


def test_marsh_level_shows_its_target_and_has_a_mud_free_optimum():
    maze = MAZES["marsh"]
    assert Game(maze).fog.visibility[maze.targets[0]] == IN_SIGHT
    assert not count_mud_cells(maze, find_optimal_path(maze))
    assert maze.compute_path_cost(run_named_solver(maze, "bfs").path) > 1.5 * maze.level_options.par


def test_fools_gold_level_nearer_target_costs_more():
    maze = MAZES["fools-gold"]
    near_target, far_target = sorted(
        maze.targets, key=lambda cell: maze.compute_manhattan_distance(maze.start, cell)
    )
    assert find_optimal_path(maze)[-1] == far_target
    assert maze.compute_path_cost(find_path_to_cell(maze, near_target)) > maze.level_options.par


def test_ariadne_level_exit_path_reverses_the_path_in():
    maze = MAZES["ariadne"]
    path = find_optimal_path(maze)
    inward_path = path[: path.index(maze.targets[0]) + 1]
    assert maze.level_options.fog
    assert path == [*inward_path, *inward_path[-2::-1], maze.exit]


def test_archipelago_level_needs_several_portals_and_has_unused_ones():
    maze = MAZES["archipelago"]
    assert find_optimal_path(copy_without_portals(maze)) is None
    assert (
        4 <= len(find_portal_move_indexes(maze, find_optimal_path(maze))) <= len(maze.portals) / 2
    )


def test_citadel_level_combines_fog_mud_escape_and_an_exit_portal():
    maze = MAZES["citadel"]
    path = find_optimal_path(maze)
    assert maze.level_options.fog and maze.level_options.escape and count_mud_cells(maze, path)
    assert find_portal_move_indexes(maze, path)[0] > path.index(maze.targets[0])
