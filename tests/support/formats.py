"""Helpers that read and write mazes in memory."""

import csv
import shlex
from io import BytesIO
from pathlib import Path

import pytest

from mazegame.formats.argument_names import convert_option_to_argv
from mazegame.formats.readers import ParseOptions, read_maze_stream
from mazegame.formats.writers import FORMATS, Figure, encode_figure
from mazegame.model.errors import MazeError

SAMPLES = Path(__file__).parents[1] / "fixtures" / "samples"


def read_sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def load_expected_results():
    return dict(list(csv.reader(read_sample("answers.tsv").splitlines(), delimiter="\t"))[1:])


def parse_contents(contents, **options):
    data = contents.encode() if isinstance(contents, str) else contents
    return read_maze_stream(BytesIO(data), ParseOptions(**options)).maze


def format_posix_message(error):
    """Return the command line's wording of `error`, quoted the same on every platform."""
    return error.format_message(lambda option: shlex.join(convert_option_to_argv(option)))


def get_error_message(contents, **options):
    with pytest.raises(MazeError) as raised:
        parse_contents(contents, **options)
    message = format_posix_message(raised.value)
    assert "\n" not in message
    return message


def get_read_message(contents, **options):
    """Return the command line's "Read" line, or its error message."""
    data = contents.encode() if isinstance(contents, str) else contents
    try:
        return f"Read {read_maze_stream(BytesIO(data), ParseOptions(**options))}"
    except MazeError as error:
        return format_posix_message(error)


def serialize_maze(maze, format, route=None):
    return b"".join(encode_figure(Figure(maze, route), FORMATS[format]))


def map_lines(text, transform):
    return "".join(f"{transform(line)}\n" for line in text.splitlines())


def parametrize_cases(names, table):
    """Parametrize a test by a table whose keys are the ids."""
    return pytest.mark.parametrize(names, table.values(), ids=list(table))
