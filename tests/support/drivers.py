"""Drivers with one interface that run the game in this process or on a pseudo-terminal."""

import json
import os
import re
import select
import struct
import subprocess
import sys
import time
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import pyte

from mazegame.cli.commands.interactive import create_launch_or_prompt_action
from mazegame.cli.options import parse_arguments
from mazegame.controller.app import App
from mazegame.controller.menu.main_page import MenuScreen
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.storage.store import DataStore, get_data_directory
from mazegame.view.events import ClickEvent
from mazegame.view.text_width import column_string_to_text

ROOT = Path(__file__).parents[2]
TIMEOUT_SECONDS = 30
INSIDE_NUMBER = re.compile(r"(?<=\d)\d")
# Right leads to a dead end at E; the treasure is four steps away, down and round.
CORRIDOR = "#######\n#P   E#\n# #####\n#  T  #\n#######\n"
KEYS_BY_OFFSET = {(0, 1): "right", (1, 0): "down", (0, -1): "left", (-1, 0): "up", (0, 0): " "}
# A row of the menu, and the keys to press there.
MENU_PATHS = {
    "Saved games": ["Continue", "right"],
    "Race": ["Watch", "right", "enter"],
    "Demo": ["Watch", "left", "enter"],
    "Open a file": ["Open"],
    "Enter a code": ["Open"],
    "Recover a level": ["Editor", "enter", "enter"],
}


def convert_path_to_keys(path):
    return [KEYS_BY_OFFSET.get((b[0] - a[0], b[1] - a[1]), "enter") for a, b in pairwise(path)]


def find_winning_keys(maze):
    return convert_path_to_keys(maze.cells_to_positions(run_job(find_optimal_path_job(maze))))


def build_displayed_maze(driver):
    return run_job(build_maze_job(decode_share_code(driver.share_code)))


def load_stored_documents(home, pattern):
    return [json.loads(path.read_bytes()) for path in sorted(home.glob(pattern))]


def find_whole_number_match(pattern, text):
    """Return the first match that does not end inside a number: "Steps 1" rejects "Steps 10"."""
    matches = re.finditer(pattern, text)
    return next((match for match in matches if not INSIDE_NUMBER.match(text, match.end())), None)


class Driver:
    @property
    def text(self):
        return "\n".join(self.rows)

    def wait_for_text(self, pattern):
        """Wait until `pattern` is on the screen, and return its match."""
        return self.wait_until(lambda: find_whole_number_match(pattern, self.text), pattern)

    def wait_for_text_absent(self, pattern):
        self.wait_until(lambda: not re.search(pattern, self.text), f"no {pattern}")

    def locate_text(self, pattern):
        match = self.wait_for_text(pattern)
        before = match.string[: match.start()].split("\n")
        return len(before[-1]), len(before) - 1

    def click_text(self, pattern):
        self.click(*self.locate_text(pattern))

    def activate_row(self, label):
        """Select the row with `label`, and press Enter."""
        self.select_row(label)
        self.press("enter")

    def open_from_menu(self, destination):
        """Open `destination`, which is a menu row's label or a key of `MENU_PATHS`."""
        label, *keys = MENU_PATHS.get(destination, [destination])
        self.select_row(label)
        self.press(*keys or ["enter"])

    def set_option(self, label, value):
        """Open the options from the menu, set `label` to `value`, and return to the menu."""
        self.press("o")
        self.select_row(label)
        for _ in range(20):
            current_value = self.wait_for_text(f"▸ {label} +‹ (.*?) ›")[1]
            if current_value == value:
                self.press("esc")
                self.wait_for_text_absent(f"▸ {label} ")
                return
            self.press("right")
            self.wait_for_text_absent(f"▸ {label} +‹ {current_value} ›")
        raise AssertionError(f"{label} is never {value!r}")

    def select_row(self, label):
        self.wait_for_text(f"{label}|(?m:[↑↓]$)")  # or the indicator of rows that are off screen
        for _ in range(30):
            selected = self.wait_for_text(r"(?s).*▸ (\w[^\n│]*)")[1]
            if selected.startswith(label):
                return
            self.press("down")
            self.wait_for_text_absent("▸ " + re.escape(selected[:8]))
        raise AssertionError(f"no row {label!r} in\n{self.text}")

    @property
    def share_code(self):
        return self.wait_for_text(r"\d+x\d+-\w{10,}")[0]


class FakeConsole:
    has_color = has_unicode = True
    has_256_colors = False  # so that markers are drawn as text, not as colors
    seconds_per_clock_read = 0.0001  # so that loops with a deadline terminate

    def __init__(self, size):
        self.window = size
        self.time = 0.0
        self.canvas = None

    def get_size(self):
        return self.window

    def get_time(self):
        self.time += self.seconds_per_clock_read
        return self.time

    def show_canvas(self, canvas):
        self.canvas = canvas


