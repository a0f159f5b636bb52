"""What the editor computes from the level after each edit: its path, code and Minotaur cells."""

from collections.abc import Callable
from contextlib import suppress

from mazegame.controller.sliced_job import SlicedJob
from mazegame.model.editor import MazeEditor
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.grid.marks import VISITED, pack_mark
from mazegame.model.grid.maze import Cell
from mazegame.model.search.execution import SearchOutcome, solve_optimally_job
from mazegame.model.search.minotaur_cells import find_delaying_minotaur_cells_job
from mazegame.rendering.scene import Scene, create_path_scene

SEARCH_SECONDS_PER_FRAME = 0.03


class LivePathSearch:
    """The optimal path of the maze being edited.

    The search restarts after each edit, and may take several frames.
    """

    def __init__(self, editor: MazeEditor, get_time: Callable[[], float]) -> None:
        self._editor = editor
        self._get_time = get_time
        self._revision: int | None = None
        self._search_job: SlicedJob[SearchOutcome] | None = None
        self._outcome: SearchOutcome | None = None
        self.scene = Scene(editor.maze)

    @property
    def is_searching(self) -> bool:
        return self._outcome is None

    @property
    def has_warning(self) -> bool:
        """Whether the level is unsolvable, or its optimal cost exceeds its par."""
        return self._outcome is not None and (not self._outcome.path or self._is_over_par())

    @property
    def status_text(self) -> str:
        if self._outcome is None:
            return "Routing…"
        verdict = self._outcome.format_route_length_or_failure()
        if self._is_over_par():
            return f"{verdict}; par {self._editor.maze.level_options.par} is too low"
        return verdict if self._outcome.path else f"{verdict} to a win"

    def run_slice(self) -> None:
        maze = self._editor.maze
        if self._revision != self._editor.revision:
            self._revision = self._editor.revision
            self._search_job = SlicedJob(solve_optimally_job(maze), self._get_time)
            self._outcome = None
            self.scene = Scene(maze)
        if self._search_job:
            self._search_job.run_slice(SEARCH_SECONDS_PER_FRAME)
            if self._search_job.is_finished:
                job, self._search_job = self._search_job, None
                self._outcome = job.get_result()
                self.scene = create_path_scene(maze, self._outcome.path)

    def _is_over_par(self) -> bool:
        par = self._editor.maze.level_options.par
        cost = self._outcome.cost if self._outcome else None
        return par is not None and cost is not None and cost > par


class MinotaurStartCellShading:
    """The cells where the Minotaur would make a winnable puzzle.

    `run_slice` does all the work, and is called after a frame, so that an edit is drawn first.
    """

    def __init__(self, editor: MazeEditor, get_time: Callable[[], float]) -> None:
        self.is_enabled = True
        self.is_too_large = False
        # Both are kept until the next search ends, so that the shading does not flicker.
        self.marks: bytearray | None = None
        self.turns_by_cell: dict[Cell, int] = {}
        self._editor = editor
        self._get_time = get_time
        self._revision: int | None = None
        self._job: SlicedJob[dict[Cell, int]] | None = None
        self._needs_redraw = False

    @property
    def is_current(self) -> bool:
        return self._revision == self._editor.revision and self._job is None

    @property
    def needs_frame(self) -> bool:
        return self.is_enabled and (self._needs_redraw or not self.is_current)

    def run_slice(self) -> None:
        self._needs_redraw = self.is_enabled and not self.is_current
        if not self._needs_redraw:
            return
        if self._revision != self._editor.revision:
            self._revision = self._editor.revision
            self._job = None
            with suppress(SizeLimitError):
                self._job = SlicedJob(
                    find_delaying_minotaur_cells_job(self._editor.maze), self._get_time
                )
            self.is_too_large = self._job is None
        if self._job is None:
            self._set_result({})
            return
        self._job.run_slice()
        if self._job.is_finished:
            self._set_result(self._job.get_result())

    def _set_result(self, turns_by_cell: dict[Cell, int]) -> None:
        self._job = None
        self.turns_by_cell = turns_by_cell
        self.marks = None
        if turns_by_cell:
            self.marks = bytearray(len(self._editor.maze))
            for cell in turns_by_cell:
                self.marks[cell] = pack_mark(VISITED)


class LiveLevelCode:
    """The level code of the maze being edited."""

    def __init__(self, editor: MazeEditor) -> None:
        self._editor = editor
        self._revision: int | None = None
        self._code = ""

    def get_code(self) -> str:
        """Return the code, or "" if `encode_level_code` refuses the level."""
        if self._revision != self._editor.revision:
            self._revision = self._editor.revision
            self._code = ""
            with suppress(MazeError):
                self._code = encode_level_code(self._editor.maze)
        return self._code
