"""A path is always a path, and a name that is also a path is rejected."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.cli import run_cli
from tests.support.user_solvers import write_solver_file

CODE = "3x2-3q2000000081d8y1"
WRONG_SOLVER = "def solve(maze): return None"
MATRIX = "0 0 0 0 0\n1 1 1 1 0\n0 0 0 0 0\n"


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["check", "solve", "watch", "race --solver bfs"])
@pytest.mark.parametrize("path", ["astar", "astar/ann.py"])
def test_ambiguous_solver_is_rejected(command, path):
    write_solver_file(WRONG_SOLVER, path)
    result = run_cli(f"{command} --solver astar")
    assert result.status == 2
    assert "builtin:astar" in result.stderr


@pytest.mark.parametrize("path", ["./astar", "astar/"])
def test_path_selects_the_directory(path):
    write_solver_file(WRONG_SOLVER, "astar/ann.py")
    result = run_cli(f"check {CODE} --format csv --solver {path}")
    assert f"ann.py,{CODE},missed" in result.stdout


@pytest.mark.parametrize(
    "option", ["check --solver", "solve --solver", "play --solver", "check --like"]
)
def test_missing_path_is_not_a_solver_name(option):
    result = run_cli(f"{option} ./astar")
    assert result.status == 2
    assert "./astar" in result.stderr


@pytest.mark.parametrize("command", ["check", "solve"])
def test_prefix_selects_the_builtin_solver(command):
    write_solver_file(WRONG_SOLVER, "astar/ann.py")
    assert run_cli(f"{command} {CODE} --solver builtin:astar").status == 0


@pytest.mark.parametrize(
    "command", ["play", "watch", "race", "edit", "generate", "solve", "check", "stats"]
)
@pytest.mark.parametrize("create_path", [Path.touch, Path.mkdir])
@pytest.mark.parametrize("name", [CODE, "no-route"])
def test_ambiguous_maze_is_rejected(command, create_path, name):
    create_path(Path(name))
    result = run_cli(command, name)
    assert result.status == 2
    assert f"{name} is both" in result.stderr


def test_prefix_or_separator_selects_the_maze():
    for name in (CODE, "no-route", "10x10-easy"):
        write_solver_file(MATRIX, name)
    assert "3x2" in run_cli(f"stats code:{CODE}").stdout
    assert "No route" in run_cli("stats builtin:no-route").stdout
    for path in (f"./{CODE}", "./no-route", "10x10-easy"):
        assert "5x3" in run_cli("stats", path).stdout


def test_suggested_command_is_unambiguous():
    write_solver_file(MATRIX, CODE)
    assert (
        f"watch code:{CODE} "
        in run_cli(f"check code:{CODE} --solver", write_solver_file(WRONG_SOLVER)).stdout
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows searches the working directory first")
def test_ambiguous_program_is_rejected(monkeypatch):
    for path in ("mine", "bin/mine"):
        os.chmod(write_solver_file("#!/bin/sh\necho no route", path), 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"))
    assert "mine is both" in run_cli("solve no-route --program mine").stderr
    assert "No route" in run_cli("solve no-route --program ./mine").stdout
