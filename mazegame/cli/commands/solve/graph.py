"""mazegame solve GRAPH"""

import json

from mazegame.cli.commands.solve.report import (
    EXIT_SOLVED,
    EXIT_UNSOLVED,
    UserSolverFailure,
    serialize_outcome,
)
from mazegame.cli.commands.solve.search import find_named_or_implied_solver, has_user_solver
from mazegame.cli.commands.solve.trace import trace_search_to_output
from mazegame.cli.destination import validate_output_and_get_format, write_output, write_summary
from mazegame.cli.options import SolveArguments
from mazegame.cli.output import (
    ExitStatus,
    encode_lines,
    run_with_progress,
    write_stderr,
)
from mazegame.cli.search_options import resolve_search_options
from mazegame.formats.graphs.figure import GraphFigure
from mazegame.formats.graphs.images import encode_graph_figure_job
from mazegame.formats.registry import Medium
from mazegame.formats.tables import format_csv_table
from mazegame.model.errors import MazeError
from mazegame.model.search.graph_analysis import (
    find_graph_incompatibility,
    select_default_graph_solver,
)
from mazegame.model.search.named_graph import NamedGraph
from mazegame.rendering.text import replace_unprintable_characters


def run_graph_command(graph: NamedGraph, args: SolveArguments) -> ExitStatus:
    """Search `graph`, and write the result that `args` ask for."""
    if args.all or args.count:
        raise MazeError(f"{'--all' if args.all else '--count'} is for a maze, and this is a graph")
    if has_user_solver(args):
        figure, failure = _run_user_solver_on_graph(graph, args)
    else:
        figure, failure = _run_builtin_solver_on_graph(graph, args), None
    if args.writes_trace:
        trace_search_to_output(figure.solver, figure.problem, args)
    else:
        _write_graph_answer(figure, failure, args)
    if failure:
        write_stderr(*failure.traceback, failure.message)
    return EXIT_UNSOLVED if graph.targets and figure.outcome.path is None else EXIT_SOLVED


def _run_builtin_solver_on_graph(graph: NamedGraph, args: SolveArguments) -> GraphFigure:
    solver = find_named_or_implied_solver(args) or select_default_graph_solver(graph)
    if error := find_graph_incompatibility(solver, graph):
        raise error
    [options] = resolve_search_options(args, [solver])
    return GraphFigure(graph, solver, options)


def _run_user_solver_on_graph(
    graph: NamedGraph, args: SolveArguments
) -> tuple[GraphFigure, UserSolverFailure | None]:
    # Imported here, because subprocess and threading are slow to import.
    from mazegame.user_solver.discovery import UserSolver, resolve_solvers
    from mazegame.user_solver.graph_runs import (
        find_solver_incompatibility,
        run_and_grade_graph_solver_job,
    )

    [solver] = resolve_solvers(args.solvers)
    assert isinstance(solver, UserSolver)
    if error := find_solver_incompatibility(solver, graph):
        raise error
    [options] = resolve_search_options(args, [solver])
    job = run_and_grade_graph_solver_job(solver, graph, capture_snapshots=False)
    recording = run_with_progress(job, "Solving")
    figure = GraphFigure(graph, recording.replay_solver, options, recording.explanation)
    return figure, UserSolverFailure.from_recording(recording)


def _write_graph_answer(
    figure: GraphFigure, failure: UserSolverFailure | None, args: SolveArguments
) -> None:
    output_format = validate_output_and_get_format(args)
    lines = [] if failure else figure.format_lines(lists_visits=args.explored)
    if output_format is None or output_format.medium is Medium.TEXT:
        write_output(encode_lines(map(replace_unprintable_characters, lines)), args)
        return
    if output_format.name == "json":
        write_output(encode_lines([json.dumps(_serialize_graph_answer(figure, failure))]), args)
        return
    if output_format.name == "csv":
        write_output(encode_lines(_format_path_or_visit_order_csv(figure)), args)
    else:
        job = encode_graph_figure_job(figure, output_format.name)
        write_output(run_with_progress(job, "Drawing"), args)
    write_summary(lines, output_format, args)


def _serialize_graph_answer(
    figure: GraphFigure, failure: UserSolverFailure | None
) -> dict[str, object]:
    graph = figure.graph
    outcome = figure.outcome
    document = serialize_outcome(figure.solver, outcome) | {
        "path": outcome.path and [graph.names[node] for node in outcome.path],
        "order": [graph.names[node] for node in figure.visit_order],
    }
    if outcome.path is None:
        reason = "no route" if graph.targets else "no target"
        document["reason"] = failure.verdict if failure else reason
    if report := figure.heuristic_report:
        document["admissible"] = not report.inadmissibility
        document["consistent"] = not report.inconsistency
    if note := figure.note or report:
        document["note"] = str(note)
    return document


def _format_path_or_visit_order_csv(figure: GraphFigure) -> list[str]:
    """Return the path or, with no target, the order of visits."""
    nodes = (figure.outcome.path or []) if figure.graph.targets else figure.visit_order
    return format_csv_table([("step", "node"), *enumerate(map(figure.graph.format_node, nodes))])
