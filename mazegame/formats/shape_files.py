"""Resolves the name, file or text that gives a maze its shape."""

import os
from collections.abc import Iterator
from io import BytesIO
from unicodedata import normalize

from mazegame.formats.argument_names import BUILTIN_PREFIX, reject_name_if_existing_path
from mazegame.formats.native_png import require_pillow
from mazegame.formats.paths import describe_file_error
from mazegame.formats.readers.input_limits import (
    buffer_image_within_limits,
    decode_text_within_limits,
    read_head_and_chunk_iterator,
)
from mazegame.formats.readers.signatures import detect_image_format, reject_unsupported_format
from mazegame.model.errors import MazeError, Option, SizeLimitError, resolve_name
from mazegame.model.generation.shapes import SHAPE_NAMES, Bitmap, Shape, ShapeText
from mazegame.model.grid.layers import make_byte_translation_table, split_rows
from mazegame.model.grid.maze import MAX_CELLS_PER_SIDE

MIN_CONTRAST = 32  # of 255 gray levels; an image with less has one tone
MID_GRAY = 128


def resolve_shape(name_or_path: object, shape_text: object) -> Shape | None:
    """Return the shape that one of the arguments gives, or None if both are None."""
    if shape_text is not None:
        if name_or_path is not None:
            raise MazeError(
                t"{Option('shape')} and {Option('shape_text')} each give the shape: give only one"
            )
        if not isinstance(shape_text, str):
            raise MazeError(f"the shape's text must be a string, not {shape_text!r}")
        return ShapeText(shape_text)
    if name_or_path is None:
        return None
    if isinstance(name_or_path, os.PathLike):
        return read_shape_file(os.fspath(name_or_path))
    if not isinstance(name_or_path, str):
        raise MazeError(f"a shape is a name or a path, not {name_or_path!r}")
    try:
        name = resolve_name(name_or_path.removeprefix(BUILTIN_PREFIX), SHAPE_NAMES, "shape")
    except MazeError:
        if name_or_path.isalpha() and not os.path.lexists(name_or_path):
            raise
        return read_shape_file(name_or_path)
    if os.path.isfile(name_or_path):
        reject_name_if_existing_path(name_or_path, "built-in shape", BUILTIN_PREFIX)
    return name


def read_shape_file(path: str) -> Bitmap:
    """Return the dark pixels of an image, or the non-blank characters of a text file."""
    try:
        with open(path, "rb") as stream:
            head, chunks = read_head_and_chunk_iterator(stream)
            if format_name := detect_image_format(head):
                return _decode_image_as_shape_bitmap(
                    format_name, buffer_image_within_limits(head, chunks)
                )
            reject_unsupported_format(head)
            return _parse_text_as_shape_bitmap(
                decode_text_within_limits(head, chunks, lambda prefix: None)
            )
    except MazeError as error:
        raise error.add_prefix(f"{path}: ") from None
    except (OSError, ValueError) as error:
        raise MazeError(f"{path}: {describe_file_error(error)}") from None


def _parse_text_as_shape_bitmap(text: str) -> Bitmap:
    lines = [line.expandtabs().rstrip() for line in normalize("NFKC", text).splitlines()]
    width = max(map(len, lines), default=0)
    if max(width, len(lines)) > MAX_CELLS_PER_SIDE:
        raise SizeLimitError(f"it is past the limit of {MAX_CELLS_PER_SIDE} characters a side")
    rows = tuple(bytes(not symbol.isspace() for symbol in line.ljust(width)) for line in lines)
    symbols = sorted(set("".join("".join(lines).split())))
    # A mask such as X and . would silently give a rectangle.
    if len(symbols) > 1 and len({row for row in rows if 1 in row}) == 1:
        listed_symbols = " ".join(symbols[:4])
        raise MazeError(f"its symbols ({listed_symbols}) are all inside: use spaces for outside")
    return Bitmap(rows)


def _decode_image_as_shape_bitmap(format_name: str, data: BytesIO) -> Bitmap:
    require_pillow(format_name)  # which the next imports need
    from PIL import Image, ImageOps

    from mazegame.formats.readers.image.decoding import decode_first_and_last_frames

    image = decode_first_and_last_frames(format_name, data)[0]

    def iter_gray_images() -> Iterator[Image.Image]:
        if image.mode.startswith("I;16"):  # which a plain conversion would clip
            yield image.convert("I").point(lambda level: level / 256).convert("L")
        rgba = image.convert("RGBA")
        yield Image.alpha_composite(Image.new("RGBA", image.size, "white"), rgba).convert("L")
        yield ImageOps.invert(rgba.getchannel("A"))  # a white logo on a transparent background

    def threshold_image(gray: Image.Image, threshold: int) -> Bitmap:
        pixels = gray.tobytes().translate(
            make_byte_translation_table(lambda level: level < threshold)
        )
        return Bitmap(tuple(map(bytes, split_rows(pixels, gray.width))))

    for gray in iter_gray_images():
        levels = [level for level, count in enumerate(gray.histogram()) if count]
        if levels[-1] - levels[0] >= MIN_CONTRAST:
            return threshold_image(gray, (levels[0] + levels[-1]) // 2)
    return threshold_image(next(iter_gray_images()), MID_GRAY)
