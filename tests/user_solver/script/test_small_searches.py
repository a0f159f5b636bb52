"""Searches with few visits or no walls, which give little evidence."""

import pytest

from mazegame.user_solver.child.script.tracing import NoSearchError, trace_script
from tests.support.scripts import get_positions

PRELUDE = ""
DOWN_AND_RIGHT_VISITS = [(0, 0), (1, 0), (1, 1), (0, 1), (1, 1), (0, 2)]


def test_paths_across_a_grid_that_has_no_array(trace_only_search):
    search = trace_only_search("""
        n, m = 2, 3
        unused = [[0 for _ in range(m)] for _ in range(n)]
        def list_paths(x, y, moves):
            if x == n - 1 and y == m - 1:
                return print(moves)
            if x < n - 1:
                list_paths(x + 1, y, moves + "d")
            if y < m - 1:
                list_paths(x, y + 1, moves + "r")
        list_paths(0, 0, "")
    """)
    assert get_positions(search) == DOWN_AND_RIGHT_VISITS
    assert (search.target, search.has_multiple_paths) == ((1, 2), True)


def test_recursion_on_two_strings_is_no_search(write_script):
    path = write_script("""
        def measure(i, j):
            if i == 4 or j == 4:
                return 0
            if "abcd"[i] == "bdca"[j]:
                return 1 + measure(i + 1, j + 1)
            return max(measure(i + 1, j), measure(i, j + 1))
        measure(0, 0)
    """)
    with pytest.raises(NoSearchError):
        trace_script(path)


SEARCH = """
def is_open(grid, r, c, nr, nc):
    return 0 <= nr < len(grid) and 0 <= nc < len(grid[0]) and grid[nr][nc] %s and grid[r][c] != 7
def search(grid, start):
    queue, seen = [start], {start}
    while queue:
        r, c = queue.pop(0)
        for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if (nr, nc) not in seen and is_open(grid, r, c, nr, nc):
                seen.add((nr, nc))
                queue.append((nr, nc))
"""


def test_search_from_the_last_cell_of_the_previous_one_is_kept(write_script):
    driver = "grid = [[0, 0, 0], [1, 1, 0]]\nsearch(grid, (0, 0))\nsearch(grid, (1, 2))"
    searches = trace_script(write_script(SEARCH % "== 0", driver)).searches
    assert [(search.start, search.cell_expression) for search in searches] == [
        ((0, 0), "r, c"),
        ((1, 2), "r, c"),
    ]


def test_start_on_a_common_blocked_value_leaves_it_a_wall(trace_only_search):
    driver = "search([[2, 5, 5, 2], [0, 0, 5, 2], [0, 0, 5, 5]], (0, 0))"
    search = trace_only_search(SEARCH % "> 2", driver)
    assert search.walls.values == ("0", "2")


def test_sample_grows_if_each_step_scans_a_list(trace_only_search):
    search = trace_only_search("""
        maze, padding = [[0] * 9, [1] * 8 + [0], [0] * 9], [(50, n) for n in range(400)]
        def is_listed(cell):
            for other in padding:
                if other == cell:
                    return True
        queue, seen = [(0, 0)], {(0, 0)}
        while queue:
            r, c = queue.pop(0)
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if is_listed((a, b)) or not (0 <= a < 3 and 0 <= b < 9) or (a, b) in seen:
                    continue
                if not sum(maze, [])[9 * a + b]:
                    seen.add((a, b))
                    queue.append((a, b))
    """)
    assert (search.cell_expression, len(search.visits)) == ("r, c", 19)


def test_turn_of_a_recursive_wall_follower_is_no_visit(trace_only_search):
    search = trace_only_search("""
        maze = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1], [1, 9, 0, 1], [1, 1, 1, 1]]
        STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
        def follow(r, c, facing):
            if maze[r][c] == 9:
                return
            for turned in (facing + 3) % 4, facing:
                a, b = r + STEPS[turned][0], c + STEPS[turned][1]
                if maze[a][b] != 1:
                    return follow(a, b, turned)
            follow(r, c, (facing + 1) % 4)
        follow(1, 1, 0)
    """)
    assert get_positions(search) == [(1, 1), (1, 2), (2, 2), (3, 2)]


def test_pieces_of_track_are_not_drawn_as_open_floor(trace_only_search):
    search = trace_only_search("""
        maze = ["┌─┐│", "│┌┘│", "│└─┘"]
        SIDES = {"┌": "rd", "─": "lr", "┐": "ld", "│": "ud", "┘": "lu", "└": "ru"}
        STEPS = {"r": (0, 1, "l"), "d": (1, 0, "u"), "l": (0, -1, "r"), "u": (-1, 0, "d")}
        queue, seen = [(0, 1)], {(0, 1)}
        while queue:
            r, c = queue.pop(0)
            for dr, dc, back in map(STEPS.get, SIDES[maze[r][c]]):
                a, b = r + dr, c + dc
                if 0 <= a < 3 and back in SIDES[maze[a][b]] and (a, b) not in seen:
                    seen.add((a, b))
                    queue.append((a, b))
    """)
    assert (search.array_name, len(search.visits)) == ("", 12)


