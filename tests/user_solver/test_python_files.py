from contextlib import closing

import pytest

from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_with_visits_job
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.grading import grade_transcript_job
from mazegame.user_solver.limits import compute_solver_resource_limits
from mazegame.user_solver.session import SolverSession
from tests.support.mazes import generate_maze, parse_maze
from tests.support.user_solvers import (
    BFS,
    RECURSIVE,
    create_source_returning,
    create_source_with_prelude,
    record_solver_source,
    write_solver_file,
)

MAZE = generate_maze(6, 4, loops=30)
USER_SOLVER = UserSolver("mine.py", "mine.py")


@pytest.fixture(scope="module")
def grade_source():
    """Share one child process, as `check` does, so that no test may affect the next."""
    with closing(SolverSession()) as session:

        def grade_source(source, maze=MAZE, options=DEFAULT_SEARCH_OPTIONS, seconds=None):
            write_solver_file(source)
            limits = compute_solver_resource_limits(maze, seconds)
            transcript = run_job(
                session.run_solver_job(USER_SOLVER, maze, options, limits, capture_snapshots=True)
            )
            return run_job(
                grade_transcript_job(USER_SOLVER, transcript, options, PathGuarantee.ANY)
            )

        yield grade_source


def format_variables(snapshot):
    return {name: " ".join(parts) for name, parts, _ in snapshot.variables}


@pytest.mark.parametrize(
    ("maze", "options"),
    [
        (MAZE, SearchOptions("uldr")),
        (generate_maze(7, 5, generator="obstacles"), SearchOptions(moves=8)),
        (parse_maze("Pa#bT", portals=["ab"]), DEFAULT_SEARCH_OPTIONS),
    ],
    ids=["order", "diagonals", "portal"],
)
def test_replay_matches_the_builtin_bfs(grade_source, maze, options):
    problem = create_maze_problem(maze, options)
    builtin_outcome, builtin_visits = run_job(solve_with_visits_job(SOLVERS["bfs"], problem))
    user_outcome, visits = run_job(
        solve_with_visits_job(grade_source(BFS, maze, options).replay_solver, problem)
    )
    assert (user_outcome.path, visits) == (builtin_outcome.path, builtin_visits[:-1])


def test_a_visit_has_its_line_variables_and_print(grade_source):
    recording = grade_source(
        create_source_with_prelude("print('first'); print(maze.width, 'wide')"),
        parse_maze("P.. ..T"),
    )
    snapshot = recording.snapshots[1]
    assert "maze.neighbours(cell)" in recording.sources[snapshot.file][snapshot.line - 1]
    assert format_variables(snapshot)["queue"] == "[1,0]"
    assert format_variables(snapshot)["came_from"] == "{0,0:None 0,1:0,0 1,0:0,0}"
    assert "maze" not in format_variables(snapshot)
    assert (snapshot.printed_line, snapshot.recursion_depth) == ("3 wide", 1)


def test_depth_follows_the_recursion(grade_source):
    snapshots = grade_source(RECURSIVE, parse_maze("T.P...")).snapshots
    assert [snapshot.recursion_depth for snapshot in snapshots] == [1, 2, 3, 4, 2]


def test_recursion_may_be_as_deep_as_the_maze(grade_source):
    assert grade_source(RECURSIVE, parse_maze("P" + "." * 2500 + "T")).outcome.step_count == 2501


def test_variables_are_found_in_objects_callers_and_globals(grade_source):
    source = """\
import queue
seen = list(range(17))
class Node:
    def __init__(self, maze): self.maze = maze
    def __repr__(self): return str(self.maze.neighbours(self.maze.start) / 0)
class Search:
    def __init__(self): self.todo = queue.Queue(); self.todo.put((0, 1))
    def look(self, maze): node = Node(maze); maze.neighbours(maze.start)
def solve(maze):
    cost = 2 ** 0.5
    Search().look(maze)
"""
    [snapshot] = grade_source(source).snapshots
    seen = "[0 1 2 3 4 5 6 7 … 9 10 11 12 13 14 15 16]"
    assert format_variables(snapshot) == {
        "self.todo": "[0,1]",
        "node": "?",
        "cost": "1.414",
        "seen": seen,
    }


