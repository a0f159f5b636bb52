"""Read an image whose walls are lines between cells, as in a printable maze."""

from statistics import fmean, median

from PIL import ImageOps

from mazegame.formats.readers.image.color_markers import ColorMarkers, detect_color_markers
from mazegame.formats.readers.image.color_symbols import LayoutBuilder, Penalty, Reading, Reason
from mazegame.formats.readers.image.colors import DARK, is_hue
from mazegame.formats.readers.image.lattice import BLUR_PIXELS, MAX_SQUARE_ASPECT_RATIO
from mazegame.formats.readers.image.lattice_fit import LatticeFit
from mazegame.formats.readers.image.layout import ENDPOINT_ROLES
from mazegame.formats.readers.image.line_grid import LineGrid
from mazegame.formats.readers.image.verification import verify_colors
from mazegame.formats.readers.image.wall_sampling import CLEARANCE, HIDDEN, OPEN, PARTIAL, WALL
from mazegame.model.grid.maze import Cell

# The ratio of a wall's width to a passage's. Equal widths are tiles.
MAX_THIN_RATIO = 0.85
MAX_LIGHT_RATIO = 0.65  # wider light lines may be the passages between thick dark walls
MAX_UNWALLED_RATIO = 0.33  # as may any wider lines that have no outer wall
MIN_THICK_RATIO = 1.2
MAX_THICK_RATIO = 4
WIDTH_ERROR_PIXELS = 0.5

MAX_ASPECT_RATIO = 2.2
MAX_SMALL_CELL_COUNT = 4  # with so few, each line of a stretched lattice may stand for two
MAX_SEALED_FRACTION = 0.3  # of the cells; more means grid lines between tiles
MAX_ANOMALY_FRACTION = 0.1  # of the posts, cells or outer walls that are colored, marked or open
MAX_ANOMALY_COUNT = 3  # allowed in a maze of any size
ATYPICAL_WEIGHT = 0.35  # of a partial wall, for a sealed or marked cell or a post that is bare
MIN_LETTER_LEVEL = 4  # of 255, as the mean foreground in the middle of a cell


def list_line_readings(fit: LatticeFit, shades: list[str], block_size: float = 0) -> list[Reading]:
    """Return the mazes whose walls are thin or thick bands in one of `shades`, likeliest first.

    `block_size` is the side, in pixels, of the largest equal squares that the image is made of.
    """
    readings = []
    may_be_tiled = False
    for shade in shades:
        lattice = fit.create_lattice(shade).cover_image(fit.picture.image.indexes)
        wall = fmean(axis.line_width for axis in lattice)
        passage = fmean(axis.cell_size for axis in lattice)
        max_ratio = MAX_THIN_RATIO if shade == DARK else MAX_LIGHT_RATIO
        is_thin = WIDTH_ERROR_PIXELS < wall < max_ratio * passage - WIDTH_ERROR_PIXELS
        is_thick = MIN_THICK_RATIO * passage + 2 < wall <= MAX_THICK_RATIO * passage
        narrower, wider = sorted(axis.line_width / axis.period * passage for axis in lattice)
        if not (is_thin or is_thick) or wider >= MAX_SQUARE_ASPECT_RATIO * narrower + 1:
            continue
        grid = LineGrid.find(fit.picture, lattice, shade)
        if reading := grid and _read_line_grid(grid, fit):
            reading = (
                reading.with_ambiguity(Reason.PASSAGES) if is_thick and shade != DARK else reading
            )
            readings.append(reading)
            may_be_tiled |= is_thick and reading.is_final and round(passage) <= block_size
    if may_be_tiled and sum(reading.is_final for reading in readings) == 1:
        readings = [reading.with_ambiguity(Reason.THICK_OR_TILED) for reading in readings]
    if len(readings) > 1:  # thick walls in a narrow margin are also lines, but those have no gaps
        for best, other in (readings, readings[::-1]):
            if best.gap_count == 2 and other.gap_count != 2:
                return [best, other.with_ambiguity(Reason.PASSAGES, best.error)]
    return readings


