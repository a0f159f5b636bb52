"""Downsample a scene to one pixel for each square block of cells."""

from collections.abc import Sequence
from itertools import chain
from math import ceil

from mazegame.model.grid import marks
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    layer_to_int,
    make_byte_translation_table,
    make_nibble_lookup_table,
    or_layers,
    pack_nibbles,
    split_rows,
)
from mazegame.model.grid.maze import ALL_BITS_IF_FLOOR, DOWN, FLOOR, RIGHT, SOLID, Maze
from mazegame.rendering import color_ids
from mazegame.rendering.blending import compute_layer_max, compute_layer_min
from mazegame.rendering.raster import RasterRegion
from mazegame.rendering.scene import Scene

# The cells of each layer that are reduced exactly in one frame. The rest are sampled until a later
# frame.
MAX_CELLS_PER_FRAME = 3_000_000
SAMPLED_ROWS = 3  # for each band that is not reduced exactly

# With one bit for each kind, the OR of a block's marks keeps all of them; the highest is shown.
_KIND_AS_BIT = make_byte_translation_table(
    lambda mark: 2 ** (kind - 1) if 0 < (kind := marks.get_mark_kind(mark)) <= marks.PATH else 0
)
_HIGHEST_MARK = make_byte_translation_table(lambda bits: marks.pack_mark(bits.bit_length()))
_MAX_VISIBILITY = make_byte_translation_table(lambda bits: min(bits, marks.IN_SIGHT))
_IS_SOLID = make_byte_translation_table(lambda cost: cost == SOLID)
_WALL_COUNT = make_byte_translation_table(
    lambda sides: sum(not sides & side for side in (RIGHT, DOWN))
)
ALL_SOLID = 4  # the number of tiles that are sampled in a block
_BLOCK_COST = make_nibble_lookup_table(
    lambda solid_counts, cost: SOLID if solid_counts == ALL_SOLID else max(cost, FLOOR)
)
_FIELD_BY_SOLIDS = make_byte_translation_table(
    lambda solid_counts: color_ids.FIELD[(0, 1, 1, 2, 2)[solid_counts % 5]]
)
_FIELD_BY_WALLS = make_byte_translation_table(lambda walls: color_ids.FIELD[min(walls, 2)])
_FLOOR_MASK = make_byte_translation_table(
    lambda color_id: 255 if color_id == color_ids.FLOOR else 0
)
_CLEAR_FLOOR = make_byte_translation_table(
    lambda color_id: 0 if color_id == color_ids.FLOOR else color_id
)


