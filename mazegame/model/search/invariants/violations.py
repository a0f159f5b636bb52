"""Violations of a search invariant as data, and their messages."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mazegame.model.formatting import format_cost, format_count
from mazegame.model.search.graph import Node
from mazegame.model.search.invariants.frontier import FrontierEntry, Metric


class ViolationKind(Enum):
    OUT_OF_ORDER = auto()  # `better_entry` has a lower priority than `entry`
    REPEATED_VISIT = auto()
    UNDISCOVERED_NODE = auto()  # no earlier visit has an edge to `node`
    NO_VISITS = auto()
    FRONTIER_NOT_EMPTY = auto()  # no path was returned, but `better_entry` was still open
    TARGET_NOT_MINIMAL = auto()  # the search ended while `better_entry` preceded the target
    PATH_NODE_NOT_VISITED = auto()
    PATH_NODE_VISITED_LATE = auto()  # `node` was first visited after its successor on the path
    PATH_TOO_EXPENSIVE = auto()  # `entry` is the target by the path, `better_entry` by the visits


class Mistake(Enum):
    """A cause of violations. Each value is the advice shown to the solver's author."""

    STACK_FOR_QUEUE = "The order is depth-first: is the newest entry removed, as from a stack?"
    QUEUE_FOR_STACK = "The order is breadth-first: is the oldest entry removed, as from a queue?"
    QUEUE_FOR_HEAP = "The order is breadth-first: is the frontier a heap, ordered by path cost?"
    MAXIMUM_FIRST = "The highest priority is removed first: use a min-heap."
    COSTS_USED = "The order is by path cost, as in Dijkstra's algorithm."
    COSTS_IGNORED = "The order ignores the cost of each cell: add it to g."
    COST_NOT_ACCUMULATED = "The priority has only the last step's cost: add the parent's g."
    SOURCE_COST_USED = "A step is charged for the cell that it leaves, not the one that it enters."
    DIAGONAL_COST_IGNORED = "A diagonal step costs the same as a straight one: multiply by sqrt(2)."
    NO_RELAXATION = "A node keeps its first g: lower it when a cheaper path is found."
    UNCONDITIONAL_RELAXATION = "A node's g is overwritten: replace it only with a lower one."
    HEURISTIC_USED = "The order depends on the distance to the target: remove the heuristic."
    HEURISTIC_IGNORED = "The order is by g alone: add the heuristic to the priority."
    HEURISTIC_ONLY = "The order is by h alone, as in greedy search: add g to the priority."
    G_USED = "The order is by g + h, as in A*: greedy search uses h alone."
    HEURISTIC_ACCUMULATED = "The heuristic is added into g: keep g and f separate."
    PARENT_HEURISTIC_USED = "The priority has the parent's h: compute h for the neighbour."
    HEURISTIC_TOO_HIGH = "The heuristic overestimates the remaining cost."
    HEURISTIC_TO_START = "The heuristic is the distance to the start: measure it to the target."
    HEURISTIC_SIGNED = "The heuristic adds signed differences: take the absolute value of each."
    POSITION_FIRST = "The order is by position: put the priority first in each heap entry."
    WRONG_SELECTION = "Is each priority right, and is the entry with the lowest removed next?"
    START_NOT_MARKED = "Mark the start as reached before the search begins."
    MARKED_TOO_LATE = "Mark a node when it is added, or skip it when it is removed a second time."
    MARK_NOT_KEPT = "Mark every visited node, and leave it marked when backtracking."
    DUPLICATE_ENTRIES = "Push a node only for a strictly lower g, or skip it once it is closed."
    SEARCH_FROM_TARGET = "Search from the start, not from the target."
    EXTRA_VISITS = "List a node's neighbours only to expand it: each call is a visit."
    VISITS_NOT_REPORTED = "A visit is a call of maze.neighbours, or a program's `visit` line."
    NEIGHBOR_SKIPPED = "Is every neighbour added, and does the loop run until none is left?"
    GOAL_TEST_ON_PUSH = "Test for the target when it is removed, not when it is added."
    PATH_NOT_FROM_SEARCH = "Build the route from the parents that this search recorded."
    WRONG_PARENT = "Set a node's parent when, and only when, a better path to it is found."


_HEAP_METRICS = (Metric.G, Metric.H, Metric.F)
_RARELY_VISIBLE = (
    Mistake.NO_RELAXATION,
    Mistake.UNCONDITIONAL_RELAXATION,
    Mistake.GOAL_TEST_ON_PUSH,
    Mistake.WRONG_PARENT,
)


