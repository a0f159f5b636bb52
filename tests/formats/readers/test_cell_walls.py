"""Tests of formats in which each cell lists its own walls."""

import json

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from tests.support.formats import (
    get_error_message,
    parametrize_cases,
    parse_contents,
    serialize_maze,
)
from tests.support.mazes import generate_maze

DRAWING = "+--+--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+--+"
MAZE = parse_contents(DRAWING)
COMPASS = {"north": UP, "east": RIGHT, "south": DOWN, "west": LEFT}
POSITIONS = [(y, x) for y in range(2) for x in range(3)]


def get_wall_flags(y, x, names=COMPASS):
    sides = MAZE.open_sides[3 * y + x]
    return {name: not sides & side for name, side in zip(names, COMPASS.values(), strict=True)}


def create_cell_rows(cell):
    return [[cell(y, x) for x in range(3)] for y in range(2)]


def format_table(line):
    return "\n".join(
        line(y, x, " ".join(str(int(f)) for f in get_wall_flags(y, x).values()))
        for y, x in POSITIONS
    )


@parametrize_cases(
    "text",
    {
        "hexadecimal": "B93\nC6E",
        "lower-case": "b93\nc6e\n\n0,0\n2,1\nSENES",
        "west-first": "2 3\n7 3 6\n9 12 13",
        "openings": "[[2, 6, 10], [5, 9, 1]]",
        "json": json.dumps(create_cell_rows(get_wall_flags)),
        "json-openings": json.dumps(
            create_cell_rows(
                lambda y, x: {n: not f for n, f in get_wall_flags(y, x, "NESW").items()}
            )
        ),
        "json-by-column": json.dumps(
            {"cells": list(zip(*create_cell_rows(get_wall_flags), strict=True))}
        ),
        "json-inside": json.dumps(
            {
                "maze": {
                    "grid": create_cell_rows(
                        lambda y, x: {
                            "walls": get_wall_flags(y, x, ["top", "right", "bottom", "left"])
                        }
                    )
                }
            }
        ),
        "json-flat": json.dumps(
            {"width": 3, "cells": [get_wall_flags(*position) for position in POSITIONS]}
        ),
        "json-placed": json.dumps(
            [
                {"x": x, "y": y, "walls": list(get_wall_flags(y, x).values())}
                for y, x in POSITIONS[::-1]
            ]
        ),
        "json-names": json.dumps(
            create_cell_rows(
                lambda y, x: {"walls": [n for n, f in get_wall_flags(y, x).items() if f]}
            )
        ),
        "json-prefixed": json.dumps(
            create_cell_rows(lambda y, x: get_wall_flags(y, x, [f"has_{n}_wall" for n in COMPASS]))
        ),
        "table": format_table(lambda y, x, flags: f"{x} {y} {flags}"),
        "table-with-header": '  cell  ,E,W,N,S\n"(1, 1)",0,0,0,1\n"(2, 1)",1,0,1,0\n'
        '"(1, 2)",1,0,0,1\n"(2, 2)",0,1,1,0\n"(1, 3)",0,1,0,1\n"(2, 3)",0,0,1,0',
        "table-with-items": 'Maze\ncell  ,E,W,N,S,item\n"(1, 1)",0,0,0,1,0\n"(2, 1)",1,0,1,0,1\n'
        '"(1, 2)",1,0,0,1,0\n"(2, 2)",0,1,1,0,0\n"(1, 3)",0,1,0,1,1\n"(2, 3)",0,0,1,0,0',
        "no-posts": " - - -\n|.|. .|\n\n|. .|.|\n - - -",
        "unbroken": "-------------\n|   |       |\n|   |   |   |\n|       |   |\n-------------",
        "underscores": " _____\n| |   |\n|___|_|",
        "wide-underscores": "__________\n|  |     |\n|_____|__|",
        "tall-underscores": " ___ ___ ___\n|   |       |\n|   |       |\n"
        "|       |   |\n|___ ___|___|",
        "unknown-markers": DRAWING.replace("|  |  ", "|* |  ").replace("|  |\n", "| X|\n"),
    },
)
def test_every_cell_format_gives_the_same_maze(text):
    assert parse_contents(text) == MAZE


def test_hexadecimal_endpoints_are_zero_based_x_and_y():
    assert parse_contents("B93\nC6E\n\n1,1\n2,1\n").endpoint_letters == {4: "P", 5: "T"}


def test_json_endpoints_come_from_fields_or_flagged_cells():
    cells = create_cell_rows(get_wall_flags)
    assert parse_contents(
        json.dumps({"start": [1, 0], "goal": {"x": 2, "y": 0}, "maze": cells})
    ).endpoint_letters == {
        3: "P",
        2: "T",
    }
    cells[0][1]["isStart"], cells[1][0]["type"] = True, "goal"
    assert parse_contents(json.dumps(cells)).endpoint_letters == {1: "P", 3: "T"}
    assert "not in rows from the top" in get_error_message(json.dumps(cells[::-1]))


def test_table_with_header_reports_a_missing_cell():
    rows = format_table(lambda y, x, flags: f"{x} {y} {flags}").splitlines()
    assert "lacks a cell" in get_error_message("\n".join(["x y N E S W", *rows[1:]]))


def test_border_gaps_are_the_endpoints():
    assert parse_contents("B83\nAAA\n46E").endpoint_letters == {1: "P", 6: "T"}


def test_table_with_header_keeps_default_endpoints():
    rows = format_table(lambda y, x, flags: f"{x} {1 - y} {flags}")
    assert parse_contents(f"\nx y north east south west\n{rows}") == MAZE


