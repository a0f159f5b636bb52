"""Describe what to draw, independently of where it is drawn."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mazegame.model.grid.layers import Layer
from mazegame.model.grid.marks import PATH, PathOverlay
from mazegame.model.grid.maze import Cell, Maze

if TYPE_CHECKING:
    from mazegame.model.search.statistics import DistanceMap

# Columns and lines for a thin-walled cell: exact in text files, and the default on screen.
CELL_SIZE = 4, 2


class VisitOrder(NamedTuple):
    """The time of each cell's last visit, for coloring it by age."""

    visit_numbers: Sequence[int]  # 0 if never visited
    visit_count: int


class GlowEffect(NamedTuple):
    """A highlight that spreads along the passages from `center`."""

    center: Cell
    progress: float  # from 0 to 1


class Scene(NamedTuple):
    """A maze and its overlays. No layer is copied, and a close view reads only visible cells."""

    maze: Maze
    marks: Layer | None = None
    visibility: Layer | None = None  # None unless there is fog
    heat: DistanceMap | None = None
    dim_unvisited: bool = False  # dim cells without a TRAIL or PATH mark
    visit_order: VisitOrder | None = None
    lines: tuple[PathOverlay, ...] = ()  # later ones cover earlier ones
    show_arrows: bool = False  # point each marked cell to its parent
    get_cell_label: Callable[[Cell], str] | None = None  # called only for visible, marked cells
    dim_remembered: bool = True  # dim cells that were seen but are not in sight
    glow: GlowEffect | None = None


def create_path_scene(maze: Maze, path: list[Cell] | None) -> Scene:
    return Scene(maze, lines=(PathOverlay(maze, PATH, path),) if path else ())
