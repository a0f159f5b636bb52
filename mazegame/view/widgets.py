"""Widgets shared by the screens: status line, footer, dialog frame, list and text field."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.view.canvas import Canvas, ClickRegion, Rect
from mazegame.view.styles import (
    ACCENT_STYLE,
    BOLD_STYLE,
    DIM_STYLE,
    PLAIN_STYLE,
    SELECTION,
    make_badge_style,
)
from mazegame.view.text_width import (
    WIDE_CHAR_FILLER,
    column_string_to_text,
    measure_text_width,
    text_to_column_string,
    truncate_text,
    wrap_text,
    wrap_without_splitting_equations,
)

MIN_WINDOW_SIZE = 40, 12
ITEM_GAP = 3
NARROW_ITEM_GAP = 2
MIN_TITLE_WIDTH = 8
DIALOG_FRAME_WIDTH = 4  # a border and a blank column on each side

type SelectedRowY = int


class KeyHint(NamedTuple):
    key_label: str
    description: str
    key: str  # the key that a click on the hint sends

    @property
    def text(self) -> str:
        return f"{self.key_label} {self.description}".rstrip()

    @property
    def width(self) -> int:
        return len(self.text)


class StyledText(NamedTuple):
    text: str
    style: str = PLAIN_STYLE


class TextWithCursor(NamedTuple):
    text: str
    cursor_index: int


class DisplayRow(NamedTuple):
    label: str
    value: str = ""
    is_adjustable: bool = False
    starts_group: bool = False
    value_style: str | None = None  # overrides the default style


def format_duration(seconds: float) -> str:
    minutes, whole_seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{whole_seconds:02}" if hours else f"{minutes}:{whole_seconds:02}"


def format_stars(count: int) -> str:
    return ("★" * min(count, 3)).ljust(3, "☆")


def draw_status_line(
    canvas: Canvas, title: str, items: Sequence[str | StyledText] = (), right_text: str = ""
) -> None:
    """Draw the top line. To fit, drop `right_text`, then the last `items`, then cut `title`."""
    styled_items = (StyledText(item) if isinstance(item, str) else item for item in items)
    visible_items = [item for item in styled_items if item.text]
    item_widths = [measure_text_width(item.text) + ITEM_GAP for item in visible_items]
    title_space = canvas.width - 2 - sum(item_widths)
    while len(visible_items) > 2 and title_space < measure_text_width(title):
        visible_items.pop()
        title_space += item_widths.pop()
    x = canvas.write_text(1, 0, title, BOLD_STYLE, max(MIN_TITLE_WIDTH, title_space))
    for text, style in visible_items:
        x = canvas.write_text(x + ITEM_GAP, 0, text, style)
    right_x = canvas.width - 1 - measure_text_width(right_text)
    if x + ITEM_GAP <= right_x:
        canvas.write_text(right_x, 0, right_text, DIM_STYLE)


def draw_message_above_footer(
    canvas: Canvas, text: str, style: str = PLAIN_STYLE, max_lines: int = 1
) -> None:
    """Draw `text` above the footer, wrapped upwards onto at most `max_lines` lines."""
    width = canvas.width - 2
    lines = wrap_without_splitting_equations(text, width)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [" ".join(lines[max_lines - 1 :])]
    for y, line in enumerate(lines, canvas.height - 1 - len(lines)):
        canvas.clear_rect(Rect(0, y, canvas.width, 1))
        canvas.write_text(1, y, line, style, width)


def draw_key_hint_footer(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    draw_key_hints(canvas, canvas.height - 1, _select_fitting_hints(tuple(hints), canvas.width))


@lru_cache(8)
def _select_fitting_hints(hints: tuple[KeyHint, ...], width: int) -> tuple[KeyHint, ...]:
    """Return the last of `hints`, preceded by as many of the first ones as fit in `width`."""
    kept = list(hints)
    while len(kept) > 1 and measure_hints_width(kept, NARROW_ITEM_GAP) > width:
        del kept[-2]
    return tuple(kept)


def measure_hints_width(hints: Sequence[KeyHint], gap: int) -> int:
    """Return the width of `hints` separated by `gap`, with a one-column margin on each side."""
    return sum(hint.width + gap for hint in hints) - gap + 2


def draw_key_hints(canvas: Canvas, y: int, hints: Sequence[KeyHint]) -> Sequence[ClickRegion]:
    """Fill line `y` with clickable `hints`, and return their click regions."""
    text, styles, regions = _layout_hint_line(tuple(hints), y, canvas.width)
    canvas.put_columns(0, y, canvas.to_display_columns(text), styles)
    canvas.click_regions += regions
    return regions


@lru_cache(8)  # called for every frame, usually with the same arguments
def _layout_hint_line(
    hints: tuple[KeyHint, ...], y: int, width: int
) -> tuple[str, str, list[ClickRegion]]:
    gap = ITEM_GAP if measure_hints_width(hints, ITEM_GAP) <= width else NARROW_ITEM_GAP
    text = " "
    styles = DIM_STYLE
    regions = []
    for hint in hints:
        regions.append(ClickRegion(Rect(len(text), y, hint.width, 1), hint.key))
        text += hint.text + " " * gap
        styles += (ACCENT_STYLE * len(hint.key_label)).ljust(hint.width + gap, DIM_STYLE)
    return text.ljust(width), styles.ljust(width, DIM_STYLE), regions


def draw_border(canvas: Canvas, bounds: Rect, style: str = DIM_STYLE) -> None:
    junctions = canvas.theme.glyphs.junctions
    horizontal = junctions[LEFT | RIGHT] * (bounds.width - 2)
    vertical = junctions[UP | DOWN]
    for y, inward_side in ((bounds.y, DOWN), (bounds.bottom - 1, UP)):
        line = junctions[RIGHT | inward_side] + horizontal + junctions[LEFT | inward_side]
        canvas.write_text(bounds.x, y, line, style)
    for y in range(bounds.y + 1, bounds.bottom - 1):
        canvas.put_columns(bounds.x, y, vertical, style)
        canvas.put_columns(bounds.right - 1, y, vertical, style)


def compute_dialog_content_bounds(window_size: tuple[int, int], width: int, height: int) -> Rect:
    """Return centered bounds of `width` by `height`, or less if their frame would not fit."""
    return Rect(0, 0, *window_size).trim_bottom(1).inset(2, 1).center_rect(width, height)


def draw_modal_dialog_frame(canvas: Canvas, title: str, width: int, height: int) -> Rect:
    """Draw a titled frame, and return its inner bounds. Clicks outside it are disabled."""
    bounds = compute_dialog_content_bounds((canvas.width, canvas.height), width, height)
    frame = bounds.inset(-2, -1)
    canvas.click_regions.clear()
    padded_frame = frame.inset(-1, 0)
    for region in (padded_frame, *filter(padded_frame.overlaps_rect, canvas.text_regions)):
        canvas.clear_rect(region)
    draw_border(canvas, frame, ACCENT_STYLE)
    canvas.write_text(bounds.x, frame.y, f" {title} ", BOLD_STYLE, bounds.width)
    return bounds


def draw_styled_text_lines(canvas: Canvas, bounds: Rect, lines: Sequence[tuple[str, str]]) -> None:
    """Draw as many (text, style) `lines` as fit in `bounds`."""
    for y, (text, style) in zip(range(bounds.y, bounds.bottom), lines, strict=False):
        canvas.write_text(bounds.x, y, text, style, bounds.width)


def draw_centered_text(canvas: Canvas, bounds: Rect, y: int, text: str, style: str) -> None:
    x = bounds.center_rect(measure_text_width(text), 1).x
    canvas.write_text(x, y, text, style, bounds.width)


def compute_visible_range(count: int, selected_index: int, max_count: int) -> range:
    """Return at most `max_count` of `count` indices, centered on `selected_index` if possible."""
    first_index = max(0, min(selected_index - max_count // 2, count - max_count))
    return range(first_index, min(count, first_index + max_count))


def draw_scroll_indicators(canvas: Canvas, bounds: Rect, visible_range: range, count: int) -> None:
    if visible_range.start > 0:
        canvas.write_text(bounds.right, bounds.y, "↑", DIM_STYLE)
    if visible_range.stop < count:
        canvas.write_text(bounds.right, bounds.bottom - 1, "↓", DIM_STYLE)


def measure_rows_height(rows: Sequence[DisplayRow], spacing: int = 1) -> int:
    """Return the height of `rows`, including a blank line before each group."""
    return len(rows[:1]) + sum(spacing + 1 if row.starts_group else spacing for row in rows[1:])


def draw_list_rows(
    canvas: Canvas, bounds: Rect, rows: Sequence[DisplayRow], selected_index: int, spacing: int = 1
) -> SelectedRowY:
    """Draw `rows` as a scrolling list of clickable rows."""
    is_spaced = measure_rows_height(rows, spacing) <= bounds.height
    visible_range = compute_visible_range(len(rows), selected_index, bounds.height)
    y = selected_y = bounds.y
    for index in visible_range:
        if is_spaced and rows[index].starts_group and index > 0:
            y += 1
        _draw_list_row(
            canvas, Rect(bounds.x, y, bounds.width, 1), rows[index], index, index == selected_index
        )
        selected_y = y if index == selected_index else selected_y
        y += spacing if is_spaced else 1
    draw_scroll_indicators(canvas, bounds, visible_range, len(rows))
    return selected_y


def _draw_list_row(
    canvas: Canvas, bounds: Rect, row: DisplayRow, index: int, is_selected: bool
) -> None:
    end = canvas.write_text(
        bounds.x, bounds.y, ("▸ " if is_selected else "  ") + row.label, PLAIN_STYLE, bounds.width
    )
    available_width = bounds.right - end - 1
    if row.is_adjustable:
        value = f"‹ {truncate_text(row.value, available_width - 4)} ›"
    else:
        value = truncate_text(row.value, available_width - 1)
    if measure_text_width(value) < available_width:
        value += " "
    x = bounds.right - measure_text_width(value)
    canvas.write_text(
        x, bounds.y, value, row.value_style or (ACCENT_STYLE if row.is_adjustable else DIM_STYLE)
    )
    canvas.click_regions.append(ClickRegion(bounds, "enter", index))
    if row.is_adjustable:
        canvas.click_regions.append(
            ClickRegion(Rect(x, bounds.y, bounds.right - x, 1), "right", index)
        )
        canvas.click_regions.append(ClickRegion(Rect(x - 1, bounds.y, 3, 1), "left", index))
    if is_selected:
        canvas.set_style(bounds.x, bounds.y, bounds.width, make_badge_style(SELECTION))


def draw_text_field(canvas: Canvas, bounds: Rect, field: TextWithCursor) -> None:
    """Draw `field` on the first line of `bounds`, scrolled to keep its cursor visible."""
    text, cursor = field
    cursor_column = measure_text_width(text[:cursor])
    scroll_offset = max(0, cursor_column + 4 - bounds.width)
    columns = text_to_column_string(text + " ")[scroll_offset:]
    columns = " " + columns[1:] if columns.startswith(WIDE_CHAR_FILLER) else columns
    x = canvas.write_text(bounds.x, bounds.y, "› ", ACCENT_STYLE)
    canvas.write_text(x, bounds.y, column_string_to_text(columns), BOLD_STYLE, bounds.width - 2)
    cursor_width = measure_text_width(text[cursor : cursor + 1] or " ")
    canvas.set_style(
        x + cursor_column - scroll_offset, bounds.y, cursor_width, make_badge_style(SELECTION)
    )


def draw_window_too_small(canvas: Canvas) -> None:
    lines = wrap_text("Make the window larger", canvas.width)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.write_text(max(0, (canvas.width - len(line)) // 2), y, line)
