"""The preview of where the Minotaur would go after each of the player's moves."""

from collections.abc import Iterator

from mazegame.model.game.game import Game
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell
from mazegame.model.grid.pieces import MarkerShape
from mazegame.model.rules import (
    JUMP,
    WAIT,
    Action,
    GameState,
    apply_action,
    compute_minotaur_steps,
    is_won,
)
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.view.play.messages import KEY_LABEL_BY_ACTION, describe_step_directions
from mazegame.view.styles import ACCENT_STYLE
from mazegame.view.widgets import StyledText

PREVIEW_ACTIONS = LEFT, UP, DOWN, RIGHT, JUMP, WAIT
MARKER_LABEL_BY_ACTION = KEY_LABEL_BY_ACTION | {JUMP: "j", WAIT: "_"}


def create_minotaur_move_markers(game: Game) -> list[Marker]:
    """Mark each cell that he would move to with the keys that cause it, or with a cross."""
    label_by_cell: dict[Cell, str] = {}
    fatal_cells = set()
    for action, state in _iter_legal_move_outcomes(game):
        assert state.minotaur is not None
        if state.is_caught:
            fatal_cells.add(state.cell)
        label = label_by_cell.get(state.minotaur, "")
        label_by_cell[state.minotaur] = label + MARKER_LABEL_BY_ACTION[action]
    label_by_cell |= dict.fromkeys(fatal_cells, "×")
    return [
        Marker(
            cell,
            label,
            color_ids.WRONG_PATH,  # the color of his last path
            MarkerShape.CURSOR,
            labels_by_width=tuple(
                (label if len(label) <= width else "m").center(width) for width in (1, 2, 3)
            ),
        )
        for cell, label in label_by_cell.items()
    ]


def describe_minotaur_responses(game: Game) -> StyledText:
    """Describe the outcome of each legal move, grouping the keys that have the same one."""
    keys_by_outcome: dict[str, list[str]] = {}
    for action, state in _iter_legal_move_outcomes(game):
        outcome = _describe_minotaur_response(game, state)
        keys_by_outcome.setdefault(outcome, []).append(KEY_LABEL_BY_ACTION[action])
    text = "   ".join(f"[{' '.join(keys)}] {outcome}" for outcome, keys in keys_by_outcome.items())
    return StyledText(text, ACCENT_STYLE)


def _iter_legal_move_outcomes(game: Game) -> Iterator[tuple[Action, GameState]]:
    for action in PREVIEW_ACTIONS:
        if state := apply_action(game.maze, game.state, action):
            yield action, state


def _describe_minotaur_response(game: Game, state: GameState) -> str:
    maze = game.maze
    start = game.state.minotaur
    assert start is not None
    if state.is_caught:
        return "caught"
    if is_won(maze, state):
        return "you win"
    if state.minotaur == start:
        return "M stays"
    path = list(dict.fromkeys([start, *compute_minotaur_steps(maze, start, state.cell)]))
    return f"M {describe_step_directions(maze, path)}"
