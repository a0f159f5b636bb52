"""The keys of stored and printed JSON, pinned with values that differ from the defaults.

Record field names are these keys, so renaming a field that has a default would otherwise discard
the stored value without an error.
"""

import json

import pytest

from mazegame.formats.native_json import compute_fingerprint, deserialize_maze
from mazegame.model.game.score import GameResult
from mazegame.storage.descent_progress import DescentBookmark
from mazegame.storage.games import GameProgress
from mazegame.storage.seen_mazes import record_maze_view
from mazegame.storage.settings import Settings
from mazegame.storage.store import DataStore
from mazegame.storage.stored_keys import deserialize_stored_record, serialize_stored_record
from tests.support.cli import run_cli

DESCENT = {"seed": "s", "depth": 3, "oil": 41, "grant": 17, "record": 5, "is_practice": True}
STORED_RECORDS = {
    DescentBookmark: {"folder": "games/1", "floor": 3, "oil": 41},
    GameProgress: {
        "title": "Lure",
        "saved_at": 1.5,
        "maze": "56bb6072b7c9ffe5",
        "code": "3x3-52zzw4b3ed",
        "campaign": "bundled",
        "level": "lure",
        "steps": 2,
        "seconds": 2.5,
        "solver": "bfs",
        "order": "uldr",
        "log": "rd undo restart:1.0 hint search guide:rd",
        "was_seen": True,
        "daily": "2027-01-04",
        "descent": DESCENT,
    },
    GameResult: {
        "size": "4x3",
        "mode": "escape in fog",
        "maze": "56bb6072b7c9ffe5",
        "code": "3x3-52zzw4b3ed",
        "steps": 7,
        "cost": 11,
        "best": 9,
        "necessary": 5,
        "par": 30,
        "seconds": 2.5,
        "stars": 2,
        "assisted": True,
        "date": "2027-01-05",
        "campaign": "bundled",
        "level": "lure",
        "name": "Lure",
        "practice": True,
        "daily": "2027-01-04",
        "tries": 3,
        "had_help": True,
        "was_seen": True,
    },
    Settings: {
        "size": "custom",
        "custom_size": "9x7",
        "generator": "prim",
        "loops": 10,
        "mud": 20,
        "escape": True,
        "fog": True,
        "theme": "garden",
        "keys": 2,
        "minotaur": True,
        "arrows_run": True,
        "difficulty": "hard",
        "shape": "heart",
        "puzzle_grade": 4,
        "shows_panels": False,
        "shows_move_preview": True,
    },
}
LEVEL = {
    "format": "mazegame maze",
    "version": 2,
    "name": "Name",
    "idea": "Description",
    "goal": "escape",
    "fog": True,
    "par": 30,
    "width": 4,
    "height": 3,
    "start": [0, 0],
    "treasure": [[0, 2]],
    "exit": [0, 1],
    "portals": [{"from": [1, 0], "to": [1, 1]}],
    "keys": [{"key": [1, 1], "door": [0, 2]}],
    "minotaur": [2, 3],
    "ground": [".~..", "...#", "..#."],
}


def run_on_level(command):
    return run_cli(command, "-", stdin=json.dumps(LEVEL)).stdout


@pytest.mark.parametrize("record_type", STORED_RECORDS)
def test_stored_record_keeps_every_key_and_value(record_type):
    document = STORED_RECORDS[record_type]
    assert serialize_stored_record(deserialize_stored_record(record_type, document)) == document
    for name, default in record_type._field_defaults.items():
        assert document[name] != default, f"{name} is pinned with its default value"


def test_level_keeps_every_key_and_value():
    assert json.loads(run_on_level("generate --format json")) == LEVEL


def test_level_keeps_its_shape_and_gaps():
    level = LEVEL | {"shaped": True, "gaps": True}
    assert json.loads(run_cli("generate - --format json", stdin=json.dumps(level)).stdout) == level


def test_stored_digests_of_a_level_do_not_change(home):
    maze = deserialize_maze(LEVEL)
    assert compute_fingerprint(maze) == "56bb6072b7c9ffe5"
    record_maze_view(DataStore(str(home)), maze)
    document = json.loads((home / "seen/136ff9e74d668c2c.json").read_bytes())
    assert document == {"format": "mazegame sighting", "version": 1}


def test_stats_json_keys():
    assert json.loads(run_on_level("stats --format json")) == {
        "width": 4,
        "height": 3,
        "dead_ends": 1,
        "junctions": 4,
        "loops": 3,
        "mud": 1,
        "portals": 1,
        "fewest_steps": 5,
        "shortest_routes": 4,
        "unreachable": 1,
        "least_cost": 9,
        "decisions": 0,
        "keys": 1,
        "minotaur": [2, 3],
    }


def test_solve_json_keys():
    assert json.loads(run_on_level("solve --format json")) == {
        "solved": True,
        "solver": "dijkstra",
        "steps": 5,
        "cost": 9,
        "visited": 21,
        "waits": 0,
        "path": [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2], [0, 1]],
    }


def test_trace_keys():
    assert json.loads(run_on_level("solve --trace").splitlines()[-1]) == {
        "step": 43,
        "event": "found",
        "g": 9,
        "cell": [0, 1],
        "treasure": True,
        "keys": [0],
        "minotaur": [2, 3],
    }


def test_check_json_keys():
    [row] = json.loads(run_cli("check --solver bfs --size 3x3 --seed 1 --format json").stdout)[
        "results"
    ]
    assert row.pop("seconds") >= 0
    assert row == {
        "solver": "bfs",
        "maze": "3x3-52zzw4b3ed",
        "verdict": "ok",
        "steps": 6,
        "cost": 6,
        "least": 6,
        "visited": 9,
        "peak_frontier": 2,
        "detail": "",
    }
