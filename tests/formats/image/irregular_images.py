"""Seeded images of grids that are too irregular to open without a question."""

from itertools import accumulate, pairwise, product
from random import Random

from PIL import Image, ImageDraw, ImageFont

from tests.formats.image.drawing import add_borders, draw_shapes, encode_image
from tests.formats.readers.random_tiles import carve_walls, generate_walls

# Each is a floor color and a wall color.
COLOR_SCHEMES = [
    *[("white", "black")] * 3,
    ("black", "red"),
    ("black", "#2121de"),
    ("#f0e6c8", "#7a4a20"),
    ("#ff8000", "#505050"),
    ("#90d070", "#206020"),
    ("#3c2435", "#584070"),
]
TILE_STYLES = "oblong", "lettered", "textured", "uneven", "center-line", "toolbar"
LINE_STYLES = "freehand", "uneven", "numbered", "gradient", "sealed", "toolbar"


def generate_irregular_tiles(seed, style):
    """Return rows that are true for a wall, and an image of them as tiles in `style`."""
    random = Random(seed)
    walls = generate_walls(random, random.choice(["walled", "walled", "field"]))
    floor_color, wall_color = random.choice(COLOR_SCHEMES)
    size = random.randint(20, 40)
    jitter = 0.15 if style == "uneven" else 0
    stretch = random.uniform(1.6, 2.6) if style == "oblong" else 1
    xs = _space_lines(random, len(walls[0]), size * stretch, jitter)
    ys = _space_lines(random, len(walls), size, jitter)
    image = Image.new("RGB", (xs[-1], ys[-1]), floor_color)
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(size // 2)
    for (y, (top, bottom)), (x, (left, right)) in product(
        enumerate(pairwise(ys)), enumerate(pairwise(xs))
    ):
        center = (left + right) // 2, (top + bottom) // 2
        if walls[y][x]:
            draw.rectangle((left, top, right - 1, bottom - 1), wall_color)
            for row in range(top + 2, bottom, 7) if style == "textured" else ():
                draw.line((left + 2, row, right - 3, row), floor_color)
        elif style in ("lettered", "toolbar"):
            draw.text(center, str(random.randrange(30)), wall_color, font, "mm")
        elif style == "center-line":
            if y and not walls[y - 1][x]:
                draw.line((*center, center[0], center[1] - size), wall_color)
            if x and not walls[y][x - 1]:
                draw.line((*center, center[0] - size, center[1]), wall_color)
    return walls, _encode_page(random, image, style)


def generate_irregular_lines(seed, style):
    """Return rows that are true for a wall, and an image of them as lines in `style`."""
    random = Random(seed)
    width, height = random.randint(5, 12), random.randint(5, 10)
    walls = carve_walls(random, width, height)
    for y, x in product(range(height + 1), range(width + 1)) if style == "sealed" else ():
        walls[y][x] = not (y % 2 and x % 2)
        walls[-1 - y][-1 - x] = not (y % 2 and x % 2)
    floor_color, wall_color = random.choice(COLOR_SCHEMES)
    size = random.randint(28, 50)
    jitter = {"uneven": 0.15, "freehand": 0.08}.get(style, 0)
    xs, ys = (_space_lines(random, count, size, jitter) for count in (width, height))
    image = Image.new("RGB", (xs[-1] + 2 * size, ys[-1] + 2 * size), floor_color)
    draw = ImageDraw.Draw(image)
    wobble = 0.08 * size if style == "freehand" else 0
    posts = {
        (2 * y, 2 * x): tuple(size + at + random.uniform(-wobble, wobble) for at in (xs[x], ys[y]))
        for y, x in product(range(height + 1), range(width + 1))
    }
    line_width = random.randint(2, 4)
    for ((y, x), point), (dy, dx) in product(posts.items(), [(0, 1), (1, 0)]):
        if (other := posts.get((y + 2 * dy, x + 2 * dx))) and walls[y + dy][x + dx]:
            color = f"hsl({180 * x // width % 360},90%,45%)" if style == "gradient" else wall_color
            draw.line((point, other), color, line_width)
    font = ImageFont.load_default(size * 0.4)
    for left, top in product(xs[:-1], ys[:-1]) if style in ("numbered", "toolbar") else ():
        center = left + 1.5 * size, top + 1.5 * size
        draw.text(center, str(random.randrange(60)), "#909090", font, "mm")
    return walls, _encode_page(random, image, style)


def _space_lines(random, cell_count, size, jitter):
    sizes = (size * (1 + random.uniform(-jitter, jitter)) for _ in range(cell_count))
    return list(map(round, accumulate(sizes, initial=0)))


def _encode_page(random, image, style):
    if style == "toolbar":
        top = image.height + 15
        image = add_borders(image, ((0, 0, 0, 55), "#ececec"))
        for left in range(10, image.width - 80, 97):
            button = "rectangle", (left, top, left + 70, top + 24), "white", "gray"
            draw_shapes(image, button, ("text", (left + 8, top + 6), "Solve", "black"))
    return encode_image(image, random.choice(["PNG", "PNG", "JPEG"]), quality=88)
