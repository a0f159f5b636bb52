"""The entry point: runs a command, and reports an error as one line and an exit status."""

__lazy_modules__ = ["mazegame.formats.argument_names"]

import atexit
import gc
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from mazegame.cli.output import (
    EXIT_ERROR,
    ExitStatus,
    OutputPipeClosedError,
    flush_pending_messages,
    pending_messages,
    write_stderr,
)
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.errors import MazeError

EXIT_INTERRUPTED = 130
GC_THRESHOLD = 50_000  # new objects: more than the imports create, which all live until exit


def main(argv: Sequence[str] | None = None) -> ExitStatus:
    """Run the command in `argv`, by default the process's own, and return its exit status."""
    if argv is None:
        gc.set_threshold(GC_THRESHOLD)
        atexit.register(gc.freeze)  # skips the final garbage collection
    pending_messages.clear()
    try:
        command = _load_command(sys.argv[1:] if argv is None else argv)
        if argv is None:
            gc.freeze()  # so that no later collection spends time on the imported objects
        status = command()
        flush_pending_messages()
        return status
    except MazeError as error:
        write_stderr(f"mazegame: {format_error_with_flags(error)}")
        return EXIT_ERROR
    except MemoryError:
        write_stderr("mazegame: there is not enough memory for this maze")
        return EXIT_ERROR
    except OutputPipeClosedError:
        return 0
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED


def _load_command(argv: Sequence[str]) -> Callable[[], ExitStatus]:
    """Parse `argv` and import only its command. Return a function that runs it."""
    if not argv:  # the parser would be a tenth of the menu's start-up time
        from mazegame.cli.commands.menu import run_app

        return run_app
    from mazegame.cli.options import parse_arguments

    args = parse_arguments(argv)
    module = import_module(f"mazegame.cli.commands.{args.command or 'menu'}")
    return lambda: module.run_command(args)
