"""Distributes --order, --moves, --heuristic and --weight among the solvers of a command."""

from collections.abc import Sequence
from itertools import cycle

from mazegame.cli.option_groups import SearchArguments
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import (
    DEFAULT_NEIGHBOR_ORDER,
    SearchOptions,
    create_search_options,
)
from mazegame.model.search.solver import SolverProtocol


def resolve_search_options(
    args: SearchArguments, solvers: Sequence[SolverProtocol]
) -> list[SearchOptions]:
    """Return the options for each of `solvers`. Raise MazeError for one that none supports."""
    if args.order:
        _require_solver_supporting_option("order", solvers)
    order = args.order or DEFAULT_NEIGHBOR_ORDER
    heuristics = _distribute_values_to_solvers("heuristic", args.heuristics, solvers)
    weights = _distribute_values_to_solvers("weight", args.weights, solvers)
    return [
        create_search_options(order, args.moves, heuristic, 1 if weight is None else weight)
        for heuristic, weight in zip(heuristics, weights, strict=True)
    ]


def _require_solver_supporting_option(option: str, solvers: Sequence[SolverProtocol]) -> None:
    if not any(option in solver.supported_options for solver in solvers):
        names = " or ".join(dict.fromkeys(solver.name for solver in solvers))
        others = ", ".join(name for name in SOLVERS if option in SOLVERS[name].supported_options)
        raise MazeError(f"--{option} means nothing to {names}: it is for {others}")


def _distribute_values_to_solvers[Value](
    option: str, values: Sequence[Value], solvers: Sequence[SolverProtocol]
) -> list[Value | None]:
    """Give a single value to every solver that supports `option`, or several to one each."""
    if values:
        _require_solver_supporting_option(option, solvers)
    supports = [option in solver.supported_options for solver in solvers]
    if len(values) not in (0, 1, sum(supports)):
        raise MazeError(
            f"--{option} is given {len(values)} times, for {format_count(sum(supports), 'solver')}"
            " that can use it: give it once for all, or once for each"
        )
    remaining = cycle(values)
    return [next(remaining, None) if is_supported else None for is_supported in supports]
