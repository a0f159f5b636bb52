"""Run a solver, step by step or to completion."""

__lazy_modules__ = ["mazegame.model.search.two_phase"]

from collections import deque
from collections.abc import Iterator
from itertools import repeat
from math import isclose
from typing import NamedTuple

from mazegame.model.formatting import format_cost, format_count
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.rules import GameState
from mazegame.model.search.events import (
    EXPANSION_COUNT,
    EXPANSION_EVENTS,
    FOUND,
    GIVE_UP,
    SearchStep,
    SearchSteps,
)
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.selection import select_optimal_solver, validate_solver_supports_maze
from mazegame.model.search.solver import Solver, TraceLevel
from mazegame.model.search.state_graph import StateGraph
from mazegame.model.search.two_phase import search_treasure_then_exit

STATE_STEPS_PER_YIELD = STEPS_PER_YIELD // 16  # the rules are that much slower than grid tables


class SearchOutcome(NamedTuple):
    path: list[Cell] | None  # a wait repeats its cell
    cost: float | None
    visited_count: int
    gave_up: bool

    @property
    def step_count(self) -> int | None:
        return None if self.path is None else len(self.path) - 1

    def format_route_length_or_failure(self, *, always_show_cost: bool = False) -> str:
        """Return the one-line result. The cost is omitted if it equals the step count."""
        if self.step_count is None or self.cost is None:
            return "Gave up: going in circles" if self.gave_up else "No route"
        text = f"Route: {format_count(self.step_count, 'step')}"
        if always_show_cost or self.cost != self.step_count:
            return f"{text}, cost {format_cost(self.cost)}"
        return text


class SearchRun:
    """A search's steps. Once they are exhausted, `path` holds the nodes of its result."""

    def __init__(
        self, solver: Solver, problem: SearchProblem, trace_level: TraceLevel = TraceLevel.ALL
    ) -> None:
        self.path: list[Node] | None = None
        self.steps = self._yield_steps_and_store_path(start_search(solver, problem, trace_level))

    def _yield_steps_and_store_path(self, search: SearchSteps) -> Iterator[SearchStep]:
        self.path = yield from search


def start_search(
    solver: Solver, problem: SearchProblem, trace_level: TraceLevel = TraceLevel.ALL
) -> SearchSteps:
    graph = problem.graph
    validate_solver_supports_maze(solver, graph.maze, graph.options)
    if solver.needs_grid and isinstance(graph, StateGraph):
        return search_treasure_then_exit(solver, graph, problem.start, problem.targets)
    if solver.fast_search and trace_level is not TraceLevel.ALL:
        return solver.fast_search(*problem, trace_level=trace_level)
    if solver.accepts_trace_level:
        return solver.search(*problem, trace_level=trace_level)
    return solver.search(*problem)


def create_search_outcome(
    problem: SearchProblem, nodes: list[Node] | None, visited_count: int, gave_up: bool
) -> SearchOutcome:
    if nodes is None:
        return SearchOutcome(None, None, visited_count, gave_up)
    path, cost = problem.graph.get_path_cells(nodes), problem.graph.compute_path_cost(nodes)
    return SearchOutcome(path, cost, visited_count, gave_up=False)


def find_node_path(solver: Solver, problem: SearchProblem) -> list[Node] | None:
    """Return the path that `solver` finds, as fast as possible: no counting, no progress."""
    run = SearchRun(solver, problem, TraceLevel.NONE)
    deque(run.steps, maxlen=0)
    return run.path


def solve_job(solver: Solver, problem: SearchProblem) -> Job[SearchOutcome]:
    return _run_search_job(solver, problem, None)


def solve_with_visits_job(
    solver: Solver, problem: SearchProblem
) -> Job[tuple[SearchOutcome, list[Cell]]]:
    """Return the outcome, and the expanded cells in order."""
    visit_log: list[Node] = []
    outcome = yield from _run_search_job(solver, problem, visit_log)
    return outcome, problem.graph.nodes_to_cells(visit_log)


def _run_search_job(
    solver: Solver, problem: SearchProblem, visit_log: list[Node] | None
) -> Job[SearchOutcome]:
    """Run `solver`, and append each node that it expands to `visit_log`, if there is one."""
    trace_level = TraceLevel.COUNT if visit_log is None else TraceLevel.EXPANSIONS
    search = start_search(solver, problem, trace_level)
    graph = problem.graph
    visited_count = 0
    event = FOUND
    max_expansion_event = max(EXPANSION_EVENTS)
    cell_count = len(graph.maze) if graph.maze else STEPS_PER_YIELD
    try:
        while True:
            for _ in repeat(None, STEPS_PER_YIELD if graph.is_grid else STATE_STEPS_PER_YIELD):
                event, node, _source, number = next(search)
                if event <= max_expansion_event:
                    visited_count += 1
                    if visit_log is not None:
                        visit_log.append(node)
                elif event == EXPANSION_COUNT:
                    visited_count += int(number)
                    break
            # With an unknown node count, the progress approaches 1 asymptotically.
            yield min(1, visited_count / (graph.node_count or visited_count + cell_count))
    except StopIteration as stop:
        return create_search_outcome(problem, stop.value, visited_count, event == GIVE_UP)


def get_visit_unit_noun(graph: Graph) -> str:
    return "state" if isinstance(graph, StateGraph) else "cell" if graph.maze else "node"


def format_search_summary(
    solver: Solver, problem: SearchProblem, outcome: SearchOutcome, min_cost: float | None = None
) -> str:
    """Return the verdict and visit count, with a warning if the path may be suboptimal.

    `min_cost`, if known, is the optimal cost to compare with.
    """
    graph = problem.graph
    noun = get_visit_unit_noun(graph)
    effort = f"{solver.name} visited {format_count(outcome.visited_count, noun)}"
    summary = f"{outcome.format_route_length_or_failure(always_show_cost=True)} ({effort})"
    if outcome.cost is not None and min_cost is not None:
        if isclose(outcome.cost, min_cost):
            return summary
        return (
            f"{summary}. The cheapest costs {format_cost(min_cost)}: the heuristic overestimates."
        )
    if outcome.path and solver.can_be_suboptimal(graph.options):
        return f"{summary}. It may not be the cheapest, since the heuristic can overestimate."
    return summary


def solve_optimally_job(
    maze: Maze, state: GameState | None = None, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
) -> Job[SearchOutcome]:
    """Find a cheapest win from `state` or the start, ignoring the heuristic and weight."""
    options = SearchOptions(options.order, options.moves)
    return solve_job(
        select_optimal_solver(maze, options), create_maze_problem(maze, options, state)
    )


def find_optimal_path_job(maze: Maze, state: GameState | None = None) -> Job[list[Cell] | None]:
    return (yield from solve_optimally_job(maze, state)).path
