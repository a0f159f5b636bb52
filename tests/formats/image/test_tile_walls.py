"""Images whose walls are tiles, and the question about their colors."""

from io import BytesIO

import pytest
from PIL import Image, ImageOps

from tests.formats.image.drawing import (
    CLOSED_WALLS,
    LARGE_WALLS,
    OPEN_WALLS,
    add_borders,
    describe_image,
    draw_grid_lines,
    draw_maze,
    draw_shapes,
    encode_image,
    generate_walls_with_gaps,
    parse_image,
    parse_walls,
    scale_image,
)
from tests.formats.readers.examples import (
    GAPS,
    count_steps,
    format_suggestion,
    get_ambiguity_error,
    render_maze,
)
from tests.support.formats import SAMPLES, parametrize_cases, parse_contents, read_sample

EXPECTED = parse_contents(read_sample("hash-gaps.txt"))
GRAY_IMAGE = Image.open(BytesIO((SAMPLES / "pixels.png").read_bytes())).convert("L")
MARKERS = {(1, 3): "lime", (5, 5): "red"}
FIELD = "...#..#.\n.#......\n....##..\n#.#....#\n....#...\n.#....#.\n...#...."
PILLAR_WALLS = parse_walls(
    "#########\n#       #\n# ### ###\n" + "#       #\n# # # # #\n" * 2 + "#       #\n#########"
)


def encode_plot(color="black", background="white", axes_color="black"):
    image = draw_maze(parse_walls(FIELD), 23, 23, background, color)
    if axes_color:
        draw_shapes(
            image, ("rectangle", (0, 0, image.width - 1, image.height - 1), None, axes_color)
        )
    return encode_image(add_borders(image, ((71, 30, 52, 44), "white")))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("scale", [1, 2, 7])
@pytest.mark.parametrize("margin", [0, (3, 5, 0, 1)])
def test_mode_scale_and_margin_do_not_change_maze(mode, scale, margin):
    image = add_borders(scale_image(GRAY_IMAGE, scale), (margin, "white"))
    assert parse_image(image.convert(mode)) == EXPECTED


@pytest.mark.parametrize("format", ["BMP", "GIF", "JPEG", "TIFF", "PPM"])
def test_format_does_not_change_maze(format):
    assert parse_contents(encode_image(scale_image(GRAY_IMAGE, 6), format)) == EXPECTED


