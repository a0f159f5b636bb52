"""Parsers from the text of an option to its value."""

import re
from collections.abc import Callable, Collection
from math import inf, nan
from typing import NamedTuple

from mazegame.cli.parser import InvalidValueError
from mazegame.model.errors import MazeError, resolve_name
from mazegame.model.grid.maze import Position


class SolverArgument(NamedTuple):
    """The value of --solver (a name, a file or a directory) or of --program (a command)."""

    text: str
    is_program: bool = False


def create_choice_parser(names: Collection[str], kind: str) -> Callable[[str], str]:
    return lambda name: resolve_name(name, names, kind)


def create_positive_int_parser(maximum: float = inf) -> Callable[[str], int]:
    def parse_positive_int(text: str) -> int:
        if re.fullmatch(r"\d{1,15}", text) and 1 <= int(text) <= maximum:
            return int(text)
        upper_bound = "" if maximum == inf else f" to {maximum}"
        raise InvalidValueError(f"must be a whole number from 1{upper_bound}")

    return parse_positive_int


def parse_percent(text: str) -> int:
    match = re.fullmatch(r"(\d{1,9})%?", text)
    if not match or int(match[1]) > 100:
        raise InvalidValueError("must be a whole percentage from 0 to 100")
    return int(match[1])


def parse_endpoint(text: str) -> Position | str:
    """Return a position, or the symbol that marks one in a file, or the name of a graph's node."""
    if match := re.fullmatch(r"[(\[]?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[)\]]?", text):
        return int(match[1]), int(match[2])
    if re.fullmatch(r"[^\s,]+|,", text) or any(map(str.isalpha, text)):
        return text
    raise InvalidValueError("takes ROW,COL, like 0,3, or a symbol or a node in the file")


def parse_non_empty(text: str) -> str:
    if not text:
        raise InvalidValueError("needs at least one character")
    return text


def parse_direction_count(text: str) -> int:
    if text not in ("4", "8"):
        raise InvalidValueError("must be 4 or 8")
    return int(text)


def parse_weight(text: str) -> float:
    if not 0 <= (weight := _parse_float_or_nan(text)) < inf:
        raise InvalidValueError("must be a number, 0 or more")
    return weight


def parse_seconds(text: str) -> float:
    if not 0 < (seconds := _parse_float_or_nan(text)) < inf:
        raise InvalidValueError("must be a number above 0")
    return seconds


def parse_program_option(command: str) -> SolverArgument:
    if not command.strip():
        raise MazeError("--program needs a command, as in --program 'java Solver'")
    return SolverArgument(command, is_program=True)


def _parse_float_or_nan(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return nan
