"""The playback state matches the solver's steps."""

from itertools import pairwise

import pytest

from mazegame.model.errors import MazeError
from mazegame.model.grid import marks
from mazegame.model.grid.maze import NO_CELL
from mazegame.model.jobs import run_job
from mazegame.model.playback import search_state
from mazegame.model.playback.search_state import JUMP_OVER, SearchPlaybackState
from mazegame.model.search import events
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.algorithms.all_paths import ALL_PATHS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import FrontierType, Solver
from tests.support.mazes import generate_maze, generate_random_maze, parse_maze
from tests.support.playback import (
    MAZE,
    assert_rewind_restores_state,
    create_search_playback,
    snapshot_search_state,
)

FIELD = parse_maze("P....#.. ..#..#.. ..#..... ..####.# .......T")
KEYED = parse_maze("x..P.X.T")
PUZZLES = [
    KEYED,
    parse_maze("E.P.. .#.#. ....T", escape=True),
    parse_maze("P...T .###. ..... .###. ..#M#"),
]


def list_compatible_cases(solver, seed_count):
    """Return the (maze, options) pairs that `solver` can search."""
    mazes = [generate_random_maze(seed, portals=seed % 2) for seed in range(seed_count)]
    all_cases = [(maze, {}) for maze in mazes + PUZZLES]
    all_cases += [
        (FIELD, {"moves": 8}),
        (FIELD, {"moves": 8, "heuristic": "manhattan", "weight": 1.5}),
    ]
    all_cases += [(FIELD, {"moves": 8, "weight": 0})]
    return [
        case
        for case in all_cases
        if not solver.find_incompatibility(case[0], SearchOptions(**case[1]))
    ]


def iter_steps(playback):
    while not playback.is_finished:
        playback.step_forward(1)
        playback.update_current_path()
        yield playback.last_step


def get_displayed_path(playback):
    playback.update_current_path()
    state = playback.state
    line = state.path_overlay or state.parent_tree.current_path
    assert line.kind == marks.PATH
    return line.cells if line.cells[0] == state.start else line.cells[::-1]


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_search_rewinds_and_ends_with_its_path(solver):
    for maze, options in list_compatible_cases(solver, 6):
        playback = create_search_playback(solver, maze, **options)
        assert_rewind_restores_state(playback, snapshot_search_state)
        outcome = run_job(solve_job(solver, playback.state.problem))
        assert playback.outcome == outcome
        if outcome.path:
            assert get_displayed_path(playback) == outcome.path


def test_all_paths_search_rewinds():
    playback = create_search_playback(ALL_PATHS, parse_maze("P.. ... ..T"))
    assert_rewind_restores_state(playback, snapshot_search_state)
    assert playback.state.event_counts[events.FOUND] == 12


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_frontier_top_is_next_node_expanded(solver):
    for maze, options in list_compatible_cases(solver, 40):
        state = SearchPlaybackState(create_maze_problem(maze, SearchOptions(**options)), solver)
        frontier = state.frontier
        for step in state.steps:
            event, node, _, number = step
            if event == events.CLOSE:
                (top,) = frontier.peek_heap(1)
                assert (top.node, top.g) == (node, number)
            elif event in (events.EXPAND, events.FILL, events.EXPAND_BACKWARD):
                assert frontier.queues[event == events.EXPAND_BACKWARD][0] == node
            elif event in (*events.BACKTRACK_EVENTS, events.EXPAND_TOP):
                assert state.graph.node_to_cell(frontier.stack[-1]) == state.graph.node_to_cell(
                    node
                )
            state.apply_step(*step)


def test_greedy_heap_order_is_correct_after_reinsertion():
    for seed in range(15):
        maze = generate_maze(12, 12, seed, "obstacles", mud=40, target=(11, 11))
        maze.set_solid(142, is_solid=True)
        maze.set_solid(131, is_solid=True)
        state = SearchPlaybackState(create_maze_problem(maze), SOLVERS["greedy"])
        for step in state.steps:
            assert step[0] != events.CLOSE or state.frontier.peek_heap(1)[0].node == step[1]
            state.apply_step(*step)


