"""Previews for list screens. They hide unexplored cells, since the clock is not running."""

from functools import lru_cache

from mazegame.model.game.fog import Fog
from mazegame.model.game.game import Game
from mazegame.model.game.score import GameResult
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.rules import GameState, create_initial_state
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.play.results import format_excess_cost, format_maze_name
from mazegame.view.play.screen import create_game_scene
from mazegame.view.styles import BOLD_STYLE, DIM_STYLE, GOLD_STYLE, PLAIN_STYLE
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import format_duration, format_stars

MAX_RESULTS_WIDTH = 48
MIN_WIDTH_FOR_SCORES = 35


def draw_saved_game_preview(canvas: Canvas, bounds: Rect, game: Game) -> None:
    _draw_scene_with_markers(canvas, bounds, _create_scene_hiding_unseen_cells(game), game.state)


def draw_level_preview(canvas: Canvas, bounds: Rect, maze: Maze, *, is_won: bool) -> None:
    visibility = (
        None
        if is_won and not maze.level_options.fog
        else _compute_fog_visibility(maze, [maze.start])
    )
    _draw_scene_with_markers(
        canvas, bounds, Scene(maze, visibility=visibility), create_initial_state(maze)
    )


def draw_latest_wins(canvas: Canvas, bounds: Rect, results: list[GameResult]) -> None:
    if not results:
        lines = wrap_text("Win a maze unaided to set a record.", bounds.width)
        area = bounds.center_rect(len(lines[0]), len(lines))
        for y, line in enumerate(lines, area.y):
            canvas.write_text(area.x, y, line, DIM_STYLE)
        return
    area = bounds.inset(2, 0).center_rect(MAX_RESULTS_WIDTH, len(results) + 2)
    canvas.write_text(area.x, area.y, "Latest wins", BOLD_STYLE, area.width)
    for y, result in zip(range(area.y + 2, area.bottom), results, strict=False):
        score = (
            f"{format_excess_cost(result):>8}{format_duration(result.seconds):>7}"
            if area.width >= MIN_WIDTH_FOR_SCORES
            else ""
        )
        x = canvas.write_text(area.x, y, format_stars(result.stars), GOLD_STYLE) + 2
        canvas.write_text(x, y, format_maze_name(result), PLAIN_STYLE, area.right - x - len(score))
        canvas.write_text(area.right - len(score), y, score, DIM_STYLE)


@lru_cache(1)
def _create_scene_hiding_unseen_cells(game: Game) -> Scene:
    scene = create_game_scene(game)._replace(lines=(game.trail.loop_erased_path,))
    # Fog already hides the maze, and an assisted or practice game cannot set a record.
    if game.fog or game.is_assisted or game.is_practice:
        return scene
    return scene._replace(
        visibility=_compute_fog_visibility(game.maze, game.walked_cells), dim_remembered=True
    )


def _compute_fog_visibility(maze: Maze, walked_cells: list[Cell]) -> bytearray:
    fog = Fog(maze)
    for cell in walked_cells:
        fog.update_visibility(cell)
    return fog.visibility


def _draw_scene_with_markers(canvas: Canvas, bounds: Rect, scene: Scene, state: GameState) -> None:
    """Draw `scene`, with every marker visible unless the level itself has fog."""
    markers = [
        marker._replace(has_offscreen_arrow=False)
        for marker in create_non_player_markers(scene.maze, state)
    ]
    if not scene.maze.level_options.fog:
        markers = [marker._replace(is_visible_in_fog=True) for marker in markers]
    MazeView().draw(canvas, bounds, scene, [*markers, create_player_marker(state.cell)], state.cell)
