"""Correct solvers that follow their authors' conventions, and classes of such files."""

import json
from pathlib import Path

import pytest

from mazegame.cli.commands.check import runner
from mazegame.cli.commands.check.case import NO_OUTCOME, CheckResult
from mazegame.cli.commands.check.visit_grading import pass_occasional_uninferred_results
from mazegame.user_solver.child.grid_function import (
    BASE_EVENT_COUNT,
    MIN_VISITS_FOR_AXES,
    extract_path,
)
from mazegame.user_solver.discovery import resolve_solvers
from mazegame.user_solver.signatures import infer_grid_type
from tests.support.cli import run_cli
from tests.support.user_solvers import BFS, GRID_BFS, create_source_with_prelude, write_solver_file

PATH = [(0, 0), (0, 1)]
VISITS = [(0, 0), (1, 0), (0, 1)]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text(".S..\n.##.\n..T.\n")


def check_solvers(solver):
    result = run_cli(f"check maze.txt --solver {solver} --like bfs --format json")
    return {row["solver"]: row for row in json.loads(result.stdout)["results"]}


def check_source(source, suffix=""):
    [row] = check_solvers(write_solver_file(source) + suffix).values()
    return row


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        ((PATH, 1, 3, 0.5), PATH),
        ((VISITS, PATH), PATH),
        ((PATH, VISITS), PATH),
        ((PATH, None), PATH),
        ({"path": PATH, "cost": 1}, PATH),
        ((VISITS[:2], None), None),
        ((float("inf"), []), None),
        (-1, None),
        ("No path found", None),
        ((PATH[:1], 0), PATH[:1]),
        (tuple(PATH), tuple(PATH)),
        ("DDR", "DDR"),
        (4, 4),
        (True, True),
    ],
    ids=str,
)
def test_path_is_extracted_from_a_return_value(returned, expected):
    assert extract_path(returned, PATH[-1]) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"{GRID_BFS}solve = bfs", True),
        ("from helper import bfs as solve", True),
        ("def solve(grid, start=(0, 0), goal=None): return Wrapper(grid).neighbours(start)", True),
        ("def solve(maze, cell=None, seen=None): return maze.neighbors(cell)", False),
        ("solve = solve", False),
    ],
    ids=["alias", "import", "defaults", "recursive", "circular"],
)
def test_signature_is_found_without_running_the_file(source, expected):
    write_solver_file(GRID_BFS, "helper.py")
    assert bool(infer_grid_type(write_solver_file(source), "solve")) == expected


def test_function_is_named_for_a_whole_directory():
    write_solver_file(GRID_BFS, "class/ann.py")
    write_solver_file(GRID_BFS.replace("pop(0)", "pop()"), "class/bob/search.py")
    verdicts = {name: row["verdict"] == "ok" for name, row in check_solvers("class:bfs").items()}
    assert verdicts == {"ann.py": True, "bob/search.py": False}


def test_other_files_of_a_student_are_not_graded():
    for name, source in {"ann/solver": BFS, "ann/test_solver": "", "bob/misnamed": ""}.items():
        Path("class").mkdir(exist_ok=True)
        write_solver_file(source, f"class/{name}.py")
    solvers = resolve_solvers([("class", False)], allow_directories=True)
    assert [solver.name for solver in solvers] == ["ann/solver.py", "bob/misnamed.py"]


def test_sleeping_and_an_unguarded_prompt_do_not_fail_a_solver():
    source = create_source_with_prelude("import time; time.sleep(3600)") + "input('Size? ')"
    assert check_source(source)["verdict"] == "ok"


def test_function_above_an_unguarded_prompt_passes_on_every_maze():
    solver = write_solver_file(f"{GRID_BFS}size = input('Size? ')")
    Path("other.txt").write_text("S.#.\n....\n.#.T\n")
    assert run_cli(f"check maze.txt other.txt --solver {solver}:bfs --like bfs").status == 0


def test_function_that_pads_its_grid_has_its_visits_inferred():
    source = f"""{GRID_BFS}
def solve(grid, start, goal):
    border = [1] * (len(grid[0]) + 2)
    padded = [border, *([1, *row, 1] for row in grid), border]
    path = bfs(padded, (start[0] + 1, start[1] + 1), (goal[0] + 1, goal[1] + 1))
    return [(row - 1, column - 1) for row, column in path]
"""
    row = check_source(source)
    assert (row["verdict"], row["visited"]) == ("ok", check_source(GRID_BFS, ":bfs")["visited"])


