"""Read the game's own PNGs, and refuse copies whose pixels do not give the whole level."""

from collections import Counter
from math import dist

from PIL.Image import Image

from mazegame.formats.native_png import (
    CHECKSUM_METADATA_KEY,
    LEVEL_METADATA_KEY,
    compute_pixel_checksum,
    decode_level_from_base64,
    read_native_tile_rows,
)
from mazegame.formats.readers.image.colors import Color, IndexedImage
from mazegame.formats.readers.input_limits import MAX_CHARACTERS
from mazegame.formats.readers.parse_options import ParseOptions, ParseResult, get_endpoint_position
from mazegame.formats.readers.symbols.ambiguity import resolve_endpoints
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.tile_grid import build_grid_from_tiles
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.grid.pieces import list_piece_types_in_maze
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, xterm_to_rgb

PIECE_COLOR_IDS = (*color_ids.KEY_DOOR_PAIRS, color_ids.PORTAL, color_ids.MINOTAUR)
MIN_FEATURE_AREA_RATIO = 0.02  # of the start marker's; resampling makes a few pixels of any color
MAX_LOSSY_COLOR_DISTANCE = 28  # in RGB
NATIVE_PNG = "the game's own PNG"


def read_native_maze(image: Image, options: ParseOptions) -> ParseResult | None:
    """Return the maze that the metadata of `image` describes, or None if it has none."""
    if LEVEL_METADATA_KEY in image.info:
        maze = decode_level_from_base64(str(image.info[LEVEL_METADATA_KEY]), MAX_CHARACTERS)
        if image.info.get(CHECKSUM_METADATA_KEY) == compute_pixel_checksum(image):
            options.reject_symbol_options(NATIVE_PNG)
            maze.set_start_and_target(*map(get_endpoint_position, (options.start, options.target)))
            return ParseResult(maze, "mazegame PNG")
        if _has_gameplay_features(maze):
            raise MazeError(
                "it was edited after export, and its level has more than walls and markers: "
                "open the original, and change it with `mazegame edit`"
            )
    if rows := read_native_tile_rows(image):
        reject_gameplay_feature_colors(IndexedImage(image, "PNG"))
        options.reject_symbol_options(NATIVE_PNG)
        return resolve_endpoints(build_grid_from_tiles(rows, "PNG, wall dark"), Metadata(), options)
    return None


def reject_gameplay_feature_colors(image: IndexedImage) -> None:
    """Raise MazeError if `image` is a copy of an export that draws more than walls and markers."""
    tolerance = MAX_LOSSY_COLOR_DISTANCE if image.is_noisy else 0

    def count_pixels(color_id: int, counts: Counter[Color] = image.color_counts) -> int:
        expected = xterm_to_rgb(PAPER_COLORS[color_id])
        return sum(count for color, count in counts.items() if dist(color, expected) <= tolerance)

    min_area = MIN_FEATURE_AREA_RATIO * count_pixels(color_ids.PLAYER)
    if not min_area or (image.is_noisy and count_pixels(color_ids.TREASURE) < min_area):
        return
    areas = list(map(count_pixels, PIECE_COLOR_IDS))
    # The blurred edge of a treasure has the colors of mud.
    areas += [
        count_pixels(color_id, image.uniform_patch_color_counts) for color_id in color_ids.COSTS
    ]
    if max(areas) >= min_area:
        raise MazeError(
            "it draws mud, portals, keys or the Minotaur, but has no level data: "
            "export it again from the original"
        )


def _has_gameplay_features(maze: Maze) -> bool:
    """Return whether `maze` plays differently from its walls and visible markers."""
    marker_count = 1 + len(maze.targets) + (maze.exit is not None)
    return (
        bool(list_piece_types_in_maze(maze))
        or maze.has_mud
        or maze.is_shaped
        or maze.level_options.escape
        or len(maze.endpoint_letters) < marker_count
    )
