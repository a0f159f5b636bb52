"""Tests of files on either side of a rule: each is parsed as a plain equivalent, or rejected."""

import json

import pytest

from mazegame.formats.readers import read_maze_file, read_maze_job
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job
from tests.formats.readers.examples import (
    BARE,
    GAPS,
    WALLED,
    format_suggestion,
    get_ambiguity_error,
    render_maze,
)
from tests.support.formats import (
    SAMPLES,
    get_error_message,
    parametrize_cases,
    parse_contents,
    serialize_maze,
)

DOTS, MARKED = "S.#..\n..#..\n....E\n", render_maze(WALLED, "#.SE")
ONES, PLAIN = render_maze(WALLED, "1000", " "), render_maze(WALLED, "#...")
WALLS = dict.fromkeys("NESW", True)
PAIR = [WALLS | {"E": False}, WALLS | {"W": False}]
THIN = "+--+--+\n|S |  |\n+  +  +\n|    E|\n+--+--+\n"
ROOM = "@@@@@@@\n@-----@\n@-----@\n@-----@\n@-----@\n@-----@\n@@@@@@@"
LOOP = "#########\n#a      #\n# ##### #\n# #   # #\n# # # # #\n#   #  z#\n#########"
HOLED = "a#       \n # ## ## \n   # #   \n#   #  # \n  #     z"


