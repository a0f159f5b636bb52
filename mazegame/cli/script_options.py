"""Resolves --script and the options that go with it."""

import os
import sys

from mazegame.cli.option_groups import (
    FileArguments,
    MazeArguments,
    ScriptArguments,
    SearchArguments,
    ShapeArguments,
    SpecArguments,
)
from mazegame.model.errors import MazeError
from mazegame.user_solver.protocol import Script

CONFLICTING_GROUPS = MazeArguments, SpecArguments, ShapeArguments, FileArguments, SearchArguments
CONFLICTING_FIELDS = "all", "demo", "quiz", "count", "limit"


def resolve_script_and_read_stdin(args: ScriptArguments) -> Script:
    """Return the script that `args` name. Raise MazeError for an option that it would ignore."""
    if args.script is None:
        raise MazeError(f"{args.list_given_flags(ScriptArguments)[0]} is for --script")
    if args.maze is not None:
        raise MazeError(f"a script has its own maze: to pass it {args.maze}, put that after --")
    flags = [flag for group in CONFLICTING_GROUPS for flag in args.list_given_flags(group)]
    flags += [f"--{name}" for name in CONFLICTING_FIELDS if name in args.given_values]
    if flags:
        raise MazeError(f"a script has its own maze and search: {flags[0]} does not apply")
    if not os.path.isfile(args.script):
        raise MazeError(f"there is no file {args.script}")
    stdin = sys.stdin.buffer.read() if args.reads_stdin else b""
    return Script(
        args.script, args.call_expression, args.cell_expression, args.script_arguments, stdin
    )
