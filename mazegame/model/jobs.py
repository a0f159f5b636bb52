"""Cooperative tasks: generators that let the caller show progress or cancel between slices."""

from collections.abc import Callable, Generator

# Yields the completed fraction, from 0 to 1, and returns its result.
type Job[T] = Generator[float, None, T]

# Steps between two progress reports: a millisecond or two of work.
STEPS_PER_YIELD = 2048


def run_job[T](job: Job[T], on_progress: Callable[[float], None] | None = None) -> T:
    """Run `job` to completion and return its result, passing each fraction to `on_progress`."""
    while True:
        try:
            progress = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if on_progress:
            on_progress(progress)


def run_job_as_progress_stage[T](job: Job[T], index: int, count: int, weight: int = 1) -> Job[T]:
    """Run `job` as stage `index` of `count`. With a `weight` of 0, the progress stays constant."""
    while True:
        try:
            fraction = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield (index + weight * fraction) / count
