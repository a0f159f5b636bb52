"""Compute a maze's statistics and its distance map."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mazegame.model.grid.layers import make_byte_translation_table
from mazegame.model.grid.marks import DISTANCE_BAND_COUNT
from mazegame.model.grid.maze import FLOOR, SOLID, Cell, LevelOptions, Maze
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.search.bfs_tree import BfsTree
from mazegame.model.search.graph import Node
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import create_maze_problem


class DistanceMap(NamedTuple):
    bands: bytearray  # 1 (near) to DISTANCE_BAND_COUNT (far); 0 for an unreachable cell
    distances: Sequence[int]
    max_distance: int


def compute_distance_map_job(maze: Maze, start: Cell) -> Job[DistanceMap]:
    """Compute each cell's distance in steps from `start`."""
    cells = array("i")
    layer_starts = array("i")
    for layer in BfsTree(GridGraph(maze)).iter_layers(start):
        layer_starts.append(len(cells))
        cells.extend(layer)
        if len(cells) % STEPS_PER_YIELD < len(layer):
            yield len(cells) / len(maze) / 2
    layer_count = len(layer_starts)
    layer_starts.append(len(cells))
    bands = bytearray(len(maze))
    distances = array("i", [0]) * len(maze)
    for distance in range(layer_count):
        first = layer_starts[distance]
        end = layer_starts[distance + 1]
        band = 1 + distance * DISTANCE_BAND_COUNT // layer_count
        for cell in cells[first:end]:
            bands[cell] = band
            distances[cell] = distance
        if end % STEPS_PER_YIELD < end - first:
            yield (1 + end / len(cells)) / 2
    return DistanceMap(bands, distances, layer_count - 1)


IS_SOLID_TABLE = make_byte_translation_table(lambda cost: cost == SOLID)
OPEN_SIDE_COUNT_TABLE = make_byte_translation_table(int.bit_count)


class MazeStatistics(NamedTuple):
    width: int
    height: int
    dead_ends: int
    junctions: int
    loops: int
    mud: int
    portals: int
    fewest_steps: int | None
    shortest_routes: int
    unreachable: int


class _ShortestPaths(NamedTuple):
    step_count: int | None  # None if there is no path
    path_count: int


def compute_statistics_job(
    maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> Job[MazeStatistics]:
    degrees = maze.open_sides.translate(OPEN_SIDE_COUNT_TABLE)
    passage_count = sum(degree * degrees.count(degree) for degree in range(1, 5)) // 2
    floor_count = len(maze) - maze.costs.count(SOLID)
    component_count = yield from _count_components_job(maze)
    is_connected = component_count == 1 and not maze.key_door_pairs
    reachable_count = floor_count if is_connected else (yield from _count_reachable_cells_job(maze))
    fewest_steps, shortest_routes = yield from _measure_shortest_paths_job(maze, options)
    return MazeStatistics(
        maze.width,
        maze.height,
        dead_ends=degrees.count(1),
        junctions=degrees.count(3) + degrees.count(4),
        loops=passage_count - floor_count + component_count,  # edges outside a spanning forest
        mud=floor_count - maze.costs.count(FLOOR),
        portals=len(maze.portals),
        fewest_steps=fewest_steps,
        shortest_routes=shortest_routes,
        unreachable=floor_count - reachable_count,
    )


def _count_components_job(maze: Maze) -> Job[int]:
    tree = BfsTree(GridGraph(maze, edge_masks=maze.open_sides))
    reached = maze.costs.translate(IS_SOLID_TABLE)
    component_count = cell = processed_count = 0
    while (cell := reached.find(0, cell)) >= 0:
        component_count += 1
        for batch in tree.iter_batches(cell):
            for reached_cell in batch:
                reached[reached_cell] = True
            processed_count += len(batch)
            if processed_count % STEPS_PER_YIELD < len(batch):
                yield processed_count / len(maze) / 2
    return component_count


def _count_reachable_cells_job(maze: Maze) -> Job[int]:
    """Count the cells reachable through passages, portals, and doors whose key is reachable."""
    relaxed_maze = maze.copy()
    relaxed_maze.level_options = LevelOptions()
    relaxed_maze.minotaur = None
    relaxed_maze.targets = ()
    graph, start, _ = create_maze_problem(relaxed_maze)
    is_reached = bytearray(len(maze))
    processed_count = 0
    for batch in BfsTree(graph).iter_batches(start):
        for cell in graph.nodes_to_cells(batch):
            is_reached[cell] = True
        processed_count += len(batch)
        if processed_count % STEPS_PER_YIELD < len(batch):
            yield 0.5
    return is_reached.count(True)


def _measure_shortest_paths_job(maze: Maze, options: SearchOptions) -> Job[_ShortestPaths]:
    """Count the paths to each node as the sum of those to its predecessors, layer by layer."""
    graph, start, targets = create_maze_problem(maze, options)
    path_counts: dict[Node, int] = {start: 1}
    processed_count = 0
    for steps, layer in enumerate(BfsTree(graph).iter_layers(start)):
        next_path_counts: dict[Node, int] = defaultdict(int)
        for node in layer:
            if node in targets:
                path_count = sum(path_counts[node] for node in layer if node in targets)
                return _ShortestPaths(steps, path_count)
            for neighbor in graph.get_neighbors(node):
                next_path_counts[neighbor] += path_counts[node]
        path_counts = next_path_counts
        processed_count += len(layer)
        if processed_count % STEPS_PER_YIELD < len(layer):
            yield min(1, 0.5 + processed_count / len(maze) / 2)
    return _ShortestPaths(None, 0)
