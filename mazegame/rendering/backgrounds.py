"""Compute each cell's background color id from its light, terrain and overlays."""

from bisect import bisect
from collections.abc import Callable
from functools import partial

from mazegame.model.grid import marks
from mazegame.model.grid.layers import (
    Layer,
    make_byte_translation_table,
    make_nibble_lookup_table,
    pack_nibbles,
)
from mazegame.model.grid.maze import FLOOR, MAX_COST, SOLID, build_offsets_by_side_mask
from mazegame.rendering import color_ids
from mazegame.rendering.blending import compute_layer_max
from mazegame.rendering.grid_window import GridWindow
from mazegame.rendering.scene import GlowEffect, Scene, VisitOrder

# Light levels are plain ints because they are packed into layers.
OUTSIDE, DARK, DIM, LIT = range(4)

# The ages at which a visit moves to an older color, as fractions of the visit count.
FADE_THRESHOLDS = 0.62, 0.38, 0.2, 0.09, 0.03
DEFAULT_RECENCY = 2  # the index in a color ramp, if the scene has no `visit_order`
GLOW_TAIL_FRACTION = 0.4  # of the duration, for which a cell is brighter than it ends

WALL_COLOR_BY_LIGHT = {
    OUTSIDE: color_ids.VOID,
    DARK: color_ids.FOG,
    DIM: color_ids.FADED_WALL,
    LIT: color_ids.WALL,
}
# The color ramp, from oldest to newest, of each mark kind that colors its cell.
OVERLAY_COLORS = {
    marks.TRAIL: (color_ids.WALKED,) * len(color_ids.VISITED_RAMP),
    marks.ABANDONED: (color_ids.ABANDONED,) * len(color_ids.VISITED_RAMP),
    marks.FRONTIER: (color_ids.FRONTIER,) * len(color_ids.VISITED_RAMP),
    marks.VISITED: color_ids.VISITED_RAMP,
    marks.VISITED_BACKWARD: color_ids.BACKWARD_VISITED_RAMP,
}

_LIGHT_BY_VISIBILITY = {marks.UNSEEN: DARK, marks.REMEMBERED: DIM}
_FOG_LIGHT_TABLE = make_nibble_lookup_table(
    lambda visibility, kind: max(_LIGHT_BY_VISIBILITY.get(visibility, LIT), DIM if kind else DARK)
)
_CLIP_TO_MAZE_TABLE = make_nibble_lookup_table(
    lambda is_inside, light: light if is_inside else OUTSIDE
)
_DIM_UNVISITED_TABLE = make_nibble_lookup_table(
    lambda light, kind: LIT if kind in (marks.TRAIL, marks.PATH) else min(light, DIM)
)


def compute_light_level_layer(scene: Scene, window: GridWindow, mark_kinds: Layer) -> Layer:
    """Return the light level of each cell in `window`."""
    light: Layer = window.create_layer_filled_inside_maze(LIT)
    if scene.visibility is not None:
        fog_light = pack_nibbles(window.crop_layer(scene.visibility), mark_kinds).translate(
            _FOG_LIGHT_TABLE
        )
        light = pack_nibbles(light, fog_light).translate(_CLIP_TO_MAZE_TABLE)
        if not scene.dim_remembered:
            light = light.replace(bytes([DIM]), bytes([LIT]))
    if scene.dim_unvisited:
        return pack_nibbles(light, mark_kinds).translate(_DIM_UNVISITED_TABLE)
    return light


def _get_terrain_color(light: int, cost: int) -> int:
    if light < DIM or cost == SOLID:
        return WALL_COLOR_BY_LIGHT.get(light, color_ids.VOID)
    if FLOOR < cost <= MAX_COST:
        return color_ids.FADED_MUD if light == DIM else color_ids.COSTS[cost - FLOOR - 1]
    return color_ids.FLOOR


def _get_overlay_color(kind: int, recency: int) -> int:
    return (
        OVERLAY_COLORS[kind][recency]
        if kind in OVERLAY_COLORS and recency < len(color_ids.VISITED_RAMP)
        else color_ids.VOID
    )


