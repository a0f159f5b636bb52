"""Paths that a script keeps in another form than a list of cells."""

import pytest

PRELUDE = """
import sys
maze = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]]
def list_neighbors(r, c):
    return [
        (a, b)
        for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]
        if 0 <= a < 3 and 0 <= b < 4 and maze[a][b] != 1
    ]
"""
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
# No name or comparison shows the target of this search.
FLOOD = """
def flood():
    queue, parents = [(0, 0)], {0: None}
    while queue:
        r, c = queue.pop(0)
        for a, b in list_neighbors(r, c):
            if 4 * a + b not in parents:
                parents[4 * a + b] = 4 * r + c
                queue.append((a, b))
    return parents
parents = flood()
list_indexes = lambda index: [] if index is None else [*list_indexes(parents[index]), index]
"""


@pytest.mark.parametrize(
    "statement",
    [
        "path = list_indexes(8)",
        "path = {divmod(a, 4): divmod(b, 4) for a, b in zip(list_indexes(9), list_indexes(8)[1:])}",
        "print(' -> '.join(str(divmod(index, 4)) for index in list_indexes(8)))",
    ],
    ids=["flat indexes", "dict of successors", "text"],
)
def test_path_that_is_built_after_a_flood(trace_only_search, statement):
    assert trace_only_search(FLOOD, statement).path == PATH


def test_flood_without_a_path_has_none(trace_only_search):
    assert trace_only_search(FLOOD, "path = list(range(12))").path is None


def test_path_of_a_recursion_that_exits_at_its_target(trace_only_search):
    search = trace_only_search("""
        maze[2][0] = 9
        def extend(path):
            row, column = path[-1]
            for a, b in list_neighbors(row, column):
                if maze[a][b] == 9:
                    path = path + ((a, b),)
                    sys.exit()
                if (a, b) not in path:
                    extend(path + ((a, b),))
        extend(((0, 0),))
    """)
    assert search.path == PATH


def test_stack_that_is_printed_before_the_search_ends(trace_only_search):
    search = trace_only_search("""
        stack, seen, goal = [(0, 0)], {(0, 0)}, (2, 0)
        while stack:
            cell = stack[-1]
            if cell == goal:
                for item in stack:
                    print(item)
            if options := [other for other in list_neighbors(*cell) if other not in seen]:
                seen.add(options[0])
                stack.append(options[0])
            else:
                stack.pop()
    """)
    assert search.path == PATH


@pytest.mark.parametrize("mark", ["1", "depth"])
def test_best_of_several_paths_is_a_copy_of_the_marks(trace_only_search, mark):
    search = trace_only_search(f"""
        maze[1][0] = 0
        marks, best, best_depth = [[0] * 4 for _ in maze], None, 99
        def extend(r, c, depth):
            global best, best_depth
            marks[r][c] = {mark}
            if r == 2 and c == 1:
                if depth < best_depth:
                    best, best_depth = [row[:] for row in marks], depth
            else:
                for a, b in list_neighbors(r, c):
                    if not marks[a][b]:
                        extend(a, b, depth + 1)
            marks[r][c] = 0
        extend(0, 0, 1)
    """)
    assert search.path == [(0, 0), (1, 0), (2, 0), (2, 1)]


def test_walk_whose_dead_ends_are_removed_later(trace_only_search):
    search = trace_only_search("""
        def explore(goal):
            walk = [cell := (0, 0)]
            while cell != goal:
                cell = min(list_neighbors(*cell), key=walk.count)
                walk.append(cell)
            return walk
        def remove_loops(walk):
            path = []
            for item in walk:
                path = path[: path.index(item) + 1] if item in path else [*path, item]
            return path
        print(len(remove_loops(explore((2, 0)))))
    """)
    assert search.path == PATH


BREADTH_FIRST = """
def search(goal_row, goal_column):
    queue, seen = [[(0, 0)]], {(0, 0)}
    while queue:
        *earlier, (r, c) = queue.pop(0)
        for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if a == goal_row and b == goal_column:
                return [(x + %d, y + %d) for x, y in [*earlier, (r, c), (a, b)]]
            if 0 <= a < 3 and 0 <= b < 4 and maze[a][b] == 0 and (a, b) not in seen:
                seen.add((a, b))
                queue.append([*earlier, (r, c), (a, b)])
"""


def test_path_that_counts_from_one(trace_only_search):
    assert trace_only_search(BREADTH_FIRST % (1, 1), "search(2, 0)").path == PATH


def test_target_with_the_value_of_a_wall_is_open(trace_only_search):
    search = trace_only_search(BREADTH_FIRST % (0, 0), "search(1, 3)")
    assert search.walls.rows[1] == b"\1\1\0\0"
    assert search.path == [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3)]
