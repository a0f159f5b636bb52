"""Share codes, which encode a `MazeSpec` as one word such as 12x8-1r4z6k614f.

After the size comes one number in Crockford's base 32. Its digits, in the mixed radix of
`_get_radix_by_spec_field`, are a checksum, the seed and the options. Defaults are zero, so they
add no digits.
"""

import re
from zlib import crc32

from mazegame.model.base32 import decode_base32, encode_base32
from mazegame.model.errors import MazeError, NewerVersionError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.shapes import SHAPE_NAMES
from mazegame.model.generation.spec import (
    MAX_PUZZLE_GRADE,
    SEED_BITS,
    MazeSpec,
    validate_dimensions,
)
from mazegame.model.grid.maze import Position

SHARE_CODE_PATTERN = re.compile(r"(\d{1,4})x(\d{1,4})-([0-9a-z]{1,40})", re.ASCII)
CHECKSUM_MODULUS = 1024
MIN_CODE_LENGTH = 10
SHAPE_BY_DIGIT = (None, *SHAPE_NAMES)


def _get_radix_by_spec_field(cell_count: int) -> dict[str, int]:
    """Return the number of values of each field of `MazeSpec`. Append new fields."""
    return {
        "seed": 2**SEED_BITS,
        "escape": 2,
        "fog": 2,
        "loops": 101,
        "generator": 64,
        "mud": 101,
        "start": cell_count + 1,
        "target": cell_count + 1,
        "minotaur": 2,
        "keys": 4,
        "puzzle_grade": 16,
        "shape": 16,
        "gaps": 2,
    }


def _compute_share_code_checksum(width: int, height: int, number: int) -> int:
    return crc32(f"{width}x{height}-{number}".encode()) % CHECKSUM_MODULUS


def encode_share_code(spec: MazeSpec) -> str:
    """Return the share code of `spec`, or "" if it has a text or bitmap shape."""
    if spec.shape not in SHAPE_BY_DIGIT:
        return ""
    width = spec.width
    height = spec.height

    def encode_position(position: Position | None) -> int:
        return 0 if position is None else 1 + position[0] * width + position[1]

    digits = spec._asdict() | {
        "generator": list(GENERATORS).index(spec.generator),
        "start": encode_position(spec.start),
        "target": encode_position(spec.target),
        "shape": SHAPE_BY_DIGIT.index(spec.shape),
    }
    number = 0
    for name, radix in reversed(_get_radix_by_spec_field(width * height).items()):
        number = number * radix + digits[name]
    number = number * CHECKSUM_MODULUS + _compute_share_code_checksum(width, height, number)
    return f"{width}x{height}-{encode_base32(number, MIN_CODE_LENGTH)}"


def decode_share_code(code: str) -> MazeSpec:
    match = SHARE_CODE_PATTERN.fullmatch(code.strip().lower())
    if not match:
        raise MazeError(f"a share code looks like 12x8-1r4z6k614f, not {code!r}")
    width, height = validate_dimensions(int(match[1]), int(match[2]))
    packed = decode_base32(match[3])
    number, checksum = divmod(packed or 0, CHECKSUM_MODULUS)
    if packed is None or checksum != _compute_share_code_checksum(width, height, number):
        raise MazeError(f"the share code {match[0]} has a typing mistake in it")
    digits = {}
    for name, radix in _get_radix_by_spec_field(width * height).items():
        number, digits[name] = divmod(number, radix)
    if (
        number
        or digits["generator"] >= len(GENERATORS)
        or digits["shape"] >= len(SHAPE_BY_DIGIT)
        or digits["puzzle_grade"] > MAX_PUZZLE_GRADE
    ):
        raise NewerVersionError(f"the share code {match[0]} needs a newer mazegame")

    def decode_position(digit: int) -> Position | None:
        return divmod(digit - 1, width) if digit else None

    return MazeSpec(
        width,
        height,
        seed=digits["seed"],
        generator=list(GENERATORS)[digits["generator"]],
        loops=digits["loops"],
        mud=digits["mud"],
        escape=bool(digits["escape"]),
        fog=bool(digits["fog"]),
        start=decode_position(digits["start"]),
        target=decode_position(digits["target"]),
        keys=digits["keys"],
        minotaur=bool(digits["minotaur"]),
        puzzle_grade=digits["puzzle_grade"],
        shape=SHAPE_BY_DIGIT[digits["shape"]],
        gaps=bool(digits["gaps"]),
    )
