"""Find a grid whose cells may be oblong, uneven, textured or lettered, and make it even.

Its lines are found in thumbnails, where such detail vanishes.
"""

from collections.abc import Callable
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from mazegame.formats.readers.image.lattice import CENTER, MAX_SQUARE_ASPECT_RATIO
from mazegame.formats.readers.image.lattice_fit import (
    find_peaks,
    find_periodic_chain,
    list_likely_periods,
)

THUMBNAIL_SIDES = (70, 110, 180, 300, 560)  # in pixels, for a square image
MIN_PERIOD_PIXELS = 4.5  # in a thumbnail, as are the next two
RUN_RADIUS = 2  # a shorter line is lettering or texture
AREA_RADIUS = 3  # a wider line is a filled area
MIN_EDGE_LEVEL = 16  # of 255
MIN_LINE_LEVEL = 8
TOLERANCE_FRACTION = 0.25  # of the period, by which the size of a cell may differ from it
MIN_LINE_COUNT = 3  # along each axis
MIN_COVERAGE = 0.45
OBLONG_WEIGHT = 0.75  # since lettering may halve the period along one axis
MIN_RECTILINEARITY = 1.5
MAX_OVERHANG = 0.45  # of a cell, past the border of the image
CELL_PIXELS = 10  # in a warped image


class UnevenGrid(NamedTuple):
    xs: list[float]  # the positions of the lines, in fractions of the image's width
    ys: list[float]
    coverage: float  # the fraction of the image's straight lines that it includes

    def warp(
        self, image: Image.Image, resampling: Image.Resampling, margin: int = 0
    ) -> Image.Image:
        """Return the cells of `image`, and `margin` more all round, with CELL_PIXELS to each."""
        for lines in (self.xs, self.ys):
            pixels = [round(at * image.width) for at in _add_lines(lines, margin, margin)]
            warped = Image.new(image.mode, (CELL_PIXELS * (len(pixels) - 1), image.height))
            for index, (left, right) in enumerate(pairwise(pixels)):
                strip = image.crop((left, 0, right, image.height))
                strip = strip.resize((CELL_PIXELS, image.height), resampling)
                warped.paste(strip, (CELL_PIXELS * index, 0))
            image = warped.transpose(Image.Transpose.TRANSPOSE)
        return image


def threshold_blurred(
    image: Image.Image, radii: tuple[float, float], min_level: int
) -> Image.Image:
    """Return a mask of the pixels whose mean within `radii` is at least `min_level`."""
    blurred = image.filter(ImageFilter.BoxBlur(radii))
    return blurred.point(lambda level: 255 * (level >= min_level))


def sum_differences(first: Image.Image, second: Image.Image) -> float:
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).sum)


def find_tile_edges(thumbnail: Image.Image) -> Image.Image:
    """Return a mask of the vertical edges between areas of different levels."""
    smooth = thumbnail.filter(ImageFilter.MedianFilter())
    change = ImageChops.difference(*(ImageChops.offset(smooth, dx, 0) for dx in (-1, 1)))
    change = ImageOps.expand(ImageOps.crop(change, (1, 0)), (1, 0))  # offset wraps
    return threshold_blurred(change, (0, 0), MIN_EDGE_LEVEL)


def find_thin_lines(thumbnail: Image.Image) -> Image.Image:
    """Return a mask of the narrow vertical parts of the thumbnail of a mask."""
    mask = threshold_blurred(thumbnail, (0, 0), MIN_LINE_LEVEL)
    eroded = threshold_blurred(mask, (AREA_RADIUS, 0), 255)
    return ImageChops.subtract(mask, threshold_blurred(eroded, (AREA_RADIUS, 0), 1))


def list_uneven_grids(
    image: Image.Image, find_lines: Callable[[Image.Image], Image.Image]
) -> list[UnevenGrid]:
    """Return the best grid of each size that fits the lines in any thumbnail of `image`."""
    grids = []
    side = sqrt(image.width * image.height)
    for scale in sorted({min(1, size / side) for size in THUMBNAIL_SIDES}):
        width, height = (max(MIN_LINE_COUNT, round(scale * length)) for length in image.size)
        thumbnail = image.resize((width, height), Image.Resampling.BOX)
        xs, x_coverage = _fit_lines(find_lines(thumbnail))
        ys, y_coverage = _fit_lines(find_lines(thumbnail.transpose(Image.Transpose.TRANSPOSE)))
        if min(x_coverage, y_coverage) >= MIN_COVERAGE and is_rectilinear(thumbnail):
            shorter, longer = sorted([width * _get_period(xs), height * _get_period(ys)])
            weight = 1 if longer <= MAX_SQUARE_ASPECT_RATIO * shorter else OBLONG_WEIGHT
            grids.append(UnevenGrid(xs, ys, weight * x_coverage * y_coverage))
    grids.sort(key=lambda grid: grid.coverage)
    return list({(len(grid.xs), len(grid.ys)): grid for grid in grids}.values())


def is_rectilinear(image: Image.Image) -> bool:
    """Return whether the edges in `image` are mostly horizontal and vertical.

    A diagonal shift moves twice as many of them as an axial one; of round edges, 1.41 times.
    """
    shifts = (1, 1), (1, -1), (1, 0), (0, 1)
    changes = [sum_differences(image, ImageChops.offset(image, *shift)) for shift in shifts]
    return sum(changes[:2]) >= MIN_RECTILINEARITY * sum(changes[2:])


def _fit_lines(mask: Image.Image) -> tuple[list[float], float]:
    """Return the vertical lines of the grid that best fits `mask`, and their coverage of it."""
    profile = threshold_blurred(mask, (0, RUN_RADIUS), 255).reduce((1, mask.height)).tobytes()
    peaks = find_peaks(profile, max(profile))
    chains = (
        find_periodic_chain(peaks, period, TOLERANCE_FRACTION * period)
        for period in list_likely_periods([peaks])
        if period >= MIN_PERIOD_PIXELS
    )
    score, position_by_line = max(chains, key=lambda chain: chain[0], default=(0, {}))
    if len(position_by_line) < MIN_LINE_COUNT:
        return [], 0
    pixels = [position_by_line[0]]
    for (first, start), (last, stop) in pairwise(sorted(position_by_line.items())):
        count = last - first
        pixels += [start + (stop - start) * (index + 1) / count for index in range(count)]
    lines = [(pixel + CENTER) / mask.width for pixel in pixels]
    period = _get_period(lines)
    before, after = (int(gap / period + MAX_OVERHANG) for gap in (lines[0], 1 - lines[-1]))
    return _add_lines(lines, before, after), score / sum(peak.weight for peak in peaks)


def _add_lines(lines: list[float], before_count: int, after_count: int) -> list[float]:
    """Continue `lines` in both directions at their mean spacing."""
    period = _get_period(lines)
    before = [lines[0] + index * period for index in range(-before_count, 0)]
    return before + lines + [lines[-1] + (index + 1) * period for index in range(after_count)]


def _get_period(lines: list[float]) -> float:
    return (lines[-1] - lines[0]) / (len(lines) - 1)
