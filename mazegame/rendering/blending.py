"""Combine two layers of color ids, on all cells at once.

This is a hot loop's trick: a layer is treated as one big integer. Color ids are below 128, which
leaves the top bit of each byte free for the result of a comparison. With that as a mask,
`a ^ (a ^ b) & mask` takes each byte from `b` where the mask is set, and otherwise from `a`.
"""

from functools import lru_cache

from mazegame.model.grid.layers import Layer, layer_to_int

TOP_BIT = 7


def compute_layer_min(first: Layer, second: Layer) -> bytes:
    left, right, length = layer_to_int(first), layer_to_int(second), len(first)
    is_left_greater = _compute_greater_equal_mask(left, right, length)
    return (left ^ (left ^ right) & is_left_greater).to_bytes(length, "little")


def compute_layer_max(first: Layer, second: Layer) -> bytes:
    left, right, length = layer_to_int(first), layer_to_int(second), len(first)
    is_left_greater = _compute_greater_equal_mask(left, right, length)
    return (right ^ (left ^ right) & is_left_greater).to_bytes(length, "little")


def overlay_nonzero_bytes(top: Layer, bottom: Layer) -> bytes:
    """Return `top`, with the values of `bottom` wherever `top` is 0."""
    top_value = layer_to_int(top)
    is_zero = _compute_greater_equal_mask(0, top_value, len(top))
    return (top_value | layer_to_int(bottom) & is_zero).to_bytes(len(top), "little")


def _compute_greater_equal_mask(left: int, right: int, length: int) -> int:
    """Return 127 in each byte where `left` >= `right`, and 0 in the others."""
    top_bits = _make_top_bit_mask(length)
    no_borrow_bits = ((left | top_bits) - right) & top_bits
    return no_borrow_bits - (no_borrow_bits >> TOP_BIT)


@lru_cache(8)
def _make_top_bit_mask(length: int) -> int:
    return layer_to_int(bytes([1 << TOP_BIT]) * length)
