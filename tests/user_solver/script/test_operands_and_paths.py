"""Cells that no plain variable holds, and paths that are not a returned list of cells."""

import pytest

from mazegame.user_solver.child.script.tracing import trace_script
from tests.support.scripts import get_positions

PRELUDE = """
maze = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]]
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
seen = {(0, 0)}
def claim(r, c):
    is_new = 0 <= r < 3 and 0 <= c < 4 and maze[r][c] != 1 and (r, c) not in seen
    seen.add((r, c))
    return is_new
"""
VISITS = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (2, 3), (2, 1), (2, 0)]
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
SEARCH_BY_CELL = {
    "entry[1], entry[2]": """
        queue = [(0, 0, 0)]
        while queue:
            entry = queue.pop(0)
            for dr, dc in STEPS:
                other = entry[0] + 1, entry[1] + dr, entry[2] + dc
                if claim(*other[1:]):
                    queue.append(other)
    """,
    "downs[head], acrosses[head]": """
        downs, acrosses, head = [0], [0], 0
        while head < len(downs):
            for k in range(4):
                a = downs[head] + STEPS[k][0]
                b = acrosses[head] + STEPS[k][1]
                if claim(a, b):
                    downs.append(a)
                    acrosses.append(b)
            head += 1
    """,
    "name": """
        queue = ["0,0"]
        while queue:
            name = queue.pop(0)
            for dr, dc in STEPS:
                if claim(int(name[0]) + dr, int(name[2]) + dc):
                    queue.append(f"{int(name[0]) + dr},{int(name[2]) + dc}")
    """,
    "node": """
        class Node:
            def __init__(self, a, b):
                self.maxX, self.maxY, self.indexX, self.indexY = 3, 4, a, b
        queue = [Node(0, 0)]
        while queue:
            node = queue.pop(0)
            for dr, dc in STEPS:
                if claim(node.indexX + dr, node.indexY + dc):
                    queue.append(Node(node.indexX + dr, node.indexY + dc))
    """,
    "cx, cy": """
        queue = [[0, 0]]
        while queue:
            cx = queue[0][0]
            cy = queue.pop(0)[1]
            for dr, dc in STEPS:
                nx = cx + dr
                ny = cy + dc
                if claim(nx, ny):
                    queue.append([nx, ny])
    """,
    "r, c": """
        level = [(0, 0)]
        while level:
            next_level = []
            while level:
                r, c = level.pop(0)
                next_level += [(r + a, c + b) for a, b in STEPS if claim(r + a, c + b)]
            level = next_level
    """,
    "cell": """
        level = [(0, 0)]
        for _ in range(20):
            for cell in level[:]:
                level.remove(cell)
                for dr, dc in STEPS:
                    if claim(cell[0] + dr, cell[1] + dc):
                        level.append((cell[0] + dr, cell[1] + dc))
            if maze[2][0]:
                break
    """,
}
BFS = """
def solve():
    queue = [(0, 0, %s)]
    while queue:
        r, c, trail = queue.pop(0)
        if r == 2 and c == 0:
            %s
            break
        for index, (dr, dc) in enumerate(STEPS):
            if claim(r + dr, c + dc):
                queue.append((r + dr, c + dc, %s))
solve()
"""
LINK = """
class Link:
    def __init__(self, item, rest):
        self.item, self.rest = item, rest
"""
# The first trail, its use at the target, and its extension.
TRAILS = {
    "French directions": (
        "[]",
        "print(trail)",
        "trail + ['droite bas gauche haut'.split()[index]]",
    ),
    "arrows": ("''", "print(trail)", "trail + '>v<^'[index]"),
    "set": ("{(0, 0)}", "return trail", "trail | {(r + dr, c + dc)}"),
    "linked list": ("Link((0, 0), None)", "pass", "Link((r + dr, c + dc), trail)"),
}


def trace_searches(write_script, *parts):
    return trace_script(write_script(PRELUDE, *parts)).searches


@pytest.mark.parametrize("cell", SEARCH_BY_CELL)
def test_current_cell_is_named_and_its_visits_are_exact(write_script, cell):
    (search,) = trace_searches(write_script, SEARCH_BY_CELL[cell])
    assert (search.cell_expression, get_positions(search)) == (cell, VISITS)


@pytest.mark.parametrize("name", TRAILS)
def test_path_is_found_in_any_form(write_script, name):
    (search,) = trace_searches(write_script, LINK, BFS % TRAILS[name])
    assert search.path == PATH


def test_path_is_found_in_the_marks_that_remain(write_script):
    source = """
        stack = [(0, 0)]
        while stack[-1] != (2, 0):
            r, c = stack[-1]
            maze[r][c] = 2
            for dr, dc in STEPS:
                if claim(r + dr, c + dc):
                    stack.append((r + dr, c + dc))
                    break
            else:
                maze[r][c] = 3
                stack.pop()
        del stack
    """
    (search,) = trace_searches(write_script, source)
    assert (search.target, search.path) == ((2, 0), PATH)


