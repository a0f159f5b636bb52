"""Resolves the arguments that name a maze, in the same way for every command."""

__lazy_modules__ = [
    "mazegame.formats.argument_names",
    "mazegame.formats.readers",
    "mazegame.user_solver.standard_mazes",
]

import os
import re
import sys
from contextlib import suppress

from mazegame.cli.option_groups import FileArguments, MazeArguments
from mazegame.cli.output import pending_messages, run_with_progress
from mazegame.formats.argument_names import (
    CODE_PREFIX,
    find_maze_code_in_argument,
    format_command_line,
)
from mazegame.formats.readers import AmbiguousMazeError, ParseOptions, ParseResult, read_maze_job
from mazegame.model.errors import MazeError
from mazegame.model.generation.source import (
    GeneratedSource,
    LoadedSource,
    MazeSource,
    decode_share_or_level_code,
)
from mazegame.model.generation.spec import (
    DEFAULT_SPEC,
    MazeSpec,
    create_spec,
    derive_seed,
    find_default_size_for_shape,
    validate_spec,
)
from mazegame.model.grid.maze import SOLID, Maze, Position
from mazegame.model.jobs import Job, run_job_as_progress_stage
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import find_diagonal_move_incompatibility
from mazegame.user_solver.standard_mazes import resolve_builtin_maze_path

MAX_SCRIPT_BYTES = 1_000_000  # that are searched for Python statements
RANDOM_SEED_DIGITS = 8  # few enough to type again


def resolve_maze_source(
    args: MazeArguments, default: MazeSpec = DEFAULT_SPEC, parse_result: ParseResult | None = None
) -> MazeSource:
    """Return the source that `args` name. A file is read now, and described in a pending message.

    `default` supplies the generation parameters that `args` omit. `parse_result` is the player's
    interpretation of an ambiguous file, which is then not read again.
    """
    source = _resolve_source_before_difficulty(args, default, parse_result)
    if source.spec and (difficulty := args.effective_difficulty):
        job = _select_spec_for_difficulty_job(source.spec, difficulty)
        return GeneratedSource(run_with_progress(job, "Generating"))
    return source


def load_or_generate_maze(args: MazeArguments) -> Maze:
    """Return the maze that `args` name, and queue a message that tells how to get it again."""
    if args.has_random_seed and not isinstance(args.resolved_shape, str | None):
        args = copy_with_random_seed_and_difficulty(
            args, args.effective_difficulty
        )  # it has no share code
        pending_messages.append(describe_how_to_repeat_seed(args))
    source = resolve_maze_source(args)
    maze = run_with_progress(source.load_job(), "Generating")
    if args.maze is None and (args.seed is None or args.difficulty) and source.share_code:
        pending_messages.append(f"Share code: {source.share_code}")
    return maze


def copy_with_random_seed_and_difficulty[Args: MazeArguments](
    args: Args, difficulty: str | None
) -> Args:
    """Return `args` with a random --seed, and with `difficulty` as if it had been given."""
    seed = str(derive_seed(None) % 10**RANDOM_SEED_DIGITS)
    seeded_args = args.replace(seed=seed, difficulty=difficulty)
    seeded_args.resolved_shape = args.resolved_shape
    return seeded_args


def describe_how_to_repeat_seed(args: MazeArguments) -> str:
    difficulty = f" --difficulty {args.difficulty}" if args.difficulty else ""
    return f"The same maze comes from --seed {args.seed}{difficulty}"


def find_maze_path_argument(args: MazeArguments) -> str | None:
    """Return MAZE if it is a path, and not standard input, a share code or a built-in maze."""
    name = _get_file_argument(args)
    return name if name and name != "-" and resolve_builtin_maze_path(name) == name else None


def build_stub_maze_if_generated(args: MazeArguments) -> Maze | None:
    """Return a stub of the maze that `args` would generate, or None if they name a file."""
    if _get_file_argument(args) is not None:
        return None
    return _resolve_source_before_difficulty(args).create_validation_stub()


def validate_moves_before_generating(args: MazeArguments, moves: int) -> None:
    stub = build_stub_maze_if_generated(args)
    if stub and (error := find_diagonal_move_incompatibility(stub, SearchOptions(moves=moves))):
        raise error


def create_sources_with_derived_seeds(args: MazeArguments, count: int) -> list[MazeSource]:
    """Return `count` sources with distinct seeds. The first is the one that `args` name."""

    def select_specs_job(specs: list[MazeSpec], difficulty: str) -> Job[list[MazeSpec]]:
        selected = []
        for index, spec in enumerate(specs):
            job = run_job_as_progress_stage(
                _select_spec_for_difficulty_job(spec, difficulty), index, count
            )
            selected.append((yield from job))
        return selected

    specs = create_specs_with_derived_seeds(args, count)
    if args.difficulty:
        specs = run_with_progress(select_specs_job(specs, args.difficulty), "Generating")
    return list(map(GeneratedSource, specs))


