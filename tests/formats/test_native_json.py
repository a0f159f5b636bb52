"""The native JSON format, including hand-edited files."""

import json

from mazegame.formats.native_json import MAZE_SCHEMA, compute_fingerprint, serialize_maze
from mazegame.formats.schema import encode_document
from mazegame.model.grid.maze import KeyDoorPair
from tests.support.formats import get_error_message, parametrize_cases, parse_contents

LEVEL = {
    "format": "mazegame maze",
    "version": 1,
    "width": 2,
    "height": 2,
    "start": [0, 0],
    "treasure": [1, 0],
    "sides": ["16", "1c"],
}
KEY_AND_DOOR = {"key": [0, 1], "door": [1, 1]}
PUZZLE = {
    "format": "mazegame maze",
    "version": 2,
    "width": 3,
    "height": 2,
    "start": [0, 0],
    "treasure": [1, 2],
    "keys": [KEY_AND_DOOR],
    "minotaur": [0, 2],
    "ground": [".1~", "925"],
}


def test_most_fields_are_optional():
    assert parse_contents(json.dumps(LEVEL)) == parse_contents("+-+-+\n|S  |\n+-+ +\n|T  |\n+-+-+")


def test_title_and_code_fence_are_ignored():
    text = json.dumps(LEVEL, indent=1)
    assert parse_contents(f"// Level one\n```json\n{text}\n```\n") == parse_contents(text)


def test_comment_inside_json_is_syntax_error():
    assert "JSON is broken" in get_error_message(json.dumps(LEVEL).replace("{", "{ // mine\n"))


def test_document_without_sides_is_tile_maze():
    level = {name: value for name, value in LEVEL.items() if name != "sides"}
    assert parse_contents(json.dumps(level | {"ground": [".#", ".."]})) == parse_contents("S#\nT.")


@parametrize_cases(
    "change, cause",
    {
        "newer": ({"version": 9}, "version 9 needs a newer mazegame"),
        "other-kind": ({"format": "mazegame save"}, '"format": "mazegame maze"'),
        "misspelt": ({"protals": []}, "did you mean portals?"),
        "no-width": ({"width": None}, '"width" is missing'),
        "true-width": ({"width": True}, '"width" must be a whole number'),
        "no-cells": ({"height": 0}, "no cells"),
        "too-wide": ({"width": 4097}, "the limit is 4096"),
        "rows": ({"sides": ["16"]}, "has 1 rows, but the height is 2"),
        "short-row": ({"sides": ["16", "1"]}, "row 1 must be text of 2 characters"),
        "symbol": ({"ground": ["..", ".?"]}, "row 1 has '?'"),
        "disagree": ({"sides": ["16", "0c"]}, "at 1,1 disagrees"),
        "open-outside": ({"sides": ["96", "1c"]}, "at 0,0 disagrees"),
        "open-to-solid": ({"ground": [".#", ".."]}, "disagrees"),
        "outside": ({"start": [2, 0]}, "outside the maze"),
        "no-position": ({"start": [0.5, 0]}, "must be [row, column]"),
        "no-treasure": ({"treasure": []}, "must be [row, column]"),
        "no-exit": ({"goal": "escape"}, '"exit" is missing'),
        "loop": ({"portals": [{"from": [0, 1], "to": [0, 1]}]}, "one other cell"),
    },
)
def test_invalid_field_error_names_cause(change, cause):
    assert cause in get_error_message(json.dumps(LEVEL | change))


def test_syntax_error_names_line():
    assert "line 4" in get_error_message(
        json.dumps(LEVEL, indent=1).replace('"version": 1,', '"version": 1')
    )


def test_keys_minotaur_and_costs_round_trip():
    maze = parse_contents(json.dumps(PUZZLE))
    assert (maze.key_door_pairs, maze.minotaur) == ((KeyDoorPair(key=1, door=4),), 2)
    assert list(maze.costs) == [1, 1, 5, 9, 2, 5]
    assert json.loads(encode_document(MAZE_SCHEMA, serialize_maze(maze)))["ground"] == [
        "..5",
        "925",
    ]
    assert parse_contents(encode_document(MAZE_SCHEMA, serialize_maze(maze)).decode()) == maze


def test_every_maze_is_written_as_version_2():
    changes = (
        {"ground": [".~", "15"]},
        {"ground": [".2", ".."]},
        {"minotaur": [1, 1]},
        {"keys": [KEY_AND_DOOR]},
    )
    for change in changes:
        assert serialize_maze(parse_contents(json.dumps(LEVEL | change)))["version"] == 2


def test_fingerprint_is_stable_and_distinguishes_pieces():
    changes = {}, {"minotaur": [1, 1]}, {"minotaur": [0, 1]}, {"keys": [KEY_AND_DOOR]}
    fingerprints = [
        compute_fingerprint(parse_contents(json.dumps(LEVEL | change))) for change in changes
    ]
    assert fingerprints[0] == "3fc4e780478cc481" and len(set(fingerprints)) == 4


@parametrize_cases(
    "change, cause",
    {
        "four-keys": ({"keys": [KEY_AND_DOOR] * 4}, "there are 4 keys, and the limit is 3"),
        "no-door": ({"keys": [{"key": [0, 1]}]}, 'in "keys", each "door" must be [row, column]'),
        "crowded": ({"keys": [KEY_AND_DOOR] * 2}, "0,1 holds more than one key or door"),
        "on-start": ({"minotaur": [0, 0]}, "cannot begin on the start"),
        "in-door": ({"minotaur": [1, 1]}, "cannot begin in a door"),
        "cost-0": ({"ground": ["..0", "..."]}, "row 0 has '0'"),
        "too-large": ({"width": 1251, "ground": ["." * 1251] * 2}, "2,500 cells at most"),
    },
)
def test_invalid_piece_error_names_cause(change, cause):
    assert cause in get_error_message(json.dumps(PUZZLE | change))
