"""A level code: one word that holds a whole level except its name and description.

A code is the size, the letter L where a share code has a dash, and one number in base 32. The
number's mixed-radix digits, least significant first, are:

1. a checksum of the size, in the radix `CHECKSUM_MODULUS`;
2. whether the maze is tiled and, if it is not, a bit for each interior wall;
3. the start, the first treasure, and the Minotaur (0 for none, otherwise his cell plus 1);
4. a record for each other feature: a `RecordTag`, followed by the feature's data.

The checksum's radix is a prime above 32, so it changes if a character is replaced or two adjacent
characters are transposed. The number is padded to an even length, so that an inserted or a deleted
character is detected too. A new feature takes a new tag, which leaves existing codes valid.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from mazegame.model.base32 import decode_base32, encode_base32
from mazegame.model.errors import MazeError, NewerVersionError, SizeLimitError
from mazegame.model.grid.maze import (
    DOWN,
    FLOOR,
    MAX_COST,
    MAX_KEYS,
    PORTAL_LABELS,
    RIGHT,
    SOLID,
    Cell,
    KeyDoorPair,
    Maze,
    Side,
    compute_in_bounds_side_masks,
)

MAX_LEVEL_CODE_CELLS = 2500
MAX_LEVEL_CODE_LENGTH = 2000  # characters: the message limit of common chat services
MIN_DIGIT_COUNT = 10
# The digit count keeps a short file name, such as 8x8level, from matching.
LEVEL_CODE_PATTERN = re.compile(
    rf"(\d{{1,4}})x(\d{{1,4}})l([0-9a-z]{{{MIN_DIGIT_COUNT},}})", re.ASCII
)
CHECKSUM_MODULUS = 4093
CHECKSUM_WIDTH_FACTOR = 61
TAG_RADIX = 16
VARINT_RADIX = 128


class RecordTag(IntEnum):
    """0 is the end of the number. Reserve 15 as a prefix for further tags."""

    COSTS = 1
    TARGET = 2
    EXIT = 3
    PORTAL = 4
    KEY_DOOR_PAIR = 5
    ESCAPE = 6
    FOG = 7
    PAR = 8
    SHAPED = 9
    GAPS = 10


type Digit = tuple[int, int]  # a value and its radix


class _DigitReader:
    def __init__(self, number: int) -> None:
        self.remaining = number

    def read_digit(self, radix: int) -> int:
        self.remaining, value = divmod(self.remaining, radix)
        return value

    def read_varint(self) -> int:
        value, weight, has_more = 0, 1, 1
        while has_more:
            has_more, digit = divmod(self.read_digit(2 * VARINT_RADIX), VARINT_RADIX)
            value += digit * weight
            weight *= VARINT_RADIX
        return value


def has_level_code_format(text: str) -> bool:
    """Return whether `text` has the syntax of a level code, which no share code has."""
    return bool(LEVEL_CODE_PATTERN.fullmatch(text.strip().lower()))


def encode_level_code(maze: Maze) -> str:
    """Return the level code of `maze`.

    Raises SizeLimitError past `MAX_LEVEL_CODE_CELLS` or `MAX_LEVEL_CODE_LENGTH`, and MazeError if
    `maze` is not a valid level.
    """
    _validate_level_code_cell_count(maze.width, maze.height)
    _validate_level(maze)
    code = f"{maze.width}x{maze.height}L{_encode_even_length_base32(_pack_level_into_int(maze))}"
    _validate_level_code_length(code)
    return code


def decode_level_code(code: str) -> Maze:
    """Return the level that `code` holds. Letter case and surrounding whitespace are ignored.

    Raises MazeError if `code` is malformed, mistyped, too large or from a newer release, or if it
    holds an invalid level.
    """
    code = code.strip()
    _validate_level_code_length(code)
    match = LEVEL_CODE_PATTERN.fullmatch(code.lower())
    if not match:
        raise MazeError(f"a level code looks like 5x4Lvsshy7vpwye3, not {code!r}")
    width, height, number = int(match[1]), int(match[2]), decode_base32(match[3])
    if (
        number is None
        or number % CHECKSUM_MODULUS != _compute_size_checksum(width, height)
        or len(match[3]) != len(_encode_even_length_base32(number))
    ):
        raise MazeError("the level code has a typing mistake in it, or is incomplete")
    _validate_level_code_cell_count(width, height)
    maze = _decode_maze_from_digits(_DigitReader(number // CHECKSUM_MODULUS), width, height)
    _validate_level(maze)
    if _pack_level_into_int(maze) != number:
        raise MazeError("the level code is invalid: a record is repeated, empty or out of order")
    return maze


def _compute_size_checksum(width: int, height: int) -> int:
    return (CHECKSUM_WIDTH_FACTOR * width + height) % CHECKSUM_MODULUS


def _encode_even_length_base32(number: int) -> str:
    digits = encode_base32(number, MIN_DIGIT_COUNT)
    return digits + "0" * (len(digits) % 2)


def _iter_interior_edges(maze: Maze) -> Iterator[tuple[Cell, Side]]:
    for cell, sides in enumerate(compute_in_bounds_side_masks(maze.width, maze.height)):
        yield from ((cell, side) for side in (RIGHT, DOWN) if sides & side)


def _pack_level_into_int(maze: Maze) -> int:
    number = 0
    for value, radix in reversed(list(_iter_level_mixed_radix_digits(maze))):
        number = number * radix + value
    return number


def _iter_level_mixed_radix_digits(maze: Maze) -> Iterator[Digit]:
    cell_count, options = len(maze), maze.level_options

    def create_record_digits(tag: RecordTag, *cells: Cell) -> list[Digit]:
        return [(tag, TAG_RADIX), *((cell, cell_count) for cell in cells)]

    yield _compute_size_checksum(maze.width, maze.height), CHECKSUM_MODULUS
    yield maze.is_tiled, 2
    if not maze.is_tiled:
        for cell, side in _iter_interior_edges(maze):
            yield bool(maze.open_sides[cell] & side), 2
    yield maze.start, cell_count
    yield maze.targets[0], cell_count
    yield 0 if maze.minotaur is None else maze.minotaur + 1, cell_count + 1
    if (palette := sorted(set(maze.costs))) != [FLOOR]:
        yield from create_record_digits(RecordTag.COSTS)
        yield from ((cost in palette, 2) for cost in range(MAX_COST + 1))
        yield from ((palette.index(cost), len(palette)) for cost in maze.costs)
    for target in maze.targets[1:]:
        yield from create_record_digits(RecordTag.TARGET, target)
    if maze.exit is not None:
        yield from create_record_digits(RecordTag.EXIT, maze.exit)
    for portal in maze.portals.items():
        yield from create_record_digits(RecordTag.PORTAL, *portal)
    for pair in maze.key_door_pairs:
        yield from create_record_digits(RecordTag.KEY_DOOR_PAIR, *pair)
    if options.escape:
        yield from create_record_digits(RecordTag.ESCAPE)
    if options.fog:
        yield from create_record_digits(RecordTag.FOG)
    if remaining := options.par:
        yield from create_record_digits(RecordTag.PAR)
        while remaining:
            remaining, digit = divmod(remaining, VARINT_RADIX)
            yield digit + VARINT_RADIX * bool(remaining), 2 * VARINT_RADIX
    if maze.is_shaped:
        yield from create_record_digits(RecordTag.SHAPED)
    if maze.has_gaps:
        yield from create_record_digits(RecordTag.GAPS)


def _decode_maze_from_digits(reader: _DigitReader, width: int, height: int) -> Maze:
    maze = Maze(width, height, is_tiled=bool(reader.read_digit(2)))
    if not maze.is_tiled:
        for cell, side in _iter_interior_edges(maze):
            maze.set_side_open(cell, side, is_open=bool(reader.read_digit(2)))
    maze.start = reader.read_digit(len(maze))
    maze.targets = (reader.read_digit(len(maze)),)
    if minotaur := reader.read_digit(len(maze) + 1):
        maze.minotaur = minotaur - 1
    while reader.remaining:
        _read_feature_into_maze(reader, maze)
    if maze.is_tiled:
        maze.connect_floor_cells()
    return maze


def _read_feature_into_maze(reader: _DigitReader, maze: Maze) -> None:
    def read_cell() -> Cell:
        return reader.read_digit(len(maze))

    match reader.read_digit(TAG_RADIX):
        case RecordTag.COSTS:
            palette = [cost for cost in range(MAX_COST + 1) if reader.read_digit(2)] or [FLOOR]
            maze.costs = bytearray(palette[reader.read_digit(len(palette))] for _ in maze.costs)
        case RecordTag.TARGET:
            maze.targets += (read_cell(),)
        case RecordTag.EXIT:
            maze.exit = read_cell()
        case RecordTag.PORTAL:
            entrance = read_cell()
            maze.portals[entrance] = read_cell()
        case RecordTag.KEY_DOOR_PAIR:
            maze.key_door_pairs += (KeyDoorPair(read_cell(), read_cell()),)
        case RecordTag.ESCAPE:
            maze.level_options = maze.level_options._replace(escape=True)
        case RecordTag.FOG:
            maze.level_options = maze.level_options._replace(fog=True)
        case RecordTag.PAR:
            maze.level_options = maze.level_options._replace(par=reader.read_varint())
        case RecordTag.SHAPED:
            maze.is_shaped = True
        case RecordTag.GAPS:
            maze.has_gaps = True
        case _:
            raise NewerVersionError("the level code needs a newer mazegame")


def _validate_level_code_cell_count(width: int, height: int) -> None:
    if not width or not height:
        raise MazeError(f"the level code is invalid: a {width}x{height} maze has no cells")
    if width * height > MAX_LEVEL_CODE_CELLS:
        raise SizeLimitError(
            f"a level code holds {MAX_LEVEL_CODE_CELLS:,} cells at most, and this maze has "
            f"{width * height:,}: send it as a file"
        )


def _validate_level_code_length(code: str) -> None:
    if len(code) > MAX_LEVEL_CODE_LENGTH:
        raise SizeLimitError(
            f"a level code has {MAX_LEVEL_CODE_LENGTH:,} characters at most, and this one has "
            f"{len(code):,}: send the level as a file"
        )


def _validate_level(maze: Maze) -> None:
    if violation := next(_iter_level_constraint_violations(maze), None):
        raise MazeError(f"a level code cannot hold a level in which {violation}")


def _iter_level_constraint_violations(maze: Maze) -> Iterator[str]:
    """Yield a description of each constraint of the JSON maze format that `maze` violates."""
    pair_cells = [cell for pair in maze.key_door_pairs for cell in pair]
    portal_cells = [cell for portal in maze.portals.items() for cell in portal]
    for cell in (maze.start, *maze.targets, maze.exit, maze.minotaur, *pair_cells, *portal_cells):
        if cell is not None and maze.costs[cell] == SOLID:
            yield f"a piece is on the solid cell {maze.format_cell(cell)}"
    for cell, cost in enumerate(maze.costs):
        if cost == SOLID and maze.open_sides[cell]:
            yield f"the solid cell {maze.format_cell(cell)} has an open side"
    if not maze.targets:
        yield "there is no treasure"
    if len(maze.target_set) < len(maze.targets):
        yield "two treasures share a cell"
    if len(maze.portals) > len(PORTAL_LABELS):
        yield f"there are more than {len(PORTAL_LABELS)} portals"
    if any(entrance == end for entrance, end in maze.portals.items()):
        yield "a portal leads to its own entrance"
    if len(maze.key_door_pairs) > MAX_KEYS:
        yield f"there are more than {MAX_KEYS} keys"
    if len(set(pair_cells)) < len(pair_cells):
        yield "a cell holds more than one key or door"
    if maze.minotaur == maze.start or maze.minotaur in maze.door_index_by_cell:
        yield "the Minotaur begins on the start or in a door"
    if maze.level_options.escape and maze.exit is None:
        yield "the goal is escape but there is no exit"
