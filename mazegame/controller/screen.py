"""The base class of the screens that have access to the `App`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from mazegame.controller.app import App
from mazegame.controller.base_screen import IDLE_TIMEOUT_SECONDS, ActionCallback, BaseScreen
from mazegame.controller.keymap import Keymap
from mazegame.model.grid.maze import SIDE_NAMES

if TYPE_CHECKING:  # the menu's first frame draws no maze
    from mazegame.view.maze.maze_view import MazeView

__all__ = ["IDLE_TIMEOUT_SECONDS", "ActionCallback", "Screen", "create_direction_actions"]


def create_direction_actions(
    verb: str, action: Callable[[int], object]
) -> dict[str, ActionCallback]:
    """Map names such as "move up" to calls of `action` with that side."""
    return {f"{verb} {name}": partial(action, side) for side, name in SIDE_NAMES.items()}


class Screen(BaseScreen):
    """A screen that starts with the actions "back", "quit" and "help"."""

    def __init__(self, app: App, keymap: Keymap) -> None:
        super().__init__(keymap, app.get_common_actions())
        self.app = app

    def cycle_zoom(self, *views: MazeView) -> None:
        """Set all `views` to the zoom that follows the first view's."""
        zoom = views[0].get_next_distinct_zoom()
        for view in views:
            view.zoom = zoom
        self.app.show_message(f"Zoom: {zoom}")
