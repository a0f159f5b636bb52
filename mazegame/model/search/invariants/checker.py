"""The incremental checker: which nodes an algorithm may expand after the visits so far."""

from collections.abc import Container, Sequence
from itertools import pairwise
from operator import attrgetter

from mazegame.model.search.graph import Node, Targets
from mazegame.model.search.invariants.frontier import FrontierEntry, Metric, Policy, PolicyFrontier
from mazegame.model.search.invariants.violations import Violation, ViolationKind
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.validation import COST_TOLERANCE


class InvariantChecker:
    """Tracks every variant of an algorithm that is consistent with the accepted visits.

    A visit is accepted if any of them could make it, and those that could not are discarded.
    Entries and violations come from the first remaining variant.
    """

    def __init__(
        self,
        problem: SearchProblem,
        policies: Sequence[Policy],
        optional_nodes: Targets = (),
        unvisited_nodes: Container[Node] = (),
    ) -> None:
        self.visit_count = 0
        self._graph = problem.graph
        self._frontiers = [
            PolicyFrontier(problem.graph, problem.start, policy, optional_nodes, unvisited_nodes)
            for policy in policies
        ]
        self._first_visit_numbers: dict[Node, int] = {}
        self._last_visit_numbers: dict[Node, int] = {}

    def get_discovered_entry(self, node: Node) -> FrontierEntry | None:
        """Return the parent, depth, g and h of `node`, or None if it is undiscovered."""
        return self._frontiers[0].entries.get(node)

    def list_frontier_by_priority(self) -> list[FrontierEntry]:
        """Return the open entries in ascending order of priority."""
        return sorted(self._frontiers[0].open_entries.values(), key=attrgetter("priority"))

    def get_nodes_expandable_next(self) -> set[Node]:
        """Return the open nodes that may be expanded next, in time linear in the frontier.

        `visit` also accepts a closed node that has a stale entry, or that backtracking returns to.
        """
        return {
            node
            for frontier in self._frontiers
            for node in frontier.open_entries
            if frontier.can_expand(node)
        }

    def visit(self, node: Node) -> Violation | None:
        """Expand `node` if it is allowed. Otherwise change nothing and return the violation."""
        frontiers = [frontier for frontier in self._frontiers if frontier.can_expand(node)]
        if not frontiers:
            if node in self._frontiers[0].open_entries:
                kind = ViolationKind.OUT_OF_ORDER
            elif node in self._first_visit_numbers:
                kind = ViolationKind.REPEATED_VISIT
            else:
                kind = ViolationKind.UNDISCOVERED_NODE
            return _create_violation(self._frontiers[0], kind, self.visit_count + 1, node)
        self._frontiers = frontiers
        self.visit_count += 1
        self._first_visit_numbers.setdefault(node, self.visit_count)
        self._last_visit_numbers[node] = self.visit_count
        for frontier in frontiers:
            frontier.expand(node, self.visit_count)
        return None

    def check_result(self, path: Sequence[Node] | None) -> Violation | None:
        """Return a violation unless a search could stop after these visits and return `path`.

        `path` is a valid path from the start to a target, or None for no path. The target itself
        need not have been visited.
        """
        if path is not None and (violation := self._check_path_nodes_visited_in_order(path)):
            return violation
        violations = [
            self._check_search_termination(frontier, path) for frontier in self._frontiers
        ]
        return violations[0] if all(violations) else None

    def _check_path_nodes_visited_in_order(self, path: Sequence[Node]) -> Violation | None:
        frontier = self._frontiers[0]
        for node, successor in pairwise(path):
            number = self._first_visit_numbers.get(node)
            if number is None:
                # Lee's algorithm traces depths back from the target, through any labeled node.
                is_labeled = frontier.policy.metric is Metric.DEPTH and node in frontier.entries
                if not (is_labeled and successor == path[-1] and successor in frontier.entries):
                    kind = ViolationKind.PATH_NODE_NOT_VISITED
                    return _create_violation(frontier, kind, self.visit_count, node)
            elif number > self._last_visit_numbers.get(successor, number):
                kind = ViolationKind.PATH_NODE_VISITED_LATE
                return _create_violation(frontier, kind, number, node)
        return None

    def _check_search_termination(
        self, frontier: PolicyFrontier, path: Sequence[Node] | None
    ) -> Violation | None:
        if path is None:
            best_entry, kind = frontier.get_best_entry(), ViolationKind.FRONTIER_NOT_EMPTY
            if best_entry is None:
                return None
            return _create_violation(frontier, kind, self.visit_count, best_entry.node)
        metric, target = frontier.policy.metric, path[-1]
        if metric in (Metric.AGE, Metric.H):  # they guarantee nothing about the path's length
            return None
        entry = frontier.entries[target]
        if metric is Metric.DEPTH:
            expected, actual = float(entry.depth), len(path) - 1.0
        elif target not in self._first_visit_numbers and not frontier.is_lowest_priority(
            entry.priority
        ):
            kind = ViolationKind.TARGET_NOT_MINIMAL
            return _create_violation(frontier, kind, self.visit_count, target)
        else:
            metric, expected, actual = Metric.G, entry.g, self._graph.compute_path_cost(list(path))
        if actual <= expected + COST_TOLERANCE:
            return None
        return Violation(
            ViolationKind.PATH_TOO_EXPENSIVE,
            self.visit_count,
            target,
            metric,
            entry._replace(priority=actual),
            entry._replace(priority=expected),
        )


def _create_violation(
    frontier: PolicyFrontier, kind: ViolationKind, visit_number: int, node: Node
) -> Violation:
    policy = frontier.policy
    entry, best_entry = frontier.entries.get(node), frontier.get_best_entry()
    return Violation(
        kind, visit_number, node, policy.metric, entry, best_entry, policy.heuristic_name
    )
