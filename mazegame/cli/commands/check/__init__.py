"""mazegame check"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain

from mazegame.cli.commands.check.case import CheckCase, OptimalOutcomes
from mazegame.cli.commands.check.mazes import NamedMaze, load_chosen_mazes
from mazegame.cli.commands.check.planning import NamedCase, plan_cases_for_solver
from mazegame.cli.commands.check.report import (
    CheckReportRow,
    format_csv_report,
    format_json_report,
    summarize_solvers,
)
from mazegame.cli.commands.check.runner import run_check_cases_job
from mazegame.cli.commands.check.text_report import format_text_report, format_text_summary
from mazegame.cli.options import CheckArguments
from mazegame.cli.output import encode_lines, pending_messages, run_with_progress, write_stdout
from mazegame.cli.search_options import resolve_search_options
from mazegame.cli.values import SolverArgument
from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job, solve_optimally_job
from mazegame.model.search.graph_analysis import solve_graph
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.search_space import create_maze_or_graph_problem
from mazegame.model.search.selection import select_optimal_solver
from mazegame.model.search.solver import Solver
from mazegame.user_solver.discovery import UserSolver, list_entries_without_solvers, resolve_solvers
from mazegame.user_solver.visit_order import ReferenceSolver

EXIT_ALL_PASSED = 0
EXIT_SOME_FAILED = 1
DEFAULT_SOLVER_NAMES = ("bfs", "dfs", "dijkstra", "astar", "greedy")
RECORD_FORMATTERS = {"csv": format_csv_report, "json": format_json_report}


def run_command(args: CheckArguments) -> int:
    if args.exact and not args.like:
        raise MazeError("--exact needs --like NAME, the solver whose order is expected")
    solvers = resolve_solvers(args.solvers, allow_directories=True)
    _queue_ungraded_entry_messages(args.solvers, solvers)
    solvers = solvers or [SOLVERS[name] for name in DEFAULT_SOLVER_NAMES]
    references = [SOLVERS[args.like]] if args.like else []
    all_options = resolve_search_options(args, [*solvers, *references])
    reference = ReferenceSolver(references[0], all_options.pop()) if references else None

    def plan_cases_by_solver(mazes: list[NamedMaze] | None) -> list[list[NamedCase]]:
        return [
            plan_cases_for_solver(solver, options, reference, mazes, args)
            for solver, options in zip(solvers, all_options, strict=True)
        ]

    groups = plan_cases_by_solver(
        load_chosen_mazes(args, lambda stub: plan_cases_by_solver([stub]))
    )
    with closing(_find_optima_and_run_cases_job(groups)) as job:
        rows = run_with_progress(job, "Checking")
    write_stdout(encode_lines(_format_report(rows, args)))
    return (
        EXIT_ALL_PASSED
        if all(row.check_result.verdict == "ok" for row in rows)
        else EXIT_SOME_FAILED
    )


def _format_report(rows: list[CheckReportRow], args: CheckArguments) -> Iterator[str]:
    if format_records := RECORD_FORMATTERS.get(args.format or "text"):
        return format_records(
            summarize_solvers(rows) if args.summary_only else [row.columns for row in rows]
        )
    return format_text_summary(rows) if args.summary_only else format_text_report(rows)


def _queue_ungraded_entry_messages(
    arguments: Sequence[SolverArgument], solvers: list[Solver | UserSolver]
) -> None:
    for argument in arguments:
        text = argument.text
        if not argument.is_program and (names := list_entries_without_solvers(text, solvers)):
            pending_messages.append(
                f"Not graded in {text}, as no solver was found: {', '.join(names)}."
            )


def _find_optima_and_run_cases_job(groups: list[list[NamedCase]]) -> Job[list[CheckReportRow]]:
    # A program's copy of a maze is in tiles, so it has another size.
    optima: dict[tuple[str, str], OptimalOutcomes] = {}
    case_groups: list[list[CheckCase]] = []
    for group in groups:
        case_groups.append([])
        for named_maze, case in group:
            key = named_maze.name, case.space.size_label
            if key not in optima:
                optima[key] = yield from _find_optimal_outcomes_job(case)
            case_groups[-1].append(case._replace(optima=optima[key]))
    results = yield from run_check_cases_job(case_groups)
    return [
        CheckReportRow(named_maze, case, result)
        for (named_maze, _), case, result in zip(
            chain(*groups), chain(*case_groups), chain(*results), strict=True
        )
        if result is not None
    ]


def _find_optimal_outcomes_job(case: CheckCase) -> Job[OptimalOutcomes]:
    space, options = case.space, case.options
    fewest = yield from solve_job(SOLVERS["bfs"], create_maze_or_graph_problem(space, options))
    if isinstance(space, NamedGraph):
        return OptimalOutcomes(fewest, solve_graph(space, "dijkstra"))
    if select_optimal_solver(space, options) is SOLVERS["bfs"]:
        return OptimalOutcomes(fewest, fewest)
    return OptimalOutcomes(fewest, (yield from solve_optimally_job(space, options=options)))
