"""Write a figure as an SVG, for print or slides. One unit is one cell."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import batched
from math import isqrt
from textwrap import wrap

from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.primitives import (
    CellRuns,
    Circle,
    Polylines,
    Primitive,
    Square,
    TextLabel,
    compute_figure_margins,
    iter_figure_primitives,
    wrap_caption,
)
from mazegame.formats.writers.wall_primitives import VectorPoint
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, xterm_to_hex
from mazegame.rendering.text import replace_unprintable_characters

# In millimeters, to fit A4 or Letter.
PAGE_WIDTH = 180
PAGE_HEIGHT = 250
MAX_CELL_MILLIMETERS = 15
MARGIN = 0.5
# In characters.
TITLE_WIDTH = 50
CAPTION_WIDTH = 70
CAPTION_COLUMNS_PER_LINE = 5  # a long caption gets longer lines, so that the maze keeps its size
# In font sizes.
LINE_HEIGHT = 1.4
MIN_CAPTION_WIDTH = 33

REGULAR_TO_BOLD_WIDTH = 0.9
MIN_TITLE_FONT_SIZE = 0.6
WIDTH_TO_TITLE_RATIO = 16
# Text is scaled down from this size, since some programs misrender fonts under one unit high.
BASE_FONT_SIZE = 20
MAX_PATH_POINTS = 5000  # libxml2 rejects an attribute of over 10 MB
STROKE_ATTRIBUTES = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


def encode_svg(figure: Figure) -> Iterator[bytes]:
    return (f"{line}\n".encode() for line in _iter_svg_lines(figure))


def _iter_svg_lines(figure: Figure) -> Iterator[str]:
    maze = figure.maze
    title = replace_unprintable_characters(figure.title or figure.maze.name)
    title_lines = wrap(title, TITLE_WIDTH)
    title_width = max([1.0, *map(_estimate_text_width, title_lines)])
    title_size = min(
        max(MIN_TITLE_FONT_SIZE, maze.width / WIDTH_TO_TITLE_RATIO), maze.width / title_width
    )
    line_length = max(CAPTION_WIDTH, isqrt(CAPTION_COLUMNS_PER_LINE * len(figure.caption)))
    caption = wrap_caption(figure, line_length)
    caption_width = REGULAR_TO_BOLD_WIDTH * max(map(_estimate_text_width, caption), default=0)
    caption_size = maze.width / max(MIN_CAPTION_WIDTH, caption_width)
    padding = max(compute_figure_margins(figure))
    margin = MARGIN + padding
    top = -margin - LINE_HEIGHT * title_size * len(title_lines)
    width = maze.width + 2 * margin
    height = maze.height + margin + LINE_HEIGHT * caption_size * len(caption) - top
    scale = min(MAX_CELL_MILLIMETERS, PAGE_WIDTH / width, PAGE_HEIGHT / height)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}mm"'
        f' height="{height * scale:.1f}mm" viewBox="{-margin:g} {top:g} {width:g} {height:g}"'
        ' font-family="sans-serif" text-anchor="middle">'
    )
    yield f"<title>{escape(title or f'Maze {maze.size_label}')}</title>"
    yield f'<rect x="{-margin:g}" y="{top:g}" width="{width:g}" height="{height:g}" fill="white"/>'
    center_x = maze.width / 2
    for index, line in enumerate(title_lines, 1 - len(title_lines)):
        y = title_size * LINE_HEIGHT * (index - 0.5) - MARGIN / 2 - padding
        yield _format_primitive_as_svg(
            TextLabel((center_x, y), title_size, line, color_ids.WALL, is_bold=True)
        )
    for primitive in iter_figure_primitives(figure):
        yield from map(_format_primitive_as_svg, _split_by_max_point_count(primitive))
    for number, line in enumerate(caption):
        y = maze.height + padding + MARGIN / 2 + LINE_HEIGHT * caption_size * (number + 0.6)
        yield _format_primitive_as_svg(TextLabel((center_x, y), caption_size, line, color_ids.WALL))
    yield "</svg>"


def _estimate_text_width(text: str) -> float:
    """Return an upper bound in font sizes, since the viewer chooses the font.

    The widths are those of DejaVu Sans Bold, the widest common sans-serif font.
    """
    return sum(map(_estimate_dejavu_bold_width, unicodedata.normalize("NFD", text)))


def _estimate_dejavu_bold_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if not character.isascii():
        return 1.4 if character.isupper() or not character.isalpha() else 1.1
    if character in "MWmw@%":
        return 1.11
    if character in " ',.:;!()fijlrtI":
        return 0.5
    return 0.72 if character.islower() or character.isdigit() else 0.88


def _split_by_max_point_count(primitive: Primitive) -> Iterator[Primitive]:
    """Yield primitives that draw the same as `primitive`, each with a bounded point count."""
    match primitive:
        case CellRuns(runs, color_id):
            yield from (
                CellRuns(batch, color_id) for batch in batched(runs, MAX_PATH_POINTS, strict=False)
            )
        case Polylines(paths, width, color_id):
            yield from (
                Polylines(batch, width, color_id) for batch in _batch_paths_by_point_count(paths)
            )
        case _:
            yield primitive


def _batch_paths_by_point_count(
    paths: Iterable[Sequence[VectorPoint]],
) -> Iterator[list[Sequence[VectorPoint]]]:
    """Yield batches of about MAX_PATH_POINTS points. A split path repeats the point at the cut."""
    batch: list[Sequence[VectorPoint]] = []
    point_count = 0
    for path in paths:
        for start in range(0, max(1, len(path) - 1), MAX_PATH_POINTS):
            if point_count >= MAX_PATH_POINTS:
                yield batch
                batch = []
                point_count = 0
            batch.append(path[start : start + MAX_PATH_POINTS + 1])
            point_count += len(batch[-1])
    yield batch


def _format_primitive_as_svg(primitive: Primitive) -> str:
    color = xterm_to_hex(PAPER_COLORS[primitive.color_id])
    match primitive:
        case CellRuns(runs):
            outline = "".join(f"M{x} {y}h{length}v1H{x}Z" for x, y, length in runs)
            return f'<path fill="{color}" shape-rendering="crispEdges" d="{outline}"/>'
        case Polylines(paths, width):
            line = "".join("M" + "L".join([f"{x} {y}" for x, y in path]) for path in paths)
            return (
                f'<path {STROKE_ATTRIBUTES} stroke="{color}" stroke-width="{width:g}" d="{line}"/>'
            )
        case Circle((x, y), radius):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{color}"/>'
        case Square((x, y), side):
            corner = f'x="{x - side / 2:g}" y="{y - side / 2:g}"'
            return f'<rect {corner} width="{side:g}" height="{side:g}" fill="{color}"/>'
    scale = primitive.font_size / BASE_FONT_SIZE
    transform = f"translate({primitive.center[0]:g} {primitive.baseline:g}) scale({scale:g})"
    font = f'font-size="{BASE_FONT_SIZE}"' + (' font-weight="bold"' if primitive.is_bold else "")
    return f'<text transform="{transform}" {font} fill="{color}">{escape(primitive.text)}</text>'
