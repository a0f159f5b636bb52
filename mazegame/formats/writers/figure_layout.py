"""Convert a figure to scenes, rows of color ids and labelled text lines."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import ceil

from mazegame.formats.writers.figure import Figure
from mazegame.model.grid.layers import Layer
from mazegame.model.grid.marks import PATH, VISITED, PathOverlay, pack_mark
from mazegame.model.grid.maze import MUD, Maze, Position
from mazegame.model.grid.tiles import compute_tile_grid_size
from mazegame.rendering.raster import RasterRegion
from mazegame.rendering.scene import Scene, VisitOrder, create_path_scene

ROWS_PER_BAND = 32


def iter_raster_bands(scene: Scene) -> Iterator[RasterRegion]:
    """Yield `scene` in bands of rows, including the row and column of the last walls."""
    height = scene.maze.height + 1
    columns = range(scene.maze.width + 1)
    for top in range(0, height, ROWS_PER_BAND):
        yield RasterRegion(scene, range(top, min(top + ROWS_PER_BAND, height)), columns)


def iter_color_id_rows(scene: Scene) -> Iterator[Layer]:
    """Yield a color id for each tile, row by row, in the layout of `model.grid.tiles`."""
    width, height = compute_tile_grid_size(scene.maze)
    rows = chain.from_iterable(band.render_pixels() for band in iter_raster_bands(scene))
    return (row[:width] for row in islice(rows, height))


def create_visited_cells_scene(figure: Figure, min_visit_age: float = 0) -> Scene:
    """Return the maze and its visited cells, without the path.

    The last visit gets the color of `min_visit_age`, which is a fraction of the whole search.
    """
    maze = figure.maze
    numbers = figure.visit_numbers
    if not numbers:
        return Scene(maze)
    marks = bytearray(len(maze))
    order = array("i", [0]) * len(maze)
    for cell, number in numbers.items():
        marks[cell] = pack_mark(VISITED)
        order[cell] = number
    visit_order = VisitOrder(order, ceil(len(numbers) / (1 - min_visit_age)))
    return Scene(
        maze, marks, visit_order=visit_order, get_cell_label=lambda cell: str(order[cell] or "")
    )


def create_figure_scene(figure: Figure) -> Scene:
    if not figure.visited:
        return create_path_scene(figure.maze, figure.path)
    return create_visited_cells_scene(figure)._replace(
        lines=(PathOverlay(figure.maze, PATH, figure.path or ()),)
    )


def overlay_mud_symbols(
    lines: Iterable[str], maze: Maze, first_cell: Position, pitch: tuple[int, int]
) -> Iterator[str]:
    """Write ~ on each mud cell. `first_cell` and `pitch` are in lines and characters."""
    if maze.has_costs_other_than_floor_or_mud:  # every cost is then a digit
        yield from lines
        return
    for y, line in enumerate(lines):
        row, remainder = divmod(y - first_cell[0], pitch[0])
        costs = b"" if remainder else maze.costs[row * maze.width : (row + 1) * maze.width]
        if MUD in costs:
            characters = list(line)
            for column, cost in enumerate(costs):
                if cost == MUD:
                    characters[first_cell[1] + column * pitch[1]] = "~"
            line = "".join(characters)
        yield line


def overlay_labels(lines: Iterable[str], labels: dict[Position, str]) -> Iterator[str]:
    """Yield `lines` with each label written over the text at its (line, column)."""
    labels_by_line = defaultdict(list)
    for (y, x), label in labels.items():
        labels_by_line[y].append((x, label))
    for y, line in enumerate(lines):
        if y in labels_by_line:
            characters = list(line)
            for x, label in labels_by_line[y]:
                characters[x : x + len(label)] = label
            line = "".join(characters)
        yield line
