"""The pause screen, which hides the maze while the clock is stopped."""

from collections.abc import Callable
from typing import override

from mazegame.controller.app import App
from mazegame.controller.play.keymaps import PAUSE_KEYMAP
from mazegame.controller.screen import Screen
from mazegame.model.game.game import Game
from mazegame.view.canvas import Canvas
from mazegame.view.play.screen import draw_pause_dialog


class PauseScreen(Screen):
    def __init__(self, app: App, game: Game, draw_status: Callable[[Canvas], None]) -> None:
        super().__init__(app, PAUSE_KEYMAP)
        self._game = game
        self._draw_status = draw_status

    @override
    def draw(self, canvas: Canvas) -> None:
        self._draw_status(canvas)
        draw_pause_dialog(canvas, self._game)
