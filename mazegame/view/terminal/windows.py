"""The Windows console API. On other platforms there is no console and no Wine."""

import sys
import time
from collections.abc import Callable

if sys.platform == "win32":
    import ctypes
    import msvcrt

ENABLE_PROCESSED_OUTPUT = 0x1
ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
CTRL_CLOSE_EVENT = 2
CLOSE_TIMEOUT_SECONDS = 5  # the time that Windows gives a CTRL_CLOSE_EVENT handler

# Windows holds only pointers to these, so they must never be garbage collected.
_control_handlers: list[object] = []


def is_wine() -> bool:
    """Detect Wine, whose console accepts virtual terminal mode but ignores escape sequences."""
    return sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def get_console_mode(descriptor: int) -> int | None:
    """Return the mode flags of `descriptor`, or None if it is not a console, as NUL is not."""
    if sys.platform == "win32":
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        mode = ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            return mode.value
    return None


def enable_escape_sequences(descriptor: int) -> bool:
    """Make the console on `descriptor` interpret escape sequences. Return whether it does."""
    if sys.platform == "win32" and (mode := get_console_mode(descriptor)) is not None:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        mode |= ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return not is_wine() and bool(ctypes.windll.kernel32.SetConsoleMode(handle, mode))
    return False


def register_close_handler(on_close: Callable[[], None]) -> None:
    """Call `on_close`, on another thread, when the console window is closed.

    Windows ends the process as soon as a handler returns, which is too soon for a Python signal
    handler to run. This one blocks, so that the main thread can save and exit. It is never
    unregistered, since that call would wait for a running handler.
    """

    def handle_event(event: int) -> bool:
        if event == CTRL_CLOSE_EVENT:
            on_close()
            time.sleep(CLOSE_TIMEOUT_SECONDS)
        return False  # passes the event, such as Ctrl-C, to the next handler

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle_event)
        _control_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
