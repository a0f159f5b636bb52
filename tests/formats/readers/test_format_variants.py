"""Tests that syntax, encoding and wrapping do not change a maze."""

import json

import pytest

from mazegame.model.grid.level_code import encode_level_code
from tests.support.formats import map_lines, parametrize_cases, parse_contents, read_sample

MATRIX = read_sample("classic-6x6.txt")
ARRAY = [[int(tile) for tile in row.split()] for row in MATRIX.splitlines()]
DOTTED, GAPS, THIN = (
    read_sample("hash-dot.txt"),
    read_sample("hash-gaps.txt"),
    read_sample("thin-ascii.txt"),
)
BLANK = DOTTED.replace(".", " ")
FAMILIES = {
    "matrix": MATRIX,
    "packed": MATRIX.replace(" ", ""),
    "csv": MATRIX.replace(" ", ","),
    "dotted": DOTTED,
    "gaps": GAPS,
    "ragged": read_sample("short-rows.txt"),
    "pacman": read_sample("pacman.lay"),
    "thin": THIN,
    "box": read_sample("thin-box.txt"),
}
TITLES = [
    *("Maze 3", "# Maze 3", "## Level 1 ##", "Q1.", "Test A", "GATE", "STEP 1", "No. 1"),
    *("Maze\n====", "Maze\n---------------", "***************\n* Maze *\n", "迷宫 1", "Лабиринт"),
    *("S = start, E = end, # = wall", "0 = open, 1 = wall", 'Maze ("easy") [v2]', "2021-01-10"),
]


def format_matrix(separator, template="{}"):
    return map_lines(MATRIX, lambda row: separator.join(map(template.format, row.split())))


def format_c_row(row):
    return "{" + row.replace(" ", ", ") + "},"


@parametrize_cases("text", FAMILIES)
def test_titles_and_notes_are_ignored(text):
    for title in TITLES:
        assert parse_contents(f"{title}\n{text}") == parse_contents(text), title
    assert parse_contents(f"{text}\nSolved in 0.5 s\nSteps: 10\n") == parse_contents(text)


@parametrize_cases("text", FAMILIES)
@parametrize_cases(
    "save",
    {
        "crlf": lambda text: text.replace("\n", "\r\n"),
        "cr": lambda text: text.replace("\n", "\r"),
        "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
        "no-newline": str.rstrip,
        "double-spaced": lambda text: text.replace("\n", "\n\n"),
        "trailing": lambda text: text.replace("\n", " \t\n"),
        "indented": lambda text: "Maze\n" + map_lines(text, "    {}".format),
        "tabbed": lambda text: map_lines(text, "\t{}".format),
        "fenced": "\n```text\n{}```\n\n".format,
        "docstring": lambda text: f'maze = """{text.rstrip()}"""\n',
        "strings": lambda text: "maze = [\n" + map_lines(text, '    "{}",'.format) + "]",
        "lower": str.lower,
        "nbsp": lambda text: text.replace(" ", "\xa0"),
        "quoted": lambda text: map_lines(text, '  - "{}"'.format),
        "full-width": lambda text: text.translate({n: n + 0xFEE0 for n in range(33, 127)}),
        "gbk-title": lambda text: "第一关\n".encode("gbk") + text.encode(),
        "bom": lambda text: text.encode("utf-8-sig"),
        "utf-16": lambda text: text.encode("utf-16"),
    },
)
def test_encoding_and_wrapping_do_not_change_the_maze(text, save):
    assert parse_contents(save(text)) == parse_contents(text)


@parametrize_cases(
    "text",
    {
        "tabs": format_matrix("\t"),
        "aligned": format_matrix("  "),
        "tabs-and-spaces": MATRIX.replace(" ", "\t", 3),
        "quoted": format_matrix(",", '"{}"'),
        "decimal-commas": format_matrix(";", "{},00"),
        "exponents": format_matrix(";", "{}E+00"),
        "savetxt": "# maze\n" + format_matrix(" ", "{}.000000000000000000e+00"),
        "header": "c1,c2,c3,c4,c5,c6\n" + format_matrix(","),
        "from-b2": ",,,,,,\n" + map_lines(format_matrix(","), ",{}".format),
        "blank-inside": MATRIX[:36] + "\n" + MATRIX[36:],
        "size-line": "6 6\n" + MATRIX,
        "size-in-csv": "6,6,,,,\n" + format_matrix(","),
        "numpy-print": str(ARRAY).replace("], ", "]\n").replace(",", "."),
        "numpy-repr": f"array({ARRAY}, dtype=uint8)",
        "tuples": repr(tuple(map(tuple, ARRAY))),
        "printed-rows": "\n".join(map(str, ARRAY)),
        "json": json.dumps(ARRAY, indent=2),
        "json-named": json.dumps({"name": "One", "width": 6, "grid": ARRAY}),
        "c": "int maze[6][6] =\n{\n"
        + map_lines(MATRIX, lambda r: format_c_row(r) + " // row")
        + "};",
        "c-flat": "int maze[6][6] = {\n" + map_lines(format_matrix(","), "{},".format) + "};",
        "java": "int[][] m = {" + map_lines(MATRIX, lambda r: "new int[]" + format_c_row(r)) + "};",
        "pandas": ",0,1,2,3,4,5\n"
        + "".join(f"{y},{row}\n" for y, row in enumerate(format_matrix(",").split())),
        "column-numbers": "1 2 3 4 5 6\n" + MATRIX,
        "row-numbers": "".join(f"{y}: {row}\n" for y, row in enumerate(MATRIX.splitlines(), 1)),
        "after-other-arrays": f'WAYS = [(0, 1), (-1, 0)]\nNAMES = ["north", "east"]\nM = {ARRAY}',
        "matlab-one-line": "A = [" + "; ".join(MATRIX.splitlines()) + "];",
        "matlab": "A = [" + ";\n".join(MATRIX.splitlines()) + "];",
    },
)
def test_every_matrix_syntax_gives_the_same_maze(text):
    assert parse_contents(text) == parse_contents(MATRIX)


