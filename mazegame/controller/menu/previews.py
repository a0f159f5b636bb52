"""Frame generators for the menu's previews. No previewed maze is later played as a new game.

Views and searches are imported inside functions, since the menu's first frame needs none of them.
"""

from functools import partial

from mazegame.controller.app import App
from mazegame.model.formatting import format_count
from mazegame.model.game.daily import DailyStatus
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import MazeSpec, validate_size_for_features
from mazegame.model.grid.maze import DOWN, FLOOR, RIGHT, SOLID, Maze
from mazegame.model.jobs import run_job
from mazegame.rendering.scene import Scene, create_path_scene
from mazegame.storage.descent_progress import DescentStatus
from mazegame.storage.games import SavedGame
from mazegame.view.menu.page import PreviewFrames

MAX_SAMPLE_SIZE = 50, 40  # in cells; larger than any preview's bounds
MAX_SHAPED_SAMPLE_SIZE = 24, 16  # a shape must fit whole, in an 80x24 window
MAX_SHOWN_RESULTS = 8
EDITOR_PREVIEW_SPEC = MazeSpec(8, 5, seed=3, loops=30, keys=1)
SAMPLE_MATRIX = (
    "111111111",
    "000100001",
    "110101101",
    "100001001",
    "101111011",
    "100001000",
    "111111111",
)


def preview_sample_maze(spec: MazeSpec) -> PreviewFrames:
    from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
    from mazegame.view.menu.previews import draw_cropped_scene_preview

    validate_size_for_features(spec)
    max_size = MAX_SHAPED_SAMPLE_SIZE if spec.shape else MAX_SAMPLE_SIZE
    width, height = map(min, (spec.width, spec.height), max_size, strict=False)
    maze = yield from build_maze_job(spec._replace(width=width, height=height))
    is_full_size = (width, height) == (spec.width, spec.height)
    scene = Scene(maze)
    player = maze.start
    if spec.fog:  # walk half of the path, or almost nothing would be visible
        from mazegame.model.game.fog import Fog
        from mazegame.model.search.execution import find_optimal_path_job

        fog = Fog(maze)
        path = (yield from find_optimal_path_job(maze)) or [player]
        for player in path[: len(path) // 2 + 1]:
            fog.update_visibility(player)
        scene = Scene(maze, visibility=fog.visibility)
    markers = [
        *(create_non_player_markers(maze) if is_full_size or spec.shape else []),
        create_player_marker(player),
    ]
    yield partial(draw_cropped_scene_preview, scene=scene, markers=markers, focus=player)


def preview_saved_game(app: App, saved_game: SavedGame) -> PreviewFrames:
    """Yield a drawing of `saved_game`, or a title card if it would be slow to load."""
    from mazegame.controller.play.saved_games import load_saved_game_if_quick
    from mazegame.view.menu.previews import draw_text_card
    from mazegame.view.play.previews import draw_saved_game_preview

    if game := load_saved_game_if_quick(app.store, saved_game):
        yield partial(draw_saved_game_preview, game=game)
    else:
        yield partial(
            draw_text_card,
            title=saved_game.progress.title,
            text=format_count(saved_game.progress.steps, "step"),
        )


def preview_puzzle_grade_progress(app: App, selected_grade: int) -> PreviewFrames:
    from mazegame.model.generation.puzzle_grades import GRADE_SPECS
    from mazegame.storage.puzzle_progress import load_puzzle_progress_job
    from mazegame.view.menu.previews import PuzzleGradeRow, draw_puzzle_grades

    progress_by_grade = yield from load_puzzle_progress_job(app.store)
    rows = [
        PuzzleGradeRow(grade, f"{spec.min_turns}-{spec.max_turns}", progress_by_grade[grade])
        for grade, spec in GRADE_SPECS.items()
    ]
    yield partial(draw_puzzle_grades, rows=rows, selected_grade=selected_grade)


def preview_descent(status: DescentStatus) -> PreviewFrames:
    from mazegame.view.menu.previews import draw_descent_preview

    yield partial(draw_descent_preview, floor=status.floor or 1, deepest=status.deepest_floor)


def preview_daily_win_calendar(status: DailyStatus) -> PreviewFrames:
    from mazegame.view.play.daily import draw_daily_win_calendar

    yield partial(draw_daily_win_calendar, status=status)


def preview_campaign_progress(app: App) -> PreviewFrames:
    from mazegame.controller.play.campaign import load_campaign_progress_job
    from mazegame.view.menu.previews import draw_campaign_progress

    won, total, stars = yield from load_campaign_progress_job(app.store)
    yield partial(draw_campaign_progress, won=won, total=total, stars=stars)


def preview_searches(solver_groups: list[list[str]]) -> PreviewFrames:
    from mazegame.controller.menu import search_preview

    return search_preview.preview_searches(solver_groups)


def preview_file_import() -> PreviewFrames:
    from mazegame.model.search.execution import find_optimal_path_job
    from mazegame.view.menu.previews import draw_import_preview

    maze = Maze(len(SAMPLE_MATRIX[0]), len(SAMPLE_MATRIX), is_tiled=True)
    maze.costs[:] = (SOLID if digit == "1" else FLOOR for digit in "".join(SAMPLE_MATRIX))
    maze.connect_floor_cells()
    maze.set_start_and_target((1, 0), (maze.height - 2, maze.width - 1))
    scene = create_path_scene(maze, (yield from find_optimal_path_job(maze)))
    yield partial(draw_import_preview, matrix=SAMPLE_MATRIX, scene=scene)


def preview_editor() -> PreviewFrames:
    """Yield a frame for each wall added to a blank level, with the current shortest path."""
    from mazegame.model.editor import create_blank_maze
    from mazegame.model.search.execution import find_optimal_path_job
    from mazegame.view.menu.previews import draw_editor_preview

    final_maze = yield from build_maze_job(EDITOR_PREVIEW_SPEC)
    maze = create_blank_maze(final_maze.width, final_maze.height)
    maze.targets = final_maze.targets
    for cell in range(len(maze)):
        for side in (RIGHT, DOWN):
            if maze.open_sides[cell] & side and not final_maze.open_sides[cell] & side:
                maze.set_side_open(cell, side, is_open=False)
                scene = create_path_scene(maze, run_job(find_optimal_path_job(maze)))
                yield partial(draw_editor_preview, scene=scene, cursor=cell)
    maze.key_door_pairs = final_maze.key_door_pairs
    scene = create_path_scene(maze, run_job(find_optimal_path_job(maze)))
    yield partial(draw_editor_preview, scene=scene, cursor=cell)


def preview_latest_wins(app: App) -> PreviewFrames:
    from mazegame.storage.results import load_results_job
    from mazegame.view.play.previews import draw_latest_wins

    results = yield from load_results_job(app.store, MAX_SHOWN_RESULTS)
    yield partial(draw_latest_wins, results=results[::-1])
