"""Draw the preview of the menu's Watch row."""

from collections.abc import Sequence

from mazegame.model.playback.search_playback import CellNumbering
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.styles import BOLD_STYLE
from mazegame.view.visualizer.search_maze import DisplayedSearch, draw_search_maze
from mazegame.view.widgets import draw_centered_text


def draw_search_preview(canvas: Canvas, bounds: Rect, searches: Sequence[DisplayedSearch]) -> None:
    """Draw `searches` side by side, each under its solver's title."""
    width = bounds.width // len(searches)
    gap = 1 if len(searches) > 1 else 0
    for index, search in enumerate(searches):
        lane = Rect(bounds.x + index * width, bounds.y + 1, width - gap, bounds.height - 1)
        view = MazeView()
        draw_search_maze(canvas, lane, search, view, CellNumbering.NONE, None)
        draw_centered_text(
            canvas, lane, view.outer_bounds.y - 1, search.state.solver.title, BOLD_STYLE
        )
