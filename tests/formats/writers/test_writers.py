"""The exact output of the text formats, and the features that each format drops."""

import re

import pytest

from mazegame.formats.registry import list_lost_features
from mazegame.formats.writers import (
    FORMATS,
    Figure,
    render_figure_as_text,
    select_format_by_extension,
)
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import LevelOptions
from tests.support.formats import parametrize_cases, parse_contents, serialize_maze
from tests.support.mazes import parse_maze

BEND = "+-+-+\n|S  |\n+-+ +\n|T  |\n+-+-+"
BEND_PATH = [0, 1, 3, 2]
BLOCKS_FOOTER = "mazegame 2x2 cells as blocks:"


@parametrize_cases(
    "format, lines",
    {
        "box": ("box", ["┌───────┐", "│ P━━━┓ │", "├───╴ ┃ │", "│ T━━━┛ │", "└───────┘"]),
        "ascii": ("ascii", ["+---+---+", "| P**** |", "+---+ * +", "| T**** |", "+---+---+"]),
        "blocks": (
            "blocks",
            ["█" * 10, "██P • • ██", "██████• ██", "██T • • ██", "█" * 10, BLOCKS_FOOTER],
        ),
        "matrix": ("matrix", ["1 1 1 1 1", "1 0 0 0 1", "1 1 1 0 1", "1 0 0 0 1", "1 1 1 1 1"]),
        "csv": ("csv", ["1,1,1,1,1", "1,0,0,0,1", "1,1,1,0,1", "1,0,0,0,1", "1,1,1,1,1"]),
        "route": ("route", ["1 1", "1 1"]),
    },
)
def test_text_format_writes_expected_lines(format, lines):
    assert serialize_maze(parse_contents(BEND), format, BEND_PATH).decode().split("\n") == [
        *lines,
        "",
    ]


def test_blocks_without_outer_wall_draw_floor_as_dots():
    assert (
        serialize_maze(parse_contents("S#.\n...\n.#T"), "blocks").decode()
        == "P ██.\n. . .\n. ██T\n"
    )


def test_blocks_show_diagonals():
    path = [0, 4, 2]
    assert render_figure_as_text(Figure(parse_maze("P.T ..."), path)).split("\n") == [
        "P╲. T",
        ". •╱.",
    ]


def test_blocks_show_costs_keys_doors_and_the_minotaur():
    maze = parse_maze("Px.XT .#..M")
    maze.costs[2] = 7
    assert render_figure_as_text(Figure(maze)).split("\n") == [
        "P a 7 A T",
        ". ██. . M",
        "mazegame 5x2 tiles as blocks: digits are costs; a opens A; M Minotaur",
    ]


def test_unused_exit_does_not_hide_minotaur():
    maze = parse_maze("P.TE")
    maze.minotaur = maze.exit
    assert (
        render_figure_as_text(Figure(maze))
        == "P . T M\nmazegame 4x1 tiles as blocks: M Minotaur; also E at 0,3"
    )


def test_text_numbers_the_visits():
    figure = Figure(parse_maze(".P.T .###"), [1, 2, 3], [1, 2, 0, 2, 3])
    assert render_figure_as_text(figure).split("\n") == [" 3 P  •2 T", ".  █████████"]
    assert re.findall(
        r"\d", render_figure_as_text(Figure(parse_contents(BEND), BEND_PATH, BEND_PATH))
    ) == [
        "2",
        "3",
    ]


def test_lost_features_include_only_those_present():
    def list_losses(format):
        return list_lost_features(maze, FORMATS[format].visible_features)

    maze = parse_contents(BEND)
    assert (list_losses("box"), list_losses("matrix")) == ([], ["the markers"])
    maze.costs[1] = 5
    maze.portals = {1: 3}
    maze.name = "Bend"
    maze.level_options = LevelOptions(fog=True)
    assert list_losses("blocks") == ["the name"]
    assert (list_losses("svg"), list_losses("json")) == (["the goal, fog and par"], [])
    maze = parse_maze("PxXT")
    maze.minotaur = 3
    assert list_losses("box") == []
    assert list_losses("csv") == ["the markers", "keys and doors", "the Minotaur"]


def test_extension_selects_format():
    names = [select_format_by_extension(name).name for name in ("a.txt", "b.JSON", "c.d.png")]
    assert names == ["box", "json", "png"]
    assert select_format_by_extension("a.txt", parse_maze("PT")).name == "blocks"
    with pytest.raises(MazeError, match=r"\.svg"):
        select_format_by_extension("maze.doc")