class SceneDownsampler:
    """Renders a scene by building a smaller one, and caches work between frames."""

    def __init__(self) -> None:
        self._width = self._height = self._block_size = 0  # of the last frame, in cells
        self._reducers: dict[object, _BitwiseOrDownsampler] = {}

    def render_pixels(self, scene: Scene, block_size: int) -> list[Layer]:
        """Return rows of color ids, one for each `block_size` by `block_size` cells."""
        maze = scene.maze
        shape = maze.width, maze.height, block_size
        if shape != (self._width, self._height, self._block_size):
            self._width, self._height, self._block_size = shape
            self._reducers = {}
        small_maze = Maze(
            ceil(maze.width / block_size), ceil(maze.height / block_size), is_tiled=True
        )
        small_maze.is_shaped = maze.is_shaped
        small_maze.costs[:], floor_shades = self._downsample_costs_and_shades(maze)
        small_scene = self._downsample_scene(scene, small_maze)
        region = RasterRegion(small_scene, range(small_maze.height), range(small_maze.width))
        pixels = b"".join(region.render_pixels())
        shaded_floor = layer_to_int(pixels.translate(_FLOOR_MASK)) & layer_to_int(floor_shades)
        pixels = or_layers(
            pixels.translate(_CLEAR_FLOOR), shaded_floor.to_bytes(len(small_maze), "little")
        )
        return split_rows(pixels, small_maze.width)

    def _downsample_costs_and_shades(self, maze: Maze) -> tuple[bytes, bytes]:
        """Return each block's cost and floor shade. Walls thinner than a block only shade it."""
        costs = bytes(self._sample_blocks(maze.costs))
        last_offset = self._block_size - 1
        min_costs = compute_layer_min(
            costs, bytes(self._sample_blocks(maze.costs, last_offset, last_offset))
        )
        if not maze.is_tiled:
            walls = bytes(self._sample_blocks(maze.open_sides)).translate(_WALL_COUNT)
            floor_costs = compute_layer_max(min_costs, bytes([FLOOR]) * len(costs))
            if maze.is_shaped:
                floor_costs = and_layers(floor_costs, costs.translate(ALL_BITS_IF_FLOOR))
            return floor_costs, walls.translate(_FIELD_BY_WALLS)
        other_samples = (
            bytes(self._sample_blocks(maze.costs, *offset)) for offset in ((0, 1), (1, 0), (1, 1))
        )
        total = sum(layer_to_int(sample.translate(_IS_SOLID)) for sample in (costs, *other_samples))
        solid_counts = total.to_bytes(len(costs), "little")
        block_costs = pack_nibbles(solid_counts, min_costs).translate(_BLOCK_COST)
        return block_costs, solid_counts.translate(_FIELD_BY_SOLIDS)

    def _downsample_scene(self, scene: Scene, small_maze: Maze) -> Scene:
        block_size = self._block_size
        lines = tuple(marks.PathOverlay(small_maze, line.kind) for line in scene.lines)
        for index, (line, original_line) in enumerate(zip(lines, scene.lines, strict=True)):
            line.direction_masks[:] = self._downsample_layer_by_bitwise_or(
                index, original_line.direction_masks
            )
        small_scene = Scene(small_maze, lines=lines)
        if scene.marks is not None:
            kinds = self._downsample_layer_by_bitwise_or("marks", scene.marks, _KIND_AS_BIT)
            small_scene = small_scene._replace(marks=kinds.translate(_HIGHEST_MARK))
        if scene.visibility is not None:
            visibility = self._downsample_layer_by_bitwise_or("visibility", scene.visibility)
            small_scene = small_scene._replace(visibility=visibility.translate(_MAX_VISIBILITY))
        if scene.heat is not None:
            bands = bytearray(self._sample_block_maxima(scene.heat.bands))
            small_scene = small_scene._replace(heat=scene.heat._replace(bands=bands))
        if scene.visit_order is not None:
            order = self._sample_block_maxima(scene.visit_order.visit_numbers)
            small_scene = small_scene._replace(
                visit_order=scene.visit_order._replace(visit_numbers=order)
            )
        if scene.glow is not None:
            small_maze.connect_floor_cells()
            row, column = scene.maze.cell_to_position(scene.glow.center)
            center = row // block_size * small_maze.width + column // block_size
            small_scene = small_scene._replace(glow=scene.glow._replace(center=center))
        return small_scene

    def _sample_block_maxima(self, values: Sequence[int]) -> list[int]:
        """Return the greater of two cells per block, chosen so that one is not a corner tile."""
        odd_offset = self._block_size // 2 | 1
        edge_samples = self._sample_blocks(values, 0, odd_offset)
        center_samples = self._sample_blocks(values, odd_offset, odd_offset)
        pairs = zip(edge_samples, center_samples, strict=True)
        return [first if first > second else second for first, second in pairs]  # faster than max

    def _sample_blocks(self, values: Sequence[int], dy: int = 0, dx: int = 0) -> list[int]:
        """Return the value at (`dy`, `dx`) in each block, clamped to the block and the maze."""
        width, height, block_size = self._width, self._height, self._block_size
        dy = min(dy, block_size - 1)
        dx = min(dx, block_size - 1)
        is_last_block_partial = (width - 1) % block_size < dx
        rows = []
        for top in range(0, height, block_size):
            start = min(top + dy, height - 1) * width
            rows.append(values[start + dx : start + width : block_size])
            if is_last_block_partial:
                rows.append(values[start + width - 1 : start + width])
        return list(chain.from_iterable(rows))

    def _downsample_layer_by_bitwise_or(
        self, cache_key: object, layer: Layer, bit_table: bytes | None = None
    ) -> bytes:
        reducer = self._reducers.setdefault(
            cache_key, _BitwiseOrDownsampler(self._width, self._block_size, bit_table)
        )
        return reducer.downsample_within_cell_budget(layer)


class _BitwiseOrDownsampler:
    """ORs the bytes in each block of a layer. It caches bands of rows, since few change."""

    def __init__(self, width: int, block_size: int, bit_table: bytes | None) -> None:
        self._width = width
        self._block_size = block_size
        self._bit_table = bit_table
        self._bands: dict[int, tuple[Layer, bytes]] = {}

    def downsample_within_cell_budget(self, layer: Layer) -> bytes:
        band_size = self._width * self._block_size
        cell_budget = MAX_CELLS_PER_FRAME
        bands = []
        blank = bytes(band_size), bytes(ceil(self._width / self._block_size))
        for start in range(0, len(layer), band_size):
            band, reduced = self._bands.get(start, blank)
            if not layer.startswith(band, start):
                is_exact = cell_budget > 0
                cell_budget -= band_size
                step = self._width * (1 if is_exact else ceil(self._block_size / SAMPLED_ROWS))
                starts = range(start, min(start + band_size, len(layer)), step)
                rows = [layer[row : row + self._width] for row in starts]
                reduced = self._merge_rows_into_blocks(rows)
                if is_exact:
                    self._bands[start] = b"".join(rows), reduced
            bands.append(reduced)
        return b"".join(bands)

    def _merge_rows_into_blocks(self, rows: list[Layer]) -> bytes:
        padding = bytes(-self._width % self._block_size)
        merged = or_layers(*(row.translate(self._bit_table) for row in rows)) + padding
        return or_layers(
            *(merged[column :: self._block_size] for column in range(self._block_size))
        )
