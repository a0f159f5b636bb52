"""Student-style `solve(maze)` sources: correct variants, and mutants with one mistake each."""

from typing import NamedTuple

from mazegame.model.search.invariants import Mistake

# The harness supplies step_cost(maze, cell, neighbor), heuristic(maze, cell) and tie(cell, h).
PRELUDE = """
from collections import deque
from heapq import heappop, heappush
from math import dist, inf

def build_path(parents, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = parents[cell]
        if len(path) > len(parents):
            raise RuntimeError("the parents form a cycle")
    return path[::-1]
"""

MARK_ON_PUSH = """
def solve(maze):
    frontier = deque([maze.start])
    parents = {maze.start: None}
    seen = {maze.start}
    while frontier:
        cell = frontier.popleft()
        if cell == maze.target:
            return build_path(parents, cell)
        for neighbor in maze.neighbours(cell):
            if neighbor not in seen:
                seen.add(neighbor)
                parents[neighbor] = cell
                frontier.append(neighbor)
    return None
"""

MARK_ON_POP = """
def solve(maze):
    frontier = deque([(maze.start, None)])
    parents = {}
    while frontier:
        cell, parent = frontier.popleft()
        if cell in parents: continue
        parents.setdefault(cell, parent)
        if cell == maze.target:
            return build_path(parents, cell)
        for neighbor in maze.neighbours(cell):
            if neighbor not in parents:
                frontier.append((neighbor, cell))
    return None
"""

LEE = """
def solve(maze):
    depths = {maze.start: 0}
    level = {maze.start}
    while level and maze.target not in depths:
        next_level = set()
        for cell in level:
            for neighbor in maze.neighbours(cell):
                if neighbor not in depths:
                    depths[neighbor] = depths[cell] + 1
                    next_level.add(neighbor)
            if maze.target in depths:
                break
        level = next_level
    if maze.target not in depths:
        return None
    path = [maze.target]
    while path[-1] != maze.start:
        path.append(min(maze.neighbours(path[-1]), key=lambda cell: depths.get(cell, inf)))
    return path[::-1]
"""

RECURSIVE = """
def solve(maze):
    seen, path = set(), []
    def visit(cell):
        seen.add(cell)
        path.append(cell)
        if cell == maze.target:
            return True
        for neighbor in maze.neighbours(cell):
            if neighbor not in seen:
                if visit(neighbor): return True
        path.pop()
        return False
    return path if visit(maze.start) else None
"""

BACKTRACKING = """
def solve(maze):
    path, seen = [maze.start], {maze.start}
    while path:
        if path[-1] == maze.target:
            return path
        unseen = [cell for cell in maze.neighbours(path[-1]) if cell not in seen]
        if unseen:
            seen.add(unseen[0])
            path.append(unseen[0])
        else:
            path.pop()
    return None
"""

PEEKING_STACK = """
def solve(maze):
    stack, parents = [maze.start], {maze.start: None}
    while stack:
        cell = stack[-1]
        if cell == maze.target:
            return build_path(parents, cell)
        unseen = [neighbor for neighbor in maze.neighbours(cell) if neighbor not in parents]
        parents |= dict.fromkeys(unseen, cell)
        stack[-1:] = [cell, *unseen] if unseen else []
    return None
"""

BEST_FIRST = """
def solve(maze):
    heap = [(0, tie(maze.start, 0), maze.start)]
    costs = {maze.start: 0}
    parents = {maze.start: None}
    closed = set()
    while heap:
        priority, _, cell = heappop(heap)
        if cell in closed: continue
        closed.add(cell)
        if cell == maze.target:
            return build_path(parents, cell)
        for neighbor in maze.neighbours(cell):
            if neighbor in closed: continue
            g = costs[cell] + step_cost(maze, cell, neighbor)
            h = heuristic(maze, neighbor)
            if g < costs.get(neighbor, inf):
                costs[neighbor] = g
                parents[neighbor] = cell
                heappush(heap, (g + h, tie(neighbor, h), neighbor))
    return None
"""

LINEAR_SCAN = """
def solve(maze):
    rows, columns = range(maze.height), range(maze.width)
    grid = maze.to_grid()
    is_tiled = len(grid) == maze.height
    costs = {(r, c): inf for r in rows for c in columns if not (is_tiled and grid[r][c])}
    costs[maze.start] = 0
    parents, unvisited = {maze.start: None}, set(costs)
    while unvisited:
        cell = min(unvisited, key=costs.get)
        unvisited.remove(cell)
        for neighbor in maze.neighbours(cell):
            g = costs[cell] + step_cost(maze, cell, neighbor)
            if g < costs[neighbor]:
                costs[neighbor], parents[neighbor] = g, cell
    return build_path(parents, maze.target) if maze.target in parents else None
"""


