"""Select the projection for a zoom level and the available bounds."""

__lazy_modules__ = ["mazegame.view.maze.pixel_projections"]

from enum import StrEnum, auto

from mazegame.model.grid.maze import Maze
from mazegame.rendering.downsampling import SceneDownsampler
from mazegame.view.canvas import Rect
from mazegame.view.maze.detail_projection import (
    CELL_SIZES,
    NARROW_CELL_SIZE,
    TILE_SIZES,
    DetailProjection,
)
from mazegame.view.maze.pixel_projections import (
    BrailleProjection,
    DownsampledProjection,
    PixelProjection,
)
from mazegame.view.maze.projection import Projection
from mazegame.view.themes import ResolvedTheme

MIN_LARGE_SIZE_INDEX = 2  # in CELL_SIZES or TILE_SIZES


class Zoom(StrEnum):
    """The zoom levels, in the order in which `z` cycles through them."""

    CLOSE = auto()
    DENSE = auto()
    OVERVIEW = auto()
    LARGE = auto()


def can_fit_projection(
    projection: Projection, bounds: Rect, size_in_cells: tuple[int, int] | None = None
) -> bool:
    """Return whether `size_in_cells` (columns, rows), or else the whole maze, fits `bounds`."""
    width, height = (
        projection.measure_cell_block(*size_in_cells)
        if size_in_cells
        else (projection.width, projection.height)
    )
    return width <= bounds.width and height <= bounds.height


def find_largest_fitting_zoom(
    maze: Maze, theme: ResolvedTheme, bounds: Rect, size_in_cells: tuple[int, int] | None = None
) -> Zoom:
    close = _create_smallest_detail_projection(maze, theme, bounds)
    if can_fit_projection(close, bounds, size_in_cells):
        return Zoom.CLOSE
    dense = _create_pixel_projection(maze, theme)
    return Zoom.DENSE if can_fit_projection(dense, bounds, size_in_cells) else Zoom.OVERVIEW


def select_default_zoom(maze: Maze, theme: ResolvedTheme, bounds: Rect) -> Zoom:
    """Return the closest zoom that fits, preferring a little scrolling to an overview."""
    if (zoom := find_largest_fitting_zoom(maze, theme, bounds)) is not Zoom.OVERVIEW:
        return zoom
    # Without half blocks, the dense zoom is twice as tall.
    height_factor = 2 if theme.has_background_colors else 5
    scrollable_bounds = Rect(0, 0, 2 * bounds.width, height_factor * bounds.height)
    zoom = find_largest_fitting_zoom(maze, theme, scrollable_bounds)
    return zoom if zoom is Zoom.OVERVIEW else Zoom.DENSE


def create_projection(
    zoom: Zoom,
    maze: Maze,
    theme: ResolvedTheme,
    bounds: Rect,
    downsampler: SceneDownsampler,
    *,
    show_corners: bool = False,
) -> Projection:
    if zoom in (Zoom.CLOSE, Zoom.LARGE):
        detail = _create_largest_detail_projection(zoom, maze, theme, bounds)
        detail.shows_corners = show_corners
        return detail
    dense = _create_pixel_projection(maze, theme)
    if zoom is Zoom.DENSE or can_fit_projection(dense, bounds):
        return dense
    braille = BrailleProjection(maze, theme)
    if theme.has_background_colors and can_fit_projection(braille, bounds):
        return braille
    return DownsampledProjection(maze, theme, bounds, downsampler)


def _get_detail_cell_sizes(maze: Maze) -> tuple[tuple[int, int], ...]:
    return TILE_SIZES if maze.is_tiled else CELL_SIZES


def _create_largest_detail_projection(
    zoom: Zoom, maze: Maze, theme: ResolvedTheme, bounds: Rect
) -> DetailProjection:
    """Return the largest cells at which `maze` fits `bounds`, or else the smallest of `zoom`."""
    sizes = _get_detail_cell_sizes(maze)
    if zoom is Zoom.LARGE:
        sizes = sizes[MIN_LARGE_SIZE_INDEX:]
        projection = DetailProjection(maze, theme, sizes[0])
    else:
        projection = _create_smallest_detail_projection(maze, theme, bounds)
    for size in sizes[1:]:
        larger = DetailProjection(maze, theme, size)
        if not can_fit_projection(larger, bounds):
            break
        projection = larger
    return projection


def _create_smallest_detail_projection(
    maze: Maze, theme: ResolvedTheme, bounds: Rect
) -> DetailProjection:
    """Return the smallest close view. Cells are narrowed only if that makes the whole maze fit."""
    default = DetailProjection(maze, theme, _get_detail_cell_sizes(maze)[0])
    if maze.is_tiled or can_fit_projection(default, bounds):
        return default
    narrow = DetailProjection(maze, theme, NARROW_CELL_SIZE)
    return narrow if can_fit_projection(narrow, bounds) else default


def _create_pixel_projection(maze: Maze, theme: ResolvedTheme) -> PixelProjection:
    """Use half blocks only where color alone can distinguish every meaning."""
    return PixelProjection(
        maze, theme, use_half_blocks=theme.has_background_colors and not theme.glyphs.is_ascii
    )
