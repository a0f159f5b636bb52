"""Compute the layers from which every projection and writer draws a rectangle of a scene."""

from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from mazegame.model.grid import marks
from mazegame.model.grid.gaps import list_outer_wall_gaps
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    interleave_layers,
    make_byte_translation_table,
    make_nibble_lookup_table,
    or_layers,
    pack_nibbles,
    shift_layer,
    split_rows,
)
from mazegame.model.grid.maze import (
    ALL_BITS_IF_FLOOR,
    DOWN,
    LEFT,
    OPPOSITE_SIDE,
    RIGHT,
    SIDES,
    UP,
    compute_side_offsets,
)
from mazegame.rendering import color_ids
from mazegame.rendering.backgrounds import (
    DIM,
    WALL_COLOR_BY_LIGHT,
    compute_background_layer,
    compute_light_level_layer,
)
from mazegame.rendering.blending import compute_layer_max, compute_layer_min, overlay_nonzero_bytes
from mazegame.rendering.grid_window import GridWindow
from mazegame.rendering.scene import Scene

ANY_DIRECTION = 255
# Marks of these kinds are drawn as a line to their parent cell.
CONNECTED_MARK_KINDS = marks.OPTIMAL_PATH, marks.WRONG_TURN, marks.PATH

_OPEN_IF_WALL = make_byte_translation_table(
    lambda color_id: color_ids.FLOOR if color_id in color_ids.WALLS else 0
)
_MARK_KIND = make_byte_translation_table(marks.get_mark_kind)
_CONNECTED_MARK_COLOR = make_byte_translation_table(
    lambda kind: color_ids.BY_LINE_KIND[kind] if kind in CONNECTED_MARK_KINDS else 0
)


def _get_edge_color(side: int, light: int, open_sides: int) -> int:
    is_open = open_sides & side and light >= DIM
    return color_ids.FLOOR if is_open else WALL_COLOR_BY_LIGHT.get(light, 0)


_EDGE_TABLES = {
    side: make_nibble_lookup_table(partial(_get_edge_color, side)) for side in (LEFT, UP)
}


class LineLayer(NamedTuple):
    """The part of a line that is inside a RasterRegion."""

    kind: int
    direction_masks: Layer


