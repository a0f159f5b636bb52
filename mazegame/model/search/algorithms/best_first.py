"""Best-first search: always expand the frontier node with the lowest priority.

The priority is g for Dijkstra, h for greedy search, and f = g + h for A*. Here g is the cost from
the start, and h is the heuristic's estimate of the cost to the nearest target. The `weight`
of h is 1, except in weighted A*.
"""

from functools import partial
from heapq import heappop, heappush

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.bucket_queue import search_with_bucket_queue
from mazegame.model.search.events import CLOSE, FOUND, OPEN, SearchSteps
from mazegame.model.search.graph import EPSILON_COST, Graph, Node, NodeMap, Targets
from mazegame.model.search.solver import (
    TARGET_TEST_LINE,
    FrontierType,
    PathGuarantee,
    Priority,
    PseudocodeLine,
    Solver,
    TraceLevel,
    reconstruct_path,
)

# (priority, h, push number, node, g): ties go to the lower h, then to the first pushed.
type FrontierEntry = tuple[float, float, int, Node, float]

CLOSED = -1  # a g score that no path can improve on
ASTAR_EXPLANATION = "Pop {cell}, the lowest f: {g} + {weighted_h} = {f}."


def search_best_first(
    graph: Graph,
    start: Node,
    targets: Targets,
    *,
    priority: Priority,
    trace_level: TraceLevel = TraceLevel.ALL,
    came_from: NodeMap | None = None,
) -> SearchSteps:
    """Return a path from `start` to one of `targets`, or None. Yield the steps taken.

    Pass `came_from` to read each node's parent while the search runs.
    """
    heuristic = graph.create_heuristic(() if priority is Priority.G else targets)  # Dijkstra: h = 0
    weight = graph.options.weight
    is_greedy = priority is Priority.H
    can_reopen = _can_reopen_nodes(graph, priority)
    trace_expansions = trace_level is not TraceLevel.NONE
    trace_pushes = trace_level is TraceLevel.ALL
    get_edges = graph.get_edge_reader()
    is_grid, edges, masks = graph.is_grid, graph.edges_by_mask, graph.edge_masks
    cell_costs = graph.costs

    if came_from is None:
        came_from = graph.create_node_number_map()
    g_scores = graph.create_node_number_map("d")
    g_scores[start] = EPSILON_COST  # since 0 means unreached
    frontier: list[FrontierEntry] = [(0, 0, 0, start, 0)]  # a priority queue
    push_count = 0
    yield OPEN, start, NO_CELL, 0

    while frontier:
        _, _, _, node, node_g = heappop(frontier)
        if node_g > g_scores[node]:  # a stale entry: the node was pushed again with a lower g
            continue
        if not can_reopen:
            g_scores[node] = CLOSED
        if trace_expansions:
            yield CLOSE, node, NO_CELL, node_g
        if node in targets:
            yield FOUND, node, NO_CELL, node_g
            return reconstruct_path(start, node, came_from)

        for neighbor, cost in edges[masks[node]] if is_grid else get_edges(node):
            if is_grid:  # Optimization: `GridGraph.get_edges`, inlined.
                neighbor += node
                cost *= cell_costs[neighbor]
            g = node_g + cost
            old_g = g_scores[neighbor]
            if not old_g or g < old_g:  # relax the edge
                g_scores[neighbor] = g
                came_from[neighbor] = node
                h = heuristic(neighbor)
                f = h if is_greedy else g + weight * h
                push_count += 1
                heappush(frontier, (f, h, push_count, neighbor, g))
                if trace_pushes:
                    yield OPEN, neighbor, node, g
    return None


def _can_reopen_nodes(graph: Graph, priority: Priority) -> bool:
    """Return whether a cheaper path to an expanded node puts it back in the frontier.

    Reopening would cancel the speed that greedy search or a built-in inadmissible heuristic was
    chosen for. A user's heuristic may be admissible but inconsistent, and so depend on it.
    """
    if priority is Priority.F:
        return not graph.options.can_overestimate or callable(graph.options.heuristic)
    return priority is Priority.G


def _create_best_first_pseudocode(
    priority_name: str, pop_explanation: str, push_explanation: str
) -> tuple[PseudocodeLine, ...]:
    return (
        (f"pop the lowest {priority_name}", {CLOSE: pop_explanation}),
        TARGET_TEST_LINE,
        ("for each neighbour:", {}),
        ("  lower g? push it", {OPEN: push_explanation}),
    )


DIJKSTRA = Solver(
    "dijkstra",
    "Dijkstra",
    partial(search_best_first, priority=Priority.G),
    FrontierType.HEAP,
    _create_best_first_pseudocode(
        "g", "Pop {cell}, the lowest g: {g}.", "Push {cell}: g = {g} is its lowest yet."
    ),
    PathGuarantee.CHEAPEST,
    priority=Priority.G,
    fast_search=search_with_bucket_queue,
)
ASTAR = Solver(
    "astar",
    "A*",
    partial(search_best_first, priority=Priority.F),
    FrontierType.HEAP,
    _create_best_first_pseudocode(
        "f = g + h", ASTAR_EXPLANATION, "Push {cell} with g = {g} and h = {h}."
    ),
    PathGuarantee.CHEAPEST,
    accepts_trace_level=True,
    supported_options=("order", "heuristic", "weight"),
    is_informed=True,
)
GREEDY = Solver(
    "greedy",
    "Greedy",
    partial(search_best_first, priority=Priority.H),
    FrontierType.HEAP,
    _create_best_first_pseudocode(
        "h", "Pop {cell}, the lowest h: {h}.", "Push {cell}: h = {h}, ignoring walls."
    ),
    PathGuarantee.ANY,
    priority=Priority.H,
    accepts_trace_level=True,
    supported_options=("order", "heuristic"),
    is_informed=True,
)
