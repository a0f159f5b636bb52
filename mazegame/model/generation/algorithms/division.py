"""Recursive division: splits each rectangular region with a wall that has one gap."""

from math import floor

from mazegame.model.generation.generator import ADD_WALL, BuildSteps, MazeGenerator, RandomFunction
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import Maze


def generate_recursive_division_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    row_stride = maze.width
    regions = [(0, maze.width, maze.height)]  # top left cell, width, height
    while regions:
        top_left, width, height = regions.pop()
        if width > height or (width == height and random() < 0.5):
            split_offset = 1 + floor(random() * (width - 1))
            cell = top_left + split_offset
            length = height
            wall_stride = row_stride
            neighbor_offset = 1
            if width - split_offset > 1:
                regions.append((cell, width - split_offset, height))
            if split_offset > 1:
                regions.append((top_left, split_offset, height))
        else:
            split_offset = 1 + floor(random() * (height - 1))
            cell = top_left + split_offset * row_stride
            length = width
            wall_stride = 1
            neighbor_offset = row_stride
            if height - split_offset > 1:
                regions.append((cell, width, height - split_offset))
            if split_offset > 1:
                regions.append((top_left, width, split_offset))
        gap_cell = cell + floor(random() * length) * wall_stride
        end_cell = cell + length * wall_stride
        while cell < end_cell:
            if cell != gap_cell:
                yield ADD_WALL, cell, cell - neighbor_offset, NO_MARK
            cell += wall_stride


DIVISION = MazeGenerator(
    generate_recursive_division_steps,
    "Splits the space with a wall that has one door, then splits each half the same way.",
    starts_open=True,
    shape_limitation="divides rectangles",
)
