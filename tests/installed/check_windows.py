"""The real windows-curses, under Wine. Needs the variables that .ci/wine-rig writes, and X."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, closing

import pytest

from tests.features.test_play import play_from_the_menu_through_h_to_the_win
from tests.support.drivers import (
    CORRIDOR,
    ROOT,
    TIMEOUT_SECONDS,
    Driver,
    PtyDriver,
    load_stored_documents,
)

PYTHON = os.environ["WINDOWS_PYTHON"]
# Runs the game and copies each frame to a file, since a Wine window's text cannot be read.
MIRRORED_GAME_SOURCE = """
import pathlib
from mazegame.cli.main import main
from mazegame.view.terminal.console import CursesConsole
show = CursesConsole.show_canvas
def show_and_copy(console, canvas):
    show(console, canvas)
    pathlib.Path("frame.txt").write_text("\\n".join(canvas.text_rows), "utf-8")
CursesConsole.show_canvas = show_and_copy
main([])
"""
# After one step, delivers CTRL_CLOSE_EVENT (2) as Windows does: by CtrlRoutine, on a new thread.
CLOSING_GAME_SOURCE = """
import ctypes, sys
from mazegame.cli.main import main
from mazegame.controller.play import screen
from mazegame.view.terminal.console import CursesConsole
screen.AUTOSAVE_INTERVAL_SECONDS += 3600
show = CursesConsole.show_canvas
kernel32 = ctypes.windll.kernel32
def show_and_close(console, canvas):
    show(console, canvas)
    if "Steps 1 " in "".join(canvas.text_rows):
        CursesConsole.show_canvas = show
        kernel32.CreateThread(None, 0, ctypes.windll.kernelbase.CtrlRoutine, 2, 0, None)
CursesConsole.show_canvas = show_and_close
sys.exit(main(sys.argv[1:]))
"""


class WinePtyDriver(PtyDriver):
    """Sends normal-mode cursor keys, since Wine's console never enables application mode."""

    def send(self, text):
        super().send(text.replace("\x1bO", "\x1b["))


@pytest.fixture(autouse=True)
def working_directory_with_maze(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "maze.txt").write_text(CORRIDOR)


@pytest.fixture
def start_wine():
    with ExitStack() as drivers:

        def start_driver(*args, program=(PYTHON, "-m", "mazegame")):
            return drivers.enter_context(closing(WinePtyDriver(command=["wine", *program, *args])))

        yield start_driver


def test_game_is_playable_from_menu_through_search_to_win(start_wine):
    play_from_the_menu_through_h_to_the_win(start_wine())


@pytest.mark.parametrize("key", ["shift+right", "D"])
def test_walls_colors_and_run_keys_work(start_wine, key):
    driver = start_wine("play", "maze.txt")
    x, y = driver.locate_text("T +██")
    assert driver.screen.buffer[y][x].bg in ("brown", "brightbrown")
    driver.press(key)
    driver.wait_for_text(r"Steps 4\b")


def test_search_animation_advances(start_wine):
    driver = start_wine("play", "--seed", "search")
    driver.wait_for_text("┌[─┬]{47}┐")
    driver.press("h")
    driver.wait_for_text(r"step [1-9]\d")


def test_ctrl_c_saves_the_game(start_wine, home):
    driver = start_wine("play", "maze.txt")
    driver.wait_for_text(r"Steps 0\b")
    driver.press("right")
    driver.wait_for_text(r"Steps 1\b")
    driver.press("\x03")
    assert driver.wait_for_exit() == 130
    assert [game["steps"] for game in load_stored_documents(home, "games/*/[0-9]*.json")] == [1]


def test_closing_the_console_saves_the_game(start_wine, home, tmp_path):
    (tmp_path / "closed.py").write_text(CLOSING_GAME_SOURCE)
    driver = start_wine("play", "maze.txt", program=(PYTHON, "closed.py"))
    driver.wait_for_text(r"Steps 0\b")
    driver.press("right")
    assert driver.wait_for_exit() == 128 + signal.SIGTERM
    assert [game["steps"] for game in load_stored_documents(home, "games/*/[0-9]*.json")] == [1]


def test_piped_maze_is_playable_from_keyboard(start_wine):
    pipe_source = (
        "import subprocess as s, sys; s.run(sys.argv[1:], input=open('maze.txt', 'rb').read())"
    )
    driver = start_wine(PYTHON, "-m", "mazegame", "play", "-", program=(PYTHON, "-c", pipe_source))
    driver.wait_for_text(r"Steps 0\b")
    driver.press("S")
    driver.wait_for_text("You found the treasure")
    # Closing the driver would kill only the parent, and Wine would wait for the game.
    driver.press("q")
    assert driver.wait_for_exit() == 0


class WineWindowDriver(Driver):
    """Drives a Wine console window, the only place where the mouse and resizing work."""

    def __init__(self, directory):
        self._frame_file = directory / "frame.txt"
        self._frame_file.touch()
        (directory / "mirrored.py").write_text(MIRRORED_GAME_SOURCE)
        self.process = subprocess.Popen(["wine", "wineconsole", PYTHON, "mirrored.py"])

    @property
    def rows(self):
        return self._frame_file.read_text("utf-8", "ignore").split("\n")

    def wait_until(self, condition, description):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"{description}, in\n{self.text}"
            time.sleep(0.05)
        return result

    @property
    def window_id(self):
        return run_xdotool("search", "--sync", "--onlyvisible", "--class", "conhost").split()[0]

    def click(self, x, y):
        width, height = map(
            int, run_xdotool("getwindowgeometry", self.window_id).split()[-1].split("x")
        )
        cell_width = width // len(self.rows[0])
        cell_height = height // len(self.rows)
        run_xdotool(
            "mousemove",
            "--window",
            self.window_id,
            cell_width * x + 1,
            cell_height * y + 1,
            "click",
            1,
        )

    def resize_in_pixels(self, width, height):
        run_xdotool("windowsize", self.window_id, width, height)

    def close(self):
        run_xdotool("mousemove", "--window", self.window_id, 9, 9, "key", "q")
        self.process.wait(TIMEOUT_SECONDS)


def run_xdotool(*args):
    return subprocess.check_output(["xdotool", *map(str, args)], text=True, timeout=TIMEOUT_SECONDS)


def test_mouse_and_resizing_work_in_console_window(tmp_path):
    with closing(WineWindowDriver(tmp_path)) as driver:
        driver.click_text("Records")
        driver.wait_for_text("No records")
        driver.resize_in_pixels(500, 300)
        driver.wait_until(lambda: 40 < len(driver.rows[0]) < 78, "a narrower frame")
        driver.wait_for_text("No records")