def _read_line_grid(grid: LineGrid, fit: LatticeFit) -> Reading | None:
    """Return the maze in `grid`, or None if it is no maze."""
    lattice = grid.lattice
    has_other_content = fit.has_many_edges_outside(lattice)
    is_grid = fit.is_regular or (grid.shade == DARK and min(lattice.size) >= MAX_SMALL_CELL_COUNT)
    maze = grid.parsed_grid.maze
    if (
        maze.open_sides.count(0) > MAX_SEALED_FRACTION * len(maze)
        or not (grid.has_outer_wall or (is_grid and not has_other_content))
        or _may_lines_be_passages(grid)
    ):
        return None
    reading = read_line_grid(grid)
    if not fit.is_regular and reading.error > Penalty.SLIGHT:  # so the fit may be chance
        reading = reading.with_ambiguity(Reason.CELL_SIZE)
    has_other_content |= _has_thick_wall_outside(grid)
    if fit.has_misaligned_edges(lattice):
        reading = reading.with_ambiguity(Reason.APPROXIMATE, Penalty.MODERATE)
    return (
        reading.with_ambiguity(Reason.OTHER_CONTENT, Penalty.MODERATE)
        if has_other_content
        else reading
    )


def read_line_grid(grid: LineGrid) -> Reading:
    """Return the maze in `grid`, with the evidence against it."""
    picture, lattice, rows = grid.picture, grid.lattice, grid.rows
    maze, gaps = grid.parsed_grid.maze, grid.parsed_grid.find_border_gaps()
    gap_cells = {cell for gap in gaps for cell in gap}
    markers = detect_color_markers(picture, lattice, gap_cells.__contains__ if gaps else None)
    colored_cells = markers.path_cells | markers.color_names.keys()
    marked_cells = [
        cell
        for cell in _find_cells_with_foreground(grid)
        if maze.open_sides[cell] and cell not in colored_cells
    ]
    builder = LayoutBuilder(
        picture, b"".join(grid.list_open_rows()), len(rows[0]), markers, grid.shade
    )
    ambiguity = _add_endpoint_symbols(builder, markers, marked_cells, gaps)
    layout = builder.build_layout(
        ambiguity or ("" if grid.has_outer_wall else Reason.NO_OUTER_WALL)
    )

    partial_walls = grid.find_walls(PARTIAL)
    is_blurred = picture.image.is_noisy or picture.has_any_blurred_pixel
    hidden_walls = grid.find_walls(HIDDEN, 1) if is_blurred and not markers.path_cells else []
    layout = layout._replace(unclear_tiles=tuple(sorted({*partial_walls, *hidden_walls})))
    bare_post_count = sum(row[::2].count(OPEN) for row in rows[::2])
    atypical_count = maze.open_sides.count(0) + bare_post_count + len(marked_cells)
    error_count = len(partial_walls) + len(gaps[2:]) + ATYPICAL_WEIGHT * atypical_count
    wall_count = b"".join(rows).count(WALL) / 2  # since the posts are about as many
    reading = Reading(layout, markers, error=error_count / max(1, wall_count))

    if partial_walls:
        reading = reading.with_ambiguity(
            f"{len(partial_walls)} of its walls may be partly drawn or hidden"
        )
    if _is_excessive(len(marked_cells) - 1, len(maze)):
        reading = reading.with_ambiguity(
            f"{len(marked_cells)} of its cells have marks that may be walls"
        )
    if not grid.has_outer_wall:
        is_wide = lattice.x.line_width >= MAX_UNWALLED_RATIO * lattice.x.cell_size
        reading = reading.with_ambiguity(Reason.PASSAGES if is_wide else "", Penalty.SLIGHT)
    if _is_cell_size_unclear(grid, colored_cells) or _is_excessive(
        len(gap_cells), 2 * sum(lattice.size)
    ):
        reading = reading.with_ambiguity(Reason.CELL_SIZE, Penalty.MODERATE * grid.has_doubled_axis)
    if reason := verify_colors(
        picture, lattice, markers, ImageOps.crop(grid.sample_posts(), 1).tobytes()
    ):
        reading = reading.with_ambiguity(reason, Penalty.MODERATE)
    if OPEN not in rows[0][1::2] + rows[2][1::2] and WALL not in rows[1][2:-1:2]:
        reading = reading.with_ambiguity("its top row is sealed off, and may be a title bar")
    if hidden_walls:  # which stays final, since no other reading would show the wall either
        reading = reading._replace(ambiguity=reading.ambiguity or "a blurred mark may hide a wall")
    return reading


