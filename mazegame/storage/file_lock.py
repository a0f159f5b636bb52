"""Advisory file locks, which the operating system releases when their process ends."""

import errno
import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:  # a held lock gives EACCES or, under Wine, no errno
            if error.errno == errno.EINVAL:
                raise
            return False
        return True

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class FileLock:
    """A lock on `path`, held on a sibling file because each save replaces `path` itself."""

    def __init__(self, path: str) -> None:
        self._path = f"{path}.lock"
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """Return False if another holder has the lock.

        If locking is impossible, return True, so that the file remains accessible.
        """
        if self._descriptor is None:
            with suppress(OSError):
                os.makedirs(os.path.dirname(self._path), exist_ok=True)
                self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
                if not _try_lock(self._descriptor):
                    os.close(self._descriptor)
                    self._descriptor = None
                    return False
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
            with suppress(OSError):
                os.remove(self._path)


def is_file_locked(path: str) -> bool:
    lock = FileLock(path)
    is_free = lock.acquire()
    lock.release()
    return not is_free
