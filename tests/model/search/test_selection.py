"""Solver selection and compatibility."""

import pytest

from mazegame.model.editor import create_blank_maze
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.options import SearchOptions, create_search_options
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import (
    MAX_SLOW_SOLVER_CELLS,
    get_next_suitable_solver,
    get_solver_by_name,
    validate_options_supported,
)
from tests.support.mazes import parse_maze

FOUR_MOVES = SearchOptions()
EIGHT_MOVES = SearchOptions(moves=8)


@pytest.mark.parametrize(
    ("name", "maze", "options", "reason"),
    [
        ("tremaux", parse_maze("Pa#bT", portals=["ab"]), FOUR_MOVES, "cannot use portals"),
        ("left-hand", parse_maze("PT M."), FOUR_MOVES, "cannot dodge the Minotaur"),
        ("dstar-lite", parse_maze("PxXT"), FOUR_MOVES, "cannot fetch keys"),
        ("dead-end", parse_maze("PT"), EIGHT_MOVES, "cannot move diagonally"),
        ("dead-end", parse_maze("TPTE", escape=True), FOUR_MOVES, "which treasure"),
        ("bidirectional", parse_maze("PT M."), FOUR_MOVES, "where the Minotaur has been"),
        ("jump-point", parse_maze("PT"), FOUR_MOVES, "moves=8"),
        ("jump-point", parse_maze("P~T"), EIGHT_MOVES, "even ground"),
        ("bfs", create_blank_maze(2, 2), EIGHT_MOVES, "maze of tiles"),
        ("bfs", parse_maze("PxXT"), EIGHT_MOVES, "do not go with"),
    ],
)
def test_incompatible_solver_is_rejected_with_reason(name, maze, options, reason):
    with pytest.raises(MazeError, match=reason):
        run_job(solve_job(SOLVERS[name], create_maze_problem(maze, options)))


@pytest.mark.parametrize("name", ["right-hand", "jump-point"])
def test_grid_solver_rejects_adjacency_list(name):
    assert "needs a grid" in str(SOLVERS[name].find_incompatibility(None))


@pytest.mark.parametrize(
    ("maze", "options", "present", "absent"),
    [
        (create_blank_maze(5, 5), FOUR_MOVES, {"iddfs", "tremaux"}, {"jump-point"}),
        (
            create_blank_maze(MAX_SLOW_SOLVER_CELLS, 2),
            FOUR_MOVES,
            {"tremaux"},
            {"iddfs", "ida-star", "dstar-lite"},
        ),
        (
            parse_maze("Pa#bT", portals=["ab"]),
            FOUR_MOVES,
            {"bidirectional"},
            {"tremaux", "left-hand"},
        ),
        (parse_maze("P.T"), EIGHT_MOVES, {"jump-point", "dfs"}, {"dead-end"}),
    ],
)
def test_cycling_visits_only_suitable_solvers(maze, options, present, absent):
    solvers = [SOLVERS["bfs"]]
    while (next_solver := get_next_suitable_solver(solvers[-1], maze, options)) not in solvers:
        assert get_next_suitable_solver(next_solver, maze, options, direction=-1) is solvers[-1]
        solvers.append(next_solver)
    names = {solver.name for solver in solvers}
    assert present <= names and not absent & names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("A*", "astar"),
        ("a-star", "astar"),
        ("BFS", "bfs"),
        ("IDA*", "ida-star"),
        ("D* Lite", "dstar-lite"),
        ("Trémaux", "tremaux"),
        ("left_hand", "left-hand"),
        ("JPS", "jump-point"),
    ],
)
def test_solver_name_ignores_case_and_punctuation(typed, name):
    assert get_solver_by_name(typed).name == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("djikstra", "did you mean dijkstra"), ("quantum", "choose from"), (["bfs"], "choose from")],
)
def test_only_similar_name_is_suggested(typed, advice):
    with pytest.raises(MazeError, match=advice):
        get_solver_by_name(typed)


def test_unsupported_option_is_rejected():
    weighted = SearchOptions(weight=2)
    validate_options_supported([SOLVERS["bfs"], SOLVERS["astar"]], weighted)
    with pytest.raises(MazeError, match="weight means nothing to greedy: it is for astar"):
        validate_options_supported([SOLVERS["greedy"]], weighted)


@pytest.mark.parametrize(
    "values",
    [{"moves": 6}, {"heuristic": "far"}, {"weight": -1}, {"weight": "2"}, {"weight": float("nan")}],
    ids=str,
)
def test_invalid_option_value_is_rejected(values):
    with pytest.raises(MazeError, match=next(iter(values))):
        create_search_options(**values)
