import pytest

from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.user_solver.visit_order import (
    ReferenceSolver,
    describe_order_mismatch,
    find_first_divergence_job,
)
from tests.support.mazes import parse_maze

MAZE = parse_maze("P.. ... ..T")  # bfs visits 0 1 3 2 4 6 5 7 8


@pytest.mark.parametrize(
    ("visits", "reference_name", "expected"),
    [
        ([0, 1, 3, 2, 4, 6, 5, 7, 8], "bfs", ""),
        ([0, 1, 3, 2, 4, 6, 5], "bfs", ""),
        ([0, 1, 3, 2, 4, 6, 5, 8, 5, 2, 1], "bfs", ""),
        ([0, 1, 2], "bfs", "visit 3: yours 0,2, bfs 1,0."),
        ([0, 1, 1, 2, 2, 5], "backtracking", ""),
        ([0, 1, 1, 4], "backtracking", "visit 4: yours 1,1, backtracking 0,2."),
        ([0, 1, 2], "dijkstra", "visit 3: yours 0,2, dijkstra 1,0."),
    ],
)
def test_first_mismatch_is_described(visits, reference_name, expected):
    assert (
        describe_order_mismatch(
            visits, ReferenceSolver(SOLVERS[reference_name], DEFAULT_SEARCH_OPTIONS), MAZE
        )
        == expected
    )


@pytest.mark.parametrize(
    ("visits", "reference_name", "expected_text"),
    [
        ([], "bfs", "yours none"),
        ([0, 1, 3, 2, 4, 4], "bfs", "1,1 is expanded twice (first at visit 5): mark"),
        ([0, 1, 1], "dijkstra", "already closed"),
        ([0, 3], "dijkstra", "tied, and dijkstra takes the first in"),
        ([0, 1, 3], "astar", "tied, and astar takes the lower h"),
    ],
)
def test_mismatch_includes_the_likely_cause(visits, reference_name, expected_text):
    assert expected_text in describe_order_mismatch(
        visits, ReferenceSolver(SOLVERS[reference_name], DEFAULT_SEARCH_OPTIONS), MAZE
    )


def test_divergence_has_a_visit_for_each_order():
    assert run_job(find_first_divergence_job([[0, 1, 3], [0, 1, 2], [0]], MAZE)) == (
        (3, 3),
        (3, 2),
        None,
    )
    assert run_job(find_first_divergence_job([[0, 1], [0, 1, 2]], MAZE)) is None


@pytest.mark.parametrize(("include_targets", "expected"), [(False, None), (True, ((3, 8), (3, 2)))])
def test_visit_to_the_target_diverges_only_on_request(include_targets, expected):
    job = find_first_divergence_job(
        [[0, 1, 8], [0, 1, 2, 8]], MAZE, include_targets=include_targets
    )
    assert run_job(job) == expected
