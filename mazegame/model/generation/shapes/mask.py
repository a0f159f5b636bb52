"""Fitting a shape to a grid."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import ceil

from mazegame.model.errors import SizeLimitError
from mazegame.model.generation.shapes import Bitmap, Shape, ShapeText, ShapeTooFineError
from mazegame.model.generation.shapes.bitmap import crop_empty_margins, resample_bitmap_rows_to_fit
from mazegame.model.generation.shapes.bridges import connect_mask_components
from mazegame.model.generation.shapes.font import (
    MIN_LETTER_HEIGHT,
    Font,
    split_unaccented_uppercase_words,
)
from mazegame.model.generation.shapes.geometry import (
    GEOMETRIES,
    compute_geometry_width,
    rasterize_geometry,
)
from mazegame.model.grid.maze import MAX_CELLS_PER_SIDE, Size

SIZE_GROWTH_FACTOR = 1.25  # between the sizes that are tried for a bitmap that is too fine

# A maze of 39x20 cells fits an 80x24 window at the dense zoom.
DEFAULT_BOUNDS = 39, 20
DEFAULT_TEXT_BOUNDS = 80, 15  # strokes of three cells, unless the text is long
DEFAULT_BITMAP_BOUNDS = 39, 39


@lru_cache(maxsize=2)
def build_shape_mask(shape: Shape, width: int, height: int, margin: int = 0) -> bytes:
    """Return a layer with 1 (FLOOR) inside `shape` and 0 (SOLID) outside.

    The shape keeps its proportions, is centered and as large as fits within `margin`, and is
    connected. Raise ShapeTooFineError if it needs a larger size, and MazeError if it is empty or
    cannot be drawn.
    """
    try:
        rows = _rasterize_shape_to_fit(shape, width - 2 * margin, height - 2 * margin)
    except ShapeTooFineError as error:
        raise ShapeTooFineError(
            f"{width}x{height}", error.width + 2 * margin, error.height + 2 * margin
        ) from None
    top_margin = bytes((height - len(rows)) // 2 * width)
    mask = bytearray(top_margin + b"".join(row.center(width, b"\0") for row in rows))
    connect_mask_components(mask, width)
    return bytes(mask.ljust(width * height, b"\0"))


def compute_default_shape_size(shape: Shape) -> Size:
    """Return a size that `shape` fills, within default bounds unless it is too fine for them."""
    bounds_by_type = {ShapeText: DEFAULT_TEXT_BOUNDS, Bitmap: DEFAULT_BITMAP_BOUNDS}
    width, height = bounds_by_type.get(type(shape), DEFAULT_BOUNDS)
    try:
        rows = crop_empty_margins(Bitmap(tuple(_rasterize_shape_to_fit(shape, width, height))))
    except ShapeTooFineError as error:
        return error.width, error.height
    with suppress(ShapeTooFineError):  # rounding may give the cropped size another scale
        _rasterize_shape_to_fit(shape, len(rows[0]), len(rows))
        return len(rows[0]), len(rows)
    return width, height


def _rasterize_shape_to_fit(shape: Shape, width: int, height: int) -> list[bytes]:
    match shape:
        case ShapeText(text):
            return _rasterize_text_to_fit(text, width, height)
        case Bitmap():
            return _resample_bitmap_to_fit(shape, width, height)
    return _rasterize_geometry_to_fit(shape, width, height)


def _find_max_fitting_height(
    min_height: int, max_height: int, is_fitting: Callable[[int], bool]
) -> int:
    """Return the greatest height in the range that `is_fitting`, or 0 if there is none."""
    heights = range(min_height, max_height + 1)
    count = bisect_left(heights, True, key=lambda height: not is_fitting(height))
    return heights[count - 1] if count else 0


def _rasterize_geometry_to_fit(name: str, width: int, height: int) -> list[bytes]:
    geometry = GEOMETRIES[name]
    shape_height = _find_max_fitting_height(
        geometry.min_height, height, lambda rows: compute_geometry_width(geometry, rows) <= width
    )
    if not shape_height:
        min_width = compute_geometry_width(geometry, geometry.min_height)
        raise ShapeTooFineError(f"{width}x{height}", min_width, geometry.min_height)
    return rasterize_geometry(geometry, shape_height)


def _rasterize_text_to_fit(text: str, width: int, height: int) -> list[bytes]:
    """Rasterize `text` on one line or with a line for each word, whichever gives larger letters."""

    def find_letter_height(lines: list[str]) -> int:
        def is_fitting(letter_height: int) -> bool:
            text_width, text_height = Font(letter_height).measure_lines(lines)
            return text_width <= width and text_height <= height

        return _find_max_fitting_height(MIN_LETTER_HEIGHT, height, is_fitting)

    words = split_unaccented_uppercase_words(text)
    lines = max([" ".join(words)], words, key=find_letter_height)
    if letter_height := find_letter_height(lines):
        return Font(letter_height).rasterize_lines(lines)
    raise ShapeTooFineError(f"{width}x{height}", *Font(MIN_LETTER_HEIGHT).measure_lines(words))


def _resample_bitmap_to_fit(bitmap: Bitmap, width: int, height: int) -> list[bytes]:
    pixel_rows = crop_empty_margins(bitmap)
    if rows := resample_bitmap_rows_to_fit(pixel_rows, width, height):
        return rows
    side = max(1, min(width, height))
    while side < MAX_CELLS_PER_SIDE:
        side = min(MAX_CELLS_PER_SIDE, ceil(side * SIZE_GROWTH_FACTOR))
        rows = resample_bitmap_rows_to_fit(pixel_rows, side, side)
        # Rounding may give the exact size another scale, so it is verified too.
        if rows and resample_bitmap_rows_to_fit(pixel_rows, len(rows[0]), len(rows)):
            raise ShapeTooFineError(f"{width}x{height}", len(rows[0]), len(rows))
    raise SizeLimitError(f"the shape is too fine even for {side}x{side}, the largest size")
