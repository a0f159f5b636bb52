"""Images whose walls are lines between cells, and the markers and paths on them."""

from contextlib import suppress

import pytest
from PIL import Image, ImageOps

from mazegame.formats.readers import AmbiguousMazeError
from mazegame.model.errors import MazeError
from tests.formats.image.drawing import (
    CLOSED_WALLS,
    LARGE_WALLS,
    LOOP_WALLS,
    OPEN_WALLS,
    add_borders,
    blur_image,
    describe_image,
    draw_maze,
    draw_shapes,
    encode_image,
    generate_walls_with_gaps,
    parse_image,
    parse_walls,
    scale_image,
)
from tests.formats.readers.examples import (
    find_path,
    get_ambiguity_error,
)
from tests.support.formats import (
    SAMPLES,
    parametrize_cases,
    parse_contents,
)

EXPECTED = parse_contents(
    "+-+-+-+-+\n    |   |\n+-+ + + +\n|   | | |\n+ +-+ + +\n|     |  \n+-+-+-+-+"
)
PATH = [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (2, 2), (0, 2), (0, 3), (2, 3)]
CORNER_PATH_POINTS = [(12, 12), (56, 12), (56, 34), (78, 34), (78, 56)]
ISLAND_WALLS = parse_walls(
    "# #######\n#       #\n# ### # #\n# #   # #\n# # ### #\n# #   # #\n"
    "# # # # #\n# # # # #\n# # ### #\n#       #\n####### #"
)


def draw_page(*shapes, walls=OPEN_WALLS, background="white", color="black"):
    """Draw cells 22 pixels apart in a margin of 40, and then `shapes`."""
    image = draw_maze(walls, 2, 20, background, color)
    return draw_shapes(add_borders(image, (40, background)), *shapes)


def draw_closed_page(*shapes):
    return draw_page(*shapes, walls=CLOSED_WALLS)


def draw_marked_maze(first_color, second_color):
    return draw_maze(CLOSED_WALLS, 2, 20, markers={(1, 3): first_color, (5, 5): second_color})


def get_center(row, column):
    return 52 + 22 * column, 52 + 22 * row


def create_dot(row, column, color):
    x, y = get_center(row, column)
    return "ellipse", (x - 4, y - 4, x + 4, y + 4), color


def create_line(positions, color, width):
    return "line", [get_center(*position) for position in positions], color, width


@parametrize_cases(
    "image",
    {
        "plain": draw_page(),
        "caption": draw_page(
            ("text", (50, 5), "Maze 12", "black"), ("text", (8, 46), "in", "black")
        ),
        "frame": draw_page(("rectangle", (18, 18, 151, 129), None, "black", 2)),
        "path": draw_page(create_line(PATH, "red", 5)),
        "letter": draw_page(("text", (70, 68), "S", "black")),
        "tint": draw_page(("rectangle", (42, 42, 83, 61), "#dddddd")),
        "light-on-dark": draw_page(background="black", color="white"),
        "gray": draw_page(color="#999999"),
        "green": draw_page(color="#008000"),
        "oblong-cells": draw_page().resize((200, 148), Image.Resampling.BILINEAR),
        "thick-walls": draw_maze(OPEN_WALLS, 9, 4),
        "nearly-as-thick-as-passages": draw_maze(OPEN_WALLS, 9, 12),
    },
)
def test_printable_maze_is_read_as_cells(image):
    assert parse_image(image) == EXPECTED


