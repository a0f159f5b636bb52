"""The curses implementation of `Console`, and its signal handling."""

import curses
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, Self

from mazegame.view.canvas import Canvas, StyledRow, find_changed_span
from mazegame.view.events import InputEvent, StopEvent
from mazegame.view.terminal import has_unicode_terminal
from mazegame.view.terminal.color_pairs import CursesAttributeCache
from mazegame.view.terminal.keyboard import Keyboard
from mazegame.view.terminal.windows import register_close_handler
from mazegame.view.text_width import WIDE_CHAR_FILLER, column_string_to_text, strip_combining_marks

# No platform defines all of these.
STOP_SIGNAL_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
SIGNAL_POLL_SECONDS = 0.2
EXIT_SIGNAL_BASE = 128  # shells report death by signal N as 128 + N
EXIT_HANGUP = 129

_STYLE_RUN_PATTERN = re.compile(r"(.)\1*", re.DOTALL)
_WIDE_CHAR_PATTERN = re.compile(f".{WIDE_CHAR_FILLER}")
_NON_BMP_PATTERN = re.compile("[\U00010000-\U0010ffff]")


@contextmanager
def block_suspend_signal() -> Iterator[None]:
    """Defer SIGTSTP until the block ends, because ncurses ignores it during a refresh."""
    if sys.platform == "win32":
        yield
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTSTP])


class SignalMonitor:
    """A context manager that records stop signals and keeps a clock that excludes suspension."""

    def __init__(self) -> None:
        self.received_signal = 0
        self._last_clock_reading = time.perf_counter()
        self._suspended_seconds = 0.0
        self._previous_handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        handlers = dict.fromkeys(STOP_SIGNAL_NAMES, self._record_signal) | {
            "SIGCONT": self._add_suspended_time
        }
        for name, handler in handlers.items():
            if signal_number := getattr(signal, name, None):
                self._previous_handlers[signal_number] = signal.signal(signal_number, handler)
        # Registered last, because Windows calls the newest handler first.
        register_close_handler(lambda: self._record_signal(signal.SIGTERM, None))
        return self

    def __exit__(self, *_: object) -> None:
        for signal_number, handler in self._previous_handlers.items():
            signal.signal(signal_number, handler)

    def get_time(self) -> float:
        self._last_clock_reading = time.perf_counter()
        return self._last_clock_reading - self._suspended_seconds

    def _record_signal(self, signal_number: int, _: FrameType | None) -> None:
        self.received_signal = signal_number

    def _add_suspended_time(self, signal_number: int, _: FrameType | None) -> None:
        """Count the time since the last clock reading as suspended.

        curses handles SIGTSTP itself, so the exact time of the stop is unknown.
        """
        previous_reading = self._last_clock_reading
        self._last_clock_reading = time.perf_counter()
        self._suspended_seconds += self._last_clock_reading - previous_reading


class CursesConsole:
    def __init__(self, window: curses.window, signals: SignalMonitor) -> None:
        self._window = window
        self._signals = signals
        self._keyboard = Keyboard(window)
        self._attributes = CursesAttributeCache()
        self._drawn_rows: dict[int, StyledRow] = {}
        self.has_color = self._attributes.color_count > 0
        self.has_256_colors = self._attributes.color_count == 256
        self.has_unicode = has_unicode_terminal()
        with suppress(curses.error):
            curses.curs_set(0)
            window.leaveok(True)

    def get_size(self) -> tuple[int, int]:
        height, width = self._window.getmaxyx()
        return width, height

    def get_time(self) -> float:
        return self._signals.get_time()

    def read_events(self, timeout: float) -> list[InputEvent]:
        deadline = self.get_time() + timeout
        while True:
            events = self._keyboard.read_events(
                max(0, min(deadline - self.get_time(), SIGNAL_POLL_SECONDS))
            )
            if "resize" in events or "redraw" in events:
                self._drawn_rows.clear()
                self._window.clear()
            if self._signals.received_signal:
                return [*events, StopEvent(EXIT_SIGNAL_BASE + self._signals.received_signal)]
            if not events and not os.isatty(0):  # after a hangup, reads return at once
                return [StopEvent(EXIT_HANGUP)]
            if events or self.get_time() >= deadline:
                return events

    def show_canvas(self, canvas: Canvas) -> None:
        if self._attributes.theme is not canvas.theme.definition:
            self._attributes.set_theme(canvas.theme.definition)
            self._drawn_rows.clear()
        self._draw_changed_rows(canvas)
        if self._attributes.is_exhausted:  # earlier frames hold pairs that this one needs
            self._attributes.reset_pairs()
            self._drawn_rows.clear()
            self._draw_changed_rows(canvas)
            self._attributes.is_exhausted = False
        with suppress(curses.error), block_suspend_signal():
            self._window.refresh()

    def _draw_changed_rows(self, canvas: Canvas) -> None:
        for y, row in enumerate(zip(canvas.text_rows, canvas.style_rows, strict=True)):
            if (old_row := self._drawn_rows.get(y)) != row:
                self._drawn_rows[y] = row
                # The bottom right cell is drawn but raises; so may any row after a resize.
                with suppress(curses.error):
                    self._draw_row(y, *row, find_changed_span(old_row, row))

    def _draw_row(self, y: int, columns: str, styles: str, span: tuple[int, int]) -> None:
        if not self.has_unicode:
            columns = columns.replace(WIDE_CHAR_FILLER, "?").encode("ascii", "replace").decode()
        elif sys.platform == "win32":  # PDCurses gives each character one cell, whatever its width
            columns = _NON_BMP_PATTERN.sub(
                "?", _WIDE_CHAR_PATTERN.sub("??", strip_combining_marks(columns))
            )
        addstr = self._window.addstr
        attributes = self._attributes
        is_plain = column_string_to_text(columns) == columns
        for run in _STYLE_RUN_PATTERN.finditer(styles, *span):
            x, end = run.span()
            text = columns[x:end] if is_plain else column_string_to_text(columns[x:end])
            addstr(y, x, text, attributes[styles[x]])
