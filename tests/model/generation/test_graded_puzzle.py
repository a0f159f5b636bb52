"""Graded puzzles, verified with the game's own rules and solver."""

from functools import cache
from itertools import pairwise

import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation.graded_puzzle import generate_puzzle_job
from mazegame.model.generation.puzzle_grades import GRADE_SPECS, count_waiting_or_oscillating_turns
from mazegame.model.generation.puzzle_solver import PuzzleSolver
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.grid.maze import DOWN, RIGHT, Maze, compute_in_bounds_side_masks
from mazegame.model.jobs import run_job
from mazegame.model.rules import create_initial_state
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.model.search.lures import find_minotaur_lures_along_path

TURN_RANGES = {
    1: (8, 14),
    2: (15, 22),
    3: (23, 32),
    4: (33, 45),
    5: (46, 62),
    6: (63, 85),
    7: (86, 130),
}
SEED_COUNTS = {1: 8, 2: 6, 3: 4, 4: 2, 5: 1, 6: 1, 7: 1}
CASES = [(grade, seed) for grade, count in SEED_COUNTS.items() for seed in range(count)]
# Share codes name these puzzles. If this table fails, fix the generator, not the table.
PINNED_LEVEL_CODES = {
    (1, 0): "5x4Lvsshy7vpwye3",
    (2, 0): "5x5Lw9w0syp22cqxn2",
    (3, 0): "6x6Lad8zzxzqy8wy0161da",
    (4, 0): "7x6L7dsdzeqja8m9zykz2pvd",
    (5, 0): "8x6Lmjvhfr58kkw7n3tx2r3jc730",
    (6, 0): "9x7Ljmq31s6xx2hx6exvj5bzxgmka6t210",
    (7, 0): "10x8Lgk7yj91swcaeb1yekztqvdw2wf5ry20w8d",
    (1, 2**40 - 1): "5x4Lbhrnh04e51e0",
    (2, 2**40 - 1): "5x5Lchrr5w33wj0bm0",
    (3, 2**40 - 1): "6x6Ltb810sf2bj0webvz58",
}


@cache
def generate_puzzle(grade, seed):
    return run_job(generate_puzzle_job(grade, seed))


def count_fewest_turns(maze):
    path = run_job(find_optimal_path_job(maze))
    return None if path is None else len(path) - 1


@pytest.mark.parametrize(("grade", "seed"), PINNED_LEVEL_CODES)
def test_output_never_changes(grade, seed):
    assert encode_level_code(generate_puzzle(grade, seed)) == PINNED_LEVEL_CODES[grade, seed]


@pytest.mark.parametrize(("grade", "seed"), CASES)
def test_fewest_turns_are_in_the_range_of_the_grade(grade, seed):
    min_turns, max_turns = TURN_RANGES[grade]
    assert min_turns <= count_fewest_turns(generate_puzzle(grade, seed)) <= max_turns


@pytest.mark.parametrize(("grade", "seed"), CASES)
def test_board_has_only_walls_and_three_distinct_pieces(grade, seed):
    maze = generate_puzzle(grade, seed)
    expected = Maze(maze.width, maze.height)
    expected.open_sides, expected.start = maze.open_sides, maze.start
    expected.targets, expected.minotaur = maze.targets[:1], maze.minotaur
    assert maze == expected
    assert maze.width <= 10 and maze.height <= 8
    assert len({maze.start, *maze.targets, maze.minotaur} - {None}) == 3


@pytest.mark.parametrize(("grade", "seed"), CASES)
def test_every_cell_is_reachable_and_the_target_is_near(grade, seed):
    maze = generate_puzzle(grade, seed).copy()
    maze.minotaur = None
    assert 2 <= count_fewest_turns(maze) <= 6
    for cell in range(len(maze)):
        maze.targets = (cell,)
        assert count_fewest_turns(maze) is not None


@pytest.mark.parametrize(("grade", "seed"), CASES)
def test_solution_has_the_lures_of_the_grade_without_padding(grade, seed):
    maze, spec = generate_puzzle(grade, seed), GRADE_SPECS[grade]
    solver = PuzzleSolver(maze.width, maze.height)
    solution = solver.solve_for_farthest_target(
        maze.open_sides, maze.start, maze.minotaur, maze.targets
    )
    lures = find_minotaur_lures_along_path(maze, create_initial_state(maze), solution.player_path)
    assert spec.min_lures <= len({lure.cell for lure in lures}) <= len(lures) <= spec.max_lures
    assert count_waiting_or_oscillating_turns(solution.player_path) <= spec.max_idle_turns


@pytest.mark.parametrize(("grade", "seed"), CASES)
def test_every_wall_affects_the_fewest_turns(grade, seed):
    maze = generate_puzzle(grade, seed)
    turn_count = count_fewest_turns(maze)
    for cell, sides in enumerate(compute_in_bounds_side_masks(maze.width, maze.height)):
        for side in (RIGHT, DOWN):
            if sides & side and not maze.open_sides[cell] & side:
                modified = maze.copy()
                modified.set_side_open(cell, side, is_open=True)
                assert count_fewest_turns(modified) != turn_count


def test_required_lures_rise_with_the_grade():
    assert all(low.min_lures < high.min_lures for low, high in pairwise(GRADE_SPECS.values()))


def test_interleaved_jobs_do_not_affect_each_other():
    other_job = generate_puzzle_job(7, 0)
    maze = run_job(generate_puzzle_job(2, 0), lambda _: next(other_job, None))
    assert maze == generate_puzzle(2, 0)


def test_progress_rises_between_zero_and_one():
    progress = list(generate_puzzle_job(3, 0))
    assert len(progress) > 20
    assert progress == sorted(progress)
    assert 0 <= progress[0] < progress[-1] <= 1


@pytest.mark.parametrize("grade", [0, 8, -1, "3", 3.0, True, None])
def test_unknown_grade_is_refused_on_the_call(grade):
    with pytest.raises(MazeError, match="grade must be from 1 to 7"):
        generate_puzzle_job(grade, 0)


@pytest.mark.parametrize(
    ("path", "expected"),
    [([0, 1, 2], 0), ([0, 1, 0], 0), ([0, 0, 1], 1), ([0, 0, 0, 0], 3), ([0, 1, 0, 1, 0], 2)],
)
def test_idle_turns_are_waits_and_oscillation(path, expected):
    assert count_waiting_or_oscillating_turns(path) == expected
