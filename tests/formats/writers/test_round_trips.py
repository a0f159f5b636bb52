"""Each export is read back as the maze that was written."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.grid.maze import DOWN, FLOOR, MUD, RIGHT, SOLID, LevelOptions, Maze
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from tests.support.formats import parse_contents, serialize_maze
from tests.support.mazes import generate_maze, parse_maze

QUICK_SETTINGS = settings(max_examples=70)
SUMMARY = b"Route: 4 steps, cost 4 (bfs visited 10 cells)\n"

SEEDS = st.integers(0, 999)
GENERATED_MAZES = st.builds(
    generate_maze,
    st.integers(2, 9),
    st.integers(2, 9),
    generator=st.sampled_from(list(GENERATORS)) | st.just("obstacles"),
    seed=SEEDS,
    loops=st.sampled_from([0, 50, 100]),
    mud=st.sampled_from([0, 30]),
)


@st.composite
def irregular_mazes(draw):
    """Draw shapes that no generator makes: corridors, solid corners and unreachable floor."""
    width, height = draw(st.tuples(st.integers(1, 7), st.integers(1, 7)).filter((1, 1).__ne__))
    maze = Maze(width, height, is_tiled=draw(st.booleans()))
    random = Random(draw(SEEDS))
    solid_fraction, wall_fraction = (draw(st.sampled_from([0, 0.3, 0.8])) for _ in range(2))
    maze.start, *targets = random.sample(range(len(maze)), min(len(maze), random.randint(2, 3)))
    maze.targets = tuple(sorted(targets))
    for cell in range(len(maze)):
        if cell not in maze.endpoint_letters and random.random() < solid_fraction:
            maze.costs[cell] = SOLID
    maze.connect_floor_cells()
    for cell in range(0 if maze.is_tiled else len(maze)):
        for side in (RIGHT, DOWN):
            if maze.open_sides[cell] & side and random.random() < wall_fraction:
                maze.set_side_open(cell, side, is_open=False)
    return maze


MAZES = GENERATED_MAZES | irregular_mazes()


def find_path(maze):
    return run_job(find_optimal_path_job(maze))


def get_layout(maze):
    return maze.size_label, maze.open_sides, maze.endpoint_letters


def assert_same_as_tiles(tiles, maze, *, has_markers=True):
    if maze.is_tiled:
        assert (tiles.size_label, tiles.open_sides) == (maze.size_label, maze.open_sides)
        assert not has_markers or tiles.endpoint_letters == maze.endpoint_letters
        return
    assert (tiles.width, tiles.height) == (2 * maze.width + 1, 2 * maze.height + 1)
    for cell in range(len(maze)):
        row, column = maze.cell_to_position(cell)
        tile = (2 * row + 1) * tiles.width + 2 * column + 1
        assert tiles.open_sides[tile] == maze.open_sides[cell]
        assert not has_markers or tiles.endpoint_letters.get(tile) == maze.endpoint_letters.get(
            cell
        )


@QUICK_SETTINGS
@given(MAZES, st.sampled_from(["box", "ascii"]))
def test_thin_text_keeps_walls_and_markers(maze, format):
    assert get_layout(parse_contents(serialize_maze(maze, format))) == get_layout(maze)
    assert get_layout(
        parse_contents(serialize_maze(maze, format, find_path(maze)) + SUMMARY)
    ) == get_layout(maze)


@QUICK_SETTINGS
@given(MAZES)
def test_blocks_keep_walls_and_markers(maze):
    solved = serialize_maze(maze, "blocks", find_path(maze)) + SUMMARY
    for data in (serialize_maze(maze, "blocks"), solved):
        actual = parse_contents(data)
        assert (get_layout(actual), actual.is_tiled) == (get_layout(maze), maze.is_tiled)


@QUICK_SETTINGS
@given(MAZES)
def test_blocks_without_footer_are_read_as_tiles(maze):
    maze.costs = maze.costs.replace(bytes([MUD]), bytes([FLOOR]))  # mud requires the footer
    drawing = serialize_maze(maze, "blocks", find_path(maze)).partition(b"mazegame")[0]
    assert_same_as_tiles(parse_contents(drawing + SUMMARY), maze)


@settings(max_examples=30)
@given(MAZES)
def test_png_keeps_everything(maze):
    assert parse_contents(serialize_maze(maze, "png", find_path(maze))) == maze


@QUICK_SETTINGS
@given(irregular_mazes(), st.sampled_from(["box", "ascii", "blocks"]))
def test_text_with_a_footer_keeps_any_shape(maze, format):
    maze.costs[maze.start] = MUD
    assert parse_contents(serialize_maze(maze, format, find_path(maze)) + SUMMARY) == maze


@QUICK_SETTINGS
@given(GENERATED_MAZES, st.sampled_from(["matrix", "csv"]))
def test_matrix_keeps_walls(maze, format):
    assert_same_as_tiles(parse_contents(serialize_maze(maze, format)), maze, has_markers=False)


@QUICK_SETTINGS
@given(irregular_mazes())
def test_matrix_of_any_shape_round_trips_with_explicit_wall_symbol(maze):
    assert_same_as_tiles(
        parse_contents(serialize_maze(maze, "matrix"), wall="1"), maze, has_markers=False
    )


@QUICK_SETTINGS
@given(MAZES, st.text(), st.booleans(), st.none() | st.integers(1, 99))
def test_json_keeps_everything(maze, name, fog, par):
    maze.name = name
    maze.description = name[::-1]
    maze.level_options = LevelOptions(maze.exit is not None, fog, par)
    maze.portals = {maze.start: maze.targets[0]}
    assert parse_contents(serialize_maze(maze, "json")) == maze


@pytest.mark.parametrize(
    "text",
    ["P#T\n##.\n.#T", "####.#\n#T#P#T\n#.####"],
    ids=["walls join the endpoints", "rows align if two spaces count as one"],
)
def test_unsolvable_blocks_round_trip(text):
    maze = parse_contents(text, wall="#")
    assert parse_contents(serialize_maze(maze, "blocks")) == maze


def test_blocks_round_trip_with_one_wall_far_from_edges():
    maze = parse_contents("0" * 200 + "1" + "0" * 200)
    assert parse_contents(serialize_maze(maze, "blocks")) == maze


def test_blocks_round_trip_with_all_floor_row():
    maze = parse_contents("#####\n#S.T#\n.....\n#####")
    assert parse_contents(serialize_maze(maze, "blocks")) == maze


@pytest.mark.parametrize("tiles", ["# P T", "P # T T #", "# T # P", "#. ## T# P#", "### .TP"])
def test_blocks_round_trip_tiny_maze(tiles):
    maze = parse_maze(tiles)
    assert parse_contents(serialize_maze(maze, "blocks")) == maze


@pytest.mark.parametrize("height, seed", [(8, 329), (7, 424)])
def test_matrix_round_trips_with_floor_on_edge(height, seed):
    maze = generate_maze(8, height, seed, "obstacles")
    assert_same_as_tiles(parse_contents(serialize_maze(maze, "matrix")), maze, has_markers=False)


def test_maze_taller_than_one_raster_band_round_trips():
    maze = generate_maze(3, 70, seed=1, loops=20)
    assert get_layout(parse_contents(serialize_maze(maze, "box", find_path(maze)))) == get_layout(
        maze
    )
    assert get_layout(
        parse_contents(serialize_maze(maze, "blocks", find_path(maze)))
    ) == get_layout(maze)


def test_blocks_with_footer_round_trip_with_opening_in_right_wall():
    maze = parse_maze("##### #P~T. #...# #####")
    assert serialize_maze(maze, "blocks").decode().splitlines()[1] == "██P  ~T ."
    assert parse_contents(serialize_maze(maze, "blocks")) == maze
