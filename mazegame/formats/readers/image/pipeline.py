"""Read an image of a maze, drawn with lines or with tiles.

The pipeline classifies the colors, fits a lattice to the edges, samples all of it, chooses the
outer wall among the samples, and gives the colors roles as if they were the symbols of a text.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain, product
from math import gcd

from PIL import Image

from mazegame.formats.readers.image.approximation import MIN_ERROR, iter_approximate_readings
from mazegame.formats.readers.image.blocks import Blocks
from mazegame.formats.readers.image.color_symbols import Penalty, Reading, Reason, resolve_reading
from mazegame.formats.readers.image.colors import (
    BLURRED_SHADES,
    DARK,
    LIGHT,
    LIGHTEST,
    ClassifiedImage,
    IndexedImage,
    iter_alternative_classifications,
    iter_palette_classifications,
)
from mazegame.formats.readers.image.decoding import (
    convert_to_opaque_8_bit_image,
    decode_first_and_last_frames,
)
from mazegame.formats.readers.image.geometry import has_round_outline, straighten_image
from mazegame.formats.readers.image.lattice_fit import (
    LatticeFit,
    fit_lattices,
    iter_image_divisions,
)
from mazegame.formats.readers.image.layout import ImageLayout
from mazegame.formats.readers.image.line_walls import list_line_readings
from mazegame.formats.readers.image.native_image import (
    read_native_maze,
    reject_gameplay_feature_colors,
)
from mazegame.formats.readers.image.tile_walls import iter_tile_readings, read_exact_tiles
from mazegame.formats.readers.image.uneven_grid import is_rectilinear
from mazegame.formats.readers.image.window import crop_window_decorations
from mazegame.formats.readers.parse_options import ParseOptions, ParseResult
from mazegame.model.errors import MazeError, SizeLimitError

MAX_ERROR = 0.3  # beyond which a reading on an irregular lattice is a coincidence
BASELINE_REPETITION = 0.2  # of the rows or columns in a small maze
MAX_REPETITION = 0.5
MAX_COARSER_ERROR = 0.25
SMOOTHING_FACTOR = 4  # by which a reduction hides the steps of a curve
MAX_LAYOUT_COUNT = 12
MIN_PHOTOGRAPH_FRACTION = 0.3  # of the pixels, which are neither of the two main colors


def parse_image_frames(format_name: str, data: BytesIO, options: ParseOptions) -> ParseResult:
    """Read the maze in `data`. An animation's first and last frames must have the same walls."""
    ParseOptions(costs=options.costs).reject_symbol_options("a picture")
    results, errors = [], []
    for frame in decode_first_and_last_frames(format_name, data):
        try:
            results.append(_parse_maze_from_image_frame(frame, format_name, options))
        except MazeError as error:
            errors.append(error)
    if not results:
        raise errors[0]
    first, last = results[0].maze, results[-1].maze
    if (first.size_label, first.open_sides) != (last.size_label, last.open_sides):
        raise MazeError("its first and last frames show different mazes: save one frame as a PNG")
    return results[0]


def _parse_maze_from_image_frame(
    frame: Image.Image, format_name: str, options: ParseOptions
) -> ParseResult:
    if result := read_native_maze(frame, options):
        return result
    frame = crop_window_decorations(convert_to_opaque_8_bit_image(frame))
    image = IndexedImage(frame, format_name)
    reject_gameplay_feature_colors(image)
    pictures = list(iter_palette_classifications(image))
    wall_shades = [shade for shade in (DARK, LIGHT) if {options.wall, shade} != {DARK, LIGHT}]
    likely_readings = _iter_likely_readings(frame, pictures, wall_shades)
    other_readings = _iter_other_readings(frame, pictures[0], wall_shades)
    readings = []
    for best in likely_readings:
        readings.append(best)
        if best.is_final:
            break
    else:  # the clearest reading becomes a question
        if all(_compute_rank(reading) > MIN_ERROR for reading in readings):
            readings += other_readings
        if not readings or _has_circular_maze_outline(pictures[0]):
            raise MazeError(_describe_unreadable_image(pictures[-1]))
        # Of readings with the same walls, the first has the most specific ambiguity.
        rows = min(readings, key=_compute_rank).terrain_rows
        best = next(reading for reading in readings if reading.terrain_rows == rows)
    is_marked = best.markers.roles and not best.layout.legend.ambiguity
    if best.is_final and not is_marked and best.repetition > MAX_REPETITION:
        # Its tiles may be the pixels of coarser ones.
        readings += iter_approximate_readings(frame, pictures, wall_shades=[])
        coarser = min(readings, key=_compute_rank)
        best = coarser if coarser.error < MAX_COARSER_ERROR else best

    def list_other_layouts() -> list[ImageLayout]:
        with suppress(SizeLimitError):
            readings.extend(chain(likely_readings, other_readings))
        layouts: dict[tuple[str, bytes], ImageLayout] = {}
        for layout, *_ in (best, *sorted(readings, key=_compute_rank)):
            layouts.setdefault((layout.size_label, layout.grid.codes), layout)
        return list(layouts.values())[1:MAX_LAYOUT_COUNT]

    return resolve_reading(best, options, list_other_layouts, is_noisy=image.is_noisy)


