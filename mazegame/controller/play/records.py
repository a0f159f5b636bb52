"""The records screen. Enter plays a record's maze again, and `n` another of its kind."""

from contextlib import suppress
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, ListScreen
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
from mazegame.controller.play.descent import start_descent
from mazegame.controller.play.keymaps import remove_bindings_for_actions
from mazegame.formats.campaign_directory import CampaignDirectory, get_directory_for_campaign_key
from mazegame.model.errors import MazeError
from mazegame.model.game.descent import CURRENT_EDITION, DepthRecord
from mazegame.model.game.score import (
    GameResult,
    find_best_result_by_category_job,
    get_record_category,
)
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.source import GeneratedSource
from mazegame.model.jobs import Job
from mazegame.storage.descent_progress import load_depth_records
from mazegame.storage.results import load_results_job
from mazegame.storage.store import DataStore
from mazegame.view.canvas import Canvas
from mazegame.view.play.records import Record, draw_records, format_record_row

RECORDS_KEYMAP = (
    CHOOSE,
    create_binding("n", "new", "n", "Try to beat it, on a new maze of its kind", "beat it"),
    ENTER._replace(help="Play that maze again, as practice", hint="play it"),
    BACK,
    *remove_footer_hints(QUIT),
    HELP,
)


def show_records_screen(app: App) -> None:
    def show_screen(records: list[Record]) -> None:
        app.push_screen(RecordsScreen(app, records))

    app.start_job("Reading the records", _load_sorted_records_job(app.store), show_screen)


class RecordsScreen(ListScreen):
    def __init__(self, app: App, records: list[Record]) -> None:
        super().__init__(app, RECORDS_KEYMAP)
        self.actions["new"] = partial(self._play_selected_record, is_new=True)
        self._is_stale = False
        self._set_records(records)

    @override
    def get_rows(self) -> list[ListRow]:
        return self._rows

    @override
    def update(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self.app.start_job(
                "Reading the records",
                _load_sorted_records_job(self.app.store),
                self._set_records,
            )

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_records(canvas, self._records, self.selected_index)

    def _set_records(self, records: list[Record]) -> None:
        self._records = records
        self._rows = [
            ListRow(format_record_row(record).name, self._play_selected_record)
            for record in records
        ]
        self.keymap = (
            RECORDS_KEYMAP
            if records
            else remove_bindings_for_actions(RECORDS_KEYMAP, "up", "new", "enter")
        )
        self.select_row(self.selected_index)

    def _play_selected_record(self, *, is_new: bool = False) -> None:
        record = self._records[self.selected_index]
        if isinstance(record, DepthRecord):
            if record.edition != CURRENT_EDITION and not is_new:
                raise MazeError("Those floors are from the old rules. n begins a new run.")
            self._is_stale = True
            start_descent(self.app, None if is_new else record.seed)
            return
        if not record.code:
            raise MazeError("That maze came from a file or a campaign: open it there.")
        if is_new and record.daily:
            raise MazeError("There is a new daily maze tomorrow.")
        spec = decode_share_code(record.code)
        self._is_stale = True
        if is_new:
            lifecycle.start_random_game(self.app, spec)
        else:
            lifecycle.start_game(self.app, GeneratedSource(spec))


def _load_sorted_records_job(store: DataStore) -> Job[list[Record]]:
    record_by_category = yield from find_best_result_by_category_job(
        (yield from load_results_job(store))
    )
    records = sorted(record_by_category.values(), key=_get_record_sort_key)
    names_by_campaign: dict[str, dict[str, str]] = {}
    for index, record in enumerate(records):
        if record.level and not record.name:  # version 1 kept only a level's id
            if record.campaign not in names_by_campaign:
                names_by_campaign[record.campaign] = _load_level_names(record.campaign)
            records[index] = record._replace(
                name=names_by_campaign[record.campaign].get(record.level, "")
            )
    return [*records, *load_depth_records(store)]


def _get_record_sort_key(record: GameResult) -> tuple[object, ...]:
    category = get_record_category(record)
    if record.code:
        return category.group, [int(length) for length in record.size.split("x")], category.key
    return category.group, record.date, record.name


def _load_level_names(campaign_key: str) -> dict[str, str]:
    with suppress(MazeError, OSError):
        directory = CampaignDirectory(get_directory_for_campaign_key(campaign_key))
        return {level_id: level.name for level_id, level in directory.campaign.levels.items()}
    return {}
