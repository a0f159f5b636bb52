"""Resolution of a symbol grid to one maze, or to an error that carries the possible readings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self, override

from mazegame.formats.readers.parse_options import (
    EndpointSource,
    ParseOptions,
    ParseResult,
)
from mazegame.formats.readers.symbols.endpoints import ParsedGrid, Readings, list_drawn_readings
from mazegame.formats.readers.symbols.metadata import Metadata
from mazegame.formats.readers.symbols.roles import (
    COST_DIGITS,
    MAX_LISTED_SYMBOLS,
    Role,
    RoleBySymbol,
    SymbolLegend,
    is_key_or_door,
    is_stroke,
    is_wall_glyph,
    list_symbols_with_role,
)
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid, quote_symbols
from mazegame.formats.readers.symbols.symbol_mask import SymbolMask, has_wall_border
from mazegame.formats.readers.symbols.wall_inference import (
    MAX_CONNECTIVITY_TILES,
    has_min_side_for_wall_inference,
)
from mazegame.model.errors import MazeError, Option, SizeLimitError, format_as_keyword_argument
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import run_job

RULE_SYMBOLS = set("~M>")  # in native drawings: mud, the Minotaur and portals
MAX_SUGGESTED_WALL_FRACTION = 0.9
MAX_ITEM_CLUSTER_SIZE = 2  # on average; a longer run may be a wall or terrain

type Parser = Callable[[ParseOptions], ParseResult]


class Ambiguity(NamedTuple):
    """A grid, its likeliest legend, and a function that builds the maze for any roles."""

    grid: SymbolGrid
    legend: SymbolLegend
    build_grid: Callable[[RoleBySymbol], ParsedGrid]
    metadata: Metadata
    options: ParseOptions
    fixed_symbols: frozenset[str] = frozenset()  # the strokes of thin walls, which take no role

    @property
    def assignable_symbols(self) -> list[str]:
        return [symbol for symbol in self.grid.symbol_counts if symbol not in self.fixed_symbols]

    def list_allowed_roles(self, symbol: str) -> list[Role]:
        roles = [] if self.fixed_symbols else [Role.WALL]
        roles += [Role.FLOOR, Role.START, Role.TARGET]
        if symbol in COST_DIGITS:
            roles.append(Role.COST)
        return list(dict.fromkeys([*roles, self.legend.roles[symbol]]))

    def build_candidates_for_roles(self, roles: RoleBySymbol) -> Readings:
        """Return a result for each possible pair of endpoints."""
        return list_readings(self.build_grid(roles), self.metadata, self.options)


class AmbiguousMazeError(MazeError):
    """The input is a grid, but only the user can say what its symbols or numbers mean."""

    def __init__(self, ambiguity: Ambiguity, reason: str) -> None:
        symbols = ambiguity.assignable_symbols
        counts = ambiguity.grid.symbol_counts
        items = [f"{quote_symbols([symbol])} x{counts[symbol]}" for symbol in symbols]
        if len(items) > MAX_LISTED_SYMBOLS:
            items[MAX_LISTED_SYMBOLS:] = [f"and {len(items) - MAX_LISTED_SYMBOLS} more"]
        super().__init__(f"{reason}. Its symbols: {', '.join(items)}")
        self.ambiguity = ambiguity
        self.reason = reason
        self.source_name = ""
        self.parser: Parser | None = None  # set by `run_parser_with_suggestions`
        self._command_prefix = ""

    def set_command_prefix(self, command_line: str) -> Self:
        """Put `command_line`, which is already quoted, before the suggestion. Return the error."""
        self._command_prefix = f"{command_line} "
        return self

    @cached_property
    def suggestions(self) -> list[list[Option]]:
        """The verified options to add for each reading, best first.

        Verification parses the input again, so it waits until a message is needed.
        """
        return list(_iter_suggested_options(self.ambiguity, self.parser)) if self.parser else []

    @override
    def format_message(self, format_option: Callable[[Option], str]) -> str:
        separator = ", " if format_option is format_as_keyword_argument else " "
        texts = [separator.join(map(format_option, options)) for options in self.suggestions]
        sentences = [super().format_message(format_option)]
        sentences += [f"Another reading is {text}" for text in texts[1:]]
        if texts:
            sentences.append(f"Try: {self._command_prefix}{texts[0]}")
        else:
            wall, start, target = map(format_option, map(Option, ("wall", "start", "target")))
            sentences.append(f"Name the walls with {wall} and the ends with {start} and {target}")
        return ". ".join(sentences)


def list_readings(grid: ParsedGrid, metadata: Metadata, options: ParseOptions) -> Readings:
    if not metadata.pairs and not metadata.unparsed_line_numbers:  # which saves a measurable import
        return list_drawn_readings(grid.with_endpoint_options(options))
    from mazegame.formats.readers.symbols.declared_endpoints import list_declared_readings

    return list_declared_readings(grid, metadata, options)


def run_parser_with_suggestions(parser: Parser, options: ParseOptions) -> ParseResult:
    """Call `parser`, and attach it to any AmbiguousMazeError so that suggestions are verified."""
    try:
        return parser(options)
    except AmbiguousMazeError as error:
        error.parser = parser
        raise


def resolve_ambiguity(ambiguity: Ambiguity) -> ParseResult:
    """Return the only plausible reading of the grid, or raise AmbiguousMazeError."""
    legend = ambiguity.legend
    symbols = legend.uncertain_symbols[:MAX_LISTED_SYMBOLS]
    reason = legend.ambiguity or (
        ambiguity.grid.describe_unknown_symbol(*symbols) if symbols else ""
    )
    try:
        [result, *_], endpoint_reason = ambiguity.build_candidates_for_roles(legend.roles)
    except SizeLimitError:
        raise
    except MazeError as error:
        # Other roles may remove the error. If none of them does, it is the true cause.
        if reason and any(_iter_alternative_readings(ambiguity)):
            raise AmbiguousMazeError(ambiguity, reason) from None
        if legend.ambiguity:
            raise MazeError(t"{error}; {legend.ambiguity}") from None
        raise
    if legend.ambiguity:
        raise AmbiguousMazeError(ambiguity, reason)
    if legend.unknown_symbols:
        resolved = not endpoint_reason and _resolve_unknown_symbols_by_path(ambiguity, result)
        if resolved:
            return resolved
    elif endpoint_reason:
        reason = endpoint_reason
    elif not symbols or result.endpoint_source is EndpointSource.MARKER_AND_GAP:
        return result
    raise AmbiguousMazeError(ambiguity, reason)


def resolve_endpoints(
    parsed_grid: ParsedGrid, metadata: Metadata, options: ParseOptions
) -> ParseResult:
    """Set the endpoints for a format that has no symbols; raise MazeError if they are ambiguous."""
    [result, *_], reason = list_readings(parsed_grid, metadata, options)
    if not reason:
        return result
    if result.has_guessed_endpoint or len(result.maze.targets) > 1:
        raise MazeError(t"{reason}. Give the ends with {Option('start')} and {Option('target')}")
    start, target = result.maze.cells_to_positions([result.maze.start, *result.maze.targets])
    raise MazeError(t"{reason}. Try {Option('start', start)} and {Option('target', target)}")


def _resolve_unknown_symbols_by_path(
    ambiguity: Ambiguity, result: ParseResult
) -> ParseResult | None:
    """Compare the readings in which the unknown symbols are floor and wall.

    Return `result` if both have equally short paths, or the floor reading if the symbols are
    evidently items. Otherwise return None.
    """
    grid, roles, unknown = ambiguity.grid, ambiguity.legend.roles, ambiguity.legend.unknown_symbols
    is_marked = result.endpoint_source in (EndpointSource.MARKERS, EndpointSource.COORDINATES)
    may_be_endpoint = result.has_guessed_endpoint or 1 in map(grid.symbol_counts.get, unknown)
    if (
        (may_be_endpoint and not is_marked)
        or len(grid.codes) > MAX_CONNECTIVITY_TILES
        or any(_may_be_cost_or_piece(grid, symbol) for symbol in unknown)
    ):
        return None
    open_roles, closed_roles = (roles | dict.fromkeys(unknown, r) for r in (Role.FLOOR, Role.WALL))
    try:
        [as_floor, *_], _ = ambiguity.build_candidates_for_roles(open_roles)
        [as_wall, *_], _ = ambiguity.build_candidates_for_roles(closed_roles)
    except MazeError:
        return None
    floor_length, wall_length = map(count_optimal_steps, (as_floor.maze, as_wall.maze))
    if floor_length is None:
        return None
    if floor_length != wall_length:
        walls = list_symbols_with_role(open_roles, Role.WALL)
        if not _are_items(grid, unknown, walls, is_blocking=wall_length is None):
            return None
        result, roles = as_floor, open_roles
    floors = [symbol for symbol in unknown if roles[symbol] is Role.FLOOR]
    suffix = f", floor {' '.join(floors)}" if floors else ""
    return result._replace(format_description=result.format_description + suffix)


def _are_items(
    grid: SymbolGrid, symbols: Sequence[str], walls: list[str], *, is_blocking: bool
) -> bool:
    """Return whether `symbols` block a maze's corridors, or are scattered inside an outer wall."""
    if any(map(is_wall_glyph, symbols)):
        return False
    floor = SymbolMask(grid, symbols[0], [name for name in grid.symbol_counts if name not in walls])
    if is_blocking and has_min_side_for_wall_inference(grid) and floor.is_thin:
        return True
    masks = (SymbolMask(grid, symbol) for symbol in symbols)
    return (
        has_wall_border(floor.rows, 0)
        and floor.mask.count(0) > 2 * (grid.width + grid.height)  # so that it has inner walls
        and not any(map(is_stroke, symbols))
        and all(
            mask.mask.count(1) <= MAX_ITEM_CLUSTER_SIZE * mask.component_count for mask in masks
        )
    )


