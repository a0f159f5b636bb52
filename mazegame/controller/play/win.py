"""The win screen, with its replay of the player's walk."""

from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.keymap import (
    BACK,
    HELP,
    NEW,
    PANEL,
    QUIT,
    ZOOM,
    Keymap,
    create_binding,
    remove_footer_hints,
)
from mazegame.controller.play.keymaps import remove_bindings_for_actions
from mazegame.controller.playback import (
    HEAT,
    PAN,
    PAUSE,
    PLAYBACK_BINDINGS,
    REWIND,
    SPEED,
    STEP,
    VIEW_BINDINGS,
    MazePlaybackController,
    PlaybackScreen,
)
from mazegame.controller.screen import ActionCallback
from mazegame.model.game.score import WinSummary
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.playback.timeline import Playback
from mazegame.model.playback.walk_playback import WalkPlaybackState
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.play.puzzle import is_graded_or_small_minotaur_level
from mazegame.view.play.win import WinView

WIN_KEYMAP = (
    create_binding("enter n", "new", "Enter", "Go on to the next maze; n too", "next"),
    PAUSE._replace(help="Replay your walk", hint="replay"),
    create_binding("r", "retry", "r", "Play this maze again, as practice", "try again"),
    BACK,
    *remove_footer_hints(STEP, SPEED, REWIND, PAN, HEAT, ZOOM),
    PANEL,
    QUIT,
    HELP,
)
REPLAY_KEYMAP = *PLAYBACK_BINDINGS, NEW._replace(hint="next"), BACK, PAN, *VIEW_BINDINGS
BACK_TO_EDITOR = create_binding("enter tab", "back", "Enter", "Back to the editor", "edit")


def _compute_bounding_corners(maze: Maze, cells: list[Cell]) -> tuple[Cell, Cell]:
    """Return the top left and bottom right cells of the bounding box of `cells`."""
    columns = {cell % maze.width for cell in cells}
    top = min(cells) // maze.width
    bottom = max(cells) // maze.width
    return top * maze.width + min(columns), bottom * maze.width + max(columns)


class WinScreen(PlaybackScreen):
    """Shows a won game. `on_next` is None in a play-test, which returns to the editor."""

    playback: MazePlaybackController[Playback[WalkPlaybackState]]

    def __init__(
        self,
        app: App,
        summary: WinSummary,
        on_retry: ActionCallback,
        on_next: ActionCallback | None = None,
        note: str = "",
    ) -> None:
        super().__init__(app, WIN_KEYMAP)
        self.actions["retry"] = partial(app.pop_screen_then_call, on_retry)
        self._replay_keymap: Keymap = REPLAY_KEYMAP
        if on_next:
            self.actions["new"] = partial(app.pop_screen_then_call, on_next)
        else:
            self.keymap = BACK_TO_EDITOR, *remove_bindings_for_actions(WIN_KEYMAP, "new")
            self._replay_keymap = remove_bindings_for_actions(REPLAY_KEYMAP, "new")
        self._finished_keymap = self.keymap
        self._game = summary.game
        cells = self._game.walked_cells + summary.optimal_path
        view = MazeView(
            required_region=_compute_bounding_corners(self._game.maze, cells),
            show_corners=is_graded_or_small_minotaur_level(self._game),
        )
        self._view = WinView(summary, view, note)
        self.playback = MazePlaybackController(self, [view], self._restart_playback)
        self._restart_playback()
        self.playback.fast_forward()

    @override
    def update(self) -> None:
        super().update()
        is_finished = self.playback.timeline.is_finished
        self.keymap = self._finished_keymap if is_finished else self._replay_keymap

    @override
    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        self._view.draw(canvas, playback.timeline, playback.heat, playback.speed_label)

    def _restart_playback(self) -> None:
        maze = self._game.maze
        state = WalkPlaybackState(maze, self._game.walked_cells, self._view.optimal_path_line.cells)
        self.playback.load_maze_timeline(Playback(state), maze)
