"""Write a PDF of figures, each with its title, share code and caption.

Pillow's PDFs hold only pixels. This one holds vectors and text, so that a maze of any size prints
sharply and its share code can be searched for and copied.
"""

import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import batched
from typing import NamedTuple

from mazegame.formats.fonts.pdf_fonts import EmbeddedFonts, measure_unifont_text
from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.page_layout import PageLayout, PageOptions, compute_page_layout
from mazegame.formats.writers.primitives import (
    CellRuns,
    Circle,
    Polylines,
    Primitive,
    Square,
    compute_figure_margins,
    iter_figure_primitives,
    wrap_caption,
)
from mazegame.formats.writers.wall_primitives import compute_gap_arrow_margins
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, xterm_to_rgb
from mazegame.rendering.text import replace_unprintable_characters

FIRST_PAGE_OBJECT = 3
OBJECTS_PER_PAGE = 2

# In points.
HEADER_HEIGHT = 44
MAX_CELL_POINTS = 60
TITLE_FONT_SIZE = 20
CAPTION_FONT_SIZE = 12
LONG_CAPTION_FONT_SIZE = 9

MAX_FULL_SIZE_LINES = 7  # a longer caption would crowd out the maze
CONTINUATION_NOTE = "(continued)"

# In font sizes: Helvetica's digits, which most small letters match, and its bold capitals.
DIGIT_WIDTH = 0.556
CAPITAL_WIDTHS = {"P": 0.667, "T": 0.611, "E": 0.667, "M": 0.833}
DEFAULT_CAPITAL_WIDTH = 0.722
MONOSPACE_WIDTH = 0.6
LINE_HEIGHT = 4 / 3


class StandardFont(Enum):
    """Fonts that every viewer has. The name is the PDF resource, and the value its base font."""

    REGULAR = "Helvetica"
    BOLD = "Helvetica-Bold"
    MONOSPACE = "Courier"


class Slot(NamedTuple):
    """One box of a page: a figure, or a continuation with only further lines of its caption."""

    figure: Figure
    caption_lines: Sequence[str]
    font_size: float
    is_continuation: bool = False


def encode_pdf(figure: Figure) -> Iterator[bytes]:
    return encode_pdf_pages([figure], PageOptions())


def encode_pdf_pages(figures: Sequence[Figure], options: PageOptions) -> Iterator[bytes]:
    """Yield the header, the objects, and the cross-reference table of their offsets."""
    header = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"
    yield header
    offsets = {}
    length = len(header)
    for number, body in _iter_numbered_pdf_objects(figures, options):
        chunk = b"%d 0 obj\n%s\nendobj\n" % (number, body)
        offsets[number] = length
        length += len(chunk)
        yield chunk
    size = len(offsets) + 1
    yield b"xref\n0 %d\n0000000000 65535 f \n" % size
    yield from (b"%010d 00000 n \n" % offsets[number] for number in range(1, size))
    yield b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, length)


def _iter_numbered_pdf_objects(
    figures: Sequence[Figure], options: PageOptions
) -> Iterator[tuple[int, bytes]]:
    """Yield each object's number and body.

    Object 1 is the catalog and 2 the page tree. Each page is followed by its contents, and the
    embedded fonts come last.
    """
    yield 1, b"<</Type/Catalog/Pages 2 0 R>>"
    pages: list[str] = []
    embedded_fonts = EmbeddedFonts()
    for layout, slots in _paginate_figures(figures, options):
        number = FIRST_PAGE_OBJECT + OBJECTS_PER_PAGE * len(pages)
        pages.append(f"{number} 0 R")
        media_box = f"/MediaBox[0 0 {layout.width} {layout.height}]"
        yield number, f"<</Type/Page/Parent 2 0 R{media_box}/Contents {number + 1} 0 R>>".encode()
        operators = _iter_pdf_page_operators(slots, layout, embedded_fonts)
        data = zlib.compress("\n".join(operators).encode())
        dictionary = b"<</Length %d/Filter/FlateDecode>>" % len(data)
        yield number + 1, b"%s\nstream\n%s\nendstream" % (dictionary, data)
    first_font_number = FIRST_PAGE_OBJECT + OBJECTS_PER_PAGE * len(pages)
    fonts, font_objects = embedded_fonts.build_pdf_objects(first_font_number)
    yield from enumerate(font_objects, first_font_number)
    fonts += "".join(
        f"/{font.name}<</Type/Font/Subtype/Type1/BaseFont/{font.value}/Encoding/WinAnsiEncoding>>"
        for font in StandardFont
    )
    tree = f"/Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]/Resources<</Font<<{fonts}>>>>"
    yield 2, f"<<{tree}>>".encode()