def edit_source(source, *edits):
    """Apply each `(old, new)` pair of `edits`; `old` must occur exactly once."""
    for old, new in edits:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


GOAL_TEST = "if cell == maze.target:\n            return build_path(parents, cell)"
PARENT_UPDATE = "parents[neighbor] = cell"
RELAXATION_TEST = "if g < costs.get(neighbor, inf):"
STEP_COST = "step_cost(maze, cell, neighbor)"
HEURISTIC = "heuristic(maze, neighbor)"
NEIGHBORS = "in maze.neighbours(cell)"

# Conditions on a neighbor `n` of `cell` that wrongly exclude some moves.
NEIGHBOR_FILTERS = {
    "no-upward-move": "n[0] >= cell[0]",
    "no-downward-move": "n[0] <= cell[0]",
    "no-leftward-move": "n[1] >= cell[1]",
    "no-rightward-move": "n[1] <= cell[1]",
    "no-diagonal-moves": "dist(n, cell) == 1",
    "first-row-excluded": "n[0] > 0",
    "last-column-excluded": "n[1] < maze.width - 1",
}

USE_STACK = ("popleft()", "pop()")
ZERO_HEURISTIC = (HEURISTIC, "0")
TEST_GOAL_ON_PUSH = (
    PARENT_UPDATE,
    f"{PARENT_UPDATE}\n{' ' * 16}if neighbor == maze.target: return build_path(parents, neighbor)",
)
RETURN_AT_END = (
    "return None",
    "return build_path(parents, maze.target) if maze.target in parents else None",
)
FLOOD = (GOAL_TEST, "pass"), RETURN_AT_END
FLOOD_AROUND_TARGET = (GOAL_TEST, "if cell == maze.target: continue"), RETURN_AT_END
VISIT_TARGET = (GOAL_TEST, GOAL_TEST.replace("return", "maze.neighbours(cell); return"))
CHECK_PATH = (
    "return build_path(parents, cell)",
    "path = build_path(parents, cell); [*map(maze.neighbours, path[:-1])]; return path",
)
# The base class lists neighbors without a visit, as a solver that reads the grid does.
SKIP_DEAD_ENDS = (
    "if neighbor not in seen:",
    "if neighbor not in seen and (neighbor == maze.target"
    " or not seen.issuperset(super(type(maze), maze).neighbours(neighbor))):",
)
KEEP_STALE_ENTRIES = ("if cell in closed: continue", "pass")
REOPEN = KEEP_STALE_ENTRIES, ("if neighbor in closed: continue", "pass")
KEEP_DUPLICATES = ("if cell in parents: continue", "pass")
USE_FIFO = ("heappop(heap)", "heap.pop(0)"), ("heappush(heap, ", "heap.append(")

BFS = MARK_ON_PUSH
DFS = edit_source(MARK_ON_PUSH, USE_STACK)
DIJKSTRA = edit_source(BEST_FIRST, ZERO_HEURISTIC)
ASTAR = BEST_FIRST
GREEDY = edit_source(BEST_FIRST, ("g + h,", "h,"))


class SolverVariant(NamedTuple):
    algorithm: str
    name: str
    source: str
    mistake: Mistake | None = None  # the expected diagnosis, where there is one

    @property
    def label(self):
        return f"{self.algorithm}-{self.name}"


def derive_variant(algorithm, name, source, *edits, mistake=None):
    return SolverVariant(algorithm, name, edit_source(source, *edits), mistake)


