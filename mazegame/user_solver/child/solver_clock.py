"""Timeouts that do not depend on how busy the machine is."""

import sys
from collections.abc import Callable
from threading import Event
from time import monotonic, perf_counter, process_time

POLL_SECONDS = 0.05
MIN_RUNNING_CPU_FRACTION = 0.05  # with less, the process is taken to be blocked, not preempted

# For the duration that is reported. On Windows, CPU time advances only every 16 ms.
read_solver_clock = perf_counter if sys.platform == "win32" else process_time


def wait_within_timeout(event: Event, timeout_seconds: float, on_poll: Callable[[], None]) -> bool:
    """Wait for `event`, and return whether it was set before the timeout.

    The timeout counts this process's CPU time, and the time for which it is blocked. It excludes
    imports, and the time that other processes take.
    """
    remaining_seconds = timeout_seconds
    while remaining_seconds > 0:
        start_time, start_cpu_time, module_count = monotonic(), process_time(), len(sys.modules)
        if event.wait(POLL_SECONDS):
            return True
        on_poll()
        seconds, cpu_seconds = monotonic() - start_time, process_time() - start_cpu_time
        if len(sys.modules) <= module_count:
            is_blocked = cpu_seconds < MIN_RUNNING_CPU_FRACTION * seconds
            remaining_seconds -= min(seconds, POLL_SECONDS) if is_blocked else cpu_seconds
    return event.is_set()
