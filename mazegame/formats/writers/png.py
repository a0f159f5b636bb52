"""Write a figure as a PNG: black walls on white, with the whole level in its metadata."""

from io import BytesIO

from PIL.PngImagePlugin import PngInfo

from mazegame.formats.native_png import (
    CHECKSUM_METADATA_KEY,
    LEVEL_METADATA_KEY,
    SCALE_METADATA_KEY,
    compute_pixel_checksum,
    encode_level_as_base64,
    format_scale_metadata,
)
from mazegame.formats.writers.bitmap import MIN_DETAILED_CELL_PIXELS, MazeImage, compute_tile_sizes
from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.figure_layout import create_figure_scene, create_visited_cells_scene
from mazegame.formats.writers.primitives import (
    create_path_polylines,
    iter_marker_primitives,
    iter_number_label_primitives,
)
from mazegame.rendering import color_ids
from mazegame.rendering.markers import iter_export_markers_by_priority
from mazegame.rendering.palette import PAPER_COLORS, encode_image_palette

MAX_SIDE_PIXELS = 2400
MAX_TILE_PIXELS = 64
MAX_NUMBERED_CELL_PIXELS = 128
PAGE_INCHES = 7
MIN_DPI = 72
MIN_VISIT_AGE = 0.25  # the colors of newer visits are too dark behind gray digits


def encode_png(figure: Figure) -> list[bytes]:
    maze = figure.maze
    is_explored = bool(figure.visited)
    max_cell_pixels = MAX_NUMBERED_CELL_PIXELS if is_explored else MAX_TILE_PIXELS
    sizes = compute_tile_sizes(maze, MAX_SIDE_PIXELS, max_cell_pixels, is_thin=is_explored)
    markers = list(iter_export_markers_by_priority(maze, include_unused_exit=not is_explored))
    endpoints = maze.endpoint_letters
    if sizes.cell >= MIN_DETAILED_CELL_PIXELS:
        canvas = MazeImage(create_visited_cells_scene(figure, MIN_VISIT_AGE), sizes)
        if figure.path:
            canvas.draw_primitives([create_path_polylines(maze, figure.path, color_ids.PATH)])
        if not is_explored:  # filled tiles are still detected after a resize
            canvas.fill_marker_cells(marker for marker in markers if marker.cell in endpoints)
        elif maze.is_tiled and not maze.is_shaped:
            canvas.draw_border()
        gray = color_ids.FADED_WALL  # black digits would be read as walls
        canvas.draw_primitives(iter_number_label_primitives(figure, markers, gray, gray))
        canvas.draw_primitives(iter_marker_primitives(maze, markers))
    else:
        canvas = MazeImage(create_figure_scene(figure), sizes)
        canvas.fill_marker_cells(markers)
    unpadded_size = canvas.image.size  # so that tiles are not sampled from a padded image
    canvas.add_margin_with_gap_arrows()
    image = canvas.image
    image.putpalette(encode_image_palette(PAPER_COLORS))
    metadata = PngInfo()
    metadata.add_text(SCALE_METADATA_KEY, format_scale_metadata(sizes, unpadded_size))
    metadata.add_text(LEVEL_METADATA_KEY, encode_level_as_base64(maze))
    metadata.add_text(CHECKSUM_METADATA_KEY, compute_pixel_checksum(image))
    stream = BytesIO()
    dpi = max(MIN_DPI, max(image.size) / PAGE_INCHES)
    image.save(stream, "PNG", pnginfo=metadata, dpi=(dpi, dpi), compress_level=3)
    return [stream.getvalue()]
