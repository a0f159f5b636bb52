"""How names and options are spelled on the command line.

An argument that accepts either a name or a path is rejected if it matches both.
"""

import os
import re
import sys
from typing import TYPE_CHECKING

from mazegame.model.errors import MazeError, Option
from mazegame.model.formatting import format_position

if TYPE_CHECKING:
    from mazegame.model.search.solver import Solver

# Each prefix selects the name, whatever the working directory contains.
BUILTIN_PREFIX = "builtin:"
CODE_PREFIX = "code:"
# A share code or a level code. A short file name, such as 8x8level, does not match.
CODE_PATTERN = r"[0-9]{1,4}x[0-9]{1,4}(-[0-9a-z]{1,40}|l[0-9a-z]{10,})"
FLAG_BY_KEYWORD = {"start": "--from", "target": "--to"}  # any other flag is "--" and its keyword


def convert_option_to_argv(option: Option) -> list[str]:
    """Return `option` as command-line arguments, such as ["--from", "2,5"] or ["--costs"]."""
    flag = FLAG_BY_KEYWORD.get(option.name, f"--{option.name.replace('_', '-')}")
    match option.value:
        case None | True:
            return [flag]
        case (int(row), int(column)):
            return [flag, format_position((row, column))]
        case str(text) if text.startswith("-"):  # argparse would take it for another flag
            return [f"{flag}={text}"]
        case value:
            return [flag, str(value)]


def format_command_line(words: list[str]) -> str:
    """Join `words`, quoted for this platform's shell."""
    if sys.platform != "win32":
        import shlex  # needed only for errors and reports

        return shlex.join(words)
    escaped_words = (word.replace('"', '\\"') for word in words)
    return " ".join(
        word if re.fullmatch(r"[\w.:/\\=-]+", word) else f'"{word}"' for word in escaped_words
    )


def format_error_with_flags(error: MazeError) -> str:
    """Return the message of `error` for the command line or a screen: "add --moves 8"."""
    return error.format_message(lambda option: format_command_line(convert_option_to_argv(option)))


def reject_name_if_existing_path(name: str, kind: str, prefix: str) -> None:
    """Raise MazeError if `name`, which is a valid `kind`, is also an existing path."""
    if os.path.lexists(name):
        path_kind = "directory" if os.path.isdir(name) else "file"
        raise MazeError(
            f"{name} is both a {kind} and a {path_kind}: write {prefix}{name} for the {kind},"
            f" or {os.path.join(os.curdir, name)} for the {path_kind}"
        )


def add_prefix_if_existing_path(name: str, prefix: str) -> str:
    """Return `name` as an argument, with `prefix` only if it would be ambiguous without."""
    return prefix + name if os.path.lexists(name) else name


def find_builtin_solver(argument: str) -> Solver | None:
    """Return the built-in solver that `argument` names, or None if it may only be a path."""
    from mazegame.model.search.selection import get_solver_by_name

    if argument.startswith(BUILTIN_PREFIX):
        return get_solver_by_name(argument.removeprefix(BUILTIN_PREFIX))
    try:
        solver = get_solver_by_name(argument)
    except MazeError:
        return None
    reject_name_if_existing_path(argument, "built-in solver", BUILTIN_PREFIX)
    return solver


def find_maze_code_in_argument(argument: str) -> str | None:
    """Return the share code or level code in `argument`, or None if `argument` is a path."""
    if argument.startswith(CODE_PREFIX):
        return argument.removeprefix(CODE_PREFIX)
    if not re.fullmatch(CODE_PATTERN, argument.strip().lower()):
        return None
    from mazegame.model.generation.source import decode_share_or_level_code  # slows start-up

    try:
        decode_share_or_level_code(argument)
    except MazeError:
        # A file such as 10x10-easy matches the pattern but fails the checksum.
        return None if os.path.lexists(argument) else argument
    reject_name_if_existing_path(argument, "share code", CODE_PREFIX)
    return argument
