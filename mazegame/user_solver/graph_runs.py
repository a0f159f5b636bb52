"""Runs a user's solver on a graph, and grades its path."""

from contextlib import closing

from mazegame.model.errors import MazeError, Option
from mazegame.model.grid.maze import NO_CELL
from mazegame.model.jobs import Job
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.graph_analysis import (
    find_graph_incompatibility,
    infer_parents,
    validate_graph_path,
)
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.node_row import NodeRow
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS
from mazegame.model.search.solver import PathGuarantee, Solver, SolverProtocol
from mazegame.user_solver.compatibility import reads_tiles
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.limits import compute_solver_resource_limits
from mazegame.user_solver.recording import SolverRecording
from mazegame.user_solver.session import SolverSession
from mazegame.user_solver.transcript import Transcript


def find_solver_incompatibility(solver: SolverProtocol, graph: NamedGraph) -> MazeError | None:
    """Return why a built-in or a user's `solver` cannot search `graph`, or None if it can."""
    if isinstance(solver, Solver):
        return find_graph_incompatibility(solver, graph)
    if reads_tiles(solver):
        return MazeError(f"{solver.name} reads a grid, so it cannot search a graph")
    if not graph.targets:
        return MazeError(t"{solver.name} needs a target: name one with {Option('target')}")
    return None


def run_and_grade_graph_solver_job(
    solver: UserSolver, graph: NamedGraph, *, capture_snapshots: bool = True
) -> Job[SolverRecording]:
    """Run `solver` once and grade it against a cheapest path. Closing the job kills the child."""
    row = NodeRow(graph)
    with closing(SolverSession()) as session:
        transcript = yield from session.run_solver_job(
            solver,
            row,
            DEFAULT_SEARCH_OPTIONS,
            compute_solver_resource_limits(row, None),
            capture_snapshots,
        )
    return grade_graph_transcript(solver, transcript, graph, PathGuarantee.CHEAPEST)


def grade_graph_transcript(
    solver: UserSolver, transcript: Transcript, graph: NamedGraph, guarantee: PathGuarantee
) -> SolverRecording:
    """Grade a run on `NodeRow(graph)`. The cells of the recording are the nodes of `graph`."""
    result = transcript.result
    assert result
    visits = transcript.visits
    path = None if transcript.reports_no_path else [node for _, node in transcript.path]
    validation = validate_graph_path(graph, None if result.failure else path, guarantee)
    verdict = result.failure or validation.verdict
    legal_path = None if validation.cost is None else validation.valid_prefix
    parents = infer_parents(graph, visits, legal_path or ())
    return SolverRecording(
        user_solver=solver,
        maze=transcript.maze,
        visits=visits,
        parents=[parents.get(node, NO_CELL) for node in range(len(graph))],
        outcome=SearchOutcome(legal_path, validation.cost, len(visits), gave_up=False),
        verdict=verdict,
        explanation=result.message if result.failure else validation.detail,
        traceback=result.traceback,
        valid_prefix=validation.valid_prefix,
        error_cell=None,
        better_path=validation.optimal_outcome.path if verdict in ("not best", "missed") else None,
        seconds=result.seconds,
        sources=transcript.sources,
        snapshots=transcript.snapshots,
        last_snapshot=transcript.last_snapshot,
    )
