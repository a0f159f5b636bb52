"""The question about an image: its first choice, its other layouts, and corrections."""

from operator import ne

import pytest
from PIL import Image, ImageDraw, ImageFont

from mazegame import MazeError
from mazegame.formats.readers.image.layout import LayoutEditor
from mazegame.formats.readers.symbols.roles import Role
from mazegame.model.grid.maze import LEFT, UP
from tests.formats.image.drawing import (
    CLOSED_WALLS,
    LARGE_WALLS,
    add_borders,
    build_layout_maze,
    describe_image,
    draw_maze,
    draw_shapes,
    encode_image,
    generate_walls_with_gaps,
    parse_image,
    scale_image,
)
from tests.formats.image.random_images import generate_figure
from tests.formats.readers.examples import get_ambiguity_error
from tests.support.formats import parse_contents


def get_layout(image):
    return get_ambiguity_error(encode_image(image)).layout


def draw_maze_with_half_a_wall():
    """The wall at tile 3,4 lacks its upper half."""
    return draw_shapes(draw_maze(CLOSED_WALLS, 2, 20), ("rectangle", (44, 26, 45, 32), "white"))


def test_blank_image_offers_each_tile_size():
    error = get_ambiguity_error(encode_image(Image.new("L", (6, 18), "white")))
    labels = [layout.size_label for layout in (error.layout, *error.list_other_layouts())]
    assert labels == ["6x18 tiles", "1x3 tiles", "2x6 tiles", "3x9 tiles"]


@pytest.mark.parametrize("wall_width, passage_width, target", [(2, 20, (2, 0)), (22, 22, (5, 1))])
def test_path_end_in_marker_color_is_first_choice(wall_width, passage_width, target):
    tiles = (1, 1), (1, 3), (3, 3), (3, 1), (5, 1)
    scale = (wall_width + passage_width) / 2
    points = [(wall_width / 2 + scale * x, wall_width / 2 + scale * y) for y, x in tiles]
    image = draw_maze(CLOSED_WALLS, wall_width, passage_width)
    x, y = points[0]
    draw_shapes(
        image, ("line", points, "blue", 3), ("ellipse", (x - 8, y - 8, x + 8, y + 8), "lime")
    )
    maze = build_layout_maze(get_layout(image))
    assert maze.cell_to_position(maze.targets[0]) == target


@pytest.mark.parametrize("margin", [0, 5, 12])
def test_markers_between_light_posts_make_light_the_wall(margin):
    image = draw_maze(CLOSED_WALLS, 5, 5, "black", "white", {(1, 1): "lime", (5, 5): "red"})
    assert parse_image(add_borders(image, (margin, "black"))) == parse_image(image, wall="light")


@pytest.mark.parametrize("role", [Role.WALL, Role.FLOOR])
def test_unclear_thin_wall_takes_either_role(role):
    editor = LayoutEditor(get_layout(draw_maze_with_half_a_wall()))
    assert editor.cursor == (3, 4)
    editor.set_cursor_role(role)
    walls = [row.copy() for row in CLOSED_WALLS]
    walls[3][4] = role is Role.WALL
    assert build_layout_maze(editor.layout) == parse_image(draw_maze(walls, 2, 20))
    assert not editor.layout.unclear_tiles


def test_second_start_replaces_first():
    layout = get_layout(draw_maze_with_half_a_wall())
    for position, role in (((1, 1), Role.START), ((3, 3), Role.START), ((6, 8), Role.TARGET)):
        layout = layout.with_tile_corrected(position, role)
    assert build_layout_maze(layout).endpoint_letters == {5: "P", 11: "T"}


def test_crop_keeps_whole_cells_and_can_be_undone():
    editor = LayoutEditor(get_layout(draw_maze_with_half_a_wall()))
    editor.crop_before_cursor()
    assert (editor.layout.size_label, editor.layout.unclear_tiles) == ("2x2 cells", ((1, 0),))
    editor.crop_after_cursor()
    assert editor.layout.size_label == "1x1 cells"
    editor.move_cursor_wrapping(UP)
    editor.move_cursor_wrapping(LEFT)
    editor.crop_before_cursor()
    assert editor.layout.size_label == "1x1 cells"
    for _ in range(4):
        editor.undo_correction()
    assert (editor.layout.size_label, editor.cursor) == ("4x3 cells", (3, 4))


def test_line_one_cell_above_closed_maze_is_not_its_wall():
    walls = [[True] * 9, [False] * 9, *CLOSED_WALLS]
    image = add_borders(draw_maze(walls, 2, 20), (9, "white"))
    assert parse_image(image) == parse_image(draw_maze(CLOSED_WALLS, 2, 20))


