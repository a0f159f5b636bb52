import textwrap

import pytest

from mazegame.user_solver.child.script.tracing import trace_script


@pytest.fixture
def write_script(tmp_path):
    def write(*parts):
        path = tmp_path / "homework.py"
        path.write_text("".join(map(textwrap.dedent, parts)), encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def trace_only_search(write_script, request):
    """Trace a script that begins with the `PRELUDE` of the test's module."""

    def trace(*parts):
        (search,) = trace_script(write_script(request.module.PRELUDE, *parts)).searches
        return search

    return trace
