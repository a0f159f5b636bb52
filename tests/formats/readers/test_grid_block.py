"""Tests of finding the rows of a grid among titles and notes."""

import pytest

from tests.formats.readers.examples import GAPS as GAPPED
from tests.formats.readers.examples import WALLED, render_maze
from tests.support.formats import get_read_message, map_lines, parametrize_cases

DOTS = "S.#..\n..#..\n....E\n"
MARKED = render_maze(WALLED, "#.SE")
THIN = "+--+--+\n|S |  |\n+  +  +\n|    E|\n+--+--+\n"
COSTS = "1163\n7381\n2945\n"
ROW_OR_NOTE = "could be a row or a note"


@parametrize_cases(
    "text, expected",
    {
        "nothing-but-a-word": ("Nothing", "no maze found"),
        "nothing-but-a-fence": ("```\n   ", "no maze found"),
        "a-title-above-cells": ("Maze\nB93\nC6E", "Read 3x2 cells"),
        "a-row-with-a-word": ("0,0,0\nwall,0,E", "Read 3x2"),
        "wide-tiles-ending-in-a-marker": ("S   XX\nXX  XX\nXX  E", "Read 6x3"),
        "a-short-first-wall": ("xxEx\nx...x\nxx.xx", "Read 5x3"),
        "a-padded-title": ("A    \nS.#..\n..#.E", "Read 5x2"),
        "six-columns-that-repeat": (
            "0,1,1,0,0,0\n0,2,0,0,0,0\n0,0,0,0,0,0\n0,3,0,0,1,0\n0,0,0,0,0,0",
            "Read 6x5",
        ),
        "six-columns-that-disagree": ("0,1,1,1,1,1\n0,3,0,1,1,0\n0,2,0,0,1,0", "Read 6x3"),
        "spaced-and-trailed": (
            map_lines(render_maze(GAPPED, "#   ", " "), "{} ".format),
            "Read 9x7",
        ),
        "a-post-in-a-blank": (" # \n # \n   ", "margin or floor"),
        "no-blank-column": ("# ##\n### ", "Read 4x2"),
        "an-indent-and-a-blank-row": ("  S  #T\n       \n  ##  #\n  ###", "Read 5x4"),
        "a-title-of-markers": ("GATE\nHHWW\nHWHH\nHWWH\nHHHH", "'W' x5. "),
        "a-note-as-long-as-rows-of-letters": (
            render_maze(WALLED, "Hooo") + "start 1,3\ngoal 3,7",
            "start 1,3, target 3,7",
        ),
        "an-underline-above-a-floor-of-dashes": (
            "Maze\n-------\n-----X-\n-X-X-X-\n-X-X---\n-------",
            "line 2 may be a note",
        ),
        "a-row-that-spells-the-size": ("M4M4\nMMM4\n4MMM\nM44M\nMMMM", "'M' x14"),
        "an-underline-above-a-bare-maze": ("Maze\n-----\nX-XX-\n--X--", "line 2 may be a note"),
        "a-spaced-note-as-long-as-a-row": (render_maze(WALLED, "Hooo") + "good room", "Read 9x7"),
        "trimmed-rows-of-one-length": ("Maze \n # S\n ##E", "Read 3x2"),
        "an-underline-above-unknown-walls": (
            "Maze\n-----\n--@--\n-@@-@\n@----",
            "line 2 may be a note",
        ),
        "a-row-of-words-half-unknown": (
            "m d path wall\npath path path wall\npath path path wall\nwall wall path path",
            "line 1 may be a note",
        ),
        "two-numbers": ("0 2", "Read 2x1"),
        "a-long-chinese-title": ("这是第一关的迷宫地图\nS..\n.##\n..E", "Read 3x3"),
        "a-json-heading": ('{\n "name": "One"\n}\n---\n' + MARKED, "Read 9x7"),
        "size-of-ones-and-zeros": ("10\n" + "0100000000\n0000000010\n" * 2, "Read 10x4"),
        "size-and-its-symbols": ("7x9* o12\n" + render_maze(WALLED, "*o12"), "Read 9x7"),
        "a-serial-number-below": (DOTS + "\n23456789", "Read 5x3"),
        "a-number-as-long-as-a-row": ("2024\nS..#\n.#.E", "Read 4x2"),
        "digit-markers-in-a-row": ("2222\nX222\n222X\n2722\n2242\n", "Read 4x5"),
        "a-row-like-its-own-size": ("1 111\n    1\n111 1", "Read 5x3"),
        "floor-first-and-prose-last": ("-----\nS#-#E\n-#---\nDrawn today", "Read 5x3"),
        "an-unknown-first-row": ("\nXXXXX\n" + DOTS, "line 2 may be a note"),
        "an-unknown-second-row": ("S..\n@@@", "line 2 may be a note"),
        "a-row-of-negative-numbers": ("1,-1,0,0\n0,0,0,0", "unknown symbol '-1'"),
        "rows-that-look-like-words": ("path,path,path\no,path,o\nS,o,F\n", "Its symbols"),
        "a-short-row-among-dots": (DOTS + ".. .", ROW_OR_NOTE),
        "a-short-row-of-dots": ("S # #\n#   E\n....", ROW_OR_NOTE),
        "a-short-row-apart": ("S # #\n#   E\n\n#  #", ROW_OR_NOTE),
        "a-short-wall-of-letters": ("XXSX\nX   X\nXXXEX", "Read 5x3"),
        "a-blank-row-among-dots": ("S#.T\n    \n####", "Read 4x3"),
        "a-blank-row-above": ("     \nS # T\n  #", "Read 5x3"),
        "a-blank-row-of-a-sheet": ("S,,#,E\n,,,\n#,#,#,#", "Read 4x3"),
        "an-empty-row-of-a-sheet": ("S,#,.\n,,\n.,.,E", "Read 3x2"),
        "an-empty-row-above-a-sheet": (",,,\nS,,#,E\n#,,,#", "margin or floor"),
        "an-empty-row-below-a-sheet": ("#,,,#\nS,,#,E\n,,,", "margin or floor"),
        "an-empty-column-of-a-sheet": (",S,,#\n,#,,#\n,E,,", "margin or floor"),
        "an-empty-row-that-is-no-shortcut": (",,,\nS,,,#\n#,#,,E", "Read 4x2"),
        "a-walled-sheet-in-a-margin": (",,,,\n,#,#,#,#\n,S,,,#\n,#,#,,#\n,#,#,E,#", "Read 4x4"),
        "padded-all-round": ("       \n # ### \n #   # \n ### # \n       ", "Read 5x3"),
        "padded-below-a-short-title": ("No. 1\n  GX  \n XX   \n X  S ", "Read 6x3"),
        "a-sheet-without-trailing-separators": (",S\n#,,#,#,#\n#,,,,#\n#,#,#,,#\n,,,E", "Read 5x5"),
        "a-size-that-counts-an-unknown-row": ("4 3\n,,E\n,,\nS,,\nX,X,", "Read 3x4"),
        "hexadecimal-with-a-short-row": ("911\nAEAA\n87EA\nC7D6\n\n0,0\n2,1", "line 1 has 3 tiles"),
        "short-rows-beside-a-partial-wall": (
            " X\n XXX\n X   X\n X X X\n   X X\nXXXX\nS GX",
            "Read 6x7",
        ),
        "ragged-rows-beyond-an-empty-line": (
            "    #  # #\n        S\n\n       #\n   # # #\n   #   #\n G  #\n # #  #",
            "line 1 is like a row",
        ),
        "padded-and-bare": ("SE \n   ", "Read 3x2"),
        "margin-as-a-way-round": (" S#E \n ### \n  #  \n ### \n ### \n ### ", "margin or floor"),
        "margin-with-the-corners": (" ## # \n #  # ", "margin or floor"),
        "margin-beside-spaced-walls": ("# # # # #  \n## ### ##  ", "margin or floor"),
        "indent-or-floor": ("    S # \n     #  \n    E # ", "Read 3x3"),
        "indented-and-trailed": ("    #S###  \n    # # E  ", "Read 5x2"),
        "double-spaced-numbering": ("\n\n".join([",0,1,2", "0,0,1,0", "1,0,0,0"]), "Read 3x2"),
        "a-first-column-from-two": ("2 1 1 1\n3 1 1 1\n4 1 1 1\n5 1 1 1\n6 1 1 1", "'6' x1"),
        "an-array-of-words": ('["Sabc",\n "abcE"]', "Its symbols: 'a' x2"),
        "pairs-in-an-object": ('{\n"m": [[0, 0], [1, 0], [0, 0]]\n}', "Read 2x3"),
        "a-long-line-of-an-array": (str([[0] * 700] * 600), "Read 700x600"),
    },
)
def test_rows_are_separated_from_metadata(text, expected):
    assert expected in get_read_message(text)


