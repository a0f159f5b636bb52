"""Differences between curses implementations and Windows consoles, tested with mocks."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

curses = pytest.importorskip("curses")

from mazegame.view.events import ClickEvent  # noqa: E402
from mazegame.view.terminal import (  # noqa: E402
    WINDOWS_SETUP_COMMAND,
    get_curses_install_advice,
    windows,
)
from mazegame.view.terminal.keyboard import (  # noqa: E402
    Keyboard,
    decode_key,
)

PDCURSES_KEYS = {
    450: ("KEY_A2", "up"),
    456: ("KEY_C2", "down"),
    452: ("KEY_B1", "left"),
    454: ("KEY_B3", "right"),
    259: ("KEY_UP", "up"),
    547: ("KEY_SUP", "shift+up"),
    548: ("KEY_SDOWN", "shift+down"),
    391: ("KEY_SLEFT", "shift+left"),
    400: ("KEY_SRIGHT", "shift+right"),
    546: ("KEY_RESIZE", "resize"),
    459: ("PADENTER", "enter"),
    465: ("PADPLUS", "+"),
    464: ("PADMINUS", "-"),
}


def test_keys_are_decoded_by_curses_name(monkeypatch):
    monkeypatch.setattr(curses, "keyname", lambda code: PDCURSES_KEYS[code][0].encode())
    assert [decode_key(code) for code in PDCURSES_KEYS] == [
        key for _, key in PDCURSES_KEYS.values()
    ]
    assert [decode_key(raw_key) for raw_key in "\b\x7f\x1b\x01"] == ["backspace"] * 2 + [
        "esc",
        None,
    ]


def read_mocked_clicks(monkeypatch, mouse_events):
    for name in ("noecho", "cbreak", "noqiflush", "mousemask", "mouseinterval"):
        monkeypatch.setattr(curses, name, Mock())
    monkeypatch.setattr(curses, "keyname", lambda code: b"KEY_MOUSE")
    monkeypatch.setattr(curses, "getmouse", Mock(side_effect=mouse_events))
    window = Mock()
    window.getch.side_effect = [409, -1]
    window.get_wch.side_effect = [409, curses.error]
    return Keyboard(window).read_events(0)


def test_click_repeated_by_old_ncurses_counts_once(monkeypatch):
    events = [(device, 3, 4, 0, curses.BUTTON1_PRESSED) for device in (0, *[-1] * 9)]
    assert read_mocked_clicks(monkeypatch, events) == [ClickEvent(3, 4)]


def test_double_click_counts_as_click_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    events = [(0, 3, 4, 0, curses.BUTTON1_DOUBLE_CLICKED), curses.error]
    assert read_mocked_clicks(monkeypatch, events) == [ClickEvent(3, 4)]
    assert curses.mousemask.call_args.args[0] & curses.BUTTON1_DOUBLE_CLICKED


@pytest.mark.parametrize(
    "version, build, expected_advice",
    [
        ((3, 14, 0), "[MSC v.1944 64 bit (AMD64)]", "pip install windows-curses"),
        ((3, 15, 0), "[MSC v.1944 64 bit (AMD64)]", WINDOWS_SETUP_COMMAND),
        ((3, 14, 0), "[MSC v.1944 64 bit (ARM64)]", "py exec -3.14-64 -m venv"),
        ((3, 14, 0), "free-threading build", WINDOWS_SETUP_COMMAND),
    ],
)
def test_pip_is_advised_only_if_wheel_exists(monkeypatch, version, build, expected_advice):
    with monkeypatch.context() as patch:
        for name, value in {"platform": "win32", "version_info": version, "version": build}.items():
            patch.setattr(sys, name, value)
        advice = get_curses_install_advice()
    assert expected_advice in advice


def test_readme_contains_windows_setup_command():
    readme = Path(__file__).parents[2] / "README.md"
    assert WINDOWS_SETUP_COMMAND in readme.read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    "is_console, accepts_mode, is_wine, expected",
    [
        (True, True, False, True),
        (True, False, False, False),
        (True, True, True, False),
        (False, True, False, False),
    ],
    ids=["modern console", "legacy console", "Wine", "NUL"],
)
def test_escape_sequences_are_enabled_only_on_modern_console(
    monkeypatch, is_console, accepts_mode, is_wine, expected
):
    def get_console_mode(handle, mode_pointer):
        mode_pointer._obj.value = 0x2
        return is_console

    kernel32 = Mock(GetConsoleMode=get_console_mode, SetConsoleMode=Mock(return_value=accepts_mode))
    ntdll = Mock(spec=["wine_get_version"] if is_wine else [])
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel32, ntdll=ntdll), raising=False)
    monkeypatch.setattr(windows, "ctypes", ctypes, raising=False)
    monkeypatch.setattr(windows, "msvcrt", Mock(get_osfhandle=int), raising=False)
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    assert windows.enable_escape_sequences(1) is expected
    if expected:
        assert kernel32.SetConsoleMode.call_args.args[1] == 0x7
