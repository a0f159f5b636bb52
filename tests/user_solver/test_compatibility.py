import pytest

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.problem import create_maze_problem
from mazegame.user_solver.compatibility import adapt_maze_to_solvers, encode_program_input
from mazegame.user_solver.discovery import UserSolver
from tests.support.mazes import generate_maze, generate_random_maze, parse_maze

FILE = UserSolver("mine.py", "mine.py")
PROGRAM = UserSolver("./p", "./p", is_program=True)


def count_fewest_steps(maze):
    return run_job(solve_job(SOLVERS["bfs"], create_maze_problem(maze))).step_count


def test_program_input_has_a_header_and_rows():
    assert encode_program_input(parse_maze(".P# ~.T")) == b"2 3\n0 1 1 2\n0 0 1\n0 0 0\n"


def test_conversion_to_tiles_doubles_the_path_length():
    thin_mazes = [maze for maze in map(generate_random_maze, range(80)) if not maze.is_tiled]
    for maze in thin_mazes:
        maze.targets = maze.targets[:1]
        steps = count_fewest_steps(maze)
        assert count_fewest_steps(adapt_maze_to_solvers([PROGRAM], maze)) == (steps and 2 * steps)
    assert None in map(count_fewest_steps, thin_mazes)


def test_only_a_program_needs_tiles():
    maze = generate_maze(4, 3)
    assert adapt_maze_to_solvers([FILE, SOLVERS["bfs"]], maze) is maze


@pytest.mark.parametrize(
    ("solver", "maze", "expected_text"),
    [
        (FILE, parse_maze("P.T ..M"), "Minotaur"),
        (FILE, parse_maze("PxXT"), "keys"),
        (FILE, parse_maze("PTE", escape=True), "escape"),
        (FILE, parse_maze("TPT"), "has 2"),
        (PROGRAM, parse_maze("Pa#bT", portals=["ab"]), "portals"),
    ],
)
def test_unsupported_feature_is_rejected(solver, maze, expected_text):
    with pytest.raises(MazeError, match=expected_text):
        adapt_maze_to_solvers([solver], maze)


def test_size_limit_applies_after_conversion_to_tiles():
    maze = Maze(1025, 1024)
    maze.targets = (1,)
    assert adapt_maze_to_solvers([FILE], maze) is maze
    with pytest.raises(MazeError, match="limit"):
        adapt_maze_to_solvers([PROGRAM], maze)
