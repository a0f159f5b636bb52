"""Copies of the game's own PNGs that have lost their metadata."""

from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from mazegame.formats import native_png
from tests.formats.image.drawing import (
    CLOSED_WALLS,
    describe_image,
    draw_maze,
    encode_image,
    parse_image,
    scale_image,
)
from tests.formats.readers.examples import WALLED, render_maze
from tests.formats.writers.test_same_puzzle import build_level
from tests.support.formats import SAMPLES, get_error_message, parse_contents, serialize_maze
from tests.support.mazes import generate_maze


def open_export(maze):
    return Image.open(BytesIO(serialize_maze(maze, "png")))


def test_native_colors_mark_every_target():
    image = open_export(parse_contents("S.T.T.T\n#.#.#.#")).convert("RGB")
    assert parse_image(image).targets == (2, 4, 6)


def test_native_png_rejects_wall_option():
    data = serialize_maze(parse_contents("S.T.E"), "png")
    assert "does not apply" in get_error_message(data, wall="dark")


def test_two_exits_are_refused():
    colors = {letter: color for color, letter in native_png.MARKER_LETTER_BY_COLOR.items()}
    markers = {(1, 1): colors["P"], (1, 3): colors["T"], (3, 1): colors["E"], (5, 7): colors["E"]}
    assert "two exits" in describe_image(draw_maze(CLOSED_WALLS, 2, 20, markers=markers))


def test_enlarged_export_with_stale_scale_metadata_is_read():
    maze = generate_maze(4, 3, seed=1)
    image = open_export(maze)
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text(native_png.SCALE_METADATA_KEY, image.info[native_png.SCALE_METADATA_KEY])
    expected = parse_contents(serialize_maze(maze, "blocks").partition(b"mazegame")[0])
    data = encode_image(scale_image(image, 2).convert("RGB"), pnginfo=metadata)
    assert parse_contents(data) == expected


@pytest.mark.parametrize("feature", ["mud", "portals", "locks", "minotaur"])
@pytest.mark.parametrize("quality", [50, 90])
@pytest.mark.parametrize("seed", range(3))
def test_jpeg_of_level_with_features_is_refused(feature, quality, seed):
    image = open_export(build_level([feature], seed)).convert("RGB")
    assert "no level data" in get_error_message(encode_image(image, "JPEG", quality=quality))


def test_jpeg_of_plain_export_is_read():
    maze = parse_contents(render_maze(WALLED, "#.PT"))
    assert parse_contents(encode_image(open_export(maze).convert("RGB"), "JPEG")) == maze


def test_missing_pillow_names_install_command(monkeypatch):
    monkeypatch.setattr(native_png, "find_spec", lambda name: None)
    assert "pip install" in get_error_message((SAMPLES / "pixels.png").read_bytes())
