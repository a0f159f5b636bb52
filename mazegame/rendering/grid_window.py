"""Crop layers to a rectangle of cells."""

from collections.abc import Iterable

from mazegame.model.grid.layers import Layer
from mazegame.model.grid.maze import Cell, Maze


class GridWindow:
    """A rectangle that may extend beyond the maze.

    Its layers have one byte for each of its positions, row by row, and 0 outside the maze.
    """

    def __init__(self, maze: Maze, rows: range, columns: range) -> None:
        self._maze = maze
        self._rows = rows
        self._columns = columns
        self.stride = len(columns)
        self.blank_layer = bytes(len(columns) * len(rows))
        left = max(0, columns.start)
        right = min(maze.width, columns.stop)
        top = max(0, rows.start)
        bottom = min(maze.height, rows.stop)
        self._row_length = max(0, right - left)
        starts = range(top * maze.width + left, bottom * maze.width + left, maze.width)
        # These index the maze's layers.
        self.row_slices = [slice(start, start + self._row_length) for start in starts]
        self._leading_padding = bytes((top - rows.start) * self.stride + left - columns.start)
        self._row_padding = bytes(self.stride - self._row_length)

    def crop_layer(self, layer: Layer | None) -> bytes:
        """Return the part of the maze's `layer` in this window; all zeros for None."""
        return (
            self.blank_layer
            if layer is None
            else self.join_rows_into_padded_layer(map(layer.__getitem__, self.row_slices))
        )

    def create_layer_filled_inside_maze(self, value: int) -> bytes:
        """Return a layer with `value` inside the maze, and 0 outside."""
        return self.join_rows_into_padded_layer(
            [bytes([value]) * self._row_length] * len(self.row_slices)
        )

    def join_rows_into_padded_layer(self, rows: Iterable[Layer]) -> bytes:
        """Build a layer from `rows`, which has one item for each of `row_slices`."""
        size = len(self.blank_layer)
        return (self._leading_padding + self._row_padding.join(rows)).ljust(size, b"\0")[:size]

    def position_to_index(self, row: int, column: int) -> int | None:
        if row not in self._rows or column not in self._columns:
            return None
        return (row - self._rows.start) * self.stride + column - self._columns.start

    def index_to_cell(self, index: int) -> Cell:
        dy, dx = divmod(index, self.stride)
        return (self._rows.start + dy) * self._maze.width + self._columns.start + dx
