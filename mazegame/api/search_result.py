"""The result of the library's `search`, and its drawings."""

import os
from functools import cached_property
from typing import Any

from mazegame.api.graphs import convert_to_named_graph
from mazegame.api.maze import FilePath, render_notebook_svg, validate_file_path
from mazegame.formats.graphs.figure import GraphFigure
from mazegame.formats.graphs.images import encode_graph_figure
from mazegame.formats.registry import Medium
from mazegame.formats.writers import (
    Figure,
    render_figure_as_text,
    save_figure,
    select_format_by_extension,
    validate_output_path,
    write_output_file,
)
from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.jobs import run_job
from mazegame.model.peak_frontier import infer_peak_frontier_job, measure_peak_frontier_job
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import SearchOutcome, find_node_path, format_search_summary
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.named_graph import NamedSearchGraph
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.trace_table import TraceRow, record_trace_table_job


class SearchResult:
    """The result of `search`.

    `path` and `cost` are None if no legal path was found. `visited` lists the expanded cells in
    order.
    """

    def __init__(
        self,
        solver: Solver,
        problem: SearchProblem,
        outcome: SearchOutcome,
        visits: list[Cell],
        error_message: str = "",
    ) -> None:
        """With an `error_message`, the path of `outcome` is drawn but is not a solution."""
        graph, path = problem.graph, None if error_message else outcome.path
        self.path = path and convert_to_public_nodes(graph, path)
        self.cost = outcome.cost
        self.visited = convert_to_public_nodes(graph, visits)
        self.summary = error_message or format_search_summary(
            solver, problem, outcome, _compute_min_cost_if_heuristic_unproven(solver, problem)
        )
        self._solver = solver
        self._problem = problem
        self._drawn_path = outcome.path
        self._visits = visits
        self._error_message = error_message

    @cached_property
    def trace(self) -> list[TraceRow]:
        """A row for each expansion. The search runs again when this is first read."""
        graph = self._problem.graph

        def convert_nodes(nodes: list[Node]) -> list[Any]:
            return convert_to_public_nodes(graph, graph.nodes_to_cells(nodes))

        return [
            row._replace(node=convert_nodes([row.node])[0], frontier=convert_nodes(row.frontier))
            for row in run_job(record_trace_table_job(self._solver, self._problem)).rows
        ]

    @cached_property
    def peak_frontier(self) -> int:
        """The most nodes on the frontier at once; for a user's solver, inferred from its visits."""
        if self._solver.frontier_type is FrontierType.HIDDEN:
            return run_job(infer_peak_frontier_job(self._problem, self._visits))
        return run_job(measure_peak_frontier_job(self._solver, self._problem))

    def __repr__(self) -> str:
        return f"<{self.summary}>"

    def __str__(self) -> str:
        if maze := self._problem.graph.maze:
            return f"{render_figure_as_text(self._create_maze_figure(maze))}\n{self.summary}"
        return self.summary

    def save(self, path: FilePath) -> None:
        """Write a drawing in the format of the extension of `path`. A .gif animates the search."""
        name = validate_file_path(path)
        if maze := self._problem.graph.maze:
            if select_format_by_extension(name).medium is Medium.DATA:
                raise MazeError(
                    f"{name} could not show the search: save a drawing, or use result.path"
                )
            save_figure(self._create_maze_figure(maze), name)
        else:
            validate_output_path(name)
            extension = os.path.splitext(name)[1].lower().removeprefix(".")
            write_output_file(name, self._encode_graph_image(extension or name))

    def _repr_svg_(self) -> str | None:
        if maze := self._problem.graph.maze:
            return render_notebook_svg(self._create_maze_figure(maze, self.summary))
        return b"".join(self._encode_graph_image("svg")).decode()

    def _create_maze_figure(self, maze: Maze, caption: str = "") -> Figure:
        search = self._solver, self._problem
        return Figure(maze, self._drawn_path, self._visits, search, caption=caption)

    def _encode_graph_image(self, format_name: str) -> list[bytes]:
        graph = convert_to_named_graph(self._problem)  # it holds the values of the heuristic
        options = self._problem.graph.options._replace(heuristic=None)
        figure = GraphFigure(graph, self._solver, options, self._error_message)
        return encode_graph_figure(figure, format_name)


def convert_to_public_nodes(graph: Graph, cells: list[Cell]) -> list[Any]:
    """Return `cells` as the user knows them: positions in a maze, or names in a graph."""
    if isinstance(graph, NamedSearchGraph):
        return [graph.named_graph.names[node] for node in cells]
    return graph.maze.cells_to_positions(cells) if graph.maze else cells


def _compute_min_cost_if_heuristic_unproven(solver: Solver, problem: SearchProblem) -> float | None:
    """Return Dijkstra's cost if the optimality of `solver` depends on a user's heuristic."""
    graph = problem.graph
    has_named_heuristic = graph.maze is not None and not callable(graph.options.heuristic)
    if has_named_heuristic or not solver.can_be_suboptimal(graph.options):
        return None
    nodes = find_node_path(SOLVERS["dijkstra"], problem)
    return None if nodes is None else graph.compute_path_cost(nodes)
