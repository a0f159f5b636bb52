"""The characters that draw a maze. Each meaning has its own glyph, so color is optional."""

from typing import NamedTuple

from mazegame.model.grid import marks
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP

HORIZONTAL = LEFT | RIGHT
VERTICAL = UP | DOWN

# Each string is indexed by a mask of sides.
LIGHT_LINES = " ╶╷┌╴─┐┬╵└│├┘┴┤┼"
WALL_STYLES = {
    "light": LIGHT_LINES,
    "round": " ╶╷╭╴─╮┬╵╰│├╯┴┤┼",
    "double": " ═║╔══╗╦║╚║╠╝╩╣╬",
    "ascii": "+++++-++++|+++++",
}
HEAVY_LINES = "•╺╻┏╸━┓┳╹┗┃┣┛┻┫╋"
DOUBLE_LINES = "◦═║╔══╗╦║╚║╠╝╩╣╬"
DASHED_LINES = "·╶╷╭╴╌╮┬╵╰╎├╯┴┤┼"
CROSSED_LINES = "×××××╍××××╏×××××"

# Near to far. Digits would be mistaken for distances, and the first letters for keys.
HEAT_LETTERS = "stuvwxyz"
BRAILLE = " " + "".join(map(chr, range(0x2801, 0x2900)))  # indexed by a mask of dots
BRAILLE_DOTS = (1, 8), (2, 16), (4, 32), (64, 128)  # the bit of each dot, row by row


class GlyphSet(NamedTuple):
    junctions: str
    lines: tuple[tuple[int, str], ...]  # (kind, glyphs by mask of sides)
    symbols: str  # indexed by mark kind or line kind
    arrows: str  # in the order of ARROW_DIRECTIONS
    diagonals: tuple[str, str]  # falling, and rising
    fog: str
    mud: str
    solid: str
    field: str
    glow: str
    is_ascii: bool

    def get_line_glyphs(self, kind: int) -> str:
        return dict(self.lines)[kind]

    def get_arrow_glyph(self, direction: int) -> str:
        return (
            self.arrows[ARROW_DIRECTIONS.index(direction)] if direction in ARROW_DIRECTIONS else ""
        )


ARROW_DIRECTIONS = RIGHT, DOWN, LEFT, UP, DOWN | RIGHT, DOWN | LEFT, UP | LEFT, UP | RIGHT
_LINE_KINDS = (
    marks.PATH,
    marks.CURRENT_PATH,
    marks.OPTIMAL_PATH,
    marks.WRONG_TURN,
    marks.LOOP_ERASED_PATH,
    marks.JUMPS,
)
_LINE_GLYPHS = HEAVY_LINES, HEAVY_LINES, DOUBLE_LINES, CROSSED_LINES, DASHED_LINES, DASHED_LINES

ASCII_GLYPHS = GlyphSet(
    junctions=WALL_STYLES["ascii"],
    lines=tuple((kind, glyph * 16) for kind, glyph in zip(_LINE_KINDS, "**=!,,", strict=True)),
    symbols=" =,x.;o!*++*",
    arrows=">v<^\\/\\/",
    diagonals=("\\", "/"),
    fog=":",
    mud="~",
    solid="#",
    field="'",
    glow="$",
    is_ascii=True,
)


def create_glyph_set(wall_style: str) -> GlyphSet:
    if wall_style == "ascii":
        return ASCII_GLYPHS
    return GlyphSet(
        junctions=WALL_STYLES[wall_style],
        lines=tuple(zip(_LINE_KINDS, _LINE_GLYPHS, strict=True)),
        symbols=" ◦·×•▪○×●∙∙●",
        arrows="→↓←↑↘↙↖↗",
        diagonals=("╲", "╱"),
        fog="░",
        mud="≈",
        solid="█",
        field="˙",
        glow="▒",
        is_ascii=False,
    )
