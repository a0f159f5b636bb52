"""Starting, resuming and scoring a game, independently of any screen."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from mazegame.formats.background import run_in_background_job
from mazegame.model.game.daily import find_recent_daily_date_for_code
from mazegame.model.game.game import Game, LevelKey, SolverChoice
from mazegame.model.game.score import (
    WinSummary,
    compare_with_record,
    compute_par_job,
    create_game_result,
    find_best_result_by_category_job,
)
from mazegame.model.generation.source import MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.storage import seen_mazes
from mazegame.storage.daily_status import load_daily_status
from mazegame.storage.games import (
    GameProgress,
    GameSaver,
    SavedGame,
    compute_fingerprint_job,
    delete_saved_game,
    estimate_serialized_maze_bytes,
    find_saved_game_job,
    is_game_locked,
    load_game_job,
    start_saving_game_job,
    summarize_latest_saved_game,
)
from mazegame.storage.migrations import backfill_seen_maze_flags_job
from mazegame.storage.results import load_results_job, save_result
from mazegame.storage.store import DataStore

DEFAULT_SOLVER_CHOICE = SolverChoice()


class PlaySession(NamedTuple):
    """A game in progress and the saver that stores it."""

    game: Game
    solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE
    saver: GameSaver | None = None  # None in a play-test, which stores nothing

    def save(self, *, durable: bool = False) -> None:
        if self.saver:
            self.saver.save(durable=durable)

    def save_or_discard(self) -> None:
        """Save the game, or delete its save if there is nothing in it to continue."""
        self.save()
        if self.saver and not self.saver.saved_game.progress.has_moves_or_attempt_to_save:
            self.saver.discard()


def start_or_resume_session_job(
    store: DataStore,
    source: MazeSource,
    solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE,
    level_key: LevelKey | None = None,
) -> Job[PlaySession]:
    """Start a game of `source`; a level or a daily maze resumes its unfinished game, if any."""
    game = Game((yield from source.load_job()), source.spec, level_key)
    game.daily_date = find_recent_daily_date_for_code(game.share_code, date.today())
    if saved_game := (yield from _find_level_or_daily_save_job(store, game)):
        return (yield from resume_session_job(store, saved_game, solver_choice))
    return (yield from _record_view_and_start_saving_job(store, game, solver_choice))


def resume_session_job(
    store: DataStore, saved_game: SavedGame, solver_choice: SolverChoice | None = None
) -> Job[PlaySession]:
    """Load `saved_game`. `solver_choice` defaults to the one that it was saved with."""
    progress = saved_game.progress
    solver_choice = solver_choice or SolverChoice(progress.solver or None, progress.order)
    yield from backfill_seen_maze_flags_job(store)
    game = yield from load_game_job(store, saved_game)
    # A second window counts as a second view. A version 1 game may have no recorded view.
    if is_game_locked(store, saved_game) or not (
        yield from _call_seen_mazes_function_job(seen_mazes.has_seen_maze, store, game)
    ):
        yield from _call_seen_mazes_function_job(seen_mazes.record_maze_view, store, game)
    game.was_seen |= yield from _call_seen_mazes_function_job(
        seen_mazes.has_seen_maze_twice, store, game
    )
    saver = yield from start_saving_game_job(store, game, solver_choice, saved_game)
    return PlaySession(game, solver_choice, saver)


def start_practice_retry_job(store: DataStore, session: PlaySession) -> Job[PlaySession]:
    """Start a practice game on the maze of `session`."""
    game = Game(session.game.maze, session.game.spec, session.game.level_key)
    game.daily_date = session.game.daily_date
    game.was_seen = True
    return (yield from _record_view_and_start_saving_job(store, game, session.solver_choice))


def record_win_job(store: DataStore, session: PlaySession) -> Job[WinSummary]:
    """Score the won game of `session`, and replace its save with the result."""
    game, _, saver = session
    par = yield from compute_par_job(game.maze, cost_limit=game.cost)
    fingerprint = saver.saved_game.progress.maze if saver else ""
    result = create_game_result(game, par, fingerprint, date.today().isoformat())
    if saver is None:
        return WinSummary(game, par.optimal_path, result)
    previous_results = yield from load_results_job(store)
    # Another window may have won this maze since the game started.
    was_won = any(previous_result.maze == fingerprint for previous_result in previous_results)
    if was_won or (
        yield from _call_seen_mazes_function_job(seen_mazes.has_seen_maze_twice, store, game)
    ):
        result = result._replace(practice=True, was_seen=True)
    comparison = compare_with_record(
        result, (yield from find_best_result_by_category_job(previous_results))
    )
    saver.discard(dependencies=save_result(store, result))
    streak_days = load_daily_status(store, game.daily_date).streak_days if game.daily_date else 0
    return WinSummary(game, par.optimal_path, result, comparison, streak_days)


def _find_level_or_daily_save_job(store: DataStore, game: Game) -> Job[SavedGame | None]:
    if not game.level_key and not game.daily_date:
        return None
    yield from backfill_seen_maze_flags_job(store)
    fingerprint = yield from compute_fingerprint_job(game.maze)
    expected = fingerprint, game.level_key.id if game.level_key else "", game.daily_date

    def is_same_game(progress: GameProgress) -> bool:
        return (progress.maze, progress.level, progress.daily) == expected

    return (yield from find_saved_game_job(store, is_same_game))


def _record_view_and_start_saving_job(
    store: DataStore, game: Game, solver_choice: SolverChoice
) -> Job[PlaySession]:
    yield from backfill_seen_maze_flags_job(store)
    _delete_latest_game_if_unplayed(store)
    game.was_seen |= not (
        yield from _call_seen_mazes_function_job(seen_mazes.record_maze_view, store, game)
    )
    saver = yield from start_saving_game_job(store, game, solver_choice)
    # `backfill_seen_maze_flags_job` flags mazes by fingerprint.
    game.was_seen |= seen_mazes.has_seen_flag(store, saver.saved_game.progress.maze)
    return PlaySession(game, solver_choice, saver)


def _delete_latest_game_if_unplayed(store: DataStore) -> None:
    latest_game = summarize_latest_saved_game(store).saved_game
    if latest_game and not latest_game.progress.has_moves_or_attempt_to_save:
        delete_saved_game(store, latest_game)


def _call_seen_mazes_function_job(
    seen_mazes_function: Callable[[DataStore, Maze, MazeSpec | None], bool],
    store: DataStore,
    game: Game,
) -> Job[bool]:
    """Call `seen_mazes_function`, in the background if the maze is slow to hash."""
    return run_in_background_job(
        estimate_serialized_maze_bytes(game.maze),
        partial(seen_mazes_function, store, game.maze, game.spec),
    )
