"""Tests of splitting rows into symbols."""

from tests.formats.readers.examples import WALLED, render_maze
from tests.support.formats import get_read_message, map_lines, parametrize_cases

MATRIX = render_maze(WALLED, "1000", " ")
ROW_OR_NOTE = "could be a row or a note"


@parametrize_cases(
    "text, expected",
    {
        "commas-in-a-rectangle": ("[[[[[[[[[\n[,,,,,[,[\n[[,,,,,[[\n[[[[[[[[[\n", "',' x11"),
        "a-row-without-its-tabs": ("\t#\t#\nS\t\tE\n....T", ROW_OR_NOTE),
        "runs-of-a-letter": (
            "xxxxxxxxxxxxxxxx\nx     xs   x   x\nxxxxx  x x x x x\nx   x x  x x  xx\n"
            "x   x  x x x   x\nx x x x    x xex\nxxxxxxxxxxxxxxxx",
            "Read 16x7",
        ),
        "a-long-run-of-ones": (
            "111111111111111\n1   1       1 1\n111 11111 1 1 1\n131 1     1 1 1\n"
            "1 1 1 11111 1 1\n1 1   1 1   121\n111111111111111",
            "Read 15x7",
        ),
        "right-aligned-numbers": (
            render_maze(WALLED, ["  0", "255", "  S", "  E"], " "),
            "Read 9x7",
        ),
        "short-runs-of-ones": ("1 111\n1   1\n1S1T1", "Read 5x3"),
        "two-kinds-of-blank": ("P  .\n. • T", "Read 5x2"),
        "spaced-blanks-and-two-inks": (
            "# - #\n  - #\n#   -",
            "Its symbols: '#' x4, '-' x3, space x2",
        ),
        "the-second-half-of-a-wall-elsewhere": (
            render_maze(WALLED, ["[]", "  ", "] ", "E "]),
            "Its symbols: space",
        ),
        "brackets": ("[[[[[\n[S[E[\n[...[\n[[[[[", "Read 5x4"),
        "quotes": ('"""""\n"S"E"\n"..."\n"""""', "Read 5x4"),
        "commas": ("%%%%%%%\n%S,,,,%\n%%%,%,%\n%,,,,,%\n%,%,%,%\n%,,,,E%\n%%%%%%%\n", "x18"),
        "doubled-in-a-sheet": (render_maze(WALLED, ["##", "..", "S", "E"], ","), "Read 9x7"),
        "doubled-and-spaced": (render_maze(WALLED, ["##", "0", "S", "E"], " "), "Read 9x7"),
        "doubled-in-a-drawing": ("## . ## .\n.  S ## ##\n## E .  ## .", "Read 12x3"),
        "doubled-cells-of-a-sheet": (
            render_maze(WALLED, ["#,#", ".,.", "S,.", ".,E"], ","),
            "Read 18x7",
        ),
        "two-markers-as-terrain": (render_maze(WALLED, "BPSE", " "), "Read 9x7"),
        "quoted-spaces": ('" ","S","#"\n"E"," "," "', "Read 3x2"),
        "a-title-above-a-sparse-sheet": ("Maze\n====\nS\t\t\tX\n\tX\t\t\n\t\t\tE", "Read 4x3"),
        "spaced-without-a-long-wall": ("S   #   #\n#   # #  \n    #   #\n# #     E", "Read 5x4"),
        "a-blank-first-cell": ("\t#\t#\nS\t\tE", "Read 3x2"),
        "tabbed-and-bracketed": (map_lines(MATRIX, "\t[{}]".format), "Read 9x7"),
        "a-bar-as-a-wall": ("S|.\n..E\n.|.", "Read 3x3"),
        "bars-side-by-side": ("||||||\n|S||E|\n|....|\n||||||", "Read 6x4"),
        "a-stray-comma": ("S..,#\n#,..E", "',' x2"),
        "aligned-far-apart": ("0   1   0\n0   0   0", "Read 3x2"),
        "runs-between-spaces": ("000 1 000\n000 000 000", "Read 3x2"),
        "a-title-above-emoji": (
            "Maze\n" + render_maze(WALLED, ["🟫", "  ", "🐭", "🧀"]),
            "Read 9x7",
        ),
        "a-spaced-route": ("P . •\n. • T", "Read 3x2"),
        "spaced-with-two-inks": ("# -\n- -\n- #", "Read 2x3"),
        "wide-without-an-outer-wall": (
            render_maze("\n".join(["# # #  "] * 4 + ["a     z"]), ["XX", "  ", "S ", "E "]),
            "Read 7x5",
        ),
        "wide-and-small": ("XXXXXX\nXXS XX\nXXE XX\nXXXXXX", "Read 3x4"),
        "doubled-both-ways": (
            map_lines(render_maze(WALLED, ["##", "..", "..", ".."]), "{0}\n{0}".format),
            "Read 18x14",
        ),
        "doubled-ones": (render_maze(WALLED, ["11", "00", "00", "00"]), "Read 18x7"),
        "a-wall-beside-each-dot": (render_maze(WALLED, ["#.", "  ", "S ", "E "]), "Read 18x7"),
        "columns-numbered-or-not": ("0,1,2,3\n0,0,0,0\n1,1,,0", "Its symbols"),
    },
)
def test_rows_are_split_into_symbols(text, expected):
    assert expected in get_read_message(text)
