"""An open field with random solid tiles, none of which disconnects the floor."""

from math import floor

from mazegame.model.generation.generator import (
    SET_SOLID,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    compute_connectable_sides,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell, Maze

ATTEMPTS_PER_CELL = 0.4
CORNER_SIDE_PAIRS = ((RIGHT, DOWN), (DOWN, LEFT), (LEFT, UP), (UP, RIGHT))


def generate_obstacle_field_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    # The outline of a shape stays floor, so that it remains recognizable.
    neighbor_sides = compute_connectable_sides(maze)
    for _ in range(floor(len(maze) * ATTEMPTS_PER_CELL)):
        cell = 1 + floor(random() * (len(maze) - 2))  # neither the start nor the exit
        if maze.is_shaped and neighbor_sides[cell] != LEFT | RIGHT | UP | DOWN:
            continue
        if _can_block_without_disconnecting(maze, cell):
            yield SET_SOLID, cell, cell, NO_MARK


def _can_block_without_disconnecting(maze: Maze, cell: Cell) -> bool:
    """Return whether `cell` has open neighbors, all connected to each other via its corners."""
    open_sides = maze.open_sides
    offsets = maze.offset_by_side
    cell_sides = open_sides[cell]
    bypass_count = 0
    for side, next_side in CORNER_SIDE_PAIRS:
        if (
            cell_sides & side
            and cell_sides & next_side
            and open_sides[cell + offsets[side]] & next_side
        ):
            bypass_count += 1
    return cell_sides != 0 and bypass_count >= cell_sides.bit_count() - 1


OBSTACLES = MazeGenerator(
    generate_obstacle_field_steps,
    "Places solid tiles on an open grid, keeping the floor connected.",
    starts_open=True,
    is_tiled=True,
)
