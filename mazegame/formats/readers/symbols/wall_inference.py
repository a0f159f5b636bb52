"""Inference of which of two symbols is the wall, by comparing the two mazes that they give.

A conventional wall stands unless there is evidence against it. Any other wall must pass
`is_wall_certain`, or the user is asked. The size thresholds rule out chance.
"""

from collections.abc import Sequence

from mazegame.formats.readers.parse_options import AmbiguityReason
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, quote_symbols
from mazegame.formats.readers.symbols.symbol_mask import SymbolMask, count_border_gaps
from mazegame.model.grid.maze import Cell

CONVENTIONAL_WALL_SYMBOLS = ("#", "█", "⬛", "🧱", "X", "x", "1", "wall", "dark")
WEAK_WALL_SYMBOLS = ("1", "dark")  # almost as often the floor
MAX_CONNECTIVITY_TILES = 4_200_000  # labeling their components takes about a second
MIN_SIGNIFICANT_TILES = 25  # in fewer, either symbol may join the endpoints by chance
MIN_TILES_TO_OVERRIDE = 40  # in fewer, dense obstacles may even be connected by chance
MAX_CHANCE_TILES = 150  # in more, walls hardly ever look like a floor by chance
MIN_SIGNIFICANT_SIDE = 7  # in a smaller field, one obstacle looks like a maze's floor

# Fractions of all tiles.
NEGLIGIBLE_FRACTION = 0.1
SPARSE_FRACTION = 0.35  # a maze's walls and its floor both exceed it
MAJORITY_FRACTION = 0.5
DOMINANT_FRACTION = 0.6
# Fractions of the floor that are in its largest component.
MIN_RATIO_INSIDE_OUTER_WALL = 0.25
MIN_RATIO_OF_FIELD = 0.85


def infer_wall_symbol(
    grid: SymbolGrid,
    pair: Sequence[str],
    markers: Sequence[str],
    declared_cells: Sequence[Cell],
    *,
    is_floor_blank: bool = False,
) -> tuple[str, AmbiguityReason]:
    """Return the likelier wall in `pair`, and any ambiguity. A blank floor is second in `pair`."""
    conventional = next((symbol for symbol in CONVENTIONAL_WALL_SYMBOLS if symbol in pair), None)
    conventional = pair[0] if is_floor_blank else conventional
    symbols = sorted(pair, key=lambda symbol: symbol != conventional)
    wall, floor = (SymbolMask(grid, symbol, markers, declared_cells) for symbol in symbols)
    if conventional is None:
        readings = (floor, wall), (wall, floor)
        for masks in readings:
            if _is_open_field(*masks) or is_wall_certain(*masks):
                return masks[0].symbol, ""
        likelier, _ = max(readings, key=lambda masks: _rank_reading(*masks))
        return likelier.symbol, f"either {quote_symbols(pair, ' or ')} could be the wall"
    if is_floor_blank:  # which is never certainly the wall
        evidence = _describe_connectivity_evidence(wall, floor)
        is_inverted = evidence and not _resembles_unsolvable_maze(wall, floor)
        return (floor if is_inverted else wall).symbol, evidence
    if len(grid.codes) > MAX_CONNECTIVITY_TILES:
        if floor.forms_outer_wall_with_corners and floor.is_thin:
            return floor.symbol, f"{floor.symbol} forms the outer ring"
        return wall.symbol, ""
    if (
        floor.forms_outer_wall_with_corners
        and _may_be_outer_wall_in_margin(wall)
        and not is_wall_certain(floor, wall)
    ):
        return wall.symbol, f"the ring of {floor.symbol} may be a wall or a margin"
    evidence = _describe_outer_wall_evidence(floor, wall)
    if not evidence:
        evidence = _describe_connectivity_evidence(wall, floor)
        if evidence and _resembles_unsolvable_maze(wall, floor):
            return wall.symbol, evidence
    # A 1 is almost as often the floor, and a plot may show the 1s as light on a dark field.
    is_dark_field = wall.symbol == "dark" and wall.fraction > MAJORITY_FRACTION
    if wall.symbol == "1" or (is_dark_field and not wall.forms_outer_wall_with_corners):
        evidence = evidence or _describe_evidence_ones_are_floor(wall, floor)
    if not evidence:
        return wall.symbol, ""
    reason = f"{floor.symbol} seems to be the wall, since {evidence}"
    return floor.symbol, "" if is_wall_certain(floor, wall) else reason


def has_min_side_for_wall_inference(grid: SymbolGrid) -> bool:
    return min(grid.width, grid.height) >= MIN_SIGNIFICANT_SIDE


