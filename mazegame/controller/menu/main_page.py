"""The menu's main page, with one row for each activity."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, cycle_value
from mazegame.controller.keymap import CHANGE, CHOOSE, ENTER, HELP, QUIT, KeyBinding, create_binding
from mazegame.controller.menu import destinations, previews
from mazegame.controller.menu.page import MenuEntry, MenuPage
from mazegame.model.formatting import format_count
from mazegame.model.game.daily import DailyStatus
from mazegame.model.game.puzzle_progress import PUZZLE_GRADES, get_puzzle_grade_from_share_code
from mazegame.model.generation.spec import create_puzzle_spec
from mazegame.storage.daily_status import load_daily_status
from mazegame.storage.descent_progress import DescentStatus, load_descent_status
from mazegame.storage.drafts import list_abandoned_drafts
from mazegame.storage.games import LatestGameSummary, SavedGame, summarize_latest_saved_game
from mazegame.view.menu.page import format_play_row_value
from mazegame.view.styles import GOLD_STYLE, WARNING_STYLE
from mazegame.view.widgets import format_duration

MENU_KEYMAP = (
    ENTER,
    CHOOSE,
    CHANGE,
    create_binding(
        "o", "options", "o", "Options: the kind of maze, the arrows, the theme", "options"
    ),
    KeyBinding({}, "30x12", "On the Play row, type any size"),
    QUIT,
    HELP,
)


class WatchMode(NamedTuple):
    """One value of the Watch row."""

    label: str
    description: str
    start: Callable[[App], None]
    preview_solver_groups: list[list[str]]  # the solvers of a group run side by side


WATCH_MODES = (
    WatchMode(
        "a search",
        "See a maze built, then solved. Right: a race, a quiz or the demo.",
        destinations.start_watch,
        [["bfs"]],
    ),
    WatchMode(
        "a race", "Solvers side by side on one maze.", destinations.start_race, [["bfs", "astar"]]
    ),
    WatchMode(
        "a quiz",
        "You are the algorithm: choose what it expands next.",
        destinations.start_quiz,
        [["dijkstra"]],
    ),
    WatchMode(
        "the demo",
        "Every algorithm in turn, unattended.",
        partial(destinations.start_watch, is_demo=True),
        [["backtracking"], ["bidirectional"], ["greedy"]],
    ),
)


class MenuSavedData(NamedTuple):
    """The stored data that the rows display."""

    latest_game: LatestGameSummary
    descent: DescentStatus
    daily: DailyStatus
    has_draft: bool


class MenuScreen(MenuPage):
    def __init__(self, app: App) -> None:
        super().__init__(app, MENU_KEYMAP)
        self.actions["options"] = self._open_options
        self._watch_mode = WATCH_MODES[0]
        self._is_first_frame = True
        self._saved_data: MenuSavedData | None = None  # None until it is next needed
        self._previous_latest_game: SavedGame | None = None

    @override
    def get_entries(self) -> list[MenuEntry]:
        app = self.app
        saved_data = self._saved_data or self._reload_data_and_reset_selection()
        saved_game, game_count = saved_data.latest_game
        return [
            *([_create_continue_entry(app, saved_game, game_count)] if saved_game else []),
            self._create_play_entry(),
            self._create_puzzles_entry(),
            _create_descent_entry(app, saved_data.descent),
            _create_daily_entry(app, saved_data.daily),
            _create_campaign_entry(app),
            self._create_watch_entry(),
            _create_open_entry(app),
            _create_editor_entry(app, has_draft=saved_data.has_draft),
            _create_records_entry(app),
            self._create_options_entry(),
        ]

    @override
    def on_resume(self) -> None:
        super().on_resume()
        self._saved_data = None

    @override
    def update(self) -> None:
        if self._is_first_frame:  # the rows need not wait for the imports of the preview
            self._is_first_frame = False
            return
        super().update()
        if self.app.store.notices:  # a preview has quarantined a damaged file
            self.on_resume()
            super().update()

    def _reload_data_and_reset_selection(self) -> MenuSavedData:
        """Reload the data. If the latest unfinished game has changed, select the first row."""
        store = self.app.store
        self._saved_data = MenuSavedData(
            daily=load_daily_status(store, time.strftime("%Y-%m-%d")),
            latest_game=summarize_latest_saved_game(store),
            descent=load_descent_status(store),
            has_draft=bool(list_abandoned_drafts(store)),
        )
        if self._saved_data.latest_game.saved_game != self._previous_latest_game:
            self._previous_latest_game = self._saved_data.latest_game.saved_game
            self.selected_index = 0
        return self._saved_data

    def _create_play_entry(self) -> MenuEntry:
        spec = self.create_sample_spec()
        features = spec.describe_non_default_features(include_percentages=True)
        window_width, _ = self.app.console.get_size()
        value = format_play_row_value(
            window_width, self.format_size_label(), f"{spec.width}x{spec.height}", features
        )
        description = "A new maze like this one. Choose a size, or type one: 30x12."
        if features:
            description = f"Options: {', '.join(features)}."
        row = ListRow("Play", self.start_game, value, self.cycle_maze_size_setting, description)
        return MenuEntry(
            row,
            self.create_sample_preview,
            "start",
            "size",
            spec,
            uses_maze_settings=True,
            accepts_size=True,
        )

    def _create_puzzles_entry(self) -> MenuEntry:
        grade = self.app.settings.puzzle_grade
        spec = create_puzzle_spec(grade, 0)
        row = ListRow(
            "Puzzles",
            partial(destinations.start_random_game, self.app, spec),
            f"grade {grade}",
            lambda offset: self.update_settings(
                puzzle_grade=cycle_value(PUZZLE_GRADES, grade, offset)
            ),
            "Outwit the Minotaur. He takes two steps to your one, so lure him behind walls.",
        )
        create_preview = partial(previews.preview_puzzle_grade_progress, self.app, grade)
        return MenuEntry(row, create_preview, "start", "grade", spec)

    def _create_watch_entry(self) -> MenuEntry:
        mode = self._watch_mode
        action = partial(mode.start, self.app)
        row = ListRow(
            "Watch", action, mode.label, self._cycle_watch_mode, mode.description, starts_group=True
        )
        return MenuEntry(
            row, partial(previews.preview_searches, mode.preview_solver_groups), "watch"
        )

    def _create_options_entry(self) -> MenuEntry:
        description = "Difficulty, shape, mud, keys, fog. Also the generator, arrows and theme."
        row = ListRow("Options", self._open_options, description=description)
        return MenuEntry(row, self.create_sample_preview, "open")

    def _cycle_watch_mode(self, offset: int) -> None:
        self._watch_mode = cycle_value(WATCH_MODES, self._watch_mode, offset)

    def _open_options(self) -> None:
        from mazegame.controller.menu.options_page import OptionsScreen  # slows start-up

        self.app.push_screen(OptionsScreen(self.app))


def _create_continue_entry(app: App, saved_game: SavedGame, game_count: int) -> MenuEntry:
    progress = saved_game.progress
    if progress.daily or progress.descent:
        value = "daily maze" if progress.daily else "descent"
        description = f"{progress.title}."
    else:
        grade = get_puzzle_grade_from_share_code(progress.code)
        value = f"grade {grade} puzzle" if grade else progress.title
        duration = format_duration(progress.seconds)
        description = f"{format_count(progress.steps, 'step')} in {duration}."
    if game_count > 1:
        description += f" Right lists all {game_count:,} unfinished games."
    action = partial(destinations.resume_saved_game, app, saved_game)
    row = ListRow(
        "Continue",
        action,
        value,
        lambda _offset: destinations.show_saved_games_if_any(app),
        description,
    )
    create_preview = partial(previews.preview_saved_game, app, saved_game)
    return MenuEntry(row, create_preview, "continue", "saved games")


def _create_descent_entry(app: App, status: DescentStatus) -> MenuEntry:
    if status.floor:
        value = f"on floor {status.floor}"
        description = f"Floor {status.floor}, with {status.oil} oil left."
    else:
        value = f"best {status.deepest_floor}" if status.deepest_floor else ""
        description = "How deep can you go on one lamp? Weigh flasks, staircases and tools."
    action = partial(destinations.resume_or_start_descent, app)
    row = ListRow("Descent", action, value, description=description)
    enter_hint = "go on" if status.floor else "descend"
    return MenuEntry(row, partial(previews.preview_descent, status), enter_hint)


def _create_daily_entry(app: App, status: DailyStatus) -> MenuEntry:
    if status.is_done:
        value = f"done, day {status.streak_days}" if status.streak_days else "done"
    else:
        value = f"streak {status.streak_days}" if status.streak_days else status.date
    row = ListRow(
        "Daily maze",
        partial(destinations.play_daily_or_show_result, app),
        value,
        description=f"{status.summary} One puzzle for everyone.",
        value_style=GOLD_STYLE if status.is_done else None,
    )
    enter_hint = "result" if status.is_done else "start"
    return MenuEntry(row, partial(previews.preview_daily_win_calendar, status), enter_hint)


def _create_campaign_entry(app: App) -> MenuEntry:
    description = "Designed levels, each with one idea."
    row = ListRow("Campaign", partial(destinations.open_campaign, app), description=description)
    return MenuEntry(row, partial(previews.preview_campaign_progress, app), "open")


def _create_open_entry(app: App) -> MenuEntry:
    description = "A maze file or a share code. Text, pictures and campaigns all open."
    action = partial(destinations.show_open_file_or_code_prompt, app)
    row = ListRow("Open", action, "file or code", description=description)
    return MenuEntry(row, previews.preview_file_import, "open")


def _create_editor_entry(app: App, *, has_draft: bool) -> MenuEntry:
    description = "Draw a level, and test it as you go."
    row = ListRow(
        "Editor", partial(destinations.show_editor_source_dialog, app), description=description
    )
    if has_draft:
        description = "There is a level to recover."
        row = row._replace(value="unsaved work", value_style=WARNING_STYLE, description=description)
    return MenuEntry(row, previews.preview_editor, "open")


def _create_records_entry(app: App) -> MenuEntry:
    description = "Your best for each kind of maze."
    action = partial(destinations.show_records_screen, app)
    row = ListRow("Records", action, description=description, starts_group=True)
    return MenuEntry(row, partial(previews.preview_latest_wins, app), "open")
