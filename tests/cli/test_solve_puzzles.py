"""`solve` and `stats` cover the whole goal, and obey the search options."""

import json
from math import sqrt

import pytest

from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY
from mazegame.formats.writers import Figure, save_figure
from tests.support.cli import run_cli
from tests.support.mazes import parse_maze

ESCAPE_LEVEL = f"{BUNDLED_CAMPAIGN_DIRECTORY}/way-out.json"
OPEN_GRID = "S...\n....\n...T"


@pytest.fixture
def write_level(tmp_path):
    def write(drawing, **level_options):
        save_figure(Figure(parse_maze(drawing, **level_options)), str(tmp_path / "level.json"))
        return tmp_path / "level.json"

    return write


def run_as_json(command, *paths, **streams):
    return json.loads(run_cli(f"{command} --format json", *paths, **streams).stdout)


def test_escape_cost_includes_the_path_to_the_exit():
    assert (
        run_as_json("solve", ESCAPE_LEVEL)["cost"]
        == run_as_json("stats", ESCAPE_LEVEL)["least_cost"]
        == 27
    )


@pytest.mark.parametrize("mode", ["", "--all", "--trace"])
def test_unreachable_exit_is_unsolved(write_level, mode):
    assert run_cli(f"solve {mode}", write_level("PT#E", escape=True)).status == 1


def test_all_lists_whole_escapes(write_level):
    listing = run_cli("solve --all", write_level("EPT", escape=True)).stdout
    assert listing.startswith("Route 1: 3 steps, cost 3: 0,1 0,2 0,1 0,0\nFound 1 route:")


def test_a_key_is_fetched_first(write_level):
    path = write_level("x.PXT")
    assert run_cli("solve", path).stdout.splitlines()[-2:] == [
        "Route: 6 steps, cost 6 (bfs visited 7 states)",
        "Moves: left 2, right 4",
    ]
    last = json.loads(run_cli("solve --trace", path).stdout.splitlines()[-1])
    assert (last["event"], last["cell"], last["keys"]) == ("found", [0, 4], [0])
    assert run_as_json("stats", path)["keys"] == 1


def test_waits_are_counted_and_repeat_their_cell(write_level):
    path = write_level("..M. .#.# .T.P")
    result, expected_path = run_as_json("solve", path), [[2, 3], [2, 3], [2, 2], [2, 1]]
    assert (result["steps"], result["waits"], result["path"]) == (3, 1, expected_path)
    assert "Moves, with 1 wait: wait, left 2\n" in run_cli("solve", path).stdout
    assert "minotaur" in json.loads(run_cli("solve --trace", path).stdout.splitlines()[0])
    assert run_cli("solve --all", path).status == 2


def test_diagonal_move_costs_the_square_root_of_two():
    result = run_as_json("solve - --moves 8", stdin=OPEN_GRID)
    assert (result["steps"], result["cost"]) == (3, round(1 + 2 * sqrt(2), 8))
    assert run_as_json("stats - --moves 8", stdin=OPEN_GRID)["least_cost"] == result["cost"]
    assert "Route: 3 steps, cost 3.83" in run_cli("solve - --moves 8", stdin=OPEN_GRID).stdout


@pytest.mark.parametrize(
    "options, has_note",
    [
        ("--heuristic euclidean", False),
        ("--heuristic manhattan", False),
        ("--heuristic manhattan --moves 8", True),
        ("--weight 2", True),
    ],
)
def test_inadmissible_heuristic_adds_a_note(options, has_note):
    result = run_as_json(f"solve - {options}", stdin=OPEN_GRID)
    assert (result["solver"], "note" in result) == ("astar", has_note)
    text = run_cli(f"solve - {options}", stdin=OPEN_GRID).stdout
    assert ("may not be the cheapest" in text) == has_note


def test_costs_option_reads_digits_as_costs():
    result = run_as_json("solve - --costs", stdin="1 9 1\n2 0 1\n1 3 1\n")
    assert (result["cost"], result["path"][1]) == (7, [1, 0])
