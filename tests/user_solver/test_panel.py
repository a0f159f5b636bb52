import pytest

from mazegame.user_solver.protocol import MAX_SNAPSHOTS, ExecutionSnapshot, VariableSnapshot
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.themes import resolve_theme
from mazegame.view.visualizer.user_solver_panel import (
    describe_user_solver_visit,
    draw_user_solver_panel,
)
from tests.support.mazes import generate_maze
from tests.support.user_solvers import RECURSIVE, record_solver_source

# It prints at each visit, and fails on reaching the target.
SOURCE = RECURSIVE.replace("seen.add(cell)", "seen.add(cell); print('at\\x1b', cell)").replace(
    "return [cell]\n", "return [cel]\n"
)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("panel"))
        return record_solver_source(SOURCE, generate_maze(6, 4))


def render_panel(recording, visit, width=50, height=20, *, is_finished=False):
    theme = resolve_theme("default", ascii_only=False, has_color=True, has_256_colors=True)
    canvas = Canvas(width + 2, height + 2, theme)
    draw_user_solver_panel(canvas, Rect(1, 1, width, height), recording, visit, is_finished)
    outside = (
        canvas.text_rows[0]
        + canvas.text_rows[-1]
        + "".join(row[0] + row[-1] for row in canvas.text_rows)
    )
    assert outside.isspace()
    return "\n".join(row.strip() for row in canvas.text_rows)


def test_visit_shows_its_line_variables_and_output(recording):
    text = render_panel(recording, 1)
    assert "> 8 for neighbour in maze.neighbours(cell):" in " ".join(text.split())
    assert "seen (1) {0,0}\ncell 0,0" in text
    assert "printed at? (0, 0)" in text
    assert "depth 3" in render_panel(recording, 3)
    assert describe_user_solver_visit(recording, 1) == "Visit 1: 0,0, line 8. at\x1b (0, 0)"


def test_crash_shows_its_line_and_traceback(recording):
    text = render_panel(recording, len(recording.visits), is_finished=True)
    assert "It crashed at line 7: NameError" in text
    assert "mine.py, line 7, in explore\nreturn [cel]" in text
    assert next(row for row in text.splitlines() if row.startswith(">")).endswith("return [cel]")


def test_a_long_collection_keeps_both_ends(recording):
    queue = VariableSnapshot(
        "queue", ["[first", "second", "third", "…", "next to last", "last]"], 90
    )
    recording = recording._replace(snapshots=[recording.snapshots[0]._replace(variables=(queue,))])
    assert "queue (90) [first second … last]" in render_panel(recording, 1, width=36, height=10)
    assert "queue (90) [first second third …\nnext to last last]" in render_panel(
        recording, 1, width=36
    )


def test_late_visits_have_no_snapshots(recording):
    recording = recording._replace(
        visits=[0] * (MAX_SNAPSHOTS + 1), snapshots=[ExecutionSnapshot()] * MAX_SNAPSHOTS
    )
    assert "first 10,000 visits" in render_panel(recording, MAX_SNAPSHOTS + 1)


def test_program_output_is_shown_in_place_of_source(recording):
    snapshots = [ExecutionSnapshot(), *[ExecutionSnapshot("hello")] * 2]
    program = recording.user_solver._replace(is_program=True)
    recording = recording._replace(
        user_solver=program, visits=[0, 1, 7], snapshots=snapshots, sources={}
    )
    assert "visit 0 0\nhello\nvisit 0 1\n> visit 1 1" in render_panel(recording, 3)


@pytest.mark.parametrize(("width", "height"), [(28, 4), (28, 12), (60, 45)])
def test_panel_stays_within_its_bounds(recording, width, height):
    for visit in range(len(recording.visits) + 1):
        assert render_panel(recording, visit, width, height).strip()
    assert "crashed" in render_panel(recording, visit, width, height, is_finished=True)
