"""Run a user's `solve` function in this process, on a maze or a graph, and validate its path."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, override

from mazegame.api.graphs import convert_to_named_graph
from mazegame.api.maze import Maze
from mazegame.api.search_result import SearchResult
from mazegame.model.errors import MazeError
from mazegame.model.grid import maze as grid
from mazegame.model.grid.maze import NO_CELL, Cell, Position
from mazegame.model.jobs import run_job
from mazegame.model.rules import needs_state_search
from mazegame.model.search import labeled_graph
from mazegame.model.search.events import VISIT, SearchSteps
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.graph import Node
from mazegame.model.search.graph_analysis import infer_parents, validate_graph_path
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.position_maze import validate_position
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.selection import validate_options_supported
from mazegame.model.search.solver import FrontierType, PathGuarantee, Solver
from mazegame.model.search.validation import PathValidation, validate_path_job

type SolveFunction = Callable[[Any], Any]  # from a maze or a graph to a path, or None


class _RecordedCall(NamedTuple):
    visits: list[Node]
    parents: dict[Node, Node]
    drawn_path: list[Node] | None
    validation: PathValidation


class _VisitRecordingMaze(Maze):
    def __init__(self, maze: grid.Maze, options: SearchOptions, visits: list[Cell]) -> None:
        super().__init__(maze, options)
        self._visits = visits

    @override
    def neighbours(self, cell: Position) -> list[Position]:
        self._visits.append(self._require_floor_cell(cell))
        return super().neighbours(cell)


def run_solve_function(
    function: SolveFunction, problem: SearchProblem, *, raise_if_wrong: bool = False
) -> SearchResult:
    """Call `function` and validate its path. Its exceptions propagate unchanged.

    An illegal path, or None where a path exists, gives a result with no path. With
    `raise_if_wrong`, it raises MazeError.
    """

    def replay_steps(*_: object) -> SearchSteps:
        for node in call.visits:
            yield VISIT, node, call.parents.get(node, NO_CELL), 0
        return call.drawn_path

    name = getattr(function, "__name__", "your solver")
    solver = Solver(name, name, replay_steps, FrontierType.HIDDEN, ())
    maze, options = problem.graph.maze, problem.graph.options
    if maze:
        validate_options_supported([solver], options)
        call = _record_call_on_maze(function, maze, options)
    else:  # the function can read the heuristic from the graph
        validate_options_supported([solver], options._replace(heuristic=None))
        graph = convert_to_named_graph(problem)
        problem = create_graph_problem(graph)
        call = _record_call_on_graph(function, graph)
    error_message = call.validation.detail
    if error_message and raise_if_wrong:
        raise MazeError(f"the solver's path is wrong. {error_message}")
    outcome = SearchOutcome(call.drawn_path, call.validation.cost, len(call.visits), gave_up=False)
    return SearchResult(solver, problem, outcome, call.visits, error_message)


def _record_call_on_maze(
    function: SolveFunction, maze: grid.Maze, options: SearchOptions
) -> _RecordedCall:
    if needs_state_search(maze):
        raise MazeError("a solver of your own needs a maze with no keys, Minotaur or escape goal")
    visits: list[Cell] = []
    description = "(row, column) cells"
    path = _list_returned_path(function(_VisitRecordingMaze(maze, options, visits)), description)
    try:
        positions = path and list(map(validate_position, path))
    except MazeError:
        raise MazeError(f"a solver must return a list of {description}, or None") from None
    validation = run_job(validate_path_job(maze, positions, PathGuarantee.ANY, options))
    return _RecordedCall(visits, {}, validation.valid_prefix or None, validation)


def _record_call_on_graph(function: SolveFunction, graph: NamedGraph) -> _RecordedCall:
    visits: list[Node] = []
    names = _list_returned_path(function(labeled_graph.Graph(graph, visits.append)), "nodes")
    path = names and [labeled_graph.find_node_index(graph, name) for name in names]
    validation = validate_graph_path(graph, path, PathGuarantee.ANY)
    legal_path = path if validation.verdict == "ok" else None
    parents = infer_parents(graph, visits, legal_path or ())
    return _RecordedCall(visits, parents, legal_path, validation)


def _list_returned_path(returned: object, item_description: str) -> list[Any] | None:
    if isinstance(returned, str) or not isinstance(returned, Iterable | None):
        raise MazeError(f"a solver must return a list of {item_description}, or None")
    return None if returned is None else list(returned)
