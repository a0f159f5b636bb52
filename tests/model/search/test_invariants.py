"""The invariant checker, on examples and against the built-in solvers."""

from random import Random

import pytest

from mazegame.model.jobs import run_job
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.events import EXPANSION_EVENTS
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.invariants import (
    INVARIANT_SOLVER_NAMES,
    InvariantChecker,
    Mistake,
    ViolationKind,
    find_violation_job,
    format_violation,
    select_likely_mistake,
)
from mazegame.model.search.invariants.policies import create_correct_search_policies
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from tests.support.mazes import generate_random_field, parse_maze

DIAMOND = {
    "S": {"A": 1, "B": 4},
    "A": {"B": 1, "C": 7},
    "B": {"T": 9},
    "C": {"T": 9},
    "T": {},
}


def create_checker(solver_name, problem):
    return InvariantChecker(problem, create_correct_search_policies(solver_name, problem))


def create_graph_problem(adjacency=DIAMOND, h_values=None):
    heuristic = h_values and (lambda node, _: h_values.get(node, 0))
    return SearchProblem(AdjacencyGraph(adjacency, SearchOptions(heuristic=heuristic)), "S", {"T"})


def find_violation(solver_name, problem, visits, path):
    return run_job(find_violation_job(solver_name, problem, visits, path))


def run_builtin_solver(solver_name, problem):
    search_run = SearchRun(SOLVERS[solver_name], problem)
    visits = [node for event, node, _, _ in search_run.steps if event in EXPANSION_EVENTS]
    return visits, search_run.path


@pytest.mark.parametrize("solver_name", INVARIANT_SOLVER_NAMES)
def test_builtin_solver_satisfies_its_invariant(solver_name):
    random = Random(solver_name)
    for _ in range(150):
        maze = generate_random_field(random, 9, (1, 1, 3, 5), random.choice([0, 0, 2]))
        options = SearchOptions(
            "".join(random.sample("rdlu", 4)),
            random.choice([4, 8]),
            random.choice([None, "manhattan", "euclidean", "zero"]),
            random.choice([1, 1, 0.5, 2.5]),
        )
        visits, path = run_builtin_solver(solver_name, create_maze_problem(maze, options))
        problem = create_maze_problem(maze, options._replace(order="rdlu"))
        assert find_violation(solver_name, problem, visits, path) is None


@pytest.mark.parametrize("solver_name", INVARIANT_SOLVER_NAMES)
def test_visit_accepts_exactly_the_allowed_nodes(solver_name):
    random = Random(solver_name)
    for _ in range(30):
        maze = generate_random_field(random, 7, (1, 1, 5))
        problem = create_maze_problem(maze, SearchOptions(moves=random.choice([4, 8])))
        checker, visits = create_checker(solver_name, problem), []
        while allowed_nodes := checker.get_nodes_expandable_next():
            for node in set(range(len(maze))) - allowed_nodes - set(visits):
                assert checker.visit(node)
            visits.append(random.choice(sorted(allowed_nodes)))
            assert checker.visit(visits[-1]) is None
        assert checker.visit_count == len(visits)
        assert checker.check_result(None) is None


def test_frontier_lists_relaxed_entries_by_priority():
    checker = create_checker("dijkstra", create_graph_problem())
    assert checker.visit("S") is None and checker.visit("A") is None
    entries = [(entry.node, entry.parent, entry.g) for entry in checker.list_frontier_by_priority()]
    assert entries == [("B", "A", 2), ("C", "A", 8)]
    assert checker.get_nodes_expandable_next() == {"B"}
    assert checker.get_discovered_entry("T") is None


@pytest.mark.parametrize(
    ("solver_name", "visits", "path", "expected"),
    [
        ("dijkstra", "SB", "SBT", "visit 2: B has g = 4, but A was on the frontier with g = 1"),
        (
            "bfs",
            "SAC",
            "SACT",
            "visit 3: C has depth = 2, but B was on the frontier with depth = 1",
        ),
        (
            "dfs",
            "SAB",
            None,
            "the search ended after 3 visits, but C was still on the frontier",
        ),
        (
            "dfs",
            "SBAC",
            "SACT",
            None,
        ),
        ("bfs", "SABA", "SBT", "visit 4: A was already expanded"),
        ("bfs", "SC", "SBT", "visit 2: C is not a neighbour of any earlier visit"),
        ("bfs", "AB", "SBT", "visit 1: A is not the start"),
        ("bfs", "", "SBT", "no visits were reported"),
        (
            "dijkstra",
            "SAB",
            "SABT",
            "the search ended after 3 visits: the target T has g = 11,"
            " but C was on the frontier with g = 8",
        ),
        ("dijkstra", "SABC", "SBT", "the route reaches T with g = 13, but the visits give g = 11"),
        ("dfs", "SBAC", "SABT", "visit 3: A was first visited after its successor on the route"),
    ],
)
def test_violation_message(solver_name, visits, path, expected):
    violation = find_violation(solver_name, create_graph_problem(), visits, path)
    assert (violation and format_violation(violation)) == expected


