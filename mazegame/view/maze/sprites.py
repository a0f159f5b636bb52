"""Render the characters of one cell in the close view.

A maze has few distinct cells, so each sprite is rendered once and cached.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import starmap
from struct import iter_unpack
from typing import NamedTuple

from mazegame.model.grid import marks
from mazegame.model.grid.maze import FLOOR, LEFT, MUD, SIDES, UP
from mazegame.rendering import color_ids
from mazegame.rendering.glyphs import (
    BRAILLE,
    BRAILLE_DOTS,
    HEAVY_LINES,
    HORIZONTAL,
    LIGHT_LINES,
    VERTICAL,
    GlyphSet,
)
from mazegame.view.maze.color_styles import (
    StyledGlyph,
    get_legible_style,
    get_no_background_glyph_and_style,
    is_pale_color,
    to_solid_tile_color,
)
from mazegame.view.styles import FOG_GLYPH, HINT_ON_DARK, MUD_GLYPH, MUTED, ON_LIGHT, make_style

type CellSprite = tuple[str, ...]  # its lines of text, then their styles
type GlyphsByPoint = dict[tuple[int, int], str]  # by column and line

ORTHOGONAL_MASK = HORIZONTAL | VERTICAL
FALLING_DIAGONAL = marks.DOWN_RIGHT | marks.UP_LEFT
RISING_DIAGONAL = marks.DOWN_LEFT | marks.UP_RIGHT
THIN_LINE_KINDS = marks.LOOP_ERASED_PATH, marks.JUMPS
ROW_CACHE_SIZE = 512
# Color alone would confuse these with the oldest visits or with the floor.
MARK_KINDS_WITH_GLYPHS = marks.ABANDONED, marks.FRONTIER
BRAILLE_COLUMNS = 2  # dots in a character
BRAILLE_ROWS = 4


def compute_floor_center(width: int, height: int) -> tuple[int, int]:
    return (width - 1) // 2, height // 2


def compute_cell_path_glyphs(
    glyph_set: GlyphSet, kind: int, mask: int, width: int, height: int, *, use_braille: bool
) -> GlyphsByPoint:
    """Return the glyphs of a line that leaves a cell in each direction of `mask`.

    `use_braille` draws diagonals in dots, since a slash is steeper than a square tile's diagonal.
    """
    line = glyph_set.get_line_glyphs(kind)
    x, y = compute_floor_center(width, height)
    falling, rising = glyph_set.diagonals
    headings = [heading for heading, bit in marks.DIRECTION_BITS.items() if mask & bit]
    glyphs = _compute_braille_diagonals(kind, mask, width, height) if use_braille else {}
    for dy, dx in headings:
        if not (dy and dx):
            glyphs |= _compute_center_to_edge_glyphs(
                line[VERTICAL if dy else HORIZONTAL], dx, dy, width, height
            )
        elif not use_braille:
            glyphs |= _compute_center_to_edge_glyphs(
                falling if dy == dx else rising, 2 * dx, dy, width, height
            )
    if mask <= ORTHOGONAL_MASK:
        glyphs[x, y] = line[mask]
    elif not use_braille:
        glyphs[x, y] = {FALLING_DIAGONAL: falling, RISING_DIAGONAL: rising}.get(mask, line[0])
    elif mask & ORTHOGONAL_MASK:
        glyphs[x, y] = line[0]
    return glyphs


def _compute_center_to_edge_glyphs(
    glyph: str, dx: int, dy: int, width: int, height: int
) -> GlyphsByPoint:
    """Return `glyph` at each step of (`dx`, `dy`) from the center to the edge of a cell."""
    x, y = compute_floor_center(width, height)
    points = ((x + dx * step, y + dy * step) for step in range(1, width))
    return {(x, y): glyph for x, y in points if 0 <= x < width and 0 <= y < height}


def _compute_braille_diagonals(kind: int, mask: int, width: int, height: int) -> GlyphsByPoint:
    """Return dots from each corner in `mask` to the orthogonal lines' junction, or the center."""
    right = width * BRAILLE_COLUMNS - 1
    bottom = height * BRAILLE_ROWS - 1
    x, y = compute_floor_center(width, height)
    junction_x = right / 2
    junction_y = bottom / 2
    if mask & ORTHOGONAL_MASK:
        junction_x = (x + 0.5) * BRAILLE_COLUMNS - 0.5
        junction_y = (y + 0.5) * BRAILLE_ROWS - 0.5
    dots_by_point: dict[tuple[int, int], int] = defaultdict(int)
    for (dy, dx), bit in marks.DIRECTION_BITS.items():
        if not (dy and dx and mask & bit):
            continue
        corner_x = right if dx > 0 else 0
        corner_y = bottom if dy > 0 else 0
        length = max(abs(junction_x - corner_x), abs(junction_y - corner_y))
        for step in range(int(length) + 1):
            dot_x = round(corner_x + (junction_x - corner_x) * step / length)
            dot_y = round(corner_y + (junction_y - corner_y) * step / length)
            for stroke_x in (dot_x,) if kind in THIN_LINE_KINDS else (dot_x, min(dot_x + 1, right)):
                column, within_x = divmod(stroke_x, BRAILLE_COLUMNS)
                row, within_y = divmod(dot_y, BRAILLE_ROWS)
                dots_by_point[column, row] |= BRAILLE_DOTS[within_y][within_x]
    return {point: BRAILLE[dots] for point, dots in dots_by_point.items()}


