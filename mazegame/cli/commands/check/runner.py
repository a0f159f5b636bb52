"""Runs many solvers on many mazes."""

import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from threading import Event

from mazegame.cli.commands.check.case import CheckCase, CheckResult
from mazegame.cli.commands.check.visit_grading import (
    append_likely_mistake_to_results,
    grade_visits_against_reference_job,
    pass_occasional_uninferred_results,
)
from mazegame.model.jobs import Job
from mazegame.model.peak_frontier import infer_peak_frontier_job, solve_with_peak_frontier_job
from mazegame.model.search.graph_analysis import validate_graph_path
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.node_row import NodeRow
from mazegame.model.search.search_space import create_maze_or_graph_problem
from mazegame.model.search.solver import Solver
from mazegame.model.search.validation import validate_path_job
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.grading import grade_transcript_job
from mazegame.user_solver.graph_runs import grade_graph_transcript
from mazegame.user_solver.limits import (
    compute_solver_resource_limits,
    format_timeout_message,
)
from mazegame.user_solver.recording import SolverRecording
from mazegame.user_solver.session import SolverSession
from mazegame.user_solver.transcript import Transcript
from mazegame.user_solver.visit_order import iter_visited_cells

# Shorter than for a program, whose timeout includes its start-up.
PYTHON_TIMEOUT_SECONDS = 1
SHORT_TIMEOUT_SECONDS = 0.2
MAX_SMALL_MAZE_CELLS = 100
MAX_QUICK_RUN_SECONDS = 0.05
MAX_TIMEOUT_COUNT = 2  # one is not enough: a loop may be endless only where there is no path
NOT_RUN_RESULT = CheckResult(
    "not run",
    f"It was too slow on {MAX_TIMEOUT_COUNT} mazes that are no larger."
    " With --seconds, every maze is run.",
)
MAX_WORKERS = 8
PYTHON_WORKERS_PER_CPU = 4
POLL_SECONDS = 0.05


def run_check_cases_job(
    case_groups: Sequence[Sequence[CheckCase]],
) -> Job[list[list[CheckResult | None]]]:
    """Return the results for `case_groups`, each of which holds the cases of one solver.

    A result is None for an optional case that the solver does not support. Built-in solvers run
    first and alone, so that their times are comparable.
    """
    runners = [_SolverRunner(cases) for cases in case_groups]
    case_count = sum(map(len, case_groups))

    def get_progress() -> float:
        return sum(len(runner.results) for runner in runners) / case_count

    for runner in runners:
        if runner.is_builtin:
            for _ in runner.run_cases_job():
                yield get_progress()
    is_cancelled = Event()

    def run_until_cancelled(runner: _SolverRunner) -> None:
        with closing(runner.run_cases_job()) as job:
            while not is_cancelled.is_set() and next(job, None) is not None:
                pass

    with ThreadPoolExecutor(_select_worker_count(case_groups)) as executor:
        try:
            futures = [
                executor.submit(run_until_cancelled, runner)
                for runner in runners
                if not runner.is_builtin
            ]
            while wait(futures, POLL_SECONDS).not_done:
                yield get_progress()
        finally:
            is_cancelled.set()
    for future in futures:
        future.result()
    return [
        append_likely_mistake_to_results(
            pass_occasional_uninferred_results(
                [result for _, result in sorted(runner.results.items())]
            )
        )
        for runner in runners
    ]


def _select_worker_count(case_groups: Sequence[Sequence[CheckCase]]) -> int:
    """Run more solvers than there are CPUs, where their times do not depend on the load.

    Then an endless loop does not hold up a CPU's whole queue.
    """
    uses_elapsed_time = sys.platform == "win32" or any(
        isinstance(case.solver, UserSolver) and case.solver.is_program
        for cases in case_groups
        for case in cases
    )
    workers_per_cpu = 1 if uses_elapsed_time else PYTHON_WORKERS_PER_CPU
    return min(workers_per_cpu * (os.process_cpu_count() or 1), MAX_WORKERS)


