"""A simulated player who knows only what has been visible. Its cost determines par in fog."""

from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from random import Random

from mazegame.model.game.fog import Fog
from mazegame.model.game.glow import Glow
from mazegame.model.game.line_of_sight import find_visible_cells
from mazegame.model.grid.maze import SIDES, Maze
from mazegame.model.jobs import STEPS_PER_YIELD, Job
from mazegame.model.rules import (
    JUMP,
    GameState,
    Transition,
    compute_transition,
    create_initial_state,
    is_won,
)
from mazegame.model.search.execution import solve_optimally_job

EXPLORER_COUNT = 8
COST_BUDGET = 8000  # past this total, exploration continues only if it can change the stars
CACHE_SIZE = 16_384  # in cells or states
EXPANSIONS_PER_YIELD = STEPS_PER_YIELD // 32
DETOUR_PER_GLOW_LEVEL = 4  # the walk that a warmer level is worth, in widths of a level

type ParentMap = dict[GameState, tuple[GameState, Transition] | None]


class ExplorationCache:
    """What explorers of one maze compute again and again, since they mostly take the same paths."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.glow = Glow(maze)
        self.find_visible_cells = lru_cache(CACHE_SIZE)(partial(find_visible_cells, maze))
        self.list_transitions = lru_cache(CACHE_SIZE)(partial(_list_legal_transitions, maze))


def compute_fog_par_job(maze: Maze, optimal_cost: int, cost_limit: float = inf) -> Job[int]:
    """Return the highest cost of several explorers, or some value above `cost_limit`.

    Explorers ignore the Minotaur, so the amount that he adds to `optimal_cost` is added to theirs.
    """
    detour_cost = 0
    if maze.minotaur is not None:
        maze = maze.shallow_copy()
        maze.minotaur = None
        detour_cost = optimal_cost - int((yield from solve_optimally_job(maze)).cost or 0)
    costs: list[int] = []
    cache = ExplorationCache(maze)
    while len(costs) < EXPLORER_COUNT and (sum(costs) < COST_BUDGET or max(costs) < cost_limit):
        explorer = FogExplorer(cache, Random(len(costs)))
        costs.append((yield from explorer.explore_job(max(cost_limit, COST_BUDGET))))
    return max(optimal_cost, max(costs) + detour_cost)


class FogExplorer:
    """Moves to the goal once it has been seen, and until then to the nearest unseen cell.

    It avoids passages in which the glow was colder. The maze must have no Minotaur, and `random`
    breaks ties.
    """

    def __init__(self, cache: ExplorationCache, random: Random, fog: Fog | None = None) -> None:
        maze = self._maze = cache.maze
        self._cache = cache
        self._random = random
        self._fog = fog or Fog(maze, find_cells=cache.find_visible_cells)
        self.state = create_initial_state(maze)
        self.cost = 0
        self._fog.update_visibility(maze.start)
        self._states_before_jumps: list[GameState] = []
        self._failed_jump_states: set[GameState] = set()  # states whose jump was undone
        self._expected_level = cache.glow.get_level(self.state)  # anything colder is avoided
        self._observed_levels = {maze.start: self._expected_level}

    def explore_job(self, cost_limit: float = inf) -> Job[int]:
        """Play until the game is won or the cost passes `cost_limit`, and return the cost."""
        while not is_won(self._maze, self.state) and self.cost <= cost_limit:
            transitions = yield from self.plan_next_path_job()
            if transitions is None:
                break
            self.follow_path_until_discovery(transitions)
            yield self.progress
        return self.cost

    @property
    def progress(self) -> float:
        return self.cost / (self.cost + len(self._maze))

    def plan_next_path_job(self) -> Job[list[Transition] | None]:
        """Return the turns to the goal, or else to the nearest discovery; None if neither exists.

        Jumps into a region with nothing left to discover are undone first, which changes `state`.
        """
        transitions = None
        if self._has_seen_goal():
            transitions = yield from self._find_cheapest_path_job(self._takes_treasure_or_wins)
        while not transitions:
            transitions = yield from self._find_cheapest_path_job(self._is_unseen_or_advances_game)
            if transitions or not self._states_before_jumps:
                break
            self.state = self._states_before_jumps.pop()
            self._failed_jump_states.add(self.state)
        return transitions

    def follow_path_until_discovery(self, transitions: list[Transition]) -> list[Transition]:
        """Take `transitions` until a discovery calls for a new plan, and return those taken."""
        visibility = self._fog.visibility
        destination = transitions[-1].state.cell
        was_unseen = not visibility[destination]
        for turn_count, (action, cells, cost, state) in enumerate(transitions, 1):
            if action == JUMP:
                self._states_before_jumps.append(self.state)
            is_new_cell = state.cell not in self._observed_levels
            self.cost += cost
            self.enter_state(state)
            for cell in cells:
                self._fog.update_visibility(cell)
            is_colder = is_new_cell and self._observed_levels[state.cell] < self._expected_level
            if was_unseen and (is_colder or visibility[destination]):
                return transitions[:turn_count]
        return transitions

    def enter_state(self, state: GameState) -> None:
        """Set `state`, and record the glow level there."""
        level = self._cache.glow.get_level(state)
        if state.has_treasure != self.state.has_treasure:  # the glow has a new source
            self._observed_levels.clear()
            self._expected_level = level
        if state.cell not in self._observed_levels:
            self._observed_levels[state.cell] = level
            self._expected_level = max(level, self._expected_level)
        self.state = state

    def _has_seen_goal(self) -> bool:
        maze = self._maze
        visibility = self._fog.visibility
        if self.state.has_treasure:
            return maze.exit is not None and bool(visibility[maze.exit])
        return not maze.target_set.isdisjoint(self._fog.visible_cells)

    def _takes_treasure_or_wins(self, state: GameState) -> bool:
        return state.has_treasure and (not self.state.has_treasure or is_won(self._maze, state))

    def _is_unseen_or_advances_game(self, state: GameState) -> bool:
        is_unseen = not self._fog.visibility[state.cell]
        return (
            is_unseen
            or state.key_mask != self.state.key_mask
            or self._takes_treasure_or_wins(state)
        )

    def _find_cheapest_path_job(
        self, is_destination: Callable[[GameState], bool]
    ) -> Job[list[Transition] | None]:
        """Find the cheapest turns over seen cells to a state that satisfies `is_destination`."""
        visibility = self._fog.visibility
        random = self._random.random  # the only method whose sequence Python never changes
        parents: ParentMap = {self.state: None}
        steps_per_level = self._cache.glow.get_distance_field(self.state).steps_per_level
        level_penalty = DETOUR_PER_GLOW_LEVEL * steps_per_level
        # A cost, a tie-breaker, a state, and the last glow level observed on the path to it.
        frontier = [(0, 0.0, self.state, 0)]
        for visited_count in count(1):
            if not frontier:
                break
            cost, _tie_breaker, state, level = heappop(frontier)
            level = self._observed_levels.get(state.cell, level)
            if visited_count > 1 and is_destination(state):
                self._expected_level = level
                return _reconstruct_transitions(state, parents)
            if not visibility[state.cell]:
                continue
            for transition in self._cache.list_transitions(state):
                action, _, step_cost, next_state = transition
                if next_state in parents or (action == JUMP and state in self._failed_jump_states):
                    continue
                parents[next_state] = state, transition
                if not visibility[next_state.cell]:
                    step_cost = 1 + level_penalty * max(0, self._expected_level - level)
                heappush(frontier, (cost + step_cost, random(), next_state, level))
            if visited_count % EXPANSIONS_PER_YIELD == 0:
                yield self.progress
        return None


def _list_legal_transitions(maze: Maze, state: GameState) -> list[Transition]:
    actions = [side for side in SIDES if maze.open_sides[state.cell] & side]
    if state.cell in maze.portals:
        actions.append(JUMP)
    return [turn for action in actions if (turn := compute_transition(maze, state, action))]


def _reconstruct_transitions(end_state: GameState, parents: ParentMap) -> list[Transition]:
    transitions = []
    state = end_state
    while parent := parents[state]:
        state, transition = parent
        transitions.append(transition)
    return transitions[::-1]
