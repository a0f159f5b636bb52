"""Draw a scene as an indexed image, for PNG and GIF. A pixel's value is its color id."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazegame.formats.native_png import GIF_COMMENT, TileSizes
from mazegame.formats.writers.figure_layout import iter_color_id_rows
from mazegame.formats.writers.primitives import (
    Circle,
    OverlayPrimitive,
    Polylines,
    Square,
    TextLabel,
    create_gap_arrow_polylines,
)
from mazegame.formats.writers.wall_primitives import VectorPoint, compute_gap_arrow_margins
from mazegame.model.grid.maze import Maze
from mazegame.model.grid.tiles import compute_tile_grid_size
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.rendering.scene import Scene

MIN_DETAILED_CELL_PIXELS = 10  # below this, paths and markers only color their tiles
CELL_TO_WALL_RATIO = 8
CELL_TO_BORDER_RATIO = 16
FONT_SIZE_TO_BOLD_RATIO = 14


def compute_tile_sizes(
    maze: Maze, max_side_pixels: int, max_cell_pixels: int, *, is_thin: bool
) -> TileSizes:
    """Return the largest sizes within both limits. `is_thin` makes walls thinner than cells."""
    if maze.is_tiled or not is_thin:
        side = max(1, min(max_cell_pixels, max_side_pixels // max(compute_tile_grid_size(maze))))
        return TileSizes(side, side)
    pitch = max(2, min(max_cell_pixels, max_side_pixels // max(maze.width, maze.height)))
    wall = max(1, pitch // CELL_TO_WALL_RATIO)
    return TileSizes(wall, pitch - wall)


class MazeImage:
    """A scene's tiles at `sizes` in `image`, on which primitives are drawn in cell units."""

    def __init__(self, scene: Scene, sizes: TileSizes) -> None:
        self._maze = scene.maze
        self._sizes = sizes
        self._margin = 0
        tiles = Image.frombytes(
            "P", compute_tile_grid_size(scene.maze), b"".join(iter_color_id_rows(scene))
        )
        self.image = _scale_tiles_to_pixel_sizes(tiles, sizes)
        self._image_draw = ImageDraw.Draw(self.image)

    def fill_marker_cells(self, markers: Iterable[Marker]) -> None:
        """Fill each marker's cell with its color. In a shared cell, the first is visible."""
        for marker in reversed(list(markers)):
            row, column = self._maze.cell_to_position(marker.cell)
            left, top = self._point_to_pixel((column, row))
            last_offset = self._sizes.cell - 1
            self._image_draw.rectangle(
                (left, top, left + last_offset, top + last_offset), marker.color_id
            )

    def draw_border(self) -> None:
        """Outline the image, since a tile maze may have no outer wall."""
        box = 0, 0, self.image.width - 1, self.image.height - 1
        self._image_draw.rectangle(
            box, outline=color_ids.WALL, width=max(1, self._sizes.cell // CELL_TO_BORDER_RATIO)
        )

    def add_margin_with_gap_arrows(self) -> None:
        """Do nothing unless the maze has gaps."""
        if margin := max(compute_gap_arrow_margins(self._maze)):
            self._margin = ceil(margin * sum(self._sizes))
            self.image = ImageOps.expand(self.image, self._margin, color_ids.VOID)
            self._image_draw = ImageDraw.Draw(self.image)
            arrows = create_gap_arrow_polylines(self._maze, color_ids.PATH)
            width = arrows.width * sum(self._sizes) / self._sizes.cell  # a unit includes its wall
            self.draw_primitives([arrows._replace(width=width)])

    def draw_primitives(self, primitives: Iterable[OverlayPrimitive]) -> None:
        cell_pixels = self._sizes.cell
        for primitive in primitives:
            match primitive:
                case Polylines(paths, width, color_id):
                    for path in paths:
                        self._draw_polyline(
                            [self._point_to_pixel(point) for point in path],
                            width * cell_pixels,
                            color_id,
                        )
                case Circle(center, radius, color_id):
                    self._image_draw.ellipse(
                        _compute_square_corners(
                            self._point_to_pixel(center), 2 * radius * cell_pixels
                        ),
                        color_id,
                    )
                case Square(center, side, color_id):
                    self._image_draw.rectangle(
                        _compute_square_corners(self._point_to_pixel(center), side * cell_pixels),
                        color_id,
                    )
                case TextLabel():
                    self._draw_label(primitive)

    def _draw_label(self, label: TextLabel) -> None:
        """Draw `label`. Bold is overprinted, since Pillow's outline would interpolate color ids."""
        size = round(label.font_size * self._sizes.cell)
        x, y = self._point_to_pixel((label.center[0], label.baseline))
        weight = size // FONT_SIZE_TO_BOLD_RATIO if label.is_bold else 0
        for shift in range(weight + 1):
            anchor = x + shift - weight // 2, y
            self._image_draw.text(anchor, label.text, label.color_id, load_font(size), "ms")

    def _draw_polyline(self, points: list[VectorPoint], width: float, color_id: int) -> None:
        odd_width = int(width) // 2 * 2 + 1  # so that round joints are centered
        self._image_draw.line(points, color_id, odd_width)
        for point in points:
            self._image_draw.ellipse(_compute_square_corners(point, odd_width), color_id)

    def _point_to_pixel(self, point: VectorPoint) -> tuple[int, int]:
        wall = 0 if self._maze.is_tiled else self._sizes.wall
        cell = self._sizes.cell
        left, top = (int(wall * (floor(value) + 1) + cell * value) for value in point)
        return self._margin + left, self._margin + top


@cache
def load_font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, size))


def encode_gif_frames(frames: list[Image.Image], frame_ms: int, last_frame_ms: int) -> bytes:
    """Return a looping GIF, with the comment by which the reader refuses it."""
    stream = BytesIO()
    frames[0].save(
        stream,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[frame_ms] * (len(frames) - 1) + [last_frame_ms],
        loop=0,
        comment=GIF_COMMENT,
    )
    return stream.getvalue()


def _compute_square_corners(center: VectorPoint, side: float) -> tuple[float, float, float, float]:
    """Return the bounding box of a square of `side` pixels at `center`."""
    x, y = center
    radius = int(side) // 2
    return x - radius, y - radius, x + radius, y + radius


def _scale_tiles_to_pixel_sizes(tiles: Image.Image, sizes: TileSizes) -> Image.Image:
    if sizes.wall == sizes.cell:
        size = tiles.width * sizes.cell, tiles.height * sizes.cell
        return tiles.resize(size, Image.Resampling.NEAREST)
    for _ in range(2):  # once for each axis
        data = tiles.tobytes()
        width = tiles.width
        rows = (data[y * width : (y + 1) * width] * sizes[y % 2] for y in range(tiles.height))
        stretched = b"".join(rows)
        tiles = Image.frombytes("P", (width, len(stretched) // width), stretched)
        tiles = tiles.transpose(Image.Transpose.TRANSPOSE)
    return tiles
