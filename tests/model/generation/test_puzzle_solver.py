"""The puzzle search's table-driven solver must agree with `rules`."""

from random import Random

import pytest

from mazegame.model.generation.puzzle_solver import PuzzleSolver
from mazegame.model.grid.maze import DOWN, RIGHT, Maze, compute_in_bounds_side_masks
from mazegame.model.jobs import run_job
from mazegame.model.rules import create_initial_state, is_won, iter_transitions_along_path
from mazegame.model.search.execution import find_optimal_path_job


@pytest.mark.parametrize(("width", "height"), [(5, 4), (6, 6), (10, 8)])
def test_solutions_match_the_rules_on_random_boards(width, height):
    random, solver = Random(width), PuzzleSolver(width, height)
    outcomes = set()
    for _ in range(40):
        maze = Maze(width, height)
        for cell, sides in enumerate(compute_in_bounds_side_masks(width, height)):
            for side in (RIGHT, DOWN):
                if sides & side:
                    maze.set_side_open(cell, side, is_open=random.random() < 0.7)
        maze.start, maze.minotaur, *targets = random.sample(range(len(maze)), 5)
        turns_by_target = {}
        for target in targets:
            maze.targets = (target,)
            if path := run_job(find_optimal_path_job(maze)):
                turns_by_target[target] = len(path) - 1

        solution = solver.solve_for_farthest_target(
            maze.open_sides, maze.start, maze.minotaur, targets
        )

        outcomes.add(solution is None)
        assert (solution is None) == (not turns_by_target)
        if solution:
            assert solution.turn_count == turns_by_target[solution.target]
            assert solution.turn_count == max(turns_by_target.values())
            maze.targets = (solution.target,)
            states = [create_initial_state(maze)]
            transitions = iter_transitions_along_path(maze, states[0], solution.player_path)
            states += [transition.state for transition in transitions]
            assert [state.minotaur for state in states] == solution.minotaur_path
            assert is_won(maze, states[-1])
    assert outcomes == {False, True}
