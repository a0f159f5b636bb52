"""The library's searches, of a maze or of a graph."""

from collections.abc import Iterator
from typing import Any

from mazegame.api.graphs import create_adjacency_problem, is_edge_list, is_graph
from mazegame.api.maze import Maze, load, unwrap_maze
from mazegame.api.search_result import SearchResult, convert_to_public_nodes
from mazegame.api.solve_function import SolveFunction, run_solve_function
from mazegame.model.errors import MazeError
from mazegame.model.grid import maze as grid
from mazegame.model.jobs import run_job
from mazegame.model.search.events import EXPANSION_EVENTS
from mazegame.model.search.execution import find_node_path, solve_with_visits_job, start_search
from mazegame.model.search.options import (
    DEFAULT_NEIGHBOR_ORDER,
    DEFAULT_SEARCH_OPTIONS,
    HeuristicFunction,
    SearchOptions,
    create_search_options,
)
from mazegame.model.search.position_maze import validate_position
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.selection import (
    get_solver_by_name,
    select_optimal_solver,
    validate_options_supported,
)
from mazegame.model.search.solver import Solver, TraceLevel


def find_path(
    maze: Any,
    start: Any = None,
    target: Any = None,
    *,
    solver: str | SolveFunction | None = None,
    order: str = DEFAULT_NEIGHBOR_ORDER,
    moves: int = 4,
    heuristic: str | HeuristicFunction | None = None,
    weight: float = 1,
) -> list[Any] | None:
    """Return a path from `start` to `target`, by default a cheapest one, or None.

    The path lists (row, column) pairs for a maze, and nodes for a graph.
    """
    problem = _create_problem_from_user_input(
        maze, start, target, create_search_options(order, moves, heuristic, weight)
    )
    if callable(solver):
        return run_solve_function(solver, problem, raise_if_wrong=True).path
    nodes = find_node_path(_select_solver(solver, problem), problem)
    return nodes and convert_to_public_nodes(problem.graph, problem.graph.nodes_to_cells(nodes))


def search(
    maze: Any,
    start: Any = None,
    target: Any = None,
    *,
    solver: str | SolveFunction | None = None,
    order: str = DEFAULT_NEIGHBOR_ORDER,
    moves: int = 4,
    heuristic: str | HeuristicFunction | None = None,
    weight: float = 1,
) -> SearchResult:
    """Search as `find_path` does, and return the path with its cost and the visited cells."""
    problem = _create_problem_from_user_input(
        maze, start, target, create_search_options(order, moves, heuristic, weight)
    )
    if callable(solver):
        return run_solve_function(solver, problem)
    selected_solver = _select_solver(solver, problem)
    outcome, visits = run_job(solve_with_visits_job(selected_solver, problem))
    return SearchResult(selected_solver, problem, outcome, visits)


def traverse(
    maze: Any,
    start: Any = None,
    *,
    solver: str = "backtracking",
    order: str = DEFAULT_NEIGHBOR_ORDER,
    moves: int = 4,
    heuristic: str | HeuristicFunction | None = None,
    weight: float = 1,
) -> Iterator[Any]:
    """Yield every cell or node that `solver` reaches from `start`, in order of first visit.

    An informed solver, such as astar, stops at the maze's target.
    """
    selected_solver = get_solver_by_name(solver)
    options = create_search_options(order, moves, heuristic, weight)
    validate_options_supported([selected_solver], options)
    is_maze = not is_graph(maze)
    if is_maze and selected_solver.is_informed:
        problem = create_maze_problem(_load_copy_with_start_and_goal(maze, start, None), options)
    elif selected_solver.needs_target or selected_solver.is_informed:
        raise MazeError(
            f"{selected_solver.name} works from a target, so it cannot traverse: use search"
        )
    elif is_maze:
        targetless_maze = _load_copy_with_start_and_goal(maze, start, None)
        targetless_maze.targets = ()
        targetless_maze.level_options = grid.LevelOptions()
        problem = create_maze_problem(targetless_maze, options)
    elif start is None:
        raise MazeError("a traversal of a graph needs a start")
    else:
        problem = create_adjacency_problem(maze, options, start)
    steps = start_search(selected_solver, problem, TraceLevel.EXPANSIONS)
    node_to_cell = problem.graph.node_to_cell

    def iter_first_visits() -> Iterator[Any]:
        seen = problem.graph.create_node_byte_map()
        for event, node, _, _ in steps:
            if event in EXPANSION_EVENTS and not seen[cell := node_to_cell(node)]:
                seen[cell] = True
                yield from convert_to_public_nodes(problem.graph, [cell])

    return iter_first_visits()


def _create_problem_from_user_input(
    maze: Any, start: Any, target: Any, options: SearchOptions
) -> SearchProblem:
    if not is_graph(maze):
        return create_maze_problem(_load_copy_with_start_and_goal(maze, start, target), options)
    if start is None or target is None:
        raise MazeError("a search of a graph needs a start and a target")
    return create_adjacency_problem(maze, options, start, target)


def _load_copy_with_start_and_goal(maze: Any, start: Any, target: Any) -> grid.Maze:
    """Load or copy `maze`, with these endpoints. A `target` replaces the escape goal."""
    if isinstance(maze, Maze):
        maze_copy = unwrap_maze(maze).shallow_copy()
        maze_copy.set_start_and_target(
            None if start is None else validate_position(start),
            None if target is None else validate_position(target),
        )
    elif isinstance(start, str | int) and is_edge_list(maze):
        raise MazeError(
            "this looks like a list of edges: pass a graph as a dict of each node's neighbours, "
            "or a maze through load"
        )
    else:
        maze_copy = unwrap_maze(load(maze, start=start, target=target))
    if target is not None and maze_copy.level_options.escape:
        maze_copy.level_options = maze_copy.level_options._replace(escape=False)
    return maze_copy


def _select_solver(name: str | None, problem: SearchProblem) -> Solver:
    graph = problem.graph
    if name is None and graph.is_unweighted and graph.options == DEFAULT_SEARCH_OPTIONS:
        name = "bfs"
    if name is None:
        solver = select_optimal_solver(graph.maze, graph.options)
    else:
        solver = get_solver_by_name(name)
    validate_options_supported([solver], graph.options)
    return solver