@parametrize_cases("text", {"dotted": DOTTED, "blank": BLANK, "gaps": GAPS})
@parametrize_cases(
    "format_rows",
    {
        "doubled": lambda row: "".join(tile * 2 for tile in row),
        "spaced": " ".join,
        "csv": lambda row: ",".join(row).replace(" ", ""),
        "tsv": lambda row: "\t".join(row).replace(" ", ""),
        "printed-rows": lambda row: str(list(row)),
    },
)
def test_wide_tiles_give_the_same_maze(text, format_rows):
    assert parse_contents(map_lines(text, format_rows)) == parse_contents(text)


@parametrize_cases(
    "format_rows",
    {
        "lists": lambda rows: str([list(row) for row in rows]),
        "numpy": lambda rows: str([list(row) for row in rows]).replace(",", ""),
        "list-calls": lambda rows: "[" + "".join(f'list("{row}"),\n' for row in rows) + "]",
        "json": json.dumps,
    },
)
def test_quoted_spaces_are_floor_even_at_the_edge(format_rows):
    assert parse_contents(format_rows([" S#E ", "  #  ", "     "])) == parse_contents(
        ".S#E.\n..#..\n....."
    )


def test_a_blank_column_in_a_small_picture_is_floor():
    assert parse_contents("S #\n# #\n# E") == parse_contents("S.#\n#.#\n#.E")
    assert parse_contents("S   E").size_label == "5x1"


def test_a_full_row_of_spaces_is_floor_and_an_empty_line_is_nothing():
    assert parse_contents("#####\n#S#T#\n     \n#####") == parse_contents(
        "#####\n#S#T#\n.....\n#####"
    )
    assert parse_contents("   \nS#T\n # \n   ").size_label == "3x4"
    assert parse_contents("#####\n#S#T#\n\n#   #\n#####").size_label == "5x4"


def test_pandas_indexes_are_removed_from_small_matrix():
    assert parse_contents('"","0","1","2"\n"0","0","1","0"\n"1","0","0","0"') == parse_contents(
        "010\n000"
    )
    assert parse_contents(",0,1,2\n0,0,1,0\n1,0,0,0") == parse_contents("010\n000")


def test_level_code_is_parsed_as_its_maze():
    maze = parse_contents(THIN)
    assert parse_contents(f"{encode_level_code(maze)}\n") == maze


def test_any_symbol_may_be_the_wall():
    for wall in "%X*█@+=-o▓⬛1":
        assert parse_contents(BLANK.replace("#", wall)) == parse_contents(DOTTED), wall


@parametrize_cases(
    "text, wall",
    {
        "floor": (DOTTED.replace(".", "_"), "#"),
        "two-walls": (DOTTED.replace("#", "X", 20), "#X"),
        "zero": (DOTTED.replace("#", "0").replace(".", "1"), "0"),
        "titled": ("My maze #1\n" + map_lines(BLANK, "   {}".format) + "by me\n", "#"),
    },
)
def test_wall_option_resolves_ambiguity(text, wall):
    assert parse_contents(text, wall=wall) == parse_contents(DOTTED)


def test_a_matrix_of_ones_is_open_ground_when_the_wall_is_zero():
    assert parse_contents("1 1 1\n1 1 1", wall="0") == parse_contents("0 0 0\n0 0 0")


@parametrize_cases(
    "text",
    {
        "narrow": map_lines(THIN, lambda line: line[::2]),
        "tall": map_lines(THIN, lambda line: f"{line}\n{line}" if line[0] == "|" else line),
        "round-posts": THIN.replace("+", "o"),
        "hidden-posts": THIN.replace("-+-", "---"),
        "size-line": "5 7\n" + THIN,
        "box": read_sample("thin-box.txt"),
    },
)
def test_every_thin_wall_style_gives_the_same_maze(text):
    assert parse_contents(text) == parse_contents(THIN)


def test_size_line_is_distinguished_from_two_column_row():
    assert parse_contents("2 3\n0 0\n1 0\n0 0").size_label == "2x3"
    assert parse_contents("2 1\n0 0\n1 3").size_label == "2x3"


@pytest.mark.parametrize(
    "rows, markers",
    [
        ("a.b", {0: "P", 2: "T"}),
        ("S.T.E", {0: "P", 2: "T", 4: "E"}),
        ("G.P.F", {0: "T", 2: "P", 4: "T"}),
        ("#...S.#", {1: "T", 4: "P"}),
        ("#.E...#", {2: "T", 5: "P"}),
        ("G..G..G..", {0: "T", 3: "T", 6: "T", 8: "P"}),
        ("###\n...\n###", {3: "P", 5: "T"}),
        ("%%%%%%%\n%P G .%\n%%%%%%%", {8: "P", 12: "T"}),
    ],
    ids=["letters", "exit", "targets", "no-target", "no-start", "free-start", "gaps", "ghost"],
)
def test_markers_and_defaults_set_endpoints(rows, markers):
    assert parse_contents(rows).endpoint_letters == markers