def is_wall_certain(wall: SymbolMask, floor: SymbolMask) -> bool:
    """Return whether these roles give a maze beyond chance, and the opposite roles do not."""
    tile_count = len(wall.mask)
    is_inverted = floor.symbol in CONVENTIONAL_WALL_SYMBOLS
    if not wall.forms_outer_wall_with_corners:
        if (
            floor.forms_outer_wall_with_corners
            or tile_count < MIN_SIGNIFICANT_TILES
            or not floor.connects_endpoints
        ):
            return False
        if len(floor.markers) < 2 and floor.is_simple_path(floor.endpoints_or_corners):
            return True
        if not floor.markers:
            has_evidence = bool(floor.declared_cells) or floor.symbol == "1"
            return has_evidence and floor.is_nearly_connected
        is_plausible = is_inverted or floor.fraction > wall.fraction or not wall.connects_endpoints
        is_maze = (is_plausible and wall.component_count > 2) or wall.forms_outer_wall
        may_be_chance = tile_count < MIN_TILES_TO_OVERRIDE and (
            is_inverted or wall.connects_endpoints
        )
        return is_maze and floor.is_connected and not may_be_chance
    is_enclosed = _spans_grid_interior(floor) and not _may_be_outer_wall_in_margin(floor)
    if not wall.has_unmarked_border_gap:
        is_room = wall.is_thin and floor.is_connected
        is_solved = bool(floor.markers) and floor.connects_endpoints
        is_bare = not _spans_grid_interior(floor) and not is_inverted
        return is_enclosed or (is_bare and (is_room or is_solved))
    # The gaps must be the endpoints. A small maze with no outer wall often has two by chance.
    endpoint_count = len(wall.markers) + (count_border_gaps(wall.rows, 1) or 0)
    if endpoint_count != 2 or (is_inverted and tile_count <= MIN_SIGNIFICANT_SIDE**2):
        return False
    # A coordinate of 0 shows that the declared cells do not count from 1.
    if any(0 in divmod(cell, wall.grid.width) for cell in floor.declared_cells):
        return floor.connects_endpoints
    return is_enclosed and floor.is_connected


def _spans_grid_interior(floor: SymbolMask) -> bool:
    """Return whether `floor` spreads to all sides of the border, as passages and no obstacle do."""
    return (
        has_min_side_for_wall_inference(floor.grid)
        and floor.is_along_inner_border
        and floor.largest_component_ratio > MIN_RATIO_INSIDE_OUTER_WALL
    )


def _may_be_outer_wall_in_margin(inside: SymbolMask) -> bool:
    if not has_min_side_for_wall_inference(inside.grid) or not inside.is_thin:
        return False
    # A passage may also run all round, but unlike a wall it stays connected across two gaps.
    gap_count = count_border_gaps([row[1:-1] for row in inside.rows[1:-1]], 1)
    return gap_count is not None and (gap_count < 2 or not inside.is_connected)


def _is_open_field(wall: SymbolMask, floor: SymbolMask) -> bool:
    """Return whether `wall` is certainly obstacles, scattered on a connected `floor`."""
    if len(wall.mask) < MIN_SIGNIFICANT_TILES or wall.fraction >= floor.fraction:
        return False
    if floor.forms_outer_wall_with_corners:  # it may be the wall, unless it fills nearly every tile
        return wall.fraction < NEGLIGIBLE_FRACTION and len(floor.markers) > 1
    min_ratio = MIN_RATIO_OF_FIELD if floor.fraction > DOMINANT_FRACTION else 1
    return floor.largest_component_ratio >= min_ratio and wall.is_scattered


def _rank_reading(wall: SymbolMask, floor: SymbolMask) -> tuple[float, ...]:
    """Return a sort key that is greater if these roles are likelier than the opposite ones."""
    if not wall.forms_outer_wall_with_corners:
        return 0, floor.connects_endpoints, floor.largest_component_ratio
    is_barrier = (
        floor.fraction < SPARSE_FRACTION and len(floor.markers) > 1 and not floor.connects_endpoints
    )
    is_field = (floor.is_scattered or is_barrier) and not wall.is_thin
    is_impassable = wall.border_gap_count and wall.is_connected and not wall.markers
    return (-1 if is_field or is_impassable else 1,)


def _describe_connectivity_evidence(wall: SymbolMask, floor: SymbolMask) -> str:
    """Describe why the conventional `wall` is connected as a floor is, or return ""."""
    if wall.symbol == "█":  # the blocks format's wall, even if a target is unreachable
        return ""
    if _does_only_wall_join_endpoints(wall, floor):
        return f"only the {wall.symbol} tiles join the ends"
    is_field = (
        MIN_TILES_TO_OVERRIDE <= len(wall.mask) <= MAX_CONNECTIVITY_TILES
        and wall.fraction > floor.fraction
        and not wall.forms_outer_wall_with_corners
        and wall.contains_endpoints
        and wall.is_mostly_connected
        and floor.is_scattered
        and not floor.connects_endpoints
    )
    return f"the {wall.symbol} tiles are joined and the others are scattered" if is_field else ""


