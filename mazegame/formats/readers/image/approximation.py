"""Approximate readings of any upright grid, which are choices for the question."""

from collections.abc import Callable, Iterator
from itertools import chain, product
from math import ceil, prod

from PIL import Image, ImageFilter, ImageStat

from mazegame.formats.readers.image.color_symbols import Reading, Reason
from mazegame.formats.readers.image.colors import (
    ClassifiedImage,
    IndexedImage,
    iter_alternative_classifications,
    iter_palette_classifications,
)
from mazegame.formats.readers.image.lattice import Axis, Box, Lattice
from mazegame.formats.readers.image.line_grid import LineGrid
from mazegame.formats.readers.image.line_walls import read_line_grid
from mazegame.formats.readers.image.tile_walls import MAX_SYMBOL_COUNT, read_exact_tiles
from mazegame.formats.readers.image.uneven_grid import (
    CELL_PIXELS,
    find_thin_lines,
    find_tile_edges,
    list_uneven_grids,
    sum_differences,
    threshold_blurred,
)
from mazegame.formats.readers.image.wall_sampling import PARTIAL, WALL, assemble_wall_tiles

NEAREST = Image.Resampling.NEAREST
CLASSIFIERS = iter_palette_classifications, iter_alternative_classifications
MAX_SIDE_PIXELS = 1400  # a larger image is reduced, for speed
MAX_ERROR = 1  # beyond which a grid is a coincidence
ERROR_SCALE = 1 / 3  # to that of the other readers' errors
MIN_ERROR = 0.03  # so that a nearly certain reading on an even lattice is preferred
RARER_COLOR_ERROR = 0.1  # for each likelier choice of the walls' color
SAMPLES_PER_SIDE = 7  # of a tile; the outermost are ignored, since they may be grid lines
LINE_PIXELS = 2  # in a warped image, as are the next two
DRIFT_PIXELS = 1.5  # by which a wall may be off its line
WALL_RADIUS = 2  # along a wall, which keeps clear of the walls that cross it
INTERIOR_RADIUS = 0.3  # of a cell, which no wall reaches
# From the part of a wall's length that is drawn, which is at most 255, to its flags.
WALL_TABLE = [WALL * (level >= 190) | PARTIAL * (110 <= level < 240) for level in range(256)]


def iter_approximate_readings(
    frame: Image.Image, pictures: list[ClassifiedImage], wall_shades: list[str]
) -> Iterator[Reading]:
    """Yield the plausible readings of `frame` as tiles, and of each of `pictures` as lines."""
    factor = ceil(max(frame.size) / MAX_SIDE_PIXELS)
    for reading in chain(
        _iter_tile_readings(
            (frame.convert("RGB") if frame.mode == "P" else frame).reduce(factor),
            pictures[0].image.format_name,
        ),
        _iter_line_readings(pictures, wall_shades, factor),
    ):
        if reading.error + reading.repetition <= MAX_ERROR:
            error = MIN_ERROR + ERROR_SCALE * reading.error
            yield reading._replace(ambiguity=Reason.APPROXIMATE, error=error, is_final=False)


def _iter_tile_readings(frame: Image.Image, format_name: str) -> Iterator[Reading]:
    """Give each tile its median color. The error includes what a redrawing fails to restore."""
    for grid in list_uneven_grids(frame.convert("L"), find_tile_edges):
        frame = frame.convert("RGB")
        width, height = size = len(grid.xs) - 1, len(grid.ys) - 1
        samples = grid.warp(frame, NEAREST)
        samples = samples.resize((SAMPLES_PER_SIDE * width, SAMPLES_PER_SIDE * height), NEAREST)
        tiles = samples.filter(ImageFilter.MedianFilter(SAMPLES_PER_SIDE - 2)).resize(size, NEAREST)
        blank = Image.new("RGB", size, tuple(ImageStat.Stat(tiles).median))
        warped = grid.warp(frame, Image.Resampling.BOX)
        residual, total = (
            sum_differences(warped, other.resize(warped.size, NEAREST)) for other in (tiles, blank)
        )
        image = IndexedImage(tiles, format_name)
        lattice = Lattice(Axis(0, 1, 1, width), Axis(0, 1, 1, height))
        for classify, is_cropped in product(CLASSIFIERS, (True, False)):
            reading = read_exact_tiles(next(classify(image)), lattice, is_cropped=is_cropped)
            if len(reading.layout.grid.symbol_counts) <= MAX_SYMBOL_COUNT:
                yield reading._replace(error=residual / max(1, total) + 1 - grid.coverage)


def _iter_line_readings(
    pictures: list[ClassifiedImage], shades: list[str], factor: int
) -> Iterator[Reading]:
    """Take lines for walls. The error includes whatever is drawn inside the cells."""
    for (index, picture), shade in product(enumerate(pictures), shades):
        lines = picture.create_line_mask(shade).reduce(factor)
        if ImageStat.Stat(lines).median[0]:  # so `shade` is the background
            continue
        for grid in list_uneven_grids(lines, find_thin_lines):
            axis = Axis(CELL_PIXELS + LINE_PIXELS / 2, CELL_PIXELS, CELL_PIXELS - LINE_PIXELS)
            lattice = Lattice(axis, axis).select_cells(
                Box(0, 0, len(grid.xs) - 1, len(grid.ys) - 1)
            )
            levels = grid.warp(lines, Image.Resampling.BOX, margin=1)
            mask = threshold_blurred(levels, (0, 0), 1)
            image = picture.image.with_indexes(grid.warp(picture.image.indexes, NEAREST, margin=1))
            if line_grid := LineGrid.crop_to_outer_wall(
                picture._replace(image=image), shade, mask, lattice, _sample_walls(mask, lattice)
            ):
                interior_area = (2 * INTERIOR_RADIUS * axis.cell_size) ** 2
                residual = interior_area * sum(lattice.measure_centers(levels, INTERIOR_RADIUS))
                error = residual / max(1, ImageStat.Stat(levels).sum[0]) + 1 - grid.coverage
                reading = read_line_grid(line_grid)
                error += len(reading.markers.path_cells) / prod(lattice.size) / 2
                yield reading.with_ambiguity("", error + RARER_COLOR_ERROR * index)


def _sample_walls(mask: Image.Image, lattice: Lattice) -> Image.Image:
    """Return tiles of flags, in which a wall is a line that is drawn along most of its length."""
    width, height = (count + 1 for count in lattice.size)
    padded = lattice.select_cells(Box(0, 0, width, height))

    def sample_lines(orient: Callable[[float, float], tuple[float, float]]) -> bytes:
        """`orient` converts distances along and across a line to x and y."""
        band = threshold_blurred(mask, orient(0, DRIFT_PIXELS), 1)
        lengths = band.filter(ImageFilter.BoxBlur(orient(WALL_RADIUS, 0)))
        center = orient(lattice.x.cell_size / 2, -LINE_PIXELS / 2)
        return padded.sample_at_offset(lengths, *center).point(WALL_TABLE).tobytes()

    above, left = sample_lines(lambda x, y: (x, y)), sample_lines(lambda y, x: (x, y))
    return assemble_wall_tiles(above, left, bytes(width * height), width)
