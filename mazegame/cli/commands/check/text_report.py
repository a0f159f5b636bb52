"""The results of `check` as text: a table, then each failure and how to reproduce it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from textwrap import indent, wrap

from mazegame.cli.commands.check.report import (
    CheckReportRow,
    count_passed,
    group_by_solver,
    summarize_solvers,
)
from mazegame.formats.argument_names import (
    BUILTIN_PREFIX,
    add_prefix_if_existing_path,
    format_command_line,
)
from mazegame.formats.writers import Figure, render_figure_as_text
from mazegame.model.formatting import format_cost, format_count
from mazegame.model.grid.maze import Maze
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.model.search.search_space import SearchSpace
from mazegame.model.search.solver import PathGuarantee, Solver
from mazegame.model.search.validation import COST_TOLERANCE
from mazegame.rendering.text import replace_unprintable_characters
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.visit_order import ReferenceSolver
from mazegame.view.text_width import measure_text_width

LINE_WIDTH = 80
MAX_DRAWN_SIDE = 19  # in cells
MAX_LISTED_EDGES = 12
EMPTY_VALUE = "-"
# It lets a drawing be read back, but here it would look like the command that follows it.
FOOTER_SIGNATURE_PATTERN = re.compile(r"^mazegame [^:\n]*: ?", re.MULTILINE)
CASE_TABLE_COLUMNS = ("steps", "cost", "least", "visited", "peak_frontier")
VERDICTS_BY_SEVERITY = (
    "crashed",
    "too slow",
    "illegal",
    "missed",
    "not best",
    "differs",
    "not run",
)
GUARANTEE_DESCRIPTIONS = {
    PathGuarantee.ANY: "any legal route",
    PathGuarantee.FEWEST: "the fewest steps",
    PathGuarantee.CHEAPEST: "the cheapest route",
}


def format_text_report(rows: list[CheckReportRow]) -> Iterator[str]:
    groups = group_by_solver(rows)
    if len(groups) == 1 or all(len(group) == 1 for group in groups):
        yield from _format_case_table(rows)
    else:
        yield from _format_solver_table(groups)
    has_means = len(groups) > 1 and max(map(len, groups)) > 1
    yield from (
        "",
        _format_pass_count_sentence(groups) + (" Figures are means." if has_means else ""),
    )
    if any(map(_passes_with_suboptimal_paths, groups)):
        yield "Some routes are longer than need be: --expect fewest or --like bfs fails those."
    if any(row.check_result.verdict == "not best" and _lacks_reference_solver(row) for row in rows):
        yield "To have the likely mistake named, add --like with the algorithm, as in --like astar."
    for group in groups:
        for verdict in _list_failure_verdicts(group):
            yield ""
            yield from _format_smallest_case(
                [row for row in group if row.check_result.verdict == verdict]
            )
        if unfinished_rows := [row for row in group if row.check_result.is_unfinished]:
            yield ""
            yield from _format_smallest_case(unfinished_rows)


def format_text_summary(rows: list[CheckReportRow]) -> Iterator[str]:
    records = summarize_solvers(rows)
    table = [[name.capitalize() for name in records[0]]]
    table += ([str(value) for value in record.values()] for record in records)
    yield from _align_columns(table, number_columns=range(1, 3))
    yield from ("", _format_pass_count_sentence(group_by_solver(rows)))


def _lacks_reference_solver(row: CheckReportRow) -> bool:
    return isinstance(row.case.solver, UserSolver) and row.case.reference is None


def _format_case_table(rows: list[CheckReportRow]) -> Iterator[str]:
    table: list[Sequence[str]] = [
        ("Solver", "Maze", "Verdict", "Steps", "Cost", "Least", "Visited", "Peak", "ms")
    ]
    for row in rows:
        named_maze = row.named_maze
        result = row.check_result
        maze = (
            f"{named_maze.space.size_label} {named_maze.feature}"
            if named_maze.feature
            else named_maze.name
        )
        numbers = (row.columns[name] for name in CASE_TABLE_COLUMNS)
        texts = (format_cost(n) if isinstance(n, int | float) else EMPTY_VALUE for n in numbers)
        milliseconds = (
            EMPTY_VALUE if result.verdict == "not run" else f"{1000 * result.seconds:.2f}"
        )
        table.append((row.solver_label, maze, result.verdict, *texts, milliseconds))
    return _align_columns(table, number_columns=range(3, len(table[0])))


def _format_solver_table(groups: list[list[CheckReportRow]]) -> Iterator[str]:
    table = [("Solver", "Verdict", "Routes", "Passed", "Steps", "Cost", "Visited", "Peak", "ms")]
    for group in groups:
        results = [row.check_result for row in group if row.check_result.verdict != "not run"]
        outcomes = [result.outcome for result in results]
        table.append(
            (
                group[0].solver_label,
                ", ".join(_list_failure_verdicts(group)) or "ok",
                _describe_strongest_guarantee(group),
                f"{count_passed(group)}/{len(group)}",
                _format_mean(outcome.step_count for outcome in outcomes),
                _format_mean(outcome.cost for outcome in outcomes),
                _format_mean(outcome.visited_count for outcome in outcomes),
                _format_mean(result.peak_frontier_size for result in results),
                _format_mean((1000 * result.seconds for result in results), decimals=2),
            )
        )
    return _align_columns(table, number_columns=range(3, len(table[0])))


def _list_failure_verdicts(group: list[CheckReportRow]) -> list[str]:
    verdicts = {row.check_result.verdict for row in group}
    return [verdict for verdict in VERDICTS_BY_SEVERITY if verdict in verdicts]


def _describe_strongest_guarantee(group: list[CheckReportRow]) -> str:
    """Return the strongest guarantee that every path in `group` meets."""
    solvable = [
        (row.check_result.outcome, row.case.optima)
        for row in group
        if row.case.optima.cheapest.path is not None and not row.check_result.is_unfinished
    ]
    if not solvable or any(outcome.path is None for outcome, _ in solvable):
        return EMPTY_VALUE
    if all(
        (outcome.cost or 0) < (optima.cheapest.cost or 0) + COST_TOLERANCE
        for outcome, optima in solvable
    ):
        return "cheapest"
    if all(outcome.step_count == optima.fewest_steps.step_count for outcome, optima in solvable):
        return "fewest"
    return "any"


def _passes_with_suboptimal_paths(group: list[CheckReportRow]) -> bool:
    is_lenient = _lacks_reference_solver(group[0]) and group[0].case.guarantee is PathGuarantee.ANY
    return is_lenient and _describe_strongest_guarantee(group) == "any"


def _format_mean(numbers: Iterable[float | None], decimals: int = 1) -> str:
    known = [number for number in numbers if number is not None]
    return f"{fmean(known):.{decimals}f}" if known else EMPTY_VALUE


def _align_columns(table: Sequence[Sequence[str]], number_columns: range) -> Iterator[str]:
    """Align `number_columns` to the right, and the other columns to the left."""
    table = [list(map(replace_unprintable_characters, values)) for values in table]
    widths = [max(map(measure_text_width, column)) for column in zip(*table, strict=True)]
    for values in table:
        paddings = [
            " " * (width - measure_text_width(text))
            for width, text in zip(widths, values, strict=True)
        ]
        cells = [
            paddings[index] + text if index in number_columns else text + paddings[index]
            for index, text in enumerate(values)
        ]
        yield "  ".join(cells).rstrip()


def _format_pass_count_sentence(groups: list[list[CheckReportRow]]) -> str:
    if len(groups) == 1:
        text = f"Passed {count_passed(groups[0])} of {_format_maze_and_graph_count(groups[0])}"
    else:
        passed_count = sum(not _list_failure_verdicts(group) for group in groups)
        text = f"{passed_count} of {len(groups)} solvers passed"
    cases = [group[0].case for group in groups]
    guarantee = cases[0].guarantee
    reference = cases[0].reference
    if guarantee in GUARANTEE_DESCRIPTIONS and all(case.guarantee is guarantee for case in cases):
        text += f", expecting {GUARANTEE_DESCRIPTIONS[guarantee]}"
    if reference and cases[0].expects_exact_order:
        text += f" and {reference.solver.name}'s own order of visits"
    elif reference:
        text += f" and visits that {reference.solver.name} could make"
    return f"{text}."


def _format_maze_and_graph_count(rows: list[CheckReportRow]) -> str:
    """Return, for example, "8 mazes" or "11 mazes and graphs"."""
    nouns = {"graph" if isinstance(row.case.space, NamedGraph) else "maze" for row in rows}
    if len(nouns) > 1:
        return f"{len(rows)} mazes and graphs"
    return format_count(len(rows), nouns.pop())


def _format_smallest_case(rows: list[CheckReportRow]) -> Iterator[str]:
    """Describe the smallest maze in `rows`, which share one solver and one verdict."""
    row = min(rows, key=lambda row: len(row.named_maze.space))
    result = row.check_result
    location = row.named_maze.name
    if len(rows) > 1:
        location = f"{_format_maze_and_graph_count(rows)}. The smallest is {location}"
    yield replace_unprintable_characters(f"{row.solver_label}: {result.verdict} on {location}")
    lines = wrap(
        replace_unprintable_characters(result.detail), LINE_WIDTH - 2, break_on_hyphens=False
    )
    lines += (f"  {replace_unprintable_characters(line)}" for line in result.traceback)
    is_about_maze = result.verdict != "crashed" or result.outcome.visited_count > 0
    has_run = result.verdict != "not run"
    if has_run and is_about_maze:
        lines += _draw_maze_or_graph(row.case.space, list(result.valid_prefix))
    if has_run and row.named_maze.format_cli_maze_argument():
        lines.append(replace_unprintable_characters(_format_reproduction_command(row)))
    yield indent("\n".join(lines), "  ")


def _draw_maze_or_graph(space: SearchSpace, path: list[int]) -> Iterator[str]:
    """Yield a small maze as a figure, or a small graph as a list of edges, with `path`."""
    if isinstance(space, Maze):
        if max(space.width, space.height) <= MAX_DRAWN_SIDE:
            yield FOOTER_SIGNATURE_PATTERN.sub(
                "", render_figure_as_text(Figure(space, path or None))
            )
    elif len(space.links) <= MAX_LISTED_EDGES:
        for source, destination, cost, is_directed in space.links:
            names = space.format_node(source), space.format_node(destination)
            edge = (" -> " if is_directed else " - ").join(names)
            yield replace_unprintable_characters(f"  {edge}  {format_cost(cost)}")
        if path:
            yield replace_unprintable_characters(
                f"Its route: {', '.join(map(space.format_node, path))}"
            )


def _format_reproduction_command(row: CheckReportRow) -> str:
    """Return a `watch` command, or a `race` if only a comparison shows the failure."""
    case = row.case
    verdict = row.check_result.verdict
    # Unless the order is exact, a race would show a harmless tie as the first difference.
    reference = case.reference if verdict == "differs" and case.expects_exact_order else None
    space = case.space
    has_uneven_steps = isinstance(space, NamedGraph) or space.has_mud or case.options.moves == 8
    if verdict == "not best" and case.guarantee is PathGuarantee.FEWEST and has_uneven_steps:
        reference = ReferenceSolver(SOLVERS["bfs"], case.options)  # `watch` compares only the cost
    configs = [(case.solver, case.options), *([reference] if reference else [])]
    words = [
        "mazegame",
        "race" if reference else "watch",
        row.named_maze.format_cli_maze_argument(),
    ]
    words += row.named_maze.parse_flags
    for solver, _ in configs:
        words += _get_solver_cli_flag_and_value(solver)
    if case.options.moves == 8:
        words += "--moves", "8"
    for option_name in ("order", "heuristic", "weight"):
        supporting_options = [
            options for solver, options in configs if option_name in solver.supported_options
        ]
        if any(
            getattr(options, option_name) != getattr(DEFAULT_SEARCH_OPTIONS, option_name)
            for options in supporting_options
        ):
            field = "heuristic_in_force" if option_name == "heuristic" else option_name
            for value in dict.fromkeys(getattr(options, field) for options in supporting_options):
                words += f"--{option_name}", str(value)
    return format_command_line(words)


def _get_solver_cli_flag_and_value(solver: Solver | UserSolver) -> tuple[str, str]:
    if isinstance(solver, UserSolver):
        return "--program" if solver.is_program else "--solver", solver.path_or_command
    return "--solver", add_prefix_if_existing_path(solver.name, BUILTIN_PREFIX)
