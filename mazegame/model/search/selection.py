"""Select a solver by name, by optimality or by cycling, and validate the selection."""

from collections.abc import Sequence

from mazegame.model.errors import MazeError, resolve_name
from mazegame.model.grid.maze import Maze
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.solver import Solver, SolverProtocol

# Above these cell counts, Tab and the demo skip the inherently slow algorithms.
MAX_SLOW_SOLVER_CELLS = 1200
MAX_SLOW_SOLVER_CELLS_WITH_MINOTAUR = 100


def get_solver_by_name(name: object) -> Solver:
    return SOLVERS[resolve_name(name, SOLVERS, "solver")]


def select_optimal_solver(
    maze: Maze | None, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> Solver:
    """Return the simplest solver that finds a cheapest path in `maze` and obeys `options`."""
    if options.heuristic is not None or options.weight != 1:
        return SOLVERS["astar"]
    return SOLVERS["dijkstra" if maze is None or maze.has_mud or options.moves == 8 else "bfs"]


def validate_solver_supports_maze(
    solver: Solver, maze: Maze | None, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> None:
    """Raise MazeError if `solver` cannot search `maze`, which is None for a graph."""
    if error := solver.find_incompatibility(maze, options):
        raise error


def validate_options_supported(solvers: Sequence[SolverProtocol], options: SearchOptions) -> None:
    """Raise MazeError if `options` sets a field that none of `solvers` obeys."""
    if options == DEFAULT_SEARCH_OPTIONS:
        return
    for field in ("order", "heuristic", "weight"):
        is_set = getattr(options, field) != getattr(DEFAULT_SEARCH_OPTIONS, field)
        if is_set and not any(field in solver.supported_options for solver in solvers):
            given = " or ".join(dict.fromkeys(solver.name for solver in solvers))
            supporting = ", ".join(
                name for name, solver in SOLVERS.items() if field in solver.supported_options
            )
            raise MazeError(f"the {field} means nothing to {given}: it is for {supporting}")


def get_next_suitable_solver(
    current: Solver, maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS, direction: int = 1
) -> Solver:
    """Return the suitable solver after `current`, or before it if `direction` is -1."""
    solvers = list(SOLVERS.values())[::direction]
    index = solvers.index(current) + 1
    return next(
        solver
        for solver in solvers[index:] + solvers
        if is_solver_compatible_and_fast(solver, maze, options)
    )


def is_solver_compatible_and_fast(
    solver: SolverProtocol, maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> bool:
    """Return whether `solver` can search `maze`, and fast enough to be offered by default."""
    limit = MAX_SLOW_SOLVER_CELLS if maze.minotaur is None else MAX_SLOW_SOLVER_CELLS_WITH_MINOTAUR
    is_too_slow = solver.is_slow and len(maze) > limit
    return not is_too_slow and not solver.find_incompatibility(maze, options)
