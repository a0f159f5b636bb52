"""PDF worksheets and their answer keys."""

import json
import re

import pytest

from mazegame.model.search.algorithms import SOLVERS
from tests.support.cli import run_cli
from tests.support.pdf import extract_pdf_pages

SET_OPTIONS = "--count 3 --size 6x5 --seed week3"


def get_pdf_pages(command, tmp_path):
    result = run_cli(f"{command} -o", tmp_path / "a.pdf")
    assert result.status == 0
    return extract_pdf_pages((tmp_path / "a.pdf").read_bytes())


def test_each_key_matches_its_sheet(tmp_path):
    sheets, keys = (
        get_pdf_pages(f"{command} {SET_OPTIONS}", tmp_path) for command in ("generate", "solve")
    )
    assert [page[0] for page in sheets] == ["Maze 1", "Maze 2", "Maze 3"]
    assert [page[0] for page in keys] == ["Maze 1: key", "Maze 2: key", "Maze 3: key"]
    codes = [page[1] for page in sheets]
    assert (len(set(codes)), [page[1] for page in keys]) == (3, codes)
    for _, code, caption, *_ in keys:
        steps = json.loads(run_cli(f"solve {code} --format json").stdout)["steps"]
        assert caption.startswith(f"Route: {steps} steps")


def test_printed_seed_reproduces_the_worksheets(tmp_path):
    seed = re.search(r"--seed .+", run_cli("generate --count 2 -o", tmp_path / "b.pdf").stderr)[0]
    first = extract_pdf_pages((tmp_path / "b.pdf").read_bytes())
    assert get_pdf_pages(f"generate --count 2 {seed}", tmp_path) == first


