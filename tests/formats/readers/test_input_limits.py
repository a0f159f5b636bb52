"""Tests that oversized input is rejected early, measured in bytes read."""

import struct

import pytest

from mazegame.formats.readers import input_limits, read_maze_stream
from mazegame.formats.readers.input_limits import CHUNK_BYTES
from mazegame.formats.readers.signatures import PNG_SIGNATURE
from mazegame.formats.readers.symbols import endpoints
from mazegame.model.errors import SizeLimitError
from tests.support.formats import get_error_message, parametrize_cases, parse_contents


class EndlessStream:
    def __init__(self, head, body):
        self.head, self.body, self.bytes_read = head, body, 0

    def read(self, size):
        chunk, self.head = self.head + self.body * (size // len(self.body) + 1), b""
        self.bytes_read += len(chunk)
        return chunk


def create_png_header(side):
    return PNG_SIGNATURE + struct.pack(">I4sII", 13, b"IHDR", side, side)


def draw_thin_walls(width, height):
    wall = "+-" * width + "+\n"
    return (wall + "| " * width + "|\n") * height + wall


@parametrize_cases(
    "head, body",
    {
        "lines": (b"", b"y\n"),
        "returns": (b"", b"0\r"),
        "one-line": (b"", b"0 "),
        "blank-lines": (b"[maze]", b"\n"),
        "wide-matrix": (b"", b"01" * 4500 + b"\n"),
        "wide-picture": (b"", b"#." * 4500 + b"\n"),
        "wide-thin": (b"", draw_thin_walls(4097, 1)[:-8196].encode()),
        "array-rows": (b"[", b"[0,1],"),
        "array-row": (b"[[", b"0,"),
        "named-array": (b'{"maze": [', b"[0,1],"),
        "wide-json": (b'{"format": "mazegame maze", "width": 9000, "ground": ["', b"."),
        "png": (create_png_header(60_000), b"\0"),
    },
)
def test_the_first_chunk_is_enough_to_refuse(head, body):
    stream = EndlessStream(head, body)
    with pytest.raises(SizeLimitError, match="limit"):
        read_maze_stream(stream)
    assert stream.bytes_read < 2 * CHUNK_BYTES


def test_endless_json_stops_at_the_limit_of_characters(monkeypatch):
    monkeypatch.setattr(input_limits, "MAX_CHARACTERS", 3 * CHUNK_BYTES)
    with pytest.raises(SizeLimitError, match="characters"):
        read_maze_stream(EndlessStream(b'{"format": "', b"a"))


def test_an_endless_png_stops_at_its_limit():
    stream = EndlessStream(create_png_header(9), b"\0")
    with pytest.raises(SizeLimitError, match="64 MB"):
        read_maze_stream(stream)
    assert stream.bytes_read < input_limits.MAX_IMAGE_BYTES + 2 * CHUNK_BYTES


@parametrize_cases("opening", {"array": "[", "object": '{"a":', "field": '{"format": ['})
def test_deeply_nested_json_is_rejected(opening):
    assert "nested too deeply" in get_error_message(opening * 200_000)


@parametrize_cases(
    "draw, limit",
    {
        "wide-tiles": (lambda side: "0" * side, 8193),
        "tall-tiles": (lambda side: "0\n" * side, 8193),
        "wide-cells": (lambda side: draw_thin_walls(side, 1), 4096),
        "tall-cells": (lambda side: draw_thin_walls(1, side), 4096),
    },
)
def test_the_limit_is_exact(draw, limit):
    assert len(parse_contents(draw(limit))) == limit
    assert f"the limit is {limit}" in get_error_message(draw(limit + 1))


def test_markers_are_counted_before_they_are_listed(monkeypatch):
    monkeypatch.setattr(endpoints, "MAX_MARKERS", 3)
    assert "markers" in get_error_message("S.T.T.T.T")


def test_json_with_too_many_lists_is_rejected():
    assert "limit" in get_error_message(
        '{"format": "mazegame maze", "portals": [' + "[]," * 2_000_001
    )


def test_a_character_may_straddle_two_chunks():
    row = "██ " * 400 + "█"
    for padding in ("", "\n", "\n\n"):
        assert parse_contents(padding + f"{row}\n" * 400).size_label == "1201x400"
