"""One player's attempt at one maze."""

import re
from collections import deque
from collections.abc import Container
from enum import StrEnum
from itertools import islice
from math import inf
from typing import NamedTuple

from mazegame.model.errors import MazeError, UnknownNameError
from mazegame.model.game.corridor_run import (
    compute_corridor_run,
    truncate_run_at_colder_or_dead_end,
)
from mazegame.model.game.fog import Fog
from mazegame.model.game.glow import Glow
from mazegame.model.game.trail import MAX_HINT_PATH_STEPS, HintPath, Trail
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.layers import Layer
from mazegame.model.grid.maze import SIDE_BY_LETTER, Cell, Maze, Side
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.rules import (
    JUMP,
    WAIT,
    Action,
    GameState,
    Transition,
    apply_action,
    compute_minotaur_steps,
    compute_transition,
    create_initial_state,
    is_won,
    iter_transitions_along_path,
)
from mazegame.model.search.options import DEFAULT_NEIGHBOR_ORDER

LETTER_BY_ACTION = {JUMP: "j", WAIT: "w"} | {
    side: letter for letter, side in SIDE_BY_LETTER.items()
}
ACTION_BY_LETTER = {letter: action for action, letter in LETTER_BY_ACTION.items()}
WORK_PER_LOG_ENTRY = 8  # in steps


class Assist(StrEnum):
    """A kind of help. The values are stored in move logs."""

    HINT = "hint"
    SEARCH = "search"


class LevelKey(NamedTuple):
    campaign: str
    id: str


class SolverChoice(NamedTuple):
    """The solver and neighbor order that `h` uses."""

    solver: str | None = None  # None selects one for the maze
    order: str = DEFAULT_NEIGHBOR_ORDER


class GameCounters:
    """Totals for the whole game, which undo and restart do not reduce."""

    def __init__(self) -> None:
        self.cost = self.steps_undone = 0
        self.hint_count = self.search_count = self.capture_count = 0
        self.try_count = 1  # a try ends in a capture or a restart


class _Move(NamedTuple):
    state: GameState  # before the entry
    return_states: list[GameState]  # one for each step back


class _Restart(NamedTuple):
    walked_states: list[GameState]  # before the entry
    step_count: int
    cost: int
    elapsed_seconds: float
    is_assisted: bool


