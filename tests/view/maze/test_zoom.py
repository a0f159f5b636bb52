from random import Random

import pytest

from mazegame.model.grid.marks import TRAIL, pack_mark
from mazegame.model.grid.maze import SIDES, Maze
from mazegame.model.playback.search_playback import CellNumbering, SearchPlayback
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.problem import create_maze_problem
from mazegame.rendering.scene import Scene
from mazegame.rendering.search_scene import create_search_scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.detail_projection import CELL_SIZES, TILE_SIZES, DetailProjection
from mazegame.view.maze.markers import create_current_node_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.pixel_projections import BrailleProjection, PixelProjection
from mazegame.view.maze.rulers import RULER_HIGHLIGHT_STYLE
from mazegame.view.maze.zoom import Zoom
from mazegame.view.panel import split_maze_and_panel
from mazegame.view.styles import FAR_WALKED
from tests.support.maze_rendering import RESOLVED_THEMES, THEME_256, THEME_ASCII, RenderedMaze
from tests.support.mazes import generate_maze

GENERATORS = ["backtracker", "obstacles"]


def create_partial_search_scene(generator, width=13, height=9):
    maze = generate_maze(width, height, 1, generator, mud=20)
    playback = SearchPlayback(create_maze_problem(maze), SOLVERS["bfs"])
    playback.step_forward(90)
    playback.update_current_path()
    return create_search_scene(playback, CellNumbering.ORDER)


@pytest.mark.parametrize("generator", GENERATORS)
def test_any_viewport_matches_crop_of_full_render(generator):
    scene = create_partial_search_scene(generator)
    random = Random(1)
    sizes = TILE_SIZES if scene.maze.is_tiled else CELL_SIZES
    projections = [DetailProjection(scene.maze, THEME_256, size) for size in sizes]
    projections += [
        PixelProjection(scene.maze, THEME_256, use_half_blocks=use_half_blocks)
        for use_half_blocks in (True, False)
    ]
    for projection in projections:
        all_rows = projection.render_viewport(
            scene, Rect(0, 0, projection.width, projection.height)
        )
        for _ in range(10):
            left, right = sorted(random.sample(range(projection.width + 1), 2))
            top, bottom = sorted(random.sample(range(projection.height + 1), 2))
            viewport_rows = projection.render_viewport(
                scene, Rect(left, top, right - left, bottom - top)
            )
            assert viewport_rows == [
                (text[left:right], styles[left:right]) for text, styles in all_rows[top:bottom]
            ]


@pytest.mark.parametrize("theme", RESOLVED_THEMES.values(), ids=RESOLVED_THEMES)
@pytest.mark.parametrize("generator", GENERATORS)
def test_every_zoom_fills_rows_with_theme_colors(generator, theme):
    scene = create_partial_search_scene(generator, 31, 22)
    random = Random(2)
    for zoom in list(Zoom) * 4:
        width = random.randint(1, 70)
        height = random.randint(1, 24)
        rendered = RenderedMaze(scene, (width, height), theme, zoom, show_rulers=True)
        assert {len(row) for row in rendered.rows + rendered.canvas.style_rows} == {width}
        used_colors = set("".join(rendered.canvas.style_rows).encode("utf-16-le"))
        assert used_colors <= set(theme.definition.colors_256) == set(theme.definition.colors_16)
        assert rendered.text.isascii() or theme is not THEME_ASCII


@pytest.mark.parametrize("generator", GENERATORS)
def test_small_maze_grows_with_window_beside_panel(generator):
    maze = generate_maze(12, 8, generator=generator)
    heights = []
    for size in (80, 24), (130, 38), (200, 50):
        canvas = Canvas(*size, THEME_256)
        view = MazeView(show_rulers=True)
        bounds, panel = split_maze_and_panel(canvas, view, maze)
        width, height = view.measure_size(maze, THEME_256, bounds)
        assert width <= bounds.width and bounds.right <= panel.x and panel.right <= size[0]
        heights.append(height)
    assert heights == sorted(set(heights)) and heights[-1] >= 28