@parametrize_cases(
    "text, equivalent",
    {
        "array-of-pairs": ("[[0, 0], [1, 0], [0, 0]]", "..\n#.\n.."),
        "first-array-of-pairs": ("first = [[0, 0], [1, 0]]\nsecond = [[0, -1], [0, 0]]", "..\n#."),
        "pairs-below-a-grid": (MARKED + "[(1, 1), (1, 2), (1, 3), (2, 3)]", MARKED),
        "array-of-words": (str(render_maze(WALLED, "WPSE").split()), MARKED),
        "wide-tiles-ending-in-floor": ("P . .\n. ████\n██. ██\n. . T", "S..\n.##\n#.#\n..E"),
        "wide-floor-only": ("P . .\n. ████\n██. ██\n. ████\n. . T", "S..\n.##\n#.#\n.##\n..E"),
        "wide-without-walls": ("P . .\n. • T", "S..\n..E"),
        "wide-with-few-walls": ("P . . .\n. . . .\n. ██. .\n. . . T", "S...\n....\n.#..\n...E"),
        "narrow-pairs": ("##..##\n##....\n....##", "##..##\n##....\n....##".replace(".", "·")),
        "marker-in-both-halves": ("██████\n██SE██\n██████", "######\n##SE##\n######"),
        "markers-outside": (" S\n# ###\n#   #\n### #\n   E", "#S###\n#.###\n#...#\n###.#\n###E#"),
        "floor-outside": (
            "S....\n.###.\n.#E#.\n.###.",
            "S....\n.###.\n.#E#.\n.###.".replace(".", " ", 1),
        ),
        "bare-room": (
            "┌───────┐\n│       │\n│       │\n│       │\n└───────┘",
            "+-+-+\n|   |\n+ + +\n|   |\n+-+-+",
        ),
        "solid-cell": (
            "+--+--+\n|S |##|\n+  +--+\n|    E|\n+--+--+",
            "+-+-+\n|S|#|\n+ +-+\n|  E|\n+-+-+",
        ),
        "thin-size-in-characters": ("5 7\n" + THIN.replace("E", "T"), THIN),
        "word-that-looks-like-walls": ("Level two - easy\n" + THIN, THIN),
        "no-posts-and-a-note": (
            "| note |\n - - -\n|.|. .|\n\n|. .|.|\n - - -".replace("| note |\n", "Bars: |\n"),
            " _____\n| |   |\n|___|_|",
        ),
        "title-as-long-as-letter-rows": ("Level two\n" + render_maze(WALLED, "Mfyz"), MARKED),
        "word-above-letter-rows": ("Mazefive\n" + render_maze(WALLED, "MfSE"), MARKED),
        "words-between-walls": (
            "#######\n#S...E#\n#.....#\n#######",
            "#######\n#S   E#\n#     #\n#######",
        ),
        "short-title-of-a-wide-drawing": ("# #\n\n" + render_maze(WALLED, "# SE"), MARKED),
        "ends-of-zeros-and-ones": ("0 0\n0 1\n0 0 0\n1 1 0\n0 0 0", "SE.\n##.\n..."),
        "long-title-of-a-narrow-maze": ("... and so on\nS.#\n..E", "S.#\n..E"),
        "a-long-rule": ("Maze\n" + "=" * 40 + "\nS.#\n..E", "S.#\n..E"),
        "mostly-plain-rows": ("......\n" * 3 + "by me", "......\n" * 3),
        "numbers-that-count-from-two": ("2 0 0\n3 1 0\n", "S..\nE#."),
        "six-columns-that-count": (
            "0 0 0 0 0 0\n0 1 0 0 0 0\n1 0 0 0 0 0\n1 1 0 0 0 0",
            "......\n.#....\n#.....\n##....",
        ),
        "label-above-other-labels": (PLAIN + "Size:\n7 9", PLAIN),
        "bracketed-ends-on-several-lines": (
            PLAIN + "start = [\n1,\n1\n]\nend = [\n5,\n7\n]",
            PLAIN,
        ),
        "count-of-steps-to-the-end": (PLAIN + "It ends in 22 steps", PLAIN),
        "walls-as-lists": (
            json.dumps([[{"wall_ids": [7, 8], "walls": [*cell.values()]} for cell in PAIR]]),
            "+-+-+\n|   |\n+-+-+",
        ),
        "a-thick-block-in-a-field": (
            "0000000\n" + "0111110\n" * 2 + "0000000\n" * 4,
            ".......\n" + ".#####.\n" * 2 + ".......\n" * 4,
        ),
        "one-closed-cell-in-a-field": (
            "0000000000\n0010000000\n0101000000\n0010000000\n0000000000",
            "..........\n..#.......\n.#.#......\n..#.......\n..........",
        ),
        "an-enclosure-with-the-start": (
            "00000\n01110\n01S10\n01110\n00000\n000E0",
            ".....\n.###.\n.#S#.\n.###.\n.....\n...E.",
        ),
        "many-treasures-and-walls": (
            "#######\n#STTT.#\n#TT...#\n#.....#\n#######",
            "#######\n#STTT #\n#TT   #\n#     #\n#######",
        ),
        "frequent-letter-and-a-start": ("SBBBB\n.BBB.\n.....", "S####\n.###.\n....."),
        "trees-and-a-goal": ("STTTT\n.TTT.\n....G", "S####\n.###.\n....E"),
        "bars-and-blanks": (
            "|||||||\n|S| | |\n| | | |\n|    E|\n|||||||",
            "#######\n#S#.#.#\n#.#.#.#\n#....E#\n#######",
        ),
        "title-of-underscores": ("my_maze\n" + render_maze(WALLED, "| SE"), MARKED),
        "dashes-above-bars": ("Maze -\n" + render_maze(WALLED, "| SE") + "done", MARKED),
        "two-rows-of-underscores": (
            " _____\n|  ___|\n|___  |\n|_|___|",
            "+-+-+-+\n|     |\n+ +-+-+\n|     |\n+-+-+ +\n| |   |\n+-+-+-+",
        ),
        "box-corridor": ("┌───────┐\n│       │\n└───────┘", "+-+-+\n|   |\n+-+-+"),
        "wide-route": ("P • ██\n. • T", "S.#\n..E"),
        "one-row-and-a-title": ("Easy\nS..E", "S..E"),
        "number-above-a-matrix": ("10\n" + render_maze(WALLED, "1000"), PLAIN),
        "comment-above-a-wall": ("##\n" + MARKED, MARKED),
        "dots-below-a-gap": (MARKED + "\n.......\n", MARKED),
        "letter-above-dots": ("A\n" + DOTS, DOTS),
        "letter-far-above": ("A\n\nS # \n#   E", "S # \n#   E"),
        "letter-far-above-a-gap": (" A\n\n# ###\n#  B#\n#####", "# ###\n#  B#\n#####"),
        "rule-above-a-wall": ("=========\n" + MARKED, MARKED),
        "underlined-title": ("Maze\n-----\n" + DOTS, DOTS),
        "banner": ("#########\nLevel one\n" + MARKED, MARKED),
        "notes-of-markers": (MARKED + "see\nS E F\nS E F", MARKED),
        "notes-of-dots": (MARKED + "see\n#. maze\n#. maze", MARKED),
        "short-notes": (MARKED + "see\n#.\n#.", MARKED),
        "foreign-notes": (MARKED + "see\n#.?!?\n#.?!?", MARKED),
        "rows-apart": ("S.#\n\n..E", "S.#\n..E"),
        "spaces-in-a-matrix": ("0100\n0000\n0010\n      \n0000", ".#..\n....\n..#.\n...."),
        "spaces-below-dots": (DOTS + "     \n", DOTS),
        "dated": ("2021-01-10\n" + render_maze(WALLED, "1000"), PLAIN),
        "fence-with-spaces": (f"  ```\n{DOTS}  ```", DOTS),
        "single-quotes": (f"'''{DOTS}'''", DOTS),
        "cells-with-other-fields": (
            json.dumps([[{"at": [0, 0, 0, 0], "r": 7, "walls": cell} for cell in PAIR]]),
            "+-+-+\n|   |\n+-+-+",
        ),
        "cells-after-nothing": (json.dumps({"tags": [], "cells": [PAIR]}), "+-+-+\n|   |\n+-+-+"),
        "objects-beside-an-array": (
            '{"by": [{"a": "b"}], "m": [[0, 0, 0], [1, 1, 0]]}',
            "...\n##.",
        ),
        "braces-without-json": ("Maze {one}\n" + DOTS, DOTS),
        "titled-json": (
            "Maze\n```\n" + serialize_maze(parse_contents(DOTS), "json").decode() + "```",
            DOTS,
        ),
        "markers-are-no-bits": ("2 0 1\n1 0 3", "S.#\n#.E"),
        "room": (
            ROOM.replace("@-----@", "@S---E@", 1),
            ROOM.replace("@-----@", "@S---E@", 1).replace("@", "#").replace("-", "."),
        ),
        "closed-with-no-ends": (render_maze(WALLED, "@---"), PLAIN),
        "marked-and-bare": (
            render_maze(BARE.replace("a  #", " a #"), "@-SE"),
            render_maze(BARE.replace("a  #", " a #"), "#.SE"),
        ),
        "field-with-a-hole": (render_maze(HOLED, "@-SE"), render_maze(HOLED, "#.SE")),
        "many-gaps-of-floor": (render_maze(HOLED, "10SE"), render_maze(HOLED, "#.SE")),
        "solid-and-joined": (
            "111111\n100111\n110111\n111111\n111111",
            "######\n#..###\n##.###\n######\n######",
        ),
        "tight-and-cut": (
            "1111111\n1010101\n1010101\n1111111",
            "#######\n#.#.#.#\n#.#.#.#\n#######",
        ),
        "two-is-floor": (render_maze(WALLED, "1222"), PLAIN),
        "letters-on-dots": ("S.BBB\n.BBB.\n....T", "S.###\n.###.\n....E"),
        "trees-round-it": (render_maze(WALLED, "T.S."), render_maze(WALLED, "#.S.")),
        "percent-and-dots": (render_maze(WALLED, "%..."), PLAIN),
        "dots-and-spaces": ("S. .\n . E", "S...\n...E"),
        "food-and-ghosts": ("%%%%%%\n%GG.P%\n%%%%%%", "######\n#..TP#\n######"),
        "a-stray-dot": ("#####\n#S. #\n#  E#\n#####", "#####\n#S..#\n#..E#\n#####"),
        "dot-without-markers": ("#####\n# . #\n#####", "#####\n#...#\n#####"),
        "three-known": ("E.F\n#.#\n$..", "E.F\n#.#\nS.."),
        "lone-star-in-our-own": (THIN.replace("S ", "P*").replace("E", "T"), THIN),
        "starred-route": (THIN.replace("|    E", "|*** E"), THIN),
        "heavy-walls": ("┏━━┳━━┓\n┃S ┃  ┃\n┃  ╹  ┃\n┃    E┃\n┗━━━━━┛", THIN),
        "bars-as-walls": (render_maze(WALLED, "| SE"), MARKED),
        "commas-as-floor": (render_maze(WALLED, "#,SE"), MARKED),
        "ones-and-spaces": ("1 111\n1   1\n111 1", "#.###\n#...#\n###.#"),
        "aligned-dots": (render_maze(WALLED, "#.SE", "  "), MARKED),
        "spaced-blanks": (render_maze(LOOP, "# @$", " "), render_maze(LOOP, "#.SE")),
        "sentence-with-an-end": ("This is the end. 1 3\n" + MARKED, MARKED),
    },
)
def test_file_parses_as_its_plain_equivalent(text, equivalent):
    assert parse_contents(text) == parse_contents(equivalent)


