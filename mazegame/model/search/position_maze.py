"""Present a maze to users' code, with (row, column) positions instead of cell indexes."""

from operator import index
from typing import Any

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import SOLID, Cell, Maze, Position
from mazegame.model.grid.tiles import compute_tile_cost_rows
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions


class PositionMaze:
    def __init__(self, maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS) -> None:
        self._maze = maze
        self._graph = GridGraph(maze, options)

    def __repr__(self) -> str:
        return repr(self._maze)

    @property
    def width(self) -> int:
        return self._maze.width

    @property
    def height(self) -> int:
        return self._maze.height

    @property
    def start(self) -> Position:
        return self._maze.cell_to_position(self._maze.start)

    @property
    def target(self) -> Position:
        """The first target."""
        return self._maze.cell_to_position(self._maze.targets[0])

    @property
    def targets(self) -> list[Position]:
        return self._maze.cells_to_positions(self._maze.targets)

    def neighbours(self, cell: Position) -> list[Position]:
        """Return the cells one move from `cell`: right, down, left, up, then through a portal."""
        return self._maze.cells_to_positions(
            self._graph.get_neighbors(self._require_floor_cell(cell))
        )

    def neighbors(self, cell: Position) -> list[Position]:
        return self.neighbours(cell)

    def cost(self, cell: Position, neighbour: Position | None = None) -> float:
        """Return the cost of entering `cell` or, as in a graph, of its edge to `neighbour`."""
        source = self._require_floor_cell(cell)
        if neighbour is None:
            return self._maze.costs[source]
        cost = dict(self._graph.get_edges(source)).get(self._require_floor_cell(neighbour))
        if cost is None:
            raise MazeError(f"{neighbour!r} is not a neighbour of {cell!r}")
        return cost

    def to_grid(self) -> list[list[int]]:
        """Return rows of 0 for floor and 1 for wall. Thin walls become tiles."""
        rows = compute_tile_cost_rows(self._maze, open_isolated_corners=True)
        return [[int(cost == SOLID) for cost in row] for row in rows]

    def _require_floor_cell(self, cell: Position) -> Cell:
        return self._maze.require_floor_cell(validate_position(cell), "the cell")


def validate_position(value: Any) -> Position:
    """Return `value` as a pair of integers; raise MazeError if it is not one."""
    try:
        row, column = value
        return index(row), index(column)
    except TypeError, ValueError:
        raise MazeError(f"a position is (row, column), not {value!r}") from None
