"""The distant views: half-block pixels, Braille dots and downsampled blocks."""

from codecs import charmap_decode
from functools import cache
from itertools import chain
from math import ceil
from typing import override

from mazegame.model.grid.layers import Layer, make_byte_translation_table, or_layers
from mazegame.model.grid.maze import Cell, Maze
from mazegame.rendering import color_ids
from mazegame.rendering.blending import compute_layer_max, overlay_nonzero_bytes
from mazegame.rendering.downsampling import SceneDownsampler
from mazegame.rendering.glyphs import BRAILLE, BRAILLE_DOTS, GlyphSet
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Rect
from mazegame.view.maze.color_styles import (
    StyledGlyph,
    get_no_background_glyph_and_style,
    to_zoomed_out_color,
)
from mazegame.view.maze.projection import Projection, Scale, StyledRows
from mazegame.view.styles import MUTED, decode_style, encode_styles, make_style
from mazegame.view.themes import ResolvedTheme

NO_BORDER = Scale(0, 0)
COLOR_ID_LIMIT = 128


class PixelProjection(Projection):
    """One pixel for each tile, or for each cell, wall and corner."""

    def __init__(self, maze: Maze, theme: ResolvedTheme, *, use_half_blocks: bool) -> None:
        """`use_half_blocks` puts two pixels in a character, which requires color."""
        self._pixels_per_line = 2 if use_half_blocks else 1
        self._pixels_per_cell = 1 if maze.is_tiled else 2
        scale = Scale(self._pixels_per_cell, self._pixels_per_cell / self._pixels_per_line)
        super().__init__(
            maze, theme, scale, NO_BORDER if maze.is_tiled else Scale(1, 1 / self._pixels_per_line)
        )
        self.uses_glyphs_only = not use_half_blocks

    @override
    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        y, x = (
            self._pixels_per_cell * (coordinate + 1) - 1
            for coordinate in self.maze.cell_to_position(cell)
        )
        return x, y // self._pixels_per_line

    @override
    def render_viewport(self, scene: Scene, viewport: Rect) -> StyledRows:
        pixels = self.rasterize_viewport(scene, viewport).render_pixels()
        top = viewport.y * self._pixels_per_line % self._pixels_per_cell
        left = viewport.x % self._pixels_per_cell
        rows = [
            row[left : left + viewport.width]
            for row in pixels[top:][: viewport.height * self._pixels_per_line]
        ]
        return (
            _render_glyph_rows(rows, self.theme.glyphs)
            if self.uses_glyphs_only
            else _render_half_block_rows(rows)
        )


class BrailleProjection(Projection):
    """Walls as Braille dots, 2x4 for each character, over the floor's background color."""

    def __init__(self, maze: Maze, theme: ResolvedTheme) -> None:
        self._pixels_per_cell = 1 if maze.is_tiled else 2
        scale = Scale(self._pixels_per_cell / 2, self._pixels_per_cell / 4)
        super().__init__(maze, theme, scale, NO_BORDER if maze.is_tiled else Scale(1 / 2, 1 / 4))

    @override
    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        row, column = self.maze.cell_to_position(cell)
        return int(column * self.scale.x), int(row * self.scale.y)

    @override
    def render_viewport(self, scene: Scene, viewport: Rect) -> StyledRows:
        pixels = self.rasterize_viewport(scene, viewport).render_pixels()
        dot_rows = (b"".join(pixels[y :: len(BRAILLE_DOTS)]) for y in range(len(BRAILLE_DOTS)))
        dot_layers = [dot_row[x::2] for dot_row in dot_rows for x in (0, 1)]
        # A character has one foreground color, so a line replaces the walls beside it.
        dot_masks = overlay_nonzero_bytes(
            _compute_dot_masks(dot_layers, _LINE_COLORS),
            _compute_dot_masks(dot_layers, color_ids.WALLS),
        )
        text = charmap_decode(dot_masks, "strict", BRAILLE)[0]
        styles = encode_styles(
            _compute_max_color(dot_layers, _FOREGROUND_TABLE).translate(_DEFAULT_FOREGROUND_TABLE),
            _compute_max_color(dot_layers, _BACKGROUND_TABLE).translate(_PIXEL_COLOR_TABLE),
        )
        starts = range(0, len(text), viewport.width)
        return [(text[x : x + viewport.width], styles[x : x + viewport.width]) for x in starts]


