"""Decode an image file into opaque, upright frames with 8-bit samples."""

import math
import sys
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import cast

from PIL import Image, ImageFile, ImageOps, ImageSequence

from mazegame.formats.readers.input_limits import validate_image_size
from mazegame.model.errors import MazeError, SizeLimitError
from mazegame.model.grid.maze import MAX_TILES_PER_SIDE

MAX_ANIMATION_PIXELS = 1_000_000_000  # summed over all frames
MIN_WHITE_FOREGROUND_LEVEL = 200  # of 255: such an image would vanish on a white background
OPPOSITE_BYTE_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}
MAX_ROUNDED_CORNER_RATIO = 0.01  # of a window's area
ROUNDING_OFFSET = 0.5


def decode_first_and_last_frames(format_name: str, data: BytesIO) -> list[Image.Image]:
    """Return the first and the last frame that are not blank, with EXIF orientation applied.

    A still image gives one frame even if it is blank, since that is a grid without walls.
    """
    frames: list[Image.Image] = []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for frame in _iter_all_frames(format_name, data):
                if not (getattr(frame, "is_animated", False) and _is_single_color_image(frame)):
                    frames[1:] = [ImageOps.exif_transpose(frame)]
    except SizeLimitError:
        raise
    except Image.DecompressionBombError:
        raise SizeLimitError(
            f"it is past the limit of {MAX_TILES_PER_SIDE} pixels a side"
        ) from None
    except Exception as error:  # Pillow raises many kinds for a damaged file
        raise MazeError(f"the {format_name} is damaged") from error
    if not frames:
        raise MazeError(f"no maze found: every frame of the {format_name} is blank")
    return frames


def _iter_all_frames(format_name: str, data: BytesIO) -> Iterator[Image.Image]:
    """Yield each frame, which is valid until the next is requested."""
    image = Image.open(data, formats=[format_name])
    validate_image_size(*image.size)
    if low_byte_tiles := _list_low_byte_decoder_tiles(image):
        # Pillow keeps only the high byte of a 16-bit color sample, which is 0 for 0 to 255.
        is_black = image.convert("RGB").getbbox() is None
        image = Image.open(data, formats=[format_name])
        if is_black:
            image.tile = low_byte_tiles
    pixel_count = 0
    # A JPEG's other frames are previews and gain maps.
    for frame in [image] if format_name == "JPEG" else ImageSequence.Iterator(image):
        validate_image_size(*frame.size)
        pixel_count += frame.width * frame.height
        if pixel_count > MAX_ANIMATION_PIXELS:
            raise SizeLimitError(
                f"its frames are past the limit of {MAX_ANIMATION_PIXELS:,} pixels"
            )
        frame.load()
        yield frame


def _list_low_byte_decoder_tiles(image: ImageFile.ImageFile) -> list[ImageFile._Tile]:
    """Return decoder tiles that keep the low byte of each sample; none unless color is 16-bit."""
    tiles = []
    for tile in image.tile:
        raw_mode, *other_args = tile.args if isinstance(tile.args, tuple) else [tile.args]
        bands, _, byte_order = str(raw_mode).partition(";16")
        if bands in ("RGB", "RGBA") and byte_order in OPPOSITE_BYTE_ORDER:
            swapped = f"{bands};16{OPPOSITE_BYTE_ORDER[byte_order]}"
            tiles.append(tile._replace(args=(swapped, *other_args)))
    return tiles


def _is_single_color_image(image: Image.Image) -> bool:
    """Return whether all pixels have the same value."""
    if len(image.getbands()) > 1:
        return image.getcolors(1) is not None
    minimum, maximum = (image.convert("I") if ";" in image.mode else image).getextrema()
    return minimum == maximum


def _scale_to_8_bits(image: Image.Image) -> Image.Image:
    """Scale wide samples by the bit depth in use, since 1, 8 or 12 bits are often stored in 16."""
    image = image.convert("F")
    maximum = math.ceil(min(2**32, cast(float, image.getextrema()[1])))
    factor = 255 / (2 ** max(1, maximum.bit_length()) - 1)
    return image.point(lambda value: value * factor + ROUNDING_OFFSET).convert("L")


def _crop_to_opaque_rectangle(image: Image.Image) -> Image.Image:
    """Crop `image` to its opaque pixels if they fill a rectangle, as a window in a shadow does."""
    is_opaque = image.getchannel("A").point(lambda alpha: alpha // 255)
    box = is_opaque.getbbox()
    clear_count, opaque_count = is_opaque.crop(box).histogram()[:2]
    return image.crop(box) if clear_count < MAX_ROUNDED_CORNER_RATIO * opaque_count else image


def convert_to_opaque_8_bit_image(image: Image.Image) -> Image.Image:
    """Return `image` in mode L, P or RGB, with transparency replaced by a background."""
    if image.mode.startswith(("I", "F")):  # which a plain conversion would clip
        return _scale_to_8_bits(image)
    if image.has_transparency_data:
        image = _crop_to_opaque_rectangle(image.convert("RGBA"))
        on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        if cast(int, on_white.convert("L").getextrema()[0]) <= MIN_WHITE_FOREGROUND_LEVEL:
            return on_white.convert("RGB")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)
    if image.mode in ("L", "P", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")
