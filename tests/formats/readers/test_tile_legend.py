"""Tests of the role that is inferred for each symbol, and of the ambiguous cases."""

import pytest

from mazegame.formats.readers import AmbiguousMazeError, ParseOptions, parse_maze_text
from mazegame.formats.readers.symbols import wall_inference
from tests.formats.readers.examples import (
    BARE,
    GAPS,
    NO_ROUTE,
    WALLED,
    count_steps,
    format_suggestion,
    get_ambiguity_error,
    render_maze,
)
from tests.support.formats import get_error_message, parametrize_cases, parse_contents

PILLARS = "#########\n#a      #\n# # # # #\n#       #\n# # # # #\n#      z#\n#########"
FIELD = "a    #  \n #     #\n   #    \n#    #  \n  #    z"
SPECKLED = "        \n  #   # \n    #   \n #    # \n   #    \n #   #  \n        "
MARGIN = "\n".join(f" {row} " for row in [" " * 9, *GAPS.split("\n"), " " * 9])


@parametrize_cases(
    "symbols",
    {
        "unknown-markers": "#.&$",
        "letters": "Mfyz",
        "frequent-markers": "WPSE",
        "trees": "T.SG",
        "zero-is-wall": "0123",
        "zero-and-space": "0 SE",
        "hash-is-floor": "o#SE",
        "two-targets": "#.BE",
        "two-starts": "#.SP",
        "entrance-and-finish": "#.EF",
        "one-known": "# SX",
        "lone-dot": "# P.",
        "emoji": ["🟫\ufe0f", "⬜", "🐭", "🧀"],
        "emoji-and-spaces": ["🟫", "  ", "🐭", "🧀"],
        "brackets": ["[]", "  ", "S ", " E"],
        "doubled-shades": ["▓▓", "░░", "SS", "EE"],
    },
)
def test_any_characters_give_the_same_maze(symbols):
    assert parse_contents(render_maze(WALLED, symbols)) == parse_contents(
        render_maze(WALLED, "#.SE")
    )


@parametrize_cases("separator", {"comma": ",", "space": " ", "bar": " | ", "tab": "\t"})
@parametrize_cases(
    "symbols",
    {
        "numbers": ["-1", "0", "70", "90"],
        "two-is-wall": ["2", "1", "3", "4"],
        "words": ["wall", "path", "in", "out"],
        "truths": ["True", "false", "S", "E"],
        "fractions": ["1.0", "0.0", "0.5", "0.75"],
    },
)
def test_any_field_values_give_the_same_maze(symbols, separator):
    assert parse_contents(render_maze(WALLED, symbols, separator)) == parse_contents(
        render_maze(WALLED, "#.SE")
    )


@parametrize_cases("shape", {"gaps": GAPS, "bare": BARE, "field": FIELD})
def test_connectivity_identifies_unconventional_wall(shape):
    assert parse_contents(render_maze(shape, "@---")) == parse_contents(render_maze(shape, "#..."))


@pytest.mark.parametrize("symbols", ["10SE", "#.SE", "@-SE", "X*SE", "01SE"])
def test_unsolvable_maze_stays_unsolvable(symbols):
    assert count_steps(parse_contents(render_maze(NO_ROUTE, symbols))) is None


