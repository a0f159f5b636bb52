"""Divide a PDF page into a slot for each figure. Lengths are in points."""

from typing import NamedTuple

from mazegame.model.grid.maze import Maze

PAPER_SIZES = {"a4": (595, 842), "letter": (612, 792)}
MARGIN = 54
SHARED_PAGE_MARGIN = 36
GUTTER = 28
LANDSCAPE_ASPECT_RATIO = 1.3  # a wider maze gets a landscape slot


class SlotGrid(NamedTuple):
    short_count: int  # slots along the paper's short side
    long_count: int
    text_scale: float


GRID_BY_FIGURE_COUNT = {
    1: SlotGrid(1, 1, 1),
    2: SlotGrid(1, 2, 0.85),
    4: SlotGrid(2, 2, 0.72),
    6: SlotGrid(2, 3, 0.68),
}


class PageOptions(NamedTuple):
    per_page: int = 1
    paper: str = "a4"


class PageLayout(NamedTuple):
    width: int
    height: int
    slot_origins: list[tuple[float, float]]  # top left corners, in reading order
    slot_width: float
    slot_height: float
    text_scale: float

    @property
    def unscaled_slot_size(self) -> tuple[float, float]:
        """The width and height of a slot before `text_scale` is applied."""
        return self.slot_width / self.text_scale, self.slot_height / self.text_scale


def compute_page_layout(maze: Maze, options: PageOptions) -> PageLayout:
    """Return the layout whose slots suit the proportions of `maze`."""
    grid = GRID_BY_FIGURE_COUNT[options.per_page]
    width, height = PAPER_SIZES[options.paper]
    column_count, row_count = grid.short_count, grid.long_count
    is_wide = maze.width > LANDSCAPE_ASPECT_RATIO * maze.height
    if options.per_page == 2:  # half of a portrait page is a landscape slot
        is_landscape = maze.height > maze.width
    else:
        is_landscape = is_wide and column_count == row_count
    if is_landscape:
        width, height = height, width
        column_count, row_count = row_count, column_count
    margin = MARGIN if options.per_page == 1 else SHARED_PAGE_MARGIN
    pitch_x = (width - 2 * margin + GUTTER) / column_count
    pitch_y = (height - 2 * margin + GUTTER) / row_count
    origins = [
        (margin + column * pitch_x, margin + row * pitch_y)
        for row in range(row_count)
        for column in range(column_count)
    ]
    return PageLayout(width, height, origins, pitch_x - GUTTER, pitch_y - GUTTER, grid.text_scale)
