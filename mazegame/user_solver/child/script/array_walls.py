"""Infers the walls of an array from the cells that a search entered."""

import ast
import math
import operator
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain, combinations, pairwise, takewhile
from typing import Any

from mazegame.user_solver.child.script.arrays import Rows
from mazegame.user_solver.child.script.names import SEARCH_STATE_NAME
from mazegame.user_solver.child.script.thin_walls import (
    SIDE_WORD,
    infer_walls_from_four_side_flags,
    infer_walls_from_two_arrays,
    infer_walls_from_two_side_flags,
)
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import (
    SIDE_BY_OFFSET,
    Walls,
)

type ValueTest = tuple[type[ast.AST], Any]  # an operator and its right operand

LINE_GLYPH = re.compile("[\u2500-\u257f]")
MIN_BITMASK_VALUES = 5
MAX_FLAGS_PER_CELL = 6
MAX_MARKER_COUNT = 2  # one value may mark both the start and the target
OPERATORS: dict[type[ast.AST], Callable[[Any, Any], object]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.eq,
    ast.Is: operator.eq,
    ast.IsNot: operator.eq,
    ast.In: lambda value, operand: value in operand,
    ast.NotIn: lambda value, operand: value in operand,
    ast.Lt: operator.lt,
    ast.GtE: operator.lt,
    ast.Gt: operator.gt,
    ast.LtE: operator.gt,
    ast.Not: lambda value, _: not value,
}


def infer_walls(
    rows: Rows, visits: list[Position], tests: list[ValueTest], endpoints: set[Position]
) -> Walls | None:
    """Return the walls of `rows`, or None if it cannot be the maze of `visits`.

    `tests` are the script's comparisons of the array's values. `endpoints` are floor unless their
    value is the commonest wall.
    """
    if not all(0 <= row < len(rows) and 0 <= column < len(rows[row]) for row, column in visits):
        return None
    if isinstance(rows[visits[0][0]][visits[0][1]], dict):
        return _infer_walls_from_cell_fields(rows, visits, endpoints)
    return _infer_walls_from_scalars(rows, visits, tests, endpoints)


def _infer_walls_from_scalars(
    rows: Rows, visits: list[Position], tests: list[ValueTest], endpoints: set[Position]
) -> Walls | None:
    if (ast.Subscript, None) in tests:
        return None  # only a part of each value is tested, so it may describe thin walls
    if _is_descent_of_distances(rows, visits):
        return None
    values = set(chain(*rows))
    entered_values = {rows[row][column] for row, column in visits if (row, column) != visits[0]}
    if tests and values == entered_values == {0, 1}:
        return None  # it tests for walls but enters both values, so none would be drawn
    if len({value for value in entered_values if LINE_GLYPH.fullmatch(str(value))}) > 2:
        return None  # each cell is a piece of track, whose shape decides the moves
    has_bit_tests = (ast.BitAnd, None) in tests
    if (has_bit_tests or len(values) >= MIN_BITMASK_VALUES) and values <= set(range(16)):
        bits = [[[int(cell) >> bit & 1 for cell in row] for row in rows] for bit in range(4)]
        if values <= set(range(4)):
            return infer_walls_from_two_arrays(bits[0], bits[1], visits)
        if walls := infer_walls_from_four_side_flags(bits, visits):
            return walls
    if has_bit_tests:
        return None
    return _infer_wall_tiles(rows, visits, tests, endpoints)


def _infer_walls_from_cell_fields(
    rows: Rows, visits: list[Position], endpoints: set[Position]
) -> Walls | None:
    names = list(dict.fromkeys(chain.from_iterable(chain(*rows))))
    groups = defaultdict(list)
    for name in names:
        owner, dot, key = name.rpartition(".")
        if SIDE_WORD.fullmatch(key) or (dot and (not owner or "wall" in owner.lower())):
            groups[owner + dot].append(name)
    for group in groups.values():
        layers = [_extract_cell_field_grid(rows, name) for name in group]
        if any(type(flag) is int and flag > 2 for layer in layers for flag in chain(*layer)):
            group.clear()  # they hold the numbers of the neighbors
        elif len(layers) == len(SIDE_BY_OFFSET):
            return infer_walls_from_four_side_flags(layers, visits)
        elif len(layers) == 2:
            return infer_walls_from_two_side_flags(dict(zip(group, layers, strict=True)), visits)
    if any(len(group) > 1 for group in groups.values()):
        return None
    if walls := _infer_walls_from_unnamed_flags(rows, names, visits):
        return walls
    # The attribute that marks walls has one value on all entered cells, and few elsewhere.
    entered = [rows[row][column] for row, column in visits[1:] or visits]
    options = [
        _infer_wall_tiles(_extract_cell_field_grid(rows, name), visits, [], endpoints)
        for name in names
        if not SEARCH_STATE_NAME.search(name)
        and len({cell.get(name) for cell in entered}) <= 2
        and len({cell.get(name) for cell in chain(*rows)}) <= 5
    ]
    return max(options, key=lambda walls: sum(map(sum, walls.rows)), default=None)


