import os
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

pytest.register_assert_rewrite("tests.support.drivers")
pytest_plugins = ["tests.support.user_solvers"]  # for its autouse fixture

# The tests start the game hundreds of times, and each start would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "reproducible",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("reproducible")
# Hypothesis also draws constants from the local modules imported so far, which would make its
# examples depend on the order of the tests. It has no setting for this.
providers.is_local_module_file = lambda path: False


@pytest.fixture(scope="session")
def homes_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes_directory, monkeypatch):
    """Point MAZEGAME_HOME at a temporary directory, so that no test touches real data."""
    directory = mkdtemp(dir=homes_directory)  # mktemp would list all the earlier directories
    monkeypatch.setenv("MAZEGAME_HOME", directory)
    return Path(directory)
