"""Choose which of an image's tiles are the maze, and which shade is its wall."""

from typing import NamedTuple

from PIL import Image

from mazegame.formats.readers.image.color_symbols import Reason
from mazegame.formats.readers.image.colors import DARK, LIGHT, is_dark, is_hue
from mazegame.formats.readers.image.lattice import Box
from mazegame.formats.readers.image.layout import create_image_grid
from mazegame.formats.readers.image.outer_wall import count_gaps, find_main_block, find_outer_wall
from mazegame.formats.readers.image.tile_grid import Code, TileGrid
from mazegame.formats.readers.symbols.symbol_grid import SymbolGrid
from mazegame.formats.readers.symbols.symbol_mask import SymbolMask
from mazegame.formats.readers.symbols.wall_inference import infer_wall_symbol

CODE_NAMES = [DARK, LIGHT, "other", "mixed"]
MIN_MAZE_AREA_FRACTION = 0.4  # of what is drawn; a smaller walled block is an obstacle
MAX_ALIGNMENT_ERROR = 0.2  # of a tile, between the lattice and the image's border
MAX_ROUNDING_PIXELS = 0.75
MIN_LIGHT_MAZE_SIDE = 7
MIN_JOINED_FLOOR_RATIO = 0.5
MAX_OBSTACLE_RATIO = 0.75  # of the dark tiles, in their largest component
MIN_PATH_TILES = 7
MAX_PATH_FRACTION = 0.35  # of the tiles, for dark paths on a background
MARGIN_OR_WALL_MESSAGE = "its dark border may be a wall, or a margin round light walls"


class MazeBounds(NamedTuple):
    box: Box
    wall_shade: str = ""  # if the outer wall shows it
    ambiguity: str = ""


def choose_bounds(grid: TileGrid, *, is_exact: bool) -> MazeBounds:
    """Return the tiles of the maze. An image of exact blocks has no frame and no title bar."""
    (left, right), (top, bottom) = (axis.outer_line_centers for axis in grid.lattice)
    width, height = grid.picture.image.indexes.size
    margin_pixels = max(map(abs, (left, top, right - width, bottom - height)))
    is_aligned = margin_pixels <= MAX_ALIGNMENT_ERROR * grid.lattice.x.period
    whole = MazeBounds(Box(0, 0, *grid.codes.size))
    bounds = _choose_ring(grid, is_exact=is_exact, has_margin=margin_pixels > MAX_ROUNDING_PIXELS)
    bounds = bounds or (whole if is_aligned else _find_field_in_margin(grid))
    inside = grid.crop(bounds.box)
    drops_color = inside.codes.histogram()[Code.OTHER] < grid.codes.histogram()[Code.OTHER]
    if drops_color and len(inside.detect_markers().roles) < len(grid.detect_markers().roles):
        reason = "a coloured mark lies outside what seems to be its outer wall"
        return (whole if is_aligned else bounds)._replace(ambiguity=bounds.ambiguity or reason)
    return bounds


def _choose_ring(grid: TileGrid, *, is_exact: bool, has_margin: bool) -> MazeBounds | None:
    """Choose between a dark and a light outer wall; either ring may be a passage instead."""
    is_trimmed = has_margin and not is_exact
    dark, light = (
        find_outer_wall(grid.select(wall), grid.select(floor, Code.OTHER) if is_trimmed else None)
        for wall, floor in ((Code.DARK, Code.LIGHT), (Code.LIGHT, Code.DARK))
    )
    if light and _are_thin_walls(walls := _create_light_mask(grid.crop(light))):
        outside = light.expand(1)
        dark_gap_count = count_gaps(grid.select(Code.DARK), outside)  # a margin has none
        if not dark_gap_count and _has_posts_and_two_ends(walls, grid.crop(light)):
            if is_exact and not has_margin and dark == outside and walls.border_gap_count:
                return MazeBounds(outside, LIGHT, MARGIN_OR_WALL_MESSAGE)
            return MazeBounds(light, LIGHT)
        if dark_gap_count == 0 and _may_light_ring_be_wall(walls.grid):
            if count_gaps(grid.select(Code.DARK), light.expand(2)) == 0:  # too wide for a wall
                return MazeBounds(light, LIGHT)
            shade = LIGHT if walls.border_gap_count in (0, 2) else DARK
            return MazeBounds(outside, shade, MARGIN_OR_WALL_MESSAGE)
    else:
        light = None
    if dark and (not is_exact or _covers_most_of_drawing(grid.select(Code.DARK), dark)):
        has_odd_gaps = count_gaps(grid.select(Code.DARK), dark) not in (0, 2)
        if dark.expand(1) == light and has_odd_gaps and not grid.detect_markers().roles:
            return MazeBounds(light, LIGHT, "its light border may be a wall, or a margin")
        # With a gap as well as two markers, the tiles around the ring are a passage.
        is_passage = (
            dark.expand(1) in ((0, 0, *grid.codes.size), light)
            and count_gaps(grid.select(Code.DARK, Code.OTHER), dark)
            and len(grid.crop(dark).detect_markers().roles) == 2
        )
        return MazeBounds(dark.expand(1) if is_passage else dark)
    return MazeBounds(light) if light and is_trimmed else None


