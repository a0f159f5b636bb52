"""Define the directed, weighted graph that solvers search."""

__lazy_modules__ = ["mmap"]

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import ulp
from mmap import mmap
from sys import float_info
from typing import Any, Literal, Protocol, cast

from mazegame.model.grid.maze import Maze
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions

# A maze's nodes are integers. A user's graph may have any hashable nodes.
Node = int
type Targets = Collection[Node]
type Edge = tuple[Node, float]  # the neighbor, and a cost above 0
type NeighborReader = Callable[[Node], Iterable[Node]]
type EdgeReader = Callable[[Node], Iterable[Edge]]

type CellEdges = tuple[tuple[int, float], ...]  # the offset and the length of each grid edge

EPSILON_COST = ulp(0)  # replaces a cost of 0, which in a NodeMap means "unreached"
MAX_LIST_NODE_COUNT = 400_000


def remove_epsilon_cost(cost: float) -> float:
    """Return 0 if `cost` is only a sum of `EPSILON_COST`, or else `cost`."""
    return 0 if 0 < cost < float_info.min else cost


class NodeMap(Protocol):
    """A value for each node, which defaults to 0."""

    def __getitem__(self, node: Node, /) -> Any: ...

    def __setitem__(self, node: Node, value: Any, /) -> None: ...


class Graph:
    """A graph that is explored lazily, so a nearby target is cheap to find at any size."""

    is_unweighted = False  # True only if every edge is known to cost 1
    # Optimization: hot loops read the tables of a `GridGraph` directly, since a call for each node
    # costs a fifth to a third of their time.
    is_grid = False
    edge_masks: Sequence[int] = ()
    offsets_by_mask: Sequence[tuple[int, ...]] = ()
    edges_by_mask: Sequence[CellEdges] = ()
    costs: Sequence[int] = ()

    def __init__(
        self,
        maze: Maze | None,
        options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
        node_count: int | None = None,
    ) -> None:
        """Pass `node_count` if the nodes are numbered densely from 0."""
        self.maze = maze
        self.options = options
        self.node_count = node_count

    def get_edges(self, node: Node) -> Iterable[Edge]:
        raise NotImplementedError

    def get_edge_reader(self) -> EdgeReader:
        """Return the fastest equivalent of `get_edges`, for a hot loop."""
        return self.get_edges

    def get_neighbors(self, node: Node) -> list[Node]:
        return [neighbor for neighbor, _ in self.get_edges(node)]

    def get_neighbor_reader(self) -> NeighborReader:
        """Return the fastest equivalent of `get_neighbors`, for a hot loop."""
        return self.get_neighbors

    def create_resuming_neighbor_reader(self) -> NeighborReader:
        """Return a reader that may skip the neighbors of a node that it has already yielded.

        Backtracking reads a node again after each child, which would be quadratic at a hub.
        """
        get_neighbors = self.get_neighbor_reader()
        if self.maze:  # it has no hubs, and an iterator for each cell would take too much memory
            return get_neighbors
        return cache(lambda node: iter(get_neighbors(node)))

    def get_neighbor_offsets(self, node: Node) -> list[int]:
        """Return `neighbor - node` for each neighbor. The nodes must be integers."""
        return [neighbor - node for neighbor, _ in self.get_edges(node)]

    def get_predecessors(self, node: Node) -> list[Node]:
        """Return the nodes that have an edge to `node`."""
        raise NotImplementedError

    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        """Return h: an unweighted estimate of the cost from a node to the nearest of `targets`."""
        return lambda _: 0

    def format_node(self, node: Node) -> str:
        return self.maze.format_cell(self.node_to_cell(node)) if self.maze else str(node)

    def node_to_cell(self, node: Node) -> int:
        return node

    def nodes_to_cells(self, nodes: list[Node]) -> list[int]:
        return nodes

    def get_path_cells(self, path: list[Node]) -> list[int]:
        """Return every cell that `path` enters; one edge may cross several."""
        return self.nodes_to_cells(path)

    def compute_path_cost(self, path: list[Node]) -> float:
        return sum(dict(self.get_edges(node))[next_node] for node, next_node in pairwise(path))

    def create_node_byte_map(self) -> NodeMap:
        """Return a map from each node to an integer from 0 to 255."""
        if self.node_count is None:
            return defaultdict(int)
        if self.node_count <= MAX_LIST_NODE_COUNT:
            return bytearray(self.node_count)
        return mmap(-1, self.node_count)

    def create_node_number_map(self, typecode: Literal["i", "d"] = "i") -> NodeMap:
        """Return a map from each node to a node or, if `typecode` is "d", to a cost."""
        if self.node_count is None:
            return defaultdict(int)
        if self.node_count <= MAX_LIST_NODE_COUNT:
            return [0] * self.node_count
        # A list is faster to index, but mapped pages cost nothing until they are written.
        return cast(NodeMap, memoryview(mmap(-1, 8 * self.node_count)).cast(typecode))
