"""Tests of the message for each inference rule."""

import io
import sys

import pytest

from mazegame.formats import readers
from mazegame.formats.readers import parse_maze_rows, read_maze_file, read_maze_stream
from mazegame.formats.readers.input_limits import CHUNK_BYTES
from mazegame.formats.readers.symbols import endpoints, wall_inference
from mazegame.model.errors import MazeError, SizeLimitError
from tests.formats.readers.examples import (
    BARE,
    NO_ROUTE,
    WALLED,
    format_suggestion,
    get_ambiguity_error,
    render_maze,
)
from tests.support.formats import get_read_message, parametrize_cases, parse_contents

PLAIN, MARKED = render_maze(WALLED, "#..."), render_maze(WALLED, "#.SE")
SIDE_GAPS = NO_ROUTE.replace("#a", "  ").replace("z#", "  ")
EITHER = "could be the wall"


def expand_rows(text):
    return text.replace(" ", "\n").replace("_", " ")


@parametrize_cases(
    "text, expected",
    {
        "hash-in-both-corners": ("##- -## --#", "Read 3x3 picture, wall #"),
        "a-thick-ring": ("WWWWWWW W11111W W1WWWWW W11111W W1W1W1W WSWGW1W WWWWWWW", "wall W,"),
        "a-ring-not-filled": (
            "yyyyyyy y--y--y yy----y y--y--y yy----y yyyy--y y-----y"
            " yyy--yy y---y-y yy-y--y y-yyyyy yyyyyyy",
            EITHER,
        ),
        "a-ring-round-pieces": (
            "$$$$$$$$$ $y$y$y$y$ $y$y$y$y$ $$$$$$$$$ $y$y$y$y$ $y$y$y$y$ $$$$$$$$$",
            EITHER,
        ),
        "a-ring-round-fragments": (
            "@@@@@@@@@@ @--@--@@-@ @@--@@---@ @-@------@"
            " @--@@@---@ @@---@--@@ @--@-@--@@ @@@@@@@@@@",
            "Read 10x8 picture, wall @",
        ),
        "a-room-with-a-pocket": (
            "@@@@@@@@@ @-------@ @---@---@ @--@-@--@ @---@---@ @-------@ @-------@ @@@@@@@@@",
            "Read 9x8 picture, wall @",
        ),
        "obstacles-on-the-corners": ("@--@- ----- -@--@ ----- --@-@", "wall @,"),
        "an-obstacle-in-a-field": ("IIIIII IIWWII IIWWWI IIIIII", EITHER),
        "two-small-rooms": ("QQQQQQQQ Q----Q-Q Q---Q--Q QQQQQQQQ", EITHER),
        "a-bare-maze-in-pieces": (
            "-@----- -@-@@@- -@-@-@- -@@@-@- -----@- -@@@-@- -----@-",
            EITHER,
        ),
        "a-marker-on-the-ring": ("----- -E-@@ -----", "Try: --wall=-"),
        "a-dense-maze-in-a-ring": (
            "0000000 0101010 0101010 0111010 0001000 1101010 0000010",
            "Read 7x7 matrix, wall 1",
        ),
        "an-enclosure-in-a-wide-field": (
            "0000000000 0111000000 0101000000 0111000000" + " 0000000000" * 6,
            "Read 10x10 matrix, wall 1",
        ),
        "an-enclosure-with-a-marker": ("00000 01110 01S10 01110 00000 00000", "cannot reach"),
        "an-enclosure-and-a-post": ("00000 01110 01010 01110 00000 00100 00000", "cannot reach"),
        "gaps-and-no-route": (render_maze(SIDE_GAPS, "1000"), "Read 9x7 matrix, wall 1"),
        "small-with-gaps-and-no-route": (
            "1111111 0000001 1011111 1010000 1111111",
            "1 tiles are joined",
        ),
        "gaps-and-a-declared-start": (
            "Start:(1,1) 1011111 1000101 1110101 0010001 1111111",
            "Read",
        ),
        "gaps-in-a-broken-ring": (
            "1011111 1000101 0110101 0010001 1111111",
            "Read 7x5 matrix, wall 1",
        ),
        "one-gap-and-one-floor": ("10011 11011 11111", "only one gap"),
        "a-joined-wall-in-a-field": (
            "01000000 01000100 11010000 11111100 01011100",
            "1 tiles are joined",
        ),
        "floor-in-large-pieces": (
            "!!!!!!????! !?!!!!?!!!? ?!!!!!!??!! !!!!!??!!?? !??!?!!!??!",
            EITHER,
        ),
        "a-wall-in-two-pieces": ("-M--- -M-M- -@-M- MMMM- -$--- -M-MM -----", EITHER),
        "a-wall-mostly-in-one-piece": (
            "888!888888 8888888888 88888F!88S 88!!!!!88! 888!!!8888",
            "wall !,",
        ),
        "less-floor-than-wall": ("-S-@----- @@-@-@@@- -@@@@@-@@ --------E", "picture, wall -,"),
        "a-wall-across-a-field": ("01000 01110 00010 11110 00000", "Read 5x5 matrix, wall 1"),
        "a-thick-wall-across-a-field": ("020 111 311 001 000", "Read 3x5 matrix, wall 1"),
        "markers-on-an-unknown-floor": (
            "@--@---- -S---@-- --@----@ ----@-E-",
            "Read 8x4 picture, wall @",
        ),
        "little-floor-and-not-all-joined": (
            "s^WW^ WW^W^ W^^WW W^W^^ ^^^^^ ^WW^^ WW^W^ ^W^^^ ^WW^^ ^e^^^",
            EITHER,
        ),
        "ones-and-a-stray-nine": (
            "0110 0190 0011",
            "line 2, position 3 has the unknown symbol '9'",
        ),
        "a-conventional-wall-between-gaps": (
            "0x00000 0x0___0 0x0_0_0 0xxxxx0 00000x0".replace("0", "@"),
            "symbol 'x'",
        ),
        "a-floor-that-occurs-once": ("01 11 23", "Read 2x3 matrix, wall 1"),
        "an-unknown-symbol-beside-b-and-e": ("..... k.E.. B....", "symbol 'k'"),
        "ones-and-two-stray-digits": ("0110 0190 0711 0900", "unknown symbol"),
        "too-small-to-tell": ("SFFF FHFH FFFH HFFG", EITHER),
        "a-wall-called-wall": ("0,0,0 wall,0,E 0,0,B", "wall wall"),
        "a-few-numbers": ("1163 2130", "its digits may be the costs"),
        "one-digit-among-letters": ("S2T2T2TT", EITHER),
        "two-stray-digits": ("0000 1170 4000 0011", "Read 4x4 matrix, wall 1"),
        "several-twos": ("1111111 1202021 1000031 1111111", "two starts"),
        "ghosts-among-walls": ("S.BBB.## .BBB.### ##.#...T ...#...#", "'B' occurs 6 times"),
        "a-route-past-dots": ("####### #S**__# #.#*#_# #__**E# #######", "Read 7x5"),
        "a-route-and-a-loop": (
            "######### #S****E.# #.......# #.***...# #.*.*...# #.***...# #########",
            "symbol '*'",
        ),
        "a-route-and-a-gap": ("1111111 1S****1 11111*1 1001E*1", "Read 7x4"),
        "a-wall-from-end-to-end": ("S█████E ....... -------", "'-'"),
        "dots-from-end-to-end": ("S.....E ###-### ##---##", "Read 7x3 picture, wall # -"),
        "a-short-line": ("####### #S**E.# #.....# #######", "symbol '*'"),
        "two-dots": ("####### #S_.__# #__.__# #######", "the farther corner"),
        "two-starts-and-an-unknown-symbol": ("P.. A.A", "two starts"),
        "a-shaded-wall": ("####### #S.▒..# #..▒.E# #######", "--wall '#▒'"),
        "a-block-with-markers-outside": ("_____ _###_ _###_ _###_ S___E", "Read 5x5"),
        "cells-with-many-gaps": ("9553BB A956C2 AAB396 AAAC6B AAAD12", "Its symbols"),
        "too-few-cells": ("B83 46E", "Its symbols"),
        "cells-that-are-mostly-closed": ("FFFFF FD53F FFFEF FFFFF", "Its symbols"),
    },
)
def test_message_reports_inferred_roles(text, expected):
    assert expected in get_read_message(expand_rows(text))


