"""Convert a figure to vector primitives, for SVG, PDF and bitmaps. One unit is one cell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.figure_layout import create_visited_cells_scene, iter_color_id_rows
from mazegame.formats.writers.wall_primitives import (
    ARROW_WIDTH,
    VectorPoint,
    compute_gap_arrow_length,
    compute_gap_arrow_margins,
    iter_gap_arrow_paths,
    iter_grid_segments,
    iter_shape_outline_segments,
    iter_wall_segments,
)
from mazegame.model.grid.marks import DIRECTION_BITS, JUMPS, PathOverlay, compute_direction_mask
from mazegame.model.grid.maze import FLOOR, Cell, Maze
from mazegame.model.grid.pieces import MarkerShape
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker, iter_export_markers_by_priority
from mazegame.rendering.scene import Scene
from mazegame.rendering.text import replace_unprintable_characters

WALL_WIDTH = 0.1
OUTLINE_WIDTH = 0.26
GRID_WIDTH = 0.025
RULER_FONT_SIZE = 0.4
RULER_MARGIN = 2.2  # in font sizes
MAX_RULER_LABELS = 50
PATH_WIDTH = 0.24
MAX_NUMBERED_SIDE_CELLS = 70  # in a larger maze, printed digits are illegible
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
# The positions of a cell's second, third and fourth markers.
MARKER_CORNER_OFFSETS = (0.28, -0.28), (0.28, 0.28), (-0.28, 0.28)
CORNER_MARKER_SCALE = 0.55
CAP_HEIGHT = 0.72  # in font sizes
MARKER_RADIUS = 0.4
RING_INNER_RADIUS = 0.33
DOOR_SIDE_LENGTH = 0.8
MARKER_FONT_SIZE = 0.52
LONG_LABEL_FONT_SIZE = 0.42
MAX_NUMBER_FONT_SIZE = 0.46
NUMBER_WIDTH_BUDGET = 1.05  # font size times digit count
PATH_NUMBER_RADIUS = 0.36
COST_SIDE_LENGTH = 0.55
CORNER_COST_OFFSET = 0.31
CORNER_COST_SIDE_LENGTH = 0.28
CORNER_COST_FONT_SIZE = 0.25


class CellRuns(NamedTuple):
    runs: Sequence[tuple[int, int, int]]  # (column, row, length) of each horizontal run of cells
    color_id: int


class Polylines(NamedTuple):
    paths: Iterable[Sequence[VectorPoint]]
    width: float
    color_id: int


class Circle(NamedTuple):
    center: VectorPoint
    radius: float
    color_id: int


class Square(NamedTuple):
    center: VectorPoint
    side_length: float
    color_id: int


class TextLabel(NamedTuple):
    center: VectorPoint
    font_size: float
    text: str
    color_id: int
    is_bold: bool = False

    @property
    def baseline(self) -> float:
        return self.center[1] + CAP_HEIGHT / 2 * self.font_size


type OverlayPrimitive = Polylines | Circle | Square | TextLabel
type Primitive = CellRuns | OverlayPrimitive


def iter_figure_primitives(figure: Figure) -> Iterator[Primitive]:
    """Yield all primitives of `figure`, in drawing order."""
    maze = figure.maze
    yield from _iter_background_color_runs(figure)
    if figure.has_rulers or maze.minotaur is not None:  # the reader has to count cells
        yield Polylines(iter_grid_segments(maze), GRID_WIDTH, color_ids.ABANDONED)
    yield Polylines(iter_wall_segments(maze), WALL_WIDTH, color_ids.WALL)
    if maze.is_shaped and not maze.is_tiled:
        yield Polylines(iter_shape_outline_segments(maze), OUTLINE_WIDTH, color_ids.WALL)
    if maze.has_gaps:
        yield create_gap_arrow_polylines(maze, color_ids.WALL)
    if figure.has_rulers:
        yield from _iter_ruler_labels(maze)
    if figure.path:
        yield create_path_polylines(figure.maze, figure.path, color_ids.PATH)
    markers = list(iter_export_markers_by_priority(figure.maze, include_unused_exit=False))
    yield from iter_number_label_primitives(figure, markers, color_ids.WALL, color_ids.WALL)
    yield from iter_marker_primitives(figure.maze, markers)


def compute_figure_margins(figure: Figure) -> tuple[float, float]:
    """Return the space that arrows and rulers need beside the maze, and above and below it."""
    ruler_size = (
        RULER_FONT_SIZE * _compute_ruler_label_interval(figure.maze) if figure.has_rulers else 0
    )
    margin_x, margin_y = compute_gap_arrow_margins(figure.maze)
    return margin_x + RULER_MARGIN * ruler_size, margin_y + RULER_MARGIN * ruler_size


def create_gap_arrow_polylines(maze: Maze, color_id: int) -> Polylines:
    return Polylines(
        iter_gap_arrow_paths(maze), ARROW_WIDTH * compute_gap_arrow_length(maze), color_id
    )


def _compute_ruler_label_interval(maze: Maze) -> int:
    return ceil(max(maze.width, maze.height) / MAX_RULER_LABELS)


def _iter_ruler_labels(maze: Maze) -> Iterator[TextLabel]:
    step = _compute_ruler_label_interval(maze)
    size = RULER_FONT_SIZE * step
    x, y = (-margin - RULER_MARGIN * size / 2 for margin in compute_gap_arrow_margins(maze))
    for column in range(0, maze.width, step):
        yield TextLabel((column + 0.5, y), size, str(column), color_ids.FADED_WALL)
    for row in range(0, maze.height, step):
        yield TextLabel((x, row + 0.5), size, str(row), color_ids.FADED_WALL)


def wrap_caption(figure: Figure, width: int) -> list[str]:
    """Return the caption in lines of `width` characters. A move such as "left 2" is not split."""
    lines = []
    for paragraph in map(replace_unprintable_characters, figure.caption.splitlines()):
        paragraph = re.sub(r" (?=\d+(?:,|$))", NO_BREAK_SPACE, paragraph)
        lines += wrap(paragraph, width)
    return [line.replace(NO_BREAK_SPACE, " ") for line in lines]


def create_path_polylines(maze: Maze, path: Sequence[Cell], color_id: int) -> Polylines:
    """Return `path` as polylines, with a break at each portal jump."""
    polylines = [[get_cell_center(maze, path[0])]]
    for cell, next_cell in pairwise(path):
        if compute_direction_mask(maze, next_cell, cell):
            polylines[-1].append(get_cell_center(maze, next_cell))
        elif next_cell != cell:
            polylines.append([get_cell_center(maze, next_cell)])
    return Polylines(polylines, PATH_WIDTH, color_id)


def iter_path_overlay_polylines(scene: Scene) -> Iterator[Polylines]:
    for line in scene.lines:
        if line.kind == JUMPS:
            yield Polylines(
                _iter_tree_overlay_segments(scene.maze, line), PATH_WIDTH / 3, color_ids.JUMPS
            )
        else:
            yield create_path_polylines(scene.maze, line.cells, color_ids.PATH)


def _iter_tree_overlay_segments(maze: Maze, line: PathOverlay) -> Iterator[Sequence[VectorPoint]]:
    """Yield each segment of a tree-shaped `line` once."""
    for match in re.finditer(b"[^\0]", line.direction_masks):
        x, y = get_cell_center(maze, match.start())
        for (dy, dx), bit in DIRECTION_BITS.items():
            if (dy, dx) > (0, 0) and line.direction_masks[match.start()] & bit:
                yield (x, y), (x + dx, y + dy)


def iter_marker_primitives(maze: Maze, markers: Iterable[Marker]) -> Iterator[OverlayPrimitive]:
    marker_counts = Counter[Cell]()
    for marker in markers:
        x, y = get_cell_center(maze, marker.cell)
        if earlier_count := marker_counts[marker.cell]:
            dx, dy = MARKER_CORNER_OFFSETS[(earlier_count - 1) % len(MARKER_CORNER_OFFSETS)]
            yield from _iter_marker_shape_primitives(marker, x + dx, y + dy, CORNER_MARKER_SCALE)
        else:
            yield from _iter_marker_shape_primitives(marker, x, y, 1)
        marker_counts[marker.cell] += 1


def _iter_marker_shape_primitives(
    marker: Marker, x: float, y: float, scale: float
) -> Iterator[OverlayPrimitive]:
    label = TextLabel((x, y), MARKER_FONT_SIZE * scale, marker.label, color_ids.FLOOR, is_bold=True)
    if len(marker.label) > 1:
        label = label._replace(font_size=LONG_LABEL_FONT_SIZE * scale)
    if marker.shape is MarkerShape.KEY:
        # The outline of a key: a round bow around the label, and a shaft with two teeth.
        bow_x = x - 0.14 * scale
        tip_x = x + 0.36 * scale
        tooth_x = x + 0.22 * scale
        tooth_length = 0.15 * scale
        shaft = (
            [(bow_x, y), (tip_x, y), (tip_x, y + tooth_length)],
            [(tooth_x, y), (tooth_x, y + tooth_length)],
        )
        yield Polylines(shaft, 0.08 * scale, marker.color_id)
        yield Circle((bow_x, y), 0.25 * scale, marker.color_id)
        label = label._replace(center=(bow_x, y - 0.03 * scale), font_size=0.38 * scale)
    elif marker.shape is MarkerShape.DOOR:
        yield Square((x, y), DOOR_SIDE_LENGTH * scale, marker.color_id)
    else:
        yield Circle((x, y), MARKER_RADIUS * scale, marker.color_id)
    if marker.shape is MarkerShape.RING:
        yield Circle((x, y), RING_INNER_RADIUS * scale, color_ids.FLOOR)
        label = label._replace(color_id=marker.color_id)
    yield label


def iter_number_label_primitives(
    figure: Figure, markers: list[Marker], color_id: int, path_color_id: int
) -> Iterator[OverlayPrimitive]:
    """Yield visit numbers or else costs in the cells' centers, and displaced costs in corners."""
    maze = figure.maze
    if max(maze.width, maze.height) > MAX_NUMBERED_SIDE_CELLS:
        return
    numbers = figure.visit_numbers
    marked_cells = {marker.cell for marker in markers}
    costs = {}
    # A visited cell's color hides the color of mud.
    if numbers or maze.has_costs_other_than_floor_or_mud:
        costs = {cell: cost for cell, cost in enumerate(maze.costs) if cost > FLOOR}
    center_numbers = numbers or costs
    font_size = min(
        MAX_NUMBER_FONT_SIZE,
        NUMBER_WIDTH_BUDGET / len(str(max(center_numbers.values(), default=0))),
    )
    path_cells = set(figure.path or ())
    for cell, number in center_numbers.items():
        if cell in marked_cells:
            continue
        center = get_cell_center(maze, cell)
        if cell in path_cells:
            yield Circle(center, PATH_NUMBER_RADIUS, color_ids.PATH)
        elif not numbers:  # in an animation, visit colors cover the rest of the cell
            yield Square(center, COST_SIDE_LENGTH, _get_cost_color(number))
        yield TextLabel(
            center, font_size, str(number), path_color_id if cell in path_cells else color_id
        )
    for cell, cost in costs.items():
        if numbers or cell in marked_cells:
            yield from _iter_corner_cost_primitives(get_cell_center(maze, cell), cost, color_id)


