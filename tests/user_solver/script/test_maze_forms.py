"""Mazes that are not a plain array are shown with their true walls, or refused."""

import pytest

from mazegame.user_solver.child.script.tracing import trace_script
from mazegame.user_solver.child.script.walls import DOWN, RIGHT, Walls

SEARCH = """
def search(start, goal):
    paths, seen = [[start]], {start}
    while paths:
        path = paths.pop(0)
        cell = path[-1]
        if cell == goal:
            return path
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            neighbor = (cell[0] + dr, cell[1] + dc)
            is_inside = 0 <= neighbor[0] < 3 and 0 <= neighbor[1] < 3
            if is_inside and can_move(cell, neighbor) and neighbor not in seen:
                seen.add(neighbor)
                paths.append(path + [neighbor])

def can_move(source, to):
    return %s

search((0, 0), (2, 0))
"""
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]


@pytest.mark.parametrize(
    ("definition", "condition"),
    [
        ("maze = ['...\\n', '##.\\n', '...\\n', '\\n']", "maze[to[0]][to[1]] != '#'"),
        ("maze = {divmod(i, 3): each for i, each in enumerate('...##....')}", "maze[to] == '.'"),
        ("walls = {(1, 0), (1, 1)}", "to not in walls"),
        (
            "grid, blocked = [[0, 0, 0], [0, 1, 0], [0, 0, 0]], [(1, 0)]",
            "not grid[to[0]][to[1]] and to not in blocked",
        ),
    ],
)
def test_wall_tiles(write_script, definition, condition):
    [search] = trace_script(write_script(definition, SEARCH % condition)).searches
    assert search.walls.rows == [b"\0\0\0", b"\1\1\0", b"\0\0\0"]
    assert (search.path, search.cell_expression) == (PATH, "cell")


def test_cells_with_two_wall_flags(write_script):
    definition = """
        grid = [
            [{"right": column == 2, "bottom": row != 0 or column < 2} for column in range(3)]
            for row in range(3)
        ]
        grid[1][2]["bottom"], grid[1][1]["right"] = False, True
    """
    condition = """not grid[min(source[0], to[0])][min(source[1], to[1])][
        "right" if source[0] == to[0] else "bottom"]"""
    [search] = trace_script(write_script(definition, SEARCH % condition)).searches
    assert search.path == PATH
    assert search.walls.rows[1][1] & (RIGHT | DOWN) == RIGHT | DOWN


@pytest.mark.parametrize("has_array", [False, True])
def test_walls_between_pairs_of_cells(write_script, has_array):
    definition = "grid, walls = [[0] * 3] * 3, {((0, 0), (1, 0)), ((0, 1), (1, 1))}"
    condition = "not grid[to[0]][to[1]] and " * has_array + "(source, to) not in walls"
    [search] = trace_script(write_script(definition, SEARCH % condition)).searches
    assert [mask & DOWN for mask in search.walls.rows[0]] == [DOWN, DOWN, 0]
    assert search.path[:4] == PATH[:4]


def test_only_initial_visits_may_have_no_predecessor():
    walls = Walls([bytes(40)])
    first, second, third = ([(0, start + step) for step in range(6)] for start in (0, 10, 20))
    assert walls.count_disconnected_visits([second[0], *first, *second[1:]], 4) == 0
    assert walls.count_disconnected_visits(first + second + third, 4) == 2


def test_maze_that_is_copied_and_marked_in_each_call(write_script):
    source = """
        def walk(maze, r, c):
            if (r, c) == (2, 0):
                return
            moves = [(r + 1, c), (r, c + 1), (r, c - 1)]
            for a, b in [(a, b) for a, b in moves if a < 3 and 0 <= b < 3 and not maze[a][b]]:
                copy = [row[:] for row in maze]
                copy[r][c] = 1
                walk(copy, a, b)
        walk([[0, 0, 0], [1, 1, 0], [0, 0, 0]], 0, 0)
    """
    [search] = trace_script(write_script(source)).searches
    assert [visit.position for visit in search.visits] == PATH[:-1]
    assert search.walls.rows == [b"\0\0\0", b"\1\1\0", b"\0\0\0"]