@pytest.mark.parametrize(
    "size, zooms",
    [
        ((12, 8), [Zoom.DENSE, Zoom.CLOSE]),
        ((200, 200), [Zoom.DENSE, Zoom.OVERVIEW, Zoom.LARGE, Zoom.CLOSE]),
    ],
)
def test_next_zoom_skips_identical_levels(size, zooms):
    maze = Maze(*size)
    zoom = Zoom.CLOSE
    for expected in zooms:
        zoom = RenderedMaze(maze, (130, 35), zoom=zoom).view.get_next_distinct_zoom()
        assert zoom == expected


@pytest.mark.parametrize("size", [(21, 9), (31, 13), (61, 25)])
def test_hit_test_finds_cell_or_wall(size):
    maze = generate_maze(5, 4)
    view = RenderedMaze(maze, size).view
    for cell in range(len(maze)):
        assert view.find_cell_at_point(maze, *view.cell_to_point(cell)) == (cell, 0)
        for side in SIDES:
            wall = view.last_projection.get_wall_rect(cell, side)
            hit_cell, hit_side = view.find_cell_at_point(maze, wall.x, wall.y)
            assert view.last_projection.get_wall_rect(hit_cell, hit_side) == wall


def test_rulers_number_cells_and_highlight_current_node():
    maze = generate_maze(12, 8)
    rendered = RenderedMaze(
        maze, (51, 18), markers=[create_current_node_marker(3 * 12 + 7)], show_rulers=True
    )
    assert rendered.rows[0].split() == [str(column) for column in range(12)]
    assert [row[0] for row in rendered.rows[2::2]] == list("01234567")
    x, y = rendered.view.cell_to_point(3 * 12 + 7)
    assert (
        rendered.canvas.style_rows[0][x]
        == rendered.canvas.style_rows[y][0]
        == RULER_HIGHLIGHT_STYLE
    )
    assert (
        "".join(rendered.canvas.style_rows).count(RULER_HIGHLIGHT_STYLE) == 2 + 3
    )  # two ruler labels, and the marker's badge


def test_rulers_are_omitted_if_maze_would_not_fit():
    rendered = RenderedMaze(generate_maze(12, 8), (49, 17), show_rulers=True)
    assert rendered.view.is_fully_visible and rendered.rows[0].startswith("┌")


def test_required_region_gets_closest_fitting_zoom():
    maze = Maze(200, 200)
    corners = (50 * 200 + 50, 58 * 200 + 66)
    view = RenderedMaze(maze, (80, 21), required_region=corners).view
    assert view.effective_zoom is Zoom.CLOSE
    assert all(view.window.contains_point(*view.cell_to_point(corner)) for corner in corners)


def test_braille_projection_colors_each_trail_cell():
    maze = generate_maze(30, 20)
    for cell in range(0, len(maze), 37):
        walked = bytearray(len(maze))
        walked[cell] = pack_mark(TRAIL)
        rendered = RenderedMaze(Scene(maze, walked), (31, 11), zoom=Zoom.OVERVIEW, markers=[])
        assert rendered.get_background(cell) == FAR_WALKED


def test_braille_projection_has_dot_for_each_wall_and_corner():
    maze = generate_maze(30, 20)
    rendered = RenderedMaze(maze, (31, 11), zoom=Zoom.OVERVIEW, markers=[])
    assert isinstance(rendered.view.last_projection, BrailleProjection)
    dot_count = sum(
        (ord(glyph) - 0x2800).bit_count() for glyph in rendered.text if not glyph.isspace()
    )
    assert dot_count == 61 * 41 - (2 * len(maze) - 1)


@pytest.mark.parametrize(("columns", "cell_width"), [(49, 4), (48, 3), (37, 3), (36, 4)])
def test_cells_are_narrowed_only_to_bring_the_whole_maze_into_view(columns, cell_width):
    projection = MazeView(Zoom.CLOSE).select_projection(
        generate_maze(12, 8), THEME_256, Rect(0, 0, columns, 17)
    )
    assert projection.cell_width == cell_width


@pytest.mark.parametrize("theme", RESOLVED_THEMES)
def test_dense_zoom_uses_half_blocks_only_with_256_colors(theme):
    projection = MazeView(Zoom.DENSE).select_projection(
        generate_maze(12, 8), RESOLVED_THEMES[theme], Rect(0, 0, 30, 10)
    )
    assert projection.uses_glyphs_only == (theme != "256")
