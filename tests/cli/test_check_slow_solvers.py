"""A timeout on a large standard maze passes only for a search that is correct and advancing."""

import json

import pytest

from mazegame.cli.commands.check import planning, runner
from mazegame.user_solver.grading import ADVANCING_NOTE
from mazegame.user_solver.limits import compute_solver_resource_limits
from tests.support.cli import run_cli
from tests.support.solver_templates import edit_source
from tests.support.user_solvers import BFS, GENEROUS_TIMEOUT_SECONDS, GRID_BFS, write_solver_file

SMALL_MAZE, LARGE_MAZE = "4x3-mcra600000g7aqda", "48x32-fs89000000"
LARGE_MAZE_TIMEOUT_SECONDS = 0.4
# From the 100th visit, which only LARGE_MAZE has, each takes some milliseconds.
SLOW_BFS = edit_source(
    BFS, ("        for neighbour", "        if len(came_from) > 99: DELAY\n        for neighbour")
)
SLOW_GRID_BFS = edit_source(
    f"{GRID_BFS}solve = bfs",
    ("        for r, c", "        if len(seen) > 99: DELAY\n        for r, c"),
)
DELAY = "sum(range(200_000))"
HANG = "[0 for _ in iter(int, 1) if False]"


@pytest.fixture(autouse=True)
def use_two_standard_mazes(tmp_path, monkeypatch):
    def compute_limits(maze, *arguments):
        is_large = len(maze) > runner.MAX_SMALL_MAZE_CELLS
        seconds = LARGE_MAZE_TIMEOUT_SECONDS if is_large else GENEROUS_TIMEOUT_SECONDS
        return compute_solver_resource_limits(maze, seconds)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "compute_solver_resource_limits", compute_limits)
    descriptions = {SMALL_MAZE: "small", LARGE_MAZE: "large"}
    monkeypatch.setattr(planning, "get_standard_maze_descriptions", lambda *_, **__: descriptions)


def run_check(source, arguments, delay=DELAY):
    solver = write_solver_file(source.replace("DELAY", delay))
    return run_cli(f"check {arguments} --solver {solver} --like bfs")


def check_large_maze(source, arguments="", delay=DELAY):
    result = run_check(source, f"{arguments} --format json", delay)
    return json.loads(result.stdout)["results"][-1]


def test_slow_search_passes_with_a_note():
    result = run_check(SLOW_BFS, "")
    assert result.status == 0
    assert f"mine.py: ok on {LARGE_MAZE}\n  It was still running after 0.4 s" in result.stdout


def test_slow_grid_function_passes_with_a_note_in_the_summary():
    result = run_check(SLOW_GRID_BFS, "--summary", "sum(range(100_000))")
    assert (result.status, ADVANCING_NOTE in result.stdout) == (0, True)


@pytest.mark.parametrize("arguments", ["--seconds 1", LARGE_MAZE])
def test_speed_is_graded_with_a_chosen_timeout_or_maze(arguments):
    row = check_large_maze(SLOW_BFS, arguments)
    assert row["verdict"] == "too slow"
    assert row["detail"].endswith(f"{ADVANCING_NOTE} --seconds sets the timeout.")


@pytest.mark.parametrize(
    ("source", "delay"),
    [
        (SLOW_BFS, HANG),
        (SLOW_GRID_BFS, HANG),
        (SLOW_BFS, "queue.appendleft(cell)"),
        (SLOW_GRID_BFS, "queue.insert(0, path)"),
    ],
    ids=["hang", "hang on a grid", "cycle", "cycle on a grid"],
)
def test_endless_loop_on_the_large_maze_fails(source, delay):
    row = check_large_maze(source, delay=delay)
    assert row["verdict"] == "too slow"
    assert ADVANCING_NOTE not in row["detail"]


def test_slow_search_that_failed_a_smaller_maze_fails():
    assert check_large_maze(SLOW_BFS.replace("route[::-1]", "route"))["verdict"] == "too slow"


def test_visits_of_a_slow_search_are_still_graded():
    row = check_large_maze(SLOW_BFS, delay=f"queue.reverse(); {DELAY}")
    assert row["verdict"] == "too slow"
    assert "was on the frontier with depth" in row["detail"]
