"""Semantic color ids. `palette` maps each to a color, for the screen and for print.

They are plain ints because layers store them as bytes.
"""

from itertools import count, islice

from mazegame.model.grid import marks

_next_ids = count()


def _allocate_ids(id_count: int) -> tuple[int, ...]:
    return tuple(islice(_next_ids, id_count))


# Backgrounds. The order matters: a cell shows the greatest id that applies to it, and a passage the
# smaller of its two cells' ids.
VOID, FOG, FLOOR = _allocate_ids(3)
FIELD = _allocate_ids(3)  # downsampled cells, by their wall count
(WALKED,) = _allocate_ids(1)
(FADED_MUD,) = _allocate_ids(1)
COSTS = _allocate_ids(8)  # 2 to 9
MUD = COSTS[3]
(ABANDONED,) = _allocate_ids(1)
VISITED_RAMP = _allocate_ids(6)  # old to new
BACKWARD_VISITED_RAMP = _allocate_ids(len(VISITED_RAMP))
(FRONTIER,) = _allocate_ids(1)
HEAT = _allocate_ids(marks.DISTANCE_BAND_COUNT)  # near to far
GLOW = _allocate_ids(5)  # dim to bright
FADED_WALL, WALL = _allocate_ids(2)
(OUTLINE,) = _allocate_ids(1)  # the outer wall of a shape, on screen
WALLS = (FADED_WALL, WALL, OUTLINE)
(FAR_WALL,) = _allocate_ids(1)  # a dimmer wall, for pixels and Braille dots

# Lines.
LOOP_ERASED_PATH, JUMPS, BEST_PATH, WRONG_PATH, CURRENT_PATH, PATH = _allocate_ids(6)
BY_LINE_KIND = {
    marks.LOOP_ERASED_PATH: LOOP_ERASED_PATH,
    marks.JUMPS: JUMPS,
    marks.OPTIMAL_PATH: BEST_PATH,
    marks.WRONG_TURN: WRONG_PATH,
    marks.CURRENT_PATH: CURRENT_PATH,
    marks.PATH: PATH,
}

# Markers.
PLAYER, TREASURE, EXIT, PORTAL, HEAD, BUMP, MINOTAUR = _allocate_ids(7)
KEY_DOOR_PAIRS = _allocate_ids(3)
MARKERS = (PLAYER, TREASURE, EXIT, PORTAL, HEAD, BUMP, MINOTAUR, *KEY_DOOR_PAIRS)
