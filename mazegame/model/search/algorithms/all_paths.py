"""Enumerate every simple path, by backtracking.

A node from which no target was reached stays blocked until a node that obstructed it is unmarked,
as in Johnson's cycle enumeration. That keeps the time between two paths linear.
"""

from collections import deque
from collections.abc import Callable, Iterator

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import (
    BACKTRACK_EVENTS,
    FOUND,
    POP,
    PUSH,
    UNBLOCK,
    UNMARK,
    SearchStep,
    SearchSteps,
)
from mazegame.model.search.graph import Graph, Node, NodeMap, Targets
from mazegame.model.search.solver import FrontierType, Solver

# Optimization: plain integers, since they are stored in a bytearray.
FREE, ON_PATH, BLOCKED = range(3)


def search_all_paths(
    graph: Graph, start: Node, targets: Targets, *, prune_unreachable: bool = False
) -> SearchSteps:
    """Yield a FOUND step for each simple path from `start` to one of `targets`.

    `prune_unreachable` finds the same paths, but skips nodes that the current path has cut off.
    """
    states = graph.create_node_byte_map()
    stack: list[tuple[Node, Iterator[Node], int]] = []  # node, untried, path count
    path_count = 0
    next_node: Node | None = start
    while True:
        if next_node is not None:
            states[next_node] = ON_PATH
            yield PUSH, next_node, stack[-1][0] if stack else NO_CELL, 0
            neighbors = () if next_node in targets else graph.get_neighbors(next_node)
            stack.append((next_node, iter(neighbors), path_count))
            if next_node in targets:
                path_count += 1
                yield FOUND, next_node, NO_CELL, path_count
        else:
            node, _, earlier_path_count = stack.pop()
            has_reached_target = path_count > earlier_path_count
            states[node] = FREE if has_reached_target else BLOCKED
            yield UNMARK if has_reached_target else POP, node, stack[-1][0] if stack else NO_CELL, 0
            if has_reached_target:
                yield from _unblock_predecessors(graph, node, states)
            if not stack:
                return None
        _, untried, earlier_path_count = stack[-1]
        candidates: Iterator[Node] = (node for node in untried if states[node] == FREE)
        # Only from a node that will be freed, since nothing could unblock it via a skipped one.
        if prune_unreachable and path_count > earlier_path_count:
            candidates = (
                node
                for node in candidates
                if _has_free_path_to_target(graph, node, targets, states)
            )
        next_node = next(candidates, None)


def _has_free_path_to_target(graph: Graph, start: Node, targets: Targets, states: NodeMap) -> bool:
    """Return whether free nodes connect `start` to one of `targets`.

    It searches from both ends in turn, since the side that is cut off is often tiny.
    """
    forward = _iter_reachable_free_nodes([start], graph.get_neighbors, states)
    backward = _iter_reachable_free_nodes(targets, graph.get_predecessors, states)
    for forward_node, backward_node in zip(forward, backward, strict=False):
        if forward_node in targets or backward_node == start:
            return True
    return False


def _iter_reachable_free_nodes(
    roots: Targets, get_adjacent: Callable[[Node], list[Node]], states: NodeMap
) -> Iterator[Node]:
    queue = deque(roots)
    reached = set(roots)
    while queue:
        yield queue[0]
        for node in get_adjacent(queue.popleft()):
            if node not in reached and states[node] == FREE:
                reached.add(node)
                queue.append(node)


def _unblock_predecessors(graph: Graph, node: Node, states: NodeMap) -> Iterator[SearchStep]:
    freed = [node]
    while freed:
        for predecessor in graph.get_predecessors(freed.pop()):
            if states[predecessor] == BLOCKED:
                states[predecessor] = FREE
                freed.append(predecessor)
                yield UNBLOCK, predecessor, NO_CELL, 0


def iter_all_paths(graph: Graph, start: Node, targets: Targets) -> Iterator[list[Node]]:
    return iter_found_paths_from_steps(
        search_all_paths(graph, start, targets, prune_unreachable=True)
    )


def iter_found_paths_from_steps(steps: SearchSteps) -> Iterator[list[Node]]:
    stack = []
    for event, node, _, _ in steps:
        if event == PUSH:
            stack.append(node)
        elif event in BACKTRACK_EVENTS:
            stack.pop()
        elif event == FOUND:
            yield stack[:]


ALL_PATHS = Solver(
    "all routes",
    "All routes",
    search_all_paths,
    FrontierType.PATH_STACK,
    (
        ("at the target? count it", {FOUND: "That is path number {number}."}),
        ("free neighbour? push it", {PUSH: "{cell} is free: mark it and push it."}),
        (
            "found any? pop, unmark",
            {
                UNMARK: "Pop and unmark {cell}, so that other paths can use it.",
                UNBLOCK: "{cell} may reach the target again.",
            },
        ),
        ("else pop and block", {POP: "{cell} cannot reach the target from this path."}),
    ),
    needs_predecessors=True,
)
