"""Terminal types, locales, signals and input sequences, mostly on a pseudo-terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from mazegame.view.themes import THEMES
from tests.support.drivers import ROOT, TIMEOUT_SECONDS, load_stored_documents

GAME_COMMAND = f'"{sys.executable}" -m mazegame'
CLEAR_SCREEN = b"\x1b[2J"
CRASHING_GAME_SOURCE = """
from mazegame.cli.main import main
from mazegame.model.game.game import Game
assert Game.undo
Game.undo = None
main()
"""
# Writes a NUL, which terminals ignore, before and after each frame that handles a key.
FRAME_DELIMITING_GAME_SOURCE = """
import os
from mazegame.cli.main import main
from mazegame.controller.app import App

def run_delimited_frame(app, events, run_frame=App.run_frame):
    delimiter = b"\\0" if set(events) - {"resize", "redraw"} else b""
    os.write(1, delimiter)
    timeout = run_frame(app, events)
    os.write(1, delimiter)
    return timeout

App.run_frame = run_delimited_frame
main()
"""


def collect_screen_colors(driver):
    cells = [cell for row in driver.screen.buffer.values() for cell in row.values()]
    return {cell.fg for cell in cells} | {cell.bg for cell in cells}


@pytest.mark.parametrize(
    "term", ["xterm-256color", "xterm", "screen", "linux", "vt100", "no-such", None]
)
def test_game_is_playable_on_each_terminal_type(start_pty, corridor, term):
    driver = start_pty("play", corridor, env={"TERM": term})
    driver.wait_for_text(r"Steps 0\b")
    driver.press("h", "t", "z", "enter")
    driver.wait_for_text("Route: 4 steps")
    driver.press("down", "down", "right", "right")
    driver.wait_for_text("You found the treasure")


@pytest.mark.parametrize("theme", THEMES)
def test_theme_uses_color_unless_no_color_is_set(start_pty, theme):
    colored, plain = (
        start_pty("play", "--theme", theme, env={"NO_COLOR": no_color}) for no_color in (None, "1")
    )
    for driver in (colored, plain):
        driver.wait_for_text(r"\? help")
    assert len(collect_screen_colors(colored)) > 3 and collect_screen_colors(plain) == {"default"}
    x, y = plain.locate_text(" P ")
    assert plain.screen.buffer[y][x].reverse


@pytest.mark.parametrize("args, locale", [(["--ascii"], "C.UTF-8"), ([], "C"), ([], "xx_YY.UTF-8")])
def test_ascii_option_or_non_utf8_locale_gives_ascii_output(start_pty, args, locale):
    driver = start_pty(*args, env={"LC_ALL": locale})
    driver.wait_for_text(r"\+---\+|\+-----")
    driver.press("enter", "h", "z", "enter")
    driver.wait_for_text("Route:")
    assert driver.output.isascii()


@pytest.mark.parametrize("args", [[], ["play"], ["watch"], ["race"], ["edit"]], ids=str)
def test_screen_recovers_from_extreme_resizes(start_pty, args):
    driver = start_pty(*args, env={"LINES": 24, "COLUMNS": 80})
    driver.wait_for_text(r"\? help")
    start_index = len(driver.output)
    driver.resize(1, 1)
    driver.wait_until(lambda: CLEAR_SCREEN in driver.output[start_index:], "a redraw")
    driver.resize(30, 8)
    driver.wait_for_text("Make the window larger")
    driver.resize(120, 40)
    driver.wait_until(lambda: "? help" in driver.rows[39], "the footer on the last line")


def test_idle_screen_detects_resize_without_sigwinch(start_pty):
    block_sigwinch = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGWINCH])"
    driver = start_pty(
        command=[sys.executable, "-c", f"{block_sigwinch}; import mazegame.__main__"]
    )
    driver.wait_for_text(r"\? help")
    driver.resize(100, 30)
    driver.wait_until(lambda: "? help" in driver.rows[29], "the footer on the last line")


@pytest.mark.parametrize(
    "key, expected_text", [("H", "Space pause"), ("ｈ", "Space pause"), ("？", "Help")]
)
def test_commands_work_with_caps_lock_and_ime(start_in_process, corridor, key, expected_text):
    driver = start_in_process("play", corridor)
    driver.press(key)
    assert expected_text in driver.text


def test_non_latin_letter_shows_hint_and_bound_capital_keeps_case(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.press("р")
    driver.wait_for_text("Switch to a Latin keyboard layout")
    driver.press("Ｄ")
    driver.wait_for_text(r"Steps 4\b")


def test_text_field_receives_keys_without_normalization(start_in_process):
    driver = start_in_process("edit")
    driver.press("i", "enter", *"Qр。ｈ")
    driver.wait_for_text("› Qр。ｈ")


@pytest.mark.skipif(os.sep != "/", reason="a backslash is the path separator")
@pytest.mark.parametrize(
    "typed", [r"it\'s\ a\ \(maze\).txt ", r"'it'\''s a (maze).txt' ", "it's a (maze).txt"]
)
def test_open_prompt_accepts_shell_quoted_path(start_in_process, corridor, monkeypatch, typed):
    monkeypatch.chdir(corridor.parent)
    corridor.rename("it's a (maze).txt")
    driver = start_in_process()
    driver.open_from_menu("Open a file")
    driver.press(*typed, "enter")
    driver.wait_for_text(r"7x5\b")


def test_too_small_window_ignores_input_and_pauses_clock(start_in_process):
    driver = start_in_process("play")
    driver.press("D", "S", "h")
    driver.wait(1)
    before = driver.rows
    driver.resize(39, 12)
    driver.wait(5)
    driver.press("n")
    driver.resize(80, 24)
    assert driver.rows == before


def test_level_name_cannot_shift_layout_or_emit_control_characters(start_pty, tmp_path):
    level = {"format": "mazegame maze", "version": 1, "width": 2, "height": 1, "ground": [".."]}
    level |= {
        "start": [0, 0],
        "treasure": [0, 1],
        "name": "迷路\x1b]0;x\x07e\u0301",
        "idea": "\x9b2J",
    }
    (tmp_path / "level.json").write_text(json.dumps(level))
    driver = start_pty("play", tmp_path / "level.json")
    driver.wait_for_text(r"迷路\?\]0;x\?é +Steps 0\b")
    driver.wait_for_text(r"2x1\b")
    assert "".join(driver.screen.buffer[0][x].data for x in range(76, 80)) == "2x1 "
    assert b"\x07" not in driver.output and "\x9b".encode() not in driver.output


@pytest.mark.parametrize(
    "sequence", ["[1;7q", "[200~", "Oq", "q", "]11;rgb:dd/dd/dd\a", "[<35;9;9M"]
)
def test_unknown_escape_sequence_is_ignored(start_pty, corridor, sequence):
    driver = start_pty("play", corridor)
    driver.wait_for_text(r"Steps 0\b")
    driver.send(f"\x1b{sequence}\x1b[B")
    driver.wait_for_text("Steps 1 ")
    driver.press("?")
    driver.wait_for_text("Steps 1 (?s:.*)Show this help")


def test_letter_with_same_code_as_arrow_key_is_typed_as_text(start_pty):
    driver = start_pty()
    driver.wait_for_text(r"\? help")  # the end of the first frame, which may take several reads
    driver.open_from_menu("Enter a code")
    driver.press("ă", "q")
    driver.wait_for_text("› ăq")


@pytest.mark.parametrize("exit_trigger", ["q", "\x03", "SIGTERM", "crash"], ids=repr)
def test_exit_restores_terminal_and_saves_game(start_pty, corridor, home, exit_trigger):
    program = ["-c", CRASHING_GAME_SOURCE] if exit_trigger == "crash" else ["-m", "mazegame"]
    driver = start_pty(command=[sys.executable, *program, "play", corridor])
    driver.wait_for_text(r"Steps 0\b")
    driver.press("d")
    driver.wait_for_text(r"Steps 1\b")
    if exit_trigger == "SIGTERM":
        driver.process.terminate()
    else:
        driver.press("u" if exit_trigger == "crash" else exit_trigger)
    assert driver.wait_for_exit() == {"q": 0, "\x03": 130, "SIGTERM": 143, "crash": 1}[exit_trigger]
    assert driver.get_terminal_modes() == driver.initial_terminal_modes
    assert not driver.screen.cursor.hidden
    for mode in (b"1049", b"1000"):  # the alternate screen, and the mouse
        assert re.findall(mode + rb"([hl])", driver.output)[-1] == b"l"
    assert load_stored_documents(home, "games/*/[0-9]*.json")[0]["steps"] == 1


def test_hangup_exits_even_without_sighup(start_pty):
    # The shell leads the session and ignores the signal, so none reaches the game.
    driver = start_pty(command=["sh", "-c", f"trap '' HUP; {GAME_COMMAND} play; exit $?"])
    driver.wait_for_text(r"Steps 0\b")
    assert driver.close_terminal() == 128 + signal.SIGHUP


def test_suspension_pauses_clock_until_fg(start_pty, home):
    driver = start_pty(command=["bash", "--norc", "-i"], env={"PS1": "ready> ", "HISTFILE": ""})
    driver.wait_for_text("ready>")
    start_time = time.monotonic()
    driver.send(f"{GAME_COMMAND} play\r")
    driver.wait_for_text(r"Steps 0 +0:(?!00)\d\d")
    driver.send("\x1a")
    driver.wait_for_text("Stopped")
    driver.wait(3)
    driver.send("clear; fg\r")
    driver.wait_for_text_absent("Stopped")
    driver.wait_for_text(r"Steps 0\b")
    driver.press("q")
    driver.wait_for_text("ready>")
    played_seconds = load_stored_documents(home, "games/*/[0-9]*.json")[0]["seconds"]
    assert 1 <= played_seconds < time.monotonic() - start_time - 3


@pytest.mark.skipif(sys.platform != "linux", reason="others may drop an ignored signal at once")
def test_ctrl_z_during_refresh_suspends_game(start_pty):
    shell = ["bash", "--norc", "-i"]
    driver = start_pty(command=shell, env={"PS1": "ready> ", "HISTFILE": ""}, size=(400, 200))
    driver.wait_for_text("ready>")
    driver.send(f"{GAME_COMMAND} play --size 100x100\r")
    while "┌".encode() not in driver.output:  # the rest is more than the terminal can buffer
        assert driver.read(TIMEOUT_SECONDS)
    driver.send("\x1a")
    driver.wait_until(lambda: b"Stopped" in driver.output, "a stop")
    driver.send("kill -9 %1; exec true\r")
    assert driver.wait_for_exit() == 0


def test_piped_maze_is_playable_from_keyboard(start_pty, corridor):
    driver = start_pty(command=["sh", "-c", f'cat "{corridor}" | {GAME_COMMAND} play -'])
    driver.wait_for_text(r"Steps 0\b")
    driver.press("S")
    driver.wait_for_text("You found the treasure")


def test_dumb_terminal_gives_one_line_error(start_pty):
    driver = start_pty(env={"TERM": "dumb"})
    assert driver.wait_for_exit() == 2
    assert re.fullmatch(rb"mazegame: .*TERM=dumb.*\r\n", driver.output)


def run_without_terminal(*args):
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        [sys.executable, *args],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=env,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), (
        result.stderr
    )
    return result.stderr


def test_missing_terminal_gives_one_line_error(corridor):
    assert "needs a terminal" in run_without_terminal("-m", "mazegame")
    assert "needs a terminal" in run_without_terminal("-m", "mazegame", "play", corridor)


def test_missing_curses_gives_install_advice():
    program = "import sys; sys.modules['curses'] = None; import mazegame.__main__"
    assert "need curses: " in run_without_terminal("-c", program)


@pytest.mark.parametrize(
    "args, expected_text",
    [
        ("play --goal escape --generator obstacles --size 1x1", "from 2 to 4096"),
        ("play --from 99,0", "outside the maze"),
        ("watch --to 99,0", "outside the maze"),
        ("race --solver bfs", "two to four"),
        ("--theme contrats", "did you mean contrast"),
    ],
)
def test_invalid_option_gives_one_line_error_and_status_2(start_pty, args, expected_text):
    driver = start_pty(*args.split())
    assert driver.wait_for_exit() == 2
    assert driver.get_terminal_modes() == driver.initial_terminal_modes
    assert expected_text in driver.output.decode() and driver.output.count(b"\n") == 1


def capture_frame_output(driver, key):
    """Press `key`, and return the bytes of its frame. `driver` must delimit its frames."""
    expected_count = driver.output.count(b"\0") + 2
    driver.press(key)
    driver.wait_until(lambda: driver.output.count(b"\0") == expected_count, f"the frame of {key}")
    return driver.output.split(b"\0")[-2]


def test_move_writes_under_200_bytes(start_pty):
    args = "play", "--size", "300x300", "--seed", "bytes"
    command = [sys.executable, "-c", FRAME_DELIMITING_GAME_SOURCE, *args]
    driver = start_pty(command=command, size=(200, 50))
    driver.wait_for_text(r"\? help")
    for key in "dsuurx":  # replaces the introduction, which the first move would erase
        capture_frame_output(driver, key)
    assert "Steps 0" in driver.text
    move_key = "d" if "│" not in driver.rows[2][1:5] else "s"
    assert 0 < len(capture_frame_output(driver, move_key)) < 200
    assert "Steps 1" in driver.text
