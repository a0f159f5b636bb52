"""Add a maze's cell overlay to the node state of a search: marks, visit numbers and paths."""

from collections.abc import Iterator
from typing import override

from mazegame.model.errors import MazeError
from mazegame.model.grid import marks
from mazegame.model.grid.marks import (
    PathOverlay,
    compute_direction_mask,
    get_mark_kind,
    get_parent_direction,
    pack_mark,
)
from mazegame.model.grid.maze import NO_CELL, SOLID, Cell, Maze
from mazegame.model.playback.node_state import (
    EXPANSION_EVENT_SET,
    FRONTIER_INSERT_EVENTS,
    NodeState,
    SearchUndoRecord,
)
from mazegame.model.playback.parent_tree import MAX_DRAWN_PATH_LENGTH, MazeParentTree
from mazegame.model.rules import GameState
from mazegame.model.search import events
from mazegame.model.search.events import JUMP_OVER, SearchEvent, SearchStep
from mazegame.model.search.graph import Graph, Node
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.model.search.state_graph import StateGraph

MARK_KIND_BY_EVENT = {
    **dict.fromkeys((*EXPANSION_EVENT_SET, events.DROP), marks.VISITED),
    **dict.fromkeys((events.POP, events.CUT_OFF, events.ERASE_LOOP, events.FILL), marks.ABANDONED),
    **dict.fromkeys(FRONTIER_INSERT_EVENTS, marks.FRONTIER),
    **dict.fromkeys((events.UNMARK, events.UNBLOCK), marks.NO_MARK),
    events.EXPAND_BACKWARD: marks.VISITED_BACKWARD,
    events.WALK: marks.TRAIL,
}
# Where the path may be too long for a PathOverlay, marks draw it.
LARGE_MAZE_MARK_KIND_BY_EVENT = MARK_KIND_BY_EVENT | dict.fromkeys(
    (events.PUSH, events.TRACE_PATH), marks.PATH
)


