"""mazegame descent"""

from functools import partial

from mazegame.cli.commands.menu import LaunchAction, run_app
from mazegame.cli.options import DescentArguments
from mazegame.cli.output import ExitStatus
from mazegame.controller.play.descent import resume_or_start_descent, start_descent


def run_command(args: DescentArguments) -> ExitStatus:
    return run_app(create_launch_action(args), args.theme, ascii_only=args.ascii)


def create_launch_action(args: DescentArguments) -> LaunchAction:
    return resume_or_start_descent if args.seed is None else partial(start_descent, seed=args.seed)
