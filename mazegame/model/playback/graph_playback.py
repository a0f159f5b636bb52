"""Play back a search of a `NamedGraph`."""

from collections import defaultdict
from itertools import pairwise
from struct import Struct
from typing import override

from mazegame.model.grid import marks
from mazegame.model.grid.maze import NO_CELL
from mazegame.model.playback.node_state import EXPANSION_EVENT_SET, NodeState, SearchUndoRecord
from mazegame.model.playback.search_playback import CellNumbering, NodePlayback
from mazegame.model.playback.search_state import MARK_KIND_BY_EVENT
from mazegame.model.search.events import TRACE_PATH, SearchEvent
from mazegame.model.search.graph import Node
from mazegame.model.search.graph_analysis import analyze_graph_heuristic, solve_graph
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import Solver


class GraphPlaybackState(NodeState):
    """A search as it is drawn on its graph."""

    def __init__(self, problem: SearchProblem, solver: Solver) -> None:
        super().__init__(problem, solver)
        self.marks: dict[Node, int] = {}  # the mark kind of each reached node, in order
        self.visit_numbers: defaultdict[Node, int] = defaultdict(int)  # of the latest visits

    @override
    def apply_step(
        self, event: SearchEvent, node: Node, source: Node, number: float
    ) -> SearchUndoRecord:
        record = self.marks.get(node, marks.NO_MARK), self.visit_numbers[node]
        node_record = super().apply_step(event, node, source, number)
        if event in EXPANSION_EVENT_SET:
            self.visit_numbers[node] = self.visited_count
        if event in MARK_KIND_BY_EVENT:
            self._set_mark(node, MARK_KIND_BY_EVENT[event])
        return *record, *node_record

    @override
    def undo_step(
        self, event: SearchEvent, node: Node, source: Node, number: float, record: SearchUndoRecord
    ) -> None:
        old_mark, self.visit_numbers[node] = record[:2]
        self._set_mark(node, old_mark)
        super().undo_step(event, node, source, number, record[2:])

    def _set_mark(self, node: Node, kind: int) -> None:
        if kind == marks.NO_MARK:
            self.marks.pop(node, None)
        else:
            self.marks[node] = kind


class GraphPlayback(NodePlayback[GraphPlaybackState]):
    RECORD_STRUCT = Struct("<Biid Bi idi")

    def __init__(
        self, graph: NamedGraph, solver: Solver, options: SearchOptions = DEFAULT_SEARCH_OPTIONS
    ) -> None:
        super().__init__(GraphPlaybackState(create_graph_problem(graph, options), solver))
        self.graph = graph
        self.heuristic_report = analyze_graph_heuristic(graph) if solver.is_informed else None
        # Unlike that of a function, the admissibility of a table of values is known.
        report = self.heuristic_report
        self.can_be_suboptimal = bool(
            report
            and solver.can_be_suboptimal(self.state.graph.options)
            and (report.inadmissibility or options.weight > 1)
        )
        if self.can_be_suboptimal:
            self.optimal_outcome = solve_graph(graph)

    def list_visit_order(self) -> list[Node]:
        """Return the visited nodes, in the order of their latest visits."""
        numbers = self.compute_displayed_node_numbers(CellNumbering.ORDER)
        return sorted(numbers, key=numbers.__getitem__)

    def compute_current_or_result_path(self) -> list[Node]:
        """Return the path to the current node, or as much of the result as has been traced."""
        state = self.state
        path = state.search_run.path or []
        if self.is_finished:
            return path
        if count := state.event_counts[TRACE_PATH]:
            return path[:count] if state.is_path_drawn_from_start else path[-count:]
        state.parent_tree.update_current_path(self.current_path_end if self.step_index else NO_CELL)
        nodes = state.parent_tree.path_nodes
        # The parents of a backward search point along the edges, not against them.
        is_forward = all(second in self.graph.edges[first] for first, second in pairwise(nodes))
        return nodes if is_forward else nodes[::-1]

    def compute_displayed_node_numbers(self, numbering: CellNumbering) -> dict[Node, float]:
        """Return the number of each node that has one in `numbering`."""
        state = self.state
        compute_h = state.frontier.compute_heuristic
        match numbering:
            case CellNumbering.NONE:
                return {}
            case CellNumbering.ORDER:
                return {node: number for node, number in state.visit_numbers.items() if number}
            case CellNumbering.G:
                return {node: state.g_scores[node] for node in state.marks}
            case CellNumbering.H:
                return {node: compute_h(node) for node in range(len(self.graph))}
            case CellNumbering.F:
                weight = state.frontier.heuristic_weight
                return {
                    node: state.g_scores[node] + weight * compute_h(node) for node in state.marks
                }
