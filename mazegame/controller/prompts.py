"""Prompts for text and for file paths."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import override

from mazegame.controller.app import App
from mazegame.controller.base_screen import create_scroll_actions
from mazegame.controller.keymap import BACK, CHOOSE, ENTER, create_binding
from mazegame.controller.screen import Screen
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.errors import MazeError
from mazegame.view.canvas import Canvas
from mazegame.view.dialogs import draw_text_input_dialog
from mazegame.view.styles import DIM_STYLE, WARNING_STYLE
from mazegame.view.widgets import StyledText, TextWithCursor

MAX_TEXT_LENGTH = 1000
MAX_LISTED_FILES = 5000
_DONE = ENTER._replace(hint="done")
_CANCEL = BACK._replace(hint="cancel")
PROMPT_KEYMAP = _DONE, _CANCEL
PATH_PROMPT_KEYMAP = (
    _DONE,
    CHOOSE,
    create_binding("tab", "complete", "Tab", "Complete", "complete"),
    _CANCEL,
)


class TextField:
    def __init__(self, text: str = "") -> None:
        self.set_text(text)

    @property
    def content(self) -> TextWithCursor:
        return TextWithCursor(self.text, self.cursor)

    def set_text(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)

    def try_apply_editing_key(self, key: str) -> bool:
        """Apply `key` to the text, and return whether it was an editing key."""
        before = self.text[: self.cursor]
        after = self.text[self.cursor :]
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+u": ("", after),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", self.text),
            "end": (self.text, ""),
        }
        if key in edits:
            before, after = edits[key]
        elif len(key) > 1:
            return False
        elif len(self.text) < MAX_TEXT_LENGTH:
            before += key
        self.text = before + after
        self.cursor = len(before)
        return True


class TextPrompt(Screen):
    """Passes the entered text to `accept`, and stays open to show any MazeError from it."""

    is_overlay = accepts_text = True

    def __init__(
        self, app: App, title: str, note: str, accept: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(app, PROMPT_KEYMAP)
        self.field = TextField(text)
        self.suggestions: list[str] | None = None
        self.selected_index = -1
        self._title = title
        self._note = note
        self._accept = accept
        self._error_message = ""
        self.actions["enter"] = self.submit_text

    @override
    def handle_key(self, key: str) -> None:
        if self.field.try_apply_editing_key(key):
            self._error_message = ""
        else:
            super().handle_key(key)

    def submit_text(self) -> None:
        self.app.pop_screen()
        try:
            self._accept(self.field.text)
        except MazeError as error:
            self._error_message = format_error_with_flags(error)
            self.app.push_screen(self)

    @override
    def draw(self, canvas: Canvas) -> None:
        note = (
            StyledText(self._error_message, WARNING_STYLE)
            if self._error_message
            else StyledText(self._note, DIM_STYLE)
        )
        draw_text_input_dialog(
            canvas, self._title, self.field.content, note, self.suggestions, self.selected_index
        )


class PathPrompt(TextPrompt):
    """A prompt that suggests the files whose names start with the typed text."""

    def __init__(
        self, app: App, title: str, note: str, accept: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(app, title, note, lambda typed: accept(_parse_typed_path(typed)), text)
        self.keymap = PATH_PROMPT_KEYMAP
        self.actions |= create_scroll_actions(self._move_selection)
        self.actions["complete"] = self._complete_path
        self._update_suggestions()

    @override
    def handle_key(self, key: str) -> None:
        typed = self.field.text
        super().handle_key(key)
        if self.field.text != typed:
            self._update_suggestions()

    @override
    def select_row(self, row_index: int) -> None:
        self.selected_index = max(-1, min(row_index, len(self.suggestions or ()) - 1))

    @override
    def submit_text(self) -> None:
        if self.selected_index >= 0:
            self._complete_path()
        path = _parse_typed_path(self.field.text)
        is_campaign = os.path.isfile(os.path.join(path, "campaign.json"))
        if os.path.isdir(path) and not is_campaign:
            self.field.set_text(os.path.join(path, ""))
        elif path:
            super().submit_text()

    def _move_selection(self, offset: int) -> None:
        self.select_row(self.selected_index + offset)

    def _complete_path(self) -> None:
        names = self.suggestions or []
        if names:
            prefix = _find_common_prefix(names)
            name = names[self.selected_index] if self.selected_index >= 0 else prefix
            directory, typed = os.path.split(_unquote_path(self.field.text))
            self.field.set_text(os.path.join(directory, max(name, typed, key=len)))

    def _update_suggestions(self) -> None:
        directory, typed = os.path.split(_parse_typed_path(self.field.text))
        self.selected_index = -1
        try:
            with os.scandir(directory or ".") as entries:
                names = [
                    entry.name + os.sep if entry.is_dir() else entry.name
                    for entry in islice(entries, MAX_LISTED_FILES)
                ]
        except OSError, ValueError:
            names = []
        self.suggestions = sorted(
            name
            for name in names
            if name.lower().startswith(typed.lower()) and (typed or not name.startswith("."))
        )


def _parse_typed_path(typed: str) -> str:
    """Return the path that `typed` denotes. A lone - is a file here, not standard input."""
    path = os.path.expanduser(_unquote_path(typed.strip()))
    return os.path.join(".", path) if path == "-" else path


def _unquote_path(text: str) -> str:
    """Remove the shell quoting or escaping that a terminal adds to a dragged file's path."""
    if os.path.lexists(text):
        return text
    if os.sep == "/" and (text.startswith(("'", '"')) or "\\" in text):
        with suppress(ValueError):  # a quote is still open, or there are several words
            (text,) = shlex.split(text)
            return text
    return text.strip("'\"")


def _find_common_prefix(names: list[str]) -> str:
    prefix = min(names, key=len, default="")
    while not all(name.startswith(prefix) for name in names):
        prefix = prefix[:-1]
    return prefix
