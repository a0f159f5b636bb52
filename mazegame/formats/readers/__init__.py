"""Entry points that parse a maze from a file, a stream, text or rows of values."""

__lazy_modules__ = ["mazegame.formats.readers.python_rows"]

import os
import re
import sys
from functools import partial
from io import BytesIO
from typing import BinaryIO

from mazegame.formats.background import run_in_background_job
from mazegame.formats.readers.input_limits import (
    MAX_EDGE_LIST_BYTES,
    buffer_image_within_limits,
    decode_text_within_limits,
    read_head_and_chunk_iterator,
)
from mazegame.formats.readers.parse_options import ParseOptions, ParseResult
from mazegame.formats.readers.python_rows import parse_maze_rows
from mazegame.formats.readers.signatures import detect_image_format, reject_unsupported_format
from mazegame.formats.readers.symbols.ambiguity import (
    AmbiguousMazeError,
    run_parser_with_suggestions,
)
from mazegame.formats.readers.text.pipeline import detect_and_parse_text
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.maze import MAX_CELLS_PER_SIDE
from mazegame.model.jobs import Job

__all__ = [
    "AmbiguousMazeError",
    "ParseOptions",
    "ParseResult",
    "parse_maze_rows",
    "parse_maze_text",
    "read_maze_file",
    "read_maze_job",
    "read_maze_stream",
]

DEFAULT_PARSE_OPTIONS = ParseOptions()
MAX_EDGE_LINE_LENGTH = 200
# Maze formats that could also parse as graphs.
NON_GRAPH_PATTERN = r'type octile|"mazegame |"treasure"|\A\s*\[\s*\['
EDGE_HEADING_PATTERN = r"(?i)from|source|src|origin|start|tail|node|cost|weight"
ESTIMATED_PIXELS_PER_BYTE = 500  # in a large, compressed image of a maze


def read_maze_file(path: str, options: ParseOptions = DEFAULT_PARSE_OPTIONS) -> ParseResult:
    """Read the file at `path`, or standard input for `-`. Every MazeError names the source."""
    source_name = "standard input" if path == "-" else path
    try:
        if path == "-":
            return read_maze_stream(sys.stdin.buffer, options)
        if os.path.isdir(path):
            raise MazeError("this is a directory, not a maze file")
        with open(path, "rb") as stream:
            return read_maze_stream(stream, options)
    except MazeError as error:
        if isinstance(error, AmbiguousMazeError):
            error.source_name = source_name
        raise error.add_prefix(f"{source_name}: ") from None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise MazeError(f"{source_name}: {cause}") from None


def read_maze_job(path: str, options: ParseOptions = DEFAULT_PARSE_OPTIONS) -> Job[ParseResult]:
    """Return a job for `read_maze_file`, which uses a background thread for a large file."""
    work_size = os.path.getsize(path) if os.path.isfile(path) else 0
    if path.lower().endswith((".png", ".gif", ".jpg", ".jpeg", ".webp")):
        work_size *= ESTIMATED_PIXELS_PER_BYTE
    return run_in_background_job(work_size, lambda: read_maze_file(path, options))


def read_maze_stream(
    stream: BinaryIO, options: ParseOptions = DEFAULT_PARSE_OPTIONS
) -> ParseResult:
    head, chunks = read_head_and_chunk_iterator(stream)
    if format_name := detect_image_format(head):
        data = buffer_image_within_limits(head, chunks).getvalue()
        return run_parser_with_suggestions(partial(_parse_image_data, format_name, data), options)
    reject_unsupported_format(head)
    text = decode_text_within_limits(
        head, chunks, partial(_reject_oversized_maze_from_prefix, options)
    )
    return parse_maze_text(text, options)


def parse_maze_text(text: str, options: ParseOptions = DEFAULT_PARSE_OPTIONS) -> ParseResult:
    """Parse the maze in `text`. Raise GraphInputError, which holds it, for a graph."""
    may_be_edge_list = _may_be_edge_list(text)
    if may_be_edge_list:
        _raise_if_graph(text, options, may_be_maze=True)
    try:
        return run_parser_with_suggestions(partial(detect_and_parse_text, text), options)
    except MazeError as error:
        if may_be_edge_list or not isinstance(error, SizeLimitError):
            _raise_if_graph(text, options, may_be_maze=False)
        raise


def _may_be_edge_list(text: str) -> bool:
    """Return whether `text` ends with an edge or may have headings. It spares mazes an import."""
    if len(text) > MAX_EDGE_LIST_BYTES:
        return False
    last_line = text[-MAX_EDGE_LINE_LENGTH:].rstrip().rpartition("\n")[2]
    field_counts = len(re.findall(r"[^\s,;|]+", last_line)), len(re.split(r"[\t,;]", last_line))
    has_headings = re.search(EDGE_HEADING_PATTERN, text[:MAX_EDGE_LINE_LENGTH])
    return any(count in (2, 3) for count in field_counts) or bool(has_headings)


def _raise_if_graph(text: str, options: ParseOptions, *, may_be_maze: bool) -> None:
    if options.wall is None and not options.costs and not re.search(NON_GRAPH_PATTERN, text):
        from mazegame.formats.graphs.reader import raise_if_graph  # most mazes never need it

        raise_if_graph(text, options.start, options.target, may_be_maze=may_be_maze)


def _reject_oversized_maze_from_prefix(options: ParseOptions, prefix: str) -> None:
    """Raise SizeLimitError if the first lines of a long text already exceed a limit."""
    is_narrow = max(map(len, prefix.split("\n"))) <= MAX_CELLS_PER_SIDE
    if is_narrow and "[" not in prefix:  # the rows of an array need not be lines
        return
    try:
        detect_and_parse_text(prefix, options)
    except SizeLimitError:
        raise
    except MazeError:
        return  # an incomplete maze is expected to be invalid


def _parse_image_data(format_name: str, data: bytes, options: ParseOptions) -> ParseResult:
    from mazegame.formats.native_png import GIF_COMMENT, require_pillow  # slows start-up

    if format_name == "GIF" and GIF_COMMENT in data:
        raise MazeError("this is an animation of a search: export the maze as a PNG or as JSON")
    require_pillow(format_name)  # which the next import needs
    from mazegame.formats.readers.image import parse_image

    return parse_image(format_name, BytesIO(data), options)
