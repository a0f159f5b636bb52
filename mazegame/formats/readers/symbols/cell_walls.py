"""Mazes in which each cell lists its own walls, which must agree with those of its neighbors."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import permutations
from math import isqrt
from operator import or_

from mazegame.formats.readers.symbols.endpoints import (
    ParsedGrid,
    find_border_gaps,
    find_marker_cells_within_limit,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.formats.readers.symbols.symbol_mask import BORDER_SIDES, slice_borders
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    layer_to_int,
    make_byte_translation_table,
)
from mazegame.model.grid.maze import (
    DOWN,
    LEFT,
    RIGHT,
    SIDES,
    UP,
    Cell,
    Maze,
    compute_in_bounds_side_masks,
)

COMPASS_ORDER = UP, RIGHT, DOWN, LEFT  # the usual order of a cell's walls, and of its bits
MIN_CONSISTENT_SIDES = 17  # as in 3x2 cells with no gap
SIDES_PER_FAULT = 3  # consistent sides that one gap or conflict cancels
MAX_GAP_COUNT = 4
MAX_CONFLICT_FRACTION = 0.1
MAX_HEXADECIMAL_CONFLICT_FRACTION = 0.25  # letters among digits already identify the format
MAX_CLOSED_CELL_FRACTION = 0.4
START_FLAG = 16  # the bits above a cell's four walls
TARGET_FLAG = 32
VALUE_BY_SYMBOL = {f"{value:{base}}": value for value in range(16) for base in "xX"}
VALUE_BY_SYMBOL |= {str(value): value for value in range(START_FLAG + TARGET_FLAG)}
ALL_SIDES = sum(SIDES)
HAS_SIDE_TABLES = {side: bytes(bool(sides & side) for sides in range(256)) for side in SIDES}
INVERT_SIDES_TABLE = make_byte_translation_table(lambda sides: ALL_SIDES & ~sides)


class CellWalls:
    """A bitmask of sides for each cell. The border shows whether a set bit is a wall or open."""

    def __init__(self, bitmasks: Layer, width: int) -> None:
        self.maze = maze = Maze(width, len(bitmasks) // width)
        outward_count = sum(map(sum, self._extract_outward_side_flags(bitmasks)))
        are_walls = outward_count > maze.width + maze.height
        self.open_sides = bitmasks.translate(INVERT_SIDES_TABLE) if are_walls else bitmasks
        right, down = (self.open_sides.translate(HAS_SIDE_TABLES[side]) for side in (RIGHT, DOWN))
        maze.set_passages(right, down)

    def _extract_outward_side_flags(self, bitmasks: Layer) -> list[Layer]:
        borders = slice_borders(bytes(bitmasks), self.maze.width)
        pairs = zip(borders, BORDER_SIDES, strict=True)
        return [border.translate(HAS_SIDE_TABLES[side]) for border, side in pairs]

    @cached_property
    def conflicting_sides(self) -> bytes:
        """For each cell, the sides on which it contradicts its upper or left neighbor."""
        differences = layer_to_int(self.open_sides) ^ layer_to_int(self.maze.open_sides)
        interior = layer_to_int(compute_in_bounds_side_masks(self.maze.width, self.maze.height))
        return (differences & interior).to_bytes(len(self.maze), "little")

    @property
    def conflicting_cell_count(self) -> int:
        return len(self.maze) - self.conflicting_sides.count(0)

    @property
    def gap_count(self) -> int:
        return sum(map(sum, self._extract_outward_side_flags(self.open_sides)))

    def to_parsed_grid(self, format_description: str) -> ParsedGrid:
        """Return the grid, or raise MazeError naming the first two cells that disagree."""
        maze = self.maze
        if self.conflicting_cell_count:
            cell = len(maze) - len(self.conflicting_sides.lstrip(b"\0"))
            neighbor = cell - (maze.width if self.conflicting_sides[cell] & UP else 1)
            raise MazeError(
                f"the cells at {maze.format_cell(neighbor)} and {maze.format_cell(cell)}"
                " disagree about the wall between them"
            )
        openings = self._extract_outward_side_flags(self.open_sides)
        return ParsedGrid(maze, format_description, lambda: find_border_gaps(maze, openings))


def build_grid_from_openings(
    maze: Maze, open_above: Sequence[Layer], open_left: Sequence[Layer], format_description: str
) -> ParsedGrid:
    """Set the passages of `maze` from the openings in each lattice line, outer ones included."""
    maze.connect_floor_cells()
    possible_sides = maze.open_sides
    maze.set_passages(b"".join(row[1:] for row in open_left), b"".join(open_above[1:]))
    maze.open_sides = bytearray(and_layers(possible_sides, maze.open_sides))
    left, right = (bytes(row[x] for row in open_left) for x in (0, -1))
    openings = open_above[0], open_above[-1], left, right
    return ParsedGrid(maze, format_description, lambda: find_border_gaps(maze, openings))


def select_walls_with_fewest_conflicts(candidates: Iterable[CellWalls]) -> CellWalls:
    """Return the first candidate with the fewest conflicts, and then the fewest border gaps."""
    return min(candidates, key=lambda cells: (cells.conflicting_cell_count, cells.gap_count))


def parse_wall_bitmasks(grid: SymbolGrid) -> ParsedGrid | None:
    """Return the grid if each symbol is a bitmask of walls, or each row a cell's four flags."""
    side = isqrt(grid.height)
    if grid.symbol_counts.keys() == {*"01"} and grid.width == 4 <= side and side**2 == grid.height:
        rows = grid.translate_to_rows({"1": 1})
        codes = bytes(sum(flag << bit for bit, flag in enumerate(row)) for row in rows)
        grid = SymbolGrid(codes, side, list(map(str, range(16))), "cell {},{}".format)
    if not grid.symbol_counts.keys() <= VALUE_BY_SYMBOL.keys():
        return None
    values = {symbol: VALUE_BY_SYMBOL[symbol] for symbol in grid.symbol_counts}
    if reduce(or_, values.values()) & ALL_SIDES != ALL_SIDES:  # spares a plain matrix every order
        return None
    flags = grid.translate_symbols({name: value & ~ALL_SIDES for name, value in values.items()})
    if (flags.count(START_FLAG), flags.count(TARGET_FLAG)) not in ((0, 0), (1, 1)):
        return None

    def decode_cells(side_by_bit: tuple[int, ...]) -> CellWalls:
        sides = {
            symbol: sum(side for bit, side in enumerate(side_by_bit) if value >> bit & 1)
            for symbol, value in values.items()
        }
        return CellWalls(grid.translate_symbols(sides), grid.width)

    cells = decode_cells(COMPASS_ORDER)
    if cells.conflicting_cell_count:
        cells = select_walls_with_fewest_conflicts(map(decode_cells, permutations(COMPASS_ORDER)))
    is_faulty_hexadecimal = (
        sum(map(str.isalpha, values)) > 2
        and 0 < cells.conflicting_cell_count <= MAX_HEXADECIMAL_CONFLICT_FRACTION * len(cells.maze)
        and cells.gap_count <= 2
    )
    if not is_faulty_hexadecimal and not _are_walls_consistent_beyond_chance(cells):
        return None
    starts, targets = (find_marker_cells_within_limit(x, flags) for x in (START_FLAG, TARGET_FLAG))
    return cells.to_parsed_grid("cells, a number each")._replace(starts=starts, targets=targets)


