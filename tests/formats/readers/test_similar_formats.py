"""Tests of formats that resemble others, such as solved copies and open fields."""

from random import Random

import pytest

from mazegame.formats.readers import (
    AmbiguousMazeError,
    ParseOptions,
    parse_maze_rows,
    parse_maze_text,
)
from mazegame.model.errors import Option
from tests.formats.readers.examples import (
    BARE,
    WALLED,
    count_steps,
    format_suggestion,
    get_ambiguity_error,
    render_maze,
)
from tests.formats.readers.random_tiles import carve_walls
from tests.support.formats import get_error_message, map_lines, parametrize_cases, parse_contents

MARKED, PLAIN = render_maze(WALLED, "#.SE"), render_maze(WALLED, "#...")
SOLVED = "#z#####\n#z#   #\n#z# # #\n#zzzzz#\n#####z#"
THIN = "+--+--+\n|S |  |\n+  +  +\n|    E|\n+--+--+\n"


@parametrize_cases(
    "text, equivalent",
    {
        "padded-and-bare": ("Maze\n3 5\n   ##\nS    \n## E ", "...##\nS....\n##.E."),
        "padded-with-bare-sides": ("  #   \n S# E \n      ", "..#...\n.S#.E.\n......"),
        "padded-and-mostly-walled": (" ###E# \n #   # \n S#### ", "###E#\n#...#\nS####"),
        "padded-with-a-marker-alone": ("E  \n###\n # \n  S", "E..\n###\n.#.\n..S"),
        "markers-side-by-side": (
            "#######\n# ES  #\n##### #\n# # # #\n# # # #\n# # # #\n#######",
            "#######\n#.ES..#\n#####.#\n#.#.#.#\n#.#.#.#\n#.#.#.#\n#######",
        ),
        "three-wide": (render_maze(WALLED, ["XXX", "   ", " S ", "E  "]), MARKED),
        "only-floor": ("000000\n" * 3, "......\n" * 3),
        "two-rows-of-six": ("1 0 0 3 0 1\n2 1 1 1 1 0", "#..E.#\nS####."),
        "rows-of-an-array": (map_lines(render_maze(WALLED, "1023", ","), "{{{}}},".format), MARKED),
        "plus-and-minus-tiles": (render_maze(WALLED, "+-SE"), MARKED),
        "recurring-letter-beside-exit": (
            render_maze(WALLED, "#.SE").replace("#...#.#.#", "#FFF#F#.#"),
            MARKED,
        ),
        "food-on-dashes": (render_maze(WALLED, "%-P."), MARKED),
        "food-and-an-unknown-symbol": (render_maze(WALLED, "# @."), MARKED),
        "size-and-symbols": ("7x9* o12\n" + render_maze(WALLED, "* 12"), MARKED),
        "lettered-ends": (render_maze(WALLED, "1000", " ") + "S 1 1\nG 5 7", PLAIN),
        "solved-between-gaps": (render_maze(SOLVED, "10 2", " "), render_maze(SOLVED, "#. .")),
        "ones-as-drawn-walls": (render_maze(WALLED, "1 23"), MARKED),
        "solved-between-markers": (
            "1111111\n1S****1\n11111*1\n1001E*1\n1111111",
            "#######\n#S....#\n#####.#\n#..#E.#\n#######",
        ),
        "wide-blocks-ending-in-floor": (
            "██" * 40 + "\nP " + ". " * 38 + "T",
            "#" * 40 + "\nS" + "." * 38 + "E",
        ),
        "solved-with-x": (render_maze(SOLVED, "#  x"), render_maze(SOLVED, "#. .")),
        "solved-between-corners": ("oX***\noX*XX\nooooo", ".#...\n.#.##\n....."),
        "underscores-between-posts": (THIN.replace("-", "_"), THIN),
        "letters-between-posts": (THIN.replace("|", "I"), THIN),
        "corners-joined-by-0": ("0 0 0 1 0\n0 1 0 1 1\n0 0 0 0 0", "...#.\n.#.##\n....."),
        "ends-joined-by-0": ("S0E10\n11111\n01010", "S.E#.\n#####\n.#.#."),
        "too-small-to-tell": ("011\n010", ".##\n.#."),
    },
)
def test_file_parses_as_its_plain_equivalent(text, equivalent):
    assert parse_contents(text) == parse_contents(equivalent)


@parametrize_cases(
    "text, cause",
    {
        "digits-unlike-the-rest": ("1 1 9\n9 9 9\n2 3 7", "Its symbols"),
        "two-blocks-of-digits": ("D53\n96A\nC56\n\nD53\n96A\nC56", "line"),
        "digit-markers-in-the-last-row": ("0010\n0100\n0001\n0704", "line 4 may be a note"),
        "underline-of-floor": ("Maze\n-----\n--#--\n-##-#\n#----", "line 2 may be a note"),
        "two-targets": ("#####\n#T.T#\n#####", "two targets and no start"),
    },
)
def test_file_is_rejected_with_cause(text, cause):
    assert cause in get_error_message(text)