def _may_be_cost_or_piece(grid: SymbolGrid, symbol: str) -> bool:
    """Return whether `symbol` may be a cost, a portal, a key or door, or a native piece."""
    is_paired = grid.symbol_counts[symbol] == 2 or is_key_or_door(symbol, grid.symbol_counts)
    return is_paired or symbol in COST_DIGITS | RULE_SYMBOLS


def count_optimal_steps(maze: Maze) -> int | None:
    from mazegame.model.search.execution import find_optimal_path_job  # few files need a search

    path = run_job(find_optimal_path_job(maze))
    return len(path) - 1 if path else None


def _iter_alternative_readings(ambiguity: Ambiguity) -> Iterator[tuple[RoleBySymbol, Readings]]:
    """Yield each of the legend's sets of roles that makes a maze, with its readings."""
    for roles in (ambiguity.legend.roles, *ambiguity.legend.list_alternative_roles()):
        with suppress(MazeError):
            yield roles, ambiguity.build_candidates_for_roles(roles)


def _iter_suggested_options(ambiguity: Ambiguity, parser: Parser) -> Iterator[list[Option]]:
    """Yield the options for each likely reading, if `parser` reproduces its maze with them."""
    for roles, readings in _iter_alternative_readings(ambiguity):
        if not _is_likely_reading(ambiguity, roles, readings):
            continue
        maze = readings[0][0].maze
        variants = list(accumulate(_list_option_groups(ambiguity, roles, maze)))
        if Role.START in roles.values() or Role.TARGET in roles.values():
            variants.reverse()  # shows the user which symbol is which endpoint
        for options in filter(None, variants):
            parse_options = ambiguity.options._replace(**dict(options))  # type: ignore[arg-type]
            with suppress(MazeError):
                if parser(parse_options).maze == maze:
                    yield options
                    break


