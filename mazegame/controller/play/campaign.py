"""Choosing a level of a campaign, and the campaign's ending."""

from functools import partial
from typing import NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, ListScreen
from mazegame.controller.keymap import (
    BACK,
    CHOOSE,
    ENTER,
    HELP,
    LIST_KEYMAP,
    QUIT,
    KeyBinding,
    create_binding,
)
from mazegame.controller.play import lifecycle
from mazegame.controller.play.session import DEFAULT_SOLVER_CHOICE
from mazegame.controller.screen import Screen
from mazegame.formats.campaign_directory import (
    BUNDLED_CAMPAIGN_DIRECTORY,
    CampaignDirectory,
    get_directory_for_campaign_key,
)
from mazegame.model.errors import MazeError
from mazegame.model.game.campaign import Level
from mazegame.model.game.game import LevelKey, SolverChoice
from mazegame.model.generation.source import LoadedSource
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job, run_job
from mazegame.storage.results import load_results_job
from mazegame.storage.store import DataStore
from mazegame.view.canvas import Canvas
from mazegame.view.play.campaign import (
    LevelPreview,
    draw_campaign_tree_screen,
    find_level_in_adjacent_row,
    list_levels_in_display_order,
)
from mazegame.view.play.campaign_ending import draw_campaign_ending

CAMPAIGN_KEYMAP = (
    KeyBinding(
        CHOOSE.actions | {"left": "left", "right": "right"}, "←↑↓→", "Choose a level", "choose"
    ),
    ENTER._replace(help="Play it, if it is unlocked", hint="play"),
    *LIST_KEYMAP[2:],
)
ENDING_KEYMAP = (
    create_binding("enter space", "back", "Enter", "Back to the levels", "levels"),
    BACK,
    QUIT,
    HELP,
)

type StarsByLevel = dict[str, int]  # the best score of each won level


class CampaignProgress(NamedTuple):
    won_count: int
    level_count: int
    star_count: int


def load_campaign_progress_job(store: DataStore) -> Job[CampaignProgress]:
    """Load the player's progress in the bundled campaign."""
    directory = CampaignDirectory(BUNDLED_CAMPAIGN_DIRECTORY)
    stars_by_level = yield from _load_best_stars_by_level_job(store, directory)
    return CampaignProgress(
        len(stars_by_level), len(directory.campaign.levels), sum(stars_by_level.values())
    )


def open_campaign(
    app: App,
    path: str | None = None,
    solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE,
    won_level_id: str = "",
) -> None:
    def validate_and_load_stars_job() -> Job[StarsByLevel]:
        yield from directory.validate_small_levels_job()
        return (yield from _load_best_stars_by_level_job(app.store, directory))

    def show_screen_at_next_level(stars_by_level: StarsByLevel) -> None:
        screen = CampaignScreen(app, directory, stars_by_level, solver_choice)
        app.push_screen(screen)
        if won_level_id:
            screen.select_next_level_or_show_ending(won_level_id)

    directory = CampaignDirectory(path or BUNDLED_CAMPAIGN_DIRECTORY)
    app.start_job("Reading the campaign", validate_and_load_stars_job(), show_screen_at_next_level)


def open_campaign_after_level_win(app: App, won_level_key: LevelKey) -> None:
    """Open the campaign of `won_level_key`, a level that was resumed from the menu."""
    open_campaign(
        app, get_directory_for_campaign_key(won_level_key.campaign), won_level_id=won_level_key.id
    )


def load_level_tip(level_key: LevelKey) -> str:
    """Return the level's tip, or "" if its campaign has moved or no longer lists it."""
    try:
        directory = CampaignDirectory(get_directory_for_campaign_key(level_key.campaign))
    except MazeError:
        return ""
    level = directory.campaign.levels.get(level_key.id)
    return level.tip if level else ""


def _load_best_stars_by_level_job(
    store: DataStore, directory: CampaignDirectory
) -> Job[StarsByLevel]:
    """Load each won level's stars. Fingerprints identify a directory that has moved."""
    stars_by_level: StarsByLevel = {}
    for result in (yield from load_results_job(store)):
        if result.level in directory.campaign.levels and (
            result.campaign == directory.key
            or result.maze == (yield from directory.get_fingerprint_or_empty_job(result.level))
        ):
            stars_by_level[result.level] = max(result.stars, stars_by_level.get(result.level, 0))
    return stars_by_level


