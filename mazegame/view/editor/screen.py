"""Draw the level editor's maze and toolbar."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.grid.pieces import PieceType
from mazegame.rendering.markers import Marker, get_piece_color
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas
from mazegame.view.maze.markers import (
    create_cursor_marker,
    create_non_player_markers,
    create_player_marker,
)
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.styles import ACCENT_STYLE, DIM_STYLE, GOLD_STYLE, SELECTION, make_badge_style
from mazegame.view.widgets import (
    NARROW_ITEM_GAP,
    KeyHint,
    draw_key_hints,
    draw_message_above_footer,
    measure_hints_width,
)

MIN_HEIGHT_FOR_NOTES = 16


class PendingPlacement(NamedTuple):
    """A two-part piece whose first part is in `cell`, and whose second is not placed yet."""

    piece_type: PieceType
    cell: Cell


class ToolbarItem(NamedTuple):
    hint: KeyHint
    is_active: bool  # a click on a cell repeats it


def draw_editor(
    canvas: Canvas, scene: Scene, view: MazeView, cursor: Cell, pending: PendingPlacement | None
) -> None:
    maze = scene.maze
    markers = [
        *create_non_player_markers(maze, include_unused_exit=True),
        create_player_marker(maze.start),
    ]
    if pending:
        index = len(pending.piece_type.get_placements(maze))
        markers.append(Marker(pending.cell, "?", get_piece_color(pending.piece_type, index)))
    markers.append(create_cursor_marker(maze, markers, cursor))
    bounds = canvas.body.trim_bottom(1 if canvas.height >= MIN_HEIGHT_FOR_NOTES else 0)
    view.draw(canvas, bounds, scene, markers, cursor)


def draw_level_code_line(canvas: Canvas, level_code: str, shading_text: str) -> None:
    """Draw the line above the toolbar. A code is never cut: if it does not fit, its key shows."""
    if canvas.height < MIN_HEIGHT_FOR_NOTES:
        return
    y = canvas.body.bottom - 1
    x = 1
    if level_code:
        x = canvas.write_text(x, y, "c", ACCENT_STYLE)
        x = canvas.write_text(x, y, " code ", DIM_STYLE)
        if x + len(level_code) < canvas.width:
            x = canvas.write_text(x, y, level_code)
    right_x = canvas.width - 1 - len(shading_text)
    if x < right_x:
        canvas.write_text(right_x, y, shading_text, DIM_STYLE)


def draw_second_placement_prompt(canvas: Canvas, maze: Maze, pending: PendingPlacement) -> None:
    text = pending.piece_type.tool.second_part_prompt.format(maze.format_cell(pending.cell))
    draw_message_above_footer(canvas, text, GOLD_STYLE)


def draw_toolbar(canvas: Canvas, tools: Sequence[ToolbarItem]) -> None:
    """Draw `tools` above the footer. If their names do not fit, only the active one is named."""
    hints = [tool.hint for tool in tools]
    if measure_hints_width(hints, NARROW_ITEM_GAP) > canvas.width:
        hints = [hint if is_active else hint._replace(description="") for hint, is_active in tools]
    regions = draw_key_hints(canvas, canvas.height - 2, hints)
    for tool, (rect, _, _) in zip(tools, regions, strict=True):
        if tool.is_active:
            canvas.set_style(rect.x - 1, rect.y, rect.width + 2, make_badge_style(SELECTION))
