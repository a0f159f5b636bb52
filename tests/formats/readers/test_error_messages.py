"""Tests that each error names its cause and location."""

import json

import pytest

from tests.support.formats import (
    SAMPLES,
    get_error_message,
    parametrize_cases,
    parse_contents,
    read_sample,
    serialize_maze,
)

MATRIX, PICTURE = read_sample("classic-6x6.txt"), read_sample("hash-dot.txt")
GAPS, THIN = read_sample("hash-gaps.txt"), read_sample("thin-ascii.txt")
MAP = read_sample("movingai.map")


@parametrize_cases(
    "contents, cause",
    {
        "empty": (" \n", "empty"),
        "prose": ("My dear old diary,\nnothing at all happened.", "no maze found"),
        "binary": (b"\x7fELF\x02\x01" + bytes(99), "binary data"),
        "latin-1": (PICTURE.replace("#", "█").encode("cp437"), "line 1 is not UTF-8"),
        "two-exits": ("S.T.E.E", "'E' occurs 2 times"),
        "all-wall": ("###\n###", "no room"),
        "short-first": (MATRIX[2:], "line 1 has 5 tiles, but other rows have 6"),
        "short-last": (MATRIX[:-3], "line 6 has 5 tiles"),
        "five": (MATRIX.replace("1", "5", 1), "line 2, position 1 has the unknown symbol '5'"),
        "word-first": ("inf" + MATRIX[1:], "line 1, position 1 has the unknown symbol 'inf'"),
        "word-last": (
            MATRIX[:-2] + "#DIV/0!",
            "line 6, position 6 has the unknown symbol '#DIV/0!'",
        ),
        "label": ("Rows: " + MATRIX, "line 1 could be a row or a note"),
        "column-numbers": ("0,1,2,3\n0,0,0,0\n1,1,1,0", "line 1 may number the columns"),
        "zero-is-wall": (read_sample("bad-zero-is-wall.txt"), "--wall 0"),
        "wrong-size": ("5 7\n" + MATRIX, "line 1 gives the size 5 7, but the grid is 6x6"),
        "second-wall": ("S.#.\n#X#.\n#..E", "line 2, position 2"),
        "other-top": (PICTURE.replace("#", "X", 15), "line 1 may be a note"),
        "other-bottom": (PICTURE[:-16] + "X" * 15, "line 11 may be a note"),
        "two-matrices": (f"{MATRIX}\n{MATRIX}", "a second maze follows line 7"),
        "two-pictures": (f"{GAPS}\n{GAPS}", "a second maze follows line 12"),
        "two-alike": (
            "S..##\n.##..\n\n..##.\n##..E",
            "line 3 is empty: delete it, or the second maze",
        ),
        "two-with-titles": (f"One\n{GAPS}Two\n{GAPS}", "is part of a second maze"),
        "title-like-a-row": ("B.\nS.#..\n..#..\n..#.E", "line 1 could be a row or a note"),
        "dots-below": ("S.#..\n..#..\n..#.E\n...", "line 4 could be a row or a note"),
        "row-with-a-note": ("S.#.T\n..#..\n.....  <- way round", "line 3 could be a row"),
        "row-after-a-note": ("S.#.T\n..#..\n..#..\nand then\n.#...", "line 5 is like a row"),
        "row-far-below": ("S # T\n  # #\n  # #\n\n##", "line 5 could be a row or a note"),
        "letter-above-floor": ("A\n  # B\n#   #", "line 1 could be a row or a note"),
        "empty-or-floor": ("S # T\n# # #\n\n#####", "line 3 is empty"),
        "short-inside": ("0 0 0\n1 0\n0 0 0", "line 2 has 2 tiles"),
        "dots-in-prose": ("To do\n...\nnothing", "no maze found"),
        "larger-grid": ("7q3k9z\nw2r8v5\n4h6j1m\nc9u3d7\n(0, 0)\n(0, 1)", "'q' x1"),
        "short-in-array": ("\n[[0, 0, 0], [1, 0], [0, 0, 0]]", "row 1 of the array (line 2) has 2"),
        "odd-in-array": (
            "[[0, 0, 0],\n [1, 7, 0], [0, 0, 1]]",
            "column 1 in row 1 of the array (line 2)",
        ),
        "indented": ("  S.#\n  .7#\n  ..E", "line 2, position 4"),
        "list-of-walls": (json.dumps({"size": 5, "walls": [[0, 1], [1, 1], [1, 0]]}), "no maze"),
        "foreign-json": ('{"name": "One"}', '"format"'),
        "many-symbols": (
            "\n".join("".join(map(chr, range(n, n + 99))) for n in (0x4E00, 0x4F00, 0x5000)),
            "250",
        ),
        "map-symbol": (MAP[:-2] + "?", "unknown symbol '?'"),
        "cut-array": ("[[0, 0],\n[1, 0],\n[0,", "breaks off after line 2"),
        "third-level": ("[[[0, 0], [1, 0]], [[0, 1], [0, 0]]]", "nested too deeply"),
        "half-wall": (THIN.replace("+---+   +\n", "+-- +   +\n", 1), "line 5 has a wall that"),
        "stray-wall": (THIN.replace("T  ", "T| "), "line 4 has a wall that is not in line"),
        "lost-line": (THIN.replace("|" + " " * 19 + "|   |   |\n", ""), "line 6 has posts"),
        "no-bottom": (THIN[:-30], "line 10 has no outer wall"),
        "crowded": ("+---+---+\n|S E|   |\n+---+---+", "line 2 has two markers in one cell"),
        "map-height": (MAP.replace("height 9", "height 8"), "says 8 rows, but there are 9"),
        "map-width": (MAP.replace("width 13", "width 12"), "line 5 has 13 tiles"),
        "map-header": (MAP.replace("width 13", ""), "needs its height, width"),
    },
)
def test_error_message_names_the_cause(contents, cause):
    assert cause in get_error_message(contents)


def test_absent_wall_symbol_is_rejected_with_suggestion():
    assert "did you mean '#'" in get_error_message(PICTURE, wall="1")
    assert "did you mean '1'" in get_error_message(MATRIX, wall="#")


def test_endpoints_must_be_on_floor():
    assert get_error_message(MATRIX, start=(1, 0)) == "the start 1,0 is inside a wall"
    assert "the target 6,0 is outside" in get_error_message(MATRIX, target=(6, 0))


def test_options_resolve_duplicate_markers_and_wall():
    assert parse_contents("S.S.E", start=(0, 2)).start == 2
    assert parse_contents("2 0 3 3", target=(0, 3)).targets == (3,)
    assert parse_contents(read_sample("bad-zero-is-wall.txt"), wall="0").endpoint_letters == {
        0: "P",
        15: "T",
    }


@parametrize_cases(
    "contents",
    {
        "json": serialize_maze(parse_contents("S.E"), "json"),
        "own-png": serialize_maze(parse_contents("S.E"), "png"),
        "png": (SAMPLES / "pixels.png").read_bytes(),
        "json-cells": json.dumps([[dict.fromkeys("NESW", 1)] * 2]),
    },
)
@pytest.mark.parametrize(
    "options", [{"wall": "#"}, {"costs": True}, {"start": "@"}, {"target": "@"}]
)
def test_no_option_is_ignored(contents, options):
    flag = {"wall": "--wall", "costs": "--costs", "start": "--from", "target": "--to"}[
        next(iter(options))
    ]
    assert flag in get_error_message(contents, **options)


def test_a_symbol_has_one_role():
    assert "both ends" in get_error_message("S.@", start="@", target="@")
    assert "both a wall and an end" in get_error_message("S.@", wall="@", target="@")
