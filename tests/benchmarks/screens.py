"""Benchmarks of the real program on a 200x50 pseudo-terminal."""

import json
import os
import select
import sys
import time
from collections import namedtuple
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp

import mazegame
from tests.benchmarks.commands import MAZEGAME_COMMAND, PROGRAM_DIRECTORY
from tests.benchmarks.timing import (
    format_goal_status,
    format_max_ratio,
    format_milliseconds,
    format_number,
    generate_seed,
    measure_interleaved,
)
from tests.support.drivers import ESCAPE_SEQUENCES, TIMEOUT_SECONDS, PtyDriver, convert_path_to_keys

BARE_CURSES_COMMAND = sys.executable, PROGRAM_DIRECTORY / "bare_curses.py"
QUIET_SECONDS = 0.004  # of silence, after which a frame counts as complete


Frame = namedtuple("Frame", "end_time seconds cpu_seconds")


class TimedPtyDriver(PtyDriver):
    """A driver that only counts output, since terminal emulation would dominate the time."""

    def __init__(self, command, **env):
        home = mkdtemp(dir=os.environ["MAZEGAME_HOME"])
        start_time = time.perf_counter()
        super().__init__(command=command, size=(200, 50), env={"MAZEGAME_HOME": home, **env})
        self.output = bytearray()
        while b"help" not in self.output:
            assert self.read(TIMEOUT_SECONDS), self.output
        self.launch_seconds = time.perf_counter() - start_time

    def read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        self.output += os.read(self.master, 1 << 16)
        return True

    def measure_key(self, key):
        """Return the seconds until the last byte of the response to `key`, and the byte count."""
        self.output = bytearray()
        start_time = time.perf_counter()
        self.send(ESCAPE_SEQUENCES.get(key, key))
        end_time = start_time
        while self.read(QUIET_SECONDS if self.output else 0.2):
            end_time = time.perf_counter()
        return end_time - start_time, len(self.output)


def measure_launch(*command):
    with closing(TimedPtyDriver(command)) as driver:
        return driver.launch_seconds


def build_play_args(size, seed, *options):
    return "play", "--size", f"{size[0]}x{size[1]}", "--seed", seed, *options


def benchmark_launch_and_keys():
    yield "At 200x50", "Ours", "Bare curses", "Ratio (goal 4x)", "Bytes (goal)"
    native_seconds, baseline_seconds = measure_interleaved(
        21,
        partial(measure_launch, *MAZEGAME_COMMAND),
        partial(measure_launch, *BARE_CURSES_COMMAND),
    )
    yield (
        "Launch to menu",
        format_milliseconds(native_seconds),
        format_milliseconds(baseline_seconds),
        format_max_ratio(4, native_seconds / baseline_seconds),
        "",
    )
    # 200 bytes for a cell of 4x2 characters, and in proportion for the 10x5 cells of a small maze.
    for size, max_bytes, options in (
        ((12, 8), 1250, ()),
        ((49, 23), 200, ()),
        ((1000, 1000), 200, ()),
        ((40, 25), 400, ("--fog",)),
    ):
        seed = generate_seed()
        path = mazegame.find_path(mazegame.generate(*size, seed=seed))[:6]
        keys = convert_path_to_keys(path + path[-2::-1]) * 20
        command = *MAZEGAME_COMMAND, *build_play_args(size, seed, *options)
        with (
            closing(TimedPtyDriver(command)) as driver,
            closing(TimedPtyDriver(BARE_CURSES_COMMAND)) as baseline_driver,
        ):
            driver.wait(0.2)
            samples = [
                (*driver.measure_key(key), baseline_driver.measure_key(key)[0]) for key in keys
            ]
        native_seconds, byte_count, baseline_seconds = map(median, zip(*samples, strict=True))
        label = "A move in {}x{}".format(*size) + (" in fog" if options else "")
        traffic = format_goal_status(f"{byte_count:.0f} ({max_bytes})", byte_count < max_bytes)
        yield (
            label,
            format_milliseconds(native_seconds),
            format_milliseconds(baseline_seconds),
            format_max_ratio(4, native_seconds / baseline_seconds),
            traffic,
        )
    ready_seconds = measure_launch(
        *MAZEGAME_COMMAND, *build_play_args((1000, 1000), generate_seed())
    )
    yield (
        "Launch to a playable 1000x1000 (goal 2 s)",
        format_goal_status(format_milliseconds(ready_seconds), ready_seconds < 2),
        "",
        "",
        "",
    )
    first, *_, last = record_frames(build_play_args((1000, 1000), generate_seed()), "", seconds=10)
    cpu_fraction = (last.cpu_seconds - first.cpu_seconds) / (last.end_time - first.end_time)
    idle = format_goal_status(f"{format_number(100 * cpu_fraction)}%", cpu_fraction < 0.01)
    yield "An idle game's share of a core (goal 1%)", idle, "", "", ""


