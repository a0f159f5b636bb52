"""A user's solver in watch and in race."""

import time

import pytest

SOLVER_SOURCE = """
def solve(maze):
    routes, seen = [[maze.start]], {maze.start}
    while routes:
        route = routes.pop(0)
        if route[-1] == maze.target:
            return route
        for cell in maze.neighbours(route[-1]):
            if cell not in seen:
                seen.add(cell)
                routes.append([*route, cell])
"""


@pytest.fixture
def solver_file(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(SOLVER_SOURCE)
    return path


def wait_for_recording(driver):
    """Wait for the child process, which runs in real time and not on the driver's clock."""
    while "Running your solver" in driver.text:
        time.sleep(0.01)  # leaves the processor to the child
        driver.press("redraw")
    return driver


def test_user_solver_steps_rewinds_and_joins_tab_cycle(start_in_process, corridor, solver_file):
    driver = wait_for_recording(start_in_process("watch", corridor, "--solver", solver_file))
    driver.press(" ", ".", ".", ".", ",")
    driver.wait_for_text(r"mine.py +step 2\b")
    driver.wait_for_text("maze.neighbours")
    driver.press("tab")
    driver.wait_for_text("Backtracking")
    solver_file.unlink()  # what was recorded is kept
    driver.press("shift+tab", "enter")
    driver.wait_for_text("Route: 4 steps")


def test_reload_runs_edited_file_and_marks_illegal_move(start_in_process, corridor, solver_file):
    driver = wait_for_recording(start_in_process("watch", corridor, "--solver", solver_file))
    solver_file.write_text(
        "def solve(maze):\n    return [(1, 1), (1, 2), (2, 2), (3, 2), (3, 3)]\n"
    )
    driver.press("r")
    wait_for_recording(driver).press("enter")
    driver.wait_for_text("goes into a wall|into\\s.*a wall")
    x, y = driver.app.screens[-1].playback.views[0].cell_to_point(2 * 7 + 2)
    assert driver.rows[y][x] == "!"


def test_crash_stops_at_last_visit(start_in_process, corridor, solver_file):
    solver_file.write_text(
        SOLVER_SOURCE.replace("seen.add(cell)", "seen.add(cell); 1 / (cell[0] - 3)")
    )
    driver = wait_for_recording(start_in_process("watch", corridor, "--solver", solver_file))
    driver.press("enter")
    driver.wait_for_text("ZeroDivisionError")
    assert "No route" not in driver.text
    assert driver.app.screens[-1].playback.timeline.current_node == 2 * 7 + 1


def test_race_seeks_to_first_divergent_visit(start_in_process, corridor, solver_file):
    driver = wait_for_recording(
        start_in_process("race", corridor, "--solver", solver_file, "--solver", "bfs")
    )
    driver.press("d")
    driver.wait_for_text("same order")
    solver_file.write_text(SOLVER_SOURCE.replace("pop(0)", "pop()"))
    driver.press("r")
    wait_for_recording(driver).press("d")
    driver.wait_for_text(r"Visit 2: mine.py 2,1, bfs 1,2\b")
    driver.wait_for_text("Tick 2 +paused")


def test_generation_is_skipped_and_suboptimal_path_explained(start_in_process, solver_file):
    solver_file.write_text(SOLVER_SOURCE.replace("pop(0)", "pop()"))
    options = "--size 6x5 --loops 100 --seed dear --solver"
    driver = wait_for_recording(
        start_in_process("watch", *options.split(), solver_file, size=(70, 12))
    )
    assert "building" not in driver.text
    driver.press("enter")
    driver.wait_for_text(r"Route: \d+ steps.*The route costs \d+, but the cheapest costs \d+")


def test_repeated_visits_of_backtracker_are_not_divergence(start_in_process, solver_file):
    solver_file.write_text(
        "def solve(maze):\n"
        "    route, seen = [maze.start], {maze.start}\n"
        "    while route[-1] != maze.target:\n"
        "        new = [cell for cell in maze.neighbours(route[-1]) if cell not in seen][:1]\n"
        "        seen.update(new)\n"
        "        route = route + new if new else route[:-1]\n"
        "    return route\n"
    )
    options = "--generator prim --seed 1 --solver backtracking --solver"
    driver = wait_for_recording(start_in_process("race", *options.split(), solver_file))
    visits = driver.app.screens[-1].playback.searches[1].recording.visits
    assert len(set(visits)) < len(visits)
    driver.press("d")
    driver.wait_for_text("same order")


def test_default_maze_fits_beside_source(start_in_process, solver_file):
    driver = wait_for_recording(start_in_process("watch", "--solver", solver_file))
    driver.wait_for_text("┌[─┬]{35}┐")
    driver.wait_for_text("maze.neighbours")


def test_player_marker_stays_at_start_while_path_is_drawn(start_in_process, corridor, solver_file):
    driver = wait_for_recording(start_in_process("watch", corridor, "--solver", solver_file))
    driver.press("enter", ",", ",")
    screen = driver.app.screens[-1]
    x, y = screen.playback.views[0].cell_to_point(screen.playback.maze.start)
    assert driver.rows[y][x] == "P"


def test_timeout_is_reported_before_replay(start_in_process, corridor, solver_file):
    solver_file.write_text(
        "def solve(maze):\n    while True:\n        maze.neighbours(maze.start)\n"
    )
    wait_for_recording(start_in_process("watch", corridor, "--solver", solver_file)).wait_for_text(
        "It had to be stopped"
    )


def test_crash_message_is_shown_after_race(start_in_process, solver_file):
    solver_file.write_text("def solve(maze): return queue.popleft()")
    driver = wait_for_recording(
        start_in_process("race", "--solver", solver_file, "--solver", "bfs", "--size", "4x2")
    )
    driver.press("enter")
    driver.wait_for_text(r"mine.py: It crashed at line 1.*\s*.*'queue' is not defined")


def test_default_race_has_no_mud_that_a_grid_function_cannot_read(start_in_process, solver_file):
    solver_file.write_text("def solve(grid, start, target): pass")
    driver = wait_for_recording(
        start_in_process("race", "--solver", solver_file, "--solver", "bfs")
    )
    assert not driver.app.screens[-1].space.has_mud