def test_depth_first_violation_names_the_more_recent_entry():
    problem = create_graph_problem({"S": ["A", "B"], "A": ["C"], "B": ["T"]})
    violation = find_violation("dfs", problem, "SABC", "SBT")
    assert format_violation(violation) == (
        "visit 3: B was pushed at visit 1, but C was on the frontier from visit 2,"
        " which is more recent"
    )
    assert violation.mistakes[0] is Mistake.QUEUE_FOR_STACK


def test_depth_first_search_may_skip_only_a_dead_end():
    adjacency = {"S": ["A", "B"], "A": ["S", "C"], "B": ["T"], "C": ["A"], "T": []}
    assert find_violation("dfs", create_graph_problem(adjacency), "SAB", "SBT") is None
    problem = create_graph_problem(adjacency | {"C": ["A", "D"], "D": ["C"]})
    assert find_violation("dfs", problem, "SAB", "SBT").kind is ViolationKind.OUT_OF_ORDER


def test_astar_violation_has_both_entries():
    maze = parse_maze("..P.T")
    violation = find_violation("astar", create_maze_problem(maze), [2, 1, 3], [2, 3, 4])
    assert (violation.entry.g, violation.entry.h, violation.better_entry.node) == (1, 3, 3)
    assert violation.mistakes[0] is Mistake.HEURISTIC_IGNORED
    assert format_violation(violation, maze.format_cell) == (
        "visit 2: 0,1 has f = 4, but 0,3 was on the frontier with f = 2 (manhattan)"
    )


def test_stale_entry_allows_one_repeat_in_its_turn():
    problem = create_graph_problem()
    assert find_violation("dijkstra", problem, "SABBC", "SABT") is None
    violation = find_violation("dijkstra", problem, "SABBBC", "SABT")
    assert (violation.kind, violation.visit_number) == (ViolationKind.REPEATED_VISIT, 5)
    problem = create_graph_problem(DIAMOND | {"A": {"B": 1, "C": 2}})
    assert find_violation("dijkstra", problem, "SABCB", "SABT") is None
    assert find_violation("dijkstra", problem, "SABBC", "SABT").visit_number == 4


def test_inconsistent_heuristic_allows_reopening():
    problem = create_graph_problem(h_values={"A": 5, "C": 9})
    assert find_violation("astar", problem, "SBAB", "SABT") is None
    assert find_violation("astar", problem, "SBA", "SBT") is None


@pytest.mark.parametrize(
    ("actual", "required", "is_accepted"),
    [
        ("euclidean", None, True),
        ("chebyshev", None, True),
        ("zero", None, False),
        ("euclidean", "manhattan", False),
    ],
)
def test_astar_heuristic_is_free_unless_given(actual, required, is_accepted):
    maze = parse_maze("........ .P...... ........ ........ ......T.")
    actual_problem = create_maze_problem(maze, SearchOptions(heuristic=actual))
    visits, path = run_builtin_solver("astar", actual_problem)
    problem = create_maze_problem(maze, SearchOptions(heuristic=required))
    assert (find_violation("astar", problem, visits, path) is None) == is_accepted


@pytest.mark.parametrize("solver_name", INVARIANT_SOLVER_NAMES)
def test_one_visit_does_not_account_for_a_result(solver_name):
    problem = create_maze_problem(parse_maze("P..T"))
    violation = find_violation(solver_name, problem, [0], [0, 1, 2, 3])
    assert violation.mistakes == (Mistake.PATH_NOT_FROM_SEARCH,)
    problem = create_maze_problem(parse_maze("P..#T"))
    assert find_violation(solver_name, problem, [0], None).kind is ViolationKind.FRONTIER_NOT_EMPTY


@pytest.mark.parametrize("solver_name", INVARIANT_SOLVER_NAMES)
@pytest.mark.parametrize("visits", ["", "S"])
def test_start_at_target_needs_no_visit(solver_name, visits):
    problem = create_graph_problem()._replace(targets={"S"})
    assert find_violation(solver_name, problem, visits, "S") is None


def test_search_from_target_is_named():
    violation = find_violation("bfs", create_maze_problem(parse_maze("P.T")), [2, 1], [0, 1, 2])
    assert violation.mistakes == (Mistake.SEARCH_FROM_TARGET,)


def test_likely_mistake_must_explain_a_majority():
    violation = find_violation("bfs", create_graph_problem(), "SABA", "SBT")
    unexplained = violation._replace(mistakes=())
    assert select_likely_mistake([violation, violation, unexplained]) is Mistake.MARKED_TOO_LATE
    assert select_likely_mistake([violation, unexplained]) is None
    assert select_likely_mistake([]) is None
