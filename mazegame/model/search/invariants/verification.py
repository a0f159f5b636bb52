"""Checking a finished search: its visits, where it stopped, and its path."""

from collections.abc import Sequence

from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants.checker import InvariantChecker
from mazegame.model.search.invariants.diagnosis import iter_faulty_policies
from mazegame.model.search.invariants.frontier import Metric, Policy
from mazegame.model.search.invariants.policies import create_correct_search_policies
from mazegame.model.search.invariants.violations import Mistake, Violation, ViolationKind
from mazegame.model.search.problem import SearchProblem

# How many visits past a violation a faulty variant must reproduce to count as its explanation.
DIAGNOSIS_VISIT_COUNT = 1000

# The violations that a wrong priority can cause.
_ORDER_KINDS = (
    ViolationKind.OUT_OF_ORDER,
    ViolationKind.REPEATED_VISIT,
    ViolationKind.TARGET_NOT_MINIMAL,
    ViolationKind.PATH_TOO_EXPENSIVE,
)
_MISTAKES_BY_KIND = {
    ViolationKind.FRONTIER_NOT_EMPTY: Mistake.NEIGHBOR_SKIPPED,
    ViolationKind.PATH_NODE_NOT_VISITED: Mistake.PATH_NOT_FROM_SEARCH,
    ViolationKind.PATH_NODE_VISITED_LATE: Mistake.PATH_NOT_FROM_SEARCH,
    ViolationKind.PATH_TOO_EXPENSIVE: Mistake.WRONG_PARENT,
    ViolationKind.UNDISCOVERED_NODE: Mistake.EXTRA_VISITS,
}
_REPEAT_MISTAKES = {Metric.DEPTH: Mistake.MARKED_TOO_LATE, Metric.AGE: Mistake.MARK_NOT_KEPT}


def find_violation_job(
    solver_name: str, problem: SearchProblem, visits: Sequence[Node], path: Sequence[Node] | None
) -> Job[Violation | None]:
    """Return the first violation of the invariant of `solver_name`, or None if there is none.

    `solver_name` must be in `INVARIANT_SOLVER_NAMES`. `path` is a valid path from the start to a
    target, or None if the search reported that there is none.
    """
    policies = create_correct_search_policies(solver_name, problem)
    if not visits and problem.start not in problem.targets:
        mistakes = (Mistake.VISITS_NOT_REPORTED,)
        metric = policies[0].metric
        return Violation(ViolationKind.NO_VISITS, 0, problem.start, metric, mistakes=mistakes)
    visits = _strip_final_path_visits(visits, path)
    checker, violation = yield from _check_visits_job(problem, policies, visits)
    violation = violation or checker.check_result(path)
    if violation is None:
        return None
    likely_mistakes = _infer_mistakes_from_violation_kind(violation, problem, visits, path)
    if violation.kind in _ORDER_KINDS:
        for mistake, mutants in iter_faulty_policies(policies[0], problem):
            if (yield from _does_any_mutant_match_job(problem, mutants, visits, path, violation)):
                likely_mistakes.append(mistake)
    is_unexplained_skip = (
        not likely_mistakes
        and violation.metric is Metric.DEPTH
        and violation.better_entry is not None
        and violation.better_entry.node not in visits
    )
    if is_unexplained_skip:
        likely_mistakes.append(Mistake.NEIGHBOR_SKIPPED)
    return violation._replace(mistakes=tuple(dict.fromkeys(likely_mistakes)))


def _strip_final_path_visits(visits: Sequence[Node], path: Sequence[Node] | None) -> Sequence[Node]:
    """Remove the visits that check `path` or trace it backward, and a final one to the target."""
    if path is None:
        return visits
    earlier_visits = _remove_first_matching_suffix(visits, [path, path[:-1]])
    # Otherwise those visits found the path, after a depth-first search returned to the start.
    if set(path[:-1]).issubset(earlier_visits):
        visits = earlier_visits
    backward_path = path[::-1]
    return _remove_first_matching_suffix(visits, [backward_path, backward_path[:-1], path[-1:]])


