"""Benchmarks of key latency: the slowest frame, on the real clock, without a terminal."""

import gc
import os
import time
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from mazegame.controller.visualizer.script import ScriptScreen
from tests.benchmarks.commands import PROGRAM_DIRECTORY
from tests.benchmarks.timing import (
    format_goal_status,
    format_milliseconds,
    generate_seed,
    measure_interleaved,
)
from tests.support.drivers import FakeConsole, InProcessDriver

GOAL_SECONDS = 0.1
HUGE_MAZE_ARGS = "--size", "4096x4096", "--generator", "binary-tree"


class TimedConsole(FakeConsole):
    has_256_colors = True
    get_time = staticmethod(time.perf_counter)


class TimedDriver(InProcessDriver):
    console_class = TimedConsole

    def __init__(self, *args):
        os.environ["MAZEGAME_HOME"] = mkdtemp(dir=os.environ["BENCHMARK_DIRECTORY"])
        super().__init__(*args, size=(200, 50))
        self.max_frame_seconds = 0

    def press(self, *events):
        for event in events:
            self._run_timed_frame([event])

    def wait(self, seconds):
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            time.sleep(min(self._wait, 0.05))
            self._run_timed_frame([])

    def wait_until(self, condition, description):
        while not (result := condition()):
            self._run_timed_frame([])
        return result

    def _run_timed_frame(self, events):
        start_time = time.perf_counter()
        self._wait = self.app.run_frame(events)
        self.max_frame_seconds = max(self.max_frame_seconds, time.perf_counter() - start_time)


def measure_longest_frame(args, ready_text, keys):
    gc.collect()  # otherwise a frame's time would include freeing the previous maze
    driver = TimedDriver(*args)
    driver.wait_for_text(ready_text)
    for key in keys:
        driver.press(key)
        driver.wait(0.5)
    driver.close()
    return driver.max_frame_seconds


def benchmark_key_latency():
    yield "The longest wait for a key (goal 0.1 s)", "Longest frame"
    targets_path = Path(os.environ["BENCHMARK_DIRECTORY"], "markers.txt")
    targets_path.write_text(
        "P" + "." * 1000 + "\n" + ("." * 1001 + "\n") * 5 + ("T" * 1001 + "\n") * 999
    )
    view_keys = ["right", "down", "m", "z", "z", "z", "h", "esc"]
    scenes = {
        "4096x4096: building, saving, the zooms and `h`": (
            ("play", *HUGE_MAZE_ARGS),
            "Steps",
            view_keys,
        ),
        "4096x4096: a race of four": (("race", *HUGE_MAZE_ARGS), "Tick", "34xx"),
        "4096x4096: watching `kruskal`": (("watch", *HUGE_MAZE_ARGS[:3], "kruskal"), "Watch", "zz"),
        "The menu, while a puzzle is prepared": ((), "Puzzles", ["down", *["right"] * 6]),
        "Opening and playing a grade 7 puzzle": (("play", "--puzzle=7"), "Steps", "iih"),
        "The descent": (("descent",), "help", ["enter", "right", "down", "i"]),
        "A quiz": (("watch", "--quiz"), "help", ["right", "enter", "enter"]),
        "A million targets": (("play", targets_path), "Steps", [*view_keys, "i"]),
    }
    for label, scene in scenes.items():
        max_frame_seconds = measure_longest_frame(*scene)
        yield (
            label,
            format_goal_status(
                format_milliseconds(max_frame_seconds), max_frame_seconds < GOAL_SECONDS
            ),
        )


def measure_script():
    start_time = time.perf_counter()
    driver = TimedDriver("watch", "--script", PROGRAM_DIRECTORY / "large_search.py")
    driver.wait_until(lambda: isinstance(driver.app.screens[-1], ScriptScreen), "the script")
    seconds = time.perf_counter() - start_time
    driver.close()
    return seconds


def benchmark_script():
    yield "`watch --script` (goal 2 s)", "Until the first frame"
    (seconds,) = measure_interleaved(5, measure_script)
    yield "102,566 visits", format_goal_status(format_milliseconds(seconds), seconds < 2)


def benchmark_puzzles():
    yield "40x25 with the Minotaur and three keys, 30 seeds", "Goal", "Median", "Worst"
    start_durations = []
    hint_durations = []
    for _ in range(30):
        start_time = time.perf_counter()
        driver = TimedDriver(
            "play", "--size=40x25", "--minotaur", "--keys=3", "--seed", generate_seed()
        )
        driver.wait_for_text("Steps")
        hint_start_time = time.perf_counter()
        driver.press("i")
        driver.wait_for_text("assisted")
        start_durations.append(hint_start_time - start_time)
        hint_durations.append(time.perf_counter() - hint_start_time)
        driver.close()
    for label, goal, durations in (
        ("Until playable", 0.5, start_durations),
        ("`i`", GOAL_SECONDS, hint_durations),
    ):
        yield (
            label,
            format_milliseconds(goal),
            *(
                format_goal_status(format_milliseconds(seconds), seconds < goal)
                for seconds in (median(durations), max(durations))
            ),
        )
