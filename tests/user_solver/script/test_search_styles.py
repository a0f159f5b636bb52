"""Each script states its own visits and path in comments, which a second run executes."""

import random
import re
import runpy
import sys

import pytest

from mazegame.user_solver.child.script.tracing import trace_script
from mazegame.user_solver.child.script.traversals import InferenceError

SIZES = [(7, 9)] * 3 + [(40, 50)]  # the larger exceeds the recorder's sample
PRELUDE = """
import heapq
from collections import deque
TILES = {tiles}
H, W = len(TILES), len(TILES[0])
start, goal = (0, 0), (H - 1, W - 1)
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
"""
STYLES = {
    "queue with parents": """
        def bfs(grid):
            queue, parents = deque([start]), {start: None}
            while queue:
                cell = queue.popleft()
                if cell == goal:
                    route = []
                    while cell:
                        route.append(cell)
                        cell = parents[cell]
                    #: path(route[::-1])
                    return route[::-1]
                #: visit(*cell)
                for dr, dc in STEPS:
                    r, c = cell[0] + dr, cell[1] + dc
                    if 0 <= r < H and 0 <= c < W and (r, c) not in parents and not grid[r][c]:
                        parents[r, c] = cell
                        queue.append((r, c))
        bfs(TILES)
    """,
    "strings indexed by y and x, goal tested on push": """
        lines = ["".join(" #"[tile] for tile in row) for row in TILES]
        def explore():
            todo, seen = [[(0, 0)]], {(0, 0)}
            for trail in todo:
                x, y = trail[-1]
                #: visit(y, x)
                for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    if 0 <= a < W and 0 <= b < H and lines[b][a] != "#" and (a, b) not in seen:
                        if (b, a) == (H - 1, W - 1):
                            #: path([cell[::-1] for cell in trail + [(a, b)]])
                            return trail + [(a, b)]
                        seen.add((a, b))
                        todo.append(trail + [(a, b)])
        explore()
    """,
    "stack that validates on pop and marks the grid": """
        grid = [row[:] for row in TILES]
        stack = [start]
        while stack:
            r, c = stack.pop()
            if not (0 <= r < H and 0 <= c < W) or grid[r][c] != 0:
                continue
            if (r, c) == goal:
                break
            grid[r][c] = 1
            #: visit(r, c)
            stack.extend([(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)])
    """,
    "recursion that marks the grid": """
        grid = [["X" if tile else "." for tile in row] for row in TILES]
        def walk(r, c, trail):
            if r < 0 or c < 0 or r >= H or c >= W or grid[r][c] in "Xo":
                return False
            if (r, c) == goal:
                #: path(trail + [goal])
                return True
            grid[r][c] = "o"
            #: visit(r, c)
            return any(walk(r + dr, c + dc, trail + [(r, c)]) for dr, dc in STEPS)
        walk(0, 0, [])
    """,
    "levels with a distance array and a backtrace": """
        distance = [[-1] * W for _ in range(H)]
        distance[0][0] = 0
        queue = deque([start])
        while queue:
            level_size = len(queue)
            for _ in range(level_size):
                i, j = queue.popleft()
                #: visit(i, j)
                for k in range(4):
                    ni = i + STEPS[k][0]
                    nj = j + STEPS[k][1]
                    if 0 <= ni < H and 0 <= nj < W and distance[ni][nj] < 0 and TILES[ni][nj] == 0:
                        distance[ni][nj] = distance[i][j] + 1
                        queue.append((ni, nj))
        i, j = goal
        route = [goal]
        while distance[i][j] > 0:
            for di, dj in STEPS:
                inside = 0 <= i + di < H and 0 <= j + dj < W
                if inside and distance[i + di][j + dj] == distance[i][j] - 1:
                    i, j = i + di, j + dj
                    route.append((i, j))
                    break
        #: if len(route) > 1: path(route[::-1])
    """,
    "heap with stale entries and eight moves": """
        def list_neighbors(grid, node):
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    r, c = node[0] + dr, node[1] + dc
                    if (dr or dc) and 0 <= r < H and 0 <= c < W and grid[r][c] != 1:
                        yield r, c
        def dijkstra(grid):
            heap, done = [(0, start, [])], set()
            while heap:
                cost, node, before = heapq.heappop(heap)
                if node in done:
                    continue
                done.add(node)
                if node == goal:
                    #: path(before + [node])
                    return cost, before + [node]
                #: visit(*node)
                for other in list_neighbors(grid, node):
                    heapq.heappush(heap, (cost + 1, other, before + [node]))
        dijkstra(TILES)
    """,
    "node class with a linear scan": """
        class Node:
            __slots__ = ("position", "parent", "g")
            def __init__(self, position, parent):
                self.position, self.parent = position, parent
                self.g = parent.g + 1 if parent else 0
        def search(maze):
            opened, seen = [Node(start, None)], {start}
            while opened:
                best = opened[0]
                for node in opened:
                    if node.g - sum(node.position) < best.g - sum(best.position):
                        best = node
                opened.remove(best)
                if best.position == goal:
                    nodes = []
                    while best:
                        nodes.insert(0, best)
                        best = best.parent
                    #: path([node.position for node in nodes])
                    return nodes
                #: visit(*best.position)
                for step in STEPS:
                    at = (best.position[0] + step[0], best.position[1] + step[1])
                    if at not in seen and 0 <= at[0] < H and 0 <= at[1] < W:
                        value = maze[at[0]][at[1]]
                        if value == 0:
                            seen.add(at)
                            opened.append(Node(at, best))
        search(TILES)
    """,
    "tile objects": """
        class Tile:
            def __init__(self, row, col):
                self.row, self.col, self.blocked = row, col, bool(TILES[row][col])
                self.visited, self.parent = False, None
        board = [[Tile(r, c) for c in range(W)] for r in range(H)]
        stack = [board[0][0]]
        while stack:
            tile = stack.pop()
            if tile.visited:
                continue
            tile.visited = True
            if tile is board[-1][-1]:
                break
            #: visit(tile.row, tile.col)
            for dr, dc in STEPS:
                if 0 <= tile.row + dr < H and 0 <= tile.col + dc < W:
                    other = board[tile.row + dr][tile.col + dc]
                    if not other.blocked and not other.visited:
                        stack.append(other)
    """,
    "graph built from the array, path as letters": """
        def solve(maze):
            floor = {(r, c) for r in range(H) for c in range(W) if not maze[r][c]}
            edges = {
                (r, c): [
                    (letter, (r + dr, c + dc))
                    for letter, (dr, dc) in zip("RDLU", STEPS)
                    if (r + dr, c + dc) in floor
                ]
                for r, c in floor
            }
            queue, seen = deque([(start, "")]), set()
            while queue:
                here, letters = queue.popleft()
                if here == goal:
                    #: cells = [start]
                    #: for each in letters: cells.append(dict(edges[cells[-1]])[each])
                    #: path(cells)
                    return letters
                if here not in seen:
                    seen.add(here)
                    #: visit(*here)
                    for letter, there in edges[here]:
                        queue.append((there, letters + letter))
        solve(TILES)
    """,
    "1-based queue": """
        def bfs(grid, goal):
            queue, seen = deque([[(1, 1)]]), {(1, 1)}
            while queue:
                route = queue.popleft()
                r, c = route[-1]
                if (r, c) == goal:
                    #: path([(r - 1, c - 1) for r, c in route])
                    return route
                #: visit(r - 1, c - 1)
                for a, b in (r + 1, c), (r, c + 1):
                    if a <= H and b <= W and (a, b) not in seen and not grid[a - 1][b - 1]:
                        seen.add((a, b))
                        queue.append(route + [(a, b)])
        bfs(TILES, (H, W))
    """,
    "1-based recursion that reads only its own cell": """
        seen = [[False] * (W + 1) for _ in range(H + 1)]
        def walk(x, y, trail):
            if not (0 < x <= W and 0 < y <= H) or TILES[y - 1][x - 1] or seen[y][x]:
                return False
            if (x, y) == (W, H):
                #: path([(y - 1, x - 1) for x, y in trail + [(x, y)]])
                return True
            seen[y][x] = True
            #: visit(y - 1, x - 1)
            return any(walk(x + dx, y + dy, trail + [(x, y)]) for dx, dy in STEPS)
        walk(1, 1, [])
    """,
    "queue of move strings": """
        def replay(moves):
            cells = [start]
            for move in moves:
                dr, dc = STEPS["RDLU".index(move)]
                cells.append((cells[-1][0] + dr, cells[-1][1] + dc))
            return cells
        def bfs(grid):
            queue, seen = deque([""]), {start}
            while queue:
                moves = queue.popleft()
                if replay(moves)[-1] == goal:
                    #: path(replay(moves))
                    return moves
                #: visit(*replay(moves)[-1])
                for move in "RDLU":
                    r, c = replay(moves + move)[-1]
                    if 0 <= r < H and 0 <= c < W and not grid[r][c] and (r, c) not in seen:
                        seen.add((r, c))
                        queue.append(moves + move)
        bfs(TILES)
    """,
    "numpy indexed by tuples": """
        import numpy as np
        def astar(grid):
            heap, parents = [(0, start)], {start: None}
            while heap:
                current = heapq.heappop(heap)[1]
                if current == goal:
                    return parents
                #: visit(*current)
                for step in np.array(STEPS):
                    neighbor = tuple(step + current)
                    if 0 <= neighbor[0] < H and 0 <= neighbor[1] < W:
                        if grid[neighbor] < 0.5 and neighbor not in parents:
                            parents[neighbor] = current
                            heapq.heappush(heap, (-sum(neighbor), neighbor))
        picture = np.array(TILES, dtype=float)
        links = astar(picture)
        if links:
            at = goal
            #: cells = []
            while at is not None:
                picture[at[0], at[1]] = 0.25
                #: cells.append(at)
                at = links[at]
            #: path(cells[::-1])
    """,
}