@parametrize_cases(
    "text, expected",
    {
        "one-obstacle": ("00000\n01110\n00010\n01110\n00000", 8),
        "speckled": (render_maze(SPECKLED, "10"), 13),
        "sealed-corner": ("00010\n01011\n00000", 6),
        "cut-in-two": ("S0100\n00100\n0010E", None),
        "cut-by-a-thick-wall": ("S01100\n001100\n001110\n00110E", None),
        "boxed-in": ("0000000\n0S00000\n0001110\n0001E10\n0001110\n0000000\n0100000", None),
        "lone-wall": ("S@E\n...", 4),
        "lone-conventional-wall": (".#.\n...", 3),
        "small-and-closed": ("@@@@@\n@S-E@\n@-@-@\n@@@@@", 2),
        "one-room": ("@@@@@@\n@----@\n@----@\n@----@\n@@@@@@", 5),
        "adjacent-digit-markers": ("1111\n1231\n1111", 1),
        "solid-rock": ("11111\n10011\n11011\n11111", 2),
        "pillars": (render_maze(PILLARS, "10SE"), 10),
        "open-ground": ("ooo\nooo", 3),
        "treasures": ("STTT\n.TTT", 1),
        "ghosts": ("%%%%%%%\n%.GG.P%\n%o1234%\n%%%%%%%", 1),
        "drawn-route": ("#######\n#S**  #\n###*# #\n#  **E#\n#######", 6),
        "declared-wall": ("0 = wall\n110\n010\n011", 4),
        "declared-wall-first": ("Wall: 0, open: 1\n110\n010\n011", 4),
        "declared-ends-on-0": ("start 0,1\nend 2,1\n1001\n1100\n1001", 4),
    },
)
def test_unambiguous_file_has_expected_step_count(text, expected):
    assert count_steps(parse_contents(text)) == expected


@parametrize_cases(
    "text, cause, options",
    {
        "corners": ("110\n010\n011", "only the 1 tiles join", "--wall 0"),
        "blocked-corners": ("110\n000\n011", "both corners are 1", "--wall 0"),
        "small-ring": (
            "00000\n0S110\n00010\n0E110\n00000",
            "outer ring",
            "--wall 0 --from S --to E",
        ),
        "ring-round-floor": ("00000\n01110\n01010\n01110\n00000", "cannot reach", "--wall 0"),
        "one-gap": (render_maze(WALLED, "0111").replace("000", "010", 1), "outer ring", "--wall 0"),
        "margin": (render_maze(MARGIN, "10"), "a wall or a margin", "--wall 1"),
        "scattered": (render_maze(SPECKLED, "01"), "scattered", "--wall 0"),
        "joined": ("S1100\n01111\n0011E", "only the 1 tiles join", "--wall 0 --from S --to E"),
        "ends-on-1": ("start 0,1\nend 2,1\n0110\n0011\n0110", "only the 1 tiles", "--wall 0"),
        "blocked-ends": ("start 0,1\nend 2,1\n0110\n0000\n0110", "ends are on 1", "--wall 0"),
        "field": (render_maze(SPECKLED, "@-"), "either '-' or '@'", "--wall @"),
        "barrier-in-a-field": (
            "*******\n*S*****\n*******\n*******\n****BBB\n****BFB\n*******",
            "either",
            "--wall B --from S --to F",
        ),
        "two-digit-markers": ("1222\n0020\n2220\n3000", "either", "--wall 0 --from 1 --to 3"),
        "no-evidence": ("--@@\n--@@\n--@@", "either", "--wall @"),
        "dots": (
            "......\n.S   .\n...  .\n.E   .\n... ..",
            "'.' may be the wall",
            "--wall . --from S --to E",
        ),
        "blank": ("1,1,1\n0,,0\n0,0,0", "line 2, position 2 is blank", None),
        "level": (
            "#######\n#@.|.$#\n#..|..#\n#.....#\n#######",
            "'|'",
            "--wall #| --from @ --to $",
        ),
        "three-lone": ("#####\n#@?$#\n#...#\n#####", "'?'", "--wall # --from @ --to $"),
        "traps": ("S.TT\n#.TG\n#...", "'T' occurs 3 times", "--wall # --from S --to G"),
        "ghost-or-goal": ("%%%%%\n%P.G%\n%...%\n%%%%%", "ghost", "--wall % --from P --to G"),
        "branches": ("######\n#S***#\n#*..*#\n#..E*#\n######", "'*'", "--wall # --from S --to E"),
        "costs": ("1163\n1381\n2130", "costs", "--costs"),
        "few-costs": ("1122\n1021\n2110", "costs", "--costs"),
        "negative": ("-1,-1,5,5\n-1,-1,5,5\n-1,-1,5,5", "either", "--wall=-1"),
        "word": ("@..$", "unknown symbol '@'", "--from @ --to $"),
        "thin": ("+--+--+\n|k  S |\n+  +  +\n|k  E |\n+--+--+", "'k'", "--from S --to E"),
    },
)
def test_suggestion_reproduces_the_likeliest_reading(text, cause, options):
    error = get_ambiguity_error(text)
    assert cause in error.reason
    assert options in (None, format_suggestion(error))
    guess = error.ambiguity.build_candidates_for_roles(error.ambiguity.legend.roles)[0][0]
    assert parse_maze_text(text, ParseOptions(**dict(error.suggestions[0]))).maze == guess.maze