_TERRAIN_COLOR_TABLE = make_nibble_lookup_table(_get_terrain_color)
_OVERLAY_COLOR_TABLE = make_nibble_lookup_table(_get_overlay_color)
_DEFAULT_OVERLAY_TABLE = make_byte_translation_table(
    lambda kind: _get_overlay_color(kind, DEFAULT_RECENCY)
)
_HEAT_COLOR_TABLE = make_nibble_lookup_table(
    lambda light, band: (
        color_ids.HEAT[band - 1] if light >= DIM and 0 < band <= marks.DISTANCE_BAND_COUNT else 0
    )
)


def compute_background_layer(
    scene: Scene, window: GridWindow, light: Layer, costs: Layer, mark_kinds: Layer
) -> bytes:
    """Return the background color id of each cell in `window`."""
    background = pack_nibbles(light, costs).translate(_TERRAIN_COLOR_TABLE)
    if scene.heat is not None:
        bands = pack_nibbles(light, window.crop_layer(scene.heat.bands))
        background = compute_layer_max(background, bands.translate(_HEAT_COLOR_TABLE))
    elif scene.visit_order is not None:
        visits = pack_nibbles(mark_kinds, _compute_recency_layer(scene.visit_order, window))
        background = compute_layer_max(background, visits.translate(_OVERLAY_COLOR_TABLE))
    elif mark_kinds != window.blank_layer:
        background = compute_layer_max(background, mark_kinds.translate(_DEFAULT_OVERLAY_TABLE))
    if scene.glow is not None:
        background = compute_layer_max(
            background, _compute_spreading_glow_colors(scene, scene.glow, window)
        )
    return background


def create_recency_lookup(visit_count: int) -> Callable[[float], int]:
    """Return a function from the number of a visit to its index in a color ramp."""
    boundaries = [visit_count - fraction * visit_count - 0.5 for fraction in FADE_THRESHOLDS]
    return partial(bisect, boundaries)


def _compute_recency_layer(order: VisitOrder, window: GridWindow) -> bytes:
    get_recency = create_recency_lookup(order.visit_count)
    return window.join_rows_into_padded_layer(
        bytes(map(get_recency, order.visit_numbers[row])) for row in window.row_slices
    )


def _compute_spreading_glow_colors(scene: Scene, glow: GlowEffect, window: GridWindow) -> Layer:
    """Return the glow's color ids. It reaches the last visible cell as its duration ends."""
    colors = bytearray(window.blank_layer)
    center = window.position_to_index(*scene.maze.cell_to_position(glow.center))
    if center is None:
        return colors
    sides = window.crop_layer(scene.maze.open_sides)
    bfs_layers = _compute_bfs_layers(sides, window.stride, center)
    for distance, bfs_layer in enumerate(bfs_layers):
        age = glow.progress - distance / len(bfs_layers) * (1 - GLOW_TAIL_FRACTION)
        if age < 0:
            break
        fade_index = min(
            len(color_ids.GLOW) - 1, int(age / GLOW_TAIL_FRACTION * len(color_ids.GLOW))
        )
        for index in bfs_layer:
            colors[index] = color_ids.GLOW[-1 - fade_index]
    return colors


def _compute_bfs_layers(sides: Layer, stride: int, center: int) -> list[list[int]]:
    """Return the indexes that are reachable from `center`, grouped by distance."""
    offsets = build_offsets_by_side_mask(stride)
    size = len(sides)
    is_seen = bytearray(size)
    is_seen[center] = True
    bfs_layers = [[center]]
    while bfs_layers[-1]:
        bfs_layer = []
        for index in bfs_layers[-1]:
            if index % stride in (0, stride - 1):  # an offset would wrap to another row
                continue
            for offset in offsets[sides[index]]:
                if 0 <= (neighbor := index + offset) < size and not is_seen[neighbor]:
                    is_seen[neighbor] = True
                    bfs_layer.append(neighbor)
        bfs_layers.append(bfs_layer)
    return bfs_layers[:-1]
