"""The in-game search, and the playback keys."""

import re
from itertools import pairwise

import pytest

from mazegame.model.game.game import SolverChoice
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.events import FOUND
from mazegame.model.search.solver import PathGuarantee
from tests.support.drivers import convert_path_to_keys
from tests.support.maze_files import write_maze_file

MINOTAUR_MAZE = ".M.... T..##. .##.P# ...... ...###"  # its shortest win has a wait
FOUR_MOVE_SOLVERS = [name for name, solver in SOLVERS.items() if not solver.needs_uniform_grid]


def get_step_index(driver):
    return int(driver.wait_for_text(r"step (\d+)")[1])


@pytest.fixture
def search_driver(start_in_process):
    driver = start_in_process("play", "--seed", "search")
    driver.press("h")
    return driver


def test_maze_and_panel_fit_default_window(search_driver):
    search_driver.wait(1)
    search_driver.wait_for_text(r"┌[─┬]{47}┐")
    search_driver.wait_for_text(r"└[─┴]{47}┘")
    search_driver.wait_for_text(r"> +(visit it, push it|else pop)")
    search_driver.wait_for_text(r"Stack \(\d+\)")
    assert " @ " in search_driver.text


def test_narrow_window_replaces_panel_with_message(search_driver):
    search_driver.resize(64, 24)
    search_driver.press(" ", ".", ".")
    assert "Stack" not in search_driver.text and "unvisited neighbour" in search_driver.rows[-2]


def test_initial_speed_is_twelve_steps_per_second(search_driver):
    search_driver.wait(2.04)
    assert get_step_index(search_driver) == 24


def test_speed_accelerates_unless_set_manually(start_in_process):
    automatic, manual = (
        start_in_process("play", "--size", "100x100", "--seed", "long") for _ in range(2)
    )
    automatic.press("h")
    automatic.wait(20)
    assert "Route:" in automatic.text
    manual.press("h", "-")
    manual.wait(20.05)
    assert get_step_index(manual) == 160


def test_speed_ranges_from_one_to_unlimited(search_driver):
    search_driver.press(*"-" * 20)
    assert search_driver.rows[0].endswith(" 1/s ")
    search_driver.press(" ", *"=" * 20)
    assert str(search_driver.app.screens[-1].playback.speed) == "flat out"


def test_step_back_restores_each_frame(search_driver):
    search_driver.press(" ")
    frames = []
    for _ in range(40):
        frames.append(search_driver.rows)
        search_driver.press(".")
    for frame in reversed(frames):
        search_driver.press(",")
        assert search_driver.rows == frame


def test_home_and_end_seek_to_first_and_last_step(start_app):
    driver = start_app("play", "--seed", "search")
    driver.wait_for_text(r"Steps 0\b")
    driver.press("h", "end")
    driver.wait_for_text(r"Route: \d+ steps")
    driver.press("home")
    driver.wait_for_text(r"step 0\b")


def test_arrow_resumes_play_with_hint_path_and_no_move(search_driver):
    search_driver.press("right")
    assert re.search(r"Steps 0\b", search_driver.rows[0]) and "Stack" not in search_driver.text
    assert len(re.findall("[━┃]", search_driver.text)) > 10


