"""Draw a maze in a window: select its layout, then draw its cells, rulers and markers."""

from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.rendering import color_ids
from mazegame.rendering.downsampling import SceneDownsampler
from mazegame.rendering.markers import Marker
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.camera import Camera
from mazegame.view.maze.detail_projection import DetailProjection
from mazegame.view.maze.markers import MarkerRenderer
from mazegame.view.maze.projection import CellHit, Projection, StyledRows
from mazegame.view.maze.rulers import Margins, compute_ruler_margins, draw_rulers
from mazegame.view.maze.zoom import (
    Zoom,
    can_fit_projection,
    create_projection,
    find_largest_fitting_zoom,
    select_default_zoom,
)
from mazegame.view.styles import WARNING_STYLE
from mazegame.view.themes import ResolvedTheme
from mazegame.view.widgets import draw_border

MIN_HEIGHT_FOR_RULERS = 10


class MazeLayout(NamedTuple):
    projection: Projection
    ruler_margins: Margins = Margins(0, 0)

    @property
    def size_with_rulers(self) -> tuple[int, int]:
        left, top = self.ruler_margins
        return self.projection.width + left, self.projection.height + top


class MazeView:
    """Draws a maze at `zoom`, or else at the closest zoom that shows all or most of it.

    If `required_region` gives a top left and a bottom right cell, that region is fitted instead.
    With `fit_shape`, a shaped maze starts at the dense zoom if only that shows all of it.
    """

    def __init__(
        self,
        zoom: Zoom | None = None,
        *,
        show_rulers: bool = False,
        show_corners: bool = False,
        required_region: tuple[Cell, Cell] | None = None,
        fit_shape: bool = False,
    ) -> None:
        self.zoom = zoom
        self.required_region = required_region
        self.camera = Camera()
        self._should_fit_shape = fit_shape
        self._show_rulers = show_rulers
        self._show_corners = show_corners
        self._downsampler = SceneDownsampler()
        # The layout of the last frame.
        self.effective_zoom = zoom or Zoom.CLOSE
        self.window = self.outer_bounds = Rect(0, 0, 0, 0)  # without and with rulers
        self.is_fully_visible = True
        self.last_scene: Scene | None = None
        self._layout_key: tuple[Zoom, ResolvedTheme, Rect] | None = None
        self._layout: MazeLayout | None = None
        self._cached_rows: tuple[object, StyledRows] | None = None

    @property
    def last_projection(self) -> Projection | None:
        return self._layout.projection if self._layout else None

    @property
    def can_show_numbers(self) -> bool:
        return (
            isinstance(self.last_projection, DetailProjection)
            and self.last_projection.max_number_length > 1
        )

    def get_next_distinct_zoom(self) -> Zoom:
        """Return the next zoom level that looks different from the current one."""
        current = self.zoom or self.effective_zoom  # `zoom` may have changed since the last frame
        levels = tuple(Zoom)
        index = levels.index(current)
        candidates = levels[index + 1 :] + levels[:index]
        projection = self.last_projection
        if projection is None or self._layout_key is None:
            return candidates[0]
        _, theme, bounds = self._layout_key

        scales = {
            zoom: self._create_layout(zoom, projection.maze, theme, bounds).projection.scale
            for zoom in Zoom
        }
        if scales[Zoom.LARGE] == scales[Zoom.CLOSE]:
            candidates = tuple(zoom for zoom in candidates if zoom is not Zoom.LARGE)
        return next((zoom for zoom in candidates if scales[zoom] != scales[current]), candidates[0])

    def select_projection(self, maze: Maze, theme: ResolvedTheme, bounds: Rect) -> Projection:
        """Return the projection that `draw` would use in `bounds`."""
        zoom = self._select_zoom(maze, theme, bounds)
        return self._create_layout(zoom, maze, theme, bounds).projection

    def measure_size(self, maze: Maze, theme: ResolvedTheme, bounds: Rect) -> tuple[int, int]:
        """Return the columns and lines that the whole maze needs, including rulers."""
        zoom = self._select_zoom(maze, theme, bounds)
        return self._create_layout(zoom, maze, theme, bounds).size_with_rulers

    def draw(
        self,
        canvas: Canvas,
        bounds: Rect,
        scene: Scene,
        markers: list[Marker],
        focus: Cell,
        cache_key: object = None,
    ) -> None:
        """Draw `scene`. With cells below a column wide, render it only for a new `cache_key`."""
        maze = scene.maze
        layout = self._update_zoom_and_layout(maze, canvas.theme, bounds)
        projection, margins = layout
        self.last_scene = scene
        outline = self.outer_bounds = bounds.center_rect(*layout.size_with_rulers)
        window = self.window = margins.subtract_from(outline)
        size = projection.width, projection.height
        self.is_fully_visible = size == (window.width, window.height)
        if window.width < 1 or window.height < 1:
            return
        if self.required_region and not self.zoom:
            (x, y), (right, bottom) = map(projection.cell_to_point, self.required_region)
            viewport = self.camera.center_unless_panned(
                size, window, ((x + right) // 2, (y + bottom) // 2)
            )
        else:
            viewport = self.camera.scroll_to_follow_focus(
                size, window, projection.cell_to_point(focus)
            )
        rows_key = cache_key, projection, viewport
        is_cacheable = cache_key is not None and projection.scale.x < 1
        if not (is_cacheable and self._cached_rows and self._cached_rows[0] == rows_key):
            self._cached_rows = rows_key, projection.render_viewport(scene, viewport)
        canvas.put_rows(window, self._cached_rows[1])
        has_frame = not maze.has_outer_wall and bounds.contains_rect(outline.inset(-1, -1))
        if has_frame:
            draw_border(canvas, window.inset(-1, -1))
        if margins.top:
            current_cell = next(
                (marker.cell for marker in markers if marker.color_id == color_ids.HEAD), None
            )
            draw_rulers(canvas, projection, viewport, window, current_cell, 1 if has_frame else 0)
            if has_frame:  # which moves the rulers up
                self.outer_bounds = outline.trim_top(-1)
        MarkerRenderer(canvas, scene, projection, viewport, window).draw_markers(markers, focus)

    def highlight_wall(self, canvas: Canvas, cell: Cell, side: int) -> None:
        """Draw the wall on `side` of `cell` in the warning style."""
        if isinstance(self.last_projection, DetailProjection):
            wall = self.last_projection.get_wall_rect(cell, side)
            x, top = self._to_canvas_point(wall.x, wall.y)
            for y in range(top, top + wall.height):
                if self.window.contains_point(x, y):
                    canvas.set_style(x, y, min(wall.width, self.window.right - x), WARNING_STYLE)

    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        """Return the canvas point of `cell` in the last frame. It may be outside the window."""
        return (
            self._to_canvas_point(*self.last_projection.cell_to_point(cell))
            if self.last_projection
            else (0, 0)
        )

    def find_cell_at_point(self, maze: Maze, x: int, y: int) -> CellHit | None:
        """Return the cell that the last frame drew at the canvas point (`x`, `y`), if any."""
        if self.last_projection is None or self.last_projection.maze.size_label != maze.size_label:
            return None
        if not self.window.contains_point(x, y):
            return None
        left, top = self._to_canvas_point(0, 0)
        return self.last_projection.hit_test(x - left, y - top)

    def _to_canvas_point(self, x: int, y: int) -> tuple[int, int]:
        return (
            x + self.window.x - self.camera.viewport.x,
            y + self.window.y - self.camera.viewport.y,
        )

    def _select_zoom(self, maze: Maze, theme: ResolvedTheme, bounds: Rect) -> Zoom:
        fits_shape = self._should_fit_shape and maze.is_shaped
        if fits_shape and find_largest_fitting_zoom(maze, theme, bounds) is Zoom.DENSE:
            return Zoom.DENSE
        if self.zoom:
            return self.zoom
        if self.required_region is None:
            return select_default_zoom(maze, theme, bounds)
        (top, left), (bottom, right) = map(maze.cell_to_position, self.required_region)
        return find_largest_fitting_zoom(maze, theme, bounds, (right - left + 1, bottom - top + 1))

    def _update_zoom_and_layout(self, maze: Maze, theme: ResolvedTheme, bounds: Rect) -> MazeLayout:
        """Set the zoom and layout of a new frame, reusing the last layout if they are equal."""
        zoom = self.effective_zoom = self._select_zoom(maze, theme, bounds)
        if self._should_fit_shape:  # only the first frame does, so that `z` can change it
            self._should_fit_shape = False
            self.zoom = zoom
        key = zoom, theme, bounds
        if not self._layout or self._layout.projection.maze is not maze or key != self._layout_key:
            self._layout = self._create_layout(zoom, maze, theme, bounds)
            self._layout_key = key
        return self._layout

    def _create_layout(
        self, zoom: Zoom, maze: Maze, theme: ResolvedTheme, bounds: Rect
    ) -> MazeLayout:
        """Return a layout with rulers, unless they are off or would push the maze out of view."""
        without_rulers = create_projection(
            zoom, maze, theme, bounds, self._downsampler, show_corners=self._show_corners
        )
        if not (self._show_rulers and theme.shows_panels) or bounds.height < MIN_HEIGHT_FOR_RULERS:
            return MazeLayout(without_rulers)
        margins = compute_ruler_margins(maze)
        inner_bounds = margins.subtract_from(bounds)
        with_rulers = create_projection(
            zoom, maze, theme, inner_bounds, self._downsampler, show_corners=self._show_corners
        )
        fits_with_rulers = can_fit_projection(with_rulers, inner_bounds)
        has_same_fit = fits_with_rulers == can_fit_projection(without_rulers, bounds)
        if has_same_fit and type(with_rulers) is type(without_rulers):
            return MazeLayout(with_rulers, margins)
        return MazeLayout(without_rulers)
