"""The gaps in the outer wall at the start and the target. They are drawn, but cannot be crossed."""

from typing import NamedTuple

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SOLID, UP, Cell, Maze, Side

# In order of preference.
ENTRANCE_SIDES = UP, LEFT, RIGHT, DOWN
EXIT_SIDES = DOWN, RIGHT, LEFT, UP


class Gap(NamedTuple):
    cell: Cell
    side: Side
    is_entrance: bool


def list_outer_wall_gaps(maze: Maze) -> list[Gap]:
    """Return the gaps of `maze`. An endpoint that is not on the outer wall has none."""
    if not maze.has_gaps or maze.is_tiled:
        return []
    candidates = [[Gap(maze.start, side, is_entrance=True) for side in ENTRANCE_SIDES]]
    for target in maze.targets[:1]:  # there is none until generation ends
        candidates.append([Gap(target, side, is_entrance=False) for side in EXIT_SIDES])
    first_gaps = (
        next((gap for gap in gaps if _faces_outside(maze, gap)), None) for gaps in candidates
    )
    return list(filter(None, first_gaps))


def _faces_outside(maze: Maze, gap: Gap) -> bool:
    """Return whether only cells outside the shape lie between `gap` and the edge of the grid."""
    cell: Cell | None = gap.cell
    while cell is not None:
        if cell != gap.cell and not (maze.is_shaped and maze.costs[cell] == SOLID):
            return False
        cell = maze.get_adjacent_cell(cell, gap.side)
    return True
