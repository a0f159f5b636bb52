"""The timing of an automatic walk along the hint path."""

from collections import deque

from mazegame.model.game.game import Game
from mazegame.model.game.trail import MAX_HINT_PATH_STEPS
from mazegame.model.rules import Action

TURNS_PER_SECOND = 15
MAX_WALK_SECONDS = 8
MINOTAUR_SLOWDOWN = 4  # so that his two steps can be followed


class RouteWalk:
    def __init__(self, game: Game) -> None:
        self._actions = deque(game.get_hinted_actions(MAX_HINT_PATH_STEPS))
        self._turns_per_second = max(TURNS_PER_SECOND, len(self._actions) / MAX_WALK_SECONDS)
        if game.maze.minotaur is not None:
            self._turns_per_second /= MINOTAUR_SLOWDOWN
        self._due_turn_count = 1.0

    @property
    def is_finished(self) -> bool:
        return not self._actions

    def advance_time(self, seconds: float) -> None:
        self._due_turn_count += seconds * self._turns_per_second

    def pop_due_action(self) -> Action | None:
        if self.is_finished or self._due_turn_count < 1:
            return None
        self._due_turn_count -= 1
        return self._actions.popleft()
