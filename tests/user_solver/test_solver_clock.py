from itertools import count
from types import SimpleNamespace

import pytest

from mazegame.user_solver.child import solver_clock


@pytest.mark.parametrize(
    ("cpu_fraction", "import_poll_count", "expected_poll_count"),
    [(1, 0, 4), (0.25, 0, 16), (0, 0, 4), (1, 3, 7)],
    ids=["running", "preempted", "blocked", "importing"],
)
def test_timeout_counts_only_the_solvers_own_time(
    monkeypatch, cpu_fraction, import_poll_count, expected_poll_count
):
    polls, modules = [], []

    def wait_one_second(seconds):
        polls.append(seconds)
        if len(polls) <= import_poll_count:
            modules.append("imported")
        return False

    monkeypatch.setattr(solver_clock, "POLL_SECONDS", 1)
    monkeypatch.setattr(solver_clock, "monotonic", lambda: len(polls))
    monkeypatch.setattr(solver_clock, "process_time", lambda: cpu_fraction * len(polls))
    monkeypatch.setattr(solver_clock, "sys", SimpleNamespace(modules=modules))
    event = SimpleNamespace(wait=wait_one_second, is_set=lambda: False)
    heartbeats = count()
    assert not solver_clock.wait_within_timeout(event, 4, heartbeats.__next__)
    assert len(polls) == next(heartbeats) == expected_poll_count
