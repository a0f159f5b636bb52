"""Starting, resuming and advancing a descent, independently of any screen."""

from typing import NamedTuple

from mazegame.formats.descent_json import serialize_descent
from mazegame.model.game.descent import CURRENT_EDITION, FIRST_EDITION, Descent, Tool
from mazegame.model.game.descent_floors import (
    Floor,
    build_next_floor_choices_job,
    compute_descent_after_floor,
    create_game_on_next_floor,
)
from mazegame.model.game.descent_game import DescentGame
from mazegame.model.game.game import SolverChoice
from mazegame.model.generation.spec import derive_seed
from mazegame.model.jobs import Job
from mazegame.storage import seen_mazes
from mazegame.storage.descent_progress import (
    load_deepest_floor,
    load_descent_game_job,
    save_depth_record,
)
from mazegame.storage.games import GameSaver, SavedGame, start_saving_game_job
from mazegame.storage.store import DataStore

# `h` costs oil, so its path must be optimal.
DESCENT_SOLVER_CHOICE = SolverChoice("astar")


class FloorSession(NamedTuple):
    """The game on a descent's current floor, and its saver."""

    game: DescentGame
    saver: GameSaver


def record_seed_and_start_descent_job(store: DataStore, seed: str) -> Job[FloorSession]:
    descent = Descent(seed, record=load_deepest_floor(store, CURRENT_EDITION))
    seen_mazes.record_key_view(store, _format_seen_descent_seed_key(descent))
    (floor,) = yield from build_next_floor_choices_job(descent)
    return (
        yield from _record_floor_and_start_saving_job(
            store, create_game_on_next_floor(descent, floor)
        )
    )


def resume_descent_job(store: DataStore, saved_game: SavedGame) -> Job[FloorSession]:
    game = yield from load_descent_game_job(store, saved_game)
    return (yield from _record_floor_and_start_saving_job(store, game, saved_game))


def advance_floor_job(
    store: DataStore, won_session: FloorSession, floor: Floor, tool: Tool | None
) -> Job[FloorSession]:
    """Start `floor`. The save of `won_session` is kept until the new one is on disk."""
    game = create_game_on_next_floor(compute_descent_after_floor(won_session.game), floor, tool)
    session = yield from _record_floor_and_start_saving_job(store, game)
    won_session.saver.discard(dependencies=[session.saver.saved_game.path])
    return session


def _record_floor_and_start_saving_job(
    store: DataStore, game: DescentGame, resumed_game: SavedGame | None = None
) -> Job[FloorSession]:
    # Checked on every floor, since the seed's other run may have started after this one.
    if seen_mazes.has_seen_key_twice(store, _format_seen_descent_seed_key(game.descent)):
        game.descent = game.descent._replace(is_practice=True)
    descent = game.descent
    if resumed_game is None:
        seen_mazes.record_maze_view(store, game.maze)
    saver = yield from start_saving_game_job(
        store,
        game,
        DESCENT_SOLVER_CHOICE,
        resumed_game,
        title=f"Descent, floor {descent.depth}",
        descent=serialize_descent(descent),
    )
    if not descent.is_practice:
        save_depth_record(store, descent)
    return FloorSession(game, saver)


def _format_seen_descent_seed_key(descent: Descent) -> str:
    """Return the key under which a seed is marked as seen. Each edition has other floors."""
    suffix = "" if descent.edition == FIRST_EDITION else f"-{descent.edition}"
    return f"descent-{derive_seed(descent.seed)}{suffix}"
