"""Programs, their limits, and the termination of their process trees."""

import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from mazegame.model.jobs import run_job
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.limits import compute_solver_resource_limits
from mazegame.user_solver.session import SolverSession, run_and_grade_user_solver_job
from tests.support.mazes import parse_maze
from tests.support.user_solvers import write_solver_file

MAZE = parse_maze("PT")
PROGRAM = UserSolver("p", f'"{sys.executable}" -S mine.py', is_program=True)
ANSWER = "print('path 0 0'); print('path 0 1', end='')"
TIMEOUT_SECONDS = 90


def record_program_source(source, **limits):
    write_solver_file(source)
    with closing(SolverSession()) as session:
        limits = compute_solver_resource_limits(MAZE, TIMEOUT_SECONDS)._replace(**limits)
        return run_job(session.run_solver_job(PROGRAM, MAZE, DEFAULT_SEARCH_OPTIONS, limits))


def run_program_source(source, **limits):
    return record_program_source(source, **limits).result


@pytest.mark.parametrize(
    ("source", "limits", "failure", "expected_text"),
    [
        (ANSWER, {}, None, ""),
        ("print('no route'); raise SystemExit(1)", {}, None, ""),
        (f"{ANSWER}; raise SystemExit(3)", {}, "crashed", "status 3"),
        (f"print('no route'); {ANSWER}", {}, "illegal", "both"),
        ("print('path 0,0')", {}, "crashed", "last line was `path 0,0`"),
        ("import time; time.sleep(99)", {"timeout_seconds": 0.1}, "too slow", "after 0.1 s"),
        ("while 1: print('x' * 9999, end='')", {"max_output_bytes": 3 * 10**6}, "too slow", "3 MB"),
        ("while 1: print('visit 0 0')", {"max_visits": 50}, "too slow", "50 visits"),
        ("while 1: print('path 0 0')", {"max_visits": 50}, "too slow", "50 path cells"),
    ],
)
def test_exit_is_classified(source, limits, failure, expected_text):
    result = run_program_source(source, **limits)
    assert result.failure == failure
    assert expected_text in result.message


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_line_that_was_cut_by_a_kill_is_not_a_visit():
    source = "import os; os.write(1, b'visit 0 0\\nvisit 0 1'); os.kill(os.getpid(), 9)"
    assert list(record_program_source(source).visits) == [0]


def test_stderr_is_kept():
    assert run_program_source("1 / 0").traceback[-1].startswith("ZeroDivisionError")


def test_error_message_survives_a_long_stack_trace():
    result = run_program_source(
        "raise SystemExit('StackOverflowError' + '\\n\\tat Solver.go' * 1024)"
    )
    assert result.traceback == ("StackOverflowError", *["\tat Solver.go"] * 3)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the memory in use")
def test_memory_is_limited():
    result = run_program_source(
        "import time; x = b'x' * 10**8; time.sleep(99)", max_memory_bytes=5 * 10**7
    )
    assert (result.failure, "of memory" in result.message) == ("crashed", True)


@pytest.fixture
def listener():
    """The solver's own child connects to it, and the connection lasts as long as that child."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        write_solver_file(
            f"import socket; s = socket.create_connection(('127.0.0.1', {port})); s.recv(1)",
            "grandchild.py",
        )
        write_solver_file(
            "import subprocess, sys; subprocess.run([sys.executable, '-S', 'grandchild.py'])"
        )
        yield server


def is_disconnected(connection):
    connection.settimeout(TIMEOUT_SECONDS)
    with connection, suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def test_closing_the_job_ends_the_children(listener):
    listener.setblocking(False)
    with closing(
        run_and_grade_user_solver_job(PROGRAM, MAZE, timeout_seconds=TIMEOUT_SECONDS)
    ) as job:
        for _ in job:
            with suppress(BlockingIOError):
                connection, _ = listener.accept()
                break
    assert is_disconnected(connection)


def test_children_exit_when_the_parent_is_killed(listener, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    listener.settimeout(TIMEOUT_SECONDS)
    command = [
        "check",
        "--size",
        "2x2",
        "--count",
        "1",
        "--program",
        PROGRAM.path_or_command,
        "--seconds",
        "99",
    ]
    with subprocess.Popen([sys.executable, "-m", "mazegame", *command]) as game:
        connection, _ = listener.accept()
        game.kill()
    assert is_disconnected(connection)
