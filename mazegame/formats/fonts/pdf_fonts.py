"""Embedded Type 3 fonts, for text that the standard PDF fonts cannot encode.

The glyphs come from the bundled GNU Unifont, so the output does not depend on installed fonts.
"""

import gzip
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import batched, groupby
from typing import NamedTuple

from mazegame.formats.fonts.text_layout import is_combining_mark, reorder_and_join_rtl_text

EM_PIXELS = 16
DESCENT_PIXELS = 2  # of a Unifont bitmap
SCALE = 4  # glyph units per pixel, after two passes of Scale2x
GLYPHS_PER_FONT = 100  # the most that one block of a CMap holds
REPLACEMENT_CHARACTER = "\ufffd"

type Pixels = set[tuple[int, int]]  # x and y, with y upwards from the baseline


class GlyphBitmap(NamedTuple):
    bits: int  # the top left pixel is the most significant
    width: int  # in pixels


class FontObjects(NamedTuple):
    resources: str  # entries of the page's font dictionary
    bodies: list[bytes]


class EmbeddedFonts:
    """Collects the characters that a document uses, and embeds only their glyphs."""

    def __init__(self) -> None:
        self._glyph_indexes: dict[str, int] = {}

    def embed_text(self, text: str) -> str:
        """Add the glyphs of `text`, and return the operators that show it at font size 1."""
        indexes = [
            self._glyph_indexes.setdefault(character, len(self._glyph_indexes))
            for character in reorder_and_join_rtl_text(text)
        ]
        return " ".join(
            f"/U{font_index} 1 Tf <{bytes(index % GLYPHS_PER_FONT for index in run).hex()}> Tj"
            for font_index, run in groupby(indexes, lambda index: index // GLYPHS_PER_FONT)
        )

    def build_pdf_objects(self, first_number: int) -> FontObjects:
        resources = ""
        objects: list[bytes] = []
        for index, characters in enumerate(
            batched(self._glyph_indexes, GLYPHS_PER_FONT, strict=False)
        ):
            number = first_number + len(objects)
            resources += f"/U{index} {number} 0 R"
            objects += _iter_type3_font_objects("".join(characters), number)
        return FontObjects(resources, objects)


def measure_unifont_text(text: str) -> float:
    """Return the width of `text` in the embedded fonts, in font sizes."""
    return sum(map(_get_scaled_advance_width, reorder_and_join_rtl_text(text))) / (
        EM_PIXELS * SCALE
    )


def _iter_type3_font_objects(characters: str, number: int) -> Iterator[bytes]:
    """Yield the font dictionary as object `number`, its ToUnicode CMap, and each glyph."""
    codes = range(len(characters))
    em = EM_PIXELS * SCALE
    # In thousandths of the font size, from which text extractors infer word spacing.
    widths = " ".join(
        str(_get_scaled_advance_width(character) * 1000 // em) for character in characters
    )
    names = "".join(f"/g{code}" for code in codes)
    procedures = "".join(f"/g{code} {number + 2 + code} 0 R" for code in codes)
    yield (
        "<</Type/Font/Subtype/Type3/FontBBox[-1000 -125 1000 875]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 0/LastChar {codes[-1]}/Widths[{widths}]/Encoding<</Differences[0{names}]>>"
        f"/CharProcs<<{procedures}>>/ToUnicode {number + 1} 0 R>>"
    ).encode()
    mappings = "".join(
        f"<{code:02x}> <{_get_unjoined_letter(character).encode('utf-16-be').hex()}>\n"
        for code, character in enumerate(characters)
    )
    yield _build_pdf_stream_object(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CMapName /Unifont-UCS def /CMapType 2 def\n"
        "1 begincodespacerange <00> <ff> endcodespacerange\n"
        f"{len(characters)} beginbfchar\n{mappings}endbfchar\n"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    )
    yield from (
        _build_pdf_stream_object(_build_type3_glyph_procedure(character))
        for character in characters
    )


def _get_unjoined_letter(character: str) -> str:
    is_joined = unicodedata.decomposition(character).startswith(("<init", "<medial", "<final"))
    return unicodedata.normalize("NFKC", character) if is_joined else character


def _build_pdf_stream_object(contents: str) -> bytes:
    return f"<</Length {len(contents)}>>\nstream\n{contents}\nendstream".encode("ascii")


def _build_type3_glyph_procedure(character: str) -> str:
    """Return the glyph procedure, which fills one rectangle for each horizontal run of pixels."""
    bits, width = load_glyph_bitmap(character)
    left = -width if is_combining_mark(character) else 0
    pixels = {
        (left + width - 1 - index % width, index // width - DESCENT_PIXELS)
        for index in range(width * EM_PIXELS)
        if bits >> index & 1
    }
    pixels = _apply_scale2x(_apply_scale2x(pixels))
    starts = sorted((y, x) for x, y in pixels if (x - 1, y) not in pixels)
    ends = sorted((y, x + 1) for x, y in pixels if (x + 1, y) not in pixels)
    rectangles = "".join(
        f"{x} {y} {end - x} 1 re\n" for (y, x), (_, end) in zip(starts, ends, strict=True)
    )
    unit = 1000 / (EM_PIXELS * SCALE)
    header = f"{_get_scaled_advance_width(character) * unit:g} 0 -1000 -125 1000 875 d1"
    return f"{header} {unit} 0 0 {unit} 0 0 cm\n{rectangles}f" if pixels else header


def _apply_scale2x(pixels: Pixels) -> Pixels:
    """Return `pixels` at twice the resolution, with diagonals smoothed."""
    corners = (-1, -1), (-1, 1), (1, -1), (1, 1)
    scaled = set()
    for x, y in pixels | {(x + dx, y) for x, y in pixels for dx in (-1, 1)}:
        for dx, dy in corners:
            horizontal = (x + dx, y) in pixels
            vertical = (x, y + dy) in pixels
            opposites = (x - dx, y) in pixels, (x, y - dy) in pixels
            is_diagonal = horizontal == vertical and horizontal not in opposites
            if horizontal if is_diagonal else (x, y) in pixels:
                scaled.add((2 * x + (dx > 0), 2 * y + (dy > 0)))
    return scaled


def _get_scaled_advance_width(character: str) -> int:
    return 0 if is_combining_mark(character) else load_glyph_bitmap(character).width * SCALE


@cache
def load_glyph_bitmap(character: str) -> GlyphBitmap:
    if "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return GlyphBitmap(0, 0)  # invisible, but Unifont draws a placeholder
    match = re.search(rb"\n%04X:(\w+)" % ord(character), _load_unifont())
    if match is None:
        return load_glyph_bitmap(REPLACEMENT_CHARACTER)
    return GlyphBitmap(int(match[1], 16), 4 * len(match[1]) // EM_PIXELS)


@cache
def _load_unifont() -> bytes:
    return gzip.decompress((files(__package__) / "unifont.hex.gz").read_bytes())
