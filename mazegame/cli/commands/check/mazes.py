"""The mazes and graphs that `check` uses, each with the arguments that select it in a command."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazegame.cli.maze_source import create_sources_with_derived_seeds, resolve_maze_source
from mazegame.cli.options import CheckArguments
from mazegame.cli.output import pending_messages, run_with_progress
from mazegame.formats.argument_names import (
    BUILTIN_PREFIX,
    CODE_PREFIX,
    add_prefix_if_existing_path,
    convert_option_to_argv,
    find_maze_code_in_argument,
)
from mazegame.formats.readers import read_maze_file
from mazegame.model.errors import MazeError, Option, SizeLimitError
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.source import MazeSource
from mazegame.model.grid.level_code import (
    decode_level_code,
    encode_level_code,
    has_level_code_format,
)
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job, run_job
from mazegame.model.search.named_graph import GraphInputError
from mazegame.model.search.search_space import SearchSpace
from mazegame.user_solver.standard_mazes import BUILTIN_FILES

DEFAULT_MAZE_COUNT = 10
NON_MAZE_PATTERNS = (".*", "*.py", "*.md", "campaign.json")  # in a directory of mazes


class NamedMaze(NamedTuple):
    name: str
    space: SearchSpace
    parse_flags: tuple[str, ...] = ()  # those that a file was read with
    feature: str = ""  # what a standard maze tests
    is_file: bool = False
    is_numbered: bool = False  # generated, in a shape that no share code holds

    def format_cli_maze_argument(self) -> str:
        """Return the MAZE argument that selects this maze in the working directory, or ""."""
        if self.is_numbered:
            assert isinstance(self.space, Maze)
            try:
                return encode_level_code(self.space)
            except SizeLimitError:
                return ""
        if self.is_file:
            return self.name
        return add_prefix_if_existing_path(
            self.name, BUILTIN_PREFIX if self.name in BUILTIN_FILES else CODE_PREFIX
        )


type Validator = Callable[[NamedMaze], object]  # raises MazeError


def load_chosen_mazes(args: CheckArguments, validate: Validator) -> list[NamedMaze] | None:
    """Return the mazes that `args` choose, or None for the standard set.

    Before any is generated, `validate` is called with a stub of them.
    """
    if args.count is None and args.given_maze_or_daily_arguments:
        all_args = _split_arguments_by_maze(args)
        # One of several mazes that a solver does not support is skipped, not refused.
        return [
            _load_maze(maze_args, validate if len(all_args) == 1 else None)
            for maze_args in all_args
        ]
    if not (args.count or args.given_generation_flags or _list_maze_parsing_arguments(args)):
        return None
    default_count = DEFAULT_MAZE_COUNT if args.seed is None else 1
    return _generate_mazes(
        create_sources_with_derived_seeds(args, args.count or default_count), validate
    )


@cache
def load_standard_maze(name: str, feature: str) -> NamedMaze:
    space: SearchSpace
    if name in BUILTIN_FILES:
        try:
            space = read_maze_file(BUILTIN_FILES[name]).maze
        except GraphInputError as error:
            space = error.graph
    elif has_level_code_format(name):
        space = decode_level_code(name)
    else:
        space = run_job(build_maze_job(decode_share_code(name)))
    return NamedMaze(name, space, feature=feature)


def _split_arguments_by_maze(args: CheckArguments) -> list[CheckArguments]:
    """Return a copy of `args` for each distinct maze that it names."""
    if args.maze is None:
        return [args]
    names = (
        name
        for text in (args.maze, *args.extra_mazes)
        for name in _expand_directory_to_maze_files(text)
    )
    return [args.replace(maze=name) for name in dict.fromkeys(names)]


def _expand_directory_to_maze_files(text: str) -> Iterator[str]:
    """Yield the maze files in `text` if it is a directory, and otherwise `text` itself."""
    if (
        text == "-"
        or text in BUILTIN_FILES
        or find_maze_code_in_argument(text)
        or not os.path.isdir(text)
    ):
        yield text
        return
    try:
        paths = [
            path
            for path in sorted(Path(text).iterdir())
            if path.is_file() and not any(map(path.match, NON_MAZE_PATTERNS))
        ]
    except OSError as error:
        raise MazeError(f"cannot read {text}: {error.strerror}") from None
    if not paths:
        raise MazeError(f"there are no maze files in {text}: for solvers, write --solver {text}")
    yield from (os.path.join(text, path.name) for path in paths)


def _load_maze(args: CheckArguments, validate: Validator | None) -> NamedMaze:
    space: SearchSpace
    try:
        source = resolve_maze_source(args)
    except GraphInputError as error:
        space = error.graph
        if not space.targets:
            raise MazeError(f"{args.maze} is a graph with no target: add --to NODE") from None
        pending_messages.append(f"Read {space}")
    else:
        if source.share_code:
            return _generate_mazes([source], validate)[0]
        space = run_job(source.load_job())
    assert args.maze is not None
    return NamedMaze(args.maze, space, _list_maze_parsing_arguments(args), is_file=True)


def _generate_mazes(sources: list[MazeSource], validate: Validator | None) -> list[NamedMaze]:
    if validate:
        validate(NamedMaze(sources[0].share_code, sources[0].create_validation_stub()))
    return run_with_progress(_load_mazes_job(sources), "Generating")


def _load_mazes_job(sources: list[MazeSource]) -> Job[list[NamedMaze]]:
    mazes = []
    for number, source in enumerate(sources, 1):
        maze = yield from source.load_job()
        code = source.share_code
        mazes.append(NamedMaze(code or f"maze {number}", maze, is_numbered=not code))
    return mazes


def _list_maze_parsing_arguments(args: CheckArguments) -> tuple[str, ...]:
    values = {"costs": args.costs, "wall": args.wall, "start": args.start, "target": args.target}
    options = [Option(name, value) for name, value in values.items() if value]
    return tuple(word for option in options for word in convert_option_to_argv(option))
