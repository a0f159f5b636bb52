"""Convert thin walls to tiles: cell (r, c) becomes tile (2r + 1, 2c + 1)."""

from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    interleave_layers,
    make_byte_translation_table,
    shift_layer,
    split_rows,
)
from mazegame.model.grid.maze import DOWN, FLOOR, RIGHT, SOLID, Cell, Maze, Position, Size

_RIGHT_TILE_COST = make_byte_translation_table(lambda sides: FLOOR if sides & RIGHT else SOLID)
_DOWN_TILE_COST = make_byte_translation_table(lambda sides: FLOOR if sides & DOWN else SOLID)


def compute_tile_grid_size(maze: Maze) -> Size:
    """Return the width and height of `maze` in tiles."""
    return (maze.width, maze.height) if maze.is_tiled else (2 * maze.width + 1, 2 * maze.height + 1)


def cell_to_tile_position(maze: Maze, cell: Cell) -> Position:
    row, column = maze.cell_to_position(cell)
    return (row, column) if maze.is_tiled else (2 * row + 1, 2 * column + 1)


def compute_tile_cost_rows(maze: Maze, *, open_isolated_corners: bool) -> list[Layer]:
    """Return the cost of each tile, row by row. A wall is SOLID.

    With `open_isolated_corners`, the tile between four cells is floor if no wall touches it.
    """
    if maze.is_tiled:
        return split_rows(maze.costs, maze.width)
    wall = bytes([SOLID])
    right = maze.open_sides.translate(_RIGHT_TILE_COST)
    down = maze.open_sides.translate(_DOWN_TILE_COST)
    corners = wall * len(maze)
    if open_isolated_corners:
        corners = and_layers(
            and_layers(right, shift_layer(right, maze.width)),
            and_layers(down, shift_layer(down, 1)),
        )
    rows: list[Layer] = [wall * (2 * maze.width + 1)]
    for start in range(0, len(maze), maze.width):
        row = slice(start, start + maze.width)
        rows.append(wall + interleave_layers(maze.costs[row], right[row]))
        rows.append(wall + interleave_layers(down[row], corners[row]))
    return rows


def create_tile_maze_without_pieces(maze: Maze) -> Maze:
    """Return the walls, costs, start, targets and name of `maze` as tiles, with solid corners."""
    tile_maze = Maze(*compute_tile_grid_size(maze), is_tiled=True)
    tile_maze.costs = bytearray().join(compute_tile_cost_rows(maze, open_isolated_corners=False))
    tile_maze.connect_floor_cells()
    positions = (cell_to_tile_position(maze, cell) for cell in (maze.start, *maze.targets))
    tile_maze.start, *targets = (row * tile_maze.width + column for row, column in positions)
    tile_maze.targets = tuple(targets)
    tile_maze.name = maze.name
    return tile_maze
