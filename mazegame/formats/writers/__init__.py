"""Write a maze, with or without a search, in any output format."""

__lazy_modules__ = ["mazegame.formats.atomic_write", "mazegame.formats.paths"]

import os
from collections.abc import Iterable

from mazegame.formats.atomic_write import write_atomically
from mazegame.formats.paths import describe_file_error
from mazegame.formats.registry import (
    FORMATS,
    OutputFormat,
    select_format_by_extension,
    select_text_format,
)
from mazegame.formats.writers.figure import Figure
from mazegame.model.errors import MazeError

__all__ = [
    "FORMATS",
    "Figure",
    "OutputFormat",
    "encode_figure",
    "render_figure_as_svg",
    "render_figure_as_text",
    "save_figure",
    "select_format_by_extension",
]


def encode_figure(figure: Figure, output_format: OutputFormat) -> Iterable[bytes]:
    return output_format.load_writer()(figure)


def save_figure(figure: Figure, path: str) -> None:
    """Write `figure` to `path`, in the format of its extension."""
    output_format = select_format_by_extension(path, figure.maze)
    validate_output_path(path)
    write_output_file(path, encode_figure(figure, output_format))


def render_figure_as_text(figure: Figure) -> str:
    chunks = encode_figure(figure, select_text_format(figure.maze))
    return b"".join(chunks).decode().removesuffix("\n")


def render_figure_as_svg(figure: Figure) -> str:
    return b"".join(encode_figure(figure, FORMATS["svg"])).decode()


def validate_output_path(path: str) -> None:
    """Raise MazeError if `path` is a directory or has no parent, before any slow work."""
    if os.path.isdir(path):
        raise MazeError(f"cannot write {path}: it is a directory")
    if not os.path.isdir(directory := os.path.dirname(path) or "."):
        raise MazeError(f"cannot write {path}: there is no directory {directory}")


def write_output_file(path: str, chunks: Iterable[bytes]) -> None:
    try:
        write_atomically(path, chunks)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(f"cannot write {path}: {describe_file_error(error)}") from None
