"""Recognize an image in which each pixel, or each enlarged block of pixels, is a tile."""

import re
from collections import Counter
from functools import cached_property
from math import gcd

from PIL import Image, ImageChops, ImageOps

from mazegame.formats.readers.image.colors import ClassifiedImage, is_dark
from mazegame.formats.readers.image.geometry import has_round_outline
from mazegame.formats.readers.image.lattice import Axis, Lattice
from mazegame.formats.readers.image.lattice_fit import LatticeFit
from mazegame.formats.readers.image.outer_wall import find_outer_wall, list_rows

MIN_EDGES_FOR_OFFSET_BLOCKS = 6  # fewer may have a common divisor by chance
MIN_ENLARGED_PIXELS = 4  # an image of blocks so large was enlarged from tiles
MAX_SMALL_SIDE_BLOCKS = 64  # so coarse an image cannot be a drawing of anything finer
MAX_BLOCKS_PER_PERIOD = 4  # in a lattice whose walls may still be single blocks
SCANLINE_COUNT = 101
FRAME_FRACTION = 0.2  # of a large image, at each side, where runs are not measured
MIN_COMMON_RUN_RATIO = 0.2  # of the commonest length's count
MAX_LINE_RATIO = 0.5  # of a passage's width, below which a wall is a line
MAX_GRID_LINE_RATIO = 0.25  # of a wall's width, below which a passage is a line
MIN_SQUARE_TO_LINE_RATIO = 3  # smaller squares may be obstacles between passages


class Blocks:
    """The largest equal squares that `picture` is made of, and whether they may be its tiles."""

    def __init__(self, picture: ClassifiedImage, fits: list[LatticeFit]) -> None:
        image = picture.image
        self._dark_mask = picture.create_mask(is_dark)
        self.lattice = _find_block_lattice(image.indexes)
        if self.lattice.x.period == 1 and not image.is_noisy:  # round markers may hide blocks
            walls = _find_block_lattice(self._dark_mask)
            self.lattice = walls if walls.x.period >= MIN_ENLARGED_PIXELS else self.lattice
        self.size = self.lattice.x.period
        self.are_few = max(self.lattice.size) <= MAX_SMALL_SIDE_BLOCKS
        self._grid_period = max((fit.y.period for fit in fits if fit.is_regular), default=0)
        has_coarser_grid = self._grid_period > MAX_BLOCKS_PER_PERIOD * self.size
        is_blurred = self.size == 1 and picture.has_any_blurred_pixel
        self._is_crisp = not (image.is_noisy and (is_blurred or has_coarser_grid))

    def are_tiles(self) -> bool:
        """Return whether walls or passages are one block wide, and neither are drawn lines."""
        dark, light = self._run_lengths
        is_one_block_wide = min(dark or light, light or dark) < 2 * self.size
        return self._is_crisp and is_one_block_wide and (self.are_few or not self._has_lines())

    @property
    def is_bitmap(self) -> bool:
        """Whether it has sharp areas of both shades."""
        return self._is_crisp and all(self._run_lengths)

    def may_be_grid_lines(self) -> bool:
        """Return whether one shade forms only equal squares, with lines of the other between."""
        return any(
            len(counts) == 1 and max(counts) >= MIN_SQUARE_TO_LINE_RATIO * line_width
            for counts, line_width in zip(self._run_counts, self._run_lengths[::-1], strict=True)
        )

    def may_be_map(self) -> bool:
        """Return whether the image may be a map of obstacles, given that it shows no maze."""
        mask = self._dark_mask
        return self._is_crisp and (
            self.size >= MIN_ENLARGED_PIXELS
            or not (
                self._grid_period
                or self._has_lines()
                or has_round_outline(mask)
                or find_outer_wall(mask)
            )
        )

    def _has_lines(self) -> bool:
        dark, light = self._run_lengths
        return not dark or dark < MAX_LINE_RATIO * light or light < MAX_GRID_LINE_RATIO * dark

    @cached_property
    def _run_lengths(self) -> list[int]:
        """The shortest common lengths of the dark runs and the light runs; 0 if there is none."""
        lengths = []
        for counts in self._run_counts:
            limit = MIN_COMMON_RUN_RATIO * max(counts.values(), default=0)
            lengths.append(min((length for length in counts if counts[length] >= limit), default=0))
        return lengths

    @cached_property
    def _run_counts(self) -> list[Counter[int]]:
        """The number of dark runs and of light runs, by length."""
        mask = self._dark_mask
        if min(mask.size) > SCANLINE_COUNT:
            mask = ImageOps.crop(mask, int(FRAME_FRACTION * min(mask.size)))
        lines = []
        for image in (mask, mask.transpose(Image.Transpose.TRANSPOSE)):
            size = image.width, min(image.height, SCANLINE_COUNT)
            lines += list_rows(image.resize(size, Image.Resampling.NEAREST))
        return [
            Counter(
                len(run) for line in lines for run in re.findall(value + b"+", line.strip(value))
            )
            for value in (b"\xff", b"\0")
        ]


def _find_block_lattice(indexes: Image.Image) -> Lattice:
    """Return the lattice of the largest squares of one color that `indexes` is made of."""
    edges = []
    for axis, offset in enumerate([(1, 0), (0, 1)]):
        changes = ImageChops.difference(indexes, ImageChops.offset(indexes, *offset))
        edges.append([at for at, flag in enumerate(changes.getprojection()[axis]) if at and flag])
    if min(map(len, edges)) < MIN_EDGES_FOR_OFFSET_BLOCKS:  # otherwise a margin may have any width
        edges = [[0, *edges[0], indexes.width], [0, *edges[1], indexes.height]]
    size = gcd(*(at - positions[0] for positions in edges for at in positions))
    if size >= min(indexes.size):
        size = 1
    return Lattice(*(Axis(positions[0], size, size) for positions in edges)).cover_image(indexes)