class Game:
    """The state, history and score of one attempt.

    `move_log` records every command as `replay_move_log_job` reads it. An animated move
    updates `state` at once, while `displayed_state`, the trail and the fog lag until
    `advance_animation` consumes `pending_states`. `previous_state` precedes `displayed_state`.
    `walked_states` has the initial state and one for each step since, including steps back.
    """

    def __init__(
        self, maze: Maze, spec: MazeSpec | None = None, level: LevelKey | None = None
    ) -> None:
        if maze.level_options.escape and maze.exit is None:
            raise MazeError("the escape goal needs an exit: put an E beside the T in the maze")
        self.maze = self.initial_maze = maze  # a subclass may change the walls of `maze`
        self.spec = spec
        self.level_key = level
        self.share_code = encode_share_code(spec) if spec else ""
        self.daily_date = ""  # empty unless it is a daily maze
        self.was_seen = False  # before this game began
        self.step_count = self.cost = 0
        self.elapsed_seconds = 0.0
        self.is_assisted = False
        self.counters = GameCounters()
        self.last_action: Action = WAIT
        self.move_log: list[str] = []
        self.trail = Trail(maze)
        self.glow = Glow(maze) if maze.level_options.fog else None
        self.glow_level = 0  # where the player is displayed
        self.glow_trend = 0  # the last change of `glow_level`: positive if it grew warmer
        self.pending_states: deque[GameState] = deque()
        self._history: list[_Move | _Restart] = []
        self._restart_count = 0  # excluding undone restarts
        self.state: GameState
        self.displayed_state: GameState
        self.previous_state: GameState
        self.walked_states: list[GameState]
        self._reset_to_walk([create_initial_state(maze)])

    @property
    def title(self) -> str:
        """Return the daily maze's or the level's name, or "" if the maze has none."""
        return f"Daily {self.daily_date}" if self.daily_date else self.maze.name

    @property
    def player_cell(self) -> Cell:
        return self.state.cell

    @property
    def walked_cells(self) -> list[Cell]:
        return [state.cell for state in self.walked_states]

    @property
    def has_treasure(self) -> bool:
        return self.state.has_treasure

    @property
    def is_won(self) -> bool:
        return is_won(self.maze, self.state)

    @property
    def is_practice(self) -> bool:
        """Return whether the player saw the maze in an earlier game or before a restart."""
        return self.was_seen or self._restart_count > 0

    @property
    def visibility(self) -> Layer | None:
        """Return the visibility of each cell, or None if all are in sight."""
        return self.fog.visibility if self.fog else None

    @property
    def dims_cells_out_of_sight(self) -> bool:
        """Return whether cells out of sight are dimmed, which redraws many of them at each step."""
        return False

    @property
    def last_minotaur_move_cells(self) -> list[Cell]:
        """Return the Minotaur's cell before the displayed turn and after each of his steps."""
        previous_cell = self.previous_state.minotaur
        if previous_cell is None:
            return []
        if previous_cell == self.displayed_state.minotaur:
            return [previous_cell]
        steps = compute_minotaur_steps(self.maze, previous_cell, self.displayed_state.cell)
        return list(dict.fromkeys([previous_cell, *steps]))

    def is_fatal_action(self, action: Action) -> bool:
        next_state = apply_action(self.maze, self.state, action)
        return next_state is not None and next_state.is_caught

    def get_hinted_actions(self, max_count: int) -> list[Action]:
        """Return up to `max_count` next actions, or [] if the player is off the hint path."""
        hint_path = self.trail.hint_path
        return hint_path.get_next_actions(self.state, max_count) if hint_path else []

    def try_move(self, action: Action) -> bool:
        """Take one turn, and return whether `action` was legal."""
        transition = compute_transition(self.maze, self.state, action)
        if transition:
            self.apply_transitions([transition])
        return transition is not None

    def try_run_corridor(
        self, side: Side, *, animate: bool = False, cost_budget: float = inf
    ) -> bool:
        """Run along the corridor that starts at `side`, and return whether the player moved."""
        transitions = compute_corridor_run(
            self.maze, self.state, side, self.trail.hint_path, cost_budget, self._get_item_cells()
        )
        if self.fog and self.glow and not self.get_hinted_actions(1):
            transitions = truncate_run_at_colder_or_dead_end(
                self.maze, self.state, transitions, self.fog, self.glow, self._get_item_cells()
            )
        if transitions:
            self.apply_transitions(transitions, animate=animate)
        return bool(transitions)

    def follow_path(self, path: list[Cell]) -> None:
        """Walk a solver's `path`, which starts at the player's cell, as one undoable move."""
        self.apply_transitions(list(iter_transitions_along_path(self.maze, self.state, path)))

    def apply_transitions(self, transitions: list[Transition], *, animate: bool = False) -> None:
        """Take consecutive turns from the current state, as one undoable move."""
        self.finish_animation()
        states = [self.state]
        for action, cells, cost, state in transitions:
            for cell in cells[:-1]:
                states.append(self.state._replace(cell=cell))
            states.append(state)
            self.state = state
            self.last_action = action
            self.cost += cost
            self.counters.cost += cost
        self.move_log.append(_encode_actions_as_letters(transitions))
        self._history.append(_Move(states[0], states[-2::-1]))
        self.pending_states += states[1:]
        self.walked_states += states[1:]
        self.step_count += len(states) - 1
        if self.state.is_caught:
            self.counters.capture_count += 1
            self.counters.try_count += 1
        self.advance_animation(1 if animate else len(self.pending_states))

    def advance_animation(self, step_count: int) -> None:
        for _ in range(min(step_count, len(self.pending_states))):
            self.previous_state = self.displayed_state
            self.displayed_state = self.pending_states.popleft()
            self._update_trail_fog_and_glow([self.displayed_state.cell])
            self.trail.update_hint_overlay(self.displayed_state)

    def finish_animation(self) -> None:
        self.advance_animation(len(self.pending_states))

    def undo(self) -> bool:
        """Revert the last move or restart, keeping its steps; return False if there is none."""
        if not self._history:
            return False
        self.finish_animation()
        self.move_log.append("undo")
        entry = self._history.pop()
        if isinstance(entry, _Restart):
            self._restart_count -= 1
            self.step_count += entry.step_count
            self.cost += entry.cost
            self.elapsed_seconds += entry.elapsed_seconds
            self.is_assisted |= entry.is_assisted
            self._reset_to_walk(entry.walked_states)
        else:
            self.counters.steps_undone += len(entry.return_states)
            self.previous_state = self.state = self.displayed_state = entry.state
            self.walked_states += entry.return_states
            self._update_trail_fog_and_glow([state.cell for state in entry.return_states])
            self.trail.update_hint_overlay(self.state)
        return True

    def restart(self) -> None:
        """Return to the start with a zero score, which makes the attempt practice."""
        self.move_log.append(f"restart:{self.elapsed_seconds:.2f}")
        self._history.append(
            _Restart(
                self.walked_states,
                self.step_count,
                self.cost,
                self.elapsed_seconds,
                self.is_assisted,
            )
        )
        self._restart_count += 1
        if not self.state.is_caught:
            self.counters.try_count += 1
        self.step_count = self.cost = 0
        self.elapsed_seconds = 0.0
        self.is_assisted = False
        self._reset_to_walk([create_initial_state(self.maze)])

    def record_assist(self, assist: Assist) -> None:
        self.move_log.append(assist.value)
        self.is_assisted = True
        if assist is Assist.HINT:
            self.counters.hint_count += 1
        else:
            self.counters.search_count += 1

    def show_hint_path(self, path: list[Cell], max_turns: int = MAX_HINT_PATH_STEPS) -> None:
        """Show the first `max_turns` turns of a solver's `path` from the player's cell."""
        transitions = iter_transitions_along_path(self.maze, self.state, path)
        self.assist_with_hint_transitions(list(islice(transitions, max_turns)))

    def assist_with_hint_transitions(self, transitions: list[Transition]) -> None:
        self.finish_animation()
        self.is_assisted = True
        self.move_log.append(f"guide:{_encode_actions_as_letters(transitions)}")
        hint_path = HintPath(self.state, transitions)
        self.trail.set_hint_path(hint_path)
        self.trail.update_hint_overlay(self.state)
        if self.fog:
            self.fog.mark_unseen_cells_remembered(hint_path.path)

    def replay_entry(self, entry: str) -> None:
        """Apply one `entry` of a move log; raise MazeError if it is illegal."""
        if entry == "undo":
            self.undo()
        elif entry in Assist:
            self.record_assist(Assist(entry))
        elif match := re.fullmatch(r"restart:(\d{1,12}\.\d+)", entry):
            self.elapsed_seconds = float(match[1])
            self.restart()
        elif entry.startswith("guide:"):
            letters = entry.removeprefix("guide:")[:MAX_HINT_PATH_STEPS]
            self.assist_with_hint_transitions(_decode_letters_to_transitions(self, letters))
        else:
            self.apply_transitions(_decode_letters_to_transitions(self, entry))

    def _get_item_cells(self) -> Container[Cell]:
        """Return the cells, other than the maze's own pieces, at which a run stops."""
        return ()

    def _create_fog(self) -> Fog:
        return Fog(self.maze)

    def _reset_to_walk(self, walked_states: list[GameState]) -> None:
        """Move to the last of `walked_states`, and rebuild the trail and the fog from them."""
        self.walked_states = walked_states
        self.previous_state = self.state = self.displayed_state = walked_states[-1]
        self.pending_states.clear()
        self.trail.clear()
        self.fog = self._create_fog() if self.maze.level_options.fog else None
        self._update_trail_fog_and_glow(self.walked_cells)
        self.glow_trend = 0

    def _update_trail_fog_and_glow(self, cells: list[Cell]) -> None:
        for cell in cells:
            self.trail.record_visit(cell)
            if self.fog:
                self.fog.update_visibility(cell)
        if self.glow and (level := self.glow.get_level(self.displayed_state)) != self.glow_level:
            self.glow_trend = level - self.glow_level
            self.glow_level = level


