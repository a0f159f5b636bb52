"""Grading a sequence of visits by the invariant of a search algorithm, under any tie-break."""

from mazegame.model.search.invariants.checker import InvariantChecker
from mazegame.model.search.invariants.frontier import FrontierEntry, Metric
from mazegame.model.search.invariants.policies import INVARIANT_SOLVER_NAMES
from mazegame.model.search.invariants.verification import find_violation_job
from mazegame.model.search.invariants.violations import (
    Mistake,
    Violation,
    ViolationKind,
    format_violation,
    select_likely_mistake,
)

__all__ = [
    "INVARIANT_SOLVER_NAMES",
    "FrontierEntry",
    "InvariantChecker",
    "Metric",
    "Mistake",
    "Violation",
    "ViolationKind",
    "find_violation_job",
    "format_violation",
    "select_likely_mistake",
]