class Violation(NamedTuple):
    kind: ViolationKind
    visit_number: int  # from 1; the number of visits if it was found at the end of the search
    node: Node
    metric: Metric
    entry: FrontierEntry | None = None  # of `node`, if it was discovered
    better_entry: FrontierEntry | None = None
    heuristic_name: str | None = None  # the one assumed, where several were permitted
    mistakes: tuple[Mistake, ...] = ()  # all that explain the visits, likeliest first


def select_likely_mistake(violations: Sequence[Violation], pass_count: int = 0) -> Mistake | None:
    """Return the mistake that explains most of one solver's `violations`, or None.

    A small maze rarely distinguishes mistakes, so pass the violations from all mazes. A mistake
    that explains only half of them or fewer is treated as a coincidence. If more mazes passed
    (`pass_count`) than failed, a tie goes to a mistake that shows on few mazes. A wrong order in
    a heap that nothing else explains is `WRONG_SELECTION`.
    """
    counts = Counter(mistake for violation in violations for mistake in violation.mistakes)
    is_rare = pass_count > len(violations)
    mistake = max(
        counts, key=lambda item: (counts[item], is_rare and item in _RARELY_VISIBLE), default=None
    )
    if mistake and 2 * counts[mistake] > len(violations):
        return mistake
    out_of_order_count = sum(
        violation.kind is ViolationKind.OUT_OF_ORDER and violation.metric in _HEAP_METRICS
        for violation in violations
    )
    return Mistake.WRONG_SELECTION if 2 * out_of_order_count > len(violations) else None


def format_violation(violation: Violation, format_node: Callable[[Node], str] = str) -> str:
    """Describe `violation` in one clause with no final period, without its likely mistake."""
    number, node = violation.visit_number, format_node(violation.node)
    ending = f"the search ended after {format_count(number, 'visit')}"
    match violation.kind:
        case ViolationKind.OUT_OF_ORDER:
            return f"visit {number}: {_describe_better_frontier_node(violation, format_node)}"
        case ViolationKind.REPEATED_VISIT:
            return f"visit {number}: {node} was already expanded"
        case ViolationKind.UNDISCOVERED_NODE if number == 1:
            return f"visit 1: {node} is not the start"
        case ViolationKind.UNDISCOVERED_NODE:
            return f"visit {number}: {node} is not a neighbour of any earlier visit"
        case ViolationKind.NO_VISITS:
            return "no visits were reported"
        case ViolationKind.FRONTIER_NOT_EMPTY:
            return f"{ending}, but {node} was still on the frontier"
        case ViolationKind.TARGET_NOT_MINIMAL:
            return f"{ending}: the target {_describe_better_frontier_node(violation, format_node)}"
        case ViolationKind.PATH_NODE_NOT_VISITED:
            return f"{ending}, but the route includes {node}, which was never visited"
        case ViolationKind.PATH_NODE_VISITED_LATE:
            return f"visit {number}: {node} was first visited after its successor on the route"
        case ViolationKind.PATH_TOO_EXPENSIVE:
            actual, expected = _format_compared_priorities(violation)
            return f"the route reaches {node} with {actual}, but the visits give {expected}"


def _describe_better_frontier_node(violation: Violation, format_node: Callable[[Node], str]) -> str:
    entry, better_entry = violation.entry, violation.better_entry
    assert entry and better_entry
    node, better_node = format_node(entry.node), format_node(better_entry.node)
    if violation.metric is Metric.AGE:
        return (
            f"{node} was pushed at visit {entry.visit_number}, but {better_node} was on the"
            f" frontier from visit {better_entry.visit_number}, which is more recent"
        )
    value, better_value = _format_compared_priorities(violation)
    text = f"{node} has {value}, but {better_node} was on the frontier with {better_value}"
    return f"{text} ({violation.heuristic_name})" if violation.heuristic_name else text


def _format_compared_priorities(violation: Violation) -> list[str]:
    assert violation.entry and violation.better_entry
    priorities = violation.entry.priority, violation.better_entry.priority
    values = [format_cost(priority) for priority in priorities]
    if float(values[0]) == float(values[1]):
        values = [f"{priority:.6f}" for priority in priorities]
    return [f"{violation.metric.value} = {value}" for value in values]
