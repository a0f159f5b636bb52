"""Play back the generation of a maze."""

from typing import override

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import MazeBuilder
from mazegame.model.generation.generator import CARVE, BuildEvent, BuildStep
from mazegame.model.grid.marks import NO_MARK, TRAIL, pack_mark
from mazegame.model.playback.timeline import Playback, UndoRecord


class BuildPlaybackState:
    def __init__(self, builder: MazeBuilder) -> None:
        self.builder = builder
        self.maze = builder.maze
        self.steps = builder.steps
        self.marks = bytearray(len(self.maze))
        self._starts_open = GENERATORS[builder.spec.generator].starts_open

    def apply_step(self, event: BuildEvent, cell: int, source: int, number: int) -> UndoRecord:
        """Apply a step. Carved cells get a TRAIL mark, unless the generator marks them itself."""
        maze = self.maze
        marks = self.marks
        self.builder.apply_steps([(event, cell, source, number)])
        record = marks[cell], marks[source], 0
        if event == CARVE and marks[source] == NO_MARK:
            marks[source] = pack_mark(TRAIL)
        if number != NO_MARK:
            marks[cell] = pack_mark(
                number, maze.side_by_offset.get(source - cell, 0) if source >= 0 else 0
            )
        elif maze.open_sides[cell] and not self._starts_open:
            marks[cell] = pack_mark(TRAIL)
        else:
            marks[cell] = NO_MARK
        return record

    def undo_step(
        self, event: BuildEvent, cell: int, source: int, number: int, record: UndoRecord
    ) -> None:
        self.marks[cell], self.marks[source], _ = record
        self.builder.undo_step((event, cell, source, number))


class BuildPlayback(Playback[BuildPlaybackState]):
    def __init__(self, builder: MazeBuilder) -> None:
        super().__init__(BuildPlaybackState(builder))

    @property
    @override
    def last_step(self) -> BuildStep | None:
        return super().last_step
