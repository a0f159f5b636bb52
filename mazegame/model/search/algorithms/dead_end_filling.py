"""Dead-end filling. What remains is the path, plus any cycles, which BFS then searches."""

from collections import deque

from mazegame.model.grid.maze import NO_CELL, SIDES, iter_dead_ends
from mazegame.model.search.algorithms import bfs
from mazegame.model.search.events import ENQUEUE, EXPAND, FILL, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.solver import TARGET_TEST_LINE, FrontierType, PathGuarantee, Solver


def search_dead_end_filling(graph: Graph, start: Node, targets: Targets) -> SearchSteps:
    assert graph.maze is not None
    side_by_offset = graph.maze.side_by_offset
    open_sides = bytearray(graph.edge_masks)
    endpoints = {start, *targets}
    dead_ends: deque[Node] = deque()
    for cell in iter_dead_ends(open_sides):
        if cell not in endpoints:
            dead_ends.append(cell)
            yield ENQUEUE, cell, NO_CELL, 0
    while dead_ends:
        cell = dead_ends.popleft()
        yield FILL, cell, NO_CELL, 0
        for offset in graph.offsets_by_mask[open_sides[cell]]:
            neighbor = cell + offset
            open_sides[neighbor] ^= side_by_offset[-offset]
            if open_sides[neighbor] in SIDES and neighbor not in endpoints:
                dead_ends.append(neighbor)
                yield ENQUEUE, neighbor, cell, 0
    return (
        yield from bfs.search_breadth_first(
            GridGraph(graph.maze, graph.options, open_sides), start, targets
        )
    )


DEAD_END = Solver(
    "dead-end",
    "Dead-end fill",
    search_dead_end_filling,
    FrontierType.QUEUE,
    (
        ("enqueue the next cells", {ENQUEUE: "Enqueue {cell} at the back."}),
        ("fill each dead end", {FILL: "{cell} is a dead end, so no path goes through it."}),
        ("then BFS on the rest", {EXPAND: "Expand {cell}: it was not filled."}),
        TARGET_TEST_LINE,
    ),
    PathGuarantee.FEWEST,
    needs_grid=True,
    needs_target=True,
)
