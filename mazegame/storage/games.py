"""Unfinished games: a directory for each, with the maze written once and a small progress file."""

__lazy_modules__ = [
    "mazegame.formats.background",
    "mazegame.formats.descent_json",
    "mazegame.model.generation.share_code",
    "mazegame.model.search.algorithms",
    "mazegame.storage.file_lock",
]

import time
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mazegame.formats.background import run_in_background_job
from mazegame.formats.descent_json import deserialize_descent
from mazegame.formats.native_json import (
    MAZE_SCHEMA,
    compute_fingerprint,
    deserialize_maze,
    serialize_maze,
)
from mazegame.formats.schema import Document, Schema, deserialize_record, get_typed_field
from mazegame.model.errors import NEWER_FILE_ERRORS, MazeError, resolve_name
from mazegame.model.game.daily import create_legacy_daily_spec, find_recent_daily_date_for_code
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.storage.file_lock import FileLock, is_file_locked
from mazegame.storage.store import DataStore, StorePath, generate_unique_name

if TYPE_CHECKING:
    from mazegame.model.game.game import Game, SolverChoice

# `json` holds the GIL for a whole list, so more targets than this are stored as lines of text.
TARGETS_PER_LINE = 1000
TARGET_CELLS_FIELD = "treasure_cells"
BYTES_PER_TARGET = 200  # serializing one target takes as long as this many bytes of maze
MAZE_FILENAME = "maze.json"
MAX_QUICK_LOAD_BYTES = 100_000
BYTES_PER_STEP = 10  # replaying one step takes as long as reading this many bytes of maze
LATEST_GAME_CANDIDATE_COUNT = 3  # more than one, since directory timestamps are coarse
GAME_MISSING_MESSAGE = "That game is no longer here: another window may have finished it."


def estimate_serialized_maze_bytes(maze: Maze) -> int:
    """Estimate the work of serializing `maze`, in bytes."""
    return 2 * len(maze) + BYTES_PER_TARGET * len(maze.targets)


def compute_fingerprint_job(maze: Maze) -> Job[str]:
    return run_in_background_job(
        estimate_serialized_maze_bytes(maze), partial(compute_fingerprint, maze)
    )


def write_saved_maze(store: DataStore, path: StorePath, maze: Maze) -> None:
    targets = maze.targets
    if len(targets) <= TARGETS_PER_LINE:
        store.write_document(path, MAZE_SCHEMA, serialize_maze(maze))
        return
    maze_copy = maze.shallow_copy()
    maze_copy.targets = targets[:1]
    starts = range(0, len(targets), TARGETS_PER_LINE)
    lines = [" ".join(map(str, targets[start : start + TARGETS_PER_LINE])) for start in starts]
    store.write_document(path, MAZE_SCHEMA, serialize_maze(maze_copy) | {TARGET_CELLS_FIELD: lines})


def read_saved_maze_job(store: DataStore, path: StorePath) -> Job[Maze | None]:
    return run_in_background_job(
        store.get_file_size(path),
        partial(store.read_document, path, MAZE_SCHEMA, _deserialize_saved_maze),
    )


def _deserialize_saved_maze(document: Document) -> Maze:
    """Return the maze in `document`. The fingerprint check catches invalid targets."""
    maze = deserialize_maze({key: document[key] for key in document if key != TARGET_CELLS_FIELD})
    if lines := get_typed_field(document, TARGET_CELLS_FIELD, list, []):
        maze.targets = tuple(int(cell) for line in lines for cell in str(line).split())
    return maze


class GameProgress(NamedTuple):
    title: str
    saved_at: float
    maze: str  # the maze's fingerprint
    code: str
    campaign: str
    level: str
    steps: int
    seconds: float
    solver: str
    order: str
    log: str
    was_seen: bool = False
    daily: str = ""
    descent: Document = {}  # noqa: RUF012 (never mutated)

    @property
    def has_moves_or_attempt_to_save(self) -> bool:
        """Return whether it has moves, is a descent, or is a first try at a level or daily maze."""
        is_first_attempt = bool(self.level or self.daily) and not self.was_seen
        return bool(self.log or self.descent) or is_first_attempt


class SavedGame(NamedTuple):
    directory: StorePath
    path: StorePath
    progress: GameProgress

    @property
    def maze_path(self) -> StorePath:
        return f"{self.directory}/{MAZE_FILENAME}"


class LatestGameSummary(NamedTuple):
    saved_game: SavedGame | None
    game_count: int