def test_frame_without_top_is_ignored():
    image = draw_maze(LARGE_WALLS, 2, 20)
    framed = add_borders(image, (20, "white"), ((2, 0, 2, 2), "black"))
    assert parse_contents(encode_image(framed)) == parse_image(image)


def test_wall_on_thin_walled_cell_seals_it():
    layout = get_layout(draw_maze_with_half_a_wall()).with_tile_corrected((1, 3), Role.WALL)
    assert build_layout_maze(layout).open_sides[1] == 0


@pytest.mark.parametrize("scale, max_wrong_count", [(1.6, 50), (2.3, 0)])
def test_resampled_tiles_under_three_pixels_are_first_choice(scale, max_wrong_count):
    image = draw_maze(generate_walls_with_gaps(40, 40), 1, 1)
    layout = get_layout(scale_image(image, scale, resampling=Image.Resampling.LANCZOS))
    assert layout.size_label == "81x81 tiles"
    wrong_count = sum(
        map(ne, build_layout_maze(layout).costs, parse_image(image).costs, strict=True)
    )
    assert wrong_count <= max_wrong_count


def test_unclear_walls_get_no_suggested_command():
    message = describe_image(draw_maze_with_half_a_wall())
    assert "Try" not in message
    assert message.endswith("Check its walls in the game, or accept them unseen with --wall dark")


def test_wall_option_is_not_offered_if_it_would_be_refused():
    image = draw_maze_with_half_a_wall().convert("RGB")
    # A single gap in the outer wall leaves the ends unclear.
    top = image.height // 2 - 4
    image.paste("white", (0, top - 14, image.width // 12, top + 14))
    with pytest.raises(MazeError):
        parse_image(image, wall="dark")
    assert describe_image(image).endswith("Check its walls in the game")


def test_dark_is_first_choice_of_wall_when_a_drawn_path_joins_the_markers():
    """The tiles `w` are floor that the search did not reach, and touch only the walls."""
    text = """
        ###R#########ww
        #sspsssssss##ww
        #s#p###s#s#s###
        #s#ppp#s#sss###
        #s###p#s#######
        #sss#ppp#sss##w
        #s#s###p#s#s###
        #s#sss#psss#s##
        #s#s#s#p#ssss##
        #######G#######
    """
    rows = text.split()
    colors = {"#": "#282828", "s": "#d46155", "p": "#dceb71", "w": "#edf0fc"}
    colors |= {"R": "red", "G": "#00ab1c"}
    image = Image.new("RGB", (50 * len(rows[0]), 50 * len(rows)))
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            box = 50 * x + 2, 50 * y + 2, 50 * x + 48, 50 * y + 48
            draw_shapes(image, ("rectangle", box, colors[symbol]))
    assert get_layout(image).legend.roles["dark"] is Role.WALL


def list_layouts(data):
    error = get_ambiguity_error(data)
    return [error.layout, *error.list_other_layouts()]


@pytest.mark.parametrize(
    "seed",
    [945289, 945699, 945743, 947397],
    ids=["in-a-frame", "faint-walls", "path-like-walls", "thick-walls"],
)
def test_right_walls_are_a_choice(seed):
    expected, data = generate_figure(seed)
    layouts = [layout for layout in list_layouts(data) if layout.thin_wall_symbol]
    assert any(expected.matches_maze(build_layout_maze(layout)) for layout in layouts)


def test_right_walls_are_first_choice_if_no_reading_is_certain():
    expected, data = generate_figure(941491)
    grid = get_ambiguity_error(data).layout.grid
    walls = [grid.get_symbol(tile) == "dark" for tile in range(len(grid.codes))]
    assert walls == [is_wall for row in expected.tiles.walls for is_wall in row]


def test_numbered_cells_are_a_choice():
    image = draw_maze(generate_walls_with_gaps(5, 4), 8, 40)
    expected = parse_image(image)
    font = ImageFont.load_default(24)
    for cell in range(len(expected)):
        row, column = expected.cell_to_position(cell)
        center = 28 + 48 * column, 28 + 48 * row
        ImageDraw.Draw(image).text(center, str(cell + 1), "black", font, "mm")
    layouts = list_layouts(encode_image(image))
    assert expected in [build_layout_maze(layout) for layout in layouts if layout.thin_wall_symbol]


def test_blurred_posts_of_tiny_tiles_are_walls():
    image = draw_maze(generate_walls_with_gaps(40, 40), 1, 1)
    grid = get_layout(scale_image(image, 1.6, resampling=Image.Resampling.BILINEAR)).grid
    assert (grid.width, grid.height) == (81, 81)
    posts = (81 * y + x for y in range(0, 81, 2) for x in range(0, 81, 2))
    assert set(map(grid.get_symbol, posts)) == {"dark"}
