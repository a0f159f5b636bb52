"""Number a graph's nodes as a maze's cells, for the code that runs and records a user's solver."""

from typing import override

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.search.named_graph import NamedGraph


class NodeRow(Maze):
    """One row of cells, in which position (0, i) stands for node i of `graph`.

    It only identifies and names nodes: search and draw `graph` instead.
    """

    def __init__(self, graph: NamedGraph) -> None:
        super().__init__(len(graph), 1)
        self.graph = graph
        self.start = graph.start
        self.targets = graph.targets

    @override
    def format_cell(self, cell: Cell) -> str:
        return self.graph.format_node(cell)