def _is_excessive(count: int, total: int) -> bool:
    return count > max(MAX_ANOMALY_COUNT, MAX_ANOMALY_FRACTION * total)


def _may_lines_be_passages(grid: LineGrid) -> bool:
    """Return whether the lines may be narrow passages, and their outer wall a margin."""
    wall, passage = grid.lattice.x.line_width, grid.lattice.x.cell_size
    if grid.shade == DARK and wall < passage:
        return False
    bands = grid.lattice.measure_outer_bands(grid.lines, wall + BLUR_PIXELS, wall + BLUR_PIXELS + 1)
    is_in_margin = sum(2 * median(levels) > 255 for levels in bands) > 1
    has_colored_post = any(
        map(is_hue, set(grid.sample_posts().point(grid.picture.classes).tobytes()))
    )
    return is_in_margin or (has_colored_post and passage <= MAX_THICK_RATIO * wall)


def _has_thick_wall_outside(grid: LineGrid) -> bool:
    """Return whether a wall, too thick for a frame, lies one passage beyond the outer wall."""
    wall, period = grid.lattice.x.line_width, grid.lattice.x.period
    if 2 * wall < period or wall <= 2 * BLUR_PIXELS:
        return False
    near, far = period + BLUR_PIXELS, period + wall - BLUR_PIXELS
    bands = grid.lattice.measure_outer_bands(grid.lines, near, far)
    return any(median(levels) == 255 for levels in bands[1:])  # the top may be a title bar


def _is_cell_size_unclear(grid: LineGrid, colored_cells: set[Cell]) -> bool:
    """Return whether the true period may be double or half that of the lattice."""
    lattice = grid.lattice
    if min(lattice.size) > MAX_SMALL_CELL_COUNT:
        return grid.has_doubled_axis or lattice.aspect_ratio > MAX_ASPECT_RATIO
    centers = lattice.sample(grid.lines).tobytes()
    crossed_count = sum(centers[cell] > 0 for cell in colored_cells)
    is_crossed = crossed_count > max(2, len(colored_cells) // 2)  # by walls between its lines
    return grid.has_doubled_axis or is_crossed or not lattice.is_nearly_square


def _find_cells_with_foreground(grid: LineGrid) -> list[Cell]:
    """Return the cells that hold a letter, a dot or anything else in the walls' color."""
    if grid.has_foreground_path:
        return []
    levels = grid.lattice.measure_centers(grid.lines, CLEARANCE)
    return [cell for cell, level in enumerate(levels) if level >= MIN_LETTER_LEVEL]


def _add_endpoint_symbols(
    builder: LayoutBuilder, markers: ColorMarkers, marked_cells: list[Cell], gaps: list[range]
) -> str:
    """Add a symbol for each other possible endpoint. Return any ambiguity in their roles."""
    others = {cell: name for cell, name in markers.color_names.items() if cell not in markers.roles}
    for name in sorted(set(others.values())):
        builder.add_symbol_per_cell(name, [cell for cell in others if others[cell] == name])
    letters = builder.add_symbol_per_cell("mark", marked_cells)
    missing = [role for role in ENDPOINT_ROLES if role not in markers.roles.values()]
    if letters and missing and len(gaps) != 2:
        # A path has one color, so a second may be the endpoint that a letter would take.
        is_sole_choice = len(set(others.values())) < 2
        if not (is_sole_choice and len(marked_cells) <= len(missing) <= len(letters) + len(gaps)):
            return "its marks do not make two ends"
        builder.roles |= zip(letters, missing, strict=False)
    elif len(gaps) > 2 or (len(gaps) == 1 and not markers.roles):
        builder.add_symbol_per_cell("gap", [gap[0] for gap in gaps])
        return "its outer wall does not have two gaps"
    elif len(marked_cells) > MAX_ANOMALY_COUNT + 1:
        return f"{len(marked_cells)} of its cells have marks"
    return ""
