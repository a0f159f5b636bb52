"""Trémaux's algorithm: mark each passage on walking it, and never walk one a third time."""

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import BOUNCE, FOUND, POP, PUSH, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import TARGET_TEST_LINE, FrontierType, PathGuarantee, Solver


def search_tremaux(graph: Graph, start: Node, targets: Targets) -> SearchSteps:
    assert graph.maze is not None
    side_by_offset = graph.maze.side_by_offset
    unmarked_sides = bytearray(graph.edge_masks)
    path = [start]  # the passages that are marked exactly once
    yield PUSH, start, NO_CELL, 0
    while path:
        cell = path[-1]
        if cell in targets:
            yield FOUND, cell, NO_CELL, 0
            return path
        if not unmarked_sides[cell]:
            path.pop()
            yield POP, cell, path[-1] if path else NO_CELL, 0
            continue
        offset = graph.offsets_by_mask[unmarked_sides[cell]][0]
        neighbor = cell + offset
        is_new = unmarked_sides[neighbor] == graph.edge_masks[neighbor]
        unmarked_sides[cell] ^= side_by_offset[offset]
        unmarked_sides[neighbor] ^= side_by_offset[-offset]
        if is_new:
            path.append(neighbor)
        yield PUSH if is_new else BOUNCE, neighbor, cell, 0
    return None


TREMAUX = Solver(
    "tremaux",
    "Trémaux",
    search_tremaux,
    FrontierType.PATH_STACK,
    (
        TARGET_TEST_LINE,
        ("unmarked passage? push", {PUSH: "The passage to {cell} is unmarked: mark it, and push."}),
        ("  visited? turn back", {BOUNCE: "{cell} is already visited: back to {source}."}),
        (
            "else pop and backtrack",
            {POP: "Every passage of {cell} is marked: backtrack to {source}."},
        ),
    ),
    PathGuarantee.ANY,
    needs_grid=True,
)