class CellRenderOptions(NamedTuple):
    """The settings that all cells of a frame share."""

    glyphs: GlyphSet
    has_background_colors: bool
    width: int  # of a cell's floor
    height: int
    has_corners: bool
    has_arrows: bool
    has_cost_digits: bool
    has_numbers: bool
    line_kinds: tuple[int, ...]

    @property
    def wall_glyphs(self) -> str:
        """By mask of sides; heavy for large cells, if color distinguishes them from paths."""
        is_heavy = (
            self.has_background_colors and self.height > 1 and self.glyphs.junctions == LIGHT_LINES
        )
        return HEAVY_LINES if is_heavy else self.glyphs.junctions

    @property
    def center(self) -> tuple[int, int]:
        return compute_floor_center(self.width, self.height)


class CellSpriteCache:
    """Renders rows of sprites. Each `render_*_row` takes its cells' arguments as bytes."""

    def __init__(self, options: CellRenderOptions) -> None:
        self._options = options
        line_count = len(options.line_kinds)
        self.render_wall_row = _create_row_renderer(self._render_top_edge, 6 + line_count)
        self.render_cell_row = _create_row_renderer(
            self._render_floor_with_left_edge, 5 + line_count
        )
        self.render_tile_row = _create_row_renderer(self._render_tile, 3 + line_count)

    def _render_top_edge(
        self,
        right: int,
        down: int,
        left: int,
        up: int,
        corner_background: int,
        edge_background: int,
        *line_masks: int,
    ) -> CellSprite:
        """Render a cell's top line. The first four arguments are the edges at its corner."""
        options = self._options
        edges = (right, down, left, up)
        walls = sum(
            side for side, edge in zip(SIDES, edges, strict=True) if edge in color_ids.WALLS
        )
        corner = self._get_edge_glyph(max(edges), corner_background, walls)
        if options.has_corners and not walls:
            corner = (
                "+" if options.glyphs.is_ascii else "·",
                self._make_style_for_theme(corner_background, MUTED),
            )
        row = [self._get_edge_glyph(right, edge_background, HORIZONTAL)] * options.width
        for kind, mask in zip(options.line_kinds, line_masks, strict=True):
            if mask & UP:
                row[options.center[0]] = self._get_line_glyph(kind, VERTICAL, edge_background)
        return _join_glyph_rows_into_sprite([[corner, *row]])

    def _render_floor_with_left_edge(
        self,
        edge: int,
        edge_background: int,
        background: int,
        cost: int,
        mark: int,
        *line_masks: int,
    ) -> CellSprite:
        options = self._options
        rows = [
            [self._get_edge_glyph(edge, edge_background, VERTICAL), *row]
            for row in self._render_floor(background, cost, mark, line_masks)
        ]
        for kind, mask in zip(options.line_kinds, line_masks, strict=True):
            if mask & LEFT:
                rows[options.center[1]][0] = self._get_line_glyph(kind, HORIZONTAL, edge_background)
        return _join_glyph_rows_into_sprite(rows)

    def _render_tile(self, background: int, cost: int, mark: int, *line_masks: int) -> CellSprite:
        return _join_glyph_rows_into_sprite(self._render_floor(background, cost, mark, line_masks))

    def _get_edge_glyph(self, color_id: int, edge_background: int, mask: int) -> StyledGlyph:
        if color_id in color_ids.WALLS:
            return self._options.wall_glyphs[mask], make_style(color_id)
        return self._get_fill_glyph(max(color_id, edge_background))

    def _render_floor(
        self, background: int, cost: int, mark: int, line_masks: tuple[int, ...]
    ) -> list[list[StyledGlyph]]:
        options = self._options
        rows = [[self._get_fill_glyph(background)] * options.width for _ in range(options.height)]
        if background > color_ids.FOG and background not in color_ids.WALLS:
            x, y = options.center
            symbols = self._get_mark_glyphs_for_center(background, mark)
            is_numbered = options.has_numbers and mark != marks.NO_MARK
            if cost > FLOOR and background not in color_ids.HEAT:
                self._draw_mud_or_cost_digit(
                    rows, background, cost, is_empty=not (symbols or any(line_masks) or is_numbered)
                )
            if not any(line_masks):
                rows[y][x : x + len(symbols)] = symbols
        for kind, mask in zip(options.line_kinds, line_masks, strict=True):
            if mask:
                self._draw_path_segment(rows, kind, mask, background)
        return rows

    def _get_fill_glyph(self, background: int) -> StyledGlyph:
        glyph_set = self._options.glyphs
        if background == color_ids.FOG:
            return glyph_set.fog, make_style(FOG_GLYPH)
        if not self._options.has_background_colors:
            is_filled = background in color_ids.WALLS or background in color_ids.GLOW
            return (
                get_no_background_glyph_and_style(background, glyph_set)
                if is_filled
                else (" ", make_style(color_ids.WALL))
            )
        if background in color_ids.WALLS:
            block_color = to_solid_tile_color(background)
            return glyph_set.solid, make_style(block_color, block_color)
        # Blanks use the wall's style, which greatly reduces the number of style runs.
        return " ", self._make_style_for_theme(background, color_ids.WALL)

    def _get_mark_glyphs_for_center(self, background: int, mark: int) -> list[StyledGlyph]:
        """Return the glyphs for the center of a cell that no line crosses."""
        options = self._options
        kind = marks.get_mark_kind(mark)
        direction = marks.get_parent_direction(mark)
        arrow = options.glyphs.get_arrow_glyph(direction) if options.has_arrows else ""
        if background in color_ids.HEAT:
            needs_letter = not (options.has_background_colors or options.has_numbers)
            return (
                [get_no_background_glyph_and_style(background, options.glyphs)]
                if needs_letter
                else []
            )
        if kind == marks.NO_MARK:
            return []
        symbol = options.glyphs.symbols[kind]
        if kind in color_ids.BY_LINE_KIND:
            return [(symbol, self._make_style_for_theme(background, color_ids.BY_LINE_KIND[kind]))]
        if options.has_background_colors:
            glyph = arrow or (symbol if kind in MARK_KINDS_WITH_GLYPHS else "")
            foreground = MUTED if kind == marks.ABANDONED else HINT_ON_DARK
            return [(glyph, get_legible_style(background, foreground))] if glyph else []
        style = make_style(color_ids.WALKED if kind == marks.TRAIL else background)
        return (
            [(symbol, style), (arrow, style)] if arrow and options.width > 3 else [(symbol, style)]
        )

    def _draw_mud_or_cost_digit(
        self, rows: list[list[StyledGlyph]], background: int, cost: int, *, is_empty: bool
    ) -> None:
        options = self._options
        x, y = options.center
        is_faded = background == color_ids.FADED_MUD
        mud_color = MUTED if is_faded else MUD_GLYPH
        style = digit_style = make_style(mud_color)
        if options.has_background_colors:
            style = get_legible_style(background, mud_color)
            digit_style = style if is_faded else get_legible_style(background)
        if options.has_cost_digits or cost != MUD:
            digit = str(cost), digit_style
            if is_empty:
                rows[y][x] = digit
            # On the same line as a number, the cost would look like its last digit.
            elif options.height > 1 or not options.has_numbers:
                rows[-1][-1] = digit
        elif options.height == 1:
            first = 0 if is_empty else options.width - 1
            rows[0][first:] = [(options.glyphs.mud, style)] * (options.width - first)
        else:
            for dy, row in enumerate(rows):
                for dx in range(1 + 2 * (dy % 2), options.width, 4):
                    if is_empty or (dy != y and dx != x):
                        row[dx] = options.glyphs.mud, style

    def _draw_path_segment(
        self, rows: list[list[StyledGlyph]], kind: int, mask: int, background: int
    ) -> None:
        options = self._options
        style = self._get_line_style(kind, background)
        glyphs = compute_cell_path_glyphs(
            options.glyphs,
            kind,
            mask,
            options.width,
            options.height,
            use_braille=options.has_background_colors,
        )
        for (x, y), glyph in glyphs.items():
            rows[y][x] = glyph, style

    def _get_line_glyph(self, kind: int, mask: int, background: int) -> StyledGlyph:
        glyph = self._options.glyphs.get_line_glyphs(kind)[mask]
        return glyph, self._get_line_style(kind, background)

    def _get_line_style(self, kind: int, background: int) -> str:
        color_id = color_ids.BY_LINE_KIND[kind]
        if background in color_ids.WALLS:
            return make_style(color_id)
        is_pale = self._options.has_background_colors and is_pale_color(background)
        return self._make_style_for_theme(background, ON_LIGHT if is_pale else color_id)

    def _make_style_for_theme(self, background: int, color_id: int) -> str:
        return (
            make_style(color_id, background)
            if self._options.has_background_colors and background > color_ids.FLOOR
            else make_style(color_id)
        )


@lru_cache(32)
def get_sprite_cache(options: CellRenderOptions) -> CellSpriteCache:
    return CellSpriteCache(options)


def _join_glyph_rows_into_sprite(rows: list[list[StyledGlyph]]) -> CellSprite:
    texts = ("".join([glyph for glyph, _ in row]) for row in rows)
    styles = ("".join([style for _, style in row]) for row in rows)
    return *texts, *styles


def _create_row_renderer(
    render_cell: Callable[..., CellSprite], bytes_per_cell: int
) -> Callable[[bytes], CellSprite]:
    """Return a cached function that joins `render_cell`'s sprites for a row of cells."""
    get_sprite = cache(render_cell)

    @lru_cache(ROW_CACHE_SIZE)  # most rows are as they were in the last frame
    def render_row(cells: bytes) -> CellSprite:
        sprites = starmap(get_sprite, iter_unpack(f"{bytes_per_cell}B", cells))
        return tuple(map("".join, zip(*sprites, strict=True)))

    return render_row