@parametrize_cases(
    "text, cause",
    {
        "ragged-inside": ("S   #\n ~\n#   E", "line 2, position 2"),
        "trees-on-grass": ("S-TTT\nT---T\nTTT--", "either"),
        "close-to-a-row": ("S.?!\n" + DOTS, "line 1 could be a row"),
        "label-of-signs": ("?!?!?! S.#..\n..#..\n..#..\n....E", "line 1 could be a row"),
        "odd-row": ("?!.?!\n" + DOTS, "line 1 may be a note"),
        "rule-with-no-title": ("-----\n" + DOTS, "line 1 may be a note"),
        "rule-below-a-note": (DOTS + "-----\nMaze", "line 4 may be a note"),
        "short-row-with-a-sign": ("#.#?\n" + DOTS, "line 1 could be a row"),
        "markers-past-a-wall": ("#######\n#S...##\n#######\n.E", "line 4 could be a row"),
        "bad-height": ('{"height": 9000, "rows": ["..", ".."]}', "limit"),
        "own-json-without-format": ('{"treasure": [[0, 1]], "ground": ["..", ".."]}', '"format"'),
        "other-own-json": ('{"format": "mazegame game", "a": [[0, 0, 0], [0, 0, 0]]}', '"format"'),
        "unplaced-cell": (json.dumps([PAIR[0] | {"x": 0, "y": 0}, PAIR[1]]), "cell 1"),
        "twice-placed": (json.dumps([cell | {"x": 0, "y": 0} for cell in PAIR]), "rectangle"),
        "table-with-a-hole": ("0 0 1 0 1 1\n1 0 1 1 1 0\n5 0 1 1 1 1", "'5'"),
        "open-bits": ("1 4 0\n2 8 4\n0 0 1", "costs"),
        "even-size": ("2 2\n....\n.#..\n....\n....", "gives the size"),
        "declared-and-two-starts": ("S.S\n#..\nend 0,1", "two starts"),
        "walled-twice": (render_maze(LOOP, "@-SE"), "either"),
        "ragged-letters": ("XXXXX\nXooo\nXoXoX\nXXXXX", "line 2 has 4 tiles"),
        "tall-and-split": ("+--+--+\n|  |  |\n|     |\n+--+--+", "disagree"),
        "one-line-of-walls": ("+--+\n|  |\n|  |\n|  |", "only line of walls"),
        "dashes-in-cells": ("-----\n|S|-|\n|   |\n|-|E|\n-----", "Its symbols"),
        "long-walls": ("1,20,0,0\n1,20,0,0\n0,0,0,0".replace("20", "-1"), "--wall"),
        "start-beside-a-marker": ("1 3\n" + render_maze(WALLED, "#..E"), "line 1 may give an end"),
        "size-beside-a-marker": ("11 30\n" + render_maze(WALLED, "#..E"), "gives the size"),
        "other-ends-than-the-markers": (MARKED + "1 3\n3 7", "off its marker"),
        "two-starts-in-two-cases": ("S.s\n#.E", "two starts"),
        "digits-in-a-row": ("0 0 0 0\n0 1 1 0\n0 0 0 0\n7 0 0 8\n0 0 9 0", "symbol '8'"),
        "dot-outside-a-gap": (" .  .\n# ## ####\n#S E    #\n#########", "line 1 could be a row"),
        "heading-with-floor": ("=.===\n#####\n#S.E#\n#####", "line 1 may be a note"),
        "flagged-start-by-column": (
            json.dumps([[PAIR[0] | {"start": True}], [PAIR[1]]]),
            "rows from",
        ),
        "flagged-goal-by-column": (
            json.dumps([[PAIR[0] | {"goal": True}], [PAIR[1]]]),
            "rows from",
        ),
        "three-targets-and-no-start": ("#E#E#\n#...#\n###E#", "no start"),
        "thin-with-an-unknown-wall": (THIN.replace("S ", "SX").replace(" E", "XE"), "'X'"),
        "route-with-no-target": ("########\n#S*****#\n#......#\n########", "'*'"),
        "empty-map": ("type octile\nheight 0\nwidth 2\nmap", "0 rows"),
        "joined-and-scattered": ("S1010\n01111\n00100\n001E0", "only the 1 tiles join"),
        "gap-in-a-wall": ("+---+---+\n|       |\n+- -+   +\n|       |\n+---+---+", "partly drawn"),
        "numbered-visits": ("P  ███\n•2 ███\n•3  4\nT  .\n███E", "line 5 is like a row"),
        "ends-as-long-as-a-row": ("0 0 0 0\n# # # 0\n0 0 0 0\n1 0 5 0", "line 4 may be a note"),
        "three-starts": ("S.S.S", "two starts"),
        "big-margin": (
            render_maze(
                "\n".join(f" {r} " for r in [" " * 9, *WALLED.split("\n"), " " * 9]), "1000"
            ),
            "margin",
        ),
        "caves": (
            "000000000\n000000000\n001111100\n001010100\n001111100\n000000000\n000000000",
            "cannot reach",
        ),
        "ring-with-gaps-and-no-route": (
            render_maze(GAPS.replace("#     #", "#   # #"), "@-"),
            "either",
        ),
        "small-and-unmarked": ("-----\n-@@@-\n---@-\n-----", "either"),
        "small-and-open": ("-----\n-@S@-\n-E-@@\n-----", "either"),
        "joined-and-halved": ("S1100\n01111\n0011E", "only the 1 tiles join"),
        "varied-digits": ("1 4 1\n5 9 2", "costs"),
        "varied-numbers": ("1 14 1\n5 9 2\n0 0 0", "unknown symbol"),
        "lone-letter": ("S.M\n..E", "'M'"),
        "spaces-round-a-matrix": ("  111\n11101\n10001\n11111", "is blank"),
        "walls-by-convention": ("S~~~.\n~~###\n....E", "'~'"),
        "box-walls": ("#######\n#S.▒..#\n#..▒.E#\n#######", "▒"),
        "short-route": ("#####\n#S*E#\n#.*.#\n#####", "'*'"),
        "route-and-loop": ("########\n#S*E.**#\n#....**#\n########", "'*'"),
        "route-among-targets": ("#########\n#S*****T#\n#......T#\n#########", "'*'"),
        "bare-header": ("type octile\nheight 1\nwidth 2\n..", "needs its height"),
        "endless-row": ("[[" + "0," * 130_000 + "0], [0]]", "limit"),
    },
)
def test_file_is_rejected_with_cause(text, cause):
    assert cause in get_error_message(text)


