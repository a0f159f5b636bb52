"""Drawing of the previews beside the menu's rows."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.game.descent import compute_floor_size, get_floor_style_for_depth
from mazegame.model.game.puzzle_progress import GradeProgress
from mazegame.model.grid.maze import Cell
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import (
    create_cursor_marker,
    create_non_player_markers,
    create_player_marker,
)
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom, find_largest_fitting_zoom
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    make_badge_style,
    make_style,
)
from mazegame.view.text_width import measure_text_width
from mazegame.view.widgets import draw_border, draw_centered_text

WALL_STYLE = make_style(color_ids.WALL)
FADED_WALL_STYLE = make_style(color_ids.FADED_WALL)
LEVELS_PER_ROW = 7
TOP_FLOOR_WIDTH = 21
MIN_FLOOR_INDENT = 2
MAX_SHOWN_FLOORS = 12
GRADE_TABLE_WIDTH = 36
IMPORT_ARROW_GAP = 7  # columns between the matrix and its maze


class PuzzleGradeRow(NamedTuple):
    grade: int
    turn_range: str
    progress: GradeProgress


def draw_cropped_scene_preview(
    canvas: Canvas, bounds: Rect, scene: Scene, markers: list[Marker], focus: Cell
) -> None:
    """Draw `scene` around `focus`. A large maze is cropped, not downsampled, so walls show."""
    fits_close = find_largest_fitting_zoom(scene.maze, canvas.theme, bounds) == Zoom.CLOSE
    markers = [marker._replace(has_offscreen_arrow=False) for marker in markers]
    MazeView(Zoom.CLOSE if fits_close else Zoom.DENSE).draw(canvas, bounds, scene, markers, focus)


def draw_text_card(canvas: Canvas, bounds: Rect, title: str, text: str) -> None:
    card = bounds.center_rect(max(measure_text_width(title), measure_text_width(text)) + 10, 6)
    draw_border(canvas, card, WALL_STYLE)
    draw_centered_text(canvas, card.inset(2, 0), card.y + 2, title, BOLD_STYLE)
    draw_centered_text(canvas, card.inset(2, 0), card.y + 3, text, DIM_STYLE)


def draw_editor_preview(canvas: Canvas, bounds: Rect, scene: Scene, cursor: Cell) -> None:
    maze = scene.maze
    markers = [*create_non_player_markers(maze), create_player_marker(maze.start)]
    MazeView(show_corners=True).draw(
        canvas, bounds, scene, [*markers, create_cursor_marker(maze, markers, cursor)], cursor
    )


def draw_import_preview(canvas: Canvas, bounds: Rect, matrix: Sequence[str], scene: Scene) -> None:
    """Draw `matrix` beside the maze parsed from it, or only the maze if `bounds` is narrow."""
    maze = scene.maze
    width = 2 * len(matrix[0])
    page = bounds.center_rect(2 * width + IMPORT_ARROW_GAP, len(matrix) + 3)
    maze_bounds = page._replace(height=min(len(matrix), page.height))
    if page.width == 2 * width + IMPORT_ARROW_GAP:
        for y, row in zip(range(page.y, page.bottom), matrix, strict=False):
            for column, digit in enumerate(row):
                canvas.write_text(
                    page.x + 2 * column, y, digit, ACCENT_STYLE if digit == "1" else DIM_STYLE
                )
        canvas.write_text(page.x + width + 2, page.y + len(matrix) // 2, "→", GOLD_STYLE)
        maze_bounds = maze_bounds._replace(x=page.right - width, width=width)
    markers = [*create_non_player_markers(maze), create_player_marker(maze.start)]
    draw_cropped_scene_preview(canvas, maze_bounds, scene, markers, maze.start)
    if page.height == len(matrix) + 3:
        draw_centered_text(canvas, bounds, page.bottom - 2, ".txt  .csv  .json  .png", PLAIN_STYLE)
        draw_centered_text(canvas, bounds, page.bottom - 1, "12x8-1r4z6k614f", PLAIN_STYLE)


def draw_puzzle_grades(
    canvas: Canvas, bounds: Rect, rows: Sequence[PuzzleGradeRow], selected_grade: int
) -> None:
    """Draw a row for each grade, with a star for each win without help and a ring for others."""
    spacing = 2 if bounds.height > 2 * len(rows) + 1 else 1
    table = bounds.center_rect(GRADE_TABLE_WIDTH, spacing * len(rows) + 1)
    canvas.write_text(table.x + 4, table.y, "Grade   Turns  Solved", DIM_STYLE)
    row_ys = range(table.y + spacing, table.bottom, spacing)
    for y, (grade, turn_range, (solved_count, unaided_count)) in zip(row_ys, rows, strict=False):
        style = (
            BOLD_STYLE if grade == selected_grade else PLAIN_STYLE if solved_count else DIM_STYLE
        )
        if grade == selected_grade:
            canvas.write_text(table.x, y, " P ", make_badge_style(color_ids.PLAYER))
        x = canvas.write_text(table.x + 4, y, f"{grade:^5}{turn_range:>8}{solved_count:>8}", style)
        symbols = ("★" * unaided_count).ljust(solved_count, "○")
        canvas.write_text(x + 2, y, symbols[: max(0, table.right - x - 2)], GOLD_STYLE)


def draw_campaign_progress(canvas: Canvas, bounds: Rect, won: int, total: int, stars: int) -> None:
    """Draw `total` levels along a serpentine line, with the first `won` of them completed."""
    column_step = max(3, min(10, (bounds.width - 4) // LEVELS_PER_ROW))
    row_step = 3 if bounds.height >= 24 else 2
    row_count = len(range(0, total, LEVELS_PER_ROW))
    content = bounds.center_rect(
        column_step * (LEVELS_PER_ROW - 1) + 1, row_step * (row_count - 1) + 4
    )
    heading = f"{won} of {format_count(total, 'level')}, {format_count(stars, 'star')}"
    draw_centered_text(canvas, bounds, content.y, heading, BOLD_STYLE)

    def get_level_point(level: int) -> tuple[int, int]:
        row, step = divmod(level, LEVELS_PER_ROW)
        column = LEVELS_PER_ROW - 1 - step if row % 2 else step
        return content.x + column_step * column, content.y + 3 + row_step * row

    visible_levels = [level for level in range(total) if get_level_point(level)[1] < content.bottom]
    for level in visible_levels[1:]:
        x, y = get_level_point(level)
        previous_x, previous_y = get_level_point(level - 1)
        style = GOLD_STYLE if level <= won else FADED_WALL_STYLE
        for line_y in range(previous_y + 1, y):
            canvas.write_text(x, line_y, "│", style)
        if y == previous_y:
            canvas.write_text(min(x, previous_x) + 1, y, "─" * (column_step - 1), style)
    for level in visible_levels:
        x, y = get_level_point(level)
        if level == won:
            canvas.write_text(x - 1, y, " P ", make_badge_style(color_ids.PLAYER))
        elif level < won:
            canvas.write_text(x - 1, y, " ★ ", GOLD_STYLE)
        else:
            canvas.write_text(x - 1, y, " ○ ", DIM_STYLE)


def draw_descent_preview(canvas: Canvas, bounds: Rect, floor: int, deepest: int) -> None:
    """Draw the floors as a cross section of a stepped pyramid, with the player on `floor`."""
    spare_width = bounds.width - TOP_FLOOR_WIDTH
    floor_count = min(
        MAX_SHOWN_FLOORS, (bounds.height - 1) // 2, 1 + spare_width // (2 * MIN_FLOOR_INDENT)
    )
    indent = max(MIN_FLOOR_INDENT, spare_width // (2 * floor_count))
    content = bounds.center_rect(bounds.width, 2 * floor_count + 1)
    first_depth = max(1, floor - floor_count // 2)
    for index, depth in enumerate(range(first_depth, first_depth + floor_count)):
        width = TOP_FLOOR_WIDTH + 2 * indent * index
        line = content.center_rect(width, 1)._replace(y=content.y + 2 * index + 1)
        wall_style = WALL_STYLE if depth <= max(floor, deepest) else FADED_WALL_STYLE
        ceiling = _format_ceiling_with_stairs(
            line.width, indent if index else 0, is_stair_left=index % 2 == 0
        )
        canvas.write_text(line.x, line.y - 1, ceiling, wall_style)
        canvas.write_text(line.x, line.y, "│" + " " * (line.width - 2) + "│", wall_style)
        _draw_depth_and_floor_caption(canvas, line, depth, deepest)
        if depth == floor:
            canvas.write_text(line.right - 4, line.y, " P ", make_badge_style(color_ids.PLAYER))


def _draw_depth_and_floor_caption(canvas: Canvas, bounds: Rect, depth: int, deepest: int) -> None:
    depth_style = GOLD_STYLE if depth <= deepest else DIM_STYLE
    canvas.write_text(bounds.x + 2, bounds.y, str(depth), depth_style)
    if depth == deepest:
        draw_centered_text(canvas, bounds, bounds.y, "your best", GOLD_STYLE)
    elif new_feature := get_floor_style_for_depth(depth).new_feature:
        draw_centered_text(canvas, bounds, bounds.y, new_feature, PLAIN_STYLE)
    else:
        width, height = compute_floor_size(depth)
        draw_centered_text(canvas, bounds, bounds.y, f"{width}x{height}", DIM_STYLE)


def _format_ceiling_with_stairs(width: int, indent: int, *, is_stair_left: bool) -> str:
    """Return the line above a floor that is `indent` columns wider on each side than the last."""
    if not indent:
        return "┌" + "─" * (width - 2) + "┐"
    stair = "╴ ↓ ╶"
    inner_width = width - 2 * indent - 2
    middle = stair.ljust(inner_width, "─") if is_stair_left else stair.rjust(inner_width, "─")
    margin = "─" * (indent - 1)
    return f"┌{margin}┴{middle}┴{margin}┐"
