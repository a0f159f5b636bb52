"""An inferred search must explain the run: its walls, its visits and its path."""

import pytest

from mazegame.user_solver.child.script.traversals import InferenceError
from tests.support.scripts import get_positions

PRELUDE = """
maze = [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]]
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
lava = set()
def list_neighbors(r, c):
    cells = [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < 4 and 0 <= c + dc < 4]
    return [(a, b) for a, b in cells if maze[a][b] == 0 and (a, b) not in lava]
"""
EXHAUSTIVE_SEARCHES = {
    "while": """
        queue, seen = [(0, 0)], {(0, 0)}
        while len(queue) > 0:
            cell = queue.pop(0)
            new_cells = [other for other in list_neighbors(*cell) if other not in seen]
            queue += new_cells
            seen.update(new_cells)
    """,
    "for": """
        queue = [(0, 0)]
        for cell in queue:
            for other in list_neighbors(*cell):
                if other not in queue:
                    queue.append(other)
    """,
    "recursion": """
        def walk(cell, seen):
            for other in list_neighbors(*cell):
                if other not in seen:
                    walk(other, seen | {other})
        walk((0, 0), {(0, 0)})
    """,
}


@pytest.mark.parametrize("source", EXHAUSTIVE_SEARCHES.values(), ids=EXHAUSTIVE_SEARCHES)
def test_cells_of_any_set_that_a_search_avoids_are_walls(trace_only_search, source):
    assert len(set(get_positions(trace_only_search(source)))) == 14
    search = trace_only_search("lava = {(0, 3), (3, 3)}", source)
    assert [row[3] for row in search.walls.rows] == [1, 0, 0, 1]
    assert not search.avoids_open_cells


@pytest.mark.parametrize("source", EXHAUSTIVE_SEARCHES.values(), ids=EXHAUSTIVE_SEARCHES)
@pytest.mark.parametrize(("goal", "expected"), [("", False), ("goal = 3, 0", True)])
def test_open_cells_that_a_rule_excludes_are_reported(trace_only_search, source, goal, expected):
    """One may be the target, if that is unknown."""
    rule = """
        class Lava:
            def __contains__(self, cell):
                return cell == (0, 3)
        lava = Lava()
    """
    assert trace_only_search(rule, goal, source).avoids_open_cells == expected


@pytest.mark.parametrize(
    ("condition", "stop"),
    [("queue", "break"), ("queue", "queue.clear()"), ("queue and cell != (1, 0)", "pass")],
)
def test_search_that_stops_early_may_leave_cells_unreached(trace_only_search, condition, stop):
    source = f"""
        queue, cell = [(0, 0)], None
        while {condition}:
            cell = queue.pop(0)
            queue += list_neighbors(*cell)
            if cell == (1, 0):
                {stop}
    """
    assert get_positions(trace_only_search(source)) == [(0, 0), (0, 1), (1, 0)]


def test_last_skipped_cell_of_an_exhausted_loop_is_not_a_target(trace_only_search):
    source = """
        queue = [(0, 0)]
        for cell in queue:
            if sum(cell) < 4:
                for other in list_neighbors(*cell):
                    if other not in queue:
                        queue.append(other)
    """
    assert trace_only_search(source).target is None


def test_consecutive_visits_of_a_cell_that_was_queued_twice_are_both_shown(trace_only_search):
    source = """
        queue, closed = [(0, 0), (0, 1), (0, 1), (0, 2)], set()
        while queue:
            cell = queue.pop(0)
            for dr, dc in STEPS:
                other = cell[0] + dr, cell[1] + dc
                if other not in closed and min(other) >= 0 and not maze[other[0]][other[1]]:
                    closed.add(other)
            if not queue:
                break
    """
    expected = [(0, 0), (0, 1), (0, 1), (0, 2)]
    assert get_positions(trace_only_search(source)) == expected


def test_array_of_marks_with_short_rows_is_not_a_list_of_positions(trace_only_search):
    source = """
        maze = [[0, 0, 1, 0], [0, 0, 0, 1], [1, 0, 0, 0], [1, 0, 0, 0]]
        def walk(r, c, marks):
            if r > 3 or c > 3 or maze[r][c]:
                return False
            marks[r][c] = 1
            return (r, c) == (3, 3) or walk(r + 1, c, marks) or walk(r, c + 1, marks)
        def solve():
            marks = [[0] * 4 for _ in maze]
            walk(0, 0, marks)
            return marks
        solve()
    """
    expected = [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (3, 3)]
    assert trace_only_search(source).path == expected


