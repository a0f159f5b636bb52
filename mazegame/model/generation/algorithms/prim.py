"""Prim's algorithm on cells: joins a random frontier cell to the tree."""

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

# Plain ints: the hot loop keeps them in a bytearray.
UNVISITED = 0
IN_FRONTIER = 1
IN_TREE = 2


def generate_prim_maze_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    states = bytearray(len(maze))
    frontier = [choose_random_floor_cell(maze, random)]
    while frontier:
        index = floor(random() * len(frontier))
        cell = frontier[index]
        frontier[index] = frontier[-1]
        frontier.pop()
        states[cell] = IN_TREE
        is_joined = False
        for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
            neighbor = cell + offset
            state = states[neighbor]
            if state == UNVISITED:
                states[neighbor] = IN_FRONTIER
                frontier.append(neighbor)
                yield SET_MARK, neighbor, NO_CELL, FRONTIER
            elif state == IN_TREE and not is_joined:
                is_joined = True
                yield CARVE, cell, neighbor, NO_MARK


PRIM = MazeGenerator(
    generate_prim_maze_steps,
    "Joins a random frontier cell to the maze. Many short dead ends.",
)
