"""Prepares the search that `solve` runs with a user's solver."""

from collections.abc import Callable

from mazegame.cli.commands.solve.report import PreparedSearch, UserSolverFailure
from mazegame.cli.maze_source import build_stub_maze_if_generated
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import run_with_progress
from mazegame.cli.search_options import resolve_search_options
from mazegame.model.grid.maze import Maze
from mazegame.model.search.problem import create_maze_problem
from mazegame.user_solver.compatibility import adapt_maze_to_solvers
from mazegame.user_solver.discovery import UserSolver, resolve_solvers
from mazegame.user_solver.session import run_and_grade_user_solver_job


def create_user_search_factory(args: SolveArguments) -> Callable[[Maze], PreparedSearch]:
    [solver] = resolve_solvers(args.solvers)
    assert isinstance(solver, UserSolver)
    [options] = resolve_search_options(args, [solver])
    if stub := build_stub_maze_if_generated(args):
        # Raises MazeError before the maze is generated.
        create_maze_problem(adapt_maze_to_solvers([solver], stub), options)

    def record_user_search(maze: Maze) -> PreparedSearch:
        maze = adapt_maze_to_solvers([solver], maze)
        recording = run_with_progress(
            run_and_grade_user_solver_job(solver, maze, options, capture_snapshots=False), "Solving"
        )
        problem = create_maze_problem(maze, options)
        failure = UserSolverFailure.from_recording(recording)
        note = "" if failure else recording.explanation
        return PreparedSearch(maze, recording.replay_solver, problem, failure, note)

    return record_user_search