def _iter_likely_readings(
    frame: Image.Image, pictures: list[ClassifiedImage], wall_shades: list[str]
) -> Iterator[Reading]:
    """Yield the readings on the lattices that fit `frame` best, in order of preference."""
    picture = pictures[0]
    fits = list(fit_lattices(pictures))
    blocks = Blocks(picture, fits)
    is_one_color = len(picture.image.color_counts) == 1
    if is_one_color and LIGHTEST in picture.count_pixels_by_color_class() and gcd(*frame.size) > 1:
        ambiguity = "it is blank, so nothing shows the size of its tiles"
        yield read_exact_tiles(picture, blocks.lattice, ambiguity)
        for fit in iter_image_divisions(picture):
            if fit.x.period.is_integer():
                yield read_exact_tiles(picture, fit.create_lattice(DARK).cover_image(frame))
    read_lines = partial(list_line_readings, shades=wall_shades, block_size=blocks.size)
    line_ambiguities = set()
    # Of two classifications, the one with the better fit sees more of any faint lines.
    for reading in _read_fits(sorted(fits, key=lambda fit: -fit.score), read_lines):
        is_clear = reading.error < Penalty.SLIGHT or reading.ambiguity is Reason.APPROXIMATE
        line_ambiguities |= {reading.ambiguity} if is_clear else set()
        yield reading
    # Clear lines rule out tiles, unless they are as wide as several.
    may_be_tiled = not line_ambiguities or Reason.THICK_OR_TILED in line_ambiguities
    block_ambiguity = Reason.THICK_OR_TILED if line_ambiguities else ""
    if may_be_tiled:
        fitted_readings = _read_fits(fits, iter_tile_readings)
        if blocks.are_tiles():
            if blocks.may_be_grid_lines():
                yield from fitted_readings
            yield read_exact_tiles(picture, blocks.lattice, block_ambiguity)
        yield from fitted_readings
        yield from _read_fits(fit_lattices([picture], includes_hues=True), iter_tile_readings)
    if upright := straighten_image(frame):
        variants = iter_palette_classifications(IndexedImage(upright, picture.image.format_name))
        yield from _read_fits(fit_lattices(variants), read_lines, iter_tile_readings)
    if may_be_tiled and blocks.may_be_map():
        yield read_exact_tiles(picture, blocks.lattice, block_ambiguity)
    elif blocks.are_few or (
        blocks.is_bitmap and is_rectilinear(frame.convert("L").reduce(SMOOTHING_FACTOR))
    ):
        reading = read_exact_tiles(picture, blocks.lattice)
        error = Penalty.MODERATE if blocks.are_few else 1
        yield reading.with_ambiguity("each pixel may be a tile", error)


def _compute_rank(reading: Reading) -> float:
    """Return a sort key that is lowest for the likeliest reading."""
    return reading.error + max(0, reading.repetition - BASELINE_REPETITION)


def _iter_other_readings(
    frame: Image.Image, picture: ClassifiedImage, wall_shades: list[str]
) -> Iterator[Reading]:
    """Yield readings with other wall colors and other lattices, as choices for the question."""
    variants = list(iter_alternative_classifications(picture.image))
    read_lines = partial(list_line_readings, shades=wall_shades)
    for reading in _read_fits(fit_lattices(variants), read_lines):
        yield reading.with_ambiguity("the colour of its walls is not clear", Penalty.SLIGHT)
    yield from iter_approximate_readings(frame, variants, wall_shades)
    for reading in _read_fits(iter_image_divisions(picture), iter_tile_readings):
        if reading.is_final and "mark" not in reading.layout.grid.symbol_counts:
            yield reading.with_ambiguity(Reason.CELL_SIZE, Penalty.MODERATE)


def _read_fits(
    fits: Iterable[LatticeFit], *readers: Callable[[LatticeFit], Iterable[Reading]]
) -> Iterator[Reading]:
    """Yield what each reader makes of each fit, except poor readings of an irregular fit."""
    for read, fit in product(readers, fits):
        for reading in read(fit):
            if reading.is_final or reading.error <= (1 if fit.is_regular else MAX_ERROR):
                yield reading


def _has_circular_maze_outline(picture: ClassifiedImage) -> bool:
    return any(
        has_round_outline(picture.create_mask(shades.__contains__))
        for shades in (range(BLURRED_SHADES.stop), range(BLURRED_SHADES.start, LIGHTEST + 1))
    )


def _describe_unreadable_image(picture: ClassifiedImage) -> str:
    if _has_circular_maze_outline(picture):
        return "this is a round maze, and only square cells can be read"
    counts = picture.count_pixels_by_color_class()
    other_count = sum(counts[key] for key in counts if key in BLURRED_SHADES or key > LIGHTEST)
    if other_count > MIN_PHOTOGRAPH_FRACTION * counts.total():
        return "this looks like a photograph: a maze needs flat colours and straight walls"
    return "no maze found: its walls are not on a grid of square cells, inside an outer wall"
