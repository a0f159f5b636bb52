from math import comb

import networkx
import pytest

from mazegame.model.editor import create_blank_maze
from mazegame.model.jobs import run_job
from mazegame.model.search.statistics import (
    DISTANCE_BAND_COUNT,
    compute_distance_map_job,
    compute_statistics_job,
)
from tests.support.mazes import build_digraph, compute_min_cost, generate_random_maze, parse_maze

MAZES = [generate_random_maze(seed, portals=seed % 2) for seed in range(80)]


def test_topology_counts_ignore_portals():
    for maze in MAZES:
        stats, without_portals = run_job(compute_statistics_job(maze)), maze.copy()
        without_portals.portals = {}
        graph = build_digraph(without_portals).to_undirected()
        degrees = [degree for _, degree in graph.degree]
        assert stats.dead_ends == degrees.count(1)
        assert stats.junctions == sum(degree > 2 for degree in degrees)
        assert stats.loops == len(networkx.cycle_basis(graph))


def test_shortest_path_count_includes_portals():
    for maze in MAZES:
        stats, graph = run_job(compute_statistics_job(maze)), build_digraph(maze)
        fewest = compute_min_cost(graph, maze.start, maze.targets, weight=None)
        paths = [
            path
            for target in maze.targets
            if fewest is not None
            and compute_min_cost(graph, maze.start, [target], weight=None) == fewest
            for path in networkx.all_shortest_paths(graph, maze.start, target)
        ]
        assert (stats.fewest_steps, stats.shortest_routes) == (fewest, len(paths))


def test_shortest_paths_are_counted_without_enumeration():
    assert run_job(compute_statistics_job(create_blank_maze(60, 60))).shortest_routes == comb(
        118, 59
    )


def test_distance_bands_increase_and_are_zero_when_unreachable():
    for maze in MAZES:
        distance_map = run_job(compute_distance_map_job(maze, maze.start))
        steps = networkx.shortest_path_length(build_digraph(maze), maze.start)
        layer_count = max(steps.values()) + 1
        bands = {
            cell: 1 + distance * DISTANCE_BAND_COUNT // layer_count
            for cell, distance in steps.items()
        }
        assert list(distance_map.bands) == [bands.get(cell, 0) for cell in range(len(maze))]
        assert {cell: distance_map.distances[cell] for cell in steps} == steps


@pytest.mark.parametrize(("text", "mud", "portals"), [("P~~T", 2, []), ("P.T", 0, ["PT"])])
def test_mud_and_portals_are_counted(text, mud, portals):
    stats = run_job(compute_statistics_job(parse_maze(text, portals=portals)))
    assert (stats.mud, stats.portals) == (mud, len(portals))
