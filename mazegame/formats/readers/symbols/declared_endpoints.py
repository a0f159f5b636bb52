"""Interpretation of the number pairs beside a grid as its size and its endpoints."""

from itertools import product

from mazegame.formats.readers.parse_options import AmbiguityReason, EndpointSource, ParseOptions
from mazegame.formats.readers.symbols.endpoints import ParsedGrid, Readings, list_drawn_readings
from mazegame.formats.readers.symbols.metadata import Axes, Context, CoordinatePair, Metadata
from mazegame.model.errors import MazeError

type PairByEndpoint = dict[str, CoordinatePair]  # keyed by "start" and "target"


def list_declared_readings(grid: ParsedGrid, metadata: Metadata, options: ParseOptions) -> Readings:
    """Take each endpoint from `options`, or else from `metadata`, or else from the drawing."""
    selector = PairSelector(grid, metadata)
    pairs, reason = selector.select_endpoint_pairs()
    pairs = {name: pair for name, pair in pairs.items() if getattr(options, name) is None}
    grid = grid.with_endpoint_options(options)
    if not pairs:
        drawn, drawn_reason = list_drawn_readings(grid)
        return drawn, drawn_reason or ("" if options.has_both_endpoints else reason)
    line = f"line {next(iter(pairs.values())).line_number}"
    grids = _place_pairs_per_convention(grid, pairs, is_width_first=selector.is_width_first)
    gaps = {cell for gap in grid.find_border_gaps() for cell in gap}
    in_gaps = {name: item for name, item in grids.items() if gaps >= {*item.starts, *item.targets}}
    grids = in_gaps if len(in_gaps) == 1 and selector.gap_count == 2 else grids
    results = []
    for convention, placed_grid in grids.items():
        [result, *_], placed_reason = list_drawn_readings(placed_grid)
        if result.has_guessed_endpoint:
            placed_reason = f"{line} gives only one end"
        else:
            result = result._replace(endpoint_source=EndpointSource.COORDINATES)
        results.append(result._replace(coordinate_description=f"{line}: {convention}"))
        reason = reason or placed_reason
    if len(results) > 1:
        return results, f"the ends in {line} fit as {' or as '.join(grids)}"
    if results and not reason:
        return results, ""
    drawn, _ = list_drawn_readings(grid)
    if results and results[0].maze == drawn[0].maze:  # the pairs only repeat the drawing
        if not results[0].has_guessed_endpoint:
            return results, ""
        if drawn[0].endpoint_source is EndpointSource.MARKER_AND_CORNER:
            return drawn[:1], ""
    try:
        for name, pair in pairs.items():
            grid.maze.require_floor_cell(pair.position, f"line {pair.line_number}: the {name}")
    except MazeError as error:
        reason = reason or str(error)
    return results + drawn, reason or f"{line} gives an end that is off its marker"


