import re

import pytest

from mazegame.model.generation.share_code import decode_share_code
from mazegame.rendering.downsampling import SceneDownsampler
from tests.support.drivers import ROOT, build_displayed_maze, find_winning_keys


def test_game_started_from_menu_is_won_by_following_search(start_app):
    play_from_the_menu_through_h_to_the_win(start_app())


def play_from_the_menu_through_h_to_the_win(driver):
    driver.wait_for_text(r"medium 12x8\b")
    driver.press("enter")
    driver.wait_for_text(r"Steps 0\b")
    keys = find_winning_keys(build_displayed_maze(driver))
    driver.press("h", " ")  # pause, since Enter would walk the route of a finished search
    driver.wait_for_text(r"Stack \(\d+\)")
    driver.press("enter")
    driver.wait_for_text(f"Route: {len(keys)} steps")
    driver.press(*keys)
    driver.wait_for_text("You found the treasure")
    driver.wait_for_text(rf"Fewest possible +{len(keys)}\b")
    driver.wait_for_text("Assisted")
    driver.press("enter")
    driver.wait_for_text(r"Find the treasure +Steps 0\b")
    driver.press("q")
    assert driver.wait_for_exit() == 0


def test_blocked_move_is_shown_and_costs_no_step(start_app, corridor):
    driver = start_app("play", corridor)
    driver.wait_for_text(r"Steps 0\b")
    driver.press("up")
    driver.wait_for_text("Bump")
    driver.wait_for_text(r"Steps 0\b")
    driver.press("d")
    driver.wait_for_text(r"Steps 1\b")
    driver.wait_for_text_absent("Bump")


@pytest.mark.parametrize("key", ["shift+right", "D", "6"])
def test_running_stops_at_the_exit_which_has_no_treasure(start_app, corridor, key):
    driver = start_app("play", corridor)
    driver.wait_for_text(r"Steps 0\b")
    driver.press(key)
    driver.wait_for_text(r"Steps 4\b")
    driver.wait_for_text("the treasure is not there")


