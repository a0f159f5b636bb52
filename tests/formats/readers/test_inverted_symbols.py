"""Grids with no outer wall, in which a conventional wall symbol is the floor."""

from random import Random

import pytest

from mazegame.formats.readers import AmbiguousMazeError, ParseOptions, parse_maze_text
from tests.formats.readers.examples import BARE, count_steps, get_ambiguity_error, render_maze
from tests.formats.readers.random_tiles import generate_walls
from tests.support.formats import parametrize_cases, parse_contents

INVERTED_PAIRS = ["01", "0#", ".#", " #", "oX"]


def read_with_suggestion(text):
    try:
        return parse_contents(text)
    except AmbiguousMazeError as error:
        return parse_maze_text(text, ParseOptions(**dict(error.suggestions[0]))).maze


@pytest.mark.parametrize("pair", INVERTED_PAIRS)
def test_markers_that_only_the_other_reading_joins_select_it(pair):
    expected = parse_contents(render_maze(BARE, "#.SE"))
    assert read_with_suggestion(render_maze(BARE, pair + "SE")) == expected


@pytest.mark.parametrize("pair", INVERTED_PAIRS)
def test_declared_endpoints_that_only_the_other_reading_joins_select_it(pair):
    endpoints = "start: (0, 0)\ngoal: (4, 8)"
    text = render_maze(BARE, pair + 2 * pair[1]) + endpoints
    assert read_with_suggestion(text) == parse_contents(render_maze(BARE, "#.SE"))


@pytest.mark.parametrize("pair", ["01", "0#", ".#"])
def test_random_solvable_field_is_never_read_as_unsolvable(pair):
    for seed in range(60):
        walls = generate_walls(Random(seed), "field")
        template = "\n".join("".join(" #"[is_wall] for is_wall in row) for row in walls)
        template = f"a{template[1:-1]}z"
        if count_steps(parse_contents(render_maze(template, "#.SE"), wall="#")):
            assert count_steps(read_with_suggestion(render_maze(template, pair + "SE")))


@parametrize_cases(
    "text",
    {
        "passage-round-the-edge": "S##.#####\n..#.#...#\n###.###.#\n#.....#..\n########E",
        "closed-corners": "#S#.#####\n..#.#...#\n#.#.#.#.#\n###.##E.#\n#.......#\n#########",
        "marker-in-a-corner": "########\n####..E#\n######..\nS#######",
        "tiny": "#####\nS#..E\n..##.\n.####",
    },
)
def test_small_grid_whose_walls_join_the_markers_offers_both_readings(text):
    suggestions = get_ambiguity_error(text).suggestions
    assert {dict(options)["wall"] for options in suggestions} == {"#", "."}


@pytest.mark.parametrize("route", ["111000\n001000\n001110\n000010\n000000", "110\n010\n010"])
def test_exported_route_is_not_read_as_a_wall(route):
    assert "as a route is" in get_ambiguity_error(route).reason


@parametrize_cases(
    "text",
    {
        "floor-in-two-components": "####B#\n#### #\n###  #\n######\n    ##\nA#####",
        "enclosed-target": "S......\n#......\n####...\n##E#...\n####...",
        "barrier-beside-both-markers": "S...#.E\n#######\n.......\n.......\n.......",
        "unmarked": "..##.\n.###.\n##.##\n.####",
    },
)
def test_unsolvable_grid_keeps_the_conventional_wall(text):
    assert count_steps(parse_contents(text)) is None


@parametrize_cases(
    "text",
    {
        "wall-and-unknown-symbols": "Sabq\nabcr\naccE\nacct",
        "wall-and-endpoints": "3 3\n0 0\n2 2\n__7\n__|\n*_7",
        "costs-with-no-path": "1700\n0045\n1166",
        "many-starts": "000002\n211112\n003000\n201101\n200111\n111100",
    },
)
def test_improbable_reading_is_not_suggested(text):
    assert get_ambiguity_error(text).suggestions == []


def test_ring_of_dots_round_spaces_is_not_floor_beside_a_lone_wall_symbol():
    assert "'.' may be the wall" in get_ambiguity_error("......\n. X  .\n.    .\n......").reason


def test_result_names_a_wall_of_spaces():
    result = parse_maze_text(render_maze(BARE, " #SE"), ParseOptions(wall=" "))
    assert "wall space," in str(result)


def test_tiny_unsolvable_maze_keeps_its_wall_although_the_walls_join_the_endpoints():
    assert list(parse_contents("S.#\n##.\n.#T").costs) == [1, 1, 0, 0, 0, 1, 1, 0, 1]


def test_small_matrix_whose_ones_alone_join_the_markers_is_ambiguous():
    error = get_ambiguity_error("1111111\n1100001\n0S1E001\n1011111")
    assert {dict(options)["wall"] for options in error.suggestions} == {"0", "1"}
