"""Describe a search's steps, settings and outcome in words."""

from typing import Any

from mazegame.model.formatting import format_cost, format_count
from mazegame.model.grid.marks import compute_direction_mask
from mazegame.model.grid.maze import DOWN, LEFT, NO_CELL, RIGHT, SIDE_NAMES, UP
from mazegame.model.grid.pieces import KEY_LETTERS
from mazegame.model.playback.node_state import NodeState
from mazegame.model.playback.search_playback import CellNumbering, NodePlayback
from mazegame.model.playback.search_state import SearchPlaybackState
from mazegame.model.search import events
from mazegame.model.search.algorithms.all_paths import ALL_PATHS
from mazegame.model.search.events import SearchStep
from mazegame.model.search.execution import get_visit_unit_noun
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.model.search.solver import FrontierType, Solver

SUBOPTIMAL_WARNING = "may not be the cheapest"

TIE_BY_G_TEMPLATE = "{cell} ties with {other} at {priority} = {value}, and has lower g."
TIE_BY_H_TEMPLATE = "{cell} ties with {other} at {priority} = {value}, and has lower h."
TIE_BY_ORDER_TEMPLATE = "{cell} ties with {other} at {priority} = {value}, and was pushed first."


def find_pseudocode_line_index(playback: NodePlayback[Any]) -> int | None:
    """Return the index of the pseudocode line of the last step, or None if it has none."""
    if (step := playback.last_step) is None:
        return None
    event = events.OPEN if step[0] == events.JUMP_OVER else step[0]
    lines = enumerate(playback.state.solver.pseudocode)
    return next((index for index, (_, explanations) in lines if event in explanations), None)


def format_items_and_minotaur(state: SearchPlaybackState, node: Node) -> str:
    """Return what distinguishes `node` from other nodes in its cell, such as "+a M 2,5"."""
    maze = state.maze
    game_state = state.decode_state(node)
    key_indexes = filter(game_state.has_key, range(len(maze.key_door_pairs)))
    items = [KEY_LETTERS[index] for index in key_indexes]
    if game_state.has_treasure and maze.level_options.escape:
        items.append("T")
    parts = ["+" + "".join(items)] if items else []
    if game_state.minotaur is not None:
        parts.append(f"M {maze.format_cell(game_state.minotaur)}")
    return " ".join(parts)


def describe_last_step(playback: NodePlayback[Any]) -> str:
    """Return a sentence that explains the step that was applied last."""
    state: NodeState = playback.state
    format_node = state.graph.format_node
    if (step := playback.last_step) is None:
        return f"The search will begin at {format_node(state.problem.start)}."
    event, node, source, number = step
    if event == events.TRACE_PATH:
        return (
            format_visited_count(state)
            if playback.is_finished
            else _describe_path_trace_step(state, step)
        )
    if event == events.JUMP_OVER:
        return f"Jump from {format_node(source)}: no path needs to turn here."
    if (line_index := find_pseudocode_line_index(playback)) is None:
        return f"With the treasure found, {format_node(node)} leaves the frontier."
    if source == NO_CELL and event in events.BACKTRACK_EVENTS and event != events.CUT_OFF:
        return f"Pop {format_node(node)}: the stack is now empty."
    if source == NO_CELL and playback.step_index == 1 and node == state.problem.start:
        return f"Begin at {format_node(node)}."
    if event == events.CLOSE and (tie := _describe_heap_tie_break(state, node, number)):
        return tie
    _, explanations = state.solver.pseudocode[line_index]
    return _fill_step_explanation_template(
        replace_maze_terms_for_graph(explanations[event], state.graph), state, step
    )


def _fill_step_explanation_template(template: str, state: NodeState, step: SearchStep) -> str:
    _, node, source, number = step
    graph = state.graph
    h = state.frontier.compute_heuristic(node)
    weight = state.frontier.heuristic_weight
    return template.format(
        cell=graph.format_node(node),
        source="" if source == NO_CELL else graph.format_node(source),
        direction="" if source == NO_CELL else _format_direction(graph, source, node),
        number=format_cost(number),
        g=format_cost(number),
        h=format_cost(h),
        weighted_h=format_cost(h) if weight == 1 else f"{weight:g}×{format_cost(h)}",
        f=format_cost(number + weight * h),
    )


def _describe_path_trace_step(state: NodeState, step: SearchStep) -> str:
    _, node, source, _ = step
    graph = state.graph
    if not state.is_path_drawn_from_start:
        return "Follow the parents back, to reconstruct the path."
    if source == NO_CELL:
        return "Now follow the path."
    if graph.node_to_cell(source) == graph.node_to_cell(node):
        return f"The path waits at {graph.format_node(node)}."
    return f"The path goes on to {graph.format_node(node)}."


