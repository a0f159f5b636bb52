"""A Python file that is given as the maze is solved only if its array needs no guess."""

import pytest

from tests.support.cli import run_cli

FUNCTION = "def solve(maze):\n    pass\n"
MATRIX = "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\n"
ENDPOINTS = "start = (0, 0)\ngoal = (2, 0)\n"


def solve_source(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework.py").write_text(source)
    return run_cli("solve homework.py --format json")


@pytest.mark.parametrize(
    "source", [MATRIX, MATRIX + ENDPOINTS + FUNCTION], ids=["no-code", "declared-endpoints"]
)
def test_array_is_solved(tmp_path, monkeypatch, source):
    assert '"solved": true' in solve_source(tmp_path, monkeypatch, source).stdout


@pytest.mark.parametrize(
    "data",
    [MATRIX, MATRIX + MATRIX + ENDPOINTS, 'diagonals = ["SW", "WE"]\n'],
    ids=["no-endpoints", "two-arrays", "no-walls"],
)
def test_script_that_needs_a_guess_is_only_suggested(tmp_path, monkeypatch, data):
    result = solve_source(tmp_path, monkeypatch, data + FUNCTION)
    assert not result.stdout
    assert "solve --script homework.py" in result.stderr
