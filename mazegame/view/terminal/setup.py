"""Initialization and restoration of the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mazegame.model.errors import MazeError
from mazegame.view.terminal import get_curses_install_advice

try:
    import curses
except ImportError:
    raise MazeError(f"the screens need curses: {get_curses_install_advice()}") from None

from mazegame.view.events import Console
from mazegame.view.terminal.console import CursesConsole, SignalMonitor
from mazegame.view.terminal.windows import get_console_mode

ESCAPE_DELAY_MILLISECONDS = 25


@contextmanager
def open_terminal(*, is_stdin_consumed: bool = False) -> Iterator[Console]:
    """Yield a curses console, and restore the terminal on every exit path.

    Pass `is_stdin_consumed` if a maze was piped in, so that keys are read from the terminal.
    """
    if is_stdin_consumed:
        _reopen_stdin_on_terminal()
    if not (_is_terminal(0) and _is_terminal(1)):
        raise MazeError("this needs a terminal; generate, solve, check and stats work without one")
    if sys.platform != "win32":
        _set_ncurses_env_and_check_terminfo()
    with SignalMonitor() as signals:  # first, or ncurses would exit on SIGTERM with nothing saved
        window = curses.initscr()
        try:
            yield CursesConsole(window, signals)
        finally:
            with suppress(curses.error):  # the terminal may have hung up
                curses.endwin()


def _reopen_stdin_on_terminal() -> None:
    with suppress(OSError):
        descriptor = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
        os.dup2(descriptor, 0)
        os.close(descriptor)


def _is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):  # isatty is also true for NUL
        return get_console_mode(descriptor) is not None
    return os.isatty(descriptor)


def _set_ncurses_env_and_check_terminfo() -> None:
    """Set the environment for ncurses. Raise MazeError if TERM cannot position the cursor."""
    os.environ["ESCDELAY"] = str(ESCAPE_DELAY_MILLISECONDS)
    for name in ("LINES", "COLUMNS"):  # ncurses would let these override a resize
        os.environ.pop(name, None)
    # Over ssh, terminfo often lacks a recent terminal; those are all compatible with xterm.
    for name in (os.environ.get("TERM") or "xterm-256color", "xterm-256color", "xterm"):
        with suppress(curses.error):
            curses.setupterm(name, 1)
            os.environ["TERM"] = name
            break
    else:
        raise MazeError("no terminal description was found: install the terminfo database")
    if not curses.tigetstr("cup"):
        raise MazeError(
            f"this needs a terminal that can place its cursor, which TERM={name} cannot"
        )
