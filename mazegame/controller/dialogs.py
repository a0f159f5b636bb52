"""Screens and dialogs in which the player selects a row from a list."""

__lazy_modules__ = ["mazegame.view.dialogs"]

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, override

from mazegame.controller import keymap as keymaps
from mazegame.controller.app import App
from mazegame.controller.base_screen import create_scroll_actions
from mazegame.controller.screen import ActionCallback, Screen
from mazegame.view.canvas import Canvas
from mazegame.view.dialogs import draw_choice_dialog
from mazegame.view.widgets import DisplayRow

type DialogChoices = dict[str, ActionCallback | None]  # by label; None only closes the dialog


class ListRow(NamedTuple):
    label: str
    action: ActionCallback
    value: str = ""
    on_change: Callable[[int], object] | None = None  # receives -1 for Left and 1 for Right
    description: str = ""
    starts_group: bool = False
    value_style: str | None = None

    @property
    def display_row(self) -> DisplayRow:
        is_adjustable = self.on_change is not None
        return DisplayRow(
            self.label, self.value, is_adjustable, self.starts_group, self.value_style
        )


def cycle_value[T](values: Sequence[T], value: T, offset: int) -> T:
    """Return the item `offset` after `value`, wrapping; the first item if `value` is absent."""
    return values[(values.index(value) + offset) % len(values)] if value in values else values[0]


class ListScreen(Screen):
    def __init__(self, app: App, keymap: keymaps.Keymap = keymaps.LIST_KEYMAP) -> None:
        super().__init__(app, keymap)
        self.selected_index = 0
        self.actions |= create_scroll_actions(self._move_selection) | {
            "left": partial(self._cycle_selected_row_value, -1),
            "right": partial(self._cycle_selected_row_value, 1),
            "enter": self._activate_selected_row,
        }

    def get_rows(self) -> list[ListRow]:
        raise NotImplementedError

    @override
    def select_row(self, row_index: int) -> None:
        self.selected_index = max(0, min(row_index, len(self.get_rows()) - 1))

    def get_selected_row(self) -> ListRow | None:
        rows = self.get_rows()
        return rows[self.selected_index] if self.selected_index < len(rows) else None

    def _move_selection(self, offset: int) -> None:
        """Move the selection by `offset` rows. Only a move of one row wraps around."""
        row_count = len(self.get_rows())
        index = self.selected_index + offset
        self.select_row(index % row_count if abs(offset) == 1 and row_count else index)

    def _cycle_selected_row_value(self, offset: int) -> None:
        row = self.get_selected_row()
        if row and row.on_change:
            row.on_change(offset)

    def _activate_selected_row(self) -> None:
        if row := self.get_selected_row():
            row.action()


class FormDialog(ListScreen):
    """A list dialog that stays open when a row is activated."""

    is_overlay = True

    def __init__(
        self, app: App, title: str, text: str, create_rows: Callable[[], list[ListRow]]
    ) -> None:
        super().__init__(app, keymaps.DIALOG_KEYMAP)
        self._title = title
        self._text = text
        self._create_rows = create_rows

    @override
    def get_rows(self) -> list[ListRow]:
        return self._create_rows()

    @override
    def draw(self, canvas: Canvas) -> None:
        rows = [row.display_row for row in self.get_rows()]
        draw_choice_dialog(canvas, self._title, self._text, rows, self.selected_index)


def show_choice_dialog(app: App, title: str, text: str, choices: DialogChoices) -> None:
    """Show a dialog that closes when any of `choices` is selected."""
    rows = [
        ListRow(label, partial(app.pop_screen_then_call, action) if action else app.pop_screen)
        for label, action in choices.items()
    ]
    app.push_screen(FormDialog(app, title, text, lambda: rows))
