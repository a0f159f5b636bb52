"""The quiz on screen."""

import pytest

from tests.support.cli import run_cli

QUESTION = r"Which is expanded next\?"
# Dijkstra expands S, B, A and T. The detour through B lowers the g of A from 5 to 3.
EDGES = "S A 5\nS B 1\nB A 2\nA T 1\nS T 9\n"


@pytest.fixture
def graph_path(tmp_path):
    path = tmp_path / "detour.txt"
    path.write_text(EDGES)
    return path


def test_round_on_a_graph_explains_a_mistake_and_ends_with_a_line(start_in_process, graph_path):
    driver = start_in_process("watch", "--quiz", graph_path, "--from", "S", "--to", "T")
    driver.wait_for_text(rf"(?s){QUESTION}.*A +g = 0 \+ 5.*B +g = 0 \+ 1.*T +g = 0 \+ 9")
    driver.press("enter")
    driver.wait_for_text(r"(?s)Score 0 of 1\b.*visit 2: A has.*\b5, but B.*\b1\.")
    driver.press("enter")
    driver.wait_for_text(rf"(?s){QUESTION}.*A +g = 1 \+ 2")
    assert "#1" in driver.text and "#2" in driver.text  # visit numbers, unlike the costs
    driver.press("down", "up", "enter")
    line = "mazegame quiz: dijkstra on detour.txt. Score 1 of 2."
    driver.wait_for_text(line)
    assert driver.app.exit_message == line


@pytest.mark.parametrize("keys", [(), ("b",)], ids=["panel", "message"])
def test_an_explanation_is_not_wrapped_inside_an_equation(start_in_process, graph_path, keys):
    graph_path.write_text("S Amsterdam 5\nS B 1\nB T 2\n")  # a tree, whose layout is quick
    driver = start_in_process("watch", "--quiz", graph_path, "--from", "S", "--to", "T")
    driver.wait_for_text(QUESTION)
    driver.press(*keys, "enter")
    for width in (*range(40, 80, 2), *range(110, 120)):
        driver.resize(width, 24)
        assert "g = 5" in driver.text
        assert "g = 1" in driver.text


def test_click_answers_only_on_the_frontier(start_in_process, graph_path):
    driver = start_in_process("watch", "--quiz", graph_path, "--from", "S", "--to", "T")
    driver.wait_for_text(QUESTION)
    driver.click_text(r"S\]")
    driver.wait_for_text(r"(?s)Score 0 of 0\b.*S is not on the frontier")
    driver.click_text(r"B\)")
    driver.wait_for_text(r"Score 1 of 1\b")


def test_menu_starts_a_quiz_whose_line_names_the_maze_and_solver(start_in_process):
    driver = start_in_process()
    driver.select_row("Watch")
    driver.press("right", "right", "enter")
    driver.wait_for_text(QUESTION)
    driver.press("tab", *["enter"] * 40)
    driver.wait_for_text(r"mazegame quiz: dfs on 11x8-\w+\. Score \d+ of \d+\.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--solver tremaux", "not tremaux"), ("--keys 1", "no keys"), ("--demo", "does not go")],
)
def test_unsupported_quiz_is_refused(options, cause):
    status, _, stderr = run_cli(f"watch --quiz {options}")
    assert status == 2
    assert cause in stderr
