import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame.view.canvas import Canvas, find_changed_span
from mazegame.view.text_width import (
    column_string_to_text,
    measure_text_width,
    truncate_text,
    wrap_text,
)
from mazegame.view.themes import resolve_theme
from tests.support.mazes import limit_examples
from tests.view.test_text_width import TEXTS

THEME = resolve_theme("default", ascii_only=False, has_color=True)


@limit_examples(100)
@given(st.lists(st.tuples(st.integers(0, 12), TEXTS), max_size=5))
def test_overlapping_text_never_shifts_a_row(writes):
    canvas = Canvas(10, 1, THEME)
    for x, text in writes:
        canvas.write_text(x, 0, text)
    row = column_string_to_text(canvas.text_rows[0])
    assert measure_text_width(row) == 10 and row.isprintable()


@pytest.mark.parametrize("name, width", [("भूलभुलैया", 6), ("เขาวงกตที่นี่", 9), ("புதிர்", 5)])
def test_combining_marks_share_column_with_base_letter(name, width):
    canvas = Canvas(12, 1, THEME)
    assert canvas.write_text(0, 0, name) == width
    assert column_string_to_text(canvas.text_rows[0]).rstrip() == name
    assert wrap_text(f"{name} {name}", width) == [name, name]
    assert truncate_text(name * 2, width + 1) == name + "…"


@limit_examples(100)
@given(st.lists(st.tuples(st.integers(0, 99), TEXTS, st.sampled_from("ab")), max_size=3))
def test_changed_span_covers_every_difference(writes):
    canvas = Canvas(100, 1, THEME)
    for x, text, style in writes:
        old_row = canvas.text_rows[0], canvas.style_rows[0]
        canvas.write_text(x, 0, text, style)
        new_row = canvas.text_rows[0], canvas.style_rows[0]
        start, end = find_changed_span(old_row, new_row)
        assert new_row == tuple(
            before[:start] + after[start:end] + before[end:]
            for before, after in zip(old_row, new_row, strict=True)
        )
