"""Breadth-first search, for the fewest steps. With a stack as its frontier, it is depth-first."""

from collections import deque
from functools import partial

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.bfs_tree import search_in_bfs_batches
from mazegame.model.search.events import (
    ENQUEUE,
    EXPAND,
    EXPAND_TOP,
    FOUND,
    PUSH_FRONTIER,
    SearchSteps,
)
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import (
    TARGET_TEST_LINE,
    FrontierType,
    PathGuarantee,
    Solver,
    TraceLevel,
    reconstruct_path,
)


def search_breadth_first(
    graph: Graph,
    start: Node,
    targets: Targets,
    *,
    use_stack: bool = False,
    trace_level: TraceLevel = TraceLevel.ALL,
) -> SearchSteps:
    """Return a path from `start` to one of `targets`, or None. Yield the steps taken."""
    insert_event, expand_event = (PUSH_FRONTIER, EXPAND_TOP) if use_stack else (ENQUEUE, EXPAND)
    trace_expansions = trace_level is not TraceLevel.NONE
    trace_insertions = trace_level is TraceLevel.ALL
    get_neighbors = graph.get_neighbor_reader()
    came_from = graph.create_node_number_map()
    visited = graph.create_node_byte_map()
    visited[start] = True
    frontier = deque([start])
    yield insert_event, start, NO_CELL, 0

    while frontier:
        node = frontier.pop() if use_stack else frontier.popleft()
        if trace_expansions:
            yield expand_event, node, NO_CELL, 0
        if node in targets:
            yield FOUND, node, NO_CELL, 0
            return reconstruct_path(start, node, came_from)

        for neighbor in get_neighbors(node):
            if not visited[neighbor]:
                visited[neighbor] = True
                came_from[neighbor] = node
                frontier.append(neighbor)
                if trace_insertions:
                    yield insert_event, neighbor, node, 0
    return None


BFS = Solver(
    "bfs",
    "Breadth-first",
    search_breadth_first,
    FrontierType.QUEUE,
    (
        ("dequeue a cell", {EXPAND: "Expand {cell}, the front of the queue: none is nearer."}),
        TARGET_TEST_LINE,
        ("for each neighbour:", {}),
        ("  new? mark, enqueue it", {ENQUEUE: "{cell} is new: enqueue it at the back."}),
    ),
    PathGuarantee.FEWEST,
    fast_search=search_in_bfs_batches,
)
DFS = Solver(
    "dfs",
    "Depth-first",
    partial(search_breadth_first, use_stack=True),
    FrontierType.STACK,
    (
        ("pop a cell", {EXPAND_TOP: "Expand {cell}, the top of the stack: it was pushed last."}),
        TARGET_TEST_LINE,
        ("for each neighbour:", {}),
        ("  new? mark, push it", {PUSH_FRONTIER: "{cell} is new: push it onto the stack."}),
    ),
    PathGuarantee.ANY,
    accepts_trace_level=True,
)