def iter_correct_variants():
    for algorithm, source in {
        "bfs": BFS,
        "dfs": DFS,
        "dijkstra": DIJKSTRA,
        "astar": ASTAR,
        "greedy": GREEDY,
    }.items():
        yield derive_variant(algorithm, "standard", source)
        yield derive_variant(algorithm, "target-visited", source, VISIT_TARGET)
        yield derive_variant(algorithm, "flood", source, *FLOOD)
        yield derive_variant(algorithm, "flood-around-target", source, *FLOOD_AROUND_TARGET)
        if algorithm in ("bfs", "dfs", "greedy"):
            yield derive_variant(algorithm, "goal-test-on-push", source, TEST_GOAL_ON_PUSH)
        if algorithm not in ("bfs", "dfs"):
            yield derive_variant(algorithm, "stale-entries", source, KEEP_STALE_ENTRIES)
            yield derive_variant(algorithm, "no-closed-set", source, *REOPEN)
    yield derive_variant("bfs", "mark-on-pop", MARK_ON_POP)
    yield derive_variant("bfs", "lee", LEE)
    yield derive_variant("bfs", "path-checked", BFS, CHECK_PATH)
    yield derive_variant("dfs", "peeking-stack", PEEKING_STACK)
    yield derive_variant("dfs", "mark-on-pop", MARK_ON_POP, USE_STACK)
    yield derive_variant("dfs", "stale-entries", MARK_ON_POP, USE_STACK, KEEP_DUPLICATES)
    yield derive_variant("dfs", "recursive", RECURSIVE)
    yield derive_variant("dfs", "backtracking", BACKTRACKING)
    yield derive_variant("dfs", "dead-ends-skipped", RECURSIVE, SKIP_DEAD_ENDS)
    yield derive_variant("backtracking", "recursive", RECURSIVE)
    yield derive_variant("backtracking", "mark-on-push", DFS)
    yield derive_variant("dijkstra", "linear-scan", LINEAR_SCAN)
    euclidean = (HEURISTIC, "dist(neighbor, maze.target)")
    chebyshev = (HEURISTIC, "max(abs(a - b) for a, b in zip(neighbor, maze.target))")
    yield derive_variant("astar", "euclidean", ASTAR, euclidean)
    yield derive_variant("astar", "truncated", ASTAR, (HEURISTIC, f"int({euclidean[1]})"))
    yield derive_variant("astar", "chebyshev", ASTAR, chebyshev)
    yield derive_variant("greedy", "euclidean", GREEDY, euclidean)


def iter_mutants():
    for algorithm, source in {"bfs": BFS, "dfs": DFS, "dijkstra": DIJKSTRA, "astar": ASTAR}.items():
        for name, condition in NEIGHBOR_FILTERS.items():
            edit = (NEIGHBORS, f"in [n for n {NEIGHBORS} if {condition}]")
            yield derive_variant(algorithm, name, source, edit)
        for name, edit in {
            "partial-path-if-unsolvable": ("return None", "return build_path(parents, cell)"),
            "path-reversed": ("build_path(parents, cell)", "build_path(parents, cell)[::-1]"),
        }.items():
            yield derive_variant(algorithm, name, source, edit)
    yield from _iter_unweighted_mutants()
    yield from _iter_weighted_mutants("dijkstra", DIJKSTRA)
    yield from _iter_weighted_mutants("astar", ASTAR)
    for name, mistake, edit in (
        ("no-heuristic", Mistake.HEURISTIC_IGNORED, ZERO_HEURISTIC),
        ("heuristic-only", Mistake.HEURISTIC_ONLY, ("g + h,", "h,")),
        ("doubled-heuristic", Mistake.HEURISTIC_TOO_HIGH, ("g + h,", "g + 2 * h,")),
        (
            "squared-heuristic",
            Mistake.HEURISTIC_TOO_HIGH,
            (HEURISTIC, "dist(neighbor, maze.target) ** 2"),
        ),
        (
            "manhattan-with-diagonals",
            Mistake.HEURISTIC_TOO_HIGH,
            (HEURISTIC, "sum(abs(a - b) for a, b in zip(neighbor, maze.target))"),
        ),
        ("parent-heuristic", Mistake.PARENT_HEURISTIC_USED, (HEURISTIC, "heuristic(maze, cell)")),
        (
            "heuristic-accumulated",
            Mistake.HEURISTIC_ACCUMULATED,
            ("costs[cell] +", "priority +"),
        ),
        ("heuristic-to-start", None, (HEURISTIC, "dist(neighbor, maze.start)")),
        (
            "heuristic-without-abs",
            None,
            (HEURISTIC, "sum(b - a for a, b in zip(neighbor, maze.target))"),
        ),
    ):
        yield derive_variant("astar", name, ASTAR, edit, mistake=mistake)
    yield SolverVariant("dijkstra", "heuristic", ASTAR, Mistake.HEURISTIC_USED)
    yield SolverVariant("greedy", "g-added", ASTAR, Mistake.G_USED)


