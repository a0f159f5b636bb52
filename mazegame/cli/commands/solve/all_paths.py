"""mazegame solve --all"""

import json
from array import array
from collections.abc import Iterator
from itertools import islice

from mazegame.cli.commands.solve.report import EXIT_SOLVED, EXIT_UNSOLVED
from mazegame.cli.commands.solve.search import find_named_or_implied_solver, has_user_solver
from mazegame.cli.destination import write_output
from mazegame.cli.maze_source import load_or_generate_maze, validate_moves_before_generating
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import ExitStatus, encode_lines, write_stdout
from mazegame.cli.search_options import resolve_search_options
from mazegame.formats.registry import Medium
from mazegame.formats.writers import Figure, OutputFormat, encode_figure
from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_cost, format_count
from mazegame.model.grid.maze import Maze
from mazegame.model.search.algorithms.all_paths import iter_all_paths
from mazegame.model.search.algorithms.backtracking import BACKTRACKING
from mazegame.model.search.execution import SearchOutcome, create_search_outcome
from mazegame.model.search.problem import SearchProblem, create_maze_problem

DEFAULT_PATH_LIMIT = 100


class _PathListing:
    """Yields paths lazily. `count` and `stopped_early` are final once it is exhausted."""

    def __init__(self, problem: SearchProblem, limit: int) -> None:
        self._problem = problem
        self._limit = limit
        self._paths = iter_all_paths(*problem)
        self.count = 0
        self.stopped_early = False

    def __iter__(self) -> Iterator[SearchOutcome]:
        for nodes in islice(self._paths, self._limit):
            self.count += 1
            yield create_search_outcome(self._problem, nodes, 0, gave_up=False)
        self.stopped_early = next(self._paths, None) is not None

    @property
    def summary(self) -> str:
        found = f"Found {format_count(self.count, 'route')}"
        if self.stopped_early:
            return f"{found}, and stopped early: there are more than --limit {self._limit}."
        return f"{found}: that is all of them." if self.count else f"No route. {found}."


def run_all_paths_command(output_format: OutputFormat | None, args: SolveArguments) -> ExitStatus:
    """Write every simple path, up to --limit."""
    _validate_all_paths_arguments(output_format, args)
    [search_options] = resolve_search_options(args, [BACKTRACKING])
    validate_moves_before_generating(args, args.moves)
    maze = load_or_generate_maze(args)
    if maze.minotaur is not None:
        raise MazeError("--all cannot list the paths past the Minotaur: leave it out for the best")
    listing = _PathListing(
        create_maze_problem(maze, search_options), args.limit or DEFAULT_PATH_LIMIT
    )
    name = output_format and output_format.name
    if name == "json":
        write_output(encode_lines([_format_paths_as_json(listing, maze)]), args)
    elif name == "route-csv":
        write_output(_encode_paths_as_csv(listing, maze), args)
    elif output_format and args.format:
        write_output(_encode_maze_drawing_per_path(listing, maze, output_format), args)
    else:
        write_output(encode_lines(_format_paths_as_cell_lists(listing, maze)), args)
    if args.output_path or name not in ("json", "route-csv"):
        write_stdout(encode_lines([listing.summary]))
    return EXIT_SOLVED if listing.count else EXIT_UNSOLVED


def _validate_all_paths_arguments(output_format: OutputFormat | None, args: SolveArguments) -> None:
    if has_user_solver(args) or (
        args.solvers and find_named_or_implied_solver(args) is not BACKTRACKING
    ):
        raise MazeError("--all lists routes by backtracking: it takes no --solver or --program")
    if output_format and output_format.medium is Medium.PICTURE:
        raise MazeError("a picture shows one route: give --all a text format, csv or json")


def _format_path_heading(number: int, outcome: SearchOutcome) -> str:
    steps = format_count(outcome.step_count or 0, "step")
    cost = format_cost(outcome.cost or 0)
    return f"Route {number}: {steps}, cost {cost}"


def _format_paths_as_cell_lists(listing: _PathListing, maze: Maze) -> Iterator[str]:
    for number, outcome in enumerate(listing, 1):
        cells = " ".join(map(maze.format_cell, outcome.path or ()))
        yield f"{_format_path_heading(number, outcome)}: {cells}"


def _encode_maze_drawing_per_path(
    listing: _PathListing, maze: Maze, output_format: OutputFormat
) -> Iterator[bytes]:
    for number, outcome in enumerate(listing, 1):
        yield f"{_format_path_heading(number, outcome)}\n".encode()
        yield from encode_figure(Figure(maze, outcome.path), output_format)
        yield b"\n"


def _encode_paths_as_csv(listing: _PathListing, maze: Maze) -> Iterator[bytes]:
    yield b"route,step,row,column\n"
    for number, outcome in enumerate(listing, 1):
        for step, position in enumerate(maze.cells_to_positions(outcome.path or [])):
            yield b"%d,%d,%d,%d\n" % (number, step, *position)


def _format_paths_as_json(listing: _PathListing, maze: Maze) -> str:
    # Arrays are compact, and `default` converts only one path at a time to positions.
    paths = [array("i", outcome.path or ()) for outcome in listing]
    document = {
        "routes": paths,
        "solved": listing.count > 0,
        "count": listing.count,
        "stopped_early": listing.stopped_early,
    }
    return json.dumps(document, default=maze.cells_to_positions)
