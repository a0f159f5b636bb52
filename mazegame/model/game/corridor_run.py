"""A run: following a corridor round its bends, up to the next junction or piece."""

from collections.abc import Container

from mazegame.model.game.fog import Fog
from mazegame.model.game.glow import Glow
from mazegame.model.game.trail import HintPath
from mazegame.model.grid.maze import OPPOSITE_SIDE, SIDES, Cell, Maze, Side
from mazegame.model.rules import GameState, Transition, compute_transition

MAX_RUN_STEPS = 5000  # bounds the work for one key press


def compute_corridor_run(
    maze: Maze,
    start_state: GameState,
    side: Side,
    hint_path: HintPath | None,
    cost_budget: float,
    item_cells: Container[Cell],
) -> list[Transition]:
    """Return the turns of a run that leaves `start_state` by `side`.

    The run stops before a locked door or a fatal step, and after the turn that spends
    `cost_budget` or enters one of `item_cells`.
    """
    state = start_state
    transitions = []
    while (transition := compute_transition(maze, state, side)) and not transition.state.is_caught:
        transitions.append(transition)
        cost_budget -= transition.cost
        next_side = find_only_exit_side(maze, transition.state.cell, side)
        if next_side is None or cost_budget <= 0 or len(transitions) >= MAX_RUN_STEPS:
            break
        if _should_corridor_run_stop(maze, start_state, transition.state, item_cells):
            break
        if hint_path and _does_hint_diverge(hint_path, state, side, next_side):
            break
        state = transition.state
        side = next_side
    return transitions


def truncate_run_at_colder_or_dead_end(
    maze: Maze,
    start_state: GameState,
    transitions: list[Transition],
    fog: Fog,
    glow: Glow,
    item_cells: Container[Cell],
) -> list[Transition]:
    """Return `transitions` up to where the glow is colder or an empty dead end is in view."""
    if not transitions:
        return transitions
    end_state = transitions[-1].state
    is_dead_end = maze.open_sides[end_state.cell] in SIDES and not _should_corridor_run_stop(
        maze, start_state, end_state, item_cells
    )
    previous_level = glow.get_level(start_state)
    for turn_count, transition in enumerate(transitions, 1):
        level = glow.get_level(transition.state)
        if level < previous_level or (
            is_dead_end and fog.can_see_cell(transition.state.cell, end_state.cell)
        ):
            return transitions[:turn_count]
        previous_level = level
    return transitions


def find_only_exit_side(maze: Maze, cell: Cell, heading: Side) -> Side | None:
    """Return the open side of `cell` other than the one entered on `heading`, if it is unique."""
    exit_sides = maze.open_sides[cell] & ~OPPOSITE_SIDE[heading]
    return exit_sides if exit_sides in SIDES else None


def _should_corridor_run_stop(
    maze: Maze, start_state: GameState, state: GameState, item_cells: Container[Cell]
) -> bool:
    if state.key_mask != start_state.key_mask or state.cell in (start_state.cell, maze.exit):
        return True
    return state.cell in maze.target_set or state.cell in maze.portals or state.cell in item_cells


def _does_hint_diverge(hint_path: HintPath, state: GameState, side: Side, next_side: Side) -> bool:
    """Return whether `hint_path` leaves `state` by `side` but does not continue by `next_side`."""
    actions = hint_path.get_next_actions(state, 2)
    return len(actions) == 2 and actions[0] == side and actions[1] != next_side
