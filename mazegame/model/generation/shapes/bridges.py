"""Short bridges that connect the separate parts of a mask."""

from array import array

from mazegame.model.grid.components import find_components
from mazegame.model.grid.maze import (
    NO_CELL,
    Cell,
    build_offsets_by_side_mask,
    compute_in_bounds_side_masks,
)

NO_LABEL = -1


def connect_mask_components(mask: bytearray, width: int) -> None:
    """Set cells of `mask` to 1 until it is connected, joining the nearest parts first.

    A breadth-first search expands all parts at once, and adds a bridge where two of them meet.
    """
    runs, parts = find_components(mask, width)
    if parts.count == 1:
        return
    labels = array("i", [NO_LABEL]) * len(mask)
    for index, run in enumerate(runs):
        labels[run.start : run.stop] = array("i", [index]) * len(run)
    interior_sides = compute_in_bounds_side_masks(width, len(mask) // width)
    offsets = build_offsets_by_side_mask(width)
    parents: dict[Cell, Cell] = {}
    # From the bottom up, so that letters are preferably joined along their baseline.
    layer = [
        cell for run in reversed(runs) for cell in _find_boundary_cells_in_run(mask, width, run)
    ]
    while parts.count > 1:
        next_parents: dict[Cell, Cell] = {}
        meetings = []
        for cell in layer:
            for offset in offsets[interior_sides[cell]]:
                neighbor = cell + offset
                if labels[neighbor] == NO_LABEL:
                    labels[neighbor] = labels[cell]
                    next_parents[neighbor] = cell
                elif labels[neighbor] != labels[cell]:
                    meetings.append((cell, neighbor))
        parents |= next_parents
        # A bridge is one cell longer if it has a cell in the next layer.
        for meeting in sorted(meetings, key=lambda meeting: meeting[1] in next_parents):
            if parts.merge_sets(labels[meeting[0]], labels[meeting[1]]):
                for cell in meeting:
                    while cell != NO_CELL:
                        mask[cell] = 1
                        cell = parents.get(cell, NO_CELL)
        layer = list(next_parents)


def _find_boundary_cells_in_run(mask: bytearray, width: int, run: range) -> list[Cell]:
    """Return the cells of `run` that may have a neighbor outside the mask."""
    cells = [run[0], run[-1]]
    for offset in (-width, width):
        neighbor = max(0, run.start + offset) - 1
        while (neighbor := mask.find(0, neighbor + 1, max(0, run.stop + offset))) >= 0:
            cells.append(neighbor - offset)
    return cells
