"""Resolves the text of --program to the arguments of `subprocess.Popen`."""

import os
import re
import shlex
import sys
from shutil import which

from mazegame.formats.paths import make_absolute
from mazegame.model.errors import MazeError

_WINDOWS_EXECUTABLE = re.compile(r'(?:"[^"]*"|[^\s"])*')
_WINDOWS_ESCAPE = re.compile(r'\\[\\"]')


def resolve_command(command: str) -> str | list[str]:
    """Return Popen's `args` for `command`. Raise MazeError if it cannot be run.

    A Windows program parses its own command line, so there the arguments are passed verbatim.
    """
    try:
        words = (
            _split_windows_executable(command) if sys.platform == "win32" else shlex.split(command)
        )
    except ValueError:
        raise MazeError(f"--program {command}: a quotation mark is not closed") from None
    if not words or not words[0]:
        raise MazeError("--program needs a command, such as './solver' or 'java Solver'")
    executable = _find_executable(words[0])
    if sys.platform == "win32":
        # CreateProcess appends only .exe, so a .bat or .cmd needs its resolved path.
        return f'"{make_absolute(executable)}"{words[1]}'
    return words


def _split_windows_executable(command: str) -> list[str]:
    """Return the unquoted first word of a Windows command line, and the unparsed remainder."""
    command = command.strip()
    if _WINDOWS_ESCAPE.sub("", command).count('"') % 2:
        raise ValueError(f"unbalanced quotation marks in {command!r}")
    match = _WINDOWS_EXECUTABLE.match(command)
    assert match
    return [match[0].replace('"', ""), command[match.end() :]]


def _find_executable(name: str) -> str:
    executable, local_executable = which(name), which(os.path.join(os.curdir, name))
    if executable and local_executable and not os.path.samefile(executable, local_executable):
        raise MazeError(
            f"--program: {name} is both {executable} and {local_executable}: write one of those"
        )
    if executable:
        return executable
    if local_executable:
        raise MazeError(f"--program: write ./{name} for a program in this directory")
    if not os.path.isfile(name):
        raise MazeError(f"--program: there is no command {name}")
    raise MazeError(f"--program: {name} cannot be run: compile it, or put its interpreter first")
