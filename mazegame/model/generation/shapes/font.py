"""A stroke font for A to Z, the digits and the hyphen, which scales to any number of cells."""

from itertools import pairwise
from math import ceil, floor
from unicodedata import combining, normalize

from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.maze import Size

MAX_TEXT_LENGTH = 60
GLYPH_HEIGHT_UNITS = 8
MIN_LETTER_HEIGHT = 10  # in cells: strokes of two, the least in which a passage can branch
HEIGHT_PER_STROKE_WIDTH = 5
# Letters that Unicode does not decompose, and apostrophes, which have no glyph.
BASE_LETTERS = str.maketrans("ØŁĐÐĦŦ‐–", "OLDDHT--", "'’ʼ") | {
    ord(letter): spelling
    for letter, spelling in {"Æ": "AE", "Œ": "OE", "Þ": "TH", "ẞ": "SS"}.items()
}
# Polylines, separated by commas. A point is two digits: x, and y downwards.
GLYPHS = {
    "A": "08 02 20 30 52 58, 05 55",
    "B": "04 44 55 57 48 08 00 40 51 52 34",
    "C": "51 40 10 01 07 18 48 57",
    "D": "00 30 52 56 38 08 00",
    "E": "50 00 08 58, 04 34",
    "F": "50 00 08, 04 34",
    "G": "50 10 01 07 18 58 54 34",
    "H": "00 08, 50 58, 04 54",
    "I": "00 40, 20 28, 08 48",
    "J": "30 50 57 48 18 07 06",
    "K": "00 08, 50 14 58, 04 14",
    "L": "00 08 48",
    "M": "08 00 44 80 88",
    "N": "08 00 78 70",
    "O": "10 40 51 57 48 18 07 01 10",
    "P": "08 00 40 51 53 44 04",
    "Q": "10 50 61 66 48 18 07 01 10, 45 78",
    "R": "08 00 40 51 53 44 04, 24 57 58",
    "S": "50 10 01 03 14 44 55 57 48 08",
    "T": "00 60, 30 38",
    "U": "00 07 18 48 57 50",
    "V": "00 03 38 63 60",
    "W": "00 08 44 88 80",
    "X": "00 68, 60 08",
    "Y": "00 01 34 61 60, 34 38",
    "Z": "00 50 51 07 08 58",
    "0": "10 30 41 47 38 18 07 01 10",
    "1": "01 20 28, 08 48",
    "2": "01 10 40 51 53 07 08 58",
    "3": "00 40 51 53 44 55 57 48 08, 24 44",
    "4": "00 05 55, 41 48",
    "5": "50 00 04 44 55 57 48 08",
    "6": "40 10 01 07 18 48 57 55 44 04",
    "7": "00 50 51 26 28",
    "8": "14 03 01 10 40 51 53 44 14 05 07 18 48 57 55 44",
    "9": "18 48 57 51 40 10 01 03 14 54",
    "-": "04 34",
}


def split_unaccented_uppercase_words(text: str) -> list[str]:
    """Return the words of `text` in upper case, without accents.

    Raise MazeError if the font cannot draw them.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise SizeLimitError(
            f"the shape's text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH}"
        )
    letters = (letter for letter in normalize("NFKD", text.upper()) if not combining(letter))
    words = "".join(letters).translate(BASE_LETTERS).split()
    if not words:
        raise MazeError("the shape's text is empty")
    for character in "".join(words):
        if character not in GLYPHS:
            raise MazeError(
                f"the shape's text has {character!r}, and the font has only A to Z, digits and"
                " the hyphen: a picture of the text would do"
            )
    return words


class Font:
    """The font at a letter height of `height` cells."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._stroke_width = height // HEIGHT_PER_STROKE_WIDTH
        self._gap = (self._stroke_width + 1) // 2
        # Wider than `_gap`, so that bridges join the letters of a word before they join lines.
        self._line_gap = self._stroke_width

    def measure_lines(self, lines: list[str]) -> Size:
        """Return the width and the height of `rasterize_lines(lines)`."""
        width = max(
            sum(self._measure_glyph_width(glyph) + self._gap for glyph in line) for line in lines
        )
        return width - self._gap, len(lines) * (self._height + self._line_gap) - self._line_gap

    def rasterize_lines(self, lines: list[str]) -> list[bytes]:
        """Return rows with 1 for each cell of a letter. Each of `lines` is centered."""
        width, _ = self.measure_lines(lines)
        rows: list[bytes] = []
        for line in lines:
            for glyph_rows in zip(*map(self._rasterize_glyph, line), strict=True):
                rows.append(bytes(self._gap).join(glyph_rows).center(width, b"\0"))
            rows += [bytes(width)] * self._line_gap
        return rows[: -self._line_gap]

    def _scale_glyph_digit_to_cells(self, digit: str) -> int:
        return round(int(digit) * (self._height - self._stroke_width) / GLYPH_HEIGHT_UNITS)

    def _measure_glyph_width(self, character: str) -> int:
        if character == " ":
            return self._stroke_width
        max_x = max(point[0] for point in GLYPHS[character].split())
        return self._scale_glyph_digit_to_cells(max_x) + self._stroke_width

    def _rasterize_glyph(self, character: str) -> list[bytearray]:
        rows = [bytearray(self._measure_glyph_width(character)) for _ in range(self._height)]
        for polyline in GLYPHS.get(character, "").split(","):
            for segment in pairwise(polyline.split()):
                top, bottom = sorted(segment, key=lambda point: point[1])
                self._draw_segment(rows, *map(self._scale_glyph_digit_to_cells, top + bottom))
        return rows

    def _draw_segment(self, rows: list[bytearray], x0: int, y0: int, x1: int, y1: int) -> None:
        """Sweep the top left corner of a square brush from (`x0`, `y0`) down to (`x1`, `y1`)."""
        for y in range(y0, y1 + self._stroke_width):
            brush_xs: list[float] = [x0, x1]
            if y0 != y1:
                brush_ys = max(y0, y - self._stroke_width + 1), min(y1, y)
                brush_xs = [x0 + (x1 - x0) * (brush_y - y0) / (y1 - y0) for brush_y in brush_ys]
            start = ceil(min(brush_xs) - 0.5)
            end = floor(max(brush_xs) + 0.5) + self._stroke_width
            rows[y][start:end] = b"\1" * (end - start)
