"""Placement of the Minotaur where he blocks the direct path but the level remains winnable.

Random candidates are evaluated by a private A*. Its expansions are budgeted, and a solver's count
would change with its tie-breaking, which would change the mazes of share codes.
"""

from heapq import heappop, heappush
from math import floor
from typing import NamedTuple

from mazegame.model.generation.generator import (
    ADD_WALL,
    SET_MARK,
    BuildPhase,
    RandomFunction,
    create_clear_mark_step,
)
from mazegame.model.grid.marks import FRONTIER, NO_MARK
from mazegame.model.grid.maze import (
    NO_CELL,
    SIDES,
    SOLID,
    Cell,
    Maze,
    build_offsets_by_side_mask,
    iter_dead_ends,
)
from mazegame.model.rules import (
    WAIT,
    GameState,
    apply_action,
    compute_minotaur_steps,
    create_initial_state,
    is_won,
)

MIN_GOOD_DELAY_STEPS = 4  # added to the direct path
MAX_SAMPLES = 150
GOOD_CANDIDATE_COUNT = 3  # the one with the longest delay is chosen
MAX_PATH_OFFSET = 3  # rows and columns between a candidate and the direct path
MAX_STATES_PER_CANDIDATE = 1200
MAX_TOTAL_STATES = 5000
# A scaled cost is `cost * COST_SCALE + step_count`: it sorts by cost, and then by steps.
COST_SCALE = 2**20
ACTIONS_BY_SIDES = [(*(side for side in SIDES if sides & side), WAIT) for sides in range(16)]


class DelayMeasurement(NamedTuple):
    delay: int | None  # the lesser of the added cost and steps; None if no win was found
    expanded_state_count: int


