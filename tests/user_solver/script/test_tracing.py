import sys
import time
import traceback

import pytest

from mazegame.user_solver.child.script import recorder
from mazegame.user_solver.child.script.tracing import (
    NoSearchError,
    trace_grid_solver_function,
    trace_script,
)
from mazegame.user_solver.child.script.traversals import AmbiguousCellError, InferenceError
from tests.support.scripts import get_positions

GRID = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]]
VISITS = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (2, 3), (2, 1)]
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
MAZE = f"maze = {GRID}\n"
BFS = """\
    def bfs(grid, start, goal):
        queue, seen = [(start, [start])], {start}
        while queue:
            (r, c), path = queue.pop(0)
            if (r, c) == goal:
                return path
            for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]):
                    if grid[nr][nc] == 0 and (nr, nc) not in seen:
                        seen.add((nr, nc))
                        queue.append(((nr, nc), path + [(nr, nc)]))
"""
CALL = "bfs(maze, (0, 0), (2, 0))\n"


def test_search_has_names_lines_and_snapshots(write_script):
    script = write_script(BFS, MAZE, CALL)
    trace = trace_script(script, take_snapshot=lambda frame: len(frame.f_locals["seen"]))
    (search,) = trace.searches
    assert (search.function_name, search.array_name, search.cell_expression) == (
        "bfs",
        "grid",
        "r, c",
    )
    assert search.walls.values == ("1",)
    assert {visit.line for visit in search.visits} == {4}
    assert [visit.snapshot for visit in search.visits] == [1, 2, 3, 5, 5, 6, 8, 8]


def test_snapshots_concentrate_on_the_current_cell(write_script):
    script = write_script(BFS, "bfs([[0] * 40] * 40, (0, 0), (39, 39))")
    lines = []
    trace = trace_script(script, take_snapshot=lambda frame: lines.append(frame.f_lineno) or 1)
    visits = trace.searches[0].visits
    assert [visit.snapshot for visit in visits] == [1] * 1000 + [None] * 599
    assert len(lines) < 2 * len(visits)


def test_each_search_has_its_own_maze_and_path(write_script):
    script = write_script(BFS, MAZE, "path = ", CALL, "maze[2][1] = 1\n", CALL)
    first, second = trace_script(script).searches
    assert (first.path, first.walls.rows[2]) == (PATH, bytes([0, 0, 0, 0]))
    assert (second.path, second.walls.rows[2]) == (None, bytes([0, 1, 0, 0]))


def test_search_inside_a_menu_loop(write_script):
    driver = "goals = [(2, 0), (2, 3)]\nwhile goals:\n    bfs(maze, (0, 0), goals.pop(0))"
    searches = trace_script(write_script(BFS, MAZE, driver)).searches
    assert [search.path for search in searches] == [PATH, [*PATH[:5], (2, 3)]]


def test_enumeration_of_all_paths_has_no_single_path(write_script):
    script = write_script("""
        maze = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
        paths = []
        def extend(r, c, moves):
            if r > 2 or c > 2 or maze[r][c]:
                return
            if r == c == 2:
                return paths.append(moves)
            extend(r + 1, c, moves + "D")
            extend(r, c + 1, moves + "R")
        extend(0, 0, "")
    """)
    (search,) = trace_script(script).searches
    assert get_positions(search) == [(0, 0), (1, 0), (2, 0), (2, 1), (0, 1), (0, 2), (1, 2)]
    assert (search.path, search.has_multiple_paths, search.target) == (None, True, (2, 2))


def test_walker_starts_at_the_value_from_before_its_loop(write_script):
    script = write_script(
        MAZE,
        """
        row, col = 0, 0
        while (row, col) != (2, 2):
            if maze[row + 1][col] == 0:
                row += 1
            elif maze[row][col + 1] == 0:
                col += 1
    """,
    )
    assert get_positions(trace_script(script).searches[0]) == PATH[:4]


def test_costs_are_not_walls(write_script):
    maze = "maze = [[1, 1, 2, 1], [0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0], [9, 9, 9, 9]]\n"
    script = write_script(BFS.replace("== 0", "> 0"), maze, CALL)
    assert trace_script(script).searches[0].walls.values == ("0",)


