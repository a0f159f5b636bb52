import itertools
import os
import signal

import pytest

import mazegame
from mazegame.controller.editor.analysis import MinotaurStartCellShading
from mazegame.controller.sliced_job import SLICE_SECONDS
from mazegame.formats.native_json import deserialize_maze
from mazegame.formats.readers import read_maze_file
from mazegame.model.editor import MazeEditor, create_blank_maze
from mazegame.model.grid.level_code import encode_level_code
from mazegame.model.grid.maze import MUD, RIGHT
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.model.search.minotaur_cells import find_delaying_minotaur_cells_job
from mazegame.storage.drafts import DraftFile, EditorDraft
from mazegame.storage.store import DataStore
from tests.support.drivers import load_stored_documents
from tests.support.mazes import generate_maze


@pytest.fixture(autouse=True)
def use_temporary_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def has_unsolvable_draft(home):
    documents = load_stored_documents(home, "drafts/*.json")
    for document in documents:
        del document["file"]
    return any(not run_job(find_optimal_path_job(deserialize_maze(draft))) for draft in documents)


def test_optimal_path_updates_after_edit_undo_and_redo(start_app):
    driver = start_app("edit", "--size", "4x3")
    driver.wait_for_text("Route: 5 steps")
    driver.press("d", "s")
    driver.wait_for_text("No route")
    driver.press("u")
    driver.wait_for_text("Route: 5 steps")
    driver.press("y")
    driver.wait_for_text("No route")


def test_save_keeps_every_edit(start_in_process):
    driver = start_in_process("edit", "level.json", "--size", "4x3")
    driver.press("d", "down", "m", "right", "o", "right", "right", "o", "up", "e", "left", "t")
    driver.press("i", "enter", *"Quay", "enter", "end", "right", "esc", "f")
    driver.wait_for_text("Saved")
    maze = read_maze_file("level.json").maze
    assert (maze.name, maze.level_options.fog, maze.portals) == ("Quay", True, {5: 7})
    assert (maze.endpoint_letters, maze.costs[4], maze.get_open_side_toward(0, 1)) == (
        {0: "P", 2: "T", 3: "E"},
        5,
        0,
    )


