"""Grades a solver's visits against the algorithm that `check --like` names."""

from collections.abc import Sequence

from mazegame.cli.commands.check.case import CheckCase, CheckResult
from mazegame.model.jobs import Job
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants import (
    INVARIANT_SOLVER_NAMES,
    ViolationKind,
    find_violation_job,
    format_violation,
    select_likely_mistake,
)
from mazegame.model.search.search_space import create_maze_or_graph_problem
from mazegame.model.search.state_graph import StateGraph
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.visit_order import describe_order_mismatch, describe_unvisited_path_cell

MAX_UNINFERABLE_VISITS = 2  # a search this short does not show which variable is its cell
NO_INFERRED_VISITS_MESSAGE = (
    "no visits could be inferred: the function must move between adjacent cells of the grid,"
    " with no negative index. --expect grades the route alone."
)


def grade_visits_against_reference_job(
    result: CheckResult, visits: Sequence[Node], case: CheckCase, *, has_all_visits: bool = True
) -> Job[CheckResult]:
    """Return `result` with any way in which `visits` depart from `case.reference`.

    "ok" becomes "differs". A wrong path keeps its verdict, and its detail is extended. Without
    `has_all_visits`, only the order of `visits` is graded, and not where they end.
    """
    reference = case.reference
    if reference is None or result.verdict not in ("ok", "not best", "missed"):
        return result
    if not (has_all_visits or visits):
        return result
    if case.is_optional and result.verdict == "ok":
        return result  # a solver need not know of the graph's heuristic, so only its path counts
    path = result.outcome.path if has_all_visits else None
    if isinstance(case.solver, UserSolver) and case.solver.takes_grid:
        has_left_start = len(visits) > 1 and visits[0] == case.space.start
        if result.verdict != "ok" and not has_left_start:
            return result  # it misread its arguments, which the detail already says
        if case.optima.fewest_steps.visited_count <= MAX_UNINFERABLE_VISITS:
            return result
        if not visits or visits[0] not in (case.space.start, *case.space.targets):
            result = result._replace(lacks_visits=result.verdict == "ok")
            return _add_difference(result, NO_INFERRED_VISITS_MESSAGE)
        if path and len(path) > 1 and path[-2] not in visits:
            visits = [*visits, path[-2]]  # it may return at the target before it reads the grid
    problem = create_maze_or_graph_problem(case.space, reference.options)
    # Visits are cells, which do not identify the nodes of a search of states.
    has_invariant = reference.solver.name in INVARIANT_SOLVER_NAMES and not isinstance(
        problem.graph, StateGraph
    )
    message = ""
    if case.is_exact or not has_invariant:
        message = describe_order_mismatch(visits, reference, case.space)
    if not message and not has_invariant:
        message = describe_unvisited_path_cell(visits, path or (), reference, case.space)
    elif not message:
        violation = yield from find_violation_job(reference.solver.name, problem, visits, path)
        if not has_all_visits and violation and violation.kind is ViolationKind.FRONTIER_NOT_EMPTY:
            violation = None
        result = result._replace(violation=violation)
        message = f"{format_violation(violation, problem.graph.format_node)}." if violation else ""
    return _add_difference(result, message) if message else result


def _add_difference(result: CheckResult, message: str) -> CheckResult:
    if result.is_unfinished:
        result = result._replace(verdict="too slow", detail="It timed out.", is_unfinished=False)
    if result.verdict == "ok":
        return result._replace(verdict="differs", detail=message)
    return result._replace(detail=f"{result.detail} {message[0].upper()}{message[1:]}")


def pass_occasional_uninferred_results(
    results: list[CheckResult | None],
) -> list[CheckResult | None]:
    """Pass each correct path without inferred visits, if most of one solver's runs have visits."""
    runs = [result for result in results if result]
    inferred_count = sum(
        result.outcome.visited_count > 0 and not result.lacks_visits for result in runs
    )
    if 2 * inferred_count <= len(runs):
        return results
    return [
        result._replace(
            verdict="ok", detail="No visits were inferred, so only its route is graded."
        )
        if result and result.lacks_visits
        else result
        for result in results
    ]


def append_likely_mistake_to_results(results: list[CheckResult | None]) -> list[CheckResult | None]:
    """Append the mistake that explains most of one solver's `results` to each with a violation."""
    mistake = select_likely_mistake(
        [result.violation for result in results if result and result.violation],
        sum(result.verdict == "ok" for result in results if result),
    )
    return [
        result._replace(detail=f"{result.detail} {mistake.value}")
        if mistake and result and result.violation
        else result
        for result in results
    ]
