"""Benchmarks of the library's searches against other libraries."""

import gc
from contextlib import contextmanager
from functools import partial
from itertools import product
from random import Random

import networkx
import numpy
import pyastar2d
import tcod.path

import mazegame
from tests.benchmarks.timing import (
    format_max_ratio,
    format_milliseconds,
    format_min_ratio,
    format_number,
    generate_seed,
    measure_cpu_seconds,
    measure_interleaved,
)


@contextmanager
def freeze_gc():
    """Exclude existing objects from collection, or networkx's time would include its graph's."""
    gc.freeze()
    yield
    gc.unfreeze()


def build_adjacency(maze):
    cells = product(range(maze.height), range(maze.width))
    return {
        cell: {neighbor: maze.cost(neighbor) for neighbor in maze.neighbors(cell)} for cell in cells
    }


def build_networkx_graph(costs):
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(
        (source, destination, costs[source][destination])
        for source in costs
        for destination in costs[source]
    )
    return graph


def find_networkx_bfs_path(graph, start, target):
    """Search from `start` only; `networkx.shortest_path` is bidirectional."""
    parents = {}
    for cell, parent in networkx.bfs_predecessors(graph, start):
        parents[cell] = parent
        if cell == target:
            break
    path = [target]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path[::-1]


def compute_manhattan_distance(source, destination):
    return abs(source[0] - destination[0]) + abs(source[1] - destination[1])


NETWORKX_SEARCHES = {
    "bfs": find_networkx_bfs_path,
    "dijkstra": networkx.dijkstra_path,
    "astar": partial(networkx.astar_path, heuristic=compute_manhattan_distance),
}
MAZE_CASES = {
    "300x300": (300, 2, {}),
    "300x300 prim": (300, 2, {"generator": "prim"}),
    "300x300 kruskal": (300, 2.5, {"generator": "kruskal"}),
    "300x300, loops and mud": (300, 2, {"loops": 30, "mud": 20}),
    "20x20": (20, 2, {}),
}


def benchmark_solvers():
    """Compare searches from corner to corner, summed over several mazes."""
    yield "Times as fast as networkx", "Goal", *(f"`{name}`" for name in NETWORKX_SEARCHES)
    for label, (side, goal, options) in MAZE_CASES.items():
        native_seconds = dict.fromkeys(NETWORKX_SEARCHES, 0)
        peer_seconds = dict.fromkeys(NETWORKX_SEARCHES, 0)
        for _ in range(3 if side > 30 else 20):
            maze = mazegame.generate(side, side, seed=generate_seed(), **options)
            graph = build_networkx_graph(build_adjacency(maze))
            endpoints = ((0, 0), (side - 1, side - 1))
            with freeze_gc():
                for name, search in NETWORKX_SEARCHES.items():
                    native_sample, peer_sample = measure_interleaved(
                        5,
                        partial(
                            measure_cpu_seconds, mazegame.find_path, maze, *endpoints, solver=name
                        ),
                        partial(measure_cpu_seconds, search, graph, *endpoints),
                    )
                    native_seconds[name] += native_sample
                    peer_seconds[name] += peer_sample
        yield (
            label,
            f"{goal}x",
            *(
                format_min_ratio(goal, peer_seconds[name] / native_seconds[name])
                for name in NETWORKX_SEARCHES
            ),
        )


def iter_graph_forms():
    """Yield a 200x200 grid in each form: its label, its goal, the form, and networkx's graph."""
    random = Random(generate_seed())
    grid = networkx.grid_2d_graph(200, 200)
    costs = {node: {neighbor: random.randint(1, 9) for neighbor in grid[node]} for node in grid}
    graph = build_networkx_graph(costs)
    yield "Dict of lists", 2, networkx.to_dict_of_lists(grid), grid
    yield "Dict of dicts", 1.5, costs, graph
    yield "Dict of sets", 1, {node: set(grid[node]) for node in grid}, grid
    yield "Dict of (node, cost) lists", 1, {node: [*costs[node].items()] for node in grid}, graph
    yield "`networkx.to_dict_of_dicts`", 1, networkx.to_dict_of_dicts(graph), graph
    yield "networkx graph", 1.2, graph, graph
    yield "networkx graph, no weights", 1.2, grid, grid
    multigraph = networkx.MultiDiGraph(graph)
    yield "networkx multigraph", 1, multigraph, multigraph
    numpy_costs = {
        node: {neighbor: numpy.float64(cost) for neighbor, cost in row.items()}
        for node, row in costs.items()
    }
    yield "Dict of dicts, NumPy costs", 1, numpy_costs, build_networkx_graph(numpy_costs)


