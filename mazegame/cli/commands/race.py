"""mazegame race"""

from mazegame.cli.commands.graph_screen import create_graph_launch_action
from mazegame.cli.commands.interactive import LaunchAction, run_interactive_command
from mazegame.cli.maze_source import resolve_maze_source
from mazegame.cli.options import RaceArguments
from mazegame.cli.output import ExitStatus
from mazegame.cli.search_options import resolve_search_options
from mazegame.controller.maze_specs import DEFAULT_RACE_SPEC
from mazegame.controller.visualizer import race
from mazegame.controller.visualizer.lanes import MAX_RACE_SOLVERS, MIN_RACE_SOLVERS
from mazegame.controller.visualizer.solvers import SolverConfig, validate_solver_configs
from mazegame.formats.readers import ParseResult
from mazegame.model.errors import MazeError
from mazegame.model.generation.source import GeneratedSource
from mazegame.model.search.algorithms.jump_point import JUMP_POINT
from mazegame.model.search.named_graph import GraphInputError
from mazegame.user_solver.compatibility import reads_tiles
from mazegame.user_solver.discovery import resolve_solvers


def run_command(args: RaceArguments) -> ExitStatus:
    return run_interactive_command(args, create_launch_action)


def create_launch_action(
    args: RaceArguments, parse_result: ParseResult | None = None
) -> LaunchAction:
    solvers = resolve_solvers(args.solvers) or list(race.DEFAULT_RACE_SOLVERS)
    if not MIN_RACE_SOLVERS <= len(solvers) <= MAX_RACE_SOLVERS:
        raise MazeError(f"a race takes --solver or --program two to four times, not {len(solvers)}")
    configs = list(map(SolverConfig, solvers, resolve_search_options(args, solvers), strict=True))
    needs_uniform_costs = JUMP_POINT in solvers or any(map(reads_tiles, solvers))
    default = DEFAULT_RACE_SPEC._replace(mud=0) if needs_uniform_costs else DEFAULT_RACE_SPEC
    try:
        source = resolve_maze_source(args, default, parse_result)
    except GraphInputError as error:
        return create_graph_launch_action(error.graph, args, solvers, is_race=True)
    if source.spec and not (args.given_maze_or_daily_arguments or args.given_generation_flags):
        source = GeneratedSource(
            source.spec._replace(seed=race.find_spec_where_cheapest_is_longer().seed)
        )
    validate_solver_configs(configs, source)
    return lambda app: race.start_race(app, source, configs)