def _migrate_game_from_version_1(document: Document) -> Document:
    """Move the `assisted` field into the log, and derive `daily` from the share code."""
    from mazegame.model.game.game import Assist  # slows start-up

    log = get_typed_field(document, "log", str)
    if get_typed_field(document, "assisted", bool):
        log = f"{log} {Assist.SEARCH}"
    day = date.fromtimestamp(min(get_typed_field(document, "saved_at", float), time.time()))
    return document | {
        "log": log,
        "daily": find_recent_daily_date_for_code(
            get_typed_field(document, "code", str), day, create_legacy_daily_spec
        ),
    }


GAME_SCHEMA = Schema("game", (_migrate_game_from_version_1,))


def read_game_progress(store: DataStore, path: StorePath) -> GameProgress | None:
    return store.read_document(path, GAME_SCHEMA, _deserialize_progress)


def _deserialize_progress(document: Document) -> GameProgress:
    """Also validate the names in `document`, so that a later release's game is never listed."""
    progress = deserialize_record(GameProgress, document)
    if progress.code:
        decode_share_code(progress.code)
    if progress.solver:
        resolve_name(progress.solver, SOLVERS, "solver")
    if progress.descent:
        deserialize_descent(progress.descent)
    return progress


def _read_games_in_directory(store: DataStore, directory: StorePath) -> list[SavedGame]:
    paths = (
        f"{directory}/{filename}"
        for filename in store.list_names(directory, ".json")
        if filename != MAZE_FILENAME
    )
    return [
        SavedGame(directory, path, progress)
        for path in paths
        if (progress := read_game_progress(store, path))
    ]


def _sort_newest_first(games: list[SavedGame]) -> list[SavedGame]:
    return sorted(games, key=lambda saved_game: saved_game.progress.saved_at, reverse=True)


def summarize_latest_saved_game(store: DataStore) -> LatestGameSummary:
    """Read only the newest few directories, and count each of the others as one game."""
    names = store.list_directories_newest_first("games")[::-1]
    games = list[SavedGame]()
    while names and len(games) < LATEST_GAME_CANDIDATE_COUNT:
        games += _read_games_in_directory(store, f"games/{names.pop()}")
    return LatestGameSummary(
        _sort_newest_first(games)[0] if games else None, len(games) + len(names)
    )


def list_saved_games_job(store: DataStore) -> Job[list[SavedGame]]:
    """List every saved game, newest first."""
    names = store.list_names("games")
    games = []
    for index, name in enumerate(names):
        games += _read_games_in_directory(store, f"games/{name}")
        yield index / len(names)
    return _sort_newest_first(games)


def find_saved_game_job(
    store: DataStore, predicate: Callable[[GameProgress], object]
) -> Job[SavedGame | None]:
    """Find the newest game whose progress satisfies `predicate`."""
    names = store.list_directories_newest_first("games")
    for index, name in enumerate(names):
        for saved_game in _sort_newest_first(_read_games_in_directory(store, f"games/{name}")):
            if predicate(saved_game.progress):
                return saved_game
        yield index / len(names)
    return None


def reload_saved_game(store: DataStore, saved_game: SavedGame) -> SavedGame:
    """Read `saved_game` again, since another process may have advanced it."""
    games = _sort_newest_first(_read_games_in_directory(store, saved_game.directory))
    if not games:
        raise MazeError(GAME_MISSING_MESSAGE)
    return next((game for game in games if game.path == saved_game.path), games[0])


def delete_saved_game(
    store: DataStore, saved_game: SavedGame, dependencies: Sequence[StorePath] = ()
) -> None:
    """Delete `saved_game` once no path in `dependencies` is pending."""
    store.remove(saved_game.path, dependencies)
    if store.list_names(saved_game.directory) == [MAZE_FILENAME]:
        maze_path = saved_game.maze_path
        store.remove(maze_path, [saved_game.path], unless_written=saved_game.directory)
        store.remove(saved_game.directory, [maze_path])


def create_game_lock(store: DataStore, saved_game: SavedGame) -> FileLock:
    """Create the lock that a process holds while it displays `saved_game`."""
    return FileLock(_get_game_lock_path(store, saved_game))


def is_game_locked(store: DataStore, saved_game: SavedGame) -> bool:
    return is_file_locked(_get_game_lock_path(store, saved_game))


def _get_game_lock_path(store: DataStore, saved_game: SavedGame) -> str:
    """Return the game directory's path with a leading dot, which hides it from listings."""
    return store.resolve_path(saved_game.directory.replace("games/", "games/."))


def is_quick_to_load(store: DataStore, saved_game: SavedGame) -> bool:
    maze_bytes = store.get_file_size(saved_game.maze_path)
    return maze_bytes + BYTES_PER_STEP * len(saved_game.progress.log) < MAX_QUICK_LOAD_BYTES


