"""The recursive backtracker: a randomized depth-first search, with an explicit stack."""

from array import array
from math import floor

from mazegame.model.generation.generator import (
    CARVE,
    PERMUTATION_COUNT,
    SET_MARK,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    build_neighbor_permutations,
    choose_random_floor_cell,
)
from mazegame.model.grid.marks import NO_MARK, PATH
from mazegame.model.grid.maze import NO_CELL, Maze


def generate_backtracker_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    open_sides = maze.open_sides
    cell = choose_random_floor_cell(maze, random)
    stack = array("i", [NO_CELL])
    yield SET_MARK, cell, NO_CELL, PATH
    while cell != NO_CELL:
        for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
            if not open_sides[cell + offset]:
                stack.append(cell)
                yield CARVE, cell + offset, cell, PATH
                cell += offset
                break
        else:
            yield SET_MARK, cell, NO_CELL, NO_MARK
            cell = stack.pop()


BACKTRACKER = MazeGenerator(
    generate_backtracker_steps,
    "A random depth-first search, which backtracks at dead ends. Long winding passages.",
)
