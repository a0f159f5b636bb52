"""`solve` with a user's solver."""

import json

import pytest

from tests.support.cli import run_cli


@pytest.fixture
def solve_with_body(tmp_path):
    def solve(body, options=""):
        (tmp_path / "mine.py").write_text(f"def solve(maze):\n    {body}\n")
        return run_cli(f"solve - {options} --solver", tmp_path / "mine.py", stdin="S.\n#T")

    return solve


def test_path_and_visits_are_reported(solve_with_body):
    body = "maze.neighbours((0, 0)); maze.neighbours((0, 1)); return [(0, 0), (0, 1), (1, 1)]"
    status, stdout, _ = solve_with_body(body, "--explored")
    assert (status, "•2" in stdout) == (0, True)
    assert "Route: 2 steps, cost 2 (mine.py visited 2 cells)" in stdout


def test_illegal_path_is_unsolved(solve_with_body):
    status, stdout, _ = solve_with_body("return [(0, 0), (1, 0), (1, 1)]", "--format json")
    assert (status, json.loads(stdout)["reason"]) == (1, "illegal")


def test_crash_is_not_reported_as_no_route(solve_with_body):
    status, stdout, stderr = solve_with_body("return 1 / 0")
    assert (status, "No route" in stdout + stderr, "ZeroDivisionError" in stderr) == (
        1,
        False,
        True,
    )