def generate_tiles(seed, height, width):
    """Return a grid that is not square, with some room around the start. It may have no path."""
    generator = random.Random(seed)
    tiles = [[int(generator.random() < 0.25) for _ in range(width)] for _ in range(height)]
    for row, column in (0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (-1, -1):
        tiles[row][column] = 0
    return tiles


def run_with_logging(write_script, *parts):
    visits, paths = [], []
    script = write_script(*(re.sub("#: ", "", part) for part in parts))
    runpy.run_path(script, {"visit": lambda *cell: visits.append(cell), "path": paths.append})
    return visits, paths[0] if paths else None


@pytest.fixture(autouse=True)
def raise_recursion_limit():
    original_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10_000)
    yield
    sys.setrecursionlimit(original_limit)


@pytest.mark.parametrize("style", STYLES)
def test_visits_path_and_walls_are_exact(write_script, style):
    if "numpy" in style:
        pytest.importorskip("numpy")
    for seed, (height, width) in enumerate(SIZES):
        tiles = generate_tiles(seed, height, width)
        parts = PRELUDE.format(tiles=tiles), STYLES[style]
        expected_visits, expected_path = run_with_logging(write_script, *parts)
        trace = trace_script(write_script(*parts))
        (search,) = trace.searches
        assert trace.error is None
        assert [visit.position for visit in search.visits] == expected_visits, seed
        assert search.path == expected_path, seed
        assert search.walls.rows == list(map(bytes, tiles)), seed
        assert search.move_count == (8 if "eight" in style else 4)
        assert search.start == (0, 0)
        assert search.target == (height - 1, width - 1) or not (search.target or search.path), seed


