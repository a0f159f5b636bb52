"""Create the markers for a game state, and draw them over a viewport."""

__lazy_modules__ = ["mazegame.model.rules"]

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from math import ceil

from mazegame.model.grid.marks import UNSEEN
from mazegame.model.grid.maze import FLOOR, MUD, SOLID, Cell, Maze
from mazegame.model.grid.pieces import MINOTAUR, PIECE_TYPES, DrawOrder, MarkerShape
from mazegame.model.rules import GameState
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker, iter_piece_markers
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.color_styles import get_legible_style, to_zoomed_out_color
from mazegame.view.maze.detail_projection import DetailProjection
from mazegame.view.maze.projection import Projection
from mazegame.view.styles import BOLD_STYLE, MUTED, decode_style, make_badge_style, make_style

OFFSCREEN_ARROWS = "↖↑↗", "← →", "↙↓↘"
MAX_DIRECT_MARKER_CELLS = 40
MAX_SAMPLED_MARKER_CELLS = 2000
BADGE_WIDTH = 3
WIDE_BADGE_WIDTH = 5
MAX_BADGE_HEIGHT = 3
OPEN_DOOR_LABELS = "/", "[]", "[ ]"


def create_non_player_markers(
    maze: Maze, state: GameState | None = None, *, include_unused_exit: bool = False
) -> list[Marker]:
    """Return every marker but the player's, in drawing order, for `state` or else the start.

    An exit is unused unless the goal is to escape.
    """
    markers = [*_iter_exit_and_treasure_markers(maze, state)]
    if include_unused_exit and maze.exit is not None and not maze.level_options.escape:
        markers.append(Marker(maze.exit, "E", MUTED, MarkerShape.RING, DrawOrder.EXIT))
    for piece_type in PIECE_TYPES:
        placements = piece_type.get_placements(maze)
        if state and piece_type is MINOTAUR:
            placements = [] if state.minotaur is None else [(state.minotaur,)]
        markers += iter_piece_markers(piece_type, placements)
    if state:
        markers = [*_hide_held_keys_and_open_doors(markers, maze, state)]
    return sorted(markers, key=lambda marker: marker.draw_order)


def _iter_exit_and_treasure_markers(maze: Maze, state: GameState | None) -> Iterator[Marker]:
    is_escaping = state is not None and state.has_treasure and maze.level_options.escape
    if maze.exit is not None and maze.level_options.escape:
        yield Marker(
            maze.exit,
            "E",
            color_ids.EXIT,
            draw_order=DrawOrder.EXIT,
            has_offscreen_arrow=is_escaping,
        )
    if maze.targets and not is_escaping:
        yield Marker(
            maze.targets[0],
            "T",
            color_ids.TREASURE,
            draw_order=DrawOrder.TREASURE,
            has_offscreen_arrow=True,
            cells=maze.target_set,
        )


def _hide_held_keys_and_open_doors(
    markers: list[Marker], maze: Maze, state: GameState
) -> Iterator[Marker]:
    """Yield `markers` without the keys that `state` holds, and with their doors open."""
    for marker in markers:
        match marker.shape:
            case MarkerShape.KEY if state.has_key(maze.key_index_by_cell[marker.cell]):
                pass
            case MarkerShape.DOOR if state.has_key(maze.door_index_by_cell[marker.cell]):
                yield marker._replace(shape=MarkerShape.RING, labels_by_width=OPEN_DOOR_LABELS)
            case _:
                yield marker


def create_player_marker(cell: Cell, color_id: int = color_ids.PLAYER) -> Marker:
    return Marker(cell, "P", color_id, is_visible_in_fog=True)


def create_current_node_marker(cell: Cell) -> Marker:
    return Marker(cell, "@", color_ids.HEAD)


def create_error_marker(cell: Cell) -> Marker:
    return Marker(cell, "!", color_ids.WRONG_PATH)


def create_cursor_marker(maze: Maze, markers: list[Marker], cell: Cell) -> Marker:
    """Return the editor's cursor, which brackets the top marker or the cost in `cell`."""
    labels = [marker.label.strip(">") for marker in markers if marker.covers_cell(cell)]
    label = labels[-1] if labels else "#" if maze.costs[cell] == SOLID else ""
    if not label and maze.costs[cell] > FLOOR:
        label = "~" if maze.costs[cell] == MUD else str(maze.costs[cell])
    labels_by_width = (label, f">{label}", f"[{label}]") if label else ("+", "[]", "[ ]")
    return Marker(cell, label, color_ids.HEAD, MarkerShape.CURSOR, labels_by_width=labels_by_width)