WAVEFRONT = """
    grid = [[-1] * 5, [-1, 1, 0, 0, -1], [-1, 0, 0, 0, -1], [-1, 0, 0, 0, -1], [-1] * 5]
    grid[2][2] = -1
    def solve(distance):
        while not grid[3][3]:
            for y in range(5):
                for x in range(5):
                    if grid[y][x] == distance:
                        for dx, dy in STEPS:
                            if grid[y + dy][x + dx] == 0:
                                grid[y + dy][x + dx] = distance + 1
            distance += 1
        x, y, path = 3, 3, [(3, 3)]
        while grid[y][x] > 1:
            for dx, dy in STEPS:
                if grid[y + dy][x + dx] == grid[y][x] - 1:
                    x, y = x + dx, y + dy
                    break
            path.append((x, y))
        return path
    solve(1)
"""


def test_wavefront_that_polls_its_target_is_traced_with_its_path_in_xy_order(trace_only_search):
    search = trace_only_search(WAVEFRONT)
    assert get_positions(search) == [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
    assert search.path == [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3)]


def test_walk_down_a_table_of_distances_is_not_a_search(trace_only_search):
    source = """
        grid = [[4, 3, 2], [-1, -1, 1], [-1, -1, 0]]
        r = c = 0
        while grid[r][c]:
            for dr, dc in (1, 0), (0, 1):
                if max(r + dr, c + dc) < 3 and grid[r + dr][c + dc] == grid[r][c] - 1:
                    r, c = r + dr, c + dc
                    break
    """
    with pytest.raises(InferenceError, match="no search"):
        trace_only_search(source)


def test_nodes_and_results_may_be_dicts_in_a_script_with_a_type_variable(trace_only_search):
    source = """
        from typing import TypeVar
        T = TypeVar("T")
        def solve():
            queue = [{"node": (0, 0), "trail": []}]
            while queue:
                entry = queue.pop(0)
                if entry["node"] == (1, 2):
                    return {"cost": 3, "path": entry["trail"] + [(1, 2)]}
                for other in list_neighbors(*entry["node"]):
                    queue.append({"node": other, "trail": entry["trail"] + [entry["node"]]})
        solve()
    """
    search = trace_only_search(source)
    assert (search.cell_expression, search.path) == ("entry", [(0, 0), (0, 1), (0, 2), (1, 2)])


def test_counters_are_not_the_current_cell_of_a_search_with_one_visit(trace_only_search):
    source = """
        def measure_island(grid):
            queue, largest, area = [[0, 0]], 0, 0
            while queue:
                cell = queue.pop()
                area += 1
                for dr, dc in STEPS:
                    r, c = cell[0] + dr, cell[1] + dc
                    if r == 0 and 0 <= c < 2 and grid[r][c] == 1:
                        queue.append([r, c])
            return max(largest, area)
        measure_island([[1, 0]])
    """
    search = trace_only_search(source)
    assert (search.cell_expression, get_positions(search)) == ("cell", [(0, 0)])


def test_table_of_visits_is_not_the_maze_of_an_enclosed_start(trace_only_search):
    source = """
        maze = [[0, 1, 1], [1, 0, 1], [0, 0, 0]]
        done = [[True, False, False], [False] * 3, [False] * 3]
        queue = [(0, 0)]
        while queue:
            r, c = queue.pop()
            for a, b in (r + 1, c), (r, c + 1):
                if not done[a][b] and maze[a][b] == 0:
                    queue.append((a, b))
    """
    assert trace_only_search(source).array_name == "maze"


@pytest.mark.parametrize(("limit", "path"), [(2, None), (3, [(0, 0), (0, 1), (0, 2), (1, 2)])])
def test_recursion_that_rejects_its_target_for_its_depth_has_no_path(
    trace_only_search, limit, path
):
    source = f"""
        def walk(cell, goal, depth):
            if depth > {limit}:
                return False
            return cell == goal or any(
                walk(other, goal, depth + 1) for other in list_neighbors(*cell) if other > cell
            )
        maze[0][3] = 1
        walk((0, 0), (1, 2), 0)
    """
    assert trace_only_search(source).path == path


def test_search_that_enters_the_walls_that_it_tests_for_is_refused(trace_only_search):
    source = """
        queue = [(0, 0)]
        while (cell := queue.pop(0)) != (0, 3):
            r, c = cell
            if maze[r][c + 1] == 0:
                queue += [(r, c + 1), (r + 1, c)]
    """
    with pytest.raises(InferenceError, match="no search"):
        trace_only_search(source)
