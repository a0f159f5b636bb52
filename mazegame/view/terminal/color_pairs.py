"""Conversion of styles to curses attributes, at the terminal's color depth."""

import curses
import os
import sys
from contextlib import suppress

from mazegame.view.styles import BADGE_COLORS, ON_BADGE, decode_style
from mazegame.view.terminal.windows import is_wine
from mazegame.view.themes import (
    BLACK,
    BOLD_COLOR_IDS,
    BRIGHT_OFFSET,
    DIM_COLOR_IDS,
    GRAY,
    TERMINAL_DEFAULT,
    WHITE,
    Theme,
)

MAX_COLOR_PAIRS = 256  # an attribute stores the pair number in 8 bits
ANSI_COLOR_NAMES = "BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE"


class CursesAttributeCache(dict[str, int]):
    """Maps styles to attributes. Color pairs are limited, so each is allocated on first use."""

    def __init__(self) -> None:
        self.color_count = 0
        self.is_exhausted = False
        self._has_default_colors = False
        self.theme: Theme | None = None
        self._color_table: dict[int, int] = {}
        self._pairs: dict[tuple[int, int], int] = {}
        if curses.has_colors() and not os.environ.get("NO_COLOR"):
            curses.start_color()
            self.color_count = _detect_color_count()
            with suppress(curses.error):
                curses.use_default_colors()
                self._has_default_colors = True

    def set_theme(self, theme: Theme) -> None:
        """Switch to `theme`. The caller must then redraw the whole screen."""
        self.theme = theme
        self._color_table = theme.colors_256 if self.color_count == 256 else theme.colors_16
        self.reset_pairs()

    def reset_pairs(self) -> None:
        """Release all color pairs. The caller must then redraw the whole screen."""
        self._pairs = {(TERMINAL_DEFAULT, TERMINAL_DEFAULT): 0}
        self.is_exhausted = False
        self.clear()

    def __missing__(self, style: str) -> int:
        foreground_id, background_id = decode_style(style)
        foreground = self._color_table[foreground_id]
        background = self._color_table[background_id]
        # With few colors, bold brightens the text, which would turn black into gray.
        is_bold = foreground_id in BOLD_COLOR_IDS and not (
            foreground_id == ON_BADGE and 0 < self.color_count < 256
        )
        is_bold |= self.color_count == 8 and foreground > GRAY
        if sys.platform == "win32" and self.color_count == 256 and foreground != TERMINAL_DEFAULT:
            is_bold = False  # PDCurses draws bold as `color | 8`, an unrelated color
        attribute = curses.A_BOLD if is_bold else 0
        if foreground_id in DIM_COLOR_IDS and foreground == GRAY and self.color_count <= 8:
            attribute |= curses.A_DIM
        if self.color_count:
            attribute |= self._get_or_allocate_pair(
                self._to_curses_color(foreground, TERMINAL_DEFAULT),
                self._to_curses_color(background, WHITE),
            )
        elif background_id in BADGE_COLORS:
            attribute |= curses.A_REVERSE
        self[style] = attribute
        return attribute

    def _to_curses_color(self, color: int, gray_fallback: int) -> int:
        """Return the curses number of `color`, using `gray_fallback` if there is no gray."""
        if self.color_count == 256:
            return color
        index = gray_fallback if self.color_count == 8 and color == GRAY else color
        if index == TERMINAL_DEFAULT:
            return TERMINAL_DEFAULT
        # PDCurses numbers the colors in a different order, so look them up by name.
        number: int = getattr(curses, f"COLOR_{ANSI_COLOR_NAMES[index % BRIGHT_OFFSET]}")
        is_bright = index >= BRIGHT_OFFSET and self.color_count == 16
        return number + BRIGHT_OFFSET if is_bright else number

    def _get_or_allocate_pair(self, foreground: int, background: int) -> int:
        """Return the pair's attribute, or a fallback, setting `is_exhausted`, if none is free."""
        pairs = self._pairs
        if (foreground, background) not in pairs and len(pairs) < min(
            curses.COLOR_PAIRS, MAX_COLOR_PAIRS
        ):
            pair_colors = foreground, background
            if not self._has_default_colors:
                pair_colors = (
                    WHITE if foreground == TERMINAL_DEFAULT else foreground,
                    BLACK if background == TERMINAL_DEFAULT else background,
                )
            curses.init_pair(len(pairs), *pair_colors)
            pairs[foreground, background] = len(pairs)
        self.is_exhausted |= (foreground, background) not in pairs
        fallback_pair = pairs.get((foreground, TERMINAL_DEFAULT), 0)
        return curses.color_pair(pairs.get((foreground, background), fallback_pair))


def _detect_color_count() -> int:
    """Return the usable palette size: 0, 8, 16 or 256."""
    if sys.platform == "win32":
        # PDCurses reports 768 colors if the console accepts escape sequences, and 16 otherwise.
        return 256 if curses.COLORS >= 256 and not is_wine() else 16
    if curses.COLORS > 256:  # direct color: only the first eight numbers are a palette
        return 8
    return max(count for count in (0, 8, 16, 256) if count <= curses.COLORS)
