"""The groups of options that several commands share. Each is a section of the help."""

import os
import re
import sys
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import ClassVar

from mazegame.cli.parser import (
    Arguments,
    Field,
    Flag,
    declare_list_option,
    declare_option,
    declare_switch,
)
from mazegame.cli.values import (
    SolverArgument,
    create_choice_parser,
    create_positive_int_parser,
    parse_direction_count,
    parse_endpoint,
    parse_non_empty,
    parse_percent,
    parse_program_option,
    parse_weight,
)
from mazegame.formats.registry import FORMATS
from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.shapes import SHAPE_NAMES, Shape
from mazegame.model.generation.spec import DIFFICULTY_NAMES, MAX_PUZZLE_GRADE, parse_size
from mazegame.model.grid.maze import MAX_KEYS
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.heuristics import HEURISTICS
from mazegame.model.search.options import DEFAULT_NEIGHBOR_ORDER, validate_neighbor_order

MAX_MAZE_COUNT = 1000
PER_SOLVER_HELP = " (repeatable)"


def declare_neighbor_order_option() -> Field[str | None]:
    help = f"the order to try directions in (default: {DEFAULT_NEIGHBOR_ORDER})"
    return declare_option("--order", "DIRS", help, validate_neighbor_order)


def declare_moves_option() -> Field[int]:
    return Field(
        4, Flag("--moves", "4|8", "8 allows diagonals, in a maze of tiles", parse_direction_count)
    )


def declare_maze_count_option(help: str) -> Field[int | None]:
    return declare_option("--count", "N", help, create_positive_int_parser(MAX_MAZE_COUNT))


def declare_report_format_option(names: Collection[str]) -> Field[str | None]:
    return declare_option(
        "--format", "FORMAT", " ".join(names), create_choice_parser(names, "format")
    )


def declare_maze_format_option(command: str, *extra_names: str) -> Field[str | None]:
    names = [name for name in FORMATS if command in FORMATS[name].commands]
    names += extra_names
    help = "a format below (default: from the extension, or box)"
    return declare_option("--format", "FORMAT", help, create_choice_parser(names, "format"), names)


def declare_solver_options(
    help: str, *, is_repeatable: bool = False
) -> Field[Sequence[SolverArgument]]:
    return declare_list_option(
        Flag("--solver", "NAME", help, SolverArgument, SOLVERS),
        Flag("--program", "COMMAND", "your own solver in any language", parse_program_option),
        is_repeatable=is_repeatable,
    )


def _declare_heuristic_option(*, is_repeatable: bool) -> Field[Sequence[str]]:
    help = "the estimate h of the remaining cost" + (PER_SOLVER_HELP if is_repeatable else "")
    parse = create_choice_parser(HEURISTICS, "heuristic")
    flag = Flag("--heuristic", "NAME", help, parse, HEURISTICS)
    return declare_list_option(flag, is_repeatable=is_repeatable)


def _declare_weight_option(*, is_repeatable: bool) -> Field[Sequence[float]]:
    help = "multiply h by W, so that f = g + W * h" + (PER_SOLVER_HELP if is_repeatable else "")
    return declare_list_option(
        Flag("--weight", "W", help, parse_weight), is_repeatable=is_repeatable
    )


class ScreenArguments(Arguments):
    group_title = "appearance"
    ascii = declare_switch("--ascii", "draw with + - | and no other symbols")
    theme = declare_option("--theme", "NAME", "default, contrast, garden or retro", str)


class SpecArguments(Arguments):
    """Any of these conflicts with MAZE and --daily."""

    group_title = "generating a maze"
    size = declare_option(
        "--size", "WxH", "2x2 to 4096x4096 cells, or small, medium, large or huge", parse_size
    )
    seed = declare_option("--seed", "TEXT", "the same seed and options give the same maze", str)
    generator = declare_option(
        "--generator",
        "NAME",
        "how the maze is made (default: backtracker)",
        create_choice_parser(GENERATORS, "generator"),
        GENERATORS,
    )
    loops = declare_option("--loops", "PERCENT", "open this percentage of dead ends", parse_percent)
    mud = declare_option(
        "--mud", "PERCENT", "make this percentage of cells mud, which costs 5", parse_percent
    )
    keys = declare_option(
        "--keys",
        "N",
        f"add 1 to {MAX_KEYS} doors, and their keys",
        create_positive_int_parser(MAX_KEYS),
    )
    minotaur = declare_switch(
        "--minotaur", "add the Minotaur, who takes two steps for each of yours"
    )
    difficulty = declare_option(
        "--difficulty",
        "LEVEL",
        "easy, normal or hard: how many decisions the path has",
        create_choice_parser(DIFFICULTY_NAMES, "difficulty"),
    )
    puzzle = declare_option(
        "--puzzle",
        "GRADE",
        f"a small Minotaur puzzle, of grade 1 to {MAX_PUZZLE_GRADE}",
        create_positive_int_parser(MAX_PUZZLE_GRADE),
    )


class ShapeArguments(Arguments):
    """Any of these conflicts with MAZE and --daily."""

    group_title = "shaping a maze"
    shape = declare_option(
        "--shape",
        "NAME|FILE",
        f"{', '.join(SHAPE_NAMES)}, or a silhouette",
        parse_non_empty,
    )
    shape_text = declare_option("--shape-text", "TEXT", "the maze spells this text", str)
    gaps = declare_switch("--gaps", "open the outer wall at the start and the target")