def _iter_corner_cost_primitives(
    center: VectorPoint, cost: int, color_id: int
) -> Iterator[OverlayPrimitive]:
    corner = center[0] - CORNER_COST_OFFSET, center[1] - CORNER_COST_OFFSET
    yield Square(corner, CORNER_COST_SIDE_LENGTH, _get_cost_color(cost))
    yield TextLabel(corner, CORNER_COST_FONT_SIZE, str(cost), color_id, is_bold=True)


def _get_cost_color(cost: int) -> int:
    return color_ids.COSTS[cost - FLOOR - 1]


def _iter_background_color_runs(figure: Figure) -> Iterator[CellRuns]:
    rows = iter_color_id_rows(create_visited_cells_scene(figure))
    if not figure.maze.is_tiled:
        rows = (row[1::2] for row in islice(rows, 1, None, 2))
    runs: dict[int, list[tuple[int, int, int]]] = {}
    for y, row in enumerate(rows):
        for color_id in set(row) - {color_ids.FLOOR, color_ids.VOID}:
            for run in re.finditer(b"%s+" % re.escape(bytes([color_id])), row):
                runs.setdefault(color_id, []).append((run.start(), y, len(run[0])))
    return (CellRuns(runs[color_id], color_id) for color_id in sorted(runs))


def get_cell_center(maze: Maze, cell: Cell) -> VectorPoint:
    row, column = maze.cell_to_position(cell)
    return column + 0.5, row + 0.5
