"""The play screen for one floor of a descent."""

from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import show_choice_dialog
from mazegame.controller.keymap import BACK, MOVE, QUIT, Keymap, create_binding
from mazegame.controller.play.descent.session import DESCENT_SOLVER_CHOICE, FloorSession
from mazegame.controller.play.keymaps import remove_bindings_for_actions
from mazegame.controller.play.screen import PlayScreen
from mazegame.controller.play.session import PlaySession
from mazegame.controller.screen import ActionCallback, Screen, create_direction_actions
from mazegame.model.errors import MazeError
from mazegame.model.game.descent import Tool
from mazegame.model.game.descent_game import DescentGame
from mazegame.model.game.game import Assist
from mazegame.rendering.markers import Marker
from mazegame.storage.descent_progress import create_descent_bookmark, save_descent_bookmark
from mazegame.view.canvas import Canvas
from mazegame.view.play.descent.floor import (
    REFUSAL_MESSAGES,
    TOOL_KEYS,
    create_descent_status_line,
    create_flask_markers,
    describe_flask_pickup,
    describe_tool,
    get_compass_or_intro_message,
)
from mazegame.view.play.screen import StatusLine
from mazegame.view.styles import ACCENT_STYLE, GOLD_STYLE, WARNING_STYLE
from mazegame.view.widgets import StyledText, draw_message_above_footer

ASSIST_LABELS = {Assist.SEARCH: "Watch a search find the way", Assist.HINT: "Show the next steps"}
PICKAXE_KEYMAP = MOVE._replace(hint="break that wall"), BACK._replace(hint="cancel"), QUIT


def _adapt_keymap_to_descent(keymap: Keymap, game: DescentGame) -> Keymap:
    """Return `keymap` without restart, and with each action's price in its labels."""
    help_and_hint_by_key = {
        "u": ("Undo a move, for 1 oil a step; a flask or a wall goes back too", "undo"),
        "n": ("Give up this run", ""),
    }
    for key, assist in (("h", Assist.SEARCH), ("i", Assist.HINT)):
        price = game.get_assist_price(assist)
        help_text = f"{ASSIST_LABELS[assist]}, for {price} oil; asks first"
        help_and_hint_by_key[key] = help_text, f"{assist} -{price}"
    bindings = []
    for binding in remove_bindings_for_actions(keymap, "restart"):
        help_text, hint = help_and_hint_by_key.get(binding.key_label, (binding.help, binding.hint))
        bindings.append(binding._replace(help=help_text, hint=hint))
    return tuple(bindings)


def _add_tool_bindings(keymap: Keymap, game: DescentGame) -> Keymap:
    """Return `keymap` with the tools after its first binding. Those held show in the footer.

    On the Minotaur's floors, where no tool works, the footer's space goes to the puzzle's keys.
    """
    has_hints = game.maze.minotaur is None
    bindings = (
        create_binding(
            key,
            tool,
            key,
            f"{tool.title()}: {describe_tool(tool, game)}",
            f"{tool} ×{uses}"
            if has_hints and (uses := game.count_remaining_tool_uses(tool))
            else "",
        )
        for tool, key in TOOL_KEYS.items()
    )
    return keymap[0], *bindings, *keymap[1:]


