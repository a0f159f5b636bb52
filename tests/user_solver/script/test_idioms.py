"""Ways to hold the current cell, the walls and the path, each on a maze with one solution."""

import pytest

from mazegame.user_solver.child.script.tracing import trace_script
from mazegame.user_solver.child.script.traversals import InferenceError
from tests.support.scripts import get_positions

PRELUDE = """
maze = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]]
STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]]
def is_inside(r, c):
    return 0 <= r < 3 and 0 <= c < 4
def is_free(r, c):
    return is_inside(r, c) and maze[r][c] == 0
"""
VISITS = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (2, 3), (2, 1)]
PATH = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]
WALL_ROWS = [b"\0\0\0\0", b"\1\1\0\1", b"\0\0\0\0"]
# `create_step` makes an item of a path, and `row` and `column` read the last.
BFS = """
def bfs(goal):
    paths, seen = [[create_step(0, 0)]], {{(0, 0)}}
    while paths:
        path = paths.pop(0)
        {assignment}
        if ({row}, {column}) == goal:
            return path
        for dr, dc in STEPS:
            r, c = {row} + dr, {column} + dc
            if is_free(r, c) and (r, c) not in seen:
                seen.add((r, c))
                paths.append(path + [create_step(r, c)])
bfs((2, 0))
"""
TUPLE_STEP = "create_step = lambda r, c: (r, c)\n"
PLAIN_BFS = TUPLE_STEP + BFS.format(assignment="a, b = path[-1]", row="a", column="b")
NODE_STEP = """
class create_step:
    def __init__(self, r, c):
        self._Row, self._Col = r, c
"""


@pytest.mark.parametrize(
    ("definition", "assignment", "row", "column", "expected"),
    [
        (TUPLE_STEP, "", "path[-1][0]", "path[-1][1]", "path[-1]"),
        ("create_step = lambda r, c: ('go', (r, c))", "e = path[-1]", "e[1][0]", "e[1][1]", "e[1]"),
        ("create_step = lambda r, c: dict(x=r, y=c)", "n = path[-1]", "n['x']", "n['y']", "n"),
        (NODE_STEP, "node = path[-1]", "node._Row", "node._Col", "node"),
        (NODE_STEP, "", "path[-1]._Row", "path[-1]._Col", "path[-1]"),
    ],
    ids=["last item", "with action", "dict", "private fields", "last node"],
)
def test_current_cell_forms(trace_only_search, definition, assignment, row, column, expected):
    source = BFS.format(assignment=assignment, row=row, column=column)
    search = trace_only_search(definition, source)
    assert (search.cell_expression, get_positions(search), search.path) == (expected, VISITS, PATH)


def test_expression_has_one_snapshot_for_each_visit_and_keeps_repeats(write_script):
    source = """
        queue = [(0, 0), (0, 0), (0, 1)]
        while queue:
            for dr, dc in STEPS:
                is_free(queue[0][0] + dr, queue[0][1] + dc)
            queue.pop(0)
    """
    script = write_script(PRELUDE, source)
    (search,) = trace_script(
        script, take_snapshot=lambda frame: len(frame.f_globals["queue"])
    ).searches
    assert [(visit.position, visit.snapshot) for visit in search.visits] == [
        ((0, 0), 3),
        ((0, 0), 2),
        ((0, 1), 1),
    ]


def test_current_cell_in_attributes_of_self(trace_only_search):
    source = """
        class Robot:
            def walk(self):
                self.x = self.y = 0
                while self.x < 2:
                    if is_free(self.x + 1, self.y):
                        self.x += 1
                    elif is_free(self.x, self.y + 1):
                        self.y += 1
        Robot().walk()
    """
    assert get_positions(trace_only_search(source)) == PATH[:4]


def test_path_of_offsets(trace_only_search):
    source = """
        def bfs(goal):
            queue, seen = [(0, 0, [])], {(0, 0)}
            for r, c, moves in queue:
                if (r, c) == goal:
                    return moves
                for dr, dc in STEPS:
                    if is_free(r + dr, c + dc) and (r + dr, c + dc) not in seen:
                        seen.add((r + dr, c + dc))
                        queue.append((r + dr, c + dc, moves + [(dr, dc)]))
        bfs((2, 0))
    """
    assert trace_only_search(source).path == PATH


def test_value_is_tested_outside_the_function_that_reads_it(trace_only_search):
    definitions = """
        maze[0][2] = 5
        def is_free(r, c):
            return get_tile(r, c) != 1
        def get_tile(r, c):
            return maze[r][c] if is_inside(r, c) else 1
    """
    assert trace_only_search(definitions, PLAIN_BFS).walls.rows == WALL_ROWS


