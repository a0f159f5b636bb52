import sys

import pytest

from mazegame.model.errors import MazeError
from mazegame.user_solver.discovery import resolve_solvers
from tests.support.user_solvers import BFS, write_solver_file

NEEDS_PERMISSIONS = pytest.mark.skipif(sys.platform == "win32", reason="any file may be run there")


def resolve_names(*texts):
    solvers = resolve_solvers([(text, False) for text in texts], allow_directories=True)
    return [solver.name for solver in solvers]


def test_names_and_files_resolve_in_order():
    write_solver_file(BFS, "bfs/bfs.py")
    assert resolve_names("builtin:bfs", "bfs/bfs.py", "A*") == ["bfs", "bfs.py", "astar"]


def test_files_with_the_same_name_are_named_by_path():
    assert resolve_names(write_solver_file(BFS, "a/s.py"), write_solver_file(BFS, "b/s.py")) == [
        "a/s.py",
        "b/s.py",
    ]


def test_directory_skips_imported_helpers_but_not_a_file_without_solve():
    files = {"ann": "import tools\nimport bob", "tools": "", "bob": BFS, "cy": "", "._ann": ""}
    for name, source in files.items():
        write_solver_file(source, f"class/{name}.py")
    assert resolve_names("class") == ["ann.py", "bob.py", "cy.py"]


def test_subdirectories_are_searched():
    write_solver_file("", "class/notes.txt")
    for student in ("ann", "bob", ".git"):
        write_solver_file(BFS, f"class/{student}/{student[-1]}.py")
    assert resolve_names("class") == ["ann/n.py", "bob/b.py"]


@pytest.mark.parametrize(
    ("text", "is_program", "expected_text"),
    [
        ("gone.py", False, "no file gone.py"),
        ("mine", False, "did you mean mine.py"),
        ("work", False, "is a directory"),
        ("work/mine.c", False, "use --program"),
        ("no-such-command x", True, "no command no-such-command"),
        pytest.param("work/mine.c", True, "compile it", marks=NEEDS_PERMISSIONS),
        ('run "it', True, "quotation mark"),
        (" ", True, "needs a command"),
    ],
)
def test_invalid_argument_is_rejected(text, is_program, expected_text):
    write_solver_file(BFS)
    write_solver_file("", "work/mine.c")
    with pytest.raises(MazeError, match=expected_text):
        resolve_solvers([(text, is_program)])
