"""Search a user's adjacency list in place, after validating all of it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, pairwise, repeat
from math import inf
from numbers import Integral, Number, Real
from typing import Any, override

from mazegame.model.errors import MazeError
from mazegame.model.search.adjacency_forms import (
    NO_NEIGHBORS,
    AdjacencyList,
    convert_cost_pair_lists_to_dicts,
    create_edge_reader_if_costs_valid,
    has_no_edge_attributes,
    has_only_unweighted_neighbor_lists,
)
from mazegame.model.search.graph import (
    EPSILON_COST,
    Edge,
    EdgeReader,
    Graph,
    NeighborReader,
    Targets,
)
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.options import (
    DEFAULT_SEARCH_OPTIONS,
    SearchOptions,
    convert_numpy_scalar,
)


class AdjacencyGraph(Graph):
    _edge_reader: EdgeReader | None = None
    _parsed_costs: Mapping[Any, dict[Any, float]] | None = None

    def __init__(
        self,
        adjacency: AdjacencyList,
        options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
        endpoints: Any = (),
        *,
        is_multigraph: bool | None = None,
    ) -> None:
        """Raise MazeError if any edge is invalid, whether or not a search would reach it.

        `endpoints` are known to be nodes, though they need not be keys. Pass `is_multigraph` for a
        networkx graph; with None, parallel edges are recognized by their keys.
        """
        if not isinstance(adjacency, Mapping):
            raise MazeError(f"a graph must be a mapping, not {type(adjacency).__name__}")
        if options.moves != 4 or isinstance(options.heuristic, str):
            raise MazeError("moves and named heuristics need a maze: give a graph a function")
        super().__init__(None, options)
        self._adjacency = convert_cost_pair_lists_to_dicts(adjacency, endpoints)
        self._endpoints = endpoints
        self._is_multigraph = is_multigraph
        is_networkx = is_multigraph is not None
        has_unit_costs = (
            has_no_edge_attributes if is_networkx else has_only_unweighted_neighbor_lists
        )
        self.is_unweighted = has_unit_costs(self._adjacency)
        if self.is_unweighted:
            return
        self._edge_reader = create_edge_reader_if_costs_valid(
            self._adjacency, is_multigraph=is_multigraph
        )
        if not self._edge_reader:
            # Keep the parsed costs: parsing is slow, and a row may be a one-shot iterator.
            self._parsed_costs = {node: self._get_neighbor_costs(node) for node in self._adjacency}

    def __getstate__(self) -> dict[str, Any]:
        """Omit the edge reader, a closure, so that a `SearchResult` can be pickled."""
        return vars(self) | {"_edge_reader": None}

    def list_adjacency_keys(self) -> list[Any]:
        """Return the nodes that have a row. Other nodes are only neighbors."""
        return list(self._adjacency)

    def validate_node(self, node: Any) -> None:
        """Raise MazeError unless `node` is in the graph. Only a non-key needs a full scan."""
        try:
            is_known = node in self._adjacency or node in self._collect_all_edge_destinations()
        except TypeError:
            is_known = False
        if not is_known:
            raise MazeError(f"{node!r} is not in the graph")

    @override
    def get_edge_reader(self) -> EdgeReader:
        return self._edge_reader or self.get_edges

    @override
    def get_edges(self, node: Any) -> Iterable[Edge]:
        if self._edge_reader:
            return self._edge_reader(node)
        if self.is_unweighted:
            return zip(self._adjacency.get(node, ()), repeat(1))
        edges = self._get_neighbor_costs(node).items()
        return [  # a Decimal cannot be added to a float
            (neighbor, (cost if isinstance(cost, Real) else float(cost)) or EPSILON_COST)
            for neighbor, cost in edges
            if cost < inf
        ]

    @override
    def get_neighbor_reader(self) -> NeighborReader:
        if not self.is_unweighted:
            return self.get_neighbors
        get_row = self._adjacency.get
        return lambda node: get_row(node, ())

    @override
    def get_predecessors(self, node: Any) -> list[Any]:
        return self._predecessors.get(node, [])

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        heuristic = self.options.heuristic
        if not callable(heuristic) or not targets:
            return super().create_heuristic(targets)
        return lambda node: min([heuristic(node, target) for target in targets])

    @override
    def compute_path_cost(self, path: list[Any]) -> float:
        return sum(self._get_neighbor_costs(node)[next_node] for node, next_node in pairwise(path))

    @cached_property
    def _predecessors(self) -> dict[Any, list[Any]]:
        predecessors: dict[Any, list[Any]] = {}
        get_neighbors = self.get_neighbor_reader()
        for node in self._adjacency:
            for neighbor in get_neighbors(node):
                predecessors.setdefault(neighbor, []).append(node)
        return predecessors

    def _collect_all_edge_destinations(self) -> set[Any]:
        """Return every node that an edge leads to, even at infinite cost."""
        rows = self._parsed_costs or self._adjacency  # after validation, each iterates over nodes
        return set(chain.from_iterable(rows.values()))

    def _get_neighbor_costs(self, node: Any) -> dict[Any, float]:
        if self._parsed_costs is not None:
            return self._parsed_costs.get(node, NO_NEIGHBORS)
        neighbors = self._adjacency.get(node, NO_NEIGHBORS)
        if self.is_unweighted:
            return dict.fromkeys(neighbors, 1)
        if isinstance(neighbors, str | bytes):
            raise MazeError(f"the neighbours of {node!r} must be a list, not {neighbors!r}")
        costs: dict[Any, float] = {}
        try:
            if isinstance(neighbors, Mapping):
                edges = list(neighbors.items())
            else:
                edges = [self._parse_edge(node, item) for item in neighbors]
            for neighbor, value in edges:
                cost = _extract_edge_cost(node, neighbor, value, self._is_multigraph)
                costs[neighbor] = min(cost, costs.get(neighbor, inf))
        except TypeError:
            raise MazeError(f"the neighbours of {node!r} must be a list of hashables") from None
        return costs

    def _parse_edge(self, node: Any, item: Any) -> tuple[Any, Any]:
        """Return `(neighbor, cost)`. `item` is read as that pair only if it cannot be a node."""
        if not isinstance(item, tuple | list) or len(item) != 2 or self._is_node(item):
            return item, 1
        first, second = item
        has_node_type = isinstance(first, Integral if isinstance(node, Integral) else type(node))
        if self._is_node(first) or has_node_type or isinstance(item, list):
            return first, second
        if isinstance(first, Number) and self._is_node(second):
            raise MazeError(f"a pair must be (node, cost), in that order, not {item!r}")
        return item, 1

    def _is_node(self, value: Any) -> bool:
        try:
            return value in self._adjacency or value in self._endpoints
        except TypeError:
            return False


def _extract_edge_cost(node: Any, neighbor: Any, cost: Any, is_multigraph: bool | None) -> Any:
    """Return the validated cost of an edge; infinity if its cost is None, as in networkx."""
    if isinstance(cost, Mapping):
        if is_multigraph or (
            is_multigraph is None and _detect_parallel_edges_or_raise(node, neighbor, cost)
        ):
            return min(
                (_extract_edge_cost(node, neighbor, edge, False) for edge in cost.values()),
                default=inf,
            )
        cost = cost.get("weight", 1)
    if cost is None:
        return inf
    cost = convert_numpy_scalar(cost)
    if not (hasattr(cost, "__float__") and cost >= 0):
        raise MazeError(
            f"the cost from {node!r} to {neighbor!r} must be a number, 0 or more, not {cost!r}"
        )
    return cost


def _detect_parallel_edges_or_raise(node: Any, neighbor: Any, edge_data: Mapping[Any, Any]) -> bool:
    """Return whether `edge_data`, from a plain dict, maps edge keys to attribute dicts."""
    if not edge_data or not all(isinstance(value, Mapping) for value in edge_data.values()):
        return False
    has_weight = any("weight" in value for value in edge_data.values())
    if has_weight and all(isinstance(key, str) for key in edge_data):
        raise MazeError(
            f"the edge from {node!r} to {neighbor!r} is ambiguous: {list(edge_data)!r} may be "
            "attribute names or keys of parallel edges. Pass the networkx graph itself"
        )
    return True
