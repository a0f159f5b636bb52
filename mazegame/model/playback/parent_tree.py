"""Track each node's parent, and the path that those links form from the start to one node."""

from typing import override

from mazegame.model.grid.marks import CURRENT_PATH, PathOverlay
from mazegame.model.grid.maze import NO_CELL, Maze
from mazegame.model.search.graph import Graph, Node

MAX_DRAWN_PATH_LENGTH = 50_000  # in nodes; only the end of a longer path is drawn


class ParentTree:
    """The search tree. Its path is updated incrementally, since only the end usually changes."""

    def __init__(self, graph: Graph) -> None:
        # Each parent + 1, so that the default of 0 is NO_CELL.
        self._parents = graph.create_node_number_map()
        self._path_indexes: dict[Node, int] = {}  # in path order

    @property
    def path_nodes(self) -> list[Node]:
        return list(self._path_indexes)

    def get_parent(self, node: Node) -> Node:
        parent: Node = self._parents[node] - 1
        return parent

    def replace_parent(self, node: Node, parent: Node) -> Node:
        """Link `node` to `parent`, and return its previous parent."""
        previous: Node = self._parents[node] - 1
        self._parents[node] = parent + 1
        if node in self._path_indexes and parent != previous:
            self._truncate_path(self._path_indexes[node])
        return previous

    def update_current_path(self, end: Node, max_new_nodes: int = MAX_DRAWN_PATH_LENGTH) -> None:
        """Make the path lead to `end`. If it lacks over `max_new_nodes`, keep only those last."""
        indexes = self._path_indexes
        is_partial = indexes and self.get_parent(next(iter(indexes))) != NO_CELL
        if len(indexes) > MAX_DRAWN_PATH_LENGTH or (is_partial and len(indexes) < max_new_nodes):
            self._truncate_path(0)
        new_nodes: list[Node] = []
        while end != NO_CELL and end not in indexes and len(new_nodes) < max_new_nodes:
            new_nodes.append(end)
            end = self._parents[end] - 1
        self._truncate_path(indexes.get(end, -1) + 1)
        self._extend_path(new_nodes[::-1])

    def _extend_path(self, nodes: list[Node]) -> None:
        for node in nodes:
            self._path_indexes[node] = len(self._path_indexes)

    def _truncate_path(self, length: int) -> None:
        while len(self._path_indexes) > length:
            self._path_indexes.popitem()


class MazeParentTree(ParentTree):
    """A search tree that mirrors its path in an overlay of a maze's cells."""

    def __init__(self, graph: Graph, maze: Maze) -> None:
        super().__init__(graph)
        self.current_path = PathOverlay(maze, CURRENT_PATH)
        self._graph = graph

    @override
    def _extend_path(self, nodes: list[Node]) -> None:
        super()._extend_path(nodes)
        self.current_path.extend(self._graph.nodes_to_cells(nodes))

    @override
    def _truncate_path(self, length: int) -> None:
        super()._truncate_path(length)
        self.current_path.truncate(length)