def create_specs_with_derived_seeds(args: MazeArguments, count: int) -> list[MazeSpec]:
    """Return `count` specs with distinct seeds, before any is selected by difficulty."""
    if choices := args.given_maze_or_daily_arguments:
        raise MazeError(f"{choices[0]} is one maze, and --count is for generated ones")
    first_spec = _resolve_source_before_difficulty(args).spec
    assert first_spec is not None
    seeds = {first_spec.seed: None}  # an ordered set
    number = 1
    while len(seeds) < count:
        number += 1
        seeds[derive_seed(f"{first_spec.seed} {number}")] = None
    return [first_spec._replace(seed=seed) for seed in seeds]


def _resolve_source_before_difficulty(
    args: MazeArguments, default: MazeSpec = DEFAULT_SPEC, parse_result: ParseResult | None = None
) -> MazeSource:
    """Return the result of `resolve_maze_source` without the slow selection by difficulty."""
    choices = args.given_maze_or_daily_arguments + args.given_generation_flags[:1]
    if len(choices) > 1:
        raise MazeError(f"{choices[0]} and {choices[1]} each choose the maze: give only one")
    if args.puzzle and args.difficulty:
        raise MazeError("a puzzle's difficulty is its grade: give --puzzle without --difficulty")
    if (file_name := _get_file_argument(args)) is not None:
        parse_result = parse_result or _read_maze_argument(file_name, args)
        pending_messages.append(f"Read {parse_result}")
        return LoadedSource(parse_result.maze)
    if file_flags := args.list_given_flags(FileArguments):
        raise MazeError(f"{file_flags[-1]} is for a maze file")
    start = _require_position_or_none(args.start, "--from")
    target = _require_position_or_none(args.target, "--to")
    if args.maze is None:
        source: MazeSource = GeneratedSource(_create_spec_from_arguments(args, default))
    else:
        source = decode_share_or_level_code(args.maze.removeprefix(CODE_PREFIX))
    if (spec := source.spec) is None:
        maze = source.create_validation_stub().shallow_copy()
        maze.set_start_and_target(start, target)
        return LoadedSource(maze)
    spec = spec._replace(start=start or spec.start, target=target or spec.target)
    validate_spec(spec)
    return GeneratedSource(spec)


def _select_spec_for_difficulty_job(spec: MazeSpec, difficulty: str) -> Job[MazeSpec]:
    # Imported here, because it slows start-up.
    from mazegame.model.generation.difficulty import Difficulty, select_seed_for_difficulty_job

    return select_seed_for_difficulty_job(spec, Difficulty(difficulty))


def _get_file_argument(args: MazeArguments) -> str | None:
    """Return MAZE, unless it is absent or a code."""
    if args.maze is None or find_maze_code_in_argument(args.maze) is not None:
        return None
    return args.maze


def _read_maze_argument(file_name: str, args: MazeArguments) -> ParseResult:
    if file_name == "-" and sys.stdin is None:
        raise MazeError("standard input is closed")
    options = ParseOptions(args.wall, args.start, args.target, args.costs)
    script_advice = _get_advice_if_python_script(file_name, args)
    try:
        result = run_with_progress(
            read_maze_job(resolve_builtin_maze_path(file_name), options), "Reading"
        )
    except MazeError as error:
        if script_advice:
            raise MazeError(script_advice) from None
        if isinstance(error, AmbiguousMazeError):
            raise error.set_command_prefix(format_command_line(["mazegame", *args.argv])) from None
        raise
    if script_advice:
        if not _is_unambiguous_in_script(result):
            raise MazeError(script_advice)
        pending_messages.append(script_advice)
    return result


def _is_unambiguous_in_script(result: ParseResult) -> bool:
    """Return whether `result` needs no guess, since the code may pick another array or ends."""
    has_walls = not result.maze.is_tiled or SOLID in result.maze.costs
    return has_walls and not result.has_guessed_endpoint and not result.is_first_of_several


def _get_advice_if_python_script(file_name: str, args: MazeArguments) -> str:
    """Return advice if `file_name` holds Python code, and not only a literal array, or else ""."""
    if not (file_name.lower().endswith(".py") and os.path.isfile(file_name)):
        return ""
    with suppress(OSError), open(file_name, "rb") as file:
        if re.search(rb"(?m)^[ \t]*(def|class|while|import|from) ", file.read(MAX_SCRIPT_BYTES)):
            command = "solve" if args.command == "solve" else "watch"
            command_line = format_command_line(["mazegame", command, "--script", file_name])
            return f"{file_name} is a Python script. To run its own search: {command_line}"
    return ""


def _create_spec_from_arguments(args: MazeArguments, default: MazeSpec) -> MazeSpec:
    if args.daily:
        from datetime import date  # slows start-up

        from mazegame.model.game.daily import create_daily_spec

        return create_daily_spec(date.today().isoformat())
    return create_spec(
        default,
        size=args.size or find_default_size_for_shape(args.resolved_shape),
        seed=args.seed,
        generator=args.generator,
        loops=args.loops,
        mud=args.mud,
        keys=args.keys,
        minotaur=args.minotaur or None,
        shape=args.resolved_shape,
        puzzle_grade=args.puzzle,
        gaps=args.gaps,
    )


def _require_position_or_none(endpoint: Position | str | None, flag: str) -> Position | None:
    if isinstance(endpoint, str):
        raise MazeError(
            f"{flag} takes ROW,COL, like 2,5, not {endpoint!r}: only a file has symbols"
        )
    return endpoint
