"""The animation of one move: the player's steps, the Minotaur's, and the glow of a win."""

from math import inf

from mazegame.controller.base_screen import FRAME_SECONDS
from mazegame.model.game.game import Game
from mazegame.view.play.screen import MoveAnimationFrame

MOVE_STEP_SECONDS = 0.025
MAX_MOVE_SECONDS = 0.35
GLOW_SECONDS = 0.7
# With a Minotaur, a turn has a tick for the player's step and one for each of his two.
TICKS_PER_TURN = 3
TICK_SECONDS = 0.11
RUN_TICK_SECONDS = 0.05
REPLAY_TICK_SECONDS = 0.45


class MoveAnimation:
    """Animates the move that `game` has just made. Input never waits for it."""

    def __init__(self, game: Game, *, is_replay: bool = False) -> None:
        self._game = game
        self._turn_count = 1 + len(game.pending_states)
        self._ticks_per_turn = 1 if game.maze.minotaur is None else TICKS_PER_TURN
        if game.maze.minotaur is None:
            self._tick_seconds = min(MOVE_STEP_SECONDS, MAX_MOVE_SECONDS / self._turn_count)
        elif is_replay:
            self._tick_seconds = REPLAY_TICK_SECONDS
        else:
            self._tick_seconds = RUN_TICK_SECONDS if game.pending_states else TICK_SECONDS
        self._last_tick = self._turn_count * self._ticks_per_turn - 1
        self._move_seconds = self._last_tick * self._tick_seconds
        # A replay starts one tick before the player's step.
        self._elapsed_seconds = -self._tick_seconds if is_replay else 0.0

    @property
    def is_finished(self) -> bool:
        glow_seconds = GLOW_SECONDS if self._game.is_won else 0
        return self._elapsed_seconds >= self._move_seconds + glow_seconds

    @property
    def seconds_to_next_frame(self) -> float:
        return inf if self.is_finished else FRAME_SECONDS

    def advance_time(self, seconds: float) -> None:
        self._elapsed_seconds += seconds
        remaining_turns = self._turn_count - 1 - self._get_current_tick() // self._ticks_per_turn
        self._game.advance_animation(len(self._game.pending_states) - remaining_turns)

    def skip_to_end(self) -> None:
        self.advance_time(inf)

    def get_current_frame(self) -> MoveAnimationFrame:
        game = self._game
        tick = self._get_current_tick()
        if tick < 0:
            return MoveAnimationFrame(game.previous_state, [])
        minotaur_path = game.last_minotaur_move_cells[: 1 + tick % self._ticks_per_turn]
        state = game.displayed_state._replace(minotaur=minotaur_path[-1] if minotaur_path else None)
        glow_seconds = max(0, self._elapsed_seconds - self._move_seconds) if game.is_won else 0
        return MoveAnimationFrame(state, minotaur_path, min(1, glow_seconds / GLOW_SECONDS))

    def _get_current_tick(self) -> int:
        if self._elapsed_seconds >= self._move_seconds:
            return self._last_tick
        return int(self._elapsed_seconds // self._tick_seconds)
