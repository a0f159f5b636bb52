"""Level codes."""

import json
from random import Random

import pytest

from mazegame.formats.native_json import deserialize_maze, serialize_maze
from mazegame.model.base32 import BASE32_ALPHABET, decode_base32, encode_base32
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.generation.share_code import SHARE_CODE_PATTERN, encode_share_code
from mazegame.model.generation.spec import DEFAULT_SPEC
from mazegame.model.grid.level_code import (
    CHECKSUM_MODULUS,
    MIN_DIGIT_COUNT,
    RecordTag,
    decode_level_code,
    encode_level_code,
    has_level_code_format,
)
from mazegame.model.grid.maze import DOWN, RIGHT, SOLID, KeyDoorPair, LevelOptions, Maze

PUZZLE_CODE = "6x6Lad8zzxzqy8wy0161da"


def create_random_level(seed):
    random = Random(seed)
    maze = Maze(random.randint(1, 9), random.randint(1, 9), is_tiled=random.random() < 0.3)
    palette = random.choice([[1], [5], [0, 1], [0, 1, 5], range(10)])
    maze.costs[:] = random.choices(palette, k=len(maze))
    maze.costs[0] = maze.costs[0] or 1
    maze.connect_floor_cells()
    for cell in range(len(maze)):
        for side in (RIGHT, DOWN):
            if not maze.is_tiled and maze.open_sides[cell] & side and random.random() < 0.4:
                maze.set_side_open(cell, side, is_open=False)
    cells = [cell for cell, cost in enumerate(maze.costs) if cost != SOLID]
    random.shuffle(cells)
    maze.start, maze.targets = cells[0], (random.choice(cells),)
    if len(cells) >= 16:
        maze.targets = tuple(cells[-random.randint(1, 3) :])
        maze.exit, maze.minotaur = random.choice([None, cells[1]]), random.choice([None, cells[2]])
        pairs = map(KeyDoorPair, cells[3:6], cells[6:9], strict=True)
        maze.key_door_pairs = tuple(pairs)[: random.randint(0, 3)]
        maze.portals = {cells[9 + index]: cells[12] for index in range(random.randint(0, 3))}
    maze.level_options = LevelOptions(
        escape=maze.exit is not None and random.random() < 0.5,
        fog=random.random() < 0.5,
        par=random.choice([None, 1, 127, 128, 16384, 10**9]),
    )
    return maze


def create_open_level(width, height):
    maze = Maze(width, height)
    maze.connect_floor_cells()
    maze.targets = (len(maze) - 1,)
    return maze


def create_level_with_every_feature():
    maze = create_open_level(4, 4)
    maze.set_side_open(0, RIGHT, is_open=False)
    maze.set_solid(5, is_solid=True)
    maze.costs[6:8] = 5, 9
    maze.targets, maze.exit, maze.minotaur = (15, 3), 12, 10
    maze.portals, maze.key_door_pairs = {8: 2, 1: 9}, (KeyDoorPair(4, 14),)
    maze.level_options = LevelOptions(escape=True, fog=True, par=300)
    return maze


def replace_payload(code, transform):
    """Return `code` with `transform` applied to its payload, and a valid checksum."""
    size, digits = code.split("L")
    payload, checksum = divmod(decode_base32(digits), CHECKSUM_MODULUS)
    number = transform(payload) * CHECKSUM_MODULUS + checksum
    digits = encode_base32(number, MIN_DIGIT_COUNT)
    return f"{size}L{digits}{'0' * (len(digits) % 2)}"


def test_random_levels_round_trip():
    for seed in range(300):
        maze = create_random_level(seed)
        code = encode_level_code(maze)
        decoded = decode_level_code(code)
        assert decoded == maze
        assert list(decoded.portals) == list(maze.portals)  # the order determines their labels
        assert code.isascii() and code.isalnum()
        assert has_level_code_format(code) and not SHARE_CODE_PATTERN.fullmatch(code.lower())


def test_format_never_changes():
    thin, tiled = create_level_with_every_feature(), Maze(3, 2, is_tiled=True)
    tiled.costs[1], tiled.targets = SOLID, (2,)
    tiled.connect_floor_cells()
    for maze, code in [(thin, "4x4Lm1txjc9ay39xqky3jyjjqksbx9yeh1fcbb"), (tiled, "3x2L6rvbz50w10")]:
        assert encode_level_code(maze) == code
        assert decode_level_code(code) == maze


