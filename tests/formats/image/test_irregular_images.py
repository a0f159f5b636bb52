"""A grid that is too irregular to read is among the choices of the question."""

from itertools import product
from random import Random

import pytest
from PIL import Image

from tests.formats.image.drawing import (
    CLOSED_WALLS,
    LARGE_WALLS,
    add_borders,
    build_layout_maze,
    describe_image,
    draw_maze,
    draw_shapes,
    encode_image,
    parse_image,
)
from tests.formats.image.irregular_images import (
    LINE_STYLES,
    TILE_STYLES,
    generate_irregular_lines,
    generate_irregular_tiles,
)
from tests.formats.readers.examples import get_ambiguity_error
from tests.formats.readers.random_tiles import carve_walls

SEEDS = [2, 5]


def list_layouts(data):
    error = get_ambiguity_error(data)
    return [error.layout, *error.list_other_layouts()]


def can_express_walls(layout, walls):
    """Return whether roles for the symbols of `layout`, and a crop at its bottom, give `walls`."""
    grid, height, width = layout.grid, len(walls), len(walls[0])
    if grid.width != width or grid.height < height:
        return False
    positions = product(range(height), range(width))
    if layout.thin_wall_symbol:  # whose posts and outer wall do not affect the maze
        inner = product(range(1, height - 1), range(1, width - 1))
        positions = [(y, x) for y, x in inner if (x + y) % 2]
    pairs = {(grid.get_symbol(y * width + x), walls[y][x]) for y, x in positions}
    return len(pairs) == len(dict(pairs))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("style", [style for style in TILE_STYLES if style != "uneven"])
def test_irregular_tiles_are_a_choice(style, seed):
    walls, data = generate_irregular_tiles(seed, style)
    layouts = [layout for layout in list_layouts(data) if not layout.thin_wall_symbol]
    assert any(can_express_walls(layout, walls) for layout in layouts)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("style", LINE_STYLES)
def test_irregular_lines_are_a_choice(style, seed):
    walls, data = generate_irregular_lines(seed, style)
    layouts = [layout for layout in list_layouts(data) if layout.thin_wall_symbol]
    assert any(can_express_walls(layout, walls) for layout in layouts)


@pytest.mark.parametrize("seed, style", [(10, "uneven"), (10, "oblong"), (3, "textured")])
def test_pixels_of_irregular_tiles_are_not_read_as_a_map(seed, style):
    walls, data = generate_irregular_tiles(seed, style)
    assert any(can_express_walls(layout, walls) for layout in list_layouts(data))


def test_wall_just_off_its_line_is_not_lost():
    walls, data = generate_irregular_lines(18, "uneven")
    assert can_express_walls(get_ambiguity_error(data).layout, walls)


@pytest.mark.parametrize("wall_width, passage_width", [(2, 20), (12, 12)])
def test_walls_of_low_contrast_are_read(wall_width, passage_width):
    image = draw_maze(LARGE_WALLS, wall_width, passage_width, "#584070", "#3c2435")
    assert parse_image(image) == parse_image(draw_maze(LARGE_WALLS, wall_width, passage_width))


def test_light_walls_without_ends_are_not_a_margin():
    random = Random(1)
    walls = carve_walls(random, random.randint(3, 9), random.randint(3, 8))
    error = get_ambiguity_error(encode_image(draw_maze(walls, 9, 9, "black", "white")))
    assert build_layout_maze(error.layout) == parse_image(draw_maze(walls, 9, 9))


def test_blue_mark_outside_a_closed_wall_is_not_an_end():
    image = add_borders(draw_maze(CLOSED_WALLS, 2, 20, markers={(1, 1): "red"}), (40, "white"))
    checkbox = "rectangle", (70, 118, 82, 130), None, "#00a0e0", 2
    assert parse_image(draw_shapes(image.copy(), checkbox)) == parse_image(image)


def test_third_mark_prevents_a_suggested_command():
    markers = {(1, 1): "lime", (5, 5): "red", (3, 7): "gray"}
    assert "Name the walls" in describe_image(draw_maze(CLOSED_WALLS, 9, 9, markers=markers))


def test_hexagonal_maze_is_refused():
    image = Image.new("L", (460, 330), "white")
    for row, column in product(range(7), range(9)):
        center = 45 + 43.3 * column + 21.65 * (row % 2), 45 + 37.5 * row
        draw_shapes(image, ("regular_polygon", (center, 25), 6, 30, None, "black", 2))
    assert "no maze found" in describe_image(image)
