"""Sample an image on a lattice of tiles."""

from enum import IntEnum
from functools import reduce
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageChops

from mazegame.formats.readers.image.color_markers import ColorMarkers, detect_color_markers
from mazegame.formats.readers.image.colors import LIGHTEST, ClassifiedImage, is_dark, is_hue
from mazegame.formats.readers.image.lattice import Box, Lattice
from mazegame.formats.readers.image.outer_wall import list_rows, select_tiles
from mazegame.model.grid.maze import Cell

MAX_SHADE_ERROR = 3
MAX_BLURRED_SHADE_ERROR = 7
MAX_BLURRED_TILE_PIXELS = 8
MIN_SHARP_TILE_PIXELS = 2.5  # a smaller resampled tile may have no pixel of its own
MIN_DARK_POST_FRACTION = 0.9  # in a maze of such tiles that has a wall at every corner
SAMPLE_FRACTIONS = (0.3, 0.5, 0.7)  # of the way across a tile, where it must have one shade
CORNER_FRACTIONS = (0.15, 0.85)
LINE_OFFSETS = range(-2, 3)  # in pixels, from the middle of a grid line
MIN_HUE_LEVEL = 8  # of 255, as a tile's coverage
MAX_TINGE_LEVEL = 20
MAX_DARK_FRACTION = 0.7  # of the tiles, beyond which dark is the background of any lines


class Code(IntEnum):
    DARK = 0
    LIGHT = 1
    OTHER = 2
    MIXED = 3


class TileGrid(NamedTuple):
    picture: ClassifiedImage
    lattice: Lattice
    codes: Image.Image  # a `Code` for each tile

    @staticmethod
    def sample_centers(
        picture: ClassifiedImage, lattice: Lattice, tolerance: int = MAX_SHADE_ERROR
    ) -> TileGrid:
        """Classify each tile by its center, which may be `tolerance` shades from dark or light."""
        codes = dict.fromkeys(range(LIGHTEST - tolerance, LIGHTEST + 1), Code.LIGHT)
        codes |= dict.fromkeys(range(tolerance + 1), Code.DARK)
        table = [codes.get(entry, Code.OTHER) for entry in picture.classes]
        return TileGrid(picture, lattice, lattice.sample(picture.image.indexes).point(table))

    @staticmethod
    def sample_areas(picture: ClassifiedImage, lattice: Lattice) -> TileGrid:
        """Classify each tile as mixed if it has both shades, and as other if a hue fills it."""
        if lattice.x.period < MIN_SHARP_TILE_PIXELS:
            return TileGrid.sample_centers(picture, lattice, LIGHTEST // 2)
        is_blurred = picture.image.is_noisy and lattice.x.period < MAX_BLURRED_TILE_PIXELS
        tolerance = MAX_BLURRED_SHADE_ERROR if is_blurred else MAX_SHADE_ERROR
        grid = TileGrid.sample_centers(picture, lattice, tolerance)
        first, *others = grid._sample_darkness(SAMPLE_FRACTIONS)
        differs = reduce(ImageChops.lighter, (ImageChops.difference(first, at) for at in others))
        hues = lattice.measure_means(picture.create_mask(is_hue))
        is_uncolored = select_tiles(hues, range(MIN_HUE_LEVEL))
        grid.codes.paste(Code.MIXED, ImageChops.darker(differs, is_uncolored))
        if picture.image.is_noisy:  # which may tinge the center of a wall beside a path
            is_enclosed = reduce(ImageChops.darker, grid._sample_darkness(CORNER_FRACTIONS))
            is_tinged = select_tiles(hues, range(1, MAX_TINGE_LEVEL))
            grid.codes.paste(Code.DARK, ImageChops.darker(is_enclosed, is_tinged))
        grid.codes.paste(Code.OTHER, select_tiles(hues, range(128, 256)))
        return grid

    def crop(self, box: Box) -> TileGrid:
        return TileGrid(self.picture, self.lattice.select_cells(box), self.codes.crop(box))

    def select(self, *codes: Code) -> Image.Image:
        return select_tiles(self.codes, codes)

    def detect_markers(self) -> ColorMarkers:
        codes = self.codes.tobytes()
        return detect_color_markers(self.picture, self.lattice, lambda at: codes[at] != codes[0])

    def select_colored_tiles(self, path_cells: set[Cell]) -> Image.Image:
        """Return a mask of the other tiles, and of the `path_cells` that only seem to be dark."""
        mask, codes = self.select(Code.OTHER), self.codes.tobytes()
        # A thin path may have the class of a dark wall, but it leaves the corners of a tile light.
        if dark_cells := [cell for cell in path_cells if codes[cell] == Code.DARK]:
            corners = [layer.tobytes() for layer in self._sample_darkness(CORNER_FRACTIONS)]
            for cell in dark_cells:
                if sum(layer[cell] > 0 for layer in corners) <= 1:
                    mask.putpixel((cell % mask.width, cell // mask.width), 255)
        return mask

    def measure_grid_line_fraction(self) -> float:
        """Return the fraction of the pairs of adjacent background tiles that a line divides."""
        width, height = self.codes.size
        dark_count, light_count, *_ = self.codes.histogram()
        is_on_dark = dark_count > MAX_DARK_FRACTION * width * height or not light_count
        background = self.select(Code.DARK if is_on_dark else Code.LIGHT)
        mask = self.picture.create_mask(lambda entry: is_hue(entry) or is_dark(entry) != is_on_dark)
        x, y = self.lattice
        left = [(offset - x.line_width / 2, y.cell_size / 2) for offset in LINE_OFFSETS]
        above = [(x.cell_size / 2, offset - y.line_width / 2) for offset in LINE_OFFSETS]
        histograms = []
        for (dx, dy), points in (((1, 0), left), ((0, 1), above)):
            neighbors = background.crop((-dx, -dy, width - dx, height - dy))
            samples = (self.lattice.sample_at_offset(mask, *point) for point in points)
            pairs = ImageChops.darker(background, neighbors)
            histograms.append(reduce(ImageChops.lighter, samples).histogram(pairs))
        return sum(counts[255] for counts in histograms) / max(1, sum(map(sum, histograms)))

    def restore_blurred_posts(self) -> TileGrid:
        """Make every tile at even coordinates dark if nearly all are: blurring fades corners."""
        rows = list_rows(self.codes)
        posts = b"".join(row[::2] for row in rows[::2])
        if posts.count(Code.DARK) >= MIN_DARK_POST_FRACTION * len(posts):
            for row in rows[::2]:
                row[::2] = row[::2].replace(bytes([Code.LIGHT]), bytes([Code.DARK]))
        return self._replace(codes=Image.frombytes("L", self.codes.size, b"".join(rows)))

    def _sample_darkness(self, fractions: tuple[float, ...]) -> list[Image.Image]:
        """Return a mask for each point whose coordinates in a tile are among `fractions`."""
        dark = self.picture.create_mask(is_dark)
        return [self.lattice.sample(dark, *point) for point in product(fractions, repeat=2)]
