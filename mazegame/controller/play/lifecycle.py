"""The sequence of screens around a play session: loading, playing, and the win."""

__lazy_modules__ = [
    "mazegame.controller.play.win",
    "mazegame.model.game.score",
    "mazegame.view.play.daily",
]

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazegame.controller.app import App
from mazegame.controller.maze_specs import create_maze_request, create_random_spec
from mazegame.controller.play.keymaps import adapt_keymap_to_play_test
from mazegame.controller.play.puzzle import (
    PuzzleAdvance,
    PuzzleScreen,
    promote_grade_if_complete_job,
)
from mazegame.controller.play.screen import PlayScreen
from mazegame.controller.play.session import (
    DEFAULT_SOLVER_CHOICE,
    PlaySession,
    record_win_job,
    resume_session_job,
    start_or_resume_session_job,
    start_practice_retry_job,
)
from mazegame.controller.play.win import WinScreen
from mazegame.controller.screen import ActionCallback
from mazegame.model.game.game import Game, LevelKey, SolverChoice
from mazegame.model.game.score import WinSummary
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.generation.source import MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.storage.games import SavedGame
from mazegame.view.play.daily import format_daily_share_line
from mazegame.view.play.puzzle import is_graded_or_small_minotaur_level


class PlayOptions(NamedTuple):
    """What the screens of a game need besides its session."""

    on_next: ActionCallback | None = None  # after a win; None starts a new maze
    tip: str = ""
    difficulty: Difficulty | None = None  # of the mazes that follow; None uses the settings


def start_game(
    app: App,
    source: MazeSource,
    solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE,
    level_key: LevelKey | None = None,
    on_next: ActionCallback | None = None,
    *,
    tip: str = "",
    difficulty: Difficulty | None = None,
) -> None:
    """Open `source` for play. `PlayOptions` describes `on_next`, `tip` and `difficulty`."""
    label = "Building the maze" if source.spec else "Opening the maze"
    job = start_or_resume_session_job(app.store, source, solver_choice, level_key)
    options = PlayOptions(on_next, tip, difficulty)
    app.start_job(label, job, partial(_show_play_screen, app, options))


def start_random_game(
    app: App,
    spec: MazeSpec,
    solver_choice: SolverChoice = DEFAULT_SOLVER_CHOICE,
    difficulty: Difficulty | None = None,
) -> None:
    """Play a new maze like `spec`, whose seed is unused. The maze may have been prefetched."""
    app.start_job(
        "Building the puzzle" if spec.puzzle_grade else "Building the maze",
        app.prefetcher.take_prefetched_source_job(create_maze_request(app, spec, difficulty)),
        partial(start_game, app, solver_choice=solver_choice, difficulty=difficulty),
    )


def resume_maze_game(
    app: App, saved_game: SavedGame, on_next: ActionCallback | None = None, *, tip: str = ""
) -> None:
    job = resume_session_job(app.store, saved_game)
    options = PlayOptions(on_next, tip)
    app.start_job("Loading the game", job, partial(_show_play_screen, app, options))


def start_play_test(app: App, maze: Maze) -> None:
    """Play the editor's `maze` without saving the game or setting a record."""

    def show_win_screen(summary: WinSummary) -> None:
        app.push_screen(WinScreen(app, summary, partial(start_play_test, app, maze)))

    session = PlaySession(Game(maze))
    on_win = partial(_start_recording_win, app, session, show_win_screen)
    screen_class = PuzzleScreen if is_graded_or_small_minotaur_level(session.game) else PlayScreen
    app.push_screen(screen_class(app, session, on_win, adapt_keymap=adapt_keymap_to_play_test))


def _show_play_screen(app: App, options: PlayOptions, session: PlaySession) -> None:
    def start_new_maze(spec: MazeSpec | None = session.game.spec) -> None:
        spec = spec or create_random_spec(app)
        start_random_game(app, spec, session.solver_choice, options.difficulty)

    def retry_maze() -> None:
        job = start_practice_retry_job(app.store, session)
        app.start_job("Opening the maze", job, partial(_show_play_screen, app, options))

    def promote_grade_and_show_win(summary: WinSummary) -> None:
        spec = session.game.spec
        if summary.result.daily:
            app.exit_message = format_daily_share_line(summary.result, summary.streak_days)
        elif spec and spec.puzzle_grade:
            job = promote_grade_if_complete_job(app, spec, summary.result)
            app.start_job("Scoring", job, partial(show_win_screen, summary))
            return
        show_win_screen(summary)

    def show_win_screen(summary: WinSummary, advance: PuzzleAdvance | None = None) -> None:
        on_next = partial(start_new_maze, advance.next_spec) if advance else options.on_next
        note = advance.message if advance else ""
        app.push_screen(WinScreen(app, summary, retry_maze, on_next or start_new_maze, note))

    on_win = partial(_start_recording_win, app, session, promote_grade_and_show_win)
    screen_class = PuzzleScreen if is_graded_or_small_minotaur_level(session.game) else PlayScreen
    app.push_screen(screen_class(app, session, on_win, start_new_maze, tip=options.tip))


def _start_recording_win(
    app: App, session: PlaySession, on_recorded: Callable[[WinSummary], None]
) -> None:
    app.start_job("Scoring", record_win_job(app.store, session), on_recorded)
