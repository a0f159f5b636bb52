"""Pair solvers with their options, and prepare their playbacks."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.formats.background import run_in_background_job
from mazegame.model.errors import MazeError
from mazegame.model.generation.source import MazeSource
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.playback.timeline import DEFAULT_MAX_UNDO_DEPTH
from mazegame.model.search.heuristics import HEURISTICS
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import create_maze_problem, find_diagonal_move_incompatibility
from mazegame.model.search.selection import select_optimal_solver
from mazegame.model.search.solver import Solver, SolverProtocol

HEURISTIC_WEIGHTS = 0.5, 1, 1.5, 2, 3, 5


class SolverConfig(NamedTuple):
    solver: SolverProtocol
    options: SearchOptions = DEFAULT_SEARCH_OPTIONS

    def find_incompatibility(self, maze: Maze) -> MazeError | None:
        error = find_diagonal_move_incompatibility(maze, self.options)
        return error or self.solver.find_incompatibility(maze, self.options)

    def adapt_to_maze(self, maze: Maze) -> SolverConfig:
        """Return this config if it can search `maze`, and otherwise the nearest one that can."""
        config = (
            self.copy_with_direction_count(4)
            if find_diagonal_move_incompatibility(maze, self.options)
            else self
        )
        if config.find_incompatibility(maze):
            return config._replace(solver=select_optimal_solver(maze, config.options))
        return config

    def copy_with_direction_count(self, moves: int) -> SolverConfig:
        return self._replace(options=self.options._replace(moves=moves))

    def copy_with_next_heuristic(self) -> SolverConfig:
        self._require_option("heuristic")
        names = list(HEURISTICS)
        name = names[(names.index(str(self.options.effective_heuristic)) + 1) % len(names)]
        return self._replace(options=self.options._replace(heuristic=name))

    def copy_with_next_weight(self) -> SolverConfig:
        self._require_option("weight")
        larger_weights = (weight for weight in HEURISTIC_WEIGHTS if weight > self.options.weight)
        weight = min(larger_weights, default=min(HEURISTIC_WEIGHTS))
        return self._replace(options=self.options._replace(weight=weight))

    def _require_option(self, option: str) -> None:
        if option not in self.solver.supported_options:
            raise MazeError(f"{self.solver.title} has no {option}. A* has: Tab goes to it.")


def create_search_playback_job(
    maze: Maze, solver: Solver, options: SearchOptions, max_undo_depth: int = DEFAULT_MAX_UNDO_DEPTH
) -> Job[SearchPlayback]:
    # Diagonals and jump points are precomputed for the whole maze, which can be slow.
    return run_in_background_job(
        len(maze),
        lambda: SearchPlayback(create_maze_problem(maze, options), solver, max_undo_depth),
    )


def validate_solver_configs(configs: Sequence[SolverConfig], source: MazeSource) -> None:
    """Raise MazeError if a config cannot search `source`, without generating the maze."""
    maze = source.create_validation_stub()
    for config in configs:
        if error := config.find_incompatibility(maze):
            raise error
