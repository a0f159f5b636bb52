"""Results of won games: a file for each, so that concurrent processes need no lock."""

from datetime import date
from functools import partial
from weakref import WeakKeyDictionary

from mazegame.formats.schema import Document, Schema, get_typed_field
from mazegame.model.game.daily import create_legacy_daily_spec, find_recent_daily_date_for_code
from mazegame.model.game.score import GameResult, add_ten_percent_par_margin
from mazegame.model.jobs import Job
from mazegame.storage.store import DataStore, StorePath, generate_unique_name
from mazegame.storage.stored_keys import deserialize_stored_record, serialize_stored_record

# A result's file never changes, so each is read once.
_result_cache: WeakKeyDictionary[DataStore, dict[str, GameResult]] = WeakKeyDictionary()


def _migrate_result_from_version_1(document: Document) -> Document:
    """Add `par` and `daily`, and estimate the optimal path's steps from the player's."""
    steps, cost, optimal_cost = (
        get_typed_field(document, name, int) for name in ("steps", "cost", "best")
    )
    day = date.fromisoformat(get_typed_field(document, "date", str))
    return document | {
        "necessary": round(optimal_cost * steps / cost) if cost else 0,
        "par": add_ten_percent_par_margin(optimal_cost),
        "daily": find_recent_daily_date_for_code(
            get_typed_field(document, "code", str), day, create_legacy_daily_spec
        ),
    }


RESULT_SCHEMA = Schema("result", (_migrate_result_from_version_1,))


def _read_result(store: DataStore, path: StorePath) -> GameResult | None:
    result_by_path = _result_cache.setdefault(store, {})
    if path not in result_by_path and (
        result := store.read_document(
            path, RESULT_SCHEMA, partial(deserialize_stored_record, GameResult)
        )
    ):
        result_by_path[path] = result
    return result_by_path.get(path)


def load_results_job(store: DataStore, max_count: int | None = None) -> Job[list[GameResult]]:
    """Load all results, or the latest `max_count`, oldest first."""
    names = store.list_names("results", ".json")
    results = []
    for index, name in enumerate(names[-max_count:] if max_count else names):
        if result := _read_result(store, f"results/{name}"):
            results.append(result)
        yield index / len(names)
    return results


def save_result(store: DataStore, result: GameResult) -> list[StorePath]:
    """Write `result`, and return the paths that record it."""
    save_daily_result(store, result)
    path = f"results/{generate_unique_name()}.json"
    store.write_document(path, RESULT_SCHEMA, serialize_stored_record(result))
    return [path, _get_daily_result_path(result.daily)] if result.daily else [path]


def _get_daily_result_path(day: str) -> StorePath:
    return f"daily/{day}.json"


def save_daily_result(store: DataStore, result: GameResult) -> None:
    """Index `result` by date if it is the first win of a daily maze."""
    path = _get_daily_result_path(result.daily)
    if result.daily and not store.exists(path):
        store.write_document(path, RESULT_SCHEMA, serialize_stored_record(result), durable=False)


def load_daily_result(store: DataStore, day: str) -> GameResult | None:
    return _read_result(store, _get_daily_result_path(day))
