import os
from datetime import date
from random import Random

import pytest

from tests.support.drivers import CORRIDOR, InProcessDriver, PtyDriver


def _provide_driver_factory(driver_class):
    """Yield a function that starts a `driver_class`, then close every driver that it started."""
    if driver_class is PtyDriver and os.name == "nt":
        pytest.skip("needs a pseudo-terminal")
    drivers = []

    def start_driver(*args, **kwargs):
        drivers.append(driver_class(*args, **kwargs))
        return drivers[-1]

    yield start_driver
    for driver in drivers:
        driver.close()


@pytest.fixture
def start_in_process(monkeypatch):
    seeded_random = Random(0)
    monkeypatch.setattr("random.SystemRandom", lambda: seeded_random)
    yield from _provide_driver_factory(InProcessDriver)


@pytest.fixture
def start_pty():
    yield from _provide_driver_factory(PtyDriver)


@pytest.fixture(params=["start_in_process", "start_pty"])
def start_app(request):
    """Run the test twice: in this process and on a pseudo-terminal."""
    return request.getfixturevalue(request.param)


class Monday(date):
    @classmethod
    def today(cls):
        return date(2027, 1, 4)


@pytest.fixture
def monday(monkeypatch):
    for module in ("daily", "session"):
        monkeypatch.setattr(f"mazegame.controller.play.{module}.date", Monday)


@pytest.fixture
def corridor(tmp_path):
    path = tmp_path / "corridor.txt"
    path.write_text(CORRIDOR, encoding="utf-8")
    return path
