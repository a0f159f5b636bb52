"""The play screen for Minotaur puzzles, and the progression through their grades."""

from functools import cached_property
from typing import NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.maze_specs import create_maze_request
from mazegame.controller.play.screen import PlayScreen
from mazegame.controller.prefetch import MazeRequest
from mazegame.model.game.puzzle_progress import get_next_grade
from mazegame.model.game.score import GameResult
from mazegame.model.generation.spec import MazeSpec, create_puzzle_spec
from mazegame.model.grid.maze import Cell
from mazegame.model.jobs import Job
from mazegame.model.search.lures import truncate_path_at_next_lure
from mazegame.storage.puzzle_progress import load_puzzle_progress_job
from mazegame.storage.results import load_results_job
from mazegame.view.canvas import Canvas
from mazegame.view.panel import split_maze_and_panel
from mazegame.view.play.puzzle import (
    create_puzzle_status_line,
    describe_progress_to_next_grade,
)
from mazegame.view.play.results import format_labeled_level_code
from mazegame.view.play.screen import StatusLine
from mazegame.view.styles import ACCENT_STYLE, DIM_STYLE
from mazegame.view.widgets import StyledText


class PuzzleAdvance(NamedTuple):
    next_spec: MazeSpec  # its seed is unused
    message: str


def promote_grade_if_complete_job(
    app: App, spec: MazeSpec, result: GameResult
) -> Job[PuzzleAdvance]:
    """Count the stored `result` of the puzzle `spec`, and move up if it completes its grade."""
    grade = spec.puzzle_grade
    progress = (yield from load_puzzle_progress_job(app.store))[grade]
    previous_progress = progress._replace(
        solved_count=progress.solved_count - 1,
        unaided_count=progress.unaided_count - (not result.had_help),
    )
    results = yield from load_results_job(app.store)
    is_first_win = [stored.maze for stored in results].count(result.maze) == 1
    has_completed = is_first_win and progress.is_complete and not previous_progress.is_complete
    next_grade = get_next_grade(grade) if has_completed else grade
    if next_grade > max(grade, app.settings.puzzle_grade):
        app.update_settings(app.settings._replace(puzzle_grade=next_grade))
    return PuzzleAdvance(
        _create_puzzle_spec_keeping_fog(spec, next_grade),
        describe_progress_to_next_grade(grade, progress, next_grade),
    )


def _create_puzzle_spec_keeping_fog(spec: MazeSpec, grade: int) -> MazeSpec:
    return create_puzzle_spec(grade, spec.seed)._replace(fog=spec.fog)


class PuzzleScreen(PlayScreen):
    """Shows the level code, hints by lures, and prepares the next puzzle."""

    @cached_property
    def _level_code(self) -> str:
        return format_labeled_level_code(self.game.maze)

    @cached_property
    def _next_puzzle_requests(self) -> list[MazeRequest]:
        """Return requests for this grade and the next, if another puzzle may follow this one."""
        spec = self.game.spec
        if not spec or self.game.daily_date:
            return []
        specs = spec, _create_puzzle_spec_keeping_fog(spec, get_next_grade(spec.puzzle_grade))
        return [create_maze_request(self.app, next_spec) for next_spec in specs]

    @override
    def get_status_line(self) -> StatusLine:
        return create_puzzle_status_line(self.game) if self.game.spec else super().get_status_line()

    @override
    def get_restart_message(self) -> str:
        return "Back at the start. u takes that back."

    @override
    def count_hint_turns(self, path: list[Cell]) -> int:
        return len(truncate_path_at_next_lure(self.game.maze, self.game.state, path)) - 1

    @override
    def get_idle_message(self, canvas: Canvas) -> StyledText:
        hint_path = self.game.trail.hint_path
        if hint_path and hint_path.find_state_index(self.game.state) and not self.game.is_won:
            return StyledText("That is the lure. i shows the next moves.", ACCENT_STYLE)
        has_panel = split_maze_and_panel(canvas, self.view, self.game.maze)[1] is not None
        if not self.game.move_log and (self.game.maze.description or not has_panel):
            return super().get_idle_message(canvas)
        return StyledText(
            self._level_code if len(self._level_code) < canvas.width - 1 else "", DIM_STYLE
        )

    @override
    def after_frame(self) -> None:
        super().after_frame()
        self.app.prefetcher.prefetch_one_slice(*self._next_puzzle_requests)

    @override
    def get_frame_timeout(self) -> float:
        return 0 if self.app.prefetcher.is_busy else super().get_frame_timeout()