def test_undo_keeps_the_steps_and_a_restart_can_be_undone(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    start = driver.locate_text("P")
    driver.press("right", "u")
    assert driver.locate_text("P") == start and re.search(r"Steps 1\b", driver.text)
    driver.press("down", "down")
    moved = driver.locate_text("P")
    driver.press("r")
    assert driver.locate_text("P") == start and re.search(r"Steps 0\b", driver.text)
    driver.press("u")
    assert driver.locate_text("P") == moved and re.search(r"Steps 3\b", driver.text)


@pytest.mark.parametrize("key", ["p", "h"])
def test_clock_stops_in_a_pause_and_a_search(start_in_process, key):
    driver = start_in_process("play", "--size", "40x25")
    driver.wait(3.2)
    driver.press(key)
    driver.wait(2)
    driver.press("esc")
    assert "0:03" in driver.rows[0]
    driver.wait(1)
    assert "0:04" in driver.rows[0]


def test_large_maze_scrolls_and_an_arrow_points_to_the_treasure(start_in_process):
    driver = start_in_process("play", "--size", "80x80", "--seed", "far")
    driver.wait_for_text("T [→↘↓]")
    for key in find_winning_keys(build_displayed_maze(driver))[:300]:
        driver.press(key)
        assert " P " in driver.text
    assert not driver.rows[1].startswith("┌")


def test_minimap_starts_on_only_if_the_maze_does_not_fit(start_in_process):
    def count_players(driver):
        return "".join(driver.rows[1:-2]).count("P")

    driver = start_in_process("play", "--size", "200x200")
    assert count_players(driver) == 2
    driver.press("m")
    assert count_players(driver) == 1
    driver.press("z", "z")
    assert "overview" in driver.text
    driver = start_in_process("play", "--seed", "small")
    assert count_players(driver) == 1
    driver.press("m")
    assert count_players(driver) == 2


def test_exit_is_drawn_only_for_the_escape_goal(start_in_process, corridor):
    assert "E" not in "".join(start_in_process("play", corridor).rows[1:-2])
    assert "E" in "".join(start_in_process("play", corridor, "--goal", "escape").rows[1:-2])


@pytest.mark.parametrize("options", ["", "--minotaur --keys 1", "--goal escape --fog"])
def test_enter_walks_the_route_of_a_finished_search(start_in_process, options):
    driver = start_in_process("play", "--seed", "walk", "--size", "8x5", *options.split())
    driver.press("h", "enter")
    driver.wait_for_text("Enter walk")
    driver.press("enter")
    driver.wait_for_text("You (found|escaped)")


def test_help_of_a_finished_search_lists_enter_once(start_in_process):
    driver = start_in_process("play", "--seed", "walk")
    driver.press("h", "enter")
    driver.wait_for_text("Enter walk")
    driver.press("?")
    assert re.findall(r"Enter  (\w+)", driver.text) == ["Walk"]


def test_any_key_stops_the_walk_and_does_nothing_else(start_in_process):
    driver = start_in_process("play", "--seed", "walk")
    driver.press("h", "enter")
    driver.wait_for_text("Enter walk")
    driver.press("enter")
    driver.wait_for_text(r"Steps 3\b")
    driver.press("r")
    driver.wait(2)
    assert re.search(r"Steps 3\b", driver.text) and "Next:" in driver.text


def test_b_hides_panel_and_rulers_and_is_remembered(start_in_process):
    def has_panel_and_rulers(driver):
        return "Stack" in driver.text, bool(re.search(r"0 +1 +2 +3", driver.text))

    driver = start_in_process("play", "--seed", "bare")
    driver.press("h")
    assert has_panel_and_rulers(driver) == (True, True)
    driver.press("b")
    assert has_panel_and_rulers(driver) == (False, False)
    driver = start_in_process("play", "--seed", "bare")
    driver.press("h")
    assert has_panel_and_rulers(driver) == (False, False)


@pytest.mark.parametrize("keys", ["", "m", "z", "zz", "h"])
def test_fog_hides_target_position(start_in_process, keys):
    first, second = (
        start_in_process("play", "--fog", "--size", "60x60", "--seed", "fog", "--to", target)
        for target in ("50,3", "3,50")
    )
    for driver in (first, second):
        driver.press(*keys)
    assert first.console.canvas.style_rows[1:-2] == second.console.canvas.style_rows[1:-2]
    assert first.rows[1:-2] == second.rows[1:-2]


def test_escape_needs_the_treasure_and_then_the_exit(start_in_process, corridor):
    driver = start_in_process("play", corridor, "--goal", "escape")
    driver.press("S")
    driver.wait_for_text("Escape by E")
    driver.press("h", "enter")
    driver.wait_for_text("Route: 8 steps")
    driver.press("A")
    driver.wait_for_text("You escaped")
    driver.wait_for_text(r"Fewest possible +12\b")


def test_mud_is_scored_by_cost(start_in_process):
    driver = start_in_process("play", "--seed", "mud", "--mud", "100")
    keys = find_winning_keys(build_displayed_maze(driver))
    driver.press(*keys)
    driver.wait_for_text(rf"Cost +{5 * len(keys)}\b")
    driver.wait_for_text(rf"Least possible +{5 * len(keys)}\b")


def test_win_screen_marks_wrong_turns_and_replays_the_walk(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.press("d", "a", "S")
    driver.wait_for_text(r"Wrong turns +1\b")
    finished = driver.rows[1:-1]
    driver.press("home")
    assert driver.rows[1:-1] != finished
    driver.press(" ")
    driver.wait(1)
    assert driver.rows[1:-1] == finished


def test_share_code_rebuilds_the_maze_with_its_options(start_in_process):
    first = start_in_process("play", "--generator", "prim", "--loops", "30", "--mud", "9", "--fog")
    assert start_in_process("play", first.share_code).rows[1:-2] == first.rows[1:-2]
    typed = start_in_process()
    typed.open_from_menu("Enter a code")
    typed.press(*first.share_code[:-1], "enter")
    typed.wait_for_text("mistake|looks like")
    typed.press(first.share_code[-1], "enter")
    assert typed.rows[1:-2] == first.rows[1:-2]


def test_daily_maze_is_the_same_from_the_menu_and_the_command(start_in_process):
    driver = start_in_process()
    driver.activate_row("Daily maze")
    assert driver.share_code == start_in_process("play", "--daily").share_code


def test_n_makes_a_new_maze_of_the_same_kind(start_in_process):
    driver = start_in_process("play", "--size", "7x4", "--fog")
    old = decode_share_code(driver.share_code)
    driver.press("n")
    new = decode_share_code(driver.share_code)
    assert new != old and new._replace(seed=old.seed) == old


def test_long_build_shows_progress_and_esc_cancels_it(start_app):
    driver = start_app("play", "--size", "4096x4096")
    driver.wait_for_text(r"(?s)Building the maze.*\d%")
    driver.press("esc")
    driver.wait_for_text("Daily maze")


def test_i_shows_five_steps_only(start_in_process):
    driver = start_in_process("play", "--seed", "nudge")
    keys = find_winning_keys(build_displayed_maze(driver))
    arrows = {"right": "→", "down": "↓", "left": "←", "up": "↑"}
    driver.press("i")
    assert "assisted" in driver.rows[0] and set("━┃") & set(driver.text)
    assert driver.rows[-2].split() == ["Next:", *(arrows[key] for key in keys[:5])]
    driver.press(*keys[:5])
    assert not set("━┃") & set(driver.text) and "Next" not in driver.text


def test_restart_brings_back_the_fog_and_undo_lifts_it(start_in_process):
    driver = start_in_process("play", "--fog", "--seed", "fog")
    unexplored = driver.rows[1:-2]
    driver.press(*find_winning_keys(build_displayed_maze(driver))[:9])
    explored = driver.rows[1:-2]
    driver.press("r")
    assert driver.rows[1:-2] == unexplored != explored
    driver.press("u")
    assert driver.rows[1:-2] == explored


def test_run_counts_at_once_and_animates_until_next_key(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    assert "Shift run" in driver.rows[-1]
    driver.press("D")
    assert re.search(r"Steps 4\b", driver.text)
    points = [driver.locate_text("P")]
    for _ in range(3):
        driver.wait(0.025)
        points.append(driver.locate_text("P"))
    assert sorted(set(points)) == points
    driver.press("u", "D", "x")
    assert driver.locate_text("P") == points[-1]


def test_setting_makes_the_arrows_run_and_shift_step(start_in_process, corridor):
    start_in_process().set_option("Arrows", "run")
    driver = start_in_process("play", corridor)
    assert "←↑↓→ run" in driver.rows[-1] and "Shift step" in driver.rows[-1]
    driver.press("right", "shift+left")
    driver.wait_for_text(r"Steps 5\b")


def test_win_animation_lasts_under_a_second_with_clock_stopped(start_in_process, corridor):
    driver = start_in_process("play", corridor)
    driver.wait(0.8)
    driver.press("S")
    driver.wait(0.15)
    before = driver.console.canvas.style_rows
    driver.wait(0.3)
    assert driver.console.canvas.style_rows != before and "★" not in driver.text
    driver.wait(0.5)
    assert "★★★" in driver.text and "0:00" in driver.text


@pytest.mark.parametrize("key", ["enter", "esc", "r", "left"])
def test_any_key_only_skips_win_animation(start_in_process, corridor, key):
    driver = start_in_process("play", corridor)
    driver.press("S", key)
    assert "You found the treasure" in driver.text


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (130, 38)])
def test_win_screen_fits_the_whole_walk(start_in_process, size):
    driver = start_in_process("play", "--size", "30x20", "--seed", "whole", "--to", "19,28")
    keys = find_winning_keys(build_displayed_maze(driver))
    driver.resize(*size)
    driver.press(*keys)
    driver.wait_for_text("You found")
    [view] = driver.app.screens[-1].playback.views
    assert all(view.window.contains_point(*view.cell_to_point(cell)) for cell in (0, 19 * 30 + 28))


def test_intro_message_does_not_cover_target_arrow_in_small_window(start_in_process):
    driver = start_in_process("play", ROOT / "mazegame/levels/dead-ends.json", size=(40, 12))
    driver.wait_for_text("(?s) T ↓.*Most turnings")


def test_minimap_is_rendered_each_second_and_not_for_each_move(start_in_process, monkeypatch):
    driver = start_in_process("play", "--size", "300x300", "--seed", "1")
    driver.wait_for_text("Steps 0")
    driver.press("right", "down")
    driver.wait(1)
    renders = []
    render_pixels = SceneDownsampler.render_pixels

    def record_render(*arguments):
        renders.append(arguments)
        return render_pixels(*arguments)

    monkeypatch.setattr(SceneDownsampler, "render_pixels", record_render)
    driver.press("u", "right", "down", "u")
    assert not renders
    driver.wait(1.1)
    assert len(renders) == 1