@parametrize_cases(
    "cell",
    {
        "a-number-called-r": lambda flags: flags | {"r": 7},
        "after-a-position": lambda flags: {"at": {"z": 0}, "wallCount": 3, "walls": flags},
        "named": lambda flags: {"walls": [side for side in flags if flags[side]]},
    },
)
def test_unrelated_fields_are_ignored(cell):
    assert (
        parse_contents(json.dumps(create_cell_rows(lambda y, x: cell(get_wall_flags(y, x)))))
        == MAZE
    )


def test_wall_list_may_be_empty_or_complete():
    closed_cells = [{"walls": list(COMPASS)}] * 2
    assert parse_contents(json.dumps([closed_cells])).open_sides == bytes(2)
    room = [
        [
            {"walls": [*["north", "", "south"][y].split(), *["west", "", "east"][x].split()]}
            for x in range(3)
        ]
        for y in range(3)
    ]
    assert parse_contents(json.dumps(room)).open_sides[4] == UP | RIGHT | DOWN | LEFT
    assert "cell 1" in get_error_message(
        json.dumps([[closed_cells[0], {"walls": ["n", "e", "s", "wes"]}]])
    )


def test_micromouse_runs_from_bottom_left_to_center():
    maze = parse_contents(format_table(lambda y, x, flags: f"{x} {1 - y} {flags}"))
    assert (maze.open_sides, maze.start, maze.targets) == (MAZE.open_sides, 3, (1, 4))


def test_an_unmarked_contest_maze_is_a_micromouse_maze():
    def draw_unmarked():
        return (
            serialize_maze(maze, "ascii")
            .decode()
            .replace("P", " ")
            .translate({ord("T"): " ", ord("E"): " "})
        )

    maze = generate_maze(16, 16, seed=1)
    maze.set_side_open(240, UP, is_open=True)
    maze.set_side_open(240, RIGHT, is_open=False)
    maze.set_side_open(119, RIGHT, is_open=False)
    assert parse_contents(draw_unmarked()).start == 0
    for cell, side in ((119, RIGHT), (119, DOWN), (136, UP), (136, LEFT)):
        maze.set_side_open(cell, side, is_open=True)
    assert (parse_contents(draw_unmarked()).start, parse_contents(draw_unmarked()).targets) == (
        240,
        (119, 120, 135, 136),
    )
    assert parse_contents(serialize_maze(maze, "ascii")).start == maze.start
    assert parse_contents(draw_unmarked().replace("+---+", "+   +", 1)).start == 0
    maze.start, maze.targets = 1, (119, 120, 135, 136)
    assert parse_contents(serialize_maze(maze, "ascii")).start == 1
    maze.start, maze.targets = 240, (0,)
    assert parse_contents(serialize_maze(maze, "ascii")).targets == (0,)
    assert (
        len(
            parse_contents(
                serialize_maze(maze, "ascii").replace(b"T", b" ").replace(b"E", b" ")
            ).targets
        )
        == 4
    )
    maze.set_side_open(240, RIGHT, is_open=True)
    assert parse_contents(draw_unmarked()).start == 0


def test_conflicting_neighbors_are_named():
    digits = [
        f"{sum(1 << n for n, s in enumerate(COMPASS.values()) if not sides & s):X}"
        for sides in generate_maze(6, 6, seed=1).open_sides
    ]
    digits[14] = f"{int(digits[14], 16) ^ 2:X}"
    text = "\n".join("".join(digits[n : n + 6]) for n in range(0, 36, 6))
    assert "the cells at 2,2 and 2,3 disagree" in get_error_message(text)
    cells = create_cell_rows(get_wall_flags)
    cells[0][0]["east"] = False
    assert "the cells at 0,0 and 0,1 disagree" in get_error_message(json.dumps(cells))


@parametrize_cases(
    "text, cause",
    {
        "no-width": (json.dumps([get_wall_flags(*position) for position in POSITIONS]), "no width"),
        "odd-cell": (json.dumps([[get_wall_flags(0, 0), {}]]), "cell 1 of the list"),
        "hole": (
            json.dumps([{"row": y, "col": x, **get_wall_flags(y, x)} for y, x in POSITIONS[1:]]),
            "rectangle",
        ),
        "hidden-wall": (" _____\n|S|   |\n|___|_|", "line 2 has 'S' over a possible wall"),
        "doubtful-end": ("B93\nC6E\nstart 7,7", "line 3: the start 7,7 is outside"),
    },
)
def test_invalid_cells_are_rejected_with_cause(text, cause):
    assert cause in get_error_message(text)


def test_square_number_of_flag_rows_is_parsed_as_cells():
    maze = generate_maze(5, 5, seed=1)
    rows = [
        [int(not sides & side) for side in (UP, DOWN, RIGHT, LEFT)] for sides in maze.open_sides
    ]
    assert parse_contents(json.dumps(rows)).open_sides == maze.open_sides
    assert parse_contents(json.dumps(sorted(rows))).is_tiled


def test_six_column_matrix_is_parsed_as_tiles():
    assert parse_contents("0 0 0 0 1 0\n0 1 0 0 0 0\n1 0 1 1 0 1\n1 1 0 0 0 0").is_tiled


def test_matrices_of_right_and_lower_walls_are_one_maze():
    text = "2 3\n1 0 1\n0 0 1\n\n0 1 0\n1 1 1\n"
    drawing = "+-+-+-+\n| |   |\n+ +-+ +\n|     |\n+-+-+-+"
    assert parse_contents(text) == parse_contents(drawing)


def test_two_walled_matrices_below_one_size_are_two_mazes():
    matrix = "1 1 1 1\n1 0 0 1\n1 1 1 1\n"
    assert "second maze" in get_error_message(f"3 4\n{matrix}\n{matrix}")
