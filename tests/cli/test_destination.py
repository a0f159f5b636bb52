"""An input file is never overwritten."""

import os
import sys
from pathlib import Path

import pytest

from mazegame.cli.main import main
from tests.support.cli import run_cli

MAZE = "S.\n.T\n"


@pytest.fixture(autouse=True)
def input_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text(MAZE)
    yield
    assert Path("mine.txt").read_text() == MAZE


@pytest.mark.parametrize("command", ["solve", "solve --trace", "solve --all", "generate"])
@pytest.mark.parametrize("path", ["mine.txt", "./mine.txt", "inner/../mine.txt"])
def test_input_is_detected_through_any_path(command, path):
    os.mkdir("inner")
    status, _, stderr = run_cli(f"{command} mine.txt -o {path}")
    assert (status, "is the file that is being read" in stderr) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links")
@pytest.mark.parametrize("link", ["link", "symlink"])
def test_input_is_detected_through_a_link(link):
    getattr(os, link)("mine.txt", "other.txt")
    assert run_cli("solve mine.txt -o other.txt").status == 2
    assert run_cli("solve other.txt -o mine.txt").status == 2


def test_input_is_detected_through_a_redirection(monkeypatch):
    with open("mine.txt") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stream)
        assert main(["solve", "-", "-o", "mine.txt"]) == 2
    with open("mine.txt", "a") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert main(["solve", "mine.txt"]) == 2


def test_solver_file_is_not_overwritten():
    Path("mine.py").write_text("def solve(maze): pass")
    assert run_cli("solve --solver mine.py --format json -o mine.py").status == 2


def test_other_file_is_overwritten():
    Path("other.csv").write_text("old")
    assert run_cli("solve mine.txt -o other.csv").status == 0
    assert Path("other.csv").read_bytes() == b"1,1\n0,1\n"
