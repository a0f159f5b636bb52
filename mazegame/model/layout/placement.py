"""Place a graph's nodes on a coarse grid, with short edges and few crossings.

Simulated annealing moves or swaps nodes. Its random numbers are seeded, so it is deterministic.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from math import dist, log
from random import Random
from typing import NamedTuple

from mazegame.model.jobs import Job
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph, Point

type Slot = tuple[int, int]  # column and row

# Overlaps are counted on a finer grid, whose points are numbered y * STRIDE + x.
RESOLUTION = 4
STRIDE = 1024
NODE_OFFSETS = [y * STRIDE + x for x in (-1, 0, 1) for y in (-1, 0, 1)]
NEIGHBOR_DELTAS = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)

# Relative to a cost of 1 for each column or row that an edge spans.
OVERLAP_COST = 2.5
BEND_COST = 1.4
DISPLACEMENT_COST = 12  # times the squared distance from a given position
START_COST = 0.15  # for each column, so that the search reads from left to right

MOVES_PER_NODE = 350
MAX_MOVES = 12_000
MAX_ATTEMPTS = 6
MAX_TOTAL_NODES = 120  # over all attempts
INITIAL_TEMPERATURE = 2.5
FINAL_TEMPERATURE = 0.15
MOVES_PER_YIELD = 128


class Placement(NamedTuple):
    cost: float
    slots: list[Slot]  # by node


def assign_nodes_to_grid_slots_job(
    graph: NamedGraph, column_count: int, row_count: int, seed: int
) -> Job[Placement]:
    """Return a distinct slot for each node, near its position if `graph` has positions."""
    annealer = _NodePlacementAnnealer(graph, column_count, row_count, Random(seed))
    yield from annealer.anneal_job()
    slots = annealer.slots
    xs = [x for x, _ in slots]
    if not graph.positions and 2 * xs[graph.start] > min(xs) + max(xs):
        slots = [(column_count - 1 - x, y) for x, y in slots]  # to read from left to right
    return Placement(annealer.cost, slots)


def list_placement_attempt_seeds(graph: NamedGraph) -> range:
    """Return the seeds that are worth trying: fewer for a large graph, to bound the time."""
    return range(max(1, min(MAX_ATTEMPTS, MAX_TOTAL_NODES // len(graph))))


def scale_positions_to_canvas(
    positions: Sequence[Point], width: float, height: float
) -> list[Point]:
    """Stretch `positions` to span `width` by `height`, with y now increasing downwards."""

    def scale_axis(values: list[float], length: float) -> list[float]:
        low, span = min(values), max(values) - min(values)
        return [(value - low) / span * length if span else length / 2 for value in values]

    xs = scale_axis([x for x, _ in positions], width)
    return list(zip(xs, scale_axis([-y for _, y in positions], height), strict=True))


class _NodePlacementAnnealer:
    def __init__(self, graph: NamedGraph, column_count: int, row_count: int, rng: Random) -> None:
        self._graph = graph
        self._rng = rng
        self._all_slots = [(x, y) for x in range(column_count) for y in range(row_count)]
        self._anchors = graph.positions and scale_positions_to_canvas(
            graph.positions, column_count - 1, row_count - 1
        )
        self._neighbors: list[list[Node]] = [[] for _ in graph.names]
        for source, destination, _, _ in graph.links:
            if destination not in self._neighbors[source]:
                self._neighbors[source].append(destination)
                self._neighbors[destination].append(source)
        self._nodes_by_slot: dict[Slot, Node] = {}
        self._cover_counts: defaultdict[int, int] = defaultdict(int)
        self._is_placed = [False] * len(graph)
        self.slots: list[Slot] = [(0, 0)] * len(graph)
        self._overlap_count = 0
        self._distance_cost = 0.0
        for node in range(len(graph)):
            free_slots = [slot for slot in self._all_slots if slot not in self._nodes_by_slot]
            if self._anchors:
                slot = min(free_slots, key=partial(dist, self._anchors[node]))
            else:
                slot = self._choose_random_item(free_slots)
            self._place_node(node, slot)

    @property
    def cost(self) -> float:
        return self._distance_cost + OVERLAP_COST * self._overlap_count

    def anneal_job(self) -> Job[None]:
        move_count = min(MAX_MOVES, MOVES_PER_NODE * len(self.slots))
        nodes = range(len(self.slots))
        valid_slots = set(self._all_slots)
        for move_index in range(move_count):
            if move_index % MOVES_PER_YIELD == 0:
                yield move_index / move_count
            cooling = (FINAL_TEMPERATURE / INITIAL_TEMPERATURE) ** (move_index / move_count)
            node = self._choose_random_item(nodes)
            x, y = self.slots[self._choose_random_item([node, *self._neighbors[node]])]
            dx, dy = self._choose_random_item(NEIGHBOR_DELTAS)
            old_slot, new_slot = self.slots[node], (x + dx, y + dy)
            if new_slot in valid_slots and new_slot != old_slot:
                tolerance = -INITIAL_TEMPERATURE * cooling * log(1 - self._rng.random())
                # Optimization: counting overlaps is slow, so reject a move that would be too
                # costly even if it removed them all.
                overlap_gain = OVERLAP_COST * self._overlap_count
                if (
                    self._compute_swap_distance_cost_delta(old_slot, new_slot)
                    > tolerance + overlap_gain
                ):
                    continue
                max_cost = self.cost + tolerance
                self._swap_slots(old_slot, new_slot)
                if self.cost > max_cost:
                    self._swap_slots(old_slot, new_slot)

    def _choose_random_item[T](self, values: Sequence[T]) -> T:
        """Use only `random`, the one method whose results are stable across Python versions."""
        return values[int(self._rng.random() * len(values))]

    def _compute_swap_distance_cost_delta(self, first: Slot, second: Slot) -> float:
        """Return the increase in cost, apart from overlaps, if two slots swap their nodes."""
        cost = 0.0
        for old_slot, new_slot in ((first, second), (second, first)):
            if (node := self._nodes_by_slot.get(old_slot)) is None:
                continue
            old_cost = self._compute_position_cost(node, old_slot)
            cost += self._compute_position_cost(node, new_slot) - old_cost
            (old_x, old_y), (new_x, new_y) = old_slot, new_slot
            for neighbor in self._neighbors[node]:
                x, y = slot = self.slots[neighbor]
                if slot != new_slot:
                    cost += _compute_edge_cost(x - new_x, y - new_y)
                    cost -= _compute_edge_cost(x - old_x, y - old_y)
        return cost

    def _compute_position_cost(self, node: Node, slot: Slot) -> float:
        if self._anchors:
            return DISPLACEMENT_COST * dist(slot, self._anchors[node]) ** 2
        return START_COST * slot[0] if node == self._graph.start else 0

    def _swap_slots(self, first: Slot, second: Slot) -> None:
        moves = [
            (self._nodes_by_slot.pop(old_slot), new_slot)
            for old_slot, new_slot in ((first, second), (second, first))
            if old_slot in self._nodes_by_slot
        ]
        for node, _ in moves:
            self._update_cost_totals(node, -1)
        for node, slot in moves:
            self._place_node(node, slot)

    def _place_node(self, node: Node, slot: Slot) -> None:
        self.slots[node] = slot
        self._nodes_by_slot[slot] = node
        self._update_cost_totals(node, 1)

    def _update_cost_totals(self, node: Node, sign: int) -> None:
        """Add the costs of `node` and of its edges to placed nodes, or subtract them for -1."""
        self._is_placed[node] = sign > 0
        x, y = self.slots[node]
        offsets = NODE_OFFSETS[:]
        cost = self._compute_position_cost(node, (x, y))
        for neighbor in self._neighbors[node]:
            if self._is_placed[neighbor]:
                other_x, other_y = self.slots[neighbor]
                cost += _compute_edge_cost(other_x - x, other_y - y)
                offsets += _list_edge_point_offsets(other_x - x, other_y - y)
        self._distance_cost += sign * cost
        origin = RESOLUTION * (y * STRIDE + x)
        counts = self._cover_counts
        overlap_count = 0
        for offset in offsets:
            count = counts[origin + offset]
            counts[origin + offset] = count + sign
            overlap_count += count
        self._overlap_count += overlap_count if sign > 0 else len(offsets) - overlap_count


@cache
def _compute_edge_cost(dx: int, dy: int) -> float:
    return abs(dx) + abs(dy) + (BEND_COST if dx and dy else 0)


@cache
def _list_edge_point_offsets(dx: int, dy: int) -> list[int]:
    """Return the offsets of the fine grid's points that an edge covers between its two nodes."""
    step_count = RESOLUTION * max(abs(dx), abs(dy))
    # `round` takes halves to even, so both ends of the edge give the same points.
    return [
        round(RESOLUTION * dy * step / step_count) * STRIDE
        + round(RESOLUTION * dx * step / step_count)
        for step in range(2, step_count - 1)
    ]
