"""Tests of thin-wall drawings."""

from tests.formats.readers.examples import WALLED, render_maze
from tests.support.formats import get_read_message, parametrize_cases, serialize_maze
from tests.support.mazes import generate_maze

MARKED = render_maze(WALLED, "#.SE")
THIN = "+--+--+\n|S |  |\n+  +  +\n|    E|\n+--+--+\n"
GAPS = "+--+  +\n|  |  |\n+  +  +\n|     |\n+  +--+\n"
POSTLESS = " - - -\n|.|. .|\n\n|. .|.|\n - - -\n"
ROW_OR_NOTE = "could be a row or a note"


@parametrize_cases(
    "text, expected",
    {
        "a-bar-out-of-line": ("+-+-+\n|  |\n+-+-+", "not in line with the posts"),
        "one-line-of-walls-and-a-fence": ("+--+\n|  |\n|  | |  |\n```text", "only line of walls"),
        "one-corner": ("┌────────\n│   │   │\n├───┘   │\n└───────┘", "out of step"),
        "a-stray-post": (POSTLESS.rstrip("-\n") + "+", "out of step"),
        "a-box-one-cell-wide-and-tall": (
            "┌───────┐\n" + ("│       │\n" * 3 + "├───────┤\n") * 2,
            "Read 2x4",
        ),
        "a-box-with-solid-cells": (
            serialize_maze(generate_maze(6, 2, generator="obstacles", seed=0), "box"),
            "Read 6x2",
        ),
        "a-title-like-a-post": ("Two-way maze\n" + render_maze(WALLED, "| SE"), "Read 9x7"),
        "underscores-below-bars": ("|S| |\n|   |\n| |E|\nend\n_____", "Read 5x3"),
        "bars-below-an-empty-line": ("\n|S|   |\n|   |E|", "Read 7x2"),
        "dashes-between-bars": ("-----\n|S|-|\n|   |\n|-|E|\n-----", "either '-' or '|'"),
        "dots-that-look-like-posts": (
            " - - - -\n|.|.|.|.|\n     -\n|.|.|. .|\n - - - -",
            "Read 4x2",
        ),
        "dots-between-other-sides": ("+-+-+\n!. .!\n+ +-+\n!. .!\n+-+-+", "Read 2x2"),
        "an-underline-as-long-as-a-wall": ("Maze\n-------\n" + THIN, "Read 2x2"),
        "a-row-open-at-both-sides": (
            "+-+-+-+\n|. .|.|\n+ + + +\n .|. .\n+ + + +\n|. .|.|\n+-+-+-+",
            "Read 3x3",
        ),
        "a-last-row-open-at-the-right": ("+-+-+-+\n|   | |\n+ + + +\n|.|.", "line 4"),
        "stars-for-posts": (
            "*--*--*\n|S |  |\n*  *  *\n|    E|\n*--*--*",
            "Read 2x2 thin walls, +-|",
        ),
        "dots-and-an-open-side": (" - - - -\n .|.|.|.|\n     -\n|.|.|. .|\n - - - -", "Read 4x2"),
        "no-posts-and-no-bars-at-the-top": (" - - -\n\n" + POSTLESS, "line"),
        "no-posts-below-an-indented-name": (" my-maze\n\n" + POSTLESS, "Read 3x2"),
        "an-unknown-symbol-in-an-open-row": (
            "+-+-+-+\n|   | |\n+ + + +\n  |@\n+ + + +\n|   |$|\n+-+-+-+",
            "Read 3x3",
        ),
        "a-bar-below-the-last-wall": ("+--+--+\n|  |  |\n+  +--+\n|", "line 4"),
        "stars-round-tall-cells": (
            "*--*--*\n|  |  |\n|  |  |\n*  *--*\n|     |\n|     |\n*--*--*",
            "Read 2x2",
        ),
        "plus": (THIN, "Read 2x2 thin walls, +-|,"),
        "round-posts": (THIN.replace("+", "o"), "Read 2x2 thin walls, o-|,"),
        "one-symbol-for-posts-and-sides": (THIN.translate(str.maketrans("+|-", "##=")), "Read 2x2"),
        "box": (
            "┌──┬──┬──┐\n│  │  │  │\n├──┼──┼──┤\n│  │  │  │\n└──┴──┴──┘",
            "3x2 thin walls, box",
        ),
        "markers-outside": (f"    E\n{GAPS} S", "start 1,0, target 0,1"),
        "a-marker-at-the-side": ("  +-+-+\nS     |\n  + + +\n  | |   E\n  +-+-+", "Read 2x2"),
        "a-marker-for-a-corner": ("S-+-+\n|   |\n+ + +\n|   |\n+-+-+", "line"),
        "a-rule-below": (THIN + "-" * 20, "Read 2x2"),
        "letters-below-a-wall": (THIN + "SBBBBBB", "start 0,0, target 1,1"),
        "an-open-last-row": ("+--+--+\n|  |  |\n+  +  +\n|  |", "line 4 " + ROW_OR_NOTE),
        "dashes-in-a-cell": (THIN.replace("|  |", "|--|"), "out of step"),
        "a-hash-in-a-wall": (THIN.replace("+  +  +", "+##+  +"), "line 3 has a # or █"),
        "a-box-one-cell-wide": (
            "┌───────┐\n│       │\n├───────┤\n│       │\n└───────┘",
            "Read 2x2",
        ),
        "a-box-one-cell-high": (
            "┌───────┬───────┐\n" + "│       │       │\n" * 3 + "└───────┴───────┘",
            "Read 4x2",
        ),
        "a-box-of-long-walls": (
            "┌───────┬───────┐\n" + "│       │       │\n├───────┼───────┤\n" * 2,
            "Read 4x2",
        ),
        "a-box-of-large-cells": (
            "┌───────┬───────┐\n"
            + "│       │       │\n" * 3
            + "├───────┼───────┤\n"
            + "│       │       │\n" * 3
            + "└───────┴───────┘",
            "Read 2x2",
        ),
        "a-title-like-a-wall": ("+---+---+---+\n" + MARKED, "Read 9x7"),
        "food-between-posts": ("#.#.#.#\n#S   E#\n#.#.#.#\n#     #\n#.#.#.#", "Read 7x5"),
        "no-posts": ("    by me\n\n" + POSTLESS, "Read 3x2"),
        "no-posts-below-a-rule": ("-- --\n\n" + POSTLESS, "Read 3x2"),
        "no-posts-and-no-bars-in-a-row": (POSTLESS + "\n - - -", "line"),
        "no-posts-and-no-empty-line": (POSTLESS.replace("\n\n", "\n"), "keep empty lines"),
        "no-posts-and-no-bottom": (" -----\n|S|   |\n|---|-|", "Its symbols"),
        "bars-from-the-first-line": ("|S| |\n|   |\n| |E|\nby me - 2020", "Read 5x3"),
        "bars-below-a-blank": ("\n|S|   |\n|     |\n|   |E|\n", "Read 7x3"),
        "bars-below-a-dash": ("Maze -\n|S|   |\n|   |E|\n", "Read 7x2"),
        "bars-below-a-name": ("my_maze\n|S|   |\n|   |E|\n", "Read 7x2"),
        "bars-and-no-underscores": ("_____\nx\n|___|\nx\n|___|", "line"),
    },
)
def test_thin_walls_are_measured_by_their_posts(text, expected):
    assert expected in get_read_message(text)