TWO_QUEUES = """
    maze = [[0, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0], [0, 0, 0, 0, 0, 0]]
    forward, backward = [(0, 0)], [%s]
    for _ in range(4):
        a, b = forward.pop(0)
        for p, q in (a + 1, b), (a, b + 1):
            if p < 3 and q < 6 and not maze[p][q]:
                forward.append((p, q))
        i, j = backward.pop(0)
        for s, t in (i - 1, j), (i, j - 1):
            if s >= 0 and t >= 0 and not maze[s][t]:
                backward.append((s, t))
"""


def test_halves_of_a_bidirectional_search_alternate(write_script):
    (search,) = trace_script(write_script(TWO_QUEUES % "(2, 5)")).searches
    assert get_positions(search)[:6] == [(0, 0), (2, 5), (1, 0), (1, 5), (0, 1), (2, 4)]


def test_split_evidence_lists_candidates_and_cell_resolves_it(write_script):
    script = write_script(
        TWO_QUEUES.replace("(i - 1, j), (i, j - 1)", "(i, j + 1), (i - 1, j)") % "(0, 0)"
    )
    with pytest.raises(AmbiguousCellError, match="--cell 'i, j'") as raised:
        trace_script(script)
    assert sorted(raised.value.candidates) == ["a, b", "i, j"]
    (search,) = trace_script(script, cell_expression="i, j").searches
    assert get_positions(search)[:3] == [(0, 0), (0, 1), (0, 2)]


def test_cell_expression_can_compute_the_position(write_script):
    script = write_script(
        MAZE,
        """
        queue = [0]
        for index in queue:
            for step, dr, dc in (1, 0, 1), (4, 1, 0), (-1, 0, -1):
                if index // 4 + dr < 3 and 0 <= index % 4 + dc < 4 and index + step not in queue:
                    if maze[index // 4 + dr][index % 4 + dc] == 0:
                        queue.append(index + step)
    """,
    )
    (search,) = trace_script(script, cell_expression="divmod(index, 4)").searches
    assert get_positions(search)[:3] == VISITS[:3]


@pytest.mark.parametrize("expression", ["missing", "path"])
def test_wrong_cell_expression_is_named(write_script, expression):
    with pytest.raises(InferenceError, match=f"--cell '{expression}'"):
        trace_script(write_script(BFS, MAZE, CALL), cell_expression=expression)


@pytest.mark.parametrize("variables", [MAZE, MAZE + "end = (2, 0)\n", ""])
def test_script_without_a_driver_gets_a_call_that_works(write_script, variables):
    script = write_script(BFS, "def show(path): print(path)\n", variables)
    with pytest.raises(NoSearchError, match="--call") as raised:
        trace_script(script)
    assert raised.value.functions == ["bfs(grid, start, goal)", "show(path)"]
    trace = trace_script(script, call_expression=raised.value.suggested_call)
    assert trace.searches[0].path == trace.return_value
    assert (trace.return_value == PATH) == ("end" in variables)


def test_function_is_traced_on_the_supplied_grid(write_script):
    script = write_script(BFS, "bfs([[0, 0], [0, 0]], (0, 0), (1, 1))")
    trace = trace_grid_solver_function(script, "bfs", GRID, (0, 0), (2, 0))
    (search,) = trace.searches
    assert (get_positions(search), trace.return_value) == (VISITS, PATH)
    (search,) = trace_grid_solver_function(script, "bfs", [[0, 0]], (0, 0), (0, 1)).searches
    assert get_positions(search) == [(0, 0)]
    assert "no function 'dfs'" in str(
        trace_grid_solver_function(script, "dfs", GRID, (0, 0), (2, 0)).error
    )


