"""Derive a search's state from its steps, in terms of nodes alone, so that it needs no maze."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.playback.frontier import Frontier
from mazegame.model.playback.parent_tree import ParentTree
from mazegame.model.search import events
from mazegame.model.search.algorithms.dead_end_filling import DEAD_END
from mazegame.model.search.events import SearchEvent, SearchStep
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.graph import Node
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.search.state_graph import StateGraph

EXPANSION_EVENT_SET = frozenset(events.EXPANSION_EVENTS)
FRONTIER_INSERT_EVENTS = frozenset(events.INSERTION_EVENTS)
# The source of each of these is the node's parent.
PARENT_LINK_EVENTS = FRONTIER_INSERT_EVENTS | {events.PUSH, events.VISIT, events.WALK}


# What `undo_step` needs. Optimization: a plain tuple, which each subclass extends at the front.
type SearchUndoRecord = tuple[Any, ...]


class NodeState:
    """The frontier, search tree, g scores and counters after some steps of a search.

    Nodes must be non-negative integers, as in a maze or a `NamedGraph`.
    """

    def __init__(
        self, problem: SearchProblem, solver: Solver, parent_tree: ParentTree | None = None
    ) -> None:
        self.problem = problem
        self.solver = solver
        self.graph = problem.graph
        self.is_state_search = isinstance(self.graph, StateGraph)
        self.search_run = SearchRun(solver, problem)
        self.steps = chain(self._iter_solver_steps(), self._iter_found_path_steps())
        self.frontier = Frontier(problem, solver)
        self.parent_tree = parent_tree or ParentTree(self.graph)
        # The cost from the start or, if the solver ignores costs, the number of steps.
        self.g_scores = self.graph.create_node_number_map("d")
        self.visited_count = 0
        self.event_counts = [0] * events.EVENT_COUNT

    @property
    def is_dead_end_filling(self) -> bool:
        return self.solver is DEAD_END

    @property
    def is_path_drawn_from_start(self) -> bool:
        """Whether the path is drawn from the start, rather than along parents from the target."""
        return self.is_state_search or self.solver.frontier_type is FrontierType.HIDDEN

    def apply_step(
        self, event: SearchEvent, node: Node, source: Node, number: float
    ) -> SearchUndoRecord:
        """Apply a step, and return the record that undoes it."""
        self.event_counts[event] += 1
        old_g = self.g_scores[node]
        old_parent = NO_CELL
        if event in PARENT_LINK_EVENTS:
            old_parent = self._replace_parent_and_g_score(event, node, source, number)
        if event in EXPANSION_EVENT_SET:
            self.visited_count += 1
        return old_parent, old_g, self.frontier.apply_event(event, node, number)

    def undo_step(
        self, event: SearchEvent, node: Node, source: Node, number: float, record: SearchUndoRecord
    ) -> None:
        old_parent, old_g, frontier_undo_value = record
        self.event_counts[event] -= 1
        self.g_scores[node] = old_g
        if event in PARENT_LINK_EVENTS:
            self.parent_tree.replace_parent(node, old_parent)
        if event in EXPANSION_EVENT_SET:
            self.visited_count -= 1
        self.frontier.undo_event(event, node, old_g, frontier_undo_value)

    def _replace_parent_and_g_score(
        self, event: SearchEvent, node: Node, source: Node, number: float
    ) -> Node:
        """Record the parent and g of `node`, and return its previous parent."""
        tree = self.parent_tree
        if self.solver.is_online:
            # Its plan runs backwards and keeps changing, so the tree follows its walk instead.
            if event == events.OPEN:
                self.g_scores[node] = number
            is_unwalked = node != self.problem.start and tree.get_parent(node) == NO_CELL
            if event == events.WALK and is_unwalked:
                return tree.replace_parent(node, self.frontier.agent_node)
            return tree.get_parent(node)
        if event == events.PUSH and self.frontier.stack:
            source = self.frontier.stack[-1]  # the same cell, but maybe without the treasure
        if number or source == NO_CELL:
            self.g_scores[node] = number
        else:
            self.g_scores[node] = self.g_scores[source] + 1
        return tree.replace_parent(node, source)

    def _iter_solver_steps(self) -> Iterator[SearchStep]:
        return self.search_run.steps

    def _iter_found_path_steps(self) -> Iterator[SearchStep]:
        """Yield a step for each node of the path found, unless the stack already shows it."""
        path = self.search_run.path
        if not path or self.solver.frontier_type is FrontierType.PATH_STACK:
            return
        source = NO_CELL
        for node in path if self.is_path_drawn_from_start else reversed(path):
            yield events.TRACE_PATH, node, source, 0
            source = node
