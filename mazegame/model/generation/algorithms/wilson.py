"""Wilson's algorithm: a uniform spanning tree from loop-erased random walks."""

from math import floor

from mazegame.model.generation.generator import (
    CARVE,
    PERMUTATION_COUNT,
    SET_MARK,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    build_neighbor_permutations,
    find_next_floor_cell,
)
from mazegame.model.grid.marks import FRONTIER, NO_MARK, PATH
from mazegame.model.grid.maze import FLOOR, NO_CELL, Maze

# Plain ints: the hot loop keeps them in a bytearray, which starts as a copy of the costs.
UNVISITED = FLOOR
ON_WALK = FLOOR + 1
IN_TREE = FLOOR + 2


def generate_wilson_maze_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    first_offsets = [[offsets[0] for offsets in row if offsets] for row in permutations]
    states = maze.costs[:]
    # Any root gives a uniform maze, and a random walk reaches the center soonest.
    root = find_next_floor_cell(maze, maze.height // 2 * maze.width + maze.width // 2)
    states[root] = IN_TREE
    yield SET_MARK, root, NO_CELL, FRONTIER
    cell = 0
    while (cell := states.find(UNVISITED, cell)) >= 0:
        walk_start = cell
        walk = []
        previous_cell = NO_CELL
        while (state := states[cell]) != IN_TREE:
            if state == UNVISITED:
                states[cell] = ON_WALK
                walk.append(cell)
                yield SET_MARK, cell, previous_cell, PATH
            else:
                while (erased_cell := walk.pop()) != cell:
                    states[erased_cell] = UNVISITED
                    yield SET_MARK, erased_cell, NO_CELL, NO_MARK
                walk.append(cell)
            previous_cell = cell
            cell += first_offsets[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]
        for previous_cell in reversed(walk):
            states[previous_cell] = IN_TREE
            yield CARVE, previous_cell, cell, NO_MARK
            cell = previous_cell
        cell = walk_start
    yield SET_MARK, root, NO_CELL, NO_MARK


WILSON = MazeGenerator(
    generate_wilson_maze_steps,
    "Loop-erased random walks, each ending at the maze. Every maze is equally likely.",
)
