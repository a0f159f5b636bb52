"""Runs template solvers in process, and grades them as `check` does."""

from functools import cache
from itertools import count
from math import dist, sqrt
from types import SimpleNamespace
from typing import NamedTuple

from mazegame.model.jobs import run_job
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.invariants import find_violation_job
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.position_maze import PositionMaze
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.solver import PathGuarantee
from mazegame.model.search.validation import validate_path_job
from tests.support.solver_templates import PRELUDE

MAX_VISITS_PER_CELL = 20
GUARANTEES = {
    "bfs": PathGuarantee.FEWEST,
    "dijkstra": PathGuarantee.CHEAPEST,
    "astar": PathGuarantee.CHEAPEST,
}
# Each takes a cell, its h and the number of earlier pushes, and orders entries of equal priority.
TIE_BREAKS = {
    "cell": lambda cell, h, index: cell,
    "fifo": lambda cell, h, index: index,
    "lifo": lambda cell, h, index: -index,
    "lowest-h": lambda cell, h, index: (h, index),
    "lowest-g": lambda cell, h, index: (-h, cell),
}


class VisitLimitError(Exception):
    pass


class RecordingMaze(PositionMaze):
    def __init__(self, maze, options):
        super().__init__(maze, options)
        self.visits = []

    def neighbours(self, cell):
        self.visits.append(cell[0] * self.width + cell[1])
        if len(self.visits) > MAX_VISITS_PER_CELL * self.width * self.height:
            raise VisitLimitError
        return super().neighbours(cell)


class Grade(NamedTuple):
    verdict: str  # by the path alone, as with --expect
    violation: object = None

    @property
    def is_passed(self):
        return self.verdict == "ok" and self.violation is None


@cache
def compile_source(source):
    return compile(PRELUDE + source, "solver.py", "exec")


def load_solver(source, tie_break, step_cost, heuristic):
    """Return the `solve` function of `source`."""
    indexes = count()
    namespace = {
        "tie": lambda cell, h: TIE_BREAKS[tie_break](cell, h, next(indexes)),
        "step_cost": step_cost,
        "heuristic": heuristic,
    }
    exec(compile_source(source), namespace)
    return namespace["solve"]


def compute_step_cost(maze, cell, neighbor):
    return dist(cell, neighbor) * maze.cost(neighbor)


def compute_manhattan(maze, cell):
    target = maze.target
    return abs(cell[0] - target[0]) + abs(cell[1] - target[1])


def compute_octile(maze, cell):
    shorter, longer = sorted(abs(a - b) for a, b in zip(cell, maze.target, strict=True))
    return longer + (sqrt(2) - 1) * shorter


def run_variant(variant, maze, options, tie_break):
    """Return the visited cells, and the path in positions."""
    heuristic = compute_octile if options.moves == 8 else compute_manhattan
    solve = load_solver(variant.source, tie_break, compute_step_cost, heuristic)
    recording_maze = RecordingMaze(maze, options)
    return recording_maze.visits, solve(recording_maze)


def grade_variant(variant, maze, moves, order="rdlu", tie_break="fifo", *, checks_visits=True):
    options = SearchOptions(order, moves)
    try:
        visits, positions = run_variant(variant, maze, options, tie_break)
    except VisitLimitError:
        return Grade("too slow")
    except RuntimeError:
        return Grade("crashed")
    guarantee = GUARANTEES.get(variant.algorithm, PathGuarantee.ANY)
    validation = run_job(validate_path_job(maze, positions, guarantee, options))
    if validation.verdict == "illegal" or not checks_visits:
        return Grade(validation.verdict)
    # The checker is never told the solver's order of neighbors.
    problem = create_maze_problem(maze, SearchOptions(moves=moves))
    path = None if positions is None else validation.valid_prefix
    violation = run_job(find_violation_job(variant.algorithm, problem, visits, path))
    return Grade(validation.verdict, violation)


def grade_variant_on_graph(variant, document, tie_break):
    """Grade `variant` on `document`, the parsed JSON of a graph with a heuristic."""
    adjacency, start, target = document["graph"], document["start"], document["target"]
    h_values, visits = document["heuristic"], []

    def list_neighbors(node):
        visits.append(node)
        return list(adjacency[node])

    solve = load_solver(
        variant.source,
        tie_break,
        lambda _, node, neighbor: adjacency[node][neighbor],
        lambda _, node: h_values[node],
    )
    path = solve(SimpleNamespace(start=start, target=target, neighbours=list_neighbors))
    graph = AdjacencyGraph(adjacency, SearchOptions(heuristic=lambda node, _: h_values[node]))
    problem = SearchProblem(graph, start, {target})
    least_cost = run_job(solve_job(SOLVERS["dijkstra"], problem)).cost
    verdict = "ok" if graph.compute_path_cost(path) == least_cost else "not best"
    return Grade(verdict, run_job(find_violation_job(variant.algorithm, problem, visits, path)))
