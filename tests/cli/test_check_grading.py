"""`check` as a teacher uses it: on a class of solvers, on chosen mazes, and with a summary."""

import csv
import json
import shlex
import sys
from pathlib import Path

import pytest

from mazegame.cli.commands.check import runner
from mazegame.model.search.invariants import Mistake
from tests.support.cli import run_cli
from tests.support.user_solvers import BFS, write_solver_file

# Ties go to the lowest g, and no template in solver_templates has this form.
ASTAR = """\
from heapq import heappop, heappush

def solve(maze):
    heap, closed, goal = [(0, 0, [maze.start])], set(), maze.target
    while heap:
        *_, g, route = heappop(heap)
        cell = route[-1]
        if cell == maze.target:
            return route
        if cell in closed: continue
        closed.add(cell)
        for other in maze.neighbours(cell):
            cost = g + maze.cost(other)
            h = abs(goal[0] - other[0]) + abs(goal[1] - other[1])
            heappush(heap, (cost + h, cost, route + [other]))
"""
MARK_ON_PUSH = (
    ("if cell in closed: continue", ""),
    ("            cost =", "            if other in closed: continue\n            cost ="),
    ("            h =", "            closed.add(other)\n            h ="),
)
DIJKSTRA = ASTAR.replace("maze.cost(other)", "maze.cost(cell, other)").replace(
    "abs(goal[0] - other[0]) + abs(goal[1] - other[1])", "0"
)
TEST_GOAL_ON_PUSH = (
    ("            h =", "            if other == goal: return route + [other]\n            h ="),
)
BFS_PROGRAM = """\
import sys

_, endpoints, *rows = [list(map(int, line.split())) for line in sys.stdin]
floor = {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if not tile}
routes = [[tuple(endpoints[:2])]]
floor -= set(routes[0])
while routes and routes[0][-1] != tuple(endpoints[2:]):
    route = routes.pop(0)
    r, c = route[-1]
    print("visit", r, c)
    cells = floor & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
    floor -= cells
    routes += [route + [cell] for cell in cells]
print("\\n".join("path %d %d" % cell for cell in routes[0]) if routes else "no route")
"""


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def get_results(arguments):
    return json.loads(run_cli(f"check {arguments} --format json").stdout)["results"]


def apply_edits(source, edits):
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return source


def get_summary(source, arguments):
    (record,) = get_results(f"--solver {write_solver_file(source)} {arguments} --summary")
    return record


def test_any_tie_break_passes_unless_the_order_is_exact():
    assert get_summary(ASTAR, "--like astar")["verdict"] == "ok"
    assert get_summary(ASTAR, "--like astar --exact")["verdict"] == "differs"


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (MARK_ON_PUSH, Mistake.NO_RELAXATION),
        ([("set(), maze.target", "set(), maze.start")], Mistake.HEURISTIC_TO_START),
        ([("abs(", "(")], Mistake.HEURISTIC_SIGNED),
        ([("(cost + h,", "(other, cost + h,")], Mistake.POSITION_FIRST),
        ([("heappush(heap, (", "heap.append((")], Mistake.WRONG_SELECTION),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_failure_names_the_likely_mistake(edits, expected):
    record = get_summary(apply_edits(ASTAR, edits), "--like astar")
    assert record["detail"].endswith(expected.value)


def test_printing_the_neighbors_is_not_a_second_expansion():
    edit = "        for neighbour", "        print(maze.neighbours(cell))\n        for neighbour"
    assert get_summary(apply_edits(BFS, [edit]), "--like bfs")["verdict"] == "ok"


@pytest.mark.parametrize("like", ["bfs", "bfs --exact", "backtracking", "bidirectional"])
def test_visits_must_account_for_the_path(like):
    Path("row.txt").write_text("S......T\n")
    source = (
        "def solve(maze):\n    maze.neighbours(maze.start)\n    return [(0, c) for c in range(8)]"
    )
    record = get_summary(source, f"row.txt --like {like}")
    assert record["verdict"] == "differs"
    assert "0,1, which was never visited" in record["detail"]


def test_program_is_graded_by_the_invariant():
    def summarize_program(source):
        command = f'"{sys.executable}" -S {write_solver_file(source)}'
        return get_results(f"--program {shlex.quote(command)} --like bfs --summary")[0]

    assert summarize_program(BFS_PROGRAM)["verdict"] == "ok"
    edits = [
        ("routes[0][-1] !=", "routes[-1][-1] !="),
        ("pop(0)", "pop()"),
        ("s[0]) if", "s[-1]) if"),
    ]
    detail = summarize_program(apply_edits(BFS_PROGRAM, edits))["detail"]
    assert detail.endswith(Mistake.STACK_FOR_QUEUE.value)


