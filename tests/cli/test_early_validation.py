"""Options that are invalid for a generated maze are rejected before it is generated."""

import sys

import pytest

from mazegame.model.generation.builder import MazeBuilder
from tests.support.cli import run_cli
from tests.support.user_solvers import BFS, write_solver_file


@pytest.mark.parametrize(
    ("command", "expected_error"),
    [
        ("check --size 4096x4096 --solver mine.py", "16,777,216 cells"),
        ("check --size 1025x1025 --program PYTHON", "4,206,601 cells"),
        ("check --size 900x900 --mud 9 --expect cheapest --program PYTHON", "through mud"),
        ("check --size 900x900 --keys 1 --solver mine.py", "cannot fetch keys"),
        ("check --size 900x900 --solver jump-point", "needs eight moves"),
        ("check --size 900x900 --moves 8", "maze of tiles"),
        ("solve --size 4096x4096 --solver mine.py", "16,777,216 cells"),
        ("solve --size 4096x4096 --solver mine.py --trace", "16,777,216 cells"),
        ("solve --size 900x900 --solver mine.py --moves 8", "maze of tiles"),
        ("solve --size 900x900 --solver jump-point", "needs eight moves"),
        ("solve --size 900x900 --moves 8", "maze of tiles"),
        ("solve --size 900x900 --moves 8 --all", "maze of tiles"),
        ("solve --size 900x900 --moves 8 --count 2 --seed a -o keys.pdf", "maze of tiles"),
        ("watch --size 4096x4096 --solver mine.py", "16,777,216 cells"),
        ("race --size 4096x4096 --solver mine.py --solver bfs", "16,777,216 cells"),
        ("stats --size 900x900 --moves 8", "maze of tiles"),
    ],
)
def test_no_maze_is_generated(command, expected_error, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(MazeBuilder, "build_job", lambda _: pytest.fail("a maze was generated"))
    write_solver_file(BFS)
    result = run_cli(command.replace("PYTHON", f"'\"{sys.executable}\"'"))
    assert result.status == 2
    assert expected_error in result.stderr