class _SolverRunner:
    """Runs one solver's cases in sequence, so that its results do not depend on scheduling."""

    def __init__(self, cases: Sequence[CheckCase]) -> None:
        self.results: dict[int, CheckResult | None] = {}  # by index into `cases`
        self.is_builtin = all(isinstance(case.solver, Solver) for case in cases)
        self._cases = cases
        self._session = SolverSession(POLL_SECONDS)
        self._load_failure: Transcript | None = None
        self._timeout_count = 0
        self._supports_graphs: bool | None = None  # whether the first graph got a legal path

    def run_cases_job(self) -> Job[None]:
        """Run the cases in ascending order of size, and the optional ones last."""
        with closing(self._session):
            for index, case in sorted(
                enumerate(self._cases), key=lambda item: (item[1].is_optional, len(item[1].space))
            ):
                self.results[index] = yield from self._run_case_job(case)

    def _run_case_job(self, case: CheckCase) -> Job[CheckResult | None]:
        if isinstance(case.solver, Solver):
            return (yield from _check_builtin_solver_job(case.solver, case))
        if case.skip_reason:
            return CheckResult("not run", case.skip_reason)
        if self._timeout_count >= MAX_TIMEOUT_COUNT and case.timeout_seconds is None:
            return None if case.is_optional else NOT_RUN_RESULT
        if case.is_optional and self._supports_graphs is False:
            return None
        result = yield from self._check_user_solver_job(case.solver, case)
        if case.is_optional and self._supports_graphs is None:
            self._supports_graphs = result.outcome.path is not None
            return result if self._supports_graphs else None
        if result.verdict == "too slow" and not self._load_failure:
            self._timeout_count += 1
        return result

    def _check_user_solver_job(self, solver: UserSolver, case: CheckCase) -> Job[CheckResult]:
        recording = yield from self._record_solver_job(solver, case)
        peak_frontier_size = None
        if recording.visits and recording.verdict not in ("crashed", "too slow"):
            problem = create_maze_or_graph_problem(case.space, case.options)
            peak_frontier_size = yield from infer_peak_frontier_job(problem, recording.visits)
        result = CheckResult(
            recording.verdict,
            recording.explanation,
            recording.outcome,
            recording.seconds,
            recording.valid_prefix,
            recording.traceback,
            peak_frontier_size,
        )
        if recording.was_advancing:
            result = self._grade_slow_search(result, case)
        has_all_visits = recording.has_all_visits and not result.is_unfinished
        return (
            yield from grade_visits_against_reference_job(
                result, recording.visits, case, has_all_visits=has_all_visits
            )
        )

    def _grade_slow_search(self, result: CheckResult, case: CheckCase) -> CheckResult:
        """Pass a timeout on a large standard maze, if the solver passed every smaller one.

        The standard set tests correctness, and a cubic search cannot finish its largest mazes.
        """
        is_speed_ungraded = (
            case.is_standard
            and case.timeout_seconds is None
            and len(case.space) > MAX_SMALL_MAZE_CELLS
            and all(
                earlier.verdict == "ok" or earlier.lacks_visits
                for earlier in filter(None, self.results.values())
            )
        )
        if not is_speed_ungraded:
            return result._replace(detail=f"{result.detail} --seconds sets the timeout.")
        detail = f"{result.detail} It passed every smaller maze, and only --seconds grades speed."
        return result._replace(verdict="ok", detail=detail, is_unfinished=True)

    def _select_python_timeout(self, case: CheckCase) -> float:
        """Shorten the timeout only where a solver's earlier timeout suggests an endless loop.

        The solver has then already failed, its finished runs were quick, and the maze is small.
        """
        is_likely_endless = (
            self._timeout_count > 0
            and len(case.space) <= MAX_SMALL_MAZE_CELLS
            and all(
                result.verdict == "too slow" or result.seconds < MAX_QUICK_RUN_SECONDS
                for result in filter(None, self.results.values())
            )
        )
        return SHORT_TIMEOUT_SECONDS if is_likely_endless else PYTHON_TIMEOUT_SECONDS

    def _record_solver_job(self, solver: UserSolver, case: CheckCase) -> Job[SolverRecording]:
        space, options = case.space, case.options
        maze = NodeRow(space) if isinstance(space, NamedGraph) else space
        base_seconds = None if solver.is_program else self._select_python_timeout(case)
        limits = compute_solver_resource_limits(space, case.timeout_seconds, base_seconds)
        # A failure to load does not depend on the maze, so its transcript is reused.
        transcript = self._load_failure
        if transcript is None:
            transcript = yield from self._session.run_solver_job(solver, maze, options, limits)
            if not (solver.is_program or transcript.is_loaded):
                self._load_failure = transcript
        if isinstance(space, NamedGraph):
            return grade_graph_transcript(solver, transcript, space, case.guarantee)
        return (
            yield from grade_transcript_job(
                solver, transcript, options, case.guarantee, case.optimal_outcome
            )
        )


def _check_builtin_solver_job(solver: Solver, case: CheckCase) -> Job[CheckResult]:
    space, options = case.space, case.options
    timeout_seconds = compute_solver_resource_limits(space, case.timeout_seconds).timeout_seconds
    start_time = time.perf_counter()
    search = solve_with_peak_frontier_job(solver, create_maze_or_graph_problem(space, options))
    try:
        while (seconds := time.perf_counter() - start_time) < timeout_seconds:
            yield next(search)
        return CheckResult("too slow", format_timeout_message(timeout_seconds), seconds=seconds)
    except StopIteration as stop:
        seconds = time.perf_counter() - start_time
        outcome, peak_size = stop.value
    if isinstance(space, NamedGraph):
        validation = validate_graph_path(space, outcome.path, case.guarantee)
    else:
        positions = None if outcome.path is None else space.cells_to_positions(outcome.path)
        validation = yield from validate_path_job(
            space, positions, case.guarantee, options, optimal=case.optimal_outcome
        )
    result = CheckResult(
        validation.verdict,
        validation.detail or (outcome.format_route_length_or_failure() if outcome.gave_up else ""),
        outcome,
        seconds,
        validation.valid_prefix,
        peak_frontier_size=peak_size,
    )
    visits = list(iter_visited_cells(solver, space, options)) if case.reference else []
    return (yield from grade_visits_against_reference_job(result, visits, case))
