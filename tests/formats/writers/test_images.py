"""The SVG, PNG, GIF and PDF writers."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

from mazegame.formats.native_png import read_native_tile_rows
from mazegame.formats.writers import FORMATS, Figure, encode_figure, render_figure_as_svg
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import solve_with_visits_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import get_solver_by_name
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, SCREEN_COLORS, xterm_to_hex, xterm_to_rgb
from tests.support.formats import parse_contents
from tests.support.mazes import generate_maze, parse_maze
from tests.support.pdf import extract_pdf_pages

BEND = "+-+-+\n|S  |\n+-+ +\n|T  |\n+-+-+"


def create_search_figure(maze, solver="bfs", **options):
    search = get_solver_by_name(solver), create_maze_problem(maze, SearchOptions(**options))
    outcome, visited = run_job(solve_with_visits_job(*search))
    return Figure(maze, outcome.path, visited, search)


def encode_as(figure, format):
    return b"".join(encode_figure(figure, FORMATS[format]))


def render_image(figure, format):
    return Image.open(BytesIO(encode_as(figure, format)))


def list_svg_texts(figure):
    return [
        text.text
        for text in ElementTree.fromstring(render_figure_as_svg(figure)).findall("{*}text")
    ]


def get_svg_paths_by_color(figure):
    paths = ElementTree.fromstring(render_figure_as_svg(figure)).findall("{*}path")
    return {path.get("stroke"): path.get("d") for path in paths}


def get_svg_solution_path(figure):
    return get_svg_paths_by_color(figure)[xterm_to_hex(PAPER_COLORS[color_ids.PATH])]


def get_image_colors(image):
    return {color for _, color in image.convert("RGB").getcolors()}


def test_svg_draws_walls_path_and_markers():
    figure = Figure(parse_contents(BEND), [0, 1, 3, 2])
    assert get_svg_paths_by_color(figure)["#000000"] == "M0 0L2 0M0 1L1 1M0 2L2 2M0 0L0 2M2 0L2 2"
    assert get_svg_solution_path(figure) == "M0.5 0.5L1.5 0.5L1.5 1.5L0.5 1.5"
    assert list_svg_texts(figure) == ["P", "T"]


def test_svg_path_includes_diagonals_and_breaks_at_portals():
    assert (
        get_svg_solution_path(create_search_figure(parse_maze("P. .T"), moves=8))
        == "M0.5 0.5L1.5 1.5"
    )
    portal = create_search_figure(parse_maze("P.2 ### T4.", portals=["24"]))
    assert get_svg_solution_path(portal) == "M0.5 0.5L1.5 0.5L2.5 0.5M1.5 2.5L0.5 2.5"


def test_visits_are_numbered_in_order():
    maze = parse_maze("..P..T")
    assert list_svg_texts(create_search_figure(maze)) == ["2", "3", "4", "5", "P", "T"]
    assert list_svg_texts(create_search_figure(maze, "astar")) == ["2", "3", "P", "T"]


def test_png_tints_visits_by_age_with_only_the_light_colors():
    figure = create_search_figure(parse_maze("P" + "." * 10 + "T"))
    colors = get_image_colors(render_image(figure, "png"))
    ramp = [xterm_to_rgb(PAPER_COLORS[color_id]) for color_id in color_ids.VISITED_RAMP]
    assert [color for color in ramp if color in colors] == ramp[:3]


def test_svg_labels_costs_keys_doors_and_minotaur():
    maze = parse_maze("Px.XT ....M")
    maze.costs[2] = 7
    assert list_svg_texts(Figure(maze)) == ["7", "P", "T", "M", "a", "A"]


def test_minotaur_on_target_is_labelled():
    maze = parse_maze("P.T")
    maze.minotaur = 2
    assert list_svg_texts(Figure(maze)) == ["P", "T", "M"]


def test_maze_name_is_escaped_in_svg_and_pdf():
    maze = parse_contents(BEND)
    maze.name = '<script>"a" & b)</script>\0\ud800'
    shown = '<script>"a" & b)</script>??'
    assert (
        list_svg_texts(Figure(maze))[0]
        == extract_pdf_pages(encode_as(Figure(maze), "pdf"))[0][0]
        == shown
    )


@pytest.mark.parametrize("width, height", [(2, 2), (90, 3), (3, 90)])
def test_svg_fits_on_a_page(width, height):
    svg = ElementTree.fromstring(
        render_figure_as_svg(Figure(generate_maze(width, height), caption="Route"))
    )
    assert float(svg.get("width").removesuffix("mm")) <= 180
    assert float(svg.get("height").removesuffix("mm")) <= 250


@pytest.mark.parametrize("generator", ["prim", "obstacles"])
@pytest.mark.parametrize("size", [(5, 4), (300, 2)])
def test_search_overlay_does_not_change_png_tiles(generator, size):
    maze = generate_maze(*size, generator=generator, mud=30)
    maze.exit = None
    plain = read_native_tile_rows(render_image(Figure(maze), "png"))
    assert read_native_tile_rows(render_image(create_search_figure(maze), "png")) == plain
    assert b"".join(plain).translate(None, b"# ") == b"PT"


def test_gif_animates_search_in_screen_colors():
    gif = render_image(create_search_figure(parse_maze("P.. .#. ..T")), "gif")
    frames = [get_image_colors(frame) for frame in ImageSequence.Iterator(gif)]
    frontier = xterm_to_rgb(SCREEN_COLORS[color_ids.FRONTIER])
    path = xterm_to_rgb(SCREEN_COLORS[color_ids.PATH])
    assert frontier not in frames[0] and frontier in frames[len(frames) // 3]
    assert path not in frames[0] and path in frames[-1]


@pytest.mark.parametrize("width", [100, 800])
def test_gif_of_long_search_has_bounded_duration_and_width(width):
    gif = render_image(create_search_figure(generate_maze(width, 3)), "gif")
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) <= 20_000
    assert (gif.n_frames > 20, gif.width <= 800) == (True, True)


def test_gif_without_search_is_rejected():
    with pytest.raises(MazeError, match="shows a search"):
        encode_as(Figure(parse_contents(BEND)), "gif")
