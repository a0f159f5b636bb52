"""Present a graph to users' code, with names instead of node indexes."""

from collections.abc import Callable
from typing import Any

from mazegame.model.errors import MazeError
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph

_MISSING = object()


class Graph:
    """Reports each `neighbours` call. Named `Graph` because the name appears in tracebacks."""

    def __init__(self, graph: NamedGraph, on_visit: Callable[[Node], object]) -> None:
        self._graph = graph
        self._on_visit = on_visit
        self.nodes = graph.names[:]
        self.start = graph.names[graph.start]
        self.targets = [graph.names[node] for node in graph.targets]
        self.target = self.targets[0] if self.targets else None

    def __repr__(self) -> str:
        return f"<{self._graph}>"

    def neighbours(self, node: Any) -> list[Any]:
        index = find_node_index(self._graph, node)
        self._on_visit(index)
        return [self._graph.names[neighbor] for neighbor in self._graph.edges[index]]

    def neighbors(self, node: Any) -> list[Any]:
        return self.neighbours(node)

    def cost(self, node: Any, neighbour: Any = _MISSING) -> float:
        """Return the cost of the edge from `node` to `neighbour`."""
        if neighbour is _MISSING:
            raise MazeError("a graph's costs are on its edges: call cost(node, neighbour)")
        costs = self._graph.edges[find_node_index(self._graph, node)]
        cost = costs.get(find_node_index(self._graph, neighbour))
        if cost is None:
            raise MazeError(f"there is no edge from {node!r} to {neighbour!r}")
        return cost

    def heuristic(self, node: Any) -> float:
        """Return the estimate of the cost from `node` to the target, or 0 if it has none."""
        index = find_node_index(self._graph, node)
        return self._graph.heuristic[index] if self._graph.heuristic else 0


def find_node_index(graph: NamedGraph, name: Any) -> Node:
    try:
        return graph.indexes[name]
    except KeyError, TypeError:
        raise MazeError(f"{name!r} is not a node of the graph") from None