def test_summary_has_a_total_and_the_first_failure_for_each_solver():
    write_solver_file(BFS, "class/ann.py")
    write_solver_file(BFS.replace("return None", "return []"), "class/bob.py")
    result = run_cli("check --solver class --like bfs --summary --format csv")
    header, ann, bob = csv.reader(result.stdout.splitlines())
    assert header == ["solver", "passed", "total", "verdict", "detail"]
    assert ann == ["ann.py", "9", "9", "ok", ""]
    assert (result.status, bob[:4]) == (1, ["bob.py", "8", "9", "illegal"])


def test_files_directories_and_codes_are_each_checked_once():
    for name in ("first.txt", "set/b.txt", "set/a.txt", "set/README.md", "set/.hidden"):
        write_solver_file("S..\n..T\n", name)
    names = [row["maze"] for row in get_results("first.txt set no-route first.txt --solver bfs")]
    assert names == ["first.txt", str(Path("set/a.txt")), str(Path("set/b.txt")), "no-route"]


def test_unreadable_maze_in_a_directory_is_refused_by_name():
    write_solver_file("S..\n..T\n", "set/a.txt")
    write_solver_file("", "set/empty.txt")
    status, stdout, stderr = run_cli("check set --solver bfs")
    assert (status, stdout) == (2, "")
    assert "empty.txt" in stderr


def test_mazes_after_two_timeouts_are_reported_as_not_run(monkeypatch):
    monkeypatch.setattr(runner, "PYTHON_TIMEOUT_SECONDS", 0.1)
    monkeypatch.setattr(runner, "SHORT_TIMEOUT_SECONDS", 0.05)
    rows = get_results(f"--solver {write_solver_file('def solve(maze):\n    while True: pass')}")
    assert [row["verdict"] for row in rows] == ["too slow"] * 2 + ["not run"] * 7
    assert "after 0.1 s" in rows[0]["detail"] and "after 0.05 s" in rows[1]["detail"]
    assert (rows[-1]["visited"], rows[-1]["seconds"]) == (None, None)


def test_timeout_is_not_shortened_for_a_large_maze(monkeypatch):
    monkeypatch.setattr(runner, "PYTHON_TIMEOUT_SECONDS", 0.05)
    solver = write_solver_file("def solve(maze):\n    while True: pass")
    rows = get_results(f"--solver {solver} --size 11x10 --count 2")
    assert ["after 0.05 s" in row["detail"] for row in rows] == [True, True]


def test_peak_frontier_of_a_file_equals_that_of_the_builtin_solver():
    Path("field.txt").write_text("S...\n....\n...T\n")
    rows = get_results(f"field.txt --solver bfs --solver {write_solver_file(BFS)}")
    assert [row["peak_frontier"] for row in rows] == [4, 4]


def test_builtin_solvers_are_graded_on_a_graph():
    rows = get_results("graph-detour --solver bfs --solver astar --like dijkstra")
    assert [(row["verdict"], row["cost"], row["least"]) for row in rows] == [
        ("not best", 5, 2),
        ("ok", 2, 2),
    ]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [(MARK_ON_PUSH, Mistake.NO_RELAXATION), (TEST_GOAL_ON_PUSH, Mistake.GOAL_TEST_ON_PUSH)],
    ids=["no relaxation", "goal test"],
)
def test_standard_graphs_expose_mistakes_in_dijkstra(edits, expected):
    record = get_summary(apply_edits(DIJKSTRA, edits), "--like dijkstra")
    assert (record["total"], record["detail"].endswith(expected.value)) == (12, True)
    assert get_summary(apply_edits(DIJKSTRA, edits), "--expect cheapest")["verdict"] == "not best"


@pytest.mark.parametrize(("source", "expected"), [(DIJKSTRA, 12), (ASTAR, 9)], ids=["any", "cells"])
def test_standard_graphs_count_only_for_a_solver_that_supports_them(source, expected):
    record = get_summary(source, "--expect cheapest")
    assert record["passed"] == record["total"] == expected


def test_chosen_graph_is_never_left_out():
    assert get_summary(ASTAR, "graph-detour --expect cheapest")["verdict"] == "crashed"


def test_function_of_a_grid_does_not_stop_a_class_on_a_graph():
    write_solver_file(DIJKSTRA, "class/ann.py")
    write_solver_file("def solve(grid, start, target): pass", "class/bob.py")
    records = get_results("graph-detour --solver class --expect cheapest --summary")
    assert [(record["passed"], record["total"], record["verdict"]) for record in records] == [
        (1, 1, "ok"),
        (0, 1, "not run"),
    ]


def test_default_solvers_skip_greedy_on_a_graph_without_a_heuristic():
    Path("edges.txt").write_text("Home Shop 2\nShop Work 3\nHome Work 9\n")
    rows = get_results("edges.txt --from Home --to Work")
    assert [row["solver"] for row in rows] == ["bfs", "dfs", "dijkstra", "astar"]
