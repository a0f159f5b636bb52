"""Sidewinder: splits each row into runs, and opens one cell of each run upwards."""

from mazegame.model.generation.generator import CARVE, BuildSteps, MazeGenerator, RandomFunction
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import Maze


def generate_sidewinder_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    width = maze.width
    for cell in range(1, width):
        yield CARVE, cell, cell - 1, NO_MARK
    for row_start in range(width, len(maze), width):
        up_cell = row_start
        run_length = 1
        for cell in range(row_start + 1, row_start + width):
            sample = random()
            if sample < 0.5:
                yield CARVE, cell, cell - 1, NO_MARK
                run_length += 1
                # Reservoir sampling of the cell that opens up, reusing the same random number.
                if sample * run_length < 0.5:
                    up_cell = cell
            else:
                yield CARVE, up_cell, up_cell - width, NO_MARK
                up_cell = cell
                run_length = 1
        yield CARVE, up_cell, up_cell - width, NO_MARK


SIDEWINDER = MazeGenerator(
    generate_sidewinder_steps,
    "Carves runs from left to right, and opens one door upwards from each run.",
    shape_limitation="builds whole rows",
)
