"""Run solvers in lockstep on one maze or graph, with one expansion each for every tick."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mazegame.model.playback.search_playback import NodePlayback
from mazegame.model.search.events import EXPANSION_EVENTS, TRACE_PATH, WALK
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.validation import COST_TOLERANCE

# Each of these takes a tick. Other events, such as enqueuing a neighbor, take none.
TIMED_EVENTS = frozenset((*EXPANSION_EVENTS, WALK, TRACE_PATH))
# Backtracking from a long dead end takes several ticks, to bound the time of each.
MAX_STEPS_PER_TICK = 1000


class RaceLane:
    def __init__(self, playback: NodePlayback[Any]) -> None:
        self.playback = playback
        self.state = playback.state
        self._tick_lengths = array("H")
        # A step adds at most one to the frontier. These are the steps that set a new peak.
        self._peak_steps = array("q")

    @property
    def tick_count(self) -> int:
        return len(self._tick_lengths)

    @property
    def peak_frontier_size(self) -> int:
        return len(self._peak_steps)

    def advance_to_tick(self, tick: int) -> None:
        frontier = self.state.frontier
        lengths = self._tick_lengths
        peaks = self._peak_steps
        step = tick_start = self.playback.step_index

        def record_step(event: int) -> bool:
            nonlocal step, tick_start
            step += 1
            if len(frontier) > len(peaks):
                peaks.append(step)
            if event in TIMED_EVENTS or step - tick_start == MAX_STEPS_PER_TICK:
                lengths.append(step - tick_start)
                tick_start = step
            return len(lengths) == tick

        self.playback.step_forward(
            max(0, tick - self.tick_count) * MAX_STEPS_PER_TICK, until=record_step
        )
        if step > tick_start:  # the search has ended
            lengths.append(step - tick_start)

    def can_rewind_to_tick(self, tick: int) -> bool:
        return sum(self._tick_lengths[tick:]) <= self.playback.undo_depth

    def rewind_to_tick(self, tick: int) -> None:
        while self.tick_count > tick and self.can_rewind_to_tick(self.tick_count - 1):
            for _ in range(self._tick_lengths.pop()):
                self.playback.step_back()
        while self._peak_steps and self._peak_steps[-1] > self.playback.step_index:
            self._peak_steps.pop()


class RaceWinners(NamedTuple):
    """The indexes of the lanes that win each category."""

    fewest_visited: list[int]
    fewest_steps: list[int]
    lowest_cost: list[int]


class Race:
    def __init__(self, playbacks: Sequence[NodePlayback[Any]]) -> None:
        self.lanes = list(map(RaceLane, playbacks))
        self.step_index = 0

    @property
    def is_finished(self) -> bool:
        return all(lane.playback.is_finished for lane in self.lanes)

    @property
    def winners(self) -> RaceWinners:
        """The winners among the lanes that found a path; empty until the race has finished."""
        outcomes = [lane.playback.outcome for lane in self.lanes] if self.is_finished else []
        found = {
            index: outcome for index, outcome in enumerate(outcomes) if outcome and outcome.path
        }
        return RaceWinners(
            _find_winning_lane_indexes(found, lambda outcome: outcome.visited_count),
            _find_winning_lane_indexes(found, lambda outcome: outcome.step_count or 0),
            _find_winning_lane_indexes(found, lambda outcome: outcome.cost or 0),
        )

    def step_forward(self, count: int) -> None:
        for lane in self.lanes:
            lane.advance_to_tick(self.step_index + count)
        self.step_index = max(lane.tick_count for lane in self.lanes)

    def step_back(self) -> bool:
        """Undo one tick, and return whether every lane could."""
        tick = self.step_index - 1
        if tick < 0 or not all(lane.can_rewind_to_tick(tick) for lane in self.lanes):
            return False
        self.step_index = tick
        for lane in self.lanes:
            lane.rewind_to_tick(tick)
        return True


def _find_winning_lane_indexes(
    outcomes: dict[int, SearchOutcome], get_score: Callable[[SearchOutcome], float]
) -> list[int]:
    limit = min(map(get_score, outcomes.values()), default=0) + COST_TOLERANCE
    return [index for index, outcome in outcomes.items() if get_score(outcome) < limit]