@parametrize_cases(
    "image, expected",
    {
        "blank": (Image.new("L", (8, 8), "white"), "it is blank"),
        "blank-with-coprime-sides": (Image.new("L", (8, 5), "white"), "Read 8x5 PNG"),
        "black": (Image.new("L", (200, 200), "black"), "no maze found"),
        "only-markers": (
            draw_maze(parse_walls("   \n   "), 2, 2, markers={(0, 1): "lime", (1, 0): "red"}),
            "start 0,1, target 1,0",
        ),
        "one-pixel-tiles": (
            draw_maze(generate_walls_with_gaps(40, 40), 1, 1),
            "Read 81x81 PNG, wall dark",
        ),
        "walls-two-tiles-thick": (draw_maze(OPEN_WALLS, 12, 6), "thick lines or several tiles"),
        "separate-squares": (
            add_borders(
                draw_grid_lines(draw_maze(LARGE_WALLS, 24, 24, "black", "white"), 24, "black", 3),
                (40, "black"),
            ),
            "Read 19x17 PNG, wall light",
        ),
        "markers-inside-gaps": (
            add_borders(draw_maze(OPEN_WALLS, 9, 9, markers=MARKERS), (30, "white")),
            "Read 9x7 ",
        ),
        "gaps-and-markers-in-narrow-margin": (
            add_borders(draw_maze(LARGE_WALLS, 12, 12, markers=MARKERS), (5, "white")),
            "Read 19x17 ",
        ),
        "gaps-and-markers-in-wide-frame": (
            add_borders(draw_maze(LARGE_WALLS, 9, 9, markers=MARKERS), (45, "white"), (1, "black")),
            "Read 19x17 ",
        ),
        "path-of-one-tile": (
            draw_maze(
                CLOSED_WALLS, 9, 9, markers={(5, 1): "lime", (5, 2): "yellow", (5, 3): "red"}
            ),
            "Read 9x7 ",
        ),
        "passage-around-pillars": (draw_maze(PILLAR_WALLS, 5, 5), "Read 9x9 "),
        "gray-tiles": (
            draw_maze(CLOSED_WALLS, 2, 2, markers={(1, 1): "gray", (1, 2): "gray"}),
            "'grey'",
        ),
        "light-corners": (draw_maze(parse_walls("#  \n   \n # \n  #"), 6, 6), "Read 3x4 "),
        "isolated-floor-tiles": (
            draw_maze(parse_walls("#######\n# ## ##\n#######\n## ## #\n#######"), 6, 6),
            "Read 7x5 PNG, wall dark",
        ),
        "thick-outer-wall": (
            draw_maze(
                [[True] * 19] * 3 + generate_walls_with_gaps(9, 30)[1:-1] + [[True] * 19], 4, 4
            ),
            "Read 19x63 ",
        ),
        "map-of-obstacles": (
            draw_shapes(
                Image.new("L", (99, 80), "white"),
                ("ellipse", (9, 0, 60, 50), 0),
                ("rectangle", (70, 33, 90, 79), 0),
            ),
            "Read 99x80 ",
        ),
        "map-of-thin-fences": (
            draw_shapes(
                Image.new("L", (400, 280), "white"),
                *(
                    ("rectangle", (x, 8, x + 3, 11 + x // 8 * 4), 0)
                    for x in (40, 92, 160, 244, 348)
                ),
            ),
            "Read 100x70 ",
        ),
    },
)
def test_message_states_reading_or_cause(image, expected):
    assert expected in describe_image(image)


def test_grid_lines_are_ignored_only_if_complete():
    lines = [("line", (x, 0, x, 99), "black") for x in range(0, 108, 12)]
    lines += [("line", (0, y, 119, y), "black") for y in range(0, 84, 12)]
    expected = parse_contents(render_maze(GAPS, "#."))
    assert parse_image(draw_shapes(draw_maze(OPEN_WALLS, 12, 12), *lines)) == expected
    assert "plain colours" in describe_image(
        draw_shapes(draw_maze(OPEN_WALLS, 12, 12), *lines[::3])
    )


@parametrize_cases(
    "text",
    {
        "room": "#########\n" + "#.......#\n" * 6 + "#...#...#\n#########",
        "small": "#######\n#.....#\n#.###.#\n#.....#\n#######",
        "passage-all-around": "#########\n" + "#.......#\n#.#.#.#.#\n" * 3 + "#.......#\n#########",
        "open-field": ".......\n..#....\n.......\n....#..",
        "floor-all-around": "\n".join(["." * 10, *(f".{row}." for row in FIELD.split()), "." * 10]),
    },
)
@pytest.mark.parametrize("scale", [1, 5, 9])
def test_ring_of_floor_is_not_a_light_wall(text, scale):
    assert parse_image(draw_maze(parse_walls(text), scale, scale)) == parse_contents(text)


def test_light_walls_in_wide_dark_margin_are_read():
    assert parse_image(add_borders(ImageOps.invert(GRAY_IMAGE), (4, "black"))) == EXPECTED


def test_dark_margin_of_one_tile_raises_question():
    data = encode_image(add_borders(ImageOps.invert(GRAY_IMAGE), (1, "black")))
    assert "margin" in get_ambiguity_error(data).reason
    assert parse_contents(data, wall="dark").size_label == "17x13"
    assert parse_contents(data, wall="light") == EXPECTED


@pytest.mark.parametrize("margin", [0, 20])
def test_path_between_light_walls_is_floor(margin):
    path = [(1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (4, 1), *((5, x) for x in range(1, 5))]
    markers = dict.fromkeys(path, "orange") | {(1, 1): "lime", (5, 5): "red"}
    image = add_borders(draw_maze(CLOSED_WALLS, 6, 6, "black", "white", markers), (margin, "black"))
    assert count_steps(parse_image(image, wall=None if margin else "light")) == 12


def test_plot_axes_bound_a_field():
    expected = parse_contents(FIELD)
    assert parse_contents(encode_plot()) == expected
    assert "may go on into its margin" in get_ambiguity_error(encode_plot(axes_color=None)).reason
    assert parse_contents(encode_plot(axes_color=None), wall="dark") == expected
    assert format_suggestion(get_ambiguity_error(encode_plot("white", "black"))) == "--wall light"


def test_third_shade_raises_question():
    image = draw_shapes(GRAY_IMAGE.copy(), ("line", (1, 1, 1, 3), 128))
    data = encode_image(scale_image(image, 4))
    assert "tile 1,1 has the unknown symbol 'grey'" in get_ambiguity_error(data).reason
    assert count_steps(parse_contents(data, wall="dark,grey")) is None


def test_gray_markers_are_suggested_as_endpoints():
    data = encode_image(draw_maze(CLOSED_WALLS, 6, 6, markers={(1, 1): "#404040", (5, 7): "gray"}))
    assert format_suggestion(get_ambiguity_error(data)) == "--wall dark --from grey --to grey2"
    assert parse_contents(data, start="grey", target="grey2").endpoint_letters == {10: "P", 52: "T"}


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_any_color_can_be_given_any_role(format):
    image = draw_maze(LARGE_WALLS, 7, 7, markers={(1, 1): "cyan", (15, 1): "magenta"})
    expected = parse_image(draw_maze(LARGE_WALLS, 7, 7), start=(1, 1), target=(15, 1))
    draw_shapes(image, ("rectangle", (0, 35, 6, 69), "orange"))
    data = encode_image(scale_image(image, 3), format, quality=90)
    assert "orange" in get_ambiguity_error(data).ambiguity.assignable_symbols
    assert parse_contents(data, wall="dark,orange", start="cyan", target="purple") == expected


def test_dark_paths_between_markers_are_not_taken_for_walls():
    image = draw_shapes(
        Image.new("RGB", (32, 32), "white"),
        ("line", (15, 2, 15, 29), "black"),
        ("line", [(6, 21), (6, 12), (24, 12), (24, 21)], "black"),
        ("point", (15, 1), "red"),
        ("point", (15, 30), "lime"),
    )
    error = get_ambiguity_error(encode_image(image))
    assert format_suggestion(error) == "--wall light --from green --to red"
    assert count_steps(parse_image(image, wall="light")) == 29


@pytest.mark.parametrize("line_color", ["black", "white"])
@pytest.mark.parametrize(("period", "line_width"), [(21, 3), (20, 4), (12, 2), (40, 10)])
def test_grid_lines_whose_width_divides_the_period_are_not_tiles(period, line_width, line_color):
    walls = generate_walls_with_gaps(4, 4)
    image = draw_maze(walls, period, period)
    expected = parse_image(image)
    for offset in range(0, max(image.size), period):
        image.paste(line_color, (offset, 0, offset + line_width, image.height))
        image.paste(line_color, (0, offset, image.width, offset + line_width))
    assert parse_image(image) == expected