class MarkerRenderer:
    """Draws markers on the `window` of a canvas that shows `viewport` of a projection."""

    def __init__(
        self, canvas: Canvas, scene: Scene, projection: Projection, viewport: Rect, window: Rect
    ) -> None:
        self._canvas = canvas
        self._scene = scene
        self._projection = projection
        self._viewport = viewport
        self._window = window
        is_numbered = scene.get_cell_label is not None or scene.heat is not None
        self._badge_height = 1
        if (
            isinstance(projection, DetailProjection)
            and canvas.theme.has_background_colors
            and not is_numbered
        ):
            self._badge_height = min(MAX_BADGE_HEIGHT, projection.floor_height)

    def draw_markers(self, markers: list[Marker], focus: Cell) -> None:
        """Draw `markers`, later ones on top. Offscreen arrows point to the cell nearest `focus`."""
        points_by_marker = [self._find_visible_points(marker) for marker in markers]
        for marker, points in zip(markers, points_by_marker, strict=True):
            if marker.has_offscreen_arrow and not points:
                self._draw_offscreen_arrow(marker, focus)
        # A covered marker is skipped, or a tall one would show around a short one.
        top_marker_by_point = {
            point: marker
            for marker, points in zip(markers, points_by_marker, strict=True)
            for point in points
        }
        for (x, y), marker in top_marker_by_point.items():
            self._draw_marker(marker, x, y)

    def _find_visible_points(self, marker: Marker) -> set[tuple[int, int]]:
        cells = self._find_cells_near_viewport(marker) if marker.cells else [marker.cell]
        points = (
            self._cell_to_canvas_point(cell)
            for cell in cells
            if self._is_visible_through_fog(marker, cell)
        )
        return {point for point in points if self._window.contains_point(*point)}

    def _find_cells_near_viewport(self, marker: Marker) -> Iterable[Cell]:
        """Return candidates from `marker.cells`. If there are many, scan the viewport instead."""
        if len(marker.cells) <= MAX_DIRECT_MARKER_CELLS:
            return marker.cells
        width = self._scene.maze.width
        scale = self._projection.scale
        column_step = ceil(1 / scale.x)
        row_step = ceil(1 / scale.y)
        found = set(islice(marker.cells, MAX_SAMPLED_MARKER_CELLS)) if row_step > 1 else set()
        rows, columns = self._projection.get_visible_rows_and_columns(self._viewport)
        for row in rows[::row_step]:
            first = row * width + columns.start
            end = row * width + min(columns.stop, width)
            found |= marker.cells.intersection(range(first, end, column_step))
        return found

    def _is_visible_through_fog(self, marker: Marker, cell: Cell) -> bool:
        visibility = self._scene.visibility
        marks = self._scene.marks
        if visibility is None or marker.is_visible_in_fog:
            return True
        return visibility[cell] != UNSEEN or (marks is not None and marks[cell] != 0)

    def _cell_to_canvas_point(self, cell: Cell) -> tuple[int, int]:
        x, y = self._projection.cell_to_point(cell)
        return x + self._window.x - self._viewport.x, y + self._window.y - self._viewport.y

    def _draw_marker(self, marker: Marker, x: int, y: int) -> None:
        canvas = self._canvas
        projection = self._projection
        width = projection.marker_width
        background = canvas.get_background_color(x, y)
        # Without color, a narrow badge would look like a solid wall.
        style = (
            make_badge_style(marker.color_id)
            if canvas.theme.has_color or width == BADGE_WIDTH
            else BOLD_STYLE
        )
        if marker.shape is MarkerShape.RING:
            style = get_legible_style(background, marker.color_id)
        elif marker.shape is MarkerShape.DOOR and isinstance(projection, DetailProjection):
            top = y - projection.floor_height // 2
            for line in range(top, top + projection.floor_height):
                self._put_in_window(x, line, " " * projection.floor_width, style)
        elif marker.shape is MarkerShape.DISC and self._badge_height > 1:
            if self._badge_height == MAX_BADGE_HEIGHT:
                width = WIDE_BADGE_WIDTH
                # Some fonts leave a gap above an upper half block.
                self._put_in_window(x, y + 1, "▄" * width, make_style(background, marker.color_id))
            self._put_in_window(x, y - 1, "▄" * width, make_style(marker.color_id, background))
        if not isinstance(projection, DetailProjection):
            self._draw_outline_around_marker(x, y)
        label = canvas.to_display_columns(marker.format_label(projection.marker_width))
        self._put_in_window(x, y, label.center(width), style)

    def _draw_outline_around_marker(self, x: int, y: int) -> None:
        """Keep a shape's outline closed where a marker will cover it, as half of its character."""
        canvas = self._canvas
        half_block = canvas.text_rows[y][x]
        if half_block not in "▀▄":
            return
        colors = decode_style(canvas.style_rows[y][x])
        top_color, bottom_color = colors if half_block == "▀" else colors[::-1]
        outline_color = to_zoomed_out_color(color_ids.OUTLINE)
        for color, outer_y, glyph in (top_color, y - 1, "▄"), (bottom_color, y + 1, "▀"):
            for outer_x in range(x - 1, x + 2):
                if color == outline_color and canvas.is_empty_in_body(outer_x, outer_y):
                    canvas.put_columns(outer_x, outer_y, glyph, make_style(color))

    def _put_in_window(self, center_x: int, y: int, columns: str, style: str) -> None:
        """Write `columns` centered on `center_x`, clipped to the window."""
        window = self._window
        x = center_x - (len(columns) - 1) // 2
        if window.y <= y < window.bottom:
            visible_columns = columns[max(0, window.x - x) : window.right - x]
            self._canvas.put_columns(
                max(x, window.x), y, visible_columns, style * len(visible_columns)
            )

    def _draw_offscreen_arrow(self, marker: Marker, focus: Cell) -> None:
        cells = islice(marker.cells or [marker.cell], MAX_SAMPLED_MARKER_CELLS)
        revealed_cells = [cell for cell in cells if self._is_visible_through_fog(marker, cell)]
        if not revealed_cells:
            return
        cell = min(revealed_cells, key=partial(self._scene.maze.compute_manhattan_distance, focus))
        window = self._window
        x, y = self._cell_to_canvas_point(cell)
        column = 0 if x < window.x else 2 if x >= window.right else 1
        row = 0 if y < window.y else 2 if y >= window.bottom else 1
        arrow = OFFSCREEN_ARROWS[row][column]
        label = f" {arrow} {marker.label} " if column == 0 else f" {marker.label} {arrow} "
        x = max(window.x, min(x - 2, window.right - len(label)))
        self._canvas.write_text(
            x, max(window.y, min(y, window.bottom - 1)), label, make_badge_style(marker.color_id)
        )