class InProcessDriver(Driver):
    """Runs the app with a fake console, whose clock advances only in `wait`."""

    console_class = FakeConsole

    def __init__(self, *arguments, size=(80, 24)):
        args = parse_arguments([str(argument) for argument in arguments])
        self.console = self.console_class(size)
        self.app = App(
            self.console,
            DataStore(get_data_directory()),
            theme=args.theme,
            ascii_only=args.ascii,
        )
        self.app.push_screen(MenuScreen(self.app))
        create_launch_or_prompt_action(
            args,
            import_module(f"mazegame.cli.commands.{args.command or 'menu'}").create_launch_action,
        )(self.app)
        self._wait = self.app.run_frame([])

    @property
    def rows(self):
        return [column_string_to_text(row) for row in self.console.canvas.text_rows]

    def press(self, *events):
        for event in events:
            self._wait = self.app.run_frame([event])

    def send_burst(self, *events):
        """Deliver `events` with no frame drawn between them."""
        self._wait = self.app.run_frame(list(events))

    def click(self, x, y):
        self.press(ClickEvent(x, y))

    def resize(self, width, height):
        self.console.window = width, height
        self.press("resize")

    def wait(self, seconds):
        deadline = self.console.time + seconds
        while self.console.time < deadline and self.app.screens:
            self.console.time += min(self._wait, deadline - self.console.time)
            self._wait = self.app.run_frame([])

    def wait_until(self, condition, description):
        deadline = self.console.time + TIMEOUT_SECONDS
        while not (result := condition()):
            assert self.console.time < deadline and self.app.screens, (
                f"{description}, in\n{self.text}"
            )
            self.wait(0.02)
        return result

    def wait_for_exit(self):
        assert not self.app.screens
        return self.app.exit_status

    def close(self):
        self.app.close()


ESCAPE_SEQUENCES = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "backspace": "\x7f",
    "ctrl+u": "\x15",
}
ESCAPE_SEQUENCES |= {"shift+tab": "\x1b[Z", "home": "\x1bOH", "end": "\x1bOF"}
for direction, letter in {"up": "A", "down": "B", "right": "C", "left": "D"}.items():
    ESCAPE_SEQUENCES |= {direction: f"\x1bO{letter}", f"shift+{direction}": f"\x1b[1;2{letter}"}


class Xterm(pyte.Screen):
    """pyte lacks xterm's repeat and its two scrolls, which ncurses uses."""

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count=1, **_):
        self.draw(self.last * count)

    def scroll_up(self, count=1, **_):
        self._scroll(self.delete_lines, count)

    def scroll_down(self, count=1, **_):
        self._scroll(self.insert_lines, count)

    def _scroll(self, shift, count):
        cursor = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        for y in range(self.lines):  # it moves only the lines that it has stored
            self.buffer.setdefault(y, self.buffer.default_factory())
        shift(count)
        self.cursor.x, self.cursor.y = cursor


class XtermStream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class PtyDriver(Driver):
    """Runs the program in a subprocess, with pyte as its terminal."""

    def __init__(self, *arguments, size=(80, 24), env=None, command=None):
        self.screen = Xterm(*size)
        self.output = b""
        self._stream = XtermStream(self.screen)
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        self.initial_terminal_modes = self.get_terminal_modes()
        default_variables = {
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
            "NO_COLOR": None,
            "PYTHONPATH": ROOT,
        }
        variables = os.environ | default_variables | (env or {})
        self.process = subprocess.Popen(
            command or [sys.executable, "-m", "mazegame", *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: str(value) for name, value in variables.items() if value is not None},
            start_new_session=True,
            preexec_fn=self._take_terminal,
        )

    @cached_property
    def rows(self):
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(line[x].data for x in range(self.screen.columns)) for line in lines]

    def get_terminal_modes(self):
        import termios

        return termios.tcgetattr(self.slave)

    def send(self, text):
        os.write(self.master, text.encode())

    def press(self, *keys):
        """Send `keys` in one write, so that no time passes between them.

        After "esc", wait for its effect: a key read together with it forms an escape sequence.
        """
        assert "esc" not in keys[:-1]
        self.send("".join(ESCAPE_SEQUENCES.get(key, key) for key in keys))

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._invalidate_rows()
        self._set_size(width, height)

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self.read(0.01)

    def read(self, seconds):
        if select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 1 << 16)
            self.output += data
            self._stream.feed(data)
            self._invalidate_rows()
            return bool(data)
        return False

    def wait_until(self, condition, description):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            while self.read(0.005) and time.monotonic() < deadline and not condition():
                pass
            if result := condition():
                return result
            assert time.monotonic() < deadline, f"{description}, in\n{self.text}"

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "an exit")
        while self.read(0):  # all of its output is already in the terminal's buffer
            pass
        return self.process.returncode

    def close_terminal(self):
        os.close(self.master)
        self.master = None
        return self.process.wait(TIMEOUT_SECONDS)

    def close(self):
        self.process.kill()
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)
        self.process.wait()

    def _invalidate_rows(self):
        vars(self).pop("rows", None)

    def _set_size(self, width, height):
        import fcntl
        import termios

        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    @staticmethod
    def _take_terminal():
        import fcntl
        import termios

        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
