"""--script and three-parameter solvers, through the command line and the child process."""

import json
from pathlib import Path

import pytest

from tests.support.cli import run_cli
from tests.support.scripts import GRID_BFS, GRID_SCRIPT
from tests.support.user_solvers import write_solver_file

PATH = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]


def solve_script(source, options=""):
    return run_cli(f"solve --script {write_solver_file(source)} {options}")


def test_json_has_the_path_and_the_inferred_names():
    status, stdout, _ = solve_script(GRID_SCRIPT, "--format json")
    document = json.loads(stdout)
    assert (status, document["path"], document["visited"]) == (0, PATH, 4)
    assert (document["script"]["array"], document["script"]["cell"]) == ("grid", "cell")


def test_trace_has_a_visit_event_for_each_visit():
    events = map(json.loads, solve_script(GRID_SCRIPT, "--trace")[1].splitlines())
    assert [event["cell"] for event in events if event["event"] == "visit"] == PATH[:4]


def test_last_search_is_the_default_and_another_can_be_chosen():
    source = GRID_SCRIPT + "bfs(maze, (2, 0), (2, 2))\n"
    assert "Route: 2 steps" in solve_script(source)[1]
    assert "Route: 4 steps" in solve_script(source, "--search 1")[1]
    assert "the script ran 2 searches" in solve_script(source, "--search 3")[2]


def test_suggested_call_starts_the_search():
    source = GRID_BFS + "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\n"
    assert "Try --call 'bfs(maze, (0, 0), (2, 2))'" in solve_script(source)[2]
    assert "Route: 4 steps" in solve_script(source, "--call bfs(maze,(0,0),(2,2))")[1]


def test_search_in_a_sibling_module_on_a_file_named_by_an_argument():
    write_solver_file(GRID_BFS.replace("== 0", '== "."'), "searching.py")
    Path("-maze.txt").write_text("...\n##.\n...\n\n")
    source = (
        "import sys, searching\nsearching.bfs(open(sys.argv[1]).readlines()[:3], (0, 0), (2, 2))"
    )
    assert json.loads(solve_script(source, "--format json -- -maze.txt")[1])["path"] == PATH


def test_script_reads_redirected_input():
    source = GRID_BFS + "bfs([[*map(int, input())] for _ in range(3)], (0, 0), (2, 2))"
    stdin = "000\n110\n000\n"
    status, stdout, _ = run_cli(f"solve --script {write_solver_file(source)}", stdin=stdin)
    assert (status, "Route: 4 steps" in stdout) == (0, True)


def test_missing_path_is_not_reported_as_no_route():
    source = GRID_SCRIPT.replace("return path", "return True").replace("path + [neighbor]", "0")
    assert json.loads(solve_script(source, "--format json")[1])["reason"] == "no path produced"


def test_crash_keeps_the_visits_and_shows_only_the_script():
    status, stdout, stderr = solve_script(
        GRID_SCRIPT.replace("return path", "return pth").replace("path + [neighbor]", "0"),
        "--trace",
    )
    assert (status, len(stdout.splitlines())) == (1, 4)
    assert "mine.py, line 9, in bfs\n" in stderr
    assert "NameError" in stderr and "tracing" not in stderr


def test_endless_search_is_stopped_and_keeps_its_visits():
    # The script moves its own clock past the timeout, so the test does not depend on real time.
    expire_timeout = "time.monotonic = lambda: math.inf if len(queue) > 10 else 0"
    source = GRID_SCRIPT.replace("seen.add(neighbor)", expire_timeout)
    source = "import math, time\n" + source.replace("cell == goal", "False")
    document = json.loads(solve_script(source, "--format json")[1])
    assert (document["solved"], document["reason"]) == (False, "too slow")
    assert document["visited"] > 10


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve mine.py", "--script mine.py"),
        ("solve --call f()", "--call is for --script"),
        ("solve --script other.py", "there is no file other.py"),
        ("solve --script mine.py maze.txt", "put that after --"),
        ("solve --script mine.py --solver bfs", "--solver does not apply"),
        ("watch --script mine.py --size 5x5", "--size does not apply"),
        ("watch --script mine.py --quiz", "--quiz does not apply"),
        ("solve --script mine.py --all", "--all does not apply"),
        ("solve --script mine.py --cell missing", "assigns no variable of --cell 'missing'"),
        ("solve --script mine.py --call f(", "--call is not an expression"),
    ],
)
def test_invalid_use_names_its_cause(line, message):
    write_solver_file(GRID_SCRIPT)
    assert message in run_cli(line)[2]


def test_grid_function_is_a_solver_on_tiles():
    write_solver_file(GRID_BFS)
    document = json.loads(
        run_cli("solve --size 4x3 --seed 1 --solver mine.py:bfs --format json")[1]
    )
    reference = json.loads(run_cli("solve --size 4x3 --seed 1 --format json")[1])
    assert (document["path"][0], document["steps"]) == ([1, 1], 2 * reference["steps"])
    assert document["visited"] >= document["steps"]


def test_check_grades_the_inferred_visits():
    write_solver_file(GRID_BFS)
    write_solver_file(GRID_BFS.replace("popleft()", "pop()"), "stack.py")
    assert run_cli("check --solver mine.py:bfs --like bfs")[0] == 0
    assert run_cli("check --solver stack.py:bfs --like bfs --expect any")[0] == 1


def test_file_without_solve_lists_its_functions():
    write_solver_file(GRID_BFS, "class/mine.py")
    stderr = run_cli("solve --size 3x3 --solver class/mine.py")[2]
    assert "It has bfs(grid, start, goal). Try --solver class/mine.py:bfs" in stderr


@pytest.mark.parametrize("test", ["== 1", "!= '#'"])
def test_function_that_misreads_the_grid_is_told_its_values(test):
    write_solver_file(GRID_BFS.replace("== 0", test))
    output = run_cli("check 3x2-3q2000000081d8y1 --solver mine.py:bfs --summary")[1]
    assert "0 is floor and 1 is wall" in output


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("(r, c) != (0, 1)", "Its walls were not found"),
        ("grid[r][c] == 0 and c != 2", "It avoids some open cells"),
    ],
)
def test_walls_that_cannot_be_drawn_are_reported(condition, message):
    assert message in solve_script(GRID_SCRIPT.replace("grid[r][c] == 0", condition), "")[2]
