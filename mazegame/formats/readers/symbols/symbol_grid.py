"""A rectangular grid of symbols, before any of them has a role."""

from codecs import charmap_build, charmap_encode
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from mazegame.formats.readers.source_lines import SourceLine
from mazegame.model.errors import MazeError
from mazegame.model.grid.layers import split_rows
from mazegame.model.grid.maze import Cell

MAX_SYMBOLS = 250
REPLACEMENT_CHARACTER = "\ufffd"  # what an undecodable byte becomes


class SymbolGrid:
    """Each byte of `codes` indexes `symbol_names`. `symbol_counts` has the commonest first."""

    def __init__(
        self,
        codes: bytes,
        width: int,
        symbol_names: Sequence[str],
        describe_location: Callable[[int, int], str],
    ) -> None:
        self.codes = codes
        self.width = width
        self.height = len(codes) // width
        self.symbol_names = symbol_names
        self._describe_location = describe_location
        counts = {
            name: codes.count(code) for code, name in enumerate(symbol_names) if code in codes
        }
        self.symbol_counts = dict(sorted(counts.items(), key=lambda item: -item[1]))

    @property
    def has_long_symbols(self) -> bool:
        return any(len(symbol) > 1 for symbol in self.symbol_counts)

    def with_resampled_columns(self, codes: bytes, width: int, stride: int) -> SymbolGrid:
        """Return a grid with the same symbols, whose column x is column `stride * x` of this."""
        return SymbolGrid(
            codes, width, self.symbol_names, lambda y, x: self._describe_location(y, stride * x)
        )

    def get_symbol(self, cell: Cell) -> str:
        return self.symbol_names[self.codes[cell]]

    def find_first_cell(self, symbol: str) -> Cell:
        return self.codes.index(self.symbol_names.index(symbol))

    def describe_first_location(self, symbol: str) -> str:
        """Describe where `symbol` first occurs in the source, such as "line 2, position 4"."""
        return self._describe_location(*divmod(self.find_first_cell(symbol), self.width))

    def describe_unknown_symbol(self, first: str, *others: str) -> str:
        location = self.describe_first_location(first)
        suffix = f" (also unknown: {quote_symbols(others, ', ')})" if others else ""
        return f"{location} has the unknown symbol {quote_symbols([first])}{suffix}"

    def translate_symbols(self, value_by_symbol: Mapping[str, int], default: int = 0) -> bytes:
        table = bytes(value_by_symbol.get(name, default) for name in self.symbol_names)
        return self.codes.translate(table.ljust(256, b"\0"))

    def translate_to_rows(self, byte_by_symbol: Mapping[str, int], default: int = 0) -> list[bytes]:
        layer = self.translate_symbols(byte_by_symbol, default)
        return list(map(bytes, split_rows(layer, self.width)))

    def create_mask(self, symbols: Collection[str]) -> bytes:
        return self.translate_symbols(dict.fromkeys(symbols, 1))

    def compute_fraction(self, symbols: Iterable[str]) -> float:
        """Return the fraction of tiles that hold any of `symbols`."""
        return sum(self.symbol_counts.get(symbol, 0) for symbol in symbols) / len(self.codes)


def build_symbol_grid(
    rows: Sequence[SourceLine],
    indent: int = 0,
    name_by_placeholder: Mapping[str, str] | None = None,
) -> SymbolGrid:
    """Pad `rows` with spaces to a rectangle. `indent` is the number of columns already removed."""
    width = max(len(row.text) for row in rows)
    alphabet = "\0 "
    codec = _build_charmap_encoding_table(alphabet)  # one C call per row, unlike str.translate
    encoded_rows = []
    for row in rows:
        if REPLACEMENT_CHARACTER in row.text:
            raise MazeError(f"{row.location} is not UTF-8 text: save the file as UTF-8")
        try:
            encoded_rows.append(charmap_encode(row.text.ljust(width), "strict", codec)[0])
        except UnicodeEncodeError:
            alphabet += "".join(sorted(set(row.text) - set(alphabet)))
            codec = _build_charmap_encoding_table(alphabet)
            encoded_rows.append(charmap_encode(row.text.ljust(width), "strict", codec)[0])

    def describe_location(y: int, x: int) -> str:
        if rows[y].array_row is None:
            return f"{rows[y].location}, position {indent + x + 1}"
        return f"column {x} in {rows[y].location}"

    names = [(name_by_placeholder or {}).get(symbol, symbol) for symbol in alphabet]
    return SymbolGrid(b"".join(encoded_rows), width, names, describe_location)


def _build_charmap_encoding_table(alphabet: str) -> dict[int, int]:
    if len(alphabet) > MAX_SYMBOLS:
        raise MazeError(f"no maze found: it has over {MAX_SYMBOLS} different symbols")
    return charmap_build(alphabet.ljust(256, "\ufffe"))  # type: ignore[return-value]


def quote_symbols(symbols: Iterable[str], separator: str = " and ") -> str:
    return separator.join("space" if symbol == " " else repr(symbol) for symbol in symbols)
