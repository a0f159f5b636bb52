"""Read images of mazes. Only `layout`, which the question screen imports, works without Pillow."""

from io import BytesIO

from mazegame.formats.readers.parse_options import ParseOptions, ParseResult


def parse_image(format_name: str, data: BytesIO, options: ParseOptions) -> ParseResult:
    """Read the maze in the image file `data`."""
    from mazegame.formats.readers.image.pipeline import parse_image_frames  # needs Pillow

    return parse_image_frames(format_name, data, options)
