"""The win screen: the score, and the player's walk drawn over the optimal path."""

from mazegame.model.game.score import WinSummary
from mazegame.model.grid import marks
from mazegame.model.playback.timeline import Playback
from mazegame.model.playback.walk_playback import WalkPlaybackState, count_detours_from_optimal_path
from mazegame.model.search.statistics import DistanceMap
from mazegame.rendering import color_ids
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import count_lines_replacing_panel, draw_legend, split_maze_and_panel
from mazegame.view.play.daily import format_daily_share_line
from mazegame.view.play.results import (
    format_excess_cost,
    format_labeled_level_code,
    format_maze_name,
    format_result_cost_and_time,
    format_seconds_per_step,
)
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    make_style,
)
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import (
    StyledText,
    draw_message_above_footer,
    draw_status_line,
    draw_styled_text_lines,
    format_duration,
    format_stars,
)

WIN_LEGEND_LABELS = [
    (marks.PATH, "your walk"),
    (marks.WRONG_TURN, "wrong turn"),
    (marks.OPTIMAL_PATH, "best route"),
]
LARGE_STAR_ART = (
    "   ▟▙   ",
    "▀██████▀",
    "  ████  ",
    " ▟▀  ▀▙ ",
)
TABLE_WIDTH = 26
LEGEND_HEIGHT = 3
MAX_SHARE_LINES = 3


class WinView:
    def __init__(self, summary: WinSummary, view: MazeView, note: str = "") -> None:
        """`note` tells of progress beyond this game."""
        self.summary = summary
        self._note = note
        self._level_code = format_labeled_level_code(summary.game.maze)
        self._view = view
        # If the player's path is optimal, it is shown instead of the solver's.
        walked_cells = summary.game.walked_cells
        is_optimal = summary.result.cost == summary.result.optimal_cost
        path = walked_cells if is_optimal else summary.optimal_path
        self.optimal_path_line = marks.PathOverlay(summary.game.maze, marks.OPTIMAL_PATH, path)
        self._wrong_turn_count = count_detours_from_optimal_path(walked_cells, path)

    def draw(
        self,
        canvas: Canvas,
        playback: Playback[WalkPlaybackState],
        heat: DistanceMap | None,
        speed_label: str,
    ) -> None:
        state = playback.state
        result = self.summary.result
        maze = state.maze
        is_narrow = count_lines_replacing_panel(canvas) > 1
        self._draw_status(canvas, speed_label, is_narrow=is_narrow)
        bounds, panel = split_maze_and_panel(canvas, self._view, maze)
        if is_narrow:  # the maze needs every line that it can have
            bounds = canvas.body
        share_line = (
            format_daily_share_line(result, self.summary.streak_days) if result.daily else ""
        )
        has_code = not is_narrow and 0 < len(self._level_code) <= canvas.width - 2
        code_y = canvas.body.bottom
        if has_code and (share_line or not panel):  # the message line is in use
            code_y -= max(1, len(wrap_text(share_line, canvas.width - 2)))
            shorter_bounds = bounds._replace(height=code_y - bounds.y)
            has_code = self._fits_with_same_projection(canvas, bounds, shorter_bounds)
            if has_code:
                bounds = shorter_bounds
                panel = panel and panel._replace(height=min(panel.height, code_y - panel.y))
        game_state = self.summary.game.walked_states[playback.step_index]
        # A finished replay shows the pieces where they began, with the walk between them.
        marker_state = self.summary.game.walked_states[0] if playback.is_finished else game_state
        markers = [
            *create_non_player_markers(maze, marker_state),
            create_player_marker(marker_state.cell),
        ]
        scene = Scene(
            maze,
            state.marks,
            heat=heat,
            lines=(self.optimal_path_line, *state.path_overlays.values()),
        )
        self._view.draw(canvas, bounds, scene, markers, game_state.cell)
        if panel:
            canvas.text_regions.append(panel)
            self._draw_result_panel(canvas, panel)
        if has_code:
            canvas.write_text(1, code_y, self._level_code, DIM_STYLE)
        if share_line:
            draw_message_above_footer(canvas, share_line, ACCENT_STYLE, MAX_SHARE_LINES)
        elif is_narrow:
            is_record = self.summary.record_comparison and self.summary.record_comparison.is_record
            draw_message_above_footer(
                canvas, format_result_cost_and_time(result) + (". Record!" if is_record else ".")
            )
        elif not panel:
            draw_message_above_footer(
                canvas,
                f"{format_result_cost_and_time(result)}."
                f" {self._note or _format_record_remarks(self.summary)}",
            )

    def _draw_status(self, canvas: Canvas, speed_label: str, *, is_narrow: bool) -> None:
        result = self.summary.result
        has_escaped = self.summary.game.maze.level_options.escape
        title = "You escaped" if has_escaped else "You found the treasure"
        items: list[str | StyledText] = [StyledText(format_stars(result.stars), GOLD_STYLE)]
        if not is_narrow:
            items.append(f"Steps {result.steps}")
        if result.practice and not _is_retried_puzzle(self.summary):
            items.append(StyledText("practice", ACCENT_STYLE))
            title = "You won" if is_narrow else title
        draw_status_line(canvas, title, items, speed_label or result.code)
        canvas.set_style(1, 0, len(title), GOLD_STYLE)

    def _fits_with_same_projection(
        self, canvas: Canvas, bounds: Rect, shorter_bounds: Rect
    ) -> bool:
        """Return whether the maze fits `shorter_bounds` without a change of projection."""
        maze = self.summary.game.maze
        projection = self._view.select_projection(maze, canvas.theme, shorter_bounds)
        has_same_type = type(projection) is type(
            self._view.select_projection(maze, canvas.theme, bounds)
        )
        return has_same_type and projection.height <= shorter_bounds.height

    def _draw_result_panel(self, canvas: Canvas, panel: Rect) -> None:
        result = self.summary.result
        remark_style = ACCENT_STYLE if result.is_record_eligible else DIM_STYLE
        lines = [
            (format_maze_name(result), BOLD_STYLE),
            *(
                (_format_table_row(name, value), PLAIN_STYLE)
                for name, value in self._list_result_statistics()
            ),
            ("", PLAIN_STYLE),
            *(
                (line, remark_style)
                for line in wrap_text(_format_record_remarks(self.summary), panel.width)
            ),
            *((line, GOLD_STYLE) for line in wrap_text(self._note, panel.width) if line),
        ]
        has_space = panel.height >= len(lines) + len(LARGE_STAR_ART) + 1
        if has_space and canvas.theme.has_color and not canvas.theme.glyphs.is_ascii:
            _draw_large_stars(canvas, panel, result.stars)
            lines[:0] = [("", PLAIN_STYLE)] * (len(LARGE_STAR_ART) + 1)
        else:
            lines.insert(0, (" ".join(format_stars(result.stars)), GOLD_STYLE))
        draw_styled_text_lines(canvas, panel, lines)
        if panel.height >= len(lines) + LEGEND_HEIGHT:
            draw_legend(canvas, panel, WIN_LEGEND_LABELS, self._view)

    def _list_result_statistics(self) -> list[tuple[str, object]]:
        result = self.summary.result
        table: list[tuple[str, object]] = [("Steps", result.steps)]
        if result.cost_differs_from_steps:
            table += [("Cost", result.cost), ("Least possible", result.optimal_cost)]
        else:
            table.append(("Fewest possible", result.optimal_cost))
        return [
            *table,
            ("Par, for ★★★", result.par),
            ("Tries", result.tries)
            if _is_graded_puzzle(self.summary)
            else ("Wrong turns", self._wrong_turn_count),
            ("Time", format_duration(result.seconds)),
            ("Pace", format_seconds_per_step(result)),
        ]


