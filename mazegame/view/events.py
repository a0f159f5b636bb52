"""Input events, and the `Console` protocol that hides curses from the controllers."""

from typing import NamedTuple, Protocol

from mazegame.view.canvas import Canvas


class ClickEvent(NamedTuple):
    x: int
    y: int


class StopEvent(NamedTuple):
    """A request to exit, after a signal or a terminal hangup."""

    exit_status: int


# A key is the character that it types, or a name such as "up", "shift+up", "enter" or "resize".
type InputEvent = str | ClickEvent | StopEvent


class Console(Protocol):
    has_color: bool
    has_256_colors: bool
    has_unicode: bool

    def get_size(self) -> tuple[int, int]:
        """Return the width and height, in columns and lines."""

    def get_time(self) -> float:
        """Return a monotonic time in seconds that excludes time spent suspended."""

    def read_events(self, timeout: float) -> list[InputEvent]:
        """Wait up to `timeout` seconds for an event, then return all pending events."""

    def show_canvas(self, canvas: Canvas) -> None: ...