def test_last_call_on_one_of_two_walls_is_not_a_target(trace_only_search):
    source = """
        maze = [[0, 0, 0], [1, 0, 1], [0, 0, 0]]
        def count(r, c):
            if r == c == 2:
                return 1
            return 0 if r > 2 or c > 2 or maze[r][c] else count(r, c + 1) + count(r + 1, c)
        count(0, 0)
    """
    search = trace_only_search(source)
    assert (search.walls.rows[1], search.target) == (b"\1\0\1", (2, 2))


def test_constant_beside_the_table_of_directions_is_not_the_current_cell(trace_only_search):
    source = """
        def walk(cell):
            other = [0, 0]
            maze[cell[0]][cell[1]] = 2
            if cell == [2, 0]:
                return True
            for i in range(4):
                other[0], other[1] = cell[0] + STEPS[i][0], cell[1] + STEPS[i][1]
                if is_free(*other) and walk(other):
                    return True
        walk([0, 0])
    """
    search = trace_only_search(source)
    assert (get_positions(search), search.path) == (VISITS, PATH)


def test_recursion_that_tests_for_the_exit_last(trace_only_search):
    source = """
        def walk(r, c):
            for a, b in (r, c + 1), (r + 1, c):
                if is_free(a, b) and walk(a, b):
                    return True
            return (r, c) == (2, 3)
        walk(0, 0)
    """
    assert trace_only_search(source).path == [*PATH[:5], (2, 3)]


@pytest.mark.parametrize(
    "source",
    [
        """
        def walk(cell, path):
            if len(path) < 4:
                for dr, dc in STEPS:
                    other = cell[0] + dr, cell[1] + dc
                    if is_free(*other) and other not in path:
                        walk(other, path + [other])
        walk((0, 0), [(0, 0)])
        """,
        """
        goal, stack = (2, 0), [[(0, 0)]]
        while stack:
            path = stack.pop()
            r, c = path[-1]
            if len(path) < 4:
                for a, b in (r, c + 1), (r + 1, c):
                    if is_free(a, b):
                        stack.append(path + [(a, b)])
        """,
    ],
    ids=["recursion", "loop"],
)
def test_cell_at_the_depth_limit_is_not_a_target(trace_only_search, source):
    assert trace_only_search(source).path is None


def test_walk_back_is_whole_although_its_variables_are_reused(trace_only_search):
    source = """
        parents, queue = {(0, 0): None}, [(0, 0)]
        for r, c in queue:
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1):
                if is_free(a, b) and (a, b) not in parents:
                    parents[a, b] = r, c
                    queue.append((a, b))
        i, j = 2, 0
        while parents[i, j]:
            i, j = parents[i, j]
            maze[i][j] = 2
        for i in range(3):
            for j in range(4):
                print(maze[i][j])
    """
    assert trace_only_search(source).path == PATH


def test_path_in_the_other_axis_order(trace_only_search):
    source = """
        def bfs(goal):
            queue, seen = [(0, 0, [(0, 0)])], {(0, 0)}
            for x, y, path in queue:
                if (x, y) == goal:
                    return path
                for dy, dx in STEPS:
                    if is_free(y + dy, x + dx) and (x + dx, y + dy) not in seen:
                        seen.add((x + dx, y + dy))
                        queue.append((x + dx, y + dy, path + [(y + dy, x + dx)]))
        bfs((0, 2))
    """
    assert trace_only_search(source).path == PATH


def test_flat_list_of_cells_that_know_their_coordinates(trace_only_search):
    source = """
        class Cell:
            def __init__(self, x, y):
                self.x, self.y, self.reachable = x, y, is_free(x, y)
        cells = [Cell(x, y) for x in range(3) for y in range(4)]
        del maze
        queue = [cells[0]]
        for cell in queue:
            if cell is cells[8]:
                break
            positions = [(cell.x + a, cell.y + b) for a, b in STEPS]
            for other in [cells[4 * x + y] for x, y in positions if is_inside(x, y)]:
                if other.reachable and other not in queue:
                    queue.append(other)
    """
    search = trace_only_search(source)
    assert (get_positions(search), search.walls.rows) == (VISITS, WALL_ROWS)


def test_second_kind_of_wall_that_occurs_once(trace_only_search):
    assert trace_only_search("maze[1][3] = 2\n", PLAIN_BFS).walls.rows == WALL_ROWS


