"""The slow imports that the menu and a plain `solve` must avoid."""

import subprocess
import sys
from importlib.util import find_spec

from tests.support.drivers import ROOT

COMMON_HEAVY_MODULES = {
    "PIL",
    "dataclasses",
    "difflib",
    "hashlib",
    "inspect",
    "numpy",
    "subprocess",
    "textwrap",
    "threading",
    "mazegame.api",
    "mazegame.formats.graphs",
    "mazegame.formats.native_png",
    "mazegame.formats.readers.image",
    "mazegame.model.editor",
    "mazegame.model.game.game",
    "mazegame.model.generation.algorithms.kruskal",
    "mazegame.model.generation.graded_puzzle",
    "mazegame.model.generation.piece_placement",
    "mazegame.model.layout",
    "mazegame.model.playback",
    "mazegame.model.search.algorithms.dstar_lite",
    "mazegame.user_solver.session",
}
HEAVY_MENU_MODULES = {
    "argparse",
    "mazegame.controller.editor",
    "mazegame.controller.play",
    "mazegame.controller.visualizer",
    "mazegame.formats.readers",
    "mazegame.formats.writers",
    "mazegame.model.search.statistics",
    "mazegame.storage.results",
}
HEAVY_SOLVE_MODULES = {
    "curses",
    "platformdirs",
    "random",
    "tempfile",
    "mazegame.cli.worksheets",
    "mazegame.controller",
    "mazegame.formats.native_json",
    "mazegame.model.generation.builder",
    "mazegame.storage",
}
# Draws the first frame on a console that needs no terminal.
MENU_PROGRAM = """
import time
from types import SimpleNamespace

import mazegame.cli.main
from mazegame.cli.commands.menu import App, DataStore, MenuScreen, get_data_directory

console = SimpleNamespace(
    get_size=lambda: (80, 24),
    get_time=time.monotonic,
    has_256_colors=True,
    has_color=True,
    has_unicode=True,
    show_canvas=lambda canvas: print(*canvas.text_rows, file=sys.stderr),
)
app = App(console, DataStore(get_data_directory()))
app.push_screen(MenuScreen(app))
app.run_frame([])
"""


def run_and_list_modules(program):
    """Return the modules that `program` imports in a new process, and its standard error."""
    script = (
        f"import sys\npreloaded = set(sys.modules)\n{program}\n"
        "print('', *set(sys.modules) - preloaded)"
    )
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return set(result.stdout.splitlines()[-1].split()), result.stderr


def test_menu_avoids_heavy_imports():
    modules, screen = run_and_list_modules(MENU_PROGRAM)
    assert "Campaign" in screen
    assert modules & (COMMON_HEAVY_MODULES | HEAVY_MENU_MODULES) == set()


def test_plain_solve_avoids_heavy_imports(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("0 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 1\n1 1 1 0 0\n")
    modules, _ = run_and_list_modules(
        f"from mazegame.cli.main import main\nassert main(['solve', {str(path)!r}]) == 0"
    )
    assert "mazegame.model.search.algorithms.bfs" in modules
    assert modules & (COMMON_HEAVY_MODULES | HEAVY_SOLVE_MODULES) == set()


def test_listed_modules_exist():
    """A renamed module would otherwise pass the other tests unchecked."""
    names = COMMON_HEAVY_MODULES | HEAVY_MENU_MODULES | HEAVY_SOLVE_MODULES
    assert [name for name in names if name.startswith("mazegame") and not find_spec(name)] == []
