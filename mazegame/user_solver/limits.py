"""The resource limits of a user's solver. Each grows with the maze."""

from collections.abc import Sized
from typing import NamedTuple

DEFAULT_TIMEOUT_SECONDS = 5
LOAD_TIMEOUT_SECONDS = 5  # separate, so that importing NumPy does not count as solving
SCRIPT_INFERENCE_SECONDS = 4  # after a script's timeout, to infer the visits that it made
CELLS_PER_SECOND = 1_000  # slow enough for a search that keeps its visited cells in a list


class ResourceLimits(NamedTuple):
    timeout_seconds: float
    max_visits: int
    max_output_bytes: int
    max_memory_bytes: int


# A script's maze is unknown until it has run.
SCRIPT_LIMITS = ResourceLimits(10, 3_000_000, 128_000_000, 1_500_000_000)


def compute_solver_resource_limits(
    maze: Sized, timeout_seconds: float | None, base_seconds: float | None = None
) -> ResourceLimits:
    """Return the limits for `maze`. `timeout_seconds`, if given, replaces the computed one."""
    cell_count = len(maze)
    base_seconds = base_seconds or DEFAULT_TIMEOUT_SECONDS
    # Iterative deepening visits each cell once for every depth.
    max_visits = min(
        200 * cell_count**2,  # so that an endless search of a tiny maze is stopped early
        100_000 + 2 * cell_count**2,
        3_000_000 + 4 * cell_count,
    )
    return ResourceLimits(
        timeout_seconds=timeout_seconds or base_seconds + cell_count // CELLS_PER_SECOND,
        max_visits=max_visits,
        max_output_bytes=64_000_000 + 100 * cell_count,
        max_memory_bytes=1_000_000_000 + 500 * cell_count,
    )


def format_timeout_message(seconds: float, location_text: str = "") -> str:
    return f"It was still running after {seconds:g} s{location_text}."
