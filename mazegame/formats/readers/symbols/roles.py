"""The roles that symbols can have, and the assignment of the start, target and exit roles."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from mazegame.formats.readers.parse_options import AmbiguityReason, ParseOptions
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, quote_symbols
from mazegame.formats.readers.symbols.symbol_mask import SymbolMask
from mazegame.formats.readers.symbols.wall_inference import CONVENTIONAL_WALL_SYMBOLS
from mazegame.model.errors import MazeError, Option

START_SYMBOLS = "SPA"
TARGET_SYMBOLS = "BEGFT"
# If any two of these are the only markers, the earlier one here is the start.
MARKER_SYMBOLS = START_SYMBOLS + TARGET_SYMBOLS + (START_SYMBOLS + TARGET_SYMBOLS).lower()
DESTINATION_SYMBOL = "D"  # only if it is the sole marker: beside others it may be a door
LETTER_BY_DIGIT_MARKER = {"2": "S", "3": "T"}
BLANK_SYMBOLS = " .·•╲╱"  # the last three draw a path in native exports
COST_DIGITS = set("123456789")
STROKE_SYMBOLS = "|-+=_"
MAX_LISTED_SYMBOLS = 12


class Role(StrEnum):
    WALL = auto()
    FLOOR = auto()
    START = auto()
    TARGET = auto()
    EXIT = auto()
    COST = auto()


type RoleBySymbol = dict[str, Role]


def list_symbols_with_role(roles: RoleBySymbol, role: Role) -> list[str]:
    return [symbol for symbol in roles if roles[symbol] is role]


class SymbolLegend(NamedTuple):
    """The likeliest role of each symbol, and what is uncertain about it."""

    roles: RoleBySymbol
    ambiguity: AmbiguityReason = ""
    unknown_symbols: Sequence[str] = ()  # each is either wall or floor, and its role is a guess
    gap_dependent_symbol: str = ""  # an endpoint only if a gap in the border is the other one
    format_name: str = ""  # if the symbols identify the format
    alternative_wall: str = ""  # a floor symbol that may be the wall instead
    may_be_costs: bool = False  # whether the digits may be costs instead
    is_layout_uncertain: bool = False  # whether the rows or columns may be wrong

    @property
    def uncertain_symbols(self) -> list[str]:
        return [*self.unknown_symbols, *filter(None, [self.gap_dependent_symbol])]

    def list_alternative_roles(self) -> list[RoleBySymbol]:
        """List the other roles that are worth offering, likeliest first."""
        alternatives = []
        if self.alternative_wall:
            walls = set(list_symbols_with_role(self.roles, Role.WALL)) - set(self.unknown_symbols)
            swapped = dict.fromkeys(walls, Role.FLOOR) | {self.alternative_wall: Role.WALL}
            alternatives.append(self.roles | swapped)
        elif not self.ambiguity and Role.WALL in map(self.roles.get, self.unknown_symbols):
            alternatives.append(self.roles | dict.fromkeys(self.unknown_symbols, Role.FLOOR))
        if self.may_be_costs:
            alternatives.append(assign_cost_roles(self.roles))
        return alternatives


def assign_cost_roles(digits: Iterable[str]) -> RoleBySymbol:
    return {digit: Role.WALL if digit == "0" else Role.COST for digit in digits}


def get_explicit_endpoint_roles(options: ParseOptions, grid: SymbolGrid) -> RoleBySymbol:
    roles: RoleBySymbol = {}
    for role, symbol in ((Role.START, options.start), (Role.TARGET, options.target)):
        if isinstance(symbol, str):
            if symbol not in grid.symbol_counts:
                present = quote_symbols(list(grid.symbol_counts)[:MAX_LISTED_SYMBOLS], ", ")
                raise MazeError(t"it has no {symbol!r} for {Option(role.value)}, only {present}")
            if symbol in roles:
                raise MazeError(f"{symbol!r} cannot be both ends: give one as a row and a column")
            roles[symbol] = role
    return roles


def assign_marker_roles(
    grid: SymbolGrid, assigned: RoleBySymbol, options: ParseOptions, known_markers: Sequence[str]
) -> SymbolLegend:
    """Complete the roles in `assigned`.

    `known_markers` get their conventional roles, and symbols that occur once become any missing
    endpoints. The rest are unknown.
    """
    counts = grid.symbol_counts
    roles = assigned | _get_conventional_marker_roles(grid, known_markers, assigned, options)
    missing_roles = [
        role
        for role, override in ((Role.START, options.start), (Role.TARGET, options.target))
        if override is None and role not in roles.values()
    ]
    unassigned = [symbol for symbol in counts if symbol not in roles]
    unique = [symbol for symbol in unassigned if counts[symbol] == 1]
    unique.sort(key=grid.find_first_cell)
    floors = [symbol for symbol in counts if roles.get(symbol) is Role.FLOOR]
    if len(missing_roles) == len(unique) + 1 and counts.get(".") == 1 and "." in floors[1:]:
        unique.append(".")  # food, where another symbol is the floor
    gap_dependent = unique[0] if len(unique) == 1 and len(missing_roles) == 2 else ""
    if gap_dependent and 2 * grid.find_first_cell(gap_dependent) > len(grid.codes):
        missing_roles.reverse()
    ends = [symbol for symbol in unique if not is_key_or_door(symbol, unique)]
    guessed = dict(zip(ends[:1] + ends[1:][-1:], missing_roles, strict=False))
    if len(missing_roles) == 2 and len(unassigned) == 1 and not (symbol := unassigned[0]).isdigit():
        is_in_both_gaps = counts[symbol] == SymbolMask(grid, symbol).border_tile_count == 2
        guessed = {symbol: Role.START} if is_in_both_gaps else guessed
    roles |= dict.fromkeys(unassigned, Role.FLOOR) | guessed
    unknown = [symbol for symbol in unassigned if symbol not in guessed]
    possible_endpoints = [symbol for symbol in unknown if symbol in unique and missing_roles]
    has_walls = Role.WALL in assigned.values()
    if options.wall is not None or (options.has_both_endpoints and not has_walls):
        unknown = possible_endpoints
    if grid.height == 1 or {*"BE"} <= {*known_markers}:  # any word would pass; B may be "begin"
        possible_endpoints = [*possible_endpoints, *guessed]
    roles |= {symbol: Role.WALL for symbol in unknown if _resembles_wall(grid, symbol)}
    gap_dependent = "" if gap_dependent == DESTINATION_SYMBOL and has_walls else gap_dependent
    legend = SymbolLegend({symbol: roles[symbol] for symbol in counts}, "", unknown, gap_dependent)
    if options.target is None:
        legend = _demote_or_flag_recurring_target(grid, legend)
    if possible_endpoints:
        reason = grid.describe_unknown_symbol(*possible_endpoints[:MAX_LISTED_SYMBOLS])
        return legend._replace(ambiguity=reason)
    return legend


def _get_conventional_marker_roles(
    grid: SymbolGrid, markers: Sequence[str], assigned: RoleBySymbol, options: ParseOptions
) -> RoleBySymbol:
    letters = {symbol: LETTER_BY_DIGIT_MARKER.get(symbol, symbol.upper()) for symbol in markers}
    unique = {symbol for symbol, count in grid.symbol_counts.items() if count == 1} - set(assigned)
    is_pair = len(set(letters.values())) == len(letters) == 2 and unique >= set(letters)
    # One further unique symbol may be the start, and then both letters are targets.
    if is_pair and len(unique) != 3 and options.start is None and options.target is None:
        start, target = sorted(letters, key=lambda symbol: MARKER_SYMBOLS.index(letters[symbol]))
        return {start: Role.START, target: Role.TARGET}
    roles = {
        symbol: Role.START if letter in START_SYMBOLS else Role.TARGET
        for symbol, letter in letters.items()
    }
    exits = [symbol for symbol, letter in letters.items() if letter == "E"]
    has_one_exit = sum(grid.symbol_counts[symbol] for symbol in exits) == 1
    if has_one_exit and ("T" in letters.values() or options.target in ("T", "t")):
        roles[exits[0]] = Role.EXIT
    taken = set(assigned.values())
    return {symbol: Role.FLOOR if role in taken else role for symbol, role in roles.items()}


def _demote_or_flag_recurring_target(grid: SymbolGrid, legend: SymbolLegend) -> SymbolLegend:
    """Flag a letter that recurs beside another target: it may be a trap, a tree or a ghost."""
    targets = list_symbols_with_role(legend.roles, Role.TARGET)
    recurring = next((symbol for symbol in targets if grid.symbol_counts[symbol] > 1), None)
    if recurring == "3":
        return legend._replace(ambiguity="there is more than one 3, the target")
    if recurring and len(targets) > 1:
        reason = f"{recurring!r} occurs {grid.symbol_counts[recurring]} times, and may be no target"
        unknown = [*legend.unknown_symbols, recurring]
        return legend._replace(
            roles=legend.roles | {recurring: Role.FLOOR}, ambiguity=reason, unknown_symbols=unknown
        )
    return legend


def is_key_or_door(symbol: str, symbols: Iterable[str]) -> bool:
    """Return whether `symbol` pairs with one of `symbols`, as K does with D, or k with K."""
    letter = symbol.upper()
    partners = letter, {"K": "D", "D": "K"}.get(letter)
    return any(other != symbol and other.upper() in partners for other in symbols)


def is_wall_glyph(symbol: str) -> bool:
    """Return whether `symbol` is a conventional wall, or a box-drawing or block character."""
    return symbol in CONVENTIONAL_WALL_SYMBOLS or "─" <= symbol <= "▟"


def is_stroke(symbol: str) -> bool:
    return symbol in STROKE_SYMBOLS or "─" <= symbol <= "╿"


def _resembles_wall(grid: SymbolGrid, symbol: str) -> bool:
    count = grid.symbol_counts[symbol]
    is_mostly_on_border = count > 2 and 2 * SymbolMask(grid, symbol).border_tile_count > count
    return is_wall_glyph(symbol) or is_stroke(symbol) or is_mostly_on_border