def replay_move_log_job(game: Game, move_log: list[str]) -> Job[None]:
    """Apply each entry of `move_log` to `game`; raise MazeError at an illegal entry."""
    work = 0
    for entry_count, entry in enumerate(move_log, 1):
        previous_length = len(game.walked_states)
        game.replay_entry(entry)
        # A short entry can be expensive: undoing a restart retraces a whole walk.
        work += WORK_PER_LOG_ENTRY + len(entry) + abs(len(game.walked_states) - previous_length)
        if work >= STEPS_PER_YIELD:
            work = 0
            yield entry_count / len(move_log)


def _encode_actions_as_letters(transitions: list[Transition]) -> str:
    return "".join([LETTER_BY_ACTION[transition.action] for transition in transitions])


def _decode_letters_to_transitions(game: Game, letters: str) -> list[Transition]:
    """Return the turns that `letters` make from `game.state`; raise MazeError if one is illegal."""
    if not set(letters) <= ACTION_BY_LETTER.keys():
        raise UnknownNameError(f"unknown move log entry {letters!r}")
    state = game.state
    transitions = []
    for letter in letters:
        transition = compute_transition(game.maze, state, ACTION_BY_LETTER[letter])
        if transition is None:
            position = game.maze.format_cell(state.cell)
            raise MazeError(f"the move {letter!r} from {position} is impossible")
        transitions.append(transition)
        state = transition.state
    return transitions
