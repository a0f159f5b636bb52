"""Keymaps, which also generate the footer and the help; shared bindings; key normalization."""

import unicodedata
from typing import NamedTuple

ARROW_KEYS = "up", "left", "down", "right"


class KeyBinding(NamedTuple):
    actions: dict[str, str]  # action names by key
    key_label: str
    help: str
    hint: str = ""  # the footer label; in a narrow window, earlier bindings have priority


type Keymap = tuple[KeyBinding, ...]


def create_binding(keys: str, action: str, key_label: str, help: str, hint: str = "") -> KeyBinding:
    """Bind the space-separated `keys` to `action`. The space bar is written "space"."""
    key_names = [" " if key == "space" else key for key in keys.split()]
    return KeyBinding(dict.fromkeys(key_names, action), key_label, help, hint)


def add_binding_action(binding: KeyBinding, keys: str, action: str) -> KeyBinding:
    """Return `binding` with `keys` bound to a second `action`, such as redo beside undo."""
    return binding._replace(actions=binding.actions | dict.fromkeys(keys.split(), action))


def remove_footer_hints(*bindings: KeyBinding) -> Keymap:
    """Return copies of `bindings` that appear in the help but not in the footer."""
    return tuple(binding._replace(hint="") for binding in bindings)


def map_direction_keys(verb: str, *key_sets: tuple[str, ...] | str) -> dict[str, str]:
    """Map keys to actions such as "move up". Each of `key_sets` is ordered like ARROW_KEYS."""
    return {
        key: f"{verb} {direction}"
        for keys in key_sets
        for key, direction in zip(keys, ARROW_KEYS, strict=True)
    }


SHIFTED_ARROW_KEYS = tuple(f"shift+{direction}" for direction in ARROW_KEYS)
SHIFTED_NUMPAD_KEYS = "8426"  # how some Windows consoles send Shift+arrow

HELP = create_binding("?", "help", "?", "Show this help", "help")
QUIT = create_binding("q", "quit", "q", "Quit; an unfinished game is kept", "quit")
BACK = create_binding("esc", "back", "Esc", "Go back", "back")
ZOOM = create_binding("z", "zoom", "z", "Zoom: close, dense, overview, large", "zoom")
PANEL = create_binding("b", "panel", "b", "Hide or show the side panel and the rulers")
NEW = create_binding("n", "new", "n", "A new maze", "new")
CHOOSE = KeyBinding(
    {key: key for key in ("up", "down", "home", "end", "pageup", "pagedown")},
    "↑↓",
    "Choose a row",
    "choose",
)
CHANGE = KeyBinding({"left": "left", "right": "right"}, "←→", "Change it", "change")
ENTER = create_binding("enter", "enter", "Enter", "Take the chosen row", "select")

LIST_KEYMAP = CHOOSE, ENTER, BACK, *remove_footer_hints(QUIT), HELP
DIALOG_KEYMAP = CHOOSE, ENTER, BACK, *remove_footer_hints(CHANGE, QUIT)

MOVE = KeyBinding(
    map_direction_keys("move", ARROW_KEYS, "wasd"), "←↑↓→", "Move one cell; w a s d too", "move"
)
RUN = KeyBinding(
    map_direction_keys("run", SHIFTED_ARROW_KEYS, "WASD", SHIFTED_NUMPAD_KEYS),
    "Shift+←↑↓→",
    "Run to the next choice; W A S D too",
)


# Punctuation from Chinese and Japanese input methods that NFKC does not map to its key.
IME_PUNCTUATION = {"。": ".", "、": ",", "ー": "-"}


def normalize_key_width_and_case(typed_key: str, keymap: Keymap) -> str:
    """Return `typed_key` in half width and, unless `keymap` binds the capital, in lower case."""
    key = _to_half_width(typed_key)
    return key if any(key in binding.actions for binding in keymap) else key.lower()


def is_non_latin_letter(typed_key: str) -> bool:
    key = _to_half_width(typed_key)
    if len(key) > 1 or not key.isalpha():
        return False
    return not unicodedata.name(key, "").startswith("LATIN")


def _to_half_width(typed_key: str) -> str:
    return IME_PUNCTUATION.get(typed_key) or unicodedata.normalize("NFKC", typed_key)
