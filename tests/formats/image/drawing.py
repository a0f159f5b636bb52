"""Functions that draw images of mazes, and the mazes that the image tests share."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageOps

from mazegame.formats.readers import ParseOptions
from tests.formats.readers.examples import GAPS, WALLED
from tests.formats.readers.random_tiles import carve_walls
from tests.support.formats import get_read_message, parse_contents

BUTTON_COLORS = "#ff5f57", "#febc2e", "#28c840"


def parse_walls(text):
    return [[tile == "#" for tile in row] for row in text.split("\n")]


def generate_walls_with_gaps(width=9, height=8):
    walls = carve_walls(Random(3), width, height)
    walls[0][3] = walls[-1][-2] = False
    return walls


OPEN_WALLS = parse_walls(GAPS)
CLOSED_WALLS = parse_walls(WALLED)
LARGE_WALLS = generate_walls_with_gaps()
LOOP_WALLS = parse_walls(
    "#########\n#       #\n# ##### #\n# #   # #\n# # # # #\n#   #   #\n#########"
)


def encode_image(image, format="PNG", **options):
    stream = BytesIO()
    image.copy().save(stream, format, **options)
    return stream.getvalue()


def parse_image(image, **options):
    return parse_contents(encode_image(image), **options)


def describe_image(image, **options):
    return get_read_message(encode_image(image), **options)


def build_layout_maze(layout):
    """Return the maze that the question shows first for `layout`."""
    results, _ = layout.create_ambiguity(ParseOptions()).build_candidates_for_roles(
        layout.legend.roles
    )
    return results[0].maze


def draw_maze(walls, wall_width, passage_width, background="white", color="black", markers=None):
    """Draw `walls` in rows and columns that are alternately `wall_width` and `passage_width`."""
    widths = wall_width, passage_width

    def get_box(y, x):
        left, top = (index // 2 * sum(widths) + index % 2 * wall_width for index in (x, y))
        return left, top, left + widths[x % 2] - 1, top + widths[y % 2] - 1

    right, bottom = get_box(len(walls) - 1, len(walls[0]) - 1)[2:]
    image = Image.new("RGB", (right + 1, bottom + 1), background)
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(walls):
        for x, is_wall in enumerate(row):
            if is_wall:
                draw.rectangle(get_box(y, x), color)
    for position, marker_color in (markers or {}).items():
        (draw.ellipse if passage_width > 7 else draw.rectangle)(get_box(*position), marker_color)
    return image


def draw_shapes(image, *shapes):
    """Draw each shape, a name of an ImageDraw method and its arguments. Return `image`."""
    draw = ImageDraw.Draw(image)
    for name, *args in shapes:
        getattr(draw, name)(*args)
    return image


def draw_grid_lines(image, period, color, width):
    for offset in range(0, max(image.size), period):
        vertical = "line", (offset, 0, offset, image.height), color, width
        draw_shapes(image, vertical, ("line", (0, offset, image.width, offset), color, width))
    return image


def draw_window(image, bar_color, button_colors=BUTTON_COLORS):
    """Return `image` below a title bar, inside a gray border."""
    window = add_borders(image, ((0, 30, 0, 0), bar_color), (1, "#707070"))
    for index, color in enumerate(button_colors):
        draw_shapes(window, ("ellipse", (8 + 20 * index, 9, 20 + 20 * index, 21), color))
    return window


def add_borders(image, *borders):
    """Return `image` inside each of `borders`, a width and a color, the innermost first."""
    for width, color in borders:
        image = ImageOps.expand(image, width, color)
    return image


def scale_image(image, x_scale, y_scale=None, resampling=Image.Resampling.NEAREST):
    size = round(image.width * x_scale), round(image.height * (y_scale or x_scale))
    return image.resize(size, resampling)


def blur_image(image, scale):
    return scale_image(image, scale, resampling=Image.Resampling.BILINEAR)
