"""Tests of comparing whole readings, and of the suggestions in an ambiguity error."""

import io
import json
import zipfile
from itertools import cycle
from random import Random

import pytest

from mazegame.formats.readers import AmbiguousMazeError, ParseOptions, parse_maze_text
from mazegame.model.errors import MazeError, Option
from tests.formats.readers.examples import (
    BARE,
    GAPS,
    NO_ROUTE,
    WALLED,
    count_steps,
    get_ambiguity_error,
    render_maze,
)
from tests.formats.readers.random_tiles import block_random_passage, carve_walls, generate_tile_file
from tests.support.formats import (
    get_error_message,
    get_read_message,
    parametrize_cases,
    parse_contents,
)

MARKED = render_maze(WALLED, "#.SE")
TALL = "a  #     \n## # ### \n   #   # \n ##### ##\n     #   \n#### ### \n        z"
SPARSE_SHEET = "Level one,,,,,\nM,,,,,\nM,,M,M,,M\nM,S,M,,,\n,,,M,M,\nM,E,M,,,\nM,,,,M,"
SPARSE_GRID = "#.....\n#.##.#\n#S#...\n...##.\n#E#...\n#...#."
OPEN_CORNER = "a #######\n#       #\n# ### # #\n# #   # #\n####z####"
PATH_TO_MARKER = "a   ####\n### ####\n###    #\n###### z\n########"
OPEN_CORNERS = " # #  \n   # #\n## # #\n#    #\n## #  "
FRAMED = "\n".join(f"={row}=" for row in ["=" * 9, *render_maze(BARE, "10SE").split(), "=" * 9])
LABELED = "\n".join(
    f"{left:>9}{row}{right}"
    for left, row, right in zip(
        ["", "EXIT <-- ", *[""] * 5], GAPS.split("\n"), [*[""] * 5, " <- start", ""], strict=True
    )
)


@parametrize_cases(
    "text, equivalent",
    {
        "ones-join-markers": (render_maze(BARE, "01SE"), render_maze(BARE, "#.SE")),
        "hashes-join-markers": (render_maze(BARE, "o#SE"), render_maze(BARE, "#.SE")),
        "ones-join-corners": (render_maze(OPEN_CORNERS, "01"), render_maze(OPEN_CORNERS, "#.")),
        "ones-join-corner-and-marker": (
            render_maze(PATH_TO_MARKER, "0113"),
            render_maze(PATH_TO_MARKER, "#..E"),
        ),
        "ones-join-declared-gap": (
            "1 0\n3 7\n" + render_maze(GAPS, "01"),
            "1 0\n3 7\n" + render_maze(GAPS, "#."),
        ),
        "dots-as-walls": (render_maze(WALLED, ". SE"), MARKED),
        "frame": (FRAMED, FRAMED.translate(str.maketrans("=10", "##."))),
        "item-off-the-path": ("#####\n#S.E#\n#.?.#\n#####", "#####\n#S.E#\n#...#\n#####"),
        "items-in-corridors": (MARKED.replace("#...#.#.#", "#$.$#$#.#"), MARKED),
        "item-in-thin-walls": ("+-+-+-+\n|S $ E|\n+-+-+-+", "+-+-+-+\n|S   E|\n+-+-+-+"),
        "labels-beside-gaps": (
            LABELED,
            render_maze(WALLED.replace("#a", "z ").replace("z#", " a"), "#.SE"),
        ),
        "size-counts-blank-rows": (
            "9 12\n" + render_maze(GAPS, "# ") + "\n" * 5,
            render_maze(GAPS, "#."),
        ),
        "size-as-long-as-a-row": ("7x9* o12?\n" + render_maze(WALLED, "* 12"), MARKED),
        "rows-in-objects": (json.dumps([{"row": list(row)} for row in MARKED.split()]), MARKED),
        "json-counts-from-0": (
            json.dumps({"start": [1, 1], "end": [2, 2], "maze": [[0, 0, 0]] * 3}),
            "...\n.S.\n..E",
        ),
        "quoted-x-and-y": (
            "B93\nC6E\nEntry: ['1', '0']\nExit: ['02', '01']",
            "B93\nC6E\n\n1,0\n2,1",
        ),
        "spaced-pair-above-packed-rows": (
            "0 0\n100 0\n" + "000000\n" * 101,
            "S.....\n" + "......\n" * 99 + "E.....",
        ),
        "markers-in-the-only-gaps": ("QQQQ\nS--Q\nQQ-E\nQQQQ", "####\nS..#\n##.E\n####"),
        "dots-as-walls-with-open-corners": (render_maze(TALL, ". SE"), render_maze(TALL, "#.SE")),
        "few-obstacles-beside-markers-on-the-edge": (
            "***#*******\n" + "***********\n" * 2 + "**---******\n***$*******",
            "...S.......\n" + "...........\n" * 2 + "..###......\n...E.......",
        ),
        "bands-are-not-wide-tiles": ("######\n      \n######", "######\nS....E\n######"),
        "size-counts-a-blank-column": ("5,3,,,\n,S,M,,E\n,M,M,,M\n,,,,M", ".S#.E\n.##.#\n....#"),
        "size-counts-a-blank-last-column": ("2,4,,\nS,M,E,\n,M,M,", "S#E.\n.##."),
        **{
            f"sparse-sheet-{name}": (SPARSE_SHEET.replace(",", separator), SPARSE_GRID)
            for name, separator in {"commas": ",", "semicolons": ";", "tabs": "\t"}.items()
        },
        "sparse-sheet-with-trailing-separators": (
            ",,,#,\n,,,S,\n,,,,\n#,E,#,,",
            "...#\n...S\n....\n#E#.",
        ),
        "sparse-tabbed-sheet": ("S\t\t\t\n\t#\t\t\n\t\t\tE\n\t\t#\t", "S...\n.#..\n...E\n..#."),
        "padded-digit-tiles": (
            render_maze(WALLED, ["000", " 1 ", " S ", " E "]),
            render_maze(WALLED, "#.SE"),
        ),
        "marker-in-a-ragged-row": (
            "#######\n#@    #\n# ### #\n#     #\n####$",
            "#######\n#S....#\n#.###.#\n#.....#\n####E..",
        ),
        "one-wall-in-a-row-below-a-barrier": (
            "S X  X\n     X\n XXXXX\n    X\nX X  X\nX   E",
            "S.#..#\n.....#\n.#####\n....#.\n#.#..#\n#...E.",
        ),
        "sole-destination": (" X X\n   X\nXX D", "S#.#\n...#\n##.E"),
        "outer-wall-without-posts": (
            "2 3\n-------\n|S  | |\n|-+ + |\n|E    |\n-------",
            "+-+-+-+\n|S  | |\n+-+ + +\n|E    |\n+-+-+-+",
        ),
        "outer-wall-with-a-marked-corner": (
            render_maze(OPEN_CORNER, ["-1", "0", "1", "2"], " "),
            render_maze(OPEN_CORNER, "#.SE"),
        ),
        "assigned-strings": (
            "".join(f'L[{y:2}] = "{row}";\n' for y, row in enumerate(MARKED.split())),
            MARKED,
        ),
        "pacman-capsules": ("%%%%%%\n%PO .%\n%%%%%%", "######\n#S..E#\n######"),
    },
)
def test_best_whole_reading_is_selected(text, equivalent):
    assert parse_contents(text) == parse_contents(equivalent)