def test_maze_file_arguments_sleep_and_plotting(write_script, tmp_path):
    maze_path = tmp_path / "maze.txt"
    maze_path.write_text("0000\n1101\n0000\n")
    script = write_script(
        BFS,
        """
        import sys
        from time import sleep
        import matplotlib.pyplot as plt
        from matplotlib.colors import ListedColormap
        figure, axes = plt.subplots()
        axes.imshow([[0]], cmap=ListedColormap(["red"]))
        sleep(3600)
        with open(sys.argv[1]) as file:
            maze = [list(map(int, line.strip())) for line in file]
    """,
        CALL,
    )
    original = time.sleep, sys.argv, sys.modules["__main__"]
    trace = trace_script(script, arguments=[str(maze_path)])
    assert (trace.error, trace.searches[0].path) == (None, PATH)
    assert (time.sleep, sys.argv, sys.modules["__main__"]) == original
    assert "matplotlib" not in sys.modules


def test_input_is_an_error_only_before_the_search(write_script, monkeypatch, tmp_path):
    (tmp_path / "empty").touch()
    with open(tmp_path / "empty") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        with pytest.raises(InferenceError, match=r"input\(\)"):
            trace_script(write_script(BFS, MAZE, "input()\n", CALL))
        trace = trace_script(write_script(BFS, MAZE, CALL, "input()\n"))
    assert (trace.error, trace.searches[0].path) == (None, PATH)


def test_crash_keeps_the_visits_and_only_the_script_frames(write_script):
    script = write_script(BFS.replace("nr < len(grid)", "nr"), MAZE, CALL)
    trace = trace_script(script)
    frames = traceback.extract_tb(trace.error.__traceback__)
    assert isinstance(trace.error, IndexError)
    assert [(frame.filename, frame.lineno) for frame in frames] == [(script, 13), (script, 9)]
    assert get_positions(trace.searches[0]) == VISITS[:6]


def test_endless_search_stops_at_the_event_limit(write_script, monkeypatch):
    monkeypatch.setattr(recorder, "MAX_EVENTS", 500)
    source = BFS.replace(" and (nr, nc) not in seen", "")
    trace = trace_script(write_script(source, MAZE, "bfs(maze, (0, 0), None)"))
    assert isinstance(trace.error, recorder.TraceLimitError)
    assert get_positions(trace.searches[0])[:4] == [(0, 0), (0, 1), (0, 2), (0, 0)]


def trace_until_event_limits(script, monkeypatch):
    """Stop `script` at many different points, as a timeout would, and return the paths."""
    monkeypatch.setattr(recorder, "CHECK_INTERVAL", 1)
    paths = []
    for event_count in range(200, 260):
        monkeypatch.setattr(recorder, "MAX_EVENTS", event_count)
        trace = trace_script(script)
        assert isinstance(trace.error, recorder.TraceLimitError)
        paths.append(trace.searches[0].path)
    return paths


def test_stopped_search_has_no_path(write_script, monkeypatch):
    source = BFS.replace("seen.add((nr, nc))", "pass").replace("(r, c) == goal", "False")
    script = write_script(source, MAZE, "bfs(maze, (0, 0), (2, 2))")
    assert trace_until_event_limits(script, monkeypatch) == [None] * 60


def test_stopped_path_reconstruction_has_no_path(write_script, monkeypatch):
    source = """
        goal, queue, parents = (2, 0), [(0, 0)], {}
        while queue:
            r, c = queue.pop(0)
            if (r, c) == goal:
                break
            for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= nr < 3 and 0 <= nc < 4 and not maze[nr][nc] and (nr, nc) not in parents:
                    parents[nr, nc] = r, c
                    queue.append((nr, nc))
        path, cell = [], goal
        while cell in parents:  # endless, since the start has a parent
            path.append(cell)
            cell = parents[cell]
    """
    assert trace_until_event_limits(write_script(MAZE, source), monkeypatch) == [None] * 60


def test_finished_search_keeps_its_path_when_a_later_loop_is_stopped(write_script, monkeypatch):
    script = write_script(BFS, MAZE, CALL, "while True:\n    cursor = (0, 0)")
    assert trace_until_event_limits(script, monkeypatch) == [PATH] * 60


