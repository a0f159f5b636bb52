"""A maze game and search visualiser for the terminal, and a small library of its algorithms."""

from typing import TYPE_CHECKING, Any

from mazegame.version import __version__ as __version__

__all__ = [
    "Maze",
    "MazeError",
    "SearchResult",
    "find_path",
    "generate",
    "load",
    "parse",
    "search",
    "traverse",
]

if TYPE_CHECKING:
    from mazegame.api import (
        Maze,
        MazeError,
        SearchResult,
        find_path,
        generate,
        load,
        parse,
        search,
        traverse,
    )
else:

    def __getattr__(name: str) -> Any:
        """Import the API on first use, so that commands start without loading it."""
        if name not in __all__:
            raise AttributeError(f"module 'mazegame' has no attribute {name!r}")
        from mazegame import api

        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
