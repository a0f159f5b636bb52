"""Turn an image's colors into symbols with roles, so that it is resolved as text is."""

from collections.abc import Callable
from enum import Enum, StrEnum
from itertools import chain, count, pairwise, starmap
from operator import eq
from typing import NamedTuple

from mazegame.formats.readers.image.color_markers import ColorMarkers, compute_distances
from mazegame.formats.readers.image.colors import DARK, LIGHT, ClassifiedImage
from mazegame.formats.readers.image.layout import (
    ENDPOINT_ROLES,
    AmbiguousImageError,
    ImageLayout,
    UnclearWallsError,
    create_image_grid,
)
from mazegame.formats.readers.image.verification import verify_endpoints
from mazegame.formats.readers.parse_options import ParseOptions, ParseResult
from mazegame.formats.readers.symbols.ambiguity import AmbiguousMazeError, resolve_ambiguity
from mazegame.formats.readers.symbols.roles import (
    Role,
    RoleBySymbol,
    SymbolLegend,
    get_explicit_endpoint_roles,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, quote_symbols
from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.layers import Layer, split_rows
from mazegame.model.grid.maze import SOLID, Cell

PATH_END_SYMBOLS = "end", "end2"
MAX_COMPARED_LINES = 256  # since slicing columns is slow
MAX_NUMBERED_SYMBOLS = 9  # of one name, beyond which the cells share a symbol


class Reason(StrEnum):
    """The reasons for a question that several readers give."""

    APPROXIMATE = "its grid is uneven, or its cells are not plain"
    CELL_SIZE = "the size of its cells is not clear"
    NO_OUTER_WALL = "it has no outer wall, and may go on into its margin"
    OTHER_CONTENT = "it may show more than this maze"
    PASSAGES = "its lines may be passages rather than walls"
    THICK_OR_TILED = "its walls may be thick lines or several tiles wide"


class Penalty(float, Enum):
    """What an ambiguity adds to the error of a reading, where nothing can be counted."""

    SLIGHT = 0.1
    MODERATE = 0.2


class LayoutBuilder:
    """Lays symbols over `codes`, starting with `markers`. A cell keeps its first symbol.

    The codes 0 and 1 are the wall and the floor if `thin_wall_shade` is given, else dark and light.
    """

    def __init__(
        self,
        picture: ClassifiedImage,
        codes: bytes,
        width: int,
        markers: ColorMarkers,
        thin_wall_shade: str = "",
    ) -> None:
        self.codes = codes
        self.roles = {thin_wall_shade: Role.WALL} if thin_wall_shade else {}
        self.roles |= {shade: Role.FLOOR for shade in (DARK, LIGHT) if shade != thin_wall_shade}
        self._width = width
        self._format_name = picture.image.format_name
        self._thin_wall_shade = thin_wall_shade
        self._code_by_cell: dict[Cell, int] = {}
        for role in dict.fromkeys(markers.roles.values()):
            cells = [cell for cell in markers.roles if markers.roles[cell] is role]
            self.add_symbol(markers.color_names[cells[0]], cells, role)

    def add_symbol(self, name: str, cells: list[Cell], role: Role = Role.FLOOR) -> str:
        """Give `cells` a new symbol, and return it. It is `name`, numbered if that is taken."""
        numbered = (f"{name}{number}" for number in count(2))
        symbol = next(symbol for symbol in chain([name], numbered) if symbol not in self.roles)
        self._code_by_cell = dict.fromkeys(cells, len(self.roles)) | self._code_by_cell
        self.roles[symbol] = role
        return symbol

    def add_symbol_per_cell(self, name: str, cells: list[Cell]) -> list[str]:
        """Give each of `cells` its own symbol if they are few, so that it can be an end."""
        groups = [[cell] for cell in cells] if len(cells) <= MAX_NUMBERED_SYMBOLS else [cells]
        return [self.add_symbol(name, group) for group in groups]

    def build_layout(self, ambiguity: str = "") -> ImageLayout:
        codes = bytearray(self.codes)
        for cell, code in self._code_by_cell.items():
            codes[_cell_to_tile(cell, self._width // 2) if self._thin_wall_shade else cell] = code
        grid = create_image_grid(bytes(codes), self._width, list(self.roles))
        legend = SymbolLegend(self.roles, ambiguity)
        return ImageLayout(grid, legend, self._format_name, self._thin_wall_shade)


class Reading(NamedTuple):
    """One way to read an image, with the evidence against it."""

    layout: ImageLayout
    markers: ColorMarkers
    ambiguity: str = ""  # why its walls need confirmation
    error: float = 0  # roughly the fraction of the cells that it fails to explain
    is_final: bool = True  # otherwise it is used only if no other reading has less error

    @property
    def gap_count(self) -> int:
        return len(self.layout.build_parsed_grid(self.layout.legend.roles).find_border_gaps())

    @property
    def terrain_rows(self) -> list[Layer]:
        """A mask of the thin walls, or else of the commonest symbol."""
        grid = self.layout.grid
        symbol = self.layout.thin_wall_symbol or next(iter(grid.symbol_counts))
        return split_rows(grid.create_mask([symbol]), grid.width)

    @property
    def repetition(self) -> float:
        """The fraction of the rows or columns that equal the next, as in too fine a lattice."""
        rows = self.terrain_rows
        tiles, width = b"".join(rows), len(rows[0])
        columns = [tiles[x::width] for x in range(min(width, MAX_COMPARED_LINES))]
        return max(sum(starmap(eq, pairwise(lines))) / len(lines) for lines in (rows, columns))

    def with_ambiguity(self, ambiguity: str, error: float = 0) -> Reading:
        return self._replace(
            ambiguity=self.ambiguity or ambiguity, error=self.error + error, is_final=False
        )


def resolve_reading(
    reading: Reading,
    options: ParseOptions,
    list_other_layouts: Callable[[], list[ImageLayout]],
    *,
    is_noisy: bool,
) -> ParseResult:
    """Apply `options` to the roles of `reading`. Raise AmbiguousImageError to ask."""
    layout, path_ends = _name_path_ends(reading)
    roles = _apply_role_options(layout, options)

    def resolve_or_ask(reason: str) -> ParseResult:
        guessed = (
            _guess_missing_endpoint_roles(layout.grid, roles, path_ends, options) if reason else {}
        )
        final = layout._replace(
            legend=layout.legend._replace(roles=roles | guessed, ambiguity=reason)
        )
        try:
            return resolve_ambiguity(final.create_ambiguity(options))
        except AmbiguousMazeError as error:
            is_unclear = reason in (reading.ambiguity or None, Reason.NO_OUTER_WALL)
            error_type = (
                UnclearWallsError if is_unclear and not options.wall else AmbiguousImageError
            )
            raise error_type(final, options, error.reason, list_other_layouts) from None

    if reading.ambiguity and options.wall is None:  # endpoints alone confirm no wall
        return resolve_or_ask(reading.ambiguity)
    if options.has_both_endpoints:
        return resolve_or_ask("")
    is_settled = options.wall is not None and not layout.thin_wall_symbol
    result = resolve_or_ask("" if is_settled else layout.legend.ambiguity)
    reason = verify_endpoints(result, reading.markers, is_noisy=is_noisy)
    return resolve_or_ask(reason) if reason else result


def _apply_role_options(layout: ImageLayout, options: ParseOptions) -> RoleBySymbol:
    """Return the roles of `layout`, in which the symbols that `options` name replace others."""
    roles = {symbol: layout.legend.roles[symbol] for symbol in layout.grid.symbol_counts}
    explicit_roles = get_explicit_endpoint_roles(options, layout.grid)
    overridden = set(explicit_roles.values())
    if options.wall is not None:
        walls = options.wall.split(",")
        colors = [name for name in roles if not (layout.thin_wall_symbol or name in (DARK, LIGHT))]
        if not set(walls) <= {DARK, LIGHT, *colors}:
            others = f", or a list that adds {quote_symbols(colors, ', ')}" if colors else ""
            raise MazeError(t"for a picture, {Option('wall')} takes dark or light{others}")
        explicit_roles = dict.fromkeys(roles.keys() & walls, Role.WALL) | explicit_roles
        overridden.add(Role.WALL)
    kept = {symbol: Role.FLOOR if role in overridden else role for symbol, role in roles.items()}
    return kept | explicit_roles


def _name_path_ends(sampled: Reading) -> tuple[ImageLayout, list[str]]:
    """Return a layout in which each unmarked end of a drawn path has a symbol, and the symbols.

    A marker in the color of the path cannot be told from it otherwise.
    """
    layout, markers = sampled.layout, sampled.markers
    if not markers.path_cells or len(markers.roles) > 1:
        return layout, []
    parsed_grid = layout.build_parsed_grid(layout.legend.roles)
    maze, grid = parsed_grid.maze, layout.grid
    is_cropped = maze.is_tiled and len(maze) != len(grid.codes)
    if is_cropped or len(parsed_grid.find_border_gaps()) + len(markers.roles) >= 2:
        return layout, []
    unmarked_cells = markers.path_cells - markers.roles.keys()
    path_cells = {cell for cell in unmarked_cells if maze.costs[cell] != SOLID}
    if not path_cells:
        return layout, []
    ends = [min(markers.roles or path_cells)]
    for _ in range(2 - len(markers.roles)):  # each end is the path's farthest cell from the last
        ends.append(max(sorted(path_cells), key=compute_distances(maze, ends[-1]).__getitem__))
    symbol_by_tile = {}
    for name, cell in zip(PATH_END_SYMBOLS, sorted(set(ends[1:])), strict=False):
        tile = cell if maze.is_tiled else _cell_to_tile(cell, maze.width)
        symbol = grid.get_symbol(tile)
        symbol_by_tile[tile] = symbol if grid.symbol_counts[symbol] == 1 else name
    return layout.with_tile_symbols(symbol_by_tile), list(symbol_by_tile.values())


def _cell_to_tile(cell: Cell, column_count: int) -> int:
    """Return the index of a thin-walled cell among tiles that include the walls."""
    row, column = divmod(cell, column_count)
    return (2 * row + 1) * (2 * column_count + 1) + 2 * column + 1


def _guess_missing_endpoint_roles(
    grid: SymbolGrid, roles: RoleBySymbol, path_ends: list[str], options: ParseOptions
) -> RoleBySymbol:
    """Give the missing endpoint roles to `path_ends` or else to symbols that occur once."""
    given = zip(ENDPOINT_ROLES, (options.start, options.target), strict=True)
    missing = [role for role, option in given if option is None and role not in roles.values()]
    lone = [name for name in roles if grid.symbol_counts[name] == 1 and roles[name] is Role.FLOOR]
    markers = [name for name in lone if name not in PATH_END_SYMBOLS]
    if len(markers) != len(missing):
        markers = [name for name in lone if name in (path_ends or lone)]
    markers.sort(key=grid.find_first_cell)
    return dict(zip(markers[:1] + markers[1:][-1:], missing, strict=False))
