"""The last line of a text drawing: its legend, and the level data that the cells cannot show."""

from collections.abc import Iterator

from mazegame.formats.outlines import iter_outline_footer_entries
from mazegame.formats.writers.figure import Figure
from mazegame.model.grid.maze import FLOOR, Maze
from mazegame.model.grid.pieces import list_piece_types_in_maze
from mazegame.rendering.markers import (
    compute_top_marker_label_by_cell,
    iter_export_markers_by_priority,
)


def encode_footer_lines(figure: Figure, *, is_blocks: bool) -> list[bytes]:
    """Return the line that `native_drawing` parses, unless the drawing is complete without it."""
    maze = figure.maze
    entries = [
        *_list_footer_legend_entries(maze),
        *iter_outline_footer_entries(maze),
        *_iter_hidden_label_entries(maze),
    ]
    # Without a footer, thin walls drawn as blocks would be read as tiles, with twice the steps.
    if not entries and (maze.is_tiled or not is_blocks):
        return []
    if figure.visited:
        entries.append("numbers are visits")
    layout = ("tiles" if maze.is_tiled else "cells") + (" as blocks" if is_blocks else "")
    return [f"mazegame {maze.size_label} {layout}: {'; '.join(entries)}".rstrip().encode() + b"\n"]


def _list_footer_legend_entries(maze: Maze) -> list[str]:
    applicability = {
        "~ mud": maze.has_mud and not maze.has_costs_other_than_floor_or_mud,
        "digits are costs": maze.has_costs_other_than_floor_or_mud,
        **{piece_type.legend: True for piece_type in list_piece_types_in_maze(maze)},
        "goal escape": maze.level_options.escape,
        "fog": maze.level_options.fog,
        f"par {maze.level_options.par}": maze.level_options.par,
    }
    return [entry for entry, is_applicable in applicability.items() if is_applicable]


def _iter_hidden_label_entries(maze: Maze) -> Iterator[str]:
    """Yield an entry for each marker or cost that another marker in the same cell covers."""
    visible_labels = compute_top_marker_label_by_cell(maze)
    is_graded = maze.has_costs_other_than_floor_or_mud
    for marker in iter_export_markers_by_priority(maze, include_unused_exit=True):
        if marker.label != visible_labels[marker.cell]:
            yield f"also {marker.label} at {maze.format_cell(marker.cell)}"
    for cell in sorted(visible_labels):
        if maze.costs[cell] > FLOOR:
            yield f"also {maze.costs[cell] if is_graded else '~'} at {maze.format_cell(cell)}"
