import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from shutil import which

import pytest

from mazegame.cli.maze_source import load_or_generate_maze
from mazegame.cli.options import parse_arguments
from tests.support import user_solvers
from tests.support.cli import run_cli
from tests.support.user_solvers import write_solver_file

MANUAL = (Path(__file__).parents[2] / "docs/own-solver.md").read_text(encoding="utf-8")
FIELDS = ["solver", "maze", "verdict", "steps", "cost", "least", "visited", "seconds", "detail"]
FIELDS += ["peak_frontier"]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def get_results(arguments):
    return json.loads(run_cli(f"check {arguments} --format json").stdout)["results"]


def get_verdicts(arguments):
    verdicts_by_solver = {}
    for result in get_results(arguments):
        verdicts_by_solver.setdefault(result["solver"], set()).add(result["verdict"])
    return verdicts_by_solver


def extract_example(language):
    return re.search(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)[1]


def test_python_example_from_the_manual_passes():
    status, stdout, _ = run_cli(
        f"check --solver {write_solver_file(extract_example('py'))} --like bfs"
    )
    assert (status, stdout.count(" ok ")) == (0, 9)


@pytest.mark.skipif(not which("cc"), reason="needs a C compiler")
def test_c_example_from_the_manual_passes():
    subprocess.run(
        ["cc", "-Wall", "-Werror", write_solver_file(extract_example("c"), "mine.c"), "-o", "mine"],
        check=True,
    )
    assert get_verdicts("--program ./mine --like bfs") == {"./mine": {"ok"}}
    assert get_verdicts("--program ./mine --expect cheapest") == {"./mine": {"ok"}}


def test_each_file_in_a_directory_is_graded():
    for name in ("EARLY_BFS", "MARKS_ON_POP", "RECURSIVE"):
        write_solver_file(getattr(user_solvers, name), f"class/{name.lower()}.py")
    write_solver_file(user_solvers.BFS.replace("return None", "return []"), "class/empty.py")
    write_solver_file("def solve(", "class/unfinished.py")
    assert get_verdicts("--solver class --like bfs") == {
        "early_bfs.py": {"ok"},
        "empty.py": {"ok", "illegal"},
        "marks_on_pop.py": {"ok", "differs"},
        "recursive.py": {"ok", "differs", "not best"},
        "unfinished.py": {"crashed"},
    }


def test_astar_without_relaxation_is_not_best():
    write_solver_file(user_solvers.ASTAR, "class/right.py")
    write_solver_file(user_solvers.ASTAR_WITHOUT_RELAXATION, "class/wrong.py")
    verdicts_by_solver = get_verdicts("--solver class --expect cheapest")
    assert verdicts_by_solver == {"right.py": {"ok"}, "wrong.py": {"ok", "not best"}}


@pytest.mark.parametrize("moves", [4, 8])
def test_standard_mazes_pass_only_the_optimal_solver(moves):
    solvers = " ".join(f"--solver {name}" for name in ("astar", "bfs", "dfs", "greedy"))
    verdicts_by_solver = get_verdicts(f"{solvers} --expect cheapest --moves {moves}")
    assert [name for name in verdicts_by_solver if verdicts_by_solver[name] == {"ok"}] == ["astar"]


@pytest.mark.parametrize("order", ["rdlu", "uldr", "lurd", "dlur"])
def test_dfs_fails_fewest_steps_in_every_order(order):
    verdicts_by_solver = get_verdicts(
        f"--solver dfs --solver backtracking --expect fewest --order {order}"
    )
    assert all("not best" in solver_verdicts for solver_verdicts in verdicts_by_solver.values())


def test_builtin_solvers_are_graded_against_their_guarantees():
    arguments = "--solver dfs --solver astar --solver astar --weight 1 --weight 3"
    assert get_verdicts(arguments) == {"dfs": {"ok"}, "astar": {"ok"}, "astar weight 3": {"ok"}}


def test_solver_skips_only_incompatible_mazes():
    status, stdout, stderr = run_cli(
        "check no-route 3x2-dmjkb00000g7sq12 --solver jump-point --moves 8"
    )
    assert (status, stdout.count(" ok ")) == (0, 1)
    assert "skips 1 maze" in stderr


def test_solver_for_uniform_costs_gets_the_set_without_mud():
    assert [row["verdict"] for row in get_results("--solver jump-point --moves 8")] == ["ok"] * 8


def test_builtin_solver_times_out():
    assert get_verdicts("--size 200x200 --count 1 --solver iddfs --seconds 0.01") == {
        "iddfs": {"too slow"}
    }


