"""Tests of kinds of file that public repositories hold, each against a plain equivalent."""

import json

import pytest

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from tests.formats.readers.examples import BARE, GAPS, WALLED, get_ambiguity_error, render_maze
from tests.support.formats import get_error_message, map_lines, parametrize_cases, parse_contents
from tests.support.mazes import generate_maze

MARKED, GAPPED = render_maze(WALLED, "#.SE"), render_maze(GAPS, "#.")
ENTRANCES = WALLED.replace("#a", "a ").replace("z#", " z")
HALL = "#########\n#S      #\n# ##### #\n#     $E#\n# # # ###\n#$    $ #\n#########"
THIN = "+-+-+ +\n|   | |\n+ + + +\n| |   |\n+ +-+-+"
POSTLESS = " - - -\n|S|. .|\n     -\n|. . E|\n - - -"
CELLS = generate_maze(5, 4, seed=1)
OFFSETS = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}


def add_frame(text, top, side, bottom):
    return f"{top}\n{map_lines(text, lambda row: side + row + side)}{bottom}"


def format_cells(format_cell, separator):
    """Return CELLS as text. `format_cell` takes a cell and its four wall flags, from the north."""
    flags = [[int(not sides & side) for side in OFFSETS] for sides in CELLS.open_sides]
    texts = [format_cell(cell, walls) for cell, walls in enumerate(flags)]
    return "\n".join(separator.join(texts[start : start + 5]) for start in range(0, 20, 5))


@parametrize_cases(
    "text, equivalent",
    {
        "frame-of-strokes": (
            add_frame(render_maze(BARE, "* SE"), "+---------+", "|", "+---------+"),
            add_frame(render_maze(BARE, "#.SE"), "#" * 11, "#", "#" * 11),
        ),
        "frame-whose-sides-are-the-wall": (
            add_frame(render_maze(BARE, "| SE"), "-" * 11, "|", "-" * 11),
            add_frame(render_maze(BARE, "#.SE"), "#" * 11, "#", "#" * 11),
        ),
        "box-frame": ("┌───────┐\n│S #   E│\n└───────┘", "#########\n#S.#...E#\n#########"),
        "entrances-beside-other-markers": (
            render_maze(ENTRANCES, "# SE").replace("#   # # #", "#GTG#G#B#"),
            render_maze(ENTRANCES, "#.SE"),
        ),
        "unknown-entrances-beside-an-item": (
            render_maze(ENTRANCES, "# o_").replace("#   # # #", "# ? # # #"),
            render_maze(ENTRANCES, "#.SE"),
        ),
        "one-symbol-in-both-gaps": (render_maze(ENTRANCES, "#.oo"), GAPPED),
        "scattered-items": (HALL.replace("#S ", "#S$"), HALL.replace("$", " ")),
        "items-between-gaps": (GAPPED.replace("#...#.#.#", "#$.$#$#.#"), GAPPED),
        "no-line-breaks": (MARKED.replace("\n", ""), MARKED),
        "thin-walls-without-line-breaks": (THIN.replace("\n", ""), THIN),
        "start-in-a-gap": ("3 7\n2 3\nxxx xxx\nx     x\nxxx xxx", "###E###\n#.....#\n###S###"),
        "header-after-a-comment": (
            "/* Copyright */3 5 1 1\n#####\n#....\n#####",
            "#####\n#S..E\n#####",
        ),
        "brick-emoji": ("⬜🧱⬜\n⬜🧱⬜\n⬜⬜⬜", ".#.\n.#.\n..."),
        "numbered-title-above-rows-of-two-symbols": (
            "Q 1\nS      #\n#    #\n  #    #\n #     E",
            "S......#\n#....#..\n..#....#\n.#.....E",
        ),
        "tab-before-labels": (
            "\t      #####\n\tIN--> ....#\n\t      #.#.. <--OUT\n\t      #####",
            "#####\nS...#\n#.#.E\n#####",
        ),
        "double-spaced-without-posts": (POSTLESS.replace("\n", "\n\n"), POSTLESS),
        "case-count-and-side": ("1\n3\nS.#\n#..\n#.E", "S.#\n#..\n#.E"),
        "titled-wall-matrices": (
            "Maze\n2 3\n1 0 1\n0 0 1\n\n0 1 0\n1 1 1\nby me",
            "+-+-+-+\n| |   |\n+ +-+ +\n|     |\n+-+-+-+",
        ),
        "aligned-digits-with-notes": (
            "3\n0   1   0\n0   1   0\n0   0   0\nIt ends right here",
            ".#.\n.#.\n...",
        ),
        "indented-marker-row": ("S # #\n# # #\n#   #\n   E", "S.#.#\n#.#.#\n#...#\n...E."),
        "short-last-row": (
            "         #\n#### ####\n     #\n ####### #\n #",
            ".........#\n####.####.\n.....#....\n.#######.#\n.#........",
        ),
        "short-title-above-sparse-rows": (
            "迷宫 1\nS   #\n#      #\n    #\n       #   #\n  #    #   #\n #         E",
            "S...#.......\n#......#....\n....#.......\n.......#...#\n..#....#...#\n.#.........E",
        ),
    },
)
def test_file_parses_as_its_plain_equivalent(text, equivalent):
    assert parse_contents(text) == parse_contents(equivalent)