@parametrize_cases(
    "text, expected",
    {
        "a-size-in-cells-needs-odd-sides": ("2 2\n" + ".....\n" * 4, "gives the size"),
        "a-start-and-an-unknown-label": (
            "start 1,0\nBut: 3 7\n" + render_maze(SIDE_GAPS, "#..."),
            "Read 9x7",
        ),
        "a-target-and-an-unknown-label": (
            "goal 1,0\nAlt: 3 7\n" + render_maze(SIDE_GAPS, "#..."),
            "line 2 may give an end",
        ),
        "one-gap-and-both-markers": ("3 5\n#####\n#S.E.\n#####\n0 0", "Read 5x3"),
        "a-target-and-a-loose-pair": (
            render_maze(WALLED, "#.S.").replace("S", ".") + "goal 1,1\nBut: 3 7",
            "line 9 may give an end",
        ),
        "ends-that-are-like-two-sizes": (
            "7 9\nDépart: 7 9\nBut: 3 4\n" + PLAIN,
            "line 3 may give an end",
        ),
        "corners": (PLAIN, "picture, wall #, start 1,1, target 5,7 (the first and the last floor)"),
        "gaps": (render_maze(SIDE_GAPS, "#..."), "target 5,8 (the two gaps)"),
        "farther-gap": ("#.####\n#S...#\n####.#", "(a marker and the farther gap)"),
        "a-marker-between-gaps": (
            "#.#####\n#..S..#\n#####.#",
            "any of 2 gaps could be the other end. Its symbols: '#' x14, '.' x6, 'S' x1. Name the",
        ),
        "one-start-in-each-gap": ("#S###\n#...#\n###S#", "start 0,1, target 2,3"),
        "two-starts-inside": ("#####\n#S.S#\n#####", "two starts"),
        "targets-in-both-corners": ("E.E\n#.E", "no start"),
        "targets-in-every-gap": ("#####\n#...#\nE...#\n#...E\nE...#\n#...#\n#####", "no start"),
        "a-start-and-a-gap": ("3 5\n1 2\n#####\n#....\n#####", "start 1,2, target 1,4"),
        "thin-size-in-tiles": ("5 5\n+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+", "Read 2x2"),
        "a-marked-and-declared-start": (render_maze(WALLED, "#.S.") + "start 1,1", "Read"),
        "a-marked-and-declared-target": (render_maze(WALLED, "#..E") + "goal 5,7", "Read"),
        "end-above-start": (PLAIN + "End:\n\n3 7\nStart:\n\n1 3", "start 1,3, target 3,7"),
        "a-half-alone": (MARKED.replace("E", ".") + "endCol = 3", "line 8 may give an end"),
        "halves-and-a-marker": (
            render_maze(WALLED, "#..E") + "startRow = 1\nstartCol = 3",
            "start 1,3",
        ),
        "a-comma-before-numbers": ("Drawn today,\n1 3\n3 7\n" + PLAIN, "start 1,3, target 3,7"),
        "a-bracket-left-open": ("Maze (easy\n1 3\n3 7\n" + PLAIN, "start 1,3, target 3,7"),
        "a-closing-bracket": ("S #\n  E\n]", "Read 3x2"),
        "zeros-without-markers": ("7 9\n" + PLAIN + "0 0", "line 9 may give an end"),
        "a-start-and-a-caption": (PLAIN + "start 1,3\nBut: 3 7", "line 9 may give an end"),
        "a-target-and-a-caption": (PLAIN + "goal 3,7\nDépart: 1 3", "line 9 may give an end"),
        "a-captioned-size-and-end": (
            "Taille: 7 9\nDépart: 1 3\n" + PLAIN,
            "line 2 may give an end",
        ),
        "a-size-and-one-caption": (
            "7 9\nAlt: 1 3\n" + render_maze(WALLED, "#..E"),
            "line 2 may give",
        ),
        "a-count-after-the-size": ("7 9\n1\n1 3\n3 7\n" + PLAIN, "start 1,3, target 3,7"),
        "labels-beside-a-size": (
            "9 7\nstart x=3 y=1\nend x=1 y=3\n" + PLAIN,
            "start 1,3, target 3,1",
        ),
        "labels-beside-numbers": (
            "start 0,1\nend 2,1\n0110\n0011\n0110\n\n1 1 1 1",
            "only the 1 tiles join",
        ),
        "cells-counted-from-1": ("B93\nC6E\n\n1,1\n3,2", "start 0,0, target 1,2"),
    },
)
def test_message_reports_inferred_endpoints(text, expected):
    assert expected in get_read_message(text)