@parametrize_cases(
    "image, expected",
    {
        "one-pixel-walls": (draw_maze(LARGE_WALLS, 1, 2), "Read 9x8 PNG, thin dark walls"),
        "thick-walls-around-loop": (draw_maze(LOOP_WALLS, 17, 12), "Read 4x3 PNG, thin dark walls"),
        "island": (draw_maze(ISLAND_WALLS, 2, 20), "Read 4x5 "),
        "cells-twice-as-wide": (scale_image(draw_maze(LARGE_WALLS, 2, 20), 2, 1), "Read 9x8 "),
        "cells-three-times-as-wide": (
            scale_image(draw_maze(LARGE_WALLS, 2, 20), 3, 1),
            "size of its cells is not clear",
        ),
        "few-wide-cells": (
            scale_image(draw_maze(OPEN_WALLS, 2, 20), 1.7, 1),
            "size of its cells is not clear",
        ),
        "few-tall-cells": (
            scale_image(draw_maze(generate_walls_with_gaps(9, 4), 2, 20), 1, 1.7),
            "size of its cells is not clear",
        ),
        "three-tall-rows": (
            scale_image(draw_maze(generate_walls_with_gaps(9, 3), 2, 20), 1, 1.45),
            "size of its cells is not clear",
        ),
        "thick-light-walls": (draw_maze(LARGE_WALLS, 15, 6, "black", "white"), "--wall light"),
        "axes-across-gaps": (
            add_borders(draw_maze(LARGE_WALLS, 2, 20), (1, "black"), (30, "white")),
            "(the two gaps)",
        ),
        "one-gap": (draw_maze(OPEN_WALLS[:2] + CLOSED_WALLS[2:], 2, 20), "does not have two gaps"),
        "one-crisp-marker": (
            draw_marked_maze("lime", "white"),
            "(a marker and the farther corner)",
        ),
        "one-blurred-marker": (blur_image(draw_marked_maze("lime", "white"), 1.3), "not clear"),
        "blurred-without-markers": (blur_image(draw_maze(CLOSED_WALLS, 2, 20), 1.3), "Read 4x3 "),
        "pale-blue-marker": (draw_marked_maze("#78a0ff", "red"), "start 0,1, target 2,2"),
        "green-and-black-markers": (
            draw_shapes(draw_marked_maze("white", "lime"), ("ellipse", (30, 8, 38, 16), "black")),
            "start 2,2, target 0,1",
        ),
        "black-speck-beside-gray-walls": (
            draw_page(("text", (9, 9), "1", "black"), walls=LARGE_WALLS, color="#b8b8b8"),
            "Read 9x8 ",
        ),
        "small-red-dot-on-yellow-path": (
            draw_shapes(
                draw_maze(CLOSED_WALLS, 2, 20, markers={(1, 1): "lime"}),
                ("rectangle", (24, 2, 43, 43), "yellow"),
                ("rectangle", (2, 24, 21, 65), "yellow"),
                ("rectangle", (8, 52, 15, 59), "red"),
            ),
            "target 2,0",
        ),
        "path-along-top": (
            draw_shapes(
                draw_maze(LOOP_WALLS, 2, 20, markers={(1, 1): "lime", (1, 7): "red"}),
                ("line", (12, 12, 78, 12), "blue", 3),
            ),
            "Read 4x3 ",
        ),
        "path-beside-its-own-end": (draw_closed_page(create_line(PATH, "orange", 3)), "Read 4x3 "),
        "half-a-wall": (draw_page(("rectangle", (84, 66, 85, 72), "white")), "partly drawn"),
        "short-black-path": (draw_page(create_line(PATH, "black", 2)), "not clear"),
        "one-letter": (draw_closed_page(create_dot(1, 1, "black")), "do not make two ends"),
        "water": (
            draw_page(*(create_dot(*at, "blue") for at in ((2, 0), (2, 1), (0, 2), (0, 3)))),
            "neither",
        ),
        "third-marker": (
            draw_closed_page(
                create_dot(0, 0, "lime"), create_dot(0, 1, "red"), create_dot(2, 3, "blue")
            ),
            "neither",
        ),
    },
)
def test_message_states_reading_or_cause(image, expected):
    assert expected in describe_image(image)


@parametrize_cases(
    "shapes, expected",
    {
        "green-and-red": ([create_dot(2, 0, "lime"), create_dot(0, 1, "red")], {8: "P", 1: "T"}),
        "blue-and-red": ([create_dot(2, 0, "blue"), create_dot(0, 1, "red")], {8: "P", 1: "T"}),
        "green-and-orange": (
            [create_dot(2, 0, "lime"), create_dot(0, 1, "orange")],
            {8: "P", 1: "T"},
        ),
        "two-red": ([create_dot(2, 3, "red"), create_dot(0, 1, "red")], {1: "P", 11: "T"}),
        "two-black": ([create_dot(2, 0, "black"), create_dot(0, 1, "black")], {1: "P", 8: "T"}),
        "outside": ([create_dot(3, 0, "lime"), create_dot(-1, 1, "red")], {8: "P", 1: "T"}),
        "with-path": (
            [
                create_line(PATH[1:6], "orange", 3),
                create_dot(0, 1, "lime"),
                create_dot(2, 2, "red"),
            ],
            {1: "P", 10: "T"},
        ),
        "colors-override-letter": (
            [create_dot(2, 0, "lime"), create_dot(0, 1, "red"), create_dot(1, 2, "black")],
            {8: "P", 1: "T"},
        ),
        "none": ([], {0: "P", 11: "T"}),
        "solid-cell": ([("rectangle", (106, 40, 129, 63), "black")], {0: "P", 11: "T"}),
    },
)
def test_markers_set_endpoints(shapes, expected):
    assert parse_image(draw_closed_page(*shapes)).endpoint_letters == expected


@pytest.mark.parametrize("first_color", ["lime", "red", "black"])
def test_three_markers_raise_question(first_color):
    dots = create_dot(2, 0, first_color), create_dot(1, 2, "black"), create_dot(0, 3, "black")
    data = encode_image(draw_closed_page(*dots))
    assert "do not make two ends" in get_ambiguity_error(data).reason
    maze = parse_contents(data, start="mark", target="mark2")
    assert maze.endpoint_letters == {3: "P", 6: "T"}


def test_letters_in_half_of_the_cells_raise_question():
    dots = (create_dot(y, x, "black") for y in (0, 1) for x in range(3))
    assert "may be walls" in get_ambiguity_error(encode_image(draw_page(*dots))).reason


