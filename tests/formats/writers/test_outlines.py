"""Shapes and gaps in each export, and reading them back."""

import pytest

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.formats.writers import Figure
from mazegame.formats.writers.primitives import CellRuns, iter_figure_primitives
from mazegame.formats.writers.wall_primitives import iter_gap_arrow_paths, iter_wall_segments
from mazegame.model.generation.shapes import SHAPE_NAMES
from mazegame.model.grid.level_code import decode_level_code, encode_level_code
from tests.support.formats import get_error_message, parse_contents, serialize_maze

OPTIONS = [
    *({"shape": name} for name in SHAPE_NAMES),
    {"shape": "ring", "width": 30, "height": 9, "gaps": True},
    {"shape": "heart", "width": 9, "height": 20, "loops": 100, "mud": 20, "keys": 1},
    {"shape": "circle", "generator": "obstacles"},
    {"shape": "diamond", "width": 9, "height": 9, "minotaur": True},
    {"shape_text": "Bo 8", "gaps": True, "generator": "prim"},
    {"gaps": True},
    {"gaps": True, "keys": 2, "loops": 50},
]


def generate_maze(**options):
    return unwrap_maze(mazegame.generate(seed=1, **options))


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_each_export_opens_as_the_same_maze(options):
    maze = generate_maze(**options)
    path = [row * maze.width + column for row, column in mazegame.find_path(mazegame.Maze(maze))]
    for format in ("box", "ascii", "blocks", "json", "png"):
        assert parse_contents(serialize_maze(maze, format)) == maze, format
        assert parse_contents(serialize_maze(maze, format, path)) == maze, format
    assert decode_level_code(encode_level_code(maze)) == maze


@pytest.mark.parametrize("options", [{}, {"shape": "heart"}, {"shape_text": "Al"}], ids=str)
def test_matrix_has_its_endpoints_in_the_gaps(options):
    maze = generate_maze(gaps=True, **options)
    tiles = parse_contents(serialize_maze(maze, "matrix"))
    start_column, target_column = (
        2 * (cell % maze.width) + 1 for cell in (maze.start, *maze.targets)
    )
    assert tiles.cells_to_positions([tiles.start, *tiles.targets]) == [
        (0, start_column),
        (tiles.height - 1, target_column),
    ]


def test_text_has_only_the_outline():
    maze = generate_maze(shape="diamond", width=7, height=7, gaps=True)
    lines = serialize_maze(maze, "ascii").decode().splitlines()
    assert lines[:2] == ["            +   +", "            | P |"]
    assert lines[-2:] == [
        "            +   +",
        "mazegame 7x7 cells: shaped; gap above 0,3; gap below 6,3",
    ]


def test_leading_blank_lines_may_be_lost():
    maze = generate_maze(shape="circle", width=8, height=14)
    assert parse_contents(serialize_maze(maze, "box").lstrip(b"\n")) == maze


def test_open_outline_is_refused():
    text = serialize_maze(generate_maze(shape="diamond", width=7, height=7), "ascii").decode()
    assert "not closed" in get_error_message(text.replace("| P |", "  P |"))


def test_vector_drawing_has_no_frame_and_no_fill_outside():
    maze = generate_maze(shape="diamond", width=7, height=7)
    assert not any(isinstance(item, CellRuns) for item in iter_figure_primitives(Figure(maze)))
    assert [path for path in iter_wall_segments(maze) if path[0][1] == path[1][1] == 0] == [
        ((3, 0), (4, 0))
    ]


def test_arrows_point_in_at_the_start_and_out_at_the_target():
    maze = generate_maze(width=5, height=4, gaps=True)
    entrance_shaft, _, exit_shaft, _ = iter_gap_arrow_paths(maze)
    assert (entrance_shaft, exit_shaft) == (
        [(0.5, -1.15), (0.5, -0.15)],
        [(4.5, 4.15), (4.5, 5.15)],
    )
    assert {((1, 0), (5, 0)), ((0, 4), (4, 4))} <= set(iter_wall_segments(maze))
