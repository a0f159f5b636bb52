"""Paths and errors of the file system. The working directory can be deleted at any time."""

import os

from mazegame.model.errors import MazeError


def make_absolute(path: str) -> str:
    """Return `path` as an absolute path, or raise MazeError if there is no working directory."""
    try:
        return os.path.abspath(path)
    except OSError:
        raise MazeError(
            f"the working directory no longer exists: give an absolute path for {path}"
        ) from None


def describe_file_error(error: OSError | ValueError) -> str:
    """Return the cause without the path. A path that contains NUL raises ValueError."""
    return str(error.strerror if isinstance(error, OSError) else error)
