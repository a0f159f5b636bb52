"""Where a floor's oil flasks lie, and what the best tour through them costs."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import permutations
from random import Random
from typing import NamedTuple

from mazegame.model.game.descent import Flask
from mazegame.model.grid.maze import FLOOR, SIDES, Cell, Maze, build_offsets_by_side_mask

type CostMap = dict[Cell, int]

DETOUR_RANGE = range(6, 23)
MIN_FLASK_SPACING = 5  # in oil
MIN_FLASK_OIL = 3
# A flask holds its detour's cost plus a gain from one of these ranges, in turn.
GAIN_RANGES = range(4, 8), range(-8, -2), range(2, 5), range(-6, -1)


class Tour(NamedTuple):
    """A walk to the treasure by way of some flasks, with a lamp that never overflows."""

    flask_cells: tuple[Cell, ...]
    net_cost: int  # the oil burnt minus the oil collected
    required_oil: int  # the least with which it can begin


def compute_costs_stopping_at_target(maze: Maze, origin: Cell) -> CostMap:
    """Return the least cost from `origin` to each cell, without passing through the treasure."""
    offsets = build_offsets_by_side_mask(maze.width)
    costs: CostMap = {}
    frontier = [(0, origin)]
    while frontier:
        cost, cell = heappop(frontier)
        if cell in costs:
            continue
        costs[cell] = cost
        if cell not in maze.target_set:
            for offset in offsets[maze.open_sides[cell]]:
                heappush(frontier, (cost + maze.costs[cell + offset], cell + offset))
    return costs


def choose_flasks(maze: Maze, max_count: int, random: Random) -> tuple[Flask, ...]:
    """Return flasks off the cheapest path, in dead ends if possible. Every second one is a loss."""
    start_costs = compute_costs_stopping_at_target(maze, maze.start)
    target = maze.targets[0]
    cells = [cell for cell in start_costs if maze.costs[cell] == FLOOR and cell != target]
    cells.sort(key=lambda cell: (maze.open_sides[cell] not in SIDES, random.random()))
    flasks: list[Flask] = []
    for cell in cells:
        if len(flasks) == max_count:
            break
        costs = compute_costs_stopping_at_target(maze, cell)
        detour = start_costs[cell] + costs[target] - start_costs[target]
        if detour in DETOUR_RANGE and all(
            costs[flask.cell] >= MIN_FLASK_SPACING for flask in flasks
        ):
            gains = GAIN_RANGES[len(flasks)]
            gain = gains[int(random.random() * len(gains))]
            flasks.append(Flask(cell, max(MIN_FLASK_OIL, detour + gain)))
    return tuple(flasks)


def iter_flask_tours(maze: Maze, origin: Cell, oil_by_cell: Mapping[Cell, int]) -> Iterator[Tour]:
    """Yield a tour from `origin` for each sequence of the reachable flasks in `oil_by_cell`."""
    cost_maps = {
        cell: compute_costs_stopping_at_target(maze, cell) for cell in (origin, *oil_by_cell)
    }
    reachable_cells = [cell for cell in oil_by_cell if cell in cost_maps[origin]]
    for flask_count in range(len(reachable_cells) + 1):
        for flask_cells in permutations(reachable_cells, flask_count):
            cell = origin
            net_cost = required_oil = 0
            for next_cell in (*flask_cells, maze.targets[0]):
                net_cost += cost_maps[cell][next_cell]
                required_oil = max(required_oil, net_cost)
                net_cost -= oil_by_cell.get(next_cell, 0)
                cell = next_cell
            yield Tour(flask_cells, net_cost, required_oil)
