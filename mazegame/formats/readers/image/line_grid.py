"""The walls between the cells of a lattice, cropped to the outer wall and freed of any frame."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, cycle
from statistics import median

from PIL import Image

from mazegame.formats.readers.image.colors import ClassifiedImage, is_hue
from mazegame.formats.readers.image.lattice import BLUR_PIXELS, Box, Lattice
from mazegame.formats.readers.image.layout import build_thin_wall_grid
from mazegame.formats.readers.image.outer_wall import find_outer_wall, list_rows, select_tiles
from mazegame.formats.readers.image.wall_sampling import (
    HIDDEN,
    OPEN,
    PARTIAL,
    WALL,
    sample_wall_tiles,
)
from mazegame.formats.readers.symbols.endpoints import ParsedGrid
from mazegame.model.grid.layers import make_byte_translation_table
from mazegame.model.grid.maze import Position

MAX_GAP_FOREGROUND_RATIO = 0.7  # of the outer wall's, where a frame is drawn across a gap
MIN_DOUBLED_WALLS = 4  # along one axis; so many seldom all have an even length by chance

IS_OPEN_TABLE = make_byte_translation_table(lambda tile: not tile & WALL)


@dataclass
class LineGrid:
    picture: ClassifiedImage
    shade: str
    lines: Image.Image  # the mask of the pixels in `shade`
    lattice: Lattice
    rows: list[bytearray]  # of tile flags, with the cells at odd coordinates
    has_outer_wall: bool
    has_doubled_axis: bool = False
    has_foreground_path: bool = False

    @staticmethod
    def find(picture: ClassifiedImage, lattice: Lattice, shade: str) -> LineGrid | None:
        """Return the walls of `shade` inside their outer wall, or None if they enclose no cells."""
        if min(lattice.size) < 2:
            return None
        lines = picture.create_line_mask(shade)
        tiles = sample_wall_tiles(lines, picture.create_mask(is_hue), lattice)
        grid = LineGrid.crop_to_outer_wall(picture, shade, lines, lattice, tiles)
        if grid and grid.has_outer_wall:
            grid._open_gaps_covered_by_frame()
        return grid

    @staticmethod
    def crop_to_outer_wall(
        picture: ClassifiedImage,
        shade: str,
        lines: Image.Image,
        lattice: Lattice,
        tiles: Image.Image,
    ) -> LineGrid | None:
        """Return the `tiles` inside their outer wall, or None if they enclose no cells."""
        ring = find_outer_wall(*(select_tiles(tiles, [at, at | HIDDEN]) for at in (WALL, OPEN)))
        left, top, right, bottom = box = ring or Box(0, 0, *tiles.size)
        rows = list_rows(tiles.crop(box))
        if ring and set(rows[2]) == {WALL} and any(at & PARTIAL for at in rows[0] + rows[1][::2]):
            rows, top = rows[2:], top + 2  # a title bar, with lettering and no way down
        lattice = lattice.select_cells(Box(left // 2, top // 2, right // 2, bottom // 2))
        if any(at % 2 for at in (left, top, right - 1, bottom - 1)) or min(lattice.size) < 2:
            return None
        grid = LineGrid(picture, shade, lines, lattice, rows, bool(ring))
        grid._merge_doubled_cells()
        if not ring:  # the border of the image stands for the outer wall
            for row in grid.rows:
                row[0] = row[-1] = WALL
                for x in (1, -2):  # where the border may have cut a wall short
                    row[x] |= WALL * (row[x] == PARTIAL)
            grid.rows[0][:] = grid.rows[-1][:] = bytes([WALL]) * len(grid.rows[0])
        return grid

    @cached_property
    def parsed_grid(self) -> ParsedGrid:
        return build_thin_wall_grid(self.list_open_rows(), "")

    def sample_posts(self) -> Image.Image:
        """Return the palette index at each corner of the cells."""
        x, y = self.lattice
        posts = self.lattice.select_cells(Box(0, 0, x.cell_count + 1, y.cell_count + 1))
        indexes = self.picture.image.indexes
        return posts.sample_at_offset(indexes, -x.line_width / 2, -y.line_width / 2)

    def list_open_rows(self) -> list[bytes]:
        return [bytes(row).translate(IS_OPEN_TABLE) for row in self.rows]

    def find_walls(self, flag: int, margin: int = 0) -> list[Position]:
        """Return the tiles between two posts that have `flag`, `margin` or more from the border."""
        return [
            (y, x)
            for y, row in enumerate(self.rows[: len(self.rows) - margin])
            if y >= margin and any(tile & flag for tile in set(row))  # which skips most rows
            for x in range(margin, len(row) - margin)
            if (x + y) % 2 and row[x] & flag
        ]

    def _merge_doubled_cells(self) -> None:
        """Double the period if a frame, or a path in the walls' color, halved it on both axes."""
        rows = self.list_open_rows()
        tiles, width = b"".join(rows), len(rows[0])
        horizontal = [row[1::2] for row in rows[::2]]
        vertical = [tiles[width + x :: 2 * width] for x in range(0, width, 2)]
        doubled = _is_doubled(horizontal, vertical), _is_doubled(vertical, horizontal)
        self.has_doubled_axis = any(doubled) and not all(doubled)
        if all(doubled):
            self.has_foreground_path = any(WALL in row[1::2] for row in self.rows[2::4])
            is_kept = [True, True, False, False]
            kept_rows = compress(self.rows, cycle(is_kept))
            self.rows = [bytearray(compress(row, cycle(is_kept))) for row in kept_rows]
            self.lattice = Lattice(*(axis.merge_cell_pairs() for axis in self.lattice))

    def _open_gaps_covered_by_frame(self) -> None:
        """Open the thinner stretches of the outer wall, where a frame is drawn across its gaps."""
        xs, ys = range(1, len(self.rows[0]), 2), range(1, len(self.rows), 2)
        sides = [[(y, x) for x in xs] for y in (0, -1)] + [[(y, x) for y in ys] for x in (0, -1)]
        if sum(not self.rows[y][x] & WALL for y, x in chain(*sides)) >= 2:
            return
        far = max(axis.line_width for axis in self.lattice) + BLUR_PIXELS
        bands = self.lattice.measure_outer_bands(
            self.picture.measure_foreground(self.shade), -1, far
        )
        for side, levels in zip(sides, bands, strict=True):
            limit = MAX_GAP_FOREGROUND_RATIO * median(levels)
            for y, x in compress(side, (level < limit for level in levels)):
                self.rows[y][x] = OPEN


def _is_doubled(lines: list[bytes], crossing_lines: list[bytes]) -> bool:
    """Return whether the walls on `lines`, which are 0, all span whole pairs of cells.

    Every second line is ignored, since it may hold a path. With a path, more walls are needed.
    """
    min_count = MIN_DOUBLED_WALLS if any(0 in line for line in crossing_lines[1::2]) else 1
    end_count = sum(line.count(b"\1\0") + line.count(b"\0\1") for line in lines[::2])
    return end_count >= 2 * min_count and all(line[::2] == line[1::2] for line in lines[::2])
