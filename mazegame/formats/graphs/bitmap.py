"""Write a graph's search as a PNG of its result, or as a GIF of its steps."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from mazegame.formats.fonts.pdf_fonts import EM_PIXELS, load_glyph_bitmap
from mazegame.formats.fonts.text_layout import is_combining_mark, reorder_and_join_rtl_text
from mazegame.formats.graphs.drawing import (
    STEP_CAPTION_LINES,
    WHITE,
    Capsule,
    GraphDrawing,
    Line,
    Text,
    Triangle,
)
from mazegame.formats.graphs.figure import GraphFigure
from mazegame.formats.writers.bitmap import encode_gif_frames, load_font
from mazegame.model.jobs import Job
from mazegame.rendering.narration import describe_last_step

SUPERSAMPLING = 2  # Pillow does not antialias lines
PNG_SCALE = 2
MAX_SIDE_PIXELS = 2400  # unless a scale of 1 exceeds it
MAX_FRAMES = 60
MAX_TOTAL_PIXELS = 50_000_000  # over all frames
FRAME_DURATION_MS = 800
LAST_FRAME_DURATION_MS = 4000
PALETTE_SIZE = 128


def encode_graph_png(figure: GraphFigure) -> list[bytes]:
    drawing = GraphDrawing(figure)
    is_small = PNG_SCALE * max(drawing.width, drawing.height) <= MAX_SIDE_PIXELS
    stream = BytesIO()
    image = _render_search_step_image(drawing, drawing.caption, PNG_SCALE if is_small else 1)
    image.save(stream, "PNG")
    return [stream.getvalue()]


def encode_graph_gif_job(figure: GraphFigure) -> Job[list[bytes]]:
    drawing = GraphDrawing(figure)
    playback = drawing.playback
    frame_count = min(MAX_FRAMES, ceil(MAX_TOTAL_PIXELS / (drawing.width * drawing.height)))
    frame_count = min(frame_count, playback.step_index)
    steps_per_frame = ceil(playback.step_index / frame_count)
    frames: list[Image.Image] = []
    caption = drawing.caption
    while True:  # the playback is at its end, so the frames are rendered backwards
        image = _render_search_step_image(drawing, caption, 1)
        frames.append(image.quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE))
        yield min(1, len(frames) / (frame_count + 1))
        if not sum(playback.step_back() for _ in range(steps_per_frame)):
            break
        heading = f"{figure.solver.title}, step {playback.step_index}"
        reason = describe_last_step(playback)
        caption = [heading, *drawing.truncate_and_wrap_caption(reason, STEP_CAPTION_LINES - 1)]
    return [encode_gif_frames(frames[::-1], FRAME_DURATION_MS, LAST_FRAME_DURATION_MS)]


def _render_search_step_image(
    drawing: GraphDrawing, caption: Sequence[str], output_scale: int
) -> Image.Image:
    scale = SUPERSAMPLING * output_scale
    image = Image.new("RGB", (scale * drawing.width, scale * drawing.height), WHITE)
    image_draw = ImageDraw.Draw(image)
    for primitive in drawing.iter_primitives(caption):
        match primitive:
            case Line(points, width, color):
                image_draw.line(
                    [(scale * x, scale * y) for x, y in points],
                    color,
                    round(scale * width),
                    "curve",
                )
            case Triangle(points, color):
                image_draw.polygon([(scale * x, scale * y) for x, y in points], color)
            case Capsule((x, y), width, height, fill, outline, outline_width):
                box = [
                    scale * value
                    for value in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
                ]
                image_draw.rounded_rectangle(
                    box, scale * height / 2 - 1, fill, outline, round(scale * outline_width)
                )
            case Text((x, y), text, size, color) if text.isascii():
                image_draw.text((scale * x, scale * y), text, color, load_font(scale * size), "mm")
            case Text((x, y), text, size, color):
                mask = _render_unicode_text(text, scale * size)
                image.paste(
                    color,
                    (round(scale * x - mask.width / 2), round(scale * y - mask.height / 2)),
                    mask,
                )
    return image.reduce(SUPERSAMPLING)


def _render_unicode_text(text: str, height: int) -> Image.Image:
    """Return a mask of `text` in Unifont, since Pillow's own font has few letters."""
    mask = Image.new("L", (EM_PIXELS * len(text), EM_PIXELS))
    x = 0
    for character in reorder_and_join_rtl_text(text):
        bits, width = load_glyph_bitmap(character)
        glyph = Image.frombytes("1", (width, EM_PIXELS), bits.to_bytes(width * EM_PIXELS // 8))
        x += 0 if is_combining_mark(character) else width
        mask.paste(255, (x - width, 0), glyph)
    size = max(1, x * height // EM_PIXELS), height
    return mask.resize(size, Image.Resampling.BICUBIC, (0, 0, max(1, x), EM_PIXELS))
