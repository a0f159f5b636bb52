"""A code gives the same maze in every release. If a pin fails, fix the code, never the pin."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame.model.base32 import BASE32_ALPHABET
from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.share_code import (
    decode_share_code,
    encode_share_code,
)
from mazegame.model.generation.spec import MazeSpec, derive_seed, parse_size
from mazegame.model.jobs import run_job
from tests.support.mazes import limit_examples

# For each generator: a plain 12x8 maze, and a 31x17 one with loops and mud.
PINNED_FINGERPRINTS = {
    "backtracker": ("297cd5641f", "1f56f614fd"),
    "prim": ("4a52c9a66e", "5ea8b48675"),
    "kruskal": ("d0a26976f5", "98eaf670fa"),
    "wilson": ("8a0c112c51", "9f6c0330f0"),
    "aldous-broder": ("0458dfccb9", "bc23d488e2"),
    "eller": ("4ca57c537e", "bc9eca4029"),
    "hunt-and-kill": ("a695da9a18", "05abcd357b"),
    "growing-tree": ("44e44d4745", "b5186042d9"),
    "division": ("3ca4e48a8e", "5a7a1492b9"),
    "binary-tree": ("65a5ffe1e0", "86680acd21"),
    "sidewinder": ("665f9d0add", "64ff4179a9"),
    "rooms": ("1d4e31705a", "0c22a2a2e9"),
    "obstacles": ("8188ae3bb0", "6e3d521aab"),
}


def compute_fingerprint(spec):
    maze = run_job(build_maze_job(spec))
    endpoints = [maze.start, *maze.targets, maze.exit]
    return sha256(maze.open_sides + maze.costs + str(endpoints).encode()).hexdigest()[:10]


def test_generator_order_is_pinned():
    assert list(GENERATORS) == list(PINNED_FINGERPRINTS)


@pytest.mark.parametrize("name", PINNED_FINGERPRINTS)
def test_generator_output_is_pinned(name):
    specs = MazeSpec(12, 8, 1, name), MazeSpec(31, 17, 2**40 - 1, name, loops=40, mud=25)
    assert tuple(map(compute_fingerprint, specs)) == PINNED_FINGERPRINTS[name]


@pytest.mark.parametrize(
    ("code", "spec", "expected_fingerprint"),
    [
        ("12x8-7cn1v2nba5", MazeSpec(12, 8, derive_seed("demo")), "507396da13"),
        ("2x2-ns00000000", MazeSpec(2, 2, 0), "ae9719a259"),
        ("40x25-t97000000057tf", MazeSpec(40, 25, 7, "wilson", 10, 20, escape=True), "2c8b0e15bc"),
        ("9x30-5780000000eq1f2", MazeSpec(9, 30, 8, "rooms", 100, 100, fog=True), "f4d3635552"),
        ("8x5-0j9000000008023w", MazeSpec(8, 5, 9, start=(4, 0), target=(0, 7)), "1a1d24608d"),
        ("200x200-6ta00000008y3", MazeSpec(200, 200, 10, "sidewinder"), "0650520223"),
    ],
)
def test_share_code_gives_its_pinned_maze(code, spec, expected_fingerprint):
    assert (encode_share_code(spec), decode_share_code(code), compute_fingerprint(spec)) == (
        code,
        spec,
        expected_fingerprint,
    )


@pytest.mark.parametrize(
    ("code", "expected_fingerprint", "key_door_pairs", "minotaur"),
    [
        ("12x8-gy100000000g5fn994", "297cd5641f", [(21, 8), (35, 34), (83, 58)], None),
        ("12x8-6t20000000086x8wp", "da7fad0852", [], 87),
        ("8x5-vf30000000mm3f4em", "9f68d7fee6", [(16, 2), (19, 12)], 4),
        ("40x25-p640000000skh7at2ng", "ab65668b24", [(282, 204), (18, 531), (962, 540)], 567),
        ("14x9-7650000000gz31vnn3", "2772e916f8", [(15, 3)], 7),
        ("60x60-py60000000wj0sg4f6v3", "9c13459850", [(3355, 2381), (1214, 1831)], None),
        ("2x12-w97000000018jhmg1", "7111de8fd9", [], 5),
    ],
)
def test_share_code_gives_its_pinned_pieces(code, expected_fingerprint, key_door_pairs, minotaur):
    spec = decode_share_code(code)
    maze = run_job(build_maze_job(spec))
    assert (compute_fingerprint(spec), list(maze.key_door_pairs), maze.minotaur) == (
        expected_fingerprint,
        key_door_pairs,
        minotaur,
    )


def test_derived_seed_is_pinned_for_any_text():
    assert derive_seed("") == 0xE3B0C44298
    assert derive_seed("caf\u00e9") == derive_seed("cafe\u0301") == 0x850F7DC439
    assert 0 <= derive_seed("\udcff") < 2**40
    assert derive_seed(None) != derive_seed(None)


@st.composite
def draw_spec(draw):
    width = draw(st.integers(2, 4096))
    height = draw(st.integers(2, 4096))
    endpoint = st.none() | st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    seed = st.integers(0, 2**40 - 1)
    generator = st.sampled_from(list(GENERATORS))
    percent = st.integers(0, 100)
    flag = st.booleans()
    options = (
        seed,
        generator,
        percent,
        percent,
        flag,
        flag,
        endpoint,
        endpoint,
        st.integers(0, 3),
        flag,
    )
    return MazeSpec(width, height, *map(draw, options))


@limit_examples(200)
@given(draw_spec())
def test_share_code_is_shell_safe_and_round_trips(spec):
    code = encode_share_code(spec)
    assert code.replace("-", "", 1).isalnum() and code.isascii() and len(code) < 36
    assert decode_share_code(code) == spec


def test_decoding_ignores_case_whitespace_and_lookalike_letters():
    spec = MazeSpec(12, 8, 1)
    size, digits = encode_share_code(spec).split("-")
    assert (
        decode_share_code(f" {size}-{digits.replace('0', 'o').replace('1', 'l')}\n".upper()) == spec
    )


def test_checksum_detects_over_99_percent_of_single_character_typos():
    code = encode_share_code(MazeSpec(12, 8, derive_seed("demo")))
    mistyped_codes = {
        code[:index] + character + code[index + 1 :]
        for index in range(5, 15)
        for character in BASE32_ALPHABET
    } - {code}
    messages = []
    for mistyped_code in mistyped_codes:
        try:
            decode_share_code(mistyped_code)
        except MazeError as error:
            messages.append(str(error))
    assert sum("typing mistake" in message for message in messages) > 0.99 * len(mistyped_codes)


def test_unknown_generator_index_asks_for_a_newer_release(monkeypatch):
    monkeypatch.setitem(GENERATORS._locations, "future", "prim.PRIM")
    code = encode_share_code(MazeSpec(12, 8, 1, "future"))
    monkeypatch.undo()
    with pytest.raises(MazeError, match="needs a newer mazegame"):
        decode_share_code(code)


@pytest.mark.parametrize(("text", "size"), [("medium", (12, 8)), (" 2 X 4096", (2, 4096))])
def test_size_is_a_preset_or_two_numbers(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("text", ["", "12", "1x5", "5x4097", "-3x3", "2.5x3", "9" * 30 + "x2"])
def test_malformed_or_out_of_range_size_is_refused(text):
    with pytest.raises(MazeError, match=r"WIDTHxHEIGHT|from 2 to 4096"):
        parse_size(text)
