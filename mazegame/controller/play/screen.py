"""The play screen."""

__lazy_modules__ = ["mazegame.controller.play.route_walk", "mazegame.model.search.execution"]

from collections.abc import Callable
from functools import partial
from math import inf
from typing import override

from mazegame.controller.app import App
from mazegame.controller.base_screen import FRAME_SECONDS
from mazegame.controller.keymap import Keymap
from mazegame.controller.play.keymaps import (
    CAUGHT_KEYMAP,
    PLAY_KEYMAP,
    PUZZLE_KEYMAP,
    adapt_keymap_to_maze,
    remove_bindings_for_actions,
)
from mazegame.controller.play.move_animation import MoveAnimation
from mazegame.controller.play.pause import PauseScreen
from mazegame.controller.play.route_walk import RouteWalk
from mazegame.controller.play.session import PlaySession
from mazegame.controller.play.solvability import SolvabilityCheck
from mazegame.controller.screen import ActionCallback, Screen, create_direction_actions
from mazegame.model import rules
from mazegame.model.game.game import Assist
from mazegame.model.grid.maze import Cell
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.rendering.markers import Marker
from mazegame.storage.games import create_game_lock
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom
from mazegame.view.panel import split_maze_and_panel
from mazegame.view.play.messages import (
    UNSOLVABLE_MESSAGE,
    describe_blocked_move,
    describe_minotaur_capture,
    describe_pickup_or_stop_reason,
    describe_unwinnable_position,
    get_hint_or_portal_message,
    get_intro_text,
)
from mazegame.view.play.move_preview import (
    create_minotaur_move_markers,
    describe_minotaur_responses,
)
from mazegame.view.play.puzzle import draw_puzzle_panel, is_graded_or_small_minotaur_level
from mazegame.view.play.screen import (
    MAX_MESSAGE_LINES,
    StatusLine,
    compute_maze_bounds_above_message,
    create_status_line,
    draw_game_maze,
    draw_minimap_avoiding_player,
    draw_play_status,
)
from mazegame.view.styles import GOLD_STYLE, WARNING_STYLE
from mazegame.view.widgets import StyledText, draw_message_above_footer

HINT_STEPS = 5
AUTOSAVE_INTERVAL_SECONDS = 0.9  # a frame comes at least once a second, for the clock
CLOCK_TICK_SECONDS = 1.002  # just past the clock's next second