@parametrize_cases(
    "text, options, expected",
    {
        "unmarked": ("--@@\n--@@\n--@@", {}, "--wall @"),
        "an-unknown-symbol-as-floor": ("--@@\n--@@\n-.@@\n--@@", {}, "--wall=-"),
        "a-start-alone": ("S-@@\n--@@\n--@@", {}, "--wall @ --from S --to 2,1"),
        "thin": ("+--+--+\n|k    |\n+  +  +\n|k    |\n+--+--+", {}, "--from 0,0 --to 1,1"),
        "costs-and-unknown-symbols": ("9955\n9O55\n19O1\n1571", {}, "--costs --from 0,0 --to 3,3"),
        "costs-and-walls": ("9#5\n19#\n579", {}, "--costs"),
        "costs-zero-and-unknown-symbols": (
            "9O50\n19O5\n5197",
            {},
            "--costs --wall 0",
        ),
    },
)
def test_suggestion_lists_the_needed_options(text, options, expected):
    assert format_suggestion(get_ambiguity_error(text, **options)) == expected


@parametrize_cases(
    "text, options, expected",
    {
        "pacman-with-other-walls": (
            "%%%%%\n%P.o%\n%%%%%",
            {"wall": "%.", "target": "o"},
            "picture",
        ),
        "both-ends-settle-a-note": (
            "Maze\n-----\n--#--\n-##-#\n#----",
            {"start": (1, 1), "target": (0, 1)},
            "Read 5x4",
        ),
        "no-option-would-help": ("#.", {"wall": "."}, "no room"),
        "the-first-ambiguity-is-named": ("0-TTT\nT---T\nTTT--", {}, "either"),
    },
)
def test_message_reflects_explicit_options(text, options, expected):
    assert expected in get_read_message(text, **options)


