"""Playback of a search on a graph, with no maze."""

import pytest

from mazegame.api.graphs import convert_to_named_graph
from mazegame.model.playback.node_state import NodeState
from mazegame.model.playback.search_playback import NodePlayback
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import find_node_path
from mazegame.model.search.named_graph import create_graph_problem
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem
from mazegame.rendering.narration import describe_last_step
from tests.support.playback import assert_rewind_restores_state

# The node -1 has the value of NO_CELL.
ADJACENCY = {"s": {"a": 1, -1: 4}, "a": {-1: 1, "b": 9}, -1: {"t": 5}, "b": {"t": 1}}
OPTIONS = SearchOptions(heuristic=lambda node, target: int(node != target))
PROBLEM = SearchProblem(AdjacencyGraph(ADJACENCY, OPTIONS), "s", ["t"])
GRAPH_SOLVERS = [
    name for name, solver in SOLVERS.items() if not solver.find_incompatibility(None, OPTIONS)
]


def create_playback(name):
    problem = create_graph_problem(convert_to_named_graph(PROBLEM))
    return NodePlayback(NodeState(problem, SOLVERS[name]))


def snapshot_node_state(playback):
    state = playback.state
    frontier = state.frontier
    state.parent_tree.update_current_path(playback.current_path_end)
    return (
        state.parent_tree.path_nodes,
        [state.g_scores[node] for node in range(5)],
        (frontier.stack[:], list(map(list, frontier.queues)), frontier.peek_heap(9)),
        state.visited_count,
        describe_last_step(playback),
    )


@pytest.mark.parametrize("name", GRAPH_SOLVERS)
def test_graph_search_rewinds_and_finds_same_path(name):
    playback = create_playback(name)
    assert_rewind_restores_state(playback, snapshot_node_state)
    path = [playback.state.graph.named_graph.names[node] for node in playback.outcome.path]
    assert path == find_node_path(SOLVERS[name], PROBLEM)


def test_explanations_use_node_labels():
    playback = create_playback("dijkstra")
    playback.step_forward(5)
    assert describe_last_step(playback) == "Pop a, the lowest g: 1."
    playback.step_forward(1)
    assert describe_last_step(playback) == "Push -1: g = 2 is its lowest yet."
