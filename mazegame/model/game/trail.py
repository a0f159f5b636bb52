"""What a game draws on its maze: visited cells, the loop-erased path and the hint path."""

from mazegame.model.grid.marks import LOOP_ERASED_PATH, NO_MARK, PATH, TRAIL, PathOverlay, pack_mark
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.rules import Action, GameState, Transition

MAX_HINT_PATH_STEPS = 20_000  # over an hour of play, and still fast to draw


class HintPath:
    """A planned sequence of turns, indexed by state so that the player can leave and rejoin it."""

    def __init__(self, state: GameState, transitions: list[Transition]) -> None:
        self.path = [state.cell]
        self._actions = [transition.action for transition in transitions]
        self._turn_by_state = {state: 0}
        self._path_index_by_turn = [0]
        for turn, transition in enumerate(transitions, 1):
            self.path += transition.cells
            self._turn_by_state[transition.state] = turn
            self._path_index_by_turn.append(len(self.path) - 1)

    def find_state_index(self, state: GameState) -> int | None:
        """Return the index of `state` in `path`, or None if the plan does not reach it."""
        turn = self._turn_by_state.get(state)
        return None if turn is None else self._path_index_by_turn[turn]

    def get_next_actions(self, state: GameState, max_count: int) -> list[Action]:
        turn = self._turn_by_state.get(state)
        return [] if turn is None else self._actions[turn : turn + max_count]

    def find_non_repeating_step_range(self, index: int) -> range:
        """Return the steps from `index` until the path waits or revisits a cell.

        An overlay that overlapped itself would be ambiguous.
        """
        visited_cells: set[Cell] = set()
        for step in range(index, len(self.path) - 1):
            visited_cells.add(self.path[step])
            if self.path[step + 1] in visited_cells:
                return range(index, step)
        return range(index, len(self.path) - 1)


class Trail:
    def __init__(self, maze: Maze) -> None:
        self.marks = bytearray(len(maze))
        self.loop_erased_path = PathOverlay(maze, LOOP_ERASED_PATH)
        self.hint_path: HintPath | None = None
        self.hint_overlay = PathOverlay(maze, PATH)  # the rest of the current segment
        self._visited_cells: set[Cell] = set()
        self._loop_erased_cells: set[Cell] = set()
        self._segment = range(0)

    def record_visit(self, cell: Cell) -> None:
        self.marks[cell] = pack_mark(TRAIL)
        self._visited_cells.add(cell)
        if cell in self._loop_erased_cells:
            while self.loop_erased_path.cells[-1] != cell:
                self._loop_erased_cells.remove(self.loop_erased_path.pop())
        else:
            self._loop_erased_cells.add(cell)
            self.loop_erased_path.append(cell)

    def set_hint_path(self, hint_path: HintPath | None) -> None:
        self.hint_path = hint_path
        self._clear_hint_overlay(range(0))

    def update_hint_overlay(self, state: GameState) -> None:
        """Draw the rest of the hint path's current segment, starting at `state`."""
        if self.hint_path is None:
            return
        index = self.hint_path.find_state_index(state)
        path = self.hint_path.path
        if index is None:
            if state.minotaur is not None:  # the Minotaur has left the planned states
                self._clear_hint_overlay(range(0))
            return
        if index not in self._segment:
            self._clear_hint_overlay(self.hint_path.find_non_repeating_step_range(index))
        # Stored in reverse, so that each step taken pops one cell off the overlay.
        self.hint_overlay.truncate(self._segment.stop - index)
        for step in reversed(range(index, self._segment.stop - len(self.hint_overlay))):
            self.hint_overlay.append(path[step + 1], path[step])

    def clear(self) -> None:
        self.set_hint_path(None)
        self.loop_erased_path.truncate(0)
        for cell in self._visited_cells:
            self.marks[cell] = NO_MARK
        self._visited_cells = set()
        self._loop_erased_cells = set()

    def _clear_hint_overlay(self, next_segment: range) -> None:
        self._segment = next_segment
        self.hint_overlay.truncate(0)
