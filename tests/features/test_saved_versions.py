"""What each release has stored opens whole, and what cannot be read is kept."""

import json
import shutil
from datetime import date

import pytest

from mazegame.model.game.daily import create_legacy_daily_spec
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MAX_PUZZLE_GRADE, MazeSpec
from mazegame.model.jobs import run_job
from mazegame.storage.daily_status import load_daily_status
from mazegame.storage.puzzle_progress import load_puzzle_progress_job
from mazegame.storage.results import load_results_job
from mazegame.storage.settings import Settings, load_settings, save_settings
from mazegame.storage.store import DataStore
from tests.support.drivers import ROOT

PROGRESS_PATTERN = "games/*/[0-9]*.json"


def restore_fixture(name, home):
    fixture = ROOT / "tests/fixtures" / name
    shutil.copytree(fixture, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return home


@pytest.fixture
def version_1(home):
    return restore_fixture("saved-1", home)


def test_version_3_settings_and_results_open_whole(start_in_process, home):
    restore_fixture("saved-3", home)
    driver = start_in_process()
    assert driver.app.settings == Settings(
        theme="retro",
        difficulty="hard",
        shape="heart",
        puzzle_grade=4,
        shows_panels=False,
        shows_move_preview=True,
    )
    driver.open_from_menu("Records")
    driver.wait_for_text(r"(?s)grade 1 puzzle +★★★.*0:02 +2027-01-07.*Descent +floor 2\b")
    store = driver.app.store
    progress = run_job(load_puzzle_progress_job(store))
    assert [progress[grade] for grade in (1, 2, 4)] == [(1, 1), (1, 0), (0, 0)]
    daily_results = [result for result in run_job(load_results_job(store)) if result.daily]
    assert [(result.steps, result.tries) for result in daily_results] == [(35, 2)]
    assert load_daily_status(store, "2027-01-08").streak_days == 1
    assert not store.notices and not list(home.rglob("*.damaged"))
    start_in_process("play", "--puzzle", "1", "--seed", "first").wait_for_text("practice")


@pytest.mark.parametrize(
    ("label", "expected_text"),
    [
        ("6x6 grade 3 puzzle", r"Grade 3 puzzle +Steps 4 +0:01 +Try 2.*\[↓\] M down"),
        ("14x10 heart, gaps", "Steps 5 +0:01 .*14x10-02kr81m4py000m807wr3"),
        ("6x6  ", r"Steps 3 +0:01 .*\[← →\] caught"),
        ("Descent, floor 2", r"Floor 2 +Oil 39/80.*\+3 .*\+15.*Next: → ↓ → ↑ ↑.*pickaxe ×1"),
    ],
    ids=["puzzle", "shape", "level code", "descent"],
)
def test_version_3_game_is_continued(start_in_process, home, label, expected_text):
    restore_fixture("saved-3", home)
    driver = start_in_process()
    driver.open_from_menu("Saved games")
    driver.activate_row(label)
    driver.wait_for_text(f"(?s){expected_text}")
    maze = driver.app.screens[-1].game.maze
    assert maze.is_shaped == maze.has_gaps == ("heart" in label)
    assert not driver.app.store.notices and not list(home.rglob("*.damaged"))


def test_version_3_descent_keeps_its_history(start_in_process, home):
    restore_fixture("saved-3", home)
    driver = start_in_process("descent")
    driver.press("n", "down", "enter")
    driver.wait_for_text(r"(?s)You turned back.* 1 +Halls +47 +31\b.* 2 +Halls")


def test_files_saved_in_version_2_open_whole(start_in_process, home):
    restore_fixture("saved-2", home)
    driver = start_in_process()
    driver.press("o")
    driver.wait_for_text("(?s)Minotaur +‹ on ›.*‹ run ›.*‹ garden ›")
    driver.press("esc")
    driver.open_from_menu("Records")
    driver.wait_for_text(
        r"(?s)6x4 mud +★★★.*0:12.*Daily 2027-01-04 +★★★.*0:41.*Dead Ends +★★★.*0:09"
    )
    driver.press("esc")
    driver.open_from_menu("Descent")
    driver.wait_for_text(r"(?s)Floor 2 +Oil 4\d.*Next: → ↓ → ↓ →")
    driver.press("esc")
    driver.open_from_menu("Saved games")
    driver.activate_row("8x6 Minotaur, 1 key, fog")
    driver.wait_for_text("(?s)Steps 24 +0:42 +Glow .*key a +assisted .*Next: ↑ ← ↑ ←")
    driver.press("esc")
    driver.open_from_menu("Recover a level")
    driver.wait_for_text(r"Route: 4 steps, cost 10\b")
    assert not driver.app.store.notices and not list(home.rglob("*.damaged"))
    assert load_daily_status(driver.app.store, "2027-01-05").streak_days == 1
    start_in_process("play", "--size", "6x4", "--seed", "two").wait_for_text("practice")


def test_files_saved_in_version_1_open_whole(start_in_process, version_1):
    driver = start_in_process()
    driver.press("o")
    driver.wait_for_text("(?s)‹ kruskal ›.*‹ garden ›")
    driver.press("esc")
    driver.open_from_menu("Continue")
    driver.wait_for_text(r"Steps 15 +0:42 .*assisted")
    assert "░" in driver.text
    driver.press("esc")
    driver.open_from_menu("Records")
    driver.wait_for_text(r"Dead Ends +★★★ +perfect +0\.71 s/step +0:09 +2027-01-03\b")
    driver.press("esc")
    driver.open_from_menu("Campaign")
    driver.wait_for_text("Dead Ends +★★★")
    driver.press("esc")
    driver.open_from_menu("Recover a level")
    driver.wait_for_text("(?s)Route: 4 steps, cost 8.*1>")
    assert not driver.app.store.notices and not list(version_1.rglob("*.damaged"))


def update_document(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def test_version_1_game_assisted_without_hint_path_stays_assisted(start_in_process, version_1):
    update_document(min(version_1.glob(PROGRESS_PATTERN)), log="d", steps=1)
    driver = start_in_process()
    driver.open_from_menu("Continue")
    driver.wait_for_text("Steps 1 .*assisted")


def test_mazes_that_version_1_has_shown_are_practice(start_in_process, version_1):
    start_in_process("play", "10x6-smmc5d2yf73gw7").wait_for_text("practice")
    start_in_process("play", ROOT / "mazegame/levels/dead-ends.json").wait_for_text("practice")


def test_daily_maze_that_was_won_in_version_1_is_done(start_in_process, version_1):
    today = date.today().isoformat()
    fields = {
        "code": encode_share_code(create_legacy_daily_spec(today)),
        "date": today,
        "campaign": "",
        "level": "",
    }
    update_document(min(version_1.glob("results/*.json")), **fields, cost=26, best=20)
    driver = start_in_process()
    driver.open_from_menu("Daily maze")
    driver.wait_for_text(r"Cost 26 \(least 20\) in 0:09, streak 1\b")


STORED_FILE_PATTERNS = [
    "settings.json",
    PROGRESS_PATTERN,
    "games/*/maze.json",
    "results/*.json",
    "drafts/*.json",
]


def visit_every_screen(driver):
    """Open each screen that reads stored data, and return all the text displayed."""
    screen_text = ""
    for label in ("Options", "Records", "Editor", "Continue"):
        driver.wait_for_text("Daily maze")
        screen_text += driver.text
        if label in driver.text:
            driver.select_row(label)
            screen_text += driver.text
            driver.press("enter", *{"Options": ["right"], "Editor": ["enter"]}.get(label, []))
            driver.wait(0.3)
            screen_text += driver.text
        if "Daily maze" not in driver.text:
            driver.press("esc")
        if "Save this level" in driver.text:
            driver.activate_row("Discard")
    return screen_text


@pytest.mark.parametrize("pattern", STORED_FILE_PATTERNS)
def test_damaged_file_is_quarantined(start_in_process, version_1, pattern):
    path = min(version_1.glob(pattern))
    damaged = path.read_bytes()[:60]
    path.write_bytes(damaged)
    assert "set aside" in visit_every_screen(start_in_process(size=(80, 30)))
    assert damaged in [
        quarantined_path.read_bytes() for quarantined_path in version_1.rglob("*.damaged")
    ]


@pytest.mark.parametrize("pattern", STORED_FILE_PATTERNS)
def test_file_from_newer_release_is_unchanged(start_in_process, version_1, pattern):
    path = min(version_1.glob(pattern))
    newer = json.dumps(json.loads(path.read_bytes()) | {"version": 99})
    path.write_text(newer)
    assert "left alone" in visit_every_screen(start_in_process(size=(80, 30)))
    assert path.read_text() == newer


NEWER_SHARE_CODE = encode_share_code(MazeSpec(6, 6, 1, puzzle_grade=MAX_PUZZLE_GRADE + 1))


@pytest.mark.parametrize(
    ("pattern", "fields"),
    [
        (PROGRESS_PATTERN, {"code": NEWER_SHARE_CODE}),
        (PROGRESS_PATTERN, {"solver": "future"}),
        (PROGRESS_PATTERN, {"log": "d lure"}),
        ("games/*/maze.json", {"future": True}),
        ("drafts/*.json", {"goal": "future"}),
    ],
    ids=str,
)
def test_file_with_unknown_name_is_unchanged(start_in_process, version_1, pattern, fields):
    path = min(version_1.glob(pattern))
    update_document(path, **fields)
    content = path.read_bytes()
    assert "left alone" in visit_every_screen(start_in_process(size=(80, 30)))
    assert path.read_bytes() == content
    assert not list(version_1.rglob("*.damaged"))


@pytest.mark.parametrize(
    ("name", "unknown_value", "known_value"),
    [
        ("generator", "bactracker", "prim"),
        ("shape", "future", "heart"),
        ("difficulty", "future", "hard"),
        ("puzzle_grade", MAX_PUZZLE_GRADE + 1, 2),
        ("keys", 9, 1),
    ],
)
def test_unknown_setting_is_kept_until_changed(version_1, name, unknown_value, known_value):
    path, store = version_1 / "settings.json", DataStore(str(version_1))
    update_document(path, mud=15, **{name: unknown_value})
    settings = load_settings(store)
    assert (settings.mud, getattr(settings, name)) == (15, getattr(Settings(), name))
    assert f"unknown {name}, {unknown_value!r}" in store.notices[0]
    save_settings(store, settings._replace(mud=30))
    assert {"mud": 30, name: unknown_value}.items() <= json.loads(path.read_bytes()).items()
    save_settings(store, settings._replace(**{name: known_value}))
    assert json.loads(path.read_bytes())[name] == known_value


@pytest.mark.parametrize(
    "fields", [{"code": "6x6-0000000001"}, {"log": "u" * 99}], ids=["code", "log"]
)
def test_game_with_invalid_value_is_quarantined(start_in_process, version_1, fields):
    update_document(min(version_1.glob(PROGRESS_PATTERN)), **fields)
    assert "set aside" in visit_every_screen(start_in_process(size=(80, 30)))
    assert len(list(version_1.rglob("*.damaged"))) == 1


@pytest.mark.parametrize("fields", [{"tools": ["future"]}, {"edition": 99}], ids=str)
def test_newer_descent_is_unchanged_and_allows_a_new_run(start_in_process, home, fields):
    path = max(restore_fixture("saved-3", home).glob(PROGRESS_PATTERN))
    update_document(path, descent=json.loads(path.read_bytes())["descent"] | fields)
    content = path.read_bytes()
    driver = start_in_process()
    driver.open_from_menu("Descent")
    driver.wait_for_text("(?i)floor 1")
    assert path.read_bytes() == content


def test_quarantined_game_is_no_longer_offered(start_in_process, version_1):
    min(version_1.glob("games/*/maze.json")).write_text("{")
    driver = start_in_process()
    driver.wait_for_text("set aside")
    assert "Continue" not in driver.text
