"""Cropping and resampling of a bitmap to cells."""

from functools import cache
from operator import itemgetter

from mazegame.model.errors import MazeError
from mazegame.model.generation.shapes import Bitmap
from mazegame.model.grid.layers import layer_to_int, make_byte_translation_table

MIN_FLOOR_CELLS = 9
# The misrepresented area, relative to the shape's, is about 0.25 for strokes two cells wide.
MAX_ERROR_RATIO = 0.3
MAX_FINELY_SAMPLED_CELLS = 10_000
FINE_SAMPLES_PER_SIDE = 5
COARSE_SAMPLES_PER_SIDE = 2


def crop_empty_margins(bitmap: Bitmap) -> list[bytes]:
    """Return the rows of `bitmap` without its empty margins. Raise MazeError if it is empty."""
    indexes = [index for index, row in enumerate(bitmap.rows) if 1 in row]
    if not indexes:
        raise MazeError("the shape is empty: it has no dark or non-blank part")
    left = min(bitmap.rows[index].find(1) for index in indexes)
    right = max(bitmap.rows[index].rfind(1) for index in indexes)
    return [row[left : right + 1] for row in bitmap.rows[indexes[0] : indexes[-1] + 1]]


def resample_bitmap_rows_to_fit(
    rows: list[bytes], max_width: int, max_height: int
) -> list[bytes] | None:
    """Return `rows` scaled uniformly to fit the bounds, or None if too much detail is lost."""
    if min(max_width, max_height) < 2:
        return None
    scale = min(max_width / len(rows[0]), max_height / len(rows))
    width = max(2, round(len(rows[0]) * scale))
    height = max(2, round(len(rows) * scale))
    samples_per_side = FINE_SAMPLES_PER_SIDE
    if scale >= 1:
        samples_per_side = 1
    elif width * height > MAX_FINELY_SAMPLED_CELLS:
        samples_per_side = COARSE_SAMPLES_PER_SIDE
    coverage_rows = _count_inside_samples_per_cell(rows, width, height, samples_per_side)
    sample_count = samples_per_side**2
    coverage = b"".join(coverage_rows)
    histogram = {count: coverage.count(count) for count in range(1, sample_count + 1)}
    area = sum(count * cells for count, cells in histogram.items())
    error = sum(min(count, sample_count - count) * cells for count, cells in histogram.items())
    is_inside_table = make_byte_translation_table(lambda count: 2 * count >= sample_count)
    floor_count = coverage.translate(is_inside_table).count(1)
    if floor_count < MIN_FLOOR_CELLS or error > MAX_ERROR_RATIO * area:
        return None
    return [row.translate(is_inside_table) for row in coverage_rows]


def _count_inside_samples_per_cell(
    rows: list[bytes], width: int, height: int, samples_per_side: int
) -> list[bytes]:
    """Return, for each of `width` by `height` cells, how many of its samples are in the shape."""

    def get_sample_indexes(pixel_count: int, cell_count: int) -> list[int]:
        count = cell_count * samples_per_side
        return [(2 * index + 1) * pixel_count // (2 * count) for index in range(count)]

    get_samples = itemgetter(*get_sample_indexes(len(rows[0]), width))

    @cache
    def pack_row_sample_counts(row: bytes) -> int:
        """Return an integer with one byte for each cell, so that one addition sums a row."""
        samples = bytes(get_samples(row))
        return sum(layer_to_int(samples[x::samples_per_side]) for x in range(samples_per_side))

    sums = [pack_row_sample_counts(rows[y]) for y in get_sample_indexes(len(rows), height)]
    return [
        sum(sums[y : y + samples_per_side]).to_bytes(width, "little")
        for y in range(0, len(sums), samples_per_side)
    ]
