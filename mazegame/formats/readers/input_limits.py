"""Chunked reading that rejects oversized input before it fills memory."""

from codecs import iterdecode
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from json import detect_encoding
from typing import BinaryIO

from mazegame.formats.readers.signatures import PNG_SIGNATURE
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.maze import MAX_TILES_PER_SIDE

MAX_LINES = MAX_TILES_PER_SIDE + 200  # with room for metadata
MAX_LINE_LENGTH = 250_000  # NumPy writes 25 characters per tile
MAX_CHARACTERS = 140_000_000
MAX_MARKERS = 1_000_000
MAX_IMAGE_BYTES = 64 << 20
CHUNK_BYTES = 1 << 20
MAX_EDGE_LIST_BYTES = CHUNK_BYTES  # an edge list may have more than MAX_LINES
MAX_BUFFERED_TEXT_BYTES = 8 * CHUNK_BYTES
PNG_SIZE_FIELDS = slice(16, 20), slice(20, 24)


def validate_line_limits(line_count: int, max_length: int) -> None:
    if line_count > MAX_LINES:
        raise SizeLimitError(
            f"it is past the limit of {MAX_TILES_PER_SIDE} rows for a maze,"
            f" or {MAX_EDGE_LIST_BYTES >> 20} MB for an edge list"
        )
    if max_length > MAX_LINE_LENGTH:
        raise SizeLimitError(f"a row is past the limit of {MAX_TILES_PER_SIDE} tiles")


def validate_image_size(width: int, height: int) -> None:
    if max(width, height) > MAX_TILES_PER_SIDE:
        raise SizeLimitError(
            f"{width}x{height} pixels is past the limit of {MAX_TILES_PER_SIDE} a side"
        )


def read_head_and_chunk_iterator(stream: BinaryIO) -> tuple[bytes, Iterator[bytes]]:
    """Return the first chunk of `stream`, and an iterator over all chunks including the first."""
    head = stream.read(CHUNK_BYTES)
    return head, chain([head], iter(partial(stream.read, CHUNK_BYTES), b""))


def buffer_image_within_limits(head: bytes, chunks: Iterator[bytes]) -> BytesIO:
    if head.startswith(PNG_SIGNATURE):
        validate_image_size(*(int.from_bytes(head[field]) for field in PNG_SIZE_FIELDS))
    data = BytesIO()
    for chunk in chunks:
        if data.tell() + data.write(chunk) > MAX_IMAGE_BYTES:
            megabytes = MAX_IMAGE_BYTES >> 20
            raise SizeLimitError(f"it is past the limit of {megabytes} MB for a picture")
    return data


def decode_text_within_limits(
    head: bytes, chunks: Iterator[bytes], validate_prefix: Callable[[str], None]
) -> str:
    """Decode `chunks`. If there are several, call `validate_prefix` on the first one's lines."""
    decoded_chunks = iterdecode(chunks, detect_encoding(head), "replace")
    texts = _enforce_text_limits(decoded_chunks, limits_lines=len(head) >= MAX_EDGE_LIST_BYTES)
    first_text = next(texts, "")
    if len(head) < CHUNK_BYTES:
        return first_text + "".join(texts)
    validate_prefix(first_text.rpartition("\n")[0] or first_text)
    import tempfile  # slow to import

    # The input may be endless, so it is spooled to disk until its end arrives.
    with tempfile.SpooledTemporaryFile(
        MAX_BUFFERED_TEXT_BYTES, "w+", encoding="utf-8", newline=""
    ) as spool:
        for text in chain([first_text], texts):
            spool.write(text)
        spool.seek(0)
        return spool.read()


def _enforce_text_limits(texts: Iterator[str], *, limits_lines: bool) -> Iterator[str]:
    character_count = line_count = 0
    has_brackets = False
    for text in texts:
        if "\0" in text:
            raise MazeError("this is binary data, not a picture or UTF-8 text")
        character_count += len(text)
        if character_count > MAX_CHARACTERS:
            raise SizeLimitError(f"it is past the limit of {MAX_CHARACTERS:,} characters")
        # In JSON and arrays, line breaks are unrelated to rows.
        has_brackets = has_brackets or "[" in text or "{" in text
        if limits_lines and not has_brackets:
            line_count += text.count("\n")
            validate_line_limits(line_count, len(text) - max(text.rfind("\n"), text.rfind("\r")))
        yield text
