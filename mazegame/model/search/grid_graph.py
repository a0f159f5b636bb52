"""Present a maze's cells as a graph, with four or eight moves."""

from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple, override

from mazegame.model.grid.layers import (
    make_nibble_lookup_table,
    or_layers,
    pack_nibbles,
    shift_layer,
)
from mazegame.model.grid.maze import (
    DOWN,
    LEFT,
    RIGHT,
    SIDE_BY_LETTER,
    UP,
    Maze,
    compute_side_offsets,
)
from mazegame.model.search.graph import CellEdges, Edge, Graph, NeighborReader, Node, Targets
from mazegame.model.search.heuristics import DIAGONAL_COST, NodeHeuristic, create_grid_heuristic
from mazegame.model.search.options import (
    DEFAULT_SEARCH_OPTIONS,
    SearchOptions,
    validate_neighbor_order,
)

# A diagonal lies between a side and the next one clockwise. Its bit is the side's, four higher.
CLOCKWISE = {RIGHT: DOWN, DOWN: LEFT, LEFT: UP, UP: RIGHT}
DIAGONAL_SHIFT = 4


class _EdgeTables(NamedTuple):
    edges_by_mask: list[CellEdges]
    offsets_by_mask: list[tuple[int, ...]]


class GridGraph(Graph):
    """A graph whose edges come from lookup tables, so even a huge maze needs no preprocessing.

    `edge_masks[cell]` indexes `edges_by_mask` and `offsets_by_mask`. An edge costs its length times
    the cost of the cell that it enters.
    """

    is_grid = True
    maze: Maze

    def __init__(
        self,
        maze: Maze,
        options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
        edge_masks: Sequence[int] | None = None,
    ) -> None:
        """Order each cell's edges by `options.order`, then diagonals, then a portal.

        If `edge_masks` is given, it replaces the maze's passages, and portals are ignored.
        """
        super().__init__(maze, options, len(maze))
        self.costs = maze.costs
        self.edges_by_mask, self.offsets_by_mask = _create_edge_tables(
            maze.width, options.order, options.moves
        )
        if edge_masks is not None:
            self.edge_masks = edge_masks
        elif options.moves == 8:
            self.edge_masks = _compute_eight_direction_masks(bytes(maze.open_sides), maze.width)
        else:
            self.edge_masks = maze.open_sides
        self._masks_without_portals = self.edge_masks
        if maze.portals and edge_masks is None:
            self._add_portal_edges()

    @override
    def get_edges(self, node: Node) -> list[Edge]:
        edges = self.edges_by_mask[self.edge_masks[node]]
        costs = self.costs
        return [(node + offset, length * costs[node + offset]) for offset, length in edges]

    @override
    def get_neighbors(self, node: Node) -> list[Node]:
        return [node + offset for offset in self.offsets_by_mask[self.edge_masks[node]]]

    @override
    def get_neighbor_reader(self) -> NeighborReader:
        offsets_by_mask, masks = self.offsets_by_mask, self.edge_masks

        def get_neighbors(node: Node) -> Sequence[Node]:
            offsets = offsets_by_mask[masks[node]]
            degree = len(offsets)
            if degree == 2:  # Optimization: the common degrees are unrolled.
                return node + offsets[0], node + offsets[1]
            if degree == 1:
                return (node + offsets[0],)
            if degree == 3:
                return node + offsets[0], node + offsets[1], node + offsets[2]
            return [node + offset for offset in offsets]

        return get_neighbors

    @override
    def get_predecessors(self, node: Node) -> list[Node]:
        adjacent = [
            node + offset for offset in self.offsets_by_mask[self._masks_without_portals[node]]
        ]
        return adjacent + self._entrances_by_destination.get(node, [])

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        heuristic = self.options.effective_heuristic
        to_position = self.maze.cell_to_position
        if not targets:
            return super().create_heuristic(targets)
        if isinstance(heuristic, str):
            return create_grid_heuristic(self.maze, targets, heuristic)
        target_positions = list(map(to_position, targets))
        return lambda cell: min(
            [heuristic(to_position(cell), target) for target in target_positions]
        )

    @override
    def compute_path_cost(self, path: list[Node]) -> float:
        maze = self.maze
        if self.options.moves == 4:
            return maze.compute_path_cost(path)
        width = maze.width
        diagonal_cost = sum(
            maze.costs[next_cell]
            for cell, next_cell in pairwise(path)
            if cell // width != next_cell // width
            and cell % width != next_cell % width
            and maze.portals.get(cell) != next_cell
        )
        return maze.compute_path_cost(path) - diagonal_cost + sqrt(2) * diagonal_cost

    @cached_property
    def _entrances_by_destination(self) -> dict[Node, list[Node]]:
        entrances: dict[Node, list[Node]] = {}
        for entrance, destination in self.maze.portals.items():
            entrances.setdefault(destination, []).append(entrance)
        return entrances

    def _add_portal_edges(self) -> None:
        """Give each portal entrance a table row of its own, with the extra edge."""
        edges = list(self.edges_by_mask)
        # With diagonals, the masks already use all 256 values of a byte.
        masks = (
            array("H", iter(self.edge_masks))
            if self.options.moves == 8
            else self.maze.open_sides[:]
        )
        for entrance, destination in self.maze.portals.items():
            if not self.maze.get_open_side_toward(entrance, destination):
                portal_offset = destination - entrance
                adjacent = [edge for edge in edges[masks[entrance]] if edge[0] != portal_offset]
                edges.append((*adjacent, (portal_offset, 1)))
                masks[entrance] = len(edges) - 1
        self.edge_masks = masks
        self.edges_by_mask = edges
        self.offsets_by_mask = _extract_offsets(edges)


@lru_cache(16)  # in a small maze, building the tables takes as long as a search
def _create_edge_tables(width: int, order: str, moves: int) -> _EdgeTables:
    offsets = compute_side_offsets(width)
    sides = [SIDE_BY_LETTER[letter] for letter in validate_neighbor_order(order)]
    edge_by_bit: dict[int, tuple[int, float]] = {side: (offsets[side], 1) for side in sides}
    if moves == 8:
        for side in sides:
            edge_by_bit[side << DIAGONAL_SHIFT] = (
                offsets[side] + offsets[CLOCKWISE[side]],
                DIAGONAL_COST,
            )
    edges = [
        tuple(edge for flag, edge in edge_by_bit.items() if mask & flag) for mask in range(2**moves)
    ]
    return _EdgeTables(edges, _extract_offsets(edges))


def _extract_offsets(edges: list[CellEdges]) -> list[tuple[int, ...]]:
    return [tuple(offset for offset, _ in row) for row in edges]


@lru_cache(1)  # for repeated searches of one maze
def _compute_eight_direction_masks(sides: bytes, width: int) -> bytes:
    def compute_diagonal_layer(side: int) -> bytes:
        next_side = CLOCKWISE[side]

        def get_diagonal_bit(cell_sides: int, next_sides: int) -> int:
            return (
                side << DIAGONAL_SHIFT
                if cell_sides & side and cell_sides & next_side and next_sides & next_side
                else 0
            )

        return pack_nibbles(sides, shift_layer(sides, compute_side_offsets(width)[side])).translate(
            make_nibble_lookup_table(get_diagonal_bit)
        )

    return or_layers(sides, *map(compute_diagonal_layer, CLOCKWISE))
