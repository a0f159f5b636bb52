"""Read the graphs that the library's searches accept."""

from collections.abc import Mapping
from numbers import Number
from typing import Any

from mazegame.api.networkx_grid import is_networkx_graph
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.graph import remove_epsilon_cost
from mazegame.model.search.named_graph import NamedGraph, NamedSearchGraph
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem


def is_graph(value: object) -> bool:
    return isinstance(value, Mapping) or is_networkx_graph(value)


def is_edge_list(value: object) -> bool:
    """Return whether `value` is a list of `(node, node)` or `(node, node, cost)` tuples."""
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(
        isinstance(row, tuple) and (len(row) == 2 or (len(row) == 3 and isinstance(row[2], Number)))
        for row in value
    )


def create_adjacency_problem(source: Any, options: SearchOptions, *endpoints: Any) -> SearchProblem:
    """Return the problem of searching a dict or a networkx graph, from the first of `endpoints`."""
    if is_networkx_graph(source):
        # The public `adj` allocates a view for each lookup; networkx's own searches read `_adj`.
        is_multigraph = source.is_multigraph()
        graph = AdjacencyGraph(source._adj, options, endpoints, is_multigraph=is_multigraph)
    else:
        graph = AdjacencyGraph(source, options, endpoints)
    for endpoint in endpoints:
        graph.validate_node(endpoint)
    return SearchProblem(graph, endpoints[0], frozenset(endpoints[1:]))


def convert_to_named_graph(problem: SearchProblem) -> NamedGraph:
    """Return the user's graph in `problem`, with its heuristic's value at each node."""
    source = problem.graph
    if isinstance(source, NamedSearchGraph):
        return source.named_graph
    assert isinstance(source, AdjacencyGraph)
    graph = NamedGraph()
    for name in source.list_adjacency_keys():
        graph.get_or_add_node(name)
    for node, name in enumerate(graph.names[:]):
        for neighbor, cost in source.get_edges(name):
            cost = remove_epsilon_cost(cost if isinstance(cost, int) else float(cost))
            graph.add_edge(node, graph.get_or_add_node(neighbor), cost)
    graph.start = graph.get_or_add_node(problem.start)
    graph.targets = tuple(map(graph.get_or_add_node, problem.targets))
    if source.options.heuristic:
        graph.heuristic = list(map(source.create_heuristic(problem.targets), graph.names))
    return graph
