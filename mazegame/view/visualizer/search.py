"""Draw one search: its maze, its panel and its verdict."""

from mazegame.model.grid.layers import Layer
from mazegame.model.playback.search_playback import CellNumbering
from mazegame.model.search.events import TRACE_PATH
from mazegame.model.search.statistics import DistanceMap
from mazegame.rendering.narration import (
    describe_last_step,
    describe_numbering,
    describe_suboptimality,
    format_heuristic_name_and_weight,
    format_search_outcome,
)
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import (
    LegendEntry,
    count_lines_replacing_panel,
    create_last_drawn_legend_entries,
    draw_legend_entries,
    split_maze_and_panel,
)
from mazegame.view.styles import BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE, WARNING_STYLE
from mazegame.view.text_width import measure_text_width, wrap_without_splitting_equations
from mazegame.view.visualizer.search_maze import (
    AnyDisplayedSearch,
    DisplayedSearch,
    draw_search_maze,
    get_maze_search_legend_labels,
)
from mazegame.view.visualizer.search_panel import MIN_SPACED_HEIGHT, draw_builtin_solver_panel
from mazegame.view.visualizer.user_solver_panel import (
    SOURCE_PANEL_WIDTH,
    describe_user_solver_visit,
    draw_user_solver_panel,
)
from mazegame.view.widgets import draw_message_above_footer

MAX_MESSAGE_LINES = 3
MIN_SOURCE_WIDTH = 36
MIN_SOURCE_HEIGHT = 13


def draw_search_screen(
    canvas: Canvas,
    search: DisplayedSearch,
    view: MazeView,
    numbering: CellNumbering,
    heat: DistanceMap | None,
    note: str,
    visibility: Layer | None = None,
) -> None:
    """Draw `search`. Once it has finished, `note` follows the verdict if it fits."""
    bounds, panel = _split_maze_and_panel_bounds(canvas, search, view)
    draw_search_maze(canvas, bounds, search, view, numbering, heat, visibility)
    legend = create_last_drawn_legend_entries(get_maze_search_legend_labels(search), view)
    draw_search_explanation(canvas, panel, search, legend, numbering, note)


def draw_search_explanation(
    canvas: Canvas,
    panel: Rect | None,
    search: AnyDisplayedSearch,
    legend: list[LegendEntry],
    numbering: CellNumbering,
    note: str,
    *,
    is_note_required: bool = False,
) -> None:
    """Draw the panel and the message line. A required `note` takes more lines if it needs them."""
    if panel:
        canvas.text_regions.append(panel)
        _draw_solver_panel(canvas, panel, search, legend, numbering)
    if search.playback.is_finished:
        _draw_search_outcome_message(
            canvas, search, note, has_panel=panel is not None, is_note_required=is_note_required
        )
    elif not panel:
        _draw_last_step_explanation(canvas, search)


def count_outcome_lines(canvas: Canvas, search: AnyDisplayedSearch, required_note: str) -> int:
    """Return the number of lines that the verdict of `search` takes with `required_note`."""
    playback = search.playback
    parts = f"{format_search_outcome(playback)}.", describe_suboptimality(playback), required_note
    lines = wrap_without_splitting_equations(" ".join(filter(None, parts)), canvas.width - 2)
    return min(MAX_MESSAGE_LINES, len(lines))