def test_stopped_search_has_no_target_but_a_named_one(write_script, monkeypatch):
    source = BFS.replace("seen.add((nr, nc))", "pass").replace("goal", "other")
    script = write_script(source, MAZE, "bfs(maze, (0, 0), (9, 9))")
    monkeypatch.setattr(recorder, "CHECK_INTERVAL", 1)
    for event_count in range(200, 230):
        monkeypatch.setattr(recorder, "MAX_EVENTS", event_count)
        assert trace_script(script).searches[0].target is None


def test_script_that_catches_the_stop_is_still_stopped(write_script, monkeypatch):
    source = BFS.replace("seen.add((nr, nc))", "pass").replace("(r, c) == goal", "False")
    driver = "try:\n    bfs(maze, (0, 0), (2, 2))\nexcept:\n    print('no path')"
    assert trace_until_event_limits(write_script(source, MAZE, driver), monkeypatch) == [None] * 60


def test_finished_recursion_whose_log_is_truncated_has_no_partial_path(write_script, monkeypatch):
    source = """
        def walk(r, c):
            if r > 2 or c > 3 or maze[r][c]:
                return False
            return (r, c) == (2, 3) or walk(r, c + 1) or walk(r + 1, c)
        walk(0, 0)
        while True:
            cursor = (0, 0)
    """
    script = write_script(MAZE, source)
    monkeypatch.setattr(recorder, "MAX_EVENTS", 500)
    for event_count in range(20, 45):
        monkeypatch.setattr(recorder, "MAX_EVENTS_AFTER_STOP", event_count)
        paths = [search.path for search in trace_script(script).searches]
        assert paths in ([], [None], [[*PATH[:5], (2, 3)]])


def test_truncated_data_file_is_not_a_call_of_input(write_script):
    trace = trace_script(write_script("import pickle\npickle.loads(b'')"))
    assert isinstance(trace.error, EOFError)


def test_search_that_exits_at_the_target_keeps_its_path(write_script):
    script = write_script(BFS.replace("return path", "raise SystemExit"), MAZE, CALL)
    assert trace_script(script).searches[0].path == PATH


def test_instrumentation_preserves_behavior(write_script, capsys):
    script = write_script('''
        """Module docstring."""
        from __future__ import annotations
        def log(value):
            """Function docstring."""
            print("evaluated", value)
            return value
        class Spy:
            table = [[1, 2], [3, 4]]
            total = sum([cell for cell in table[1][0:2]] + [table[0][1]])
            def __getattr__(self, name):
                print("missing", name)
                raise AttributeError(name)
            @property
            def rows(self):
                return log(self.table)
            def add(self, __row, __column):
                while __row:
                    __row -= 1
                    self.rows[log(__row)][log(__column)] += 1
                return sorted(locals())
        def count_down(n):
            if n:
                yield (n - 1, n)
                yield from count_down(n - 1)
        def assign_globals():
            x = 1
            global y
            y = 2
            return x, y
        def empty():
            "Only a docstring."
        spy = Spy()
        print(spy.add(2, 1), Spy.table, Spy.total, list(count_down(2)), empty())
        print(__doc__, log.__doc__, [name for name in globals() if not name.startswith("__")])
        match (spy.total + 1, 2):
            case (a, b) if Spy.table[0][0] in (a, 1):
                del Spy.table[0][0]
        while (a := a - 4) > 0:
            continue
        else:
            print(a, Spy.table, f"{Spy.table[1][1]=}")
    ''')
    with open(script) as file:
        exec(compile(file.read(), script, "exec"), {"__name__": "__main__"})
    expected = capsys.readouterr().out
    with pytest.raises(NoSearchError):
        trace_script(script)
    assert capsys.readouterr().out == expected


def test_enclosed_start_is_a_search_of_one_visit(write_script):
    script = write_script(BFS, "bfs([[0, 1, 0], [1, 1, 0], [0, 0, 0]], (0, 0), (2, 2))")
    (search,) = trace_script(script).searches
    assert (get_positions(search), search.path, search.target) == ([(0, 0)], None, (2, 2))


