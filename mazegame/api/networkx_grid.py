"""Converts networkx grids. They are duck-typed, so networkx need not be installed."""

from math import inf
from typing import Any

from mazegame.formats.readers import ParseOptions
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import FLOOR, SOLID, Maze
from mazegame.model.search.position_maze import validate_position

NOT_A_GRID_MESSAGE = "only an undirected, unweighted grid can be a maze: find_path takes any graph"


def is_networkx_graph(value: object) -> bool:
    return hasattr(value, "_adj") and hasattr(value, "is_directed")


def convert_networkx_grid_to_maze(graph: Any, options: ParseOptions) -> Maze:
    """Return the maze whose cells are the nodes of `graph`, as in `grid_2d_graph`."""
    if (
        options.wall
        or options.costs
        or isinstance(options.start, str)
        or isinstance(options.target, str)
    ):
        raise MazeError("a graph has no symbols: give it only a start and a target, as positions")
    try:
        positions = [validate_position(node) for node in graph]
    except MazeError:
        raise MazeError(NOT_A_GRID_MESSAGE) from None
    if graph.is_directed() or not positions or min(map(min, positions)) < 0:
        raise MazeError(NOT_A_GRID_MESSAGE)
    height, width = (max(coordinates) + 1 for coordinates in zip(*positions, strict=True))
    maze = Maze(width, height)
    maze.costs = bytearray([SOLID]) * len(maze)
    for row, column in positions:
        maze.costs[row * width + column] = FLOOR
    for node, other_node, weight in graph.edges(data="weight", default=1):
        if weight in (None, inf):
            continue
        cell = maze.require_floor_cell(node, "the node")
        other_cell = maze.require_floor_cell(other_node, "the node")
        if weight != 1 or maze.compute_manhattan_distance(cell, other_cell) != 1:
            raise MazeError(NOT_A_GRID_MESSAGE)
        maze.set_side_open(cell, maze.side_by_offset[other_cell - cell], is_open=True)
    maze.set_start_and_target(options.start or min(positions), options.target or max(positions))
    return maze
