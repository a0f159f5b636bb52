"""Drawing of the help, choice and prompt dialogs, and of the progress bar."""

from collections.abc import Sequence
from itertools import zip_longest

from mazegame.view.canvas import Canvas
from mazegame.view.styles import ACCENT_STYLE, BOLD_STYLE, DIM_STYLE, PLAIN_STYLE, WARNING_STYLE
from mazegame.view.text_width import measure_text_width, wrap_text
from mazegame.view.widgets import (
    DIALOG_FRAME_WIDTH,
    DisplayRow,
    StyledText,
    TextWithCursor,
    compute_dialog_content_bounds,
    draw_list_rows,
    draw_modal_dialog_frame,
    draw_scroll_indicators,
    draw_styled_text_lines,
    draw_text_field,
    measure_rows_height,
)

DIALOG_WIDTH = 60
MIN_CHOICE_DIALOG_WIDTH = 30
ROW_PADDING = 10  # columns for a row's selection marker, arrows and gaps
PROGRESS_BAR_WIDTH = 30
MAX_SHOWN_SUGGESTIONS = 8


class HelpPage:
    """The (key label, description) `entries`, wrapped to fit `window_size`."""

    def __init__(self, entries: Sequence[tuple[str, str]], window_size: tuple[int, int]) -> None:
        self._keys_width = max(len(keys) for keys, _ in entries) + 2
        content_width = self._keys_width + max(len(text) for _, text in entries) + 1
        self._width = min(window_size[0] - DIALOG_FRAME_WIDTH, content_width)
        self._lines = [
            line
            for keys, text in entries
            for line in zip_longest(
                [keys], wrap_text(text, self._width - self._keys_width - 1), fillvalue=""
            )
        ]
        bounds = compute_dialog_content_bounds(window_size, self._width, len(self._lines))
        self.max_scroll = len(self._lines) - bounds.height

    def draw(self, canvas: Canvas, scroll_offset: int) -> None:
        bounds = draw_modal_dialog_frame(canvas, "Help", self._width, len(self._lines))
        first_index = min(scroll_offset, self.max_scroll)
        visible_range = range(first_index, first_index + bounds.height)
        for y, (keys, text) in enumerate(
            self._lines[visible_range.start : visible_range.stop], bounds.y
        ):
            canvas.write_text(bounds.x + self._keys_width - 2 - len(keys), y, keys, ACCENT_STYLE)
            canvas.write_text(bounds.x + self._keys_width, y, text)
        draw_scroll_indicators(canvas, bounds, visible_range, len(self._lines))


def draw_choice_dialog(
    canvas: Canvas, title: str, text: str, rows: Sequence[DisplayRow], selected_index: int
) -> None:
    required_widths = [
        measure_text_width(text),
        measure_text_width(title) + 2,
        *(measure_text_width(row.label + row.value) + ROW_PADDING for row in rows),
    ]
    width = min(
        canvas.width - DIALOG_FRAME_WIDTH,
        DIALOG_WIDTH,
        max(MIN_CHOICE_DIALOG_WIDTH, *required_widths),
    )
    lines = wrap_text(text, width) if text else []
    if lines and rows:
        lines.append("")
    bounds = draw_modal_dialog_frame(canvas, title, width, len(lines) + measure_rows_height(rows))
    lines = lines[: max(0, bounds.height - len(rows))]
    draw_styled_text_lines(canvas, bounds, [(line, PLAIN_STYLE) for line in lines])
    draw_list_rows(canvas, bounds.trim_top(len(lines)), rows, selected_index)


def draw_text_input_dialog(
    canvas: Canvas,
    title: str,
    field: TextWithCursor,
    note: StyledText,
    suggestions: Sequence[str] | None,
    selected_index: int,
) -> None:
    """Draw `field` above `note`. If `suggestions` is None, no space is reserved for them."""
    width = min(canvas.width - DIALOG_FRAME_WIDTH, DIALOG_WIDTH)
    lines = [*wrap_text(note.text, width), ""][: 4 if note.style == WARNING_STYLE else 2]
    list_height = 0 if suggestions is None else MAX_SHOWN_SUGGESTIONS
    bounds = draw_modal_dialog_frame(canvas, title, width, 1 + len(lines) + list_height)
    draw_text_field(canvas, bounds, field)
    draw_styled_text_lines(canvas, bounds.trim_top(1), [(line, note.style) for line in lines])
    rows = [DisplayRow(name) for name in suggestions or ()]
    draw_list_rows(canvas, bounds.trim_top(1 + len(lines)), rows, selected_index)


def draw_progress_bar(canvas: Canvas, label: str, fraction: float) -> None:
    bounds = canvas.body.center_rect(PROGRESS_BAR_WIDTH + len(" 100%"), 3)
    filled_width = round(fraction * PROGRESS_BAR_WIDTH)
    canvas.write_text(bounds.x, bounds.y, label, BOLD_STYLE)
    x = canvas.write_text(bounds.x, bounds.y + 2, "█" * filled_width, ACCENT_STYLE)
    x = canvas.write_text(x, bounds.y + 2, "░" * (PROGRESS_BAR_WIDTH - filled_width), DIM_STYLE)
    canvas.write_text(x + 1, bounds.y + 2, f"{fraction:4.0%}")
