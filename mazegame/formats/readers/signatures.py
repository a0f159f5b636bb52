"""Identification of a file's format from its first bytes."""

import re

from mazegame.model.errors import MazeError

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
IMAGE_SIGNATURES = {  # patterns, keyed by Pillow's name for the format
    "PNG": PNG_SIGNATURE,
    "JPEG": b"\xff\xd8\xff",
    "GIF": b"GIF8[79]a",
    "BMP": b"BM....\0\0\0\0",
    "WEBP": b"RIFF....WEBP",
    "TIFF": b"II\\*\0|MM\0\\*",
    "PPM": rb"P[1-6]\s+(?:#[^\n]{0,200}\n){0,9}\d+\s+\d+\s",
}
VECTOR_SIGNATURES = {b"<svg": "an SVG drawing", b"%PDF-": "a PDF"}
MAX_VECTOR_SIGNATURE_OFFSET = 1000
CONTAINER_SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # ZIP and OLE
# What the container holds in .xlsx, .ods and .xls.
SPREADSHEET_ENTRIES = b"xl/work", b"opendocument.spreadsheet", b"W\0o\0r\0k\0b\0o\0o\0k"


def detect_image_format(head: bytes) -> str | None:
    if head[:1] not in b"\x89\xffGBRIMP":  # avoids compiling the patterns for most text
        return None
    matches = (name for name, pattern in IMAGE_SIGNATURES.items() if re.match(pattern, head, re.S))
    return next(matches, None)


def reject_unsupported_format(head: bytes) -> None:
    """Raise MazeError, naming the format to convert to, for a vector drawing or a spreadsheet."""
    if head.startswith(CONTAINER_SIGNATURES) and any(name in head for name in SPREADSHEET_ENTRIES):
        raise MazeError("this is a spreadsheet: save it as CSV")
    for signature, description in VECTOR_SIGNATURES.items():
        if signature in head[:MAX_VECTOR_SIGNATURE_OFFSET]:
            raise MazeError(f"this is {description}: export it as a PNG")
