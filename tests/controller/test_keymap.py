from collections import Counter
from importlib import import_module
from pkgutil import walk_packages

import pytest

from mazegame import controller
from mazegame.controller.keymap import KeyBinding, normalize_key_width_and_case

KEYMAPS = {
    f"{module.name}.{name}": value
    for module in walk_packages(controller.__path__, "mazegame.controller.")
    for name, value in vars(import_module(module.name)).items()
    if type(value) is tuple and value and isinstance(value[0], KeyBinding)
}


def test_keymap_discovery_finds_screen_keymaps():
    assert "mazegame.controller.editor.screen.EDITOR_KEYMAP" in KEYMAPS


@pytest.mark.parametrize("keymap", KEYMAPS.values(), ids=KEYMAPS)
def test_no_key_is_bound_twice(keymap):
    binding_counts = Counter(key for binding in keymap for key in binding.actions)
    assert max(binding_counts.values()) == 1


def test_ime_punctuation_is_normalized_to_ascii():
    assert [normalize_key_width_and_case(typed, ()) for typed in "。，＋\u3000"] == [
        ".",
        ",",
        "+",
        " ",
    ]
