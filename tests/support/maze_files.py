"""Maze files for the screens to open."""

from mazegame.formats.native_json import MAZE_SCHEMA, serialize_maze
from mazegame.formats.schema import encode_document
from tests.support.mazes import parse_maze


def write_maze_file(directory, text, **options):
    """Write `parse_maze(text, **options)` as JSON in `directory`, and return the file's path."""
    path = directory / "drawn.json"
    path.write_bytes(encode_document(MAZE_SCHEMA, serialize_maze(parse_maze(text, **options))))
    return path
