"""Write a search as an animated GIF, in the screen's colors."""

from collections.abc import Iterator
from itertools import batched
from math import ceil

from PIL import Image, ImageDraw

from mazegame.formats.writers.bitmap import (
    MIN_DETAILED_CELL_PIXELS,
    MazeImage,
    compute_tile_sizes,
    encode_gif_frames,
    load_font,
)
from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.figure_layout import iter_color_id_rows
from mazegame.formats.writers.primitives import (
    Circle,
    OverlayPrimitive,
    get_cell_center,
    iter_marker_primitives,
    iter_number_label_primitives,
    iter_path_overlay_polylines,
)
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import STEPS_PER_YIELD, Job, run_job
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.playback.search_state import SearchPlaybackState
from mazegame.rendering import color_ids
from mazegame.rendering.markers import iter_export_markers_by_priority
from mazegame.rendering.palette import SCREEN_COLORS, encode_image_palette
from mazegame.rendering.scene import Scene
from mazegame.rendering.search_scene import create_search_scene

# In pixels.
MAX_SIDE_PIXELS = 720
MAX_CELL_PIXELS = 48
MIN_CELL_PIXELS = 3
MARGIN = 12
STATUS_HEIGHT = 28
STATUS_FONT_SIZE = 17
MIN_FRAME_WIDTH = 500
MARKER_RADIUS = 5

MAX_LARGE_MARKERS = 100
CURRENT_NODE_RADIUS = 0.28  # in cells

MAX_FRAMES = 100
MIN_FRAMES = 20
MAX_TOTAL_CELLS = 10_000_000  # over all frames, unless that gives fewer than MIN_FRAMES
TOTAL_DURATION_MS = 10_000
MAX_FRAME_DURATION_MS = 250
LAST_FRAME_DURATION_MS = 3000

_PALETTE = encode_image_palette(SCREEN_COLORS)
_FADE_WALLS_TABLE = [
    color_ids.FADED_WALL if color_id == color_ids.WALL else color_id for color_id in range(256)
]


def encode_gif(figure: Figure) -> list[bytes]:
    return run_job(encode_gif_job(figure))


