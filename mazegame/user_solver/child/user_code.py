"""Distinguishes the user's frames from library frames, and describes the user's errors."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from threading import Thread
from traceback import StackSummary, TracebackException, format_exception_only, walk_tb
from types import FrameType
from typing import NamedTuple

from mazegame.user_solver.protocol import has_solve_function

PACKAGE_DIRECTORY = __file__.rpartition("user_solver")[0]  # with its trailing separator


class SourceLocation(NamedTuple):
    file: str
    line: int
    frame: FrameType | None  # a syntax error has none


class UserCode:
    """The solver's file, and the modules in its directory."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._directory = os.path.dirname(path)
        # The solver's directory, such as the home directory, may also contain Python.
        library_directories = (
            os.path.join(os.path.abspath(directory), "") for directory in sys.path
        )
        self._excluded_directories = (
            PACKAGE_DIRECTORY,
            *(directory for directory in library_directories if not path.startswith(directory)),
        )

    @cached_property
    def _has_solver_with_stdlib_name(self) -> bool:
        """Whether another solver in the directory has a standard module's name, as queue.py has."""
        with suppress(OSError):
            for name in os.listdir(self._directory):
                if name.endswith(".py") and name.removesuffix(".py") in sys.stdlib_module_names:
                    with open(os.path.join(self._directory, name), "rb") as file:
                        if has_solve_function(file.read()):
                            return True
        return False

    def contains_file(self, file: str) -> bool:
        if file == self.path:
            return True
        return file.startswith(os.path.join(self._directory, "")) and not file.startswith(
            self._excluded_directories
        )

    @contextmanager
    def enable_sibling_module_imports(self) -> Iterator[None]:
        """Make the directory importable. Unload its modules on exit, so each maze starts afresh."""
        initial_modules = set(sys.modules)
        initial_sys_path = sys.path
        sys.path = (
            [*initial_sys_path, self._directory]
            if self._has_solver_with_stdlib_name
            else [self._directory, *initial_sys_path]
        )
        yield
        sys.path = initial_sys_path
        for name in set(sys.modules) - initial_modules:
            if self.contains_file(getattr(sys.modules.get(name), "__file__", None) or ""):
                del sys.modules[name]

    def find_frame_location(self, frame: FrameType | None) -> SourceLocation | None:
        """Return the innermost location in the user's code among `frame` and its callers."""
        while frame and not self.contains_file(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is None:
            return None
        return SourceLocation(
            frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno, frame
        )

    def find_thread_location(self, thread: Thread) -> SourceLocation | None:
        return self.find_frame_location(sys._current_frames().get(thread.ident or 0))

    def find_error_location(self, error: BaseException) -> SourceLocation | None:
        if isinstance(error, SyntaxError) and error.filename and self.contains_file(error.filename):
            return SourceLocation(error.filename, error.lineno or 1, None)
        for frame, line in reversed(list(walk_tb(error.__traceback__))):
            if self.contains_file(frame.f_code.co_filename):
                return SourceLocation(frame.f_code.co_filename, line, frame)
        return None

    def format_location(self, location: SourceLocation | None) -> str:
        """Return a suffix such as ` at line 4` for a message, or an empty string."""
        if location is None:
            return ""
        if location.file == self.path:
            return f" at line {location.line}"
        return f" at line {location.line} of {os.path.basename(location.file)}"


# The frames that a long traceback keeps.
OUTER_FRAME_COUNT = 2
INNER_FRAME_COUNT = 3
MAX_TRACEBACK_LINE_LENGTH = 200

MAIN_GUARD_ADVICE = 'Put code that tests it under `if __name__ == "__main__":`.'
GENERAL_ADVICE_BY_ERROR_PATTERN = {
    r"unhashable type: 'list'": "Keep cells as tuples.",
    r"'<' not supported between": "In a heap, put a counter before what cannot be compared.",
    r"null bytes|can't decode|Non-UTF-8": "Save the file as UTF-8.",
}
ADVICE_BY_ERROR_PATTERN = {
    r"^RecursionError": "It went deeper than the maze is large.",
    r"^EOFError": "There is no keyboard to read: all that solve needs is in `maze`.",
    r"^SystemExit": "Return the path, or None, rather than exit.",
    r"(?i): no (solution|path|route)": "With no route, return None.",
    r"^TypeError: solve\(\)": "It takes one argument, (maze), or three: (grid, start, target).",
    r"'Maze'": "A maze has width, height, start, target, neighbours(cell), cost(cell), to_grid().",
    r"neighbou?rs\(\) takes|cost\(\) takes": "Give the cell as one value: (row, column).",
    **GENERAL_ADVICE_BY_ERROR_PATTERN,
}


def describe_crash(
    error: BaseException,
    location_text: str,
    *,
    is_loading: bool = False,
    advice_by_pattern: Mapping[str, str] = ADVICE_BY_ERROR_PATTERN,
) -> str:
    message = _format_error(error)
    advice = next(
        (text for pattern, text in advice_by_pattern.items() if re.search(pattern, message)),
        "",
    )
    if is_loading and location_text and not isinstance(error, SyntaxError | ImportError):
        advice = f"That was before solve was called. {MAIN_GUARD_ADVICE}"
    period = "" if message.endswith((".", "?", "!")) else "."
    return f"It crashed{location_text}: {message}{period} {advice}".strip()


def format_user_traceback(error: BaseException, code: UserCode) -> tuple[str, ...]:
    """Return the user's frames in the traceback of `error`, without the error's message."""
    calls = [
        (frame, line)
        for frame, line in walk_tb(error.__traceback__)
        if code.contains_file(frame.f_code.co_filename)
    ]
    omitted_count = len(calls) - OUTER_FRAME_COUNT - INNER_FRAME_COUNT
    if omitted_count > 1:
        del calls[OUTER_FRAME_COUNT:-INNER_FRAME_COUNT]
    lines = []
    for index, call in enumerate(StackSummary.extract(iter(calls))):
        if omitted_count > 1 and index == OUTER_FRAME_COUNT:
            lines.append(f"... {omitted_count:,} more calls")
        lines.append(f"{os.path.basename(call.filename)}, line {call.lineno}, in {call.name}")
        lines.append(f"  {call.line}")
    if isinstance(error, SyntaxError) and error.filename:
        quoted = "".join(format_exception_only(error)).splitlines()[1:-1]
        lines.append(f"{os.path.basename(error.filename)}, line {error.lineno}")
        lines += (line.removeprefix("  ") for line in quoted)
    return tuple(line[:MAX_TRACEBACK_LINE_LENGTH] for line in lines)


def _format_error(error: BaseException) -> str:
    """Return the unqualified type and the message of `error`, on one line."""
    # A NameError's "Did you mean" is computed from the traceback's innermost frame.
    lines = list(TracebackException.from_exception(error, limit=0).format_exception_only())
    message = lines[-1 if isinstance(error, SyntaxError) else 0].partition(": ")[2]
    name = type(error).__name__
    return f"{name}: {' '.join(message.split())}"[:MAX_TRACEBACK_LINE_LENGTH] if message else name
