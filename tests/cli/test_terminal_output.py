"""Color and progress are written only to a terminal."""

import re
from types import SimpleNamespace

import pytest

from mazegame.cli import output
from mazegame.view import terminal
from tests.support.cli import run_cli

SOLVE = "solve --size 6x4 --seed 1"


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(output, "enable_escape_sequences", lambda descriptor: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(terminal, "has_unicode_terminal", lambda: True)


def test_terminal_gets_the_same_text_in_color():
    plain, colored = run_cli(SOLVE).stdout, run_cli(SOLVE, terminal=True).stdout
    assert "\033" not in plain
    assert colored != plain == re.sub("\033\\[[0-9;]*m", "", colored)


@pytest.mark.parametrize("is_supported", [True, False])
def test_color_on_windows_depends_on_the_console_alone(monkeypatch, is_supported):
    monkeypatch.setattr(output, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(output, "is_stdout_terminal", lambda: True)
    monkeypatch.setattr(output, "enable_escape_sequences", lambda descriptor: is_supported)
    monkeypatch.delenv("TERM")
    monkeypatch.delenv("WT_SESSION", raising=False)
    assert list(output.colorize_maze_lines_if_supported([b"P"])) == [
        b"\033[1;34mP\033[0m" if is_supported else b"P"
    ]


def test_the_footer_of_a_text_maze_is_not_colored(monkeypatch):
    monkeypatch.setattr(output, "is_stdout_terminal", lambda: True)
    footer = b"mazegame 5x3 cells: ~ mud; a opens A\n"
    assert list(output.colorize_maze_lines_if_supported([b"a\n", footer])) == [
        b"\033[1;35ma\033[0m\n",
        footer,
    ]


def test_no_color_is_obeyed(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert run_cli(SOLVE, terminal=True).stdout == run_cli(SOLVE).stdout


def test_data_and_files_are_never_colored(tmp_path):
    assert "\033" not in run_cli(f"{SOLVE} --format svg", terminal=True).stdout
    run_cli(f"{SOLVE} -o", tmp_path / "a.txt", terminal=True)
    assert b"\033" not in (tmp_path / "a.txt").read_bytes()


def test_a_terminal_without_unicode_gets_ascii(monkeypatch):
    monkeypatch.setattr(terminal, "has_unicode_terminal", lambda: False)
    assert run_cli(SOLVE, terminal=True).stdout.isascii()
    assert not run_cli(SOLVE).stdout.isascii()


def test_png_is_not_written_to_a_terminal():
    status, stdout, stderr = run_cli("generate --format png", terminal=True)
    assert (status, stdout, "-o maze.png" in stderr) == (2, "", True)


@pytest.mark.parametrize("command, label", [("solve", "Solving"), ("stats", "Counting")])
def test_slow_job_shows_progress_and_then_erases_it(monkeypatch, command, label):
    monkeypatch.setattr(output, "PROGRESS_DELAY_SECONDS", 0)
    command += " --size 50x50 --seed 1"
    assert run_cli(command).stderr == ""
    stderr = run_cli(command, terminal=True).stderr
    assert re.search(rf"Generating +\d+%.*{label} +\d+%\r +\r$", stderr)


def test_fast_job_shows_no_progress(monkeypatch):
    monkeypatch.setattr(output, "PROGRESS_DELAY_SECONDS", 3600)
    assert run_cli(SOLVE, terminal=True).stderr == ""
