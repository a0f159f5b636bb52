"""Color IDs for text, and the encoding of styles.

A style is one character that packs a foreground and a background color ID, so a row's styles are a
string of the same length as its text.
"""

from mazegame.model.grid.layers import Layer, interleave_layers
from mazegame.rendering import color_ids

# These extend `rendering.color_ids`. They are plain ints because renderers store them in bytes.
TEXT, MUTED, ACCENT, STRONG, ALERT, GOLD, SELECTION = range(128, 135)
ON_BADGE, ON_DARK, ON_LIGHT, HINT_ON_DARK = range(135, 139)
BLOCK, FADED_BLOCK, FOG_GLYPH, MUD_GLYPH = range(139, 143)  # solid walls, fog and mud, as glyphs
# As pixels, these are between the floor and the player in brightness.
FAR_WALKED, FAR_LOOP_ERASED_PATH = range(143, 145)

# Backgrounds for short labels, shown in reverse video where there is no color.
BADGE_COLORS = (*color_ids.MARKERS, color_ids.WRONG_PATH, SELECTION)


def make_style(foreground: int, background: int = color_ids.VOID) -> str:
    return chr(foreground + 256 * background)


def encode_styles(foregrounds: Layer, backgrounds: Layer) -> str:
    """Pack two layers of color IDs into a string with one style per element."""
    return interleave_layers(foregrounds, backgrounds).decode("utf-16-le")


def decode_style(style: str) -> tuple[int, int]:
    """Return the foreground and background color IDs of `style`."""
    background, foreground = divmod(ord(style), 256)
    return foreground, background


def make_badge_style(background: int) -> str:
    return make_style(ON_BADGE, background)


PLAIN_STYLE = make_style(TEXT)
DIM_STYLE = make_style(MUTED)
ACCENT_STYLE = make_style(ACCENT)
BOLD_STYLE = make_style(STRONG)
WARNING_STYLE = make_style(ALERT)
GOLD_STYLE = make_style(GOLD)
