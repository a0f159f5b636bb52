"""Cost validation, networkx semantics, heuristics and NumPy scalars in the library."""

import pickle
from decimal import Decimal
from math import inf, nan
from random import Random

import networkx
import pytest

import mazegame

# An excerpt of the Romania map in Russell and Norvig, Artificial Intelligence: A Modern Approach.
ROMANIA = {
    "Arad": {"Zerind": 75, "Sibiu": 140, "Timisoara": 118},
    "Sibiu": {"Fagaras": 99, "Rimnicu": 80},
    "Fagaras": {"Bucharest": 211},
    "Rimnicu": {"Pitesti": 97},
    "Pitesti": {"Bucharest": 101},
}
DISTANCES = {"Arad": 366, "Zerind": 374, "Sibiu": 253, "Timisoara": 329}
DISTANCES |= {"Fagaras": 176, "Rimnicu": 193, "Pitesti": 100, "Bucharest": 0}


def create_networkx_graph(adjacency, graph_class=networkx.DiGraph):
    graph = graph_class()
    for node, costs in adjacency.items():
        graph.add_weighted_edges_from((node, *edge) for edge in costs.items())
    return graph


parametrize_representation = pytest.mark.parametrize(
    "convert",
    [
        dict,
        lambda adjacency: {node: list(costs.items()) for node, costs in adjacency.items()},
        create_networkx_graph,
        lambda adjacency: create_networkx_graph(adjacency, networkx.MultiDiGraph),
        lambda adjacency: networkx.subgraph_view(create_networkx_graph(adjacency)),
        lambda adjacency: networkx.to_dict_of_dicts(create_networkx_graph(adjacency)),
    ],
    ids=["dicts", "pairs", "networkx", "multigraph", "view", "attributes"],
)


@parametrize_representation
@pytest.mark.parametrize("cost", [-5, -0.5, -inf, nan, "3"])
def test_invalid_cost_raises_even_if_the_search_does_not_reach_it(convert, cost):
    graph = convert({"a": {"t": 1, "b": 2}, "b": {"t": cost}, "t": {}})
    with pytest.raises(mazegame.MazeError, match="the cost from 'b' to 't'"):
        mazegame.search(graph, "a", "t")


@parametrize_representation
@pytest.mark.parametrize("solver", ["dijkstra", "bfs", "bidirectional", "ida-star"])
@pytest.mark.parametrize("cost", [None, inf])
def test_edge_with_none_or_infinite_cost_is_ignored(convert, solver, cost):
    graph = convert({"a": {"t": cost, "b": 2, "c": cost}, "b": {"t": 3}, "c": {}})
    assert mazegame.find_path(graph, "a", "t", solver=solver) == ["a", "b", "t"]
    assert mazegame.find_path(graph, "a", "c", solver=solver) is None


def test_target_that_is_not_a_key_and_has_only_ignored_edges_is_unreachable():
    assert mazegame.find_path({"a": {"t": inf}}, "a", "t") is None


def test_validation_does_not_exhaust_an_iterator_of_neighbors():
    assert mazegame.search({"a": iter("b"), "b": iter("c")}, "a", "c").cost == 2


def test_ignored_edge_of_a_networkx_grid_is_a_wall():
    grid = networkx.grid_2d_graph(2, 2)
    grid.edges[(0, 0), (0, 1)]["weight"] = None
    assert mazegame.load(grid).neighbors((0, 0)) == [(1, 0)]


def test_dict_attributes_are_not_parallel_edges():
    graph = networkx.Graph([("a", "b", {"font": {"weight": 700}}), ("b", "c", {"weight": 0})])
    assert mazegame.search(graph, "a", "c").cost == 1
    with pytest.raises(mazegame.MazeError, match="ambiguous"):
        mazegame.search(networkx.to_dict_of_dicts(graph), "a", "c")


@parametrize_representation
def test_costs_match_networkx_on_random_graphs(convert):
    random = Random(1)
    for min_cost in [0, 1] * 20:
        adjacency = {
            node: {other: random.randint(min_cost, 9) for other in ((node + 1) % 9, node * 2 % 9)}
            for node in range(9)
        }
        expected = networkx.dijkstra_path_length(create_networkx_graph(adjacency), 1, 0)
        assert mazegame.search(convert(adjacency), 1, 0).cost == expected


