"""The close view: box-drawing walls or solid tiles, at several cell sizes."""

import re
from collections.abc import Callable
from typing import override

from mazegame.model.grid import marks
from mazegame.model.grid.layers import Layer, interleave_layers, make_byte_translation_table
from mazegame.model.grid.maze import DOWN, FLOOR, LEFT, MUD, RIGHT, SOLID, UP, Cell, Maze
from mazegame.rendering import color_ids
from mazegame.rendering.raster import RasterRegion, make_direction_mask_match_table
from mazegame.rendering.scene import CELL_SIZE, Scene
from mazegame.view.canvas import Rect
from mazegame.view.maze.color_styles import get_legible_style
from mazegame.view.maze.projection import CellHit, Projection, Scale, StyledRows
from mazegame.view.maze.sprites import (
    CellRenderOptions,
    CellSprite,
    compute_floor_center,
    get_sprite_cache,
)
from mazegame.view.styles import make_style
from mazegame.view.themes import ResolvedTheme

# Columns and lines, smallest first. Each is roughly square on the screen.
CELL_SIZES = CELL_SIZE, (6, 3), (8, 4), (10, 5), (12, 6)
NARROW_CELL_SIZE = 3, 2
TILE_SIZES = (2, 1), (4, 2), (7, 3), (9, 4), (11, 5)

_UNDIRECTED = make_byte_translation_table(lambda mark: marks.pack_mark(marks.get_mark_kind(mark)))
_IS_HEAT = make_byte_translation_table(lambda color_id: color_id in color_ids.HEAT)
_PLAIN_COSTS = bytes([SOLID, FLOOR, MUD])
_NOT_ZERO = re.compile(b"[^\0]")


