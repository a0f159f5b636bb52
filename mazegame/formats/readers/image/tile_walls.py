"""Read an image whose walls are squares as wide as its passages."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress
from math import dist

from PIL import Image

from mazegame.formats.readers.image.color_symbols import LayoutBuilder, Penalty, Reading, Reason
from mazegame.formats.readers.image.colors import (
    DARK,
    LIGHT,
    MAX_SYMBOL_DISTANCE,
    ClassifiedImage,
    Color,
    name_color,
)
from mazegame.formats.readers.image.lattice import Axis, Box, Lattice
from mazegame.formats.readers.image.lattice_fit import LatticeFit
from mazegame.formats.readers.image.tile_bounds import MazeBounds, choose_bounds, infer_wall_shade
from mazegame.formats.readers.image.tile_grid import MIN_SHARP_TILE_PIXELS, Code, TileGrid
from mazegame.formats.readers.image.verification import verify_colors
from mazegame.formats.readers.symbols.endpoints import find_marker_cells_within_limit
from mazegame.formats.readers.symbols.roles import Role, SymbolLegend
from mazegame.model.grid.maze import validate_size_limit

MIN_TILE_BAND_FRACTION = 0.44  # of the period; a narrower band is a grid line
MIN_SIDE_TILES = 4
MAX_MIXED_FRACTION = 0.05  # of the tiles, which hold letters or sprites
MIN_SHADE_FRACTION = 0.05  # of the tiles, for each of wall and floor
MIN_GRID_LINE_FRACTION = 0.9  # of the pairs of tiles
MAX_CHANCE_SIDE_TILES = 32  # so few tiny tiles may fit a lattice by chance
TINY_TILES_ERROR = 0.25  # above that of reading each pixel as a tile
MIN_IRREGULAR_TILE_PIXELS = 3  # any drawing has fairly plain tiles of fewer
MAX_SYMBOL_COUNT = 14  # more, on an irregular lattice, are the colors of a photograph


def iter_tile_readings(fit: LatticeFit) -> Iterator[Reading]:
    """Yield the reading in which both bands of a period are tiles, then that of the wider band."""
    bands = zip(fit.create_lattice(DARK), fit.create_lattice(LIGHT), strict=True)
    wide = [max(axes, key=lambda axis: axis.cell_size) for axes in bands]
    split = [
        Axis(axis.start - (axis.period / 2 - axis.cell_size) / 2, axis.period / 2, axis.period / 2)
        if axis.line_width > MIN_TILE_BAND_FRACTION * axis.period
        or (fit.is_regular and axis.period < 2 * MIN_SHARP_TILE_PIXELS)
        else axis
        for axis in wide
    ]
    for axes in dict.fromkeys([Lattice(*split), Lattice(*wide)]):
        lattice = axes.cover_image(fit.picture.image.indexes)
        if lattice.is_nearly_square and min(lattice.size) >= MIN_SIDE_TILES:
            yield from filter(None, [_read_fitted_tiles(fit, lattice)])


def read_exact_tiles(
    picture: ClassifiedImage, lattice: Lattice, ambiguity: str = "", *, is_cropped: bool = True
) -> Reading:
    """Return the maze among tiles that each have one color, and so need no validation."""
    grid = TileGrid.sample_centers(picture, lattice)
    bounds = (
        choose_bounds(grid, is_exact=True) if is_cropped else MazeBounds(Box(0, 0, *lattice.size))
    )
    return _build_reading(grid.crop(bounds.box), bounds)._replace(ambiguity=ambiguity)


def _read_fitted_tiles(fit: LatticeFit, lattice: Lattice) -> Reading | None:
    """Return the maze on `lattice`, or None. It is ambiguous unless its tiles are plain."""
    if lattice.x.period < MIN_IRREGULAR_TILE_PIXELS and not fit.is_regular:
        return None
    grid = TileGrid.sample_areas(fit.picture, lattice)
    bounds = choose_bounds(grid, is_exact=False)
    grid = grid.crop(bounds.box)
    fractions = [count / bounds.box.area for count in grid.codes.histogram()[: len(Code)]]
    if min(bounds.box.size) < MIN_SIDE_TILES or sorted(fractions)[-2] <= MIN_SHADE_FRACTION:
        return None
    if lattice.x.period < MIN_SHARP_TILE_PIXELS:
        reading = _build_reading(grid.restore_blurred_posts(), bounds)
        is_likely = fit.is_regular and min(bounds.box.size) > MAX_CHANCE_SIDE_TILES
        error = 0 if is_likely else TINY_TILES_ERROR
        return reading.with_ambiguity("its tiles are under 3 pixels wide", error)
    reading = _build_reading(grid, bounds)
    mixed = fractions[Code.MIXED]
    if not fit.is_regular and len(reading.layout.grid.symbol_counts) > MAX_SYMBOL_COUNT:
        return None
    minority = sorted(fractions[: Code.MIXED if fit.includes_hues else Code.OTHER])[-2]
    lines = grid.measure_grid_line_fraction()
    lines = 0 if lines >= MIN_GRID_LINE_FRACTION else lines
    if minority <= MIN_SHADE_FRACTION or max(mixed, lines) > MAX_MIXED_FRACTION:
        errors = mixed / (mixed + max(minority, MIN_SHADE_FRACTION)), min(lines, 1 - lines)
        reading = reading.with_ambiguity("its tiles are not all of plain colours", max(errors))
    centers = grid.lattice.sample(fit.picture.image.indexes).tobytes()
    dark_centers = bytes(compress(centers, reading.layout.grid.create_mask([DARK])))
    if reason := verify_colors(fit.picture, grid.lattice, reading.markers, dark_centers):
        reading = reading.with_ambiguity(reason, Penalty.MODERATE)
    if fit.has_many_edges_outside(grid.lattice):
        reading = reading.with_ambiguity(Reason.OTHER_CONTENT, Penalty.MODERATE)
    return reading


def _build_reading(grid: TileGrid, bounds: MazeBounds) -> Reading:
    """Give each tile of `grid`, which is cropped to `bounds`, a symbol and a role."""
    validate_size_limit(*grid.lattice.size, is_tiled=True)
    markers = grid.detect_markers()
    builder = LayoutBuilder(grid.picture, grid.codes.tobytes(), grid.codes.width, markers)
    mixed_cells = find_marker_cells_within_limit(Code.MIXED, builder.codes)
    builder.add_symbol_per_cell("mark", mixed_cells)
    _add_color_symbols(builder, grid, grid.select_colored_tiles(markers.path_cells))
    layout = builder.build_layout()
    symbols, roles = layout.grid, builder.roles
    others = [name for name in symbols.symbol_counts if name not in (DARK, LIGHT)]
    unknown = [name for name in others if roles[name] is Role.FLOOR]
    if unknown and LIGHT not in symbols.symbol_counts:  # the floor is a hue, as in a plot
        markers, unknown = markers._replace(path_cells=set()), unknown[1:]
    path_counts = Counter(map(symbols.get_symbol, markers.path_cells - set(mixed_cells)))
    unknown = [name for name in unknown if path_counts[name] < symbols.symbol_counts[name]]
    _, wall, ambiguity = bounds
    alternative = (LIGHT if wall == DARK else DARK) if wall and ambiguity else ""
    if not wall:
        wall, shade_ambiguity = infer_wall_shade(symbols, others)
        ambiguity = ambiguity or shade_ambiguity
    reason = ambiguity or (symbols.describe_unknown_symbol(unknown[0]) if unknown else "")
    legend = SymbolLegend(roles | {wall: Role.WALL}, reason, alternative_wall=alternative)
    return Reading(layout._replace(legend=legend, may_have_margin=bool(ambiguity)), markers)


def _add_color_symbols(builder: LayoutBuilder, grid: TileGrid, mask: Image.Image) -> None:
    """Give the tiles in `mask` the symbols of their colors. Similar colors share a symbol."""
    picture = grid.picture
    indexes = grid.lattice.sample(picture.image.indexes)
    selected = compress(
        *(image.crop(mask.getbbox() or (0, 0, 0, 0)).tobytes() for image in (indexes, mask))
    )
    code_by_color: dict[Color, int] = {}
    table = [0] * len(picture.classes)
    for index, _ in Counter(selected).most_common():
        color = picture.image.palette[index]
        similar = [known for known in code_by_color if dist(known, color) <= MAX_SYMBOL_DISTANCE]
        if not similar:
            code_by_color[color] = len(builder.roles)
            builder.add_symbol(name_color(color), [])
        table[index] = code_by_color[similar[0] if similar else color]
    builder.codes = Image.composite(indexes.point(table), grid.codes, mask).tobytes()
