"""Recognize the common forms of adjacency list, which can be searched without parsing each edge.

Optimization: every edge is validated by built-ins, with no Python loop. A graph that fails a check
here may still be valid; `AdjacencyGraph` then parses it edge by edge, and reports any error.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain, repeat
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from mazegame.model.search.graph import EPSILON_COST, Edge, EdgeReader

# A node's neighbors are a list of nodes or of (node, cost) pairs, or a mapping from each node to
# its cost or, as in networkx, to attributes with a "weight".
type AdjacencyList = Mapping[Any, Any]

NO_NEIGHBORS: dict[Any, Any] = {}
MAX_EXACT_FLOAT = 2**53
_ROW_TYPES = {list, tuple, set, frozenset}

_flatten = chain.from_iterable


class _EdgeReaderAndCosts(NamedTuple):
    reader: EdgeReader  # of unvalidated costs
    costs: list[Any]  # of every edge


def has_only_unweighted_neighbor_lists(adjacency: AdjacencyList) -> bool:
    """Return whether every row lists nodes, with no (node, cost) pair among them."""
    rows = adjacency.values()
    if not _collect_types(rows) <= _ROW_TYPES:
        return False
    try:
        leaves = set(_flatten(rows))
    except TypeError:  # an unhashable item, such as a [node, cost] pair
        return False
    leaves.difference_update(adjacency)
    return not any(issubclass(leaf_type, tuple) for leaf_type in _collect_types(leaves))


def has_no_edge_attributes(adjacency: AdjacencyList) -> bool:
    """Return whether every edge of a networkx graph has an empty dict of attributes."""
    try:
        return not any(_chain_dict_values(adjacency.values()))
    except TypeError:  # the rows of a subgraph view are not dicts
        return False


def convert_cost_pair_lists_to_dicts(
    adjacency: AdjacencyList, endpoints: Collection[Any]
) -> AdjacencyList:
    """Return rows of (node, cost) pairs as dicts, or else `adjacency` unchanged.

    All nodes must have one type, none may look like a pair, and no row may repeat a neighbor.
    """
    rows = adjacency.values()
    node_type = type(next(iter(adjacency), None))

    def is_pair(item: Any) -> bool:
        return type(item) in (tuple, list) and len(item) == 2 and type(item[0]) is node_type

    if not {list, tuple}.issuperset(map(type, rows)) or not is_pair(next(_flatten(rows), None)):
        return adjacency
    if any(map(is_pair, chain(adjacency, endpoints))):
        return adjacency
    try:
        dict_rows = list(map(dict, rows))
    except TypeError, ValueError:
        return adjacency
    if (
        _collect_types(_flatten(rows)) <= {tuple, list}
        and _collect_types(chain(adjacency, _flatten(dict_rows))) == {node_type}
        and sum(map(len, dict_rows)) == sum(map(len, rows))
    ):
        return dict(zip(adjacency, dict_rows, strict=True))
    return adjacency


def create_edge_reader_if_costs_valid(
    adjacency: AdjacencyList, *, is_multigraph: bool | None
) -> EdgeReader | None:
    """Return a reader that does no validation, or None unless the rows are dicts of valid costs.

    A valid cost here is a finite real number, 0 or more.
    """
    try:
        reader, costs = _create_edge_reader_and_cost_list(adjacency, is_multigraph)
        cost_types = _collect_types(costs)
        if not all(issubclass(cost_type, Real) for cost_type in cost_types):
            return None
        has_numpy_costs = any(hasattr(cost_type, "dtype") for cost_type in cost_types)
        if has_numpy_costs:  # NumPy's arithmetic is slow, and its integers overflow
            costs = list(map(float, costs))
        # One NaN or infinity among the costs propagates to their sum.
        if not sum(costs, 0.0) < (MAX_EXACT_FLOAT if has_numpy_costs else inf):
            return None
    except TypeError, OverflowError:
        return None
    min_cost = min(costs, default=1)
    if min_cost < 0:
        return None
    if has_numpy_costs:
        return lambda node: [(other, float(cost) or EPSILON_COST) for other, cost in reader(node)]
    if min_cost == 0:
        return lambda node: [(other, cost or EPSILON_COST) for other, cost in reader(node)]
    return reader


def _create_edge_reader_and_cost_list(
    adjacency: AdjacencyList, is_multigraph: bool | None
) -> _EdgeReaderAndCosts:
    """Raise TypeError unless the rows are dicts of costs, or of attributes with a weight."""
    get_row = adjacency.get

    def get_edges_with_plain_costs(node: Any) -> Iterable[Edge]:
        row: dict[Any, float] = get_row(node, NO_NEIGHBORS)
        return row.items()

    def get_edges_with_weights(node: Any) -> Iterable[Edge]:
        return [
            (other, edge.get("weight", 1)) for other, edge in get_row(node, NO_NEIGHBORS).items()
        ]

    def get_cheapest_parallel_edges(node: Any) -> Iterable[Edge]:
        return [
            (other, min([edge.get("weight", 1) for edge in edges.values()]))
            for other, edges in get_row(node, NO_NEIGHBORS).items()
        ]

    values = _chain_dict_values(adjacency.values())
    if is_multigraph:
        return _EdgeReaderAndCosts(
            get_cheapest_parallel_edges, list(_iter_weights(_chain_dict_values(values)))
        )
    if isinstance(next(_chain_dict_values(adjacency.values()), None), dict):
        if is_multigraph is None:
            attribute_types = _collect_types(
                _chain_dict_values(_chain_dict_values(adjacency.values()))
            )
            if any(issubclass(attribute_type, Mapping) for attribute_type in attribute_types):
                raise TypeError("an attribute that is a mapping may be a parallel edge")
        return _EdgeReaderAndCosts(get_edges_with_weights, list(_iter_weights(values)))
    return _EdgeReaderAndCosts(get_edges_with_plain_costs, list(values))


def _chain_dict_values(dicts: Iterable[Any]) -> Any:
    return _flatten(map(dict.values, dicts))


def _iter_weights(attribute_dicts: Iterable[Any]) -> Iterable[Any]:
    return map(dict.get, attribute_dicts, repeat("weight"), repeat(1))


def _collect_types(values: Iterable[Any]) -> set[type]:
    return set(map(type, values))
