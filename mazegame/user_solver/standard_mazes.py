"""The mazes that `check` uses by default, selected by mutation testing.

Each set is roughly in ascending order of size. Small mazes give short counterexamples, and larger
ones expose mistakes that rarely affect the path. No maze is square and few start in a corner, so
swapped or assumed coordinates fail.
"""

import os

from mazegame.formats.argument_names import BUILTIN_PREFIX, reject_name_if_existing_path

UNSOLVABLE_MAZE_NAME = "no-route"
# A maze has costs only on cells, so some mistakes in relaxation show only on these graphs.
STANDARD_GRAPHS = {
    "graph-detour": "a cheaper detour",
    "graph-overwrite": "a costlier detour",
    "graph-decrease-key": "a lowered cost",
}
_DIRECTORY = os.path.dirname(__file__)
# What no generator makes is a file, which every command accepts by name.
BUILTIN_FILES = {
    UNSOLVABLE_MAZE_NAME: os.path.join(_DIRECTORY, f"{UNSOLVABLE_MAZE_NAME}.txt"),
    **{
        name: os.path.join(_DIRECTORY, "graphs", f"{name.removeprefix('graph-')}.json")
        for name in STANDARD_GRAPHS
    },
}

# By the number of moves and whether the solver can read costs: each maze's command-line name,
# and its description.
_MAZE_SETS = {
    (4, True): {
        "3x2-3q2000000081d8y1": "a dead end",
        "4x3-k58jt000004h0fa6": "mud",
        # Mud and floor both have odd costs, which hides some mistakes in A*.
        "5x3Lt9rz7mnkrhcavxtpa0": "even costs",
        "5x4-6y1s000000g45d5s": "mud, loops",
        UNSOLVABLE_MAZE_NAME: "no route",
        "7x5-vvvs600000gz7pk6": "open ground",
        "9x7-ce7q200000gfrh8f8": "mud, obstacles",
        "10x8-rn0d900000gcebwg8": "mud, loops",
        "48x32-fs89000000": "a long route",
    },
    (4, False): {
        "3x2-3q2000000081d8y1": "a dead end",
        "4x3-mcra600000g7aqda": "a loop",
        "5x3-2pt4j00000gf1w9d": "an obstacle",
        UNSOLVABLE_MAZE_NAME: "no route",
        "6x5-nt8wj00000gq990e": "obstacles",
        "9x7-007xn00000g76w59": "obstacles",
        "10x8-0mjc700000g7w7mr3": "obstacles",
        "32x20-ew8mj00000gf0pszkm": "open ground",
        # 71x51 in tiles, with a path of over 1,000 steps, which exceeds a typical fixed limit.
        "35x25-qyhewnw9g3": "a long route",
    },
    (8, True): {
        "3x2-dmjkb00000g7sq12": "mud",
        "4x3-jja8m00000gqg2e3": "mud",
        "5x3-b69v200000gqnz12": "mud, obstacles",
        UNSOLVABLE_MAZE_NAME: "no route",
        "7x5-qbg6r00000g7bgsq2": "mud, obstacles",
        "9x6-hh1rdavg9fgq4": "obstacles",
        "9x7-ax25b00000gfz8089": "mud, obstacles",
        "12x8-00pwc00000gfjk9p4": "mud, obstacles",
        "48x32-v9ger00000gfr5s3j64": "a long route",
    },
    (8, False): {
        "4x2-j1h4e00000gzv4w2": "an obstacle",
        "4x3-q2vgs00000gqbtm9": "obstacles",
        "5x4-fhywr00000gfaem8": "obstacles",
        UNSOLVABLE_MAZE_NAME: "no route",
        "6x5-m3tar00000gz52sw1": "obstacles",
        "8x6-ztg2c00000gzjxd51": "obstacles",
        "10x8-5z4ct00000gzh6wcf": "obstacles",
        "48x32-qr0v600000g7hn4m5n4": "a long route",
    },
}


def get_standard_maze_descriptions(moves: int, *, has_costs: bool) -> dict[str, str]:
    """Return the description of each standard maze, by its command-line name.

    `moves` is 4 or 8. `has_costs` is false for a solver that reads only floor and wall.
    """
    return _MAZE_SETS[moves, has_costs]


def resolve_builtin_maze_path(name: str) -> str:
    """Return the path of the built-in maze or graph called `name`, or else `name` itself."""
    if name in BUILTIN_FILES:
        reject_name_if_existing_path(name, "built-in maze", BUILTIN_PREFIX)
    return BUILTIN_FILES.get(name.removeprefix(BUILTIN_PREFIX), name)