def _create_light_mask(grid: TileGrid) -> SymbolMask:
    return SymbolMask(create_image_grid(grid.codes.tobytes(), grid.codes.width, CODE_NAMES), LIGHT)


def _are_thin_walls(mask: SymbolMask) -> bool:
    """Return whether `mask` is a ring like a maze's walls, rather than a field's floor."""
    is_large = min(mask.grid.width, mask.grid.height) >= MIN_LIGHT_MAZE_SIDE
    return is_large and mask.forms_outer_wall_with_corners and mask.is_thin


def _has_posts_and_two_ends(walls: SymbolMask, grid: TileGrid) -> bool:
    """Return whether `walls` has a post between all cells, and two gaps or cells are the ends."""
    if any(0 in row[::2] for row in walls.rows[::2]) or any(
        1 in row[1::2] for row in walls.rows[1::2]
    ):
        return False
    positions = [divmod(tile, grid.codes.width) for tile in grid.detect_markers().roles]
    closed = grid.select(Code.LIGHT, Code.OTHER, Code.MIXED)  # since a frame makes no gap
    end_count = len(positions) + (count_gaps(closed, Box(0, 0, *closed.size)) or 0)
    return end_count == 2 and all(y % 2 and x % 2 for y, x in positions)


def _may_light_ring_be_wall(symbols: SymbolGrid) -> bool:
    """Return whether the light ring is cut in two by its gaps, or encloses connected floor."""
    light, dark = (SymbolMask(symbols, shade, ["other"]) for shade in (LIGHT, DARK))
    if light.border_gap_count == 0:
        return not light.is_connected or dark.largest_component_ratio >= MIN_JOINED_FLOOR_RATIO
    return not light.is_connected and symbols.symbol_counts.get("other") != 2


def _find_field_in_margin(grid: TileGrid) -> MazeBounds:
    """Return the tiles of the main drawing, which is certain only inside a plot's frame."""
    mask = grid.picture.create_mask(lambda entry: is_dark(entry) or is_hue(entry))
    block = find_main_block(mask, Box(0, 0, *mask.size))
    box = grid.lattice.find_cells_in_pixels(block)
    if box.area and count_gaps(mask, block) == 0:
        return MazeBounds(box)
    return MazeBounds(box if box.area else Box(0, 0, *grid.codes.size), "", Reason.NO_OUTER_WALL)


def _covers_most_of_drawing(dark_mask: Image.Image, box: Box) -> bool:
    width, height = map(sum, dark_mask.getprojection())
    has_floor = dark_mask.crop(box).histogram()[0] > 0
    return has_floor and box.area > MIN_MAZE_AREA_FRACTION * width * height


def infer_wall_shade(grid: SymbolGrid, markers: list[str]) -> tuple[str, str]:
    """Return the likelier wall, and any ambiguity in that choice."""
    if not {DARK, LIGHT} <= grid.symbol_counts.keys():
        if LIGHT in grid.symbol_counts and grid.compute_fraction(markers[:1]) > MAX_PATH_FRACTION:
            return markers[0], f"{markers[0]!r} seems to be the wall"  # only grid lines are dark
        return DARK, ""
    has_two_marks = sum(grid.symbol_counts[name] == 1 for name in markers) == 2
    dark, light = (SymbolMask(grid, shade, markers) for shade in (DARK, LIGHT))
    is_small = min(grid.width, grid.height) < MIN_LIGHT_MAZE_SIDE
    is_sparse = is_small and dark.fraction <= light.fraction
    if has_two_marks and is_sparse and not dark.is_connected:
        return DARK, ""  # obstacles in a small field, which may join the marks by chance
    if has_two_marks and dark.fraction < MAX_PATH_FRACTION:
        is_path = dark.is_connected and grid.symbol_counts[DARK] >= MIN_PATH_TILES
        if is_path and not dark.forms_outer_wall_with_corners:
            return LIGHT, "dark seems to be the path, since it joins the two marks"
        if not light.is_thin and dark.largest_component_ratio < MAX_OBSTACLE_RATIO:
            return DARK, ""  # as may scattered obstacles in a larger one
    wall, ambiguity = infer_wall_symbol(grid, (DARK, LIGHT), markers, ())
    # A drawn path joins the marks whichever shade is the wall.
    has_path = has_two_marks and len(markers) > 2 and not light.forms_outer_wall_with_corners
    if ambiguity and wall == LIGHT and (is_sparse or has_path):
        return DARK, "either dark or light could be the wall"
    if wall == LIGHT and not light.forms_outer_wall_with_corners:
        return wall, ambiguity or "either dark or light could be the wall"
    return wall, ambiguity