def test_one_wall_symbol_means_tiles_whatever_the_pitch():
    cells = ["#  #######", "#        #", "####  #  #", "#     #  #", "#######  #"]
    maze = parse_contents("\n".join(cells))
    assert (maze.is_tiled, maze.size_label) == (True, "10x5")


@pytest.mark.parametrize("separator", ["-", " ", ","])
def test_cells_of_four_binary_digits_are_parsed(separator):
    text = format_cells(lambda _, walls: "".join(map(str, walls)), separator)
    assert parse_contents(text).open_sides == CELLS.open_sides


def test_bits_above_the_walls_mark_the_endpoints():
    def format_cell(cell, walls):
        return str(sum(flag << bit for bit, flag in enumerate(walls)) + {7: 16, 3: 32}.get(cell, 0))

    maze = parse_contents(format_cells(format_cell, " "))
    assert (maze.open_sides, maze.start, maze.targets) == (CELLS.open_sides, 7, (3,))


def test_json_cells_may_list_their_neighbors():
    nodes = []
    for cell, sides in enumerate(CELLS.open_sides):
        y, x = divmod(cell, 5)
        steps = [offset for side, offset in OFFSETS.items() if sides & side]
        nodes.append(
            {"neighbors": [{"x": x + dx, "y": y + dy} for dy, dx in steps], "x": x, "y": y}
        )
    assert parse_contents(json.dumps({"cells": nodes})).open_sides == CELLS.open_sides
    nodes[3]["neighbors"].append({"x": 0, "y": 3})
    assert "cell 3 of the list" in get_error_message(json.dumps({"cells": nodes}))


@parametrize_cases(
    "text, cause",
    {
        "few-spaced-tiles": ("S     #\n    #  \n#     E", "every other column is blank"),
        "indent-that-may-be-floor": (" #  ## #\n  #   #\n ## #  #", "margin or floor"),
        "sparse-sheet-with-empty-sides": (
            ",#,,#,,#,,#,\n,,,#,,,,,\n,#,,,,#,,#,",
            "margin or floor",
        ),
        "hashes-as-an-open-field": (
            "##.#####\n#####.##\n#.######\n####.##.\n##.#####\n######.#",
            "the others are scattered",
        ),
        "path-or-wall-in-a-frame": (
            "+-------+\n|S****  |\n|  * *  |\n|  * *F |\n+-------+",
            "only the * tiles join",
        ),
        "line-of-items": (
            "#######\n#S$$$E#\n# ### #\n#     #\n# ### #\n#######",
            "unknown symbol '$'",
        ),
    },
)
def test_ambiguous_file_names_its_cause(text, cause):
    assert cause in get_ambiguity_error(text).reason


@pytest.mark.parametrize(
    "text", [" #  ## #\n  #   #\n ## #  #", "QQQQQ\n#S#E#\n#...#\n##.##", "brrr\nrbgy\nry#r\nrgbg"]
)
def test_uncertain_rows_or_several_guesses_have_no_suggestion(text):
    assert get_ambiguity_error(text).suggestions == []


def test_unbroken_rows_without_clear_endpoints_are_rejected():
    text = render_maze(WALLED, "#...").replace("\n", "")
    assert "no line breaks" in get_error_message(text)
    assert parse_contents(text, start=(1, 1), target=(5, 7)) == parse_contents(MARKED)


def test_costs_are_not_suggested_for_a_binary_maze_with_items():
    text = render_maze(WALLED, "1000").replace("10001", "14541", 2)
    assert "costs" not in get_error_message(text)
