"""Statistics of a file's lines that describe what a row of its grid looks like."""

import re
from collections import Counter
from itertools import groupby, pairwise

from mazegame.formats.readers.source_lines import (
    SAMPLE_LINE_LENGTH,
    SourceLine,
    is_prose,
    measure_common_indent,
    sample_evenly,
)
from mazegame.formats.readers.symbols.metadata import is_numeric_line
from mazegame.formats.readers.symbols.roles import BLANK_SYMBOLS, MARKER_SYMBOLS
from mazegame.formats.readers.symbols.symbol_mask import has_wall_border
from mazegame.formats.readers.text.tokenizer import RowTokenizer
from mazegame.model.errors import MazeError

NO_MAZE_MESSAGE = "no maze found: expected a grid of symbols, such as 0 and 1, or +--+ walls"
FEW_NUMBERS_PATTERN = r"[\s(\[]*\d{1,3}(?:(?:, ?| |\W+[(\[])\d{1,3}){1,5}[\s)\]]*"
MAX_FEW_NUMBERS_LENGTH = 99
NON_WALL_SYMBOLS = BLANK_SYMBOLS + "0"
COMMON_SYMBOLS = BLANK_SYMBOLS + "#█0123"
MIN_WALL_ROW_FRACTION = 0.75


class LineProfile:
    """Methods take a line's index. `texts` are the lines with one character for each symbol.

    The core lines are those of the commonest length, and are taken to be rows.
    """

    def __init__(self, lines: list[SourceLine], tokenizer: RowTokenizer) -> None:
        self.lines = lines
        self.has_fields = bool(tokenizer.separator)
        self.untrimmed_texts = [tokenizer.tokenize(line.text) for line in lines]
        self.texts = [text.rstrip() for text in self.untrimmed_texts]
        self.nonblank_indexes = [index for index, text in enumerate(self.texts) if text]
        padded = self._restore_trailing_floor()
        steps = [after - before for before, after in pairwise(self.nonblank_indexes)]
        is_double_spaced = 2 * steps.count(2) > len(steps) + 1
        self.line_spacing = 2 if is_double_spaced else 1
        if padded and not self.has_fields:
            self.core_indexes = padded
        else:
            self.core_indexes = self._trim_outlier_lines(self._find_lines_of_commonest_length())
        sample = [self.texts[index] for index in sample_evenly(self.core_indexes)]
        self.row_length = len(sample[0])
        span = self.texts[self.core_indexes[0] : self.core_indexes[-1] + 1]
        self.indent = measure_common_indent(sample_evenly(span))
        self.width = self.row_length - self.indent
        counts = Counter("".join(text[self.indent :][:SAMPLE_LINE_LENGTH] for text in sample))
        self.has_spaces = " " in counts
        self.is_padded = bool(padded) and (self.has_spaces or not self.has_fields)
        implied_symbols = "01" if "0" in counts else BLANK_SYMBOLS.strip() + "#█"
        self.known_symbols = {*counts, *MARKER_SYMBOLS, *implied_symbols}
        terrain = [item for item, _ in counts.most_common() if item not in MARKER_SYMBOLS + " "]
        self.terrain_symbols = "".join(terrain[:2])

    def _restore_trailing_floor(self) -> list[int]:
        """If the floor is blank and pads the rows to one length, keep it and list those rows."""
        texts = self.untrimmed_texts
        if self.has_fields:
            has_blanks = any(" " in text for text in sample_evenly(texts))
        else:
            has_blanks = any(line.text.endswith(" ") for line in self.lines)
        if not has_blanks:
            return []
        indexes = [index for index in self.nonblank_indexes if not self.is_prose_line(index)]
        if not self.has_fields:
            indexes = [index for index in indexes if not is_numeric_line(texts[index])]
        length = len(texts[indexes[len(indexes) // 2]]) if indexes else 0
        padded = [index for index in indexes if len(texts[index]) == length]
        if not padded or not (self.has_fields or self._is_padded_drawing(padded, indexes)):
            return []
        length = max(len(self.texts[index]) for index in padded)
        for index in padded:
            self.texts[index] = texts[index][:length]
        return padded

    def _is_padded_drawing(self, padded: list[int], candidates: list[int]) -> bool:
        """Return whether `padded` has one wall symbol, which the other `candidates` lack."""
        texts = self.untrimmed_texts
        blank = " " * len(texts[padded[0]])  # a row of floor, which may lie at either end
        start = padded[0] - (texts[: padded[0]][-1:] == [blank])
        stop = padded[-1] + 1 + (texts[padded[-1] + 1 :][:1] == [blank])
        walls = set("".join(sample_evenly(texts[start:stop]))) - {*MARKER_SYMBOLS, " "}
        others = "".join(texts[index] for index in {*candidates} - {*padded})
        has_padding = any(line.text.endswith(" ") for line in self.lines[start:stop])
        return has_padding and len(walls) <= 1 < stop - start and walls.isdisjoint(others)

    def _find_lines_of_commonest_length(self) -> list[int]:
        texts = self.texts
        indexes_by_length: dict[int, list[int]] = {}
        for length, group in groupby(self.nonblank_indexes, lambda index: len(texts[index])):
            is_long = length > MAX_FEW_NUMBERS_LENGTH
            run = [i for i in group if is_long or not re.fullmatch(FEW_NUMBERS_PATTERN, texts[i])]
            is_rectangle = len(run) > 2
            indexes_by_length.setdefault(length, []).extend(
                index
                for index in run
                if (is_rectangle and " " not in texts[index].strip())
                or not self.is_prose_line(index)
            )

        def compute_weight(index: int) -> int:
            # The underline of a title must not outweigh a small maze.
            text = texts[index].strip()
            is_rule = self.is_one_repeated_symbol(index) and text[0] not in NON_WALL_SYMBOLS
            return 1 if is_rule else len(text)

        groups = indexes_by_length.values()
        core = max(groups, key=lambda group: sum(map(compute_weight, group)), default=[])
        if not core:
            raise MazeError(NO_MAZE_MESSAGE)
        return core

    def _trim_outlier_lines(self, core: list[int]) -> list[int]:
        """Remove titles and footers that are as long as a row, but share few of its symbols."""
        sample = (self.texts[index][:SAMPLE_LINE_LENGTH] for index in sample_evenly(core))
        counts = Counter(symbol for text in sample for symbol in set(text))

        def is_row(index: int) -> bool:
            text = self.texts[index].replace(" ", "")[:SAMPLE_LINE_LENGTH]
            unshared = [symbol for symbol in text if counts[symbol] < 2]
            if not self.is_prose_line(index):
                unshared = [symbol for symbol in unshared if symbol not in MARKER_SYMBOLS]
            return 2 * len(unshared) < len(text) or set(unshared) <= set(COMMON_SYMBOLS)

        if len(core) > 2 and not is_row(core[len(core) // 2]):
            return core  # its symbols are too varied to compare
        first = next(filter(is_row, core), core[-1])
        last = next(filter(is_row, reversed(core)), core[-1])
        return [index for index in core if first <= index <= last]

    def is_prose_line(self, index: int) -> bool:
        return is_prose(self.lines[index].text)

    def has_grid_row_length(self, index: int) -> bool:
        """Return whether the line is as long as a row, with or without trailing blank fields."""
        untrimmed = self.untrimmed_texts[index] if self.has_fields else ""
        return self.row_length in (len(self.texts[index]), len(untrimmed))

    def is_one_repeated_symbol(self, index: int) -> bool:
        text = self.texts[index].strip()
        return text.count(text[0]) == len(text)

    def is_wall_row(self, index: int, min_length: int = 0) -> bool:
        """Return whether the line may be an outer wall, beyond which nothing affects a path."""
        row = self.texts[index][self.indent :] or " "
        min_count = max(MIN_WALL_ROW_FRACTION * max(len(row), min_length), 3)
        return row[0] not in NON_WALL_SYMBOLS and row.count(row[0]) >= min_count

    def has_outer_wall(self, indexes: list[int]) -> bool:
        length = self.row_length
        rows = [self.texts[index].ljust(length)[self.indent : length] for index in indexes]
        return rows[0][0] not in NON_WALL_SYMBOLS and has_wall_border(rows, rows[0][0])

    def compute_known_symbol_fraction(self, text: str) -> float:
        """Return the fraction of `text` that is row symbols. Spaces that are floor do not count."""
        text = text.replace(" ", "") if self.has_spaces else text
        return sum(map(text.count, self.known_symbols & set(text))) / max(1, len(text))

    def has_common_row_symbol(self, text: str) -> bool:
        return any(symbol in text for symbol in self.terrain_symbols)
