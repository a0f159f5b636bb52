"""The messages that the play screen shows above its footer."""

from mazegame.model.game.corridor_run import find_only_exit_side
from mazegame.model.game.game import Game
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SIDE_NAMES, SIDES, UP, Cell, Maze
from mazegame.model.grid.pieces import KEY_LETTERS
from mazegame.model.rules import JUMP, WAIT, Action, GameState, get_destination
from mazegame.view.styles import ACCENT_STYLE, GOLD_STYLE, WARNING_STYLE
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import StyledText

MAX_SHOWN_PLAN_TURNS = 12
UNSOLVABLE_MESSAGE = StyledText(
    "This level cannot be won: no route reaches the goal.", WARNING_STYLE
)
KEY_LABEL_BY_ACTION = {RIGHT: "→", DOWN: "↓", LEFT: "←", UP: "↑", JUMP: "Enter", WAIT: "Space"}


def describe_blocked_move(game: Game, action: Action) -> str:
    """Explain why `action` was not taken."""
    if action == JUMP:
        return "There is no portal here."
    if game.is_fatal_action(action):
        return "A run stops short of that step: it would be fatal."
    destination = get_destination(game.maze, game.player_cell, action)
    for letter, pair in zip(KEY_LETTERS, game.maze.key_door_pairs, strict=False):
        if pair.door == destination:
            return f"Bump! Door {letter.upper()} is locked: you need key {letter}."
    return f"Bump! You cannot go {SIDE_NAMES[action]} here."


def describe_pickup_or_stop_reason(
    game: Game, previous_state: GameState, *, has_run: bool
) -> StyledText:
    """Return the message for the move from `previous_state`, which is usually empty."""
    maze = game.maze
    state = game.state
    if game.is_won or state.is_caught:
        return StyledText("")
    if state.has_treasure and not previous_state.has_treasure:
        return StyledText("You have the treasure. Now leave by E.", GOLD_STYLE)
    for key_index, letter in enumerate(KEY_LETTERS):
        if state.has_key(key_index) and not previous_state.has_key(key_index):
            text = f"You have key {letter}, which opens door {letter.upper()}."
            return StyledText(text, GOLD_STYLE)
    if game.get_hinted_actions(1):
        return StyledText("")
    if has_run and game.last_action in SIDES and _is_next_run_step_fatal(game):
        return StyledText("You stop short: the next step would be fatal.", WARNING_STYLE)
    if state.cell == maze.exit and state.cell not in maze.portals:
        return StyledText("That is the exit: the treasure is not there.")
    return StyledText("")


def describe_unwinnable_position(game: Game) -> str:
    return "No route from here: this position is lost. " + (
        "u takes a move back." if game.step_count else "The maze cannot be won."
    )


def get_hint_or_portal_message(game: Game, width: int) -> StyledText | None:
    """Return the hint or portal message for the current state, if there is one."""
    if actions := game.get_hinted_actions(MAX_SHOWN_PLAN_TURNS):
        key_labels = [KEY_LABEL_BY_ACTION[action] for action in actions]
        text = " ".join(["Wait here, then follow the plan:", *key_labels])
        if actions[0] != WAIT or len(text) >= width - 1:
            text = wrap_text(" ".join(["Next:", *key_labels]), width - 2)[0]
        return StyledText(text, ACCENT_STYLE)
    if game.maze.minotaur is not None and _has_just_left_hint_path(game):
        return StyledText("You have left the plan. u goes back.")
    if game.player_cell in game.maze.portals:
        return StyledText("Enter takes this portal, one way.")
    return None


def describe_minotaur_capture(game: Game, advice: str) -> StyledText:
    steps = describe_step_directions(game.maze, game.last_minotaur_move_cells)
    cause = f"he went {steps}" if steps else "you walked into him"
    return StyledText(f"The Minotaur caught you: {cause}. {advice}", WARNING_STYLE)


def describe_step_directions(maze: Maze, path: list[Cell]) -> str:
    """Describe a `path` of up to two steps, such as "left, then up"."""
    names = [
        SIDE_NAMES[side] for side in map(maze.get_open_side_toward, path, path[1:], strict=False)
    ]
    return f"{names[0]} twice" if names[1:] and names[0] == names[1] else ", then ".join(names)


def _is_next_run_step_fatal(game: Game) -> bool:
    next_side = find_only_exit_side(game.maze, game.player_cell, game.last_action)
    return next_side is not None and game.is_fatal_action(next_side)


def _has_just_left_hint_path(game: Game) -> bool:
    hint_path = game.trail.hint_path
    if hint_path is None or hint_path.find_state_index(game.state) is not None:
        return False
    previous_index = hint_path.find_state_index(game.previous_state)
    return previous_index not in (None, len(hint_path.path) - 1)


def get_intro_text(game: Game, *, is_fully_visible: bool) -> str:
    """Return the message that lasts until the first move."""
    maze = game.maze
    if game.move_log:
        return ""
    if maze.description:
        return maze.description
    if maze.minotaur is not None:
        return "M takes two steps to your one, sideways first. Use the walls."
    if maze.key_door_pairs:
        return "A small letter is the key to the door with its capital."
    if game.is_practice:
        return "You have seen this maze before, so it earns stars but no record."
    if game.glow:
        return "The treasure's glow, from 0 to 9, grows warmer along the way to it."
    return "" if is_fully_visible else "m hides or shows the map, and z zooms out."
