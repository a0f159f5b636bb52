"""Dijkstra's algorithm with a bucket queue, for results, where no step is shown.

Optimization: it expands nodes in the order of `algorithms.best_first`, but its heap holds each
distinct g only once, since many nodes are tied.
"""

from heapq import heappop, heappush

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import CLOSE, SearchSteps
from mazegame.model.search.graph import EPSILON_COST, Graph, Node, Targets
from mazegame.model.search.solver import TraceLevel, reconstruct_path


def search_with_bucket_queue(
    graph: Graph, start: Node, targets: Targets, *, trace_level: TraceLevel
) -> SearchSteps:
    """Return a cheapest path, or None. Yield only the expansions."""
    trace_expansions = trace_level is not TraceLevel.NONE
    get_edges = graph.get_edge_reader()
    is_grid, edges, masks = graph.is_grid, graph.edges_by_mask, graph.edge_masks
    cell_costs = graph.costs
    came_from = graph.create_node_number_map()
    g_scores = graph.create_node_number_map("d")
    g_scores[start] = EPSILON_COST  # since 0 means unreached
    buckets: dict[float, list[Node]] = {0: [start]}
    bucket_keys: list[float] = [0]

    while bucket_keys:
        bucket_g = heappop(bucket_keys)
        for node in buckets.pop(bucket_g):
            if bucket_g > g_scores[node]:  # a stale entry
                continue
            if trace_expansions:
                yield CLOSE, node, NO_CELL, bucket_g
            if node in targets:
                return reconstruct_path(start, node, came_from)
            for neighbor, cost in edges[masks[node]] if is_grid else get_edges(node):
                if is_grid:
                    neighbor += node
                    cost *= cell_costs[neighbor]
                g = bucket_g + cost
                old_g = g_scores[neighbor]
                if not old_g or g < old_g:
                    g_scores[neighbor] = g
                    came_from[neighbor] = node
                    if g in buckets:
                        buckets[g].append(neighbor)
                    else:
                        buckets[g] = [neighbor]
                        heappush(bucket_keys, g)
    return None