def test_helper_module_is_shown_and_reloaded(grade_source):
    write_solver_file(RECURSIVE, "helper.py")
    for _ in range(2):
        recording = grade_source("from helper import solve")
        assert recording.verdict == "ok"
        assert recording.sources[recording.snapshots[0].file] == RECURSIVE.splitlines()


@pytest.mark.parametrize(
    "source",
    [
        create_source_returning("reversed(route)"),
        create_source_returning("deque(map(list, route[::-1]))"),
        create_source_with_prelude("import copy; maze = copy.deepcopy(maze)"),
        create_source_with_prelude("print(maze); print('visit 0 0\\nno route\\nending [0]')"),
        create_source_with_prelude(
            "import os; os.write(1, b'no route\\n'); maze.to_grid()[1].clear()"
        ),
        BFS + "if __name__ == '__main__':\n    input()",
        "\ufefffrom dataclasses import dataclass\n@dataclass\nclass A:\n    x: 'int'\n" + BFS,
    ],
    ids=["iterator", "lists", "copy", "prints", "writes", "main", "dataclass"],
)
def test_equivalent_solvers_get_the_same_summary(grade_source, source):
    assert grade_source(source).summary == grade_source(BFS).summary


@pytest.mark.parametrize(
    ("source", "verdict", "expected_text"),
    [
        (create_source_returning("route, 5"), "illegal", "solve returned ([("),
        (create_source_returning("set(route)"), "illegal", "not a list"),
        (create_source_returning("[]"), "illegal", "empty"),
        (create_source_returning("route.reverse()"), "missed", "`return` missing"),
        ("def solve(maze): maze.to_grid()", "missed", "walls are thin"),
        (create_source_with_prelude("input()"), "crashed", "no keyboard"),
        (create_source_with_prelude("raise SystemExit"), "crashed", "line 4: SystemExit. Return"),
        (create_source_with_prelude("raise Exception('no solution')"), "crashed", "return None"),
        (create_source_with_prelude("maze[0]"), "crashed", "A maze has width"),
        (create_source_with_prelude("maze.neighbours(0, 0)"), "crashed", "as one value"),
        (
            create_source_with_prelude("maze.neighbours((0, 9))"),
            "crashed",
            "0,9 is outside the maze",
        ),
        (create_source_with_prelude("{[0, 0]}"), "crashed", "as tuples"),
        (create_source_with_prelude("object() < object()"), "crashed", "put a counter"),
        (create_source_with_prelude("import os; os._exit(0)"), "crashed", "before solve returned"),
        (BFS.replace("(maze):", "(maze, start):"), "crashed", "one argument"),
        (BFS.replace("solve", "bfs"), "crashed", "needs a function"),
        (BFS.replace("queue:", "queue"), "crashed", "line 6: SyntaxError"),
        (BFS + "solve([[0]])", "crashed", "__main__"),
        (BFS + "\0", "crashed", "UTF-8"),
        (RECURSIVE.replace("neighbour not in seen", "1"), "crashed", "visited cells marked"),
    ],
    ids=lambda value: value[-24:].replace("\0", ""),
)
def test_wrong_solver_gets_its_verdict_and_advice(grade_source, source, verdict, expected_text):
    recording = grade_source(source)
    assert recording.verdict == verdict
    assert expected_text in recording.summary


def test_crash_keeps_its_visits_and_only_user_frames(grade_source):
    source = "def solve(maze):\n    go(maze, 0)\ndef go(maze, n):\n"
    recording = grade_source(
        source + "    maze.neighbours((0, n))\n    go(maze, n + 1)", parse_maze("P.T")
    )
    assert (list(recording.visits), recording.error_cell) == ([0, 1, 2], 2)
    assert recording.traceback[0] == "mine.py, line 2, in solve"
    assert recording.traceback[-1] == "  maze.neighbours((0, n))"
    assert (recording.last_snapshot.line, format_variables(recording.last_snapshot)) == (
        4,
        {"n": "3"},
    )


def test_infinite_loop_times_out_and_the_next_run_succeeds(grade_source):
    recording = grade_source("def solve(maze):\n    while True: print('x' * 999)", seconds=0.2)
    assert recording.verdict == "too slow"
    assert recording.summary == "It was still running after 0.2 s at line 2."
    assert grade_source(BFS).verdict == "ok"


def test_module_in_the_working_directory_does_not_shadow_the_standard_library():
    write_solver_file("raise SystemExit", "pickle.py")
    assert record_solver_source(BFS, MAZE).outcome.path
