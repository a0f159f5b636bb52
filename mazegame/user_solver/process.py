"""A child process with resource limits. Threads wait, since Windows cannot poll a pipe."""

import math
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Literal

from mazegame.user_solver.process_tree import ProcessTree
from mazegame.user_solver.runtimes import build_memory_limit_environment

CHUNK_BYTES = 16_384  # takes a few milliseconds to parse
MAX_STDERR_BYTES = 100_000  # Java names an error, then lists up to 1,024 calls
POLL_SECONDS = 0.02
DRAIN_SECONDS = 1  # a descendant that has left the tree may hold a pipe open for ever

type LimitKind = Literal["time", "memory", "output"]


class SupervisedProcess:
    def __init__(self, command: str | list[str], max_memory_bytes: int) -> None:
        """Start `command` with no terminal, so that it can neither draw nor read keys."""
        self._popen = popen = subprocess.Popen(
            command,
            bufsize=0,
            env=build_memory_limit_environment(max_memory_bytes),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.start_time = self.end_time = time.monotonic()
        self._tree = ProcessTree(popen.pid, max_memory_bytes)
        self.exceeded_limit: LimitKind | None = None
        self.stderr_tail = b""
        self.reset_limits(math.inf, math.inf)
        self._output: SimpleQueue[bytes | None] = SimpleQueue()
        self._close_requested = Event()
        self._has_terminated = Event()
        self._readers = [
            _start_thread(self._read_pipe_within_output_limit, popen.stdout, self._output.put),
            _start_thread(
                self._read_pipe_within_output_limit, popen.stderr, self._append_to_stderr_tail
            ),
        ]
        _start_thread(self._supervise_until_exit)

    @property
    def exit_status(self) -> int | None:
        return self._popen.returncode

    def reset_limits(self, seconds: float, max_output_bytes: float) -> None:
        """Allow `seconds` more time and `max_output_bytes` more output, counted from now."""
        self._deadline = time.monotonic() + seconds
        self._output_bytes_left = max_output_bytes

    def send_input(self, data: bytes, *, is_last: bool = False) -> None:
        _start_thread(self._write_stdin, data, is_last)

    def read_output_chunk(self, timeout_seconds: float) -> bytes | None:
        """Return the next chunk, an empty one on timeout, or None after the last."""
        try:
            return self._output.get(timeout=timeout_seconds)
        except Empty:
            return b""

    def close(self) -> None:
        self._close_requested.set()
        self._popen.kill()
        self._has_terminated.wait(DRAIN_SECONDS)

    def _write_stdin(self, data: bytes, is_last: bool) -> None:
        pipe = self._popen.stdin
        remaining = memoryview(data)
        assert pipe
        with suppress(OSError, ValueError):  # the child may exit without reading its input
            while remaining:
                remaining = remaining[pipe.write(remaining) :]
            if is_last:
                pipe.close()

    def _read_pipe_within_output_limit(
        self, pipe: IO[bytes], on_chunk: Callable[[bytes], None]
    ) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), CHUNK_BYTES):
                self._output_bytes_left -= len(chunk)
                if self._output_bytes_left >= 0:
                    on_chunk(chunk)

    def _append_to_stderr_tail(self, chunk: bytes) -> None:
        self.stderr_tail = (self.stderr_tail + chunk)[-MAX_STDERR_BYTES:]

    def _supervise_until_exit(self) -> None:
        while not (
            self._wait_briefly_for_exit() or self.exceeded_limit or self._close_requested.is_set()
        ):
            if time.monotonic() > self._deadline:
                self.exceeded_limit = "time"
            elif self._output_bytes_left < 0:
                self.exceeded_limit = "output"
            elif self._tree.is_over_memory_limit():
                self.exceeded_limit = "memory"
        self.end_time = time.monotonic()
        self._tree.kill()
        self._popen.kill()
        self._popen.wait()
        self._has_terminated.set()
        for reader in self._readers:
            reader.join(DRAIN_SECONDS)
        if self._output_bytes_left < 0:  # exceeded just before it exited
            self.exceeded_limit = "output"
        self._output.put(None)
        assert self._popen.stdin
        self._popen.stdin.close()

    def _wait_briefly_for_exit(self) -> bool:
        """Return whether the process has exited."""
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(POLL_SECONDS)
        return self.exit_status is not None


def _start_thread(target: Callable[..., None], *args: object) -> Thread:
    thread = Thread(target=target, args=args, daemon=True)
    thread.start()
    return thread
