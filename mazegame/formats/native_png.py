"""The metadata in native PNGs: the level, a checksum of the pixels, and the tile sizes."""

import re
import zlib
from base64 import b64decode, b64encode
from importlib.util import find_spec
from itertools import accumulate, cycle, takewhile
from typing import TYPE_CHECKING, NamedTuple

from mazegame.formats.native_json import MAZE_SCHEMA, deserialize_maze, serialize_maze
from mazegame.formats.schema import encode_document, migrate_document_of_schema, parse_json
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import split_rows
from mazegame.model.grid.maze import Maze
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, xterm_to_hex

if TYPE_CHECKING:
    from PIL.Image import Image

SCALE_METADATA_KEY = "mazegame tile size"
GIF_COMMENT = b"mazegame search animation"
MARKER_LETTER_BY_COLOR = {
    xterm_to_hex(PAPER_COLORS[color_ids.PLAYER]): "P",
    xterm_to_hex(PAPER_COLORS[color_ids.TREASURE]): "T",
    xterm_to_hex(PAPER_COLORS[color_ids.EXIT]): "E",
    # The colors that version 1.0.0 wrote.
    "#0072b2": "P",
    "#d55e00": "T",
    "#009e73": "E",
}
LEVEL_METADATA_KEY = "mazegame level"
CHECKSUM_METADATA_KEY = "mazegame pixel checksum"
WALL_CHANNEL_THRESHOLD = 80  # every palette color but the wall's has a channel above this
CHECKSUM_BAND_HEIGHT = 256
# A sixth of the way across a tile is inside a marker's disc, and clear of its letter.
SAMPLE_X_DIVISOR = 6
SAMPLE_Y_DIVISOR = 2


class TileSizes(NamedTuple):
    """The thickness in pixels of the alternating rows and columns of tiles."""

    wall: int
    cell: int


def require_pillow(format_name: str = "PNG") -> None:
    if find_spec("PIL") is None:
        raise MazeError(f"{format_name} needs Pillow: pip install pillow")


def encode_level_as_base64(maze: Maze) -> str:
    """Return the JSON of `maze`, deflated, in Base64. Pillow limits zTXt chunks to 1 MB."""
    return b64encode(zlib.compress(encode_document(MAZE_SCHEMA, serialize_maze(maze)), 1)).decode()


def decode_level_from_base64(encoded: str, max_length: int) -> Maze:
    """Invert `encode_level_as_base64`, inflating at most `max_length` bytes."""
    try:
        text = zlib.decompressobj().decompress(b64decode(encoded), max_length).decode()
    except ValueError, zlib.error:
        raise MazeError("the level data in the PNG is damaged") from None
    return deserialize_maze(migrate_document_of_schema(parse_json(text), MAZE_SCHEMA))


def compute_pixel_checksum(image: Image) -> str:
    """Return a checksum that survives a lossless change of color mode, but no edit."""
    checksum = 0
    for top in range(0, image.height, CHECKSUM_BAND_HEIGHT):
        band = image.crop((0, top, image.width, min(top + CHECKSUM_BAND_HEIGHT, image.height)))
        checksum = zlib.crc32(band.convert("RGBA").tobytes(), checksum)
    return f"{checksum:08x} in {image.width}x{image.height}"


def format_scale_metadata(sizes: TileSizes, image_size: tuple[int, int]) -> str:
    """Include `image_size`, since an editor may resize the image and keep its metadata."""
    scale = str(sizes.cell) if sizes.wall == sizes.cell else f"{sizes.wall}+{sizes.cell}"
    return f"{scale} in {image_size[0]}x{image_size[1]}"


def read_native_tile_rows(image: Image) -> list[bytes] | None:
    """Return rows of #, space, P, T and E, or None if `image` has no matching scale metadata."""
    pattern = rf"(?:([1-9]\d?\d?)\+)?([1-9]\d?\d?) in {image.width}x{image.height}"
    match = re.fullmatch(pattern, str(image.info.get(SCALE_METADATA_KEY, "")))
    if match is None or image.mode != "P" or image.has_transparency_data:
        return None
    sizes = TileSizes(int(match[1] or match[2]), int(match[2]))
    palette = bytes(image.getpalette() or ()).ljust(3 * 256, b"\0")
    symbols = bytes(ord(_rgb_to_tile_symbol(bytes(color))) for color in split_rows(palette, 3))
    columns = _list_tile_sample_coordinates(sizes, image.width, SAMPLE_X_DIVISOR)
    lines = (
        image.crop((0, y, image.width, y + 1))
        for y in _list_tile_sample_coordinates(sizes, image.height, SAMPLE_Y_DIVISOR)
    )
    rows = (line.tobytes().translate(symbols) for line in lines)
    if sizes.wall == sizes.cell:
        return [row[sizes.cell // SAMPLE_X_DIVISOR :: sizes.cell] for row in rows]
    return [bytes(map(row.__getitem__, columns)) for row in rows]


def _list_tile_sample_coordinates(sizes: TileSizes, image_length: int, divisor: int) -> list[int]:
    """Return a pixel coordinate in each tile along one axis, 1/`divisor` of the way across it."""
    starts = accumulate(cycle(sizes), initial=0)
    coordinates = (start + size // divisor for start, size in zip(starts, cycle(sizes)))
    return list(takewhile(lambda coordinate: coordinate < image_length, coordinates))


def _rgb_to_tile_symbol(color: bytes) -> str:
    if max(color) < WALL_CHANNEL_THRESHOLD:
        return "#"
    return MARKER_LETTER_BY_COLOR.get(f"#{color.hex()}", " ")
