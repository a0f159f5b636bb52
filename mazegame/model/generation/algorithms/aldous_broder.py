"""Aldous-Broder: a uniform spanning tree from one random walk, which must visit every cell."""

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
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import FLOOR, NO_CELL, Maze


def generate_aldous_broder_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    open_sides = maze.open_sides
    cell = choose_random_floor_cell(maze, random)
    unvisited_count = maze.costs.count(FLOOR) - 1
    while unvisited_count:
        previous_cell = cell
        cell += permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)][0]
        if open_sides[cell]:
            yield SET_MARK, cell, NO_CELL, NO_MARK
        else:
            unvisited_count -= 1
            yield CARVE, cell, previous_cell, NO_MARK


ALDOUS_BRODER = MazeGenerator(
    generate_aldous_broder_steps,
    "A random walk that carves on each first visit. Every maze is equally likely, but slow.",
    is_slow=True,
)