class Waypoints:
    """The keys, the treasure and the exit, which a generated maze has the player visit in order."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._offsets = build_offsets_by_side_mask(maze.width)
        self.scaled_costs = [cost * COST_SCALE + 1 for cost in maze.costs]
        self._cells = [*(pair.key for pair in maze.key_door_pairs), maze.targets[0]]
        if maze.level_options.escape and maze.exit is not None:
            self._cells.append(maze.exit)
        # For each number of visited waypoints, the least remaining scaled cost from each cell.
        self._remaining_costs: list[dict[Cell, int]] = []
        for visited_count, waypoint in reversed(list(enumerate(self._cells))):
            final_cost = self._remaining_costs[0][waypoint] if self._remaining_costs else 0
            closed_doors = {pair.door for pair in maze.key_door_pairs[visited_count:]}
            self._remaining_costs.insert(
                0, self._compute_costs_to_waypoint(waypoint, final_cost, closed_doors)
            )

    def get_remaining_scaled_cost(self, state: GameState) -> int:
        """Return the least scaled cost of winning from `state`, ignoring the Minotaur."""
        visited_count = min(state.key_mask.bit_count() + state.has_treasure, len(self._cells) - 1)
        return self._remaining_costs[visited_count][state.cell]

    def find_path_ignoring_minotaur(self) -> list[Cell]:
        path = [cell := self._maze.start]
        for waypoint, remaining_costs in zip(self._cells, self._remaining_costs, strict=True):
            while cell != waypoint:
                neighbors = [cell + offset for offset in self._offsets[self._maze.open_sides[cell]]]
                _, cell = min(
                    (remaining_costs[neighbor] + self.scaled_costs[neighbor], neighbor)
                    for neighbor in neighbors
                    if neighbor in remaining_costs
                )
                path.append(cell)
        return path

    def _compute_costs_to_waypoint(
        self, waypoint: Cell, final_cost: int, closed_doors: set[Cell]
    ) -> dict[Cell, int]:
        remaining_costs: dict[Cell, int] = {}
        frontier = [(final_cost, waypoint)]
        while frontier:
            cost, cell = heappop(frontier)
            if cell not in remaining_costs and cell not in closed_doors:
                remaining_costs[cell] = cost
                for offset in self._offsets[self._maze.open_sides[cell]]:
                    if cell + offset not in remaining_costs:
                        heappush(frontier, (cost + self.scaled_costs[cell], cell + offset))
        return remaining_costs


def try_place_minotaur(
    maze: Maze, random: RandomFunction, *, must_delay_player: bool
) -> BuildPhase[bool]:
    """Place the Minotaur so that `maze` is winnable, and return whether that succeeded.

    If `must_delay_player`, he must also add at least `MIN_GOOD_DELAY_STEPS` to the solution.
    """
    waypoints = Waypoints(maze)
    trial_maze = maze.copy()
    path = waypoints.find_path_ignoring_minotaur()
    excluded_cells = {
        NO_CELL,
        *maze.endpoint_letters,
        *maze.key_index_by_cell,
        *maze.door_index_by_cell,
    }
    delays: dict[Cell, int] = {}
    good_count = 0
    state_budget = MAX_TOTAL_STATES
    for _ in range(MAX_SAMPLES):
        candidate = _try_sample_nearby_floor_cell(maze, path[floor(random() * len(path))], random)
        if candidate in excluded_cells:
            continue
        excluded_cells.add(candidate)
        yield SET_MARK, candidate, NO_CELL, FRONTIER
        delay: int | None = 0
        if _is_caught_on_path(maze, candidate, path):
            trial_maze.minotaur = candidate
            delay, expanded_count = _measure_minotaur_delay(
                trial_maze, waypoints, min(state_budget, len(path) + MAX_STATES_PER_CANDIDATE)
            )
            state_budget -= expanded_count
        yield create_clear_mark_step(candidate)
        if delay is not None:
            delays[candidate] = delay
            if delay >= MIN_GOOD_DELAY_STEPS:
                good_count += 1
        if good_count == GOOD_CANDIDATE_COUNT or (must_delay_player and not state_budget):
            break
    if must_delay_player and not good_count:
        return False
    if not delays:
        return (yield from _try_seal_minotaur_in_dead_end(maze, {*path, *maze.endpoint_letters}))
    maze.minotaur = max(delays, key=delays.__getitem__)
    return True


def _try_seal_minotaur_in_dead_end(maze: Maze, excluded_cells: set[Cell]) -> BuildPhase[bool]:
    """Wall the Minotaur into a dead end, if there is one: the fallback for a narrow maze."""
    cell = next(
        (cell for cell in iter_dead_ends(maze.open_sides) if cell not in excluded_cells), None
    )
    if cell is None or maze.is_tiled:
        return False
    yield ADD_WALL, cell, cell + maze.offset_by_side[maze.open_sides[cell]], NO_MARK
    maze.minotaur = cell
    return True


def _try_sample_nearby_floor_cell(maze: Maze, cell: Cell, random: RandomFunction) -> Cell:
    """Return a random cell near `cell`, or NO_CELL if the sample is solid or out of bounds."""
    row, column = (
        coordinate + floor(random() * (2 * MAX_PATH_OFFSET + 1)) - MAX_PATH_OFFSET
        for coordinate in maze.cell_to_position(cell)
    )
    if not (0 <= row < maze.height and 0 <= column < maze.width):
        return NO_CELL
    cell = row * maze.width + column
    return NO_CELL if maze.costs[cell] == SOLID else cell


def _is_caught_on_path(maze: Maze, minotaur: Cell, path: list[Cell]) -> bool:
    """Return whether a player who follows `path` is caught: a cheap test before the A*."""
    for cell in path[1:-1]:
        if cell == minotaur:
            return True
        minotaur = compute_minotaur_steps(maze, minotaur, cell)[-1]
        if cell == minotaur:
            return True
    return minotaur == path[-1]


def _measure_minotaur_delay(maze: Maze, waypoints: Waypoints, max_states: int) -> DelayMeasurement:
    """Measure how much the Minotaur delays a win, expanding at most `max_states`."""
    initial_state = create_initial_state(maze)
    direct_total = waypoints.get_remaining_scaled_cost(initial_state)
    frontier = [(direct_total, direct_total, initial_state)]
    expanded: set[GameState] = set()
    while frontier and len(expanded) < max_states:
        total, remaining_cost, state = heappop(frontier)
        if is_won(maze, state):
            cost, step_count = divmod(total, COST_SCALE)
            direct_cost, direct_step_count = divmod(direct_total, COST_SCALE)
            delay = max(0, min(cost - direct_cost, step_count - direct_step_count))
            return DelayMeasurement(delay, len(expanded))
        if state in expanded:
            continue
        expanded.add(state)
        for action in ACTIONS_BY_SIDES[maze.open_sides[state.cell]]:
            next_state = apply_action(maze, state, action)
            if next_state and not next_state.is_caught and next_state not in expanded:
                next_cost = total - remaining_cost + waypoints.scaled_costs[next_state.cell]
                next_remaining_cost = waypoints.get_remaining_scaled_cost(next_state)
                heappush(
                    frontier, (next_cost + next_remaining_cost, next_remaining_cost, next_state)
                )
    return DelayMeasurement(None, len(expanded))
