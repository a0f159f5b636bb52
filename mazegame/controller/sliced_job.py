"""A job that runs in slices of limited duration, so that neither a frame nor a key waits for it."""

from collections.abc import Callable

from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job

SLICE_SECONDS = 0.008


class SlicedJob[T]:
    def __init__(self, job: Job[T], get_time: Callable[[], float]) -> None:
        self.progress = 0.0
        self._job = job
        self._get_time = get_time
        self._outcome: StopIteration | MazeError | None = None

    @property
    def is_finished(self) -> bool:
        return self._outcome is not None

    def run_slice(self, seconds: float = SLICE_SECONDS) -> None:
        """Advance the job for up to `seconds`. Its MazeError, if any, is raised by `get_result`."""
        deadline = self._get_time() + seconds
        try:
            while self._outcome is None and self._get_time() < deadline:
                self.progress = next(self._job)
        except (StopIteration, MazeError) as outcome:
            self._outcome = outcome

    def get_result(self) -> T:
        """Return the result of the finished job, or raise its MazeError."""
        assert self._outcome is not None
        if isinstance(self._outcome, MazeError):
            raise self._outcome
        result: T = self._outcome.value
        return result

    def run_remainder_job(self) -> Job[T]:
        """Run what remains of the job, and return its result."""
        return self.get_result() if self.is_finished else (yield from self._job)

    def cancel(self) -> None:
        """Run the `finally` blocks of the job, if it is unfinished."""
        self._job.close()
