"""Jump point search (Harabor and Grastien): A* that skips cells where no path needs to turn.

A straight path needs to turn only at a forced neighbor, just past the end of an adjacent wall.
Those cells are marked once for each maze, so that a whole jump is one `bytes.find`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, override

from mazegame.model.grid.layers import (
    make_byte_translation_table,
    make_nibble_lookup_table,
    or_layers,
    pack_nibbles,
    shift_layer,
)
from mazegame.model.grid.maze import (
    DOWN,
    LEFT,
    NO_CELL,
    OPPOSITE_SIDE,
    RIGHT,
    SIDES,
    UP,
    Cell,
    Maze,
    compute_side_offsets,
)
from mazegame.model.search.algorithms import best_first
from mazegame.model.search.events import CLOSE, OPEN, SearchSteps
from mazegame.model.search.graph import Edge, Graph, Node, Targets
from mazegame.model.search.grid_graph import CLOCKWISE, DIAGONAL_SHIFT
from mazegame.model.search.heuristics import DIAGONAL_COST, NodeHeuristic
from mazegame.model.search.solver import (
    TARGET_TEST_LINE,
    FrontierType,
    PathGuarantee,
    Priority,
    Solver,
)

COUNTERCLOCKWISE = {next_side: side for side, next_side in CLOCKWISE.items()}
ALL_SIDES = sum(SIDES)


def search_jump_points(graph: Graph, start: Node, targets: Targets) -> SearchSteps:
    assert graph.maze is not None
    came_from: dict[Cell, Cell] = {}
    jump_graph = _JumpGraph(graph, graph.maze, targets, came_from)
    jump_points = yield from best_first.search_best_first(
        jump_graph, start, targets, priority=Priority.F, came_from=came_from
    )
    return None if jump_points is None else _expand_jump_points_to_cells(graph.maze, jump_points)


class _JumpGraph(Graph):
    """A graph whose edges are jumps. A cell's edges depend on its parent in `came_from`."""

    maze: Maze

    def __init__(self, grid: Graph, maze: Maze, targets: Targets, came_from: dict[Cell, Cell]):
        super().__init__(maze, grid.options)
        self._grid = grid
        self._came_from = came_from
        jump_headings, stops = _compute_jump_tables(bytes(maze.open_sides), maze.width)
        self._jump_headings = bytearray(jump_headings)
        self._stops = {side: bytearray(layer) for side, layer in stops.items()}
        for target in targets:
            row, column = maze.cell_to_position(target)
            self._jump_headings[target] = ALL_SIDES
            self._stops[RIGHT][target] = self._stops[LEFT][target] = 1
            self._stops[DOWN][column * maze.height + row] = 1
            self._stops[UP][column * maze.height + row] = 1

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        return self._grid.create_heuristic(targets)

    @override
    def get_edges(self, node: Node) -> Iterator[Edge]:
        maze = self.maze
        directions = self._compute_pruned_directions(node) & self._grid.edge_masks[node]
        for side in SIDES:
            if directions & side and (end := self._jump_straight(node, side)) != NO_CELL:
                yield end, maze.compute_manhattan_distance(node, end)
        for side in SIDES:
            if (
                directions & side << DIAGONAL_SHIFT
                and (end := self._jump_diagonally(node, side)) != NO_CELL
            ):
                yield end, maze.compute_manhattan_distance(node, end) // 2 * DIAGONAL_COST

    def _compute_pruned_directions(self, cell: Cell) -> int:
        """Return the edge mask of the natural and forced neighbors of `cell`."""
        if cell not in self._came_from:
            return ALL_SIDES | ALL_SIDES << DIAGONAL_SHIFT
        maze = self.maze
        heading = _compute_side_mask_toward_cell(maze, self._came_from[cell], cell)
        for side, next_side in CLOCKWISE.items():
            if heading == side | next_side:
                return heading | side << DIAGONAL_SHIFT
        forced_sides = maze.open_sides[cell] & ~maze.open_sides[cell - maze.offset_by_side[heading]]
        directions = heading
        if forced_sides & CLOCKWISE[heading]:
            directions |= CLOCKWISE[heading] | heading << DIAGONAL_SHIFT
        if forced_sides & COUNTERCLOCKWISE[heading]:
            directions |= COUNTERCLOCKWISE[heading] | COUNTERCLOCKWISE[heading] << DIAGONAL_SHIFT
        return directions

    def _jump_straight(self, cell: Cell, side: int) -> Cell:
        """Return the next jump point towards `side`, or NO_CELL if a wall comes first."""
        maze = self.maze
        if not maze.open_sides[cell] & side:
            return NO_CELL
        if side == RIGHT:
            end = self._stops[RIGHT].find(1, cell + 1)
        elif side == LEFT:
            end = self._stops[LEFT].rfind(1, 0, cell)
        else:
            row, column = divmod(cell, maze.width)
            index = column * maze.height + row
            stops = self._stops[side]
            stop = stops.find(1, index + 1) if side == DOWN else stops.rfind(1, 0, index)
            end = cell + (stop - index) * maze.width
        return end if self._jump_headings[end] & side else NO_CELL

    def _jump_diagonally(self, cell: Cell, side: int) -> Cell:
        """Return the first cell on the diagonal from which a straight jump succeeds, or NO_CELL."""
        next_side = CLOCKWISE[side]
        masks = self._grid.edge_masks
        jump_straight = self._jump_straight
        offset = self.maze.offset_by_side[side] + self.maze.offset_by_side[next_side]
        bit = side << DIAGONAL_SHIFT
        while masks[cell] & bit:
            cell += offset
            if self._jump_headings[cell] == ALL_SIDES:
                return cell
            if jump_straight(cell, side) != NO_CELL or jump_straight(cell, next_side) != NO_CELL:
                return cell
        return NO_CELL


