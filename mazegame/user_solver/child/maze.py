"""The maze or graph that a user's `solve` is given."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from mazegame.model.grid import maze as grid
from mazegame.model.grid.maze import Position
from mazegame.model.search.labeled_graph import Graph, find_node_index
from mazegame.model.search.node_row import NodeRow
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.position_maze import PositionMaze, validate_position

CELLS_NOUN = "(row, column) cells"


class Maze(PositionMaze):
    """Reports each `neighbours` call. Named `Maze` because the name appears in tracebacks."""

    def __init__(
        self, maze: grid.Maze, options: SearchOptions, on_visit: Callable[[Position], None]
    ) -> None:
        super().__init__(maze, options)
        self._on_visit = on_visit

    def __str__(self) -> str:
        return self._drawing

    @cached_property
    def _drawing(self) -> str:
        """Cached, because a solver may print the maze at every visit."""
        from mazegame.formats.writers import Figure, render_figure_as_text  # slows start-up

        return render_figure_as_text(Figure(self._maze))

    def neighbours(self, cell: Position) -> list[Position]:
        neighbors = super().neighbours(cell)
        self._on_visit(validate_position(cell))
        return neighbors


class SolverInput(NamedTuple):
    maze_or_graph: Maze | Graph
    path_item_to_position: Callable[[object], Position]  # raises MazeError
    path_items_noun: str


def create_solver_input(
    maze: grid.Maze, options: SearchOptions, on_visit: Callable[[Position], None]
) -> SolverInput:
    if not isinstance(maze, NodeRow):
        return SolverInput(Maze(maze, options, on_visit), validate_position, CELLS_NOUN)
    return SolverInput(
        Graph(maze.graph, lambda node: on_visit((0, node))),
        lambda name: (0, find_node_index(maze.graph, name)),
        "the graph's nodes",
    )