def test_one_direction_for_each_iteration_is_one_visit(write_script):
    script = write_script(
        MAZE,
        """
        stack = [[0, 0, 0]]
        while stack[-1][:2] != [2, 2]:
            r, c, direction = stack[-1]
            stack[-1][2] += 1
            nr, nc = [(r + 1, c), (r, c + 1)][direction]
            if maze[nr][nc] == 0:
                stack.append([nr, nc, 0])
    """,
    )
    (search,) = trace_script(script).searches
    assert (get_positions(search), search.path) == (PATH[:4], PATH[:5])


def test_recursive_walk_over_parents_is_the_path_and_not_a_search(write_script):
    script = write_script(
        MAZE,
        """
        parents = [[(-1, -1)] * 4 for _ in maze]
        queue = [(0, 0)]
        for r, c in queue:
            for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1):
                if nr < 3 and 0 <= nc < 4 and not maze[nr][nc] and (nr, nc) not in queue:
                    parents[nr][nc] = r, c
                    queue.append((nr, nc))
        def print_route(r, c):
            if r or c:
                print_route(*parents[r][c])
            print(r, c)
        goal = (2, 0)
        print_route(*goal)
    """,
    )
    (search,) = trace_script(script).searches
    assert search.path == PATH


def test_sliding_moves_are_not_shown_as_steps(write_script):
    script = write_script(
        MAZE,
        """
        queue = [(0, 2)]
        for x, y in queue:
            for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
                a, b = x, y
                while 0 <= a + dx < 3 and 0 <= b + dy < 4 and not maze[a + dx][b + dy]:
                    a, b = a + dx, b + dy
                if (a, b) not in queue:
                    queue.append((a, b))
    """,
    )
    with pytest.raises(NoSearchError):
        trace_script(script)


def test_timeout_stops_the_script(write_script):
    trace = trace_script(write_script(BFS, MAZE, CALL), timeout=-1)
    assert isinstance(trace.error, recorder.TraceLimitError)


def test_infinite_recursion_keeps_its_visits(write_script):
    script = write_script(
        MAZE,
        """
        def walk(r, c):
            for nr, nc in (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= nc < 4 and maze[nr][nc] == 0:
                    walk(nr, nc)
        walk(0, 0)
    """,
    )
    trace = trace_script(script)
    assert isinstance(trace.error, RecursionError)
    assert get_positions(trace.searches[0])[:4] == [(0, 0), (0, 1), (0, 0), (0, 1)]


def test_each_flood_fill_is_a_search(write_script):
    script = write_script("""
        land = [[1, 1, 0, 1], [1, 0, 0, 1], [0, 0, 1, 0], [1, 0, 0, 0]]
        seen = [[False] * 4 for _ in land]
        def fill(r, c):
            if 0 <= r < 4 and 0 <= c < 4 and land[r][c] and not seen[r][c]:
                seen[r][c] = True
                fill(r + 1, c), fill(r, c + 1), fill(r - 1, c), fill(r, c - 1)
        for r in range(4):
            for c in range(4):
                fill(r, c)
    """)
    searches = trace_script(script).searches
    assert [search.start for search in searches] == [(0, 0), (0, 3), (2, 2), (3, 0)]
    assert {(search.walls.values, search.path) for search in searches} == {(("0",), None)}


def test_method_is_suggested(write_script):
    script = write_script("class Solution:\n" + BFS.replace("(grid, s", "(self, grid, s"))
    with pytest.raises(NoSearchError) as raised:
        trace_script(script)
    assert raised.value.functions == ["Solution().bfs(grid, start, goal)"]
    assert trace_script(script, call_expression=raised.value.suggested_call).searches[0].path


def test_recursion_from_a_while_loop(write_script):
    script = write_script(
        MAZE,
        """
        def walk(r, c):
            if (r, c) == (2, 0):
                return True
            maze[r][c] = 2
            options = [(r, c - 1), (r + 1, c), (r, c + 1)]
            while options:
                nr, nc = options.pop()
                if nr < 3 and 0 <= nc < 4 and maze[nr][nc] == 0 and walk(nr, nc):
                    return True
        walk(0, 0)
    """,
    )
    (search,) = trace_script(script).searches
    assert (get_positions(search), search.path) == (VISITS, PATH)
