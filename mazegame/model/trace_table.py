"""The trace table of a search: a row for each expansion, with the frontier after it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mazegame.model.errors import SizeLimitError
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.playback.frontier import Frontier
from mazegame.model.search.events import EXPANSION_EVENTS, FOUND, INSERTION_EVENTS
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.graph import Node, remove_epsilon_cost
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Priority, Solver

MAX_TABLE_ENTRIES = 1_000_000  # rows and frontier nodes; the table grows quadratically

type Scorer = Callable[[Node, float], dict[str, float]]


class TraceRow(NamedTuple):
    """One expansion. A score is None if the solver does not use it."""

    node: Any
    frontier: list[Any]  # after the expansion; the next node to be removed is first
    priorities: list[float]  # of `frontier`, if it is a heap
    g: float | None = None
    h: float | None = None
    f: float | None = None


class TraceTable(NamedTuple):
    rows: list[TraceRow]
    path: list[Node] | None


def create_heap_node_scorer(solver: Solver, problem: SearchProblem) -> Scorer | None:
    """Return a function from a node and its g to the scores that `solver` uses, by name.

    Return None for a solver with no heap, or one whose scores change as it moves.
    """
    if solver.frontier_type is not FrontierType.HEAP or solver.is_online:
        return None
    frontier = Frontier(problem, solver)

    def compute_scores(node: Node, g: float) -> dict[str, float]:
        g = remove_epsilon_cost(g)
        if solver.priority is Priority.G:
            return {"g": g}
        h = frontier.compute_heuristic(node)
        if solver.priority is Priority.H:
            return {"g": g, "h": h}
        return {"g": g, "h": h, "f": g + frontier.heuristic_weight * h}

    return compute_scores


def record_trace_table_job(solver: Solver, problem: SearchProblem) -> Job[TraceTable]:
    """Run `solver`, and return its table. Raise SizeLimitError past `MAX_TABLE_ENTRIES`."""
    run = SearchRun(solver, problem)
    frontier = Frontier(problem, solver)
    compute_scores = create_heap_node_scorer(solver, problem)
    rows: list[TraceRow] = []
    entry_count = 0
    expansion: tuple[Node, float] | None = None  # the one whose neighbors are being inserted

    def append_row(node: Node, g: float) -> None:
        nonlocal entry_count
        entry_count += 1 + len(frontier)
        if entry_count > MAX_TABLE_ENTRIES:
            raise SizeLimitError(
                f"the trace table passes its limit of {MAX_TABLE_ENTRIES:,} entries"
                f" at expansion {len(rows) + 1:,}"
            )
        heap = frontier.peek_heap(len(frontier.heap))
        nodes = [*frontier.stack[::-1], *frontier.queues[0], *frontier.queues[1]]
        nodes += (entry.node for entry in heap)
        scores = compute_scores(node, g) if compute_scores else {}
        priorities = [remove_epsilon_cost(entry.priority[0]) for entry in heap]
        rows.append(TraceRow(node, nodes, priorities, **scores))

    for index, (event, node, _, number) in enumerate(run.steps):
        if expansion and event not in (*INSERTION_EVENTS, FOUND):
            append_row(*expansion)
            expansion = None
        frontier.apply_event(event, node, number)
        if event in EXPANSION_EVENTS:
            expansion = node, number
        if not index % STEPS_PER_YIELD:
            yield entry_count / MAX_TABLE_ENTRIES
    if expansion:
        append_row(*expansion)
    return TraceTable(rows, run.path)
