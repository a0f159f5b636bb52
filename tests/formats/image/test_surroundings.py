"""Images with more in them than a maze, tilted images, and images of other things."""

from random import Random

import pytest
from PIL import Image, ImageOps

from mazegame.formats.readers.image.colors import (
    DARKEST,
    IndexedImage,
    is_hue,
    iter_palette_classifications,
)
from tests.formats.image.drawing import (
    BUTTON_COLORS,
    LARGE_WALLS,
    add_borders,
    build_layout_maze,
    draw_maze,
    draw_shapes,
    draw_window,
    encode_image,
    parse_image,
    scale_image,
)
from tests.formats.readers.examples import get_ambiguity_error
from tests.support.formats import get_error_message, parametrize_cases, parse_contents

WALL_STYLES = {"lines": (2, 22), "tiles": (12, 12)}


def draw_rings(width):
    arcs = [
        ("arc", (inset, inset, 299 - inset, 299 - inset), 7 * inset, 7 * inset + 330, 0, width)
        for inset in range(10, 140, 20)
    ]
    return draw_shapes(Image.new("L", (300, 300), "white"), *arcs)


def draw_text_page(text, line_height):
    lines = [("text", (5, y), text, "black") for y in range(5, 150, line_height)]
    return draw_shapes(Image.new("L", (200, 160), "white"), *lines)


def classify_pixel(image, position):
    picture = next(iter_palette_classifications(IndexedImage(image, "PNG")))
    return picture.classes[picture.image.indexes.getpixel(position)]


@parametrize_cases("wall_width, passage_width", WALL_STYLES)
@pytest.mark.parametrize("bar_color", ["#303030", "#d0d0d0", "#0060c0", "white"])
@pytest.mark.parametrize("button_colors", [BUTTON_COLORS, ()], ids=["buttons", "no-buttons"])
def test_window_is_ignored(wall_width, passage_width, bar_color, button_colors):
    image = draw_maze(LARGE_WALLS, wall_width, passage_width)
    window = draw_window(add_borders(image, (20, "white")), bar_color, button_colors)
    assert parse_image(window) == parse_image(image)


def test_narrow_margin_around_thick_walls_is_not_a_light_wall():
    image = draw_maze(LARGE_WALLS, 13, 5)
    assert parse_image(add_borders(image, (5, "white"))) == parse_image(image)


def test_window_shadow_is_ignored():
    image = draw_maze(LARGE_WALLS, 12, 12)
    window = add_borders(image, ((0, 28, 0, 0), "#d0d0d0"))
    draw_shapes(window, ("ellipse", (8, 8, 20, 20), "red"))
    shadowed = add_borders(window.convert("RGBA"), (20, (0, 0, 0, 90)))
    assert parse_image(shadowed) == parse_image(image)


@parametrize_cases("wall_width, passage_width", WALL_STYLES)
@pytest.mark.parametrize("cell_count", [1, 2])
def test_frame_whole_cells_away_is_ignored(wall_width, passage_width, cell_count):
    image = draw_maze(LARGE_WALLS, wall_width, passage_width)
    inset = cell_count * (wall_width + passage_width) - 2
    framed = add_borders(image, (inset, "white"), (2, "black"), (9, "white"))
    assert parse_image(framed) == parse_image(image)


@parametrize_cases("background, color", {"light": ("white", "black"), "dark": ("black", "white")})
def test_color_bar_is_ignored(background, color):
    image = draw_maze(LARGE_WALLS, 2, 20, background, color)
    bar = "rectangle", (image.width + 50, 30, image.width + 64, image.height + 29), None, color, 1
    figure = draw_shapes(add_borders(image, ((30, 30, 70, 30), background)), bar)
    assert parse_image(figure) == parse_image(image)


@pytest.mark.parametrize("x", [8, 232])
def test_legend_beside_maze_is_not_a_marker(x):
    image = add_borders(draw_maze(LARGE_WALLS, 2, 20), (25, "white"))
    legend = "ellipse", (x, 100, x + 9, 109), "red"
    assert parse_image(draw_shapes(image.copy(), legend)) == parse_image(image)


