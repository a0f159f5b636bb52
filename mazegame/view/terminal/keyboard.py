"""Decoding of curses input into key names and clicks."""

import curses
import math
import os
import re
import sys
import time
from codecs import getincrementaldecoder
from contextlib import suppress

from mazegame.view.events import ClickEvent, InputEvent

ESCAPE = "\x1b"
NO_INPUT = ""
SEQUENCE_TIMEOUT_SECONDS = 0.05  # for the rest of a sequence that a slow link has split
WINDOWS_POLL_SECONDS = 0.01
MAX_QUEUED_MOUSE_EVENTS = 1 if sys.platform == "win32" else 8

# ncurses and PDCurses give one code different meanings, but their names never clash.
_CURSES_NAMES_BY_KEY = {
    "up": "KEY_UP KEY_A2",
    "down": "KEY_DOWN KEY_C2",
    "left": "KEY_LEFT KEY_B1",
    "right": "KEY_RIGHT KEY_B3",
    "shift+up": "KEY_SR KEY_SUP",
    "shift+down": "KEY_SF KEY_SDOWN",
    "shift+left": "KEY_SLEFT",
    "shift+right": "KEY_SRIGHT",
    "shift+tab": "KEY_BTAB",
    "home": "KEY_HOME KEY_A1 KEY_FIND",
    "end": "KEY_END KEY_C1 KEY_SELECT",
    "pageup": "KEY_PPAGE KEY_A3",
    "pagedown": "KEY_NPAGE KEY_C3",
    "enter": "KEY_ENTER PADENTER",
    "backspace": "KEY_BACKSPACE",
    "delete": "KEY_DC PADSTOP",
    "+": "PADPLUS kpADD",
    "-": "PADMINUS kpSUB",
    "resize": "KEY_RESIZE",
    "mouse": "KEY_MOUSE",
}
KEYS_BY_CURSES_NAME = {
    name: key for key, names in _CURSES_NAMES_BY_KEY.items() for name in names.split()
}
KEYS_BY_CONTROL_CHARACTER = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\b": "backspace",
    "\x7f": "backspace",
    ESCAPE: "esc",
    "\x15": "ctrl+u",
    "\x0c": "redraw",
}

# Sequences that terminals send even though the terminfo entry for TERM does not list them.
_ARROWS_BY_FINAL_BYTE = {"A": "up", "B": "down", "C": "right", "D": "left"}
KEYS_BY_ESCAPE_SEQUENCE = {
    **{prefix + final: key for prefix in "[O" for final, key in _ARROWS_BY_FINAL_BYTE.items()},
    **{f"[1;2{final}": f"shift+{key}" for final, key in _ARROWS_BY_FINAL_BYTE.items()},
    **{f"[{final.lower()}": f"shift+{key}" for final, key in _ARROWS_BY_FINAL_BYTE.items()},
    **dict.fromkeys(("[H", "OH", "[1~", "[7~"), "home"),
    **dict.fromkeys(("[F", "OF", "[4~", "[8~"), "end"),
    "[Z": "shift+tab",
    "OM": "enter",
    "Ok": "+",
    "Om": "-",
    "[3~": "delete",
}
# What follows Esc in a mouse report, a CSI, SS3 or string sequence, or an Alt+key press.
_COMPLETE_SEQUENCE_PATTERN = (
    r"(?s)\[M...|\[\[.|\[[0-?]*[ -/]*[@-LN-Z\\-~$]|\[[0-?]+M|O[0-9;]*[^0-9;]"
)
_COMPLETE_SEQUENCE_PATTERN += r"|[\]P_^].*(?:\a|\x1b\\)|[^\[O\]P_^]"


def decode_key(raw_key: int | str) -> str | None:
    """Return the key name for a curses code or a character, or None if it has none."""
    if isinstance(raw_key, int):
        return KEYS_BY_CURSES_NAME.get(curses.keyname(raw_key).decode())
    return KEYS_BY_CONTROL_CHARACTER.get(raw_key, raw_key if raw_key >= " " else None)


def _get_click_mask() -> int:
    """Return the mouse event mask that counts as a left click.

    PDCurses reports the second of two quick clicks only as a double click. ncurses would merge
    two clicks into one if double clicks were requested.
    """
    mask = curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED
    return mask | curses.BUTTON1_DOUBLE_CLICKED if sys.platform == "win32" else mask


