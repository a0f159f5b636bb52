"""The reader for MovingAI benchmark maps, whose symbols have fixed roles."""

import re

from mazegame.formats.readers.parse_options import ParseOptions, ParseResult, get_endpoint_position
from mazegame.formats.readers.source_lines import SourceLine
from mazegame.formats.readers.symbols.ambiguity import resolve_endpoints
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, build_symbol_grid
from mazegame.formats.readers.symbols.tile_grid import build_grid_from_tiles
from mazegame.model.errors import MazeError, Option

OBSTACLES = "@OT"
LAND = ".GS"
WATER = "W"


def parse_movingai_map(lines: list[SourceLine], options: ParseOptions) -> ParseResult:
    options._replace(wall=None).reject_symbol_options("a MovingAI map")
    lines = [line.with_text(line.text.strip()) for line in lines if line.text.strip()]
    map_index = next((index for index, line in enumerate(lines) if line.text == "map"), None)
    header = " ".join(line.text for line in lines[:map_index])
    sizes = dict(re.findall(r"(height|width) +(\d{1,9})\b", header))
    if map_index is None or len(sizes) < 2:
        raise MazeError("a MovingAI map needs its height, width and map lines")
    width = int(sizes["width"])
    height = int(sizes["height"])
    rows = lines[map_index + 1 :]
    if len(rows) != height or not rows:
        raise MazeError(f"the header says {height} rows, but there are {len(rows)}")
    for row in rows:
        if len(row.text) != width:
            raise MazeError(
                f"{row.location} has {len(row.text)} tiles, but the header says {width}"
            )
    grid = build_symbol_grid(rows)
    walls = options.wall or _select_impassable_symbols(grid, options)
    for symbol in grid.symbol_counts:
        if symbol not in OBSTACLES + LAND + WATER + walls:
            raise MazeError(grid.describe_unknown_symbol(symbol))
    tiles = grid.translate_to_rows(dict.fromkeys(walls, ord("#")), ord("."))
    parsed_grid = build_grid_from_tiles(tiles, f"MovingAI map, walls {walls}")
    return resolve_endpoints(parsed_grid, Metadata(), options)


def _select_impassable_symbols(grid: SymbolGrid, options: ParseOptions) -> str:
    """Return the symbols that no path between the endpoints in `options` can enter.

    Water cannot be entered from land, so a path stays on the terrain of its endpoints.
    """
    endpoint_symbols = {
        grid.get_symbol(row * grid.width + column)
        for row, column in filter(None, map(get_endpoint_position, (options.start, options.target)))
        if 0 <= row < grid.height and 0 <= column < grid.width
    }
    if WATER in endpoint_symbols and not endpoint_symbols.isdisjoint(LAND):
        raise MazeError(
            t"one end is on water and the other on land, and a maze has no one-way shore:"
            t" put both on the same terrain, or give {Option('wall', OBSTACLES)} to cross both ways"
        )
    is_on_water = WATER in endpoint_symbols or grid.symbol_counts.keys().isdisjoint(LAND)
    return OBSTACLES + (LAND if is_on_water else WATER)
