"""Write a file so that a failure leaves the old contents intact, and no temporary file."""

import os
import signal
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

# These terminate Python without running `finally` blocks. No platform has all of them.
FATAL_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
MAX_TEMPORARY_STEM_LENGTH = 50  # keeps the temporary name within file system limits
RETRY_DELAYS_SECONDS = (0.005, 0.02, 0.05, 0.1)


def write_atomically(path: str, chunks: Iterable[bytes], *, durable: bool = True) -> None:
    """Replace `path` with `chunks`. `durable` calls fsync, so they survive a power failure."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "wb") as stream:
            stream.writelines(chunks)
        return
    path = os.path.realpath(path)
    directory, name = os.path.split(path)
    temporary_path = os.path.join(
        directory, f".{name[:MAX_TEMPORARY_STEM_LENGTH]}.{os.getpid()}.tmp"
    )
    with _remove_file_on_exit_or_signal(temporary_path):
        with open(temporary_path, "wb") as stream:
            if os.path.exists(path):
                open(path, "ab").close()  # renaming would succeed even over a read-only file
                os.chmod(temporary_path, os.stat(path).st_mode)
            stream.writelines(chunks)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        _replace_with_retries(temporary_path, path)


def _replace_with_retries(temporary_path: str, path: str) -> None:
    """Rename `temporary_path` to `path`, retrying while Windows reports that `path` is in use.

    It raises rather than overwrite `path` in place, which an interruption would leave corrupt.
    """
    for seconds in RETRY_DELAYS_SECONDS:
        with suppress(PermissionError):
            return os.replace(temporary_path, path)
        time.sleep(seconds)
    try:
        return os.replace(temporary_path, path)
    except PermissionError as error:
        error.strerror = f"{error.strerror} (another program may have the file open)"
        raise


@contextmanager
def _remove_file_on_exit_or_signal(path: str) -> Iterator[None]:
    """Remove `path` when the block ends, even if a fatal signal ends it."""

    def remove_file() -> None:
        with suppress(OSError):
            os.remove(path)

    def handle_signal(signal_number: int, _: FrameType | None) -> None:
        remove_file()
        signal.signal(signal_number, signal.SIG_DFL)
        signal.raise_signal(signal_number)

    handled_signals = []
    with suppress(ValueError):  # only the main thread may handle signals
        for name in FATAL_SIGNALS:
            signal_number = getattr(signal, name, None)
            if signal_number and signal.getsignal(signal_number) == signal.SIG_DFL:
                signal.signal(signal_number, handle_signal)
                handled_signals.append(signal_number)
    try:
        yield
    finally:
        remove_file()
        for signal_number in handled_signals:
            signal.signal(signal_number, signal.SIG_DFL)
