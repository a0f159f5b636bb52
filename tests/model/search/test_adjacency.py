"""Parsing and validation of users' adjacency lists."""

from fractions import Fraction
from random import Random

import pytest

from mazegame.model.errors import MazeError
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.graph import EPSILON_COST


@pytest.mark.parametrize(
    ("adjacency", "edges"),
    [
        ({"a": [("b", 5), ("c", 1)], "b": []}, {"b": 5, "c": 1}),
        ({"a": [["b", 5], ["b", 2]]}, {"b": 2}),
        ({0: [(1, 5)]}, {1: 5}),
        ({(0, 0): [(0, 1), (1, 0)], (0, 1): []}, {(0, 1): 1, (1, 0): 1}),
        ({(0, 0): [((0, 1), 3)]}, {(0, 1): 3}),
        ({"start": [(0, 1)]}, {(0, 1): 1}),
        ({0: [(1, 2)], (1, 2): []}, {(1, 2): 1}),
        ({"a": {"b": {"weight": 4}, "c": {}}}, {"b": 4, "c": 1}),
        ({"a": {"b": {0: {"weight": 4}, 1: {"weight": 3}}}}, {"b": 3}),
    ],
    ids=str,
)
def test_common_neighbor_representations_are_parsed(adjacency, edges):
    assert dict(AdjacencyGraph(adjacency).get_edges(next(iter(adjacency)))) == edges


@pytest.mark.parametrize(
    "neighbors",
    [None, 3, "bc", [["b"]], {"b": -1}, {"b": "far"}, {"b": float("nan")}, [(5, "a")]],
    ids=str,
)
def test_malformed_neighbors_are_rejected(neighbors):
    with pytest.raises(MazeError, match="must"):
        AdjacencyGraph({"a": neighbors}).get_edges("a")


@pytest.mark.parametrize("node", ["z", ["a"]])
def test_unknown_node_is_rejected(node):
    with pytest.raises(MazeError, match="is not in the graph"):
        AdjacencyGraph({"a": ["b"]}).validate_node(node)


def build_graph_forms(costs):
    """Return equivalent forms of `costs`, a dict of dicts, with each one's `is_multigraph`."""

    def convert(convert_cost):
        return {
            node: {neighbor: convert_cost(cost) for neighbor, cost in row.items()}
            for node, row in costs.items()
        }

    attributes = convert(lambda cost: {"weight": cost, "color": "red"})
    parallel_edges = convert(lambda cost: {0: {"weight": cost + 1}, 1: {"weight": cost}})
    return [
        (costs, None),
        (convert(Fraction), None),
        (attributes, None),
        (attributes, False),
        (parallel_edges, None),
        (parallel_edges, True),
        ({node: list(row.items()) for node, row in costs.items()}, None),
        ({node: [list(edge) for edge in row.items()] for node, row in costs.items()}, None),
        ({node: [*row.items(), *row.items()] for node, row in costs.items()}, None),
        ({node: iter(row.items()) for node, row in costs.items()}, None),
    ]


@pytest.mark.parametrize("create_node", [int, str, lambda index: (index, 0)])
@pytest.mark.parametrize("seed", range(10))
def test_every_form_of_a_graph_has_the_same_edges(create_node, seed):
    random = Random(seed)
    nodes = [create_node(index) for index in range(8)]
    costs = {  # the last two nodes have no row
        node: {neighbor: random.randint(seed % 2, 4) for neighbor in random.sample(nodes, 3)}
        for node in nodes[:6]
    }
    for adjacency, is_multigraph in build_graph_forms(costs):
        graph = AdjacencyGraph(adjacency, is_multigraph=is_multigraph)
        for node in nodes:
            expected = [
                (other, cost or EPSILON_COST) for other, cost in costs.get(node, {}).items()
            ]
            assert list(graph.get_edges(node)) == expected
            assert list(graph.get_neighbor_reader()(node)) == list(costs.get(node, {}))


@pytest.mark.parametrize("row_type", [list, tuple, set, frozenset])
def test_any_collection_of_nodes_is_unweighted(row_type):
    graph = AdjacencyGraph({(0, 0): row_type([(0, 1)]), (0, 1): row_type(["leaf"])})
    assert graph.is_unweighted
    assert graph.get_neighbors((0, 1)) == ["leaf"]
    assert graph.get_predecessors("leaf") == [(0, 1)]


@pytest.mark.parametrize("cost", [-1, "3", float("nan"), 1j])
@pytest.mark.parametrize(
    "create_row",
    [
        lambda cost: {"b": cost},
        lambda cost: [("b", cost)],
        lambda cost: {"b": {"weight": cost}},
        lambda cost: {"b": {0: {"weight": cost}}},
    ],
)
def test_invalid_cost_is_rejected_in_every_form(create_row, cost):
    with pytest.raises(MazeError, match="must"):
        AdjacencyGraph({"a": create_row(1), "unreachable": create_row(cost)})


def test_pair_that_is_an_endpoint_is_a_node():
    graph = AdjacencyGraph({0: [(1, 5)]}, endpoints=(0, (1, 5)))
    assert graph.get_neighbors(0) == [(1, 5)]
