"""Parses a solver's output incrementally. The output is untrusted."""

import json
import re
from array import array
from contextlib import suppress

from mazegame.model.grid.maze import SOLID, Maze, Position
from mazegame.user_solver.protocol import (
    MAX_PRINTED_LENGTH,
    MAX_SNAPSHOTS,
    ExecutionSnapshot,
    RunResult,
    decode_snapshot,
)

MAX_LINE_BYTES = 1_000_000
RECENT_FRACTION = 0.25  # the last part of a run's time, or of its visits

# Each pattern begins with the preceding newline, which is much faster to search for than ^.
_ANSWER_PATTERN = (
    rb"\n[ \t]*(?:(visit|path)[ \t]+(-?\d{1,99})[ \t]+(-?\d{1,99})|no route)[ \t\r]*(?=\n)"
)
_PROGRAM_LINE_PATTERN = re.compile(_ANSWER_PATTERN)
_CHILD_LINE_PATTERN = re.compile(_ANSWER_PATTERN + rb"|\n(loaded|source|detail|ending) (.*)")


class Transcript:
    def __init__(self, maze: Maze, *, is_program: bool) -> None:
        self.maze = maze
        self.is_program = is_program
        self.visits = array("i")
        self.has_recent_visit = False  # one arrived shortly before the end of the run
        self.first_invalid_visit: Position | None = None  # in a wall or outside the maze
        self.path: list[Position] = []
        self.reports_no_path = False
        self.snapshots: list[ExecutionSnapshot] = []  # one for each of the first visits
        self.last_snapshot = ExecutionSnapshot()
        self.sources: dict[str, list[str]] = {}
        self.is_loaded = False
        self.result: RunResult | None = None
        self._partial_line = bytearray(b"\n")

    def parse_chunk(self, chunk: bytes) -> None:
        complete_lines, newline, remainder = chunk.rpartition(b"\n")
        if newline:
            self._parse_lines(bytes(self._partial_line + complete_lines + newline))
            self._partial_line = bytearray(newline)
        if len(self._partial_line) < MAX_LINE_BYTES:
            self._partial_line += remainder

    def _parse_lines(self, lines: bytes) -> None:
        end = 0
        pattern = _PROGRAM_LINE_PATTERN if self.is_program else _CHILD_LINE_PATTERN
        for match in pattern.finditer(lines):
            if self.result:  # a solver may keep printing after its timeout
                return
            if match.start() > end:
                self._record_last_printed_line(lines[end : match.start()])
            end = match.end()
            if match[1] == b"visit":
                self._record_valid_or_invalid_visit(int(match[2]), int(match[3]))
            elif match[1]:
                self.path.append((int(match[2]), int(match[3])))
            elif match.lastindex:
                with suppress(ValueError, TypeError):  # truncated when the child exited
                    self._parse_message(match[4], match[5])
            else:
                self.reports_no_path = True
        self._record_last_printed_line(lines[end:])

    def _record_valid_or_invalid_visit(self, row: int, column: int) -> None:
        maze = self.maze
        cell = row * maze.width + column
        if not (0 <= row < maze.height and 0 <= column < maze.width) or maze.costs[cell] == SOLID:
            self.first_invalid_visit = self.first_invalid_visit or (row, column)
            return
        self.visits.append(cell)
        if len(self.snapshots) < MAX_SNAPSHOTS:
            self.snapshots.append(self.last_snapshot)

    def _record_last_printed_line(self, lines: bytes) -> None:
        last_line = lines.rstrip().rpartition(b"\n")[2]
        if last_line and self.is_program:
            self.last_snapshot = ExecutionSnapshot(
                last_line[:MAX_PRINTED_LENGTH].decode(errors="replace")
            )

    def _parse_message(self, kind: bytes, text: bytes) -> None:
        fields = json.loads(text)
        if kind == b"detail":
            self.last_snapshot = decode_snapshot(fields)
        elif kind == b"source":
            file, self.sources[file] = fields
        elif kind == b"ending":
            self.result = RunResult(*fields)
        else:
            self.is_loaded = True
