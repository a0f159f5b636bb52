"""mazegame watch"""

from mazegame.cli.commands.graph_screen import create_graph_launch_action
from mazegame.cli.commands.interactive import LaunchAction, run_interactive_command
from mazegame.cli.commands.quiz import create_quiz_launch_action
from mazegame.cli.maze_source import resolve_maze_source
from mazegame.cli.options import WatchArguments
from mazegame.cli.output import ExitStatus
from mazegame.cli.script_options import resolve_script_and_read_stdin
from mazegame.cli.search_options import resolve_search_options
from mazegame.controller.visualizer.script import ScriptScreen
from mazegame.controller.visualizer.solvers import SolverConfig, validate_solver_configs
from mazegame.controller.visualizer.watch import start_watch
from mazegame.formats.readers import ParseResult
from mazegame.model.errors import MazeError
from mazegame.model.generation.spec import DEFAULT_SPEC, MazeSpec
from mazegame.model.search.algorithms.all_paths import ALL_PATHS
from mazegame.model.search.algorithms.backtracking import BACKTRACKING
from mazegame.model.search.algorithms.best_first import ASTAR
from mazegame.model.search.named_graph import GraphInputError
from mazegame.user_solver.discovery import UserSolver, resolve_solvers

# It fits beside source code in 80 columns, and its loops expose an incorrect search.
DEFAULT_USER_SOLVER_SPEC = MazeSpec(9, 8, seed=0, loops=70)


def run_command(args: WatchArguments) -> ExitStatus:
    return run_interactive_command(args, create_launch_action)


def create_launch_action(
    args: WatchArguments, parse_result: ParseResult | None = None
) -> LaunchAction:
    if args.has_script_options:
        script = resolve_script_and_read_stdin(args)
        return lambda app: ScriptScreen(app, script).run_script(args.search_number)
    if args.quiz:
        return create_quiz_launch_action(args, parse_result)
    default_solver = ASTAR if args.has_heuristic_options and not args.all else BACKTRACKING
    [solver] = resolve_solvers(args.solvers) or [default_solver]
    if args.all:
        if solver is not BACKTRACKING:
            raise MazeError("--all finds routes by backtracking: it takes no --solver")
        solver = ALL_PATHS
    config = SolverConfig(solver, *resolve_search_options(args, [solver]))
    fits_source_panel = isinstance(solver, UserSolver) and not args.given_generation_flags
    default_spec = DEFAULT_USER_SOLVER_SPEC if fits_source_panel else DEFAULT_SPEC
    try:
        source = resolve_maze_source(args, default_spec, parse_result)
    except GraphInputError as error:
        if args.all or args.demo:
            raise MazeError("--all and --demo are for a maze, and this is a graph") from None
        return create_graph_launch_action(error.graph, args, [solver], is_race=False)
    validate_solver_configs([config], source)
    return lambda app: start_watch(app, source, config, is_demo=args.demo)
