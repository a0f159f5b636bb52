"""Find the colored markers and the drawn path in the cells of a lattice."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple

from mazegame.formats.readers.image.colors import (
    BLUE,
    GREEN,
    HUES,
    NATIVE_MARKERS,
    RED,
    YELLOW,
    ClassifiedImage,
    name_color,
)
from mazegame.formats.readers.image.lattice import Box, Lattice
from mazegame.formats.readers.symbols.roles import Role
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.jobs import run_job

ROLE_BY_NATIVE_MARKER = dict(zip(NATIVE_MARKERS, (Role.START, Role.TARGET, Role.EXIT), strict=True))
MARGIN_CELLS = 2  # outside the maze, for an arrow that points at a gap

MAX_PATH_CELLS = 100_000  # a hue that covers more is terrain, and too slow to list
MIN_MARKER_PIXELS = 6
MAX_NOISE_PIXELS = 12
MIN_MARKER_COVERAGE = 0.01  # of a cell
MIN_NOISY_MARKER_COVERAGE = 0.08  # in yellow or blue, which compression also produces
MIN_PEAK_RATIO = 0.3  # of the hue's fullest cell, for a cell to hold part of a marker


class ColorMarkers(NamedTuple):
    roles: dict[Cell, Role]
    color_names: dict[Cell, str]  # of the markers, the path and the specks
    path_cells: set[Cell]  # whatever is colored but is not a marker
    has_specks: bool  # of color, too small for markers


def compute_distances(maze: Maze, origin: Cell) -> Sequence[int]:
    """Return the steps from `origin` to each cell, which are 0 if it is unreachable."""
    from mazegame.model.search.statistics import compute_distance_map_job  # seldom needed

    return run_job(compute_distance_map_job(maze, origin)).distances


def detect_color_markers(
    picture: ClassifiedImage, lattice: Lattice, is_gap: Callable[[Cell], bool] | None
) -> ColorMarkers:
    """Find the markers in `lattice`, and those outside it beside a cell for which `is_gap`.

    `is_gap` is None for a closed outer wall, outside which only green and red are markers.
    """
    areas_by_hue = _measure_hue_pixel_area_per_cell(picture, lattice, is_gap)
    peak_area_by_hue = Counter({hue: max(areas.values()) for hue, areas in areas_by_hue.items()})
    cell_area = lattice.x.period * lattice.y.period
    roles: dict[Cell, Role] = {}
    names: dict[Cell, str] = {}
    spots: dict[int, list[Cell]] = {}
    path_cells: set[Cell] = set()
    has_specks = False
    centers = lattice.sample(picture.image.indexes).tobytes()
    name_by_hue = {hue: picture.name_commonest_color(hue) for hue in areas_by_hue}
    for hue, peak in reversed(peak_area_by_hue.most_common()):
        areas = areas_by_hue[hue]
        cells = sorted(cell for cell, area in areas.items() if area >= MIN_PEAK_RATIO * peak)
        fullest = max(cells, key=areas.__getitem__)
        positions = [divmod(cell, lattice.x.cell_count) for cell in cells]
        is_compact = all(max(axis) - min(axis) <= 1 for axis in zip(*positions, strict=True))
        is_spot = (is_compact or len(cells) == 2) and (
            2 * sum(areas[cell] for cell in cells) >= areas.total()
        )
        # A short path may fit in a 2x2 block too, but it runs through the centers of its cells.
        is_spot &= sum(picture.classes[centers[cell]] == hue for cell in cells) <= 2
        if _is_hue_negligible(hue, peak, cell_area, is_noisy=picture.image.is_noisy):
            cells = [fullest] if peak > MAX_NOISE_PIXELS else []
            has_specks |= bool(cells)
        elif hue in NATIVE_MARKERS:
            roles |= dict.fromkeys(cells, ROLE_BY_NATIVE_MARKER[hue])
        elif is_spot:
            spots[hue] = cells = [fullest] if is_compact else cells
        else:
            path_cells |= set(areas)
            # Blurring shifts the hue at the bends of a path, but not as far as another name.
            spots = {key: spots[key] for key in spots if name_by_hue[key] != name_by_hue[hue]}
        names |= dict.fromkeys(cells, name_by_hue[hue])
        for cell in cells:
            if picture.classes[centers[cell]] == hue:
                names[cell] = name_color(picture.image.palette[centers[cell]])
    for hue, role in ((GREEN, Role.START), (RED, Role.TARGET)):
        if len(spots.get(hue, ())) == 1:
            roles.setdefault(spots.pop(hue)[0], role)
    others = sorted({cell for cells in spots.values() for cell in cells} - set(roles))
    missing_roles = [role for role in (Role.START, Role.TARGET) if role not in roles.values()]
    if len(others) > len(missing_roles):
        path_cells |= set(others)
    else:
        roles |= zip(others, missing_roles, strict=False)
    return ColorMarkers(roles, names, path_cells, has_specks)


def _is_hue_negligible(hue: int, area: int, cell_area: float, *, is_noisy: bool) -> bool:
    """Return whether `hue` is too faint to be meant, given its largest `area` in any cell."""
    limit = min(cell_area, max(MIN_MARKER_PIXELS, MIN_MARKER_COVERAGE * cell_area))
    if is_noisy and hue in (YELLOW, BLUE):
        limit = max(limit, MIN_NOISY_MARKER_COVERAGE * cell_area)
    return area < floor(limit)


def _measure_hue_pixel_area_per_cell(
    picture: ClassifiedImage, lattice: Lattice, is_gap: Callable[[Cell], bool] | None
) -> dict[int, Counter[Cell]]:
    """Return, for each hue that is present, its area in pixels in each cell."""
    width, height = lattice.size
    totals = picture.count_pixels_by_color_class()
    margin = MARGIN_CELLS
    padded = lattice.select_cells(Box(0, 0, width, height).expand(margin))
    pixels_per_level = lattice.x.period * lattice.y.period / 255
    areas_by_hue = {}
    for hue in filter(totals.__contains__, HUES + NATIVE_MARKERS):
        areas: Counter[Cell] = Counter()
        coverage = padded.measure_means(picture.create_mask(hue.__eq__)).tobytes()
        if len(coverage) - coverage.count(0) > MAX_PATH_CELLS:
            continue
        for match in re.finditer(b"[^\0]", coverage):
            y, x = (index - margin for index in divmod(match.start(), padded.x.cell_count))
            cell = min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)
            is_inside = 0 <= y < height and 0 <= x < width
            if is_inside or (is_gap(cell) if is_gap else hue in (GREEN, RED)):
                areas[cell] += ceil(match[0][0] * pixels_per_level)
        if areas:
            areas_by_hue[hue] = areas
    return areas_by_hue
