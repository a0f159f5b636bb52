"""Writes a result to standard output, or to the file that -o names."""

__lazy_modules__ = ["mazegame.view"]

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO

from mazegame.cli.option_groups import OutputArguments, SheetArguments
from mazegame.cli.output import (
    colorize_maze_lines_if_supported,
    encode_lines,
    flush_pending_messages,
    is_stdout_terminal,
    run_with_progress,
    show_estimated_progress,
    write_stderr,
    write_stdout,
)
from mazegame.formats.registry import (
    FORMATS,
    Medium,
    OutputFormat,
    describe_features_lost_in_format,
    select_format_by_extension,
    select_text_format,
)
from mazegame.formats.writers import Figure, encode_figure, validate_output_path, write_output_file
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.rendering.text import replace_unprintable_characters
from mazegame.view import terminal

# For an estimate of progress. Text and data are written faster still.
CELLS_PER_SECOND = 3_000_000
VECTOR_CELLS_PER_SECOND = 600_000


def validate_output_and_get_format(args: OutputArguments) -> OutputFormat | None:
    """Return the format named by --format or by the extension of -o, if any.

    Raise MazeError now, before any slow work, if it cannot be written to the destination.
    """
    validate_output_arguments(args)
    if args.format:
        output_format = FORMATS[args.format]
    elif args.output_path:
        output_format = select_format_by_extension(args.output_path)
    else:
        return None
    name = output_format.name
    if args.command == "generate" and name == "gif":
        raise MazeError(f"a GIF shows a search: use mazegame solve -o {args.output}")
    if output_format.needs_pillow:
        output_format.load_writer()
    if output_format.is_binary and _writes_to_terminal(args):
        raise MazeError(f"a {name.upper()} is not for the terminal: add -o maze.{name}")
    return output_format


def validate_output_arguments(args: OutputArguments) -> None:
    """Raise MazeError if the destination is not writable, or is one of the input files.

    An option for sheets requires that the destination is a PDF.
    """
    is_pdf = args.format == "pdf" if args.format else args.output_extension == ".pdf"
    if (sheet_flags := args.list_given_flags(SheetArguments)) and not is_pdf:
        raise MazeError(f"{sheet_flags[0]} is for PDF sheets: add -o FILE.pdf")
    if args.output_path:
        validate_output_path(args.output_path)
    output_id = _get_device_and_inode(args.output_path or sys.stdout)
    for name in args.possible_input_paths:
        if output_id and output_id == _get_device_and_inode(sys.stdin if name == "-" else name):
            label = args.output_path or "standard output"
            raise MazeError(f"{label} is the file that is being read: write to another")


def select_output_format(
    maze: Maze, requested: OutputFormat | None, args: OutputArguments
) -> OutputFormat:
    """Return `requested`, or the text format that suits `maze` if --format named none."""
    if requested and (args.format or requested.medium is not Medium.TEXT):
        return requested
    if _writes_to_terminal(args) and not terminal.has_unicode_terminal():
        return FORMATS["ascii"]
    return select_text_format(maze)


def write_output(chunks: Iterable[bytes], args: OutputArguments) -> None:
    if args.output_path:
        write_output_file(args.output_path, chunks)
        flush_pending_messages()
    else:
        write_stdout(chunks)


def write_figure_output(figure: Figure, output_format: OutputFormat, args: OutputArguments) -> None:
    """Write `figure`, and a warning that names any features that `output_format` drops."""
    if output_format.name == "gif":
        from mazegame.formats.writers.gif import encode_gif_job  # needs Pillow

        write_output(run_with_progress(encode_gif_job(figure), "Drawing"), args)
        return
    with show_writing_progress(len(figure.maze), output_format, args):
        chunks = encode_figure(figure, output_format)
        can_colorize = output_format.medium is Medium.TEXT and not args.output_path
        write_output(colorize_maze_lines_if_supported(chunks) if can_colorize else chunks, args)
    warn_about_format_losses(figure.maze, output_format)


def show_writing_progress(
    cell_count: int, output_format: OutputFormat, args: OutputArguments
) -> AbstractContextManager[None]:
    """Return a context that shows progress, unless the output may share the terminal with it."""
    if not args.output_path and _get_device_and_inode(sys.stdout) is None:
        return nullcontext()
    rate = VECTOR_CELLS_PER_SECOND if output_format.name in ("svg", "pdf") else CELLS_PER_SECOND
    return show_estimated_progress("Drawing", cell_count / rate)


def write_summary(lines: Iterable[str], output_format: OutputFormat, args: OutputArguments) -> None:
    """Write `lines` to standard output or, if that holds data or a picture, to standard error."""
    if args.output_path or output_format.medium is Medium.TEXT:
        write_stdout(encode_lines(map(replace_unprintable_characters, lines)))
    else:
        write_stderr(*lines)


def warn_about_format_losses(maze: Maze, output_format: OutputFormat) -> None:
    if warning := describe_features_lost_in_format(maze, output_format):
        write_stderr(f"{warning}; `generate --format json` keeps all.")


def _writes_to_terminal(args: OutputArguments) -> bool:
    return not args.output_path and is_stdout_terminal()


def _get_device_and_inode(file: str | TextIO | None) -> tuple[int, int] | None:
    """Return the device and inode of a regular file, or None for anything else."""
    if file is None:
        return None
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno())
    except OSError, ValueError:
        return None
    # Some file systems give every file inode 0.
    if stat.S_ISREG(status.st_mode) and status.st_ino:
        return status.st_dev, status.st_ino
    return None
