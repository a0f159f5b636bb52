"""Runs a command in this process, with in-memory streams that can pose as a terminal."""

import shlex
import sys
from io import BytesIO, TextIOWrapper
from typing import NamedTuple
from unittest.mock import patch

from mazegame.cli.main import main


class CommandResult(NamedTuple):
    status: int
    stdout: str
    stderr: str


class MemoryStream(TextIOWrapper):
    def __init__(self, data=b"", *, is_terminal=False):
        super().__init__(BytesIO(data), "utf-8", newline="", write_through=True)
        self.is_terminal = is_terminal

    def isatty(self):
        return self.is_terminal

    @property
    def text(self):
        return self.buffer.getvalue().decode()


def run_cli(command, *paths, stdin="", terminal=False):
    stdout = MemoryStream(is_terminal=terminal)
    stderr = MemoryStream(is_terminal=terminal)
    with patch.multiple(sys, stdin=MemoryStream(stdin.encode()), stdout=stdout, stderr=stderr):
        try:
            status = main([*shlex.split(command), *map(str, paths)])
        except SystemExit as stop:  # --help and --version
            status = stop.code
    return CommandResult(status, stdout.text, stderr.text)
