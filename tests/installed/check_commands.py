"""An installed copy works outside the checkout. INSTALLED_IN is its scripts directory."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.drivers import PtyDriver


@pytest.mark.parametrize("args", [["mazegame"], ["python", "-m", "mazegame"]], ids=" ".join)
def test_installed_command_plays_bundled_campaign(args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = [Path(os.environ["INSTALLED_IN"], args[0]), *args[1:]]
    with closing(PtyDriver(command=command, env={"PYTHONPATH": None})) as driver:
        driver.activate_row("Campaign")
        # A progress screen, which a busy machine may show, ignores keys.
        driver.wait_for_text("▸ Dead Ends")
        driver.press("enter")
        driver.wait_for_text("Steps 0")
        driver.press("h", "enter")
        driver.wait_for_text(r"Route: \d+ steps")
        driver.press("q")
        assert driver.wait_for_exit() == 0
