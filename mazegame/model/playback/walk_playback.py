"""Playback state for a won game's walk, compared with the optimal path."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, repeat

from mazegame.model.grid.marks import PATH, TRAIL, WRONG_TURN, PathOverlay, pack_mark
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.playback.timeline import UndoRecord
from mazegame.model.search.events import WALK


def classify_steps_against_optimal(
    walked_cells: list[Cell], optimal_path: list[Cell]
) -> Iterator[int]:
    """Yield PATH for each step that `optimal_path` takes as often, or else WRONG_TURN."""
    remaining_counts = Counter(pairwise(optimal_path))
    for step in pairwise(walked_cells):
        remaining_counts[step] -= 1
        yield PATH if remaining_counts[step] >= 0 else WRONG_TURN


def count_detours_from_optimal_path(walked_cells: list[Cell], optimal_path: list[Cell]) -> int:
    return sum(
        kind == WRONG_TURN
        for kind, _ in groupby(classify_steps_against_optimal(walked_cells, optimal_path))
    )


class WalkPlaybackState:
    def __init__(self, maze: Maze, walked_cells: list[Cell], optimal_path: list[Cell]) -> None:
        self.maze = maze
        self.marks = bytearray(len(maze))
        self.marks[walked_cells[0]] = pack_mark(TRAIL)
        self.path_overlays = {
            WRONG_TURN: PathOverlay(maze, WRONG_TURN),
            PATH: PathOverlay(maze, PATH),
        }
        self.steps = zip(
            repeat(WALK),
            walked_cells[1:],
            walked_cells,
            classify_steps_against_optimal(walked_cells, optimal_path),
            strict=False,
        )

    def apply_step(self, event: int, cell: int, source: int, number: int) -> UndoRecord:
        old_mark = self.marks[cell]
        self.marks[cell] = pack_mark(TRAIL)
        # An undone jump reverses its portal, and must draw no line either.
        self.path_overlays[number].append(
            cell, source if self.maze.get_open_side_toward(source, cell) else cell
        )
        return old_mark, 0, 0

    def undo_step(
        self, event: int, cell: int, source: int, number: int, undo_record: UndoRecord
    ) -> None:
        self.marks[cell] = undo_record[0]
        self.path_overlays[number].pop()