def test_arrow_at_gap_is_a_marker():
    image = add_borders(draw_maze(LARGE_WALLS, 2, 20), (25, "white"))
    assert parse_image(draw_shapes(image, ("ellipse", (47, 5, 62, 20), "red"))).targets == (1,)


@pytest.mark.parametrize("margin", [11, 17])
def test_two_mazes_are_refused(margin):
    image = add_borders(draw_maze(LARGE_WALLS, 2, 22), (margin, "white"))
    page = Image.new("RGB", (2 * image.width, image.height))
    page.paste(image)
    page.paste(image, (image.width, 0))
    assert get_error_message(encode_image(page))


@parametrize_cases("wall_width, passage_width", WALL_STYLES)
@pytest.mark.parametrize("degrees", [-3, -0.5, 1, 2.2])
@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_tilted_scan_is_read(wall_width, passage_width, degrees, format):
    image = add_borders(draw_maze(LARGE_WALLS, wall_width, passage_width), (30, "white"))
    scan = scale_image(image, 2).rotate(degrees, Image.Resampling.BICUBIC, fillcolor="white")
    scan = scan.convert("1", dither=Image.Dither.NONE) if format == "PNG" else scan
    assert parse_contents(encode_image(scan, format)) == parse_image(image)


@parametrize_cases(
    "image, cause",
    {
        "thin-rings": (draw_rings(2), "round maze"),
        "thick-rings": (draw_rings(10), "round maze"),
        "light-rings": (ImageOps.invert(draw_rings(2)), "round maze"),
        "oval": (scale_image(draw_rings(2), 2, 1), "no maze found"),
        "one-line": (
            draw_shapes(Image.new("L", (200, 9), "white"), ("line", (0, 4, 199, 4), 0)),
            "no maze",
        ),
        "few-words": (draw_text_page("ab", 30), "no maze"),
        "lines-of-words": (draw_text_page("Dear diary", 20), "no maze"),
        "outer-wall-without-lattice": (
            draw_shapes(
                add_borders(Image.new("L", (150, 110), "white"), (9, "black")),
                ("ellipse", (0, 30, 40, 70), 0),
                ("ellipse", (70, 30, 91, 128), 0),
                ("rectangle", (110, 0, 121, 57), 0),
            ),
            "each pixel may be a tile",
        ),
    },
)
def test_image_without_grid_is_not_opened_and_cause_is_stated(image, cause):
    assert cause in get_error_message(encode_image(image))


def test_photograph_is_refused():
    noise = Image.frombytes("RGB", (12, 9), Random(1).randbytes(12 * 9 * 3))
    data = encode_image(noise.resize((160, 120), Image.Resampling.BICUBIC), "JPEG")
    assert "photograph" in get_error_message(data)


def test_white_is_a_hue_on_colored_background():
    shapes = ("line", (0, 5, 29, 5), "black"), ("point", (0, 0), "white")
    assert is_hue(
        classify_pixel(draw_shapes(Image.new("RGB", (30, 30), "#208020"), *shapes), (0, 0))
    )


def test_stray_black_pixel_is_not_a_main_color():
    shapes = ("line", (0, 5, 89, 5), 160), ("point", (0, 0), 0)
    assert (
        classify_pixel(draw_shapes(Image.new("L", (90, 30), "white"), *shapes), (0, 5)) == DARKEST
    )


def test_sealed_top_corridor_raises_question_and_keeps_its_walls():
    """It may be a blank title bar, or part of a maze that has no route."""
    width = len(LARGE_WALLS[0])
    corridor = [True, *[False] * (width - 2), True]
    walls = [[True] * width, corridor, [True] * width, *LARGE_WALLS[1:-1], [True] * width]
    image = draw_maze(walls, 2, 22, markers={(1, 1): "lime", (5, 5): "red"})
    error = get_ambiguity_error(encode_image(image))
    assert "may be a title bar" in error.reason
    assert build_layout_maze(error.layout) == parse_image(image, wall="dark")
    assert error.layout.size_label == "9x9 cells"
