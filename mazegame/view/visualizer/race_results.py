"""Draw the results of a race: its table of metrics, and its winners."""

from collections.abc import Sequence

from mazegame.model.formatting import format_cost
from mazegame.model.playback.race import Race
from mazegame.model.search.solver import PathGuarantee
from mazegame.rendering.narration import (
    SUBOPTIMAL_WARNING,
    format_heuristic_name_and_weight,
    format_search_outcome,
    is_targetless_graph_search,
)
from mazegame.view.canvas import Canvas
from mazegame.view.styles import (
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    WARNING_STYLE,
)
from mazegame.view.text_width import measure_text_width
from mazegame.view.visualizer.search_maze import (
    AnyDisplayedSearch,
)
from mazegame.view.widgets import StyledText, draw_centered_text, draw_message_above_footer

GUARANTEE_LABELS = {
    PathGuarantee.NONE: "nothing",
    PathGuarantee.ANY: "some path",
    PathGuarantee.FEWEST: "fewest steps",
    PathGuarantee.CHEAPEST: "least cost",
}
CATEGORY_LABELS = "Fewest visited", "Fewest steps", "Least cost"  # in the order of `RaceWinners`
SHORT_CATEGORY_LABELS = "Best visits", "steps", "cost"
SHORTEST_CATEGORY_LABELS = "visits", "steps", "cost"
TABLE_HEADINGS = "Visited", "Steps", "Cost", "Peak frontier", "Guarantee"
MIN_NAME_WIDTH = 8
MIN_COLUMN_GAP = 2

type TableColumn = tuple[StyledText, ...]


def format_lane_names(searches: Sequence[AnyDisplayedSearch]) -> list[str]:
    """Return each solver's title, with its heuristic if that was set or tells two lanes apart."""
    titles = [search.state.solver.title for search in searches]
    names = []
    for search, title in zip(searches, titles, strict=True):
        solver = search.state.solver
        options = search.state.graph.options
        shows_heuristic = titles.count(title) > 1 or options.heuristic or options.weight != 1
        names.append(
            f"{title} {format_heuristic_name_and_weight(solver, search.state.graph)}".rstrip()
            if shows_heuristic
            else title
        )
    return names


def format_lane_result(search: AnyDisplayedSearch, *, always_show_cost: bool = False) -> str:
    recording = search.recording
    if recording and recording.has_failed and search.playback.is_finished:
        return recording.verdict.capitalize()
    return format_search_outcome(search.playback, always_show_cost=always_show_cost)


