"""Extend the playback controller for searches: cell numbers and the current path."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import cycle_value
from mazegame.controller.keymap import add_binding_action, create_binding
from mazegame.controller.playback import MIN_UPDATE_SECONDS, MazePlaybackController
from mazegame.controller.screen import ActionCallback, Screen
from mazegame.model.playback.search_playback import CellNumbering
from mazegame.model.playback.timeline import Timeline
from mazegame.rendering.narration import describe_numbering
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom
from mazegame.view.visualizer.search_maze import AnyDisplayedSearch, DisplayedSearch

COMPARISON_SECONDS = 2 * MIN_UPDATE_SECONDS  # of searching for the optimal path, in each frame

SOLVER = add_binding_action(
    create_binding(
        "tab", "next solver", "Tab", "The next solver; Shift+Tab, the one before", "solver"
    ),
    "shift+tab",
    "previous solver",
)
NUMBERS = create_binding(
    "v", "numbers", "v", "Numbers in the cells: order visited, g, h, f", "numbers"
)


def create_tab_actions(cycle_solver: Callable[[int], object]) -> dict[str, ActionCallback]:
    """Map the action of Tab to `cycle_solver(1)`, and that of Shift+Tab to `cycle_solver(-1)`."""
    return {"next solver": partial(cycle_solver, 1), "previous solver": partial(cycle_solver, -1)}


class NumberingSelection:
    """The numbers that `v` has selected, for searches whose solvers may not all have them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.selected = CellNumbering.NONE

    def get_effective_numbering(self, search: AnyDisplayedSearch) -> CellNumbering:
        """Return the selected numbering, or NONE if the solver of `search` lacks it."""
        is_available = self.selected in search.playback.available_numberings
        return self.selected if is_available else CellNumbering.NONE

    def cycle_and_announce_numbering(self, searches: Sequence[AnyDisplayedSearch]) -> None:
        """Select the next numbering that any of `searches` has, and name it in a message."""
        search = max(searches, key=lambda search: len(search.playback.available_numberings))
        numberings = search.playback.available_numberings
        self.selected = cycle_value(numberings, self.get_effective_numbering(search), 1)
        self._app.show_message(f"Numbers: {describe_numbering(search.playback, self.selected)}")


class SearchPlaybackController[TimelineT: Timeline](MazePlaybackController[TimelineT]):
    def __init__(
        self,
        screen: Screen,
        views: list[MazeView],
        restart: ActionCallback,
        cycle_solver: Callable[[int], object],
    ) -> None:
        super().__init__(screen, views, restart)
        self.searches: list[DisplayedSearch] = []
        self._numbering = NumberingSelection(screen.app)
        self._zoom_without_numbers = views[0].zoom
        screen.actions |= create_tab_actions(cycle_solver) | {"numbers": self._cycle_numbering}

    def get_effective_numbering(self, search: DisplayedSearch) -> CellNumbering:
        return self._numbering.get_effective_numbering(search)

    @override
    def update(self) -> None:
        super().update()
        self.update_paths_and_comparisons()

    def update_paths_and_comparisons(self) -> None:
        """Update each search's current path, and advance its comparison with the optimal one."""
        get_time = self._app.console.get_time
        deadline = get_time() + COMPARISON_SECONDS
        for search in self.searches:
            search.playback.update_current_path(limit_work=self.is_running)
            while search.playback.is_optimal_search_pending and get_time() < deadline:
                search.playback.advance_optimal_search()

    @override
    def get_frame_timeout(self) -> float:
        is_optimal_search_pending = any(
            search.playback.is_optimal_search_pending for search in self.searches
        )
        return 0 if is_optimal_search_pending else super().get_frame_timeout()

    def _cycle_numbering(self) -> None:
        if not self.searches:
            self._app.show_message("Numbers are for the search: Enter skips the building.")
            return
        self._numbering.cycle_and_announce_numbering(self.searches)
        self._adjust_zoom_for_numbers()

    def _adjust_zoom_for_numbers(self) -> None:
        """Enlarge cells that are too small for numbers, for as long as numbers are shown."""
        zoom = self.views[0].zoom
        if self._numbering.selected is CellNumbering.NONE and zoom is Zoom.LARGE:
            zoom = self._zoom_without_numbers
        elif self._numbering.selected is CellNumbering.ORDER:
            self._zoom_without_numbers = zoom
            zoom = zoom if self.views[0].can_show_numbers else Zoom.LARGE
        for view in self.views:
            view.zoom = zoom
