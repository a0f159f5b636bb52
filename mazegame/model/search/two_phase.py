"""Solve the escape goal with a grid-only solver: first to the treasure, then to the exit."""

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.rules import GameState
from mazegame.model.search.events import (
    CLOSE,
    DROP,
    ENQUEUE,
    EXPAND,
    FILL,
    FOUND,
    OPEN,
    PUSH,
    SearchSteps,
)
from mazegame.model.search.graph import Node, Targets
from mazegame.model.search.solver import Solver
from mazegame.model.search.state_graph import StateGraph


def search_treasure_then_exit(
    solver: Solver, graph: StateGraph, start: Node, targets: Targets
) -> SearchSteps:
    maze = graph.maze
    state = graph.decode_state(start)
    if not targets or maze.exit is None:
        return (yield from solver.search(graph.grid_graph, state.cell, ()))
    treasure_path: list[Node] | None = [state.cell]
    if not state.has_treasure:
        treasure_path = yield from _relay_steps_then_drop_frontier(
            solver.search(graph.grid_graph, state.cell, maze.target_set)
        )
    if treasure_path is None:
        return None
    exit_search = solver.search(graph.grid_graph, treasure_path[-1], {maze.exit})
    offset = graph.encode_state(GameState(0, has_treasure=True))
    exit_path = yield from _offset_step_nodes(
        exit_search, offset, is_start_on_stack=not state.has_treasure
    )
    return None if exit_path is None else treasure_path[:-1] + [cell + offset for cell in exit_path]


def _relay_steps_then_drop_frontier(search: SearchSteps) -> SearchSteps:
    """Yield the steps of `search` except FOUND, then a DROP for each node left in the frontier."""
    frontier: dict[Node, None] = {}  # an ordered set
    while True:
        try:
            step = next(search)
        except StopIteration as stop:
            path: list[Node] | None = stop.value
            break
        event, cell, _, _ = step
        if event in (ENQUEUE, OPEN):
            frontier[cell] = None
        elif event in (EXPAND, FILL, CLOSE, DROP):
            frontier.pop(cell, None)
        if event != FOUND:
            yield step
    for cell in frontier:
        yield DROP, cell, NO_CELL, 0
    return path


def _offset_step_nodes(search: SearchSteps, offset: int, *, is_start_on_stack: bool) -> SearchSteps:
    """Yield the steps of `search` with `offset` added to each node.

    If `is_start_on_stack`, the start is not pushed again.
    """
    while True:
        try:
            event, cell, source, number = next(search)
        except StopIteration as stop:
            path: list[Node] | None = stop.value
            return path
        if not (is_start_on_stack and event == PUSH and source == NO_CELL):
            yield event, cell + offset, source if source == NO_CELL else source + offset, number
