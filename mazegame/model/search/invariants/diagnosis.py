"""Faulty variants of each algorithm. One that reproduces a solver's visits names its mistake."""

from collections.abc import Iterator
from functools import partial

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.search.graph import Graph
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.heuristics import create_grid_heuristic
from mazegame.model.search.invariants.frontier import Metric, Policy, Relaxation
from mazegame.model.search.invariants.policies import create_correct_search_policies
from mazegame.model.search.invariants.violations import Mistake
from mazegame.model.search.problem import SearchProblem

# For each algorithm, the mistake that makes it behave as another one. The likeliest comes first.
_SUBSTITUTIONS = {
    Metric.DEPTH: {
        "dfs": Mistake.STACK_FOR_QUEUE,
        "dijkstra": Mistake.COSTS_USED,
        "astar": Mistake.HEURISTIC_USED,
        "greedy": Mistake.HEURISTIC_USED,
    },
    Metric.AGE: {"bfs": Mistake.QUEUE_FOR_STACK, "dijkstra": Mistake.COSTS_USED},
    Metric.G: {
        "bfs": Mistake.QUEUE_FOR_HEAP,
        "astar": Mistake.HEURISTIC_USED,
    },
    Metric.F: {
        "dijkstra": Mistake.HEURISTIC_IGNORED,
        "greedy": Mistake.HEURISTIC_ONLY,
        "bfs": Mistake.QUEUE_FOR_HEAP,
    },
    Metric.H: {
        "astar": Mistake.G_USED,
        "bfs": Mistake.QUEUE_FOR_HEAP,
    },
}


def iter_faulty_policies(
    policy: Policy, problem: SearchProblem
) -> Iterator[tuple[Mistake, list[Policy]]]:
    """Yield the mistakes that change the order of `policy`, each with the variants it produces."""
    for solver_name, mistake in _SUBSTITUTIONS[policy.metric].items():
        yield mistake, create_correct_search_policies(solver_name, problem)
    mutations: list[tuple[Mistake, Policy]] = []
    if policy.metric in (Metric.G, Metric.F):
        mutations += _iter_cost_mutations(policy, problem.graph)
    if policy.metric is Metric.F:
        mutations += _iter_heuristic_mutations(policy, problem)
    if policy.metric in (Metric.G, Metric.F, Metric.H):
        negated = policy._replace(compute_priority=lambda *args: -policy.compute_priority(*args))
        mutations.append((Mistake.MAXIMUM_FIRST, negated))
        if problem.graph.is_grid:  # cell indexes sort as (row, column) tuples do
            by_position = policy._replace(heuristic=float, compute_priority=lambda _p, _g, h, _n: h)
            mutations.append((Mistake.POSITION_FIRST, by_position))
    for mistake, mutant in mutations:
        yield mistake, [mutant, mutant._replace(reopens_nodes=not mutant.reopens_nodes)]


def _iter_cost_mutations(policy: Policy, graph: Graph) -> Iterator[tuple[Mistake, Policy]]:
    yield Mistake.NO_RELAXATION, policy._replace(relaxation=Relaxation.NEVER)
    yield Mistake.UNCONDITIONAL_RELAXATION, policy._replace(relaxation=Relaxation.ALWAYS)
    if graph.is_grid:
        costs = graph.costs
        yield (
            Mistake.COSTS_IGNORED,
            policy._replace(compute_g=lambda parent, node, cost: parent.g + cost / costs[node]),
        )
        yield (
            Mistake.DIAGONAL_COST_IGNORED,
            policy._replace(compute_g=lambda parent, node, _: parent.g + costs[node]),
        )
        yield (
            Mistake.SOURCE_COST_USED,
            policy._replace(
                compute_g=lambda parent, node, cost: (
                    parent.g + cost / costs[node] * costs[parent.node]
                )
            ),
        )
    yield Mistake.COST_NOT_ACCUMULATED, policy._replace(compute_g=lambda _parent, _, cost: cost)


def _iter_heuristic_mutations(
    policy: Policy, problem: SearchProblem
) -> Iterator[tuple[Mistake, Policy]]:
    compute_priority, heuristic = policy.compute_priority, policy.heuristic
    yield (
        Mistake.HEURISTIC_ACCUMULATED,
        policy._replace(compute_g=lambda parent, _, cost: parent.g + cost + parent.h),
    )
    yield (
        Mistake.PARENT_HEURISTIC_USED,
        policy._replace(
            compute_priority=lambda parent, g, _, number: compute_priority(
                parent, g, parent.h, number
            )
        ),
    )
    yield Mistake.HEURISTIC_TOO_HIGH, policy._replace(heuristic=lambda node: 2 * heuristic(node))
    graph, targets = problem.graph, problem.targets
    if isinstance(graph, GridGraph) and targets:
        euclidean = create_grid_heuristic(graph.maze, targets, "euclidean")
        squared = policy._replace(heuristic=lambda node: euclidean(node) ** 2)
        yield Mistake.HEURISTIC_TOO_HIGH, squared
        to_start = graph.create_heuristic({problem.start})
        yield Mistake.HEURISTIC_TO_START, policy._replace(heuristic=to_start)
        for sign in (1, -1):
            signed = partial(_compute_signed_manhattan_to_target, graph.maze, sign)
            yield Mistake.HEURISTIC_SIGNED, policy._replace(heuristic=signed)
        if graph.options.moves == 8:
            manhattan = create_grid_heuristic(graph.maze, targets, "manhattan")
            yield Mistake.HEURISTIC_TOO_HIGH, policy._replace(heuristic=manhattan)


def _compute_signed_manhattan_to_target(maze: Maze, sign: int, cell: Cell) -> float:
    """Return the Manhattan distance to the first target as it is computed without `abs`."""
    return sign * (sum(maze.cell_to_position(maze.targets[0])) - sum(maze.cell_to_position(cell)))
