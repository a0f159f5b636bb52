from itertools import repeat
from unittest.mock import Mock

import pytest

from mazegame.controller.app import App
from mazegame.controller.keymap import HELP
from mazegame.controller.screen import Screen
from mazegame.model.errors import MazeError
from mazegame.storage.store import DataStore
from tests.support.drivers import FakeConsole


class StopwatchScreen(Screen):
    seconds = 0

    def advance_time(self, seconds):
        self.seconds += seconds

    def draw(self, canvas):
        pass


@pytest.fixture
def app(home):
    app = App(FakeConsole((80, 24)), DataStore(str(home)))
    app.push_screen(StopwatchScreen(app, (HELP,)))
    return app


@pytest.mark.parametrize("runs_under_overlays, expected_seconds", [(True, 5), (False, 0)])
def test_time_advances_under_overlay_only_if_screen_opts_in(
    app, runs_under_overlays, expected_seconds
):
    stopwatch = app.screens[0]
    stopwatch.runs_under_overlays = runs_under_overlays
    app.run_frame(["?"])
    app.console.time += 5
    app.run_frame([])
    assert round(stopwatch.seconds) == expected_seconds


def test_cancelled_job_runs_its_finally_block(app):
    cleanup_calls = []

    def run_forever_job():
        try:
            yield from repeat(0.5)
        finally:
            cleanup_calls.append(True)

    job = run_forever_job()
    app.start_job("Working", job, print)
    assert not cleanup_calls
    app.run_frame(["esc"])
    assert cleanup_calls


def test_job_started_by_a_key_runs_one_slice_per_frame(app):
    slice_count = 0

    def count_slices_job():
        nonlocal slice_count
        while True:
            slice_count += 1
            app.console.time += 1
            yield 0.5

    app.screens[0].actions["help"] = lambda: app.start_job("Working", count_slices_job(), print)
    assert app.run_frame(["?"]) == 0 and slice_count == 1
    assert app.run_frame([]) == 0 and slice_count == 2


def test_after_frame_runs_between_drawing_and_reading_the_timeout(app, monkeypatch):
    screen = Mock(**{"get_frame_timeout.return_value": 1})
    hooks = ["update", "draw", "after_frame", "get_frame_timeout"]
    for hook in hooks:
        monkeypatch.setattr(app.screens[0], hook, getattr(screen, hook))
    app.run_frame([])
    assert [name for name, _, _ in screen.mock_calls] == hooks


class KeyRecorderScreen(StopwatchScreen):
    accepts_text = True

    def __init__(self, app):
        super().__init__(app, ())
        self.keys = []

    def handle_key(self, key):
        self.keys.append(key)


def create_slow_job(app, error=None):
    """Return a job that outlasts the first slice of `start_job`, and ends in the second."""
    app.console.time += 1
    yield 0.5
    if error:
        raise error


@pytest.mark.parametrize(
    "typed_keys, error, expected_keys",
    [
        (["right", "W", "right", "enter"], None, ["right", "W", "right", "enter"]),
        (["enter", "enter", "h"], None, ["h"]),
        (["right", "esc"], None, []),
        (["right"], MazeError("no maze"), []),
    ],
    ids=["completed", "repeated trigger", "cancelled", "failed"],
)
def test_keys_typed_during_job_reach_next_screen(app, typed_keys, error, expected_keys):
    recorder = KeyRecorderScreen(app)
    app.push_screen(recorder)
    app.run_frame(["enter"])
    app.start_job("Working", create_slow_job(app, error), lambda _: None)
    app.run_frame(typed_keys)
    app.run_frame([])
    assert recorder.keys == ["enter", *expected_keys]


def test_typed_keys_keep_their_order_through_consecutive_jobs(app):
    recorder = KeyRecorderScreen(app)

    def start_second_job(_):
        app.start_job("Second", create_slow_job(app), lambda _: app.push_screen(recorder))

    app.start_job("First", create_slow_job(app), start_second_job)
    for keys in ("aab", "b", "c"):
        app.run_frame(list(keys))
    assert recorder.keys == list("aabbc")


def test_screen_opened_by_slow_job_is_updated_without_a_key(app):
    app.start_job(
        "Working", create_slow_job(app), lambda _: app.push_screen(StopwatchScreen(app, ()))
    )
    assert app.run_frame([]) == 0
    assert app.run_frame([]) > 1
