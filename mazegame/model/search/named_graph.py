"""Define a finite graph with named nodes, as a file holds it, and the problem of searching it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, override

from mazegame.model.errors import MazeError, Option
from mazegame.model.formatting import format_count
from mazegame.model.search.graph import EPSILON_COST, Edge, Graph, Node, Targets
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import SearchProblem

type Point = tuple[float, float]


class Link(NamedTuple):
    """An edge as it is drawn. Two opposite edges of equal cost are one undirected link."""

    source: Node
    destination: Node
    cost: float
    is_directed: bool


def format_graph_cost(value: float) -> str:
    """Format a cost as its file gave it, up to six significant digits of a fraction."""
    return f"{value:.6g}" if value % 1 or value >= 1e9 else str(int(value))


class NamedGraph:
    """A graph whose nodes are indexes into `names`. It must not change once it is searched."""

    def __init__(self) -> None:
        self.names: list[Any] = []  # strings, except in a graph from the library
        self.indexes: dict[Any, Node] = {}
        self.edges: list[dict[Node, float]] = []  # each node's neighbors in order, with costs
        self.start: Node = 0
        self.targets: tuple[Node, ...] = ()  # with none, a search visits every reachable node
        self.heuristic: list[float] | None = None  # h of each node
        self.positions: list[Point] | None = None  # y increases upwards

    def __len__(self) -> int:
        return len(self.names)

    def __str__(self) -> str:
        target = f"target {self.format_node(self.targets[0])}" if self.targets else "no target"
        edges = format_count(len(self.links), "edge")
        start = self.format_node(self.start)
        return f"a graph of {self.size_label} and {edges}, start {start}, {target}"

    @property
    def size_label(self) -> str:
        return format_count(len(self), "node")

    @cached_property
    def links(self) -> list[Link]:
        """Every link but self-loops, which no search follows."""
        links = []
        for node, costs in enumerate(self.edges):
            for neighbor, cost in costs.items():
                is_directed = self.edges[neighbor].get(node) != cost
                if is_directed or node < neighbor:
                    links.append(Link(node, neighbor, cost, is_directed))
        return links

    @cached_property
    def is_weighted(self) -> bool:
        return any(link.cost != 1 for link in self.links)

    def get_or_add_node(self, name: Any) -> Node:
        """Return the index of `name`, adding the node if it is new."""
        if name not in self.indexes:
            self.indexes[name] = len(self.names)
            self.names.append(name)
            self.edges.append({})
        return self.indexes[name]

    def add_edge(self, source: Node, destination: Node, cost: float) -> None:
        """Add a directed edge. Of parallel edges, the cheapest is kept."""
        costs = self.edges[source]
        costs[destination] = min(cost, costs.get(destination, cost))

    def format_node(self, node: Node) -> str:
        return str(self.names[node])

    def format_nodes(self, nodes: Iterable[Node], separator: str) -> str:
        return separator.join(map(self.format_node, nodes))

    def format_nodes_compactly(self, nodes: Iterable[Node]) -> str:
        """List `nodes`. Where every name is one letter, they run together, as in textbooks."""
        is_lettered = all(len(name) == 1 and name.isalpha() for name in map(str, self.names))
        return self.format_nodes(nodes, "" if is_lettered else ", ")


class GraphInputError(MazeError):
    """The input is a valid graph, and not a maze. Commands that open graphs catch it."""

    def __init__(self, graph: NamedGraph) -> None:
        super().__init__("this is a graph, not a maze: watch, race, solve and check open it")
        self.graph = graph


class NamedSearchGraph(Graph):
    """The solvers' view of a `NamedGraph`."""

    def __init__(self, named_graph: NamedGraph, options: SearchOptions) -> None:
        super().__init__(None, options)
        self.named_graph = named_graph

    @override
    def get_edges(self, node: Node) -> Iterable[Edge]:
        edges = self.named_graph.edges[node].items()
        return [(neighbor, cost or EPSILON_COST) for neighbor, cost in edges]

    @override
    def get_predecessors(self, node: Node) -> list[Node]:
        return self._predecessors[node]

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        heuristic = self.named_graph.heuristic
        return heuristic.__getitem__ if heuristic and targets else super().create_heuristic(targets)

    @override
    def format_node(self, node: Node) -> str:
        return self.named_graph.format_node(node)

    @override
    def compute_path_cost(self, path: list[Node]) -> float:
        return sum(self.named_graph.edges[node][next_node] for node, next_node in pairwise(path))

    @cached_property
    def _predecessors(self) -> list[list[Node]]:
        predecessors: list[list[Node]] = [[] for _ in self.named_graph.names]
        for node, costs in enumerate(self.named_graph.edges):
            for neighbor in costs:
                predecessors[neighbor].append(node)
        return predecessors


def create_graph_problem(
    graph: NamedGraph, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> SearchProblem:
    """Return the problem of searching `graph`. Raise MazeError for an option that needs a maze."""
    for name in ("order", "moves", "heuristic"):
        value = getattr(options, name)
        if value != getattr(DEFAULT_SEARCH_OPTIONS, name) and not callable(value):
            raise MazeError(
                t"{Option(name)} is for a maze: a graph file sets its own neighbours and heuristic"
            )
    if heuristic := graph.heuristic:
        # A function tells the solvers that h may be inconsistent, so that A* reopens nodes.
        options = options._replace(heuristic=lambda node, _: heuristic[node])
    return SearchProblem(NamedSearchGraph(graph, options), graph.start, graph.targets)
