"""Control the screen that replays the searches of an unmodified script."""

from typing import NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.keymap import BACK, add_binding_action, create_binding
from mazegame.controller.playback import (
    FINISH,
    PAN,
    PAUSE,
    REWIND,
    SPEED,
    STEP,
    VIEW_BINDINGS,
    PlaybackScreen,
)
from mazegame.controller.visualizer.search_controller import NUMBERS, SearchPlaybackController
from mazegame.controller.visualizer.solver_screen import RELOAD
from mazegame.controller.visualizer.solvers import create_search_playback_job
from mazegame.model.jobs import Job
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.rendering.narration import format_visited_count
from mazegame.user_solver.protocol import Script
from mazegame.user_solver.script_run import ScriptRun, run_script_job
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.visualizer.search import draw_search_screen
from mazegame.view.visualizer.search_maze import DisplayedSearch
from mazegame.view.visualizer.watch import draw_script_status

NEXT_SEARCH = add_binding_action(
    create_binding(
        "tab", "next solver", "Tab", "The script's next search; Shift+Tab, the one before", "search"
    ),
    "shift+tab",
    "previous solver",
)
SCRIPT_KEYMAP = (
    RELOAD,
    PAUSE,
    STEP,
    NEXT_SEARCH,
    FINISH,
    NUMBERS,
    BACK,
    SPEED,
    REWIND,
    PAN,
    *VIEW_BINDINGS,
)


class PreparedScriptSearch(NamedTuple):
    run: ScriptRun
    search_index: int  # in `run.searches`
    search: DisplayedSearch


class ScriptScreen(PlaybackScreen):
    """It pushes itself onto the screen stack once `run_script` has a search to show."""

    playback: SearchPlaybackController[SearchPlayback]
    _run: ScriptRun
    _index: int

    def __init__(self, app: App, script: Script) -> None:
        super().__init__(app, SCRIPT_KEYMAP)
        self._script = script
        self._view = MazeView(show_rulers=True)
        self.playback = SearchPlaybackController(
            self, [self._view], lambda: self._start_search_at_index(self._index), self._cycle_search
        )
        self.actions["reload"] = self._rerun_script

    def run_script(self, search_number: int | None, *, is_reload: bool = False) -> None:
        """Run the script, and show its search of `search_number`, by default the last."""

        def prepare_search_from_new_run_job() -> Job[PreparedScriptSearch]:
            run = yield from run_script_job(self._script, capture_snapshots=True)
            is_stale = is_reload and (search_number or 0) > len(run.searches)
            index = run.resolve_search_index(None if is_stale else search_number)
            return (yield from _prepare_script_search_job(run, index))

        self.app.start_job(
            "Running your script", prepare_search_from_new_run_job(), self._show_search
        )

    @override
    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        [search] = playback.searches
        searches = self._run.searches
        draw_script_status(canvas, searches, self._index, playback.speed_label, playback.maze)
        advice = "Tab shows another search." if len(searches) > 1 else "r reloads it."
        note = f"{format_visited_count(search.state)} {advice}"
        numbering = playback.get_effective_numbering(search)
        draw_search_screen(canvas, search, self._view, numbering, playback.heat, note)

    @override
    def _get_inactive_actions(self) -> set[str]:
        return {"next solver"} if len(self._run.searches) == 1 else set()

    def _rerun_script(self) -> None:
        is_last = self._index == len(self._run.searches) - 1
        self.playback.is_paused = False
        self.run_script(None if is_last else self._index + 1, is_reload=True)

    def _cycle_search(self, direction: int) -> None:
        if len(self._run.searches) == 1:
            self.app.show_message("The script ran only one search.")
        else:
            self._start_search_at_index((self._index + direction) % len(self._run.searches))

    def _start_search_at_index(self, index: int) -> None:
        job = _prepare_script_search_job(self._run, index)
        self.app.start_job("Preparing the search", job, self._show_search)

    def _show_search(self, prepared: PreparedScriptSearch) -> None:
        self._run, self._index, search = prepared
        self.playback.searches = [search]
        self.playback.heat = None
        self.playback.load_maze_timeline(search.playback, search.state.maze)
        self.playback.update_paths_and_comparisons()
        self.push_onto_stack_once()


def _prepare_script_search_job(run: ScriptRun, index: int) -> Job[PreparedScriptSearch]:
    recording = yield from run.create_recording_job(index)
    playback = yield from create_search_playback_job(
        recording.maze, recording.replay_solver, run.get_search_options(index)
    )
    return PreparedScriptSearch(run, index, DisplayedSearch(playback, recording))
