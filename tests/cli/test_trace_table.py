"""`solve --format table`, the scores in `--trace`, and the same data in the library."""

import csv
import json
import re
from unittest.mock import Mock

import pytest

import mazegame
from mazegame.cli import output
from mazegame.model.search import execution
from tests.support.cli import run_cli

GRAPH = {"S": {"A": 5, "B": 1}, "B": {"A": 2}, "A": {"T": 1}, "T": {}}
HEURISTIC = {"S": 4, "B": 3, "A": 1, "T": 0}
DOCUMENT = json.dumps({"graph": GRAPH, "start": "S", "target": "T", "heuristic": HEURISTIC})


def test_markdown_table_has_scores_and_frontier_of_each_expansion():
    assert run_cli("solve - --format table", stdin=DOCUMENT).stdout.splitlines() == [
        "| Step | Expanded | g   | h   | f   | Frontier after |",
        "| ---- | -------- | --- | --- | --- | -------------- |",
        "| 1    | S        | 0   | 4   | 4   | B (4); A (6) |",
        "| 2    | B        | 1   | 3   | 4   | A (4) |",
        "| 3    | A        | 3   | 1   | 4   | T (4) |",
        "| 4    | T        | 4   | 0   | 4   |  |",
    ]


@pytest.mark.parametrize(("maze", "status"), [("S.\n.T", 0), ("S#\n#T", 1)])
def test_table_gives_the_exit_status_from_a_single_search(maze, status, monkeypatch):
    start_search = Mock(wraps=execution.start_search)
    monkeypatch.setattr(execution, "start_search", start_search)
    assert run_cli("solve - --wall '#' --format table", stdin=maze).status == status
    assert start_search.call_count == 1


def test_table_distinguishes_the_states_of_one_cell():
    table = run_cli("solve --size 5x4 --seed 1 --keys 1 --minotaur --format table-csv").stdout
    states = [row[1] for row in csv.reader(table.splitlines()[1:])]
    assert len(set(states)) == len(states)
    assert re.fullmatch(r"0,0 M \d,\d", states[0])
    assert re.fullmatch(r"\d,\d with a M \d,\d", states[-1])


def test_a_node_name_with_spaces_is_an_endpoint():
    edges = "Arad,Sibiu,140\nSibiu,Rimnicu Vilcea,80\nSibiu,New York,3\n"
    stdout = run_cli("solve - --from 'Rimnicu Vilcea' --to 'New York'", stdin=edges).stdout
    assert "Path: Rimnicu Vilcea -> Sibiu -> New York" in stdout


def test_a_gif_of_a_graph_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(output, "PROGRESS_DELAY_SECONDS", 0)
    result = run_cli("solve - -o", tmp_path / "a.gif", stdin=DOCUMENT, terminal=True)
    assert "\rDrawing" in result.stderr


def test_extension_selects_csv_or_markdown(tmp_path):
    run_cli("solve - --solver bfs --format table -o", tmp_path / "t.csv", stdin="S.\n.T")
    assert (tmp_path / "t.csv").read_text().splitlines()[:3] == [
        "Step,Expanded,Frontier after",
        '1,"0,0","0,1; 1,0"',
        '2,"0,1","1,0; 1,1"',
    ]
    run_cli("solve - -o", tmp_path / "t.md", stdin=DOCUMENT)
    assert (tmp_path / "t.md").read_text().startswith("| Step |")
    assert run_cli("solve - --format table -o", tmp_path / "t.png", stdin=DOCUMENT).status == 2


@pytest.mark.parametrize(("format", "cell"), [("table", r"=1\|\<b\>"), ("table-csv", "'=1|<b>")])
def test_node_names_stay_text(format, cell):
    stdout = run_cli(f"solve - --format {format}", stdin='{"=1|<b>": ["b"], "b": []}').stdout
    assert cell in stdout


@pytest.mark.parametrize(
    ("solver", "scores"),
    [
        ("astar", {"g": 1, "h": 1, "f": 2}),
        ("astar --weight 3", {"g": 1, "h": 1, "f": 4}),
        ("greedy", {"g": 1, "h": 1}),
        ("dijkstra", {"g": 1}),
        ("bfs", {}),
    ],
)
def test_trace_has_the_scores_that_the_solver_uses(solver, scores):
    lines = run_cli(f"solve - --trace --solver {solver}", stdin="S.T").stdout.splitlines()
    assert json.loads(lines[3]) == {"step": 4, "event": "visit", "cell": [0, 1], **scores}


def test_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("mazegame.model.trace_table.MAX_TABLE_ENTRIES", 5)
    status, stdout, stderr = run_cli("solve - --format table", stdin=DOCUMENT)
    assert (status, stdout) == (2, "")
    assert "limit of 5 entries at expansion 3" in stderr


def test_search_result_has_the_table_and_the_peak_frontier():
    result = mazegame.search(GRAPH, "S", "T", heuristic=lambda node, _: HEURISTIC[node])
    assert result.trace[:2] == [("S", ["B", "A"], [4, 6], 0, 4, 4), ("B", ["A"], [4], 1, 3, 4)]
    assert result.peak_frontier == 2
    result = mazegame.search(mazegame.parse("S..\n...\n..T"), solver="bfs")
    assert [row.node for row in result.trace] == result.visited
    assert result.trace[0].frontier == [(0, 1), (1, 0)]
    assert result.peak_frontier == 3


def test_user_solver_has_visits_and_an_inferred_peak_frontier():
    def solve(graph):
        for node in "SA":
            graph.neighbours(node)
        return list("SAT")

    result = mazegame.search(GRAPH, "S", "T", solver=solve)
    assert [row.node for row in result.trace] == ["S", "A"]
    assert result.peak_frontier == 2
