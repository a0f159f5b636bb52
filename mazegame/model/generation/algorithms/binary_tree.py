"""Binary tree: each cell opens up or left, so the top row and left column are corridors."""

from mazegame.model.generation.generator import CARVE, BuildSteps, MazeGenerator, RandomFunction
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import Maze


def generate_binary_tree_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    width = maze.width
    for cell in range(1, len(maze)):
        opens_left = cell < width or (cell % width > 0 and random() < 0.5)
        yield CARVE, cell, cell - (1 if opens_left else width), NO_MARK


BINARY_TREE = MazeGenerator(
    generate_binary_tree_steps,
    "Each cell opens up or left, at random. A diagonal bias.",
    shape_limitation="needs a cell above or to the left of every other",
)
