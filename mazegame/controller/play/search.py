"""Control the search that `h` starts from the player's cell."""

from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.keymap import BACK, MOVE, RUN, KeyBinding, create_binding
from mazegame.controller.playback import (
    FINISH,
    PAUSE,
    PLAYBACK_BINDINGS,
    VIEW_BINDINGS,
    PlaybackScreen,
)
from mazegame.controller.screen import Screen
from mazegame.controller.visualizer.search_controller import (
    NUMBERS,
    SOLVER,
    SearchPlaybackController,
)
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.game.game import Game, SolverChoice
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.rules import create_initial_state
from mazegame.model.search.algorithms.backtracking import BACKTRACKING
from mazegame.model.search.execution import SearchOutcome, solve_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import (
    get_next_suitable_solver,
    get_solver_by_name,
    select_optimal_solver,
)
from mazegame.model.search.solver import Solver
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom
from mazegame.view.styles import WARNING_STYLE
from mazegame.view.visualizer.search import draw_search_screen
from mazegame.view.visualizer.search_maze import DisplayedSearch

RESUME_PLAY_BINDING = KeyBinding(
    dict.fromkeys(MOVE.actions | RUN.actions, "walk on"),
    "←↑↓→",
    "Back to the game, leaving the route to follow",
)
SEARCH_KEYMAP = *PLAYBACK_BINDINGS, BACK, SOLVER, NUMBERS, RESUME_PLAY_BINDING, *VIEW_BINDINGS
WALK_BINDING = create_binding(
    "enter", "walk route", "Enter", "Walk the route; any key stops", "walk"
)
FINISHED_KEYMAP = (
    RESUME_PLAY_BINDING._replace(hint="move"),
    *PLAYBACK_BINDINGS,
    SOLVER,
    BACK,
    NUMBERS,
    *VIEW_BINDINGS,
)
# The path may begin with a wait, so Space goes to the game.
FINISHED_MINOTAUR_KEYMAP = tuple(binding for binding in FINISHED_KEYMAP if binding is not PAUSE)
LOST_POSITION_MESSAGE = "This position is lost: u takes a move back."


