"""The frame buffer: rows of text, a style for each column, and click regions."""

from typing import NamedTuple

from mazegame.view.styles import PLAIN_STYLE, decode_style
from mazegame.view.text_width import WIDE_CHAR_FILLER, text_to_column_string, truncate_text
from mazegame.view.themes import ResolvedTheme

DIFF_CHUNK_COLUMNS = 32
_ASCII_TRANSLATION = str.maketrans(
    "←↑→↓↖↗↘↙‹›▸★☆·…×é█░●○◆°─│┌┐└┘┴╴╶╵", "<^>v\\/\\/<>>*-..xe#.*o@o-|+++++--|"
)


type StyledRow = tuple[str, str]  # a column string, and a style for each of its columns


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains_point(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def contains_rect(self, other: Rect) -> bool:
        return self.contains_point(other.x, other.y) and self.contains_point(
            other.right - 1, other.bottom - 1
        )

    def overlaps_rect(self, other: Rect) -> bool:
        overlaps_horizontally = self.x < other.right and other.x < self.right
        return overlaps_horizontally and self.y < other.bottom and other.y < self.bottom

    def inset(self, dx: int, dy: int) -> Rect:
        """Return this rectangle with `dx` removed from each side and `dy` from top and bottom."""
        return Rect(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def trim_top(self, line_count: int) -> Rect:
        return Rect(self.x, self.y + line_count, self.width, self.height - line_count)

    def trim_bottom(self, line_count: int) -> Rect:
        return Rect(self.x, self.y, self.width, self.height - line_count)

    def center_rect(self, width: int, height: int) -> Rect:
        """Return a centered rectangle of `width` by `height`, clamped to this one's size."""
        width = min(width, self.width)
        height = min(height, self.height)
        x = self.x + (self.width - width) // 2
        y = self.y + (self.height - height) // 2
        return Rect(x, y, width, height)


class ClickRegion(NamedTuple):
    """A region in which a click selects `row_index`, if it is set, and then presses `key`."""

    bounds: Rect
    key: str
    row_index: int | None = None


class Canvas:
    def __init__(self, width: int, height: int, theme: ResolvedTheme) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self.text_rows = [" " * width] * height
        self.style_rows = [PLAIN_STYLE * width] * height
        self.click_regions: list[ClickRegion] = []
        # The status line, the message line and any panel. A dialog hides each one that it overlaps.
        self.text_regions = [Rect(0, 0, width, 1), Rect(0, height - 2, width, 1)]

    @property
    def body(self) -> Rect:
        """Return the bounds between the status line and the message line."""
        return Rect(0, 1, self.width, self.height - 3)

    def to_display_columns(self, text: str) -> str:
        """Convert `text` to one character per column, in ASCII if the theme requires it."""
        columns = text_to_column_string(text)
        return columns.translate(_ASCII_TRANSLATION) if self.theme.glyphs.is_ascii else columns

    def write_text(
        self, x: int, y: int, text: str, style: str = PLAIN_STYLE, width: int | None = None
    ) -> int:
        """Write `text`, truncated to `width` or to the right edge, and return the x after it."""
        max_width = self.width - x if width is None else width
        columns = self.to_display_columns(text)
        if len(columns) > max_width:
            columns = self.to_display_columns(truncate_text(text, max_width))
        self.put_columns(x, y, columns, style * len(columns))
        return x + len(columns)

    def put_columns(self, x: int, y: int, columns: str, styles: str) -> None:
        """Write `columns`, which has one character per column, clipped to the canvas."""
        if not 0 <= y < self.height:
            return
        if x < 0 or x + len(columns) > self.width:
            visible = slice(max(0, -x), max(0, self.width - x))
            x = max(0, x)
            columns = columns[visible]
            styles = styles[visible]
        if not columns:
            return
        end = x + len(columns)
        row = self.text_rows[y]
        before = row[:x]
        after = row[end:]
        # Blank the remaining half of a double-width character that is partly overwritten.
        if row[x] == WIDE_CHAR_FILLER:
            before = before[:-1] + " "
        if after.startswith(WIDE_CHAR_FILLER):
            after = " " + after[1:]
        self.text_rows[y] = f"{before}{columns}{after}"
        row = self.style_rows[y]
        self.style_rows[y] = f"{row[:x]}{styles[: len(columns)]}{row[end:]}"

    def put_rows(self, bounds: Rect, rows: list[StyledRow]) -> None:
        """Write `rows`, each of which is as wide as `bounds`."""
        blank = " " * self.width, PLAIN_STYLE * self.width
        text_before = " " * bounds.x
        text_after = " " * (self.width - bounds.right)
        styles_before = PLAIN_STYLE * len(text_before)
        styles_after = PLAIN_STYLE * len(text_after)
        is_inside = Rect(0, 0, self.width, self.height).contains_rect(bounds)
        text_rows = self.text_rows
        style_rows = self.style_rows
        for y, (text, styles) in enumerate(rows, bounds.y):
            if is_inside and (text_rows[y], style_rows[y]) == blank:  # the common case: a fast path
                text_rows[y] = f"{text_before}{text}{text_after}"
                style_rows[y] = f"{styles_before}{styles}{styles_after}"
            else:
                self.put_columns(bounds.x, y, text, styles)

    def get_background_color(self, x: int, y: int) -> int:
        """Return the color ID of the background at `x`, `y`."""
        return decode_style(self.style_rows[y][x])[1]

    def is_empty_in_body(self, x: int, y: int) -> bool:
        return (
            self.body.contains_point(x, y)
            and self.text_rows[y][x] == " "
            and not self.get_background_color(x, y)
        )

    def set_style(self, x: int, y: int, width: int, style: str) -> None:
        if 0 <= y < self.height and x >= 0:
            self.put_columns(x, y, self.text_rows[y][x : x + width], style * width)

    def clear_rect(self, bounds: Rect) -> None:
        for y in range(bounds.y, bounds.bottom):
            self.put_columns(bounds.x, y, " " * bounds.width, PLAIN_STYLE * bounds.width)

    def find_click_region(self, x: int, y: int) -> ClickRegion | None:
        """Return the most recently added region that contains `x`, `y`."""
        for region in reversed(self.click_regions):
            if region.bounds.contains_point(x, y):
                return region
        return None


def find_changed_span(old_row: StyledRow | None, new_row: StyledRow) -> tuple[int, int]:
    """Return (start, end) columns that cover every difference. `end` may exceed the row."""
    columns, styles = new_row
    if old_row is None or WIDE_CHAR_FILLER in columns or WIDE_CHAR_FILLER in old_row[0]:
        return 0, len(columns)
    old_columns, old_styles = old_row
    start = 0
    end = DIFF_CHUNK_COLUMNS
    while (
        end < len(columns)
        and columns[:end] == old_columns[:end]
        and styles[:end] == old_styles[:end]
    ):
        start = end
        end += DIFF_CHUNK_COLUMNS
    while columns[end:] != old_columns[end:] or styles[end:] != old_styles[end:]:
        end += DIFF_CHUNK_COLUMNS
    return start, end
