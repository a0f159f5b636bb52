"""The interface of every zoom level: locate cells, and render a viewport."""

from math import ceil
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.rendering.raster import RasterRegion
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Rect
from mazegame.view.themes import ResolvedTheme

type StyledRows = list[tuple[str, str]]  # (text, styles)


class Scale(NamedTuple):
    """Characters for each cell."""

    x: float
    y: float


class CellHit(NamedTuple):
    """The cell at a point."""

    cell: Cell
    wall_side: int = 0  # the side of the cell whose wall is at the point; 0 on its floor


class Projection:
    """A mapping from cells to characters. All sizes and points are in characters."""

    marker_width = 1

    def __init__(self, maze: Maze, theme: ResolvedTheme, scale: Scale, border: Scale) -> None:
        """`border` is the size of the last walls, which belong to no cell."""
        self.maze = maze
        self.theme = theme
        self.scale = scale
        self._border = border
        self.uses_glyphs_only = not theme.has_background_colors
        self.width, self.height = self.measure_cell_block(maze.width, maze.height)

    def measure_cell_block(self, columns: int, rows: int) -> tuple[int, int]:
        """Return the width and height of `columns` by `rows` cells."""
        scale = self.scale
        border = self._border
        return ceil(columns * scale.x + border.x), ceil(rows * scale.y + border.y)

    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        raise NotImplementedError

    def render_viewport(self, scene: Scene, viewport: Rect) -> StyledRows:
        raise NotImplementedError

    def hit_test(self, x: int, y: int) -> CellHit:
        row = min(int(y / self.scale.y), self.maze.height - 1)
        column = min(int(x / self.scale.x), self.maze.width - 1)
        return CellHit(row * self.maze.width + column)

    def get_visible_rows_and_columns(self, viewport: Rect) -> tuple[range, range]:
        """Return the rows and columns in `viewport`, including those of the last walls."""
        scale_x, scale_y = self.scale
        rows = range(int(viewport.y / scale_y), ceil(viewport.bottom / scale_y))
        return rows, range(int(viewport.x / scale_x), ceil(viewport.right / scale_x))

    def rasterize_viewport(self, scene: Scene, viewport: Rect) -> RasterRegion:
        return RasterRegion(scene, *self.get_visible_rows_and_columns(viewport), is_for_screen=True)