def _split_maze_and_panel_bounds(
    canvas: Canvas, search: DisplayedSearch, view: MazeView
) -> tuple[Rect, Rect | None]:
    """Return the bounds of the maze and of the panel, which is wider for a user's source code."""
    body = canvas.body
    maze = search.state.maze
    has_source = search.recording and not search.recording.user_solver.is_program
    is_large_enough = body.width >= 2 * MIN_SOURCE_WIDTH and body.height >= MIN_SOURCE_HEIGHT
    if not (has_source and is_large_enough and canvas.theme.shows_panels):
        return split_maze_and_panel(canvas, view, maze)
    max_maze_width = (
        body.width - min(SOURCE_PANEL_WIDTH, max(MIN_SOURCE_WIDTH, body.width * 2 // 5)) - 2
    )
    maze_width = min(
        max_maze_width,
        view.measure_size(maze, canvas.theme, body._replace(width=max_maze_width))[0] + 2,
    )
    width = min(SOURCE_PANEL_WIDTH, body.width - maze_width - 2)
    combined = body.center_rect(maze_width + 2 + width, body.height)
    top = combined.y + 1 if combined.height > MIN_SPACED_HEIGHT else combined.y
    return combined._replace(width=maze_width), Rect(
        combined.right - width, top, width, combined.bottom - top
    )


def _draw_solver_panel(
    canvas: Canvas,
    panel: Rect,
    search: AnyDisplayedSearch,
    legend: list[LegendEntry],
    numbering: CellNumbering,
) -> None:
    playback = search.playback
    state = search.state
    step_label = f"step {playback.step_index}"
    step_label_x = panel.right - 1 - len(step_label)
    canvas.write_text(step_label_x, panel.y, step_label, DIM_STYLE)
    x = canvas.write_text(
        panel.x, panel.y, state.solver.title, BOLD_STYLE, step_label_x - 1 - panel.x
    )
    top = panel.y + 1
    bottom = panel.bottom
    if heuristic_label := format_heuristic_name_and_weight(state.solver, state.graph):
        if x + len(heuristic_label) + 2 <= step_label_x:
            canvas.write_text(x + 1, panel.y, heuristic_label, PLAIN_STYLE)
        else:
            canvas.write_text(panel.x, top, heuristic_label, PLAIN_STYLE, panel.width)
            top += 1
    if panel.height > MIN_SPACED_HEIGHT:
        bottom = draw_legend_entries(canvas, panel, legend)
        if numbering is not CellNumbering.NONE:
            description = describe_numbering(playback, numbering)
            canvas.write_text(panel.x, bottom, f"Numbers: {description}", DIM_STYLE, panel.width)
    area = Rect(panel.x, top, panel.width, bottom - top)
    if search.recording:
        has_returned = playback.is_finished or state.event_counts[TRACE_PATH] > 0
        draw_user_solver_panel(canvas, area, search.recording, state.visited_count, has_returned)
    else:
        draw_builtin_solver_panel(canvas, area, playback)


def _draw_last_step_explanation(canvas: Canvas, search: AnyDisplayedSearch) -> None:
    """Explain the last step on the message line, for a window with no panel."""
    playback = search.playback
    if search.recording:
        explanation = describe_user_solver_visit(search.recording, search.state.visited_count)
    else:
        explanation = describe_last_step(playback)
    message = f"{search.state.solver.title}, step {playback.step_index}: {explanation}"
    draw_message_above_footer(
        canvas,
        message if _can_fit_on_one_line(canvas, message) else explanation,
        PLAIN_STYLE,
        count_lines_replacing_panel(canvas),
    )


def _draw_search_outcome_message(
    canvas: Canvas,
    search: AnyDisplayedSearch,
    note: str,
    *,
    has_panel: bool,
    is_note_required: bool,
) -> None:
    recording = search.recording
    line_count = MAX_MESSAGE_LINES if is_note_required else count_lines_replacing_panel(canvas)
    if recording and recording.has_failed:
        if has_panel:  # which explains it
            draw_message_above_footer(
                canvas, f"{recording.verdict.capitalize()}. r runs it again.", WARNING_STYLE
            )
        else:
            draw_message_above_footer(canvas, recording.summary, WARNING_STYLE, MAX_MESSAGE_LINES)
        return
    verdict = (recording and recording.headline) or format_search_outcome(search.playback)
    warning = describe_suboptimality(search.playback)
    if recording and not has_panel:
        warning = recording.explanation
    if warning and is_note_required and not recording:
        warning = f"{warning} {note}"
    message = f"{verdict}   {warning or note}"
    if _can_fit_on_one_line(canvas, message):
        draw_message_above_footer(canvas, message)
        canvas.set_style(1, canvas.height - 2, len(verdict), GOLD_STYLE)
    elif warning or line_count > 1:
        draw_message_above_footer(
            canvas,
            f"{verdict}. {warning or note}",
            GOLD_STYLE,
            MAX_MESSAGE_LINES if warning else line_count,
        )
    else:
        draw_message_above_footer(canvas, verdict, GOLD_STYLE)


def _can_fit_on_one_line(canvas: Canvas, message: str) -> bool:
    return measure_text_width(message) < canvas.width - 1