def test_ambiguity_message_lists_symbols_with_counts():
    message = get_error_message("#####\n#@?$#\n#   #\n#####")
    assert "'#' x14, space x3, '$' x1, '?' x1, '@' x1" in message
    assert message.endswith("Try: --wall '#' --from @ --to '$'") or '"#"' in message


def test_wall_never_turns_a_lone_marker_into_floor():
    assert parse_contents(render_maze(WALLED, "#_&$"), wall="#") == parse_contents(
        render_maze(WALLED, "#.SE")
    )
    for text in ("#####\n#@?$#\n#...#\n#####", "#####\n#.?.#\n#...#\n#####"):
        with pytest.raises(AmbiguousMazeError):
            parse_contents(text, wall="#")


def test_endpoint_option_overrides_conventional_marker():
    assert parse_contents("S.@\n#.E", start="@").endpoint_letters == {2: "P", 5: "T"}
    assert parse_contents("S.$\n#.E", target="$").endpoint_letters == {0: "P", 2: "T"}
    assert parse_contents("S.T\n#.E", target="T").exit == 5
    assert parse_contents("%%%%%\n%P.o%\n%%%%%", target="o").targets == (8,)
    assert parse_contents("E.F\n#..", start=(1, 1)).targets == (0, 2)


def test_several_walls_are_listed_with_commas_when_symbols_are_long():
    assert parse_contents("0,-1,0\n0,20,0\n0,0,0", wall="-1,20") == parse_contents(".#.\n.#.\n...")


def test_huge_grid_is_inferred_from_border_alone(monkeypatch):
    monkeypatch.setattr(wall_inference, "MAX_CONNECTIVITY_TILES", 10)
    assert format_suggestion(get_ambiguity_error(render_maze(WALLED, "01SE"))).startswith(
        "--wall 0"
    )
    assert parse_contents(render_maze(SPECKLED, "10")) == parse_contents(
        render_maze(SPECKLED, "#.")
    )


def test_costs_option_reads_digits_and_rejects_other_numbers():
    assert list(parse_contents("1 9 0\n2 3 5", costs=True).costs) == [1, 9, 0, 2, 3, 5]
    assert list(parse_contents("S9#\n.3E", costs=True).costs) == [1, 9, 0, 1, 3, 1]
    assert list(parse_contents("+--+--+--+\n|S  7  E |\n+--+--+--+", costs=True).costs) == [1, 7, 1]
    assert "position 2 has 12" in get_error_message("1 12\n2 3\n4 4", costs=True)
    assert "no digits" in get_error_message("S.E", costs=True)


@parametrize_cases(
    "text, expected",
    {
        "matrix": (render_maze(WALLED, "0123"), "9x7 matrix, wall 0, start 1,1, target 5,7"),
        "gap": ("###\n#S.\n###", "target 1,2 (a marker and the gap)"),
        "declared": (render_maze(WALLED, "#...") + "2 2\n6 8", "(line 8: row and column from 1)"),
        "pacman": ("%%%%%%%%\n%P.....%\n%%%%%%%%", "Pacman layout, wall %, start 1,1, target 1,2"),
        "many": ("STTTTTT.......", "0,4 and 2 more"),
        "exit": ("S.T.E", "exit 0,4"),
    },
)
def test_result_describes_what_was_inferred(text, expected):
    assert expected in str(parse_maze_text(text))