def test_click_toggles_wall_or_repeats_active_tool(start_app):
    driver = start_app("edit", "--size", "3x2")
    driver.wait_for_text(r"\? help")
    left, top = driver.locate_text("[┌┏]")
    right, bottom = driver.locate_text("[┘┛]")
    cell_width = (right - left) // 3
    cell_height = (bottom - top) // 2
    driver.click(left + cell_width, top + cell_height // 2)
    driver.click(left + cell_width // 2, top + cell_height)
    driver.wait_for_text("No route")
    driver.press("u", "u", "m")
    driver.click(left + cell_width + cell_width // 2, top + cell_height // 2)
    driver.wait_for_text(r"Route: 3 steps, cost 7\b")


def test_play_test_returns_to_editor_and_stores_no_result(start_in_process, home):
    driver = start_in_process("edit", "--size", "2x2")
    driver.press("tab", "d")
    driver.wait_for_text(r"Steps 1\b")
    driver.press("tab")
    driver.wait_for_text("Route: 2 steps")
    driver.press("tab", "d", "s")
    driver.wait_for_text("You found the treasure")
    driver.press("esc")
    driver.wait_for_text("Route: 2 steps")
    assert not list(home.glob("results/*")) and not list(home.glob("games/*"))


def test_save_confirms_before_overwriting_another_file(start_in_process, tmp_path):
    (tmp_path / "level.json").write_text("precious")
    driver = start_in_process("edit")
    driver.press("f", "enter")
    driver.wait_for_text("already exists")
    driver.press("enter")
    assert (tmp_path / "level.json").read_text() == "precious"
    driver.press("f", "enter", "down", "enter")
    assert mazegame.load("level.json").width == 12


def test_lossy_save_warns_and_leaves_level_unsaved(start_in_process, tmp_path):
    driver = start_in_process("edit")
    driver.press("right", "m", "F", "ctrl+u", *"a.csv", "enter")
    driver.wait_for_text("cannot keep the markers, mud")
    assert not (tmp_path / "a.csv").exists()
    driver.press("down", "enter", "q")
    driver.wait_for_text("Save this level first")
    assert mazegame.load("a.csv").width == 25


@pytest.mark.parametrize("name, text", [("m.txt", "0 0\n1 0\n"), ("m.json", "[[0, 0], [1, 0]]")])
def test_foreign_format_is_not_overwritten_without_confirmation(
    start_in_process, tmp_path, name, text
):
    (tmp_path / name).write_text(text)
    start_in_process("edit", name).press("down", "x", "f", "enter")
    assert (tmp_path / name).read_text() == text


def test_quit_from_play_test_prompts_to_save(start_in_process, home):
    driver = start_in_process("edit")
    driver.press("d", "tab", "q")
    driver.activate_row("Keep editing")
    driver.press("q")
    driver.activate_row("Discard")
    assert driver.wait_for_exit() == 0 and not list(home.glob("drafts/*"))


@pytest.mark.parametrize("termination", ["hang-up", "kill"])
def test_draft_is_recovered_after_process_is_terminated(
    start_pty, start_in_process, home, termination
):
    driver = start_pty("edit", "--size", "4x3")
    driver.wait_for_text("Route")
    driver.press("d", "s")
    driver.wait_for_text("No route")
    if termination == "kill":
        driver.wait_until(lambda: has_unsolvable_draft(home), "an autosave of both edits")
        driver.process.send_signal(signal.SIGKILL)
        driver.process.wait()
    else:
        driver.close_terminal()
    next_driver = start_in_process()
    next_driver.open_from_menu("Recover a level")
    next_driver.wait_for_text(r"\* +No route")
    next_driver.press("f", "enter")
    assert not list(home.glob("drafts/*.json"))


def test_reopening_file_offers_its_draft(start_in_process):
    first = start_in_process("edit", "level.json", "--size", "4x3")
    first.press("f", "d", "s")
    first.close()
    driver = start_in_process("edit", "level.json")
    driver.activate_row("Recover it")
    driver.wait_for_text(r"level.json \* +No route")


def test_save_confirms_before_overwriting_externally_changed_file(start_in_process, tmp_path):
    driver = start_in_process("edit", "level.json")
    driver.press("f", "d", "f")
    driver.wait_for_text("Saved")
    (tmp_path / "level.json").write_text("newer")
    driver.press("d", "f")
    driver.wait_for_text("changed by something else")
    assert (tmp_path / "level.json").read_text() == "newer"


def test_draft_is_not_offered_while_its_editor_runs(start_in_process):
    first = start_in_process("edit", "level.json")
    first.press("d")
    first.wait(2)
    assert "Route:" in start_in_process("edit", "level.json").text
    first.close()
    second = start_in_process("edit", "level.json")
    third = start_in_process("edit", "level.json")
    second.activate_row("Recover it")
    third.activate_row("Recover it")
    second.wait_for_text(r"level.json \*")
    third.wait_for_text("another window")


@pytest.mark.parametrize("entry_point", ["the same name", "the menu, elsewhere"])
def test_recovered_level_saves_to_its_original_directory(
    start_in_process, tmp_path, monkeypatch, entry_point
):
    first = start_in_process("edit", "new.json", "--generator", "prim")
    first.press("m", "+", "+")
    first.close()
    if entry_point == "the same name":
        driver = start_in_process("edit", "new.json")
        driver.activate_row("Recover it")
    else:
        (tmp_path / "elsewhere").mkdir()
        monkeypatch.chdir(tmp_path / "elsewhere")
        driver = start_in_process()
        driver.open_from_menu("Recover a level")
    driver.press("f")
    assert mazegame.load(tmp_path / "new.json").cost((0, 0)) == 7


def test_draft_with_relative_path_prompts_for_save_path(start_in_process, home):
    draft_file = DraftFile(DataStore(str(home)))
    draft_file.save(EditorDraft(create_blank_maze(3, 2), "new.json"))
    draft_file.release_lock()
    driver = start_in_process()
    driver.open_from_menu("Recover a level")
    driver.press("f")
    driver.wait_for_text("(?s)Save as.*› new.json")


def test_large_level_is_autosaved_and_saved_in_background(start_in_process, home, monkeypatch):
    monkeypatch.setattr("mazegame.formats.background.MIN_BACKGROUND_BYTES", 1)
    first = start_in_process("edit", "level.json")
    first.press("m", "+", "+", "right", "-", "-")
    first.close()
    driver = start_in_process("edit", "level.json")
    driver.activate_row("Recover it")
    driver.press("q")
    driver.activate_row("Save")
    driver.wait(1)
    assert read_maze_file("level.json").maze.costs[:2] == bytes([7, 8])
    assert driver.wait_for_exit() == 0 and not list(home.glob("drafts/*"))


def test_edited_maze_is_played_as_practice(start_in_process, corridor):
    start_in_process("edit", corridor).close()
    start_in_process("play", corridor).wait_for_text("practice")


def test_quit_prompts_to_save_unedited_generated_level(start_in_process, tmp_path, home):
    driver = start_in_process("edit", "new.json", "--generator", "prim")
    driver.press("q")
    driver.activate_row("Save")
    assert driver.wait_for_exit() == 0 and (tmp_path / "new.json").exists()
    assert not list(home.glob("drafts/*"))


def test_optimal_path_collects_keys_and_reports_unsolvable_level(start_in_process, tmp_path):
    (tmp_path / "row.txt").write_text("#######\n#  P T#\n#######\n")
    driver = start_in_process("edit", "row.txt")
    driver.press("left", "left", "k", "right", "right", "right", "k")
    driver.wait_for_text("Route: 6 steps")
    driver.press("left", "left", "-")
    driver.wait_for_text(r"Route: 6 steps, cost 22\b")
    driver.press("M")
    driver.wait_for_text("No route to a win")
    driver.press("M", "left", "k")
    driver.wait_for_text("Route: 2 steps ")


def test_pending_key_placement_can_be_cancelled(start_in_process):
    driver = start_in_process("edit", "--size", "4x3")
    for cancel_key in ("esc", "u", "m"):
        driver.press("right", "k")
        driver.wait_for_text("k sets its door")
        driver.press(cancel_key)
        driver.wait_for_text("p t e place")


def test_par_below_optimal_cost_shows_warning(start_in_process):
    driver = start_in_process("edit", "--size", "4x3")
    driver.press("i", "down", "down", "enter", "4", "enter", "esc")
    driver.wait_for_text("Route: 5 steps; par 4 is too low")


def test_digit_sets_cost_except_on_windows(start_in_process):
    driver = start_in_process("edit", "--size", "2x2")
    driver.press("s", "right", "a", "left", "6")
    driver.wait_for_text("Route: 2 steps" if os.name == "nt" else "No route")
    driver.press("D", "6")
    driver.wait_for_text("Route: 2 steps " if os.name == "nt" else r"Route: 2 steps, cost 7\b")


def test_level_code_follows_edits_and_is_printed_on_exit(start_in_process):
    driver = start_in_process("edit", "--size", "4x3")
    maze = create_blank_maze(4, 3)
    driver.wait_for_text(encode_level_code(maze))
    driver.press("c", "right", "m")
    maze.costs[1] = MUD
    driver.wait_for_text(encode_level_code(maze))
    driver.press("q")
    driver.activate_row("Discard")
    assert driver.app.exit_message == encode_level_code(maze)


def test_shaded_cell_gives_the_turns_of_the_puzzle(start_in_process):
    driver = start_in_process("edit", "6x6Ltbrk2mxkqgy4a599k6")
    driver.wait_for_text("Shaded: puzzle for M")
    driver.press("up", "left", "left", "left")
    driver.wait_for_text("M here: 32 turns")
    driver.wait_for_text("Route: 32 steps")
    driver.press("v")
    driver.wait_for_text("are not shaded")


def test_shading_is_computed_in_slices_and_restarts_after_an_edit():
    editor = MazeEditor(generate_maze(12, 8, 1, loops=30))
    ticks = itertools.count(step=0.6 * SLICE_SECONDS)
    shading = MinotaurStartCellShading(editor, lambda: next(ticks))
    shading.run_slice()
    assert shading.needs_frame and not shading.is_current
    editor.toggle_wall(1, RIGHT)
    while shading.needs_frame:
        shading.run_slice()
    assert shading.turns_by_cell == run_job(find_delaying_minotaur_cells_job(editor.maze)) != {}


def test_large_level_has_no_shading_or_code(start_in_process):
    driver = start_in_process("edit", "--size", "60x50")
    driver.wait_for_text("Route")
    driver.press("v")
    driver.wait_for_text("too large to try the Minotaur")
    driver.press("c")
    driver.wait_for_text("2,500")


def test_menu_offers_another_size(start_in_process):
    driver = start_in_process()
    driver.activate_row("Editor")
    driver.activate_row("Another size")
    driver.press(*"7x5", "enter")
    driver.activate_row("A blank 7x5")
    driver.wait_for_text("0,0 of 7x5")


def test_play_test_of_a_puzzle_shows_the_rule(start_in_process):
    driver = start_in_process("edit", "6x6Ltbrk2mxkqgy4a599k6")
    driver.press("tab")
    driver.wait_for_text("(?s)sideways, towards you.*It can be won in 32 turns.*Tab edit")