class DownsampledProjection(Projection):
    """One pixel for each block of cells, so that the whole maze fits `bounds`."""

    def __init__(
        self, maze: Maze, theme: ResolvedTheme, bounds: Rect, downsampler: SceneDownsampler
    ) -> None:
        max_columns = max(1, bounds.width)
        max_rows = 2 * max(1, bounds.height)
        self._block_size = max(ceil(maze.width / max_columns), ceil(maze.height / max_rows))
        self._downsampler = downsampler
        super().__init__(
            maze, theme, Scale(1 / self._block_size, 1 / (2 * self._block_size)), NO_BORDER
        )

    @override
    def measure_cell_block(self, columns: int, rows: int) -> tuple[int, int]:
        return ceil(columns / self._block_size), ceil(rows / (2 * self._block_size))

    @override
    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        row, column = self.maze.cell_to_position(cell)
        return column // self._block_size, row // (2 * self._block_size)

    @override
    def render_viewport(self, scene: Scene, viewport: Rect) -> StyledRows:
        rows = self._downsampler.render_pixels(scene, self._block_size)
        if not self.uses_glyphs_only:
            return _render_half_block_rows(rows)
        merged: list[Layer] = [compute_layer_max(top, bottom) for top, bottom in _pair_rows(rows)]
        return _render_glyph_rows(merged, self.theme.glyphs)


_LINE_COLORS = tuple(color_ids.BY_LINE_KIND.values())
_FOREGROUND_TABLE = make_byte_translation_table(
    lambda color_id: color_id if color_id in _LINE_COLORS else color_ids.VOID
)
_DEFAULT_FOREGROUND_TABLE = make_byte_translation_table(lambda color_id: color_id or MUTED)
_PIXEL_COLOR_TABLE = make_byte_translation_table(to_zoomed_out_color)
_BACKGROUND_TABLE = make_byte_translation_table(
    lambda color_id: color_id if color_id < color_ids.FADED_WALL else color_ids.VOID
)


def _compute_dot_masks(dot_layers: list[bytes], colors: tuple[int, ...]) -> bytes:
    """Return each Braille character's mask of the dots that have one of `colors`."""
    layers_and_bits = zip(dot_layers, chain(*BRAILLE_DOTS), strict=True)
    return or_layers(
        *(layer.translate(_make_membership_table(colors, bit)) for layer, bit in layers_and_bits)
    )


def _compute_max_color(dot_layers: list[bytes], color_table: bytes) -> bytes:
    """Return each Braille character's greatest color id, after translation by `color_table`."""
    colors = b"".join(dot_layers).translate(color_table)
    while len(colors) > len(dot_layers[0]):
        half = len(colors) // 2
        colors = compute_layer_max(colors[:half], colors[half:])
    return colors


@cache
def _make_membership_table(members: tuple[int, ...], bit: int) -> bytes:
    return make_byte_translation_table(lambda color_id: bit if color_id in members else 0)


def _pair_rows(rows: list[Layer]) -> list[tuple[Layer, Layer]]:
    """Return `rows` in pairs, padding an odd count with a row of VOID."""
    return list(zip(rows[::2], [*rows[1::2], bytes(len(rows[0]))], strict=False))


def _render_glyph_rows(rows: list[Layer], glyph_set: GlyphSet) -> StyledRows:
    glyphs, styles = _make_glyph_and_style_tables(glyph_set)
    color_rows = (row.decode("latin-1") for row in rows)
    return [(row.translate(glyphs), row.translate(styles)) for row in color_rows]


@cache
def _make_glyph_and_style_tables(glyph_set: GlyphSet) -> tuple[str, str]:
    glyphs, styles = zip(
        *(
            get_no_background_glyph_and_style(color_id, glyph_set)
            for color_id in range(COLOR_ID_LIMIT)
        ),
        strict=True,
    )
    return "".join(glyphs), "".join(styles)


def _render_half_block_rows(rows: list[Layer]) -> StyledRows:
    # Two color ids are encoded as one character, like a style, so each pair takes one lookup.
    pairs = (encode_styles(top, bottom) for top, bottom in _pair_rows(rows))
    return [(row.translate(_HALF_GLYPHS), row.translate(_HALF_STYLES)) for row in pairs]


class _HalfBlockTable(dict[int, str]):
    """A `str.translate` table from two stacked pixels to their glyph (`index` 0) or style (1)."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __missing__(self, pixels: int) -> str:
        colors = map(to_zoomed_out_color, decode_style(chr(pixels)))
        self[pixels] = _create_half_block_glyph(*colors)[self._index]
        return self[pixels]


_HALF_GLYPHS = _HalfBlockTable(0)
_HALF_STYLES = _HalfBlockTable(1)


def _create_half_block_glyph(top_color: int, bottom_color: int) -> StyledGlyph:
    """Return the glyph and style for two stacked pixels.

    Backgrounds are preferred because they join without seams. The floor is always the background,
    which may be the terminal's default.
    """
    if top_color == bottom_color:
        return " ", make_style(color_ids.FAR_WALL, top_color)
    if bottom_color == color_ids.VOID:
        return "▀", make_style(top_color)
    return "▄", make_style(bottom_color, top_color)