def _drain_mouse_clicks() -> list[ClickEvent]:
    """Drain the mouse queue, and return its clicks, oldest first.

    ncurses reports one KEY_MOUSE for events that arrive together. Before 6.6, it returns the
    newest first.
    """
    clicks: list[ClickEvent] = []
    with suppress(curses.error):
        for _ in range(MAX_QUEUED_MOUSE_EVENTS):
            device, x, y, _, buttons = curses.getmouse()
            if device < 0:  # on an empty queue, ncurses 5.7 repeats the last event
                break
            if buttons & _get_click_mask():
                clicks.append(ClickEvent(x, y))
    return clicks if getattr(curses, "ncurses_version", ()) >= (6, 6) else clicks[::-1]


def _query_terminal_lines_and_columns() -> tuple[int, int] | None:
    """Return (lines, columns), or None on error and on Windows, which reports every resize."""
    if sys.platform != "win32":
        with suppress(OSError):
            columns, lines = os.get_terminal_size(1)
            return lines, columns
    return None


class Keyboard:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._size = _query_terminal_lines_and_columns()
        curses.noecho()
        curses.cbreak()
        # Otherwise Ctrl-Z and Ctrl-C flush pending output, which can block a write indefinitely.
        curses.noqiflush()
        window.keypad(True)
        with suppress(curses.error):
            # Unless releases are requested too, ncurses stalls as it filters them out.
            curses.mousemask(_get_click_mask() | curses.BUTTON1_RELEASED)
            curses.mouseinterval(0)

    def read_events(self, timeout: float) -> list[InputEvent]:
        """Wait up to `timeout` seconds, then return all pending events, so held keys never lag."""
        events: list[InputEvent] = []
        raw_key = self._read_raw_key(timeout)
        while raw_key != NO_INPUT:
            if raw_key == ESCAPE and sys.platform != "win32":
                raw_key = self._read_raw_key(0)
                if isinstance(raw_key, int) or raw_key in (NO_INPUT, ESCAPE):
                    events.append("esc")
                    continue
                event = self._read_escape_sequence(raw_key)
            else:
                event = decode_key(raw_key)
            if event:
                events += _drain_mouse_clicks() if event == "mouse" else [event]
            raw_key = self._read_raw_key(0)
        return events or self._poll_and_apply_resize()

    def _poll_and_apply_resize(self) -> list[InputEvent]:
        """Return a resize event if the size has changed. ncurses 5.7 checks only on refresh."""
        size = _query_terminal_lines_and_columns()
        if size == self._size:
            return []
        self._size = size
        if size is None or 0 in size or size == self._window.getmaxyx():
            return []
        curses.resize_term(*size)
        return ["resize"]

    def _read_escape_sequence(self, text: str) -> InputEvent | None:
        """Consume and decode the escape sequence that starts with Esc and `text`.

        An unknown sequence returns None, so that its letters are not taken as commands.
        """
        while not re.fullmatch(_COMPLETE_SEQUENCE_PATTERN, text):
            raw_key = self._read_raw_key(SEQUENCE_TIMEOUT_SECONDS)
            if isinstance(raw_key, int) or raw_key == NO_INPUT:
                return None
            text += raw_key
        if click := re.fullmatch(r"\[<0;(\d{1,5});(\d{1,5})M", text):
            return ClickEvent(int(click[1]) - 1, int(click[2]) - 1)
        return KEYS_BY_ESCAPE_SEQUENCE.get(text)

    if sys.platform == "win32":

        def _read_raw_key(self, timeout: float) -> int | str:
            """Poll for a key: PDCurses timeouts have 50 ms steps, too coarse for animation."""
            self._window.nodelay(True)
            deadline = time.perf_counter() + timeout
            while True:
                with suppress(curses.error):
                    return self._window.get_wch()
                remaining_seconds = deadline - time.perf_counter()
                if remaining_seconds <= 0:
                    return NO_INPUT
                time.sleep(min(remaining_seconds, WINDOWS_POLL_SECONDS))

    else:

        def _read_raw_key(self, timeout: float) -> int | str:
            """Read a key byte by byte, because some macOS builds of Python lack `get_wch`."""
            self._window.timeout(math.ceil(timeout * 1000))
            while 0 <= (code := self._window.getch()) < 256:
                if text := self._decode(bytes([code])):
                    return text
            return NO_INPUT if code < 0 else code
