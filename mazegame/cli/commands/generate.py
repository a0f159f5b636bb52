"""mazegame generate"""

from collections.abc import Callable

from mazegame.cli.destination import (
    select_output_format,
    validate_output_and_get_format,
    write_figure_output,
)
from mazegame.cli.maze_source import load_or_generate_maze
from mazegame.cli.option_groups import SearchArguments
from mazegame.cli.options import GenerateArguments, SolveArguments
from mazegame.cli.output import ExitStatus
from mazegame.formats.argument_names import find_builtin_solver
from mazegame.formats.registry import FORMATS
from mazegame.formats.writers import Figure
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.search.selection import get_solver_by_name


def run_command(args: GenerateArguments) -> ExitStatus:
    output_format = validate_output_and_get_format(args)
    is_pdf = output_format is FORMATS["pdf"]
    search_flags = args.list_given_flags(GenerateArguments) + args.list_given_flags(SearchArguments)
    if search_flags and not (args.explored and is_pdf):
        raise MazeError(
            f"generate takes {search_flags[-1]} only for sheets that ask for the order of visits:"
            " give --explored and -o FILE.pdf, or use solve"
        )
    if is_pdf:
        from mazegame.cli.worksheets import write_worksheets  # slows start-up

        write_worksheets(args, _create_exercise_figure_factory(args) if args.explored else Figure)
    else:
        maze = load_or_generate_maze(args)
        write_figure_output(Figure(maze), select_output_format(maze, output_format, args), args)
    return 0


def _create_exercise_figure_factory(args: GenerateArguments) -> Callable[[Maze], Figure]:
    """Return a factory for figures that name the search that `solve` runs with the same `args`."""
    from mazegame.cli.commands.solve.search import create_search_factory  # slows start-up

    for solver in args.solvers:
        if find_builtin_solver(solver.text) is None:
            get_solver_by_name(solver.text)  # raises, with a suggestion
    prepare_search = create_search_factory(SolveArguments(args.argv, args.given_values))

    def create_figure(maze: Maze) -> Figure:
        search = prepare_search(maze)
        return Figure(maze, search=(search.solver, search.problem))

    return create_figure
