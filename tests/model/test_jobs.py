"""Jobs yield often, so that a screen can show progress and read keys between slices."""

import pytest

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.jobs import STEPS_PER_YIELD, run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.statistics import compute_distance_map_job, compute_statistics_job
from tests.support.mazes import generate_maze

SIDE_LENGTH = 128
MAZE = generate_maze(SIDE_LENGTH, SIDE_LENGTH, 1, "prim")
JOBS = {
    **{name: build_maze_job(MazeSpec(SIDE_LENGTH, SIDE_LENGTH, 1, name)) for name in GENERATORS},
    "path": solve_job(SOLVERS["bfs"], SearchProblem(GridGraph(MAZE), 0, ())),
    "stats": compute_statistics_job(MAZE),
    "heat": compute_distance_map_job(MAZE, 0),
}


def collect_progress(job):
    fractions = []
    run_job(job, fractions.append)
    return fractions


@pytest.mark.parametrize("name", JOBS)
def test_progress_is_frequent_and_monotonic(name):
    fractions = collect_progress(JOBS[name])
    assert len(fractions) >= SIDE_LENGTH**2 / STEPS_PER_YIELD / 4
    assert [0, *fractions, 1] == sorted([0, *fractions, 1])


def test_dead_end_scan_yields_progress():
    plain, looped = (
        collect_progress(build_maze_job(MazeSpec(SIDE_LENGTH, SIDE_LENGTH, 1, "prim", loops)))
        for loops in (0, 1)
    )
    assert len(looped) >= len(plain) + 2
