"""The geometry of a maze's walls, outline and gap arrows, as polylines. One unit is one cell."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mazegame.model.grid.gaps import list_outer_wall_gaps
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    make_byte_translation_table,
    or_layers,
    split_rows,
)
from mazegame.model.grid.maze import (
    ALL_BITS_IF_FLOOR,
    DELTAS_BY_SIDE,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Maze,
    compute_in_bounds_side_masks,
)

type VectorPoint = tuple[float, float]  # x, y
type VectorPath = Sequence[VectorPoint]
type WallRun = tuple[int, int, int]  # the index of a grid line, and the start and end along it

SIDE_CELLS_PER_ARROW_LENGTH = 20  # so that an arrow is visible beside a large maze
# In arrow lengths.
ARROW_CLEARANCE = 0.15
ARROW_HEAD_LENGTH = 0.3
ARROW_WIDTH = 0.12
ARROW_MARGIN = 1.3

_CLOSED_SIDES = make_byte_translation_table(lambda sides: ~sides & 0b1111)


def iter_wall_segments(maze: Maze) -> Iterator[VectorPath]:
    """Yield each straight run of thin walls. A tile maze has only its border."""
    sides = (
        compute_in_bounds_side_masks(maze.width, maze.height) if maze.is_tiled else maze.open_sides
    )
    return _iter_closed_side_segments(maze, sides)


def iter_shape_outline_segments(maze: Maze) -> Iterator[VectorPath]:
    """Yield each straight run of the walls between floor and the outside of a shape."""
    open_field = maze.shallow_copy()
    open_field.connect_floor_cells()
    return _iter_closed_side_segments(maze, open_field.open_sides)


def iter_grid_segments(maze: Maze) -> Iterator[VectorPath]:
    """Yield the lines around every cell."""
    return _iter_closed_side_segments(maze, bytes(len(maze)))


def compute_gap_arrow_length(maze: Maze) -> float:
    """Return the length of the arrows at the gaps, or 0 if there are none."""
    length = max(1, max(maze.width, maze.height) / SIDE_CELLS_PER_ARROW_LENGTH)
    return length if list_outer_wall_gaps(maze) else 0


def compute_gap_arrow_margins(maze: Maze) -> tuple[float, float]:
    """Return the space that the arrows need beside the maze, and above and below it."""
    length = compute_gap_arrow_length(maze)
    sides = {gap.side for gap in list_outer_wall_gaps(maze)}
    return (
        length * (ARROW_HEAD_LENGTH if sides.isdisjoint((LEFT, RIGHT)) else ARROW_MARGIN),
        length * (ARROW_HEAD_LENGTH if sides.isdisjoint((UP, DOWN)) else ARROW_MARGIN),
    )


def iter_gap_arrow_paths(maze: Maze) -> Iterator[VectorPath]:
    """Yield the shaft and the head of an arrow into the entrance, and of one out of the exit."""
    length = compute_gap_arrow_length(maze)
    for gap in list_outer_wall_gaps(maze):
        row, column = maze.cell_to_position(gap.cell)
        dx, dy = DELTAS_BY_SIDE[gap.side]
        tail, tip, barb = (
            ARROW_CLEARANCE,
            1 + ARROW_CLEARANCE,
            1 + ARROW_CLEARANCE - ARROW_HEAD_LENGTH,
        )
        if gap.is_entrance:
            tail, tip, barb = tip, tail, tail + ARROW_HEAD_LENGTH
        # Each point is a distance out from the gap, and a distance to the side.
        shaft = (tail, 0.0), (tip, 0.0)
        head = (barb, -ARROW_HEAD_LENGTH), (tip, 0.0), (barb, ARROW_HEAD_LENGTH)
        for path in (shaft, head):
            yield [
                (
                    round(column + (1 + dx) / 2 + length * (outward * dx + sideways * dy), 3),
                    round(row + (1 + dy) / 2 + length * (outward * dy + sideways * dx), 3),
                )
                for outward, sideways in path
            ]


def _iter_closed_side_segments(maze: Maze, open_sides: Layer) -> Iterator[VectorPath]:
    closed_sides = bytearray(open_sides.translate(_CLOSED_SIDES))
    if maze.is_shaped:
        closed_sides[:] = and_layers(closed_sides, maze.costs.translate(ALL_BITS_IF_FLOOR))
    for gap in list_outer_wall_gaps(maze):
        closed_sides[gap.cell] &= ~gap.side
    rows = split_rows(closed_sides, maze.width)
    for y, start, end in _iter_wall_runs(rows, DOWN, UP):
        yield (start, y), (end, y)
    columns: list[Layer] = [closed_sides[x :: maze.width] for x in range(maze.width)]
    for x, start, end in _iter_wall_runs(columns, RIGHT, LEFT):
        yield (x, start), (x, end)


def _iter_wall_runs(lines: list[Layer], far_side: int, near_side: int) -> Iterator[WallRun]:
    """Yield each run of walls between two of `lines`, which are rows or columns of closed sides."""
    far_table = make_byte_translation_table(lambda sides: bool(sides & far_side))
    near_table = make_byte_translation_table(lambda sides: bool(sides & near_side))
    blank_line = bytes(len(lines[0]))
    for index, (before, after) in enumerate(pairwise([blank_line, *lines, blank_line])):
        walls = or_layers(before.translate(far_table), after.translate(near_table))
        for run in re.finditer(b"\1+", walls):
            yield index, *run.span()