def _paginate_figures(
    figures: Sequence[Figure], options: PageOptions
) -> Iterator[tuple[PageLayout, Sequence[Slot]]]:
    """Yield each page of figures, followed by the pages that continue its long captions."""
    for page_figures in batched(figures, options.per_page, strict=False):
        layout = compute_page_layout(page_figures[0].maze, options)
        slots_by_figure = [_split_figure_into_slots(figure, layout) for figure in page_figures]
        yield layout, [slots[0] for slots in slots_by_figure]
        continuations = (slot for slots in slots_by_figure for slot in slots[1:])
        for page_slots in batched(continuations, options.per_page, strict=False):
            yield layout, page_slots


def _split_figure_into_slots(figure: Figure, layout: PageLayout) -> list[Slot]:
    """Return the slot of `figure`, and continuations if its caption would fill over half of it."""
    width, height = layout.unscaled_slot_size
    for font_size in (CAPTION_FONT_SIZE, LONG_CAPTION_FONT_SIZE):
        lines = wrap_caption(figure, int(width / DIGIT_WIDTH / font_size))
        if len(lines) <= MAX_FULL_SIZE_LINES:
            break
    lines_per_slot = int((height - HEADER_HEIGHT) / (LINE_HEIGHT * font_size))
    if len(lines) <= max(MAX_FULL_SIZE_LINES, lines_per_slot // 2):
        return [Slot(figure, lines, font_size)]
    batches = batched(lines[MAX_FULL_SIZE_LINES:], lines_per_slot, strict=False)
    return [
        Slot(figure, [*lines[:MAX_FULL_SIZE_LINES], CONTINUATION_NOTE], font_size),
        *(Slot(figure, batch, font_size, is_continuation=True) for batch in batches),
    ]


def _iter_pdf_page_operators(
    slots: Sequence[Slot], layout: PageLayout, fonts: EmbeddedFonts
) -> Iterator[str]:
    # y runs down the page, and lines have round ends.
    yield f"1 0 0 -1 0 {layout.height} cm 1 J 1 j"
    scale = layout.text_scale
    for slot, (left, top) in zip(slots, layout.slot_origins, strict=False):
        yield f"q {scale} 0 0 {scale} {left:f} {top:f} cm"
        yield from _iter_slot_pdf_operators(slot, *layout.unscaled_slot_size, fonts)
        yield "Q"


def _iter_slot_pdf_operators(
    slot: Slot, width: float, height: float, fonts: EmbeddedFonts
) -> Iterator[str]:
    """Yield the operators that draw `slot` in a `width` by `height` box at the origin."""
    figure, caption, font_size, is_continuation = slot
    maze = figure.maze
    code_width = MONOSPACE_WIDTH * CAPTION_FONT_SIZE * len(figure.share_code)
    title = replace_unprintable_characters(figure.title or maze.name)
    if is_continuation:
        title += f" {CONTINUATION_NOTE}"
    title_width = width - code_width - CAPTION_FONT_SIZE
    baseline = TITLE_FONT_SIZE
    yield _format_left_aligned_fitted_text(
        baseline, TITLE_FONT_SIZE, title_width, title, StandardFont.BOLD, fonts
    )
    yield _format_standard_font_text(
        width - code_width, baseline, CAPTION_FONT_SIZE, figure.share_code, StandardFont.MONOSPACE
    )

    line_height = LINE_HEIGHT * font_size
    if is_continuation:
        yield from _iter_caption_pdf_operators(slot, HEADER_HEIGHT, width, fonts)
        return
    margin_x, margin_y = compute_figure_margins(figure)
    column_count = maze.width + 2 * margin_x
    row_count = margin_y + maze.height + compute_gap_arrow_margins(maze)[1]  # no ruler is below
    max_height = height - HEADER_HEIGHT - line_height * (len(caption) + 1)
    cell_points = min(MAX_CELL_POINTS, width / column_count, max_height / row_count)
    top = float(HEADER_HEIGHT)
    if maze.is_shaped:
        top += (max_height - cell_points * row_count) / 2
    caption_top = top + cell_points * row_count + line_height
    yield from _iter_caption_pdf_operators(slot, caption_top, width, fonts)
    left = (width - cell_points * maze.width) / 2
    yield f"{cell_points:f} 0 0 {cell_points:f} {left:f} {top + cell_points * margin_y:f} cm"
    yield from map(_format_primitive_as_pdf, iter_figure_primitives(figure))


def _iter_caption_pdf_operators(
    slot: Slot, top: float, width: float, fonts: EmbeddedFonts
) -> Iterator[str]:
    size = slot.font_size
    for number, line in enumerate(slot.caption_lines, 1):
        y = top + LINE_HEIGHT * size * number
        yield _format_left_aligned_fitted_text(y, size, width, line, StandardFont.REGULAR, fonts)


def _format_left_aligned_fitted_text(
    y: float, max_size: float, max_width: float, text: str, font: StandardFont, fonts: EmbeddedFonts
) -> str:
    """Return the operators for user text at the left margin, scaled down to fit `max_width`.

    The text is set in `font` if that encodes all of it, and otherwise in the embedded fonts.
    """
    text = unicodedata.normalize("NFC", text)
    if text.encode("cp1252", "replace").decode("cp1252") == text:
        width = sum(map(_estimate_helvetica_bold_width, unicodedata.normalize("NFD", text)))
        return _format_standard_font_text(
            0, y, min(max_size, max_width / max(1, width)), text, font
        )
    size = min(max_size, max_width / max(1, measure_unifont_text(text)))
    return _format_pdf_text_object(0, y, size, fonts.embed_text(text), color_ids.WALL)


def _estimate_helvetica_bold_width(character: str) -> float:
    """Return an upper bound on the width in Helvetica Bold, in font sizes."""
    if unicodedata.combining(character):
        return 0
    if character in "MWmw@%" or not character.isascii():
        return 1
    if character in " ,.:;!()fijltI":
        return 0.34
    return 0.78 if character.isupper() or character == "&" else 0.62


def _format_primitive_as_pdf(primitive: Primitive) -> str:
    color = _format_pdf_rgb_operands(primitive.color_id)
    match primitive:
        case CellRuns(runs):
            return f"{color} rg {''.join(f'{x} {y} {length} 1 re ' for x, y, length in runs)}f"
        case Polylines(paths, width):
            lines = (
                f"{x} {y} {'l' if index else 'm'} "
                for path in paths
                for index, (x, y) in enumerate(path)
            )
            return f"{color} RG {width:g} w {''.join(lines)}S"
        case Circle((x, y), radius):  # the round ends of a very short line
            return f"{color} RG {2 * radius:g} w {x:.3f} {y:.3f} m {x + 0.001:.3f} {y:.3f} l S"
        case Square((x, y), side):
            return f"{color} rg {x - side / 2:.3f} {y - side / 2:.3f} {side:g} {side:g} re f"
    left = (
        primitive.center[0]
        - primitive.font_size * sum(map(_get_helvetica_label_width, primitive.text)) / 2
    )
    font = StandardFont.BOLD if primitive.is_bold else StandardFont.REGULAR
    return _format_standard_font_text(
        left, primitive.baseline, primitive.font_size, primitive.text, font, primitive.color_id
    )


def _get_helvetica_label_width(letter: str) -> float:
    return CAPITAL_WIDTHS.get(letter, DEFAULT_CAPITAL_WIDTH) if letter.isupper() else DIGIT_WIDTH


def _format_standard_font_text(
    x: float,
    y: float,
    size: float,
    text: str,
    font: StandardFont = StandardFont.REGULAR,
    color_id: int = color_ids.WALL,
) -> str:
    return _format_pdf_text_object(
        x, y, size, f"/{font.name} 1 Tf <{text.encode('cp1252').hex()}> Tj", color_id
    )


def _format_pdf_text_object(x: float, y: float, size: float, operators: str, color_id: int) -> str:
    matrix = f"{size:.3f} 0 0 {-size:.3f} {x:.3f} {y:.3f} Tm"
    return f"{_format_pdf_rgb_operands(color_id)} rg BT {matrix} {operators} ET"


def _format_pdf_rgb_operands(color_id: int) -> str:
    return " ".join(f"{level / 255:.3f}" for level in xterm_to_rgb(PAPER_COLORS[color_id]))