class DescentScreen(PlayScreen):
    """Plays the floor of `session`, then closes and calls `on_win` or `on_end`."""

    game: DescentGame

    def __init__(
        self, app: App, session: FloorSession, on_win: ActionCallback, on_end: ActionCallback
    ) -> None:
        game, self._saver = session
        self._on_end = on_end
        self._flask_count = len(game.poured_oil_by_cell)
        super().__init__(
            app,
            PlaySession(game, DESCENT_SOLVER_CHOICE, self._saver),
            on_win,
            adapt_keymap=partial(_adapt_keymap_to_descent, game=game),
        )
        self.actions |= {
            "search": partial(
                self._confirm_assist_oil_price, Assist.SEARCH, self.actions["search"]
            ),
            "hint": partial(self._confirm_assist_oil_price, Assist.HINT, self.actions["hint"]),
            "undo": partial(self._undo_if_affordable, self.actions["undo"]),
            "new": self._confirm_give_up,
            Tool.COMPASS: partial(self._use_tool, Tool.COMPASS),
            Tool.FLARE: partial(self._use_tool, Tool.FLARE),
            Tool.PICKAXE: self._prompt_for_pickaxe_direction,
        }
        self._save_status_for_menu()

    @override
    def get_status_line(self) -> StatusLine:
        return create_descent_status_line(self.game, self.app.console.get_size()[0])

    @override
    def get_extra_markers(self) -> list[Marker]:
        return create_flask_markers(self.game)

    @override
    def get_idle_message(self, canvas: Canvas) -> StyledText:
        return get_compass_or_intro_message(self.game) or super().get_idle_message(canvas)

    @override
    def get_run_cost_budget(self) -> float:
        return self.game.oil

    @override
    def on_game_changed(self) -> None:
        game = self.game
        if game.is_out_of_oil:
            self._end_run()
        elif game.state.is_caught:
            self.save_game()  # so that killing the process cannot undo the capture
        elif len(game.poured_oil_by_cell) > self._flask_count:
            self.app.show_message(describe_flask_pickup(game, game.player_cell), GOLD_STYLE)
        elif len(game.poured_oil_by_cell) < self._flask_count:
            self.app.show_message("That put the oil back in its flask.", WARNING_STYLE)
        self._flask_count = len(game.poured_oil_by_cell)

    @override
    def format_capture_message(self) -> str:
        return f"That spilt {self.game.descent.prices.capture} oil."

    @override
    def on_close(self) -> None:
        super().on_close()
        self._save_status_for_menu()

    @override
    def _update_keymap(self) -> None:
        super()._update_keymap()
        if not self.game.state.is_caught:
            self.keymap = _add_tool_bindings(self.keymap, self.game)

    def _save_status_for_menu(self) -> None:
        save_descent_bookmark(
            self.app.store, create_descent_bookmark(self._saver.saved_game, self.game)
        )

    def _confirm_assist_oil_price(self, assist: Assist, show_assist: ActionCallback) -> None:
        price = self.game.get_assist_price(assist)
        self._validate_affordable(price)
        text = f"That takes {price} of your {self.game.oil} oil."
        choices = {f"Spend {price} oil": show_assist, "Keep it": None}
        show_choice_dialog(self.app, f"{ASSIST_LABELS[assist]}?", text, choices)

    def _undo_if_affordable(self, undo: ActionCallback) -> None:
        # After a capture, undo is the only move, even if it ends the run.
        if not self.game.state.is_caught:
            self._validate_affordable(self.game.undo_oil_price)
        undo()

    def _validate_affordable(self, oil_price: int) -> None:
        if oil_price >= self.game.oil:
            raise MazeError(f"That takes {oil_price} oil, which would put the lamp out.")

    def _validate_tool_use(self, tool: Tool, side: int = 0) -> None:
        if refusal := self.game.find_reason_tool_is_unusable(tool, side):
            raise MazeError(REFUSAL_MESSAGES[refusal].format(tool=tool))

    def _use_tool(self, tool: Tool) -> None:
        self._validate_tool_use(tool)
        self.game.try_use_tool(tool)
        self._update_keymap()
        self.save_game()

    def _prompt_for_pickaxe_direction(self) -> None:
        self._validate_tool_use(Tool.PICKAXE)
        self.app.push_screen(
            PickaxePrompt(self.app, self.game.descent.prices.pickaxe, self._use_pickaxe)
        )

    def _use_pickaxe(self, side: int) -> None:
        self._validate_tool_use(Tool.PICKAXE, side)
        self._try_player_action(partial(self.game.try_use_tool, Tool.PICKAXE), side)

    def _confirm_give_up(self) -> None:
        text = "It ends here, and its depth counts."
        show_choice_dialog(
            self.app, "Give up this run?", text, {"Play on": None, "Give up": self._end_run}
        )

    def _end_run(self) -> None:
        self.app.show_message("")
        self.app.pop_screen_then_call(self._on_end)


class PickaxePrompt(Screen):
    """Waits for a direction, over the floor."""

    is_overlay = True

    def __init__(self, app: App, price: int, on_side: Callable[[int], None]) -> None:
        super().__init__(app, PICKAXE_KEYMAP)
        self.actions |= create_direction_actions(
            "move", lambda side: app.pop_screen_then_call(on_side, side)
        )
        self._price = price

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_message_above_footer(canvas, f"Which wall? It takes {self._price} oil.", ACCENT_STYLE)