@pytest.mark.parametrize("name", ["bfs", "dfs", "astar", "backtracking", "ida-star", "left-hand"])
def test_current_path_leads_from_start_to_current_node(name):
    playback = create_search_playback(name)
    for _ in iter_steps(playback):
        path = playback.state.parent_tree.current_path.cells
        if path and not playback.is_finished:
            assert (path[0], path[-1]) == (MAZE.start, playback.current_node)
            assert all(MAZE.get_open_side_toward(*move) for move in pairwise(path))


@pytest.mark.parametrize("stride", [7, 40])
def test_current_path_equals_stack_at_any_stride(stride):
    playback = create_search_playback(ALL_PATHS, parse_maze("P... .... .... ...T"))
    for _ in range(40):
        playback.step_forward(stride)
        playback.update_current_path()
        assert playback.state.parent_tree.current_path.cells == playback.state.frontier.stack


def test_partial_current_path_is_completed_when_paused():
    playback = create_search_playback("backtracking", parse_maze("P" + "." * 4000 + "T"))
    playback.step_forward(3000)
    playback.update_current_path(limit_work=True)
    assert 0 < len(playback.state.parent_tree.current_path) < 3000
    playback.update_current_path()
    assert playback.state.parent_tree.current_path.cells == list(range(3000))


@pytest.mark.parametrize("name", ["bfs", "backtracking"])
def test_marks_draw_path_in_large_maze(name, monkeypatch):
    monkeypatch.setattr(search_state, "MAX_DRAWN_PATH_LENGTH", 10)
    playback = create_search_playback(name)
    playback.step_forward(10**4)
    kinds = enumerate(map(marks.get_mark_kind, playback.state.marks))
    assert {cell for cell, kind in kinds if kind == marks.PATH} == set(playback.outcome.path)


def test_cell_is_revisited_after_key_is_collected():
    playback = create_search_playback("bfs", KEYED)
    kinds = [marks.get_mark_kind(playback.state.marks[2]) for _ in iter_steps(playback)]
    changes = [after for before, after in pairwise(kinds) if after != before]
    assert changes == [marks.FRONTIER, marks.VISITED, marks.FRONTIER, marks.VISITED_BACKWARD]


def test_jump_yields_step_for_each_crossed_cell():
    playback = create_search_playback("jump-point", parse_maze("P.... ..... ..... ....T"), moves=8)
    steps = [step[:3] for step in iter_steps(playback)]
    assert steps[2:5] == [(JUMP_OVER, 6, 0), (JUMP_OVER, 12, 0), (events.OPEN, 18, 0)]


def test_numberings_are_order_g_h_and_weighted_f():
    playback = create_search_playback("astar", parse_maze("P~..T"), weight=2)
    playback.step_forward(100)
    numbers = [
        playback.create_cell_number_lookup(numbering)(2)
        for numbering in playback.available_numberings
    ]
    assert numbers == [None, 3, 6, 2, 10]


def test_suboptimal_path_is_compared_with_optimal():
    playback = create_search_playback("astar", parse_maze("P~T ... ..."), weight=5)
    playback.step_forward(100)
    while playback.is_optimal_search_pending:
        playback.advance_optimal_search()
    assert (playback.outcome.cost, playback.optimal_outcome.cost, playback.cost_above_optimal) == (
        6,
        4,
        2,
    )


@pytest.mark.parametrize(
    "step",
    [
        (events.VISIT, 99, NO_CELL, 0),
        (events.VISIT, -2, NO_CELL, 0),
        (events.VISIT, 1, NO_CELL, 0),
        (events.VISIT, 0, 99, 0),
        (events.POP, 0, NO_CELL, 0),
    ],
)
def test_invalid_user_solver_step_is_rejected(step):
    user_solver = Solver("theirs", "Theirs", lambda *_: iter([step]), FrontierType.HIDDEN, ())
    with pytest.raises(MazeError, match="step 1 "):
        create_search_playback(user_solver, parse_maze("P#T"))
