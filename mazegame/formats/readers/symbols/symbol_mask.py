"""The geometry of one symbol in a grid: its border, thickness and connected components."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import Any

from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.model.grid.components import DisjointSets, find_components
from mazegame.model.grid.layers import Layer, and_layers, layer_to_int, shift_layer, split_rows
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell

BORDER_SIDES = UP, DOWN, LEFT, RIGHT  # in the order of `slice_borders`
MIN_BORDER_FRACTION_WITH_TWO_GAPS = 0.6  # the gaps may be wide
MIN_BORDER_FRACTION = 0.9
MAX_THIN_SQUARE_FRACTION = 0.1  # of tiles that are the corner of a filled 2x2 square
MIN_INNER_BORDER_FRACTION = 0.3
MOSTLY_CONNECTED_RATIO = 0.75  # of tiles that are in the largest component
NEARLY_CONNECTED_RATIO = 0.9


def slice_borders[Items: (bytes, bytearray, range)](items: Items, width: int) -> list[Items]:
    """Return the top row, bottom row, left column and right column of a flat grid."""
    return [items[:width], items[-width:], items[::width], items[width - 1 :: width]]


def count_border_gaps(rows: Sequence[Sequence[Any]], wall: object) -> int | None:
    """Count the gaps in the outer wall of `rows`; return None if `wall` does not form one."""
    if len(rows) < 3 or len(rows[0]) < 3:
        return None
    sides = [rows[0], rows[-1], *([row[x] for row in rows] for x in (0, -1))]
    if any((side[0], side[-1]) != (wall, wall) for side in sides):
        return None
    border = [tile == wall for side in sides for tile in side]
    gap_count = sum(not is_wall for is_wall, _ in groupby(border))
    min_fraction = MIN_BORDER_FRACTION_WITH_TWO_GAPS if gap_count <= 2 else MIN_BORDER_FRACTION
    return gap_count if sum(border) >= min_fraction * len(border) else None


def has_wall_border(rows: Sequence[Sequence[Any]], wall: object) -> bool:
    return count_border_gaps(rows, wall) is not None


class SymbolMask:
    """The tiles that would be open if `symbol` were the floor, with `markers` standing on it."""

    def __init__(
        self,
        grid: SymbolGrid,
        symbol: str,
        markers: Sequence[str] = (),
        declared_cells: Sequence[Cell] = (),
    ) -> None:
        self.grid = grid
        self.symbol = symbol
        self.markers = markers
        self.declared_cells = declared_cells
        self.fraction = grid.compute_fraction([symbol])

    @cached_property
    def mask(self) -> bytes:
        return self.grid.create_mask([self.symbol, *self.markers])

    @cached_property
    def rows(self) -> list[Layer]:
        return split_rows(self.mask, self.grid.width)

    @cached_property
    def border_gap_count(self) -> int | None:
        """The number of gaps in the outer wall that the symbol forms, or None if it forms none."""
        grid = self.grid
        code = grid.symbol_names.index(self.symbol)
        return count_border_gaps(split_rows(grid.codes, grid.width), code)

    @property
    def forms_outer_wall_with_corners(self) -> bool:
        return self.border_gap_count is not None

    @property
    def border_lines(self) -> list[bytes]:
        return slice_borders(self.mask, self.grid.width)

    @property
    def border_tile_count(self) -> int:
        return b"".join(self.border_lines).count(1)

    @property
    def forms_outer_wall(self) -> bool:
        """Whether it is a border, or would be one but for two gaps at the corners."""
        corners = 0, self.grid.width - 1, -self.grid.width, -1
        if all(self.grid.get_symbol(cell) == self.symbol for cell in corners):
            return self.forms_outer_wall_with_corners
        top, bottom, left, right = self.border_lines
        border = b"".join([top, right, bottom[::-1], left[::-1]])
        gap_count = (border + border[:1]).count(b"\1\0")
        return gap_count <= 2 and border.count(1) >= MIN_BORDER_FRACTION * len(border)

    @property
    def has_unmarked_border_gap(self) -> bool:
        return any(0 in side for side in self.border_lines)

    @property
    def is_along_inner_border(self) -> bool:
        """Whether it runs along all four sides, one tile inside the border."""
        width = self.grid.width
        sides = self.rows[1], self.rows[-2], self.mask[1::width], self.mask[width - 2 :: width]
        return all(side.count(1) >= MIN_INNER_BORDER_FRACTION * (len(side) - 2) for side in sides)

    def contains_cells(self, cells: Sequence[Cell]) -> bool:
        return bool(cells) and all(self.mask[cell] for cell in cells)

    @property
    def endpoints_or_corners(self) -> list[Cell]:
        """The declared or marked cells, completed with the first and last corners."""
        cells = list(self.declared_cells or map(self.grid.find_first_cell, self.markers))
        corners = [0, len(self.mask) - 1]
        if len(cells) == 1:
            distance_from_first = sum(divmod(cells[0], self.grid.width))
            cells.append(corners[2 * distance_from_first <= self.grid.width + self.grid.height - 2])
        return cells or corners

    @property
    def contains_endpoints(self) -> bool:
        return self.contains_cells(self.endpoints_or_corners)

    @property
    def connects_endpoints(self) -> bool:
        if not self.contains_cells(cells := self.endpoints_or_corners):
            return False
        runs, components = self._components
        indexes = (bisect(runs, cell, key=lambda run: run.start) - 1 for cell in cells)
        return len(set(map(components.find_root, indexes))) == 1

    @cached_property
    def _pair_and_square_counts(self) -> tuple[int, int]:
        """The numbers of adjacent pairs of tiles, and of filled 2x2 squares."""
        mask = layer_to_int(b"\0".join(self.rows))  # the separator keeps rows from joining
        vertical_pairs = mask & mask >> 8 * (self.grid.width + 1)
        pair_count = vertical_pairs.bit_count() + (mask & mask >> 8).bit_count()
        return pair_count, (vertical_pairs & vertical_pairs >> 8).bit_count()

    @property
    def is_thin(self) -> bool:
        """Whether it seldom fills a 2x2 square: true of a maze's walls, false of an open field."""
        return self._pair_and_square_counts[1] <= MAX_THIN_SQUARE_FRACTION * self.mask.count(1)

    @property
    def euler_number(self) -> int:
        """Its components minus its holes, which is lower for a floor than for the walls in it."""
        pair_count, square_count = self._pair_and_square_counts
        return self.mask.count(1) - pair_count + square_count

    def is_simple_path(self, endpoints: Sequence[Cell]) -> bool:
        """Return whether it is one unbranched line that ends at `endpoints`."""
        if not self.is_thin or not self.is_connected:
            return False
        width = self.grid.width + 1  # a separator column keeps adjacent rows from joining
        mask = b"\0".join(self.rows)
        edges = [and_layers(mask, shift_layer(mask, offset)) for offset in (1, -1, width, -width)]
        degrees = map(sum, zip(*edges, strict=True))
        irregular = (index for index, degree in enumerate(degrees) if degree not in (0, 2))
        return [index - index // width for index in islice(irregular, 3)] == sorted(endpoints)

    @property
    def component_count(self) -> int:
        return self._components[1].count

    @property
    def is_connected(self) -> bool:
        return self.component_count == 1

    @cached_property
    def largest_component_ratio(self) -> float:
        runs, components = self._components
        sizes: Counter[int] = Counter()
        for index, run in enumerate(runs):
            sizes[components.find_root(index)] += len(run)
        return max(sizes.values(), default=0) / max(1, sizes.total())

    @property
    def is_split_between_endpoints(self) -> bool:
        """Whether it holds the endpoints in two components, as a floor with no route does."""
        return self.component_count == 2 and self.contains_endpoints

    @property
    def is_mostly_connected(self) -> bool:
        return self.largest_component_ratio > MOSTLY_CONNECTED_RATIO

    @property
    def is_nearly_connected(self) -> bool:
        return self.largest_component_ratio >= NEARLY_CONNECTED_RATIO

    @property
    def is_scattered(self) -> bool:
        return self.component_count > 2 and self.largest_component_ratio < MOSTLY_CONNECTED_RATIO

    @cached_property
    def _components(self) -> tuple[list[range], DisjointSets]:
        return find_components(self.mask, self.grid.width)
