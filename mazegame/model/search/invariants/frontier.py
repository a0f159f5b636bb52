"""The frontier that one variant of a search algorithm has after a given sequence of visits."""

from collections import defaultdict
from collections.abc import Callable, Container
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.validation import COST_TOLERANCE


class Metric(Enum):
    """What an algorithm minimizes when it selects the next node."""

    DEPTH = "depth"
    AGE = "age"  # of the frontier entry, so that the most recently pushed node is next
    G = "g"
    H = "h"
    F = "f"


class Relaxation(Enum):
    """When a new edge to a node on the frontier replaces that node's entry."""

    NEVER = auto()
    IF_CHEAPER = auto()
    ALWAYS = auto()


class FrontierEntry(NamedTuple):
    node: Node
    parent: Node | None
    visit_number: int  # of the visit to `parent`, from 1; 0 for the start
    depth: int
    g: float
    h: float  # before weighting
    priority: float  # the depth, g, h or f that `Metric` names; `-visit_number` for AGE


class Policy(NamedTuple):
    """One variant of an algorithm. Tie-breaks and the order of neighbors are left unspecified."""

    metric: Metric
    # Takes the parent's entry, the node's g and h, and the number of the current visit.
    compute_priority: Callable[[FrontierEntry, float, float, int], float]
    relaxation: Relaxation = Relaxation.IF_CHEAPER
    reopens_nodes: bool = False
    heuristic: NodeHeuristic = lambda _: 0
    heuristic_name: str | None = None
    # Takes the parent's entry, the node, and the cost of the edge between them.
    compute_g: Callable[[FrontierEntry, Node, float], float] = lambda parent, _, cost: (
        parent.g + cost
    )


class PolicyFrontier:
    """Replays visits under `policy`, in O(log n) time for each edge.

    A node in `optional_nodes` may be expanded in its turn, but no other node has to wait for it.
    In a depth-first search, so it is with a node in `unvisited_nodes` once it is a dead end.
    """

    def __init__(
        self,
        graph: Graph,
        start: Node,
        policy: Policy,
        optional_nodes: Targets = (),
        unvisited_nodes: Container[Node] = (),
    ) -> None:
        self.policy = policy
        self.entries: dict[Node, FrontierEntry] = {}  # of every discovered node
        self.open_entries: dict[Node, FrontierEntry] = {}
        self._graph, self._optional_nodes = graph, optional_nodes
        self._unvisited_nodes = unvisited_nodes if policy.metric is Metric.AGE else ()
        self._heap: list[tuple[float, int, FrontierEntry]] = []
        self._sequence_numbers = count()  # nodes need not be comparable
        # By node, a heap with a priority for each time that it may be expanded again.
        self._repeat_priorities: defaultdict[Node, list[float]] = defaultdict(list)
        # In a depth-first search, the visit numbers of the current node and its ancestors.
        self._branch: dict[Node, int] = {}
        h = policy.heuristic(start)
        entry = FrontierEntry(start, None, 0, 0, 0, h, 0)
        if policy.metric is not Metric.DEPTH:
            entry = entry._replace(priority=policy.compute_priority(entry, 0, h, 0))
        self._push(entry)

    def get_best_entry(self) -> FrontierEntry | None:
        """Return an open entry of least priority, or None if only optional nodes are open."""
        heap = self._heap
        while heap:
            entry = heap[0][2]
            if self.open_entries.get(entry.node) is entry and not self._is_skipped_dead_end(
                entry.node
            ):
                return entry
            heappop(heap)
        return None

    def _is_skipped_dead_end(self, node: Node) -> bool:
        """Return whether `node` is never visited, and has only closed neighbors to list."""
        return node in self._unvisited_nodes and all(
            neighbor in self.entries and neighbor not in self.open_entries
            for neighbor in self._graph.get_neighbors(node)
        )

    def is_lowest_priority(self, priority: float) -> bool:
        best_entry = self.get_best_entry()
        return priority <= (best_entry.priority if best_entry else inf) + COST_TOLERANCE

    def can_expand(self, node: Node) -> bool:
        if entry := self.open_entries.get(node):
            return self.is_lowest_priority(entry.priority)
        if self._can_backtrack_to(node):
            return True
        priorities = self._repeat_priorities.get(node)
        return self.is_lowest_priority(priorities[0]) if priorities else False

    def expand(self, node: Node, visit_number: int) -> None:
        """Close `node` and relax its edges. `can_expand(node)` must be true."""
        entry = self.entries[node]
        is_depth_first = self.policy.metric is Metric.AGE
        if self._can_backtrack_to(node):
            self._truncate_branch(node)
            return
        if self.open_entries.pop(node, None) is None:
            heappop(self._repeat_priorities[node])
            if is_depth_first:
                return
        elif is_depth_first:
            self._truncate_branch(entry.parent)
            self._branch[node] = visit_number
        for neighbor, cost in self._graph.get_edges(node):
            self._relax(entry, neighbor, cost, visit_number)

    def _can_backtrack_to(self, node: Node) -> bool:
        """Return whether a depth-first search may be at `node` again, and list its neighbors."""
        return node in self._branch and self.is_lowest_priority(-self._branch[node])

    def _truncate_branch(self, last_node: Node | None) -> None:
        while self._branch and next(reversed(self._branch)) != last_node:
            self._branch.popitem()

    def _relax(self, parent: FrontierEntry, node: Node, cost: float, visit_number: int) -> None:
        policy, previous = self.policy, self.entries.get(node)
        if previous and policy.relaxation is Relaxation.NEVER:
            return
        g, is_open = policy.compute_g(parent, node, cost), node in self.open_entries
        if previous:
            if policy.relaxation is Relaxation.IF_CHEAPER and g >= previous.g - COST_TOLERANCE:
                # Equal sums of non-integers can differ by rounding, and pass a solver's `<` test.
                if g <= previous.g + COST_TOLERANCE and g % 1:
                    self._allow_repeat_expansion(node, previous.priority)
                return
            if not (is_open or policy.reopens_nodes):
                return
        h = previous.h if previous else policy.heuristic(node)
        priority = policy.compute_priority(parent, g, h, visit_number)
        if previous and is_open:
            # With lazy deletion both entries stay queued, and the later one to be popped is stale.
            self._allow_repeat_expansion(node, max(priority, previous.priority))
            priority = min(priority, previous.priority)
        self._push(FrontierEntry(node, parent.node, visit_number, parent.depth + 1, g, h, priority))

    def _push(self, entry: FrontierEntry) -> None:
        self.entries[entry.node] = self.open_entries[entry.node] = entry
        if entry.node not in self._optional_nodes:
            heappush(self._heap, (entry.priority, next(self._sequence_numbers), entry))

    def _allow_repeat_expansion(self, node: Node, priority: float) -> None:
        heappush(self._repeat_priorities[node], priority)
