"""PDF worksheets and their answer keys, for `generate` and `solve`."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from mazegame.cli.destination import show_writing_progress, warn_about_format_losses, write_output
from mazegame.cli.maze_source import (
    copy_with_random_seed_and_difficulty,
    create_specs_with_derived_seeds,
    describe_how_to_repeat_seed,
    resolve_maze_source,
)
from mazegame.cli.option_groups import OutputArguments
from mazegame.cli.options import split_off_command_name
from mazegame.cli.output import pending_messages, run_with_progress
from mazegame.cli.worksheet_text import describe_maze_rules, describe_visit_order_rules
from mazegame.formats.argument_names import format_command_line
from mazegame.formats.writers import FORMATS, Figure
from mazegame.formats.writers.page_layout import PageOptions
from mazegame.formats.writers.pdf import encode_pdf_pages
from mazegame.model.errors import MazeError
from mazegame.model.generation.difficulty import Difficulty, select_similar_length_specs_job
from mazegame.model.generation.source import GeneratedSource, MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job, run_job_as_progress_stage

SEEDS_PER_WORKSHEET = 10  # spare seeds, since small mazes repeat

type FigureFactory = Callable[[Maze], Figure]


class SheetMaze(NamedTuple):
    source: MazeSource
    maze: Maze


def write_worksheets(args: OutputArguments, create_figure: FigureFactory) -> None:
    """Write a PDF of each maze: an answer key if its figure has a caption, else a worksheet."""
    if not args.has_random_seed:
        mazes = _load_sheet_mazes(args)
    elif args.count and args.command == "solve":
        raise MazeError("keys need their sheets' --seed: generate printed it, if you gave none")
    else:
        seeded_args, mazes = _generate_with_random_seed(args)
        pending_messages.append(_describe_key_command_or_seed(args, seeded_args))
    job = _create_sheets_job(mazes, create_figure, is_numbered=bool(args.count))
    sheets = run_with_progress(job, "Solving")
    options = PageOptions(int(args.per_page or 1), args.paper or "a4")
    with show_writing_progress(sum(len(sheet.maze) for sheet in sheets), FORMATS["pdf"], args):
        write_output(encode_pdf_pages(sheets, options), args)
    # The caption states the escape goal, so it is not lost.
    printed_maze = sheets[0].maze.shallow_copy()
    printed_maze.level_options = printed_maze.level_options._replace(escape=False)
    warn_about_format_losses(printed_maze, FORMATS["pdf"])


def _generate_with_random_seed(args: OutputArguments) -> tuple[OutputArguments, list[SheetMaze]]:
    """Return `args` with a random seed, and their mazes.

    The default difficulty is dropped if it leaves too few distinct mazes.
    """
    if args.effective_difficulty != args.difficulty:
        with suppress(MazeError):  # an error with another cause is raised again below
            seeded_args = copy_with_random_seed_and_difficulty(args, args.effective_difficulty)
            return seeded_args, _load_sheet_mazes(seeded_args)
    seeded_args = copy_with_random_seed_and_difficulty(args, args.difficulty)
    return seeded_args, _load_sheet_mazes(seeded_args)


def _describe_key_command_or_seed(args: OutputArguments, seeded_args: OutputArguments) -> str:
    """Return how to get the same mazes again: for sheets, the command that makes their keys."""
    if args.command == "solve":
        return describe_how_to_repeat_seed(seeded_args)
    argv = ["solve", *split_off_command_name(args.argv)[1]]
    if (path := args.output) and path != "-":
        keys_path = "-keys".join(os.path.splitext(path))
        # The path may be joined to its flag, as in --output=a.pdf.
        argv = [
            word.removesuffix(path) + keys_path if word.endswith(path) else word for word in argv
        ]
    argv += "--seed", str(seeded_args.seed)
    if seeded_args.difficulty and not args.difficulty:
        argv += "--difficulty", seeded_args.difficulty
    return f"For the answer keys: {format_command_line(['mazegame', *argv])}"


def _load_sheet_mazes(args: OutputArguments) -> list[SheetMaze]:
    if args.count:
        return _generate_distinct_mazes(args, args.count)
    source = resolve_maze_source(args)
    return [SheetMaze(source, run_with_progress(source.load_job(), "Generating"))]


def _generate_distinct_mazes(args: OutputArguments, count: int) -> list[SheetMaze]:
    """Return `count` distinct mazes, of even difficulty if `args` give one or a puzzle grade."""
    all_specs = create_specs_with_derived_seeds(args, SEEDS_PER_WORKSHEET * count)
    for specs in (all_specs[:count], all_specs):
        if args.difficulty or args.puzzle:
            job = select_similar_length_specs_job(specs, Difficulty(args.difficulty or "normal"))
            specs = run_with_progress(job, "Choosing")
        mazes = run_with_progress(_load_distinct_mazes_job(specs, count), "Generating")
        if len(mazes) == count:
            return mazes
    kind = f"different {args.difficulty} mazes" if args.difficulty else "different mazes"
    raise MazeError(f"only {len(mazes)} {kind} were found: give a larger --size")


def _load_distinct_mazes_job(specs: Iterable[MazeSpec], max_count: int) -> Job[list[SheetMaze]]:
    mazes_by_layout: dict[object, SheetMaze] = {}
    for source in map(GeneratedSource, specs):
        maze = yield from run_job_as_progress_stage(
            source.load_job(), len(mazes_by_layout), max_count
        )
        pieces = maze.start, maze.targets, maze.key_door_pairs, maze.minotaur
        layout = bytes(maze.open_sides), bytes(maze.costs), pieces
        mazes_by_layout.setdefault(layout, SheetMaze(source, maze))
        if len(mazes_by_layout) == max_count:
            break
    return list(mazes_by_layout.values())


def _create_sheets_job(
    mazes: list[SheetMaze], create_figure: FigureFactory, *, is_numbered: bool
) -> Job[list[Figure]]:
    sheets = []
    for number, (source, maze) in enumerate(mazes, 1):
        grade = source.spec.puzzle_grade if source.spec else 0
        title = maze.name or ("Puzzle" if grade else "Maze")
        if is_numbered:
            title += f" {number}"
        if grade:
            title += f", grade {grade}"
        figure = create_figure(maze)._replace(title=title, share_code=source.share_code)
        sheets.append(_add_worksheet_or_key_text(figure))
        yield number / len(mazes)
    return sheets


def _add_worksheet_or_key_text(figure: Figure) -> Figure:
    """Return `figure` with the text of a worksheet or, if it has a caption, of an answer key."""
    is_key = bool(figure.caption)
    if is_key:
        figure = figure._replace(title=f"{figure.title}: key")
    else:
        rules = describe_maze_rules(figure.maze, asks_for_path=figure.search is None)
        figure = figure._replace(caption=" ".join(rules))
    if figure.search is None or (is_key and not figure.visited):
        return figure
    solver, problem = figure.search
    sentences = list(describe_visit_order_rules(solver, problem.graph.options))
    if not is_key:
        task = f"Number the cells in the order that {solver.name} first visits them; P is 1."
        sentences.insert(0, task)
    return figure._replace(caption=f"{figure.caption}\n{' '.join(sentences)}", has_rulers=True)
