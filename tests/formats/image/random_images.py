"""Seeded images of mazes. A change to the order of the random calls invalidates stored seeds."""

from random import Random

from PIL import Image

from tests.formats.image.drawing import (
    add_borders,
    draw_grid_lines,
    draw_maze,
    draw_shapes,
    draw_window,
    encode_image,
    scale_image,
)
from tests.formats.readers.random_tiles import (
    ExpectedCells,
    ExpectedTiles,
    block_random_passage,
    carve_walls,
    generate_walls,
    list_floor_positions,
)

# Each is a background and a wall color.
BLACK_ON_WHITE = "white", "black"
WHITE_ON_BLACK = "black", "white"
NAVY_ON_CREAM = "#fdf6e3", "#002b80"
PICTURE_SCHEMES = [
    *[BLACK_ON_WHITE] * 4,
    WHITE_ON_BLACK,
    ("#202030", "#e0e0e0"),
    ("white", "#707070"),
    NAVY_ON_CREAM,
]
FIGURE_SCHEMES = [*[BLACK_ON_WHITE] * 4, NAVY_ON_CREAM, WHITE_ON_BLACK]
MARKER_COLORS = [("lime", "red"), ("lime", "red"), ("blue", "red"), ("orange", "cyan")]


def generate_picture(seed):
    """Return the expected maze, and a plain image of it at a random scale and compression."""
    random = Random(seed)
    width = random.randint(4, 12)
    height = random.randint(4, 10)
    walls = carve_walls(random, width, height)
    if random.random() < 0.25:
        block_random_passage(random, walls)
    markers = {}
    if random.random() < 0.4:
        cells = [(2 * y + 1, 2 * x + 1) for y in range(height) for x in range(width)]
        start, target = random.sample(cells, 2)
        markers[start] = random.choice(["lime", "#2ca02c"])
        markers[target] = random.choice(["red", "#d62728"])
    else:
        start, target = _open_random_gaps(random, walls)
    is_thin = random.random() < 0.65
    wall_width = random.choice([1, 2, 2, 3, 5] if is_thin else [1, 2, 5, 8, 13])
    passage_width = random.randint(2 * wall_width + 4, 24) if is_thin else wall_width
    background, color = random.choice(PICTURE_SCHEMES)
    image = draw_maze(walls, wall_width, passage_width, background, color, markers)
    margins = tuple(random.choice([0, 3, 10, 31]) for _ in range(2))
    image = add_borders(image, (margins, background))
    is_fine = passage_width < 5
    if not is_fine and random.random() < 0.5:
        scale = random.uniform(0.75 if wall_width > 1 else 1, 2)
        resampling = random.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
        image = scale_image(image, scale, resampling=resampling)
    format = random.choice(["PNG", "BMP", "GIF", "PNG" if is_fine else "JPEG"])
    tiles = ExpectedTiles(walls, start, target)
    data = encode_image(image, format, quality=random.randint(40, 95))
    return ExpectedCells(tiles) if is_thin else tiles, data


def generate_figure(seed, decorator=None):
    """Return the expected maze, and an image of it with a frame, a window, a grid or a path.

    `decorator` replaces the randomly chosen function that draws the surroundings.
    """
    random = Random(seed)
    kind = random.choice(["thin", "thin", "thick", "tiles", "gridded", "field"])
    tiles, has_markers = _generate_tiles(random, kind)
    may_be_on_black = kind not in ("thick", "field")
    background, color = random.choice(FIGURE_SCHEMES if may_be_on_black else FIGURE_SCHEMES[:-1])
    wall_width, passage_width = _choose_widths(random, kind)
    markers = dict(zip(tiles[1:], random.choice(MARKER_COLORS), strict=True)) if has_markers else {}
    image = draw_maze(tiles.walls, wall_width, passage_width, background, color, markers)
    if kind == "gridded":
        line_color = random.choice(["black", "#808080", "white"])
        draw_grid_lines(image, passage_width, line_color, random.randint(1, 3))
    elif kind != "field" and random.random() < 0.25:
        _draw_path(image, tiles, wall_width, passage_width, random.choice(["orange", "blue"]))
    if kind == "thin" and random.random() < 0.15:
        image = scale_image(image, 1.3, 1)
    if kind != "field":  # whose floor would merge with any margin
        decorators = [_add_nothing, _add_caption, _add_frame, _add_window]
        decorate = random.choice(decorators if image.height > 150 else decorators[:-1])
        image = (decorator or decorate)(image, background, random)
    if random.random() < 0.25:
        scale = random.uniform(1, 1.7)
        image = scale_image(image, scale, resampling=random.choice(list(Image.Resampling)))
    data = encode_image(image, random.choice(["PNG", "PNG", "PNG", "JPEG"]), quality=90)
    return ExpectedCells(tiles) if kind in ("thin", "thick") else tiles, data


