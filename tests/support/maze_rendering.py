"""Render a scene on a canvas, and inspect the result."""

from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.themes import resolve_theme

THEME_256 = resolve_theme("default", ascii_only=False, has_color=True, has_256_colors=True)
THEME_16 = resolve_theme("default", ascii_only=False, has_color=True)
THEME_MONOCHROME = resolve_theme("default", ascii_only=False, has_color=False)
THEME_ASCII = resolve_theme("default", ascii_only=True, has_color=False)
RESOLVED_THEMES = {
    "256": THEME_256,
    "16": THEME_16,
    "monochrome": THEME_MONOCHROME,
    "ascii": THEME_ASCII,
}


class RenderedMaze:
    def __init__(self, scene, size, theme=THEME_256, zoom=None, markers=None, **options):
        scene = scene if isinstance(scene, Scene) else Scene(scene)
        maze = scene.maze
        self.canvas = Canvas(*size, theme)
        self.view = MazeView(zoom, **options)
        markers = (
            [
                *create_non_player_markers(maze, include_unused_exit=True),
                create_player_marker(maze.start),
            ]
            if markers is None
            else markers
        )
        self.view.draw(self.canvas, Rect(0, 0, *size), scene, markers, maze.start)
        self.rows = self.canvas.text_rows
        self.text = "\n".join(self.rows)

    def get_glyphs(self, cell, radius=0):
        x, y = self.view.cell_to_point(cell)
        return self.rows[y][x - radius : x + radius + 1]

    def get_background(self, cell):
        return self.canvas.get_background_color(*self.view.cell_to_point(cell))
