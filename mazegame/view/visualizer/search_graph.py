"""Draw a search on a graph, alone or as a lane of a race."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.grid import marks
from mazegame.model.playback.graph_playback import GraphPlayback, GraphPlaybackState
from mazegame.model.playback.race import Race
from mazegame.model.playback.search_playback import CellNumbering
from mazegame.rendering.narration import format_visited_count
from mazegame.rendering.search_scene import GraphScene, create_graph_scene
from mazegame.user_solver.recording import SolverRecording
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.graph.graph_view import GraphView
from mazegame.view.graph.styles import create_graph_legend
from mazegame.view.panel import (
    MAX_PANEL_WIDTH,
    MIN_PANEL_HEIGHT,
    MIN_PANEL_WIDTH,
    LegendEntry,
    count_lines_replacing_panel,
)
from mazegame.view.styles import GOLD_STYLE
from mazegame.view.text_width import truncate_text
from mazegame.view.visualizer.race import (
    draw_lane_title_and_result,
    draw_race_summary,
    split_bounds_into_lanes,
)
from mazegame.view.visualizer.search import count_outcome_lines, draw_search_explanation
from mazegame.view.visualizer.search_maze import get_solver_legend_labels
from mazegame.view.visualizer.user_solver_panel import SOURCE_PANEL_WIDTH

MIN_GRAPH_WIDTH = 30
WIDE_GRAPH_WIDTH = 84  # the panel grows only beyond this


class DisplayedGraphSearch(NamedTuple):
    playback: GraphPlayback
    recording: SolverRecording | None = None  # for a user's solver

    @property
    def state(self) -> GraphPlaybackState:
        return self.playback.state

    def format_visit_order(self) -> str:
        return self.playback.graph.format_nodes_compactly(self.playback.list_visit_order())

    def create_scene(self, numbering: CellNumbering) -> GraphScene:
        scene = create_graph_scene(self.playback, numbering)
        if self.recording and self.playback.is_finished:
            path, better_path = self.recording.valid_prefix, self.recording.better_path
            return scene._replace(path=path, better_path=better_path or ())
        return scene


def split_graph_and_panel(
    canvas: Canvas, view: GraphView, *, has_source: bool = False
) -> tuple[Rect, Rect | None]:
    """Return the bounds of the graph and of the panel, which is None if it would hide the graph."""
    body = canvas.body
    full_bounds = body._replace(height=body.height + 1 - count_lines_replacing_panel(canvas))
    widths = [max(MIN_PANEL_WIDTH, min(MAX_PANEL_WIDTH, body.width - WIDE_GRAPH_WIDTH))]
    if has_source:
        widths.insert(0, max(widths[0], min(SOURCE_PANEL_WIDTH, body.width // 2)))
    splits = [
        (
            Rect(1, body.y, body.width - width - 2, body.height),
            Rect(body.right - width, body.y + 1, width, body.height - 1),
        )
        for width in widths
        if canvas.theme.shows_panels
        and body.width - width >= MIN_GRAPH_WIDTH
        and body.height > MIN_PANEL_HEIGHT
    ]
    choices: list[tuple[Rect, Rect | None]] = [*splits, (full_bounds, None)]
    return next(
        (choice for choice in choices if view.is_diagram_drawn_or_pending(choice[0])), choices[0]
    )


def draw_graph_search_screen(
    canvas: Canvas, search: DisplayedGraphSearch, view: GraphView, numbering: CellNumbering
) -> None:
    playback = search.playback
    bounds, panel = split_graph_and_panel(canvas, view, has_source=search.recording is not None)
    scene = search.create_scene(numbering)
    note = _format_order_or_heuristic_note(search) if playback.is_finished else ""
    covered_line_count = count_outcome_lines(canvas, search, note) - 1 if note else 0
    view.draw(canvas, bounds, scene, covered_line_count)
    panel = panel and panel.trim_bottom(covered_line_count)
    legend = _create_legend(canvas, search, scene)
    draw_search_explanation(canvas, panel, search, legend, numbering, note, is_note_required=True)


def _format_order_or_heuristic_note(search: DisplayedGraphSearch) -> str:
    """Return the text that follows the verdict of a finished search."""
    report = search.playback.heuristic_report
    if not search.playback.graph.targets:
        return f"Order: {search.format_visit_order()}"
    if report and report.inadmissibility:  # which implies inconsistency; `h` reports both
        return f"h is not admissible: {report.inadmissibility}."
    advice = "r reloads it." if search.recording else "Tab tries another solver."
    return f"{format_visited_count(search.state)} {report or advice}"


def draw_graph_race(
    canvas: Canvas,
    race: Race,
    searches: Sequence[DisplayedGraphSearch],
    view: GraphView,
    numberings: Sequence[CellNumbering],
    selected_index: int,
) -> None:
    """Draw the whole race. `selected_index` is the lane that Tab changes."""
    lanes_bounds = canvas.body.trim_bottom(len(searches) + 1)  # for the table
    grids = [
        split_bounds_into_lanes(lanes_bounds, len(searches), count) for count in (len(searches), 2)
    ]
    lanes = next(
        (grid for grid in grids if view.is_diagram_drawn_or_pending(grid[0].trim_top(1))),
        grids[0] if grids[0][0].width >= MIN_GRAPH_WIDTH else grids[1],
    )
    legend = []
    for index, (search, lane) in enumerate(zip(searches, lanes, strict=True)):
        scene = search.create_scene(numberings[index])
        view.draw(canvas, lane.trim_top(1), scene)
        draw_lane_title_and_result(canvas, lane, lane.x + 1, searches, index, selected_index)
        legend += _create_legend(canvas, search, scene)
    draw_race_summary(canvas, lanes_bounds.bottom, race, searches, list(dict.fromkeys(legend)))
    if race.is_finished and not searches[0].playback.graph.targets:  # so there are no winners
        _draw_visit_orders(canvas, searches)


def _draw_visit_orders(canvas: Canvas, searches: Sequence[DisplayedGraphSearch]) -> None:
    """Draw each lane's order of visits on the message line, in equal parts of its width."""
    width = (canvas.width - 2) // len(searches)
    for index, search in enumerate(searches):
        text = truncate_text(f"Order {index + 1}: {search.format_visit_order()}", width - 2)
        canvas.write_text(1 + index * width, canvas.body.bottom, text, GOLD_STYLE)


def _create_legend(
    canvas: Canvas, search: DisplayedGraphSearch, scene: GraphScene
) -> list[LegendEntry]:
    labels = get_solver_legend_labels(search.playback)
    if scene.better_path:
        labels.append((marks.OPTIMAL_PATH, "cheapest"))
    return create_graph_legend(labels, canvas.theme)