@parametrize_cases(
    "text, options, equivalent",
    {
        "hexadecimal-as-tiles": (
            "B93\nC6E",
            {"wall": "9", "start": "B", "target": "E"},
            "S#.\n..E",
        ),
        "open-dots": ("S..\n..E", {"wall": "#"}, "S..\n..E"),
        "frequent-floor": (render_maze(WALLED, "#_S_"), {"wall": "#"}, render_maze(WALLED, "#.S.")),
        "lone-zero": ("S1\n0E", {"wall": "1"}, "S#\n.E"),
        "letters-among-fields": (
            "a,b,10\n10,c,10",
            {"wall": "ab", "start": "c", "target": (0, 2)},
            "##E\n.S.",
        ),
        "the-other-end": ("..#\n#.@", {"start": (0, 0)}, "S.#\n#.E"),
        "map": ("type octile\nheight 1\nwidth 3\nmap\n.W.", {"wall": "@"}, "..."),
        "declared-on-unknown-floor": (
            "start 0,1\nend 4,3\n@--@-\n-----\n-@--@\n-----\n--@-@",
            {},
            "#S.#.\n.....\n.#..#\n.....\n..#E#",
        ),
        "bare-ends-on-0": ("0 1\n2 1\n1001\n1100\n1001", {}, "#S.#\n##..\n#E.#"),
    },
)
def test_file_with_options_parses_as_its_plain_equivalent(text, options, equivalent):
    assert parse_contents(text, **options) == parse_contents(equivalent)


