"""A search shows its true walls wherever the script keeps them, or says that it has none."""

import pytest

from mazegame.user_solver.child.script.tracing import trace_script
from mazegame.user_solver.child.script.traversals import InferenceError
from mazegame.user_solver.child.script.walls import DOWN, RIGHT
from tests.support.scripts import get_positions

PRELUDE = """
TEXT = ["....", "##.#", "...."]
FLOOR = {(r, c) for r in range(3) for c in range(4) if TEXT[r][c] == "."}
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
def list_adjacent(r, c):
    return [(r + dr, c + dc) for dr, dc in STEPS if 0 <= r + dr < 3 and 0 <= c + dc < 4]
"""
SEARCH = """
def search(start, goal):
    paths, seen = [[start]], {start}
    while paths:
        path = paths.pop(0)
        cell = path[-1]
        if cell == goal:
            return path
        for other in %s:
            if other not in seen and %s:
                seen.add(other)
                paths.append(path + [other])
search((0, 0), (2, 0))
"""
ADJACENT = "list_adjacent(*cell)"
VISITS = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (2, 3), (2, 1)]
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
WALL_ROWS = [b"\0\0\0\0", b"\1\1\0\1", b"\0\0\0\0"]
ARRAY_CLASS = """
import ctypes
class Array:
    def __init__(self, items):
        self._items = (ctypes.py_object * len(items))(*items)
class Array2D:
    def __init__(self):
        self._rows = Array([Array(row) for row in TEXT])
    def __getitem__(self, index):
        row = self._rows._items[index[0]]
        return row._items[index[1]]
cells = Array2D()
"""
# The definitions, the neighbors of `cell`, and the test of `other`.
TILE_FORMS = {
    "FLOOR": ("", ADJACENT, "other in FLOOR"),
    "rocks": ("rocks = [(1, 0), (1, 1), (1, 3)]", ADJACENT, "other not in rocks"),
    "links": (
        "links = {c: set(list_adjacent(*c)) & FLOOR for c in FLOOR}",
        "sorted(links[cell], key=lambda c: -c[1])",
        "True",
    ),
    "cells": (ARRAY_CLASS, ADJACENT, "cells[other[0], other[1]] == '.'"),
    "rows": (
        "rows = {r: dict(enumerate(TEXT[r])) for r in range(3)}",
        ADJACENT,
        "rows[other[0]][other[1]] == '.'",
    ),
    "TEXT": ("is_open = lambda tile: tile == '.'", ADJACENT, "is_open(TEXT[other[0]][other[1]])"),
}
THIN_PRELUDE = """
def is_shut(r, c, dr, dc):
    return not {(r, c), (r + dr, c + dc)} <= FLOOR
right = [[is_shut(r, c, 0, 1) for c in range(4)] for r in range(3)]
below = [[is_shut(r, c, 1, 0) for c in range(4)] for r in range(3)]
masks = [[a + 2 * b for a, b in zip(*rows)] for rows in zip(right, below)]
def can_move(cell, other):
    r, c = min(cell, other)
    return not (%s)
"""


@pytest.mark.parametrize("name", TILE_FORMS)
def test_wall_tiles_are_found_and_named(trace_only_search, name):
    definitions, neighbors, condition = TILE_FORMS[name]
    search = trace_only_search(definitions, SEARCH % (neighbors, condition))
    assert (search.array_name, search.walls.rows) == (name, WALL_ROWS)
    assert (get_positions(search), search.path) == (VISITS, PATH)


@pytest.mark.parametrize(
    "test",
    [
        "right[r][c] if cell[0] == other[0] else below[r][c]",
        "masks[r][c] & (1 if cell[0] == other[0] else 2)",
    ],
)
def test_right_and_lower_walls_are_thin(trace_only_search, test):
    source = SEARCH % (ADJACENT, "can_move(cell, other)")
    search = trace_only_search(THIN_PRELUDE % test, source)
    assert [mask & (RIGHT | DOWN) for mask in search.walls.rows[0]] == [DOWN, DOWN, 0, RIGHT | DOWN]
    assert search.path == PATH


