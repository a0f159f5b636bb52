"""Writes results to standard output, and messages and progress to standard error."""

__lazy_modules__ = ["mazegame.view.terminal.windows"]

import errno
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job, run_job
from mazegame.rendering.text import replace_unprintable_characters
from mazegame.view.terminal.windows import enable_escape_sequences

EXIT_ERROR = 2  # bad input, or a failed write
PROGRESS_DELAY_SECONDS = 0.25
PROGRESS_INTERVAL_SECONDS = 0.1
STDOUT_DESCRIPTOR = 1
COST_DECIMALS = 8  # beyond these, a diagonal's cost differs from the square root of 2
_MARKER_COLORS = {"P": "1;34", "T": "1;31", "E": "1;32", "M": "1;37;41"}
_MARKER_COLORS |= dict.fromkeys("abcABC", "1;35")
_PATH_COLOR = "33"
_COLORED_PATTERN = f"[{''.join(_MARKER_COLORS)}]|[*•╺╻┏╸━┓┳╹┗┃┣┛┻┫╋╲╱]+"
_FOOTER_PREFIX = b"mazegame "  # of the prose under a text maze, whose letters are not markers

type ExitStatus = int

# Messages held until the first result, so that an error is the only line printed.
pending_messages: list[str] = []


class OutputPipeClosedError(Exception):
    """The reader of standard output has closed the pipe, as `head` does."""


def flush_pending_messages() -> None:
    write_stderr(*pending_messages)
    pending_messages.clear()


def write_stderr(*lines: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.writelines(f"{replace_unprintable_characters(line)}\n" for line in lines)


def write_stdout(chunks: Iterable[bytes]) -> None:
    """Write `chunks` after the pending messages. As bytes, they are UTF-8 in any code page."""
    if sys.stdout is None:
        raise MazeError("standard output is closed")
    flush_pending_messages()
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try the flush again as it exits, and print its failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
            raise OutputPipeClosedError from None
        raise MazeError(f"cannot write the output: {error.strerror}") from None


def encode_lines(lines: Iterable[str]) -> Iterable[bytes]:
    return (f"{line}\n".encode() for line in lines)


def round_cost_for_json(cost: float | None) -> float | None:
    """Round `cost` for JSON, to an int if it is whole."""
    if cost is None:
        return None
    return int(cost) if cost == int(cost) else round(cost, COST_DECIMALS)


def is_stdout_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _is_stderr_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _try_enable_color() -> bool:
    """Prepare the terminal on standard output for color. Return whether it supports it."""
    if sys.platform == "win32":
        return enable_escape_sequences(STDOUT_DESCRIPTOR)
    return os.environ.get("TERM", "dumb") != "dumb"


def colorize_maze_lines_if_supported(lines: Iterable[bytes]) -> Iterable[bytes]:
    """Color the markers and path of a text maze, if standard output supports color."""
    if not is_stdout_terminal() or os.environ.get("NO_COLOR") or not _try_enable_color():
        return lines

    def colorize_match(match: re.Match[str]) -> str:
        return f"\033[{_MARKER_COLORS.get(match[0], _PATH_COLOR)}m{match[0]}\033[0m"

    return (
        line
        if line.startswith(_FOOTER_PREFIX)
        else re.sub(_COLORED_PATTERN, colorize_match, line.decode()).encode()
        for line in lines
    )


def run_with_progress[T](job: Job[T], label: str) -> T:
    """Run `job`. If it is slow and standard error is a terminal, show its progress there."""
    if not _is_stderr_terminal():
        return run_job(job)
    next_report_time = time.monotonic() + PROGRESS_DELAY_SECONDS
    status_line = ""

    def report_progress(fraction: float) -> None:
        nonlocal next_report_time, status_line
        if time.monotonic() >= next_report_time:
            flush_pending_messages()
            next_report_time = time.monotonic() + PROGRESS_INTERVAL_SECONDS
            status_line = f"{label} {fraction:4.0%}"
            print(f"\r{status_line}", end="", file=sys.stderr, flush=True)

    try:
        return run_job(job, report_progress)
    finally:
        if status_line:
            print(f"\r{' ' * len(status_line)}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def show_estimated_progress(label: str, estimated_seconds: float) -> Iterator[None]:
    """Show progress during a block that cannot report any.

    The display has the second thread, so that the block still receives signals.
    """
    if estimated_seconds < PROGRESS_DELAY_SECONDS or not _is_stderr_terminal():
        yield
        return
    from threading import Event, Thread  # these slow start-up

    from mazegame.formats.background import estimate_progress_job

    flush_pending_messages()  # or both threads might write them
    finished = Event()
    job = estimate_progress_job(finished, estimated_seconds)
    thread = Thread(target=run_with_progress, args=(job, label))
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
