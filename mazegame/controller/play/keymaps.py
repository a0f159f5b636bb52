"""Keymaps for the play screen."""

from mazegame.controller.keymap import (
    BACK,
    HELP,
    MOVE,
    NEW,
    PANEL,
    QUIT,
    RUN,
    ZOOM,
    KeyBinding,
    Keymap,
    create_binding,
    remove_footer_hints,
)
from mazegame.model.grid.maze import Maze

SHIFTED_RUN = KeyBinding(
    RUN.actions, "Shift", "With an arrow, run to the next choice; W A S D too", "run"
)
_UNDO = create_binding("u", "undo", "u", "Undo a move; its steps still count", "undo")
_SEARCH = create_binding("h", "search", "h", "Watch a search find the way from here", "search")
_WAIT = create_binding("space", "wait", "Space", "Wait a turn, and let the Minotaur move", "wait")
_HINT = create_binding("i", "hint", "i", "Show only the next five steps", "hint")
_PREVIEW = create_binding(
    "v", "preview", "v", "Show where the Minotaur would go for each move", "preview"
)
_TIP = create_binding("t", "tip", "t", "Show this level's tip, which costs no star", "tip")
_RESTART = create_binding("r", "restart", "r", "Restart, as practice; u takes that back")
_MENU = BACK._replace(help="The menu, where Continue brings the game back", hint="menu")
_EDITOR = create_binding("esc tab", "back", "Tab", "Back to the editor; Esc too", "edit")

PLAY_KEYMAP = (
    MOVE,
    _SEARCH,
    _WAIT,
    SHIFTED_RUN,
    _HINT,
    _UNDO,
    _PREVIEW,
    _TIP,
    create_binding("enter", "jump", "Enter", "Take the portal that you stand on"),
    _RESTART,
    _MENU,
    NEW,
    create_binding("p", "pause", "p", "Pause"),
    *remove_footer_hints(ZOOM),
    create_binding("m", "minimap", "m", "Minimap"),
    QUIT,
    HELP,
)
_PUZZLE_BINDINGS = (
    MOVE,
    _WAIT,
    _UNDO,
    _PREVIEW,
    _TIP,
    _HINT._replace(help="Show the moves up to the next lure"),
    _SEARCH,
    _RESTART._replace(help="Try again from the start; u takes that back", hint="restart"),
    PANEL,
)
_PUZZLE_ACTIONS = [binding.actions for binding in _PUZZLE_BINDINGS]
# The footer's space goes to the keys that a puzzle needs.
PUZZLE_KEYMAP = (
    *_PUZZLE_BINDINGS,
    *(binding for binding in PLAY_KEYMAP if binding.actions not in _PUZZLE_ACTIONS),
)
CAUGHT_KEYMAP = (
    _UNDO,
    create_binding("enter r", "restart", "Enter", "Try again from the start; r too", "try again"),
    create_binding("space", "replay", "Space", "See how it happened", "replay"),
    _MENU,
    NEW,
    *remove_footer_hints(ZOOM),
    QUIT,
    HELP,
)
PAUSE_KEYMAP = create_binding("p space enter esc", "back", "p", "Play on", "play on"), QUIT


def remove_bindings_for_actions(keymap: Keymap, *actions: str) -> Keymap:
    return tuple(binding for binding in keymap if set(actions).isdisjoint(binding.actions.values()))


def adapt_keymap_to_play_test(keymap: Keymap) -> Keymap:
    return _EDITOR, *remove_bindings_for_actions(keymap, "new", "back")


def adapt_keymap_to_maze(keymap: Keymap, maze: Maze, *, arrows_run: bool) -> Keymap:
    """Drop the actions that `maze` lacks; swap move and run if `arrows_run`."""
    if maze.minotaur is None:
        keymap = remove_bindings_for_actions(keymap, "wait", "preview")
    if not maze.portals:
        keymap = remove_bindings_for_actions(keymap, "jump")
    return tuple(map(_swap_move_and_run, keymap)) if arrows_run else keymap


def _swap_move_and_run(binding: KeyBinding) -> KeyBinding:
    if binding is MOVE:
        verb, help_text, hint = "run", "Run to the next choice; w a s d too", "run"
    elif binding is SHIFTED_RUN:
        verb, help_text, hint = "move", "With an arrow, move one cell; W A S D too", "step"
    else:
        return binding
    actions = {key: f"{verb} {action.split()[1]}" for key, action in binding.actions.items()}
    return KeyBinding(actions, binding.key_label, help_text, hint)
