"""The labelled markers for endpoints and pieces, shared by the screen and the writers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazegame.model.grid import pieces
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.grid.pieces import DrawOrder, MarkerShape, PieceType, Placement
from mazegame.rendering import color_ids

# The pieces of a type cycle through its colors.
_COLORS_BY_PIECE_TYPE = {
    pieces.PORTAL: (color_ids.PORTAL,),
    pieces.KEY_AND_DOOR: color_ids.KEY_DOOR_PAIRS,
    pieces.MINOTAUR: (color_ids.MINOTAUR,),
}


class Marker(NamedTuple):
    cell: Cell
    label: str
    color_id: int
    shape: MarkerShape = MarkerShape.DISC
    # Only the screen uses the remaining fields.
    draw_order: DrawOrder = DrawOrder.ACTOR
    labels_by_width: tuple[str, ...] = ()  # for one, two and three columns
    has_offscreen_arrow: bool = False
    is_visible_in_fog: bool = False
    cells: frozenset[Cell] = frozenset()  # every cell that it marks, if there may be several

    def format_label(self, width: int) -> str:
        return self.labels_by_width[width - 1] if self.labels_by_width else self.label.center(width)

    def covers_cell(self, cell: Cell) -> bool:
        return cell == self.cell or cell in self.cells


def get_piece_color(piece_type: PieceType, index: int) -> int:
    """Return the color id of the piece at `index` among those of `piece_type`."""
    colors = _COLORS_BY_PIECE_TYPE[piece_type]
    return colors[index % len(colors)]


def iter_piece_markers(piece_type: PieceType, placements: Iterable[Placement]) -> Iterator[Marker]:
    """Yield a marker for each part of each placement, up to the type's `max_count`."""
    for index, placement in zip(range(piece_type.max_count), placements, strict=False):
        for part, cell in zip(piece_type.parts, placement, strict=True):
            symbol = part.symbols[index]
            is_actor = part.draw_order is DrawOrder.ACTOR
            yield Marker(
                cell,
                part.label_template.format(symbol),
                get_piece_color(piece_type, index),
                part.shape,
                part.draw_order,
                tuple(template.format(symbol) for template in part.screen_templates),
                has_offscreen_arrow=is_actor,
                is_visible_in_fog=is_actor,
            )


def iter_export_markers_by_priority(maze: Maze, *, include_unused_exit: bool) -> Iterator[Marker]:
    """Yield the markers of an export, most important first.

    An exit is unused unless the goal is to escape.
    """
    exit_markers = [] if maze.exit is None else [Marker(maze.exit, "E", color_ids.EXIT)]
    yield Marker(maze.start, "P", color_ids.PLAYER)
    yield from (Marker(cell, "T", color_ids.TREASURE) for cell in maze.targets)
    if maze.level_options.escape:
        yield from exit_markers
    for piece_type in reversed(pieces.PIECE_TYPES):
        yield from iter_piece_markers(piece_type, piece_type.get_placements(maze))
    if include_unused_exit and not maze.level_options.escape:
        yield from exit_markers


def compute_top_marker_label_by_cell(maze: Maze) -> dict[Cell, str]:
    """Return the label of the most important marker in each cell, for text exports."""
    markers = list(iter_export_markers_by_priority(maze, include_unused_exit=True))
    return {marker.cell: marker.label for marker in reversed(markers)}