def test_unknown_symbol_in_thin_walls_cannot_be_wall():
    ambiguity = get_ambiguity_error(THIN.replace("S ", "SX").replace(" E", "XE")).ambiguity
    assert ambiguity.legend.roles["X"] == "floor"
    assert "wall" not in ambiguity.list_allowed_roles("X")


def test_only_a_digit_may_be_a_cost():
    ambiguity = get_ambiguity_error("#####\n#S77#\n#.kE#\n#..k#\n#####").ambiguity
    assert ["cost" in ambiguity.list_allowed_roles(symbol) for symbol in "7k"] == [True, False]


def test_line_that_joins_no_endpoints_is_ambiguous():
    assert "'~'" in get_error_message("..~.#\n#.~.#\n#.~..\n#.~.#\n..~..")


@parametrize_cases(
    "text, guess, other",
    {
        "corners": ("110\n010\n011", "0", "1"),
        "floor-nearly-all-round": ("1011111\n1000101\n1110101\n0010001\n1111111", "0", "1"),
        "barred-way": ("-@-----\n-@-@@@-\n---@---\n-@@@-@@\n-------", "@", "-"),
        "one-way-in": ("---@-\n-@-@-\n-@---\n-@@@-\n-----", "@", "-"),
        "bare-with-no-route": (
            "0001000\n1101010\n0101010\n0111110\n0100000\n0111110\n0000000",
            "0",
            "1",
        ),
    },
)
def test_both_wall_symbols_are_suggested(text, guess, other):
    error = get_ambiguity_error(text)
    assert error.suggestions[:2] == [[Option("wall", guess)], [Option("wall", other)]]
    assert f"Another reading is wall={other!r}. Try: wall={guess!r}" in str(error)


def test_unsolvable_maze_without_border_keeps_wall_symbol():
    assert count_steps(parse_contents(render_maze(BARE.replace("a  #", "a# #"), "10SE"))) is None


def format_hexadecimal_cell(walls, y, x):
    sides = walls[y - 1][x], walls[y][x + 1], walls[y + 1][x], walls[y][x - 1]
    return f"{sum(2**bit for bit, is_wall in enumerate(sides) if is_wall):X}"


def test_small_hexadecimal_mazes_keep_every_row():
    random = Random(1)
    for _ in range(100):
        width, height = random.randint(3, 6), random.randint(3, 6)
        walls = carve_walls(random, width, height)
        rows = [
            "".join(format_hexadecimal_cell(walls, y, x) for x in range(1, 2 * width, 2))
            for y in range(1, 2 * height, 2)
        ]
        assert (
            parse_contents("\n".join(rows) + "\n\n0,0\n2,1\nEES").size_label == f"{width}x{height}"
        )


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("digits", ["0123456789", "123456789"])
def test_a_matrix_of_digits_is_never_taken_for_cells(digits, separator):
    random = Random(digits)
    for _ in range(100):
        width, height = random.randint(3, 5), random.randint(3, 5)
        rows = [separator.join(random.choices(digits, k=width)) for _ in range(height)]
        assert get_error_message("\n".join(rows))
    assert format_suggestion(get_ambiguity_error("1 2 3\n4 9 1\n0 2 2")) == "--costs"
    assert parse_maze_text("1 2 3\n4 9 1\n0 2 2", ParseOptions(costs=True)).maze.size_label == "3x3"


@pytest.mark.parametrize(
    "text", ["1 1 1 1\n1 5 5 1\n1 0 5 1\n1 1 1 1", "1 9 1\n1 0 1\n2 1 1", "1 1 1\n1 9 1\n1 1 1"]
)
def test_ambiguous_digits_above_1_suggest_costs(text):
    assert "--costs" in get_error_message(text)
    assert "--costs" not in get_error_message("110\n010\n011")


def test_scattered_high_digits_suggest_costs():
    assert "--costs" in get_error_message("1 1 1 1 1 1\n9 1 1 9 1 1\n9 1 1 1 1 1\n1 9 1 1 1 9")


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 2], [9, 1]],
        [[1, 2], [3, 4]],
        [[1, 2, 1], [1, 1, 3]],
        [[1, 2, 3], [1, 1, 1]],
        [[1, 1, 1], [1, 2, 1], [1, 1, 9]],
    ],
)
def test_digits_that_leave_no_floor_suggest_costs(rows):
    with pytest.raises(AmbiguousMazeError, match=r"Try: costs=True$"):
        parse_maze_rows(rows)