class SearchPlaybackState(NodeState):
    """A search as it is drawn on its maze. A cell shows the latest of the nodes that share it."""

    parent_tree: MazeParentTree

    def __init__(self, problem: SearchProblem, solver: Solver) -> None:
        maze = problem.graph.maze
        assert maze is not None
        self.maze = maze
        super().__init__(problem, solver, MazeParentTree(problem.graph, maze))
        self.initial_state = self.decode_state(problem.start)
        self.marks = bytearray(len(maze))
        # The number of each cell's latest visit.
        self.visit_numbers = Graph(maze, node_count=len(maze)).create_node_number_map()
        is_large = len(maze) > MAX_DRAWN_PATH_LENGTH
        self.path_overlay = None if is_large else PathOverlay(maze, marks.PATH)
        self.jump_overlay = PathOverlay(maze, marks.JUMPS) if solver.needs_uniform_grid else None
        self._mark_kinds = LARGE_MAZE_MARK_KIND_BY_EVENT if is_large else MARK_KIND_BY_EVENT
        self._displayed_nodes: dict[Cell, Node] = {}

    @property
    def start(self) -> Cell:
        return self.initial_state.cell

    def decode_state(self, node: Node) -> GameState:
        graph = self.graph
        return graph.decode_state(node) if isinstance(graph, StateGraph) else GameState(node)

    def get_displayed_node(self, cell: Cell) -> Node:
        return self._displayed_nodes.get(cell, cell)

    @override
    def apply_step(
        self, event: SearchEvent, node: Node, source: Node, number: float
    ) -> SearchUndoRecord:
        # Optimization: cheaper than `super()`, for millions of steps.
        old_parent, old_g, frontier_value = NodeState.apply_step(self, event, node, source, number)
        cell = old_displayed_node = node
        if self.is_state_search:
            cell = self.graph.node_to_cell(node)
            old_displayed_node = self.get_displayed_node(cell)
            self._displayed_nodes[cell] = node
        old_mark = self.marks[cell]
        old_visit_number = self.visit_numbers[cell]
        if event in EXPANSION_EVENT_SET:
            self.visit_numbers[cell] = self.visited_count
        if event in self._mark_kinds:
            self.marks[cell] = self._compute_cell_mark_after_event(event, node, cell, source)
        if event == events.TRACE_PATH and self.path_overlay is not None:
            self.path_overlay.append(cell, self._get_source_cell(cell, source))
        elif self.jump_overlay is not None and _is_step_along_jump(event, source):
            self.jump_overlay.append(cell, int(number) if event == JUMP_OVER else source)
        return old_mark, old_visit_number, old_displayed_node, old_parent, old_g, frontier_value

    @override
    def undo_step(
        self, event: SearchEvent, node: Node, source: Node, number: float, record: SearchUndoRecord
    ) -> None:
        cell = self.graph.node_to_cell(node)
        self.marks[cell], self.visit_numbers[cell], old_displayed_node = record[:3]
        if self.is_state_search:
            self._displayed_nodes[cell] = old_displayed_node
        if event == events.TRACE_PATH and self.path_overlay is not None:
            self.path_overlay.pop()
        elif self.jump_overlay is not None and _is_step_along_jump(event, source):
            self.jump_overlay.pop()
        super().undo_step(event, node, source, number, record[3:])

    @override
    def _iter_solver_steps(self) -> Iterator[SearchStep]:
        steps = super()._iter_solver_steps()
        if self.solver.frontier_type is FrontierType.HIDDEN:
            return _validate_each_step_visits_floor(steps, self.maze)
        if self.solver.needs_uniform_grid:
            return _insert_steps_for_jumped_cells(steps, self.maze)
        return steps

    def _compute_cell_mark_after_event(
        self, event: SearchEvent, node: Node, cell: Cell, source: Node
    ) -> int:
        old_mark = self.marks[cell]
        kind = self._mark_kinds[event]
        if kind == marks.NO_MARK:
            return marks.NO_MARK
        if self.solver.is_online and get_mark_kind(old_mark) == marks.TRAIL and kind != marks.PATH:
            return old_mark  # the agent's trail stays visible while it replans over it
        if event == events.TRACE_PATH:
            source = self._get_source_cell(cell, source)
        elif self.is_state_search:
            if kind == marks.VISITED and self._has_collected_item(node):
                kind = marks.VISITED_BACKWARD
            source = self.parent_tree.get_parent(node) if source == NO_CELL else source
            source = self._get_source_cell(cell, source)
        elif source == NO_CELL or event in events.BACKTRACK_EVENTS:
            return pack_mark(kind, get_parent_direction(old_mark))
        return pack_mark(kind, compute_direction_mask(self.maze, cell, source))

    def _get_source_cell(self, cell: Cell, source: Node) -> Cell:
        return cell if source == NO_CELL else self.graph.node_to_cell(source)

    def _has_collected_item(self, node: Node) -> bool:
        """Return whether `node` holds a key, or a treasure to escape with, that the start lacks."""
        state = self.decode_state(node)
        if self.maze.level_options.escape and state.has_treasure != self.initial_state.has_treasure:
            return True
        return state.key_mask != self.initial_state.key_mask


def _is_step_along_jump(event: SearchEvent, source: Node) -> bool:
    return event in (events.OPEN, JUMP_OVER) and source != NO_CELL


def _validate_each_step_visits_floor(
    steps: Iterator[SearchStep], maze: Maze
) -> Iterator[SearchStep]:
    """Yield the steps of a user's solver; raise MazeError unless each visits a floor cell."""

    def is_floor(cell: int) -> bool:
        return 0 <= cell < len(maze) and maze.costs[cell] != SOLID

    for number, step in enumerate(steps, 1):
        event, cell, source, _ = step
        has_valid_source = source == NO_CELL or is_floor(source)
        if event != events.VISIT or not is_floor(cell) or not has_valid_source:
            raise MazeError(f"step {number} of that solver is not a visit to a floor cell: {step}")
        yield step


def _insert_steps_for_jumped_cells(steps: Iterator[SearchStep], maze: Maze) -> Iterator[SearchStep]:
    """Yield `steps`, with a JUMP_OVER step for each cell that a jump crosses."""
    for step in steps:
        event, end, source, _ = step
        if event == events.OPEN and source != NO_CELL:
            row, column = maze.cell_to_position(source)
            end_row, end_column = maze.cell_to_position(end)
            stride = (end - source) // max(abs(end_row - row), abs(end_column - column))
            for cell in range(source + stride, end, stride):
                yield JUMP_OVER, cell, source, cell - stride
        yield step
