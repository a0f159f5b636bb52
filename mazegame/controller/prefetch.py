"""Preparing random mazes between frames, before the player asks for one."""

from collections.abc import Callable
from typing import NamedTuple, override

from mazegame.controller.sliced_job import SlicedJob
from mazegame.model.generation.difficulty import Difficulty, select_seed_for_difficulty_job
from mazegame.model.generation.source import GeneratedSource, LoadedSource
from mazegame.model.generation.spec import MazeSpec, derive_seed
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job


class MazeRequest(NamedTuple):
    """A kind of random maze."""

    spec: MazeSpec  # with a seed of 0, so that requests of one kind are equal
    difficulty: Difficulty = Difficulty.NORMAL


class PrebuiltSource(GeneratedSource):
    """A generated source that already holds its maze."""

    maze: Maze

    @override
    def load_job(self) -> Job[Maze]:
        return LoadedSource(self.maze).load_job()


class MazePrefetcher:
    def __init__(self, get_time: Callable[[], float]) -> None:
        self._get_time = get_time
        self._jobs: dict[MazeRequest, SlicedJob[GeneratedSource]] = {}

    @property
    def is_busy(self) -> bool:
        return not all(job.is_finished for job in self._jobs.values())

    def prefetch_one_slice(self, *requests: MazeRequest) -> None:
        """Advance the first unfinished of `requests`. Work on any other request is discarded."""
        self._jobs = {
            request: self._jobs.get(request)
            or SlicedJob(_prepare_random_maze_source_job(request), self._get_time)
            for request in requests
        }
        if job := next((job for job in self._jobs.values() if not job.is_finished), None):
            job.run_slice()

    def take_prefetched_source_job(self, request: MazeRequest) -> Job[GeneratedSource]:
        """Return a new maze for `request`, continuing any work already done on it."""
        job = self._jobs.pop(request, None)
        return job.run_remainder_job() if job else _prepare_random_maze_source_job(request)


def _prepare_random_maze_source_job(request: MazeRequest) -> Job[GeneratedSource]:
    """Select a seed. Only a puzzle is also built, since any other maze may be very large."""
    spec = request.spec._replace(seed=derive_seed(None))
    if not spec.puzzle_grade:
        return GeneratedSource(
            (yield from select_seed_for_difficulty_job(spec, request.difficulty))
        )
    source = PrebuiltSource(spec)
    source.maze = yield from GeneratedSource(spec).load_job()
    return source
