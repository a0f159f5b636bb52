"""mazegame play"""

__lazy_modules__ = [
    "mazegame.controller.play.campaign",
    "mazegame.controller.play.daily",
    "mazegame.formats.campaign_directory",
    "mazegame.formats.readers",
    "mazegame.model.search.selection",
]

from datetime import date

from mazegame.cli.commands.interactive import LaunchAction, run_interactive_command
from mazegame.cli.maze_source import find_maze_path_argument, resolve_maze_source
from mazegame.cli.options import PlayArguments
from mazegame.cli.output import ExitStatus
from mazegame.controller.play import lifecycle
from mazegame.controller.play.campaign import open_campaign
from mazegame.controller.play.daily import start_daily_game
from mazegame.formats.campaign_directory import find_campaign_directory
from mazegame.formats.readers import ParseResult
from mazegame.model.errors import MazeError
from mazegame.model.game.daily import create_daily_spec
from mazegame.model.game.game import SolverChoice
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.search.options import DEFAULT_NEIGHBOR_ORDER
from mazegame.model.search.selection import get_solver_by_name

CAMPAIGN_FIELDS = {"maze", "solver", "order", "ascii", "theme"}  # the rest describe a maze


def run_command(args: PlayArguments) -> ExitStatus:
    return run_interactive_command(args, create_launch_action)


def create_launch_action(
    args: PlayArguments, parse_result: ParseResult | None = None
) -> LaunchAction:
    solver_name = get_solver_by_name(args.solver).name if args.solver else None
    solver_choice = SolverChoice(solver_name, args.order or DEFAULT_NEIGHBOR_ORDER)
    user_path = find_maze_path_argument(args)
    if user_path and (directory := find_campaign_directory(user_path)):
        if args.given_values.keys() - CAMPAIGN_FIELDS:
            raise MazeError("a campaign's levels have their own options: give only its directory")
        return lambda app: open_campaign(app, directory, solver_choice)
    source = resolve_maze_source(args, parse_result=parse_result)
    options = source.level_options
    escape = options.escape if args.goal is None else args.goal == "escape"
    source = source.with_level_options(options._replace(escape=escape, fog=options.fog or args.fog))
    if source.spec == create_daily_spec(date.today().isoformat()):
        return lambda app: start_daily_game(app, solver_choice)
    difficulty = Difficulty(args.effective_difficulty) if args.effective_difficulty else None
    return lambda app: lifecycle.start_game(app, source, solver_choice, difficulty=difficulty)
