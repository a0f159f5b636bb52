"""Benchmarks that check for linear scaling with the number of cells."""

import os
from functools import partial
from pathlib import Path

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.formats.writers import FORMATS, Figure, encode_figure, write_output_file
from mazegame.model.game.game import Game, SolverChoice
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.selection import is_solver_compatible_and_fast
from mazegame.model.search.statistics import compute_statistics_job
from mazegame.storage.games import start_saving_game_job
from mazegame.storage.store import DataStore
from tests.benchmarks.timing import (
    format_max_ratio,
    generate_seed,
    measure_interleaved,
    measure_seconds,
)

SIDE_LENGTHS = 158, 500
READABLE_FORMATS = "box", "ascii", "blocks", "matrix", "json", "png"


def measure_generator(name, maze):
    return measure_seconds(
        mazegame.generate, maze.width, maze.height, generator=name, seed=generate_seed()
    )


def measure_solver(name, maze):
    """Time a search for an enclosed target, so that the work is independent of its position."""
    unsolvable_maze = maze.copy()
    target = len(maze) // 2 + maze.width // 2
    unsolvable_maze.set_solid(target, is_solid=True)
    unsolvable_maze.costs[target] = 1
    unsolvable_maze.targets = (target,)
    return measure_seconds(mazegame.find_path, mazegame.Maze(unsolvable_maze), solver=name)


def get_scratch_path(maze):
    return Path(os.environ["MAZEGAME_HOME"], maze.size_label)


def measure_writer(format_name, maze):
    return measure_seconds(lambda: list(encode_figure(Figure(maze), FORMATS[format_name])))


def measure_reader(format_name, maze):
    write_output_file(
        str(get_scratch_path(maze)), encode_figure(Figure(maze), FORMATS[format_name])
    )
    return measure_seconds(mazegame.load, get_scratch_path(maze))


def measure_save(_, maze):
    store = DataStore(f"{get_scratch_path(maze)}-{generate_seed()}")
    return measure_seconds(run_job, start_saving_game_job(store, Game(maze), SolverChoice()))


def measure_statistics(_, maze):
    return measure_seconds(run_job, compute_statistics_job(maze))


def benchmark_scaling():
    yield "From 158x158 to 500x500 (goal 15x)", "Least", "Most"
    mazes = [
        unwrap_maze(mazegame.generate(side, side, seed=generate_seed(), loops=50))
        for side in SIDE_LENGTHS
    ]
    groups = {
        "Generators": (
            measure_generator,
            [name for name, algorithm in GENERATORS.items() if not algorithm.is_slow],
        ),
        "Solvers": (
            measure_solver,
            [
                name
                for name, algorithm in SOLVERS.items()
                if is_solver_compatible_and_fast(algorithm, mazes[1])
            ],
        ),
        "Writers": (measure_writer, [*READABLE_FORMATS, "svg"]),
        "Readers": (measure_reader, READABLE_FORMATS),
        "Saving a game": (measure_save, ["json"]),
        "Counting": (measure_statistics, ["stats"]),
    }
    for label, (measure, names) in groups.items():
        ratios = {}
        for name in names:
            small_seconds, large_seconds = measure_interleaved(
                11, *(partial(measure, name, maze) for maze in mazes)
            )
            ratios[name] = large_seconds / small_seconds
        extreme_names = min(ratios, key=ratios.get), max(ratios, key=ratios.get)
        yield label, *(f"{format_max_ratio(15, ratios[name])} `{name}`" for name in extreme_names)
