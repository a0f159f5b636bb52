"""Iterative deepening and IDA*: depth-first searches, repeated with a growing limit.

Each node's lowest g is kept between iterations, so that one iteration is about linear even on an
open grid, where the textbook version is exponential. The iterations still total quadratic time.
"""

from functools import partial
from math import inf

from mazegame.model.grid.maze import NO_CELL
from mazegame.model.search.events import CUT_OFF, DEEPEN, FOUND, POP, PUSH, SearchSteps
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import (
    BACKTRACK_EXPLANATION,
    TARGET_TEST_LINE,
    FrontierType,
    PathGuarantee,
    PseudocodeLine,
    Solver,
)


def search_iterative_deepening(
    graph: Graph, start: Node, targets: Targets, *, is_informed: bool
) -> SearchSteps:
    heuristic = graph.create_heuristic(targets if is_informed else ())
    weight = graph.options.weight
    g_scores: dict[Node, float] = {start: 0}
    limit: float = weight * heuristic(start)
    while limit < inf:
        yield DEEPEN, start, NO_CELL, limit
        next_limit = inf
        visited = {start}
        cut_off_nodes = set()
        stack = [start]
        edge_iterators = [iter(graph.get_edges(start))]
        yield PUSH, start, NO_CELL, 0
        while stack:
            node = stack[-1]
            if node in targets:
                yield FOUND, node, NO_CELL, g_scores[node]
                return stack
            for neighbor, cost in edge_iterators[-1]:
                g = g_scores[node] + (cost if is_informed else 1)
                old_g = g_scores.get(neighbor, inf)
                if g > old_g or (g == old_g and neighbor in visited):
                    continue
                if (f := g + weight * heuristic(neighbor)) > limit:
                    next_limit = min(next_limit, f)
                    cut_off_nodes.add(node)
                    continue
                g_scores[neighbor] = g
                visited.add(neighbor)
                stack.append(neighbor)
                edge_iterators.append(iter(graph.get_edges(neighbor)))
                yield PUSH, neighbor, node, g
                break
            else:
                del stack[-1], edge_iterators[-1]
                event = CUT_OFF if node in cut_off_nodes else POP
                yield event, node, stack[-1] if stack else NO_CELL, limit
        limit = next_limit
    return None


def _create_deepening_pseudocode(
    bounded_value: str, push_explanation: str
) -> tuple[PseudocodeLine, ...]:
    return (
        TARGET_TEST_LINE,
        (f"{bounded_value} in limit? push", {PUSH: push_explanation}),
        (
            "else pop and backtrack",
            {
                POP: BACKTRACK_EXPLANATION,
                CUT_OFF: "Pop {cell}: going deeper would exceed the limit of {number}.",
            },
        ),
        ("empty? raise the limit", {DEEPEN: "Search from the start, with a limit of {number}."}),
    )


IDDFS = Solver(
    "iddfs",
    "Deepening DFS",
    partial(search_iterative_deepening, is_informed=False),
    FrontierType.PATH_STACK,
    _create_deepening_pseudocode("next depth", "{cell} is at depth {g}, within the limit."),
    PathGuarantee.FEWEST,
    is_slow=True,
)
IDA_STAR = Solver(
    "ida-star",
    "IDA*",
    partial(search_iterative_deepening, is_informed=True),
    FrontierType.PATH_STACK,
    _create_deepening_pseudocode(
        "next g + h", "{cell} has f = {g} + {weighted_h} = {f}, within the limit."
    ),
    PathGuarantee.CHEAPEST,
    supported_options=("order", "heuristic", "weight"),
    is_informed=True,
    is_slow=True,
)
