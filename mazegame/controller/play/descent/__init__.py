"""The sequence of screens in a descent: floors, the choices between them, and the ending."""

from functools import partial

from mazegame.controller.app import App
from mazegame.controller.play.descent.between_floors import BetweenFloorsScreen
from mazegame.controller.play.descent.ending import DescentEndingScreen
from mazegame.controller.play.descent.floor import DescentScreen
from mazegame.controller.play.descent.session import (
    FloorSession,
    advance_floor_job,
    record_seed_and_start_descent_job,
    resume_descent_job,
)
from mazegame.model.errors import MazeError
from mazegame.model.game.descent import Tool, generate_descent_seed
from mazegame.model.game.descent_floors import Floor, build_next_floor_choices_job
from mazegame.model.grid.maze import Cell
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.storage.descent_progress import find_latest_descent_job
from mazegame.storage.games import SavedGame, is_game_locked
from mazegame.view.play.descent.ending import create_descent_summary, format_descent_share_line


def resume_or_start_descent(app: App) -> None:
    """Resume the latest unfinished run, or start a new one."""

    def resume_or_start(saved_game: SavedGame | None) -> None:
        if saved_game:
            resume_descent(app, saved_game)
        else:
            start_descent(app)

    app.start_job("Loading the game", find_latest_descent_job(app.store), resume_or_start)


def start_descent(app: App, seed: str | None = None) -> None:
    job = record_seed_and_start_descent_job(
        app.store, generate_descent_seed() if seed is None else seed
    )
    app.start_job("Going down", job, partial(_show_floor_or_its_outcome, app))


def resume_descent(app: App, saved_game: SavedGame) -> None:
    if is_game_locked(app.store, saved_game):  # a second window could explore without spending oil
        raise MazeError("That run is open in another window.")
    app.start_job(
        "Loading the game",
        resume_descent_job(app.store, saved_game),
        partial(_show_floor_or_its_outcome, app),
    )


def _show_floor_or_its_outcome(app: App, session: FloorSession) -> None:
    if session.game.is_won or session.game.is_out_of_oil:
        _offer_next_floors_or_end_run(app, session)
    else:
        on_win = partial(_offer_next_floors_or_end_run, app, session)
        app.push_screen(
            DescentScreen(
                app, session, on_win, partial(_discard_save_and_show_ending, app, session)
            )
        )


def _offer_next_floors_or_end_run(app: App, session: FloorSession) -> None:
    def show_floor_choices(floors: list[Floor]) -> None:
        app.push_screen(BetweenFloorsScreen(app, session, floors, start_next_floor))

    def start_next_floor(floor: Floor, tool: Tool | None) -> None:
        job = advance_floor_job(app.store, session, floor, tool)
        app.start_job("Going down", job, partial(_show_floor_or_its_outcome, app))

    if session.game.is_out_of_oil:
        _discard_save_and_show_ending(app, session)
    else:
        job = build_next_floor_choices_job(session.game.descent)
        app.start_job("Looking down the stairs", job, show_floor_choices)


def _discard_save_and_show_ending(app: App, session: FloorSession) -> None:
    def show_ending(remaining_path: list[Cell] | None) -> None:
        game.finish_animation()
        summary = create_descent_summary(game, remaining_path or [])
        app.push_screen(DescentEndingScreen(app, summary, partial(start_descent, app)))

    game, saver = session
    saver.discard()
    app.exit_message = format_descent_share_line(game.descent)
    app.start_job("Looking ahead", find_optimal_path_job(game.maze, game.state), show_ending)