def _format_table_row(name: str, value: object) -> str:
    return name + str(value).rjust(TABLE_WIDTH - len(name))


def _draw_large_stars(canvas: Canvas, panel: Rect, star_count: int) -> None:
    for index in range(3):
        style = GOLD_STYLE if index < star_count else make_style(color_ids.FADED_WALL)
        for y, line in enumerate(LARGE_STAR_ART, panel.y):
            canvas.write_text(panel.x + index * (len(line) + 1), y, line, style)


def _is_graded_puzzle(summary: WinSummary) -> bool:
    return bool(summary.game.spec and summary.game.spec.puzzle_grade)


def _is_retried_puzzle(summary: WinSummary) -> bool:
    """Return whether a graded puzzle is practice only because it was restarted."""
    return _is_graded_puzzle(summary) and summary.result.practice and not summary.result.was_seen


def _format_record_remarks(summary: WinSummary) -> str:
    result = summary.result
    comparison = summary.record_comparison
    if result.assisted:
        return "Assisted: one star, no record."
    remarks = ["Perfect!"] if result.cost == result.optimal_cost else []
    if _is_retried_puzzle(summary):
        remarks.append("Only a first try sets a record.")
    elif result.practice:
        remarks.append("No record: this was practice.")
    elif comparison and comparison.is_record:
        remarks.append("A new record.")
    elif comparison and comparison.previous_record:
        record = comparison.previous_record
        score = (
            "" if record.cost_ratio == result.cost_ratio else f"{format_excess_cost(record)}, at "
        )
        remarks.append(f"Record: {score}{format_seconds_per_step(record)}.")
    return " ".join(remarks)