def test_endpoint_options_do_not_resolve_unknown_symbol():
    assert "'~'" in get_error_message("S.~#\n#.~E\n##..", start="S", target="E")


def test_read_job_reports_file_errors_and_reads_images(tmp_path):
    for path, cause in ((tmp_path, "this is a directory"), (tmp_path / "none", "No such file")):
        with pytest.raises(MazeError, match=cause):
            run_job(read_maze_job(str(path)))
    path = str(SAMPLES / "pixels-scaled.png")
    assert run_job(read_maze_job(path)) == read_maze_file(path)


@parametrize_cases(
    "text, options, expected",
    {
        "wall-given": ("#####\n#@?$#\n#...#\n#####", {"wall": "#"}, "--from @ --to $"),
        "costs-given": ("1 2 ?\n! 4 &", {"costs": True}, "--from ? --to &"),
        "ends-only": ("1 1\n2 3\n....\n....\n.#..", {}, "--wall # --from 1,1 --to 2,3"),
        "no-walls": ("S.S.S", {}, ""),
        "comma-as-marker": ("#####\n#,?E#\n#...#\n#####", {"target": "E"}, "--wall # --from 1,1"),
        "two-target-symbols": ("S.G.\n#?F.\n#?..\n#...", {}, "--wall #"),
        "long-symbols": (
            "1,1,1,1,1\n1,S,x,0,1\n1,0,x,0,1\n1,0,0,0,1\n1,1,1,0,1".replace("x", "wall"),
            {},
            "--wall 1,wall --from S --to 4,3",
        ),
    },
)
def test_suggestion_omits_options_already_given(text, options, expected):
    assert format_suggestion(get_ambiguity_error(text, **options)) == expected


def test_each_gap_is_a_candidate_endpoint():
    ambiguity = get_ambiguity_error("#.#.#\n#.S?#\n#?...\n#####").ambiguity
    assert (
        len(ambiguity.build_candidates_for_roles(ambiguity.legend.roles | {"?": "floor"})[0]) == 3
    )


def test_ambiguity_error_names_its_file(tmp_path):
    (tmp_path / "a.txt").write_text("S.S.S")
    with pytest.raises(MazeError, match=r"a\.txt: there are two starts"):
        read_maze_file(str(tmp_path / "a.txt"))
