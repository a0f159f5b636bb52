"""Describe a search of a graph in words."""

from functools import cached_property

from mazegame.model.formatting import format_count
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import format_search_summary, solve_with_visits_job
from mazegame.model.search.graph import Node
from mazegame.model.search.graph_analysis import (
    HeuristicReport,
    analyze_graph_heuristic,
    solve_graph,
)
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.solver import Solver


class GraphFigure:
    """A search of a graph, which is run once here and again for an image."""

    def __init__(
        self,
        graph: NamedGraph,
        solver: Solver,
        options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
        note: str = "",
    ) -> None:
        self.graph = graph
        self.solver = solver
        self.options = options
        self.note = note  # about the path of a user's solver
        self.problem = create_graph_problem(graph, options)
        self.outcome, self.visits = run_job(solve_with_visits_job(solver, self.problem))

    @property
    def visit_order(self) -> list[Node]:
        """The visits or, with no target, only the first visit to each node."""
        return self.visits if self.graph.targets else list(dict.fromkeys(self.visits))

    @cached_property
    def heuristic_report(self) -> HeuristicReport | None:
        return analyze_graph_heuristic(self.graph)

    def format_summary(self) -> str:
        solver = self.solver
        if not self.graph.targets:
            count = format_count(len(self.visit_order), "node")
            return f"No target: {solver.name} visited {count} of {len(self.graph)}"
        can_be_suboptimal = solver.can_be_suboptimal(self.problem.graph.options)
        min_cost = solve_graph(self.graph).cost if can_be_suboptimal else None
        return format_search_summary(solver, self.problem, self.outcome, min_cost)

    def format_lines(self, *, lists_visits: bool = False) -> list[str]:
        """Return the summary, the path, any visits, and the verdict on the heuristic."""
        lines = [self.format_summary()]
        if self.outcome.path:
            lines.append(f"Path: {self.graph.format_nodes(self.outcome.path, ' -> ')}")
        if lists_visits or not self.graph.targets:
            lines.append(f"Order: {self.graph.format_nodes_compactly(self.visit_order)}")
        return [*lines, *(str(note) for note in (self.note, self.heuristic_report) if note)]