def test_search_starts_at_player_cell(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.press("s", "h", "enter")
    driver.wait_for_text("Route: 3 steps")


def test_unsolvable_maze_reports_no_route(start_in_process, tmp_path):
    (tmp_path / "shut.txt").write_text("#####\n#P#T#\n#####\n")
    driver = start_in_process("play", tmp_path / "shut.txt")
    driver.press("h", "enter")
    driver.wait_for_text("No route")


def test_tab_cycles_through_all_solvers(search_driver):
    for solver in map(SOLVERS.get, FOUR_MOVE_SOLVERS):
        search_driver.press("home", ".", ".", ".", "enter")
        search_driver.wait_for_text(re.escape(solver.title))
        may_give_up = solver.guarantee is PathGuarantee.NONE
        search_driver.wait_for_text(
            r"Route: \d+ steps|Gave up|No route" if may_give_up else r"Route: \d+ steps"
        )
        search_driver.press("tab")


@pytest.mark.parametrize("name", FOUR_MOVE_SOLVERS)
def test_explanations_are_complete_and_untruncated(start_in_process, name):
    driver = start_in_process(
        "play", "--size", "5x4", "--seed", "s", "--loops", "50", "--mud", "20", "--solver", name
    )
    driver.press("h", " ")
    while not driver.app.screens[-1].playback.timeline.is_finished:
        driver.press(".")
        assert not re.search(r"[{}…]|-1,", driver.text), driver.text


def test_shift_tab_selects_previous_solver(search_driver):
    search_driver.press("tab", "tab", "shift+tab")
    search_driver.wait_for_text("Breadth-first")
    search_driver.press("shift+tab", "shift+tab")
    search_driver.wait_for_text(re.escape(SOLVERS[FOUR_MOVE_SOLVERS[-1]].title))


def test_v_cycles_available_numberings(start_in_process, corridor):
    driver = start_in_process("play", corridor, "--solver", "bfs", size=(130, 38))
    driver.press("h", "enter")
    for description in ("order visited", "distance in steps", "none"):
        driver.press("v")
        driver.wait_for_text(f"Numbers: {description}")
    driver.press("tab", "tab", "tab", "enter", "v", "v", "v")
    driver.wait_for_text("Numbers: h")


def test_numbers_enlarge_small_cells(start_in_process):
    driver = start_in_process("watch", "--size", "30x9", "--solver", "bfs")
    driver.press("enter", "enter")
    view = driver.app.screens[-1].playback.views[0]
    for can_show_numbers in (True, True, False):
        driver.press("v")
        assert view.can_show_numbers == can_show_numbers


def test_player_is_visible_after_search(start_in_process):
    driver = start_in_process("play", "--size", "60x60", "--seed", "far")
    driver.press("h", "enter")
    driver.wait_for_text("Route:")
    driver.wait_for_text(" P ")


def test_explanation_mentions_tie_only_on_tie(start_in_process, tmp_path):
    (tmp_path / "open.txt").write_text("P..\n.#.\n..T\n")
    driver = start_in_process("play", tmp_path / "open.txt", "--solver", "astar", size=(76, 12))
    driver.press("h", " ", ".", ".")
    driver.wait_for_text("Pop 0,0, the lowest f")
    driver.press(".", ".", ".")
    driver.wait_for_text("0,1 ties with 1,0 at f = 4, and was pushed first")
    driver.press(".", ".")
    driver.wait_for_text("0,2 ties with 1,0 at f = 4, and has lower h")


@pytest.fixture
def minotaur_driver(start_in_process, tmp_path):
    return start_in_process(
        "play", write_maze_file(tmp_path, MINOTAUR_MAZE), "--solver", "bfs", size=(100, 30)
    )


def test_minotaur_is_drawn_as_in_current_state(minotaur_driver):
    minotaur_driver.press("h", " ")
    screen, minotaur_cells = minotaur_driver.app.screens[-1], set()
    while not screen.playback.timeline.state.event_counts[FOUND]:
        minotaur_driver.press(".")
        minotaur = screen.playback.timeline.state.decode_state(
            screen.playback.timeline.current_node
        ).minotaur
        x, y = screen.playback.views[0].cell_to_point(minotaur)
        assert minotaur_driver.rows[y][x] == "M"
        minotaur_cells.add(minotaur)
    assert len(minotaur_cells) > 2


def test_path_with_waits_wins_game(minotaur_driver):
    game = minotaur_driver.app.screens[-1].game
    minotaur_driver.press("h", "enter")
    path = game.maze.cells_to_positions(
        minotaur_driver.app.screens[-1].playback.timeline.outcome.path
    )
    assert any(cell == next_cell for cell, next_cell in pairwise(path))
    minotaur_driver.press(*(" " if key == "enter" else key for key in convert_path_to_keys(path)))
    assert game.is_won


def test_lost_position_is_reported(start_in_process, tmp_path):
    driver = start_in_process("play", write_maze_file(tmp_path, "TP.a #### b...", portals=["ab"]))
    driver.press("right", "right", "enter", "h", "enter")
    driver.wait_for_text("No route +This position is lost")
    driver.press("u", "h", "enter")
    driver.wait_for_text("Route: 3 steps")


def test_incompatible_solver_is_reported_and_replaced(minotaur_driver):
    play = minotaur_driver.app.screens[-1]
    play.session = play.session._replace(solver_choice=SolverChoice("left-hand"))
    minotaur_driver.press("h")
    minotaur_driver.wait_for_text("cannot dodge the Minotaur")
    minotaur_driver.wait_for_text("Breadth-first")


def test_footer_shows_current_space_action(search_driver):
    for key, hint in (("v", "Space pause"), (" ", "Space go on"), ("enter", "Space again")):
        search_driver.press(key)
        search_driver.wait_for_text(hint)