@pytest.mark.parametrize("wall_test", ["grid[r, c]", "(grid[goal] or grid[r][c])"])
def test_function_that_indexes_by_a_tuple_is_given_an_array(wall_test):
    pytest.importorskip("numpy")
    assert check_source(GRID_BFS.replace("grid[r][c]", wall_test), ":bfs")["verdict"] == "ok"


def test_message_of_success_is_quoted():
    row = check_source(GRID_BFS.replace("return path", "return 'YES'"), ":bfs")
    assert row["verdict"] == "missed"
    assert "It returned the text 'YES', not a list" in row["detail"]


def test_function_that_takes_floor_for_wall_is_told_only_the_convention():
    row = check_source(GRID_BFS.replace("not grid[r][c]", "grid[r][c] == '.'"), ":bfs")
    assert row["detail"].endswith("1 is wall. Positions are (row, column).")


def test_summary_prefers_a_failure_that_names_the_mistake():
    solver = write_solver_file(GRID_BFS.replace("not grid[r][c]", "grid[r][c] != '#'"))
    result = run_cli(f"check --solver {solver}:bfs --like bfs --summary")
    assert "0 is floor and 1 is wall" in result.stdout


@pytest.mark.parametrize("is_transposed", [False, True])
def test_axes_from_one_maze_give_the_same_visits_on_the_next(is_transposed):
    source = f"{GRID_BFS}solve = bfs"
    if is_transposed:
        source = GRID_BFS.replace("grid[r][c]", "grid[c][r]").replace(
            "r < len(grid) and 0 <= c", "c < len(grid) and 0 <= r"
        )
        source += "def solve(grid, s, t): return [p[::-1] for p in bfs(grid, s[::-1], t[::-1])]"
    Path("first.txt").write_text(".S...\n.##..\n....T\n")
    Path("maze.txt").write_text("..#..S\n.#....\nT...#.\n")
    solver = write_solver_file(source)
    result = run_cli(f"check first.txt maze.txt --solver {solver} --like bfs --format json")
    first, second = json.loads(result.stdout)["results"]
    assert first["visited"] >= MIN_VISITS_FOR_AXES
    assert (second["verdict"], second["visited"]) == ("ok", check_source(source)["visited"])


def test_function_of_x_and_y_is_told_the_convention():
    source = GRID_BFS.replace("grid[r][c]", "grid[c][r]").replace(
        "r < len(grid) and 0 <= c", "c < len(grid) and 0 <= r"
    )
    assert check_source(source, ":bfs")["detail"].endswith("(row, column), not (x, y).")


@pytest.mark.parametrize("maze", ["ST\n..\n", "S#.\n#.T\n", "S....T\n######\n"], ids=repr)
def test_short_search_passes_although_its_last_visit_reads_no_grid(maze):
    Path("maze.txt").write_text(maze)
    source = GRID_BFS.replace(
        "(row + 1, column), (row - 1, column), (row, column + 1)",
        "(row, column + 1), (row + 1, column), (row - 1, column)",
    ).replace(
        "            is_inside =",
        "            if (r, c) == goal: return path + [goal]\n            is_inside =",
    )
    result = run_cli(f"check maze.txt --solver {write_solver_file(source)}:bfs --like dfs")
    assert result.status == 0, result.stdout


@pytest.mark.parametrize(("searched_count", "expected"), [(1, "differs"), (2, "ok")])
def test_path_without_visits_passes_only_if_most_runs_have_visits(searched_count, expected):
    searched = CheckResult("ok", "", NO_OUTCOME._replace(visited_count=5))
    results = [CheckResult("differs", "", lacks_visits=True), *[searched] * searched_count]
    assert pass_occasional_uninferred_results(results)[0].verdict == expected


@pytest.mark.parametrize(("pop", "expected"), [("pop(0)", "ok"), ("pop()", "differs")])
def test_function_that_fills_the_trace_is_graded_by_its_path_and_first_visits(pop, expected):
    source = f"""{GRID_BFS.replace("pop(0)", pop)}
def solve(grid, start, goal):
    path = bfs(grid, start, goal)
    for row, column in [(0, 0), (2, 2)] * {BASE_EVENT_COUNT}:
        grid[row][column]
    return path
"""
    row = check_source(source)
    assert row["verdict"] == expected
    assert ("too long to be traced" in row["detail"]) == (expected == "ok")


def test_endless_function_is_stopped_and_keeps_its_visits(monkeypatch):
    monkeypatch.setattr(runner, "PYTHON_TIMEOUT_SECONDS", 0.1)
    source = GRID_BFS.replace(
        "            return path", "            while True: grid[row][column]"
    )
    row = check_source(source, ":bfs")
    assert (row["verdict"], row["visited"] > 5) == ("too slow", True)
