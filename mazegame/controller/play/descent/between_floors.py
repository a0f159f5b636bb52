"""The screen between two floors, on which the player chooses a staircase and perhaps a tool."""

from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.keymap import BACK, ENTER, HELP, QUIT, KeyBinding, remove_footer_hints
from mazegame.controller.play.descent.session import FloorSession
from mazegame.controller.screen import Screen
from mazegame.model.game.descent import Tool
from mazegame.model.game.descent_floors import Floor
from mazegame.storage.games import create_game_lock
from mazegame.view.canvas import Canvas
from mazegame.view.play.descent.landing import (
    create_next_floor_cards,
    create_tool_cards,
    draw_between_floors_choices,
)

BETWEEN_FLOORS_KEYMAP = (
    KeyBinding(
        {"left": "left", "a": "left", "right": "right", "d": "right"},
        "←→",
        "Choose a staircase or a tool",
        "choose",
    ),
    ENTER._replace(help="Take it", hint="take it"),
    BACK,
    *remove_footer_hints(QUIT),
    HELP,
)


class BetweenFloorsScreen(Screen):
    """Closes and calls `on_choose` once every choice is made. Until then, nothing is stored."""

    def __init__(
        self,
        app: App,
        session: FloorSession,
        floors: list[Floor],
        on_choose: Callable[[Floor, Tool | None], None],
    ) -> None:
        super().__init__(app, BETWEEN_FLOORS_KEYMAP)
        self._game = session.game
        self._floors = floors
        self._on_choose = on_choose
        self._lock = create_game_lock(app.store, session.saver.saved_game)
        self._lock.acquire()  # a second window could take the other staircase
        self.actions |= {
            "left": partial(self._move_card_selection, -1),
            "right": partial(self._move_card_selection, 1),
            "enter": self._confirm_selected_card,
            "back": self._undo_floor_choice_or_close,
        }
        self._show_floor_cards()

    @override
    def select_row(self, row_index: int) -> None:
        self._selected_index = max(0, min(row_index, len(self._cards) - 1))

    @override
    def draw(self, canvas: Canvas) -> None:
        prompt = "Take a tool with you" if self._chosen_floor else "Two staircases lead down"
        draw_between_floors_choices(canvas, self._game, prompt, self._cards, self._selected_index)

    @override
    def on_close(self) -> None:
        self._lock.release()

    def _show_floor_cards(self) -> None:
        self._chosen_floor: Floor | None = None
        self._cards = create_next_floor_cards(self._game, self._floors)
        self.select_row(0)

    def _show_tool_cards(self, chosen_floor: Floor) -> None:
        self._chosen_floor = chosen_floor
        self._cards = create_tool_cards(self._game)
        self.select_row(0)

    def _move_card_selection(self, offset: int) -> None:
        self.select_row(self._selected_index + offset)

    def _confirm_selected_card(self) -> None:
        index = self._selected_index
        if self._chosen_floor:
            self.app.pop_screen_then_call(self._on_choose, self._chosen_floor, list(Tool)[index])
        elif self._game.descent.has_tool_offer:
            self._show_tool_cards(self._floors[index])
        else:
            self.app.pop_screen_then_call(self._on_choose, self._floors[index], None)

    def _undo_floor_choice_or_close(self) -> None:
        if self._chosen_floor:
            self._show_floor_cards()
        else:
            self.app.pop_screen()
