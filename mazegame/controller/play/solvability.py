"""Checking between frames whether the level being played can be won."""

from collections.abc import Callable

from mazegame.controller.sliced_job import SlicedJob
from mazegame.model.game.game import Game
from mazegame.model.search.execution import find_optimal_path_job


class SolvabilityCheck:
    """A search from the start, run in slices so that neither the first frame nor a key waits."""

    def __init__(self, game: Game, get_time: Callable[[], float]) -> None:
        self.is_unsolvable = False
        self.optimal_step_count = 0  # of the cheapest path, once it has been found
        self.needs_frame = False  # to continue the search, or to show its result
        # Generators guarantee a path, so a generated maze is searched only for a puzzle's length.
        is_needed = not game.spec or game.spec.puzzle_grade
        self._search = SlicedJob(find_optimal_path_job(game.maze), get_time) if is_needed else None

    def run_slice(self) -> None:
        self.needs_frame = self._search is not None
        if self._search is None:
            return
        self._search.run_slice()
        if self._search.is_finished:
            path = self._search.get_result()
            self._search = None
            self.is_unsolvable = path is None
            self.optimal_step_count = len(path) - 1 if path else 0