def test_partly_drawn_wall_needs_wall_option_as_well_as_endpoints():
    data = encode_image(draw_page(("rectangle", (84, 66, 85, 72), "white")))
    with pytest.raises(AmbiguousMazeError, match="partly drawn"):
        parse_contents(data, start=(0, 0), target=(2, 3))
    assert parse_contents(data, wall="dark").size_label == EXPECTED.size_label


def test_three_gaps_become_symbols():
    data = encode_image(draw_page(("rectangle", (86, 40, 105, 41), "white")))
    assert {"gap", "gap2", "gap3"} <= set(get_ambiguity_error(data).ambiguity.assignable_symbols)
    assert parse_contents(data, start=(0, 0), target=(2, 3)) == EXPECTED


def test_maze_without_outer_wall_raises_question():
    image = draw_maze(LARGE_WALLS, 2, 20)
    data = encode_image(ImageOps.crop(image, 2))
    assert get_ambiguity_error(data).reason.startswith("it has no outer wall")
    assert parse_contents(data, start=(0, 1), target=(7, 8)) == parse_image(image)
    # Its extent and its endpoints are guesses, and its lines may be passages.
    assert "Check its walls in the game" in str(get_ambiguity_error(data))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("color", ["#ffee78", "#ffc0cb", "#ff9f9f"])
def test_pale_marker_among_light_lines_is_not_a_wall(format, color):
    image = scale_image(draw_maze(LARGE_WALLS, 1, 24, "#333333", "white"), 2)
    expected = parse_image(image, start=(0, 0), target=(3, 3))
    draw_shapes(
        image, ("rectangle", (2, 2, 49, 49), "#80ff72"), ("rectangle", (152, 152, 199, 199), color)
    )
    assert parse_contents(encode_image(image, format, quality=90)) == expected


def test_walls_in_two_colors_are_not_a_path():
    top = "line", [(40, 40), (129, 40)], "black", 4
    bottom = "line", [(40, 107), (129, 107)], "black", 4
    with suppress(MazeError):
        assert parse_image(draw_page(top, bottom, color="blue")).open_sides == EXPECTED.open_sides


def test_color_on_posts_is_not_a_path():
    corners = [(22 * x, 22 * y) for y in range(1, 8) for x in range(1, 9)]
    posts = [("rectangle", (x, y, x + 1, y + 1), "blue") for x, y in corners]
    image = draw_shapes(draw_maze(LARGE_WALLS, 2, 20), *posts)
    assert get_ambiguity_error(encode_image(image)).layout.size_label == "9x8 cells"


@pytest.mark.parametrize("color", ["black", "#999999"])
def test_path_in_wall_color_is_floor(color):
    expected = parse_image(draw_page(walls=LARGE_WALLS))
    line = create_line(map(expected.cell_to_position, find_path(expected)), color, 2)
    assert parse_image(draw_page(line, walls=LARGE_WALLS)) == expected


def test_every_second_line_may_have_no_wall():
    rows = ["####### #", "#       #", "###   ###", "#       #", "### #####"]
    rows += ["#   #   #", "#   # ###", "#       #", "# #######"]
    assert parse_image(draw_maze(parse_walls("\n".join(rows)), 3, 18)).size_label == "4x4"


@parametrize_cases(
    "points, markers, expected",
    {
        "corner-to-corner": (CORNER_PATH_POINTS, {}, "Read"),
        "from-marker": (CORNER_PATH_POINTS, {(1, 1): "lime"}, "Read"),
        "through-marker": ([(12, 34), *CORNER_PATH_POINTS], {(1, 1): "lime"}, "Read"),
        "past-corner": ([(12, 34), *CORNER_PATH_POINTS], {}, "neither"),
        "short-of-corner": (CORNER_PATH_POINTS[:-1], {}, "neither"),
    },
)
def test_corners_are_endpoints_only_if_drawn_path_ends_there(points, markers, expected):
    walls = parse_walls(
        "#########\n#     # #\n# ### # #\n#   #   #\n### ### #\n#       #\n#########"
    )
    image = draw_shapes(draw_maze(walls, 2, 20, markers=markers), ("line", points, "orange", 3))
    assert expected in describe_image(image)


@parametrize_cases("color, expected", {"red": ("red", "target 2,2"), "blue": ("blue", "not clear")})
def test_small_blurred_marker_is_trusted_only_in_green_or_red(color, expected):
    start = "rectangle", (32, 10, 35, 13), "lime"
    image = draw_shapes(
        draw_maze(CLOSED_WALLS, 2, 20), start, ("rectangle", (54, 54, 57, 57), color)
    )
    assert expected in describe_image(blur_image(image, 1.5))


def test_wall_option_selects_shade_of_lines():
    image = add_borders(draw_maze(LARGE_WALLS, 2, 20), (9, "white"))
    assert describe_image(image, wall="dark").startswith("Read 9x8 ")
    assert not describe_image(image, wall="light").startswith("Read 9x8 ")
    assert "takes dark or light" in describe_image(image, wall="#")


def test_blurred_marker_in_tiny_cells_raises_question():
    data = (SAMPLES.parent / "close-calls" / "tiny-cells.jpeg").read_bytes()
    assert "may hide a wall" in get_ambiguity_error(data).reason
