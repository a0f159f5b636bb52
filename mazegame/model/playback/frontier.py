"""Reconstruct a solver's stack, queues or heap from its steps."""

from collections import deque
from heapq import nsmallest
from typing import NamedTuple

from mazegame.model.search import events
from mazegame.model.search.events import SearchEvent
from mazegame.model.search.graph import Node
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver

# The index of the queue that each event changes.
ENQUEUE_EVENTS = {events.ENQUEUE: 0, events.ENQUEUE_BACKWARD: 1}
DEQUEUE_EVENTS = {events.EXPAND: 0, events.FILL: 0, events.EXPAND_BACKWARD: 1}
STACK_PUSH_EVENTS = frozenset((events.PUSH, events.PUSH_FRONTIER))
STACK_POP_EVENTS = frozenset((*events.BACKTRACK_EVENTS, events.EXPAND_TOP))
HEAP_EVENTS = frozenset((events.OPEN, events.CLOSE, events.DROP))
NOT_IN_HEAP = 0  # an insertion index that is never used

# The insertion index of the heap entry that an event replaced, or the robot's previous node.
type UndoValue = int


class HeapEntry(NamedTuple):
    """A heap entry, with its fields in sort order."""

    priority: tuple[float, float]
    h: float
    insertion_index: int
    g: float
    node: Node


class Frontier:
    def __init__(self, problem: SearchProblem, solver: Solver) -> None:
        self.stack: list[Node] = []
        self.queues: tuple[deque[Node], deque[Node]] = deque(), deque()
        self.heap: dict[Node, HeapEntry] = {}
        self.agent_node = problem.start
        self._graph = problem.graph
        self._solver = solver
        self._heuristic = problem.graph.create_heuristic(
            problem.targets if solver.is_informed else ()
        )
        self.heuristic_weight = (
            problem.graph.options.weight if "weight" in solver.supported_options else 1
        )
        self._dequeue_events = (
            DEQUEUE_EVENTS
            if solver.frontier_type is FrontierType.HEAP
            else DEQUEUE_EVENTS | {events.DROP: 0}
        )
        self._insertion_count = 0

    def __len__(self) -> int:
        return len(self.stack) + len(self.queues[0]) + len(self.queues[1]) + len(self.heap)

    def compute_heuristic(self, node: Node) -> float:
        """Return the unweighted h of `node`."""
        graph = self._graph
        if self._solver.is_online and graph.maze:  # it plans from the target to the robot
            return graph.maze.compute_manhattan_distance(
                graph.node_to_cell(self.agent_node), graph.node_to_cell(node)
            )
        return self._heuristic(node)

    def create_heap_entry(
        self, node: Node, g: float, insertion_index: int = NOT_IN_HEAP
    ) -> HeapEntry:
        h = self.compute_heuristic(node)
        priority = self._solver.compute_priority_key(g, self.heuristic_weight * h)
        return HeapEntry(priority, h, insertion_index, g, node)

    def peek_heap(self, count: int) -> list[HeapEntry]:
        """Return the `count` entries that would be popped next."""
        entries = list(self.heap.values())
        if self._solver.is_online:  # h changes as the robot moves
            entries = [
                self.create_heap_entry(entry.node, entry.g, entry.insertion_index)
                for entry in entries
            ]
        return nsmallest(count, entries)

    def apply_event(self, event: SearchEvent, node: Node, number: float) -> UndoValue:
        """Apply an event, and return the `undo_value` that `undo_event` needs."""
        if event in ENQUEUE_EVENTS:
            self.queues[ENQUEUE_EVENTS[event]].append(node)
        elif event in self._dequeue_events:
            self.queues[self._dequeue_events[event]].popleft()
        elif event in STACK_PUSH_EVENTS:
            self.stack.append(node)
        elif event in STACK_POP_EVENTS:
            self.stack.pop()
        elif event in HEAP_EVENTS:
            replaced = self.heap.pop(node, None)
            if event == events.OPEN:
                self._insertion_count += 1
                self.heap[node] = self.create_heap_entry(node, number, self._insertion_count)
            return replaced.insertion_index if replaced else NOT_IN_HEAP
        elif event == events.WALK:
            previous_node = self.agent_node
            self.agent_node = node
            return previous_node
        return 0

    def undo_event(
        self, event: SearchEvent, node: Node, old_g: float, undo_value: UndoValue
    ) -> None:
        if event in ENQUEUE_EVENTS:
            self.queues[ENQUEUE_EVENTS[event]].pop()
        elif event in self._dequeue_events:
            self.queues[self._dequeue_events[event]].appendleft(node)
        elif event in STACK_PUSH_EVENTS:
            self.stack.pop()
        elif event in STACK_POP_EVENTS:
            self.stack.append(node)
        elif event in HEAP_EVENTS:
            if event == events.OPEN:
                self._insertion_count -= 1
                del self.heap[node]
            if undo_value != NOT_IN_HEAP:
                self.heap[node] = self.create_heap_entry(node, old_g, undo_value)
        elif event == events.WALK:
            self.agent_node = undo_value
