"""The clue in fog: a glow that grows warmer along the passages towards the goal."""

from collections import deque
from itertools import islice
from math import ceil
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze, build_offsets_by_side_mask
from mazegame.model.rules import GameState

MAX_GLOW_LEVEL = 9
MIN_START_LEVEL = 2  # so that a wrong turn near the start can still be colder
MIN_STEPS_PER_LEVEL = 3
MAX_GLOWING_CELLS = 40_000  # bounds the delay of the first frame; farther cells are at level 0


class GlowField(NamedTuple):
    distances: dict[Cell, int]  # in steps to the nearest source
    steps_per_level: int


class Glow:
    """Comes from the treasure and, once that is taken, from the exit. Doors do not block it."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._fields: dict[bool, GlowField] = {}

    def get_level(self, state: GameState) -> int:
        """Return the level at `state`, from 0 to `MAX_GLOW_LEVEL`."""
        distances, steps_per_level = self.get_distance_field(state)
        if state.cell not in distances:
            return 0
        return max(0, MAX_GLOW_LEVEL - distances[state.cell] // steps_per_level)

    def get_distance_field(self, state: GameState) -> GlowField:
        maze = self._maze
        is_escaping = state.has_treasure and maze.level_options.escape
        if is_escaping not in self._fields:
            self._fields[is_escaping] = (
                _compute_glow_field(maze, (maze.exit,), maze.targets[0])
                if is_escaping and maze.exit is not None
                else _compute_glow_field(maze, maze.targets, maze.start)
            )
        return self._fields[is_escaping]


def _compute_glow_field(maze: Maze, sources: tuple[Cell, ...], start: Cell) -> GlowField:
    """Search backwards from `sources`, and scale the levels to the distance of `start`."""
    offsets = build_offsets_by_side_mask(maze.width)
    offsets_by_portal_end = {end: [*offsets[maze.open_sides[end]]] for end in maze.portals.values()}
    for entrance, end in maze.portals.items():
        offsets_by_portal_end[end].append(entrance - end)
    distances = dict.fromkeys(islice(sources, MAX_GLOWING_CELLS), 0)
    queue = deque(distances)
    distance = 0
    while queue and len(distances) < MAX_GLOWING_CELLS:
        cell = queue.popleft()
        distance = distances[cell] + 1
        for offset in offsets_by_portal_end.get(cell) or offsets[maze.open_sides[cell]]:
            neighbor = cell + offset
            if neighbor not in distances:
                distances[neighbor] = distance
                queue.append(neighbor)
    steps_per_level = ceil(distances.get(start, distance) / (MAX_GLOW_LEVEL - MIN_START_LEVEL))
    return GlowField(distances, max(MIN_STEPS_PER_LEVEL, steps_per_level))
