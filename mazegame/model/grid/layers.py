"""Whole-grid arithmetic on layers, which hold one byte for each cell.

A per-cell function is tabulated once, and applied by `bytes.translate` and big-integer operations.
That is about fifty times faster than a Python loop over the cells.
"""

from collections.abc import Callable

type Layer = bytes | bytearray


def make_byte_translation_table(function: Callable[[int], int]) -> bytes:
    """Tabulate `function` over all byte values, for `bytes.translate`."""
    return bytes(map(function, range(256)))


def make_nibble_lookup_table(function: Callable[[int, int], int]) -> bytes:
    """Tabulate `function(high, low)`, to translate the result of `pack_nibbles`."""
    return bytes([function(high, low) for high in range(16) for low in range(16)])


def layer_to_int(layer: Layer) -> int:
    return int.from_bytes(layer, "little")


def pack_nibbles(high: Layer, low: Layer) -> bytes:
    """Pack two layers of values below 16 into one."""
    return (layer_to_int(high) << 4 | layer_to_int(low)).to_bytes(len(high), "little")


def or_layers(*layers: Layer) -> bytes:
    """Return the bitwise OR of equally long `layers`."""
    bits = 0
    for layer in layers:
        bits |= layer_to_int(layer)
    return bits.to_bytes(len(layers[0]), "little")


def and_layers(first: Layer, second: Layer) -> bytes:
    return (layer_to_int(first) & layer_to_int(second)).to_bytes(len(first), "little")


def shift_layer(layer: Layer, offset: int) -> Layer:
    """Return a layer whose item `i` is `layer[i + offset]`, or 0 if that is out of range."""
    if offset > 0:
        return layer[offset:] + bytes(min(offset, len(layer)))
    return bytes(min(-offset, len(layer))) + layer[:offset]


def interleave_layers(*layers: Layer) -> bytearray:
    """Return the first byte of each of `layers`, then the second of each, and so on."""
    interleaved = bytearray(len(layers) * len(layers[0]))
    for index, layer in enumerate(layers):
        interleaved[index :: len(layers)] = layer
    return interleaved


def split_rows(layer: Layer, width: int) -> list[Layer]:
    return [layer[start : start + width] for start in range(0, len(layer), width)]
