"""The registry of generators."""

from typing import TYPE_CHECKING

from mazegame.model.lazy_registry import LazyRegistry

if TYPE_CHECKING:
    from mazegame.model.generation.generator import MazeGenerator

# Share codes hold a generator's index in this table: append new generators.
GENERATORS: LazyRegistry[MazeGenerator] = LazyRegistry(
    __name__,
    {
        "backtracker": "backtracker.BACKTRACKER",
        "prim": "prim.PRIM",
        "kruskal": "kruskal.KRUSKAL",
        "wilson": "wilson.WILSON",
        "aldous-broder": "aldous_broder.ALDOUS_BRODER",
        "eller": "eller.ELLER",
        "hunt-and-kill": "hunt_and_kill.HUNT_AND_KILL",
        "growing-tree": "growing_tree.GROWING_TREE",
        "division": "division.DIVISION",
        "binary-tree": "binary_tree.BINARY_TREE",
        "sidewinder": "sidewinder.SIDEWINDER",
        "rooms": "rooms.ROOMS",
        "obstacles": "obstacles.OBSTACLES",
    },
)