class CampaignScreen(ListScreen):
    def __init__(
        self,
        app: App,
        directory: CampaignDirectory,
        stars_by_level: StarsByLevel,
        solver_choice: SolverChoice,
    ) -> None:
        super().__init__(app, CAMPAIGN_KEYMAP)
        self._directory = directory
        self._stars_by_level = stars_by_level
        self._solver_choice = solver_choice
        self._campaign = directory.campaign
        self._levels = [
            self._campaign.levels[level_id]
            for level_id in list_levels_in_display_order(self._campaign)
        ]
        self._rows = [
            ListRow(level.name, partial(self._play_level, level)) for level in self._levels
        ]
        self._preview = LevelPreview("")
        self.actions |= {
            "left": self.actions["up"],
            "right": self.actions["down"],
            "up": partial(self._select_level_in_adjacent_row, -1),
            "down": partial(self._select_level_in_adjacent_row, 1),
        }
        self._select_next_level()

    @override
    def get_rows(self) -> list[ListRow]:
        return self._rows

    def select_next_level_or_show_ending(
        self, won_level_id: str, *, was_complete: bool = False
    ) -> None:
        self._select_next_level(won_level_id)
        is_last = self._campaign.levels[won_level_id] == self._levels[-1]
        if self._are_all_levels_won and (is_last or not was_complete):
            stars = [(level.name, self._stars_by_level[level.id]) for level in self._levels]
            self.app.push_screen(CampaignEndingScreen(self.app, self._directory.name, stars))

    @override
    def on_resume(self) -> None:
        self._stars_by_level = run_job(
            _load_best_stars_by_level_job(self.app.store, self._directory)
        )

    @override
    def update(self) -> None:
        level_id = self._levels[self.selected_index].id
        if self._preview.level_id != level_id:
            self._preview = self._load_preview(level_id)

    @override
    def draw(self, canvas: Canvas) -> None:
        selected_id = self._levels[self.selected_index].id
        draw_campaign_tree_screen(
            canvas,
            self._directory.name,
            self._campaign,
            self._stars_by_level,
            selected_id,
            self._preview,
        )

    @property
    def _are_all_levels_won(self) -> bool:
        return len(self._stars_by_level) == len(self._levels)

    def _load_preview(self, level_id: str) -> LevelPreview:
        if not self._directory.is_small_level(level_id) or not self._campaign.are_prerequisites_won(
            level_id, self._stars_by_level
        ):
            return LevelPreview(level_id)
        try:
            maze = run_job(self._directory.read_level_job(level_id))
        except MazeError as error:
            return LevelPreview(level_id, error_message=str(error))
        return LevelPreview(level_id, maze)

    def _select_next_level(self, won_level_id: str = "") -> None:
        """Select an available level, preferring one that `won_level_id` has unlocked."""
        if available := self._campaign.list_unlocked_unwon_levels(self._stars_by_level):
            level = max(available, key=lambda level: won_level_id in level.requires)
            self.selected_index = self._levels.index(level)

    def _select_level_in_adjacent_row(self, row_offset: int) -> None:
        level_id = find_level_in_adjacent_row(
            self._campaign, self._levels[self.selected_index].id, row_offset
        )
        self.selected_index = self._levels.index(self._campaign.levels[level_id])

    def _play_level(self, level: Level) -> None:
        def start_level(maze: Maze) -> None:
            on_next = partial(
                self.select_next_level_or_show_ending,
                level.id,
                was_complete=self._are_all_levels_won,
            )
            level_key = LevelKey(self._directory.key, level.id)
            lifecycle.start_game(
                self.app, LoadedSource(maze), self._solver_choice, level_key, on_next, tip=level.tip
            )

        if self._campaign.are_prerequisites_won(level.id, self._stars_by_level):
            self.app.start_job(
                "Reading the level", self._directory.read_level_job(level.id), start_level
            )


class CampaignEndingScreen(Screen):
    def __init__(self, app: App, title: str, level_stars: list[tuple[str, int]]) -> None:
        super().__init__(app, ENDING_KEYMAP)
        self._title = title
        self._level_stars = level_stars

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_campaign_ending(canvas, self._title, self._level_stars)