@parametrize_cases(
    "text, expected",
    {
        "titled": ("Costs\n" + COSTS, "Read 4x3 matrix of costs"),
        "with-a-size": ("4\n" + COSTS, "Read 4x3"),
        "like-hexadecimal": ("11,9,3\n12,6,14", "a cost is from 1 to 9"),
        "like-column-numbers": ("0,1,2,3\n1,1,1,1\n1,1,1,0", "Read 4x3"),
        "a-letter-in-thin-walls": (THIN.replace("S ", "Sx").replace(" E", "xE"), "symbol 'x'"),
        "pacman": ("%%%%%\n%P1.%\n%%%%%", "symbol '%'"),
    },
)
def test_costs_option_selects_digits_as_costs(text, expected):
    assert expected in get_read_message(text, costs=True)


@pytest.mark.parametrize(
    "second_array, is_mentioned",
    [("[[1, 0, 1], [1, 0, 1], [1, 0, 1]]", True), ("[(0, 1), (1, 0)]", False), ("[[[0]]]", False)],
    ids=["maze", "directions", "nested-too-deeply"],
)
def test_read_line_mentions_a_second_grid_array(second_array, is_mentioned):
    message = get_read_message(f'maze = ["#####", "#S.E#", "#####"]\nother = {second_array}')
    assert "Read 5x3" in message
    assert ("(the first of several arrays)" in message) == is_mentioned
