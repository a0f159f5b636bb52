"""Launches the commands that open a maze on screen, asking first about an ambiguous file."""

__lazy_modules__ = ["mazegame.formats.readers"]

from functools import partial
from typing import Protocol

from mazegame.cli.commands.menu import LaunchAction, run_app
from mazegame.cli.option_groups import ScreenArguments
from mazegame.cli.output import ExitStatus
from mazegame.controller.app import App
from mazegame.formats.readers import AmbiguousMazeError, ParseResult

__all__ = ["LaunchAction", "create_launch_or_prompt_action", "run_interactive_command"]


class LaunchActionFactory[Args](Protocol):
    def __call__(self, args: Args, parse_result: ParseResult | None = None) -> LaunchAction:
        """Validate `args` and read their file, unless `parse_result` already holds its maze."""


def run_interactive_command[Args: ScreenArguments](
    args: Args, create_action: LaunchActionFactory[Args]
) -> ExitStatus:
    """Validate `args` before the terminal is opened, then run the app."""
    launch = create_launch_or_prompt_action(args, create_action)
    return run_app(launch, args.theme, ascii_only=args.ascii, is_stdin_consumed=args.reads_stdin)


def create_launch_or_prompt_action[Args](
    args: Args, create_action: LaunchActionFactory[Args]
) -> LaunchAction:
    """Return the command's action or, for an ambiguous file, one that first asks the player."""

    def prompt_for_symbol_roles(error: AmbiguousMazeError, app: App) -> None:
        from mazegame.controller.symbol_roles import SymbolRolesScreen  # slows start-up

        def launch(parse_result: ParseResult) -> None:
            create_action(args, parse_result)(app)  # a pipe cannot be read a second time

        app.push_screen(SymbolRolesScreen(app, error, launch))

    try:
        return create_action(args)
    except AmbiguousMazeError as error:
        return partial(prompt_for_symbol_roles, error)
