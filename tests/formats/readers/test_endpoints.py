"""Tests of endpoints from markers, gaps and declared coordinates."""

import json

from tests.formats.readers.examples import WALLED, get_ambiguity_error, render_maze
from tests.support.formats import get_error_message, parametrize_cases, parse_contents

MARKED, PLAIN, MATRIX = (
    render_maze(WALLED, "#.SE"),
    render_maze(WALLED, "#..."),
    render_maze(WALLED, "1000", " "),
)
ROWS = [[int(tile) for tile in row.split()] for row in MATRIX.splitlines()]
OPEN = "....\n....\n.#..\n"


def parse_endpoints(text, **options):
    maze = parse_contents(text, **options)
    return " ".join(map(maze.format_cell, (maze.start, *maze.targets)))


@parametrize_cases("grid", {"picture": PLAIN, "matrix": MATRIX, "packed": MATRIX.replace(" ", "")})
@parametrize_cases(
    "note",
    {
        "bare": "1 3\n3 7",
        "one-line": "1 3 3 7",
        "with-size": "7 9\n1 3\n3 7",
        "size-last": "1 3\n3 7\n7 9",
        "count-of-cases": "1\n7 9\n(1, 3)\n(3, 7)",
        "one-number-a-line": "7\n9\n1\n3\n3\n7",
        "from-one": "2,4\n4,8",
        "with-points": "start: (1.0, 3.0)\ngoal: (3.0, 7.0)",
        "labelled": "Goal: (3, 7)\nStart: (1, 3)",
        "label-above": "Start:\n1 3\nEnd:\n3 7",
        "x-and-y": "start x=3, y=1\nexit x=7, y=3",
        "x-is-the-row": "start x=1 y=3\nexit x=3 y=7",
        "column-first": "start (col, row): 3 1\nend (col, row): 7 3",
        "halves": "startRow = 1\nstartCol = 3\nend_col = 7\nend_row = 3",
        "sentence": "Find a way from (1,3) to (3,7).",
        "foreign": "Size: 7, 9\nDépart : 1 3\nArrivée : 3 7",
        "commented": "1 3 // here\n3 7 // there",
        "with-a-route": "start 1,3\nend 3,7\nvia (2,3) and (3,3)",
    },
)
def test_every_coordinate_syntax_sets_the_endpoints(grid, note):
    assert parse_endpoints(f"{note}\n{grid}") == parse_endpoints(f"{grid}\n{note}") == "1,3 3,7"


@parametrize_cases(
    "text, expected",
    {
        "x-first-if-only-that-fits": (PLAIN + "1 1\n7 5", "1,1 5,7"),
        "rows-first-if-both-fit": (PLAIN + "1 3\n3 1", "1,3 3,1"),
        "json": (
            json.dumps({"start": {"x": 3, "y": 1}, "end": [3, 7], "a": ROWS}, indent=2),
            "1,3 3,7",
        ),
        "code": (
            f"ways = [(0, 1), (1, 0), (-1, 0)]\nm = {ROWS}\nsrc = (1, 3)\ndest = (3, 7)",
            "1,3 3,7",
        ),
        "start-and-marker": ("7 9\n1 3\n" + render_maze(WALLED, "#..E"), "1,3 5,7"),
        "start-and-gap": ("3 4\n1 1\n####\n#...\n####", "1,1 1,3"),
        "agreeing-markers": (MARKED + "start 2,2\nend 6,8", "1,1 5,7"),
        "unknown-markers-reversed": (render_maze(WALLED, "#.@$") + "start 5,7\nend 1,1", "5,7 1,1"),
        "end-of-input": ("7 9\n" + MARKED + "0 0", "1,1 5,7"),
        "route-beside-markers": (MARKED + "Path: (1,1) (1,2) (1,3)", "1,1 5,7"),
        "loose-and-agreeing": (PLAIN + "solve(maze, (1, 1), (5, 7))", "1,1 5,7"),
        "a-date": ("Drawn May 4, 2021\n" + PLAIN, "1,1 5,7"),
        "a-legend": ("2 = start, 3 = end\n" + PLAIN, "1,1 5,7"),
        "size-in-cells": ("3 4\n" + PLAIN, "1,1 5,7"),
        "size-in-tiles": ("3 5\n+-+-+\n|   |\n+-+-+", "0,0 0,1"),
        "marker-in-a-gap": ("#S###\n#....\n#####", "0,1 1,4"),
        "unknown-marker-and-gap": ("#####\n#@...\n#####", "1,1 1,4"),
        "farther-gap": ("#.####\n#S...#\n####.#", "1,1 2,4"),
        "one-letter-in-both-gaps": ("#E###\n#...#\n###E#", "0,1 2,3"),
        "outside-the-gaps": (" S\n# ###\n#   #\n### #\n   E", "0,1 4,3"),
        "lone-title": ("A\n#####\n#..B#\n#####", "1,1 1,3"),
    },
)
def test_endpoints_follow_coordinates_markers_and_gaps(text, expected):
    assert parse_endpoints(text) == expected


