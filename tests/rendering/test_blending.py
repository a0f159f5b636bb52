from itertools import product

from mazegame.rendering import color_ids
from mazegame.rendering.blending import compute_layer_max, compute_layer_min, overlay_nonzero_bytes
from mazegame.rendering.palette import xterm_to_hex


def test_layer_operations_match_bytewise_results_for_all_pairs():
    first, second = map(bytes, zip(*product(range(128), repeat=2), strict=True))
    assert compute_layer_min(first, second) == bytes(map(min, first, second, strict=False))
    assert compute_layer_max(first, second) == bytes(map(max, first, second, strict=False))
    assert overlay_nonzero_bytes(first, second) == bytes(
        map(lambda top, bottom: top or bottom, first, second, strict=False)
    )
    assert max(color_ids.MARKERS) < 128


def test_xterm_index_converts_to_standard_hex_color():
    assert [xterm_to_hex(xterm_index) for xterm_index in (16, 25, 214, 233)] == [
        "#000000",
        "#005faf",
        "#ffaf00",
        "#121212",
    ]