def generate_window(seed):
    """Return the expected maze, and an image of it in a window with a title and no buttons."""
    return generate_figure(seed, _add_titled_window)


def generate_light_tiles(seed):
    """Return the expected maze, and an image of its white tiles on black, with any path drawn."""
    random = Random(seed)
    walls = carve_walls(random, random.randint(4, 8), random.randint(4, 10))
    for _ in range(seed % 4):
        block_random_passage(random, walls)
    cells = [(y, x) for y, x in list_floor_positions(walls) if y % 2 and x % 2]
    tiles = ExpectedTiles(walls, *random.sample(cells, 2))
    image = draw_maze(walls, 12, 12, *WHITE_ON_BLACK, {tiles.start: "lime", tiles.target: "red"})
    _draw_path(image, tiles, 12, 12, "blue")
    return tiles, encode_image(image)


def _generate_tiles(random, kind):
    """Return the expected tiles, and whether markers rather than gaps show their endpoints."""
    if kind == "field":
        walls = generate_walls(random, kind)
        return ExpectedTiles(walls, *random.sample(list_floor_positions(walls), 2)), True
    walls = carve_walls(random, random.randint(4, 12), random.randint(4, 10))
    if random.random() < 0.2:
        block_random_passage(random, walls)
    if random.random() < 0.4:
        cells = [(y, x) for y, x in list_floor_positions(walls) if y % 2 and x % 2]
        return ExpectedTiles(walls, *random.sample(cells, 2)), True
    return ExpectedTiles(walls, *_open_random_gaps(random, walls)), False


def _open_random_gaps(random, walls):
    gaps = [(y, 2 * random.randrange(len(walls[0]) // 2) + 1) for y in (0, len(walls) - 1)]
    for y, x in gaps:
        walls[y][x] = False
    return gaps


def _choose_widths(random, kind):
    if kind == "thin":
        return random.randint(1, 4), random.randint(14, 28)
    if kind == "thick":
        return random.choice([11, 13, 17]), random.randint(5, 7)
    return (random.randint(16, 24) if kind == "gridded" else random.randint(6, 20),) * 2


def _draw_path(image, tiles, wall_width, passage_width, color):
    """Draw the shortest path, if there is one, up to the tiles beside its endpoints."""
    period = wall_width + passage_width
    unvisited = set(list_floor_positions(tiles.walls)) - {tiles.start}
    paths = [[tiles.start]]
    for path in paths:
        y, x = path[-1]
        if (y, x) == tiles.target and len(path) > 8:
            points = [[(wall_width + period * n) / 2 for n in tile[::-1]] for tile in path[1:-1]]
            draw_shapes(image, ("line", list(map(tuple, points)), color, 3))
        neighbors = sorted(unvisited & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)})
        unvisited.difference_update(neighbors)
        paths += [[*path, tile] for tile in neighbors]


def _add_nothing(image, background, random):
    return image


def _add_caption(image, background, random):
    page = add_borders(image, ((30, 45, 30, 30), background))
    color = "white" if background == "black" else "black"
    return draw_shapes(page, ("text", (35, 10), "Maze 12", color))


def _add_frame(image, background, random):
    framed = add_borders(image, (random.choice([0, 9, 33]), background), (1, "black"))
    return _add_caption(framed, background, random)


def _add_window(image, background, random):
    contents = add_borders(image, (random.choice([0, 20]), background))
    return draw_window(contents, random.choice(["#303030", "#e4e4e4", "white"]))


def _add_titled_window(image, background, random):
    contents = add_borders(image, (random.choice([0, 5, 20]), background))
    bar_height = random.randint(20, 45)
    bar_color = random.choice(["#303030", "#e4e4e4", "white", "#0060c0", "black"])
    bar = (0, bar_height, 0, 0), bar_color
    window = add_borders(contents, bar, (random.choice([0, 1]), "#707070"))
    color = "black" if bar_color in ("white", "#e4e4e4") else "white"
    title = "text", (8, 6), "pygame window", color
    return draw_shapes(window, title, ("text", (window.width - 40, 6), "-  x", color))
