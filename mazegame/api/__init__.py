"""The public library. Cells are (row, column), and invalid input raises MazeError."""

from mazegame.api.maze import Maze, generate, load, parse
from mazegame.api.pathfinding import find_path, search, traverse
from mazegame.api.search_result import SearchResult
from mazegame.model.errors import MazeError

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
