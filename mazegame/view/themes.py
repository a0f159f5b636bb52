"""The themes: tables from color IDs to terminal colors, for 256 colors and for 16 or fewer."""

from typing import NamedTuple

from mazegame.rendering import color_ids
from mazegame.rendering.glyphs import GlyphSet, create_glyph_set
from mazegame.rendering.palette import SCREEN_COLORS, ColorTable, map_ramp_ids_to_xterm_colors
from mazegame.view import styles

TERMINAL_DEFAULT = -1  # the terminal's default foreground or background
# ANSI color numbers. These are plain ints, like the 256-color numbers in the same tables.
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, GRAY = range(9)
BRIGHT_OFFSET = 8  # added to an ANSI color to get its bright variant


class Theme(NamedTuple):
    wall_style: str
    colors_256: ColorTable
    colors_16: ColorTable

    @property
    def has_custom_background(self) -> bool:
        return self.colors_256[color_ids.VOID] != TERMINAL_DEFAULT


class ResolvedTheme(NamedTuple):
    """A theme adapted to the capabilities of one terminal."""

    definition: Theme
    glyphs: GlyphSet
    has_color: bool
    has_background_colors: bool  # if False, overlays are drawn as glyphs
    shows_panels: bool = True  # if False, side panels and rulers are hidden


BOLD_COLOR_IDS = {
    styles.ACCENT,
    styles.STRONG,
    styles.ALERT,
    styles.GOLD,
    styles.ON_BADGE,
    color_ids.FRONTIER,
}
# Drawn with the dim attribute on terminals that have no gray.
DIM_COLOR_IDS = {
    styles.MUTED,
    styles.FOG_GLYPH,
    styles.FADED_BLOCK,
    color_ids.FADED_WALL,
    color_ids.FADED_MUD,
    color_ids.ABANDONED,
    *color_ids.FIELD,
}

_DEFAULT_256 = SCREEN_COLORS | {
    styles.TEXT: 252,
    styles.MUTED: 245,
    styles.ACCENT: 81,
    styles.STRONG: 231,
    styles.ALERT: 203,
    styles.GOLD: 220,
    styles.SELECTION: 81,
    styles.ON_BADGE: 16,
    styles.ON_DARK: 231,
    styles.ON_LIGHT: 16,
    styles.HINT_ON_DARK: 153,
    styles.BLOCK: 241,
    styles.FADED_BLOCK: 237,
    styles.FOG_GLYPH: 237,
    styles.FAR_WALKED: 23,
    styles.FAR_LOOP_ERASED_PATH: 30,
    styles.MUD_GLYPH: 179,
}
_DEFAULT_16 = {
    **dict.fromkeys(_DEFAULT_256, TERMINAL_DEFAULT),
    **dict.fromkeys(DIM_COLOR_IDS, GRAY),
    **dict.fromkeys((color_ids.WALKED, styles.FAR_WALKED, styles.FAR_LOOP_ERASED_PATH), CYAN),
    **dict.fromkeys((*color_ids.COSTS, styles.MUD_GLYPH), YELLOW),
    **map_ramp_ids_to_xterm_colors(
        color_ids.VISITED_RAMP, *[CYAN] * 4, *[BRIGHT_OFFSET + CYAN] * 2
    ),
    **map_ramp_ids_to_xterm_colors(
        color_ids.BACKWARD_VISITED_RAMP, *[MAGENTA] * 4, *[BRIGHT_OFFSET + MAGENTA] * 2
    ),
    color_ids.FRONTIER: GREEN,
    **map_ramp_ids_to_xterm_colors(
        color_ids.HEAT, CYAN, CYAN, GREEN, GREEN, YELLOW, YELLOW, MAGENTA, MAGENTA
    ),
    **map_ramp_ids_to_xterm_colors(
        color_ids.GLOW, YELLOW, YELLOW, YELLOW, BRIGHT_OFFSET + YELLOW, BRIGHT_OFFSET + YELLOW
    ),
    **dict.fromkeys((color_ids.WALL, styles.BLOCK), BRIGHT_OFFSET + BLUE),
    color_ids.FAR_WALL: BLUE,
    color_ids.LOOP_ERASED_PATH: CYAN,
    color_ids.JUMPS: CYAN,
    color_ids.BEST_PATH: GREEN,
    color_ids.WRONG_PATH: MAGENTA,
    color_ids.CURRENT_PATH: BRIGHT_OFFSET + RED,
    color_ids.PATH: BRIGHT_OFFSET + RED,
    color_ids.PLAYER: BRIGHT_OFFSET + CYAN,
    color_ids.TREASURE: BRIGHT_OFFSET + YELLOW,
    color_ids.EXIT: BRIGHT_OFFSET + GREEN,
    color_ids.PORTAL: BRIGHT_OFFSET + MAGENTA,
    color_ids.HEAD: WHITE,
    color_ids.BUMP: BRIGHT_OFFSET + RED,
    color_ids.MINOTAUR: BRIGHT_OFFSET + RED,
    **map_ramp_ids_to_xterm_colors(color_ids.KEY_DOOR_PAIRS, MAGENTA, GREEN, CYAN),
    styles.ACCENT: CYAN,
    styles.ALERT: BRIGHT_OFFSET + RED,
    styles.GOLD: YELLOW,
    styles.SELECTION: CYAN,
    styles.ON_BADGE: BLACK,
}