def _does_only_wall_join_endpoints(wall: SymbolMask, floor: SymbolMask) -> bool:
    """Return whether only the conventional `wall` joins the endpoints, and not as walls do."""
    is_weak = wall.symbol in WEAK_WALL_SYMBOLS
    is_marked = len(wall.markers) > 1 or len(wall.declared_cells) > 1
    # In a narrow grid, the wall of a maze with no route often touches both endpoints.
    side = min(wall.grid.width, wall.grid.height)
    # In a small one, the walls may look like a floor in two components by chance.
    is_small = is_marked and side > 3 and len(wall.mask) <= MAX_CHANCE_TILES
    return (
        side >= (3 if is_weak else 4)
        and (is_marked or (wall.symbol == "1" and not wall.forms_outer_wall))
        and (wall.has_unmarked_border_gap or not wall.forms_outer_wall_with_corners)
        and (is_small or wall.euler_number <= floor.euler_number)  # spares most grids the labeling
        and wall.connects_endpoints
        and not floor.connects_endpoints
        and (
            not floor.is_split_between_endpoints
            or (is_small and (is_weak or _has_room_for_floor(wall, floor)))
        )
        # A barrier across an open field may touch both endpoints.
        and (
            is_weak
            or wall.symbol not in CONVENTIONAL_WALL_SYMBOLS
            or wall.fraction > SPARSE_FRACTION
            or wall.is_simple_path(wall.endpoints_or_corners)
        )
    )


def _resembles_unsolvable_maze(wall: SymbolMask, floor: SymbolMask) -> bool:
    """Return whether `wall` is still the likelier wall, although only it joins the endpoints."""
    is_blocked = floor.is_split_between_endpoints and _has_room_for_floor(wall, floor)
    return wall.forms_outer_wall_with_corners or is_blocked


def _has_room_for_floor(wall: SymbolMask, floor: SymbolMask) -> bool:
    return wall.fraction <= DOMINANT_FRACTION or floor.is_mostly_connected


def _describe_outer_wall_evidence(wall: SymbolMask, floor: SymbolMask) -> str:
    """Describe how `wall` encloses `floor`, or return "" if it does not."""
    if not wall.forms_outer_wall or (floor.fraction < SPARSE_FRACTION and floor.is_scattered):
        return ""
    ring = "it forms the outer ring"
    gap_count = wall.border_gap_count
    if gap_count is None:  # a corner is open, as if the passage of a bare maze ran all round
        is_maze = floor.is_connected and not floor.declared_cells and _spans_grid_interior(floor)
        return ring if is_maze else ""
    is_small_maze = floor.symbol in WEAK_WALL_SYMBOLS and floor.markers and floor.is_connected
    is_maze = _spans_grid_interior(floor) and (gap_count <= 2 or floor.is_mostly_connected)
    if is_maze or (is_small_maze and floor.is_along_inner_border):
        return ring
    is_enclosed = wall.component_count > max(1, gap_count)  # each gap cuts the border once
    is_barrier = floor.fraction > NEGLIGIBLE_FRACTION and (floor.is_connected or not floor.markers)
    return "a ring of it surrounds floor that it cannot reach" if is_enclosed and is_barrier else ""


def _describe_evidence_ones_are_floor(ones: SymbolMask, other: SymbolMask) -> str:
    """Describe why `ones` may be the floor and `other` the wall, or return "" if they may not."""
    grid = ones.grid
    scattered = "it is only scattered about"
    disconnected = f"the {ones.symbol} tiles are joined and it is not"
    is_cost_digit = other.symbol in set("23456789")
    if is_cost_digit and ones.fraction > DOMINANT_FRACTION and not other.is_connected:
        return scattered
    is_marked = bool(ones.markers or ones.declared_cells)
    if ones.forms_outer_wall_with_corners:
        is_large = has_min_side_for_wall_inference(grid)
        top, bottom, left, right = (0 in side for side in ones.border_lines)
        has_entrances = is_marked or (is_large and ((top and bottom) or (left and right)))
        if ones.border_gap_count and not has_entrances:
            if ones.is_connected and not other.is_connected:
                return disconnected
            if ones.border_gap_count == 1 and not is_large:
                return f"both corners are {ones.symbol}, and a wall of them would have only one gap"
        inner_tile_count = (grid.width - 2) * (grid.height - 2)
        is_sparse = grid.symbol_counts[other.symbol] < SPARSE_FRACTION * inner_tile_count
        return scattered if is_sparse and other.is_scattered else ""
    is_large = len(ones.mask) >= MIN_SIGNIFICANT_TILES
    if other.contains_cells(ones.declared_cells):
        return ""
    if ones.contains_cells(ones.declared_cells):
        return f"the ends are on {ones.symbol}"
    if not is_marked and ones.contains_endpoints:
        return f"both corners are {ones.symbol} and there is no outer wall"
    if not is_marked and ones.mask[0] and ones.is_connected:
        return f"the {ones.symbol} tiles are joined to the first corner, as a route is"
    if ones.fraction < SPARSE_FRACTION or not ones.is_nearly_connected or other.connects_endpoints:
        return ""
    # A wall that cuts a field in two is connected as well, but covers less of it.
    is_cut = other.component_count > (1 if ones.fraction >= other.fraction else 2)
    return disconnected if is_cut and (is_large or ones.connects_endpoints) else ""
