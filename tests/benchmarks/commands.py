"""Benchmarks of whole command-line processes."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy
from PIL import Image

import mazegame
from tests.benchmarks.timing import (
    format_goal_status,
    format_max_ratio,
    format_milliseconds,
    format_min_ratio,
    format_number,
    generate_seed,
    measure_interleaved,
    measure_seconds,
)
from tests.support.user_solvers import BFS, GRID_BFS

PROGRAM_DIRECTORY = Path(__file__).with_name("programs")
MAZEGAME_COMMAND = sys.executable, "-m", "mazegame"
GOAL_BY_PROGRAM = {"with_tcod.py": 2.5, "with_pathfinding.py": 10}


def run_command(*command, expected_status=0):
    process = subprocess.run(command, capture_output=True)
    assert process.returncode == expected_status, process.stderr
    return process.stdout


def benchmark_file_solving():
    yield "Matrix file to answer", "Ours", "NumPy and tcod (goal 2.5x)", "`pathfinding` (goal 10x)"
    file_path = Path(os.environ["MAZEGAME_HOME"], "matrix.txt")
    for side, generator in ((300, "backtracker"), (300, "kruskal"), (10, "backtracker")):
        native_command = *MAZEGAME_COMMAND, "solve", file_path, "--format", "json"
        commands = (
            native_command,
            *((sys.executable, PROGRAM_DIRECTORY / name, file_path) for name in GOAL_BY_PROGRAM),
        )
        totals = [0] * len(commands)
        for _ in range(5):
            maze = f"--size {side}x{side} --generator {generator} --seed {generate_seed()}"
            file_path.write_bytes(
                run_command(*MAZEGAME_COMMAND, "generate", *maze.split(), "--format", "matrix")
            )
            answers = {json.loads(run_command(*command))["steps"] for command in commands}
            assert len(answers) == 1, answers
            durations = measure_interleaved(
                3, *(partial(measure_seconds, run_command, *command) for command in commands)
            )
            totals = [
                total + duration / 5 for total, duration in zip(totals, durations, strict=True)
            ]
        goals = GOAL_BY_PROGRAM.values() if side == 300 else (0, 0)
        ratios = (
            format_min_ratio(goal, duration / totals[0])
            for goal, duration in zip(goals, totals[1:], strict=True)
        )
        yield f"{2 * side + 1}x{2 * side + 1} {generator}", format_milliseconds(totals[0]), *ratios


def benchmark_startup():
    yield "A whole process", "Ours", "A bare Python", "Ratio (goal 3.5x)"
    file_path = Path(os.environ["BENCHMARK_DIRECTORY"], "small.txt")
    mazegame.generate(10, 10, seed=generate_seed()).save(file_path)
    native_seconds, baseline_seconds = measure_interleaved(
        21,
        partial(measure_seconds, run_command, *MAZEGAME_COMMAND, "solve", file_path),
        partial(measure_seconds, run_command, sys.executable, "-c", "pass"),
    )
    yield (
        "`solve` on a 10x10 file",
        format_milliseconds(native_seconds),
        format_milliseconds(baseline_seconds),
        format_max_ratio(3.5, native_seconds / baseline_seconds),
    )


def benchmark_features():
    yield "A whole process", "Goal", "Result"
    directory = Path(os.environ["BENCHMARK_DIRECTORY"])
    seed = generate_seed()

    def measure_commands(*commands, **options):
        runs = (
            partial(measure_seconds, partial(run_command, **options), *MAZEGAME_COMMAND, *command)
            for command in commands
        )
        return measure_interleaved(5, *runs)

    def format_time_goal_row(label, goal, *command, **options):
        (duration,) = measure_commands(command, **options)
        return (
            label,
            f"{goal} s",
            format_goal_status(format_milliseconds(duration), duration < goal),
        )

    field_path = directory / "field.txt"
    field_path.write_text(("0 " * 300 + "\n") * 300)
    one_path_seconds, twenty_paths_seconds = measure_commands(
        ("solve", field_path), ("solve", field_path, "--all", "--limit", "20")
    )
    yield (
        "`solve --all --limit 20`, open 300x300",
        "5x one route",
        format_max_ratio(5, twenty_paths_seconds / one_path_seconds),
    )
    image_path = directory / "printable.png"
    save_printable_image(mazegame.generate(99, 99, seed=seed), image_path)
    yield format_time_goal_row(
        "Solving a 2000x2000 picture", 2, "solve", image_path, "--format", "json"
    )
    yield format_time_goal_row(
        "A GIF of a 20x20 search", 2, "solve", "--size=20x20", "-o", directory / "bfs.gif"
    )
    yield format_time_goal_row(
        "A PDF of thirty mazes", 2, "generate", "--count=30", "-o", directory / "class.pdf"
    )
    yield format_time_goal_row("Generating a grade 7 puzzle", 2, "generate", "--puzzle=7")
    edge_list_path = directory / "edges.txt"
    edge_list_path.write_text(
        "".join(f"n{node // 2} n{node} {node % 9 + 1}\n" for node in range(1, 1000))
    )
    yield format_time_goal_row(
        "Solving an edge list of 1,000 nodes", 2, "solve", edge_list_path, "--from=n0", "--to=n999"
    )
    for parameters, source in {
        "maze": BFS,
        "grid, start, target": f"{GRID_BFS}solve = bfs",
    }.items():
        solver_directory = directory / parameters
        solver_directory.mkdir()
        endless_source = f"def solve({parameters}):\n    while True: pass"
        for index in range(30):
            file_path = solver_directory / f"student{index}.py"
            file_path.write_text(endless_source if index % 8 == 5 else source)
        yield format_time_goal_row(
            f"`check` on thirty `solve({parameters})`, four of them endless",
            10,
            "check",
            "--solver",
            solver_directory,
            expected_status=1,
        )


def save_printable_image(maze, file_path):
    """Save `maze` with walls that are 2 pixels thick and 20 pixels apart."""
    tiles = numpy.array(maze.to_grid())
    sizes = [2, 18] * maze.width + [2]
    walls = numpy.pad(tiles.repeat(sizes, axis=0).repeat(sizes, axis=1), 9)
    Image.fromarray(walls == 0).convert("L").save(file_path)


def measure_peak_megabytes(*args):
    return int(run_command(sys.executable, PROGRAM_DIRECTORY / "peak_memory.py", *args)) / 1e6


def benchmark_memory():
    yield "Peak memory at 1000x1000", "Ours", "Goal", "Times a bare Python"
    baseline = measure_peak_megabytes("-c", "pass")
    maze = f"--size 1000x1000 --seed {generate_seed()}"
    for command in (
        "generate",
        "generate --generator kruskal",
        "solve --solver backtracking",
        "solve --solver bfs --format json",
        "solve --solver astar --loops 30 --mud 20",
    ):
        peak_megabytes = measure_peak_megabytes("-m", "mazegame", *f"{command} {maze}".split())
        yield (
            f"`{command}`",
            format_goal_status(f"{peak_megabytes:.0f} MB", peak_megabytes < 100),
            "100 MB",
            f"{format_number(peak_megabytes / baseline)}x",
        )
    peak_megabytes = measure_peak_megabytes(PROGRAM_DIRECTORY / "rewind.py", generate_seed())
    label = "Play a million steps, and rewind them all"
    yield (
        label,
        format_goal_status(f"{peak_megabytes:.0f} MB", peak_megabytes < 200),
        "200 MB",
        f"{format_number(peak_megabytes / baseline)}x",
    )
