import re

import pytest

from mazegame.formats.argument_names import format_error_with_flags
from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY
from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MazeSpec, can_have_loops
from mazegame.model.search.algorithms import SOLVERS
from tests.support.maze_files import write_maze_file


@pytest.mark.parametrize("name", GENERATORS)
def test_watch_generates_then_solves_maze(start_in_process, name):
    loops = 20 if can_have_loops(name) else 0
    driver = start_in_process(
        "watch", "--generator", name, "--size", "8x5", "--loops", loops, "--mud", "10"
    )
    driver.wait_for_text(name.capitalize())
    driver.press("enter")
    driver.wait_for_text("Stack")
    driver.press("enter")
    driver.wait_for_text(r"Route: \d+ steps")


def test_watch_starts_search_without_input(start_app):
    start_app("watch", "--size", "3x2").wait_for_text(r"Route: \d+ steps")


def test_step_back_returns_from_search_to_build(start_in_process):
    driver = start_in_process("watch", "--size", "4x4")
    driver.press("enter", " ", ",")
    driver.wait_for_text("building")
    driver.press(".")
    driver.wait_for_text("Stack")


def test_tab_keeps_maze_and_shows_next_frontier(start_in_process):
    driver = start_in_process("watch")
    code = driver.share_code
    driver.press("enter", "tab", ".")
    driver.wait_for_text(r"Queue \(1\)")
    driver.press("tab", ".")
    driver.wait_for_text(r"Stack \(1\)")
    driver.press("tab", "tab", ".")
    driver.wait_for_text(r"Heap \(1\) +g +h +f")
    g, h, f = map(int, driver.wait_for_text(r"0,0 +(\d+) +(\d+) +(\d+)").groups())
    assert (g, f, driver.share_code) == (0, h, code)


def test_tab_skips_slow_solvers_in_large_maze(start_in_process):
    driver = start_in_process("play", "--size", "60x60")
    driver.press("h")
    screen_text = ""
    for _ in SOLVERS:
        driver.press("tab")
        screen_text += driver.text
    assert (
        "Left hand" in screen_text and "IDA*" not in screen_text and "Deepening" not in screen_text
    )


def test_slow_solver_can_be_interrupted(start_app):
    driver = start_app("play", "--size", "200x200", "--solver", "iddfs")
    driver.wait_for_text(r"Steps 0\b")
    driver.press("h", "enter")
    driver.wait_for_text("finishing")
    driver.press("esc")
    driver.wait_for_text("h search")


def test_all_paths_are_counted(start_in_process, tmp_path):
    (tmp_path / "open.txt").write_text("0 0 0 0\n" * 4)
    driver = start_in_process("watch", tmp_path / "open.txt", "--all")
    driver.press("enter")
    driver.wait_for_text("Found 184 routes")


def test_heat_map_shows_band_numbers(start_in_process):
    driver = start_in_process("watch", "--seed", "heat")
    driver.press("enter", "home", "enter", " ", "t")
    assert set("12345678") <= {letter for row in driver.rows[2:-3] for letter in row[:49]}


def test_demo_advances_without_input(start_in_process):
    driver = start_in_process("watch", "--demo", "--size", "4x3")
    driver.wait_for_text("bfs.*prim")
    driver.wait_for_text("dfs.*kruskal")


def test_arrows_pan_view(start_in_process):
    driver = start_in_process("watch", "--size", "90x90", "--generator", "prim", "--seed", "pan")
    driver.press("enter")
    driver.wait_for_text("Stack")
    driver.press("z", " ")
    before = driver.rows[1:-2]
    driver.press("right")
    assert driver.rows[1:-2] != before


def test_default_race_fits_and_paths_differ(start_app):
    driver = start_app("race")
    driver.wait_for_text("(┌[─┬]{35}┐.*){2}")
    driver.press("enter")
    bfs_row, astar_row = (
        [int(n) for n in driver.wait_for_text(rf"{name} +(\d+) +(\d+) +(\d+) +(\d+)").groups()]
        for name in ("Breadth-first", r"A\*")
    )
    assert bfs_row[1] < astar_row[1] and bfs_row[2] >= astar_row[2]