class RasterRegion:
    """The cells in `rows` and `columns`, with a one-cell border.

    Each cell owns its left edge, its top edge and the corner between them. The maze's last walls
    therefore belong to the row and column just outside it, which may be requested.
    """

    def __init__(
        self, scene: Scene, rows: range, columns: range, *, is_for_screen: bool = False
    ) -> None:
        """With `is_for_screen`, adjacent solid cells merge, and a shape's outline is brighter."""
        self.scene = scene
        self._is_for_screen = is_for_screen
        padded_ranges = (range(span.start - 1, span.stop + 1) for span in (rows, columns))
        window = self.window = GridWindow(scene.maze, *padded_ranges)
        self._offsets = compute_side_offsets(window.stride)
        self.costs = window.crop_layer(scene.maze.costs)
        self.marks = window.crop_layer(scene.marks)
        self.mark_kinds = self.marks.translate(_MARK_KIND)
        self._light = compute_light_level_layer(scene, window, self.mark_kinds)
        if scene.maze.is_shaped:
            self._light = and_layers(self._light, self._compute_shape_mask())
        self.background = compute_background_layer(
            scene, window, self._light, self.costs, self.mark_kinds
        )

    @cached_property
    def line_layers(self) -> list[LineLayer]:
        layers = [
            self._create_parent_link_layer(kind)
            for kind in CONNECTED_MARK_KINDS
            if kind in self.mark_kinds
        ]
        layers += [
            LineLayer(line.kind, self.window.crop_layer(line.direction_masks))
            for line in self.scene.lines
        ]
        return [layer for layer in layers if layer.direction_masks != self.window.blank_layer]

    @cached_property
    def edge_color_layers(self) -> dict[int, bytes]:
        """The color ids of the LEFT and UP edges: a wall color, FLOOR, FOG or VOID."""
        edges = _compute_edge_color_layers(
            bytes(self._light), self._crop_open_sides_with_gaps(), self.window.stride
        )
        if self._is_for_screen and self.scene.maze.is_shaped and not self.scene.maze.is_tiled:
            return {side: self._recolor_walls_facing_outside(edges[side], side) for side in edges}
        if not self._is_for_screen or not any(wall in self.background for wall in color_ids.WALLS):
            return edges
        return {
            side: overlay_nonzero_bytes(
                self.edge_backgrounds[side].translate(_OPEN_IF_WALL), edges[side]
            )
            for side in edges
        }

    @cached_property
    def edge_backgrounds(self) -> dict[int, bytes]:
        """The background color ids under the LEFT and UP edges."""
        return {
            side: compute_layer_min(
                self.background, self._get_neighbor_values(self.background, side)
            )
            for side in _EDGE_TABLES
        }

    @property
    def corner_background(self) -> bytes:
        return compute_layer_min(
            self.edge_backgrounds[LEFT],
            self._get_neighbor_values(self.edge_backgrounds[LEFT], UP),
        )

    @property
    def edge_colors_at_corners(self) -> dict[int, Layer]:
        """The color ids of the four edges that meet at each cell's top left corner."""
        top = self.edge_color_layers[UP]
        left = self.edge_color_layers[LEFT]
        return {
            RIGHT: top,
            DOWN: left,
            LEFT: self._get_neighbor_values(top, LEFT),
            UP: self._get_neighbor_values(left, UP),
        }

    def render_pixels(self) -> list[Layer]:
        """Return rows of color ids: one for each tile, or 2x2 for each thin-walled cell."""
        cells = self.background
        if any(kind in self.mark_kinds for kind in CONNECTED_MARK_KINDS):
            cells = overlay_nonzero_bytes(self.mark_kinds.translate(_CONNECTED_MARK_COLOR), cells)
        cells = self._draw_path_overlays(cells, ANY_DIRECTION)
        if self.scene.maze.is_tiled:
            return self.expand_cells_to_pixel_blocks([cells])
        top, left = (
            compute_layer_max(self.edge_color_layers[side], self.edge_backgrounds[side])
            for side in (UP, LEFT)
        )
        corners = self.corner_background
        for edge in self.edge_colors_at_corners.values():
            corners = compute_layer_max(corners, edge)
        return self.expand_cells_to_pixel_blocks(
            [corners, self._draw_path_overlays(top, UP)],
            [self._draw_path_overlays(left, LEFT), cells],
        )

    def expand_cells_to_pixel_blocks(self, *lines: list[Layer]) -> list[Layer]:
        """Return rows in which each cell is a block, without the border.

        Each of `lines` is one line of the block, as a layer for each of its columns.
        """
        width = len(lines[0])
        rows_by_line = [
            split_rows(interleave_layers(*line), self.window.stride * width)[1:-1] for line in lines
        ]
        return [row[width:-width] for rows in zip(*rows_by_line, strict=True) for row in rows]

    def _compute_shape_mask(self) -> Layer:
        """Return 255 for floor and for the tiles that outline it, and 0 outside the shape."""
        mask: Layer = self.costs.translate(ALL_BITS_IF_FLOOR)
        if self.scene.maze.is_tiled:
            for sides in ((LEFT, RIGHT), (UP, DOWN)):
                mask = or_layers(mask, *(self._get_neighbor_values(mask, side) for side in sides))
        return mask

    def _recolor_walls_facing_outside(self, edges: bytes, side: int) -> bytes:
        """Return the `edges` on `side`, with OUTLINE for each lit wall beside the outside."""
        is_outside = self.background.translate(_make_equality_table(color_ids.VOID, 255))
        is_outer_edge = or_layers(is_outside, self._get_neighbor_values(is_outside, side))
        outlines = edges.translate(_make_equality_table(color_ids.WALL, color_ids.OUTLINE))
        return overlay_nonzero_bytes(and_layers(outlines, is_outer_edge), edges)

    def _crop_open_sides_with_gaps(self) -> bytes:
        """Return the open sides, with each gap open in the cell that owns its edge."""
        maze = self.scene.maze
        sides = bytearray(self.window.crop_layer(maze.open_sides))
        for cell, side, _ in list_outer_wall_gaps(maze):
            row, column = maze.cell_to_position(cell)
            index = self.window.position_to_index(row + (side == DOWN), column + (side == RIGHT))
            if index is not None:
                sides[index] |= UP if side in (UP, DOWN) else LEFT
        return bytes(sides)

    def _get_neighbor_values(self, layer: Layer, side: int) -> Layer:
        """Return, for each cell, the value of its neighbor on `side`."""
        return shift_layer(layer, self._offsets[side])

    def _draw_path_overlays(self, pixels: bytes, direction: int) -> bytes:
        """Return `pixels` with each line drawn where its mask includes `direction`."""
        for kind, masks in self.line_layers:
            color_table = make_direction_mask_match_table(direction, color_ids.BY_LINE_KIND[kind])
            pixels = overlay_nonzero_bytes(masks.translate(color_table), pixels)
        return pixels

    def _create_parent_link_layer(self, kind: int) -> LineLayer:
        masks: list[Layer] = []
        for side in SIDES:
            outgoing = self.marks.translate(_make_equality_table(marks.pack_mark(kind, side), side))
            incoming = self.marks.translate(
                _make_equality_table(marks.pack_mark(kind, OPPOSITE_SIDE[side]), side)
            )
            masks += outgoing, self._get_neighbor_values(incoming, side)
        return LineLayer(kind, or_layers(*masks))


@lru_cache(4)  # walls and light seldom change between frames
def _compute_edge_color_layers(light: bytes, sides: bytes, stride: int) -> dict[int, bytes]:
    offsets = compute_side_offsets(stride)
    return {
        side: pack_nibbles(
            compute_layer_max(light, shift_layer(light, offsets[side])), sides
        ).translate(table)
        for side, table in _EDGE_TABLES.items()
    }


@cache
def make_direction_mask_match_table(direction: int, value: int) -> bytes:
    """Return a table that maps masks that include `direction` to `value`, and others to 0."""
    return make_byte_translation_table(lambda mask: value if mask & direction else 0)


@cache
def _make_equality_table(expected: int, value: int) -> bytes:
    return make_byte_translation_table(lambda byte: value if byte == expected else 0)
