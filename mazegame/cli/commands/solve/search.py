"""Prepares the search that `solve` runs."""

from collections.abc import Callable
from functools import partial

from mazegame.cli.commands.solve.report import PreparedSearch
from mazegame.cli.maze_source import build_stub_maze_if_generated, validate_moves_before_generating
from mazegame.cli.options import SolveArguments
from mazegame.cli.search_options import resolve_search_options
from mazegame.formats.argument_names import find_builtin_solver
from mazegame.model.grid.maze import Maze
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import select_optimal_solver, validate_solver_supports_maze
from mazegame.model.search.solver import Solver


def create_search_factory(args: SolveArguments) -> Callable[[Maze], PreparedSearch]:
    """Return a function that prepares the search of a maze. `args` are validated now."""
    if has_user_solver(args):
        # Imported here, because subprocess and threading are slow to import.
        from mazegame.cli.commands.solve.user_search import create_user_search_factory

        return create_user_search_factory(args)
    solver = find_named_or_implied_solver(args)
    [options] = resolve_search_options(args, [solver or SOLVERS["bfs"]])
    validate_moves_before_generating(args, args.moves)
    if solver and (stub := build_stub_maze_if_generated(args)):
        validate_solver_supports_maze(solver, stub, options)
    return partial(_prepare_builtin_search, solver, options)


def has_user_solver(args: SolveArguments) -> bool:
    return any(solver.is_program or not find_builtin_solver(solver.text) for solver in args.solvers)


def find_named_or_implied_solver(args: SolveArguments) -> Solver | None:
    """Return the built-in solver that `args` name or imply, or None if the input decides."""
    if args.solvers:
        return find_builtin_solver(args.solvers[0].text)
    return SOLVERS["astar"] if args.has_heuristic_options else None


def _prepare_builtin_search(
    solver: Solver | None, options: SearchOptions, maze: Maze
) -> PreparedSearch:
    problem = create_maze_problem(maze, options)
    solver = solver or select_optimal_solver(maze, options)
    validate_solver_supports_maze(solver, maze, options)
    return PreparedSearch(maze, solver, problem)