def _remove_first_matching_suffix(
    visits: Sequence[Node], suffixes: list[Sequence[Node]]
) -> Sequence[Node]:
    for suffix in suffixes:
        if 0 < len(suffix) < len(visits) and list(visits[-len(suffix) :]) == list(suffix):
            return visits[: -len(suffix)]
    return visits


def _check_visits_job(
    problem: SearchProblem, policies: Sequence[Policy], visits: Sequence[Node]
) -> Job[tuple[InvariantChecker, Violation | None]]:
    # A search that continues past the target need not expand it.
    is_target_visited = any(node in problem.targets for node in visits)
    optional_nodes = () if is_target_visited else problem.targets
    unvisited_nodes: set[Node] = set()
    if policies[0].metric is Metric.AGE:
        visited = set(visits)
        unvisited_nodes = set().union(*map(problem.graph.get_neighbors, visited)) - visited
    checker = InvariantChecker(problem, policies, optional_nodes, unvisited_nodes)
    # A solver that begins with the start twice lists neighbors more than once in each expansion.
    has_repeated_calls = list(visits[:2]) == [problem.start] * 2
    for index, node in enumerate(visits):
        if index % STEPS_PER_YIELD == STEPS_PER_YIELD - 1:
            yield index / len(visits)
        if has_repeated_calls and index and node == visits[index - 1]:
            checker.visit_count += 1
        elif violation := checker.visit(node):
            # Dijkstra's algorithm with every node queued ends with those at infinite distance.
            is_unreachable = (
                violation.kind is ViolationKind.UNDISCOVERED_NODE
                and violation.metric is Metric.G
                and violation.better_entry is None
            )
            if not is_unreachable:
                return checker, violation
    return checker, None


def _does_any_mutant_match_job(
    problem: SearchProblem,
    mutants: Sequence[Policy],
    visits: Sequence[Node],
    path: Sequence[Node] | None,
    violation: Violation,
) -> Job[bool]:
    """Return whether one of `mutants` reproduces the search that has `violation`."""
    prefix = visits[: violation.visit_number + DIAGNOSIS_VISIT_COUNT]
    checker, mismatch = yield from _check_visits_job(problem, mutants, prefix)
    if mismatch or len(prefix) < len(visits):
        return mismatch is None
    if path and violation.kind is ViolationKind.PATH_TOO_EXPENSIVE:
        # The visits were correct, so only the path is evidence for a mutant.
        entries = map(checker.get_discovered_entry, path[1:])
        return [entry and entry.parent for entry in entries] == list(path[:-1])
    mismatch = checker.check_result(path)
    # A mutant's g is not the true cost of its path.
    return mismatch is None or mismatch.kind is ViolationKind.PATH_TOO_EXPENSIVE


def _infer_mistakes_from_violation_kind(
    violation: Violation,
    problem: SearchProblem,
    visits: Sequence[Node],
    path: Sequence[Node] | None,
) -> list[Mistake]:
    """Return the mistakes that `violation` suggests without a replay."""
    kind, node = violation.kind, violation.node
    if violation.visit_number == 1 and node in problem.targets and node == visits[0]:
        return [Mistake.SEARCH_FROM_TARGET]
    if kind is ViolationKind.REPEATED_VISIT:
        if node == problem.start:
            return [Mistake.START_NOT_MARKED]
        return [_REPEAT_MISTAKES.get(violation.metric, Mistake.DUPLICATE_ENTRIES)]
    if kind is ViolationKind.TARGET_NOT_MINIMAL:
        is_just_pushed = node in problem.graph.get_neighbors(visits[-1])
        return [Mistake.GOAL_TEST_ON_PUSH] if is_just_pushed else []
    if kind is ViolationKind.OUT_OF_ORDER:
        assert violation.better_entry
        is_skipped = path is None and violation.better_entry.node not in visits
        return [Mistake.NEIGHBOR_SKIPPED] if is_skipped else []
    return [_MISTAKES_BY_KIND[kind]]