@pytest.mark.parametrize("failure", ["False", "False, None", "'cutoff'"])
def test_only_the_last_run_of_iterative_deepening_has_a_path(write_script, failure):
    source = f"""
        def walk(r, c, limit):
            if maze[r][c] == 9:
                return True
            if limit:
                for dr, dc in STEPS:
                    if claim(r + dr, c + dc) and walk(r + dr, c + dc, limit - 1) is True:
                        return True
            return {failure}
        maze[1][2] = 9
        for depth in 1, 2, 3:
            seen = {{(0, 0)}}
            walk(0, 0, depth)
    """
    assert [search.path for search in trace_searches(write_script, source)] == [
        None,
        None,
        PATH[:4],
    ]


def test_drawing_in_each_step_does_not_use_up_the_log(write_script, monkeypatch):
    monkeypatch.setattr("mazegame.user_solver.child.script.recorder.MAX_EVENTS", 2_000)
    drawing = """
            for i in range(30):
                for j in range(30):
                    print(screen[i][j], end="")
    """
    source = SEARCH_BY_CELL["name"].rstrip(" ") + drawing
    (search,) = trace_searches(write_script, "screen = [[''] * 30] * 30", source)
    assert get_positions(search) == VISITS


def test_cell_whose_coordinates_each_index_with_another_variable(write_script):
    source = """
        def walk(y, x, maze):
            seen.add(f"{y} {x}")
            for new_x in x + 1, x - 1:
                if 0 <= new_x < 4 and maze[y][new_x] == 0 and f"{y} {new_x}" not in seen:
                    walk(y, new_x, maze)
            new_y = y + 1
            if new_y < 3 and maze[new_y][x] == 0:
                walk(new_y, x, maze)
        walk(0, 0, maze)
    """
    (search,) = trace_searches(write_script, source)
    assert get_positions(search) == VISITS


def test_strings_of_moves_begin_at_a_start_that_is_not_the_origin(write_script):
    source = """
        def locate(start, moves):
            return (
                start[0] + moves.count("D") - moves.count("U"),
                start[1] + moves.count("R") - moves.count("L"),
            )
        def search(start, goal):
            queue = [""]
            while queue:
                moves = queue.pop(0)
                if locate(start, moves) == goal:
                    return moves
                for letter in "RDLU":
                    if claim(*locate(start, moves + letter)):
                        queue.append(moves + letter)
        seen = {(0, 1)}
        search((0, 1), (2, 0))
    """
    (search,) = trace_script(write_script(PRELUDE, source)).searches
    assert [visit.position for visit in search.visits[:3]] == [(0, 1), (0, 2), (0, 0)]


def test_bidirectional_path_ends_at_the_other_source(write_script):
    source = """
        s, t = (0, 0), (2, 0)
        queues, parents = [[s], [t]], [{s: None}, {t: None}]
        def advance(queue, own, opposite):
            r, c = queue.pop(0)
            for dr, dc in STEPS:
                n = r + dr, c + dc
                if 0 <= n[0] < 3 and 0 <= n[1] < 4 and maze[n[0]][n[1]] == 0 and n not in own:
                    own[n] = r, c
                    queue.append(n)
                    if n in opposite:
                        return n
        meet = None
        while not meet:
            meet = advance(queues[0], *parents) or advance(queues[1], *parents[::-1])
        path, n = [], meet
        while n:
            path.insert(0, n)
            n = parents[0][n]
        n = parents[1][meet]
        while n:
            path.append(n)
            n = parents[1][n]
    """
    (search,) = trace_script(write_script(PRELUDE, source)).searches
    assert search.path == PATH


def test_descent_of_distances_is_not_a_second_search(write_script):
    source = """
        def list_open(r, c):
            cells = [(r + dr, c + dc) for dr, dc in STEPS]
            return [(a, b) for a, b in cells if 0 <= a < 3 and 0 <= b < 4 and maze[a][b] != 1]
        distances, queue = {(0, 0): 0}, [(0, 0)]
        while queue:
            cell = queue.pop(0)
            for other in list_open(*cell):
                if other not in distances:
                    distances[other] = distances[cell] + 1
                    queue.append(other)
        back = 2, 0
        while distances[back] > 1:
            back = min(list_open(*back), key=distances.get)
    """
    (search,) = trace_script(write_script(PRELUDE, source)).searches
    assert [visit.position for visit in search.visits] == VISITS


def test_walls_come_from_the_marked_copy_if_the_original_tests_only_the_target(write_script):
    source = """
        original = ["....", "##.#", "E..."]
        board, stack = list(map(list, original)), [(0, 0)]
        while stack:
            r, c = stack.pop()
            if original[r][c] == "E":
                break
            board[r][c] = "v"
            for dr, dc in STEPS:
                if 0 <= r + dr < 3 and 0 <= c + dc < 4 and board[r + dr][c + dc] in ".E":
                    stack.append((r + dr, c + dc))
    """
    (search,) = trace_script(write_script(PRELUDE, source)).searches
    assert search.walls.rows == [bytes(4), b"\1\1\0\1", bytes(4)]
