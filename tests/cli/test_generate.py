"""mazegame generate"""

import pytest

import mazegame
from mazegame.api.maze import unwrap_maze
from tests.support.cli import run_cli
from tests.support.formats import SAMPLES, parse_contents, read_sample, serialize_maze


@pytest.mark.parametrize("format", ["box", "ascii", "blocks", "json", "svg"])
def test_options_generate_the_same_maze_as_the_library(format):
    maze = unwrap_maze(mazegame.generate(7, 4, generator="prim", seed="a", loops=40))
    result = run_cli(f"generate --size 7x4 --generator prim --seed a --loops 40% --format {format}")
    assert result == (0, serialize_maze(maze, format).decode(), "")


def test_default_maze_is_medium_and_its_share_code_reproduces_it():
    first = run_cli("generate")
    assert parse_contents(first.stdout).size_label == "12x8"
    assert run_cli("generate " + first.stderr.removeprefix("Share code: ")) == (0, first.stdout, "")


def test_daily_maze_is_deterministic():
    assert run_cli("generate --daily") == run_cli("generate --daily")


def test_from_and_to_move_the_markers():
    maze = parse_contents(run_cli("generate --size 3x3 --from 1,1 --to 0,2").stdout)
    assert maze.endpoint_letters == {4: "P", 2: "T", 8: "E"}


@pytest.mark.parametrize(
    "name, format",
    [("a.txt", "box"), ("a.json", "json"), ("a.svg", "svg"), ("a.png", "png"), ("a.csv", "csv")],
)
def test_output_takes_its_format_from_the_extension(tmp_path, name, format):
    maze = unwrap_maze(mazegame.generate(12, 8, seed=1))
    assert run_cli("generate --seed 1 -o", tmp_path / name)[:2] == (0, "")
    assert (tmp_path / name).read_bytes() == serialize_maze(maze, format)


def test_format_option_overrides_the_extension(tmp_path):
    run_cli("generate --format ascii -o", tmp_path / "a.maze")
    assert (tmp_path / "a.maze").read_bytes().startswith(b"+---+")


def test_dash_output_is_standard_output():
    assert run_cli("generate --seed 1 -o -") == run_cli("generate --seed 1")


def test_file_is_converted_to_the_format():
    result = run_cli("generate --format ascii", SAMPLES / "thin-box.txt")
    assert result.stdout == read_sample("thin-ascii.txt")


def test_lost_features_are_reported():
    assert "mud" in run_cli("generate --seed 1 --mud 20 --format csv").stderr
    assert run_cli("generate --seed 1 --mud 20").stderr == ""
    assert "drops the markers" in run_cli("generate --seed 1 --format matrix").stderr
    assert run_cli("generate --seed 1 --mud 20 --format json").stderr == ""


def test_only_a_matrix_drops_keys_and_the_minotaur():
    command = "generate --seed 1 --keys 1 --minotaur"
    assert run_cli(command).stderr == ""
    assert "keys and doors, the Minotaur" in run_cli(f"{command} --format csv").stderr
    assert run_cli(f"{command} --format svg").stderr == ""
