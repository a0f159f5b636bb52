"""Conversion of a symbol grid, in which each symbol is one tile, to a maze."""

from functools import partial
from math import ceil

from mazegame.formats.readers.parse_options import AmbiguityReason, ParseOptions, ParseResult
from mazegame.formats.readers.symbols.ambiguity import Ambiguity, resolve_ambiguity
from mazegame.formats.readers.symbols.endpoints import (
    IS_OPEN_TABLE,
    ParsedGrid,
    find_border_gaps,
    find_marker_cells_within_limit,
)
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.roles import (
    BLANK_SYMBOLS,
    MARKER_SYMBOLS,
    Role,
    RoleBySymbol,
    list_symbols_with_role,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.formats.readers.symbols.symbol_mask import has_wall_border, slice_borders
from mazegame.formats.readers.symbols.tile_legend import infer_legend
from mazegame.model.grid.layers import Layer, make_byte_translation_table, or_layers, split_rows
from mazegame.model.grid.maze import FLOOR, SOLID, Maze, validate_size_limit

# A tile code is one of these, a digit for a cost, a space, or a dot for any other floor.
TILE_BY_ROLE = {Role.WALL: "#", Role.START: "P", Role.TARGET: "T", Role.EXIT: "E"}
WALL_TILE = ord("#")
COST_BY_TILE_TABLE = make_byte_translation_table(
    lambda tile: SOLID if tile == WALL_TILE else tile - ord("0") if tile in b"123456789" else FLOOR
)
# With fewer than these, tiles may be paired or spaced by chance.
MIN_WALL_PAIRS = 12
MIN_SPACED_SYMBOLS = 8
MAX_SPACED_BY_CHANCE = 20  # symbols times columns, below which the user is not even asked


def parse_tile_grid(
    grid: SymbolGrid, metadata: Metadata, options: ParseOptions, ambiguity: AmbiguityReason
) -> ParseResult:
    """Parse `grid`. `ambiguity` is the caller's reason to ask, which explicit options override."""
    validate_size_limit(grid.width, grid.height, is_tiled=True)
    legend = infer_legend(grid, options, metadata)
    is_settled = options.wall is not None or options.has_both_endpoints
    if ambiguity and not is_settled and Role.COST not in legend.roles.values():
        legend = legend._replace(ambiguity=ambiguity, is_layout_uncertain=True)
    build_grid = partial(_build_tile_grid, grid, legend.format_name)
    return resolve_ambiguity(Ambiguity(grid, legend, build_grid, metadata, options))


def get_tile_code(symbol: str, role: Role) -> int:
    floor_tile = " " if symbol == " " else "."
    return ord(symbol if role is Role.COST else TILE_BY_ROLE.get(role, floor_tile))


def _build_tile_grid(grid: SymbolGrid, format_name: str, roles: RoleBySymbol) -> ParsedGrid:
    rows = grid.translate_to_rows({name: get_tile_code(name, roles[name]) for name in roles})
    is_matrix = all(symbol.lstrip("-").isdigit() for symbol in list(grid.symbol_counts)[:2])
    description = format_name or ("matrix" if is_matrix else "picture")
    if Role.COST in roles.values():
        description += " of costs"
    if walls := list_symbols_with_role(roles, Role.WALL):
        description += ", wall " + " ".join(wall.strip() or "space" for wall in walls)
    return build_grid_from_tiles(strip_outer_margin(rows) if " " in roles else rows, description)


def build_grid_from_tiles(rows: list[bytes], format_description: str) -> ParsedGrid:
    tiles = b"".join(rows)
    maze = Maze(len(rows[0]), len(rows), is_tiled=True)
    maze.costs = bytearray(tiles.translate(COST_BY_TILE_TABLE))
    maze.connect_floor_cells()

    def find_gaps() -> list[range]:
        openings = [side.translate(IS_OPEN_TABLE) for side in slice_borders(maze.costs, maze.width)]
        return find_border_gaps(maze, openings) if maze.has_outer_wall else []

    starts, targets, exits = (find_marker_cells_within_limit(letter, tiles) for letter in b"PTE")
    return ParsedGrid(maze, format_description, find_gaps, starts, targets, exits)


def strip_outer_margin(rows: list[bytes]) -> list[bytes]:
    """Remove the spaces outside an outer wall, which would otherwise be a path round the maze."""
    walled_rows = [y for y, row in enumerate(rows) if WALL_TILE in row]
    if not walled_rows:
        return rows
    top = walled_rows[0]
    bottom = walled_rows[-1] + 1
    left = min(rows[y].find(WALL_TILE) for y in walled_rows)
    right = max(rows[y].rfind(WALL_TILE) for y in walled_rows) + 1
    inside = [row[left:right] for row in rows[top:bottom]]
    sides = (row[:left] + row[right:] for row in rows[top:bottom])
    outside = b"".join([*rows[:top], *rows[bottom:], *sides])
    has_floor = any(row.strip(b"#") for row in inside)
    if not outside or b"." in outside or not has_floor or not has_wall_border(inside, WALL_TILE):
        return rows
    if not outside.strip():
        return inside
    # Markers stand outside the gaps: keep them, and fill the rest of the margin with wall.
    filled = [row.replace(b" ", b"#") for row in rows]
    for y, row in enumerate(inside, top):
        filled[y] = filled[y][:left] + row + filled[y][right:]
    return filled


def collapse_wide_tiles(grid: SymbolGrid) -> tuple[SymbolGrid, AmbiguityReason]:
    """Return `grid` with one column per tile, if tiles are spaced or are two or three wide."""
    if {"0", "1", " "}.intersection(grid.symbol_counts) == {"0", "1"}:
        return grid, ""
    left, right = planes = _split_into_wide_tile_planes(grid, 2)
    if not set(right.symbol_counts) <= set(" ╲╱"):
        merged = _merge_wide_tile_planes(planes)
        return merged or _merge_wide_tile_planes(_split_into_wide_tile_planes(grid, 3)) or grid, ""
    symbol_count = len(left.codes) - left.symbol_counts.get(" ", 0)
    has_floor_symbol = left.symbol_counts.keys() & {*".•"} or len(_list_terrain_symbols(left)) > 1
    if has_floor_symbol or symbol_count >= MIN_SPACED_SYMBOLS:
        return left, ""
    may_be_spaced = symbol_count > 2 and symbol_count * grid.width > MAX_SPACED_BY_CHANCE
    return grid, "every other column is blank: type dots for floor" if may_be_spaced else ""


def _list_terrain_symbols(grid: SymbolGrid) -> list[str]:
    return [symbol for symbol in grid.symbol_counts if symbol not in BLANK_SYMBOLS + MARKER_SYMBOLS]


def _split_into_wide_tile_planes(grid: SymbolGrid, tile_width: int) -> list[SymbolGrid]:
    """Return one plane for the first character of each tile, one for the second, and so on."""
    width = ceil(grid.width / tile_width)
    space = bytes([grid.symbol_names.index(" ")])
    rows = split_rows(grid.codes, grid.width)
    codes = b"".join(row.ljust(width * tile_width, space) for row in rows)
    planes = (codes[x::tile_width] for x in range(tile_width))
    return [grid.with_resampled_columns(plane, width, tile_width) for plane in planes]


def _merge_wide_tile_planes(planes: list[SymbolGrid]) -> SymbolGrid | None:
    """Merge `planes` if all have the same walls. A marker may be in any of them, or in all."""
    first, *others = planes
    terrain = _list_terrain_symbols(first)
    if not terrain or len(first.symbol_counts) == 1:
        return None
    wall = terrain[0]
    wall_mask = first.create_mask([wall])
    codes = bytearray(first.codes)
    for plane in others:
        # The rest of a wall may be another character, as in [].
        matches = (item for item in plane.symbol_counts if plane.create_mask([item]) == wall_mask)
        plane_wall = next(matches, " ")
        if plane_wall in BLANK_SYMBOLS or (
            plane_wall != wall and plane_wall in first.symbol_counts
        ):
            return None
        for symbol in set(plane.symbol_counts) - {plane_wall, *BLANK_SYMBOLS}:
            mask = plane.create_mask([symbol])
            compatible = first.create_mask([symbol, *BLANK_SYMBOLS])
            if or_layers(mask, compatible) != compatible:
                return None
            if mask != first.create_mask([symbol]):  # skips a floor, which has too many tiles
                for cell in find_marker_cells_within_limit(1, mask):
                    codes[cell] = plane.codes[cell]
    if wall != "█" and not _has_horizontally_widened_walls(
        split_rows(wall_mask, first.width), len(planes)
    ):
        return None
    return first.with_resampled_columns(bytes(codes), first.width, 1)


def _has_horizontally_widened_walls(wall_rows: list[Layer], scale: int) -> bool:
    """Return whether the walls are widened neither by chance nor by scaling in both directions."""
    is_scaled = wall_rows[::scale] == wall_rows[1::scale] == wall_rows[scale - 1 :: scale]
    pair_count = sum(row.count(b"\1\0") for row in wall_rows)
    min_count = 1 if has_wall_border(wall_rows, 1) else MIN_WALL_PAIRS
    return pair_count >= min_count and not is_scaled
