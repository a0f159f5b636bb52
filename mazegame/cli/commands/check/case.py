"""One solver on one maze or graph, and the result of grading it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants import INVARIANT_SOLVER_NAMES, Violation
from mazegame.model.search.named_graph import NamedGraph
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.search_space import SearchSpace
from mazegame.model.search.solver import PathGuarantee, Solver
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.recording import Verdict
from mazegame.user_solver.visit_order import ReferenceSolver

type CheckVerdict = Verdict | Literal["not run"]

NO_OUTCOME = SearchOutcome(None, None, 0, gave_up=False)


class OptimalOutcomes(NamedTuple):
    fewest_steps: SearchOutcome
    cheapest: SearchOutcome


class CheckCase(NamedTuple):
    solver: Solver | UserSolver
    options: SearchOptions
    space: SearchSpace
    guarantee: PathGuarantee
    reference: ReferenceSolver | None = None  # the algorithm that the visits must follow
    is_exact: bool = False  # the visits must be in the order of `reference` itself
    timeout_seconds: float | None = None
    is_standard: bool = False  # `space` is in the standard set
    skip_reason: str = ""  # why the case counts as a failure without being run
    optima: OptimalOutcomes = OptimalOutcomes(NO_OUTCOME, NO_OUTCOME)  # set just before it is run

    @property
    def is_optional(self) -> bool:
        """Whether this is a standard graph, which a solver written for cells may not support."""
        return self.is_standard and isinstance(self.space, NamedGraph)

    @property
    def optimal_outcome(self) -> SearchOutcome:
        is_fewest = self.guarantee is PathGuarantee.FEWEST
        return self.optima.fewest_steps if is_fewest else self.optima.cheapest

    @property
    def expects_exact_order(self) -> bool:
        """Whether `is_exact` is set, or `reference` has no invariant to grade by."""
        return self.reference is not None and (
            self.is_exact or self.reference.solver.name not in INVARIANT_SOLVER_NAMES
        )


class CheckResult(NamedTuple):
    verdict: CheckVerdict
    detail: str
    outcome: SearchOutcome = NO_OUTCOME
    seconds: float = 0
    valid_prefix: Sequence[Node] = ()
    traceback: Sequence[str] = ()
    peak_frontier_size: int | None = None
    violation: Violation | None = None  # of the invariant of the case's reference
    lacks_visits: bool = False  # its path is correct, but no visits could be inferred
    is_unfinished: bool = False  # it timed out, and passes as speed is not graded