class InGameSearchScreen(PlaybackScreen):
    """Once the search has finished, the game's clock runs and its keys go to `host`."""

    playback: SearchPlaybackController[SearchPlayback]

    def __init__(
        self,
        app: App,
        *,
        host: Screen,
        game: Game,
        choice: SolverChoice,
        zoom: Zoom | None,
        draw_status: Callable[[Canvas, str], None],
        walk_route: Callable[[], None],
    ) -> None:
        super().__init__(app, SEARCH_KEYMAP)
        self._host = host
        self._game = game
        self._draw_status = draw_status
        self._view = MazeView(zoom, show_rulers=True)
        self.playback = SearchPlaybackController(
            self, [self._view], self._restart_search_playback, self._cycle_solver
        )
        self._problem = create_maze_problem(game.maze, SearchOptions(choice.order), game.state)
        self._solver = self._select_solver_or_warn(choice.solver)
        self.playback.heat_origin = game.player_cell
        # `close` makes the route the game's hint path.
        self.actions["walk route"] = partial(app.pop_screen_then_call, walk_route)
        self.actions["walk on"] = self._start_hint_job_and_return
        self._restart_search_playback()

    def _restart_search_playback(self) -> None:
        self.playback.load_maze_timeline(
            SearchPlayback(self._problem, self._solver), self._game.maze
        )
        self.playback.searches = [DisplayedSearch(self.playback.timeline)]

    def _cycle_solver(self, direction: int) -> None:
        self._solver = get_next_suitable_solver(self._solver, self._game.maze, direction=direction)
        self._restart_search_playback()

    @override
    def advance_time(self, seconds: float) -> None:
        super().advance_time(seconds)
        if self.playback.timeline.is_finished:
            self._host.advance_time(seconds)

    @override
    def handle_key(self, key: str) -> None:
        self._update_keymap()
        is_search_key = self.find_action_name(key) not in (None, "walk on")
        is_play_key = not is_search_key and self._host.find_action_name(key)
        if self.playback.timeline.is_finished and is_play_key:
            self.app.pop_screen()
            self._host.handle_key(key)
        else:
            super().handle_key(key)

    @override
    def update(self) -> None:
        super().update()
        self._update_keymap()

    @override
    def draw(self, canvas: Canvas) -> None:
        search = self.playback.searches[0]
        fog = self._game.fog
        self._draw_status(canvas, self.playback.speed_label)
        outcome = self.playback.timeline.outcome
        advice = self._describe_next_player_action(outcome) if outcome else ""
        numbering = self.playback.get_effective_numbering(search)
        visibility = fog.visibility if fog else None
        draw_search_screen(
            canvas, search, self._view, numbering, self.playback.heat, advice, visibility
        )

    @override
    def after_frame(self) -> None:
        if self.playback.timeline.is_finished:
            self._host.after_frame()

    @override
    def get_frame_timeout(self) -> float:
        if self.playback.timeline.is_finished:
            return self._host.get_frame_timeout()
        return super().get_frame_timeout()

    @override
    def on_close(self) -> None:
        if (outcome := self.playback.timeline.outcome) and outcome.path:
            self._game.show_hint_path(outcome.path)

    def _select_solver_or_warn(self, name: str | None) -> Solver:
        maze = self._game.maze
        if name is None:  # among the Minotaur's states, backtracking finds a uselessly long path
            return BACKTRACKING if maze.minotaur is None else select_optimal_solver(maze)
        solver = get_solver_by_name(name)
        if error := solver.find_incompatibility(maze):
            self.app.show_message(f"{format_error_with_flags(error)}.", WARNING_STYLE)
            return select_optimal_solver(maze)
        return solver

    def _update_keymap(self) -> None:
        if not self.playback.timeline.is_finished:
            self.keymap = SEARCH_KEYMAP
            return
        keymap = FINISHED_KEYMAP if self._game.maze.minotaur is None else FINISHED_MINOTAUR_KEYMAP
        outcome = self.playback.timeline.outcome
        if outcome and outcome.path:  # WALK_BINDING takes Enter over from FINISH
            keymap = WALK_BINDING, *(binding for binding in keymap if binding is not FINISH)
        self.keymap = keymap

    def _describe_next_player_action(self, outcome: SearchOutcome) -> str:
        if outcome.path is None:
            has_traps = self._game.maze.minotaur is not None or bool(self._game.maze.portals)
            has_moved = self._game.state != create_initial_state(self._game.maze)
            return LOST_POSITION_MESSAGE if has_traps and has_moved and not outcome.gave_up else ""
        if self._game.maze.minotaur is not None:
            return "Enter walks it. Or use the arrows; Space waits."
        return "Enter walks it, or follow it with the arrows."

    def _start_hint_job_and_return(self) -> None:
        """Close the screen, leaving the whole path as a hint; in fog, only the current path."""
        game = self._game
        self.app.pop_screen()
        if game.fog:
            self.playback.timeline.update_current_path()
            path = self.playback.timeline.state.parent_tree.current_path.cells
            game.show_hint_path(path[:] if path[:1] == [game.player_cell] else [game.player_cell])
            return
        solver = select_optimal_solver(game.maze) if self._solver.is_slow else self._solver
        self.app.start_job(
            "Finishing the search", solve_job(solver, self._problem), self._apply_outcome_as_hint
        )

    def _apply_outcome_as_hint(self, outcome: SearchOutcome) -> None:
        self._game.show_hint_path(outcome.path or [self._game.player_cell])
        if outcome.path is None:
            self.app.show_message(
                f"{outcome.format_route_length_or_failure()}."
                f" {self._describe_next_player_action(outcome)}",
                WARNING_STYLE,
            )
