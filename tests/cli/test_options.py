"""Every option takes effect or is rejected, and applies to the intended solvers."""

from pathlib import Path

import pytest

from mazegame.cli.options import COMMANDS, create_command_parser, parse_arguments
from mazegame.cli.search_options import resolve_search_options
from mazegame.formats import writers
from mazegame.model.errors import MazeError
from mazegame.model.search.selection import get_solver_by_name
from tests.support.cli import run_cli

# For each option, a value that changes the result; "" for a switch.
VALUES = {
    **dict.fromkeys(("--all", "--ascii", "--costs", "--daily", "--demo", "--explored"), ""),
    **dict.fromkeys(("--exact", "--fog", "--gaps", "--minotaur", "--quiz"), ""),
    **dict.fromkeys(("--summary", "--trace"), ""),
    **dict.fromkeys(("-o", "--output"), "out.txt"),
    "--call": "bfs()",
    "--cell": "cell",
    "--count": "2",
    "--difficulty": "hard",
    "--expect": "any",
    "--format": "json",
    "--from": "0,1",
    "--generator": "prim",
    "--goal": "escape",
    "--heuristic": "euclidean",
    "--keys": "1",
    "--like": "bfs",
    "--limit": "1",
    "--loops": "100",
    "--moves": "8",
    "--mud": "60",
    "--order": "dlur",
    "--paper": "letter",
    "--per-page": "2",
    "--program": "missing-program",
    "--puzzle": "1",
    "--script": "missing.py",
    "--search": "1",
    "--seconds": "1",
    "--seed": "other",
    "--shape": "heart",
    "--shape-text": "A",
    "--size": "3x3",
    "--solver": "greedy",
    "--theme": "retro",
    "--to": "1,0",
    "--wall": "1.",
    "--weight": "3",
}
OPEN_GRID = "0 0 0 0\n0 0 0 0\n0 0 1 0\n"


def list_flags(command):
    return [
        flag
        for flag in create_command_parser(command).option_names
        if flag not in ("--help", "--version")
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_second_value_is_rejected_unless_the_option_is_repeatable(command):
    repeatable_flags = ("--solver", "--program", "--heuristic", "--weight")
    for flag in list_flags(command):
        argv = [command, flag, VALUES[flag], flag, VALUES[flag]]
        if flag in repeatable_flags and command in ("race", "check"):
            args = parse_arguments(argv)
            assert len([*args.solvers, *args.heuristics, *args.weights]) == 2
        elif VALUES[flag]:
            with pytest.raises(MazeError, match="is a second"):
                parse_arguments(argv)


@pytest.mark.parametrize(
    "command",
    [
        "generate field.txt",
        "generate --size 5x4 --seed 1",
        "generate --size 5x4 --seed 1 -o a.pdf",
        "stats field.txt",
        "solve field.txt",
        "solve field.txt --all",
        "solve field.txt --trace",
        "solve field.txt --format json",
        "solve field.txt -o a.svg",
    ],
)
def test_no_option_is_ignored(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("field.txt").write_text(OPEN_GRID)

    def get_effect(line):
        status, stdout, _ = run_cli(line)
        written = [path for path in tmp_path.iterdir() if path.name != "field.txt"]
        contents = [path.read_bytes() for path in written]
        for path in written:
            path.unlink()
        return status, stdout, contents

    baseline = get_effect(command)
    assert baseline[0] == 0
    values = VALUES | {"--wall": "0", "--format": "box" if "--trace" in command else "json"}
    flags = [flag for flag in list_flags(command.split()[0]) if flag not in command.split()]
    assert [
        flag for flag in flags if get_effect(f"{command} {flag} {values[flag]}") == baseline
    ] == []


def get_heuristics_and_weights(line):
    args = parse_arguments(line.split())
    solvers = [get_solver_by_name(argument.text) for argument in args.solvers]
    return [
        (options.heuristic, options.weight) for options in resolve_search_options(args, solvers)
    ]


def test_single_value_applies_to_every_supporting_solver():
    line = "race --solver astar --solver bfs --solver greedy --heuristic Zero --weight 2"
    assert get_heuristics_and_weights(line) == [("zero", 2), (None, 1), ("zero", 1)]


def test_several_values_apply_to_supporting_solvers_in_order():
    line = "race --solver astar --solver bfs --solver astar --weight 0 --weight 1.5"
    assert get_heuristics_and_weights(line) == [(None, 0), (None, 1), (None, 1.5)]
    with pytest.raises(MazeError, match="given 3 times, for 2 solvers"):
        get_heuristics_and_weights(f"{line} --weight 2")


def test_solvers_and_programs_keep_their_order():
    args = parse_arguments(["check", "--solver", "a.py", "--program", "./b", "--solver", "bfs"])
    assert args.solvers == [("a.py", False), ("./b", True), ("bfs", False)]


@pytest.mark.parametrize("text, value", [("2,3", (2, 3)), ("(2, 3)", (2, 3)), ("7", "7")])
def test_endpoint_is_a_position_or_a_symbol(text, value):
    assert parse_arguments(["solve", "--from", text]).start == value


def test_names_ignore_case_and_punctuation():
    typed = run_cli("Solve --seed 1 --solver A* --generator Hunt_And_Kill --format JSON")
    assert typed == run_cli("solve --seed 1 --solver astar --generator hunt-and-kill --format json")
    assert typed.status == 0


@pytest.mark.parametrize("name", writers.FORMATS)
def test_format_is_accepted_only_by_its_commands(name):
    for command in writers.FORMATS[name].commands:
        assert parse_arguments([command, "--format", name]).format == name
    if "generate" not in writers.FORMATS[name].commands:
        assert run_cli(f"generate --format {name}").status == 2


def test_arguments_are_immutable():
    args = parse_arguments(["solve", "--seed", "a"])
    with pytest.raises(AttributeError, match="read-only"):
        args.seed = "b"
    assert (args.replace(seed="b").seed, args.seed) == ("b", "a")


def test_help_lists_an_overridden_option_in_its_original_group():
    sections = run_cli("race --help").stdout.split("\n\n")
    [section] = [text for text in sections if "give two to four" in text]
    assert section.startswith("searching:")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_describes_each_option_on_one_line(command):
    lines = run_cli(f"{command} --help").stdout.splitlines()
    assert [line for line in lines if line.startswith("    ")] == []
