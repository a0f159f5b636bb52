"""The maze type. A cell is an integer, `row * width + column`, that indexes its layers."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.formatting import format_position
from mazegame.model.grid.layers import Layer, layer_to_int, make_byte_translation_table

type Cell = int
type Position = tuple[int, int]  # row, column
type Size = tuple[int, int]  # width, height
type Side = int  # one of `SIDES`
NO_CELL = -1

# Plain ints: the searches' inner loops use them as bits of `Maze.open_sides`.
RIGHT, DOWN, LEFT, UP = SIDES = 1, 2, 4, 8
OPPOSITE_SIDE = {RIGHT: LEFT, DOWN: UP, LEFT: RIGHT, UP: DOWN}
DELTAS_BY_SIDE = {RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0), UP: (0, -1)}  # x, y
SIDE_NAMES = {RIGHT: "right", DOWN: "down", LEFT: "left", UP: "up"}
SIDE_BY_LETTER = {name[0]: side for side, name in SIDE_NAMES.items()}

# The values of `Maze.costs`: the cost of entering a cell.
SOLID = 0
FLOOR = 1
MUD = 5
MAX_COST = 9

MAX_CELLS_PER_SIDE = 4096
MAX_TILES_PER_SIDE = 2 * MAX_CELLS_PER_SIDE + 1
MAX_KEYS = 3
MAX_CELLS_WITH_MINOTAUR = 2500  # a search may meet a state for each pair of cells
PORTAL_LABELS = "123456789abcdefghijklmnopqrstuvwxyz"

ALL_BITS_IF_FLOOR = make_byte_translation_table(lambda cost: 0 if cost == SOLID else 255)
_IS_DEAD_END = make_byte_translation_table(lambda sides: sides in SIDES)
_IS_OPEN = make_byte_translation_table(lambda cost: cost != SOLID)


class KeyDoorPair(NamedTuple):
    key: Cell
    door: Cell


class LevelOptions(NamedTuple):
    """The goal, visibility and par of a level."""

    escape: bool = False
    fog: bool = False
    par: int | None = None

    @property
    def mode(self) -> str:
        return ("escape" if self.escape else "treasure") + (" in fog" if self.fog else "")


class Maze:
    """A grid with thin walls between its cells or, if `is_tiled`, with solid cells as walls."""

    def __init__(self, width: int, height: int, *, is_tiled: bool = False) -> None:
        validate_size_limit(width, height, is_tiled=is_tiled)
        self.width = width
        self.height = height
        self.is_tiled = is_tiled
        self.open_sides = bytearray(width * height)  # a bitmask for each cell
        self.costs = bytearray([FLOOR]) * (width * height)
        self.start: Cell = 0
        self.targets = ()
        self.exit: Cell | None = None
        self.portals: dict[Cell, Cell] = {}
        self.key_door_pairs = ()
        self.minotaur: Cell | None = None  # the initial cell
        self.is_shaped = False  # solid cells are outside the maze, and are not drawn
        self.has_gaps = False  # see `gaps.list_outer_wall_gaps`
        self.name = ""
        self.description = ""
        self.level_options = LevelOptions()
        self.offset_by_side = compute_side_offsets(width)
        self.side_by_offset = {offset: side for side, offset in self.offset_by_side.items()}

    def __len__(self) -> int:
        return len(self.open_sides)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Maze {self.size_label}>"

    def shallow_copy(self) -> Maze:
        """Return a copy that shares this maze's layers and portals, in constant time."""
        duplicate = object.__new__(Maze)
        duplicate.__dict__ = self.__dict__.copy()
        return duplicate

    def copy(self) -> Maze:
        duplicate = self.shallow_copy()
        duplicate.open_sides = self.open_sides[:]
        duplicate.costs = self.costs[:]
        duplicate.portals = dict(self.portals)
        return duplicate

    @property
    def size_label(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def targets(self) -> tuple[Cell, ...]:
        return self._targets

    @targets.setter
    def targets(self, cells: tuple[Cell, ...]) -> None:
        self._targets = cells
        self.target_set = frozenset(cells)

    @property
    def key_door_pairs(self) -> tuple[KeyDoorPair, ...]:
        return self._key_door_pairs

    @key_door_pairs.setter
    def key_door_pairs(self, pairs: tuple[KeyDoorPair, ...]) -> None:
        self._key_door_pairs = pairs
        self.key_index_by_cell = {pair.key: index for index, pair in enumerate(pairs)}
        self.door_index_by_cell = {pair.door: index for index, pair in enumerate(pairs)}

    @property
    def has_mud(self) -> bool:
        """Whether any cell costs more than FLOOR."""
        return MUD in self.costs or self.has_costs_other_than_floor_or_mud

    @property
    def has_costs_other_than_floor_or_mud(self) -> bool:
        """Whether any cost is not FLOOR or MUD, so that costs must be shown as digits."""
        return any(cost in self.costs for cost in range(FLOOR + 1, MAX_COST + 1) if cost != MUD)

    @property
    def has_outer_wall(self) -> bool:
        """Whether the maze has a visible outline, which a tile maze may lack."""
        corners = (0, self.width - 1, -self.width, -1)
        return not self.is_tiled or all(self.costs[cell] == SOLID for cell in corners)

    @property
    def endpoint_letters(self) -> dict[Cell, str]:
        exits = {} if self.exit is None else {self.exit: "E"}
        return exits | dict.fromkeys(self.targets, "T") | {self.start: "P"}

    def cell_to_position(self, cell: Cell) -> Position:
        return divmod(cell, self.width)

    def cells_to_positions(self, cells: Iterable[Cell]) -> list[Position]:
        return list(map(divmod, cells, repeat(self.width)))

    def format_cell(self, cell: Cell) -> str:
        return format_position(self.cell_to_position(cell))

    def require_floor_cell(self, position: Position, subject: str) -> Cell:
        """Return the cell at `position`, or raise MazeError about `subject` if it is not floor."""
        row, column = position
        if not (0 <= row < self.height and 0 <= column < self.width):
            last = self.format_cell(len(self) - 1)
            raise MazeError(f"{subject} {row},{column} is outside the maze, which ends at {last}")
        if self.costs[row * self.width + column] == SOLID:
            raise MazeError(f"{subject} {row},{column} is inside a wall")
        return row * self.width + column

    def set_start_and_target(self, start: Position | None, target: Position | None) -> None:
        if start is not None:
            cell = self.require_floor_cell(start, "the start")
            if cell == self.minotaur:
                raise MazeError(f"the start {self.format_cell(cell)} is where the Minotaur stands")
            self.start = cell
        if target is not None:
            self.targets = (self.require_floor_cell(target, "the target"),)

    def get_adjacent_cell(self, cell: Cell, side: Side) -> Cell | None:
        """Return the neighbor on `side` of `cell`, ignoring walls, or None at the edge."""
        other = cell + self.offset_by_side[side]
        if side in (LEFT, RIGHT) and other // self.width != cell // self.width:
            return None
        return other if 0 <= other < len(self) else None

    def get_open_side_toward(self, cell: Cell, other: Cell) -> Side:
        """Return the open side of `cell` that leads to `other`, or 0."""
        return self.side_by_offset.get(other - cell, 0) & self.open_sides[cell]

    def compute_manhattan_distance(self, cell: Cell, other: Cell) -> int:
        width = self.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    def compute_path_cost(self, path: list[Cell]) -> int:
        """Return the total cost of entering each cell of `path` after the first."""
        return sum(map(self.costs.__getitem__, path)) - self.costs[path[0]]

    def set_side_open(self, cell: Cell, side: Side, *, is_open: bool) -> None:
        """Open or close `side` of `cell`, and the opposite side of its neighbor."""
        neighbor = cell + self.offset_by_side[side]
        if is_open:
            self.open_sides[cell] |= side
            self.open_sides[neighbor] |= OPPOSITE_SIDE[side]
        else:
            self.open_sides[cell] &= ~side
            self.open_sides[neighbor] &= ~OPPOSITE_SIDE[side]

    def set_solid(self, cell: Cell, *, is_solid: bool) -> None:
        """Make `cell` solid, or make it floor that is open to all adjacent floor."""
        self.costs[cell] = SOLID if is_solid else FLOOR
        for side in SIDES:
            other = self.get_adjacent_cell(cell, side)
            if other is not None:
                self.set_side_open(cell, side, is_open=not is_solid and self.costs[other] != SOLID)

    def connect_floor_cells(self) -> None:
        """Open every side between two floor cells, and close all others."""
        floor = layer_to_int(self.costs.translate(_IS_OPEN))
        self._set_passages_from_ints(floor & floor >> 8, floor & floor >> 8 * self.width)

    def set_passages(self, right: Layer, down: Layer) -> None:
        """Set all walls from `right` and `down`, which hold 1 where that side is open."""
        self._set_passages_from_ints(layer_to_int(right), layer_to_int(down))

    def _set_passages_from_ints(self, right: int, down: int) -> None:
        """Do `set_passages` for two results of `layer_to_int`."""
        right &= layer_to_int((b"\1" * (self.width - 1) + b"\0") * self.height)
        down &= (1 << 8 * (len(self) - self.width)) - 1
        left = right << 8
        up = down << 8 * self.width
        bits = right | down << 1 | left << 2 | up << 3
        self.open_sides = bytearray(bits.to_bytes(len(self), "little"))


def validate_size_limit(width: int, height: int, *, is_tiled: bool) -> None:
    limit, unit = (MAX_TILES_PER_SIDE, "tiles") if is_tiled else (MAX_CELLS_PER_SIDE, "cells")
    for length, dimension in ((width, "wide"), (height, "high")):
        if length > limit:
            raise SizeLimitError(
                f"the maze is {length} {unit} {dimension}, and the limit is {limit}"
            )


def compute_in_bounds_side_masks(width: int, height: int) -> bytearray:
    """Return the mask of sides on which each cell has a neighbor."""
    row = [RIGHT, *[LEFT | RIGHT] * (width - 2), LEFT] if width > 1 else [0]

    def build_row(vertical_sides: int) -> bytearray:
        return bytearray(sides | vertical_sides for sides in row)

    if height == 1:
        return build_row(0)
    layer = build_row(DOWN | UP) * height  # allocated once, since it may be 16 MB
    layer[:width] = build_row(DOWN)
    layer[-width:] = build_row(UP)
    return layer


def count_dead_ends(sides: Layer) -> int:
    return sides.translate(_IS_DEAD_END).count(1)


def iter_dead_ends(sides: Layer) -> Iterator[Cell]:
    """Yield the cells with exactly one open side, as `sides` is when iteration begins."""
    flags = sides.translate(_IS_DEAD_END)
    cell = -1
    while (cell := flags.find(1, cell + 1)) >= 0:
        yield cell


def compute_side_offsets(width: int) -> dict[Side, int]:
    # DOWN and UP come last, so that they take precedence in `side_by_offset` when `width` is 1.
    return {RIGHT: 1, LEFT: -1, DOWN: width, UP: -width}


def build_offsets_by_side_mask(width: int, order: Iterable[Side] = SIDES) -> list[tuple[int, ...]]:
    """Return the neighbors' offsets, in `order`, for each of the 16 masks of sides."""
    offsets = compute_side_offsets(width)
    return [tuple(offsets[side] for side in order if sides & side) for sides in range(16)]
