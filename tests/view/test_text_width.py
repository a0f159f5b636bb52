from hypothesis import given
from hypothesis import strategies as st

from mazegame.view.text_width import measure_text_width, truncate_text, wrap_text
from tests.support.mazes import limit_examples

TEXTS = st.text("ab 迷é\u0301\u200b\x1b\0\n😀", max_size=14)


@limit_examples(100)
@given(TEXTS, st.integers(-3, 20))
def test_truncated_text_fits_width(text, width):
    assert measure_text_width(truncate_text(text, width)) <= max(0, width)
    assert truncate_text(text, width) == text or measure_text_width(text) > width


@limit_examples(100)
@given(TEXTS, st.integers(2, 9))
def test_wrapped_text_fits_width_and_keeps_wide_characters(text, width):
    lines = wrap_text(text, width)
    assert max(map(measure_text_width, lines)) <= width
    assert "".join(lines).count("迷") == text.count("迷")