@pytest.mark.parametrize(
    "options", ["--count 4", "--count 12 --size 3x2", "--count 2 --difficulty easy --gaps", ""]
)
def test_printed_command_makes_the_matching_keys(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run_cli(f"generate {options} -o class.pdf")
    assert result.status == 0
    assert run_cli(re.search("mazegame (solve .+)", result.stderr)[1]).status == 0
    sheets, keys = (
        extract_pdf_pages((tmp_path / name).read_bytes())
        for name in ("class.pdf", "class-keys.pdf")
    )
    assert [[f"{title}: key", code] for title, code, *_ in sheets] == [page[:2] for page in keys]


@pytest.mark.parametrize("command", ["Generate", "GENERATE --generator prim"])
def test_command_for_the_keys_is_printed_for_any_spelling_of_generate(command, tmp_path):
    assert "mazegame solve " in run_cli(f"{command} -o", tmp_path / "a.pdf").stderr


def test_a_key_keeps_each_move_on_one_line(tmp_path):
    [page] = get_pdf_pages("solve --puzzle 3 --count 6 --per-page 6 --seed a", tmp_path)
    assert any(re.search(r"(up|down|left|right) \d,$", line) for line in page)
    assert [line for line in page if re.match(r"\d+(,|$)", line)] == []


def test_a_long_key_is_complete_in_the_smallest_slot(tmp_path):
    options = "--size 16x12 --keys 3 --seed 2"
    [page] = get_pdf_pages(f"solve {options} --per-page 6", tmp_path)
    moves = run_cli(f"solve {options}").stdout.splitlines()[-1]
    assert len(moves) > 650  # more than twelve lines at the full size
    assert moves in " ".join(page)


def test_an_exercise_in_visit_order_does_not_ask_for_the_cheapest_path(tmp_path):
    [page] = get_pdf_pages("generate --explored --solver bfs --mud 30 --seed a", tmp_path)
    assert "shaded cell costs 5" in " ".join(page)
    assert "cheapest" not in " ".join(page)


@pytest.mark.parametrize(
    ("heuristic", "sentence"), [("zero", "h is 0."), ("euclidean", "h is the Euclidean distance")]
)
def test_an_exercise_names_the_heuristic(heuristic, sentence, tmp_path):
    [page] = get_pdf_pages(f"generate --explored --heuristic {heuristic} --seed a", tmp_path)
    assert sentence in " ".join(page)


def test_the_exit_is_drawn_only_for_an_escape(tmp_path):
    [plain] = get_pdf_pages("generate --seed 1", tmp_path)
    assert plain[2:] == ["Go from P to T.", "P", "T"]
    level = json.loads(run_cli("generate --seed 1 --format json").stdout) | {"goal": "escape"}
    (tmp_path / "a.json").write_text(json.dumps(level))
    [escape] = get_pdf_pages(f"generate '{tmp_path / 'a.json'}'", tmp_path)
    assert escape[2:] == ["Go from P to T, and then out by E.", "P", "T", "E"]


def test_a_sheet_explains_keys_and_the_minotaur(tmp_path):
    [page] = get_pdf_pages("generate --seed 1 --keys 1 --minotaur", tmp_path)
    assert {"M", "a", "A"} <= set(page)
    assert re.search("fetch the key.*M takes two steps", " ".join(page))


def test_small_mazes_do_not_repeat(tmp_path):
    pages = get_pdf_pages("generate --count 12 --size 3x2 --seed 1", tmp_path)
    assert len({run_cli(f"generate {code}").stdout for _, code, *_ in pages}) == 12
    assert (
        "larger --size"
        in run_cli("generate --count 30 --size 2x2 --seed 1 -o", tmp_path / "b.pdf").stderr
    )


def test_answer_keys_require_a_seed(tmp_path):
    result = run_cli("solve --count 2 -o", tmp_path / "keys.pdf")
    assert (result.status, "--seed" in result.stderr) == (2, True)


def list_step_counts(options, tmp_path):
    summary = run_cli(f"solve {options} --seed week3 -o", tmp_path / "keys.pdf").stdout
    return [int(steps) for steps in re.findall(r"(\d+) steps", summary)]


@pytest.mark.parametrize("options", ["--difficulty easy --count 30", "--puzzle 1 --count 12"])
def test_a_set_is_of_even_difficulty(options, tmp_path):
    step_counts = list_step_counts(options, tmp_path)
    assert len(step_counts) == int(options.split()[-1])
    assert max(step_counts) <= 1.5 * min(step_counts)


@pytest.mark.parametrize("command", ["generate", "solve"])
@pytest.mark.parametrize("per_page, expected_counts", [(2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])])
def test_mazes_share_pages(command, per_page, expected_counts, tmp_path):
    pages = get_pdf_pages(
        f"{command} --size 4x4 --seed 1 --count 7 --per-page {per_page}", tmp_path
    )
    assert [page.count("P") for page in pages] == expected_counts


@pytest.mark.parametrize("option, size", [("", b"595 842"), ("--paper Letter", b"612 792")])
def test_paper_sets_the_page_size(option, size, tmp_path):
    get_pdf_pages(f"generate --size 4x4 {option}", tmp_path)
    assert b"/MediaBox[0 0 %s]" % size in (tmp_path / "a.pdf").read_bytes()


def test_a_puzzle_sheet_states_its_grade_and_the_rule(tmp_path):
    [page] = get_pdf_pages("generate --puzzle 1 --seed 1", tmp_path)
    assert page[0] == "Puzzle, grade 1"
    assert "takes two steps" in " ".join(page)


@pytest.mark.parametrize("command", ["generate", "solve"])
def test_an_exercise_and_its_key_have_rulers_and_the_tie_rule(command, tmp_path):
    options = "--size 3x2 --seed 1 --explored --solver astar --order uldr"
    text = " ".join(*get_pdf_pages(f"{command} {options}", tmp_path))
    assert "Order of directions: up, left, down, right." in text
    assert "Ties: the lower h, then the first pushed. 0 1 2 0 1 " in text


@pytest.mark.parametrize("name", SOLVERS)
def test_each_solver_has_an_exercise(name, tmp_path):
    field = "--generator obstacles --moves 8" if name == "jump-point" else ""
    [page] = get_pdf_pages(f"generate --seed 1 --explored --solver {name} {field}", tmp_path)
    assert f"order that {name} first visits" in " ".join(page)
