"""Draw a race: its lanes and their titles, above its results and one legend."""

from collections.abc import Sequence
from itertools import accumulate, chain
from math import ceil

from mazegame.model.grid.maze import Maze
from mazegame.model.playback.race import Race
from mazegame.model.playback.search_playback import CellNumbering
from mazegame.model.search.statistics import DistanceMap
from mazegame.rendering.narration import (
    is_targetless_graph_search,
)
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom, find_largest_fitting_zoom
from mazegame.view.panel import LegendEntry, create_last_drawn_legend_entries
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    WARNING_STYLE,
)
from mazegame.view.text_width import measure_text_width
from mazegame.view.visualizer.race_results import (
    draw_race_table,
    draw_race_verdict,
    format_lane_names,
    format_lane_result,
)
from mazegame.view.visualizer.search_maze import (
    AnyDisplayedSearch,
    DisplayedSearch,
    draw_search_maze,
    get_maze_search_legend_labels,
)

MIN_LANE_WIDTH = 44  # if the window allows, so that a verdict fits beside a title
LEGEND_GAP = 3


def draw_race(
    canvas: Canvas,
    race: Race,
    searches: Sequence[DisplayedSearch],
    views: Sequence[MazeView],
    numberings: Sequence[CellNumbering],
    heat: DistanceMap | None,
    selected_index: int,
) -> None:
    """Draw the whole race. `selected_index` is the lane that Tab changes."""
    lanes_bounds = canvas.body.trim_bottom(len(searches) + 1)  # for the table
    lane_rects = _lay_out_lanes(
        canvas, searches[0].state.maze, len(searches), lanes_bounds, views[0]
    )
    bottom = 0
    for index, (search, lane_rect) in enumerate(zip(searches, lane_rects, strict=True)):
        view = views[index]
        draw_search_maze(canvas, lane_rect.trim_top(1), search, view, numberings[index], heat)
        line = Rect(lane_rect.x, max(lane_rect.y, view.outer_bounds.y - 1), lane_rect.width, 1)
        draw_lane_title_and_result(
            canvas, line, view.outer_bounds.x, searches, index, selected_index
        )
        bottom = max(bottom, view.outer_bounds.bottom)
    labels = list(dict.fromkeys(chain.from_iterable(map(get_maze_search_legend_labels, searches))))
    legend = create_last_drawn_legend_entries(labels, views[0])
    draw_race_summary(canvas, min(bottom + 1, lanes_bounds.bottom), race, searches, legend)


def draw_lane_title_and_result(
    canvas: Canvas,
    line: Rect,
    x: int,
    searches: Sequence[AnyDisplayedSearch],
    index: int,
    selected_index: int,
) -> None:
    """Draw the title and the verdict of lane `index` in `line`, from `x` if they fit.

    In a narrow lane the title is shortened, and then the verdict is omitted.
    """
    search = searches[index]
    outcomes = filter(None, (search.playback.outcome for search in searches))
    shows_costs = any(outcome.cost != outcome.step_count for outcome in outcomes)
    result = format_lane_result(search, always_show_cost=shows_costs)
    title = f"{index + 1} {format_lane_names(searches)[index]}"
    short_title = f"{index + 1} {search.state.solver.name}"
    for name in (title, short_title):
        if measure_text_width(f"{name}  {result}") <= line.width:
            break
    else:
        name, result = title, ""
    x = max(line.x, min(x, line.right - measure_text_width(f"{name}  {result}".rstrip())))
    name_style = ACCENT_STYLE if index == selected_index else BOLD_STYLE
    x = canvas.write_text(x, line.y, name, name_style, line.right - x)
    has_succeeded = search.state.search_run.path or is_targetless_graph_search(search.state)
    canvas.write_text(x + 2, line.y, result, GOLD_STYLE if has_succeeded else WARNING_STYLE)


def draw_race_summary(
    canvas: Canvas,
    top: int,
    race: Race,
    searches: Sequence[AnyDisplayedSearch],
    legend: list[LegendEntry],
) -> None:
    """Draw the table from row `top`, and below it the verdict and the legend."""
    draw_race_table(canvas, top, race, searches)
    y = top + len(searches) + 2
    if race.is_finished:
        draw_race_verdict(canvas, min(y, canvas.body.bottom), race, searches)
    has_failure = any(search.recording and search.recording.has_failed for search in searches)
    # A failure's sentence may need every line that is left.
    if not race.is_finished or (y < canvas.body.bottom and not has_failure):
        _draw_legend(canvas, min(y + 2, canvas.body.bottom), legend)


def _draw_legend(canvas: Canvas, y: int, entries: list[LegendEntry]) -> None:
    """Draw one legend for all the lanes, with as many entries as fit."""
    ends = accumulate(entry.width + LEGEND_GAP for entry in entries)
    fitting = [end for end in ends if end <= canvas.width]
    x = (canvas.width - max(fitting, default=0) + LEGEND_GAP) // 2
    for swatch, styles, label in entries[: len(fitting)]:
        canvas.put_columns(x, y, swatch, styles)
        x = canvas.write_text(x + len(swatch) + 1, y, label, DIM_STYLE) + LEGEND_GAP


def split_bounds_into_lanes(lanes_bounds: Rect, lane_count: int, columns: int) -> list[Rect]:
    width = lanes_bounds.width // columns
    height = lanes_bounds.height // ceil(lane_count / columns)
    positions = (divmod(lane, columns) for lane in range(lane_count))
    return [
        Rect(lanes_bounds.x + column * width, lanes_bounds.y + row * height, width - 1, height)
        for row, column in positions
    ]


def _lay_out_lanes(
    canvas: Canvas, maze: Maze, lane_count: int, lanes_bounds: Rect, view: MazeView
) -> list[Rect]:
    """Return each lane's bounds, in one row or two, whichever shows the maze larger."""

    def get_lane_maze_bounds(columns: int) -> Rect:
        return split_bounds_into_lanes(lanes_bounds, lane_count, columns)[0].trim_top(1)

    def score_lane_column_count(columns: int) -> tuple[bool, bool, int]:
        bounds = get_lane_maze_bounds(columns)
        zoom = find_largest_fitting_zoom(maze, canvas.theme, bounds)
        width, height = view.measure_size(maze, canvas.theme, bounds)
        area = min(width, bounds.width) * min(height, bounds.height)
        return zoom is Zoom.CLOSE, zoom is Zoom.DENSE, area

    columns = max(lane_count, 2, key=score_lane_column_count)
    width, height = view.measure_size(maze, canvas.theme, get_lane_maze_bounds(columns))
    rows = ceil(lane_count / columns)
    used = lanes_bounds.center_rect(columns * max(MIN_LANE_WIDTH, width + 6), rows * (height + 2))
    return split_bounds_into_lanes(used, lane_count, columns)
