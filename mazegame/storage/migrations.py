"""Backfilling `seen/` and `daily/` from the games and results of a release that had neither."""

from contextlib import suppress

from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job
from mazegame.storage.games import list_saved_games_job
from mazegame.storage.seen_mazes import format_seen_key_for_spec, has_seen_flag, write_seen_flag
from mazegame.storage.store import DataStore

BACKFILL_DONE_FLAG = "earlier-games"


def backfill_seen_maze_flags_job(store: DataStore) -> Job[None]:
    """Flag each stored maze by fingerprint and seed, once per data directory."""
    if has_seen_flag(store, BACKFILL_DONE_FLAG):
        return
    from mazegame.model.generation.share_code import decode_share_code  # slows start-up
    from mazegame.storage.results import load_results_job, save_daily_result

    results = yield from load_results_job(store)
    games = yield from list_saved_games_job(store)
    mazes = [(result.maze, result.code) for result in results]
    mazes += [(saved_game.progress.maze, saved_game.progress.code) for saved_game in games]
    for index, (fingerprint, code) in enumerate(mazes):
        if fingerprint.isalnum():
            write_seen_flag(store, fingerprint)
        with suppress(MazeError):  # no valid share code
            write_seen_flag(store, format_seen_key_for_spec(decode_share_code(code)))
        yield index / len(mazes)
    for result in results:
        save_daily_result(store, result)
        yield 1
    write_seen_flag(store, BACKFILL_DONE_FLAG)