def test_reported_maze_names_open_in_solve():
    rows = get_results("--solver dijkstra") + get_results(
        "--solver dijkstra --size 5x4 --mud 20 --count 3"
    )
    assert len({row["maze"] for row in rows}) == 12
    for row in rows:
        solution = json.loads(run_cli(f"solve {row['maze']} --format json").stdout)
        assert list(row) == FIELDS
        assert row["cost"] == row["least"] == solution["cost"]


def test_failure_reports_the_smallest_maze_and_a_command():
    status, stdout, _ = run_cli("check --solver dfs --like bfs")
    assert status == 1
    assert "visit 3: 0,1 has depth = 2, but 1,1 was on the frontier with depth = 1." in stdout
    assert re.search(r"mazegame watch 3x2-\w+ --solver dfs\n", stdout)


def test_only_the_command_begins_with_the_name_of_the_program():
    stdout = run_cli("check 4x3-k58jt000004h0fa6 --solver bfs --expect cheapest").stdout
    assert re.findall(r"mazegame \w+", stdout) == ["mazegame watch"]
    assert "~ mud" in stdout


def test_exact_order_failure_suggests_a_race():
    stdout = run_cli("check --solver dfs --like bfs --exact").stdout
    assert "visit 2: yours 0,0, bfs 1,1." in stdout
    assert re.search(r"mazegame race 3x2-\w+ --solver dfs --solver bfs\n", stdout)


def test_reproduction_command_keeps_the_parse_options():
    write_solver_file("000\n000\n", "my maze.txt")
    arguments = "'my maze.txt' --from 0,1 --to 1,2 --solver dfs --like bfs --exact --order dlur"
    command = run_cli(f"check {arguments}").stdout.splitlines()[-1]
    args = parse_arguments(shlex.split(command)[1:])
    maze = load_or_generate_maze(args)
    assert (maze.start, maze.targets, args.order) == (1, (5,), "dlur")


def test_csv_escapes_a_name_that_looks_like_a_formula():
    write_solver_file(user_solvers.BFS, "class/=1+1,x.py")
    stdout = run_cli("check --size 3x2 --seed 1 --solver class --format csv").stdout
    header, row = csv.reader(stdout.splitlines())
    assert (header, row[0]) == (FIELDS, "'=1+1,x.py")


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        ("--solver mine.py --keys 1 --seed 1", "cannot fetch keys"),
        ("--solver mine.py --weight 2", "means nothing"),
        ("--solver mine.py --size 4x3 --moves 8", "maze of tiles"),
        ("--solver jump-point", "--moves 8"),
        ("--exact", "needs --like"),
        ("--daily --count 2", "one maze"),
        ("--costs", "for a maze file"),
        (f"--program '\"{sys.executable}\"' --mud 30 --expect cheapest", "--expect fewest"),
    ],
    ids=lambda value: value[-16:],
)
def test_invalid_combination_is_rejected(arguments, expected_text):
    write_solver_file(user_solvers.BFS)
    status, stdout, stderr = run_cli(f"check {arguments}")
    assert (status, stdout) == (2, "")
    assert expected_text in stderr


def test_suboptimal_paths_that_pass_get_a_note():
    for source, has_note in ((user_solvers.RECURSIVE, True), (user_solvers.BFS, False)):
        status, stdout, _ = run_cli(f"check --solver {write_solver_file(source)}")
        assert (status, "--expect fewest" in stdout) == (0, has_note)


def test_solver_named_like_a_standard_module_does_not_shadow_it():
    write_solver_file(user_solvers.BFS, "class/queue.py")
    write_solver_file(f"from queue import Queue\n{user_solvers.BFS}", "class/carol.py")
    assert get_verdicts("--solver class --seed a") == {"carol.py": {"ok"}, "queue.py": {"ok"}}


def test_every_directory_entry_is_graded_or_reported():
    write_solver_file(f"import random\n{user_solvers.BFS}", "class/ann.py")
    write_solver_file("def Solve(maze): pass", "class/random.py")
    write_solver_file(user_solvers.BFS, "class/bob/solver.py")
    write_solver_file("", "class/cy/Solver.java")
    result = run_cli("check --solver class --seed a --count 1 --format json")
    verdict_by_solver = {
        row["solver"]: row["verdict"] for row in json.loads(result.stdout)["results"]
    }
    assert verdict_by_solver == {"ann.py": "ok", "random.py": "crashed", "bob/solver.py": "ok"}
    assert "Not graded in class, as no solver was found: cy." in result.stderr
