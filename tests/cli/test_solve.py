"""mazegame solve"""

import json

import pytest

from mazegame.model.search.algorithms import SOLVERS
from tests.support.cli import run_cli
from tests.support.formats import SAMPLES, load_expected_results, parse_contents, read_sample

CLASSIC = SAMPLES / "classic-6x6.txt"
OPEN_GRID = "0 0 0\n0 0 0\n0 0 0"


def solve_as_json(options, stdin):
    return json.loads(run_cli(f"solve - --format json {options}", stdin=stdin).stdout)


@pytest.mark.parametrize(
    "name, expected", load_expected_results().items(), ids=list(load_expected_results())
)
def test_sample_gives_its_expected_result(name, expected):
    status, stdout, stderr = run_cli("solve", SAMPLES / name)
    assert stderr.count("\n") == 1
    if expected == "refused":
        assert (status, stdout) == (2, "")
        assert name in stderr
    elif expected == "no route":
        assert (status, "No route" in stdout) == (1, True)
    else:
        assert (status, f"Route: {expected} steps" in stdout) == (0, True)


def test_route_format_prints_the_path_as_a_matrix():
    rows = ["111111", "000001", "111001", "101111", "100000", "111111"]
    result = run_cli("solve --solver backtracking --format route", CLASSIC)
    assert result.stdout == "".join(" ".join(row) + "\n" for row in rows)


def test_stderr_describes_the_parsed_file():
    endpoints = "start 0,0, target 5,5 (the first and the last floor)"
    assert run_cli("solve", CLASSIC).stderr == f"Read 6x6 matrix, wall 1, {endpoints}\n"


@pytest.mark.parametrize("name", ["classic-6x6.txt", "hash-dot.txt", "micromouse.txt"])
def test_solution_parses_as_the_same_maze(name):
    assert parse_contents(run_cli("solve", SAMPLES / name).stdout) == parse_contents(
        read_sample(name)
    )


def test_json_has_the_documented_fields():
    assert run_cli("solve - --format json", stdin="0 0\n1 0").stdout == (
        '{"solved": true, "solver": "bfs", "steps": 2, "cost": 2, "visited": 3,'
        ' "path": [[0, 0], [0, 1], [1, 1]]}\n'
    )


def test_unsolved_json_gives_a_reason():
    nulls = dict.fromkeys(["steps", "cost", "path"])
    expected = {"solved": False, "solver": "bfs", "visited": 1, "reason": "no route", **nulls}
    assert solve_as_json("", "S#E") == expected
    island = "S....\n.....\n..T..\n.....\n....."
    assert solve_as_json("--solver left-hand", island)["reason"] == "gave up"


def test_start_on_the_target_gives_a_one_cell_path():
    assert solve_as_json("--from 1,1 --to 1,1", OPEN_GRID)["path"] == [[1, 1]]


@pytest.mark.parametrize(
    "solver", [name for name in SOLVERS if not SOLVERS[name].needs_uniform_grid]
)
def test_every_solver_solves_and_traces(solver):
    assert solve_as_json(f"--solver {solver}", read_sample("classic-6x6.txt"))["steps"] == 22
    lines = run_cli(f"solve --trace --solver {solver}", CLASSIC).stdout.splitlines()
    steps = [json.loads(line) for line in lines]
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    assert steps[-1]["event"] == "found"


def test_default_solver_finds_a_cheapest_path():
    command = "solve --size 9x9 --seed 2 --loops 100 --mud 40 --format json"
    cheapest, shortest = (
        json.loads(run_cli(command + extra_options).stdout)
        for extra_options in ("", " --solver bfs")
    )
    assert cheapest["cost"] < shortest["cost"]


def test_order_decides_the_first_move():
    assert solve_as_json("--solver backtracking", OPEN_GRID)["path"][1] == [0, 1]
    assert solve_as_json("--solver backtracking --order druL", OPEN_GRID)["path"][1] == [1, 0]


def test_a_trace_shows_backtracking():
    result = run_cli("solve - --trace --solver backtracking", stdin="S.\nT#")
    assert result.stdout.splitlines() == [
        '{"step": 1, "event": "visit", "cell": [0, 0]}',
        '{"step": 2, "event": "visit", "cell": [0, 1]}',
        '{"step": 3, "event": "backtrack", "cell": [0, 1]}',
        '{"step": 4, "event": "visit", "cell": [1, 0]}',
        '{"step": 5, "event": "found", "cell": [1, 0]}',
    ]


def test_trace_is_written_to_a_jsonl_file(tmp_path):
    run_cli("solve --seed 1 --trace -o", tmp_path / "a.jsonl")
    assert (tmp_path / "a.jsonl").read_bytes().decode() == run_cli("solve --seed 1 --trace").stdout


def test_with_a_file_only_the_summary_is_printed(tmp_path):
    assert run_cli("solve --seed 1 -o", tmp_path / "a.svg").stdout.startswith("Route: ")
    assert (tmp_path / "a.svg").read_bytes().startswith(b"<svg")


@pytest.mark.parametrize("options", ["", "--trace", "--all", "--format route", "--format svg"])
def test_unsolvable_maze_exits_with_one(options):
    assert run_cli(f"solve - {options}", stdin="S#E").status == 1


def test_all_lists_each_path():
    assert run_cli("solve - --all", stdin="S.\n.T").stdout.splitlines() == [
        "Route 1: 2 steps, cost 2: 0,0 0,1 1,1",
        "Route 2: 2 steps, cost 2: 0,0 1,0 1,1",
        "Found 2 routes: that is all of them.",
    ]


def test_all_draws_each_path_in_the_format():
    expected = "Route 1: 2 steps, cost 2\n1 1\n0 1\n\nRoute 2: 2 steps, cost 2\n1 0\n1 1\n\n"
    assert run_cli("solve - --all --format route", stdin="S.\n.T").stdout.startswith(expected)


def test_all_as_csv_is_one_table(tmp_path):
    run_cli("solve - --all -o", tmp_path / "a.csv", stdin="S.\n.T")
    rows = ["1,0,0,0", "1,1,0,1", "1,2,1,1", "2,0,0,0", "2,1,1,0", "2,2,1,1"]
    assert (tmp_path / "a.csv").read_text().split() == ["route,step,row,column", *rows]


def test_one_step_is_not_plural():
    assert "Route: 1 step, cost 1" in run_cli("solve -", stdin="ST\n##").stdout
    assert run_cli("solve - --all", stdin="ST\n##").stdout.startswith("Route 1: 1 step, cost 1:")


@pytest.mark.parametrize(
    "limit, count, is_truncated", [(11, 11, True), (12, 12, False), (13, 12, False)]
)
def test_all_reports_whether_the_limit_truncated_it(limit, count, is_truncated):
    listing = solve_as_json(f"--all --limit {limit}", OPEN_GRID)
    assert (listing["count"], listing["stopped_early"]) == (count, is_truncated)
    assert len(set(map(str, listing["routes"]))) == count
    assert (
        "stopped early" in run_cli(f"solve - --all --limit {limit}", stdin=OPEN_GRID).stdout
    ) == is_truncated