def record_frames(args, setup_keys, keys=(), seconds=3):
    """Return the frames that `keys` cause or, without `keys`, those of the next `seconds`."""
    log_path = Path(os.environ["MAZEGAME_HOME"], "frames.json")
    command = sys.executable, PROGRAM_DIRECTORY / "timed_frames.py", *args
    with closing(TimedPtyDriver(command, FRAMES=log_path)) as driver:
        for key in setup_keys:
            driver.press(key)
            driver.wait(0.02)
        start_time = time.time()
        for key in keys:
            driver.measure_key(key)
        driver.wait(0 if keys else seconds)
        end_time = time.time()
        driver.process.terminate()
        driver.wait_for_exit()
    return [
        Frame(*row) for row in json.loads(log_path.read_text()) if start_time < row[0] < end_time
    ]


def benchmark_frames():
    yield "A frame at 200x50, 1000x1000 (goal 16 ms)", "Median", "95th percentile", "Worst"
    seed = generate_seed()
    size = (1000, 1000)
    play_args = build_play_args(size, seed)
    center_args = ("--from", "500,500")
    maze = mazegame.generate(*size, seed=seed)
    walk_keys = convert_path_to_keys(mazegame.find_path(maze, (500, 500)))[:500]
    solver_args = [f"--solver={name}" for name in ("bfs", "dijkstra", "astar", "backtracking")]
    terrain_args = *play_args[1:], "--loops=50", "--mud=20"
    pan_keys = ["right", "down", "left", "up"] * 25
    scenes = {
        "Walking, with scrolling": ((*play_args, *center_args), "", walk_keys),
        "Walking in fog": ((*play_args, *center_args, "--fog"), "", walk_keys),
        "Walking with the minimap hidden": ((*play_args, *center_args), "m", walk_keys),
        "Walking in the dense zoom": ((*play_args, *center_args), "z", walk_keys),
        "Walking in the overview": (
            play_args,
            "zz",
            convert_path_to_keys(mazegame.find_path(maze))[:200],
        ),
        "Panning, close": (("race", *terrain_args, *solver_args), "zz" + "+" * 9, pan_keys),
        "`h` at 1,000 steps a second": ((*play_args, *center_args), "h" + "+" * 6),
        "`h` at 10,000 steps a second, dense": ((*play_args, *center_args), "zh" + "+" * 8),
        "A flood in the overview, flat out": (
            ("play", *terrain_args, "--solver=bfs"),
            "zzh" + "+" * 12,
        ),
        "A four-way race, flat out": (("race", *terrain_args, *solver_args), "+" * 12),
        "A four-way race, flat out, dense": (
            ("race", *terrain_args, *solver_args),
            "zzz" + "+" * 12,
        ),
        "`h` in 12x8, with large cells, tints and numbers": (build_play_args((12, 8), seed), "hv"),
        "`h` in large cells, with numbers, at 1,000 a second": (
            (*play_args, *center_args),
            "zzzhv" + "+" * 6,
        ),
        "Editing 100x100, with its route": (("edit", "--size=100x100"), "", "dd" * 50),
    }
    for label, scene in scenes.items():
        durations = [frame.seconds for frame in record_frames(*scene)]
        median_seconds = median(durations)
        p95_seconds = quantiles(durations, n=20)[-1]
        yield (
            label,
            format_goal_status(format_milliseconds(median_seconds), median_seconds < 0.016),
            format_milliseconds(p95_seconds),
            format_milliseconds(max(durations)),
        )
