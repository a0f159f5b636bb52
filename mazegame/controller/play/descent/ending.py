"""The screen that ends a descent."""

from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.base_screen import create_scroll_actions
from mazegame.controller.keymap import (
    BACK,
    CHOOSE,
    HELP,
    QUIT,
    ZOOM,
    create_binding,
    remove_footer_hints,
)
from mazegame.controller.screen import Screen
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.play.descent.ending import (
    DescentSummary,
    draw_floor_history_screen,
    draw_revealed_floor_screen,
)

ENDING_KEYMAP = (
    create_binding("enter n", "new", "Enter", "Begin a new run", "new run"),
    create_binding("r", "replay", "r", "The same floors again, as practice", "same seed"),
    create_binding("space", "switch", "Space", "Show the last floor, or the run", "map"),
    BACK._replace(hint="menu"),
    *remove_footer_hints(CHOOSE._replace(help="Scroll the run"), ZOOM),
    QUIT._replace(help="Quit, and print the depth and the seed"),
    HELP,
)


class DescentEndingScreen(Screen):
    """Shows `summary`. `start_descent` receives its seed, or None for a new one."""

    def __init__(
        self, app: App, summary: DescentSummary, start_descent: Callable[[str | None], None]
    ) -> None:
        super().__init__(app, ENDING_KEYMAP)
        self._summary = summary
        self._view = MazeView()
        self._is_floor_shown = False
        self._focus_index = len(summary.history) - 1
        self.actions |= create_scroll_actions(self._move_floor_history_focus) | {
            "new": partial(app.pop_screen_then_call, start_descent, None),
            "replay": partial(app.pop_screen_then_call, start_descent, summary.game.descent.seed),
            "switch": self._toggle_floor_view,
            "zoom": lambda: self.cycle_zoom(self._view),
        }

    @override
    def draw(self, canvas: Canvas) -> None:
        if self._is_floor_shown:
            draw_revealed_floor_screen(canvas, self._summary, self._view)
        else:
            draw_floor_history_screen(canvas, self._summary, self._focus_index)

    def _toggle_floor_view(self) -> None:
        self._is_floor_shown = not self._is_floor_shown

    def _move_floor_history_focus(self, offset: int) -> None:
        self._focus_index = max(0, min(self._focus_index + offset, len(self._summary.history) - 1))
