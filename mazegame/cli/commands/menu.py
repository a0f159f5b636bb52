"""mazegame, with no command. The menu is also the bottom screen of every interactive command."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazegame.cli.output import EXIT_ERROR, ExitStatus, write_stderr
from mazegame.controller.app import App
from mazegame.controller.menu.main_page import MenuScreen
from mazegame.model.errors import resolve_name
from mazegame.storage.store import DataStore, get_data_directory
from mazegame.view.terminal.setup import open_terminal
from mazegame.view.themes import THEMES

if TYPE_CHECKING:
    from mazegame.cli.options import MenuArguments

# Opens the first screen of a command, above the menu.
type LaunchAction = Callable[[App], object]


def run_command(args: MenuArguments) -> ExitStatus:
    return run_app(create_launch_action(args), args.theme, ascii_only=args.ascii)


def create_launch_action(args: MenuArguments) -> LaunchAction:
    return lambda app: None


def run_app(
    launch: LaunchAction = lambda app: None,
    theme_name: str | None = None,
    *,
    ascii_only: bool = False,
    is_stdin_consumed: bool = False,
) -> ExitStatus:
    """Open the terminal and the menu, call `launch`, and return the app's exit status."""
    theme = None if theme_name is None else resolve_name(theme_name, THEMES, "theme")
    store = DataStore(get_data_directory())
    with open_terminal(is_stdin_consumed=is_stdin_consumed) as terminal:
        app = App(terminal, store, theme=theme, ascii_only=ascii_only)
        app.push_screen(MenuScreen(app))
        status = app.run(lambda: launch(app))
    if app.exit_message:
        print(app.exit_message)
    if store.last_write_error:
        write_stderr(f"mazegame: {store.last_write_error}")
        return status or EXIT_ERROR
    return status
