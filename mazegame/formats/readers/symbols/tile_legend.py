"""Inference of each symbol's role in a grid of tiles."""

from itertools import chain

from mazegame.formats.readers.parse_options import AmbiguityReason, ParseOptions
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.roles import (
    BLANK_SYMBOLS,
    COST_DIGITS,
    LETTER_BY_DIGIT_MARKER,
    MARKER_SYMBOLS,
    START_SYMBOLS,
    Role,
    RoleBySymbol,
    SymbolLegend,
    assign_cost_roles,
    assign_marker_roles,
    get_explicit_endpoint_roles,
    is_stroke,
    list_symbols_with_role,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.formats.readers.symbols.symbol_mask import SymbolMask, has_wall_border, slice_borders
from mazegame.formats.readers.symbols.wall_inference import (
    CONVENTIONAL_WALL_SYMBOLS,
    has_min_side_for_wall_inference,
    infer_wall_symbol,
    is_wall_certain,
)
from mazegame.model.errors import MazeError, Option

PACMAN_ROLES = {"%": Role.WALL, ".": Role.TARGET, "P": Role.START, "p": Role.START}
PACMAN_ROLES |= dict.fromkeys(" GgOo1234", Role.FLOOR)
BLANK_SYMBOL_SET = set(BLANK_SYMBOLS)  # unlike the string, it contains no symbol such as " ."
BINARY_SYMBOLS = {"0", "1"}
MATRIX_SYMBOLS = {*BINARY_SYMBOLS, *LETTER_BY_DIGIT_MARKER}
MIN_DRAWN_PATH_LENGTH = 5  # a shorter line may be anything
MIN_TERRAIN_TILES = 4
MIN_TERRAIN_FRACTION = 0.15  # a marker letter that is this common is wall or floor
MIN_COST_FRACTION = 0.65  # of tiles that are digits, in a matrix of costs
MAX_ZERO_FRACTION_OF_COSTS = 0.7  # 0 is the wall among costs, so more of it must be floor
MAX_BINARY_FRACTION_OF_COSTS = 0.25  # if both 0 and 1 exceed it, they are wall and floor


def infer_legend(grid: SymbolGrid, options: ParseOptions, metadata: Metadata) -> SymbolLegend:
    endpoints = get_explicit_endpoint_roles(options, grid)
    walls = _get_explicit_wall_roles(options, grid)
    for symbol in set(endpoints) & set(walls):
        raise MazeError(f"{symbol!r} cannot be both a wall and an end")
    if _is_pacman_layout(grid) and options.wall in (None, "%") and not options.costs:
        return _create_pacman_legend(grid, options, endpoints)
    path_symbols = _find_solution_path_symbols(grid)
    roles = dict.fromkeys(path_symbols, Role.FLOOR)
    roles |= (_get_cost_roles(grid) if options.costs else {}) | walls | endpoints
    unassigned = [symbol for symbol in grid.symbol_counts if symbol not in roles]
    markers = [symbol for symbol in unassigned if _is_conventional_endpoint_marker(symbol, grid)]
    roles |= {symbol: Role.FLOOR for symbol in unassigned if symbol in BLANK_SYMBOL_SET}
    nonblank = [symbol for symbol in unassigned if symbol not in markers and symbol not in roles]
    if options.wall is not None:
        roles |= dict.fromkeys(BINARY_SYMBOLS.intersection(nonblank), Role.FLOOR)
        return assign_marker_roles(grid, roles, options, markers)
    if options.costs:
        roles |= {symbol: Role.WALL for symbol in nonblank if symbol in CONVENTIONAL_WALL_SYMBOLS}
        return assign_marker_roles(grid, roles, options, markers)
    roles |= dict.fromkeys(_find_frame_symbols(grid, nonblank), Role.WALL)
    nonblank = [symbol for symbol in nonblank if symbol not in roles]
    on_floor = [*markers, *endpoints, *path_symbols]
    terrain, ambiguity = _infer_wall_and_floor_roles(grid, nonblank, on_floor, metadata)
    legend = assign_marker_roles(grid, roles | terrain, options, markers)
    is_uncertain = legend.ambiguity or legend.unknown_symbols
    if is_uncertain and not any(options) and (entrances := _find_entrance_symbols(grid, legend)):
        return infer_legend(grid, ParseOptions(start=entrances[0], target=entrances[1]), metadata)
    floors = list_symbols_with_role(legend.roles, Role.FLOOR)
    blanks = [symbol for symbol in floors if symbol in BLANK_SYMBOL_SET]
    if ambiguity:
        alternative = "".join(list_symbols_with_role(terrain, Role.FLOOR))
        legend = legend._replace(ambiguity=ambiguity, alternative_wall=alternative)
    elif len(terrain) == 2 and blanks:
        location = grid.describe_first_location(blanks[0])
        legend = legend._replace(ambiguity=f"{location} is blank, and may be wall or floor")
    zeros, ones = map(grid.compute_fraction, "01")
    if zeros > MAX_ZERO_FRACTION_OF_COSTS or min(zeros, ones) > MAX_BINARY_FRACTION_OF_COSTS:
        return legend
    is_uncertain = legend.ambiguity or legend.unknown_symbols
    if (is_uncertain and _resembles_cost_matrix(grid)) or _is_floorless_digit_grid(grid, floors):
        legend = infer_legend(grid, options._replace(costs=True), metadata)
        return legend._replace(ambiguity="its digits may be the costs of entering each tile")
    symbols = grid.symbol_counts.keys()
    return legend._replace(
        may_be_costs=symbols <= {"0", *COST_DIGITS} and not symbols <= MATRIX_SYMBOLS
    )


def _get_explicit_wall_roles(options: ParseOptions, grid: SymbolGrid) -> RoleBySymbol:
    """Parse `options.wall`: concatenated characters, or longer symbols separated by commas."""
    text = options.wall
    if text is None:
        return {}
    counts = grid.symbol_counts
    has_commas = grid.has_long_symbols and (text in counts or not text.isalpha())
    walls = [symbol for symbol in (text.split(",") if has_commas else text) if symbol in counts]
    terrain = [symbol for symbol in counts if symbol not in set(BLANK_SYMBOLS + MARKER_SYMBOLS)]
    is_matrix = text in BINARY_SYMBOLS and set(terrain) <= MATRIX_SYMBOLS
    if not walls and terrain and not is_matrix:  # an open field legitimately has no wall
        likely = next((wall for wall in CONVENTIONAL_WALL_SYMBOLS if wall in terrain), terrain[0])
        raise MazeError(t"it has no {text!r} for {Option('wall')}: did you mean {likely!r}?")
    return dict.fromkeys(walls, Role.WALL)


def _list_numeric_symbols(grid: SymbolGrid) -> list[str]:
    return [symbol for symbol in grid.symbol_counts if symbol.lstrip("-")[:1].isdecimal()]


def _get_cost_roles(grid: SymbolGrid) -> RoleBySymbol:
    numbers = _list_numeric_symbols(grid)
    if not numbers:
        raise MazeError(t"it has no digits for {Option('costs')}")
    for number in numbers:
        if len(number) > 1:
            location = grid.describe_first_location(number)
            raise MazeError(f"{location} has {number}, but a cost is from 1 to 9")
    return assign_cost_roles(numbers)


def _resembles_cost_matrix(grid: SymbolGrid) -> bool:
    numbers = _list_numeric_symbols(grid)
    has_recurring = any(grid.symbol_counts[number] > 2 for number in {*numbers} - BINARY_SYMBOLS)
    return (
        len(numbers) > (2 if has_recurring else 4)
        and [*grid.symbol_counts.values()][2:] != [1, 1]  # a wall, a floor and two markers
        and all(len(number) == 1 for number in numbers)
        and grid.compute_fraction(numbers) >= MIN_COST_FRACTION
    )


def _is_floorless_digit_grid(grid: SymbolGrid, floors: list[str]) -> bool:
    """Return whether all symbols may be costs, no floor recurs, and there is no outer wall."""
    counts = grid.symbol_counts
    if len(counts) < 3 or "1" not in counts or not counts.keys() <= COST_DIGITS:
        return False
    return (
        all(counts[symbol] == 1 for symbol in floors)
        and not SymbolMask(grid, "1").forms_outer_wall_with_corners
    )


def _find_solution_path_symbols(grid: SymbolGrid) -> list[str]:
    """Return the symbol, if any, that draws a solution between the markers, gaps or corners."""
    counts = grid.symbol_counts
    unique = [symbol for symbol in counts if counts[symbol] == 1 and symbol not in BLANK_SYMBOLS]
    recurring = {" " if symbol in BLANK_SYMBOLS else symbol for symbol in {*counts} - {*unique}}
    if len(recurring) != 3 or len(unique) == 1:
        return []
    border = {cell for side in slice_borders(range(len(grid.codes)), grid.width) for cell in side}
    has_two_gaps = not unique and 2 in (SymbolMask(grid, name).border_gap_count for name in counts)
    wall = next((symbol for symbol in CONVENTIONAL_WALL_SYMBOLS if symbol in counts), None)
    for symbol, count in counts.items():
        if symbol not in (*BLANK_SYMBOLS, *BINARY_SYMBOLS, wall) and count >= MIN_DRAWN_PATH_LENGTH:
            path = SymbolMask(grid, symbol, unique)
            gaps = [cell for cell in border if path.mask[cell]]
            if path.is_simple_path(gaps if has_two_gaps else path.endpoints_or_corners):
                return [symbol]
    return []


def _find_frame_symbols(grid: SymbolGrid, nonblank: list[str]) -> set[str]:
    """Return the symbols that occur only in a frame, around another wall and a floor."""
    counts, names = grid.symbol_counts, grid.symbol_names
    top, bottom, left, right = slice_borders(grid.codes, grid.width)
    strokes = {names[max(set(sides), key=sides.count)] for sides in (top + bottom, left + right)}
    if len(strokes) > 1:  # such as +-| or box-drawing characters
        strokes |= {names[code] for code in (top[0], top[-1], bottom[0], bottom[-1])}
        is_plausible = all(map(is_stroke, strokes))
    else:  # inside it, an unconventional symbol may be an item
        inside = {symbol for symbol in counts if counts[symbol] >= MIN_TERRAIN_TILES} - strokes
        is_plausible = len(inside) > 1 and not inside.isdisjoint(CONVENTIONAL_WALL_SYMBOLS)
    if not is_plausible or not has_wall_border(
        grid.translate_to_rows(dict.fromkeys(strokes, 1)), 1
    ):
        return set()
    border = top + bottom + left[1:-1] + right[1:-1]
    candidates = strokes.intersection(nonblank).difference(CONVENTIONAL_WALL_SYMBOLS)
    return {symbol for symbol in candidates if border.count(names.index(symbol)) == counts[symbol]}


def _find_entrance_symbols(grid: SymbolGrid, legend: SymbolLegend) -> list[str]:
    """Return the start and the target, if two unique symbols are the outer wall's only openings."""
    walls = {*list_symbols_with_role(legend.roles, Role.WALL)} - {*legend.unknown_symbols}
    cells = sorted(chain(*slice_borders(range(len(grid.codes)), grid.width)))
    openings = [symbol for symbol in map(grid.get_symbol, cells) if symbol not in walls]
    markers = grid.symbol_counts.keys() & {*MARKER_SYMBOLS}
    # Letters inside are items only if both openings are letters, and one is the start.
    is_marked = markers >= {*openings} and not {*openings}.isdisjoint(START_SYMBOLS)
    if [*map(grid.symbol_counts.get, openings)] != [1, 1] or (
        markers - {*openings} and not is_marked
    ):
        return []
    rank = {Role.START: -1, Role.TARGET: 1, Role.EXIT: 1}
    return sorted(
        openings, key=lambda symbol: rank.get(legend.roles[symbol], 0) * (symbol in markers)
    )


def _is_pacman_layout(grid: SymbolGrid) -> bool:
    symbols = set(grid.symbol_counts)
    return {"%", "."} <= symbols <= set(PACMAN_ROLES) and not symbols.isdisjoint("Pp")


def _create_pacman_legend(
    grid: SymbolGrid, options: ParseOptions, endpoints: RoleBySymbol
) -> SymbolLegend:
    counts = grid.symbol_counts
    roles = {symbol: PACMAN_ROLES[symbol] for symbol in counts}
    roles |= {symbol: Role.FLOOR for symbol in roles if roles[symbol] in endpoints.values()}
    if set(counts) == set("%.PG") and counts["G"] == 1 and options.target is None:
        roles |= {".": Role.FLOOR, "G": Role.TARGET}
        return SymbolLegend(roles | endpoints, "G may be the goal, or a ghost among food")
    return SymbolLegend(roles | endpoints, format_name="Pacman layout")


def _is_conventional_endpoint_marker(symbol: str, grid: SymbolGrid) -> bool:
    """Return whether `symbol` is a conventional marker that is too rare to be wall or floor."""
    counts = grid.symbol_counts
    is_common = symbol in list(counts)[:2]
    if symbol in LETTER_BY_DIGIT_MARKER:
        return set(counts) <= MATRIX_SYMBOLS and (counts[symbol] < 3 or not is_common)
    # Beside a single exit, finish or goal, a recurring B or F is more likely an item than a target.
    is_item = symbol in "BF" and counts[symbol] > 2 and 1 in map(counts.get, "EFG")
    if symbol not in set(MARKER_SYMBOLS) or is_item:
        return False
    terrain_count = max(MIN_TERRAIN_TILES, MIN_TERRAIN_FRACTION * len(grid.codes))
    if not is_common or counts[symbol] < terrain_count:
        return True
    # Any number of treasures may lie on blank floor, unless another symbol could be the target.
    return (
        symbol == "T"
        and list(counts.values()).count(1) == 1
        and not BLANK_SYMBOL_SET.isdisjoint(counts)
        and not SymbolMask(grid, "T").forms_outer_wall_with_corners
    )


def _infer_wall_and_floor_roles(
    grid: SymbolGrid, nonblank: list[str], markers: list[str], metadata: Metadata
) -> tuple[RoleBySymbol, AmbiguityReason]:
    """Select the wall and the floor among `nonblank` and the blank symbols."""
    counts = grid.symbol_counts
    # A wall may occur only once if it is conventional, or if both endpoints are already marked.
    conventional = {*CONVENTIONAL_WALL_SYMBOLS, *BINARY_SYMBOLS}
    pair = [symbol for symbol in nonblank if counts[symbol] > 1 or symbol in conventional][:2]
    if len(nonblank) == 1 < len(markers) and not nonblank[0].isalnum():
        pair = nonblank
    unique = [symbol for symbol in counts if counts[symbol] == 1 and symbol not in pair]
    markers = [*dict.fromkeys(markers + unique)]
    declared_cells = metadata.list_endpoint_cells(grid)
    dots, spaces = (SymbolMask(grid, symbol, markers, declared_cells) for symbol in ". ")
    if {" ", "."} <= set(counts) and all(counts[symbol] == 1 for symbol in pair):
        # Dots and spaces are both floor, unless the dots are drawn as the walls of a maze.
        is_large = has_min_side_for_wall_inference(grid) and not pair
        are_common = min(dots.fraction, spaces.fraction) > MIN_TERRAIN_FRACTION
        if dots.forms_outer_wall_with_corners or (is_large and are_common):
            is_certain = not pair and is_wall_certain(dots, spaces)
            return {".": Role.WALL}, "" if is_certain else "'.' may be the wall"
    if not pair:
        return {}, ""
    blanks = [symbol for symbol in counts if symbol in BLANK_SYMBOL_SET]
    outnumbers_blanks = grid.compute_fraction(pair[1:]) > 2 * grid.compute_fraction(blanks)
    if blanks and not outnumbers_blanks and set(pair) != BINARY_SYMBOLS:
        if len(pair) > 1 or len(blanks) > 1:
            return {pair[0]: Role.WALL}, ""
        pair = pair + blanks
    if len(pair) == 1:
        return {pair[0]: Role.WALL if pair[0] in CONVENTIONAL_WALL_SYMBOLS else Role.FLOOR}, ""
    if len(declared := set(pair).intersection(metadata.wall_symbols).difference(blanks)) == 1:
        wall, ambiguity = declared.pop(), ""
    else:
        wall, ambiguity = infer_wall_symbol(
            grid, pair, markers, declared_cells, is_floor_blank=pair[1] in blanks
        )
    terrain = [symbol for symbol in pair if ambiguity or symbol not in blanks]
    return dict.fromkeys(terrain, Role.FLOOR) | {wall: Role.WALL}, ambiguity
