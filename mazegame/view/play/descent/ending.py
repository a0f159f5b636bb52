"""The end of a descent: the run floor by floor, and a line to share."""

import shlex
from typing import NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.game.descent import Descent, DescentFloorReport, FloorKind
from mazegame.model.game.descent_floors import compute_descent_after_floor
from mazegame.model.game.descent_game import DescentGame
from mazegame.model.grid.marks import OPTIMAL_PATH, PathOverlay
from mazegame.model.grid.maze import Cell
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import count_lines_replacing_panel
from mazegame.view.play.descent.floor import create_flask_markers, format_oil_gauge
from mazegame.view.styles import ACCENT_STYLE, BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE
from mazegame.view.widgets import (
    StyledText,
    compute_visible_range,
    draw_centered_text,
    draw_message_above_footer,
    draw_scroll_indicators,
    draw_status_line,
)

SHARE_LINE_HEIGHT = 2  # with the blank line above it
MIN_WIDTH_FOR_GAUGES = 60
KIND_LABELS = {FloorKind.CLEAR: "Halls", FloorKind.FOG: "Fog", FloorKind.MINOTAUR: "Minotaur"}


class DescentSummary(NamedTuple):
    game: DescentGame
    history: tuple[DescentFloorReport, ...]  # including the last floor
    remaining_path: PathOverlay  # from the player's last cell


def create_descent_summary(game: DescentGame, remaining_path: list[Cell]) -> DescentSummary:
    path_overlay = PathOverlay(game.maze, OPTIMAL_PATH, remaining_path)
    return DescentSummary(game, compute_descent_after_floor(game).history, path_overlay)


def format_descent_share_line(descent: Descent) -> str:
    """Return the depth and the seed, quoted as `--seed` needs it and without control codes."""
    seed = "".join(char if char.isprintable() else "?" for char in descent.seed)
    practice = ", practice" if descent.is_practice else ""
    return f"mazegame descent: floor {descent.depth}{practice}, seed {shlex.quote(seed)}"


def draw_floor_history_screen(canvas: Canvas, summary: DescentSummary, focus_index: int) -> None:
    """Draw a row for each floor, scrolled to the one at `focus_index`, and the share line."""
    history = summary.history
    _draw_run_outcome(canvas, summary)
    gauge_width = 16 if canvas.width >= MIN_WIDTH_FOR_GAUGES else 0
    notes = [_format_floor_event_notes(report) for report in history]
    header = f"{'Floor':<14} Oil in  out {'':{gauge_width}} "
    width = len(header) + max(map(len, notes))
    header += "Notes" if any(notes) else ""
    body = canvas.body.trim_bottom(count_lines_replacing_panel(canvas) - 1)
    page = body.inset(1, 0).center_rect(canvas.width, 1 + len(history) + SHARE_LINE_HEIGHT)
    share_line = format_descent_share_line(summary.game.descent)
    draw_centered_text(canvas, page, page.bottom - 1, share_line, ACCENT_STYLE)
    area = page.trim_bottom(SHARE_LINE_HEIGHT).center_rect(max(width, len(header)), page.height)
    canvas.write_text(area.x, area.y, header, DIM_STYLE, area.width)
    table = area.trim_top(1)
    visible_range = compute_visible_range(len(history), focus_index, table.height)
    for y, index in enumerate(visible_range, table.y):
        report = history[index]
        text = (
            f"{report.depth:>3}  {KIND_LABELS[FloorKind(report.kind)]:<9}"
            f"{report.arrival_oil:>7}{report.remaining_oil:>5} "
        )
        x = canvas.write_text(area.x, y, text, BOLD_STYLE if index == focus_index else PLAIN_STYLE)
        gauge = format_oil_gauge(report.remaining_oil, summary.game.descent.capacity, gauge_width)
        x = canvas.write_text(x, y, gauge, GOLD_STYLE) + 1
        canvas.write_text(x, y, notes[index], PLAIN_STYLE, area.right - x)
    draw_scroll_indicators(canvas, table, visible_range, len(history))


def draw_revealed_floor_screen(canvas: Canvas, summary: DescentSummary, view: MazeView) -> None:
    """Draw the last floor without fog, and the path that was left to walk."""
    game = summary.game
    scene = Scene(game.maze, game.trail.marks, lines=(summary.remaining_path,))
    markers = [
        *create_flask_markers(game),
        *create_non_player_markers(game.maze, game.state),
        create_player_marker(game.player_cell),
    ]
    _draw_run_outcome(canvas, summary)
    view.draw(canvas, canvas.body, scene, markers, game.player_cell)


def _draw_run_outcome(canvas: Canvas, summary: DescentSummary) -> None:
    """Draw the status line and the message."""
    game = summary.game
    descent = game.descent
    title = "The lamp is out" if game.is_out_of_oil else "You turned back"
    items = f"Floor {descent.depth}", _format_record_status(descent)
    draw_status_line(canvas, title, items, f"Seed {descent.seed}")
    text = f"You reached floor {descent.depth}"
    if game.state.is_caught:
        text = f"The Minotaur caught you on floor {descent.depth}"
    elif len(summary.remaining_path) > 1:
        text += f", {format_count(len(summary.remaining_path) - 1, 'step')} from the stairs"
    draw_message_above_footer(canvas, f"{text}.", max_lines=count_lines_replacing_panel(canvas))


def _format_floor_event_notes(report: DescentFloorReport) -> str:
    notes = [f"flasks +{report.flask_oil}"] if report.flask_oil else []
    notes += dict.fromkeys(report.tools.split())
    if report.assist_oil:
        notes.append(f"help -{report.assist_oil}")
    if report.capture_count:
        notes.append(f"caught ×{report.capture_count}")
    return ", ".join(notes)


def _format_record_status(descent: Descent) -> StyledText:
    if descent.is_practice:
        return StyledText("practice", ACCENT_STYLE)
    if descent.is_new_record:
        return StyledText("★ A new record", GOLD_STYLE)
    return StyledText(f"Record {max(1, descent.record)}", DIM_STYLE)
