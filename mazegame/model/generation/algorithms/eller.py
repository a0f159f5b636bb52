"""Eller's algorithm: builds one row at a time, keeping only that row's disjoint sets."""

from math import floor

from mazegame.model.generation.generator import CARVE, BuildSteps, MazeGenerator, RandomFunction
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import Maze

JOIN_PROBABILITY = 0.5
EXTRA_DOWN_PROBABILITY = 0.3


def generate_eller_maze_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    width = maze.width
    sets = [[column] for column in range(width)]  # for each column, the columns connected to it
    for row_start in range(0, len(maze), width):
        is_last_row = row_start + width == len(maze)
        for column in range(width - 1):
            larger = sets[column]
            smaller = sets[column + 1]
            if larger is not smaller and (is_last_row or random() < JOIN_PROBABILITY):
                if len(larger) < len(smaller):
                    larger, smaller = smaller, larger
                larger += smaller
                for member in smaller:
                    sets[member] = larger
                yield CARVE, row_start + column + 1, row_start + column, NO_MARK
        if is_last_row:
            return
        next_sets = [[column] for column in range(width)]
        for column, members in enumerate(sets):
            if members[0] == column:
                required_column = members[floor(random() * len(members))]
                down_columns = [
                    member
                    for member in members
                    if member == required_column or random() < EXTRA_DOWN_PROBABILITY
                ]
                for member in down_columns:
                    next_sets[member] = down_columns
                    yield CARVE, row_start + width + member, row_start + member, NO_MARK
        sets = next_sets


ELLER = MazeGenerator(
    generate_eller_maze_steps,
    "Builds one row at a time. Every connected set has at least one passage down.",
    shape_limitation="builds whole rows",
)
