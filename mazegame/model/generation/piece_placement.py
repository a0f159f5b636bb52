"""Attempts to add keys, doors and the Minotaur. After a failure, the maze is generated again."""

from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.formatting import format_count
from mazegame.model.generation.door_placement import try_place_keys_and_doors
from mazegame.model.generation.endpoint_placement import place_endpoints
from mazegame.model.generation.generator import (
    ADD_WALL,
    CARVE,
    CLEAR_SOLID,
    REMOVE_MUD,
    BuildPhase,
    BuildSteps,
    RandomFunction,
)
from mazegame.model.generation.minotaur_placement import try_place_minotaur
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.generation.terrain import generate_loop_steps, generate_mud_steps
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import LEFT, SOLID, UP, Maze

ATTEMPT_CELL_BUDGET = 100_000
MIN_ATTEMPTS = 3
MAX_ATTEMPTS = 2500
# The fraction of the attempts in which the Minotaur must cause a delay; later he may be harmless.
# A delay is improbable in a maze with a side below MIN_WIDE_MAZE_SIDE.
STRICT_ATTEMPT_RATIO = 0.6
NARROW_STRICT_ATTEMPT_RATIO = 0.01
MIN_WIDE_MAZE_SIDE = 6


class AttemptPlan(NamedTuple):
    extra_loop_percent: int = 0
    door_spread_fraction: float = 1  # of the path to the target


# Indexed by attempt. The Minotaur can seldom be passed without loops and one large region.
MINOTAUR_PLANS = (
    AttemptPlan(40),
    AttemptPlan(40),
    AttemptPlan(70),
    AttemptPlan(70),
    AttemptPlan(100),
    AttemptPlan(100, 0.8),
    AttemptPlan(100, 0.6),
)


def try_add_terrain_and_pieces(
    maze: Maze, spec: MazeSpec, attempt_index: int, random: RandomFunction
) -> BuildPhase[bool]:
    """Add the loops, endpoints, doors, mud and Minotaur of `spec`; return whether they fit.

    Raise MazeError once `attempt_index` reaches the limit for the size of `maze`.
    """
    max_attempts = max(MIN_ATTEMPTS, min(MAX_ATTEMPTS, ATTEMPT_CELL_BUDGET // len(maze)))
    if attempt_index == max_attempts:
        pieces = [format_count(spec.keys, "door")] if spec.keys else []
        if spec.minotaur:
            pieces.append("the Minotaur")
        description = " and ".join(pieces)
        raise MazeError(f"there is no room for {description} between the start and the target")
    strict_ratio = (
        STRICT_ATTEMPT_RATIO
        if min(maze.width, maze.height) >= MIN_WIDE_MAZE_SIDE
        else NARROW_STRICT_ATTEMPT_RATIO
    )
    is_strict = attempt_index < max_attempts * strict_ratio
    plan = AttemptPlan()
    if spec.minotaur and is_strict:
        plan = MINOTAUR_PLANS[min(attempt_index, len(MINOTAUR_PLANS) - 1)]
    if not maze.is_tiled:
        yield from generate_loop_steps(maze, spec.loops, random)
        yield from generate_loop_steps(maze, plan.extra_loop_percent, random)
    for row, column in filter(None, (spec.start, spec.target)):
        if maze.costs[row * maze.width + column] == SOLID:
            return False
    place_endpoints(maze, spec, random)
    if spec.keys and not (
        yield from try_place_keys_and_doors(maze, spec.keys, plan.door_spread_fraction, random)
    ):
        return False
    yield from generate_mud_steps(maze, spec.mud, random)
    if not spec.minotaur:
        return True
    return (yield from try_place_minotaur(maze, random, must_delay_player=is_strict))


def iter_maze_reset_steps(maze: Maze, blank_maze: Maze) -> BuildSteps:
    """Yield the steps that restore the costs and walls of `maze` to those of `blank_maze`."""
    for cell, blank_sides in enumerate(blank_maze.open_sides):
        if maze.costs[cell] != blank_maze.costs[cell]:
            yield CLEAR_SOLID if maze.costs[cell] == SOLID else REMOVE_MUD, cell, cell, NO_MARK
        for side in (LEFT, UP):
            if (maze.open_sides[cell] ^ blank_sides) & side:
                event = CARVE if blank_sides & side else ADD_WALL
                yield event, cell, cell + maze.offset_by_side[side], NO_MARK