class PlayScreen(Screen):
    """Plays a session, then calls `on_win`.

    A game mode overrides the methods from `get_status_line` to `get_extra_markers`.
    """

    runs_under_overlays = True  # the clock runs for as long as the maze can be read

    def __init__(
        self,
        app: App,
        session: PlaySession,
        on_win: ActionCallback,
        on_new_maze: ActionCallback | None = None,
        *,
        adapt_keymap: Callable[[Keymap], Keymap] = lambda keymap: keymap,
        tip: str = "",
    ) -> None:
        self._is_puzzle = is_graded_or_small_minotaur_level(session.game)
        keymap = adapt_keymap(PUZZLE_KEYMAP if self._is_puzzle else PLAY_KEYMAP)
        super().__init__(app, keymap)
        self.session = session
        self.game = session.game
        self._on_win = on_win
        self._on_new_maze = on_new_maze
        # Corner dots make the open cells of a puzzle countable.
        self.view = MazeView(Zoom.CLOSE, fit_shape=True, show_corners=self._is_puzzle)
        self._play_keymap = adapt_keymap_to_maze(
            keymap if tip else remove_bindings_for_actions(keymap, "tip"),
            self.game.maze,
            arrows_run=app.settings.arrows_run,
        )
        self._caught_keymap = adapt_keymap(CAUGHT_KEYMAP)
        self._tip = tip
        self._minimap = MazeView(Zoom.OVERVIEW)
        self._minimap_choice: bool | None = None  # None shows it if the maze does not fit
        self._route_walk: RouteWalk | None = None
        self._bumped_side = 0
        self._saved_at = app.console.get_time()
        self._lock = (
            create_game_lock(app.store, session.saver.saved_game) if session.saver else None
        )
        if self._lock:
            self._lock.acquire()
        self._animation = MoveAnimation(self.game)
        self._animation.skip_to_end()
        self._solvability = SolvabilityCheck(self.game, app.console.get_time)
        self._update_keymap()
        self.actions |= create_direction_actions(
            "move", partial(self._try_player_action, self.game.try_move)
        )
        self.actions |= create_direction_actions(
            "run", partial(self._try_player_action, self._try_run_corridor)
        )
        self.actions |= {
            "jump": partial(self._try_player_action, self.game.try_move, rules.JUMP),
            "wait": partial(self._try_player_action, self.game.try_move, rules.WAIT),
            "search": self._start_search_assist,
            "hint": self._start_hint_assist,
            "undo": self._undo,
            "restart": self._restart,
            "replay": self._replay_last_turn,
            "new": self._start_new_maze,
            "pause": lambda: app.push_screen(PauseScreen(app, self.game, self.draw_status)),
            "zoom": lambda: self.cycle_zoom(self.view),
            "minimap": self._toggle_minimap,
            "preview": self._toggle_move_preview,
            "tip": lambda: app.show_message(*self._format_tip()),
            "back": self._save_or_discard_and_leave,
        }

    def get_status_line(self) -> StatusLine:
        return create_status_line(self.game)

    def get_run_cost_budget(self) -> float:
        """Return the cost at which a corridor run must stop."""
        return inf

    def on_game_changed(self) -> None:
        """Handle a move, undo, restart or hint that did not win the game."""

    def format_capture_message(self) -> str:
        return ""

    def get_restart_message(self) -> str:
        return "Back at the start, for practice. u takes that back."

    def count_hint_turns(self, path: list[Cell]) -> int:
        """Return how many turns of the optimal `path` a hint shows."""
        return HINT_STEPS

    def get_idle_message(self, canvas: Canvas) -> StyledText:
        """Return the message for when the position needs no explanation."""
        return StyledText(get_intro_text(self.game, is_fully_visible=self.view.is_fully_visible))

    def get_extra_markers(self) -> list[Marker]:
        """Return a new list of markers to draw beneath the maze's own."""
        return []

    @override
    def advance_time(self, seconds: float) -> None:
        if not self.game.is_won:
            self.game.elapsed_seconds += seconds
        self._animation.advance_time(seconds)
        if self._route_walk:
            self._route_walk.advance_time(seconds)

    @override
    def handle_key(self, key: str) -> None:
        self._bumped_side = 0
        self._animation.skip_to_end()
        if not self.game.is_won and not self._route_walk:
            super().handle_key(key)
            return
        self._route_walk = None
        self.update()
        if self.find_action_name(key) == "quit":
            self.app.request_quit()

    @override
    def update(self) -> None:
        self._advance_route_walk()
        if self.game.is_won and self._animation.is_finished:
            self.app.pop_screen_then_call(self._on_win)

    @override
    def draw(self, canvas: Canvas) -> None:
        is_unsaved = self.session.saver and self.session.saver.is_pending
        self.draw_status(canvas, "cannot save" if is_unsaved else "")
        message = self._select_status_message(canvas)
        bounds = compute_maze_bounds_above_message(message, canvas, self.game, self.view)
        if self._is_puzzle:
            maze_bounds, panel = split_maze_and_panel(canvas, self.view, self.game.maze)
            if panel:
                draw_puzzle_panel(canvas, panel, self.game, self._solvability.optimal_step_count)
                bounds = maze_bounds
        self._draw_maze(canvas, bounds)
        draw_message_above_footer(canvas, *message, MAX_MESSAGE_LINES)

    def draw_status(self, canvas: Canvas, right_text: str = "") -> None:
        status = self.get_status_line()
        draw_play_status(canvas, status._replace(right_text=right_text or status.right_text))

    @override
    def after_frame(self) -> None:
        if self.app.console.get_time() - self._saved_at >= AUTOSAVE_INTERVAL_SECONDS:
            self.save_game()
        self._solvability.run_slice()

    @override
    def get_frame_timeout(self) -> float:
        if self._solvability.needs_frame:
            return 0
        return min(
            CLOCK_TICK_SECONDS - self.game.elapsed_seconds % 1,
            FRAME_SECONDS if self._route_walk else self._animation.seconds_to_next_frame,
        )

    def save_game(self, *, durable: bool = False) -> None:
        self._saved_at = self.app.console.get_time()
        self.session.save(durable=durable)

    @override
    def on_suspend(self) -> None:
        self._route_walk = None
        self.save_game()

    @override
    def on_close(self) -> None:
        self._route_walk = None
        # A won game is about to be replaced by its result, which is made durable instead.
        self.save_game(durable=not self.game.is_won)
        if self._lock:
            self._lock.release()

    def _draw_maze(self, canvas: Canvas, bounds: Rect) -> None:
        frame = self._animation.get_current_frame()
        markers = self.get_extra_markers()
        if self._is_move_preview_shown() and self._animation.is_finished:
            markers += create_minotaur_move_markers(self.game)
        draw_game_maze(canvas, bounds, self.game, frame, self.view, markers, self._bumped_side)
        if self._is_minimap_shown():
            draw_minimap_avoiding_player(canvas, self.game, frame, self._minimap, self.view)

    def _select_status_message(self, canvas: Canvas) -> StyledText:
        game = self.game
        if game.state.is_caught:
            advice = self._format_tip().text if self._tip else self.format_capture_message()
            return describe_minotaur_capture(game, advice)
        if self._solvability.is_unsolvable:
            return UNSOLVABLE_MESSAGE
        if self._route_walk:
            return StyledText("Walking the route. Any key stops.")
        if guidance := get_hint_or_portal_message(game, canvas.width):
            return guidance
        if self._is_move_preview_shown() and (game.move_log or not game.maze.description):
            return describe_minotaur_responses(game)
        par = game.maze.level_options.par
        has_failed = game.counters.try_count > 1 or (par and game.cost > par)
        return self._format_tip() if self._tip and has_failed else self.get_idle_message(canvas)

    def _format_tip(self) -> StyledText:
        return StyledText(f"Tip: {self._tip}", GOLD_STYLE)

    def _is_move_preview_shown(self) -> bool:
        game = self.game
        is_hunted = game.maze.minotaur is not None and not game.is_won and not game.state.is_caught
        return is_hunted and self.app.settings.shows_move_preview

    def _toggle_move_preview(self) -> None:
        settings = self.app.settings
        self.app.update_settings(
            settings._replace(shows_move_preview=not settings.shows_move_preview)
        )

    def _start_route_walk(self) -> None:
        self._route_walk = RouteWalk(self.game)

    def _advance_route_walk(self) -> None:
        # A move can end the walk, by making a game mode replace this screen.
        while self._route_walk and (action := self._route_walk.pop_due_action()) is not None:
            self._try_player_action(self.game.try_move, action)
        if self._route_walk and self._route_walk.is_finished:
            self._route_walk = None

    def _update_keymap(self) -> None:
        self.keymap = self._caught_keymap if self.game.state.is_caught else self._play_keymap

    def _notify_game_changed(self) -> None:
        self._update_keymap()
        if not self.game.is_won:
            self.on_game_changed()

    def _try_player_action(
        self, move: Callable[[rules.Action], bool], action: rules.Action
    ) -> None:
        game = self.game
        previous_state = game.state
        previous_step_count = game.step_count
        if not move(action):
            self._bumped_side = 0 if game.is_fatal_action(action) else action
            self.app.show_message(describe_blocked_move(game, action), WARNING_STYLE)
            return
        self._animation = MoveAnimation(game)
        has_run = game.step_count > previous_step_count + 1
        self.app.show_message(
            *describe_pickup_or_stop_reason(game, previous_state, has_run=has_run)
        )
        self._notify_game_changed()

    def _try_run_corridor(self, side: int) -> bool:
        return self.game.try_run_corridor(
            side, animate=True, cost_budget=self.get_run_cost_budget()
        )

    def _undo(self) -> None:
        if self.game.undo():
            self._notify_game_changed()
        else:
            self.app.show_message("There is nothing to undo.")

    def _restart(self) -> None:
        if not self.game.move_log:
            self.app.show_message("You are at the start.")
            return
        self.game.restart()
        self.app.show_message("" if self._tip else self.get_restart_message())
        self._notify_game_changed()

    def _replay_last_turn(self) -> None:
        self._animation = MoveAnimation(self.game, is_replay=True)

    def _start_search_assist(self) -> None:
        from mazegame.controller.play.search import InGameSearchScreen  # slows start-up

        self.game.record_assist(Assist.SEARCH)
        self.app.push_screen(
            InGameSearchScreen(
                self.app,
                host=self,
                game=self.game,
                choice=self.session.solver_choice,
                zoom=self.view.zoom,
                draw_status=self.draw_status,
                walk_route=self._start_route_walk,
            )
        )

    def _start_hint_assist(self) -> None:
        job = find_optimal_path_job(self.game.maze, self.game.state)
        self.app.start_job("Looking ahead", job, self._finish_hint_assist)

    def _finish_hint_assist(self, path: list[Cell] | None) -> None:
        self.game.record_assist(Assist.HINT)
        if path:
            self.game.show_hint_path(path, self.count_hint_turns(path))
        else:
            self.app.show_message(describe_unwinnable_position(self.game), WARNING_STYLE)
        self._notify_game_changed()

    def _is_minimap_shown(self) -> bool:
        if self._minimap_choice is None:
            return not self.view.is_fully_visible
        return self._minimap_choice

    def _toggle_minimap(self) -> None:
        self._minimap_choice = not self._is_minimap_shown()

    def _save_or_discard_and_leave(self) -> None:
        self.session.save_or_discard()
        self.app.pop_screen()

    def _start_new_maze(self) -> None:
        if self._on_new_maze:
            self._save_or_discard_and_leave()
            self._on_new_maze()