CARVER = """
    import random
    random.seed(5)
    H, W = 5, 7
    SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
    OPPOSITE = dict(zip("NESW", "SWNE"))
    cells = [[create_cell() for _ in range(W)] for _ in range(H)]
    carved, stack = {(0, 0)}, [(0, 0)]
    while stack:
        r, c = stack[-1]
        options = []
        for side, (dr, dc) in SIDES.items():
            nr, nc = r + dr, c + dc
            if 0 <= nr < H and 0 <= nc < W and (nr, nc) not in carved:
                options.append((side, nr, nc))
        if not options:
            stack.pop()
            continue
        side, nr, nc = random.choice(options)
        open_side(cells, r, c, side)
        open_side(cells, nr, nc, OPPOSITE[side])
        carved.add((nr, nc))
        stack.append((nr, nc))
"""
THIN_WALL_SOLVER = """
    def solve(row, col, route):
        if (row, col) == (H - 1, W - 1):
            #: path(route)
            return route
        #: visit(row, col)
        for side, (dr, dc) in SIDES.items():
            if is_open(cells[row][col], side) and (row + dr, col + dc) not in route:
                if found := solve(row + dr, col + dc, route + [(row + dr, col + dc)]):
                    return found
    solve(0, 0, [(0, 0)])
"""
CELL_SPELLINGS = {
    "dict of walls": (
        "Cell(walls=dict.fromkeys('NESW', True))",
        "{}.walls[side] = False",
        "not cell.walls[side]",
    ),
    "list of walls": (
        "Cell(walls=[1] * 4)",
        "{}.walls['WNSE'.index(side)] = 0",
        "not cell.walls['WNSE'.index(side)]",
    ),
    "set of walls": ("Cell(walls=set('NESW'))", "{}.walls.remove(side)", "side not in cell.walls"),
    "open attributes": (
        "Cell(N=False, E=False, S=False, W=False)",
        "setattr({}, side, True)",
        "getattr(cell, side)",
    ),
    "dict cells": ("dict.fromkeys('NESW', True)", "{}[side] = False", "not cell[side]"),
    "bit masks": ("0", "{} |= 1 << 'NSEW'.index(side)", "cell >> 'NSEW'.index(side) & 1"),
}