def benchmark_graphs():
    """Compare `find_path` with networkx's Dijkstra, which always runs from corner to corner."""
    yield (
        "`find_path` in 40,000 nodes",
        "Corner to corner",
        "Goal",
        "Times as fast as networkx",
        "To a nearby node (goal 0.1x networkx's time)",
    )
    for label, goal, form, graph in iter_graph_forms():
        with freeze_gc():
            nearby_seconds, native_seconds, peer_seconds = measure_interleaved(
                7,
                partial(measure_cpu_seconds, mazegame.find_path, form, (100, 100), (101, 101)),
                partial(measure_cpu_seconds, mazegame.find_path, form, (0, 0), (199, 199)),
                partial(measure_cpu_seconds, networkx.dijkstra_path, graph, (0, 0), (199, 199)),
            )
        yield (
            label,
            format_milliseconds(native_seconds),
            f"{goal}x",
            format_min_ratio(goal, peer_seconds / native_seconds),
            format_max_ratio(0.1, nearby_seconds / peer_seconds),
        )


def generate_corridor_map(side=512, width=32):
    """Return a perfect maze with passages of `width` tiles, and walls of one tile."""
    cells = side // (width + 1)
    tiles = numpy.array(mazegame.generate(cells, cells, seed=generate_seed()).to_grid())
    sizes = [1, width] * cells + [1]
    walls = tiles.repeat(sizes, axis=0).repeat(sizes, axis=1)
    return numpy.pad(walls, (0, side - len(walls)), constant_values=1)


def generate_cluttered_map(side=512):
    return numpy.array(mazegame.generate(side, side, generator="obstacles").to_grid())


def find_tcod_path(floor, start, target):
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=floor, cardinal=70, diagonal=99))
    finder.add_root(start)
    return finder.path_to(target)


def benchmark_jump_point():
    """Compare forty queries between random tiles of one loaded map."""
    yield "`jump-point` at 512x512", "A query", "pyastar2d (goal 2x)", "tcod (goal 5x)"
    for label, walls, has_goals in (
        ("Corridors", generate_corridor_map(), True),
        ("Clutter", generate_cluttered_map(), False),
    ):
        maze = mazegame.load(walls, wall="1")
        floor = (1 - walls).astype(numpy.int8)
        weights = numpy.where(walls, numpy.inf, 1).astype(numpy.float32)
        tiles = list(map(tuple, numpy.argwhere(floor).tolist()))
        random = Random(generate_seed())
        searches = (
            partial(mazegame.find_path, maze, solver="jump-point", moves=8),
            partial(pyastar2d.astar_path, weights, allow_diagonal=True),
            partial(find_tcod_path, floor),
        )
        queries = [random.sample(tiles, 2) for _ in range(40)]
        durations = [
            [measure_cpu_seconds(search, *endpoints) for search in searches]
            for endpoints in queries
        ]
        native_seconds, pyastar_seconds, tcod_seconds = map(sum, zip(*durations, strict=True))
        if has_goals:
            ratios = (
                format_min_ratio(2, pyastar_seconds / native_seconds),
                format_min_ratio(5, tcod_seconds / native_seconds),
            )
        else:
            ratios = (
                f"{format_number(pyastar_seconds / native_seconds)}x",
                f"{format_number(tcod_seconds / native_seconds)}x",
            )
        yield label, format_milliseconds(native_seconds / len(queries)), *ratios