def _are_walls_consistent_beyond_chance(cells: CellWalls) -> bool:
    """Rule out chance: any small matrix of digits is consistent in some order of the bits."""
    maze = cells.maze
    side_count = 2 * len(maze) + maze.width + maze.height
    fault_count = cells.gap_count + cells.conflicting_cell_count
    return (
        side_count - SIDES_PER_FAULT * fault_count >= MIN_CONSISTENT_SIDES
        and cells.gap_count <= MAX_GAP_COUNT
        and cells.conflicting_cell_count <= MAX_CONFLICT_FRACTION * len(maze)
        and maze.open_sides.count(0) <= MAX_CLOSED_CELL_FRACTION * len(maze)
    )


def set_micromouse_endpoints(parsed_grid: ParsedGrid) -> ParsedGrid:
    """Mark the bottom left cell as the start, and the center as the target."""
    maze = parsed_grid.maze
    return parsed_grid._replace(
        starts=[len(maze) - maze.width],
        targets=get_center_cells(maze),
        format_description=f"{parsed_grid.format_description}, micromouse",
    )


def get_center_cells(maze: Maze) -> list[Cell]:
    rows, columns = ({(side - 1) // 2, side // 2} for side in (maze.height, maze.width))
    return sorted(row * maze.width + column for row in rows for column in columns)


def has_micromouse_contest_layout(parsed_grid: ParsedGrid) -> bool:
    """Test for the contest's size, its central room, and a start that opens only upward."""
    maze = parsed_grid.maze
    if maze.size_label != "16x16" or parsed_grid.find_border_gaps():
        return False
    start = len(maze) - maze.width
    center = get_center_cells(maze)
    has_central_room = all(
        maze.open_sides[cell] & sides == sides
        for cell, sides in ((center[0], RIGHT | DOWN), (center[-1], LEFT | UP))
    )
    do_markers_agree = parsed_grid.starts in ([], [start]) and parsed_grid.targets in ([], center)
    return has_central_room and maze.open_sides[start] == UP and do_markers_agree