class PairSelector:
    """Tells the endpoints from the size among the pairs. Raises MazeError for a wrong size."""

    def __init__(self, grid: ParsedGrid, metadata: Metadata) -> None:
        self.grid = grid
        self.metadata = metadata
        height, width = grid.maze.height, grid.maze.width
        # A size may count cells, tiles or characters. The maze's own is first.
        self.sizes = [(height, width), grid.drawn_size or (height, width)]
        if not grid.maze.is_tiled:
            self.sizes.append((2 * height + 1, 2 * width + 1))
        elif height % 2 and width % 2:
            self.sizes.append((height // 2, width // 2))
        self.gap_count = len(grid.find_border_gaps())
        self.marked_count = bool(grid.starts) + bool(grid.targets) or self.gap_count == 1
        self.bare_pairs = metadata.list_pairs(Context.NUMBERS)
        self.size = self._pop_size(self.bare_pairs)
        self.is_width_first = self.size is not None and self.size.position not in self.sizes
        self._validate_bare_pairs()

    def _is_size(self, pair: CoordinatePair, *, is_exact: bool = False) -> bool:
        sizes = self.sizes[:1] if is_exact else self.sizes
        return pair.position in sizes or pair.position[::-1] in sizes

    def _may_be_cell(self, pair: CoordinatePair) -> bool:
        return max(pair.position) <= max(self.sizes[0])

    def _pop_size(self, pairs: list[CoordinatePair]) -> CoordinatePair | None:
        """Remove and return the size, which is the first of `pairs` or the last of three."""
        # Of two pairs, the first may be the start unless it is exactly the maze's size.
        if pairs and self._is_size(pairs[0], is_exact=len(pairs) == 2):
            return pairs.pop(0)
        return pairs.pop() if len(pairs) == 3 and self._is_size(pairs[-1]) else None

    def _validate_bare_pairs(self) -> None:
        """Reject an odd pair that is neither the size nor a missing endpoint, if it matters."""
        pairs = self.bare_pairs
        if self.size or len(pairs) not in (1, 3):
            return
        if len(pairs) == 1:
            may_be_cell = self._may_be_cell(pairs[0])
            if may_be_cell and self.marked_count == 1:
                return
            # A wrong size is harmless if the outer wall shows that the grid is not truncated.
            has_endpoints = self.marked_count == 2 or (self.gap_count == 2 and not may_be_cell)
            is_whole = self.grid.maze.has_outer_wall and self.gap_count <= 2 and has_endpoints
            height, width = self.sizes[0]
            if is_whole or pairs[0].position == (1, height) == (1, width):  # one square maze
                pairs.clear()
                return
        raise MazeError(
            f"line {pairs[0].line_number} gives the size {' '.join(map(str, pairs[0].position))},"
            f" but the grid is {self.grid.maze.size_label}"
        )

    def select_endpoint_pairs(self) -> tuple[PairByEndpoint, AmbiguityReason]:
        labeled: PairByEndpoint = {}
        for pair in self.metadata.list_pairs(Context.START, Context.TARGET):
            name = pair.context.name.lower()
            if labeled.setdefault(name, pair).position != pair.position:
                return {}, f"line {pair.line_number} gives a second {name}"
        bare = self.bare_pairs
        is_sentinel = [pair.position for pair in bare] == [(0, 0)]  # ends a contest's input
        if len(labeled) == 2 or (
            self.marked_count == 2 and (is_sentinel or len(bare) not in (1, 2))
        ):
            return labeled, ""
        embedded = self.metadata.list_pairs(Context.CAPTION, Context.TEXT)
        embedded = list(filter(self._may_be_cell, embedded))
        size = self._pop_size(embedded.copy())
        pairs = bare + [pair for pair in embedded if not size or pair.position != size.position]
        line_numbers = [*(pair.line_number for pair in pairs), *self.metadata.unparsed_line_numbers]
        reason = f"line {line_numbers[0]} may give an end" if line_numbers else ""
        if labeled or len(pairs) not in (1, 2):
            return labeled, reason
        if len(pairs) == 1:
            is_certain = bool(self.size and bare and (self.marked_count or self.gap_count == 2))
        else:
            are_alike = pairs[0].context is pairs[1].context is not Context.TEXT
            is_certain = are_alike and not self._is_size(pairs[0])
        return dict(zip(("start", "target"), pairs, strict=False)), "" if is_certain else reason


def _place_pairs_per_convention(
    grid: ParsedGrid, pairs: PairByEndpoint, *, is_width_first: bool
) -> dict[str, ParsedGrid]:
    """Return `grid` marked with `pairs`, for each convention that fits and gives other cells."""
    first = next(iter(pairs.values()))
    fits = {
        (is_swapped, base): placed
        for is_swapped, base in product((False, True), (0, 1))
        if (placed := _place_pairs(grid, pairs, base, is_swapped=is_swapped))
    }
    direct_bases = [base for is_swapped, base in fits if not is_swapped]
    if first.axes is Axes.ROW_COLUMN or (first.axes is Axes.XY and direct_bases):
        swapped_bases = []
    elif is_width_first or not direct_bases:
        swapped_bases = [0, 1]
    else:  # counting from 1 may fit by chance, where x and y from 0 were meant
        swapped_bases = [] if 0 in direct_bases else [0]
    conventions = [
        (swapped, base) for swapped, base in fits if not swapped or base in swapped_bases
    ]
    if first.is_zero_based:
        conventions = [(swapped, base) for swapped, base in conventions if not base] or conventions
    grids: dict[str, ParsedGrid] = {}
    for is_swapped, base in conventions:
        if fits[is_swapped, base] not in grids.values():
            order = "x and y" if is_swapped != (first.axes is Axes.XY) else "row and column"
            grids[f"{order} from {base}"] = fits[is_swapped, base]
    return grids


def _place_pairs(
    grid: ParsedGrid, pairs: PairByEndpoint, base: int, *, is_swapped: bool
) -> ParsedGrid | None:
    """Return `grid` marked with `pairs`, if each is on floor, and on a marker if it has one."""
    markers = {"start": grid.starts, "target": grid.targets}
    for name, pair in pairs.items():
        row, column = pair.position[::-1] if is_swapped else pair.position
        try:
            cell = grid.maze.require_floor_cell((row - base, column - base), name)
        except MazeError:
            return None
        if markers[name] and cell not in (*grid.starts, *grid.targets):
            return None
        markers[name] = [cell]
    return grid._replace(starts=markers["start"], targets=markers["target"])
