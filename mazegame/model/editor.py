"""Edit a maze, with undo and redo."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import FLOOR, MUD, SIDES, SOLID, Cell, LevelOptions, Maze, Side
from mazegame.model.grid.pieces import PIECE_TYPES, PieceType, Placement

CELL_OCCUPIED_MESSAGE = "That cell is taken."
EXIT_REQUIRED_MESSAGE = "The escape goal needs an exit."


class _Snapshot(NamedTuple):
    """The state before one edit. Only the two layers are mutated, so only they are copied from."""

    sides_and_cost_by_cell: dict[Cell, tuple[int, int]]
    attributes: dict[str, Any]
    revision: int


class MazeEditor:
    """Edits `maze` in place. An invalid edit raises MazeError and changes nothing."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.revision = 0  # equal revisions are equal mazes
        self._last_revision = 0
        self._undo_stack: list[_Snapshot] = []
        self._redo_stack: list[_Snapshot] = []

    def toggle_wall(self, cell: Cell, side: Side) -> None:
        neighbor = self._require_neighbor(cell, side)
        if self.maze.is_tiled:
            self.toggle_solid(neighbor)
        elif self.maze.open_sides[cell] & side:
            self._record_undo_step(cell)
            self.maze.set_side_open(cell, side, is_open=False)
        else:
            self.carve_passage(cell, side)

    def carve_passage(self, cell: Cell, side: Side) -> Cell:
        """Open `side` of `cell`, and return the neighbor on that side."""
        maze = self.maze
        neighbor = self._require_neighbor(cell, side)
        if not maze.open_sides[cell] & side:
            self._record_undo_step(cell, neighbor)
            for endpoint in (cell, neighbor):
                if maze.costs[endpoint] == SOLID and maze.is_tiled:
                    maze.set_solid(endpoint, is_solid=False)
                maze.costs[endpoint] = maze.costs[endpoint] or FLOOR
            maze.set_side_open(cell, side, is_open=True)
        return neighbor

    def toggle_solid(self, cell: Cell) -> None:
        if self._has_endpoint_or_piece(cell):
            raise MazeError("Move what stands there first.")
        self._record_undo_step(cell)
        self.maze.set_solid(cell, is_solid=self.maze.costs[cell] != SOLID)

    def toggle_mud(self, cell: Cell) -> None:
        self.set_cost(cell, FLOOR if self.maze.costs[cell] == MUD else MUD)

    def set_cost(self, cell: Cell, cost: int) -> None:
        self._require_floor(cell)
        if self.maze.costs[cell] != cost:
            self._record_undo_step(cell)
            self.maze.costs[cell] = cost

    def place_start(self, cell: Cell) -> None:
        self._require_unoccupied_floor(cell, occupied_cells=(*self.maze.targets, self.maze.exit))
        self._record_undo_step()
        self.maze.start = cell

    def place_treasure(self, cell: Cell) -> None:
        self._require_unoccupied_floor(cell, occupied_cells=(self.maze.start, self.maze.exit))
        self._record_undo_step()
        self.maze.targets = (cell,)

    def toggle_exit(self, cell: Cell) -> None:
        maze = self.maze
        if maze.exit == cell and maze.level_options.escape:
            raise MazeError(EXIT_REQUIRED_MESSAGE)
        self._require_unoccupied_floor(cell, occupied_cells=(maze.start, *maze.targets))
        self._record_undo_step()
        maze.exit = None if maze.exit == cell else cell

    def find_piece(self, piece_type: PieceType, cell: Cell) -> Placement | None:
        """Return the piece of `piece_type` that has a selectable part in `cell`, if any."""
        for placement in piece_type.get_placements(self.maze):
            for part, part_cell in zip(piece_type.parts, placement, strict=True):
                if part.selects_piece and part_cell == cell:
                    return placement
        return None

    def validate_new_piece_first_cell(self, piece_type: PieceType, cell: Cell) -> None:
        """Raise MazeError unless a new piece of `piece_type` can begin in `cell`."""
        if len(self._list_pieces_not_replaced(piece_type, cell)) == piece_type.max_count:
            raise MazeError(f"A maze holds {piece_type.max_count} {piece_type.json_field} at most.")
        self._require_cell_available_for_piece(piece_type, cell)

    def add_piece(self, piece_type: PieceType, *cells: Cell) -> None:
        """Add a piece with a part in each of `cells`. A type's only possible piece is moved."""
        self.validate_new_piece_first_cell(piece_type, cells[0])
        for cell in cells[1:]:
            self._require_cell_available_for_piece(piece_type, cell)
        if len(set(cells)) < len(cells):
            raise MazeError(piece_type.tool.same_cell_message)
        self._set_pieces(piece_type, [*self._list_pieces_not_replaced(piece_type, cells[0]), cells])

    def remove_piece(self, piece_type: PieceType, cell: Cell) -> None:
        """Remove the piece that `find_piece` returns."""
        removed = self.find_piece(piece_type, cell)
        if removed is None:
            raise MazeError(f"No {piece_type.tool.name} begins there.")
        placements = piece_type.get_placements(self.maze)
        self._set_pieces(piece_type, [other for other in placements if other != removed])

    def set_level_details(self, name: str, description: str, options: LevelOptions) -> None:
        maze = self.maze
        if options.escape and maze.exit is None:
            raise MazeError(EXIT_REQUIRED_MESSAGE)
        if (name, description, options) != (maze.name, maze.description, maze.level_options):
            self._record_undo_step()
            maze.name = name
            maze.description = description
            maze.level_options = options

    def undo(self) -> bool:
        """Revert the last edit, and return whether there was one."""
        return self._try_restore_last_snapshot(self._undo_stack, self._redo_stack)

    def redo(self) -> bool:
        """Repeat the last undone edit, and return whether there was one."""
        return self._try_restore_last_snapshot(self._redo_stack, self._undo_stack)

    def _list_pieces_not_replaced(self, piece_type: PieceType, first_cell: Cell) -> list[Placement]:
        """Return the pieces that a new one, beginning in `first_cell`, would not replace."""
        placements = piece_type.get_placements(self.maze) if piece_type.max_count > 1 else ()
        return [placement for placement in placements if placement[0] != first_cell]

    def _set_pieces(self, piece_type: PieceType, placements: list[Placement]) -> None:
        snapshot = self._take_snapshot(())
        piece_type.set_placements(self.maze, placements)
        self._push_undo_snapshot(snapshot)

    def _has_piece(self, cell: Cell, piece_types: Iterable[PieceType]) -> bool:
        return any(
            cell in placement
            for piece_type in piece_types
            for placement in piece_type.get_placements(self.maze)
        )

    def _has_endpoint_or_piece(self, cell: Cell) -> bool:
        is_endpoint = cell in self.maze.target_set or cell in (self.maze.start, self.maze.exit)
        return is_endpoint or self._has_piece(cell, PIECE_TYPES)

    def _require_neighbor(self, cell: Cell, side: Side) -> Cell:
        neighbor = self.maze.get_adjacent_cell(cell, side)
        if neighbor is None:
            raise MazeError("That is the edge of the maze.")
        return neighbor

    def _require_floor(self, cell: Cell) -> None:
        if self.maze.costs[cell] == SOLID:
            raise MazeError("That cell is solid.")

    def _require_unoccupied_floor(
        self, cell: Cell, occupied_cells: tuple[Cell | None, ...] = ()
    ) -> None:
        self._require_floor(cell)
        exclusive_types = (other for other in PIECE_TYPES if not other.can_share_cell)
        if cell in occupied_cells or self._has_piece(cell, exclusive_types):
            raise MazeError(CELL_OCCUPIED_MESSAGE)

    def _require_cell_available_for_piece(self, piece_type: PieceType, cell: Cell) -> None:
        self._require_unoccupied_floor(cell)
        if not piece_type.can_share_cell and self._has_endpoint_or_piece(cell):
            raise MazeError(CELL_OCCUPIED_MESSAGE)

    def _record_undo_step(self, *cells: Cell) -> None:
        """Record an undo step for an edit to any attribute, or to `cells` and their walls."""
        adjacent = (self.maze.get_adjacent_cell(cell, side) for cell in cells for side in SIDES)
        neighbors = (cell for cell in adjacent if cell is not None)
        self._push_undo_snapshot(self._take_snapshot([*cells, *neighbors]))

    def _push_undo_snapshot(self, snapshot: _Snapshot) -> None:
        self._undo_stack.append(snapshot)
        self._redo_stack.clear()
        self._last_revision += 1
        self.revision = self._last_revision

    def _take_snapshot(self, cells: Iterable[Cell]) -> _Snapshot:
        maze = self.maze
        contents = {cell: (maze.open_sides[cell], maze.costs[cell]) for cell in cells}
        return _Snapshot(contents, vars(maze).copy(), self.revision)

    def _try_restore_last_snapshot(
        self, stack: list[_Snapshot], inverse_stack: list[_Snapshot]
    ) -> bool:
        """Pop `stack` into the maze, and push the state that it replaces onto `inverse_stack`."""
        if not stack:
            return False
        snapshot = stack.pop()
        inverse_stack.append(self._take_snapshot(snapshot.sides_and_cost_by_cell))
        vars(self.maze).update(snapshot.attributes)
        for cell, contents in snapshot.sides_and_cost_by_cell.items():
            self.maze.open_sides[cell], self.maze.costs[cell] = contents
        self.revision = snapshot.revision
        return True


def create_blank_maze(width: int, height: int) -> Maze:
    """Return a maze without inner walls, with its start and target in opposite corners."""
    maze = Maze(width, height)
    maze.connect_floor_cells()
    maze.targets = (len(maze) - 1,)
    return maze