def _is_likely_reading(ambiguity: Ambiguity, roles: RoleBySymbol, readings: Readings) -> bool:
    """Return whether the first of `readings` needs one guess, and has a path if it needs proof."""
    legend = ambiguity.legend
    [result, *alternatives], endpoint_reason = readings
    if legend.is_layout_uncertain:  # no option selects the rows or columns
        return False
    if endpoint_reason and result.endpoint_source is EndpointSource.MARKER_AND_FARTHER_GAP:
        return False  # a nearer gap is as likely
    has_costs = Role.COST in roles.values()
    # Strokes and wall glyphs together are one guess; each other symbol is a guess of its own.
    symbols = legend.uncertain_symbols
    others = [x for x in symbols if not is_wall_glyph(x) and not is_stroke(x)]
    guess_count = bool(legend.alternative_wall) + len(others) + (others != symbols)
    if (guess_count > 1 and not has_costs) or (
        endpoint_reason and (guess_count or alternatives[1:])
    ):
        return False
    wall_fraction = ambiguity.grid.compute_fraction(list_symbols_with_role(roles, Role.WALL))
    is_suspect = bool(endpoint_reason) or wall_fraction > MAX_SUGGESTED_WALL_FRACTION
    may_be_endpoint = not has_costs and any(legend.roles[x] is not Role.FLOOR for x in others)
    if result.has_guessed_endpoint and (is_suspect or may_be_endpoint):
        return False  # guessed endpoints would discard the evidence that is in question
    needs_path = is_suspect or has_costs or not all(map(is_wall_glyph, legend.unknown_symbols))
    return not needs_path or bool(count_optimal_steps(result.maze))


def _list_option_groups(
    ambiguity: Ambiguity, roles: RoleBySymbol, maze: Maze
) -> list[list[Option]]:
    """List the costs, wall and endpoint options that state a reading, unless already given."""
    grid = ambiguity.grid
    walls = ("," if grid.has_long_symbols else "").join(list_symbols_with_role(roles, Role.WALL))
    endpoints = []
    for role, cells in ((Role.START, [maze.start]), (Role.TARGET, [*maze.targets])):
        symbols = list_symbols_with_role(roles, role)
        marks_nothing_else = [grid.symbol_counts[symbol] for symbol in symbols] == [len(cells)]
        is_symbol = marks_nothing_else and "," not in symbols[0]
        value = symbols[0] if is_symbol else maze.cell_to_position(cells[0])
        endpoints.append(Option(role.value, value))
    groups = [Option("costs", Role.COST in roles.values())], [Option("wall", walls)], endpoints
    given = ambiguity.options._asdict()
    return [[item for item in group if item.value and not given[item.name]] for group in groups]
