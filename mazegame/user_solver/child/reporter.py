"""Reports the visits, snapshots and result of the user's code to the parent process."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from io import RawIOBase, TextIOWrapper
from types import CodeType, FrameType
from typing import Any, BinaryIO, cast

from mazegame.model.grid.maze import Position
from mazegame.user_solver.child.user_code import SourceLocation, UserCode
from mazegame.user_solver.child.variables import capture_variables
from mazegame.user_solver.protocol import (
    MAX_PRINTED_LENGTH,
    MAX_SNAPSHOTS,
    ExecutionSnapshot,
    RunResult,
)

MAX_SOURCE_LENGTH = 150_000  # characters
MAX_PRINTED_BYTES = 4 * MAX_PRINTED_LENGTH  # UTF-8 has up to 4 bytes for a character


class EventReporter:
    def __init__(self, responses: BinaryIO, code: UserCode, capture_snapshots: bool) -> None:
        self._responses = responses
        self._code = code
        self._captures_snapshots = capture_snapshots
        self._snapshots_left = MAX_SNAPSHOTS if capture_snapshots else 0
        self._sent_files: set[str] = set()
        self._recursion_tracker = RecursionTracker()
        self._is_capturing = False
        self._printed_output = LastLineBuffer()
        sys.stdout = sys.stderr = TextIOWrapper(
            cast(BinaryIO, self._printed_output), "utf-8", "replace", write_through=True
        )

    def create_visit_callback(self) -> Callable[[Position], None]:
        """Return a closure, which unlike a bound method survives `copy.deepcopy(maze)`."""
        write = self._responses.write

        def report_visit(position: Position) -> None:
            if self._is_capturing:  # called by a __repr__ in the user's code
                return
            has_snapshot = self._snapshots_left > 0
            if has_snapshot:
                self.send_snapshot(self._code.find_frame_location(sys._getframe()))
                self._snapshots_left -= 1
            write(b"visit %d %d\n" % position)
            if has_snapshot:
                self._responses.flush()  # the interpreter itself may crash next

        return report_visit

    def send_snapshot(self, location: SourceLocation | None) -> None:
        if self._captures_snapshots:
            self.send_message("detail", self.capture_snapshot(location))

    def send_inferred_visit(self, position: Position, snapshot: object) -> None:
        if snapshot:
            self.send_message("detail", snapshot)
        self._responses.write(b"visit %d %d\n" % position)

    def get_snapshot_callback(self) -> Callable[[FrameType], ExecutionSnapshot] | None:
        """Return the tracer's `take_snapshot`, or None if no snapshots are requested."""

        def capture_frame(frame: FrameType) -> ExecutionSnapshot:
            return self.capture_snapshot(self._code.find_frame_location(frame))

        return capture_frame if self._captures_snapshots else None

    def capture_snapshot(self, location: SourceLocation | None) -> ExecutionSnapshot:
        snapshot = ExecutionSnapshot(self._printed_output.text)
        if location:
            self.send_source_file_once(location.file)
            snapshot = snapshot._replace(file=location.file, line=location.line)
        if location and location.frame:
            self._is_capturing = True
            try:
                variables = capture_variables(location.frame, self._code)
                snapshot = snapshot._replace(
                    recursion_depth=self._recursion_tracker.measure_recursion_depth(location.frame),
                    variables=variables,
                )
            finally:
                self._is_capturing = False
        return snapshot

    def send_source_file_once(self, path: str) -> None:
        if path not in self._sent_files:
            self._sent_files.add(path)
            with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
                lines = file.read(MAX_SOURCE_LENGTH).rstrip().expandtabs(4).split("\n")
                self.send_message("source", [path, lines])

    def send_solver_loaded_message(self) -> None:
        self.send_message("loaded", [])
        self._responses.flush()

    def send_heartbeat(self) -> None:
        self._responses.write(b"\n")
        self._responses.flush()

    def send_path(self, path: list[Position] | None) -> None:
        lines = [b"no route\n"] if path is None else [b"path %d %d\n" % cell for cell in path]
        self._responses.write(b"".join(lines))

    def send_result(self, result: RunResult) -> None:
        self.send_message("ending", result)
        self._responses.flush()

    def send_message(self, kind: str, fields: object) -> None:
        self._responses.write(f"{kind} {json.dumps(fields)}\n".encode())


class LastLineBuffer(RawIOBase):
    """A stream that keeps only the last printed line, in bounded memory."""

    _tail = b""

    @property
    def text(self) -> str:
        line = self._tail.rstrip().rpartition(b"\n")[2]
        return line.decode(errors="replace")[:MAX_PRINTED_LENGTH]

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open: the user's code may wrap this buffer and discard our wrapper."""

    def write(self, data: Any) -> int:
        text = self._tail + bytes(data)
        start = text.rstrip().rfind(b"\n") + 1
        self._tail = text[start : start + MAX_PRINTED_BYTES]
        if len(text) > start + len(self._tail) and text.endswith(b"\n"):
            self._tail += b"\n"
        return len(data)


class RecursionTracker:
    """Tracks the call stack incrementally, so a visit takes the same time at any depth."""

    def __init__(self) -> None:
        self._frames: dict[FrameType, None] = {}  # outermost first
        self._call_counts: Counter[CodeType] = Counter()

    def measure_recursion_depth(self, innermost: FrameType) -> int:
        """Return the largest number of active calls of any one function."""
        new_frames: list[FrameType] = []
        frame: FrameType | None = innermost
        while frame and frame not in self._frames:
            new_frames.append(frame)
            frame = frame.f_back
        while self._frames and next(reversed(self._frames)) is not frame:
            self._call_counts[self._frames.popitem()[0].f_code] -= 1
        for frame in reversed(new_frames):
            self._frames[frame] = None
            self._call_counts[frame.f_code] += 1
        return max(self._call_counts.values())
