"""The dates whose daily mazes have been won."""

from mazegame.model.game.daily import DailyStatus
from mazegame.model.jobs import run_job
from mazegame.storage.store import DataStore


def load_daily_status(store: DataStore, today: str) -> DailyStatus:
    """Load the won dates, first indexing any results of a release that had no such index."""
    if store.exists("results"):
        from mazegame.storage.migrations import backfill_seen_maze_flags_job  # slows start-up

        run_job(backfill_seen_maze_flags_job(store))
    won_dates = {name.removesuffix(".json") for name in store.list_names("daily", ".json")}
    return DailyStatus(today, won_dates)