def test_several_unknown_symbols_are_named_without_a_suggestion():
    error = get_ambiguity_error("#######\n#@c|c$#\n#..|..#\n#.....#\n#######")
    assert error.reason.endswith("unknown symbol 'c' (also unknown: '|')")
    assert error.suggestions == []


def test_unknown_symbol_with_a_default_endpoint_has_no_suggestion():
    assert get_ambiguity_error("#####\n?   #\n# # #\n#   #\n#####").suggestions == []


def test_unknown_symbols_taken_as_floor_are_reported():
    assert "wall #, floor $," in get_read_message(MARKED.replace("#...#.#.#", "#$.$#$#.#"))


@parametrize_cases(
    "text",
    {
        "changes-the-length": "S?E\n...\n###",
        "blocks-an-open-field": "S.?..\n..?..\n#.?.E\n##?##",
        "conventional-wall-in-corridor": MARKED.replace("#...#.#.#", "#.X.#.#.#"),
        "possible-portal": MARKED.replace("#...#.#.#", "#k.k#.#.#"),
        "possible-key-and-door": MARKED.replace("#...#.#.#", "#k.K#.#.#"),
        "initials-of-key-and-door": MARKED.replace("#...#.#.#", "#K.D#.#.#"),
        "key-and-door-without-markers": render_maze(WALLED, "#.KD"),
        "two-cases-without-markers": render_maze(WALLED, "#.kK"),
        "possible-cost": MARKED.replace("#...#.#.#", "#.7.#.#.#"),
        "no-path-either-way": render_maze(NO_ROUTE, "#.SE").replace(".", "?", 1),
        "in-place-of-a-thin-wall": "+-+-+-+\n|S$  E|\n+-+-+-+",
    },
)
def test_unknown_symbol_that_may_change_the_answer_is_ambiguous(text):
    assert "unknown symbol" in get_ambiguity_error(text).reason


def test_border_with_corner_gap_is_evidence_against_convention():
    text = render_maze("a" + WALLED.replace("a", " ")[1:].replace("#", " ", 1), "01SE")
    assert "wall 0," in get_read_message(text)