class FileArguments(Arguments):
    group_title = "reading a file"
    wall = declare_option(
        "--wall", "CHARS", "the symbols, or a picture's colours, that are wall", parse_non_empty
    )
    costs = declare_switch("--costs", "the digits 1 to 9 are costs, and 0 is wall")


class MazeArguments(SpecArguments, ShapeArguments, FileArguments):
    group_title = "choosing a maze"
    default_difficulty: ClassVar[str | None] = None  # used if nothing determines the seed
    maze = declare_option("", "MAZE", "a file, - for standard input, or a share or level code", str)
    daily = declare_switch("--daily", "today's puzzle, the same for everyone")
    start = declare_option(
        "--from",
        "ROW,COL",
        "the start: a position from 0, a symbol or a graph's node",
        parse_endpoint,
    )
    target = declare_option("--to", "ROW,COL", "the target, likewise", parse_endpoint)

    @property
    def given_generation_flags(self) -> list[str]:
        return self.list_given_flags(SpecArguments) + self.list_given_flags(ShapeArguments)

    @property
    def given_maze_or_daily_arguments(self) -> list[str]:
        """The given arguments that each determine the maze completely."""
        names = [] if self.maze is None else [self.maze]
        return [*names, "--daily"] if self.daily else names

    @property
    def reads_stdin(self) -> bool:
        return self.maze == "-"

    @property
    def has_random_seed(self) -> bool:
        return self.seed is None and not self.given_maze_or_daily_arguments

    @property
    def possible_input_paths(self) -> list[str]:
        """The arguments that may name a file that the command reads."""
        return [name for name in (self.maze, self.shape) if name is not None]

    @property
    def effective_difficulty(self) -> str | None:
        has_default = self.has_random_seed and not self.puzzle
        return self.difficulty or (self.default_difficulty if has_default else None)

    @cached_property
    def resolved_shape(self) -> Shape | None:
        """The shape of --shape or --shape-text. It is cached, since a pipe can be read once."""
        if self.shape is None and self.shape_text is None:
            return None
        from mazegame.formats.shape_files import resolve_shape  # slows start-up

        return resolve_shape(self.shape, self.shape_text)


class SearchArguments(MazeArguments):
    group_title = "searching"
    solvers = declare_solver_options("a name below, or FILE.py (default: backtracking)")
    order = declare_neighbor_order_option()
    moves = declare_moves_option()
    heuristics = _declare_heuristic_option(is_repeatable=False)
    weights = _declare_weight_option(is_repeatable=False)

    @property
    def has_heuristic_options(self) -> bool:
        return bool(self.heuristics or self.weights)

    @property
    def possible_input_paths(self) -> list[str]:
        return [*super().possible_input_paths, *(solver.text for solver in self.solvers)]


class ScriptArguments(MazeArguments):
    group_title = "running a script that has its own maze"
    script = declare_option(
        "--script",
        "FILE.py",
        "run it unmodified, with the arguments that follow --",
        parse_non_empty,
    )
    call_expression = declare_option(
        "--call", "EXPRESSION", "evaluate this after the script, to start a search", parse_non_empty
    )
    cell_expression = declare_option(
        "--cell", "EXPRESSION", "the script's current cell, such as 'i, j'", parse_non_empty
    )
    search_number = declare_option(
        "--search", "N", "which of its searches (default: the last)", create_positive_int_parser()
    )
    script_arguments = Field[Sequence[str]](())  # the words after --

    @property
    def has_script_options(self) -> bool:
        return bool(self.list_given_flags(ScriptArguments))

    @property
    def reads_stdin(self) -> bool:
        """Whether MAZE is -, or standard input is redirected and the script has code to read it."""
        if self.script is None or sys.stdin is None or sys.stdin.isatty():
            return super().reads_stdin
        try:
            with open(self.script, "rb") as file:
                return bool(re.search(rb"\binput\(|\bstdin\b", file.read()))
        except OSError as error:
            raise MazeError(f"cannot read {self.script}: {error.strerror}") from None

    @property
    def possible_input_paths(self) -> list[str]:
        return [*super().possible_input_paths, *filter(None, [self.script]), *self.script_arguments]


class MultiSearchArguments(SearchArguments):
    heuristics = _declare_heuristic_option(is_repeatable=True)
    weights = _declare_weight_option(is_repeatable=True)


class SheetArguments(MazeArguments):
    group_title = "PDF sheets"
    count = declare_maze_count_option("the number of different mazes (default: 1)")
    per_page = declare_option(
        "--per-page",
        "1|2|4|6",
        "the mazes on each page (default: 1)",
        create_choice_parser(("1", "2", "4", "6"), "number of mazes for a page"),
    )
    paper = declare_option(
        "--paper",
        "a4|letter",
        "the page size (default: a4)",
        create_choice_parser(("a4", "letter"), "paper"),
    )


class OutputArguments(SheetArguments):
    group_title = "output"
    format = declare_maze_format_option("generate")
    output = declare_option(
        "-o --output", "FILE", "write a file in place of standard output", parse_non_empty
    )

    @property
    def output_path(self) -> str | None:
        """The file to write, or None for standard output."""
        return None if self.output in ("-", "/dev/stdout") else self.output

    @property
    def output_extension(self) -> str:
        """The extension of `output_path` in lower case, such as ".pdf"."""
        return os.path.splitext(self.output_path or "")[1].lower()
