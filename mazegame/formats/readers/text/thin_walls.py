"""The reader for drawings of thin walls between posts."""

import re
from functools import partial
from itertools import zip_longest
from math import gcd

from mazegame.formats.readers.parse_options import ParseOptions, ParseResult
from mazegame.formats.readers.source_lines import SourceLine
from mazegame.formats.readers.symbols.ambiguity import Ambiguity, resolve_ambiguity
from mazegame.formats.readers.symbols.cell_walls import (
    build_grid_from_openings,
    has_micromouse_contest_layout,
    set_micromouse_endpoints,
)
from mazegame.formats.readers.symbols.endpoints import ParsedGrid
from mazegame.formats.readers.symbols.metadata import parse_metadata
from mazegame.formats.readers.symbols.roles import (
    BLANK_SYMBOLS,
    COST_DIGITS,
    MARKER_SYMBOLS,
    Role,
    RoleBySymbol,
    assign_marker_roles,
    get_explicit_endpoint_roles,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, build_symbol_grid
from mazegame.formats.readers.symbols.tile_grid import get_tile_code
from mazegame.formats.readers.text.margins import GridBlock
from mazegame.formats.readers.text.wall_strokes import (
    BOX_POSTS,
    HEAVY_HORIZONTAL_STROKES,
    HEAVY_POSTS,
    HEAVY_VERTICAL_STROKES,
    HORIZONTAL_STROKES,
    POSTS,
    VERTICAL_STROKES,
    has_post_or_bar_at_either_end,
    is_horizontal_wall_line,
)
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import make_byte_translation_table, or_layers
from mazegame.model.grid.maze import FLOOR, SOLID, Cell, Maze, validate_size_limit

ASCII_PATH_SYMBOLS = "*/\\"
NATIVE_CELL_WIDTH = 4
NATIVE_CELL_HEIGHT = 2
POSSIBLE_WALL_CODE = ord("?")  # an unknown symbol, which is an error if it is on a lattice line
NOT_HORIZONTAL_TABLE = make_byte_translation_table(lambda code: code != ord("-"))
NOT_VERTICAL_TABLE = make_byte_translation_table(lambda code: code != ord("|"))
COST_BY_CODE_TABLE = make_byte_translation_table(lambda code: SOLID if code == ord("#") else FLOOR)


class MalformedWallsError(MazeError):
    """Lines that resemble thin walls but do not fit a lattice."""

    def __init__(self, line: SourceLine, fault: str) -> None:
        super().__init__(f"{line.location} {fault}")


class ThinWallDrawing:
    """Rows of `+`, `-`, `|`, `#`, spaces and tile codes, on the lattice that the posts define."""

    def __init__(self, rows: list[bytes], lines: list[SourceLine]) -> None:
        self.lines = lines
        self.left = rows[0].find(b"+")
        self.right = rows[0].rfind(b"+")
        self.row_length = max(map(len, rows))
        self.rows = [row.ljust(self.row_length) for row in rows]
        self.cell_width = self.right - self.left
        self.cell_height = 0
        for y, row in enumerate(self.rows):
            if b"+" in row or b"-" in row:
                self.cell_height = gcd(self.cell_height, y)
            if self.cell_width < 2 or row.count(b"+") != self._get_post_columns(row).count(b"+"):
                offsets = (post.start() - self.left for post in re.finditer(rb"\+", row))
                self.cell_width = gcd(self.cell_width, *offsets)
            if self.cell_width < 2 or self.cell_height == 1:
                raise self._create_error(y, "has posts that are out of step with the others")

    def adjust_cell_size_for_hidden_posts(self) -> None:
        """Assume the native cell size where box-drawing, with no posts along walls, may hide it."""
        has_only_corners = 1 in self.size_in_cells
        is_multiple = (
            self.cell_width % NATIVE_CELL_WIDTH == self.cell_height % NATIVE_CELL_HEIGHT == 0
        )
        if is_multiple and (has_only_corners or self.cell_width != 2 * self.cell_height):
            self.cell_width = NATIVE_CELL_WIDTH
            self.cell_height = NATIVE_CELL_HEIGHT

    @property
    def size_in_cells(self) -> tuple[int, int]:
        return (self.right - self.left) // self.cell_width, (len(self.rows) - 1) // self.cell_height

    def to_parsed_grid(self, format_description: str) -> ParsedGrid:
        width, height = self.size_in_cells
        maze = Maze(width, height)
        for y, row in enumerate(self.rows):
            post_columns = self._get_post_columns(row)
            if any(row.count(code) != post_columns.count(code) for code in b"|+"):
                raise self._create_error(y, "has a wall that is not in line with the posts")
            if POSSIBLE_WALL_CODE in (post_columns if y % self.cell_height else row):
                raise self._create_error(y, "has an unknown symbol in place of a wall")
        wall_ys = range(0, height * self.cell_height + 1, self.cell_height)
        open_above = list(map(self._read_gaps_in_horizontal_wall, wall_ys))
        open_left = list(map(self._read_gaps_in_vertical_walls, wall_ys[:-1]))
        if any(b"#" in row for row in self.rows):
            self._fill_solid_cells(maze)
        parsed_grid = build_grid_from_openings(maze, open_above, open_left, format_description)
        markers = self._find_markers_and_cost_digits()
        for cell, marker in markers.items():
            maze.require_floor_cell(maze.cell_to_position(cell), "the marker at")
            if marker.isdigit():
                maze.costs[cell] = int(marker)
        starts, targets, exits = (
            sorted(x for x in markers if markers[x] == code) for code in "PTE"
        )
        parsed_grid = parsed_grid._replace(drawn_size=(len(self.rows), self.row_length))
        return parsed_grid._replace(starts=starts, targets=targets, exits=exits)

    def _fill_solid_cells(self, maze: Maze) -> None:
        maze.costs = bytearray()
        for y, row in enumerate(self.rows):
            costs = row[self.left + 1 : self.right : self.cell_width].translate(COST_BY_CODE_TABLE)
            solid_count = costs.count(SOLID) if y % self.cell_height else 0
            if row.count(b"#") != solid_count * (self.cell_width - 1):
                raise self._create_error(y, "has a # or █ that does not fill a cell")
            if y % self.cell_height == 1:
                maze.costs += costs

    def _find_markers_and_cost_digits(self) -> dict[Cell, str]:
        """Return the markers and cost digits. One on a wall or outside goes to the nearest cell."""
        width, height = self.size_in_cells
        markers: dict[Cell, str] = {}
        for y, text in enumerate(self.rows):
            for match in re.finditer(b"[PTE1-9]", text if text.strip(b"+-|# ") else b""):
                row = min(max(0, (y - 1) // self.cell_height), height - 1)
                column = min(max(0, (match.start() - self.left - 1) // self.cell_width), width - 1)
                marker = match[0].decode()
                if markers.setdefault(row * width + column, marker) != marker:
                    raise self._create_error(y, "has two markers in one cell")
        return markers

    def _create_error(self, y: int, fault: str) -> MalformedWallsError:
        return MalformedWallsError(self.lines[y], fault)

    def _get_post_columns(self, row: bytes) -> bytes:
        return row[self.left : self.right + 1 : self.cell_width]

    def _read_gaps_in_horizontal_wall(self, y: int) -> bytes:
        """Return, for each cell, whether line `y` has no wall there."""
        row = self.rows[y].translate(NOT_HORIZONTAL_TABLE)
        row = row[self.left : self.right]
        parts = [row[x :: self.cell_width] for x in range(1, self.cell_width)]
        middle = parts[len(parts) // 2]
        if parts[0] != parts[-1] or any(or_layers(part, middle) != part for part in parts):
            raise self._create_error(y, "has a wall that is only partly drawn")
        return middle

    def _read_gaps_in_vertical_walls(self, y: int) -> bytes:
        """Return, for each post in line `y`, whether there is no wall below it."""
        first, *others = (
            self._get_post_columns(row).translate(NOT_VERTICAL_TABLE)
            for row in self.rows[y + 1 : y + self.cell_height]
        )
        if any(other != first for other in others):
            raise self._create_error(y + 2, "has walls that disagree with the line above")
        return first


def parse_thin_walls(block: GridBlock, options: ParseOptions) -> ParseResult:
    rows, stray_rows = _trim_to_walls_merging_markers(block.rows)
    grid = build_symbol_grid(rows, block.indent)
    counts = grid.symbol_counts
    corner = next(symbol for symbol in rows[0].text if symbol in POSTS)
    strokes = _map_strokes_to_ascii_codes(corner)
    build_grid = partial(_build_thin_wall_grid, grid, rows, corner, strokes)
    if stray_rows:
        build_grid(dict.fromkeys(counts, Role.FLOOR))  # reports a size past the limit first
        raise MalformedWallsError(stray_rows[0], "has no outer wall beyond it")
    floors = [*strokes, *BLANK_SYMBOLS]
    if counts.get("*", 0) > 1 or {"P", "T"} <= set(counts):
        floors += ASCII_PATH_SYMBOLS
    roles = dict.fromkeys(floors, Role.FLOOR)
    if options.costs:
        roles |= dict.fromkeys(COST_DIGITS, Role.COST)
    roles |= get_explicit_endpoint_roles(options, grid)
    markers = [symbol for symbol in counts if symbol in MARKER_SYMBOLS and symbol not in roles]
    legend = assign_marker_roles(grid, roles, options, markers)
    legend.roles.update(dict.fromkeys(legend.unknown_symbols, Role.FLOOR))
    metadata = parse_metadata(block.metadata_lines)
    ambiguity = Ambiguity(grid, legend, build_grid, metadata, options, frozenset(strokes))
    return resolve_ambiguity(ambiguity)


def _trim_to_walls_merging_markers(
    rows: list[SourceLine],
) -> tuple[list[SourceLine], list[SourceLine]]:
    """Return the rows between the outer walls, with markers moved into gaps, and any beyond."""
    wall_ys = [y for y, row in enumerate(rows) if is_horizontal_wall_line(row.text)] or [0]
    if len(wall_ys) == 1:
        raise MalformedWallsError(rows[wall_ys[0]], "is the only line of walls")
    inside = rows[wall_ys[0] : wall_ys[-1] + 1]
    stray_rows = []
    for edge, outside in ((0, rows[: wall_ys[0]]), (-1, rows[wall_ys[-1] + 1 :])):
        for row in outside:
            pairs = list(zip_longest(inside[edge].text, row.text, fillvalue=" "))
            if all(" " in pair for pair in pairs):
                inside[edge] = inside[edge].with_text("".join(map(max, pairs)))
            elif has_post_or_bar_at_either_end(row.text):
                stray_rows.append(row)
    return inside, stray_rows


def _map_strokes_to_ascii_codes(corner: str) -> dict[str, int]:
    """Map each stroke to its ASCII code. Heavy strokes draw a path unless `corner` is heavy too."""
    heavy = {HEAVY_HORIZONTAL_STROKES: "-", HEAVY_VERTICAL_STROKES: "|", HEAVY_POSTS: "+"}
    groups = heavy if corner in HEAVY_POSTS else dict.fromkeys(heavy, " ")
    groups |= {HORIZONTAL_STROKES: "-", VERTICAL_STROKES: "|", "#█": "#"}
    groups[f"{BOX_POSTS}+{corner}"] = "+"
    return {symbol: ord(code) for symbols, code in groups.items() for symbol in symbols}


def _build_thin_wall_grid(
    grid: SymbolGrid,
    lines: list[SourceLine],
    corner: str,
    strokes: dict[str, int],
    roles: RoleBySymbol,
) -> ParsedGrid:
    codes = {
        symbol: POSSIBLE_WALL_CODE if role is Role.WALL else get_tile_code(symbol, role)
        for symbol, role in roles.items()
        if role is not Role.FLOOR
    }
    drawing = ThinWallDrawing(grid.translate_to_rows(codes | strokes, ord(" ")), lines)
    is_box_drawing = corner not in "+o"
    if is_box_drawing:
        drawing.adjust_cell_size_for_hidden_posts()
    validate_size_limit(*drawing.size_in_cells, is_tiled=False)
    style = "box-drawing" if is_box_drawing else f"{corner}-|"
    parsed_grid = drawing.to_parsed_grid(f"thin walls, {style}")
    is_micromouse = has_micromouse_contest_layout(parsed_grid)
    return set_micromouse_endpoints(parsed_grid) if is_micromouse else parsed_grid
