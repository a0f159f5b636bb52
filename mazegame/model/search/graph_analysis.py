"""Select solvers for a `NamedGraph`, and check its heuristic and the paths through it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazegame.model.errors import MazeError, Option
from mazegame.model.formatting import format_cost
from mazegame.model.grid.maze import NO_CELL
from mazegame.model.jobs import run_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.events import CLOSE
from mazegame.model.search.execution import SearchOutcome, solve_job, start_search
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.solver import PathGuarantee, Solver, TraceLevel
from mazegame.model.search.validation import (
    COST_TOLERANCE,
    PathValidation,
    create_path_validation,
    find_valid_prefix,
)


class HeuristicReport(NamedTuple):
    """A counterexample to each property of a heuristic, or "" if it has the property."""

    inadmissibility: str
    inconsistency: str

    def __str__(self) -> str:
        if self.inadmissibility:
            return (
                f"The heuristic is not admissible: {self.inadmissibility}."
                f" It is not consistent: {self.inconsistency}."
            )
        if self.inconsistency:
            return f"The heuristic is admissible, but not consistent: {self.inconsistency}."
        return "The heuristic is admissible and consistent."


def select_default_graph_solver(graph: NamedGraph) -> Solver:
    """Return the simplest solver that uses the heuristic and the costs of `graph`."""
    return SOLVERS["astar" if graph.heuristic else "dijkstra" if graph.is_weighted else "bfs"]


def find_graph_incompatibility(solver: Solver, graph: NamedGraph) -> MazeError | None:
    """Return the error that explains why `solver` cannot search `graph`, or None if it can."""
    name = solver.name
    if solver.needs_grid or solver.needs_uniform_grid:
        return MazeError(f"{name} needs a grid, so it cannot search a graph")
    if not graph.targets and (solver.needs_target or solver.is_informed):
        return MazeError(t"{name} needs a target: name one with {Option('target')}")
    if solver.is_informed and solver.guarantee is PathGuarantee.ANY and not graph.heuristic:
        return MazeError(f'{name} needs the "heuristic" of a JSON graph, for its own "target"')
    return None


def solve_graph(graph: NamedGraph, solver_name: str = "dijkstra") -> SearchOutcome:
    return run_job(solve_job(SOLVERS[solver_name], create_graph_problem(graph)))


def analyze_graph_heuristic(graph: NamedGraph) -> HeuristicReport | None:
    """Test the heuristic of `graph` at every node and edge. Return None if it has none."""
    if not (heuristic := graph.heuristic):
        return None

    def format_h(node: Node) -> str:
        return f"h({graph.format_node(node)}) = {heuristic[node]:g}"

    overestimates = (
        f"{format_h(node)}, but the cheapest path from it costs {format_cost(cost)}"
        for node, cost in _compute_costs_to_target(graph).items()
        if heuristic[node] > cost + COST_TOLERANCE
    )
    violations = [
        f"{format_h(node)} exceeds the edge's {cost:g} plus {format_h(neighbor)}"
        for node, costs in enumerate(graph.edges)
        for neighbor, cost in costs.items()
        if heuristic[node] > cost + heuristic[neighbor] + COST_TOLERANCE
    ]
    violations += [f"{format_h(node)} at the target" for node in graph.targets if heuristic[node]]
    return HeuristicReport(next(overestimates, ""), violations[0] if violations else "")


def _compute_costs_to_target(graph: NamedGraph) -> dict[Node, float]:
    """Return the cost from each node that can reach the target, by Dijkstra on reversed edges."""
    reversed_graph = NamedGraph()
    for name in graph.names:
        reversed_graph.get_or_add_node(name)
    for node, costs in enumerate(graph.edges):
        for neighbor, cost in costs.items():
            reversed_graph.add_edge(neighbor, node, cost)
    [reversed_graph.start] = graph.targets
    problem = create_graph_problem(reversed_graph)
    steps = start_search(SOLVERS["dijkstra"], problem, TraceLevel.EXPANSIONS)
    return {node: g for event, node, _, g in steps if event == CLOSE}


def validate_graph_path(
    graph: NamedGraph, path: Sequence[Node] | None, guarantee: PathGuarantee
) -> PathValidation:
    """Check `path` against `guarantee`, as `validate_path_job` does in a maze."""
    optimal = solve_graph(graph, "bfs" if guarantee is PathGuarantee.FEWEST else "dijkstra")
    problem, prefix = create_graph_problem(graph), None
    if path is not None:
        prefix = find_valid_prefix(
            problem, path, lambda node: node, graph.format_node, lambda *_: "follows no edge"
        )
    return create_path_validation(problem.graph, prefix, optimal, guarantee)


def infer_parents(
    graph: NamedGraph, visits: Sequence[Node], path: Sequence[Node]
) -> dict[Node, Node]:
    """Return a tree for a solver that reports only its `visits`, which agrees with its `path`."""
    parents = {graph.start: NO_CELL}
    for node in dict.fromkeys(visits):
        parents.setdefault(node, NO_CELL)
        for neighbor in graph.edges[node]:
            parents.setdefault(neighbor, node)
    if len(set(path)) == len(path):  # a repeated node would make a cycle
        parents |= {node: parent for parent, node in pairwise(path)}
    return parents
