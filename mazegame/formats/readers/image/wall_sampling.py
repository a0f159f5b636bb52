"""Sample the lines between the cells of a lattice, as tiles with the cells at odd coordinates."""

from functools import cache

from PIL import Image

from mazegame.formats.readers.image.lattice import Axis, Box, Lattice
from mazegame.model.grid.layers import (
    and_layers,
    interleave_layers,
    make_byte_translation_table,
    make_nibble_lookup_table,
    or_layers,
    pack_nibbles,
    shift_layer,
    split_rows,
)

SAMPLE_FRACTIONS = (0.1, 0.3, 0.5, 0.7, 0.9)  # of the way along a wall
CLEARANCE = 0.17  # of a passage, beside each post
MAX_DRIFT_FRACTION = 0.08  # of a passage, by which a wall may be off its line

# The flags of a tile. They are plain ints because images store them as bytes.
OPEN = 0
WALL = 1
PARTIAL = 2  # it is drawn along part of its length
HIDDEN = 4  # if the image is blurred, a marker may hide a wall here or resemble one

# What is seen across a line at one point. A marker may hide a wall, or have a dark fringe.
EMPTY, FOREGROUND, HUE, FOREGROUND_AND_HUE = 1, 2, 4, 8
SAMPLE_TABLE = make_nibble_lookup_table(lambda hue, line: 1 << 2 * bool(hue) + bool(line))
# In cells of fewer pixels, a marker's hue may cover a wall, and its fringe resembles one.
MIN_PERIOD_BY_SAMPLE = {HUE: 9, FOREGROUND_AND_HUE: 14}
POST_TABLE = make_byte_translation_table(lambda tile: tile & (WALL | PARTIAL) == WALL)
CELL_TABLE = make_byte_translation_table(lambda level: PARTIAL if level else OPEN)


def sample_wall_tiles(lines: Image.Image, hues: Image.Image, lattice: Lattice) -> Image.Image:
    """Return the flags of the posts, walls and cells of `lattice`, from masks of the pixels."""
    column_count, row_count = lattice.size
    width = column_count + 1  # a further column and row hold the right and bottom walls
    padded = lattice.select_cells(Box(0, 0, width, row_count + 1))
    table = _make_wall_table(min(int(axis.period) for axis in lattice))

    def sample_walls(along: Axis, across: Axis, *, is_vertical: bool) -> bytes:
        drift = max(1, int(MAX_DRIFT_FRACTION * across.cell_size)) if across.cell_size > 3 else 0
        clearance = CLEARANCE * max(0, along.cell_size - 2)

        def sample_across(mask: Image.Image, offset: float, reach: int = drift) -> bytes:
            points = [(offset, step - across.line_width / 2) for step in range(-reach, reach + 1)]
            points = [point[::-1] for point in points] if is_vertical else points
            layers = (padded.sample_at_offset(mask, *point).tobytes() for point in points)
            return or_layers(*layers).replace(b"\xff", b"\1")

        samples = []
        for fraction in SAMPLE_FRACTIONS:
            offset = clearance + fraction * (along.cell_size - 2 * clearance)
            hue = sample_across(hues, offset, drift + bool(drift))
            samples.append(pack_nibbles(hue, sample_across(lines, offset)).translate(SAMPLE_TABLE))
        tips = (sample_across(lines, at) for at in (clearance / 2, along.cell_size - clearance / 2))
        return pack_nibbles(and_layers(*tips), or_layers(*samples)).translate(table)

    above = sample_walls(lattice.x, lattice.y, is_vertical=False)
    left = sample_walls(lattice.y, lattice.x, is_vertical=True)
    cells = padded.sample(lines).tobytes().translate(CELL_TABLE)
    return assemble_wall_tiles(above, left, cells, width)


def assemble_wall_tiles(above: bytes, left: bytes, cells: bytes, width: int) -> Image.Image:
    """Interleave layers of flags, which have a further column and row, and add the posts."""
    height = len(cells) // width
    above = and_layers(above, (b"\xff" * (width - 1) + b"\0") * height)
    left = left[:-width] + bytes(width)
    meeting_walls = above, left, shift_layer(above, -1), shift_layer(left, -width)
    posts = or_layers(*(walls.translate(POST_TABLE) for walls in meeting_walls))
    line_rows = split_rows(interleave_layers(posts, above), 2 * width)
    cell_rows = split_rows(interleave_layers(left, cells), 2 * width)
    tiles = b"".join(line + row for line, row in zip(line_rows, cell_rows, strict=True))
    size = 2 * width, 2 * height
    return Image.frombytes("L", size, tiles).crop((0, 0, size[0] - 1, size[1] - 1))


@cache
def _make_wall_table(period: int) -> bytes:
    """Tabulate a wall's flags, from whether it touches both posts and the union of its samples."""

    def classify_wall(touches_posts: int, samples: int) -> int:
        flags = HIDDEN * (period < MIN_PERIOD_BY_SAMPLE.get(samples, 0))
        if samples & EMPTY and samples >= HUE and not touches_posts:
            return flags  # any foreground is the dark fringe of a round marker
        if samples == HUE | FOREGROUND_AND_HUE or (samples & EMPTY and samples & FOREGROUND):
            return flags | PARTIAL | WALL * bool(touches_posts)
        if samples & FOREGROUND or (samples == FOREGROUND_AND_HUE and touches_posts):
            return flags | WALL | HIDDEN * (samples > HUE and not touches_posts)
        return flags

    return make_nibble_lookup_table(classify_wall)
