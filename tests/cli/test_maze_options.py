"""--puzzle, --difficulty, --shape, --gaps and level codes, on the command line and as keywords."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.cli import output
from mazegame.formats.native_json import compute_fingerprint
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.generation.puzzle_grades import GRADE_SPECS
from mazegame.model.generation.spec import DIFFICULTY_NAMES, MAX_PUZZLE_GRADE
from tests.support.cli import run_cli
from tests.support.formats import parse_contents

L_SHAPE = ["##....", "##....", "##....", "##....", "######", "######"]


@pytest.fixture(autouse=True)
def change_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def generate_json(options):
    return run_cli(f"generate {options} --format json").stdout


def count_decisions(options):
    return json.loads(run_cli(f"stats {options} --format json").stdout)["decisions"]


def list_shape_rows(options):
    ground = json.loads(generate_json(options))["ground"]
    return [row.translate(str.maketrans(".#", "#.")) for row in ground]


def test_option_limits_match_the_model():
    assert (tuple(Difficulty), len(GRADE_SPECS)) == (DIFFICULTY_NAMES, MAX_PUZZLE_GRADE)


@pytest.mark.parametrize(
    "options, keywords",
    [
        ("--puzzle 2", {"puzzle": 2}),
        ("--difficulty normal", {"difficulty": "normal"}),
        ("--shape heart --gaps", {"shape": "heart", "gaps": True}),
        ("--shape-text Zoë", {"shape_text": "ZOE"}),
    ],
)
def test_keyword_gives_the_maze_of_its_option(options, keywords):
    expected = unwrap_maze(mazegame.generate(seed="a", **keywords))
    assert parse_contents(generate_json(f"{options} --seed a")) == expected


def test_daily_is_a_puzzle():
    maze = parse_contents(generate_json("--daily"))
    assert maze.minotaur is not None
    assert maze == unwrap_maze(mazegame.generate(daily=True))


def test_difficulty_is_normal_only_without_a_seed():
    assert count_decisions(run_cli("generate").stderr.removeprefix("Share code: ")) == 4
    assert count_decisions("--seed 1 --difficulty easy") == 2
    assert count_decisions("--seed 1 --difficulty hard") >= 5
    assert generate_json("--seed 1") == generate_json("12x8-n0zzw4b3ed")


@pytest.mark.parametrize("options", ["--puzzle 1", "--shape star --gaps", "--shape-text Al"])
def test_printed_options_reproduce_a_random_maze(options):
    first = run_cli(f"generate {options}")
    if code := first.stderr.partition("Share code: ")[2]:
        arguments = code.split()[0]
    else:
        arguments = f"{options} {first.stderr.partition('comes from')[2]}"
    assert run_cli(f"generate {arguments}").stdout == first.stdout


def test_share_code_with_a_shape_and_gaps_is_pinned():
    maze = parse_contents(generate_json("23x20-5jxxferm8d000mrex5c81"))
    assert (maze.is_shaped, maze.has_gaps, compute_fingerprint(maze)) == (
        True,
        True,
        "8aa9a2da8fb800c3",
    )


def test_level_code_names_its_maze_and_a_typo_is_refused():
    code = run_cli("generate --puzzle 3 --seed 1 --format code").stdout.strip()
    assert len(code) <= 24
    assert generate_json(code) == generate_json("--puzzle 3 --seed 1")
    assert json.loads(generate_json(f"code:{code} --to 0,0"))["treasure"] == [[0, 0]]
    assert "typing mistake" in run_cli(f"solve {code[:-1]}").stderr


def test_text_file_gives_a_cell_for_each_character():
    Path("l.txt").write_text("\r\n".join(L_SHAPE).replace(".", " "), "utf-16", newline="")
    assert list_shape_rows("--shape l.txt --size 6x6") == L_SHAPE


@pytest.mark.parametrize(
    "mode, background, foreground",
    [
        ("RGB", "white", "gold"),
        ("RGBA", (0, 0, 0, 0), "black"),
        ("RGBA", (0, 0, 0, 0), "white"),
        ("I;16", 60000, 20000),
    ],
)
def test_picture_gives_its_dark_part(mode, background, foreground):
    image = Image.new(mode, (80, 80), background)
    for box in ((10, 10, 29, 69), (10, 50, 69, 69)):
        ImageDraw.Draw(image).rectangle(box, foreground)
    image.save("l.png")
    assert list_shape_rows("--shape l.png --size 6x6") == L_SHAPE


@pytest.mark.parametrize(
    "options, message",
    [
        ("--puzzle 8", "from 1 to 7"),
        ("--puzzle 1 --difficulty hard", "its grade"),
        ("--puzzle 1 --gaps", "cannot have: gaps"),
        ("--shape hart", "did you mean heart"),
        ("--shape missing.png", "missing.png: "),
        ("--shape star --size 8x8", "11x10 would do"),
        ("--shape ring --size 8x8 --generator obstacles", "10x10 would do"),
        ("--shape star --shape-text A", "--shape and --shape-text"),
        ("--shape dots.txt", "use spaces for outside"),
        ("--shape dots.txt -o dots.txt", "the file that is being read"),
        ("--gaps --to 1,1", "1,1 is not"),
        ("--gaps --generator obstacles", "no outer wall"),
        ("--per-page 2", "add -o FILE.pdf"),
        ("--solver bfs -o a.pdf", "give --explored"),
    ],
)
def test_invalid_options_are_refused(options, message):
    Path("dots.txt").write_text("\n".join(L_SHAPE))
    result = run_cli(f"generate {options}")
    assert result.status == 2
    assert message in result.stderr


@pytest.mark.parametrize("options", ["-o a.gif", "--count 2 -o a.pdf", "-o a.svg", "-o a.png"])
def test_slow_drawing_shows_progress(options, monkeypatch):
    monkeypatch.setattr(output, "PROGRESS_DELAY_SECONDS", 0)
    assert "\rDrawing" in run_cli(f"solve --size 3x3 --seed 1 {options}", terminal=True).stderr
