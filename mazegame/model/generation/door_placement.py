"""Placement of doors on the path to the target, and of their keys off that path.

The doors split the maze into a chain of regions, each of which holds the key to its exit door.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from math import floor
from typing import NamedTuple

from mazegame.model.generation.generator import (
    ADD_WALL,
    SET_SOLID,
    BuildPhase,
    RandomFunction,
    allocate_array_incrementally,
    create_clear_mark_step,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import Cell, KeyDoorPair, Maze, build_offsets_by_side_mask

UNREACHED = -1
# The even spacing of the doors is scaled by a random factor.
MIN_SPACING_FACTOR = 0.6
SPACING_FACTOR_RANGE = 0.8
BFS_CELLS_PER_STEP = 16  # the search shows nothing, but must let its caller pause


class BfsTree(NamedTuple):
    cells: array[int]  # in order of distance
    distances: array[int]  # by cell

    def is_reached(self, cell: Cell) -> bool:
        return self.distances[cell] != UNREACHED


def try_place_keys_and_doors(
    maze: Maze, count: int, spread_fraction: float, random: RandomFunction
) -> BuildPhase[bool]:
    """Add `count` doors along `spread_fraction` of the path; return whether they all fit."""
    region = yield from _build_bfs_tree(maze, [maze.start], lambda _: True)
    for remaining_count in range(count, 0, -1):
        path = yield from _reconstruct_path_from_bfs_root(maze, region, maze.targets[0])
        path_fraction = (
            spread_fraction
            * (MIN_SPACING_FACTOR + SPACING_FACTOR_RANGE * random())
            / (remaining_count + 1)
        )
        door_index = _choose_door_index_on_path(maze, path, region, path_fraction)
        if door_index is None:
            return False
        next_region = yield from _place_door_and_key(maze, region, path[door_index])
        if next_region is None:
            return False
        region = next_region
    return True


def _choose_door_index_on_path(
    maze: Maze, path: list[Cell], region: BfsTree, path_fraction: float
) -> int | None:
    """Return the index at `path_fraction` of `path`, or past its first junction if that is later.

    The junction's branch holds the key. Return None if there is no such index.
    """
    offsets = build_offsets_by_side_mask(maze.width)
    for index, cell in enumerate(path):
        forward_offsets = [
            offset
            for offset in offsets[maze.open_sides[cell]]
            if region.distances[cell + offset] > index
        ]
        if len(forward_offsets) > 1:
            indexes = range(max(index + 1, floor(path_fraction * len(path))), len(path) - 1)
            return next(
                (door_index for door_index in indexes if path[door_index] != maze.exit), None
            )
    return None


def _place_door_and_key(maze: Maze, region: BfsTree, door: Cell) -> BuildPhase[BfsTree | None]:
    """Make `door` the only exit of `region` and place its key. Return the next region, or None."""
    distances = region.distances
    depth = distances[door]
    far_side = yield from _build_bfs_tree(maze, maze.targets, lambda cell: distances[cell] > depth)
    yield from _close_passages_bypassing_door(maze, region, far_side, door)
    neighbors = (
        door + offset for offset in build_offsets_by_side_mask(maze.width)[maze.open_sides[door]]
    )
    predecessors = [cell for cell in neighbors if distances[cell] == depth - 1]
    near_side = yield from _build_bfs_tree(
        maze, predecessors, lambda cell: cell != door and region.is_reached(cell)
    )
    key = door
    max_detour = 0
    for count, cell in enumerate(region.cells, 1):
        if near_side.is_reached(cell):
            detour = distances[cell] + near_side.distances[cell] + 1 - depth
            if detour > max_detour and cell != maze.exit:
                key = cell
                max_detour = detour
        elif maze.is_tiled and cell != door and not far_side.is_reached(cell) and maze.costs[cell]:
            yield SET_SOLID, cell, cell, NO_MARK  # disconnected by `_close_passages_bypassing_door`
        if count % BFS_CELLS_PER_STEP == 0:
            yield create_clear_mark_step(door)
    if not max_detour or (maze.exit is not None and not maze.costs[maze.exit]):
        return None
    maze.key_door_pairs += (KeyDoorPair(key, door),)
    return (yield from _build_bfs_tree(maze, [door], far_side.is_reached))


def _close_passages_bypassing_door(
    maze: Maze, region: BfsTree, far_side: BfsTree, door: Cell
) -> BuildPhase[None]:
    """Close every passage into `far_side` but `door`. All start at the depth of `door`."""
    offsets = build_offsets_by_side_mask(maze.width)
    for cell in _get_cells_at_depth(region, region.distances[door]):
        far_neighbors = [
            cell + offset
            for offset in offsets[maze.open_sides[cell]]
            if far_side.is_reached(cell + offset)
        ]
        if cell == door or not far_neighbors:
            continue
        if maze.is_tiled:
            yield SET_SOLID, cell, cell, NO_MARK
        else:
            for neighbor in far_neighbors:
                yield ADD_WALL, neighbor, cell, NO_MARK


def _get_cells_at_depth(region: BfsTree, depth: int) -> array[int]:
    get_distance = region.distances.__getitem__
    start_index = bisect_left(region.cells, depth, key=get_distance)
    return region.cells[start_index : bisect_right(region.cells, depth, key=get_distance)]


def _reconstruct_path_from_bfs_root(
    maze: Maze, region: BfsTree, cell: Cell
) -> BuildPhase[list[Cell]]:
    """Return a shortest path from the root of `region` to `cell`."""
    offsets = build_offsets_by_side_mask(maze.width)
    distances = region.distances
    path = [cell]
    for depth in reversed(range(distances[cell])):
        cell += next(
            offset for offset in offsets[maze.open_sides[cell]] if distances[cell + offset] == depth
        )
        path.append(cell)
        if len(path) % BFS_CELLS_PER_STEP == 0:
            yield create_clear_mark_step(cell)
    return path[::-1]


def _build_bfs_tree(
    maze: Maze, origins: Sequence[Cell], can_enter: Callable[[Cell], bool]
) -> BuildPhase[BfsTree]:
    """Search from `origins` through the cells that satisfy `can_enter`.

    No solver is used: its order may change in a later release, and a share code's maze may not.
    """
    offsets = build_offsets_by_side_mask(maze.width)
    open_sides = maze.open_sides
    distances = yield from allocate_array_incrementally(len(maze), UNREACHED)
    cells = array("i", origins)
    for cell in origins:
        distances[cell] = 0
    for count, cell in enumerate(cells, 1):
        for offset in offsets[open_sides[cell]]:
            if distances[cell + offset] == UNREACHED and can_enter(cell + offset):
                distances[cell + offset] = distances[cell] + 1
                cells.append(cell + offset)
        if count % BFS_CELLS_PER_STEP == 0:
            yield create_clear_mark_step(cell)
    return BfsTree(cells, distances)
