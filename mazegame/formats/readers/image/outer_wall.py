"""Find a maze's outer wall among tiles that also cover margins, captions, frames and title bars.

A grid of tiles is an image with one pixel for each tile.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile

from PIL import Image

from mazegame.formats.readers.image.lattice import Box
from mazegame.formats.readers.symbols.symbol_mask import count_border_gaps
from mazegame.model.grid.layers import split_rows

MIN_MAIN_BLOCK_FRACTION = 0.65  # of the lines with walls, so one of two mazes is never chosen
MAX_GAP_LEVEL = 0.2 * 255  # the mean of the floor mask along an outer wall
MAX_ISLAND_TILES = 48  # a walled block inside a closed ring is the maze if it is larger


def list_rows(tiles: Image.Image) -> list[bytearray]:
    return list(map(bytearray, split_rows(tiles.tobytes(), tiles.width)))


def select_tiles(tiles: Image.Image, values: Collection[int]) -> Image.Image:
    """Return a mask that is 255 where a tile has one of `values`."""
    return tiles.point([255 * (value in values) for value in range(256)])


def count_gaps(wall_mask: Image.Image, box: Box) -> int | None:
    """Count the gaps in the wall along the border of `box`; return None if it has no such wall."""
    return count_border_gaps(list_rows(wall_mask.crop(box)), 255)


def find_outer_wall(wall_mask: Image.Image, floor_mask: Image.Image | None = None) -> Box | None:
    """Return the box of the ring of walls around the maze, or None if there is none.

    Given a `floor_mask`, solid lines outside the ring are excluded too.
    """
    gap_counts = {}
    for block in iter_main_blocks(wall_mask, Box(0, 0, *wall_mask.size)):
        ring = _trim_solid_lines(floor_mask, block) if floor_mask else block
        ring = _find_ring_inside_frame(wall_mask, ring) or ring
        if (gap_count := count_gaps(wall_mask, ring)) is not None:
            gap_counts[ring] = gap_count
    # A blank line may be a straight passage between two gaps, or else it sets a color bar apart.
    return min(gap_counts, key=lambda box: (gap_counts[box] > 0, gap_counts[box] > 2), default=None)


def iter_main_blocks(mask: Image.Image, box: Box) -> Iterator[Box]:
    """Yield the bounding box of `mask` within `box`, then drop detached strips, lightest first."""
    while min(box.size) > 0 and (corners := mask.crop(box).getbbox()):
        yield (box := Box(*(at + origin for at, origin in zip(corners, box[:2] * 2, strict=True))))
        columns, rows = map(bytes, mask.crop(box).getprojection())
        cuts = []
        for side, lines in enumerate([columns, rows, columns[::-1], rows[::-1]]):
            strip, *others = map(len, lines.split(b"\0"))
            if max(others, default=0) >= MIN_MAIN_BLOCK_FRACTION * sum(lines):
                cuts.append(box.trim_side(side, strip))
        if not cuts:
            return
        box = max(cuts, key=lambda rest: mask.crop(rest).histogram()[255])


def find_main_block(mask: Image.Image, box: Box) -> Box:
    """Return the last of `iter_main_blocks`, or `box` if it is empty."""
    return [box, *iter_main_blocks(mask, box)][-1]


def _find_ring_inside_frame(mask: Image.Image, box: Box) -> Box | None:
    """Return the large ring inside `box` that does not touch its border, if that is a frame."""
    # Unlike a wall, a frame has no gap, though it may lack its whole top.
    if count_gaps(mask, box) and any(list_rows(mask.crop(box))[0][1:-1]):
        return None
    for inner in iter_main_blocks(mask, box.expand(-1)):
        is_detached = box.expand(-2).contains(inner)
        if is_detached and inner.area > MAX_ISLAND_TILES and count_gaps(mask, inner) is not None:
            return inner
    return None


def _trim_solid_lines(floor_mask: Image.Image, box: Box) -> Box:
    """Drop each outermost line that has no floor and lies against another outer wall."""
    for side in (1, 3, 0, 2):  # the rows first, since a title bar may be wider than the maze
        width, height = box.size
        levels = floor_mask.crop(box).reduce((width, 1) if side % 2 else (1, height)).tobytes()
        pairs = pairwise(levels if side < 2 else levels[::-1])
        solid = list(takewhile(lambda pair: not pair[0] and pair[1] <= MAX_GAP_LEVEL, pairs))
        box = box.trim_side(side, len(solid) if any(levels) else 0)
    return box
