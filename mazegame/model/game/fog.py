"""Fog of war: which cells are visible, remembered or unseen."""

from collections.abc import Callable, Iterable
from functools import partial

from mazegame.model.game.line_of_sight import find_visible_cells, list_cells_in_radius
from mazegame.model.grid.marks import IN_SIGHT, REMEMBERED
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SOLID, UP, Cell, Maze, Side

AXES = ((LEFT, RIGHT), (UP, DOWN))
DEFAULT_SIGHT_RADIUS = 10  # bounds the work for one step in an open field


class Fog:
    """Sight is limited to `radius` cells or, if that is None, only off the row and the column."""

    def __init__(
        self,
        maze: Maze,
        radius: int | None = None,
        find_cells: Callable[[Cell, int], set[Cell]] | None = None,
    ) -> None:
        """`find_cells` replaces `find_visible_cells` in `maze`, such as with a cached version."""
        self._maze = maze
        self._find_cells = find_cells or partial(find_visible_cells, maze)
        self.radius = radius
        self._nearby_cells: set[Cell] = set()
        # For each axis, the player's straight corridor, and the cells visible along it.
        self._corridors = [range(0), range(0)]
        self._visible_by_axis: list[set[Cell]] = [set(), set()]
        self.visibility = bytearray(len(maze))

    @property
    def visible_cells(self) -> set[Cell]:
        return self._nearby_cells.union(*self._visible_by_axis)

    def can_see_cell(self, origin: Cell, cell: Cell) -> bool:
        """Return whether the floor `cell` would be in sight from `origin`."""
        if cell in self._find_cells(origin, self.radius or DEFAULT_SIGHT_RADIUS):
            return True
        return self.radius is None and any(
            cell in self._find_straight_corridor_cells(origin, axis) for axis in range(len(AXES))
        )

    def update_visibility(self, player_cell: Cell) -> None:
        """Mark what is in sight from `player_cell`, and all else that was seen as remembered."""
        previous_cells = self._nearby_cells
        current_cells = self._nearby_cells = self._include_adjacent_wall_tiles(
            self._find_cells(player_cell, self.radius or DEFAULT_SIGHT_RADIUS)
        )
        for axis, corridor in enumerate(self._corridors):
            # Recomputing the current corridor would make a long run quadratic.
            if self.radius is None and player_cell not in corridor:
                self._corridors[axis] = self._find_straight_corridor_cells(player_cell, axis)
                previous_cells = previous_cells | self._visible_by_axis[axis]
                self._visible_by_axis[axis] = self._include_adjacent_wall_tiles(
                    self._corridors[axis]
                )
                current_cells = current_cells | self._visible_by_axis[axis]
        horizontal_cells, vertical_cells = self._visible_by_axis
        for cell in previous_cells - horizontal_cells - vertical_cells:
            self.visibility[cell] = REMEMBERED
        for cell in current_cells:
            self.visibility[cell] = IN_SIGHT

    def mark_unseen_cells_remembered(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.visibility[cell] = self.visibility[cell] or REMEMBERED

    def _find_straight_corridor_cells(self, cell: Cell, axis: int) -> range:
        backward_side, forward_side = AXES[axis]
        first_cell = self._find_corridor_end(cell, backward_side)
        last_cell = self._find_corridor_end(cell, forward_side)
        return range(first_cell, last_cell + 1, self._maze.offset_by_side[forward_side])

    def _find_corridor_end(self, cell: Cell, side: Side) -> Cell:
        while self._maze.open_sides[cell] & side:
            cell += self._maze.offset_by_side[side]
        return cell

    def _include_adjacent_wall_tiles(self, floor_cells: Iterable[Cell]) -> set[Cell]:
        """Return `floor_cells` and the wall tiles that touch them."""
        maze = self._maze
        cells = set(floor_cells)
        if maze.is_tiled:
            cells |= {
                neighbor
                for cell in cells
                for neighbor in self._list_touching_cells(cell)
                if maze.costs[neighbor] == SOLID
            }
        return cells

    def _list_touching_cells(self, cell: Cell) -> Iterable[Cell]:
        width = self._maze.width
        if 0 < cell % width < width - 1 and width < cell < len(self.visibility) - width:
            above = cell - width  # fast path: no neighbor is outside the maze
            below = cell + width
            return above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1
        return list_cells_in_radius(self._maze, cell, 1)
