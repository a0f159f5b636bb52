"""Kruskal's algorithm: opens the walls in random order, unless that would create a cycle."""

from math import floor

from mazegame.model.generation.generator import (
    CARVE,
    SET_MARK,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    allocate_array_incrementally,
    compute_connectable_sides,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import DOWN, NO_CELL, RIGHT, Maze


def generate_kruskal_maze_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    width = maze.width
    neighbor_sides = compute_connectable_sides(maze)
    # A union-find forest. A root holds its tree's size, negated.
    parents = yield from allocate_array_incrementally(len(maze), -1)
    # Wall 2n is right of cell n, and 2n + 1 is below it. The Fisher-Yates shuffle is lazy,
    # with 0 for an index that was never swapped, so that a large maze starts without a delay.
    swapped_walls = yield from allocate_array_incrementally(2 * len(maze), 0)
    for last_index in reversed(range(len(swapped_walls))):
        index = floor(random() * (last_index + 1))
        wall = swapped_walls[index] or index
        swapped_walls[index] = swapped_walls[last_index] or last_index
        cell = wall // 2
        is_below = wall % 2
        if not neighbor_sides[cell] & (DOWN if is_below else RIGHT):
            continue
        neighbor = cell + (width if is_below else 1)
        root = cell
        other_root = neighbor
        while (parent := parents[root]) >= 0:
            root = parent
        while (parent := parents[other_root]) >= 0:
            other_root = parent
        if root == other_root:
            yield SET_MARK, cell, NO_CELL, NO_MARK
            continue
        if parents[root] > parents[other_root]:
            root, other_root = other_root, root
        parents[root] += parents[other_root]
        parents[other_root] = root
        yield CARVE, neighbor, cell, NO_MARK


KRUSKAL = MazeGenerator(
    generate_kruskal_maze_steps,
    "Takes the walls in random order, and opens each one between two disjoint sets.",
)
