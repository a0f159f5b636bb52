"""A child process and its descendants, which are killed on request or when the parent exits.

Each platform uses a resource that the system releases even if the parent is killed.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    EXTENDED_LIMITS = 9
    LIMIT_JOB_MEMORY = 0x200
    KILL_ON_JOB_CLOSE = 0x2000
    SET_QUOTA = 0x100
    TERMINATE = 0x1

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
        )

    class _Limits(ctypes.Structure):
        _fields_ = (
            ("basic", _BasicLimits),
            ("io_counters", ctypes.c_uint64 * 6),
            ("process_memory", ctypes.c_size_t),
            ("job_memory", ctypes.c_size_t),
            ("peaks", ctypes.c_size_t * 2),
        )

    class ProcessTree:
        """A job object, which kills its members when its last handle is closed."""

        def __init__(self, pid: int, max_memory_bytes: int) -> None:
            kernel = self._kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            basic = _BasicLimits(flags=LIMIT_JOB_MEMORY | KILL_ON_JOB_CLOSE)
            limits = _Limits(basic=basic, job_memory=max_memory_bytes)
            kernel.SetInformationJobObject(
                self._job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = wintypes.HANDLE(kernel.OpenProcess(SET_QUOTA | TERMINATE, False, pid))
            kernel.AssignProcessToJobObject(self._job, process)
            kernel.CloseHandle(process)

        def is_over_memory_limit(self) -> bool:
            return False  # the job object makes allocations fail instead

        def kill(self) -> None:
            self._kernel.TerminateJobObject(self._job, 1)
            self._kernel.CloseHandle(self._job)

else:

    class ProcessTree:
        """A process group, and a shell that kills it when our end of a pipe is closed."""

        def __init__(self, pid: int, max_memory_bytes: int) -> None:
            self._pid = pid
            self._max_memory_bytes = max_memory_bytes
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def is_over_memory_limit(self) -> bool:
            """Compare resident memory: an address space limit breaks Java and sanitizers."""
            return _measure_resident_bytes(self._pid) > self._max_memory_bytes

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):  # macOS: EPERM for a dead group
                os.killpg(self._pid, signal.SIGKILL)
            self._guard.kill()
            self._guard.communicate()

    def _measure_resident_bytes(pid: int) -> int:
        """Return the resident memory of `pid` and its descendants on Linux, and 0 elsewhere."""
        total = 0
        with suppress(OSError):
            pages = int(Path(f"/proc/{pid}/statm").read_bytes().split()[1])
            total += pages * os.sysconf("SC_PAGE_SIZE")
            # Linux lists each child under the thread that started it.
            for thread_directory in Path(f"/proc/{pid}/task").iterdir():
                with suppress(OSError):  # the thread has exited
                    children = (thread_directory / "children").read_bytes().split()
                    total += sum(_measure_resident_bytes(int(child)) for child in children)
        return total
