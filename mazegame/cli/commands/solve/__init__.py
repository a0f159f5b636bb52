"""mazegame solve"""

__lazy_modules__ = ["json", "mazegame.model.search.named_graph"]

import json

from mazegame.cli.commands.solve.report import (
    EXIT_SOLVED,
    EXIT_UNSOLVED,
    PreparedSearch,
    SolveReport,
)
from mazegame.cli.commands.solve.search import create_search_factory
from mazegame.cli.destination import (
    select_output_format,
    validate_output_and_get_format,
    write_figure_output,
    write_output,
    write_summary,
)
from mazegame.cli.maze_source import load_or_generate_maze
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import (
    ExitStatus,
    encode_lines,
    pending_messages,
    run_with_progress,
    write_stderr,
)
from mazegame.formats.registry import Medium
from mazegame.formats.writers import FORMATS, Figure, OutputFormat
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.search.execution import solve_job, solve_with_visits_job
from mazegame.model.search.named_graph import GraphInputError


def run_command(args: SolveArguments) -> ExitStatus:
    """Run the mode that `args` select. Each imports its own modules, to start sooner."""
    _reject_conflicting_mode_flags(args)
    try:
        if args.writes_trace:
            return _run_trace_command(args)
        output_format = _resolve_requested_answer_format(args)
        if args.all and not args.has_script_options:
            from mazegame.cli.commands.solve.all_paths import run_all_paths_command

            return run_all_paths_command(output_format, args)
        if output_format is FORMATS["pdf"] and not args.has_script_options:
            return _run_answer_keys_command(args)
        return _run_single_path_command(output_format, args)
    except GraphInputError as error:
        from mazegame.cli.commands.solve.graph import run_graph_command

        pending_messages.append(f"Read {error.graph}")
        return run_graph_command(error.graph, args)


def _reject_conflicting_mode_flags(args: SolveArguments) -> None:
    if args.limit and not args.all:
        raise MazeError("--limit is for --all")
    modes = [f"--{name}" for name in ("all", "trace", "explored", "count") if getattr(args, name)]
    if args.writes_trace and not args.trace:
        modes.append("--format table")
    if len(modes) > 1 and (args.all or args.writes_trace):
        raise MazeError(f"{modes[0]} and {modes[1]} do not go together")


def _resolve_requested_answer_format(args: SolveArguments) -> OutputFormat | None:
    output_format = validate_output_and_get_format(args)
    if args.explored and output_format and output_format.medium is Medium.DATA:
        raise MazeError(
            f"--explored is for drawings, not {output_format.name}: --trace lists the visits"
        )
    return FORMATS["route-csv"] if output_format is FORMATS["csv"] else output_format


def _prepare_maze_or_script_search(args: SolveArguments) -> PreparedSearch:
    if args.has_script_options:
        from mazegame.cli.commands.solve.script import record_script_search

        return record_script_search(args)
    return create_search_factory(args)(load_or_generate_maze(args))


def _run_trace_command(args: SolveArguments) -> ExitStatus:
    from mazegame.cli.commands.solve.trace import trace_search_to_output, validate_trace_options

    validate_trace_options(args)
    search = _prepare_maze_or_script_search(args)
    path = trace_search_to_output(search.solver, search.problem, args)
    if search.failure:
        write_stderr(*search.failure.traceback, search.failure.message)
    return EXIT_UNSOLVED if path is None else EXIT_SOLVED


def _run_single_path_command(requested: OutputFormat | None, args: SolveArguments) -> ExitStatus:
    report = _run_search(_prepare_maze_or_script_search(args), args)
    output_format = select_output_format(report.search.maze, requested, args)
    if output_format is FORMATS["json"]:
        write_output(encode_lines([json.dumps(report.to_json_dict(), check_circular=False)]), args)
    else:
        write_figure_output(report.create_figure(), output_format, args)
    if failure := report.search.failure:
        write_stderr(*failure.traceback, failure.message)
    elif output_format is not FORMATS["json"]:
        write_summary(report.format_summary_lines(), output_format, args)
    return report.exit_status


def _run_answer_keys_command(args: SolveArguments) -> ExitStatus:
    from mazegame.cli.worksheets import write_worksheets

    prepare_search = create_search_factory(args)
    reports = []

    def create_answer_key_figure(maze: Maze) -> Figure:
        reports.append(_run_search(prepare_search(maze), args))
        return reports[-1].create_figure()

    write_worksheets(args, create_answer_key_figure)
    if args.count:
        lines = [
            f"Maze {number}: {report.format_summary_lines()[0]}"
            for number, report in enumerate(reports, 1)
        ]
    else:
        lines = reports[0].format_summary_lines()
    write_summary(lines, FORMATS["pdf"], args)
    return max(report.exit_status for report in reports)


def _run_search(search: PreparedSearch, args: SolveArguments) -> SolveReport:
    if args.explored:
        job = solve_with_visits_job(search.solver, search.problem)
        return SolveReport(search, *run_with_progress(job, "Solving"))
    outcome = run_with_progress(solve_job(search.solver, search.problem), "Solving")
    return SolveReport(search, outcome)
