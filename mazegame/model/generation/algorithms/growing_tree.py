"""Growing tree: extends the newest cell as the backtracker does, or a random one as Prim's does."""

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
from mazegame.model.grid.marks import FRONTIER, NO_MARK
from mazegame.model.grid.maze import NO_CELL, Maze

NEWEST_CELL_PROBABILITY = 0.75


def generate_growing_tree_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    open_sides = maze.open_sides
    # Removal from the middle of one list would be quadratic, so the active cells are listed
    # twice, and each list lazily removes a cell that has no unvisited neighbor.
    stack = array("i", [choose_random_floor_cell(maze, random)])
    active_cells = pool = stack[:]
    while active_cells:
        index = -1 if active_cells is stack else floor(random() * len(active_cells))
        cell = active_cells[index]
        for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
            if not open_sides[cell + offset]:
                stack.append(cell + offset)
                pool.append(cell + offset)
                yield CARVE, cell + offset, cell, FRONTIER
                active_cells = stack if random() < NEWEST_CELL_PROBABILITY else pool
                break
        else:
            active_cells[index] = active_cells[-1]
            active_cells.pop()
            yield SET_MARK, cell, NO_CELL, NO_MARK


GROWING_TREE = MazeGenerator(
    generate_growing_tree_steps,
    "Grows from its newest cell three times in four, and otherwise from a random one.",
)
