"""Measure the largest size that a search's frontier reaches."""

from collections.abc import Sequence
from itertools import repeat

from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.playback.frontier import (
    DEQUEUE_EVENTS,
    ENQUEUE_EVENTS,
    STACK_POP_EVENTS,
    STACK_PUSH_EVENTS,
)
from mazegame.model.search.events import CLOSE, DROP, EVENT_COUNT, EXPANSION_EVENTS, GIVE_UP, OPEN
from mazegame.model.search.execution import SearchOutcome, create_search_outcome, start_search
from mazegame.model.search.graph import Node
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver

_HEAP_REMOVAL_EVENTS = (CLOSE, DROP)
# The change in the size of a stack or queue, indexed by event.
_SIZE_CHANGES = [
    (event in {*ENQUEUE_EVENTS, *STACK_PUSH_EVENTS})
    - (event in {*DEQUEUE_EVENTS, *STACK_POP_EVENTS, DROP})
    for event in range(EVENT_COUNT)
]


def measure_peak_frontier_job(solver: Solver, problem: SearchProblem) -> Job[int]:
    """Run `solver`, and return the most nodes that its stack, queues or heap held at once."""
    _, peak_size = yield from solve_with_peak_frontier_job(solver, problem)
    return peak_size


def solve_with_peak_frontier_job(
    solver: Solver, problem: SearchProblem
) -> Job[tuple[SearchOutcome, int]]:
    """Return the outcome and the frontier's peak size, from one run. A measured hot loop."""
    get_next_step = start_search(solver, problem).__next__
    has_heap = solver.frontier_type is FrontierType.HEAP
    heap_nodes: set[Node] = set()  # a node that is pushed again replaces its entry
    max_expansion_event = max(EXPANSION_EVENTS)
    size = peak_size = visited_count = 0
    event = OPEN
    try:
        while True:
            for _ in repeat(None, STEPS_PER_YIELD):
                event, node, _source, _number = get_next_step()
                if event <= max_expansion_event:
                    visited_count += 1
                if not has_heap:
                    size += _SIZE_CHANGES[event]
                elif event == OPEN:
                    heap_nodes.add(node)
                    size = len(heap_nodes)
                elif event in _HEAP_REMOVAL_EVENTS:
                    heap_nodes.discard(node)
                if size > peak_size:
                    peak_size = size
            yield 0
    except StopIteration as stop:
        outcome = create_search_outcome(problem, stop.value, visited_count, event == GIVE_UP)
        return outcome, peak_size


def infer_peak_frontier_job(problem: SearchProblem, visits: Sequence[Node]) -> Job[int]:
    """Return the most nodes that were discovered but not yet visited, at any of `visits`."""
    visited: set[Node] = set()
    frontier = {problem.start}
    get_neighbors = problem.graph.get_neighbor_reader()
    peak_size = 1
    for index, node in enumerate(visits):
        if not index % STEPS_PER_YIELD:
            yield index / len(visits)
        visited.add(node)
        frontier.discard(node)
        for neighbor in get_neighbors(node):
            if neighbor not in visited:
                frontier.add(neighbor)
        peak_size = max(peak_size, len(frontier))
    return peak_size
