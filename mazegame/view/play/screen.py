"""The play screen: maze, status line and minimap."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.game.game import Game
from mazegame.model.grid.marks import WRONG_TURN, PathOverlay
from mazegame.model.grid.maze import Cell
from mazegame.model.grid.pieces import KEY_LETTERS
from mazegame.model.rules import GameState
from mazegame.rendering import color_ids
from mazegame.rendering.markers import Marker
from mazegame.rendering.scene import GlowEffect, Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.dialogs import draw_choice_dialog
from mazegame.view.maze.markers import create_non_player_markers, create_player_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.styles import ACCENT_STYLE, DIM_STYLE, GOLD_STYLE, make_style
from mazegame.view.text_width import measure_text_width, wrap_text
from mazegame.view.widgets import (
    ITEM_GAP,
    StyledText,
    draw_border,
    draw_status_line,
    format_duration,
)

MAX_MINIMAP_SIZE = 44, 16
MAX_MESSAGE_LINES = 3


class StatusLine(NamedTuple):
    title: str
    items: Sequence[str | StyledText]
    right_text: str = ""
    is_title_optional: bool = False  # if so, a narrow window drops it before any item


class MoveAnimationFrame(NamedTuple):
    """One frame of a move's animation."""

    state: GameState
    minotaur_path: list[Cell]  # in this turn
    glow_progress: float = 0  # of the win animation, from 0 to 1


def create_game_scene(game: Game) -> Scene:
    trail = game.trail
    lines = trail.loop_erased_path, trail.hint_overlay
    return Scene(
        game.maze,
        trail.marks,
        game.visibility,
        lines=lines,
        dim_remembered=game.dims_cells_out_of_sight,
    )


def create_held_key_status_items(game: Game) -> list[StyledText]:
    """Return a status line item for each key held."""
    return [
        StyledText(f"key {KEY_LETTERS[key_index]}", make_style(color_ids.KEY_DOOR_PAIRS[key_index]))
        for key_index in range(len(game.maze.key_door_pairs))
        if game.state.has_key(key_index)
    ]


def create_glow_level_items(game: Game) -> list[StyledText]:
    """Return a status line item for the treasure's glow, if the game has one."""
    if not game.glow:
        return []
    text = f"Glow {game.glow_level}"
    if game.glow_trend > 0:
        return [StyledText(f"{text} warmer", GOLD_STYLE)]
    if game.glow_trend < 0:
        return [StyledText(f"{text} colder", ACCENT_STYLE)]
    return [StyledText(text)]


def create_status_line(game: Game) -> StatusLine:
    maze = game.maze
    items: list[str | StyledText] = [
        f"Steps {game.step_count}",
        format_duration(game.elapsed_seconds),
        *create_glow_level_items(game),
    ]
    if game.cost != game.step_count:
        items.append(f"Cost {game.cost}")
    if maze.level_options.par:
        items.append(f"Par {maze.level_options.par}")
    items += create_held_key_status_items(game)
    if game.is_practice:
        items.append(StyledText("practice", ACCENT_STYLE))
    if game.is_assisted:
        items.append(StyledText("assisted", DIM_STYLE))
    right_text = game.share_code or maze.size_label
    return StatusLine(
        _get_objective_or_caught_title(game), items, right_text, is_title_optional=True
    )


def draw_play_status(canvas: Canvas, status: StatusLine) -> None:
    texts = [item if isinstance(item, str) else item.text for item in status.items]
    required_width = measure_text_width((" " * ITEM_GAP).join([status.title, *texts]))
    if status.is_title_optional and required_width > canvas.width - 2:
        draw_status_line(canvas, texts[0], status.items[1:])
    else:
        draw_status_line(canvas, status.title, status.items, status.right_text)


def compute_maze_bounds_above_message(
    message: StyledText, canvas: Canvas, game: Game, view: MazeView
) -> Rect:
    """Return the maze's bounds, shortened if `message` would cover a scrolling maze."""
    body = canvas.body
    line_count = min(MAX_MESSAGE_LINES, len(wrap_text(message.text, canvas.width - 2)))
    if line_count > 1 and view.measure_size(game.maze, canvas.theme, body)[1] > body.height:
        return body.trim_bottom(line_count - 1)
    return body


def draw_game_maze(
    canvas: Canvas,
    bounds: Rect,
    game: Game,
    frame: MoveAnimationFrame,
    view: MazeView,
    extra_markers: list[Marker],
    bumped_side: int,
) -> None:
    maze = game.maze
    player_cell = frame.state.cell
    is_flashing = bumped_side and maze.minotaur is None  # red is the Minotaur's color
    markers = _create_animation_frame_markers(
        game, frame, color_ids.BUMP if is_flashing else color_ids.PLAYER
    )
    scene = _create_animation_frame_scene(game, frame)
    view.draw(canvas, bounds, scene, [*extra_markers, *markers], player_cell)
    if bumped_side:
        view.highlight_wall(canvas, player_cell, bumped_side)


def _create_animation_frame_scene(game: Game, frame: MoveAnimationFrame) -> Scene:
    scene = create_game_scene(game)
    if len(frame.minotaur_path) > 1:
        scene = scene._replace(
            lines=(*scene.lines, PathOverlay(game.maze, WRONG_TURN, frame.minotaur_path))
        )
    if frame.glow_progress:
        scene = scene._replace(glow=GlowEffect(frame.state.cell, frame.glow_progress))
    return scene


def _create_animation_frame_markers(
    game: Game, frame: MoveAnimationFrame, player_color_id: int
) -> list[Marker]:
    markers = create_non_player_markers(game.maze, frame.state)
    if not frame.state.is_caught:
        markers.append(create_player_marker(frame.state.cell, player_color_id))
    return markers


def draw_pause_dialog(canvas: Canvas, game: Game) -> None:
    text = f"Share code: {game.share_code}" if game.share_code else "The clock has stopped."
    draw_choice_dialog(canvas, "Paused", text, [], 0)


def _get_objective_or_caught_title(game: Game) -> str:
    if game.state.is_caught:
        return "Caught"
    if game.has_treasure and game.maze.level_options.escape:
        return "Escape by E"
    return game.title or "Find the treasure"


def draw_minimap_avoiding_player(
    canvas: Canvas, game: Game, frame: MoveAnimationFrame, minimap: MazeView, main_view: MazeView
) -> None:
    """Draw `minimap` at the top right, or at the top left if it would cover the player."""
    scene = _create_animation_frame_scene(game, frame)
    markers = _create_animation_frame_markers(game, frame, color_ids.PLAYER)
    player_cell = frame.state.cell
    body = canvas.body
    max_width, max_height = MAX_MINIMAP_SIZE
    max_bounds = Rect(0, 0, min(max_width, body.width // 3), min(max_height, body.height * 2 // 5))
    width, height = minimap.measure_size(scene.maze, canvas.theme, max_bounds)
    bounds = Rect(body.right - width - 1, body.y + 1, width, height)
    if bounds.inset(-6, -3).contains_point(*main_view.cell_to_point(player_cell)):
        bounds = bounds._replace(x=1)
    canvas.clear_rect(bounds.inset(-2, -1))
    draw_border(canvas, bounds.inset(-1, -1))
    # Rendering it costs twice as much as the rest of a move, which seldom changes a pixel.
    cache_key = int(game.elapsed_seconds), minimap.cell_to_point(player_cell)
    minimap.draw(canvas, bounds, scene, markers, player_cell, cache_key)