def _infer_walls_from_unnamed_flags(
    rows: Rows, names: list[str], visits: list[Position]
) -> Walls | None:
    """Return the thin walls of any four flags on which neighbors agree, whatever their names."""
    layers = (
        _extract_cell_field_grid(rows, name) for name in names if not SEARCH_STATE_NAME.search(name)
    )
    flags = [layer for layer in layers if set(chain(*layer)) in ({False, True}, {None, True})]
    groups = combinations(flags, len(SIDE_BY_OFFSET)) if len(flags) <= MAX_FLAGS_PER_CELL else ()
    return next(
        filter(None, (infer_walls_from_four_side_flags(list(group), visits) for group in groups)),
        None,
    )


def _list_sources(rows: Rows, visits: list[Position]) -> list[Position]:
    """Return the start, and any further cells from which a search spreads at once."""
    start_value = rows[visits[0][0]][visits[0][1]]
    leading = list(takewhile(lambda cell: rows[cell[0]][cell[1]] == start_value, visits))
    is_scattered = (
        len(leading) > 1 and math.dist(*leading[:2]) >= 2 and len(leading) < len(visits) / 2
    )
    return leading if is_scattered else visits[:1]


def _is_descent_of_distances(rows: Rows, visits: list[Position]) -> bool:
    """True for a walk on which each value is 1 less than the last: it follows a search's result."""
    values = (rows[row][column] for row, column in visits)
    return (
        len(visits) > 2
        and all(type(a) is int and a - 1 == b for a, b in pairwise(values))
        and all(math.dist(*move) == 1 for move in pairwise(visits))
    )


def _extract_cell_field_grid(rows: Rows, name: str) -> Rows:
    return [[cell.get(name) for cell in row] for row in rows]


def _infer_wall_tiles(
    rows: Rows, visits: list[Position], tests: list[ValueTest], endpoints: set[Position]
) -> Walls:
    """A value is wall if the script's tests distinguish it from every value that was entered."""
    start = visits[0]  # it may be marked already, even with the wall value
    counts = Counter(chain(*rows))
    sources = set(_list_sources(rows, visits))
    entered = {rows[row][column] for row, column in visits if (row, column) not in sources}
    entered = entered or {rows[start[0]][start[1]]}
    is_cost_grid = len(entered) > 1 and all(type(value) in (int, float) for value in counts)

    def classify_value(value: Any) -> object:
        if tests:
            return tuple(_evaluate_comparison(test, value) for test in tests)
        return 0 <= value < math.inf if is_cost_grid else value

    floor_classes = set(map(classify_value, entered))
    blocked = [
        value for value, _ in counts.most_common() if classify_value(value) not in floor_classes
    ]
    markers = {
        rows[row][column]
        for row, column in (start, *endpoints)
        if 0 <= row < len(rows) and 0 <= column < len(rows[row])
    }
    # A value that occurs once may mark a target, unless the target is known to be elsewhere and
    # the script's only test rejects it.
    has_no_other_marker = bool(endpoints) and len(set(map(repr, tests))) == 1
    operands = [operand for _, operand in tests]

    def is_common_wall(value: Any) -> bool:
        """A value that several targets share is named by a test."""
        is_tested = value in operands and classify_value(value) != classify_value(blocked[0])
        return bool(tests) and counts[value] > MAX_MARKER_COUNT and not is_tested

    wall_values = [
        value
        for index, value in enumerate(blocked)
        if (index == 0 and counts[value] > 1)
        or is_common_wall(value)
        or (value not in markers and (index == 0 or counts[value] > 1 or has_no_other_marker))
    ]
    return create_walls_from_values(rows, wall_values, start)


def create_walls_from_values(rows: Rows, wall_values: list[Any], start: Position) -> Walls:
    """Return a wall tile for each of `wall_values` and beyond a short row, except at `start`."""
    is_wall = frozenset(wall_values).__contains__
    width = max(map(len, rows))
    tiles = [bytearray(map(is_wall, row)).ljust(width, b"\1") for row in rows]
    tiles[start[0]][start[1]] = 0
    return Walls(list(map(bytes, tiles)), values=tuple(map(repr, wall_values)))


def _evaluate_comparison(test: ValueTest, value: object) -> bool | None:
    operator_type, operand = test
    try:
        return bool(OPERATORS[operator_type](value, operand))
    except TypeError, ValueError:
        return None
