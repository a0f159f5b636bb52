"""mazegame stats"""

import json
from math import comb

from tests.support.cli import run_cli


def test_text_format_lists_every_statistic():
    assert run_cli("stats -", stdin="S..#\n.#.T\n...#").stdout.splitlines() == [
        "Size             4x3",
        "Dead ends        1",
        "Junctions        1",
        "Loops            1",
        "Mud              0",
        "Portals          0",
        "Fewest steps     4",
        "Shortest routes  1",
        "Unreachable      0",
        "Least cost       4",
        "Decisions        0",
    ]


def test_shortest_paths_are_counted_without_enumeration():
    statistics = json.loads(run_cli("stats - --format json", stdin=("0" * 60 + "\n") * 40).stdout)
    assert (statistics["width"], statistics["height"], statistics["loops"]) == (60, 40, 59 * 39)
    assert (statistics["fewest_steps"], statistics["shortest_routes"]) == (98, comb(98, 39))


def test_unsolvable_maze_exits_with_zero():
    status, stdout, _ = run_cli("stats -", stdin="S#E")
    assert status == 0
    assert stdout.splitlines()[-5:] == [
        "Fewest steps     No route",
        "Shortest routes  0",
        "Unreachable      1",
        "Least cost       No route",
        "Decisions        No route",
    ]
