"""The floors of a descent, and the oil that each grants.

A grant is what good play costs on that very floor plus a margin, so no floor is unlucky. Deep
margins are negative, and only tools and the choice of stairs make up the difference.
"""

from itertools import count
from random import Random
from statistics import median_high
from typing import NamedTuple

from mazegame.model.game.descent import (
    USES_PER_OFFER,
    Descent,
    Flask,
    Tool,
    compute_floor_size,
    get_floor_style_for_depth,
)
from mazegame.model.game.descent_game import DescentGame
from mazegame.model.game.flasks import (
    choose_flasks,
    compute_costs_stopping_at_target,
    iter_flask_tours,
)
from mazegame.model.game.fog_explorer import ExplorationCache, FogExplorer
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import MazeSpec, create_puzzle_spec, derive_seed
from mazegame.model.grid.maze import FLOOR, Maze
from mazegame.model.jobs import Job
from mazegame.model.search.execution import find_optimal_path_job

MAX_PATH_COST = 40
MAX_FOG_PATH_COST = 36
MAX_FLOOR_GRADE = 4  # a higher grade's solution would burn most of a lamp
FLOORS_PER_GRADE = 3
# A grant assumes that this much oil is left from the floor above, to reach the first flask.
ASSUMED_RESERVE = 10
MIN_GRANT = 8
MIN_PUZZLE_MARGIN = 3
FOG_EXPLORER_COUNT = 16
MAX_FOG_WASTE = 12  # the most that any explorer may burn beyond the cheapest path
# Margins by depth. The last value of each applies to all deeper floors.
CLEAR_MARGINS = 12, 12, 12, 12, 12, 10, 6, -2, -4
RICH_MARGINS = 10, 10, 10, 9, 8, 7, 5, -2, -3


class Floor(NamedTuple):
    """What lies below one staircase."""

    maze: Maze
    grant: int
    path_cost: int  # of the cheapest path
    flasks: tuple[Flask, ...] = ()
    puzzle_grade: int = 0


def build_next_floor_choices_job(descent: Descent) -> Job[list[Floor]]:
    """Build the floors below `descent.depth`: the safer one, and the richer one below floor 1."""
    depth = descent.depth + 1
    seed = descent.seed
    floors = [(yield from _build_fogless_floor_job(depth, seed))]
    if depth > 1:
        is_puzzle = _is_richer_floor_a_puzzle(depth, seed)
        build_floor_job = _build_puzzle_floor_job if is_puzzle else _build_fog_floor_job
        floor = yield from build_floor_job(depth, seed)
        floors.append(floor._replace(grant=max(floor.grant, floors[0].grant + 1)))
    return floors


def create_game_on_next_floor(
    descent: Descent, floor: Floor, tool: Tool | None = None
) -> DescentGame:
    """Start the game on `floor`, which is below `descent.depth`, with `tool` as a new one."""
    descent = descent._replace(
        depth=descent.depth + 1,
        oil=min(descent.capacity, descent.oil + floor.grant),
        grant=floor.grant,
        flasks=floor.flasks,
        tools=descent.tools + ((tool,) * USES_PER_OFFER[tool] if tool else ()),
    )
    return DescentGame(floor.maze, descent)


def compute_descent_after_floor(game: DescentGame) -> Descent:
    """Return the run's state after `game`, for `create_game_on_next_floor` or for the ending."""
    return game.descent._replace(
        oil=game.oil,
        tools=game.remaining_tools,
        history=(*game.descent.history, game.create_floor_report()),
    )


def _is_richer_floor_a_puzzle(depth: int, seed: str) -> bool:
    """Floor 3 is the first puzzle. From floor 4, one of each two floors is."""
    if depth < 4:
        return depth == 3
    return depth % 2 == derive_seed(f"descent puzzle {depth // 2} {seed}") % 2


def _get_oil_margin_for_depth(margins: tuple[int, ...], depth: int) -> int:
    return margins[min(depth, len(margins)) - 1]