class _JumpTables(NamedTuple):
    jump_headings: bytes  # the headings on which each cell is a jump point
    stops_by_heading: dict[int, bytes]  # column-major for up and down


@lru_cache(1)  # for repeated searches of one maze
def _compute_jump_tables(sides: bytes, width: int) -> _JumpTables:
    jump_headings = []
    stops = {}
    for side, offset in compute_side_offsets(width).items():
        forced_layer = pack_nibbles(sides, shift_layer(sides, -offset)).translate(
            _create_forced_neighbor_table(side)
        )
        blocked_layer = sides.translate(bytes(not open_sides & side for open_sides in range(256)))
        stop = or_layers(forced_layer.translate(make_byte_translation_table(bool)), blocked_layer)
        if side in (UP, DOWN):
            stop = b"".join([stop[column::width] for column in range(width)])
        jump_headings.append(forced_layer)
        stops[side] = stop
    return _JumpTables(or_layers(*jump_headings), stops)


def _create_forced_neighbor_table(heading: int) -> bytes:
    perpendicular_sides = CLOCKWISE[heading] | COUNTERCLOCKWISE[heading]

    def get_forced_heading(cell_sides: int, previous_sides: int) -> int:
        return (
            heading
            if cell_sides & OPPOSITE_SIDE[heading]
            and cell_sides & ~previous_sides & perpendicular_sides
            else 0
        )

    return make_nibble_lookup_table(get_forced_heading)


def _compute_side_mask_toward_cell(maze: Maze, cell: Cell, end: Cell) -> int:
    """Return the side from `cell` towards `end`, or the two sides of a diagonal."""
    row, column = maze.cell_to_position(cell)
    end_row, end_column = maze.cell_to_position(end)
    heading = 0
    if end_column != column:
        heading |= RIGHT if end_column > column else LEFT
    if end_row != row:
        heading |= DOWN if end_row > row else UP
    return heading


def _expand_jump_points_to_cells(maze: Maze, jump_points: list[Cell]) -> list[Cell]:
    path = jump_points[:1]
    for cell, end in pairwise(jump_points):
        heading = _compute_side_mask_toward_cell(maze, cell, end)
        offset = sum(maze.offset_by_side[side] for side in SIDES if heading & side)
        path += range(cell + offset, end + offset, offset)
    return path


JUMP_POINT = Solver(
    "jump-point",
    "Jump points",
    search_jump_points,
    FrontierType.HEAP,
    (
        ("pop the lowest f = g + h", {CLOSE: best_first.ASTAR_EXPLANATION}),
        TARGET_TEST_LINE,
        ("jump in each direction:", {}),
        (
            "  jump point? push it",
            {OPEN: "Push {cell}, the next jump point from {source}."},
        ),
    ),
    PathGuarantee.CHEAPEST,
    supported_options=("heuristic", "weight"),
    is_informed=True,
    needs_uniform_grid=True,
    needs_target=True,
)
