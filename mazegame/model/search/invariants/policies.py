"""The correct variants of each search algorithm."""

from mazegame.model.search.graph import Graph, Targets
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.heuristics import HEURISTICS, NodeHeuristic, create_grid_heuristic
from mazegame.model.search.invariants.frontier import Metric, Policy, Relaxation
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem

BREADTH_FIRST = Policy(Metric.DEPTH, lambda parent, *_: parent.depth + 1, Relaxation.NEVER)
MARK_ON_PUSH = Policy(Metric.AGE, lambda _parent, _g, _h, number: -number, Relaxation.NEVER)
# Recursion and iterative backtracking visit nodes in the same orders as this variant.
MARK_ON_POP = MARK_ON_PUSH._replace(relaxation=Relaxation.ALWAYS)
UNIFORM_COST = Policy(Metric.G, lambda _parent, g, _h, _number: g)

_UNINFORMED_POLICIES = {
    "backtracking": (MARK_ON_POP, MARK_ON_PUSH),
    "bfs": (BREADTH_FIRST,),
    "dfs": (MARK_ON_PUSH, MARK_ON_POP),
    "dijkstra": (UNIFORM_COST,),
}
INVARIANT_SOLVER_NAMES = (*_UNINFORMED_POLICIES, "astar", "greedy")


def create_correct_search_policies(solver_name: str, problem: SearchProblem) -> list[Policy]:
    """Return the variants of `solver_name`, starting with that of the built-in solver.

    `solver_name` must be in `INVARIANT_SOLVER_NAMES`. The heuristic and the weight are those of
    `problem.graph.options`.
    """
    if solver_name in _UNINFORMED_POLICIES:
        return list(_UNINFORMED_POLICIES[solver_name])
    graph, options = problem.graph, problem.graph.options
    base_policy = {
        "astar": Policy(Metric.F, lambda _parent, g, h, _number: g + options.weight * h),
        "greedy": Policy(Metric.H, lambda _parent, _g, h, _number: h),
    }[solver_name]
    is_greedy = base_policy.metric is Metric.H
    reopening_modes: tuple[bool, ...]
    if is_greedy:
        reopening_modes = (False, True)
    elif callable(options.heuristic):
        # An admissible but inconsistent heuristic needs reopening to find the cheapest path.
        reopening_modes = (True, False)
    else:
        # An admissible named heuristic is consistent, so it never improves a closed node.
        reopening_modes = (False, True) if options.can_overestimate else (False,)
    heuristics = _create_permitted_heuristics(graph, problem.targets, admissible_only=not is_greedy)
    return [
        base_policy._replace(heuristic=heuristic, heuristic_name=name, reopens_nodes=reopens_nodes)
        for name, heuristic in heuristics.items()
        for reopens_nodes in reopening_modes
    ]


def _create_permitted_heuristics(
    graph: Graph, targets: Targets, *, admissible_only: bool
) -> dict[str | None, NodeHeuristic]:
    """Return the heuristics by name, or the only permitted one under the key None."""
    options = graph.options
    if options.heuristic is not None or not isinstance(graph, GridGraph) or not targets:
        return {None: graph.create_heuristic(targets)}
    names = sorted(HEURISTICS, key=lambda name: name != options.effective_heuristic)
    heuristics: dict[str | None, NodeHeuristic] = {
        name: create_grid_heuristic(graph.maze, targets, name)
        for name in names
        if name != "zero"
        and not (
            admissible_only and SearchOptions(moves=options.moves, heuristic=name).can_overestimate
        )
    }
    euclidean = heuristics["euclidean"]
    heuristics["truncated euclidean"] = lambda node: int(euclidean(node))
    if options.moves == 4:  # rounding up could overestimate a diagonal
        heuristics["rounded euclidean"] = lambda node: round(euclidean(node))
    return heuristics
