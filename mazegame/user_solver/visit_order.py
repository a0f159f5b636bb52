"""Compares and analyzes the order in which solvers visit cells."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from mazegame.model.formatting import format_count
from mazegame.model.grid.maze import NO_CELL, Cell, Maze
from mazegame.model.jobs import STEPS_PER_YIELD, Job, run_job
from mazegame.model.search.events import CLOSE, EXPANSION_EVENTS, OPEN
from mazegame.model.search.execution import SearchRun
from mazegame.model.search.graph import Graph, Targets
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.search_space import SearchSpace, create_maze_or_graph_problem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.search.validation import COST_TOLERANCE


class ReferenceSolver(NamedTuple):
    solver: Solver
    options: SearchOptions


class NodeVisit(NamedTuple):
    number: int  # from 1
    cell: Cell


def iter_visited_cells(
    solver: Solver, space: SearchSpace, options: SearchOptions
) -> Iterator[Cell]:
    problem = create_maze_or_graph_problem(space, options)
    steps = SearchRun(solver, problem).steps
    return (
        problem.graph.node_to_cell(node) for event, node, _, _ in steps if event in EXPANSION_EVENTS
    )


def find_first_divergence_job(
    orders: Sequence[Iterable[Cell]],
    space: SearchSpace,
    *,
    skip_repeats: bool = False,
    include_targets: bool = False,
) -> Job[Sequence[NodeVisit | None] | None]:
    """Return each order's visit where they first differ, or None if they never do.

    An order that has already ended contributes None. Without `include_targets`, an order ends
    before its first target.
    """
    targets = frozenset(() if include_targets else space.targets)
    streams = (_iter_visits_before_target(order, targets, skip_repeats) for order in orders)
    for shared_count, visits in enumerate(zip_longest(*streams)):
        cells = [visit.cell for visit in visits if visit]
        if len(cells) < 2:
            break
        if len(set(cells)) > 1:
            return visits
        if not shared_count % STEPS_PER_YIELD:
            yield min(1, shared_count / len(space))
    return None


def _iter_visits_before_target(
    cells: Iterable[Cell], targets: Targets, skip_repeats: bool
) -> Iterator[NodeVisit]:
    """Yield the visits before the first target, since solvers test for it at different times."""
    seen: set[Cell] = set()
    for number, cell in enumerate(cells, 1):
        if cell in targets:
            return
        if cell not in seen:
            yield NodeVisit(number, cell)
        if skip_repeats:
            seen.add(cell)


def describe_order_mismatch(
    visits: Sequence[Cell], reference_solver: ReferenceSolver, space: SearchSpace
) -> str:
    """Describe the first difference between `visits` and the order of `reference_solver`.

    Return an empty string if there is none.
    """
    reference, options = reference_solver
    expected = iter_visited_cells(reference, space, options)
    format_node = _get_node_formatter(space)
    if not visits:
        if space.start in space.targets:
            return ""
        message = (
            f"visit 1: yours none, {reference.name} {format_node(next(expected, space.start))}."
        )
        return f"{message} A visit is a call of maze.neighbours, or a program's `visit` line."
    # A backtracking solver may request a cell's neighbors again whenever it returns there.
    skip_repeats = reference.frontier_type is FrontierType.PATH_STACK
    divergence = run_job(
        find_first_divergence_job([visits, expected], space, skip_repeats=skip_repeats)
    )
    if divergence is None:
        return ""
    (number, cell), (_, other_cell) = filter(None, divergence)
    labels = format_node(cell), format_node(other_cell)
    message = f"visit {number}: yours {labels[0]}, {reference.name} {labels[1]}."
    if cell in visits[: number - 1]:
        repetition = (
            f"{format_node(cell)} is expanded twice (first at visit {visits.index(cell) + 1})"
        )
        if reference.frontier_type is FrontierType.HEAP:
            return f"{message} {repetition}: skip an entry whose cell is already closed."
        return f"{message} {repetition}: mark a cell when it is pushed, not when it is popped."
    if reference.frontier_type is FrontierType.HEAP and _have_equal_heap_priority(
        reference, space, options, cell, other_cell
    ):
        rule = "the lower h, then the first in" if reference.is_informed else "the first in"
        return f"{message} They are tied, and {reference.name} takes {rule}."
    return message


def describe_unvisited_path_cell(
    visits: Sequence[Cell], path: Sequence[Cell], reference: ReferenceSolver, space: SearchSpace
) -> str:
    """Describe the cells of `path` that `reference` visits and `visits` omit, or return ""."""
    omitted = set(iter_visited_cells(reference.solver, space, reference.options)) - set(visits)
    cells = [cell for cell in path[:-1] if cell in omitted]
    if len(cells) <= 1:  # a bidirectional search need not visit the cell where its halves meet
        return ""
    return (
        f"the search ended after {format_count(len(visits), 'visit')}, but the route includes"
        f" {_get_node_formatter(space)(cells[0])}, which was never visited."
    )


def _get_node_formatter(space: SearchSpace) -> Callable[[Cell], str]:
    return space.format_cell if isinstance(space, Maze) else space.format_node


def _have_equal_heap_priority(
    reference: Solver, space: SearchSpace, options: SearchOptions, cell: Cell, chosen_cell: Cell
) -> bool:
    """Return whether `cell` was on the heap with the priority of `chosen_cell` at its pop."""
    problem = create_maze_or_graph_problem(space, options)
    heuristic = problem.graph.create_heuristic(problem.targets if reference.is_informed else ())
    priorities = {}
    for event, node, _, g in SearchRun(reference, problem).steps:
        if event == OPEN:
            priority_key = reference.compute_priority_key(g, options.weight * heuristic(node))
            priorities[node] = priority_key[0]
        elif event == CLOSE and node == chosen_cell:
            break
    return (
        cell in priorities
        and chosen_cell in priorities
        and abs(priorities[cell] - priorities[chosen_cell]) < COST_TOLERANCE
    )


class VisitAnalysis(NamedTuple):
    # By cell: three candidate parents, out of the neighbors that were expanded before it.
    earliest_parents: Sequence[Cell]
    latest_parents: Sequence[Cell]
    cheapest_parents: Sequence[Cell]
    visit_counts: Sequence[int]  # by cell
    first_repeat_index: int | None  # an index into the visits
    most_visited_cell: Cell | None

    def is_discovered(self, cell: Cell) -> bool:
        """Return whether `cell` or one of its predecessors was visited."""
        return self.visit_counts[cell] > 0 or self.earliest_parents[cell] != NO_CELL

    def infer_parents(self, path: list[Cell] | None, *, is_recursive: bool) -> Sequence[Cell]:
        """Return the candidate parents that agree best with `path`.

        BFS keeps the earliest parent, DFS the latest, and A* the cheapest.
        """
        steps = list(pairwise(path or ()))
        default_parents = self.latest_parents if is_recursive else self.earliest_parents
        return max(
            (default_parents, self.earliest_parents, self.cheapest_parents, self.latest_parents),
            key=lambda parents: sum(parents[cell] == parent for parent, cell in steps),
        )


def analyze_visits_job(graph: Graph, visits: Sequence[Cell]) -> Job[VisitAnalysis]:
    assert graph.node_count
    earliest = array("i", [NO_CELL]) * graph.node_count
    latest = earliest[:]
    cheapest = earliest[:]
    visit_counts = array("i", [0]) * graph.node_count
    g = graph.create_node_number_map("d")
    first_repeat_index = most_visited = None
    for index, cell in enumerate(visits):
        if not index % STEPS_PER_YIELD:
            yield index / len(visits)
        visit_counts[cell] += 1
        if most_visited is None or visit_counts[cell] > visit_counts[most_visited]:
            most_visited = cell
        if visit_counts[cell] > 1:
            first_repeat_index = first_repeat_index or index
            continue
        for neighbor, cost in graph.get_edges(cell):
            if visit_counts[neighbor]:
                continue
            if earliest[neighbor] == NO_CELL:
                earliest[neighbor] = cell
            if cheapest[neighbor] == NO_CELL or g[cell] + cost < g[neighbor]:
                cheapest[neighbor] = cell
                g[neighbor] = g[cell] + cost
            latest[neighbor] = cell
    return VisitAnalysis(earliest, latest, cheapest, visit_counts, first_repeat_index, most_visited)