def test_move_strings_that_are_extended_before_the_test_for_the_marker(trace_only_search):
    source = """
        from queue import Queue
        maze = ["#O###", "#   #", "# # #", "###X#"]
        def get_tile(moves):
            x, y = 1, 0
            for move in moves:
                x, y = x + (move == "R") - (move == "L"), y + (move == "D") - (move == "U")
                if not 0 <= y < 4 or maze[y][x] == "#":
                    return "#"
            return maze[y][x]
        queue, moves = Queue(), ""
        queue.put("")
        while get_tile(moves) != "X":
            moves = queue.get()
            for move in "LRUD":
                longer = moves + move
                if get_tile(longer) != "#":
                    queue.put(longer)
    """
    search = trace_only_search(source)
    assert get_positions(search)[:5] == [(0, 1), (1, 1), (1, 2), (0, 1), (2, 1)]
    assert search.path == [(0, 1), (1, 1), (1, 2), (1, 3), (2, 3), (3, 3)]
    assert (search.cell_expression, search.walls.values) == ("moves", ("'#'",))


@pytest.mark.parametrize("corner", [0, 1])
def test_in_place_search_of_a_grid_with_no_inner_wall(trace_only_search, corner):
    source = f"""
        maze = [[0, 0, 0], [0, 0, 0], [{corner}, 0, 0]]
        def walk(r, c):
            if r > 2 or c > 2 or maze[r][c]:
                return False
            maze[r][c] = 2
            return r == c == 2 or walk(r, c + 1) or walk(r + 1, c)
        walk(0, 0)
    """
    search = trace_only_search(source)
    assert search.walls.rows == [bytes(3), bytes(3), bytes([corner, 0, 0])]
    assert search.path == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]


def test_pruned_cell_of_a_recursion_that_returns_a_number_is_not_a_target(trace_only_search):
    source = """
        def count(r, c, depth):
            if not is_free(r, c) or depth == 3:
                return 0
            return 1 + count(r + 1, c, depth + 1) + count(r, c + 1, depth + 1)
        count(0, 0, 0)
    """
    search = trace_only_search(source)
    assert (search.target, search.path) == (None, None)


def test_own_variable_is_preferred_to_a_helper_that_is_called_for_each_step(trace_only_search):
    source = """
        def can_step(cell, step):
            return is_free(cell[0] + step[0], cell[1] + step[1])
        def walk(position):
            maze[position[0]][position[1]] = 2
            return position == (2, 0) or any(
                can_step(position, step) and walk((position[0] + step[0], position[1] + step[1]))
                for step in STEPS
            )
        walk((0, 0))
    """
    search = trace_only_search(source)
    assert (search.cell_expression, get_positions(search)) == ("position", VISITS)


ROBOT = """
    maze = [[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]
    class Robot:
        def can_enter(self, r, c):
            return is_free(r, c) and maze[self.{0}][self.{1}] != 1
        def walk(self):
            if (self.{0}, self.{1}) != (2, 2):
                can_descend = self.can_enter(self.{0} + 1, self.{1})
                can_advance = self.can_enter(self.{0}, self.{1} + 1)
                self.{0} += can_descend
                self.{1} += can_advance and not can_descend
                self.walk()
    robot = Robot()
    robot.{0} = robot.{1} = 0
    robot.walk()
"""


def test_neighbor_in_a_helper_is_not_the_current_cell(write_script, trace_only_search):
    expected = [(0, 0), (1, 0), (2, 0), (2, 1)]
    source = ROBOT.format("current_row", "current_col")
    assert get_positions(trace_only_search(source)) == expected
    script = write_script(PRELUDE, ROBOT.format("down", "across"))
    with pytest.raises(InferenceError, match="--cell"):
        trace_script(script)


def test_start_that_is_expanded_before_the_loop_is_the_first_visit(trace_only_search):
    source = """
        start, queue = (0, 0), [(0, 1)]
        for r, c in queue:
            for a, b in (r, c + 1), (r + 1, c):
                if is_free(a, b):
                    queue.append((a, b))
    """
    assert get_positions(trace_only_search(source))[:3] == PATH[:3]


def test_strings_that_describe_thin_walls_are_not_shown_as_tiles(trace_only_search):
    source = """
        maze = [["  ", "_|", "_|"], ["_ ", "_ ", "_|"]]
        queue = [(0, 0)]
        for r, c in queue:
            if maze[r][c][0] == " ":
                queue.append((r + 1, c))
            if maze[r][c][1] == " ":
                queue.append((r, c + 1))
    """
    with pytest.raises(InferenceError, match="no search"):
        trace_only_search(source)


def test_path_does_not_end_before_a_target_that_has_the_value_of_a_wall(trace_only_search):
    source = """
        maze[2][3] = 1
        def walk(r, c):
            return (r, c) == (2, 3) or (is_free(r, c) and (walk(r + 1, c) or walk(r, c + 1)))
        walk(0, 0)
    """
    search = trace_only_search(source)
    assert (search.target, search.path) == (None, None)
