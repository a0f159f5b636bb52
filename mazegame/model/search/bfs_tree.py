"""Breadth-first search in batches, for results and statistics, where no step is shown.

Optimization: it visits nodes in the order of `algorithms.bfs`, in under half of the time.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import EXPAND, EXPANSION_COUNT, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import TraceLevel, reconstruct_path

MIN_BATCH_SIZE = 48
# Removing a batch shifts the whole queue, so a long queue needs large batches.
MAX_BATCHES_PER_QUEUE = 64


class BfsTree:
    """The parents of the nodes that have been reached, from one start or several."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # Densely numbered nodes get an array of `node - parent`, in which 0 means unreached.
        self._is_dense = graph.node_count is not None
        self._came_from: Any = graph.create_node_number_map() if self._is_dense else {}

    def iter_layers(self, start: Node) -> Iterator[list[Node]]:
        """Grow the tree from `start`, and yield the nodes at each distance in turn."""
        return self.iter_batches(start, by_layer=True)

    def iter_batches(self, start: Node, *, by_layer: bool = False) -> Iterator[list[Node]]:
        """Grow the tree from `start`, and yield the expanded nodes in order, a few at a time."""
        graph, is_dense, came_from = self._graph, self._is_dense, self._came_from
        is_grid, offsets, masks = graph.is_grid, graph.offsets_by_mask, graph.edge_masks
        get_neighbors = graph.get_neighbor_reader()
        came_from[start] = True
        queue = [start]
        while size := len(queue):
            if not by_layer:
                size = max(MIN_BATCH_SIZE, size // MAX_BATCHES_PER_QUEUE)
            for node in islice(queue, size):
                if is_dense:
                    for offset in (
                        offsets[masks[node]] if is_grid else graph.get_neighbor_offsets(node)
                    ):
                        neighbor = node + offset
                        if not came_from[neighbor]:
                            came_from[neighbor] = offset
                            queue.append(neighbor)
                else:
                    for neighbor in get_neighbors(node):
                        if neighbor not in came_from:
                            came_from[neighbor] = node
                            queue.append(neighbor)
            yield queue[:size]
            del queue[:size]

    def get_path(self, start: Node, end: Node) -> list[Node]:
        return reconstruct_path(start, end, self._came_from, by_offset=self._is_dense)


def search_in_bfs_batches(
    graph: Graph, start: Node, targets: Targets, *, trace_level: TraceLevel
) -> SearchSteps:
    """Return a path of the fewest steps, or None. Yield only the expansions, or their counts."""
    tree = BfsTree(graph)
    for batch in tree.iter_batches(start):
        if reached_targets := list(filter(targets.__contains__, batch)):
            del batch[batch.index(reached_targets[0]) + 1 :]
        if trace_level is TraceLevel.EXPANSIONS:
            for node in batch:
                yield EXPAND, node, NO_CELL, 0
        else:
            yield EXPANSION_COUNT, start, NO_CELL, len(batch)
        if reached_targets:
            return tree.get_path(start, reached_targets[0])
    return None
