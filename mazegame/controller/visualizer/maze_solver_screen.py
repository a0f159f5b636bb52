"""The base class of the screens that run solvers on a maze: watch and race."""

from collections.abc import Sequence
from typing import Any, override

from mazegame.controller.app import App
from mazegame.controller.keymap import Keymap, create_binding
from mazegame.controller.screen import ActionCallback
from mazegame.controller.visualizer.search_controller import SearchPlaybackController
from mazegame.controller.visualizer.solver_screen import SolverScreen
from mazegame.controller.visualizer.solvers import SolverConfig, create_search_playback_job
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.errors import MazeError
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import find_diagonal_move_incompatibility
from mazegame.model.search.selection import is_solver_compatible_and_fast
from mazegame.model.search.solver import Solver, SolverProtocol
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.recording import SolverRecording
from mazegame.user_solver.session import run_and_grade_user_solver_job
from mazegame.view.styles import WARNING_STYLE
from mazegame.view.visualizer.search_maze import DisplayedSearch

HEURISTIC = create_binding("h", "heuristic", "h", "The next heuristic", "heuristic")
MOVES = create_binding("m", "moves", "m", "Four moves or eight, in a maze of tiles")


class MazeSolverScreen(SolverScreen[Maze, DisplayedSearch]):
    playback: SearchPlaybackController[Any]

    def __init__(self, app: App, keymap: Keymap, configs: Sequence[SolverConfig]) -> None:
        super().__init__(app, keymap, configs)
        self._spec: MazeSpec | None = None  # None for a maze from a file
        self.actions |= {
            "heuristic": lambda: self.replace_selected_config(
                self.selected_config.copy_with_next_heuristic()
            ),
            "moves": self._toggle_diagonal_moves,
        }

    @property
    @override
    def space(self) -> Maze:
        return self.playback.maze

    @override
    def start_searches(
        self,
        configs: Sequence[SolverConfig] = (),
        space: Maze | None = None,
        on_complete: ActionCallback | None = None,
    ) -> None:
        """Replace each config that cannot search the maze, with a warning that says why."""
        configs = configs or self.configs
        maze = space or self.space
        errors = [error for config in configs if (error := config.find_incompatibility(maze))]

        def warn_update_paths_and_complete() -> None:
            if errors:
                self.app.show_message(f"{format_error_with_flags(errors[0])}.", WARNING_STYLE)
            self.playback.update_paths_and_comparisons()
            if on_complete:
                on_complete()

        adapted_configs = [config.adapt_to_maze(maze) for config in configs]
        super().start_searches(adapted_configs, maze, warn_update_paths_and_complete)

    @override
    def _get_inactive_actions(self) -> set[str]:
        supported = self.selected_config.solver.supported_options if self.playback.searches else ()
        actions = {"heuristic", "weight"}.difference(supported)
        return actions if self._spec else actions | {"new", "next generator"}

    @override
    def _can_cycle_to_solver(self, solver: SolverProtocol, options: SearchOptions) -> bool:
        """A solver may run in two lanes only if they can have different heuristics."""
        if self._is_solver_in_configs(solver) and "heuristic" not in solver.supported_options:
            return False
        return is_solver_compatible_and_fast(solver, self.space, options)

    @override
    def _run_and_grade_solver_job(
        self, solver: UserSolver, space: Maze, options: SearchOptions
    ) -> Job[SolverRecording]:
        return run_and_grade_user_solver_job(solver, space, options)

    @override
    def _create_search_job(
        self,
        space: Maze,
        solver: Solver,
        options: SearchOptions,
        recording: SolverRecording | None,
        max_undo_depth: int,
    ) -> Job[DisplayedSearch]:
        playback = yield from create_search_playback_job(space, solver, options, max_undo_depth)
        return DisplayedSearch(playback, recording)

    def _toggle_diagonal_moves(self) -> None:
        moves = 4 if self.selected_config.options.moves == 8 else 8
        configs = [config.copy_with_direction_count(moves) for config in self.configs]
        if error := find_diagonal_move_incompatibility(self.space, configs[0].options):
            reason = str(error)
            raise MazeError(f"{reason[0].upper()}{reason[1:]}.")
        self.apply_configs(configs)

    def _require_maze_spec(self) -> MazeSpec:
        """Return the spec of the maze; raise MazeError for a file's, which is never replaced."""
        if self._spec is None:
            raise MazeError("This maze is from a file, so it stays.")
        return self._spec
