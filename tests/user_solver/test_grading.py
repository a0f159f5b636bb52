"""Verdicts and diagnoses for a solver's output."""

import pytest

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_with_visits_job
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.grading import grade_transcript_job
from mazegame.user_solver.protocol import RunResult
from mazegame.user_solver.transcript import Transcript
from tests.support.mazes import generate_maze, parse_maze

MAZE = parse_maze(".P~T .#.. ....")


def grade_output(output, maze=MAZE, chunk_size=7):
    transcript = Transcript(maze, is_program=True)
    for offset in range(0, len(output), chunk_size):
        transcript.parse_chunk(output[offset : offset + chunk_size].encode())
    transcript.result = RunResult(0)
    return run_job(
        grade_transcript_job(
            UserSolver("p", "p", True), transcript, DEFAULT_SEARCH_OPTIONS, PathGuarantee.CHEAPEST
        )
    )


def format_lines(word, cells):
    return "".join(f"{word} {cell.replace(',', ' ')}\n" for cell in cells.split())


@pytest.mark.parametrize(
    ("path", "verdict", "expected_text"),
    [
        ("0,1 0,2 0,3", "ok", "Route: 2 steps, cost 6"),
        ("0,1 0,2 1,2 1,3 0,3", "not best", "costs 8, but the cheapest costs 6"),
        ("0,3 0,2 0,1", "illegal", "backwards"),
        ("0,2 0,3", "illegal", "The start itself"),
        ("0,1 0,2", "illegal", "The target itself"),
        ("0,2", "illegal", "both belong"),
        ("0,3 0,2", "illegal", "backwards, and the start"),
        ("1,0 2,0 3,0", "illegal", "(x, y)"),
        ("1,2 1,3 1,4", "illegal", "count from 0"),
        ("0,1 -1,1", "illegal", "leaves the maze"),
    ],
)
def test_common_path_mistakes_are_diagnosed(path, verdict, expected_text):
    recording = grade_output(format_lines("path", path))
    assert recording.verdict == verdict
    assert expected_text in recording.summary


def test_first_illegal_step_is_located():
    recording = grade_output(format_lines("path", "0,1 0,0 1,0 1,1 1,2"))
    assert (recording.valid_prefix, recording.error_cell) == ([1, 0, 4], 5)
    assert recording.outcome.path is None


def test_visit_order_returned_as_a_path_is_diagnosed():
    cells = "0,1 0,2 0,0"
    assert (
        "order of visits"
        in grade_output(format_lines("visit", cells) + format_lines("path", cells)).summary
    )


def test_fewest_steps_through_mud_is_diagnosed():
    recording = grade_output(format_lines("path", "0,0 0,1 0,2"), parse_maze("P~T ..."))
    assert "fewest steps" in recording.summary
    assert recording.better_path == [0, 3, 4, 5, 2]


@pytest.mark.parametrize(
    ("visits", "expected_text"),
    [("0,1 0,0", "never went on to 0,2"), ("0,1 0,2", "as far as the target")],
)
def test_missed_path_says_how_far_the_search_got(visits, expected_text):
    recording = grade_output(format_lines("visit", visits) + "no route\n")
    assert recording.verdict == "missed"
    assert expected_text in recording.summary


def test_repeated_expansion_is_noted():
    recording = grade_output(
        format_lines("visit", "0,1 0,0 0,2 0,0") + format_lines("path", "0,1 0,2 0,3")
    )
    assert recording.summary.endswith("0,0 is expanded twice, at visits 2 and 4.")
    assert (recording.verdict, recording.error_cell) == ("ok", 0)


def test_unknown_lines_are_debug_output_and_invalid_visits_are_dropped():
    debug_output = (
        "visit\npath length 2\nvisit 1 1\nvisit 0 4\nvisit -1 0\nending [0]\nno routes yet\n"
    )
    recording = grade_output(
        f"  visit 0 1 \r\n{debug_output}visit 0 2\n" + format_lines("path", "0,1 0,2 0,3")
    )
    assert (recording.verdict, list(recording.visits)) == ("ok", [1, 2])
    assert [snapshot.printed_line for snapshot in recording.snapshots] == ["", "no routes yet"]
    assert "such as 1,1" in recording.summary


@pytest.mark.parametrize("name", ["bfs", "dfs", "backtracking", "dijkstra"])
def test_inferred_parents_agree_with_the_path(name):
    maze = generate_maze(9, 7, 3, loops=60)
    outcome, visits = run_job(solve_with_visits_job(SOLVERS[name], create_maze_problem(maze)))
    cell_lists = [" ".join(map(maze.format_cell, cells)) for cells in (visits, outcome.path)]
    parents = grade_output(
        format_lines("visit", cell_lists[0]) + format_lines("path", cell_lists[1]), maze, 999
    ).parents
    assert [parents[cell] for cell in outcome.path] == [NO_CELL, *outcome.path[:-1]]


def test_inferred_parents_of_astar_follow_the_cheapest_path():
    for seed in range(20):
        maze = generate_maze(9, 7, seed, loops=100, mud=30)
        outcome, visits = run_job(
            solve_with_visits_job(SOLVERS["astar"], create_maze_problem(maze))
        )
        cell_lists = [" ".join(map(maze.format_cell, cells)) for cells in (visits, outcome.path)]
        parents = grade_output(
            format_lines("visit", cell_lists[0]) + format_lines("path", cell_lists[1]), maze, 999
        ).parents
        assert [parents[cell] for cell in outcome.path[1:]] == outcome.path[:-1]
