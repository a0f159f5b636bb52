"""The footer entries for a shape and for gaps, and the recovery of both from a text drawing.

A drawing leaves the outside of a shape blank, like floor. The inside is what the outline encloses.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from mazegame.model.errors import MazeError
from mazegame.model.grid.gaps import list_outer_wall_gaps
from mazegame.model.grid.layers import and_layers
from mazegame.model.grid.maze import (
    DOWN,
    FLOOR,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Maze,
    build_offsets_by_side_mask,
)

SHAPED_ENTRY = "shaped"
PREPOSITION_BY_SIDE = {UP: "above", DOWN: "below", LEFT: "left of", RIGHT: "right of"}
SIDE_BY_PREPOSITION = {preposition: side for side, preposition in PREPOSITION_BY_SIDE.items()}
GAP_ENTRY_PATTERN = rf"gap ({'|'.join(SIDE_BY_PREPOSITION)}) (\d{{1,9}}),(\d{{1,9}})"
INSIDE = 255


def iter_outline_footer_entries(maze: Maze) -> Iterator[str]:
    if maze.is_shaped:
        yield SHAPED_ENTRY
    for gap in list_outer_wall_gaps(maze):
        yield f"gap {PREPOSITION_BY_SIDE[gap.side]} {maze.format_cell(gap.cell)}"


def is_outline_footer_entry(entry: str) -> bool:
    return entry == SHAPED_ENTRY or bool(re.fullmatch(GAP_ENTRY_PATTERN, entry))


def apply_outline_footer_entries(
    maze: Maze,
    entries: Sequence[str],
    marked_cells: Iterable[Cell],
    open_borders: Iterable[tuple[Cell, int]],
) -> None:
    """Close the gaps of `maze` and, if it is shaped, make the outside solid.

    The inside is the cells that are connected to mud or to one of `marked_cells`. `open_borders`
    has each cell and side at which the edge of the drawing has no wall. Raise MazeError if the
    inside reaches one that is not a gap.
    """
    gaps = set()
    for entry in entries:
        if match := re.fullmatch(GAP_ENTRY_PATTERN, entry):
            cell = maze.require_floor_cell((int(match[2]), int(match[3])), "the last line's gap at")
            side = SIDE_BY_PREPOSITION[match[1]]
            gaps.add((cell, side))
            if maze.get_adjacent_cell(cell, side) is not None:
                maze.set_side_open(cell, side, is_open=False)
    maze.has_gaps = bool(gaps)
    maze.is_shaped = SHAPED_ENTRY in entries
    if not maze.is_shaped:
        return
    if maze.is_tiled:
        maze.connect_floor_cells()
    costly_cells = (cell for cell, cost in enumerate(maze.costs) if cost > FLOOR)
    inside = _flood_fill_from_cells(maze, [*marked_cells, *costly_cells])
    if any(inside[cell] and (cell, side) not in gaps for cell, side in open_borders):
        raise MazeError("the outline of the shape is not closed")
    maze.costs = bytearray(and_layers(maze.costs, inside))
    maze.open_sides = bytearray(and_layers(maze.open_sides, inside))


def _flood_fill_from_cells(maze: Maze, cells: Iterable[Cell]) -> bytearray:
    """Return INSIDE for each cell that is connected to one of `cells`, and 0 for the rest."""
    offsets = build_offsets_by_side_mask(maze.width)
    open_sides = maze.open_sides
    inside = bytearray(len(maze))
    stack = list(cells)
    while stack:
        cell = stack.pop()
        inside[cell] = INSIDE
        stack += [
            cell + offset for offset in offsets[open_sides[cell]] if not inside[cell + offset]
        ]
    return inside
