"""Searches that slide, jump or wrap around an edge."""

import pytest

from mazegame.model.grid.marks import PathOverlay
from mazegame.model.grid.maze import SOLID, Maze
from mazegame.user_solver.child.script.tracing import NoSearchError, trace_script
from tests.support.scripts import get_positions

PRELUDE = ""


def test_slides(trace_only_search):
    search = trace_only_search("""
        maze = ["..#.....", ".....#..", "#.......", "...#..#.", ".#......"]
        queue, seen, goal = [[(0, 0)]], {(0, 0)}, (4, 7)
        while queue:
            path = queue.pop(0)
            r, c = path[-1]
            if (r, c) == goal:
                break
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                a, b = r, c
                while 0 <= a + dr < 5 and 0 <= b + dc < 8 and maze[a + dr][b + dc] != "#":
                    a, b = a + dr, b + dc
                if (a, b) not in seen:
                    seen.add((a, b))
                    queue.append([*path, (a, b)])
    """)
    assert get_positions(search)[:5] == [(0, 0), (0, 1), (1, 0), (3, 1), (1, 4)]
    assert search.path == [(0, 0), (1, 0), (1, 4), (4, 4), (4, 7)]
    assert (search.walls.values, search.has_long_moves) == (("'#'",), True)


def test_jumps_of_a_knight(trace_only_search):
    search = trace_only_search("""
        seen, queue = [[False] * 3 for _ in range(3)], [(0, 0)]
        while queue:
            x, y = queue.pop()
            seen[x][y] = True
            for dx, dy in (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1):
                if 0 <= x + dx < 3 and 0 <= y + dy < 3 and not seen[x + dx][y + dy]:
                    queue.append((x + dx, y + dy))
    """)
    assert get_positions(search)[:4] == [(0, 0), (2, 1), (0, 2), (1, 0)]
    assert (search.path, search.has_long_moves) == (None, True)


def test_negative_index_wraps(trace_only_search):
    search = trace_only_search("""
        maze = [[0, 0, 1, 0, 0], [1, 0, 1, 0, 1], [0, 0, 1, 0, 0], [1, 1, 1, 1, 9]]
        def explore(r, c, path):
            if r >= 4 or c >= 5 or maze[r][c] in (1, 2):
                return None
            if maze[r][c] == 9:
                return [*path, (r, c)]
            maze[r][c] = 2
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if found := explore(a, b, [*path, (r, c)]):
                    return found
        explore(0, 0, [])
    """)
    assert search.path == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (2, 4), (3, 4)]
    assert (get_positions(search), search.has_long_moves) == (search.path[:-1], True)


def test_jump_is_not_drawn_through_a_wall():
    maze = Maze(3, 2, is_tiled=True)
    maze.costs[1] = SOLID
    maze.connect_floor_cells()
    assert not any(PathOverlay(maze, cells=[0, 2]).direction_masks)
    assert all(PathOverlay(maze, cells=[5, 3]).direction_masks[3:])


STATE_SEARCH = """
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    x, y = queue.pop(0)
    for a, b in %s:
        if 0 <= a <= 7 and 0 <= b <= 5 and (a, b) not in seen:
            seen.add((a, b))
            queue.append((a, b))
"""


def test_jumps_with_no_array(trace_only_search):
    search = trace_only_search(STATE_SEARCH % "(x + 1, y + 2), (x + 2, y + 1), (x + 2, y - 1)")
    assert get_positions(search)[:4] == [(0, 0), (1, 2), (2, 1), (2, 4)]


def test_states_of_two_water_jugs_are_no_grid(write_script):
    moves = "(7, y), (x, 5), (0, y), (x, 0), (x + y - 5, 5), (7, x + y - 7), (x + y, 0), (0, x + y)"
    with pytest.raises(NoSearchError):
        trace_script(write_script(STATE_SEARCH % moves))