def encode_gif_job(figure: Figure) -> Job[list[bytes]]:
    if figure.search is None:
        raise MazeError("a GIF shows a search, and there is only a maze here: try .png or .svg")
    solver, problem = figure.search
    playback = SearchPlayback(problem, solver, max_undo_depth=0)
    frames = yield from _render_frames_job(figure, playback)
    duration = min(MAX_FRAME_DURATION_MS, TOTAL_DURATION_MS // len(frames))
    return [encode_gif_frames(frames, duration, LAST_FRAME_DURATION_MS)]


def _render_frames_job(figure: Figure, playback: SearchPlayback) -> Job[list[Image.Image]]:
    state = playback.state
    step_count = 0
    steps = SearchPlaybackState(state.problem, state.solver).steps
    for batch in batched(steps, STEPS_PER_YIELD, strict=False):
        step_count += len(batch)
        yield 0
    frame_count = max(MIN_FRAMES, min(MAX_FRAMES, MAX_TOTAL_CELLS // len(figure.maze)))
    steps_per_frame = ceil(step_count / frame_count)
    frames = []
    while True:
        playback.update_current_path()
        frames.append(
            _create_frame_with_status_line(_render_search_frame(figure, playback), playback)
        )
        if playback.is_finished:
            return frames
        yield min(1, (len(frames) - 1) * steps_per_frame / step_count)
        playback.step_forward(steps_per_frame)


def _render_search_frame(figure: Figure, playback: SearchPlayback) -> Image.Image:
    maze = figure.maze
    scene = create_search_scene(playback)
    sizes = compute_tile_sizes(maze, MAX_SIDE_PIXELS, MAX_CELL_PIXELS, is_thin=True)
    if sizes.cell < MIN_DETAILED_CELL_PIXELS:
        is_too_fine = not maze.is_tiled and sizes.wall + sizes.cell < MIN_CELL_PIXELS
        is_too_large = max(maze.width, maze.height) > MAX_SIDE_PIXELS
        image = (
            _render_scaled_cells_without_walls(scene)
            if is_too_fine or is_too_large
            else MazeImage(scene, sizes).image
        )
        image = image.point(_FADE_WALLS_TABLE)
        _draw_fixed_size_markers(image, maze)
        return image
    canvas = MazeImage(scene._replace(lines=()), sizes)
    if maze.is_tiled and not maze.is_shaped:
        canvas.draw_border()
    canvas.draw_primitives(iter_path_overlay_polylines(scene))
    canvas.draw_primitives(_iter_frame_overlay_primitives(figure, playback))
    canvas.add_margin_with_gap_arrows()
    # Unfaded solid walls resemble visited cells, but faded ones resemble the low costs.
    is_faded = maze.is_tiled and not maze.has_costs_other_than_floor_or_mud
    return canvas.image.point(_FADE_WALLS_TABLE) if is_faded else canvas.image


def _iter_frame_overlay_primitives(
    figure: Figure, playback: SearchPlayback
) -> Iterator[OverlayPrimitive]:
    """Yield numbers and markers. During the search, they show the current node's state."""
    maze = figure.maze
    state = playback.state.decode_state(playback.current_node)
    markers = list(iter_export_markers_by_priority(maze, include_unused_exit=False))
    if state.minotaur is not None and not playback.is_finished:
        markers = [
            marker._replace(cell=state.minotaur)
            if marker.color_id == color_ids.MINOTAUR
            else marker
            for marker in markers
        ]
    numbered_figure = figure if playback.is_finished else Figure(maze)
    yield from iter_number_label_primitives(
        numbered_figure, markers, color_ids.FRONTIER, color_ids.VOID
    )
    if not playback.is_finished:
        yield Circle(get_cell_center(maze, state.cell), CURRENT_NODE_RADIUS, color_ids.HEAD)
    yield from iter_marker_primitives(maze, markers)


def _render_scaled_cells_without_walls(scene: Scene) -> Image.Image:
    """Render the cells without thin walls, which would be noise at this scale."""
    maze = scene.maze
    rows = list(iter_color_id_rows(scene))
    if not maze.is_tiled:
        rows = [row[1::2] for row in rows[1::2]]
    cells = Image.frombytes("P", (maze.width, maze.height), b"".join(rows))
    scale = MAX_SIDE_PIXELS / max(cells.size)
    size = ceil(maze.width * scale), ceil(maze.height * scale)
    return cells.resize(size, Image.Resampling.NEAREST)


def _draw_fixed_size_markers(image: Image.Image, maze: Maze) -> None:
    """Draw markers on `image` at a fixed size, so that they are visible among tiny cells."""
    image_draw = ImageDraw.Draw(image)
    radius = MARKER_RADIUS if len(maze.targets) < MAX_LARGE_MARKERS else 1
    for marker in iter_export_markers_by_priority(maze, include_unused_exit=False):
        column, row = get_cell_center(maze, marker.cell)
        x = min(max(radius, column * image.width / maze.width), image.width - radius)
        y = min(max(radius, row * image.height / maze.height), image.height - radius)
        image_draw.ellipse(
            (x - radius, y - radius, x + radius, y + radius), marker.color_id, color_ids.VOID
        )


def _create_frame_with_status_line(image: Image.Image, playback: SearchPlayback) -> Image.Image:
    width = max(MIN_FRAME_WIDTH, image.width + 2 * MARGIN)
    frame = Image.new("P", (width, image.height + 2 * MARGIN + STATUS_HEIGHT), color_ids.VOID)
    frame.paste(image, ((width - image.width) // 2, MARGIN))
    frame.putpalette(_PALETTE)
    image_draw = ImageDraw.Draw(frame)
    font = load_font(STATUS_FONT_SIZE)
    baseline = frame.height - MARGIN
    progress = f"{playback.state.solver.name}: visited {playback.state.visited_count}"
    image_draw.text((MARGIN, baseline), progress, color_ids.WALL, font, "ls")
    if outcome := playback.outcome:
        image_draw.text(
            (width - MARGIN, baseline),
            outcome.format_route_length_or_failure(),
            color_ids.PATH,
            font,
            "rs",
        )
    return frame
