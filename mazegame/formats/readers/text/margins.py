"""The blank tiles around a grid, which are either a margin or floor."""

import re
from typing import NamedTuple

from mazegame.formats.readers.parse_options import AmbiguityReason
from mazegame.formats.readers.source_lines import SourceLine, measure_common_indent, sample_evenly
from mazegame.formats.readers.symbols.metadata import declares_size
from mazegame.formats.readers.symbols.roles import MARKER_SYMBOLS
from mazegame.formats.readers.text.line_profile import LineProfile

MIN_CODE_INDENT = 4  # a smaller indent may be columns of floor
OPEN_SYMBOLS = MARKER_SYMBOLS + " "


class GridBlock(NamedTuple):
    rows: list[SourceLine]  # with one character for each symbol
    metadata_lines: list[SourceLine]  # the other lines, unchanged
    indent: int = 0
    ambiguity: AmbiguityReason = ""

    @property
    def has_declared_size(self) -> bool:
        width = max(len(row.text) for row in self.rows)
        return any(declares_size(line.text, width, len(self.rows)) for line in self.metadata_lines)


def create_block_without_margin(profile: LineProfile, indexes: list[int]) -> GridBlock:
    """Remove the blank tiles around the rows at `indexes`, unless they are evidently floor."""
    notes = profile.lines[: indexes[0]] + profile.lines[indexes[-1] + 1 :]
    filled = [index for index in indexes if profile.texts[index]]
    indent = measure_common_indent([profile.texts[index] for index in filled])
    is_indent_floor = profile.has_spaces and 0 < indent < MIN_CODE_INDENT
    ambiguity = ""
    if profile.is_padded or is_indent_floor:
        sources = profile.untrimmed_texts if profile.is_padded else profile.texts
        width = max(len(sources[index]) for index in indexes)
        texts = [sources[index].ljust(width) for index in indexes]
        pairs = zip(indexes, texts, strict=True)
        block = GridBlock([profile.lines[index].with_text(text) for index, text in pairs], notes)
        is_drawing = profile.is_padded and not profile.has_fields and indent < MIN_CODE_INDENT
        if block.has_declared_size or (is_drawing and _has_mostly_open_sides(texts)):
            return block
        if not profile.has_outer_wall(filled):
            tiles = texts if profile.has_fields else _remove_spacing(texts)
            # A sheet's empty outer rows are as ambiguous as its columns.
            columns = list(map("".join, zip(*texts, strict=True))) if profile.has_fields else []
            if _may_margin_change_path(tiles) or _may_margin_change_path(columns):
                ambiguity = "the blanks round it may be a margin or floor: type dots for floor"
        if profile.has_fields and profile.is_padded:
            indexes = [index for index in indexes if filled[0] <= index <= filled[-1]]
    rows = [profile.lines[index].with_text(profile.texts[index][indent:]) for index in indexes]
    return GridBlock(rows, notes, indent, ambiguity)


def _has_mostly_open_sides(rows: list[str]) -> bool:
    """Return whether the side columns are mostly open, so that spaces beside them are floor."""
    sides = "".join(_get_outermost_nonblank_columns(rows))
    return 2 * sum(symbol in OPEN_SYMBOLS for symbol in sides) >= len(sides)


def _remove_spacing(rows: list[str]) -> list[str]:
    """Return `rows` without the space after each tile, or no rows if that space comes first."""
    sample = "\n".join(sample_evenly(rows))
    if not re.search(r"\S \S \S \S", sample) or re.search(r"\S\S", sample):
        return rows
    return [] if any(row[1::2].strip() for row in rows) else [row[::2] for row in rows]


def _may_margin_change_path(rows: list[str]) -> bool:
    """Return whether a blank side column would be a shortcut or hold a default endpoint."""
    marker_count = sum(row.count(marker) for row in rows for marker in MARKER_SYMBOLS)
    return bool(rows) and any(
        all(row[x] == " " for row in rows)
        and (len(re.findall(f"[{OPEN_SYMBOLS}]+", side)) > 1 or marker_count < 2)
        for x, side in zip((0, -1), _get_outermost_nonblank_columns(rows), strict=True)
    )


def _get_outermost_nonblank_columns(rows: list[str]) -> list[str]:
    edges = measure_common_indent(rows), max(len(row.rstrip()) for row in rows) - 1
    return ["".join(row[x] for row in rows) for x in edges]