@pytest.mark.parametrize("solver", ["astar", "ida-star"])
def test_summary_reports_a_cheaper_route_only_if_one_exists(solver):
    def get_summary(distances):
        return mazegame.search(
            ROMANIA, "Arad", "Bucharest", solver=solver, heuristic=lambda node, _: distances[node]
        ).summary

    assert "cost 418" in get_summary(DISTANCES)
    assert "cheapest" not in get_summary(DISTANCES)
    assert "The cheapest costs 418" in get_summary(DISTANCES | {"Rimnicu": 900})


@parametrize_representation
def test_numpy_costs_and_estimates_do_not_overflow(convert):
    uint8 = pytest.importorskip("numpy").uint8
    graph = convert({0: {1: uint8(200), 3: uint8(250)}, 1: {2: uint8(100)}, 3: {2: uint8(10)}})
    for heuristic in (None, lambda *_: uint8(0)):
        result = mazegame.search(graph, 0, 2, heuristic=heuristic)
        assert (result.path, result.cost) == ([0, 3, 2], 260)


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_numpy_integers_are_accepted_for_every_numeric_parameter(dtype):
    def run_search(number):
        options = {"seed": number(3), "mud": number(20), "keys": number(0)}
        maze = mazegame.generate(number(20), number(30), generator="obstacles", **options)
        start, target = (tuple(map(number, cell)) for cell in (maze.start, maze.target))
        result = mazegame.search(maze, start, target, moves=number(8), weight=number(2))
        return maze, result.path, mazegame.generate(9, 9, seed=1, loops=number(90))

    assert run_search(getattr(pytest.importorskip("numpy"), dtype)) == run_search(int)


@pytest.mark.parametrize(
    "edges",
    [[("a", "b"), ("b", "c")], [("a", "b", 2), ("b", "c", 0.5)], [(0, 1), (1, 2)]],
    ids=str,
)
def test_edge_list_is_not_read_as_a_maze(edges):
    with pytest.raises(mazegame.MazeError, match="list of edges"):
        mazegame.find_path(edges, edges[0][0], edges[-1][1])


def test_rows_that_are_tuples_are_a_maze_with_positions_as_endpoints():
    assert mazegame.find_path([(0, 0), (1, 0)], (0, 0), (1, 1)) == [(0, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize("heuristic", [None, lambda *_: 0.25])
def test_decimal_costs_mix_with_zero_and_with_float_estimates(heuristic):
    graph = {"a": {"b": Decimal("0.1")}, "b": {"c": Decimal(0)}, "c": {"d": Decimal("0.2")}}
    assert mazegame.search(graph, "a", "d", heuristic=heuristic).cost == Decimal("0.3")


@pytest.mark.parametrize("heuristic", [lambda *_: None, lambda *_: nan, DISTANCES])
def test_heuristic_that_gives_no_number_is_rejected(heuristic):
    with pytest.raises(mazegame.MazeError, match="the heuristic must"):
        mazegame.find_path(ROMANIA, "Arad", "Bucharest", heuristic=heuristic)


def test_trace_shows_zero_costs_as_zero():
    rows = mazegame.search({"a": {"b": 0}, "b": {"c": 0}}, "a", "c").trace
    assert [(row.g, row.priorities) for row in rows] == [(0, [0]), (0, [0]), (0, [])]


@pytest.mark.parametrize("convert", [dict, create_networkx_graph])
def test_result_can_be_pickled(convert):
    result = mazegame.search(convert(ROMANIA), "Arad", "Bucharest")
    restored = pickle.loads(pickle.dumps(result))
    assert (restored.path, restored.trace) == (result.path, result.trace)


def test_solve_function_sees_integer_costs_and_refuses_a_weight():
    def solve(graph):
        return [graph.start, graph.target]

    assert repr(mazegame.search(ROMANIA, "Arad", "Sibiu", solver=solve).cost) == "140"
    with pytest.raises(mazegame.MazeError, match="weight means nothing"):
        mazegame.search(ROMANIA, "Arad", "Sibiu", solver=solve, weight=2)
