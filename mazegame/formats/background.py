"""Run slow file work as a job, so that it shows progress and can be cancelled."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from mazegame.model.jobs import Job

if TYPE_CHECKING:
    from threading import Event

MIN_BACKGROUND_BYTES = 2_000_000
ESTIMATED_BYTES_PER_SECOND = 20_000_000
POLL_INTERVAL_SECONDS = 0.02
REMAINING_FRACTION_AT_ESTIMATE = 0.3  # progress approaches 1 exponentially


def run_in_background_job[T](byte_count: int, function: Callable[[], T]) -> Job[T]:
    """Return `function()`, calling it in a thread if `byte_count` is large.

    Readers and writers process the whole grid at once, so the progress is only an estimate.
    """
    if byte_count < MIN_BACKGROUND_BYTES:
        return function()
    from threading import Event, Thread  # deferred: small files never need it

    results: list[T] = []
    errors: list[Exception] = []
    finished = Event()

    def store_result_or_error() -> None:
        try:
            results.append(function())
        except Exception as error:
            errors.append(error)
        finally:
            finished.set()

    Thread(target=store_result_or_error, daemon=True).start()  # an executor would delay the exit
    yield from estimate_progress_job(finished, byte_count / ESTIMATED_BYTES_PER_SECOND)
    if errors:
        raise errors[0]
    return results[0]


def estimate_progress_job(finished: Event, estimated_seconds: float) -> Job[None]:
    """Yield a fraction that grows with the elapsed time, until `finished` is set."""
    start_time = time.monotonic()
    while True:
        elapsed_seconds = time.monotonic() - start_time
        yield 1 - REMAINING_FRACTION_AT_ESTIMATE ** (elapsed_seconds / estimated_seconds)
        if finished.wait(POLL_INTERVAL_SECONDS):
            return
