"""Resuming a saved game, and the screen that lists them."""

from contextlib import suppress
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, ListScreen, show_choice_dialog
from mazegame.controller.keymap import (
    BACK,
    CHOOSE,
    ENTER,
    HELP,
    QUIT,
    create_binding,
    remove_footer_hints,
)
from mazegame.controller.play import lifecycle
from mazegame.controller.play.campaign import load_level_tip, open_campaign_after_level_win
from mazegame.controller.play.daily import show_daily_screen
from mazegame.controller.play.descent import resume_descent
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.game.game import Game, LevelKey
from mazegame.model.jobs import run_job
from mazegame.storage.games import (
    SavedGame,
    delete_saved_game,
    is_quick_to_load,
    list_saved_games_job,
    load_game_job,
    reload_saved_game,
)
from mazegame.storage.store import DataStore
from mazegame.view.canvas import Canvas
from mazegame.view.play.results import format_title_with_features
from mazegame.view.play.saved_games import draw_saved_games, format_saved_game_times
from mazegame.view.widgets import DisplayRow

SAVED_GAMES_KEYMAP = (
    ENTER._replace(help="Continue that game", hint="continue"),
    create_binding("x delete backspace", "delete", "x", "Delete that game; Delete too", "delete"),
    CHOOSE,
    BACK,
    *remove_footer_hints(QUIT),
    HELP,
)


def resume_saved_game(app: App, saved_game: SavedGame) -> None:
    saved_game = reload_saved_game(app.store, saved_game)
    progress = saved_game.progress
    if progress.descent:
        resume_descent(app, saved_game)
    elif progress.level:
        level_key = LevelKey(progress.campaign, progress.level)
        on_next = partial(open_campaign_after_level_win, app, level_key)
        lifecycle.resume_maze_game(app, saved_game, on_next, tip=load_level_tip(level_key))
    elif progress.daily:
        lifecycle.resume_maze_game(app, saved_game, partial(show_daily_screen, app))
    else:
        lifecycle.resume_maze_game(app, saved_game)


def load_saved_game_if_quick(store: DataStore, saved_game: SavedGame) -> Game | None:
    with suppress(MazeError):  # the store has already reported it
        if is_quick_to_load(store, saved_game):
            return run_job(load_game_job(store, saved_game))
    return None


def _format_saved_game_name(saved_game: SavedGame) -> str:
    progress = saved_game.progress
    if progress.daily or progress.descent:
        return progress.title
    return format_title_with_features(progress.title, progress.code)


def show_saved_games_if_any(app: App) -> None:
    def show_screen_if_any_saved(saved_games: list[SavedGame]) -> None:
        if saved_games:
            app.push_screen(SavedGamesScreen(app, saved_games))

    app.start_job(
        "Reading the saved games", list_saved_games_job(app.store), show_screen_if_any_saved
    )


class SavedGamesScreen(ListScreen):
    def __init__(self, app: App, saved_games: list[SavedGame]) -> None:
        super().__init__(app, SAVED_GAMES_KEYMAP)
        self.actions["delete"] = self._confirm_delete
        self._saved_games = saved_games
        self._rows = [
            ListRow(
                _format_saved_game_name(saved_game),
                self._resume_selected_game,
                format_count(saved_game.progress.steps, "step"),
            )
            for saved_game in saved_games
        ]
        self._display_rows: list[DisplayRow] = [row.display_row for row in self._rows]
        self._previewed_game: SavedGame | None = None
        self._preview: Game | None = None

    @override
    def get_rows(self) -> list[ListRow]:
        return self._rows

    @override
    def update(self) -> None:
        saved_game = self._saved_games[self.selected_index]
        if saved_game is not self._previewed_game:
            self._previewed_game = saved_game
            self._preview = load_saved_game_if_quick(self.app.store, saved_game)

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_saved_games(
            canvas,
            self._display_rows,
            self.selected_index,
            self._format_selected_save_times(),
            self._preview,
        )

    def _format_selected_save_times(self) -> str:
        progress = self._saved_games[self.selected_index].progress
        return format_saved_game_times(progress.seconds, progress.saved_at)

    def _resume_selected_game(self) -> None:
        saved_game = self._saved_games[self.selected_index]
        self.app.pop_screen_then_call(resume_saved_game, self.app, saved_game)

    def _confirm_delete(self) -> None:
        title = f"Delete {self._rows[self.selected_index].label}?"
        show_choice_dialog(
            self.app,
            title,
            self._format_selected_save_times(),
            {"Delete": self._delete_selected_game, "Keep": None},
        )

    def _delete_selected_game(self) -> None:
        delete_saved_game(self.app.store, self._saved_games.pop(self.selected_index))
        del self._rows[self.selected_index], self._display_rows[self.selected_index]
        self.select_row(self.selected_index)
        if not self._saved_games:
            self.app.pop_screen()