def test_lanes_expand_one_cell_per_tick_and_rewind(start_in_process):
    driver = start_in_process(
        "race", "--seed", "r", *["--solver", "bfs", "--solver", "dijkstra", "--solver", "astar"]
    )
    driver.press(" ", "4", *"." * 6, ",")
    assert re.findall(r"(\d+) +… +…", driver.text) == ["5"] * 4
    driver.press("x", "x", "x", "enter")
    assert len(re.findall("Route:", driver.text)) == 2


def test_race_distinguishes_giving_up_from_no_route(start_in_process):
    driver = start_in_process(
        "race",
        f"{BUNDLED_CAMPAIGN_DIRECTORY}/island.json",
        "--solver",
        "bfs",
        "--solver",
        "left-hand",
    )
    driver.press("enter")
    driver.wait_for_text(r"Left hand +\d+ +Gave up")
    driver.wait_for_text("Space again")


@pytest.mark.parametrize("command", ["watch", "race"])
def test_smallest_window_shows_walls(start_in_process, command):
    driver = start_in_process(command, size=(40, 12))
    driver.press("enter")
    assert {view.effective_zoom for view in driver.app.screens[-1].playback.views[:2]} == {"dense"}


@pytest.fixture
def muddy_maze_file(tmp_path):
    """The path through the mud takes 2 steps and costs 6. The path around it takes 4."""
    return write_maze_file(tmp_path, "P~T ... .#.")


def test_race_lists_winners(start_in_process, muddy_maze_file):
    driver = start_in_process("race", muddy_maze_file, "--solver", "bfs", "--solver", "dijkstra")
    driver.press("enter")
    driver.wait_for_text(r"Route: 2 steps, cost 6\b")
    driver.wait_for_text("Fewest visited: bfs +Fewest steps: bfs +Least cost: dijkstra")
    driver.wait_for_text(r"Dijkstra.*least cost")


def test_message_does_not_cover_table_in_smallest_window(start_in_process, muddy_maze_file):
    driver = start_in_process("race", muddy_maze_file, size=(40, 12))
    driver.press("enter")
    driver.wait_for_text(r"steps: 1 +cost: 2\b")
    driver.press("n")
    driver.wait_for_text("from a file")
    driver.wait_for_text(r"2 A\* +\d+ +4 +4\b")


@pytest.mark.parametrize("command", ["watch", "race"])
def test_maze_from_file_is_never_replaced(start_in_process, muddy_maze_file, command):
    driver = start_in_process(command, muddy_maze_file)
    maze = driver.app.screens[-1].playback.maze
    driver.press("g", "n")
    driver.wait_for_text("from a file")
    assert driver.app.screens[-1].playback.maze is maze


def test_overview_shows_progress_within_one_second(start_in_process):
    driver = start_in_process(
        "watch", "--size", "200x200", "--generator", "sidewinder", "--solver", "bfs"
    )
    driver.press("enter")
    driver.wait_for_text("Queue")
    driver.wait(1)
    assert driver.app.screens[-1].playback.timeline.state.visited_count > 400


def test_heuristic_can_be_changed_and_excess_cost_is_shown(start_in_process, muddy_maze_file):
    driver = start_in_process("watch", muddy_maze_file, "--heuristic", "manhattan")
    driver.press("enter")
    driver.wait_for_text("Route: 4 steps")
    assert "may not be" not in driver.text
    driver.press(*"wwww", "enter")
    driver.wait_for_text(r"Route: 2 steps, cost 6 +It may not be the cheapest: here, 2 over 4\b")
    driver.press("h")
    driver.wait_for_text(r"octile ×5\b")


def test_unsupported_option_key_is_rejected(start_in_process, muddy_maze_file):
    driver = start_in_process("watch", muddy_maze_file, "--solver", "bfs")
    driver.press("w")
    driver.wait_for_text("Breadth-first has no weight")


