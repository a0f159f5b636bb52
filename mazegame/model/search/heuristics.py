"""Estimate the remaining cost from the row and column distances to the target."""

from collections.abc import Callable, Collection
from math import hypot, sqrt
from operator import add

from mazegame.model.grid.maze import Cell, Maze

type NodeHeuristic = Callable[[int], float]
type DistanceMetric = Callable[[int, int], float]

# Rounded up to 32 binary places, so that sums are exact and paths of equal cost tie.
DIAGONAL_COST = (int(sqrt(2) * 2**32) + 1) / 2**32
# With more targets, measuring to each would take longer than the search that it saves.
MAX_INDIVIDUAL_TARGETS = 32


def _compute_octile_distance(rows: int, columns: int) -> float:
    if rows > columns:
        return rows + (DIAGONAL_COST - 1) * columns
    return columns + (DIAGONAL_COST - 1) * rows


HEURISTICS: dict[str, DistanceMetric] = {
    "manhattan": add,
    "octile": _compute_octile_distance,
    "euclidean": hypot,
    "chebyshev": max,
    "zero": lambda rows, columns: 0,
}


def create_grid_heuristic(maze: Maze, targets: Collection[Cell], name: str) -> NodeHeuristic:
    """Return h for the metric `name`: the distance to the nearest target, portals included."""
    metric = HEURISTICS[name]
    if 1 < len(targets) <= MAX_INDIVIDUAL_TARGETS:
        direct_heuristic = _combine_by_minimum(
            [_create_bounding_box_heuristic(maze, [target], metric) for target in targets]
        )
    else:
        direct_heuristic = _create_bounding_box_heuristic(maze, targets, metric)
    if not maze.portals or name == "zero":
        return direct_heuristic
    return _create_portal_heuristic(maze, direct_heuristic, metric)


def _combine_by_minimum(heuristics: list[NodeHeuristic]) -> NodeHeuristic:
    return lambda cell: min([estimate_cost(cell) for estimate_cost in heuristics])


def _create_bounding_box_heuristic(
    maze: Maze, cells: Collection[Cell], metric: DistanceMetric
) -> NodeHeuristic:
    """Return a function from a cell to its distance from the bounding box of `cells`."""
    width = maze.width
    row_distances = _list_distances_to_index_range(
        maze.height, min(cells) // width, max(cells) // width
    )
    columns = {cell % width for cell in cells}
    column_distances = _list_distances_to_index_range(width, min(columns), max(columns))
    if metric is add:  # Optimization: the default metric is inlined.
        return lambda cell: row_distances[cell // width] + column_distances[cell % width]
    return lambda cell: metric(row_distances[cell // width], column_distances[cell % width])


def _list_distances_to_index_range(length: int, first: int, last: int) -> list[int]:
    """Return the distance of each index below `length` from the range `first` to `last`."""
    return [*range(first, 0, -1), *[0] * (last - first + 1), *range(1, length - last)]


def _create_portal_heuristic(
    maze: Maze, direct_heuristic: NodeHeuristic, metric: DistanceMetric
) -> NodeHeuristic:
    """Return the minimum of `direct_heuristic` and the estimate through each portal."""
    entrance_heuristics = {
        entrance: _create_bounding_box_heuristic(maze, [entrance], metric)
        for entrance in maze.portals
    }
    remaining_costs = {
        entrance: 1 + direct_heuristic(destination)
        for entrance, destination in maze.portals.items()
    }

    def estimate_cost(cell: Cell) -> float:
        return min(
            direct_heuristic(cell),
            *(
                entrance_heuristics[entrance](cell) + remaining_cost
                for entrance, remaining_cost in remaining_costs.items()
            ),
        )

    for _ in remaining_costs:  # a path may chain all the portals
        for entrance, destination in maze.portals.items():
            remaining_costs[entrance] = 1 + estimate_cost(destination)
    return estimate_cost
