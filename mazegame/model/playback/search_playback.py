"""Play a search back, on any graph or on a maze, and report its current node and outcome."""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cached_property
from struct import Struct
from typing import override

from mazegame.model.grid.marks import CURRENT_PATH, PATH
from mazegame.model.grid.maze import NO_CELL, Cell
from mazegame.model.jobs import Job
from mazegame.model.playback.node_state import FRONTIER_INSERT_EVENTS, NodeState
from mazegame.model.playback.parent_tree import MAX_DRAWN_PATH_LENGTH
from mazegame.model.playback.search_state import SearchPlaybackState
from mazegame.model.playback.timeline import DEFAULT_MAX_UNDO_DEPTH, Playback
from mazegame.model.search import events
from mazegame.model.search.events import SearchStep
from mazegame.model.search.execution import (
    SearchOutcome,
    create_search_outcome,
    solve_optimally_job,
)
from mazegame.model.search.graph import Node
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.search.validation import COST_TOLERANCE

MAX_NEW_PATH_NODES_PER_FRAME = 1500


class CellNumbering(StrEnum):
    """The number that is shown in each cell."""

    NONE = auto()
    ORDER = auto()
    G = auto()
    H = auto()
    F = auto()


class NodePlayback[StateT: NodeState](Playback[StateT]):
    """The playback of a search on any graph."""

    RECORD_STRUCT = Struct("<Biid idi")
    can_be_suboptimal = False
    optimal_outcome: SearchOutcome | None = None  # computed only if can_be_suboptimal

    @property
    @override
    def last_step(self) -> SearchStep | None:
        return super().last_step

    @property
    def current_node(self) -> Node:
        """The node that is being expanded, or that the search has backtracked to."""
        if (step := self.last_step) is None:
            return self.state.problem.start
        event, node, source, _ = step
        is_jumping = self.state.solver.needs_uniform_grid
        is_at_source = event in events.BACKTRACK_EVENTS or (
            event in FRONTIER_INSERT_EVENTS and not is_jumping
        )
        return source if is_at_source and source != NO_CELL else node

    @property
    def current_path_end(self) -> Node:
        """The node to which the current path leads, or NO_CELL if the stack is empty."""
        solver = self.state.solver
        frontier = self.state.frontier
        if solver.frontier_type is FrontierType.PATH_STACK:
            return frontier.stack[-1] if frontier.stack else NO_CELL
        if solver.is_online:
            return frontier.agent_node
        match self.last_step:
            case events.JUMP_OVER, _, source, _:
                return source
        return self.current_node

    @property
    def outcome(self) -> SearchOutcome | None:
        """The result of the search, or None before the last step."""
        return self._cached_outcome if self.is_finished else None

    @property
    def cost_above_optimal(self) -> float | None:
        """The path's cost minus the optimal cost, or None until both are known."""
        found = self.outcome
        optimal = self.optimal_outcome
        if found is None or optimal is None or found.cost is None or optimal.cost is None:
            return None
        return found.cost - optimal.cost if found.cost > optimal.cost + COST_TOLERANCE else 0

    @property
    def available_numberings(self) -> list[CellNumbering]:
        solver = self.state.solver
        if solver.is_informed:
            return list(CellNumbering)
        if self.state.is_dead_end_filling or solver.frontier_type is FrontierType.HIDDEN:
            return [CellNumbering.NONE, CellNumbering.ORDER]
        return [CellNumbering.NONE, CellNumbering.ORDER, CellNumbering.G]

    @cached_property
    def _cached_outcome(self) -> SearchOutcome:
        state = self.state
        gave_up = state.event_counts[events.GIVE_UP] > 0
        return create_search_outcome(
            state.problem, state.search_run.path, state.visited_count, gave_up
        )


class SearchPlayback(NodePlayback[SearchPlaybackState]):
    """The playback of a search on a maze."""

    RECORD_STRUCT = Struct("<Biid Bii idi")

    def __init__(
        self, problem: SearchProblem, solver: Solver, max_undo_depth: int = DEFAULT_MAX_UNDO_DEPTH
    ) -> None:
        super().__init__(SearchPlaybackState(problem, solver), max_undo_depth)
        self.can_be_suboptimal = solver.can_be_suboptimal(problem.graph.options)
        self._optimal_search = self._find_optimal_outcome_job()
        self._last_path_update: tuple[int, bool] | None = None

    @property
    def is_optimal_search_pending(self) -> bool:
        """Whether `advance_optimal_search` still has work to do."""
        has_path = self.is_finished and self.state.search_run.path is not None
        return self.can_be_suboptimal and has_path and self.optimal_outcome is None

    def advance_optimal_search(self) -> None:
        """Run one slice of the search for the optimal path."""
        next(self._optimal_search, None)

    def update_current_path(self, *, limit_work: bool = False) -> None:
        """Update the overlay of the current path. With `limit_work`, it may lack its beginning."""
        if self._last_path_update == (self.step_index, limit_work):
            return
        self._last_path_update = self.step_index, limit_work
        state = self.state
        is_final_path = (
            self.is_finished
            and bool(state.search_run.path)
            and state.solver.frontier_type is FrontierType.PATH_STACK
        )
        state.parent_tree.current_path.kind = PATH if is_final_path else CURRENT_PATH
        is_visible = not self.is_finished or (is_final_path and state.path_overlay is not None)
        state.parent_tree.update_current_path(
            self.current_path_end if is_visible else NO_CELL,
            MAX_NEW_PATH_NODES_PER_FRAME if limit_work else MAX_DRAWN_PATH_LENGTH,
        )

    def create_cell_number_lookup(self, numbering: CellNumbering) -> Callable[[Cell], float | None]:
        """Return a function from a cell to its number in `numbering`, or to None if it has none."""
        state = self.state

        def get_g(cell: Cell) -> float:
            g: float = state.g_scores[state.get_displayed_node(cell)]
            return g

        def compute_h(cell: Cell) -> float:
            return state.frontier.compute_heuristic(state.get_displayed_node(cell))

        match numbering:
            case CellNumbering.NONE:
                return lambda _: None
            case CellNumbering.ORDER:
                return lambda cell: state.visit_numbers[cell] or None
            case CellNumbering.G:
                return get_g
            case CellNumbering.H:
                return compute_h
            case CellNumbering.F:
                return lambda cell: get_g(cell) + state.frontier.heuristic_weight * compute_h(cell)

    def _find_optimal_outcome_job(self) -> Job[None]:
        state = self.state
        self.optimal_outcome = yield from solve_optimally_job(
            state.maze, state.initial_state, state.graph.options
        )
