"""Timing helpers and the formatting of results."""

import secrets
import time
from statistics import median


def generate_seed():
    return secrets.token_hex(4)


def measure_seconds(function, *args, **kwargs):
    start_time = time.perf_counter()
    function(*args, **kwargs)
    return time.perf_counter() - start_time


def measure_cpu_seconds(function, *args, **kwargs):
    """Return the CPU time of a call, which other processes affect less than its elapsed time."""
    start_time = time.process_time()
    function(*args, **kwargs)
    return time.process_time() - start_time


def measure_interleaved(round_count, *measures):
    """Return the median of each of `measures`, interleaved so that load affects them equally."""
    results = [[measure() for measure in measures] for _ in range(round_count)]
    return [median(column) for column in zip(*results, strict=True)]


def format_number(number):
    return f"{number:,.0f}" if number >= 20 else f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def format_milliseconds(seconds):
    return f"{format_number(seconds * 1000)} ms"


def format_goal_status(text, is_met):
    return text if is_met else f"**{text}, missed**"


def format_min_ratio(goal, ratio):
    return format_goal_status(f"{format_number(ratio)}x", ratio >= goal)


def format_max_ratio(goal, ratio):
    return format_goal_status(f"{format_number(ratio)}x", ratio <= goal)
