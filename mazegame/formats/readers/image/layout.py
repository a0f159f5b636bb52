"""One way to divide an image into tiles, and the corrections that a user can make to it.

The question screen needs this module for any file, so it must not import Pillow.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, override

from mazegame.formats.readers.parse_options import ParseOptions
from mazegame.formats.readers.symbols.ambiguity import Ambiguity, AmbiguousMazeError
from mazegame.formats.readers.symbols.cell_walls import build_grid_from_openings
from mazegame.formats.readers.symbols.endpoints import ParsedGrid, find_marker_cells_within_limit
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.roles import (
    Role,
    RoleBySymbol,
    SymbolLegend,
    list_symbols_with_role,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.formats.readers.symbols.tile_grid import (
    WALL_TILE,
    build_grid_from_tiles,
    get_tile_code,
    strip_outer_margin,
)
from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.layers import make_byte_translation_table, split_rows
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell, Maze, Position

IS_NOT_WALL_TABLE = make_byte_translation_table(lambda tile: tile != WALL_TILE)
ENDPOINT_ROLES = Role.START, Role.TARGET


def create_image_grid(codes: bytes, width: int, symbol_names: list[str]) -> SymbolGrid:
    return SymbolGrid(codes, width, symbol_names, "tile {},{}".format)


class ImageLayout(NamedTuple):
    """An image as a grid of symbols. With thin walls, the cells are at odd coordinates."""

    grid: SymbolGrid
    legend: SymbolLegend
    format_name: str
    thin_wall_symbol: str = ""  # empty if the walls are tiles
    unclear_tiles: tuple[Position, ...] = ()
    may_have_margin: bool = False  # of floor tiles outside the outer wall, which are dropped

    @property
    def size_label(self) -> str:
        if self.thin_wall_symbol:
            return f"{self.grid.width // 2}x{self.grid.height // 2} cells"
        return f"{self.grid.width}x{self.grid.height} tiles"

    @property
    def has_guessed_roles(self) -> bool:
        """Whether a lone mark that may be an endpoint is floor, or nothing shows what is floor."""
        counts, roles = self.grid.symbol_counts, self.legend.roles
        floors = list_symbols_with_role(roles, Role.FLOOR)
        if any(counts.get(name) == 1 and not name.startswith(("end", "gap")) for name in floors):
            return True
        return not counts.keys() >= {"dark", "light"} and Role.START not in roles.values()

    def create_ambiguity(self, options: ParseOptions) -> Ambiguity:
        fixed_symbols = frozenset(filter(None, [self.thin_wall_symbol]))
        return Ambiguity(
            self.grid, self.legend, self.build_parsed_grid, Metadata(), options, fixed_symbols
        )

    def build_parsed_grid(self, roles: RoleBySymbol) -> ParsedGrid:
        codes = {symbol: get_tile_code(" ", role) for symbol, role in roles.items()}
        tiles = self.grid.translate_symbols(codes)
        rows = list(map(bytes, split_rows(tiles, self.grid.width)))
        if not self.thin_wall_symbol:
            walls = [name for name in list_symbols_with_role(roles, Role.WALL) if name not in Role]
            description = self.format_name + (f", wall {' '.join(walls)}" if walls else "")
            return build_grid_from_tiles(
                strip_outer_margin(rows) if self.may_have_margin else rows, description
            )
        parsed_grid = build_thin_wall_grid(
            [row.translate(IS_NOT_WALL_TABLE) for row in rows],
            f"{self.format_name}, thin {self.thin_wall_symbol} walls",
        )
        starts, targets, exits = (
            sorted(set(map(self._tile_to_cell, find_marker_cells_within_limit(letter, tiles))))
            for letter in b"PTE"
        )
        return parsed_grid._replace(starts=starts, targets=targets, exits=exits)

    def _tile_to_cell(self, tile: int) -> Cell:
        """Return the thin-walled cell at `tile`, or one beside it if `tile` is on a line."""
        row, column = divmod(tile, self.grid.width)
        width, height = self.grid.width // 2, self.grid.height // 2
        return min(row // 2, height - 1) * width + min(column // 2, width - 1)

    def with_roles(self, roles: RoleBySymbol) -> ImageLayout:
        return self._replace(legend=self.legend._replace(roles=dict(roles)))

    def with_tile_symbols(self, symbol_by_tile: Mapping[int, str]) -> ImageLayout:
        """Return a copy in which the given tiles have those symbols. A new symbol is floor."""
        names = list(dict.fromkeys([*self.grid.symbol_names, *symbol_by_tile.values()]))
        codes = bytearray(self.grid.codes)
        for tile, symbol in symbol_by_tile.items():
            codes[tile] = names.index(symbol)
        grid = create_image_grid(bytes(codes), self.grid.width, names)
        roles = dict.fromkeys(symbol_by_tile.values(), Role.FLOOR) | self.legend.roles
        return self._replace(grid=grid).with_roles(roles)

    def with_tile_corrected(self, position: Position, role: Role) -> ImageLayout:
        """Return a copy in which one tile has `role`. A start or target replaces any other.

        The tile's symbol becomes the name of the role, which no color has.
        """
        roles = dict(self.legend.roles)
        symbol_by_tile = {}
        if role in ENDPOINT_ROLES:
            roles |= dict.fromkeys(list_symbols_with_role(roles, role), Role.FLOOR)
            if role in self.grid.symbol_counts:
                symbol_by_tile[self.grid.find_first_cell(role)] = Role.FLOOR.value
        row, column = position
        tile = row * self.grid.width + column
        symbol_by_tile[tile] = role.value
        if role is Role.WALL and self.thin_wall_symbol and row % 2 and column % 2:
            steps = 1, -1, self.grid.width, -self.grid.width  # a cell is blocked by its walls
            symbol_by_tile |= {tile + step: role.value for step in steps}
        unclear_tiles = tuple(other for other in self.unclear_tiles if other != position)
        layout = self.with_roles(roles | {role.value: role}).with_tile_symbols(symbol_by_tile)
        return layout._replace(unclear_tiles=unclear_tiles)

    def crop_to_corners(self, top_left: Position, bottom_right: Position) -> ImageLayout:
        """Return the tiles between the corners, inclusive, widened to whole thin-walled cells."""
        (top, left), (bottom, right) = top_left, bottom_right
        if self.thin_wall_symbol:
            top = min(top - top % 2, self.grid.height - 3)
            left = min(left - left % 2, self.grid.width - 3)
            bottom = max(bottom + bottom % 2, top + 2)
            right = max(right + right % 2, left + 2)
        rows = split_rows(self.grid.codes, self.grid.width)[top : bottom + 1]
        codes = b"".join(row[left : right + 1] for row in rows)
        return self._replace(
            grid=create_image_grid(codes, right + 1 - left, list(self.grid.symbol_names)),
            unclear_tiles=tuple(
                (row - top, column - left)
                for row, column in self.unclear_tiles
                if top <= row <= bottom and left <= column <= right
            ),
        )


def build_thin_wall_grid(is_open_rows: list[bytes], format_description: str) -> ParsedGrid:
    """Build the maze whose cells are at the odd coordinates of `is_open_rows`."""
    open_above = [row[1::2] for row in is_open_rows[::2]]
    open_left = [row[::2] for row in is_open_rows[1::2]]
    maze = Maze(len(open_above[0]), len(open_left))
    return build_grid_from_openings(maze, open_above, open_left, format_description)


class LayoutEditor:
    """The layout that the user has chosen among `layouts`, and a cursor for correcting it."""

    def __init__(self, layout: ImageLayout) -> None:
        self.layouts = [layout]
        self.layout = layout
        self.cursor: Position = min(layout.unclear_tiles, default=(0, 0))
        self._index = 0
        self._undo_stack: list[tuple[ImageLayout, Position]] = []

    def cycle_layout(self, step: int) -> None:
        """Select another of `layouts`. The present one keeps its corrections."""
        self.layouts[self._index] = self.layout
        self._index = (self._index + step) % len(self.layouts)
        self.layout = self.layouts[self._index]
        self.cursor = min(self.layout.unclear_tiles, default=(0, 0))
        self._undo_stack.clear()

    def move_cursor_wrapping(self, side: int) -> None:
        """Move the cursor one tile towards `side`, wrapping at the border."""
        row, column = self.cursor
        self.cursor = (
            (row + (side == DOWN) - (side == UP)) % self.layout.grid.height,
            (column + (side == RIGHT) - (side == LEFT)) % self.layout.grid.width,
        )

    def move_cursor_to_unclear_tile(self) -> None:
        tiles = self.layout.unclear_tiles
        self.cursor = min(tiles, key=lambda tile: (tile <= self.cursor, tile), default=self.cursor)

    def set_cursor_role(self, role: Role) -> None:
        self._push_layout(self.layout.with_tile_corrected(self.cursor, role))

    def crop_before_cursor(self) -> None:
        grid = self.layout.grid
        self._push_layout(
            self.layout.crop_to_corners(self.cursor, (grid.height - 1, grid.width - 1))
        )
        self.cursor = 0, 0

    def crop_after_cursor(self) -> None:
        self._push_layout(self.layout.crop_to_corners((0, 0), self.cursor))

    def undo_correction(self) -> None:
        if self._undo_stack:
            self.layout, self.cursor = self._undo_stack.pop()

    def _push_layout(self, layout: ImageLayout) -> None:
        self._undo_stack.append((self.layout, self.cursor))
        self.layout = layout


class AmbiguousImageError(AmbiguousMazeError):
    """An ambiguous image. `list_other_layouts` samples it again, so it may be slow."""

    def __init__(
        self,
        layout: ImageLayout,
        options: ParseOptions,
        reason: str,
        list_other_layouts: Callable[[], list[ImageLayout]],
    ) -> None:
        super().__init__(layout.create_ambiguity(options), reason)
        self.layout = layout
        self.list_other_layouts = list_other_layouts
        if layout.has_guessed_roles:
            self.suggestions = []


class UnclearWallsError(AmbiguousImageError):
    """An image whose walls the user must inspect, so its message suggests no command."""

    @override
    def format_message(self, format_option: Callable[[Option], str]) -> str:
        walls = list_symbols_with_role(self.layout.legend.roles, Role.WALL)
        wall = ",".join(walls) or None
        message = f"{MazeError.format_message(self, format_option)}. Check its walls in the game"
        try:
            if self.parser and wall:
                self.parser(self.ambiguity.options._replace(wall=wall))
        except MazeError:
            return message  # the option would only lead to another refusal
        return f"{message}, or accept them unseen with {format_option(Option('wall', wall))}"