def test_name_and_description_are_omitted():
    maze = create_open_level(3, 3)
    expected = encode_level_code(maze)
    maze.name, maze.description = "Name", "Description"
    assert encode_level_code(maze) == expected


@pytest.mark.parametrize(
    ("exit_cell", "options"),
    [(None, LevelOptions()), (None, LevelOptions(par=127)), (35, LevelOptions())],
)
def test_6x6_puzzle_has_at_most_24_characters(exit_cell, options):
    maze = create_open_level(6, 6)
    maze.start, maze.minotaur, maze.exit, maze.level_options = 34, 35, exit_cell, options
    assert len(encode_level_code(maze)) <= 24


def test_case_whitespace_and_lookalike_letters_are_accepted():
    maze = create_level_with_every_feature()
    size, digits = encode_level_code(maze).split("L")
    assert "0" in digits or "1" in digits
    retyped = digits.replace("0", "o").replace("1", "l")
    assert decode_level_code(f" {size}L{retyped}\r\n".upper()) == maze


@pytest.mark.parametrize("seed", range(8))
def test_every_single_character_typo_is_refused(seed):
    code, typos = encode_level_code(create_random_level(seed)), set()
    for index in range(len(code) + 1):
        head, tail = code[:index], code[index:]
        typos |= {head, head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        for character in BASE32_ALPHABET + "u-":
            typos |= {head + character + tail, head + character + tail[1:]}
    # A leading zero in the width or the height leaves the level unchanged.
    for typo in typos - {code, "0" + code, code.replace("x", "x0", 1)}:
        with pytest.raises(MazeError):
            decode_level_code(typo)


@pytest.mark.parametrize(
    "text", [encode_share_code(DEFAULT_SPEC), "8x8level", "labyrinth", "", PUZZLE_CODE + ".txt"]
)
def test_other_text_is_not_a_level_code(text):
    assert not has_level_code_format(text)
    with pytest.raises(MazeError, match="a level code looks like"):
        decode_level_code(text)


def test_unknown_record_asks_for_a_newer_release():
    # A 2x1 level has a tiled bit, a wall bit, two cells, and 3 values for the Minotaur.
    first_tag_weight = 2 * 2 * 2 * 2 * 3
    code = encode_level_code(create_open_level(2, 1))
    unknown_record = (max(RecordTag) + 1) * first_tag_weight
    with pytest.raises(MazeError, match="needs a newer mazegame"):
        decode_level_code(replace_payload(code, lambda payload: payload + unknown_record))


def test_any_payload_is_refused_or_is_a_level_that_the_json_reader_accepts():
    code, random = encode_level_code(create_level_with_every_feature()), Random(0)
    accepted_count = 0
    for _ in range(1000):
        mask = random.getrandbits(4) << random.randrange(5 * len(code) - 30)
        try:
            maze = decode_level_code(replace_payload(code, mask.__xor__))
        except MazeError:
            continue
        assert deserialize_maze(json.loads(json.dumps(serialize_maze(maze)))) == maze
        accepted_count += 1
    assert 100 < accepted_count < 900


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [
        ("start", 5, "piece is on the solid cell"),
        ("costs", bytearray([1] * 13 + [0, 1, 1]), "has an open side"),
        ("targets", (), "no treasure"),
        ("targets", (3, 3), "two treasures"),
        ("portals", {1: 1}, "own entrance"),
        ("key_door_pairs", (KeyDoorPair(1, 1),), "more than one key or door"),
        (
            "key_door_pairs",
            tuple(map(KeyDoorPair, range(4), range(6, 10), strict=True)),
            "more than 3 keys",
        ),
        ("minotaur", 0, "Minotaur begins"),
        ("minotaur", 14, "Minotaur begins"),
        ("exit", None, "no exit"),
    ],
)
def test_invalid_level_is_refused(attribute, value, message):
    maze = create_level_with_every_feature()
    setattr(maze, attribute, value)
    with pytest.raises(MazeError, match=message):
        encode_level_code(maze)


def test_size_limits():
    maze = create_open_level(50, 50)
    assert decode_level_code(encode_level_code(maze)) == maze
    maze.costs[:] = (1 + cell % 9 for cell in range(len(maze)))
    with pytest.raises(SizeLimitError, match="2,000 characters at most"):
        encode_level_code(maze)
    with pytest.raises(SizeLimitError, match="2,500 cells at most, and this maze has 2,550"):
        encode_level_code(create_open_level(51, 50))
    with pytest.raises(SizeLimitError, match="2,000 characters at most"):
        decode_level_code("6x6L" + "z" * 10**6)
