"""Searches whose cells are numbers, names or objects with no coordinates."""

import pytest

from mazegame.user_solver.child.script.tracing import (
    NoSearchError,
    trace_grid_solver_function,
    trace_script,
)
from tests.support.scripts import get_positions

PRELUDE = """
def create_graph(create_key):
    rows = "....", "##.#", "....", "#.##"
    keys = {(r, c): create_key(r, c) for r in range(4) for c in range(4) if rows[r][c] == "."}
    return keys, {
        key: [keys[b] for b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)] if b in keys]
        for (r, c), key in keys.items()
    }
def search(graph, start, goal):
    queue, seen = [[start]], []
    while queue:
        path = queue.pop(0)
        node = path[-1]
        if node not in seen:
            seen.append(node)
            if node == goal:
                return path
            for other in graph[node]:
                queue.append([*path, other])
"""
WALL_ROWS = [b"\0\0\0\0", b"\1\1\0\1", b"\0\0\0\0", b"\1\0\1\1"]
VISITS = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (2, 3), (2, 1), (3, 1)]
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
DRIVER = "start, goal = keys[0, 0], keys[2, 0]\ndel keys\nsearch(graph, start, goal)"
ROW_MAJOR = "keys, graph = create_graph(lambda r, c: 4 * r + c)\n"
DEFINITIONS_BY_FORM = {
    "rows": ROW_MAJOR + 'maze = ["....", "##.#", "....", "#.##"]\n',
    "flat string": ROW_MAJOR + 'maze = "....##.#....#.##"\n',
    "flat list": ROW_MAJOR + 'maze = [int(tile == "#") for tile in "....##.#....#.##"]\n',
    "array of numbers": """
        numbers = iter(range(50, 0, -3))
        keys, graph = create_graph(lambda r, c: next(numbers))
        maze = [[keys.get((r, c), "#") for c in range(4)] for r in range(4)]
    """,
    "array of objects": """
        class Tile:
            def __init__(self, kind):
                self.kind = kind
        keys, graph = create_graph(lambda r, c: Tile("floor"))
        maze = [[keys.get((r, c), Tile("rock")) for c in range(4)] for r in range(4)]
    """,
}


@pytest.mark.parametrize("definitions", DEFINITIONS_BY_FORM.values(), ids=DEFINITIONS_BY_FORM)
def test_cells_are_located_by_the_maze(trace_only_search, definitions):
    search = trace_only_search(definitions, DRIVER)
    assert (search.array_name, search.cell_expression) == ("maze", "node")
    assert (search.walls.rows, get_positions(search), search.path) == (WALL_ROWS, VISITS, PATH)


def test_names_are_located_by_a_table(trace_only_search):
    definitions = """
        keys, graph = create_graph(lambda r, c: "abcdefghijklmnop"[4 * r + c])
        layout = {name: cell for cell, name in keys.items()}
    """
    search = trace_only_search(definitions, DRIVER)
    assert (search.array_name, get_positions(search), search.path) == ("", VISITS, PATH)


def test_recursion_on_nodes_with_an_index(trace_only_search):
    search = trace_only_search(
        DEFINITIONS_BY_FORM["flat list"],
        """
        class Node:
            def __init__(self, position):
                self.position = position
        goal, seen = 8, set()
        def explore(node):
            if node.position == goal:
                return True
            seen.add(node.position)
            return any(explore(Node(i)) for i in graph[node.position] if i not in seen)
        explore(Node(0))
        """,
    )
    assert (get_positions(search), search.target, search.is_recursive) == (VISITS, (2, 0), True)


def test_graph_with_no_layout_is_no_search(write_script):
    matrix = "matrix = [[int(b in graph.get(a, ())) for b in range(16)] for a in range(16)]\n"
    with pytest.raises(NoSearchError):
        trace_script(write_script(PRELUDE, ROW_MAJOR, matrix, DRIVER))


def test_neighbors_that_are_computed_in_place(trace_only_search):
    search = trace_only_search("""
        land, queue, seen = ["....", "##.#", "....", "#.##"], [(0, 0)], {(0, 0)}
        while queue:
            r, c = queue.pop(0)
            if r == 2 and c == 0:
                break
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                r += dr
                c += dc
                if 0 <= r < 4 and 0 <= c < 4 and land[r][c] != "#" and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c))
                r -= dr
                c -= dc
    """)
    assert (search.cell_expression, get_positions(search)) == ("r, c", VISITS)


def test_grid_function_with_flat_indexes(write_script):
    path = write_script("""
        def solve(grid, start, goal):
            tiles, queue, seen = sum(grid, []), [0], {0}
            while queue:
                index = queue.pop(0)
                if index == 8:
                    return True
                for other in index + (index % 4 < 3), index + 4, index - (index % 4 > 0):
                    if other < 16 and not tiles[other] and other not in seen:
                        seen.add(other)
                        queue.append(other)
    """)
    grid = list(map(list, WALL_ROWS))
    (search,) = trace_grid_solver_function(path, "solve", grid, (0, 0), (2, 0)).searches
    assert get_positions(search) == VISITS
