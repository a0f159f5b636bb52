"""Map color ids to styles and, for terminals without background colors, to glyphs."""

from functools import cache

from mazegame.model.grid import marks
from mazegame.model.grid.maze import FLOOR
from mazegame.rendering import color_ids
from mazegame.rendering.backgrounds import OVERLAY_COLORS
from mazegame.rendering.glyphs import HEAT_LETTERS, GlyphSet
from mazegame.rendering.palette import SCREEN_COLORS, compute_luminance
from mazegame.view.styles import (
    BLOCK,
    FADED_BLOCK,
    FAR_LOOP_ERASED_PATH,
    FAR_WALKED,
    FOG_GLYPH,
    ON_DARK,
    ON_LIGHT,
    make_style,
)

type StyledGlyph = tuple[str, str]  # a glyph and its style

MAX_DARK_LUMINANCE = 0.18  # at which black and white text are equally legible
MIN_PALE_LUMINANCE = 0.5  # above which no colored line is legible

MARK_KIND_BY_COLOR = {
    **{color_id: kind for kind, ramp in OVERLAY_COLORS.items() for color_id in ramp},
    **{color_id: kind for kind, color_id in color_ids.BY_LINE_KIND.items()},
}
_BLOCK_COLORS = {color_ids.WALL: BLOCK, color_ids.FADED_WALL: FADED_BLOCK}
_PIXEL_COLORS = {
    color_ids.FLOOR: color_ids.VOID,
    color_ids.FOG: color_ids.FIELD[0],
    color_ids.WALKED: FAR_WALKED,
    color_ids.LOOP_ERASED_PATH: FAR_LOOP_ERASED_PATH,
    color_ids.FADED_WALL: FADED_BLOCK,
    color_ids.WALL: color_ids.FAR_WALL,
    color_ids.OUTLINE: color_ids.WALL,
}


@cache
def _get_screen_color_luminance(background: int) -> float:
    return compute_luminance(SCREEN_COLORS[background]) if background in SCREEN_COLORS else 0


def is_pale_color(background: int) -> bool:
    return _get_screen_color_luminance(background) > MIN_PALE_LUMINANCE


def get_legible_style(background: int, light_foreground: int = ON_DARK) -> str:
    """Return a style on `background`, with `light_foreground` if that is dark, or else black."""
    return make_style(
        ON_LIGHT
        if _get_screen_color_luminance(background) > MAX_DARK_LUMINANCE
        else light_foreground,
        background,
    )


def to_solid_tile_color(color_id: int) -> int:
    """Return the color id for a solid cell. Walls are dimmed, or they would dominate the floor."""
    return _BLOCK_COLORS.get(color_id, color_id)


def to_zoomed_out_color(color_id: int) -> int:
    return _PIXEL_COLORS.get(color_id, color_id)


def get_no_background_glyph_and_style(color_id: int, glyph_set: GlyphSet) -> StyledGlyph:
    """Return the glyph and style that represent `color_id` without background colors."""
    if color_id == color_ids.FOG:
        return glyph_set.fog, make_style(FOG_GLYPH)
    if color_id in color_ids.WALLS:
        return glyph_set.solid, make_style(to_solid_tile_color(color_id))
    if glyph := _get_glyph_for_background_color(color_id, glyph_set):
        return glyph, make_style(color_id)
    return " ", make_style(BLOCK)


def _get_glyph_for_background_color(color_id: int, glyph_set: GlyphSet) -> str:
    kind = MARK_KIND_BY_COLOR.get(color_id, marks.NO_MARK)
    if kind != marks.NO_MARK:
        return glyph_set.symbols[kind]
    if color_id in (color_ids.MUD, color_ids.FADED_MUD):
        return glyph_set.mud
    if color_id in color_ids.COSTS:
        return str(color_ids.COSTS.index(color_id) + FLOOR + 1)
    if color_id in color_ids.HEAT:
        return HEAT_LETTERS[color_ids.HEAT.index(color_id)]
    if color_id in color_ids.GLOW:
        return glyph_set.glow
    return glyph_set.field if color_id in color_ids.FIELD[1:] else ""