# For overlays drawn as glyphs: colors that are legible on both dark and light backgrounds.
_MID_TONES = {
    **dict.fromkeys((*DIM_COLOR_IDS, color_ids.FAR_WALL), 244),
    **dict.fromkeys((color_ids.WALKED, color_ids.LOOP_ERASED_PATH, color_ids.JUMPS), 31),
    **map_ramp_ids_to_xterm_colors(color_ids.VISITED_RAMP, 26, 26, 32, 32, 33, 33),
    **dict.fromkeys(color_ids.BACKWARD_VISITED_RAMP, 135),
    **dict.fromkeys((color_ids.FRONTIER, color_ids.BEST_PATH), 34),
    **dict.fromkeys((*color_ids.COSTS, styles.MUD_GLYPH, *color_ids.GLOW), 136),
    **map_ramp_ids_to_xterm_colors(color_ids.HEAT, 32, 63, 98, 133, 168, 167, 166, 172),
    **dict.fromkeys((color_ids.CURRENT_PATH, color_ids.PATH), 202),
    color_ids.WRONG_PATH: 163,
}
_TERMINAL_TEXT_COLORS = dict.fromkeys(
    (styles.MUTED, styles.ACCENT, styles.GOLD, color_ids.WALL, styles.BLOCK), TERMINAL_DEFAULT
)
_CONTRAST = {
    **{
        color_id: TERMINAL_DEFAULT if _DEFAULT_16[color_id] == TERMINAL_DEFAULT else number
        for color_id, number in _DEFAULT_256.items()
    },
    **_MID_TONES,
    **_TERMINAL_TEXT_COLORS,
    color_ids.HEAD: 208,
    styles.SELECTION: 226,
}
_GARDEN = {color_ids.WALL: 114, styles.BLOCK: 22, styles.ACCENT: 149, styles.SELECTION: 149}
_RETRO = {color_ids.WALL: 213, styles.BLOCK: 90, styles.ACCENT: 213, styles.SELECTION: 213}

THEMES = {
    "default": Theme("light", _DEFAULT_256, _DEFAULT_16),
    "contrast": Theme("light", _CONTRAST, _DEFAULT_16 | _TERMINAL_TEXT_COLORS),
    "garden": Theme("round", _DEFAULT_256 | _GARDEN, _DEFAULT_16 | dict.fromkeys(_GARDEN, GREEN)),
    "retro": Theme("double", _DEFAULT_256 | _RETRO, _DEFAULT_16 | dict.fromkeys(_RETRO, MAGENTA)),
}


def resolve_theme(
    name: str, *, ascii_only: bool, has_color: bool, has_256_colors: bool = False
) -> ResolvedTheme:
    theme = THEMES[name]
    if ascii_only and theme.has_custom_background:
        theme = theme._replace(colors_256=theme.colors_256 | _MID_TONES)
    has_background_colors = has_256_colors and theme.has_custom_background and not ascii_only
    return ResolvedTheme(
        theme,
        create_glyph_set("ascii" if ascii_only else theme.wall_style),
        has_color,
        has_background_colors,
    )