def _describe_heap_tie_break(state: NodeState, node: Node, g: float) -> str | None:
    """Explain why `node` was popped before the heap's top, or return None if they do not tie."""
    popped = state.frontier.create_heap_entry(node, g)
    top = next(iter(state.frontier.peek_heap(1)), None)
    if top is None or top.priority[0] != popped.priority[0]:
        return None
    if state.solver.is_online and popped.g != top.g:
        template = TIE_BY_G_TEMPLATE
    else:
        template = TIE_BY_ORDER_TEMPLATE if popped.h == top.h else TIE_BY_H_TEMPLATE
    return template.format(
        cell=state.graph.format_node(node),
        other=state.graph.format_node(top.node),
        priority=state.solver.priority.value,
        value=format_cost(popped.priority[0]),
    )


def _format_direction(graph: Graph, source: Node, node: Node) -> str:
    """Name the move from `source` to `node`. Outside a maze, that is the name of `node`."""
    if (maze := graph.maze) is None:
        return graph.format_node(node)
    cell = graph.node_to_cell(source)
    next_cell = graph.node_to_cell(node)
    if cell == next_cell:
        return "a wait"
    if maze.portals.get(cell) == next_cell and not maze.get_open_side_toward(cell, next_cell):
        return "the portal"
    sides = compute_direction_mask(maze, cell, next_cell)
    return "-".join(SIDE_NAMES[side] for side in (UP, DOWN, LEFT, RIGHT) if sides & side)


def format_heuristic_name_and_weight(solver: Solver, graph: Graph) -> str:
    """Return the heuristic's name and any weight, or "" if `solver` takes no heuristic."""
    options = graph.options
    if "heuristic" not in solver.supported_options:
        return ""
    if graph.maze is None:  # a graph's heuristic has no name
        return (
            f"h ×{options.weight:g}"
            if "weight" in solver.supported_options and options.weight != 1
            else ""
        )
    if "weight" in solver.supported_options and options.weight != DEFAULT_SEARCH_OPTIONS.weight:
        return f"{options.effective_heuristic} ×{options.weight:g}"
    return str(options.effective_heuristic)


def describe_numbering(playback: NodePlayback[Any], numbering: CellNumbering) -> str:
    solver = playback.state.solver
    match numbering:
        case CellNumbering.NONE:
            return "none"
        case CellNumbering.ORDER:
            return "order visited"
        case CellNumbering.G if solver.is_online:
            return "g, the cost to the target"
        case CellNumbering.G:
            uses_costs = solver.frontier_type is FrontierType.HEAP or solver.is_informed
            return "g, the cost so far" if uses_costs else "distance in steps"
        case CellNumbering.H:
            return "h, the heuristic"
        case CellNumbering.F:
            weight = playback.state.frontier.heuristic_weight
            return "f = g + h" if weight == 1 else f"f = g + {weight:g}×h"


def format_visited_count(state: NodeState) -> str:
    return f"Visited {format_count(state.visited_count, get_visit_unit_noun(state.graph))}."


def is_targetless_graph_search(state: NodeState) -> bool:
    """Return whether the search is of a graph with no target, and so visits all that it can."""
    return state.graph.maze is None and not state.problem.targets


def replace_maze_terms_for_graph(text: str, graph: Graph) -> str:
    """Return a line of pseudocode or an explanation template in the terms of `graph`."""
    return (
        text
        if graph.maze
        else text.replace("a cell", "a node").replace("ignoring walls", "ignoring g")
    )


def format_search_outcome(playback: NodePlayback[Any], *, always_show_cost: bool = False) -> str:
    """Return the verdict of a finished search, or the number of paths found so far, or nothing."""
    state = playback.state
    if state.solver is ALL_PATHS and (path_count := state.event_counts[events.FOUND]):
        return f"Found {format_count(path_count, 'route')}"
    outcome = playback.outcome
    if outcome and is_targetless_graph_search(state):
        return f"Visited {format_count(len(state.marks), 'node')}"
    return (
        outcome.format_route_length_or_failure(always_show_cost=always_show_cost) if outcome else ""
    )


def describe_suboptimality(playback: NodePlayback[Any]) -> str:
    """Return a warning for a path found with an inadmissible heuristic, and otherwise nothing."""
    if not (playback.can_be_suboptimal and playback.state.search_run.path):
        return ""
    excess = playback.cost_above_optimal
    optimal = playback.optimal_outcome
    if excess is None or optimal is None or optimal.cost is None:
        return "It may not be the cheapest."
    if not excess:
        return "It may not be the cheapest, but this time it is."
    min_cost = format_cost(optimal.cost)
    return f"It may not be the cheapest: here, {format_cost(excess)} over {min_cost}."