def define_cells(spelling):
    constructor, statement, condition = CELL_SPELLINGS[spelling]
    return f"""
        from types import SimpleNamespace as Cell
        def create_cell(): return {constructor}
        def open_side(cells, r, c, side): {statement.format("cells[r][c]")}
        def is_open(cell, side): return {condition}
    """


@pytest.mark.parametrize("spelling", CELL_SPELLINGS)
def test_thin_walls_are_read_and_the_generator_is_not_a_search(write_script, spelling):
    parts = define_cells(spelling), CARVER, THIN_WALL_SOLVER
    expected_visits, expected_path = run_with_logging(write_script, *parts)
    script = write_script(*parts)
    namespace = runpy.run_path(script)
    is_open = namespace["is_open"]
    expected_masks = [
        bytes(
            sum(1 << bit for bit, side in enumerate("NESW") if not is_open(cell, side))
            for cell in row
        )
        for row in namespace["cells"]
    ]
    (search,) = trace_script(script).searches
    assert [visit.position for visit in search.visits] == expected_visits
    assert (search.path, search.is_recursive) == (expected_path, True)
    assert (search.walls.is_thin, search.walls.rows) == (True, expected_masks)


NON_SEARCHES = {
    "cell carver": (define_cells("dict of walls"), CARVER),
    "tile carver": (
        """
        import random
        maze = [["#"] * 11 for _ in range(9)]
        def carve(r, c):
            maze[r][c] = " "
            for dr, dc in random.sample([(0, 1), (1, 0), (0, -1), (-1, 0)], 4):
                if 0 < r + 2 * dr < 9 and 0 < c + 2 * dc < 11:
                    if maze[r + 2 * dr][c + 2 * dc] == "#":
                        maze[r + dr][c + dc] = " "
                        carve(r + 2 * dr, c + 2 * dc)
        carve(1, 1)
    """,
    ),
    "carver with a visited array and sentinels": (
        """
        done = [[False] * 6 + [True] for _ in range(5)] + [[True] * 7]
        passages = []
        def carve(r, c):
            done[r][c] = True
            for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if not done[nr][nc]:
                    passages.append((r, c, nr, nc))
                    carve(nr, nc)
        carve(2, 2)
    """,
    ),
    "cellular automaton": (
        """
        grid = [[(r * c) % 3 == 1 for c in range(6)] for r in range(6)]
        def count_live(r, c):
            return grid[r - 1][c] + grid[r][c - 1] + grid[r + 1][c] + grid[r][c + 1]
        generation = 0
        while generation < 2:
            counts = [count_live(r, c) for r in range(1, 5) for c in range(1, 5)]
            generation += 1
    """,
    ),
}


@pytest.mark.parametrize("name", NON_SEARCHES)
def test_other_grid_code_is_not_a_search(write_script, name):
    with pytest.raises(InferenceError, match="no search"):
        trace_script(write_script(*NON_SEARCHES[name]))


def test_loops_inside_a_recursive_generator_are_not_searches(write_script):
    carver = """
        import random
        SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
        H, W = 6, 4
        def carve(r, c):
            cells[r][c].visited = True
            while True:
                options = [
                    (r + dr, c + dc, side)
                    for side, (dr, dc) in SIDES.items()
                    if 0 <= r + dr < H and 0 <= c + dc < W and not cells[r + dr][c + dc].visited
                ]
                if not options:
                    return
                a, b, side = random.choice(options)
                open_side(cells, r, c, side)
                open_side(cells, a, b, "SWNE"["NESW".index(side)])
                carve(a, b)
        for seed in range(10):
            random.seed(seed)
            cells = [[create_cell() for _ in range(W)] for _ in range(H)]
            for row in cells:
                for cell in row:
                    cell.visited = False
            cells[0][0].walls["N"] = False
            carve(0, 0)
        cells[0][0].walls["N"] = True  # the solver has no bounds check
    """
    script = write_script(define_cells("dict of walls"), carver, THIN_WALL_SOLVER)
    assert [search.function_name for search in trace_script(script).searches] == ["solve"]
