"""Invalid arguments give one line and status 2; --help and --version give status 0."""

import sys

import pytest

import mazegame
from mazegame.cli.main import main
from mazegame.cli.options import COMMANDS, parse_arguments
from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY
from tests.support.cli import run_cli

ERROR_BY_COMMAND = {
    "slove": "did you mean solve?",
    "maze.txt": "mazegame play maze.txt",
    "solve --solver dijsktra": "did you mean dijkstra?",
    "solve --sovler bfs": "did you mean --solver?",
    "solve --format jsn": "did you mean json?",
    "generate --generator Prims": "did you mean prim?",
    "play --goal excape": "did you mean escape?",
    "generate --fog": "--fog is an option of these commands only: play",
    "generate --size": "--size",
    "generate --size 10": "WIDTHxHEIGHT",
    "generate --size 4097x2": "from 2 to 4096",
    "generate --loops 101": "from 0 to 100",
    "generate --mud lots": "--mud",
    "generate --from 3": "ROW,COL",
    "generate --to 8,0": "outside the maze",
    "generate --wall X": "for a maze file",
    "generate --daily --seed 1": "give only one",
    "generate -o maze.doc": ".svg",
    "generate -o maze.gif": "mazegame solve -o maze.gif",
    "generate --count 2 -o maze.svg": "-o FILE.pdf",
    "generate --count 1001 -o maze.pdf": "from 1 to 1000",
    "generate --keys 4": "from 1 to 3",
    "descent maze.txt": "its own mazes",
    "play --moves 8": "--moves is an option of these commands only",
    "solve --moves 6": "4 or 8",
    "solve --moves 8": "a maze of tiles",
    "solve --weight nan": "0 or more",
    "solve --solver bfs --weight 1": "--weight means nothing to bfs",
    "solve --solver left-hand --order rdlu": "--order means nothing to left-hand",
    "solve --solver bfs --program x": "takes one solver",
    "solve --trace -o t.png": "not .png",
    "solve --trace --all": "do not go together",
    "solve --explored --format json": "is for drawings",
    "check --seconds 0": "above 0",
    "generate -o nowhere/a.txt": "there is no directory nowhere",
    "generate --format box -o .": "it is a directory",
    "solve --order rrdd": "each of r, d, l and u",
    "solve --limit 5": "--limit is for --all",
    "solve --all --limit 0": "from 1",
    "solve --all --solver bfs": "takes no --solver",
    "solve --all --format svg": "one route",
    "solve --trace --format box": "JSON Lines",
    "solve a.txt b.txt": "'b.txt' is extra",
    "solve missing.txt": "missing.txt: No such file",
    "solve 'a\nb\033.txt'": "a b?.txt",
    "solve .": "directory",
    "solve -": "standard input: it is empty",
    "stats 12x8-abcdefghjk": "typing mistake",
}


@pytest.mark.parametrize(
    "command, expected_error", ERROR_BY_COMMAND.items(), ids=range(len(ERROR_BY_COMMAND))
)
def test_invalid_command_prints_one_line_and_exits_with_two(
    command, expected_error, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    status, stdout, stderr = run_cli(command)
    assert (status, stdout, stderr.count("\n")) == (2, "", 1)
    assert stderr.startswith("mazegame: ")
    assert expected_error in stderr


def test_invalid_input_leaves_the_output_file_unchanged(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    assert run_cli("solve - -o", tmp_path / "a.txt", stdin="S.S.E").status == 2
    assert (tmp_path / "a.txt").read_bytes() == b"old"


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_closed_stream_exits_with_two(stream, capsys, monkeypatch):
    commands = {"stdin": ["solve", "-"], "stdout": ["generate"], "stderr": ["slove"]}
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(commands[stream]) == 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_and_version_works(command):
    status, stdout, _ = run_cli(f"{command} --help")
    assert (status, f"examples:\n  mazegame {command}".strip() in stdout) == (0, True)
    assert run_cli(f"help {command}").stdout == stdout
    assert run_cli(f"{command} --version") == (0, f"mazegame {mazegame.__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_examples_parse(command):
    for example in COMMANDS[command].examples:
        assert parse_arguments(example.partition("|")[0].split()).command == command


def test_error_after_reading_a_file_is_one_line():
    status, stdout, stderr = run_cli(
        "solve --solver left-hand", f"{BUNDLED_CAMPAIGN_DIRECTORY}/trapdoor.json"
    )
    assert (status, stdout, stderr.count("\n")) == (2, "", 1)
    assert "portals" in stderr
