"""The view for assigning roles: a list of symbols, the file, and the resulting maze."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from mazegame.model.grid.marks import PathOverlay
from mazegame.model.grid.maze import Maze, Position
from mazegame.rendering import color_ids
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import find_largest_fitting_zoom
from mazegame.view.styles import (
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    SELECTION,
    WARNING_STYLE,
    make_badge_style,
    make_style,
)
from mazegame.view.text_width import measure_text_width, truncate_text, wrap_text
from mazegame.view.widgets import (
    DisplayRow,
    draw_border,
    draw_centered_text,
    draw_list_rows,
    draw_status_line,
    draw_styled_text_lines,
    measure_rows_height,
)

LIST_WIDTH = 28
NARROW_LIST_WIDTH = 20
MAX_SYMBOL_WIDTH = 6
MAX_NAME_WIDTH = 7  # in the list, where "orange2" must differ from "orange3"
WORD_TILE_WIDTH = 2
WORD_TILE_LABELS = {"wall": "██", "floor": "  "}
SELECTED_FLOOR_LABEL = "··"
MIN_WIDTH_FOR_FILE_PANE = 60
MIN_HEIGHT_FOR_FILE_PANE = 18
MIN_LIST_ROWS = 6  # the reason is omitted if it would leave room for fewer
ENDPOINT_COLORS = {"start": color_ids.PLAYER, "target": color_ids.TREASURE, "exit": color_ids.EXIT}
TERRAIN_STYLES = {"wall": make_style(color_ids.WALL), "floor": DIM_STYLE, "cost": GOLD_STYLE}
ROLE_STYLES = TERRAIN_STYLES | {
    role: make_badge_style(color_id) for role, color_id in ENDPOINT_COLORS.items()
}
ROLE_NAME_STYLES = TERRAIN_STYLES | {
    role: make_style(color_id) for role, color_id in ENDPOINT_COLORS.items()
}


class SymbolGridLike(Protocol):
    """A grid in which each byte of `codes` indexes `symbol_names`."""

    codes: bytes
    width: int
    height: int
    symbol_names: Sequence[str]
    symbol_counts: dict[str, int]

    def find_first_cell(self, symbol: str) -> int: ...


class SymbolRolesState(NamedTuple):
    title: str
    reason: str
    grid: SymbolGridLike
    roles: Mapping[str, str]
    symbols: Sequence[str]  # those that take a role, in the order of the rows
    rows: Sequence[DisplayRow]
    selected_index: int
    cursor: Position | None = None  # the selected tile, while single tiles are being corrected
    unclear_tiles: Sequence[Position] = ()

    @property
    def selected_symbol(self) -> str | None:
        is_selected = not self.cursor and self.selected_index < len(self.symbols)
        return self.symbols[self.selected_index] if is_selected else None


class SymbolRolesPreview(NamedTuple):
    maze: Maze | None = None
    lines: tuple[PathOverlay, ...] = ()
    verdict: str = ""
    error_message: str = ""  # why the roles make no maze


class Panes(NamedTuple):
    symbols: Rect | None  # absent while tiles are corrected
    file: Rect | None  # absent in a small window, unless tiles are corrected
    maze: Rect


class SymbolRolesView:
    def __init__(self) -> None:
        self._maze_view = MazeView()
        self._bounds_by_tile: dict[int, Rect] = {}  # in the file pane of the last frame

    def find_tile_at_point(self, x: int, y: int) -> int | None:
        items = self._bounds_by_tile.items()
        return next((tile for tile, bounds in items if bounds.contains_point(x, y)), None)

    def draw(self, canvas: Canvas, state: SymbolRolesState, preview: SymbolRolesPreview) -> None:
        question = "Which tiles are wrong?" if state.cursor else "What do its symbols mean?"
        draw_status_line(canvas, question, right_text=state.title)
        list_bounds, file_bounds, maze_bounds = _compute_panes(canvas, state)
        if list_bounds:
            _draw_reason_and_role_list(canvas, list_bounds, state)
            _disable_enter_on_click(canvas)
        self._bounds_by_tile = {}
        if file_bounds:
            title = "Tile {},{}".format(*state.cursor) if state.cursor else "The file"
            self._bounds_by_tile = _draw_symbol_grid(
                canvas, _draw_titled_border(canvas, file_bounds, title), state
            )
            maze_bounds = _draw_titled_border(canvas, maze_bounds, "The maze")
        self._draw_maze_and_verdict_or_error(canvas, maze_bounds, preview)

    def _draw_maze_and_verdict_or_error(
        self, canvas: Canvas, bounds: Rect, preview: SymbolRolesPreview
    ) -> None:
        maze = preview.maze
        if maze is None:
            _draw_centered_paragraph(
                canvas, bounds, _format_as_sentence(preview.error_message), WARNING_STYLE
            )
            return
        markers = [*create_non_player_markers(maze), create_player_marker(maze.start)]
        self._maze_view.zoom = find_largest_fitting_zoom(maze, canvas.theme, bounds)
        self._maze_view.draw(canvas, bounds, Scene(maze, lines=preview.lines), markers, maze.start)
        line = Rect(0, canvas.height - 2, canvas.width, 1)
        if measure_text_width(preview.verdict) + 2 <= bounds.width:
            line = line._replace(x=bounds.x, width=bounds.width)
        _draw_centered_paragraph(
            canvas, line, preview.verdict, GOLD_STYLE if any(preview.lines) else WARNING_STYLE
        )


def _compute_panes(canvas: Canvas, state: SymbolRolesState) -> Panes:
    body = canvas.body.inset(1, 0)
    if state.cursor:
        left = body._replace(width=body.width // 2)
        return Panes(None, left, body._replace(x=left.right, width=body.width - left.width))
    if canvas.width < MIN_WIDTH_FOR_FILE_PANE or canvas.height < MIN_HEIGHT_FOR_FILE_PANE:
        left = body._replace(width=NARROW_LIST_WIDTH)
        return Panes(
            left, None, body._replace(x=left.right + 1, width=canvas.width - left.right - 1)
        )
    body = body._replace(y=body.y + 1, height=body.height - 1)
    file_width = state.grid.width * _measure_columns_per_tile(state.grid) + 4
    width = max(LIST_WIDTH, body.width // 5, min(file_width, body.width * 2 // 5))
    list_height = len(_wrap_reason_text(state, width)) + 1 + measure_rows_height(state.rows)
    list_bounds = Rect(body.x, body.y, width, min(list_height, body.height * 3 // 5))
    file_bounds = Rect(body.x, list_bounds.bottom + 1, width, body.height - list_bounds.height - 1)
    return Panes(
        list_bounds,
        file_bounds,
        Rect(list_bounds.right + 2, body.y, body.width - width - 2, body.height),
    )


def _wrap_reason_text(state: SymbolRolesState, width: int) -> list[str]:
    return wrap_text(_format_as_sentence(state.reason), width)


def _draw_titled_border(canvas: Canvas, area: Rect, title: str) -> Rect:
    """Draw a titled border, and return the bounds inside it."""
    draw_border(canvas, area)
    canvas.write_text(area.x + 2, area.y, f" {title} ", BOLD_STYLE, area.width - 4)
    return area.inset(2, 1)


def _has_word_symbols(grid: SymbolGridLike) -> bool:
    """Return whether all symbols are words, such as an image's color names."""
    return all(symbol[:2].isalpha() and len(symbol) > 2 for symbol in grid.symbol_counts)


