"""Hunt-and-kill: a random walk that, at a dead end, scans for an uncarved cell to resume from."""

from collections.abc import Iterator
from math import floor

from mazegame.model.generation.generator import (
    CARVE,
    PERMUTATION_COUNT,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    build_neighbor_permutations,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import FLOOR, NO_CELL, Cell, Maze, build_offsets_by_side_mask


def generate_hunt_and_kill_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    open_sides = maze.open_sides
    cell = maze.costs.find(FLOOR)
    hunted_cells = _iter_uncarved_frontier_cells(maze, neighbor_sides)
    while True:
        for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
            if not open_sides[cell + offset]:
                yield CARVE, cell + offset, cell, NO_MARK
                cell += offset
                break
        else:
            cell = next(hunted_cells, NO_CELL)
            if cell == NO_CELL:
                return
            for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
                if open_sides[cell + offset]:
                    yield CARVE, cell, cell + offset, NO_MARK
                    break


def _iter_uncarved_frontier_cells(maze: Maze, neighbor_sides: bytearray) -> Iterator[Cell]:
    """Yield, in row-major order, each cell that is uncarved but has a carved neighbor.

    A hunt resumes where the previous one ended. A rectangle takes one pass; a shape takes more if
    it has parts that are reached only from below or from the right.
    """
    open_sides = maze.open_sides
    offsets = build_offsets_by_side_mask(maze.width)
    needs_pass = True
    while needs_pass:
        needs_pass = False
        cell = 0
        while cell >= 0 and (cell := open_sides.find(0, cell)) >= 0:
            if not neighbor_sides[cell]:
                cell = maze.costs.find(FLOOR, cell)
                continue
            for offset in offsets[neighbor_sides[cell]]:
                if open_sides[cell + offset]:
                    yield cell
                    break
            else:
                needs_pass = True
            cell += 1


HUNT_AND_KILL = MazeGenerator(
    generate_hunt_and_kill_steps,
    "A random walk to a dead end, then a scan from the top for an unvisited cell.",
)
