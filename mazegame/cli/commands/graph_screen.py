"""Opens a graph file for `watch` and `race`."""

from collections.abc import Sequence

from mazegame.cli.commands.interactive import LaunchAction
from mazegame.cli.option_groups import SearchArguments
from mazegame.cli.output import pending_messages
from mazegame.cli.search_options import resolve_search_options
from mazegame.controller.visualizer.graph import (
    create_default_graph_solver_configs,
    start_graph_search,
    validate_graph_solver_configs,
)
from mazegame.controller.visualizer.solvers import SolverConfig
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.solver import SolverProtocol


def create_graph_launch_action(
    graph: NamedGraph, args: SearchArguments, solvers: Sequence[SolverProtocol], *, is_race: bool
) -> LaunchAction:
    """Return the action that shows `graph`. `solvers` apply only if `args` selected them."""
    if not (args.solvers or args.has_heuristic_options):
        solvers = [
            config.solver for config in create_default_graph_solver_configs(graph, is_race=is_race)
        ]
    configs = list(map(SolverConfig, solvers, resolve_search_options(args, solvers), strict=True))
    validate_graph_solver_configs(graph, configs)
    pending_messages.append(f"Read {graph}")
    return lambda app: start_graph_search(app, graph, configs)
