"""The record of arguments for each command, and the parsing of a command line into one."""

from argparse import SUPPRESS
from collections.abc import Sequence

from mazegame.cli.option_groups import (
    MazeArguments,
    MultiSearchArguments,
    OutputArguments,
    ScreenArguments,
    ScriptArguments,
    SearchArguments,
    declare_maze_count_option,
    declare_maze_format_option,
    declare_moves_option,
    declare_neighbor_order_option,
    declare_report_format_option,
    declare_solver_options,
)
from mazegame.cli.parser import (
    Arguments,
    CommandParser,
    Field,
    Flag,
    declare_list_option,
    declare_option,
    declare_switch,
)
from mazegame.cli.values import (
    SolverArgument,
    create_choice_parser,
    create_positive_int_parser,
    parse_seconds,
)
from mazegame.model.errors import MazeError, resolve_name, validate_name
from mazegame.model.search.algorithms import SOLVERS
from mazegame.version import __version__

TABLE_FORMATS = "table", "table-csv"


class MenuArguments(ScreenArguments):
    summary = "A maze game and search visualiser. With no command, it opens the menu."
    examples = ("", "play --size 20x10 --fog", "watch --solver astar", "solve --help")


class PlayArguments(MazeArguments, ScreenArguments):
    command = "play"
    summary = "play a maze, or the campaign in a directory"
    default_difficulty = "normal"
    examples = (
        "play --size 30x15 --seed monday --goal escape",
        "play --minotaur --keys 2",
        "play --puzzle 3",
        "play maze.txt",
    )
    goal = declare_option(
        "--goal",
        "GOAL",
        "treasure (default), or escape: take T, then leave by E",
        create_choice_parser(("treasure", "escape"), "goal"),
    )
    fog = declare_switch("--fog", "see only what is in your line of sight")
    solver = declare_option(
        "--solver", "NAME", "the search that h shows (default: backtracking)", str, SOLVERS
    )
    order = declare_neighbor_order_option()


class DescentArguments(ScreenArguments):
    command = "descent"
    summary = "go down floor after floor, until the lamp oil runs out"
    examples = ("descent", "descent --seed monday")
    seed = declare_option("--seed", "TEXT", "the same seed gives the same floors", str)


class WatchArguments(SearchArguments, ScriptArguments, ScreenArguments):
    command = "watch"
    summary = "animate a search in a maze, a graph or your own script"
    examples = (
        "watch --generator prim --solver bfs",
        "watch --generator obstacles --moves 8 --solver jump-point",
        "watch --quiz --solver dijkstra",
        "watch roads.txt --from Arad --to Bucharest",
        "watch --solver mine.py",
        "watch --script homework.py",
    )
    all = declare_switch("--all", "find every simple path")
    demo = declare_switch("--demo", "go through mazes and algorithms unattended")
    quiz = declare_switch("--quiz", "choose each node that the solver expands (default: bfs)")


class RaceArguments(MultiSearchArguments, ScreenArguments):
    command = "race"
    summary = "race two to four solvers on one maze or graph"
    examples = (
        "race maze.txt --solver greedy --solver astar",
        "race --solver astar --weight 1 --solver astar --weight 3",
    )
    solvers = declare_solver_options(
        "a name below, or FILE.py; give two to four", is_repeatable=True
    )


class EditArguments(MazeArguments, ScreenArguments):
    command = "edit"
    summary = "draw a level"
    examples = ("edit", "edit level.json", "edit --size 10x6 --generator kruskal")


class GenerateArguments(OutputArguments, SearchArguments):
    command = "generate"
    summary = "write a maze, or convert one"
    default_difficulty = "normal"
    examples = (
        "generate --size 20x25 -o maze.svg",
        "generate --count 30 --seed week3 -o class.pdf",
        "generate --shape-text Mia --gaps -o mia.pdf",
        "generate | mazegame solve -",
    )
    explored = declare_switch("--explored", "make PDF exercises that ask for the order of visits")
    solvers = declare_list_option(
        Flag("--solver", "NAME", "with --explored: the search to ask for", SolverArgument, SOLVERS),
        is_repeatable=False,
    )


class SolveArguments(SearchArguments, ScriptArguments, OutputArguments):
    command = "solve"
    summary = "find a path in a maze or a graph"
    examples = (
        "solve maze.txt",
        "solve maze.csv --solver backtracking --format route",
        "solve --solver astar --explored -o slide.svg",
        "solve --solver bfs -o search.gif",
    )
    explored = declare_switch("--explored", "number the cells in the order visited")
    trace = declare_switch("--trace", "print the search's steps as JSON Lines")
    all = declare_switch("--all", "find every simple path")
    limit = declare_option(
        "--limit",
        "N",
        "the most paths that --all lists (default: 100)",
        create_positive_int_parser(),
    )
    solvers = declare_solver_options("a name below, or FILE.py (default: an optimal solver)")
    format = declare_maze_format_option("solve", *TABLE_FORMATS)
    count = declare_maze_count_option("the number of answer keys (default: 1)")

    @property
    def writes_trace(self) -> bool:
        """Whether the result is the steps of the search, as JSON Lines or as a table."""
        is_markdown = not self.format and self.output_extension == ".md"
        return self.trace or self.format in TABLE_FORMATS or is_markdown


