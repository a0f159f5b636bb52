"""The screens that the menu's rows open.

Each function imports its screen when it is called. Python 3.14 has no lazy imports, and loading
every screen before the menu's first frame would delay the launch.
"""

from mazegame.controller.app import App
from mazegame.controller.maze_specs import create_random_spec, reseed_spec
from mazegame.model.generation.source import GeneratedSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.storage.games import SavedGame


def start_random_game(app: App, spec: MazeSpec) -> None:
    from mazegame.controller.play import lifecycle

    lifecycle.start_random_game(app, spec)


def resume_saved_game(app: App, saved_game: SavedGame) -> None:
    from mazegame.controller.play import saved_games

    saved_games.resume_saved_game(app, saved_game)


def show_saved_games_if_any(app: App) -> None:
    from mazegame.controller.play import saved_games

    saved_games.show_saved_games_if_any(app)


def resume_or_start_descent(app: App) -> None:
    from mazegame.controller.play import descent

    descent.resume_or_start_descent(app)


def play_daily_or_show_result(app: App) -> None:
    from mazegame.controller.play import daily

    daily.play_daily_or_show_result(app)


def open_campaign(app: App) -> None:
    from mazegame.controller.play import campaign

    campaign.open_campaign(app)


def start_watch(app: App, *, is_demo: bool = False) -> None:
    from mazegame.controller.visualizer import watch

    watch.start_watch(app, GeneratedSource(create_random_spec(app)), is_demo=is_demo)


def start_race(app: App) -> None:
    from mazegame.controller.visualizer import race

    race.start_race(app, GeneratedSource(race.find_spec_where_cheapest_is_longer()))


def start_quiz(app: App) -> None:
    from mazegame.controller.visualizer import quiz

    quiz.start_maze_quiz(app, GeneratedSource(reseed_spec(quiz.DEFAULT_QUIZ_SPEC)), "bfs")


def show_open_file_or_code_prompt(app: App) -> None:
    from mazegame.controller.menu import open_dialog

    open_dialog.show_open_file_or_code_prompt(app)


def show_editor_source_dialog(app: App) -> None:
    from mazegame.controller.menu import open_dialog

    open_dialog.show_editor_source_dialog(app)


def show_records_screen(app: App) -> None:
    from mazegame.controller.play import records

    records.show_records_screen(app)