def _measure_columns_per_tile(grid: SymbolGridLike) -> int:
    """Return the columns per tile, including a space after a multi-character field."""
    if _has_word_symbols(grid):
        return WORD_TILE_WIDTH
    widest = max(1, *map(measure_text_width, grid.symbol_counts))
    return min(widest, MAX_SYMBOL_WIDTH) + 1 if max(map(len, grid.symbol_counts)) > 1 else widest


def _draw_symbol_grid(canvas: Canvas, bounds: Rect, state: SymbolRolesState) -> dict[int, Rect]:
    """Draw the grid, scrolled to the selection. Return the bounds of each tile drawn."""
    grid = state.grid
    tile_width = _measure_columns_per_tile(grid)
    if (
        tile_width == 1
        and 2 * grid.width <= bounds.width
        and len(state.symbols) == len(grid.symbol_counts)
    ):
        tile_width = 2  # so that tiles look square, as they do in the maze
    area = bounds.center_rect(grid.width * tile_width, grid.height)
    column_count = area.width // tile_width
    selected_tile = grid.find_first_cell(state.selected_symbol) if state.selected_symbol else 0
    row, column = state.cursor or min(
        state.unclear_tiles, default=divmod(selected_tile, grid.width)
    )
    top = max(0, min(row - area.height // 2, grid.height - area.height))
    left = max(0, min(column - column_count // 2, grid.width - column_count))
    labels = {symbol: truncate_text(symbol, tile_width) for symbol in grid.symbol_counts}
    if _has_word_symbols(grid):
        labels = {
            word: WORD_TILE_LABELS.get(state.roles[word], word[:tile_width]) for word in labels
        }
        if state.selected_symbol and state.roles[state.selected_symbol] == "floor":
            labels[state.selected_symbol] = SELECTED_FLOOR_LABEL
    labels = {
        symbol: canvas.to_display_columns(labels[symbol]).ljust(tile_width) for symbol in labels
    }
    styles = dict.fromkeys(labels, ROLE_STYLES["wall"])
    styled_symbols = labels if _has_word_symbols(grid) else state.symbols  # but not strokes
    styles |= {symbol: ROLE_STYLES[state.roles[symbol]] for symbol in styled_symbols}
    if state.selected_symbol:
        # A background would drown an image's other tiles, and a block would hide it.
        is_terrain = (
            _has_word_symbols(grid) and state.roles[state.selected_symbol] in WORD_TILE_LABELS
        )
        styles[state.selected_symbol] = (make_style if is_terrain else make_badge_style)(SELECTION)
    bounds_by_tile = {}
    for y in range(area.height):
        start = (top + y) * grid.width + left
        symbols = [grid.symbol_names[code] for code in grid.codes[start : start + column_count]]
        line = "".join(labels[symbol] for symbol in symbols)
        canvas.put_columns(
            area.x, area.y + y, line, "".join(tile_width * styles[symbol] for symbol in symbols)
        )
        for x in range(len(symbols)):
            bounds_by_tile[start + x] = Rect(area.x + x * tile_width, area.y + y, tile_width, 1)
    highlights = dict.fromkeys(state.unclear_tiles, ("??", WARNING_STYLE))
    if state.cursor:
        is_wall = state.roles[grid.symbol_names[grid.codes[row * grid.width + column]]] == "wall"
        highlights[state.cursor] = "##" if is_wall else "[]", make_badge_style(SELECTION)
    for (y, x), (label, style) in highlights.items():
        if tile_bounds := bounds_by_tile.get(y * grid.width + x):
            canvas.write_text(tile_bounds.x, tile_bounds.y, label, style)
    return bounds_by_tile


def _draw_reason_and_role_list(canvas: Canvas, area: Rect, state: SymbolRolesState) -> None:
    rows = [*_iter_symbol_rows(state, has_counts=area.width >= LIST_WIDTH)]
    rows += state.rows[len(rows) :]
    lines = _wrap_reason_text(state, area.width)
    if len(lines) + 1 + min(measure_rows_height(rows), MIN_LIST_ROWS) <= area.height:
        draw_styled_text_lines(canvas, area, [(line, PLAIN_STYLE) for line in lines])
        area = area._replace(y=area.y + len(lines) + 1, height=area.height - len(lines) - 1)
    draw_list_rows(canvas, area, rows, state.selected_index)


def _disable_enter_on_click(canvas: Canvas) -> None:
    """Make a click on a row only select it, since Enter would open the maze."""
    canvas.click_regions[:] = [
        region._replace(key="") if region.key == "enter" else region
        for region in canvas.click_regions
    ]


def _iter_symbol_rows(state: SymbolRolesState, *, has_counts: bool) -> Iterator[DisplayRow]:
    names = [
        "space" if symbol == " " else truncate_text(symbol, MAX_NAME_WIDTH)
        for symbol in state.symbols
    ]
    name_width = max(map(measure_text_width, names), default=0)
    for symbol, name, row in zip(state.symbols, names, state.rows, strict=False):
        if has_counts:
            name += (
                " " * (name_width - measure_text_width(name))
                + f"  ×{state.grid.symbol_counts[symbol]:,}"
            )
        yield row._replace(label=name, value_style=ROLE_NAME_STYLES[state.roles[symbol]])


def _format_as_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _draw_centered_paragraph(canvas: Canvas, area: Rect, text: str, style: str) -> None:
    lines = wrap_text(text, area.width - 2)[: area.height]
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        draw_centered_text(canvas, area, y, line, style)