class DetailProjection(Projection):
    def __init__(self, maze: Maze, theme: ResolvedTheme, size: tuple[int, int]) -> None:
        self._wall_thickness = 0 if maze.is_tiled else 1
        super().__init__(
            maze, theme, Scale(*size), Scale(self._wall_thickness, self._wall_thickness)
        )
        self.cell_width, self.cell_height = size
        self.floor_width = self.cell_width - self._wall_thickness
        self.floor_height = self.cell_height - self._wall_thickness
        self.marker_width = min(3, self.floor_width)
        self.shows_corners = False  # as dots, where no wall meets them

    @property
    def can_show_arrows(self) -> bool:
        return self.floor_width >= (3 if self.theme.has_background_colors else 4)

    @property
    def max_number_length(self) -> int:
        """The longest number that fits a cell, with a gap between adjacent tiles."""
        return self.cell_width - 1

    def can_show_distances(self, scene: Scene) -> bool:
        return (
            scene.heat is not None and len(str(scene.heat.max_distance)) <= self.max_number_length
        )

    def get_floor_rect(self, cell: Cell) -> Rect:
        row, column = self.maze.cell_to_position(cell)
        x = column * self.cell_width + self._wall_thickness
        y = row * self.cell_height + self._wall_thickness
        return Rect(x, y, self.floor_width, self.floor_height)

    def get_wall_rect(self, cell: Cell, side: int) -> Rect:
        """Return the thin wall on `side` of `cell`, or the nearest edge of the tile there."""
        x, y, width, height = self.get_floor_rect(cell)
        thickness = 2 if self.maze.is_tiled else 1
        return {
            RIGHT: Rect(x + width, y, thickness, height),
            DOWN: Rect(x, y + height, width, 1),
            LEFT: Rect(x - thickness, y, thickness, height),
            UP: Rect(x, y - 1, width, 1),
        }[side]

    @override
    def cell_to_point(self, cell: Cell) -> tuple[int, int]:
        x, y, width, height = self.get_floor_rect(cell)
        dx, dy = compute_floor_center(width, height)
        return x + dx, y + dy

    @override
    def hit_test(self, x: int, y: int) -> CellHit:
        cell, _ = super().hit_test(x, y)
        floor = self.get_floor_rect(cell)
        if not floor.y <= y < floor.bottom:
            return CellHit(cell, UP if y < floor.y else DOWN)
        if not floor.x <= x < floor.right:
            return CellHit(cell, LEFT if x < floor.x else RIGHT)
        return CellHit(cell)

    @override
    def render_viewport(self, scene: Scene, viewport: Rect) -> StyledRows:
        region = self.rasterize_viewport(scene, viewport)
        texts, styles = self._render_text_and_style_lines(region)
        self._write_cell_numbers(region, texts, styles)
        top = viewport.y % self.cell_height
        left = viewport.x % self.cell_width
        visible_columns = slice(left, left + viewport.width)
        return [
            (texts[y][visible_columns], styles[y][visible_columns])
            for y in range(top, top + viewport.height)
        ]

    def _render_text_and_style_lines(self, region: RasterRegion) -> tuple[list[str], list[str]]:
        options = self._create_render_options(region)
        sprites = get_sprite_cache(options)
        masks = [line.direction_masks for line in region.line_layers]
        visible_marks = region.marks if options.has_arrows else region.marks.translate(_UNDIRECTED)
        floor_layers = region.background, region.costs, visible_marks, *masks
        if self.maze.is_tiled:
            bands = [_render_sprite_rows(region, sprites.render_tile_row, *floor_layers)]
        else:
            upward_masks = (
                mask.translate(make_direction_mask_match_table(UP, UP)) for mask in masks
            )
            wall_layers = (
                *region.edge_colors_at_corners.values(),
                region.corner_background,
                region.edge_backgrounds[UP],
                *upward_masks,
            )
            bands = [
                _render_sprite_rows(region, sprites.render_wall_row, *wall_layers),
                _render_sprite_rows(
                    region,
                    sprites.render_cell_row,
                    region.edge_color_layers[LEFT],
                    region.edge_backgrounds[LEFT],
                    *floor_layers,
                ),
            ]
        texts: list[str] = []
        styles: list[str] = []
        for row in zip(*bands, strict=True):
            for lines in row:
                half = len(lines) // 2
                texts += lines[:half]
                styles += lines[half:]
        return texts, styles

    def _create_render_options(self, region: RasterRegion) -> CellRenderOptions:
        return CellRenderOptions(
            self.theme.glyphs,
            self.theme.has_background_colors,
            self.floor_width,
            self.floor_height,
            has_corners=self.shows_corners,
            has_arrows=region.scene.show_arrows and self.can_show_arrows,
            has_cost_digits=bool(region.costs.translate(None, _PLAIN_COSTS)),
            has_numbers=self._should_show_cell_numbers(region.scene),
            line_kinds=tuple(line.kind for line in region.line_layers),
        )

    def _should_show_cell_numbers(self, scene: Scene) -> bool:
        return (
            scene.get_cell_label is not None
            if scene.heat is None
            else self.can_show_distances(scene)
        )

    def _write_cell_numbers(
        self, region: RasterRegion, texts: list[str], styles: list[str]
    ) -> None:
        """Write the heat map's distances, or else the cell labels, into `texts` and `styles`."""
        scene = region.scene
        heat = scene.heat
        if heat is None and scene.get_cell_label is not None:
            self._write_masked_cell_numbers(
                region, region.mark_kinds, scene.get_cell_label, texts, styles
            )
        elif heat is not None and self.can_show_distances(scene):
            reached = region.background.translate(_IS_HEAT)
            self._write_masked_cell_numbers(
                region, reached, lambda cell: str(heat.distances[cell]), texts, styles
            )

    def _write_masked_cell_numbers(
        self,
        region: RasterRegion,
        mask: Layer,
        get_number: Callable[[Cell], str],
        texts: list[str],
        styles: list[str],
    ) -> None:
        """Write `get_number(cell)` into `texts` and `styles` wherever `mask` is nonzero."""
        stride = region.window.stride
        max_length = self.max_number_length
        indents = [self._compute_number_indent(length) for length in range(max_length + 1)]
        get_style = get_legible_style if self.theme.has_background_colors else make_style
        style_by_background = {
            background: get_style(background) for background in set(region.background)
        }
        for y, start in zip(
            range(self._number_line_index_in_cell, len(texts), self.cell_height),
            range(stride + 1, len(mask), stride),
            strict=False,
        ):
            text = texts[y]
            row_styles = styles[y]
            first_cell = region.window.index_to_cell(start)
            for match in _NOT_ZERO.finditer(mask[start : start + stride - 2]):
                column = match.start()
                number = get_number(first_cell + column)
                background = region.background[start + column]
                if 0 < len(number) <= max_length and background not in color_ids.WALLS:
                    x = column * self.cell_width + indents[len(number)]
                    end = x + len(number)
                    text = f"{text[:x]}{number}{text[end:]}"
                    number_styles = style_by_background[background] * len(number)
                    row_styles = f"{row_styles[:x]}{number_styles}{row_styles[end:]}"
            texts[y] = text
            styles[y] = row_styles

    @property
    def _number_line_index_in_cell(self) -> int:
        """The line of a cell that holds its number: just above the center, if possible."""
        return self._wall_thickness + max(0, self.floor_height // 2 - 1)

    def _compute_number_indent(self, length: int) -> int:
        """Return a number's column: centered in a one-line floor, otherwise left of any path."""
        if self.floor_height == 1:
            return self._wall_thickness + (self.max_number_length - length + 1) // 2
        return self._wall_thickness + max(0, min(1, (self.floor_width - 1) // 2 - length))


def _render_sprite_rows(
    region: RasterRegion, render_row: Callable[[bytes], CellSprite], *layers: Layer
) -> list[CellSprite]:
    """Return a sprite for each row of `region`, without its border."""
    interleaved = bytes(interleave_layers(*layers))
    size = len(layers)
    stride = region.window.stride * size
    starts = range(stride, len(interleaved) - stride, stride)
    return [render_row(interleaved[start + size : start + stride - size]) for start in starts]