def _build_fogless_floor_job(depth: int, seed: str) -> Job[Floor]:
    floor_seed = derive_seed(f"descent clear {depth} {seed}")
    style = get_floor_style_for_depth(depth)
    spec = MazeSpec(*compute_floor_size(depth), floor_seed, style.generator, style.loops, style.mud)
    maze = yield from _build_with_target_at_cost_job(spec, min(MAX_PATH_COST, 14 + 2 * depth))
    flasks = choose_flasks(maze, min(4, 2 + depth // 3), Random(floor_seed))
    best_cost = min(
        max(tour.net_cost, tour.required_oil - ASSUMED_RESERVE)
        for tour in iter_flask_tours(maze, maze.start, dict(flasks))
    )
    grant = max(MIN_GRANT, best_cost + _get_oil_margin_for_depth(CLEAR_MARGINS, depth))
    return Floor(maze, grant, (yield from _compute_optimal_cost_job(maze)), flasks)


def _build_fog_floor_job(depth: int, seed: str) -> Job[Floor]:
    """Build candidates until the guesses at forks make little difference to the cost."""
    style = get_floor_style_for_depth(depth)
    ideal_path_cost = min(MAX_FOG_PATH_COST, 14 + 2 * depth)
    for attempt in count():
        floor_seed = derive_seed(f"descent fog {depth} {attempt} {seed}")
        spec = MazeSpec(
            *compute_floor_size(depth), floor_seed, style.generator, style.loops // 2, fog=True
        )
        maze = yield from _build_with_target_at_cost_job(spec, ideal_path_cost)
        path_cost = yield from _compute_optimal_cost_job(maze)
        if costs := (yield from _simulate_fog_explorer_costs_job(maze, path_cost + MAX_FOG_WASTE)):
            break
    grant = median_high(costs) + _get_oil_margin_for_depth(RICH_MARGINS, depth)
    return Floor(maze, grant, path_cost, choose_flasks(maze, 2, Random(floor_seed)))


def _simulate_fog_explorer_costs_job(maze: Maze, cost_limit: int) -> Job[list[int]]:
    """Return the cost of each explorer, or [] as soon as one exceeds `cost_limit`."""
    cache = ExplorationCache(maze)
    costs = []
    for seed in range(FOG_EXPLORER_COUNT):
        costs.append((yield from FogExplorer(cache, Random(seed)).explore_job(cost_limit)))
        if costs[-1] > cost_limit:
            return []
    return costs


def _build_puzzle_floor_job(depth: int, seed: str) -> Job[Floor]:
    grade = min(MAX_FLOOR_GRADE, 1 + (depth - 1) // FLOORS_PER_GRADE)
    spec = create_puzzle_spec(grade, derive_seed(f"descent puzzle floor {depth} {seed}"))
    maze = yield from build_maze_job(spec)
    path_cost = yield from _compute_optimal_cost_job(maze)
    margin = max(MIN_PUZZLE_MARGIN, _get_oil_margin_for_depth(RICH_MARGINS, depth))
    return Floor(maze, path_cost + margin, path_cost, puzzle_grade=grade)


def _compute_optimal_cost_job(maze: Maze) -> Job[int]:
    return maze.compute_path_cost((yield from find_optimal_path_job(maze)) or [maze.start])


def _build_with_target_at_cost_job(spec: MazeSpec, path_cost: int) -> Job[Maze]:
    """Build `spec` with a random start, and the treasure as near `path_cost` away as possible."""
    maze = yield from build_maze_job(spec)
    random = Random(spec.seed)
    cells = [cell for cell, cost in enumerate(maze.costs) if cost == FLOOR]
    cells.sort(key=lambda _: random.random())
    maze.start = next(cell for cell in cells if cell % maze.width in (0, maze.width - 1))
    maze.exit = None
    maze.targets = ()
    costs = compute_costs_stopping_at_target(maze, maze.start)
    maze.targets = (min(cells, key=lambda cell: abs(costs[cell] - path_cost)),)
    return maze
