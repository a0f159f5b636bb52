"""A quiz in which the player selects each node that a search expands."""

from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.rules import needs_state_search
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants import (
    INVARIANT_SOLVER_NAMES,
    FrontierEntry,
    InvariantChecker,
    Metric,
    Violation,
)
from mazegame.model.search.invariants.policies import create_correct_search_policies
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import Solver, SolverProtocol

MAX_QUESTIONS = 10
MAX_VISITS = 300  # a longer search is cut short, so that a round is brief in a maze of any size


class Answer(NamedTuple):
    node: Node
    violation: Violation | None  # None if the answer is right


def validate_quiz_solver_and_maze(solver: SolverProtocol, maze: Maze | None) -> None:
    """Raise MazeError unless there is a quiz on `solver` in `maze`, which is None for a graph."""
    if not isinstance(solver, Solver) or solver.name not in INVARIANT_SOLVER_NAMES:
        raise MazeError(f"the quiz is on {', '.join(INVARIANT_SOLVER_NAMES)}, not {solver.name}")
    if maze and needs_state_search(maze):
        raise MazeError("the quiz needs a maze with no keys, Minotaur or escape goal")


class Quiz:
    """One round. Call `advance` until `has_question`, then `submit_answer`, until `is_finished`."""

    def __init__(self, problem: SearchProblem, solver: Solver) -> None:
        self.problem = problem
        self.solver = solver
        self.visits: list[Node] = []
        self.answers: list[Answer] = []
        self._search = _InvariantCheckedSearch(problem, solver)
        self._decision_count = 0
        # The questions are spread evenly over the decisions of a trial run. A trial does not
        # predict a depth-first search, whose length depends on the player's tie-breaks.
        self._decisions_per_question = 1.0
        if self.priority_metric is not Metric.AGE:
            decision_count = _count_decisions_in_trial_run(problem, solver)
            self._decisions_per_question = max(1, decision_count / MAX_QUESTIONS)

    @property
    def priority_metric(self) -> Metric:
        return self._search.metric

    @property
    def frontier(self) -> list[FrontierEntry]:
        return self._search.frontier

    @property
    def score(self) -> int:
        return sum(answer.violation is None for answer in self.answers)

    @property
    def is_finished(self) -> bool:
        return self._search.is_finished

    @property
    def has_question(self) -> bool:
        is_due = self._decision_count >= len(self.answers) * self._decisions_per_question
        return is_due and len(self.answers) < MAX_QUESTIONS and self._search.is_decision

    def get_discovered_entry(self, node: Node) -> FrontierEntry | None:
        return self._search.checker.get_discovered_entry(node)

    def compute_current_path(self) -> list[Node]:
        """Return the path in the search tree from the start to the last visit."""
        path = self.visits[-1:]
        while path and (entry := self.get_discovered_entry(path[-1])) and entry.parent is not None:
            path.append(entry.parent)
        return path[::-1]

    def expand_next_node(self) -> None:
        """Expand a node that the algorithm could select."""
        self._try_expand_node(self._search.get_least_priority_node())

    def submit_answer(self, node: Node) -> Answer:
        """Grade `node`, and expand it if it is right. If not, call `expand_next_node`."""
        self.answers.append(Answer(node, self._try_expand_node(node)))
        return self.answers[-1]

    def _try_expand_node(self, node: Node) -> Violation | None:
        is_decision = self._search.is_decision
        violation = self._search.try_expand_node(node)
        if violation is None:
            self.visits.append(node)
            self._decision_count += is_decision
        return violation


class _InvariantCheckedSearch:
    """A search that is driven from outside, and accepts whatever the grader accepts."""

    def __init__(self, problem: SearchProblem, solver: Solver) -> None:
        policies = create_correct_search_policies(solver.name, problem)
        # The screen shows the values of one heuristic, so the others cannot apply.
        policies = [
            policy for policy in policies if policy.heuristic_name == policies[0].heuristic_name
        ]
        self.checker = InvariantChecker(problem, policies)
        self.metric = policies[0].metric
        self._targets = problem.targets
        self._update_frontier_and_status_flags(None)

    def try_expand_node(self, node: Node) -> Violation | None:
        violation = self.checker.visit(node)
        if violation is None:
            self._update_frontier_and_status_flags(node)
        return violation

    def get_least_priority_node(self) -> Node:
        """Return the node of least priority. Ties go to the lower h, as in the built-in A*."""
        return min(self.frontier, key=lambda entry: (entry.priority, entry.h)).node

    def _update_frontier_and_status_flags(self, last_node: Node | None) -> None:
        self.frontier = self.checker.list_frontier_by_priority()
        self.is_finished = (
            last_node in self._targets
            or not self.frontier
            or self.checker.visit_count >= MAX_VISITS
        )
        allowed_nodes = self.checker.get_nodes_expandable_next()
        child_count = sum(entry.parent == last_node for entry in self.frontier)
        is_corridor = self.metric is Metric.AGE and child_count == 1
        can_be_wrong = any(entry.node not in allowed_nodes for entry in self.frontier)
        self.is_decision = can_be_wrong and not is_corridor and not self.is_finished


def _count_decisions_in_trial_run(problem: SearchProblem, solver: Solver) -> int:
    """Return how many expansions of a whole search could be answered wrongly."""
    search = _InvariantCheckedSearch(problem, solver)
    count = 0
    while not search.is_finished:
        count += search.is_decision
        search.try_expand_node(search.get_least_priority_node())
    return count
