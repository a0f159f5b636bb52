"""The decisions on a maze's shortest path, which measure its difficulty."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, LevelOptions, Maze, build_offsets_by_side_mask
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.problem import create_maze_problem

MAX_TRIVIAL_BRANCH_DEPTH = 4


class PathMetrics(NamedTuple):
    decision_count: int
    step_count: int


def measure_shortest_path_job(maze: Maze) -> Job[PathMetrics | None]:
    """Return the metrics of a path with the fewest steps to a target, or None if there is none.

    The path obeys doors and the Minotaur. It ends at the target even if the goal is to escape.
    """
    maze = maze.shallow_copy()
    maze.level_options = LevelOptions()
    path = (yield from solve_job(SOLVERS["bfs"], create_maze_problem(maze))).path
    if not path:
        return None
    return PathMetrics((yield from count_deep_branch_junctions_job(maze, path)), len(path) - 1)


def count_deep_branch_junctions_job(maze: Maze, path: Sequence[Cell]) -> Job[int]:
    """Return how many cells of `path`, except the last, have a non-trivial side branch.

    Such a branch reaches a cell more than `MAX_TRIVIAL_BRANCH_DEPTH` steps from `path`. With loops,
    that cell belongs to each of the nearest cells of `path`. Branches do not follow portals.
    """
    offsets = build_offsets_by_side_mask(maze.width)
    open_sides = maze.open_sides

    def find_neighbors_job(cells: set[Cell]) -> Job[set[Cell]]:
        neighbors = set()
        for count, cell in enumerate(cells, 1):
            for offset in offsets[open_sides[cell]]:
                neighbors.add(cell + offset)
            if count % STEPS_PER_YIELD == 0:
                yield 1
        return neighbors

    layers = [set(path)]  # indexed by the distance from `path`
    for _ in range(MAX_TRIVIAL_BRANCH_DEPTH + 1):
        layers.append((yield from find_neighbors_job(layers[-1])).difference(*layers[-2:]))
    branch_cells = layers.pop()
    for layer in reversed(layers):
        branch_cells = layer & (yield from find_neighbors_job(branch_cells))
    return len(branch_cells - {path[-1]})
