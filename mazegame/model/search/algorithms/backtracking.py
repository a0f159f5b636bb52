"""Depth-first search by backtracking. The stack is the path, which need not be the shortest."""

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import FOUND, POP, PUSH, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import (
    BACKTRACK_EXPLANATION,
    TARGET_TEST_LINE,
    FrontierType,
    PathGuarantee,
    Solver,
    TraceLevel,
)


def search_backtracking(
    graph: Graph, start: Node, targets: Targets, *, trace_level: TraceLevel = TraceLevel.ALL
) -> SearchSteps:
    """Return a path from `start` to one of `targets`, or None. Yield each push and pop."""
    trace_steps = trace_level is not TraceLevel.NONE
    get_neighbors = graph.create_resuming_neighbor_reader()
    visited = graph.create_node_byte_map()
    visited[start] = True
    stack = [start]
    yield PUSH, start, NO_CELL, 0

    while stack:
        node = stack[-1]
        if node in targets:
            yield FOUND, node, NO_CELL, 0
            return stack

        for neighbor in get_neighbors(node):
            if not visited[neighbor]:
                visited[neighbor] = True
                stack.append(neighbor)
                if trace_steps:
                    yield PUSH, neighbor, node, 0
                break
        else:  # a dead end: backtrack
            stack.pop()
            if trace_steps:
                yield POP, node, stack[-1] if stack else NO_CELL, 0
    return None


BACKTRACKING = Solver(
    "backtracking",
    "Backtracking",
    search_backtracking,
    FrontierType.PATH_STACK,
    (
        TARGET_TEST_LINE,
        ("unvisited neighbour?", {}),
        ("  visit it, push it", {PUSH: "First unvisited neighbour: {direction}. Push {cell}."}),
        ("else pop and backtrack", {POP: BACKTRACK_EXPLANATION}),
    ),
    PathGuarantee.ANY,
    accepts_trace_level=True,
)
