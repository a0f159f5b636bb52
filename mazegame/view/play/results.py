"""Text formatting of game results."""

from math import ceil

from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.game.score import GameResult, describe_share_code_features
from mazegame.model.grid.maze import Maze
from mazegame.view.widgets import format_duration


def format_title_with_features(title: str, share_code: str) -> str:
    features = ", ".join(describe_share_code_features(share_code)) if share_code else ""
    return f"{title} {features}".rstrip()


def format_maze_name(result: GameResult) -> str:
    if result.daily:
        return f"Daily {result.daily}"
    if result.level:
        return result.name or result.level.replace("-", " ").title()
    if result.code:
        return format_title_with_features(result.size, result.code)
    title = result.name or f"{result.size} file"
    return title if result.mode == "treasure" else f"{title}, {result.mode}"


def format_excess_cost(result: GameResult) -> str:
    """Format the result's excess cost as a percentage."""
    if result.cost_ratio > 1:
        return f"+{ceil(round(100 * (result.cost_ratio - 1), 6))}%"
    return "in par" if result.is_in_fog else "perfect"


def format_seconds_per_step(result: GameResult) -> str:
    return f"{result.seconds_per_optimal_step:.2f} s/step"


def format_result_cost_and_time(result: GameResult) -> str:
    if result.cost_differs_from_steps:
        actual_text = f"Cost {result.cost}"
        optimal_text = f"least {result.optimal_cost}"
    else:
        actual_text = format_count(result.steps, "step")
        optimal_text = f"fewest {result.optimal_cost}"
    reference_text = f"par {result.par}" if result.is_in_fog else optimal_text
    return f"{actual_text} ({reference_text}) in {format_duration(result.seconds)}"


def format_labeled_level_code(maze: Maze) -> str:
    """Return the labeled level code of `maze`, or "" if it has none."""
    from mazegame.model.grid.level_code import encode_level_code  # the menu does not need it

    try:
        return f"Level code {encode_level_code(maze)}"
    except MazeError:
        return ""