class CheckArguments(MultiSearchArguments):
    command = "check"
    summary = "grade your own solvers, or compare the built-in ones"
    examples = (
        "check --solver mine.py --like bfs",
        "check --solver submissions --like astar --summary --format csv",
        "check first.txt more-mazes/ --solver submissions",
        "check --size 40x25 --loops 30 --count 20 --solver bfs --solver astar",
    )
    expect = declare_option(
        "--expect",
        "PATH",
        "the path to expect: any, fewest or cheapest",
        create_choice_parser(("any", "fewest", "cheapest"), "expectation"),
    )
    like = declare_option(
        "--like",
        "NAME",
        "expect the path and the visits of this algorithm",
        create_choice_parser(SOLVERS, "solver"),
    )
    exact = declare_switch("--exact", "with --like: expect the built-in solver's own order")
    summary_only = declare_switch("--summary", "print a row for each solver, with its total")
    maze = declare_option("", "MAZE", "files, directories of them, or codes; give any number", str)
    extra_mazes = Field[Sequence[str]](())  # each MAZE after the first
    seconds = declare_option("--seconds", "S", "the timeout for each maze", parse_seconds)
    count = declare_maze_count_option("the number of generated mazes")
    format = declare_report_format_option(("text", "csv", "json"))
    solvers = declare_solver_options(
        "a name below, FILE.py or a directory (repeatable)",
        is_repeatable=True,
    )


class StatsArguments(MazeArguments):
    command = "stats"
    summary = "count dead ends, junctions, loops and shortest paths"
    examples = ("stats maze.txt", "stats --size 50x50 --loops 30 --format json")
    moves = declare_moves_option()
    format = declare_report_format_option(("text", "json"))


# Each command is run by the module of its name in `mazegame.cli.commands`.
COMMANDS: dict[str, type[Arguments]] = {
    record_type.command: record_type
    for record_type in (
        PlayArguments,
        DescentArguments,
        WatchArguments,
        RaceArguments,
        EditArguments,
        GenerateArguments,
        SolveArguments,
        CheckArguments,
        StatsArguments,
    )
}


def parse_arguments(argv: Sequence[str]) -> Arguments:
    """Return the record of the command in `argv`. Raise MazeError if an argument is invalid."""
    command, words = split_off_command_name(argv)
    parser = create_command_parser(command)
    words, script_arguments = _split_off_script_arguments(words)
    args, unknown_words = parser.parse_known_arguments(words, argv)
    if script_arguments:
        args = args.replace(script_arguments=script_arguments)
    for word in unknown_words:
        if word.startswith("-") and word != "-":
            _reject_flag_if_unknown(word.partition("=")[0], parser)
        if command == "descent":
            raise MazeError(f"the descent makes its own mazes: {word!r} is extra")
        if command != "check":
            raise MazeError(f"one maze at a time: {word!r} is extra")
    return args.replace(extra_mazes=unknown_words) if unknown_words else args


def create_command_parser(command: str) -> CommandParser:
    """Return the parser for `command`, or for the menu if it is empty."""
    if command:
        record_type = COMMANDS[command]
        usage = "[MAZE] [OPTIONS]" if issubclass(record_type, MazeArguments) else "[OPTIONS]"
        description = f"{record_type.summary.capitalize()}."
    else:
        record_type = MenuArguments
        usage = "[COMMAND] [MAZE] [OPTIONS]"
        rows = "".join(f"\n  {name:<10}{COMMANDS[name].summary}" for name in COMMANDS)
        description = f"{record_type.summary}\n\ncommands:{rows}"
    parser = CommandParser(record_type, f"%(prog)s {usage}", description)
    parser.general_section.add_argument(
        "--version",
        action="version",
        version=f"mazegame {__version__}",
        help=SUPPRESS if command else "show the version",
    )
    return parser


def _split_off_script_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words before and after `--` if --script is given, and otherwise all and none."""
    index = words.index("--") if "--" in words else len(words)
    if any(word.partition("=")[0] == "--script" for word in words[:index]):
        return words[:index], words[index + 1 :]
    return words, []


def _reject_flag_if_unknown(flag: str, parser: CommandParser) -> None:
    commands = [name for name in COMMANDS if flag in create_command_parser(name).option_names]
    if commands and flag not in parser.option_names:
        raise MazeError(f"{flag} is an option of these commands only: {', '.join(commands)}")
    validate_name(flag, parser.option_names, "option")


def split_off_command_name(argv: Sequence[str]) -> tuple[str, list[str]]:
    """Return the command, or "", and the other words. Only --ascii and --theme may precede it."""
    argv = [*argv[1:], "--help"] if argv and argv[0] == "help" else list(argv)
    for index, word in enumerate(argv):
        if word.startswith("-"):
            if not word.startswith(("--ascii", "--theme")):
                break
        elif argv[index - 1 : index] != ["--theme"]:
            if "." in word or "/" in word or word[:1].isdigit():
                raise MazeError(f"a maze needs a command before it, as in: mazegame play {word}")
            return resolve_name(word, COMMANDS, "command"), argv[:index] + argv[index + 1 :]
    return "", argv
