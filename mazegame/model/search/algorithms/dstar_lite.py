"""D* Lite (Koenig and Likhachev): a robot that discovers walls as it moves, and replans.

It plans backwards from the target, assuming that undiscovered walls are absent. `g` is a cell's
settled cost to the target, and `rhs` is the one-step lookahead from its neighbors' `g`. Only
inconsistent cells, where the two differ, are on the heap, so a new wall causes a local repair.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf

from mazegame.model.grid.maze import (
    FLOOR,
    NO_CELL,
    OPPOSITE_SIDE,
    SIDES,
    compute_in_bounds_side_masks,
)
from mazegame.model.search.events import (
    CLOSE,
    DISCOVER_WALL,
    DROP,
    FOUND,
    OPEN,
    WALK,
    SearchStep,
    SearchSteps,
)
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import TARGET_TEST_LINE, FrontierType, PathGuarantee, Solver

type PriorityKey = tuple[float, float]


class _DStarLiteAgent:
    def __init__(self, graph: Graph, start: Node, targets: Targets) -> None:
        assert graph.maze is not None
        self.maze = graph.maze
        self.offsets = graph.offsets_by_mask
        self.targets = targets
        self.cell = start
        self.assumed_open_sides = compute_in_bounds_side_masks(self.maze.width, self.maze.height)
        self.g: dict[Node, float] = defaultdict(lambda: inf)
        self.rhs: dict[Node, float] = defaultdict(lambda: inf)
        self.heap: list[tuple[PriorityKey, int, Node]] = []
        self.entry_id_by_cell: dict[Node, int] = {}  # each open cell's current heap entry
        self.insertion_count = 0
        self.key_modifier = 0  # added to new keys, so that old ones stay valid as the robot moves

    def find_best_successor(self, cell: Node) -> tuple[float, Node]:
        """Return the minimum cost to the target through a neighbor of `cell`, and that neighbor."""
        min_cost = inf
        best_successor = NO_CELL
        for offset in self.offsets[self.assumed_open_sides[cell]]:
            # A solid tile is assumed to be floor until the robot is beside it.
            cost = self.g[cell + offset] + (self.maze.costs[cell + offset] or FLOOR)
            if cost < min_cost:
                min_cost = cost
                best_successor = cell + offset
        return min_cost, best_successor

    def calculate_key(self, cell: Node) -> PriorityKey:
        cost = min(self.g[cell], self.rhs[cell])
        h = self.maze.compute_manhattan_distance(self.cell, cell)
        return cost + h + self.key_modifier, cost

    def update_vertex(self, cell: Node) -> Iterator[SearchStep]:
        old_rhs = self.rhs[cell]
        self.rhs[cell], successor = (
            (0, NO_CELL) if cell in self.targets else self.find_best_successor(cell)
        )
        if self.g[cell] == self.rhs[cell]:
            if self.entry_id_by_cell.pop(cell, None):
                yield DROP, cell, NO_CELL, 0
        elif cell not in self.entry_id_by_cell or self.rhs[cell] != old_rhs:
            self.insertion_count += 1
            self.entry_id_by_cell[cell] = self.insertion_count
            key = self.calculate_key(cell)
            heappush(self.heap, (key, self.insertion_count, cell))
            yield OPEN, cell, successor, key[1]

    def sense_walls(self) -> Iterator[SearchStep]:
        cell = self.cell
        new_walls = self.assumed_open_sides[cell] & ~self.maze.open_sides[cell]
        if not new_walls:
            return
        yield DISCOVER_WALL, cell, NO_CELL, 0
        self.assumed_open_sides[cell] ^= new_walls
        for side in SIDES:
            if new_walls & side:
                neighbor = cell + self.maze.offset_by_side[side]
                self.assumed_open_sides[neighbor] ^= OPPOSITE_SIDE[side]
                yield from self.update_vertex(neighbor)
        yield from self.update_vertex(cell)

    def compute_shortest_path(self) -> Iterator[SearchStep]:
        heap = self.heap
        g = self.g
        rhs = self.rhs
        while heap and (
            g[self.cell] != rhs[self.cell] or heap[0][0] < self.calculate_key(self.cell)
        ):
            old_key, entry_id, cell = heappop(heap)
            if self.entry_id_by_cell.get(cell) != entry_id:
                continue
            if old_key < (key := self.calculate_key(cell)):
                heappush(heap, (key, entry_id, cell))
                continue
            del self.entry_id_by_cell[cell]
            yield CLOSE, cell, NO_CELL, key[1]
            g[cell] = rhs[cell] if rhs[cell] < g[cell] else inf
            for offset in (0, *self.offsets[self.assumed_open_sides[cell]]):
                yield from self.update_vertex(cell + offset)


def search_dstar_lite(graph: Graph, start: Node, targets: Targets) -> SearchSteps:
    robot = _DStarLiteAgent(graph, start, targets)
    path = {start: None}  # an ordered set, to detect cycles
    yield WALK, start, NO_CELL, 0
    for target in sorted(targets):
        yield from robot.update_vertex(target)
    while robot.cell not in targets:
        yield from robot.sense_walls()
        yield from robot.compute_shortest_path()
        cost, cell = robot.find_best_successor(robot.cell)
        if cost == inf:
            return None
        yield WALK, cell, robot.cell, cost
        robot.cell = cell
        robot.key_modifier += 1
        while cell in path:
            path.popitem()
        path[cell] = None
    yield FOUND, robot.cell, NO_CELL, 0
    return list(path)


DSTAR_LITE = Solver(
    "dstar-lite",
    "D* Lite",
    search_dstar_lite,
    FrontierType.HEAP,
    (
        ("sense the walls here", {DISCOVER_WALL: "The robot senses new walls at {cell}."}),
        (
            "push inconsistent cells",
            {
                OPEN: "Push {cell}: its cost to the target needs updating.",
                DROP: "Remove {cell} from the heap: it is consistent again.",
            },
        ),
        ("expand by lowest f", {CLOSE: "Pop {cell}, the lowest f: {g} + {h} = {f}."}),
        ("move one step on the path", {WALK: "As far as the robot knows, {cell} is best."}),
        TARGET_TEST_LINE,
    ),
    PathGuarantee.ANY,
    is_informed=True,
    is_online=True,
    needs_grid=True,
    needs_target=True,
    is_slow=True,
)
