"""Draw the watch screen's status line, and a maze being generated."""

from mazegame.model.generation import generator
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.playback.build_playback import BuildPlayback
from mazegame.rendering.scene import Scene
from mazegame.user_solver.protocol import ScriptSearch
from mazegame.view.canvas import Canvas
from mazegame.view.maze.markers import create_current_node_marker
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import count_lines_replacing_panel, split_maze_and_panel
from mazegame.view.styles import ACCENT_STYLE, BOLD_STYLE, DIM_STYLE, PLAIN_STYLE
from mazegame.view.text_width import wrap_text
from mazegame.view.widgets import (
    draw_message_above_footer,
    draw_status_line,
    draw_styled_text_lines,
)

GENERATION_STEP_TEMPLATES = {
    generator.CARVE: "Open {source} into {cell}.",
    generator.ADD_WALL: "Wall {source} off from {cell}.",
    generator.SET_SOLID: "Make {cell} solid.",
    generator.ADD_MUD: "Lay mud on {cell}.",
    generator.CLEAR_SOLID: "Hollow {cell} out again.",
    generator.REMOVE_MUD: "Dry {cell} again.",
    generator.SET_MARK: "Look at {cell}.",
}


def draw_watch_status(
    canvas: Canvas,
    title: str,
    fields: list[str],
    move_direction_count: int,
    maze: Maze,
    spec: MazeSpec | None,
) -> None:
    if move_direction_count == 8:
        fields = [*fields, "8 moves"]
    if spec:
        draw_status_line(canvas, title, [*fields, spec.generator], encode_share_code(spec))
    else:
        draw_status_line(canvas, title, fields, maze.size_label)


def draw_script_status(
    canvas: Canvas, searches: list[ScriptSearch], index: int, speed_label: str, maze: Maze
) -> None:
    """Name the function, the array and the current cell that were inferred for a search."""
    search = searches[index]
    title = "Script" if search.function_name == "<module>" else search.function_name
    fields = [
        f"array: {search.array_name}" if search.array_name else "walls not found",
        f"cell: {search.cell_expression}",
        "avoids open cells" if search.avoids_open_cells else "",
        "long moves" if search.has_long_moves else "",
        f"search {index + 1} of {len(searches)}" if len(searches) > 1 else "",
        speed_label,
    ]
    draw_watch_status(canvas, title, fields, search.move_count, maze, None)


def draw_generation_screen(
    canvas: Canvas, playback: BuildPlayback, view: MazeView, solver_title: str
) -> None:
    state = playback.state
    step = playback.last_step
    maze = state.maze
    name = state.builder.spec.generator
    bounds, panel = split_maze_and_panel(canvas, view, maze)
    current_cell = maze.start
    description = ""
    if step:
        event, current_cell, source, _ = step
        description = GENERATION_STEP_TEMPLATES[event].format(
            cell=maze.format_cell(current_cell), source=maze.format_cell(source)
        )
    markers = (
        [create_current_node_marker(current_cell)] if step and not playback.is_finished else []
    )
    view.draw(canvas, bounds, Scene(maze, state.marks), markers, current_cell)
    step_label = f"step {playback.step_index}"
    if panel is None:
        message = f"{name.capitalize()}, {step_label}: {description}"
        draw_message_above_footer(canvas, message, PLAIN_STYLE, count_lines_replacing_panel(canvas))
        return
    lines = [
        (name.capitalize(), BOLD_STYLE),
        ("", PLAIN_STYLE),
        *((line, PLAIN_STYLE) for line in wrap_text(GENERATORS[name].summary, panel.width - 1)),
        ("", PLAIN_STYLE),
        (description, ACCENT_STYLE),
        ("", PLAIN_STYLE),
        (f"Next: {solver_title}", DIM_STYLE),
        ("Enter skips to it.", DIM_STYLE),
    ]
    canvas.text_regions.append(panel)
    draw_styled_text_lines(canvas, panel, lines)
    canvas.write_text(panel.right - 1 - len(step_label), panel.y, step_label, DIM_STYLE)
