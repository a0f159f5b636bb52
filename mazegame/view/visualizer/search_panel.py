"""Draw a search's panel: pseudocode, the explanation of the last step, and the frontier."""

from itertools import islice, zip_longest
from typing import Any, NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.playback.node_state import NodeState
from mazegame.model.playback.search_playback import NodePlayback
from mazegame.model.playback.search_state import SearchPlaybackState
from mazegame.model.search.algorithms.all_paths import ALL_PATHS
from mazegame.model.search.events import FOUND
from mazegame.model.search.graph import Node
from mazegame.model.search.solver import FrontierType
from mazegame.rendering.narration import (
    SUBOPTIMAL_WARNING,
    describe_last_step,
    find_pseudocode_line_index,
    format_items_and_minotaur,
    replace_maze_terms_for_graph,
)
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    WARNING_STYLE,
)
from mazegame.view.text_width import truncate_text, wrap_without_splitting_equations
from mazegame.view.widgets import draw_styled_text_lines

EXPLANATION_LINE_COUNT = 3
MAX_NAME_WIDTH = 13  # of a graph's node
MIN_SPACED_HEIGHT = 16  # from this panel height, blank lines separate all the sections
MIN_PADDED_HEIGHT = 13  # from this height, blank lines surround the pseudocode
BLANK_LINE = "", PLAIN_STYLE


def draw_builtin_solver_panel(canvas: Canvas, area: Rect, playback: NodePlayback[Any]) -> None:
    state = playback.state
    current_index = find_pseudocode_line_index(playback)
    lines = [(SUBOPTIMAL_WARNING, WARNING_STYLE)] if playback.can_be_suboptimal else []
    gap = [BLANK_LINE] if area.height >= MIN_PADDED_HEIGHT else []
    lines += gap
    for index, (line, _) in enumerate(state.solver.pseudocode):
        text = replace_maze_terms_for_graph(line, state.graph)
        lines.append(
            (f"> {text}", ACCENT_STYLE) if index == current_index else (f"  {text}", DIM_STYLE)
        )
    lines += gap
    explanation = wrap_without_splitting_equations(describe_last_step(playback), area.width - 1)
    lines += [(text, PLAIN_STYLE) for text in [*explanation, "", "", ""][:EXPLANATION_LINE_COUNT]]
    if area.height >= MIN_SPACED_HEIGHT + 4:
        lines.append(BLANK_LINE)
    top = area.y + len(lines)
    heading, rows = _format_frontier(state, max(0, area.bottom - top - 1), area.width - 1)
    lines.append((heading, BOLD_STYLE))
    lines += ((row, DIM_STYLE if index else PLAIN_STYLE) for index, row in enumerate(rows))
    draw_styled_text_lines(canvas, area, lines)
    if state.solver is ALL_PATHS:
        path_count_label = f"paths {state.event_counts[FOUND]}"
        canvas.write_text(area.right - 1 - len(path_count_label), top, path_count_label, GOLD_STYLE)


class FrontierTable(NamedTuple):
    heading: str
    rows: list[str]  # in the order in which their nodes would be removed


def _format_frontier(state: NodeState, row_count: int, width: int) -> FrontierTable:
    match state.solver.frontier_type:
        case FrontierType.HEAP:
            return _format_heap(state, row_count, width)
        case FrontierType.TWO_QUEUES:
            return _format_two_queues(state, row_count)
    return _format_stack_or_queue(state, row_count, width)


def _format_node_with_held_items(state: NodeState, node: Node) -> str:
    if not isinstance(state, SearchPlaybackState):
        return truncate_text(state.graph.format_node(node), MAX_NAME_WIDTH)
    return f"{state.graph.format_node(node)} {format_items_and_minotaur(state, node)}".rstrip()


def _format_heap(state: NodeState, row_count: int, width: int) -> FrontierTable:
    frontier = state.frontier
    entries = frontier.peek_heap(row_count)
    names = [
        f"Heap ({len(frontier)})",
        *(f"  {_format_node_with_held_items(state, entry.node)}" for entry in entries),
    ]
    columns = {"g": [entry.g for entry in entries]}
    if state.solver.is_informed:
        columns["h"] = [entry.h for entry in entries]
        columns["f"] = [entry.g + frontier.heuristic_weight * entry.h for entry in entries]
    has_fractions = any(value % 1 for column in columns.values() for value in column)
    decimals = 1 if has_fractions else 0
    texts = [
        [title, *(f"{value:.{decimals}f}" for value in column)] for title, column in columns.items()
    ]
    name_width = max(12, *map(len, names))
    min_column_width = 1 + max(len(text) for column in texts for text in column)
    column_width = max(min_column_width, min(6, (width - name_width) // len(texts)))
    while len(texts) > 1 and name_width + column_width * len(texts) > width + 1:
        del texts[0]
    heading, *rows = (
        name.ljust(name_width) + "".join(text.rjust(column_width) for text in values)
        for name, *values in zip(names, *texts, strict=True)
    )
    return FrontierTable(heading, rows)


def _format_two_queues(state: NodeState, row_count: int) -> FrontierTable:
    queues = state.frontier.queues
    forward_names, backward_names = (
        [_format_node_with_held_items(state, node) for node in islice(queue, row_count)]
        for queue in queues
    )
    heading = f"Queue ({len(queues[0])})".ljust(14) + f"Back ({len(queues[1])})"
    name_pairs = zip_longest(forward_names, backward_names, fillvalue="")
    return FrontierTable(heading, [f"  {first:<14}{second}" for first, second in name_pairs])


def _format_stack_or_queue(state: NodeState, row_count: int, width: int) -> FrontierTable:
    frontier = state.frontier
    is_queue = state.solver.frontier_type is FrontierType.QUEUE
    nodes = list(islice(frontier.queues[0] if is_queue else reversed(frontier.stack), row_count))
    names = [_format_node_with_held_items(state, node) for node in nodes]
    name_width = 1 + max([5, *map(len, names)])
    rows: list[str] = []
    for node, name in zip(nodes, names, strict=True):
        row = f"  {name:<{name_width}}"
        distance = (
            ""
            if state.is_dead_end_filling
            else f" {format_count(int(state.g_scores[node]), 'step')}"
        )
        if state.solver.is_informed:
            distance = f" g = {state.g_scores[node]:.4g}"
        for suffix in (distance, "" if rows else " ← front" if is_queue else " ← top"):
            if len(row + suffix) <= width:
                row += suffix
        rows.append(row)
    return FrontierTable(f"{'Queue' if is_queue else 'Stack'} ({len(frontier)})", rows)
