"""The benchmarks' peers run on this Python. Needs the benchmarks extra and the mazelib group."""

import importlib

import pytest

from tests.benchmarks.generators import PEERS, compare_with_fastest_peer, measure_mazelib


@pytest.mark.parametrize("generator_name", PEERS)
def test_mazelib_generates_a_maze(generator_name):
    assert measure_mazelib(PEERS[generator_name][1], 10) > 0


def test_a_comparison_with_mazelib_runs():
    side, peer, *_ = compare_with_fastest_peer("sidewinder", [10])
    assert (side, peer) == (10, "mazelib")


@pytest.mark.parametrize("module_name", ["labyrinth", "pathfinding", "pyastar2d", "tcod"])
def test_the_other_peers_import(module_name):
    assert importlib.import_module(module_name).__name__ == module_name
