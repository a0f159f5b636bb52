"""Pairs a solver with each maze that it supports, and with the result expected of it."""

from collections.abc import Iterator
from typing import NamedTuple

from mazegame.cli.commands.check.case import CheckCase
from mazegame.cli.commands.check.mazes import NamedMaze, load_standard_maze
from mazegame.cli.options import CheckArguments
from mazegame.cli.output import pending_messages
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.grid.maze import Maze
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import find_diagonal_move_incompatibility
from mazegame.model.search.solver import PathGuarantee, Solver
from mazegame.user_solver.compatibility import adapt_maze_to_solvers, reads_tiles
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.graph_runs import find_solver_incompatibility
from mazegame.user_solver.standard_mazes import STANDARD_GRAPHS, get_standard_maze_descriptions
from mazegame.user_solver.visit_order import ReferenceSolver


class NamedCase(NamedTuple):
    named_maze: NamedMaze
    case: CheckCase


def plan_cases_for_solver(
    solver: Solver | UserSolver,
    options: SearchOptions,
    reference: ReferenceSolver | None,
    mazes: list[NamedMaze] | None,
    args: CheckArguments,
) -> list[NamedCase]:
    """Return a case for each of `mazes` that `solver` supports. None selects the standard set.

    Queue a message about the others. Raise MazeError if it supports none, unless it is an informed
    default solver.
    """
    guarantee = _resolve_guarantee(solver, options, reference, args.expect)
    cases = []
    errors = []
    for named_maze in mazes or _iter_standard_mazes(solver, reference, guarantee, args.moves):
        space = named_maze.space
        case = CheckCase(
            solver, options, space, guarantee, reference, args.exact, args.seconds, mazes is None
        )
        error = _find_incompatibility(case)
        if not error:
            if isinstance(space, Maze):
                case = case._replace(space=adapt_maze_to_solvers([solver], space))
            cases.append(NamedCase(named_maze, case))
        elif case.is_optional:
            continue
        elif _is_unsupported_due_to_grid_input(case):
            # One student's choice must neither stop the grading of a class nor lower a total.
            reason = f"{format_error_with_flags(error)}."
            cases.append(NamedCase(named_maze, case._replace(skip_reason=reason)))
        elif _needs_costs_solver_cannot_read(case):
            raise error  # the other mazes would not test the guarantee
        else:
            errors.append(error)
    # A default solver that needs a heuristic is skipped on a graph without one.
    if not cases and (args.solvers or not (isinstance(solver, Solver) and solver.is_informed)):
        raise errors[0]
    if errors:
        reason = format_error_with_flags(errors[0])
        pending_messages.append(
            f"{solver.name} skips {format_count(len(errors), 'maze')}: {reason}."
        )
    return cases


def _iter_standard_mazes(
    solver: Solver | UserSolver,
    reference: ReferenceSolver | None,
    guarantee: PathGuarantee,
    moves: int,
) -> Iterator[NamedMaze]:
    needs_uniform_costs = any(
        isinstance(algorithm, Solver) and algorithm.needs_uniform_grid
        for algorithm in (solver, reference and reference.solver)
    )
    features = get_standard_maze_descriptions(
        moves, has_costs=not (reads_tiles(solver) or needs_uniform_costs)
    )
    if isinstance(solver, UserSolver) and guarantee is PathGuarantee.CHEAPEST:
        features = features | STANDARD_GRAPHS
    return (load_standard_maze(name, feature) for name, feature in features.items())


def _resolve_guarantee(
    solver: Solver | UserSolver,
    options: SearchOptions,
    reference: ReferenceSolver | None,
    expect: str | None,
) -> PathGuarantee:
    if expect:
        return PathGuarantee(expect)
    if reference:
        return reference.solver.get_effective_guarantee(reference.options)
    return solver.get_effective_guarantee(options)


def _is_unsupported_due_to_grid_input(case: CheckCase) -> bool:
    """Return whether the solver takes a grid, and `solve(maze)` could have run `case`."""
    solver = case.solver
    return (
        isinstance(solver, UserSolver)
        and solver.takes_grid
        and not _find_incompatibility(case._replace(solver=solver._replace(grid_type=None)))
    )


def _needs_costs_solver_cannot_read(case: CheckCase) -> bool:
    has_mud = isinstance(case.space, Maze) and case.space.has_mud
    return reads_tiles(case.solver) and case.guarantee is PathGuarantee.CHEAPEST and has_mud


def _find_incompatibility(case: CheckCase) -> MazeError | None:
    solver, maze = case.solver, case.space
    if isinstance(maze, NamedGraph):
        return _find_graph_incompatibility(case, maze)
    if _needs_costs_solver_cannot_read(case):
        return MazeError(
            f"{solver.name} reads only floor and wall, so it cannot find the cheapest path"
            " through mud: use --expect fewest"
        )
    error = solver.find_incompatibility(maze, case.options)
    if case.reference:
        error = error or case.reference.solver.find_incompatibility(maze, case.reference.options)
    return error or find_diagonal_move_incompatibility(
        adapt_maze_to_solvers([solver], maze), case.options
    )


def _find_graph_incompatibility(case: CheckCase, graph: NamedGraph) -> MazeError | None:
    for solver, options in filter(None, ((case.solver, case.options), case.reference)):
        try:
            create_graph_problem(graph, options)
        except MazeError as options_error:
            return options_error
        if error := find_solver_incompatibility(solver, graph):
            return error
    return None
