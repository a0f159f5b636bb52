"""Record the manual's images from the real program: python -m docs.record_demo [NAME...]

NAME is a file in docs/images, such as demo.gif; the default is all of them. This needs the test
extra, a pseudo-terminal and the font DejaVu Sans Mono. A scenario is a generator that presses keys
and yields the seconds to record after each.
"""

import shutil
import sys
import tempfile
import time
from contextlib import chdir, closing, contextmanager
from functools import cache, partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.cli import run_cli
from tests.support.drivers import ROOT, PtyDriver, build_displayed_maze, find_winning_keys

IMAGE_DIRECTORY = ROOT / "docs/images"
ANIMATION_WINDOW_SIZE = 100, 28
SCREENSHOT_WINDOW_SIZE = 90, 24
CELL_WIDTH = 9
CELL_HEIGHT = 18
MARGIN = 10
FOREGROUND_COLOR = "#d8d8d8"
BACKGROUND_COLOR = "#121212"
FRAME_SECONDS = 0.08
# Block characters are filled directly, because the font's glyphs leave gaps. Each has one bit
# per quadrant that it covers: upper left 1, upper right 2, lower left 4, lower right 8.
BLOCKS_BY_QUADRANT_MASK = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
FONTS_BY_BOLDNESS = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 15),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 15),
}
EXAMPLE_SCRIPT = """\
from collections import deque

maze = [
    "....#......",
    ".##.#.##.#.",
    ".#.....#...",
    ".#.###.#.#.",
    "...#.....#.",
    ".#.#.#.###.",
    ".#...#.....",
]

def bfs(start, goal):
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.popleft()
        row, col = path[-1]
        if (row, col) == goal:
            return path
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = row + dr, col + dc
            if 0 <= r < 7 and 0 <= c < 11:
                if maze[r][c] == "." and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append(path + [(r, c)])

print(len(bfs((0, 0), (6, 10))), "cells")
"""


@cache
def render_cell(cell):
    foreground = FOREGROUND_COLOR if cell.fg == "default" else f"#{cell.fg}"
    background = BACKGROUND_COLOR if cell.bg == "default" else f"#{cell.bg}"
    if cell.reverse:
        foreground, background = background, foreground
    if cell.data in BLOCKS_BY_QUADRANT_MASK:
        mask = BLOCKS_BY_QUADRANT_MASK.index(cell.data)
        quadrants = Image.new("RGB", (2, 2))
        for bit in range(4):
            x, y = bit % 2, bit // 2
            quadrants.paste(foreground if mask >> bit & 1 else background, (x, y, x + 1, y + 1))
        return quadrants.resize((CELL_WIDTH, CELL_HEIGHT), Image.Resampling.NEAREST)
    tile = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), background)
    ImageDraw.Draw(tile).text((0, 0), cell.data, foreground, FONTS_BY_BOLDNESS[cell.bold])
    return tile


def render_screen(rows):
    size = len(rows[0]) * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, BACKGROUND_COLOR)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            image.paste(render_cell(cell), (MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT))
    return image


def capture_screen(driver):
    while driver.read(0.002):  # drain the output, to avoid capturing a partial frame
        pass
    screen = driver.screen
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


@contextmanager
def start_program(command, window_size):
    """Yield a driver for `command`, run in a temporary directory that holds the example inputs."""
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        Path("homework.py").write_text(EXAMPLE_SCRIPT, encoding="utf-8")
        shutil.copy(ROOT / "tests/fixtures/graphs/romania.json", directory)
        run_cli("generate --seed demo --loops 60 -o loops.json")
        variables = {"MAZEGAME_HOME": Path(directory, "data")}
        with closing(PtyDriver(*command.split(), size=window_size, env=variables)) as driver:
            driver.wait_for_text(r"\? help")
            yield driver


def press_keys(driver, keys, seconds):
    for key in keys:
        driver.press(key)
        yield seconds


def wait_for_route(driver):
    while "Route:" not in driver.text:
        yield FRAME_SECONDS
    yield 1.5


def show_menu(driver):
    yield 1.6


def play_maze(driver):
    keys = find_winning_keys(build_displayed_maze(driver))
    yield 0.6
    yield from press_keys(driver, keys[:8], 0.16)
    driver.press("h")
    yield from wait_for_route(driver)
    yield from press_keys(driver, keys[8:], FRAME_SECONDS)
    yield 2


def play_puzzle(driver):
    keys = find_winning_keys(build_displayed_maze(driver))
    yield 1.5
    yield from press_keys(driver, keys, 0.32)
    yield 1.5


def record_frames(command, scenario):
    screens = []
    with start_program(command, ANIMATION_WINDOW_SIZE) as driver:
        for seconds in scenario(driver):
            for _ in range(round(seconds / FRAME_SECONDS)):
                deadline = time.monotonic() + FRAME_SECONDS
                driver.wait(FRAME_SECONDS / 4)
                screens.append(capture_screen(driver))
                driver.wait(deadline - time.monotonic())
    return list(map(render_screen, screens))


def record_animation(path):
    frames = [
        *record_frames("", show_menu),
        *record_frames("play --seed ariadne", play_maze),
        *record_frames("play --puzzle 2 --seed demo", play_puzzle),
        *record_frames("watch --script homework.py", wait_for_route),
    ]
    # With a shared palette, each GIF frame stores only the pixels that changed.
    samples = frames[::10]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * frame.height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first_frame, *other_frames = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    first_frame.save(
        path, save_all=True, append_images=other_frames, duration=FRAME_SECONDS * 1000, loop=0
    )


def record_screenshot(command, keys, path):
    with start_program(command, SCREENSHOT_WINDOW_SIZE) as driver:
        driver.wait(1)
        for key in keys:
            driver.press(key)
            driver.wait(0.05)
        driver.wait(0.5)
        image = render_screen(capture_screen(driver))
    image.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def export_heart(path):
    run_cli("solve --shape heart --gaps --seed demo -o", path)
    with Image.open(path) as image:
        image.thumbnail((420, 420))
        image.convert("RGB").quantize(16).save(path, optimize=True)


def list_step_keys(step_count):
    """Return the keys that rewind a search, then advance it by `step_count` steps."""
    return [" ", "home", *"." * step_count]


RECORDERS = {
    "demo.gif": record_animation,
    "puzzle.png": partial(record_screenshot, "play --puzzle 3 --seed demo", ["v"]),
    "editor.png": partial(record_screenshot, "edit --size 10x7 --seed demo --keys 1 --mud 15", []),
    "search.png": partial(
        record_screenshot, "watch loops.json --solver astar", [*list_step_keys(55), "v"]
    ),
    "graph.png": partial(record_screenshot, "watch romania.json", list_step_keys(14)),
    "script.png": partial(record_screenshot, "watch --script homework.py", list_step_keys(28)),
    "heart.png": export_heart,
}


def main():
    for name in sys.argv[1:] or RECORDERS:
        RECORDERS[name](IMAGE_DIRECTORY / name)


if __name__ == "__main__":
    main()
