"""Every row of the table of pieces works in the editor, on the screen, in files and in solvers."""

from random import Random

import pytest

from mazegame.formats.native_json import compute_fingerprint
from mazegame.model.editor import MazeEditor, create_blank_maze
from mazegame.model.grid.pieces import PIECE_TYPES, list_piece_types_in_maze
from mazegame.model.jobs import run_job
from mazegame.model.rules import (
    create_initial_state,
    is_won,
    iter_transitions_along_path,
    needs_state_search,
)
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import find_optimal_path_job, solve_job
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.storage.seen_mazes import has_seen_maze, record_maze_view
from mazegame.storage.store import DataStore
from mazegame.user_solver.discovery import resolve_solvers
from mazegame.view.maze.markers import create_non_player_markers
from tests.support.formats import parse_contents, serialize_maze
from tests.support.mazes import generate_maze

pytestmark = pytest.mark.parametrize(
    "piece_type", PIECE_TYPES, ids=lambda piece_type: piece_type.json_field
)


def add_random_piece(maze, piece_type, seed):
    cells = [cell for cell in range(len(maze)) if cell not in maze.endpoint_letters]
    piece_type.set_placements(maze, [tuple(Random(seed).sample(cells, len(piece_type.parts)))])


def test_piece_is_placed_marked_exported_and_removed(piece_type):
    editor = MazeEditor(create_blank_maze(4, 3))
    cells = range(1, 1 + len(piece_type.parts))
    editor.add_piece(piece_type, *cells)
    assert list_piece_types_in_maze(editor.maze) == [piece_type]
    assert {marker.cell for marker in create_non_player_markers(editor.maze)} == {*cells, 11}
    for format_name in ("json", "box", "blocks", "code"):
        assert parse_contents(serialize_maze(editor.maze, format_name)) == editor.maze
    editor.remove_piece(piece_type, 1)
    assert editor.maze == create_blank_maze(4, 3)


def test_piece_makes_a_different_maze_for_records(piece_type, home):
    maze = generate_maze(4, 4)
    store = DataStore(str(home))
    record_maze_view(store, maze)
    fingerprint = compute_fingerprint(maze)
    add_random_piece(maze, piece_type, 0)
    assert compute_fingerprint(maze) != fingerprint
    assert not has_seen_maze(store, maze, None)


def test_every_solver_obeys_or_refuses_the_piece(piece_type):
    for seed in range(20):
        maze = generate_maze(4, 3, seed, loops=100)
        add_random_piece(maze, piece_type, seed)
        is_solvable = run_job(find_optimal_path_job(maze)) is not None
        for solver in SOLVERS.values():
            if solver.is_slow or solver.find_incompatibility(maze):
                continue
            if path := run_job(solve_job(solver, create_maze_problem(maze))).path:
                *_, last_turn = iter_transitions_along_path(maze, create_initial_state(maze), path)
                assert is_won(maze, last_turn.state), (seed, solver.name)
            else:
                assert not is_solvable or solver.guarantee is PathGuarantee.NONE, (
                    seed,
                    solver.name,
                )


def test_user_solver_refuses_a_piece_that_needs_a_state_search(piece_type, tmp_path):
    path = tmp_path / "solver.py"
    path.write_text("def solve(maze, start, target): pass")
    [solver] = resolve_solvers([(str(path), False)])
    maze = generate_maze(4, 4)
    add_random_piece(maze, piece_type, 0)
    assert solver.find_incompatibility(maze) or not needs_state_search(maze)
