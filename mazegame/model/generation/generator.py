"""The generator interface, its build steps, and the helpers that generators share."""

from array import array
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache
from itertools import permutations
from math import floor
from typing import NamedTuple, NewType

from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import (
    FLOOR,
    NO_CELL,
    SOLID,
    Cell,
    Maze,
    build_offsets_by_side_mask,
    compute_in_bounds_side_masks,
)

BuildEvent = NewType("BuildEvent", int)

# An event, its cell, the source cell, and the mark for the cell.
type BuildStep = tuple[BuildEvent, Cell, Cell, int]
type BuildSteps = Iterator[BuildStep]
type BuildPhase[T] = Generator[BuildStep, None, T]  # a part of a build that returns a result

# Plain ints, since `MazeBuilder.apply_steps` compares them for every step.
CARVE = BuildEvent(0)  # open the wall between the two cells
ADD_WALL = BuildEvent(1)
SET_SOLID = BuildEvent(2)
ADD_MUD = BuildEvent(3)
SET_MARK = BuildEvent(4)  # changes nothing but the mark
CLEAR_SOLID = BuildEvent(5)
REMOVE_MUD = BuildEvent(6)

INVERSE_EVENTS = {
    CARVE: ADD_WALL,
    ADD_WALL: CARVE,
    SET_SOLID: CLEAR_SOLID,
    CLEAR_SOLID: SET_SOLID,
    ADD_MUD: REMOVE_MUD,
    REMOVE_MUD: ADD_MUD,
    SET_MARK: SET_MARK,
}


def create_clear_mark_step(cell: Cell) -> BuildStep:
    """Return a step that only clears the mark of `cell`, so that the caller can pause."""
    return SET_MARK, cell, NO_CELL, NO_MARK


# `Random.random`, the only method whose sequence Python promises never to change.
type RandomFunction = Callable[[], float]

type PermutationTable = list[list[tuple[int, ...]]]

PERMUTATION_COUNT = 24  # of four directions; those of three and of two divide it evenly
ARRAY_ITEMS_PER_STEP = 2048


class MazeGenerator(NamedTuple):
    """A generation algorithm. `generate_steps` yields changes, but does not apply them."""

    generate_steps: Callable[[Maze, RandomFunction], BuildSteps]
    summary: str
    starts_open: bool = False
    is_tiled: bool = False
    is_slow: bool = False
    shape_limitation: str = ""  # why it cannot fill a shape, as a predicate of its name


def compute_connectable_sides(maze: Maze) -> bytearray:
    """Return, for each cell, the sides on which it may be connected to a neighbor.

    This is the generators' only view of the grid. Solid cells, such as those outside a shape, have
    no neighbors and are nobody's neighbor.
    """
    if SOLID not in maze.costs:
        return compute_in_bounds_side_masks(maze.width, maze.height)
    open_field = maze.shallow_copy()
    open_field.connect_floor_cells()
    return open_field.open_sides


class NeighborPermutations(NamedTuple):
    """Tables that shuffle a cell's neighbors with one random number.

    `permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]` holds the offsets from
    `cell` to its neighbors, in random order.
    """

    neighbor_sides: bytearray
    permutations: PermutationTable


def build_neighbor_permutations(maze: Maze) -> NeighborPermutations:
    return NeighborPermutations(
        compute_connectable_sides(maze), _build_permutation_table(maze.width)
    )


@lru_cache(maxsize=8)
def _build_permutation_table(width: int) -> PermutationTable:
    rows = [list(permutations(offsets)) for offsets in build_offsets_by_side_mask(width)]
    return [row * (PERMUTATION_COUNT // len(row)) for row in rows]


def find_next_floor_cell(maze: Maze, first_cell: Cell) -> Cell:
    """Return the first plain floor cell from `first_cell` on, wrapping around at the end."""
    cell = maze.costs.find(FLOOR, first_cell)
    return cell if cell >= 0 else maze.costs.find(FLOOR)


def choose_random_floor_cell(maze: Maze, random: RandomFunction) -> Cell:
    return find_next_floor_cell(maze, floor(random() * len(maze)))


def allocate_array_incrementally(length: int, value: int) -> BuildPhase[array[int]]:
    """Return `length` copies of `value`, yielding between chunks so that no step takes long."""
    chunk_count, remainder = divmod(length, ARRAY_ITEMS_PER_STEP)
    items = array("i", [value]) * remainder
    chunk = array("i", [value]) * ARRAY_ITEMS_PER_STEP
    for _ in range(chunk_count):
        items += chunk
        yield create_clear_mark_step(0)
    return items