@pytest.mark.parametrize("turns", range(4))
def test_gaps_on_adjacent_sides_leave_wall_ambiguous(turns):
    maze = [
        "####### #",
        "    #   #",
        "### # # #",
        "#   # # #",
        "# ### # #",
        "#   # # #",
        "#########",
    ]
    for _ in range(turns):
        maze = ["".join(column) for column in zip(*reversed(maze), strict=True)]
    assert "1 tiles are joined" in get_read_message(render_maze("\n".join(maze), "10"))


def test_spaces_around_solid_block_are_floor():
    assert parse_contents("     \n ### \n ### \n ### \nS   E") == parse_contents(
        ".....\n" + ".###.\n" * 3 + "S...E"
    )


def test_costs_are_suggested_once():
    assert get_read_message("1163\n2130").startswith("its digits")
    assert get_read_message("1163\n2130").count("--costs") == 1
    assert "--costs" not in get_read_message("2 0 3 3", start=(1, 1), costs=True)
    assert get_read_message("S.s").endswith("Try: --from 0,0 --to 0,2")


def test_allowed_roles_depend_on_symbol_and_format():
    assert get_ambiguity_error("0,12,0\n0,12,0\n7,0,0\n0,0,7").ambiguity.list_allowed_roles(
        "12"
    ) == [
        "wall",
        "floor",
        "start",
        "target",
    ]
    assert "wall" in get_ambiguity_error("--@@\n--@@\n--@@").ambiguity.list_allowed_roles("-")
    assert get_ambiguity_error(
        "+--+--+\n|k  S |\n+  +  +\n|k  E |\n+--+--+"
    ).ambiguity.assignable_symbols == [
        " ",
        "k",
        "S",
        "E",
    ]


def test_size_limit_takes_precedence_over_ambiguity(monkeypatch):
    monkeypatch.setattr(endpoints, "MAX_MARKERS", 3)
    with pytest.raises(SizeLimitError):
        readers.parse_maze_text("#S.T.T.T.T??\n##..........")


def test_huge_grid_without_border_uses_conventional_wall(monkeypatch):
    monkeypatch.setattr(wall_inference, "MAX_CONNECTIVITY_TILES", 10)
    assert get_read_message(render_maze(BARE, "1000")).startswith("Read")


def test_a_row_cut_by_the_first_chunk_does_not_hide_its_width():
    stream = io.BytesIO((b"01" * 4500 + b"\n") * 300)
    with pytest.raises(SizeLimitError):
        read_maze_stream(stream)
    assert stream.tell() == CHUNK_BYTES


def test_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"S.E")))
    assert read_maze_file("-").maze.size_label == "3x1"
    with pytest.raises(MazeError, match=r"^standard input: it is empty"):
        read_maze_file("-")


def test_a_missing_file_is_named_once(tmp_path):
    with pytest.raises(MazeError) as raised:
        read_maze_file(str(tmp_path / "none.txt"))
    assert str(raised.value).count("none.txt") == 1


def test_image_work_size_exceeds_its_file_size(tmp_path, monkeypatch):
    monkeypatch.setattr(readers, "run_in_background_job", lambda size, work: size)
    for name in ("a.txt", "a.png"):
        (tmp_path / name).write_bytes(b"S.E")
    assert (
        3
        == readers.read_maze_job(str(tmp_path / "a.txt"))
        < readers.read_maze_job(str(tmp_path / "a.png"))
    )


def test_rows_of_rgb_tuples_are_rejected():
    with pytest.raises(MazeError, match=r"not \(0, 0, 0\)"):
        parse_maze_rows([[(0, 0, 0), (9, 9, 9)]])
