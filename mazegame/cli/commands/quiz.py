"""mazegame watch --quiz"""

import os

from mazegame.cli.commands.interactive import LaunchAction
from mazegame.cli.maze_source import resolve_maze_source
from mazegame.cli.options import WatchArguments
from mazegame.cli.search_options import resolve_search_options
from mazegame.controller.visualizer.graph import validate_graph_solver_configs
from mazegame.controller.visualizer.quiz import (
    DEFAULT_QUIZ_SPEC,
    start_graph_quiz,
    start_maze_quiz,
)
from mazegame.controller.visualizer.solvers import SolverConfig, validate_solver_configs
from mazegame.formats.readers import ParseResult
from mazegame.model.errors import MazeError
from mazegame.model.quiz import validate_quiz_solver_and_maze
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.graph_analysis import select_default_graph_solver
from mazegame.model.search.named_graph import GraphInputError, NamedGraph
from mazegame.model.search.solver import Solver
from mazegame.user_solver.discovery import resolve_solvers


def create_quiz_launch_action(
    args: WatchArguments, parse_result: ParseResult | None
) -> LaunchAction:
    if args.all or args.demo or args.has_script_options:
        raise MazeError("--quiz does not go with --all, --demo or --script")
    name = "standard input" if args.maze == "-" else os.path.basename(args.maze or "")
    try:
        source = resolve_maze_source(args, DEFAULT_QUIZ_SPEC, parse_result)
    except GraphInputError as error:
        return _create_graph_quiz_action(error.graph, args, name)
    config = _resolve_quiz_solver_config(args, SOLVERS["bfs"])
    validate_quiz_solver_and_maze(config.solver, source.create_validation_stub())
    validate_solver_configs([config], source)
    return lambda app: start_maze_quiz(app, source, config.solver.name, config.options, name)


def _create_graph_quiz_action(graph: NamedGraph, args: WatchArguments, name: str) -> LaunchAction:
    config = _resolve_quiz_solver_config(args, select_default_graph_solver(graph))
    validate_quiz_solver_and_maze(config.solver, None)
    validate_graph_solver_configs(graph, [config])
    return lambda app: start_graph_quiz(app, graph, config.solver.name, config.options, name)


def _resolve_quiz_solver_config(args: WatchArguments, default_solver: Solver) -> SolverConfig:
    if args.has_heuristic_options:
        default_solver = SOLVERS["astar"]
    [solver] = resolve_solvers(args.solvers) or [default_solver]
    return SolverConfig(solver, *resolve_search_options(args, [solver]))