@parametrize_cases(
    "text, cause",
    {
        "both-bases": (OPEN + "1 1\n2 3", "from 0 or as row and column from 1"),
        "x-from-0-or-rows-from-1": ("....\n....\n....\n3 2\n1 1", "or as x and y from 0"),
        "width-first": ("9 7\n" + PLAIN + "1 3\n3 1", "or as x and y from 0"),
        "on-a-wall": (PLAIN + "start 0,0\nend 5,7", "line 8: the start 0,0 is inside a wall"),
        "named-rows-stay-rows": (PLAIN + "start row 1 col 1\nend row 7 col 5", "7,5 is outside"),
        "off-its-marker": (MARKED + "start 1,3", "off its marker"),
        "second-start": (PLAIN + "start 1,1\nstart 1,3", "line 9 gives a second start"),
        "loose": (PLAIN + "solve(maze, (1, 3), (3, 7))", "line 8 may give an end"),
        "one-pair": ("7 9\n1 3\n" + PLAIN, "line 2 may give an end"),
        "size-or-start": (
            "3 4\n1 3\n" + render_maze(WALLED.replace("#   #", "#    "), "#..."),
            "line 1",
        ),
        "many-pairs": (PLAIN + "1 1\n1 2\n1 3\n2 3", "line 8 may give an end"),
        "only-a-start": (PLAIN + "start 1,3", "line 8 gives only one end"),
        "half-an-end": (PLAIN + "start: (1", "line 8 may give an end"),
        "an-index": (PLAIN + "start = 12", "line 8 may give an end"),
        "half-labelled": (PLAIN + "start, end = (1, 3), (3, 7)", "line 8"),
        "many-gaps": ("##.##\n#...#\n..S..\n#...#\n#####", "3 gaps"),
        "two-starts": ("S.S.E", "two starts, at 0,0 and 0,2"),
        "one-letter-twice": ("#####\n#E.E#\n#####", "two targets and no start"),
        "no-start": ("#E###\n#.E.#\n###E#", "no start"),
        "two-threes": ("2 0 0 3 3", "more than one 3"),
    },
)
def test_ambiguous_endpoint_raises_with_reason(text, cause):
    assert cause in get_ambiguity_error(text).reason


def test_each_coordinate_base_is_a_candidate():
    ambiguity = get_ambiguity_error(OPEN + "1 1\n2 3").ambiguity
    assert [
        item.maze.start for item in ambiguity.build_candidates_for_roles(ambiguity.legend.roles)[0]
    ] == [
        5,
        0,
    ]


def test_options_override_declared_endpoints():
    text = PLAIN + "start 0,0\nend 3,7"
    assert parse_endpoints(text, start=(1, 3)) == "1,3 3,7"
    assert parse_endpoints(PLAIN + "start 1,3\nend 0,0", target=(3, 7)) == "1,3 3,7"
    assert parse_endpoints(PLAIN + "start = 12", start=(1, 3), target=(3, 7)) == "1,3 3,7"


def test_wrong_size_is_rejected_despite_declared_endpoints():
    assert "gives the size 8 9" in get_error_message("8 9\n1 1\n5 7\n" + PLAIN)


def test_declared_endpoint_in_the_only_gap_does_not_confirm_a_guessed_corner():
    assert "line 2" in get_error_message("5 5\n3 0\nxxx x\nx   x\nx   x\nx   x\nxxxxx")
