"""Validate a path, from any solver, against that solver's guarantee."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from mazegame.model.formatting import format_cost, format_count, format_position
from mazegame.model.grid.maze import SOLID, Cell, Maze, Position
from mazegame.model.jobs import Job
from mazegame.model.rules import is_door_locked
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import SearchOutcome, solve_job, solve_optimally_job
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.model.search.state_graph import StateGraph

COST_TOLERANCE = 1e-6  # between two sums of diagonals


class PathValidation(NamedTuple):
    verdict: Literal["ok", "not best", "illegal", "missed"]
    detail: str  # a sentence; empty if the verdict is "ok"
    valid_prefix: list[Cell]  # the path, up to its first illegal move
    cost: float | None  # None unless the path is legal
    optimal_outcome: SearchOutcome  # by steps if the guarantee is FEWEST, otherwise by cost


class PathPrefix(NamedTuple):
    nodes: list[Node]  # up to the first illegal move
    error_message: str  # empty if the whole path is legal and ends at a target


def validate_path_job(
    maze: Maze,
    path: list[Position] | None,
    guarantee: PathGuarantee,
    options: SearchOptions = DEFAULT_SEARCH_OPTIONS,
    *,
    optimal: SearchOutcome | None = None,
) -> Job[PathValidation]:
    """Check `path` against `guarantee`. It holds positions, because it may leave the maze.

    Pass `optimal` if the best outcome under `guarantee` is known, to save a search.
    """
    problem = create_maze_problem(maze, options)
    if optimal is None:
        if guarantee is PathGuarantee.FEWEST:
            optimal = yield from solve_job(SOLVERS["bfs"], problem)
        else:
            optimal = yield from solve_optimally_job(maze, options=options)

    def locate_node(node: Node) -> Position:
        return maze.cell_to_position(problem.graph.node_to_cell(node))

    prefix = None
    if path is not None:
        describe_move = partial(_describe_illegal_move, maze, problem.graph)
        prefix = find_valid_prefix(problem, path, locate_node, format_position, describe_move)
    return create_path_validation(problem.graph, prefix, optimal, guarantee)


def create_path_validation(
    graph: Graph, prefix: PathPrefix | None, optimal: SearchOutcome, guarantee: PathGuarantee
) -> PathValidation:
    """Return the verdict on a path, given its valid `prefix`, or None if it reported no path."""
    if prefix is None:
        if optimal.step_count is None or guarantee is PathGuarantee.NONE:
            return PathValidation("ok", "", [], None, optimal)
        length = format_count(optimal.step_count, "step")
        detail = f"It found no route, but there is one of {length}."
        return PathValidation("missed", detail, [], None, optimal)
    cells = graph.nodes_to_cells(prefix.nodes)
    if prefix.error_message:
        return PathValidation("illegal", prefix.error_message, cells, None, optimal)
    cost = graph.compute_path_cost(prefix.nodes)
    detail = _describe_suboptimal_path(len(cells) - 1, cost, optimal, guarantee)
    return PathValidation("not best" if detail else "ok", detail, cells, cost, optimal)


def _describe_suboptimal_path(
    step_count: int, cost: float, optimal: SearchOutcome, guarantee: PathGuarantee
) -> str:
    assert optimal.step_count is not None and optimal.cost is not None  # a legal path exists
    if guarantee is PathGuarantee.FEWEST and step_count > optimal.step_count:
        length = format_count(step_count, "step")
        return f"The route takes {length}, but there is one of {optimal.step_count}."
    if guarantee is PathGuarantee.CHEAPEST and cost > optimal.cost + COST_TOLERANCE:
        min_cost = format_cost(optimal.cost)
        return f"The route costs {format_cost(cost)}, but the cheapest costs {min_cost}."
    return ""


def find_valid_prefix[Location](
    problem: SearchProblem,
    path: Sequence[Location],
    locate_node: Callable[[Node], Location],
    format_location: Callable[[Location], str],
    describe_illegal_move: Callable[[Node, Location], str],
) -> PathPrefix:
    """Follow `path` from the start. `locate_node` returns the item of a path that names a node."""
    start = locate_node(problem.start)
    if not path:
        return PathPrefix([], "The route is empty: with no route, the answer is None.")
    if path[0] != start:
        expected = f"at the start, {format_location(start)}"
        if path[-1] == start:
            return PathPrefix([], f"The route is backwards: it must begin {expected}.")
        return PathPrefix([], f"The route begins at {format_location(path[0])}, not {expected}.")
    nodes = [problem.start]
    get_neighbors = problem.graph.get_neighbor_reader()
    for number, location in enumerate(path[1:], 1):
        for neighbor in get_neighbors(nodes[-1]):
            if locate_node(neighbor) == location:
                nodes.append(neighbor)
                break
        else:
            move = f"from {format_location(path[number - 1])} to {format_location(location)}"
            reason = describe_illegal_move(nodes[-1], location)
            return PathPrefix(nodes, f"Step {number}, {move}, {reason}.")
    if nodes[-1] not in problem.targets:
        end = format_location(path[-1])
        return PathPrefix(nodes, f"The route ends at {end}, short of the goal.")
    return PathPrefix(nodes, "")


def _describe_illegal_move(maze: Maze, graph: Graph, node: Node, destination: Position) -> str:
    if not (0 <= destination[0] < maze.height and 0 <= destination[1] < maze.width):
        return "leaves the maze"
    cell = graph.node_to_cell(node)
    next_cell = destination[0] * maze.width + destination[1]
    origin = maze.cell_to_position(cell)
    row_distance = abs(origin[0] - destination[0])
    column_distance = abs(origin[1] - destination[1])
    if maze.costs[next_cell] == SOLID:
        return "goes into a wall"
    if cell == next_cell and maze.minotaur is None:
        return "repeats a cell"
    if (
        cell == next_cell
        or maze.get_open_side_toward(cell, next_cell)
        or maze.portals.get(cell) == next_cell
    ):
        assert isinstance(graph, StateGraph)  # in a plain maze, such a step is always legal
        if is_door_locked(maze, graph.decode_state(node), next_cell):
            return "enters a door without its key"
        return "is caught by the Minotaur"
    if row_distance == column_distance == 1:
        return "cuts a corner" if graph.options.moves == 8 else "is diagonal"
    return (
        "crosses a wall"
        if row_distance + column_distance == 1
        else "jumps to a cell that is not a neighbour"
    )