def test_recursion_names_its_cell_and_not_the_previous_one(trace_only_search):
    search = trace_only_search("""
        maze = ["#####", "#S.##", "##..#", "###E#", "#####"]
        def explore(from_r, from_c, r, c):
            if maze[r][c] in "#E":
                return maze[r][c] == "E"
            for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                if (r + dr, c + dc) != (from_r, from_c) and explore(r, c, r + dr, c + dc):
                    return True
            return False
        explore(1, 1, 1, 1)
    """)
    assert search.cell_expression == "r, c"


def test_recursion_through_map(trace_only_search):
    search = trace_only_search("""
        maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
        def explore(cell):
            r, c = cell
            if not (0 <= r < 3 and 0 <= c < 3) or maze[r][c]:
                return False
            maze[r][c] = 1
            neighbors = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
            return cell == (2, 0) or any(map(explore, neighbors))
        explore((0, 0))
    """)
    assert get_positions(search)[:6] == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]


def test_walls_that_only_a_scan_of_the_grid_tests(trace_only_search):
    search = trace_only_search("""
        maze, stack = [[0, 0, 0], [1, 1, 0], [3, 0, 0]], [(0, 0)]
        def list_neighbors(i, j):
            adjacent, cells = [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)], []
            for r in range(3):
                for c in range(3):
                    if maze[r][c] not in (1, 4) and (r, c) in adjacent:
                        cells.append((r, c))
            return cells
        i, j = stack.pop()
        while maze[i][j] != 3:
            maze[i][j] = 4
            stack += list_neighbors(i, j)
            i, j = stack.pop()
    """)
    assert search.walls.values == ("1",)


def test_short_run_has_the_wall_values_of_a_longer_one(write_script):
    driver = "search([[0, 0, 0], [2, 2, 0], [5, 0, 0]], (0, 0))\nsearch([[0, 2], [0, 5]], (0, 0))"
    searches = trace_script(write_script(SEARCH % "== 0", driver)).searches
    assert searches[1].walls.values == searches[0].walls.values == ("2",)


def test_visited_array_of_a_corridor_is_no_path(trace_only_search):
    search = trace_only_search("""
        maze, visited = [[0, 0, 0], [1, 1, 0], [0, 0, 0]], [[0] * 3 for _ in range(3)]
        queue, goal, visited[0][0] = [(0, 0)], (2, 0), 1
        while (cell := queue.pop(0)) != goal:
            r, c = cell
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= a < 3 and 0 <= b < 3 and not maze[a][b] and not visited[a][b]:
                    visited[a][b] = 1
                    queue.append((a, b))
    """)
    assert (search.target, search.path) == ((2, 0), None)


def test_position_that_only_changes_in_place(trace_only_search):
    search = trace_only_search("""
        maze, position, step = ["#####", "#..##", "##.x#", "#####"], [1, 1], (0, 1)
        def get_tile(offset):
            return maze[position[0] + offset[0]][position[1] + offset[1]]
        while True:
            turns = (step[1], -step[0]), step, (-step[1], step[0])
            step = next(turn for turn in turns if get_tile(turn) != "#")
            tile = get_tile(step)
            position[0] += step[0]
            position[1] += step[1]
            if tile == "x":
                break
    """)
    assert get_positions(search) == [(1, 1), (1, 2), (2, 2)]


def test_placing_queens_is_no_search(write_script):
    path = write_script("""
        board = [[0] * 5 for _ in range(5)]
        def is_safe(row, column):
            return not any(
                board[row - k][column + k * side]
                for k in range(1, row + 1)
                for side in (-1, 0, 1)
                if 0 <= column + k * side < 5
            )
        def place(row, column):
            while row < 5 and column < 5:
                if is_safe(row, column):
                    board[row][column] = 1
                    place(row + 1, 0)
                    board[row][column] = 0
                column += 1
        place(0, 0)
    """)
    with pytest.raises(NoSearchError):
        trace_script(path)


def test_position_that_is_declared_global_inside_its_loop(write_script):
    path = write_script("""
        position = [0, 0]
        def advance():
            while True:
                global position
                position[0] += 1
                return position
    """)
    with pytest.raises(NoSearchError):
        trace_script(path, call_expression="advance()")