def draw_race_table(
    canvas: Canvas, top: int, race: Race, searches: Sequence[AnyDisplayedSearch]
) -> None:
    """Draw the table from row `top`. If narrow, drop the last columns, then truncate names."""
    lane_names = enumerate(format_lane_names(searches), 1)
    names = ["  Solver", *(f"{number} {name}" for number, name in lane_names)]
    name_width = max(map(measure_text_width, names))
    available_width = canvas.width - 2
    columns = _select_fitting_table_columns(race, searches, available_width - name_width)
    metrics_width = sum(map(_measure_column_width, columns))
    gap = max(
        1, min(2 * MIN_COLUMN_GAP, (available_width - name_width - metrics_width) // len(columns))
    )
    metrics_width += gap * len(columns)
    name_width = max(MIN_NAME_WIDTH, min(name_width, available_width - metrics_width))
    x = max(1, (canvas.width - name_width - metrics_width) // 2)
    for y, name in enumerate(names, top):
        canvas.write_text(x, y, name, DIM_STYLE if y == top else PLAIN_STYLE, name_width)
    x += name_width
    for column in columns:
        x += gap + _measure_column_width(column)
        for y, (text, style) in enumerate(column, top):
            canvas.write_text(x - len(text), y, text, style)


def _select_fitting_table_columns(
    race: Race, searches: Sequence[AnyDisplayedSearch], available_width: int
) -> list[TableColumn]:
    """Return the columns that fit in `available_width`. A warning outranks the peak size."""
    rows = [_create_race_table_row(race, index, search) for index, search in enumerate(searches)]
    headings = [StyledText(heading, DIM_STYLE) for heading in TABLE_HEADINGS]
    *metrics, peak, guarantee = zip(headings, *rows, strict=True)
    short_peak = StyledText("Peak", DIM_STYLE), *peak[1:]
    has_suboptimal = any(search.playback.can_be_suboptimal for search in searches)
    alternatives = (
        [peak, guarantee],
        [short_peak, guarantee],
        [guarantee if has_suboptimal else short_peak],
    )
    for extra_columns in alternatives:
        widths = map(_measure_column_width, metrics + extra_columns)
        if sum(width + MIN_COLUMN_GAP for width in widths) <= available_width:
            return metrics + extra_columns
    return metrics


def _measure_column_width(column: TableColumn) -> int:
    return max(len(entry.text) for entry in column)


def _create_race_table_row(race: Race, index: int, search: AnyDisplayedSearch) -> list[StyledText]:
    lane = race.lanes[index]
    metrics = zip(_format_visited_steps_and_cost(search), race.winners, strict=True)
    row = [
        StyledText(text, GOLD_STYLE if index in winners else PLAIN_STYLE)
        for text, winners in metrics
    ]
    return [
        *row,
        StyledText(str(lane.peak_frontier_size or "-"), PLAIN_STYLE),
        _format_optimality_guarantee(search),
    ]


def _format_visited_steps_and_cost(search: AnyDisplayedSearch) -> tuple[str, str, str]:
    """Return the visited count, the steps and the cost, in the order of `RaceWinners`."""
    visited = str(search.state.visited_count)
    outcome = search.playback.outcome
    if outcome is None:
        return visited, "…", "…"
    if is_targetless_graph_search(search.state):
        return visited, "-", "-"
    if outcome.cost is None:
        return visited, "Gave up" if outcome.gave_up else format_lane_result(search), ""
    excess = search.playback.cost_above_optimal
    excess_label = f" (+{format_cost(excess)})" if excess else ""
    return visited, str(outcome.step_count), format_cost(outcome.cost) + excess_label


def _format_optimality_guarantee(search: AnyDisplayedSearch) -> StyledText:
    if search.playback.can_be_suboptimal:
        return StyledText(SUBOPTIMAL_WARNING, WARNING_STYLE)
    return StyledText(
        "-" if search.recording else GUARANTEE_LABELS[search.state.solver.guarantee], DIM_STYLE
    )


def draw_race_verdict(
    canvas: Canvas, y: int, race: Race, searches: Sequence[AnyDisplayedSearch]
) -> None:
    """Draw the winners on row `y`, or else why there are none, or a user's solver's failure."""
    recordings = [search.recording for search in searches if search.recording]
    if failed := next((recording for recording in recordings if recording.has_failed), None):
        message = f"{failed.user_solver.name}: {failed.summary}"
        draw_message_above_footer(canvas, message, WARNING_STYLE, canvas.height - 1 - y)
    elif race.winners.fewest_visited:
        _draw_winners(canvas, y, race, searches)
    elif not is_targetless_graph_search(searches[0].state):
        draw_centered_text(canvas, canvas.body, y, "No one found a route.", WARNING_STYLE)


def _draw_winners(
    canvas: Canvas, y: int, race: Race, searches: Sequence[AnyDisplayedSearch]
) -> None:
    """Draw the winners of each category on row `y`, in the longest wording that fits."""
    numbers = [str(number) for number in range(1, len(searches) + 1)]
    short_names = [search.state.solver.name for search in searches]
    variants = [(CATEGORY_LABELS, format_lane_names(searches))]
    if len(set(short_names)) == len(searches):
        variants.append((CATEGORY_LABELS, short_names))
    variants += [
        (categories, numbers)
        for categories in (CATEGORY_LABELS, SHORT_CATEGORY_LABELS, SHORTEST_CATEGORY_LABELS)
    ]
    for categories, names in variants:
        awards = [
            (f"{category}: ", _format_winner_names(winners, names))
            for category, winners in zip(categories, race.winners, strict=True)
        ]
        width = measure_text_width((" " * MIN_COLUMN_GAP).join(map("".join, awards)))
        if width <= canvas.width - 2:
            break
    x = max(0, (canvas.width - width) // 2)
    for category, winner_names in awards:
        x = canvas.write_text(x, y, category, PLAIN_STYLE)
        x = canvas.write_text(x, y, winner_names, GOLD_STYLE) + MIN_COLUMN_GAP


def _format_winner_names(winners: list[int], names: list[str]) -> str:
    if len(winners) == len(names):
        return "tie"
    separator = "," if names[0].isdigit() else ", "
    return separator.join(names[index] for index in winners)
