"""Animate small searches as the preview of the menu's Watch row."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, repeat

from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import MazeSpec, derive_seed
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.search.problem import create_maze_problem
from mazegame.model.search.selection import get_solver_by_name
from mazegame.view.menu.page import PreviewFrames
from mazegame.view.menu.search_preview import draw_search_preview
from mazegame.view.visualizer.search_maze import DisplayedSearch

MAZE_WIDTH_BY_LANE_COUNT = {1: 12, 2: 5}  # in cells
MAZE_HEIGHT = 7
STEPS_PER_FRAME = 2
FINAL_FRAME_COUNT = 20


def preview_searches(solver_groups: Sequence[Sequence[str]]) -> PreviewFrames:
    """Yield frames endlessly: each group of solvers in turn, side by side on a new maze."""
    for names in cycle(solver_groups):
        width = MAZE_WIDTH_BY_LANE_COUNT[len(names)]
        spec = MazeSpec(
            width, MAZE_HEIGHT, derive_seed(None), loops=50, target=(MAZE_HEIGHT - 2, width - 2)
        )
        maze = yield from build_maze_job(spec)
        maze.exit = None
        playbacks = [
            SearchPlayback(create_maze_problem(maze), get_solver_by_name(name)) for name in names
        ]
        draw_frame = partial(
            draw_search_preview, searches=[DisplayedSearch(playback) for playback in playbacks]
        )
        while not all(playback.is_finished for playback in playbacks):
            for playback in playbacks:
                playback.step_forward(STEPS_PER_FRAME)
                playback.update_current_path()
            yield draw_frame
        yield from repeat(draw_frame, FINAL_FRAME_COUNT)