@pytest.mark.parametrize("has_border", [True, False])
def test_unsolvable_mazes_are_never_inverted(has_border):
    random = Random(1)
    unsolvable_count = 0
    for symbols, _ in zip(cycle(["10", "X-"]), range(200)):
        walls = carve_walls(random, random.randint(3, 7), random.randint(3, 7))
        block_random_passage(random, walls)
        walls = walls if has_border else [row[1:-1] for row in walls[1:-1]]
        text = "\n".join("".join(symbols[not is_wall] for is_wall in row) for row in walls)
        text = text.replace(symbols[1], "S", 1)[::-1].replace(symbols[1], "E", 1)[::-1]
        try:
            maze = parse_contents(text)
        except AmbiguousMazeError:
            continue
        assert [cost == 0 for cost in maze.costs] == [tile for row in walls for tile in row]
        unsolvable_count += count_steps(maze) is None
    assert unsolvable_count > 50


def test_every_suggestion_is_accepted():
    suggestion_count = 0
    for seed in range(400):
        _, text = generate_tile_file(seed)
        try:
            parse_maze_text(text)
        except AmbiguousMazeError as error:
            for options in error.suggestions:
                parse_maze_text(text, ParseOptions(**dict(options)))
                suggestion_count += 1
        except MazeError:
            continue
    assert suggestion_count > 30


@parametrize_cases(
    "text",
    {
        "declared-start-in-a-wall": render_maze(WALLED, "#...") + "start 0,0\nend 5,7",
        "no-path-from-the-first-start": "2 1 0 0\n1 1 0 2\n0 0 3 0",
        "no-common-symbols": "4k7m\nq2w9\n8z3h\nc6u5",
    },
)
def test_unfounded_reading_is_not_suggested(text):
    assert get_ambiguity_error(text).suggestions == []
    assert "Try" not in get_error_message(text)


def test_wall_that_fills_nearly_every_tile_is_not_suggested():
    error = get_ambiguity_error("~~~~~~~~~~~~\n~~~~~--~~~~~\n~~~~~~~~~-~~\n~~~~~~~~~~~~")
    assert error.suggestions == [[Option("wall", "-")]]


def test_costs_are_not_suggested_for_a_field_of_zeros():
    text = "0000000\n0303000\n0000450\n0300000\n0060007"
    assert "costs" not in get_error_message(text)


def test_recurring_lowercase_letter_beside_its_capital_is_ambiguous():
    assert "'f' occurs 3 times" in get_ambiguity_error("S.ff..\n#..f.#\n#....F").reason


def test_python_caller_gets_keyword_arguments():
    message = str(get_ambiguity_error("#####\n#@?$#\n#...#\n#####"))
    assert message.endswith("Try: wall='#', start='@', target='$'")


def create_zip(name, contents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, contents)
    return data.getvalue()


@parametrize_cases(
    "contents, cause",
    {
        "xlsx": (create_zip("xl/workbook.xml", ""), "save it as CSV"),
        "ods": (create_zip("mimetype", "vnd.oasis.opendocument.spreadsheet"), "save it as CSV"),
        "xls": (b"\xd0\xcf\x11\xe0\0" + "Workbook".encode("utf-16-le"), "save it as CSV"),
        "other-zip": (create_zip("maze.txt", "S.E"), "binary data"),
        "small-hexadecimal": ("D53\n96A\nE56", "cells at 0,1 and 1,1 disagree"),
        "note-inside-one-maze": (
            "S.#...\n..#.#.\n....#.\nhalf way down\n.##...\n...#.E",
            "a note separates it from the rest",
        ),
        "note-inside-a-sparse-sheet": (",,#,\ncheck this\n,#,S,E\n#,,,\n,#,,#", "a note separates"),
        "ragged-rows-beyond-a-note": (
            "S #   #\n  # # #\n#   #E#\nlower half\n# ##\n#\n## #",
            "a note separates",
        ),
        "hexagonal": ("S . # .\n . # . .\n. . # .\n # . . E", "staggered"),
        "edge-list": ("0;1\n1;2\n2;3\n2;4\n10;4\n12;10", "this is a graph"),
        "adjacency": ('{"a": ["b", "c"], "b": ["c"], "c": []}', "this is a graph"),
        "coordinates": (
            "grid of ten rows\nwalls\n2 2\n1 3\n0 3\n2 1\n4 6\n6 6\nend of list\n.",
            "are pairs",
        ),
        "json-of-objects": (json.dumps([[{"value": 1}] * 3] * 3), "this JSON has no array of rows"),
        "json-of-pixels": (str([[0, x, [9, 9, 9]] for x in range(3)]), "this JSON has no array"),
        "other-json": ('{"tags": ["a"], "n": 3}', "this JSON has no array of rows"),
    },
)
def test_error_names_the_true_cause(contents, cause):
    assert cause in get_error_message(contents)
