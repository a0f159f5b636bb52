"""Benchmarks of the generators against other libraries, and of difficulty and shapes."""

import importlib
import signal
from functools import partial

import labyrinth.generate
import labyrinth.maze

import mazegame
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.difficulty import Difficulty, select_seed_for_difficulty_job
from mazegame.model.generation.shapes import SHAPE_NAMES, ShapeText
from mazegame.model.generation.shapes.mask import build_shape_mask
from mazegame.model.generation.spec import create_spec
from mazegame.model.jobs import run_job
from tests.benchmarks.timing import (
    format_max_ratio,
    format_milliseconds,
    format_min_ratio,
    format_number,
    generate_seed,
    measure_cpu_seconds,
    measure_interleaved,
)

PEER_TIMEOUT_SECONDS = 15
LARGE_SIDES = 300, 100, 50, 10  # the first that a peer completes is used
# The goal, then the names in mazelib and in labyrinth-py.
PEERS = {
    "backtracker": (10, "BacktrackingGenerator", "DepthFirstSearchGenerator"),
    "prim": (10, "Prims", "PrimsGenerator"),
    "kruskal": (10, "Kruskal", "KruskalsGenerator"),
    "wilson": (10, "Wilsons", "WilsonsGenerator"),
    "hunt-and-kill": (10, "HuntAndKill", None),
    "growing-tree": (10, "GrowingTree", None),
    "aldous-broder": (2, "AldousBroder", None),
    "eller": (2, "Ellers", None),
    "division": (2, "Division", None),
    "binary-tree": (2, "BinaryTree", None),
    "sidewinder": (2, "Sidewinder", None),
    "rooms": (2, "DungeonRooms", None),
}


def measure_mazelib(name, side):
    generator = getattr(importlib.import_module(f"mazelib.generate.{name}"), name)
    return measure_cpu_seconds(lambda: generator(side, side).generate())


def measure_labyrinth(name, side):
    return measure_cpu_seconds(labyrinth.maze.Maze, side, side, getattr(labyrinth.generate, name)())


def measure_native(name, side):
    return measure_cpu_seconds(mazegame.generate, side, side, generator=name, seed=generate_seed())


def measure_with_timeout(measure):
    """Return the seconds that `measure` reports, or a description of its failure."""

    def raise_timeout(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, raise_timeout)
    signal.alarm(PEER_TIMEOUT_SECONDS)
    try:
        return measure()
    except TimeoutError:
        return f"over {PEER_TIMEOUT_SECONDS} s"
    except Exception as error:
        return type(error).__name__
    finally:
        signal.alarm(0)


def compare_with_fastest_peer(name, sides):
    """Return the side, the fastest peer and both times, at the first of `sides` it completes."""
    _, *names = PEERS[name]
    peers = zip(
        ("mazelib", "labyrinth-py"), (measure_mazelib, measure_labyrinth), names, strict=True
    )
    peers = {
        peer: partial(measure, class_name) for peer, measure, class_name in peers if class_name
    }
    failures = ""
    for side in sides:
        results = {
            peer: measure_with_timeout(partial(measure, side)) for peer, measure in peers.items()
        }
        if durations := {
            peer: duration for peer, duration in results.items() if isinstance(duration, float)
        }:
            peer = min(durations, key=durations.get)
            measures = partial(measure_native, name, side), partial(peers[peer], side)
            round_count = min(21, 1 + int(PEER_TIMEOUT_SECONDS / durations[peer]))
            return side, peer + failures, *measure_interleaved(round_count, *measures)
        failures = failures or f" ({side}x{side}: {', '.join(results.values())})"
    raise SystemExit(f"no peer can make {name}{failures}")


def benchmark_generators():
    yield (
        "Generator",
        "Size",
        "Ours",
        "Faster peer",
        "Its time",
        "Goal",
        "Ratio",
        "At 20x20 or less",
    )
    for name, (goal, *_) in PEERS.items():
        side, peer, native_seconds, peer_seconds = compare_with_fastest_peer(name, LARGE_SIDES)
        *_, small_native_seconds, small_peer_seconds = compare_with_fastest_peer(name, (20, 10))
        ratios = (
            format_min_ratio(goal, peer_seconds / native_seconds),
            f"{format_number(small_peer_seconds / small_native_seconds)}x",
        )
        yield (
            f"`{name}`",
            f"{side}x{side}",
            format_milliseconds(native_seconds),
            peer,
            format_milliseconds(peer_seconds),
            f"{goal}x",
            *ratios,
        )


def measure_selection(size, difficulty):
    return measure_cpu_seconds(
        run_job, select_seed_for_difficulty_job(create_spec(size=size), difficulty)
    )


def measure_shape(shape):
    build_shape_mask.cache_clear()
    return measure_cpu_seconds(
        lambda: run_job(build_maze_job(create_spec(size=(300, 300), shape=shape)))
    )


def benchmark_selection():
    yield "Selecting a seed", *(f"`{difficulty}`" for difficulty in Difficulty)
    for size in ((12, 8), (19, 10), (40, 25), (100, 100), (200, 200)):
        measures = (partial(measure_selection, size, difficulty) for difficulty in Difficulty)
        yield "{}x{}".format(*size), *map(format_milliseconds, measure_interleaved(9, *measures))


def benchmark_shapes():
    shapes = {f"`{name}`": name for name in SHAPE_NAMES} | {"Text": ShapeText("AB CD")}
    yield "At 300x300 (goal 1.5x)", *shapes
    measures = (partial(measure_shape, shape) for shape in (None, *shapes.values()))
    rectangle_seconds, *durations = measure_interleaved(5, *measures)
    ratios = (format_max_ratio(1.5, seconds / rectangle_seconds) for seconds in durations)
    yield "Times the rectangle's time", *ratios
