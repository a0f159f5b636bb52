"""EXIF orientation, animation frames and wide samples."""

import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageOps, TiffImagePlugin

from tests.formats.image.drawing import encode_image, parse_image
from tests.support.formats import get_error_message, parse_contents, serialize_maze
from tests.support.mazes import generate_maze


def draw_generated_maze(generator="prim"):
    """Return a black and white image without the metadata of the game's own PNG."""
    rows = serialize_maze(generate_maze(6, 4, generator=generator), "csv").split()
    pixels = bytes(0 if value == b"1" else 255 for row in rows for value in row.split(b","))
    return Image.frombytes("L", (13, 9), pixels).resize((130, 90), Image.Resampling.NEAREST)


def encode_animation(frames, format):
    first, *rest = (frame.copy() for frame in frames)
    return encode_image(first, format, save_all=True, append_images=rest, lossless=True)


IMAGE = draw_generated_maze()
BLANK = Image.new("L", IMAGE.size, 255)
EXPECTED = parse_contents(encode_image(IMAGE))
STORED_TRANSPOSITIONS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED_TRANSPOSITIONS)
def test_exif_orientation_is_applied(format, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = IMAGE.transpose(Image.Transpose[STORED_TRANSPOSITIONS[orientation]])
    assert parse_contents(encode_image(stored, format, exif=exif, lossless=True)) == EXPECTED


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF"])
def test_blank_frames_are_skipped(format):
    assert parse_contents(encode_animation([BLANK, IMAGE, BLANK], format)) == EXPECTED


def test_frames_with_different_walls_are_refused():
    assert "different mazes" in get_error_message(
        encode_animation([IMAGE, draw_generated_maze("wilson")], "GIF")
    )


def test_a_blank_animation_is_refused():
    assert "is blank" in get_error_message(
        encode_animation([BLANK, Image.new("L", BLANK.size)], "GIF")
    )


@pytest.mark.parametrize("format", ["PNG", "TIFF", "PPM"])
@pytest.mark.parametrize("maximum", [1, 255, 1023, 4095, 65535])
def test_16_bit_gray_is_scaled_by_the_bits_in_use(format, maximum):
    samples = b"".join(struct.pack("<H", maximum if value else 0) for value in IMAGE.tobytes())
    assert (
        parse_contents(encode_image(Image.frombytes("I;16", IMAGE.size, samples), format))
        == EXPECTED
    )


@pytest.mark.parametrize("maximum", [255, 65535])
def test_16_bit_color_is_read(maximum):
    def encode_chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = [struct.pack(">H", maximum if value else 0) * 3 for value in IMAGE.tobytes()]
    rows = (b"\0" + b"".join(pixels[start : start + 130]) for start in range(0, len(pixels), 130))
    header = b"IHDR" + struct.pack(">IIBBBBB", *IMAGE.size, 16, 2, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"
    assert parse_contents(b"\x89PNG\r\n\x1a\n" + b"".join(map(encode_chunk, chunks))) == EXPECTED


@pytest.mark.parametrize("maximum", [255, 65535])
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("is_deflated", [False, True])
def test_16_bit_color_tiff_is_read(maximum, byte_order, is_deflated):
    samples = [maximum if value else 0 for value in IMAGE.tobytes() for _ in "RGB"]
    strip = struct.pack(f"{byte_order}{len(samples)}H", *samples)
    strip = zlib.compress(strip) if is_deflated else strip
    header = b"II*\0\x08\0\0\0" if byte_order == "<" else b"MM\0*\0\0\0\x08"
    directory = TiffImagePlugin.ImageFileDirectory_v2(header)
    tags = {
        "ImageWidth": IMAGE.width,
        "ImageLength": IMAGE.height,
        "BitsPerSample": (16, 16, 16),
        "Compression": 8 if is_deflated else 1,
        "PhotometricInterpretation": 2,
        "SamplesPerPixel": 3,
        "StripOffsets": 0,  # Pillow adds the offset of the directory's end
        "StripByteCounts": len(strip),
    }
    directory.update({ExifTags.Base[name].value: value for name, value in tags.items()})
    assert parse_contents(header + directory.tobytes(len(header)) + strip) == EXPECTED


def test_16_bit_gray_need_not_reach_its_extremes():
    samples = b"".join(b"\0\xf0" if value else b"\0\x10" for value in IMAGE.tobytes())
    assert parse_image(Image.frombytes("I;16", IMAGE.size, samples)) == EXPECTED


@pytest.mark.parametrize("color", ["black", "white"])
def test_transparency_is_floor(color):
    image = Image.new("RGBA", IMAGE.size, color)
    image.putalpha(ImageOps.invert(IMAGE))
    assert parse_image(image) == EXPECTED


@pytest.mark.parametrize("length", [8, 20, 40, 60])
def test_truncated_file_is_reported_as_damaged(length):
    assert "damaged" in get_error_message(encode_image(IMAGE)[:length])


def test_svg_is_refused_by_name():
    assert "SVG" in get_error_message(b'<?xml version="1.0"?>\n<svg><line/></svg>')
