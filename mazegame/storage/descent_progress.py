"""The descent's depth record, and a bookmark to the saved game of the current run."""

__lazy_modules__ = ["mazegame.model.game.descent"]

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mazegame.formats.schema import Schema, get_typed_field
from mazegame.model.errors import MazeError
from mazegame.model.game.descent import CURRENT_EDITION, FIRST_EDITION, DepthRecord, Descent
from mazegame.model.jobs import Job, run_job
from mazegame.storage.games import SavedGame, find_saved_game_job, load_game_job
from mazegame.storage.store import DataStore
from mazegame.storage.stored_keys import deserialize_stored_record, serialize_stored_record

if TYPE_CHECKING:
    from mazegame.model.game.descent_game import DescentGame

DEPTH_SCHEMA = Schema("depth")
BOOKMARK_SCHEMA = Schema("descent")
# A file for each depth reached in each edition, so that concurrent processes need no lock.
DEPTHS_DIRECTORY = "descent/depths"
BOOKMARK_PATH = "descent/latest.json"


class DescentBookmark(NamedTuple):
    directory: str  # of the saved game
    floor: int
    oil: int


class DescentStatus(NamedTuple):
    floor: int  # 0 if no run is under way
    oil: int
    deepest_floor: int


def load_descent_status(store: DataStore) -> DescentStatus:
    """Load the run under way and the record, first repairing a bookmark whose game is gone."""
    if not store.exists("descent"):  # spares the menu an import
        return DescentStatus(0, 0, 0)
    bookmark = store.read_document(
        BOOKMARK_PATH, BOOKMARK_SCHEMA, partial(deserialize_stored_record, DescentBookmark)
    )
    if bookmark and not store.exists(bookmark.directory):
        bookmark = _point_bookmark_at_latest_run(store)
    deepest_floor = load_deepest_floor(store, CURRENT_EDITION)
    if bookmark:
        return DescentStatus(bookmark.floor, bookmark.oil, deepest_floor)
    return DescentStatus(0, 0, deepest_floor)


def find_latest_descent_job(store: DataStore) -> Job[SavedGame | None]:
    return find_saved_game_job(store, lambda progress: progress.descent)


def load_descent_game_job(store: DataStore, saved_game: SavedGame) -> Job[DescentGame]:
    from mazegame.model.game.descent_game import DescentGame  # slows start-up

    game = yield from load_game_job(store, saved_game)
    assert isinstance(game, DescentGame)
    return game


def create_descent_bookmark(saved_game: SavedGame, game: DescentGame) -> DescentBookmark:
    return DescentBookmark(saved_game.directory, game.descent.depth, game.oil)


def _point_bookmark_at_latest_run(store: DataStore) -> DescentBookmark | None:
    """Point the bookmark at the latest remaining run, or remove it so that the scan runs once."""
    saved_game = run_job(find_latest_descent_job(store))
    if saved_game is None:
        store.remove(BOOKMARK_PATH)
        return None
    try:
        bookmark = create_descent_bookmark(
            saved_game, run_job(load_descent_game_job(store, saved_game))
        )
    except MazeError:
        return None
    save_descent_bookmark(store, bookmark)
    return bookmark


def save_descent_bookmark(store: DataStore, bookmark: DescentBookmark) -> None:
    store.write_document(
        BOOKMARK_PATH, BOOKMARK_SCHEMA, serialize_stored_record(bookmark), durable=False
    )


def load_deepest_floor(store: DataStore, edition: int) -> int:
    filenames = store.list_names(_get_depths_directory(edition), ".json")
    names = (filename.removesuffix(".json") for filename in filenames)
    return max((int(name) for name in names if name.isdecimal()), default=0)


def load_depth_records(store: DataStore) -> list[DepthRecord]:
    """Return the record of each edition that has one, newest edition first."""
    records = []
    for edition in range(CURRENT_EDITION, FIRST_EDITION - 1, -1):
        if depth := load_deepest_floor(store, edition):
            seed = store.read_document(
                f"{_get_depths_directory(edition)}/{depth}.json",
                DEPTH_SCHEMA,
                lambda document: get_typed_field(document, "seed", str),
            )
            records.append(DepthRecord(edition, depth, seed or ""))
    return records


def save_depth_record(store: DataStore, descent: Descent) -> None:
    if descent.depth > load_deepest_floor(store, descent.edition):
        path = f"{_get_depths_directory(descent.edition)}/{descent.depth}.json"
        store.write_document(path, DEPTH_SCHEMA, {"seed": descent.seed})


def _get_depths_directory(edition: int) -> str:
    return DEPTHS_DIRECTORY if edition == FIRST_EDITION else f"{DEPTHS_DIRECTORY}-{edition}"
