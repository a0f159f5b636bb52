"""Annotations on a maze: a mark in each cell, and paths through the cells.

A mark is one byte: its kind in the high nibble, and the direction of its parent cell in the low
nibble. A direction is a side or, for a diagonal, two sides.
"""

from collections.abc import Iterable

from mazegame.model.grid.maze import DOWN, LEFT, OPPOSITE_SIDE, RIGHT, SOLID, UP, Cell, Maze

# Kinds are plain ints because they are packed into layers. Where several marks share a pixel, the
# greatest kind is visible.
NO_MARK, OPTIMAL_PATH, TRAIL, ABANDONED, VISITED, VISITED_BACKWARD, FRONTIER, WRONG_TURN, PATH = (
    range(9)
)
# A PathOverlay's kind is OPTIMAL_PATH, WRONG_TURN, PATH or one of these.
LOOP_ERASED_PATH, JUMPS, CURRENT_PATH = range(9, 12)

# The values of a visibility layer.
UNSEEN = 0
REMEMBERED = 1
IN_SIGHT = 2

DISTANCE_BAND_COUNT = 8  # in a layer of distances from the start

# A PathOverlay's direction mask has a bit for each of the four sides, and these.
DOWN_RIGHT = 16
DOWN_LEFT = 32
UP_LEFT = 64
UP_RIGHT = 128
DIRECTION_BITS = {  # by (dy, dx)
    (0, 1): RIGHT,
    (1, 0): DOWN,
    (0, -1): LEFT,
    (-1, 0): UP,
    (1, 1): DOWN_RIGHT,
    (1, -1): DOWN_LEFT,
    (-1, -1): UP_LEFT,
    (-1, 1): UP_RIGHT,
}


def pack_mark(kind: int, parent_direction: int = 0) -> int:
    return kind << 4 | parent_direction


def get_mark_kind(mark: int) -> int:
    return mark >> 4


def get_parent_direction(mark: int) -> int:
    return mark & 15


def compute_direction_mask(maze: Maze, cell: Cell, other: Cell) -> int:
    """Return the direction from `cell` to its parent `other`, or 0 for a portal."""
    if side := maze.get_open_side_toward(cell, other):
        return side
    if other < 0 or maze.portals.get(other) == cell:
        return 0
    dy, dx, _ = _compute_unit_direction_and_length(maze, cell, other)
    return DIRECTION_BITS.get((dy, 0), 0) | DIRECTION_BITS.get((0, dx), 0)


class PathOverlay:
    """A path as a layer of direction masks. It changes only at its end, and may self-cross.

    Steps may be diagonal, and straight jumps are filled in. Portals and waits are not drawn.
    """

    def __init__(self, maze: Maze, kind: int = PATH, cells: Iterable[Cell] = ()) -> None:
        self.kind = kind
        self.cells: list[Cell] = []
        self.direction_masks = bytearray(len(maze))
        self._maze = maze
        # Undo data for `pop`: the side that each step set first or, for a jump, the masks that it
        # overwrote.
        self._new_sides = bytearray()
        self._overwritten_masks: dict[int, Iterable[tuple[Cell, int]]] = {}
        self.extend(cells)

    def __len__(self) -> int:
        return len(self.cells)

    def append(self, cell: Cell, source: Cell | None = None) -> None:
        """Add a segment to `cell` from `source`, which defaults to the last cell."""
        maze = self._maze
        masks = self.direction_masks
        if source is None:
            self.extend((cell,))
        elif source not in maze.portals and (side := maze.get_open_side_toward(source, cell)):
            # Optimization: a jump of one step needs no heading.
            self._overwritten_masks[len(self.cells)] = (source, masks[source]), (cell, masks[cell])
            masks[source] |= side
            masks[cell] |= OPPOSITE_SIDE[side]
            self.cells.append(cell)
            self._new_sides.append(0)
        else:
            self._append_straight_line_or_portal(source, cell)

    def extend(self, new_cells: Iterable[Cell]) -> None:
        cells = self.cells
        masks = self.direction_masks
        new_sides = self._new_sides
        get_side = self._maze.side_by_offset.get
        sides = self._maze.open_sides
        for cell in new_cells:
            source = cells[-1] if cells else cell
            if side := get_side(cell - source, 0) & sides[source]:
                cells.append(cell)
                new_sides.append(side & ~masks[source])
                masks[source] |= side
                masks[cell] |= OPPOSITE_SIDE[side]
            else:
                self._append_straight_line_or_portal(source, cell)

    def pop(self) -> Cell:
        cell = self.cells.pop()
        if side := self._new_sides.pop():
            self.direction_masks[self.cells[-1]] ^= side
            self.direction_masks[cell] ^= OPPOSITE_SIDE[side]
        else:
            for crossed_cell, mask in self._overwritten_masks.pop(len(self.cells), ()):
                self.direction_masks[crossed_cell] = mask
        return cell

    def truncate(self, length: int) -> None:
        while len(self.cells) > length:
            self.pop()

    def _append_straight_line_or_portal(self, source: Cell, cell: Cell) -> None:
        maze = self._maze
        masks = self.direction_masks
        dy, dx, length = _compute_unit_direction_and_length(maze, source, cell)
        if length and maze.portals.get(source) != cell:
            stride = dy * maze.width + dx
            crossed_cells = range(source, cell + stride, stride)
            self._overwritten_masks[len(self.cells)] = [
                (crossed_cell, masks[crossed_cell]) for crossed_cell in crossed_cells
            ]
            for crossed_cell in crossed_cells[:-1]:
                masks[crossed_cell] |= DIRECTION_BITS[dy, dx]
                masks[crossed_cell + stride] |= DIRECTION_BITS[-dy, -dx]
        self.cells.append(cell)
        self._new_sides.append(0)


def _compute_unit_direction_and_length(maze: Maze, cell: Cell, other: Cell) -> tuple[int, int, int]:
    """Return (dy, dx, step count) from `cell` to `other`.

    All are 0 unless the cells are distinct and share a row, column or diagonal that has no wall
    tile between them.
    """
    row, column = maze.cell_to_position(cell)
    other_row, other_column = maze.cell_to_position(other)
    dy = other_row - row
    dx = other_column - column
    length = max(abs(dy), abs(dx))
    if not length or dy % length or dx % length:
        return 0, 0, 0
    if length > 1 and SOLID in maze.costs[cell : other : (other - cell) // length]:
        return 0, 0, 0
    return dy // length, dx // length, length