def test_m_toggles_eight_moves(start_in_process, tmp_path):
    (tmp_path / "open.txt").write_text("0 0 0 0\n" * 4)
    driver = start_in_process(
        "watch", tmp_path / "open.txt", "--moves", "8", "--solver", "jump-point"
    )
    driver.press("enter")
    driver.wait_for_text(r"Route: 3 steps, cost 4.24\b")
    driver.press("m")
    driver.wait_for_text("jump-point needs eight moves")
    driver.press("enter")
    driver.wait_for_text("Route: 6 steps")


def test_eight_moves_are_rejected_with_thin_walls(start_in_process):
    driver = start_in_process("watch")
    driver.press("enter", "m")
    driver.wait_for_text("Eight moves need a maze of tiles")


def test_eight_moves_are_rejected_with_the_escape_goal(start_in_process):
    spec = MazeSpec(7, 6, 0, "obstacles", escape=True)
    driver = start_in_process("watch", encode_share_code(spec))
    driver.press("enter", "m")
    driver.wait_for_text("Eight moves do not go with the escape goal, keys or the Minotaur")


def test_jump_explanations_are_complete(start_in_process):
    options = "--generator obstacles --size 7x6 --seed j --moves 8 --solver jump-point"
    driver = start_in_process("watch", *options.split())
    driver.press("enter", " ")
    while not driver.app.screens[-1].playback.timeline.is_finished:
        driver.press(".")
        assert not re.search(r"[{}…]|-1,", driver.text), driver.text


def test_solver_can_race_itself(start_in_process, muddy_maze_file):
    solver_args = "--solver astar --weight 1 --solver astar --weight 5"
    from_arguments, from_keys = (
        start_in_process("race", muddy_maze_file, *solver_args.split()),
        start_in_process("race", muddy_maze_file),
    )
    from_keys.press("1", "1", "1", "2", "shift+tab", *"wwww")
    for driver in (from_arguments, from_keys):
        driver.press("enter")
        driver.wait_for_text(r"1 A\* manhattan +\d+ +4 +4 ")
        driver.wait_for_text(r"2 A\* manhattan ×5 +\d+ +2 +6 \(\+2\) .*may not be the cheapest")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("watch --moves 8", "maze of tiles"),
        ("watch --solver jump-point --generator obstacles", "--moves 8"),
        ("watch --solver bfs --weight 2", "means nothing to bfs"),
        ("watch --all --heuristic zero", "means nothing"),
        ("watch --all --solver bfs", "takes no --solver"),
        ("watch --minotaur --solver left-hand", "Minotaur"),
        ("race --keys 1 --solver bfs --solver tremaux", "keys"),
        ("race --solver bfs --solver dfs --heuristic zero", "means nothing"),
        ("race --solver bfs", "two to four"),
    ],
)
def test_unsupported_argument_is_rejected(start_in_process, arguments, reason):
    with pytest.raises(MazeError) as caught:
        start_in_process(*arguments.split())
    assert reason in format_error_with_flags(caught.value)


def test_four_lane_winners_fit_smallest_window(start_in_process, muddy_maze_file):
    solver_args = [f"--solver={name}" for name in ("bfs", "greedy", "dijkstra", "backtracking")]
    driver = start_in_process("race", muddy_maze_file, *solver_args, size=(40, 12))
    driver.press("enter")
    driver.wait_for_text(r"visits: 2,4 +steps: 1,2,4 +cost: 3\b")


def test_race_legend_covers_all_lanes(start_in_process, muddy_maze_file):
    driver = start_in_process(
        "race", muddy_maze_file, "--solver", "bfs", "--solver", "backtracking"
    )
    driver.wait_for_text("visited.*frontier.*path.*dead end")


@pytest.mark.parametrize("key", ["2", "3"], ids=["changed lane", "added lane"])
def test_duplicate_lane_suggests_another_heuristic(start_in_process, key):
    driver = start_in_process("race", "--solver", "astar", "--solver", "dijkstra")
    driver.press(key)
    assert "h gives it another heuristic" in driver.text


def test_race_help_uses_the_term_solver(start_in_process):
    driver = start_in_process("race")
    driver.press("?")
    driver.wait_for_text("Change or add that solver")
    driver.wait_for_text("Remove the last solver")
