"""Maze builders for tests, and networkx as the oracle for paths."""

from itertools import pairwise, product
from math import sqrt
from random import Random

import networkx
from hypothesis import settings
from hypothesis import strategies as st

from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import (
    DOWN,
    FLOOR,
    LEFT,
    MUD,
    RIGHT,
    SOLID,
    UP,
    KeyDoorPair,
    LevelOptions,
    Maze,
)
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import SearchRun, solve_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem

ORDERS = st.permutations("rdlu").map("".join)


def limit_examples(count):
    return settings(max_examples=count)


def generate_maze(width, height, seed=0, generator="backtracker", **options):
    return run_job(build_maze_job(MazeSpec(width, height, seed, generator, **options)))


def parse_maze(text, *, portals=(), **level_options):
    """Create a tile maze from the space-separated rows of `text`.

    # is solid, ~ is mud and M is the Minotaur. The keys x, y and z open the doors X, Y and Z.
    """
    rows = text.split()
    tiles = "".join(rows)
    maze = Maze(len(rows[0]), len(rows), is_tiled=True)
    maze.costs = bytearray({"#": SOLID, "~": MUD}.get(tile, FLOOR) for tile in tiles)
    maze.connect_floor_cells()
    maze.start = tiles.index("P")
    maze.targets = tuple(cell for cell, tile in enumerate(tiles) if tile == "T")
    maze.exit = tiles.index("E") if "E" in tiles else None
    maze.portals = {
        tiles.index(entrance): tiles.index(destination) for entrance, destination in portals
    }
    maze.key_door_pairs = tuple(
        KeyDoorPair(tiles.index(key), tiles.index(key.upper())) for key in "xyz" if key in tiles
    )
    maze.minotaur = tiles.index("M") if "M" in tiles else None
    maze.level_options = LevelOptions(**level_options)
    return maze


def generate_random_maze(seed, *, portals=False):
    """Generate a maze with random walls, mud and endpoints. It may have cycles or no path."""
    random = Random(seed)
    maze = Maze(random.randint(1, 8), random.randint(2, 8), is_tiled=random.random() < 0.3)
    cells = range(len(maze))
    open_probability = random.choice([0.55, 0.7, 0.85, 1])
    maze.costs = bytearray(random.choice([FLOOR, FLOOR, MUD]) for _ in cells)
    if maze.is_tiled:
        for cell in random.sample(cells, int(len(maze) * (1 - open_probability) * 0.7)):
            maze.costs[cell] = SOLID
        maze.connect_floor_cells()
    else:
        maze.set_passages(*(bytes(random.random() < open_probability for _ in cells) for _ in "rd"))
    floor = [cell for cell in cells if maze.costs[cell] != SOLID]
    maze.start = random.choice(floor)
    maze.targets = tuple(set(random.choices(floor, k=random.choice([1, 1, 2, 3]))))
    if portals:
        maze.portals = dict(random.sample(floor, 2) for _ in range(random.randint(1, 5)))
    return maze


def generate_random_field(random, max_side_length, costs=(1,), portals=0):
    """Generate a tile maze with random obstacles and endpoints."""
    maze = Maze(
        random.randint(1, max_side_length), random.randint(2, max_side_length), is_tiled=True
    )
    cells = range(len(maze))
    maze.costs = bytearray(random.choices(costs, k=len(maze)))
    for cell in random.sample(cells, int(len(maze) * random.choice([0, 0.05, 0.15, 0.3]))):
        maze.costs[cell] = SOLID
    maze.connect_floor_cells()
    floor = [cell for cell in cells if maze.costs[cell] != SOLID]
    maze.start = random.choice(floor)
    maze.targets = tuple(set(random.choices(floor, k=random.choice([1, 1, 2]))))
    maze.portals = dict(random.sample(floor, 2) for _ in range(portals))
    return maze


def build_digraph(maze, moves=4):
    """Build a networkx graph from the layers of `maze`, independently of the model's graph."""
    graph = networkx.DiGraph()
    graph.add_nodes_from(cell for cell, cost in enumerate(maze.costs) if cost != SOLID)
    if moves == 8:
        floor = {maze.cell_to_position(cell): cell for cell in graph}
        for (y, x), dy, dx in product(floor, (-1, 1), (-1, 1)):
            if {(y + dy, x), (y, x + dx), (y + dy, x + dx)} <= floor.keys():
                neighbor = floor[y + dy, x + dx]
                graph.add_edge(floor[y, x], neighbor, weight=sqrt(2) * maze.costs[neighbor])
    offsets_by_side = {RIGHT: 1, DOWN: maze.width, LEFT: -1, UP: -maze.width}
    edges = [
        (cell, cell + offsets_by_side[side])
        for cell in graph
        for side in offsets_by_side
        if maze.open_sides[cell] & side
    ]
    for cell, neighbor in (*edges, *maze.portals.items()):
        graph.add_edge(cell, neighbor, weight=maze.costs[neighbor])
    return graph


def compute_min_cost(graph, start, targets, weight="weight"):
    """Return the minimum cost to any of `targets` (steps if `weight` is None), or None."""
    lengths = networkx.shortest_path_length(graph, start, weight=weight)
    return min((lengths[target] for target in targets if target in lengths), default=None)


def is_valid_path(graph, path, start, targets):
    """Return whether `path` is a simple path from `start` that ends at its first target."""
    return (
        path[0] == start
        and [cell for cell in path if cell in targets] == [path[-1]]
        and len(set(path)) == len(path)
        and all(graph.has_edge(*move) for move in pairwise(path))
    )


def run_solver(name, maze, order="rdlu"):
    return run_job(solve_job(SOLVERS[name], create_maze_problem(maze, SearchOptions(order))))


def record_steps(solver, maze, order="rdlu"):
    return list(SearchRun(solver, create_maze_problem(maze, SearchOptions(order))).steps)


def collect_event_cells(name, maze, events, order="rdlu"):
    return [
        cell for event, cell, _, _ in record_steps(SOLVERS[name], maze, order) if event in events
    ]
