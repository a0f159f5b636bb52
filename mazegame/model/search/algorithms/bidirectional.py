"""Breadth-first search from the start and the targets at once, for the fewest steps."""

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import (
    ENQUEUE,
    ENQUEUE_BACKWARD,
    EXPAND,
    EXPAND_BACKWARD,
    FOUND,
    SearchSteps,
)
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import FrontierType, PathGuarantee, Solver


class _DirectionalSearch:
    """The state of the forward or the backward search."""

    def __init__(self, graph: Graph, roots: list[Node], *, is_forward: bool) -> None:
        self.layer = roots
        self.get_adjacent = graph.get_neighbors if is_forward else graph.get_predecessors
        self.expand_event, self.enqueue_event = (
            (EXPAND, ENQUEUE) if is_forward else (EXPAND_BACKWARD, ENQUEUE_BACKWARD)
        )
        self.reached = graph.create_node_byte_map()
        self.came_from = graph.create_node_number_map()
        for root in roots:
            self.reached[root] = True
            self.came_from[root] = root

    def get_path_to_root(self, node: Node) -> list[Node]:
        path = [node]
        while self.came_from[path[-1]] != path[-1]:
            path.append(self.came_from[path[-1]])
        return path


def search_bidirectional(graph: Graph, start: Node, targets: Targets) -> SearchSteps:
    forward = _DirectionalSearch(graph, [start], is_forward=True)
    backward = _DirectionalSearch(graph, sorted(targets), is_forward=False)
    for current in (forward, backward):
        for root in current.layer:
            yield current.enqueue_event, root, NO_CELL, 0
    if start in targets:
        yield EXPAND, start, NO_CELL, 0
        yield FOUND, start, NO_CELL, 0
        return [start]
    # Whole layers alternate: only then is the first meeting on a shortest path.
    current = forward
    other = backward
    while current.layer:
        layer = current.layer
        current.layer = []
        for node in layer:
            yield current.expand_event, node, NO_CELL, 0
            for neighbor in current.get_adjacent(node):
                if not current.reached[neighbor]:
                    current.reached[neighbor] = True
                    current.came_from[neighbor] = node
                    if other.reached[neighbor]:
                        yield FOUND, neighbor, node, 0
                        return (
                            forward.get_path_to_root(neighbor)[::-1]
                            + backward.get_path_to_root(neighbor)[1:]
                        )
                    current.layer.append(neighbor)
                    yield current.enqueue_event, neighbor, node, 0
        current, other = other, current
    return None


BIDIRECTIONAL = Solver(
    "bidirectional",
    "Bidirectional",
    search_bidirectional,
    FrontierType.TWO_QUEUES,
    (
        ("expand a forward layer,", {EXPAND: "Expand {cell}, the front of the forward queue."}),
        (
            "then a backward layer:",
            {EXPAND_BACKWARD: "Expand {cell}, the front of the backward queue."},
        ),
        (
            "  enqueue new neighbours",
            {
                ENQUEUE: "{cell} is new to the forward search: enqueue it.",
                ENQUEUE_BACKWARD: "{cell} is new to the backward search: enqueue it.",
            },
        ),
        ("  frontiers meet? done", {FOUND: "The two searches meet at {cell}."}),
    ),
    PathGuarantee.FEWEST,
    needs_target=True,
    needs_predecessors=True,
)
