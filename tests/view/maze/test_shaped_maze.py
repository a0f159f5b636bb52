"""A shaped maze on screen."""

import pytest

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.rendering import color_ids
from mazegame.rendering.scene import Scene
from mazegame.view.maze.zoom import Zoom
from tests.support.maze_rendering import RenderedMaze


def render_diamond(side, size, zoom, **options):
    maze = unwrap_maze(mazegame.generate(side, side, seed=1, shape="diamond"))
    return RenderedMaze(Scene(maze), size, zoom=zoom, **options)


@pytest.mark.parametrize(
    "side, zoom", [(9, Zoom.CLOSE), (19, Zoom.DENSE), (39, Zoom.OVERVIEW), (101, Zoom.OVERVIEW)]
)
def test_outside_is_empty(side, zoom):
    rendered = render_diamond(side, (80, 22), zoom)
    for cell in (0, side - 1, side * side - 1):
        assert rendered.get_glyphs(cell) == " "
        assert rendered.get_background(cell) == color_ids.VOID


@pytest.mark.parametrize("side, expected", [(9, Zoom.CLOSE), (19, Zoom.DENSE), (41, Zoom.CLOSE)])
def test_shape_starts_at_the_zoom_that_shows_it(side, expected):
    assert render_diamond(side, (80, 22), Zoom.CLOSE, fit_shape=True).view.zoom == expected


def test_outline_passes_around_a_marker_that_covers_it():
    maze = unwrap_maze(mazegame.generate(23, 20, seed=1, shape="heart"))
    rendered = RenderedMaze(Scene(maze), (80, 30), zoom=Zoom.DENSE)
    x, y = rendered.view.cell_to_point(maze.start)
    assert [row[x - 1 : x + 2] for row in rendered.rows[y - 2 : y]] == ["   ", "▄▄▄"]
    assert rendered.get_glyphs(maze.start) == "P"
