"""Selection of a maze's start and targets from options, markers and gaps."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazegame.formats.readers.input_limits import MAX_MARKERS
from mazegame.formats.readers.parse_options import (
    MAX_LISTED_TARGETS,
    AmbiguityReason,
    EndpointSource,
    ParseOptions,
    ParseResult,
    get_endpoint_position,
)
from mazegame.formats.readers.symbols.symbol_mask import slice_borders
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.layers import Layer, make_byte_translation_table
from mazegame.model.grid.maze import SOLID, Cell, Maze

MAX_ENDPOINT_CANDIDATES = 9
IS_OPEN_TABLE = make_byte_translation_table(lambda cost: cost != SOLID)


type Readings = tuple[list[ParseResult], AmbiguityReason]  # likeliest first


class ParsedGrid(NamedTuple):
    """A maze whose endpoints are not yet set, with the cells that are marked as such."""

    maze: Maze
    format_description: str
    find_border_gaps: Callable[[], list[range]]
    starts: Sequence[Cell] = ()
    targets: Sequence[Cell] = ()
    exits: Sequence[Cell] = ()
    drawn_size: tuple[int, int] | None = None  # in lines and characters

    def create_result(
        self, start: Cell, targets: Sequence[Cell], source: EndpointSource = EndpointSource.MARKERS
    ) -> ParseResult:
        """Return a result whose maze has these endpoints, and shares its walls with `self.maze`."""
        maze = self.maze.shallow_copy()
        if len(self.exits) > 1:
            cells = " and ".join(map(maze.format_cell, self.exits[:2]))
            raise MazeError(f"there are two exits, at {cells}")
        maze.start = start
        maze.targets = tuple(targets)
        maze.exit = next(iter(self.exits), None)
        for cell in (start, *targets[:MAX_LISTED_TARGETS]):
            maze.require_floor_cell(maze.cell_to_position(cell), "the marker or gap at")
        return ParseResult(maze, self.format_description, source)

    def with_endpoint_options(self, options: ParseOptions) -> ParsedGrid:
        """Return a copy with the positions in `options` in place of its markers."""
        start, target = map(get_endpoint_position, (options.start, options.target))
        return self._replace(
            starts=[self.maze.require_floor_cell(start, "the start")] if start else self.starts,
            targets=[self.maze.require_floor_cell(target, "the target")]
            if target
            else self.targets,
        )


def list_drawn_readings(grid: ParsedGrid) -> Readings:
    """Use the markers, then the gaps in the outer wall, then the first and last floor cells."""
    starts = grid.starts[:MAX_ENDPOINT_CANDIDATES]
    reason = ""
    if len(starts) > 1:
        reason = "there are two starts, at " + " and ".join(map(grid.maze.format_cell, starts[:2]))
    if starts and grid.targets:
        return [grid.create_result(start, grid.targets) for start in starts], reason
    is_open = grid.maze.costs.translate(IS_OPEN_TABLE)
    corners = is_open.find(1), is_open.rfind(1)
    if corners[0] == corners[1]:
        raise MazeError("the grid has no room for a start and a target")
    gaps = sorted({gap[0]: gap for gap in grid.find_border_gaps()}.values(), key=min)
    markers = starts or grid.targets
    if len(markers) == 2:  # one symbol may mark both openings
        are_in_gaps = all(any(cell in gap for gap in gaps) for cell in markers)
        reason = "" if are_in_gaps else reason or "there are two targets and no start"
        return [grid.create_result(markers[0], markers[1:])], reason
    if not markers and len(gaps) == 2:
        return [grid.create_result(gaps[0][0], [gaps[1][0]], EndpointSource.TWO_GAPS)], ""
    if not markers:
        return [grid.create_result(corners[0], corners[1:], EndpointSource.CORNERS)], ""
    cells, source, other_reason = _list_unmarked_endpoints(set(markers), gaps, corners)
    cells.sort(key=lambda cell: -grid.maze.compute_manhattan_distance(cell, markers[0]))
    is_beside_gap = grid.maze.compute_manhattan_distance(cells[-1], markers[0]) == 1
    if source is EndpointSource.MARKER_AND_FARTHER_GAP and len(cells) == 2 and is_beside_gap:
        other_reason = ""  # the nearer gap is the marker's entrance
    del cells[1 if reason else MAX_ENDPOINT_CANDIDATES :]
    results = [grid.create_result(start, [cell], source) for start in starts for cell in cells]
    results = results or [grid.create_result(cell, markers, source) for cell in cells]
    return results, reason or other_reason


def _list_unmarked_endpoints(
    markers: set[Cell], gaps: list[range], corners: tuple[Cell, Cell]
) -> tuple[list[Cell], EndpointSource, AmbiguityReason]:
    """List the cells that may complete `markers`: the other gaps or, failing them, the corners."""
    cells = [gap[0] for gap in gaps if markers.isdisjoint(gap)]
    if len(cells) == 1:
        return cells, EndpointSource.MARKER_AND_GAP, ""
    if cells:
        reason = f"any of {len(cells)} gaps could be the other end"
        return cells, EndpointSource.MARKER_AND_FARTHER_GAP, reason
    cells = [cell for cell in corners[::-1] if cell not in markers]
    if not cells or (len(markers) > 1 and gaps):
        return [corners[0]], EndpointSource.MARKER_AND_CORNER, "there is no start"
    return cells, EndpointSource.MARKER_AND_CORNER, ""


def find_marker_cells_within_limit(value: int, layer: Layer) -> list[Cell]:
    if value not in layer:
        return []
    if layer.count(value) > MAX_MARKERS:
        raise SizeLimitError(f"it is past the limit of {MAX_MARKERS:,} markers")
    return [match.start() for match in re.finditer(re.escape(bytes([value])), layer)]


def find_border_gaps(maze: Maze, openings: Sequence[Layer]) -> list[range]:
    """Return the runs of open cells. `openings` has a layer for each of `slice_borders`."""
    borders = slice_borders(range(len(maze)), maze.width)
    return [
        cells[run.start() : run.end()]
        for cells, is_open in zip(borders, openings, strict=True)
        for run in re.finditer(b"\1+", is_open)
    ]
