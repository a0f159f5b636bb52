"""Number the rows and columns of a maze, to the left of its window and above it."""

from itertools import chain, count
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.rendering import color_ids
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.projection import Projection
from mazegame.view.styles import DIM_STYLE, make_badge_style

RULER_HIGHLIGHT_STYLE = make_badge_style(color_ids.HEAD)


class Margins(NamedTuple):
    left: int  # in columns
    top: int  # in lines

    def subtract_from(self, rect: Rect) -> Rect:
        left, top = self
        return Rect(rect.x + left, rect.y + top, rect.width - left, rect.height - top)


def compute_ruler_margins(maze: Maze) -> Margins:
    return Margins(len(str(maze.height - 1)) + 1, 1)


def draw_rulers(
    canvas: Canvas,
    projection: Projection,
    viewport: Rect,
    window: Rect,
    current_cell: Cell | None,
    frame_width: int,
) -> None:
    """Number the rows and columns outside `window`, highlighting those of `current_cell`."""
    maze = projection.maze
    rows, columns = projection.get_visible_rows_and_columns(viewport)
    column_digits = len(str(maze.width - 1))
    row_digits = len(str(maze.height - 1))

    def draw_column_label(column: int, style: str) -> None:
        x = projection.cell_to_point(column)[0]
        label = str(column)
        if viewport.x <= x < viewport.right:
            x = min(x - viewport.x - (len(label) - 1) // 2, viewport.width - len(label))
            canvas.put_columns(window.x + x, window.y - 1 - frame_width, label, style * len(label))

    def draw_row_label(row: int, style: str) -> None:
        y = projection.cell_to_point(row * maze.width)[1]
        label = str(row).rjust(row_digits)
        if viewport.y <= y < viewport.bottom:
            x = window.x - 1 - row_digits - frame_width
            canvas.put_columns(x, window.y + y - viewport.y, label, style * row_digits)

    current_x = None if current_cell is None else projection.cell_to_point(current_cell)[0]
    min_column_step = (column_digits + 1) / projection.scale.x
    for column in _compute_ruler_ticks(columns, maze.width, min_column_step):
        x = projection.cell_to_point(column)[0]
        if current_x is None or abs(x - current_x) > column_digits:
            draw_column_label(column, DIM_STYLE)
    line_spacing = 1 if projection.scale.y >= 1 else 3
    for row in _compute_ruler_ticks(rows, maze.height, line_spacing / projection.scale.y):
        draw_row_label(row, DIM_STYLE)
    if current_cell is not None:
        row, column = maze.cell_to_position(current_cell)
        draw_row_label(row, RULER_HIGHLIGHT_STYLE)
        draw_column_label(column, RULER_HIGHLIGHT_STYLE)


def _compute_ruler_ticks(visible: range, end: int, min_step: float) -> range:
    """Return the multiples of a round step, at least `min_step`, in `visible` and below `end`."""
    round_steps = chain.from_iterable(
        (10**exponent, 2 * 10**exponent, 5 * 10**exponent) for exponent in count()
    )
    step = next(step for step in round_steps if step >= min_step)
    return range(visible.start + -visible.start % step, min(visible.stop, end), step)