def load_game_job(store: DataStore, saved_game: SavedGame) -> Job[Game]:
    """Rebuild a game from its maze and move log; quarantine the save if they disagree."""
    from mazegame.model.game.descent_game import DescentGame  # slows start-up
    from mazegame.model.game.game import Game, LevelKey, replay_move_log_job

    progress = saved_game.progress
    maze_path = saved_game.maze_path
    maze = yield from read_saved_maze_job(store, maze_path)
    if maze is None and store.exists(maze_path):
        raise MazeError("That game's maze cannot be read by this mazegame, and was left alone.")
    if maze is None and not store.exists(saved_game.path):
        raise MazeError(GAME_MISSING_MESSAGE)
    try:
        if maze is None or (yield from compute_fingerprint_job(maze)) != progress.maze:
            raise MazeError("its maze is lost")
        level = LevelKey(progress.campaign, progress.level) if progress.campaign else None
        if progress.descent:
            game: Game = DescentGame(maze, deserialize_descent(progress.descent))
        else:
            game = Game(maze, decode_share_code(progress.code) if progress.code else None, level)
        yield from replay_move_log_job(game, progress.log.split())
        if game.step_count != progress.steps:
            raise MazeError("its moves do not add up")
    except NEWER_FILE_ERRORS:
        store.add_newer_file_notice(GAME_SCHEMA)
        raise MazeError("That game needs a newer mazegame, and was left alone.") from None
    except MazeError as error:
        store.quarantine_file(saved_game.path, GAME_SCHEMA)
        raise MazeError(f"That game is damaged, and was set aside: {error}.") from None
    game.elapsed_seconds = progress.seconds
    game.was_seen = progress.was_seen
    game.daily_date = progress.daily
    return game


class GameSaver:
    """Writes one play session's progress file. After `discard`, it writes nothing."""

    def __init__(
        self, store: DataStore, game: Game, progress: GameProgress, resumed_game: SavedGame | None
    ) -> None:
        self._store = store
        self._game = game
        self._resumed_game = resumed_game
        self._is_discarded = False
        directory = resumed_game.directory if resumed_game else f"games/{generate_unique_name()}"
        self.saved_game = SavedGame(
            directory, f"{directory}/{generate_unique_name()}.json", progress
        )

    @property
    def is_pending(self) -> bool:
        """Return whether the latest save has yet to reach the disk."""
        return self._store.is_pending(self.saved_game.path)

    def save(self, *, durable: bool = True) -> None:
        if self._is_discarded:
            return
        store = self._store
        game = self._game
        maze_path = self.saved_game.maze_path
        progress = self.saved_game.progress._replace(
            saved_at=time.time(),
            steps=game.step_count,
            seconds=round(game.elapsed_seconds, 2),
            log=" ".join(game.move_log),
            was_seen=game.was_seen,
        )
        self.saved_game = self.saved_game._replace(progress=progress)
        if not store.exists(maze_path):
            write_saved_maze(store, maze_path, game.initial_maze)
        fields = progress._asdict()
        store.write_document(
            self.saved_game.path, GAME_SCHEMA, fields, durable=durable, dependencies=[maze_path]
        )
        self._remove_resumed_save()

    def discard(self, dependencies: Sequence[StorePath] = ()) -> None:
        """Delete the game once the files that supersede it, `dependencies`, are on disk."""
        self._is_discarded = True
        delete_saved_game(self._store, self.saved_game, dependencies)

    def _remove_resumed_save(self) -> None:
        """Remove the resumed progress file, unless another process has since changed it."""
        resumed_game = self._resumed_game
        self._resumed_game = None
        if (
            resumed_game
            and read_game_progress(self._store, resumed_game.path) == resumed_game.progress
        ):
            self._store.remove(resumed_game.path, [self.saved_game.path])


def start_saving_game_job(
    store: DataStore,
    game: Game,
    solver_choice: SolverChoice,
    resumed_game: SavedGame | None = None,
    *,
    title: str = "",
    descent: Document | None = None,
) -> Job[GameSaver]:
    """Save `game` now, and return the saver for its later saves."""
    if resumed_game:
        fingerprint = resumed_game.progress.maze
    else:
        fingerprint = yield from compute_fingerprint_job(game.initial_maze)
    campaign, level = game.level_key or ("", "")
    progress = GameProgress(
        title=title or game.title or game.maze.size_label,
        saved_at=0,
        maze=fingerprint,
        code=game.share_code,
        campaign=campaign,
        level=level,
        steps=0,
        seconds=0,
        solver=solver_choice.solver or "",
        order=solver_choice.order,
        log="",
        daily=game.daily_date,
        descent=descent or {},
    )
    saver = GameSaver(store, game, progress, resumed_game)
    yield from run_in_background_job(estimate_serialized_maze_bytes(game.maze), saver.save)
    return saver