@pytest.mark.parametrize(
    ("cell", "test"),
    [
        ("dict(zip(NAMES, flags))", "not cells[cell[0]][cell[1]][NAMES[side]]"),
        (
            "''.join(n for n, f in zip('ESWN', flags) if f)",
            "'ESWN'[side] not in cells[cell[0]][cell[1]]",
        ),
    ],
    ids=["flags in Spanish", "string of sides"],
)
def test_four_sides_are_thin_walls(trace_only_search, cell, test):
    definitions = f"""
        NAMES = "derecha", "abajo", "izquierda", "arriba"
        def create_cell(r, c):
            flags = [not {{(r, c), (r + dr, c + dc)}} <= FLOOR for dr, dc in STEPS]
            return {cell}
        cells = [[create_cell(r, c) for c in range(4)] for r in range(3)]
        def can_move(cell, other):
            side = STEPS.index((other[0] - cell[0], other[1] - cell[1]))
            return {test}
    """
    source = SEARCH % (ADJACENT, "can_move(cell, other)")
    search = trace_only_search(definitions, source)
    assert [mask & (RIGHT | DOWN) for mask in search.walls.rows[0]] == [DOWN, DOWN, 0, RIGHT | DOWN]
    assert search.path == PATH


def test_search_whose_walls_are_computed_has_its_entered_cells_as_floor(trace_only_search):
    source = SEARCH % (ADJACENT, "(other[0] != 1 or other[1] == 2)")
    search = trace_only_search(source)
    assert (search.array_name, search.walls.rows) == ("", WALL_ROWS)
    assert (get_positions(search), search.path) == (VISITS, PATH)


def test_set_of_targets_is_not_drawn_as_walls(trace_only_search):
    source = (SEARCH % (ADJACENT, "TEXT[other[0]][other[1]] == '.'")).replace("== goal", "in coins")
    search = trace_only_search("coins = {(2, 2), (2, 0)}", source)
    assert (search.walls.rows, search.path) == (WALL_ROWS, PATH[:5])


def test_file_is_closed_when_the_searching_function_returns(write_script, tmp_path):
    path = tmp_path / "log"
    opening = f"log = open({str(path)!r}, 'w'); log.write('flushed'); paths, seen"
    source = (SEARCH % (ADJACENT, "other in FLOOR")).replace("paths, seen", opening)
    check = f"with open({str(path)!r}) as log: assert log.read() == 'flushed'"
    with pytest.warns(ResourceWarning):
        assert trace_script(write_script(PRELUDE, source, check)).error is None


OTHER_GRID_CODE = {
    "Prim's generator": """
        import random
        random.seed(1)
        grid = [["?"] * 12 for _ in range(12)]
        grid[5][5], cells = " ", [(5, 6), (6, 5)]
        while cells:
            r, c = cells.pop(random.randrange(len(cells)))
            around = [(r + dr, c + dc) for dr, dc in STEPS if 0 < r + dr < 11 and 0 < c + dc < 11]
            if sum(grid[a][b] == " " for a, b in around) == 1:
                grid[r][c] = " "
                cells += [(a, b) for a, b in around if grid[a][b] == "?"]
    """,
    "game": """
        keys = iter("0010")
        input = lambda: next(keys)
        r = c = 0
        while (r, c) != (1, 2):
            dr, dc = STEPS[int(input())]
            if TEXT[r + dr][c + dc] == ".":
                r, c = r + dr, c + dc
    """,
    "game tree": """
        def play(board, depth):
            for i in range(3):
                for j in range(3):
                    if depth and board[i][j] == " ":
                        board[i][j] = "X"
                        play(board, depth - 1)
                        board[i][j] = " "
        play([list("O  "), list(" O "), list("   ")], 3)
    """,
}


@pytest.mark.parametrize("name", OTHER_GRID_CODE)
def test_other_code_that_moves_on_a_grid_is_not_a_search(write_script, name):
    with pytest.raises(InferenceError, match="no search"):
        trace_script(write_script(PRELUDE, OTHER_GRID_CODE[name]))
