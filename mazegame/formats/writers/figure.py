"""The input of every writer."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import Solver


class Figure(NamedTuple):
    """A maze, with any search result and page text."""

    maze: Maze
    path: list[Cell] | None = None
    visited: Sequence[Cell] = ()  # in visit order
    search: tuple[Solver, SearchProblem] | None = None  # rerun for an animation
    title: str = ""  # overrides the maze's name
    caption: str = ""  # below an image
    share_code: str = ""  # printed on a PDF page
    has_rulers: bool = False  # row and column numbers, in a vector drawing

    @property
    def visit_numbers(self) -> dict[Cell, int]:
        """The 1-based order of each cell's first visit."""
        return {cell: number for number, cell in enumerate(dict.fromkeys(self.visited), 1)}