def _iter_unweighted_mutants():
    unmark_start = ("seen = {maze.start}", "seen = set()")
    keep_first_parent = (PARENT_UPDATE, "parents.setdefault(neighbor, cell)")
    never_mark = ("seen.add(neighbor)", "pass")
    overwrite_parent = (
        "if neighbor not in seen:",
        f"if neighbor in frontier: {PARENT_UPDATE}\n{' ' * 12}if neighbor not in seen:",
    )
    first_only = ("frontier.append(neighbor)", f"frontier.append(neighbor)\n{' ' * 16}break")
    unmark = ("path.pop()", "seen.remove(path.pop())")
    return_early = ("if visit(neighbor): return True", "return visit(neighbor)")
    sort_frontier = ("cell = frontier.popleft()", "cell = min(frontier); frontier.remove(cell)")
    for algorithm, name, mistake, source, *edits in (
        ("bfs", "stack", Mistake.STACK_FOR_QUEUE, DFS),
        ("bfs", "heuristic", Mistake.HEURISTIC_USED, GREEDY),
        ("bfs", "duplicates", Mistake.MARKED_TOO_LATE, MARK_ON_POP, KEEP_DUPLICATES),
        ("bfs", "start-unmarked", Mistake.START_NOT_MARKED, BFS, unmark_start, keep_first_parent),
        ("bfs", "start-parent-overwritten", None, BFS, unmark_start),
        ("bfs", "never-marked", None, BFS, never_mark, keep_first_parent),
        ("bfs", "parent-overwritten", Mistake.WRONG_PARENT, BFS, overwrite_parent),
        ("bfs", "first-neighbor-only", None, BFS, first_only),
        ("bfs", "ordered-by-position", None, BFS, sort_frontier),
        ("dfs", "queue", Mistake.QUEUE_FOR_STACK, BFS),
        ("dfs", "never-marked", None, DFS, never_mark, keep_first_parent),
        ("dfs", "first-neighbor-only", Mistake.NEIGHBOR_SKIPPED, DFS, first_only),
        ("dfs", "ordered-by-position", None, BFS, sort_frontier),
        ("dfs", "unmarked-on-return", Mistake.MARK_NOT_KEPT, RECURSIVE, unmark),
        ("dfs", "first-branch-only", Mistake.NEIGHBOR_SKIPPED, RECURSIVE, return_early),
        ("dfs", "dead-ends-in-path", None, RECURSIVE, ("path.pop()", "pass")),
    ):
        yield derive_variant(algorithm, name, source, *edits, mistake=mistake)


def _iter_weighted_mutants(algorithm, source):
    keep_first_parent = (PARENT_UPDATE, "parents.setdefault(neighbor, cell)")
    overwrite_parent = (RELAXATION_TEST, f"{PARENT_UPDATE}\n{' ' * 12}{RELAXATION_TEST}")
    skip_second_push = (
        "heappush(heap, ",
        "all(e[2] != neighbor for e in heap) and heappush(heap, ",
    )
    source_cost = f"{STEP_COST} / maze.cost(neighbor) * maze.cost(cell)"
    for name, mistake, *edits in (
        ("always-overwrite", Mistake.UNCONDITIONAL_RELAXATION, (RELAXATION_TEST, "if True:")),
        ("no-relaxation", Mistake.NO_RELAXATION, (RELAXATION_TEST, "if neighbor not in costs:")),
        ("goal-test-on-push", Mistake.GOAL_TEST_ON_PUSH, TEST_GOAL_ON_PUSH),
        ("parent-not-updated", Mistake.WRONG_PARENT, keep_first_parent),
        ("parent-overwritten", Mistake.WRONG_PARENT, overwrite_parent),
        ("no-decrease-key", None, skip_second_push),
        ("costs-ignored", Mistake.COSTS_IGNORED, (STEP_COST, "dist(cell, neighbor)")),
        ("unit-diagonals", Mistake.DIAGONAL_COST_IGNORED, (STEP_COST, "maze.cost(neighbor)")),
        ("source-cost", Mistake.SOURCE_COST_USED, (STEP_COST, source_cost)),
        ("cost-not-accumulated", Mistake.COST_NOT_ACCUMULATED, ("costs[cell] + ", "")),
        ("max-heap", Mistake.MAXIMUM_FIRST, ("g + h,", "-g - h,")),
        ("queue", Mistake.QUEUE_FOR_HEAP, *USE_FIFO),
        ("append-to-heap", None, ("heappush(heap, ", "heap.append(")),
        ("cell-before-priority", None, ("(g + h, tie", "(neighbor, tie")),
        ("equal-costs-pushed", Mistake.DUPLICATE_ENTRIES, KEEP_STALE_ENTRIES, ("g <", "g <=")),
    ):
        yield derive_variant(algorithm, name, source, *edits, mistake=mistake)


CORRECT_VARIANTS = list(iter_correct_variants())
MUTANTS = list(iter_mutants())
