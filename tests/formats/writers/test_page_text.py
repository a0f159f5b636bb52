"""Titles and captions in PDF and SVG, and the size of SVG paths."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from mazegame.formats.fonts.text_layout import reorder_and_join_rtl_text
from mazegame.formats.writers import Figure, render_figure_as_svg, svg
from mazegame.formats.writers.page_layout import GRID_BY_FIGURE_COUNT, PageOptions
from mazegame.formats.writers.pdf import CONTINUATION_NOTE, encode_pdf_pages
from tests.support.formats import serialize_maze
from tests.support.mazes import generate_maze, parse_maze
from tests.support.pdf import extract_pdf_pages


def write_pdf(title):
    maze = parse_maze("P.T")
    maze.name = title
    return serialize_maze(maze, "pdf")


@pytest.mark.parametrize(
    "title",
    ["Лабиринт迷路", "Łódź🐂", "".join(map(chr, range(0x4E00, 0x4F20)))],
    ids=["mixed", "emoji", "three fonts"],
)
def test_pdf_embeds_a_distinct_glyph_and_a_unicode_mapping_for_each_character(title):
    data = write_pdf(title)
    assert len(extract_pdf_pages(data)) == 1
    mappings = re.findall(rb"<\w\w> <(\w+)>\n", data)
    expected = "".join(dict.fromkeys(title))
    assert bytes.fromhex(b"".join(mappings).decode()).decode("utf-16-be") == expected
    assert len(set(re.findall(rb"cm\n([-\d re\n]+)f", data))) == len(expected)


def test_pdf_composes_a_decomposed_title():
    assert extract_pdf_pages(write_pdf("U\u0308bung"))[0][0] == "\u00dcbung"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Maze (12)", "Maze (12)"),
        ("מבוך (12)", "(12) ךובמ"),
        ("a מבוך 12 b", "a 12 ךובמ b"),
        ("מבוך: my key", "my key :ךובמ"),
        ("متاهة", "\ufe94\ufeeb\ufe8e\ufe98\ufee3"),
    ],
)
def test_right_to_left_text_is_reordered_and_joined(text, expected):
    assert reorder_and_join_rtl_text(text) == expected


# The advances are those of DejaVu Sans Bold, and of any CJK font.
@pytest.mark.parametrize(
    "character, advance", [("W", 1.103), ("Щ", 1.326), ("迷", 1), ("n", 0.712)]
)
@pytest.mark.parametrize("length", [30, 200])
def test_svg_title_fits_the_view_box(character, advance, length):
    root = ElementTree.fromstring(
        render_figure_as_svg(Figure(generate_maze(8, 5), title=character * length))
    )
    _, top, width, _ = map(float, root.get("viewBox").split())
    lines = [text for text in root.findall("{*}text") if character in text.text]
    assert "".join(line.text for line in lines) == character * length
    for line in lines:
        _, baseline, scale = map(float, re.findall(r"[-\d.]+", line.get("transform")))
        assert len(line.text) * advance * 20 * scale <= width
        assert top <= baseline - 20 * scale


def create_move_list(direction, move_count):
    return ", ".join(f"{direction} {number}" for number in range(move_count))


@pytest.mark.parametrize("per_page", GRID_BY_FIGURE_COUNT)
@pytest.mark.parametrize("move_count", [10, 150, 3000])
def test_pdf_holds_every_move_of_each_caption_in_order(per_page, move_count):
    captions = {name: create_move_list(name, move_count) for name in ("left", "right", "down")}
    figures = [Figure(generate_maze(8, 5), caption=caption) for caption in captions.values()]
    pages = extract_pdf_pages(b"".join(encode_pdf_pages(figures, PageOptions(per_page))))
    lines = [line for page in pages for line in page]
    for direction, expected in captions.items():
        assert " ".join(line for line in lines if line.startswith(direction)) == expected


@pytest.mark.parametrize("move_count, expected_page_count", [(150, 1), (400, 2)])
def test_pdf_continues_only_a_caption_that_would_fill_half_the_page(
    move_count, expected_page_count
):
    figure = Figure(generate_maze(5, 5), title="Key", caption=create_move_list("left", move_count))
    pages = extract_pdf_pages(b"".join(encode_pdf_pages([figure], PageOptions())))
    expected_titles = ["Key", f"Key {CONTINUATION_NOTE}"][:expected_page_count]
    assert [page[0] for page in pages] == expected_titles


def test_svg_holds_every_move_of_a_long_caption_at_the_full_page_width():
    expected = create_move_list("left", 3000)
    figure = Figure(generate_maze(40, 25), caption=expected)
    root = ElementTree.fromstring(render_figure_as_svg(figure))
    lines = [text.text for text in root.findall("{*}text") if text.text.startswith("left")]
    assert " ".join(lines) == expected
    assert root.get("width") == "180.0mm"


def test_svg_splits_long_paths_without_losing_a_segment(monkeypatch):
    def get_paths():
        figure = Figure(generate_maze(40, 2, mud=60), list(range(40)))
        return [
            path.get("d")
            for path in ElementTree.fromstring(render_figure_as_svg(figure)).findall("{*}path")
        ]

    def get_segments(paths):
        subpaths = (subpath.split("L") for subpath in "".join(paths).split("M"))
        return [pair for points in subpaths for pair in pairwise(points)], re.findall(
            "M[^M]*Z", "".join(paths)
        )

    expected = get_segments(get_paths())
    monkeypatch.setattr(svg, "MAX_PATH_POINTS", 4)
    assert get_segments(get_paths()) == expected
    assert max(len(re.findall("[ML]", path)) for path in get_paths()) <= 8
