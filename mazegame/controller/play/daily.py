"""The daily maze's calendar screen."""

from datetime import date
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.keymap import BACK, HELP, QUIT, create_binding
from mazegame.controller.play import lifecycle
from mazegame.controller.play.session import DEFAULT_SOLVER_CHOICE
from mazegame.controller.screen import Screen
from mazegame.model.game.daily import create_daily_spec, create_legacy_daily_spec
from mazegame.model.game.game import SolverChoice
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.source import GeneratedSource
from mazegame.storage.daily_status import load_daily_status
from mazegame.storage.games import GameProgress, SavedGame, find_saved_game_job
from mazegame.storage.results import load_daily_result
from mazegame.view.canvas import Canvas
from mazegame.view.play.daily import draw_daily_screen, format_daily_share_line

PENDING_KEYMAP = (
    create_binding("enter", "play", "Enter", "Play today's maze", "play"),
    BACK,
    QUIT,
    HELP,
)
COMPLETED_KEYMAP = (
    create_binding("enter esc", "back", "Enter", "Go back; Esc too", "menu"),
    create_binding("r", "play", "r", "Play today's maze again, as practice", "practise"),
    QUIT,
    HELP,
)


def play_daily_or_show_result(app: App) -> None:
    """Start today's maze, or show its result if it has been won."""
    if load_daily_status(app.store, date.today().isoformat()).is_done:
        show_daily_screen(app)
    else:
        start_daily_game(app)


def start_daily_game(app: App, solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE) -> None:
    """Start or resume today's puzzle, or today's plain maze if an earlier release began it."""
    today = date.today().isoformat()
    legacy_code = encode_share_code(create_legacy_daily_spec(today))
    on_next = partial(show_daily_screen, app)

    def is_legacy_game(progress: GameProgress) -> bool:
        return (progress.daily, progress.code) == (today, legacy_code) and bool(progress.log)

    def resume_legacy_game_or_start(saved_game: SavedGame | None) -> None:
        if saved_game:
            lifecycle.resume_maze_game(app, saved_game, on_next)
        else:
            source = GeneratedSource(create_daily_spec(today))
            lifecycle.start_game(app, source, solver_choice, on_next=on_next)

    job = find_saved_game_job(app.store, is_legacy_game)
    app.start_job("Reading the saved games", job, resume_legacy_game_or_start)


def show_daily_screen(app: App) -> None:
    app.push_screen(DailyScreen(app))


class DailyScreen(Screen):
    def __init__(self, app: App) -> None:
        self._status = load_daily_status(app.store, date.today().isoformat())
        self._result = load_daily_result(app.store, self._status.date)
        super().__init__(app, COMPLETED_KEYMAP if self._result else PENDING_KEYMAP)
        self.actions["play"] = partial(app.pop_screen_then_call, start_daily_game, app)
        if self._result:
            app.exit_message = format_daily_share_line(self._result, self._status.streak_days)

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_daily_screen(canvas, self._status, self._result)
