"""A maze in a script's own coordinates, of wall tiles or of thin walls."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from mazegame.user_solver.child.script.values import Position

type Moves = dict[Position, set[Position]]  # the destinations from each cell

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
SIDE_BY_OFFSET = {(-1, 0): UP, (0, 1): RIGHT, (1, 0): DOWN, (0, -1): LEFT}
DIAGONAL_OFFSETS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
MIN_VISITS_PER_SOURCE = 6  # in a search from several cells


@dataclass(frozen=True, slots=True)
class Walls:
    """Each row has one byte for each cell."""

    rows: list[bytes]  # 1 for a wall tile and 0 for floor; or, if `is_thin`, a mask of sides
    is_thin: bool = False
    values: tuple[str, ...] = ()  # the reprs of the array's values that are wall tiles
    long_moves: Moves = field(default_factory=dict)  # that the search tried: slides, jumps, wraps

    @property
    def has_inner_wall(self) -> bool:
        return any(any(row[1:-1]) for row in self.rows[1:-1])

    def is_inside(self, position: Position) -> bool:
        return 0 <= position[0] < len(self.rows) and 0 <= position[1] < len(self.rows[0])

    def is_on_edge(self, position: Position) -> bool:
        return position[0] in (0, len(self.rows) - 1) or position[1] in (0, len(self.rows[0]) - 1)

    def is_floor(self, position: Position) -> bool:
        return self.is_inside(position) and (
            self.is_thin or not self.rows[position[0]][position[1]]
        )

    def can_move(self, source: Position, destination: Position, move_count: int) -> bool:
        offset = destination[0] - source[0], destination[1] - source[1]
        if not (self.is_floor(source) and self.is_floor(destination)):
            return False
        if side := SIDE_BY_OFFSET.get(offset):
            return not (self.is_thin and self.rows[source[0]][source[1]] & side)
        is_diagonal = move_count == 8 and offset in DIAGONAL_OFFSETS
        return is_diagonal or destination in self.long_moves.get(source, ())

    def count_disconnected_visits(self, visits: list[Position], move_count: int) -> int:
        """Count the visits that no earlier visit leads to, after the search's initial cells."""
        seen: set[Position] = set()
        destinations: set[Position] = set()
        jump_count, has_moved = 0, False
        for cell in dict.fromkeys(visits):
            sources = list_neighbors(cell, move_count)
            if cell in destinations or any(
                source in seen and self.can_move(source, cell, move_count) for source in sources
            ):
                has_moved = True
            elif has_moved or len(seen) > len(visits) // MIN_VISITS_PER_SOURCE:
                jump_count += 1
            seen.add(cell)
            destinations.update(self.long_moves.get(cell, ()))
        return jump_count

    def with_floor_tile(self, cell: Position) -> Walls:
        if self.is_floor(cell) or not self.is_inside(cell):
            return self
        rows = list(map(bytearray, self.rows))
        rows[cell[0]][cell[1]] = 0
        return Walls(list(map(bytes, rows)), values=self.values)

    def with_wall_tiles(self, cells: Iterable[Position]) -> Walls:
        """Return these walls with a wall tile at each of `cells` that is inside the array."""
        rows = list(map(bytearray, self.rows))
        for row, column in filter(self.is_floor, cells):
            rows[row][column] = 1
        return Walls(list(map(bytes, rows)), values=self.values)


def list_neighbors(cell: Position, move_count: int) -> list[Position]:
    offsets = (*SIDE_BY_OFFSET, *(DIAGONAL_OFFSETS if move_count == 8 else ()))
    return [(cell[0] + row, cell[1] + column) for row, column in offsets]


def create_tile_walls(size: tuple[int, int], is_wall: Callable[[Position], bool]) -> Walls:
    height, width = size
    return Walls(
        [bytes(is_wall((row, column)) for column in range(width)) for row in range(height)]
    )


def create_thin_walls(
    size: tuple[int, int], is_wall: Callable[[Position, Position], bool]
) -> Walls:
    """Return a maze with an outer wall, and a wall between the cells for which `is_wall` holds."""
    height, width = size

    def compute_mask(row: int, column: int) -> int:
        return sum(
            side
            for (a, b), side in zip(
                list_neighbors((row, column), 4), SIDE_BY_OFFSET.values(), strict=True
            )
            if not (0 <= a < height and 0 <= b < width) or is_wall((row, column), (a, b))
        )

    rows = [bytes(compute_mask(row, column) for column in range(width)) for row in range(height)]
    return Walls(rows, is_thin=True)
