"""Correct solvers pass under the limits, whatever their runtime, encoding or platform."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

from mazegame.cli.commands.check import runner
from mazegame.user_solver.runtimes import build_memory_limit_environment
from tests.support.cli import run_cli
from tests.support.user_solvers import (
    BFS,
    create_source_with_prelude,
    record_solver_source,
    write_solver_file,
)
from tests.user_solver.test_discovery import resolve_names
from tests.user_solver.test_programs import MAZE, run_program_source

NEEDS_JAVA = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
NEEDS_WINDOWS = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
JAVA_SOURCE = """\
public class Mine {
    static byte[][] live = new byte[2000][];
    static int recurse(int depth) { return depth == 0 ? 0 : 1 + recurse(depth - 1); }
    public static void main(String[] arguments) {
        %s
        System.out.println("no route");
    }
}
"""


def check_program(command):
    return run_cli("check no-route --program", command)


@NEEDS_JAVA
def test_java_garbage_and_deep_recursion_fit_the_limits():
    statements = """
        if (Runtime.getRuntime().maxMemory() > 1_000_000_000) System.exit(3);
        for (int i = 0; i < 15_000; i++) live[i % live.length] = new byte[100_000];
        recurse(100_000);
    """
    write_solver_file(JAVA_SOURCE % statements, "Mine.java")
    result = check_program("java Mine.java")
    assert result.status == 0, result.stdout


@NEEDS_JAVA
def test_java_error_omits_the_options_notice():
    write_solver_file(JAVA_SOURCE % "live[-1] = null;", "Mine.java")
    output = check_program("java Mine.java").stdout
    assert "ArrayIndexOutOfBoundsException" in output
    assert "Picked up" not in output


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_node_heap_fits_the_limit():
    source = "if (require('v8').getHeapStatistics().heap_size_limit < 1e9) console.log('no route')"
    assert check_program(f"node {write_solver_file(source, 'mine.cjs')}").status == 0


def test_existing_runtime_options_are_preserved(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Dcourse=1")
    assert (
        build_memory_limit_environment(1000 * 2**20)["JAVA_TOOL_OPTIONS"] == "-Dcourse=1 -Xmx700m"
    )


def test_openblas_has_one_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "64")
    source = create_source_with_prelude(
        "import os; assert os.environ['OPENBLAS_NUM_THREADS'] == '1'"
    )
    assert record_solver_source(source, MAZE).verdict == "ok"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_memory_includes_a_child_of_any_thread():
    write_solver_file("import time; data = b'x' * 10**8; time.sleep(99)", "child.py")
    source = """\
import subprocess, sys, threading
threading.Thread(target=subprocess.run, args=[[sys.executable, '-S', 'child.py']]).start()
"""
    assert "of memory" in run_program_source(source, max_memory_bytes=8 * 10**7).message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_mark_hides_neither_solver_nor_import(encoding):
    for path in ("class/first.py", "class/second.py", "class/bob/mine.py", "class/ann.py"):
        write_solver_file("", path)
    Path("class/ann.py").write_text("import first as alias, second", encoding)
    Path("class/bob/mine.py").write_text("def solve(maze): pass", encoding)
    assert resolve_names("class") == ["ann.py", "bob/mine.py"]


def test_solver_with_byte_order_mark_passes():
    assert record_solver_source(f"\ufeff{BFS}", MAZE).verdict == "ok"


@pytest.mark.parametrize(
    ("statement", "expected_hint"),
    [("route = []; rout", "Did you mean: 'route'?"), ("heapq", "forget to import 'heapq'?")],
)
def test_name_error_includes_the_suggestion(statement, expected_hint):
    assert (
        expected_hint in record_solver_source(create_source_with_prelude(statement), MAZE).summary
    )


def test_quoted_arguments_reach_the_program():
    expected = ["--project=My Solver", 'say "hi"', ""]
    write_solver_file(f"import sys; assert sys.argv[1:] == {expected!r}; print('no route')")
    command = rf'"{sys.executable}" mine.py --project="My Solver" "say \"hi\"" ""'
    assert check_program(command).status == 0


@NEEDS_WINDOWS
@pytest.mark.parametrize("command", ["run", "run.bat", r".\run", '"My Solver/run" "a b"', "other"])
def test_batch_file_is_started(command, monkeypatch):
    for path in ("run.bat", "My Solver/run.bat", "bin/other.cmd"):
        write_solver_file("@echo no route\n", path)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    result = check_program(command)
    assert result.status == 0, result.stdout + result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete a working directory")
def test_solver_runs_without_a_working_directory(monkeypatch):
    path = os.path.abspath(write_solver_file(BFS))
    os.mkdir("deleted")
    monkeypatch.chdir("deleted")
    os.rmdir(os.getcwd())
    result = run_cli("check no-route --solver", path)
    assert result.status == 0, result.stdout + result.stderr


@pytest.mark.parametrize("is_program", [False, True])
def test_the_worker_count_follows_the_usable_processors(monkeypatch, is_program):
    """A solver that is timed by elapsed time needs a processor of its own."""
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 1)
    create_executor = Mock(wraps=ThreadPoolExecutor)
    monkeypatch.setattr(runner, "ThreadPoolExecutor", create_executor)
    if is_program:
        path = write_solver_file("print('no route')")
        result = check_program(f'"{sys.executable}" {path}')
    else:
        result = run_cli(f"check no-route --solver {write_solver_file(BFS)}")
    assert result.status == 0
    uses_elapsed_time = is_program or sys.platform == "win32"
    create_executor.assert_called_once_with(
        1 if uses_elapsed_time else runner.PYTHON_WORKERS_PER_CPU
    )
