"""Write the box and ascii formats: four columns and two lines for each cell.

Unlike the screen's appearance, this must not change, because the files are read back.
"""

from codecs import charmap_decode
from collections.abc import Iterator
from itertools import chain, islice

from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.figure_layout import (
    create_figure_scene,
    iter_raster_bands,
    overlay_labels,
    overlay_mud_symbols,
)
from mazegame.formats.writers.footer import encode_footer_lines
from mazegame.model.grid import marks
from mazegame.model.grid.layers import (
    Layer,
    and_layers,
    make_byte_translation_table,
    or_layers,
    shift_layer,
)
from mazegame.model.grid.maze import DOWN, FLOOR, LEFT, RIGHT, UP, Position
from mazegame.rendering import color_ids
from mazegame.rendering.blending import overlay_nonzero_bytes
from mazegame.rendering.glyphs import HEAVY_LINES, HORIZONTAL, VERTICAL, WALL_STYLES
from mazegame.rendering.markers import compute_top_marker_label_by_cell
from mazegame.rendering.raster import RasterRegion, make_direction_mask_match_table
from mazegame.rendering.scene import CELL_SIZE, Scene

MAX_LABEL_DIGITS = 3

# Indexes into a charmap. Each base is followed by 15 more glyphs, by mask of sides.
CORNER_GLYPH_BASE = 16
WALL_GLYPH_BASE = 32
LINE_GLYPH_BASE = 48
BLANK_GLYPH, BLOCK_GLYPH, DOT_GLYPH, FALLING_GLYPH, RISING_GLYPH = range(5)
# A corner without walls is drawn too, so that a reader can count the cells.
_BOX_CHARMAP = (
    " █·╲╱".ljust(CORNER_GLYPH_BASE)
    + "∙"
    + WALL_STYLES["light"][1:]
    + WALL_STYLES["light"]
    + HEAVY_LINES
)
_ASCII_CHARMAP = " #.\\/".ljust(CORNER_GLYPH_BASE) + "+" * 16 + WALL_STYLES["ascii"] + "*" * 16


def _get_path_glyph_for_directions(mask: int) -> int:
    if mask <= HORIZONTAL | VERTICAL:
        return LINE_GLYPH_BASE + mask if mask else BLANK_GLYPH
    diagonals = {
        marks.DOWN_RIGHT | marks.UP_LEFT: FALLING_GLYPH,
        marks.DOWN_LEFT | marks.UP_RIGHT: RISING_GLYPH,
    }
    return diagonals.get(mask, LINE_GLYPH_BASE)


def _make_table_mapping_walls_to(glyph: int) -> bytes:
    return make_byte_translation_table(
        lambda color_id: glyph if color_id == color_ids.WALL else BLANK_GLYPH
    )


_SIDE_IF_WALL = {side: _make_table_mapping_walls_to(side) for side in (RIGHT, DOWN, LEFT, UP)}
_HORIZONTAL_WALL, _VERTICAL_WALL, _BLOCK_IF_SOLID = map(
    _make_table_mapping_walls_to,
    (WALL_GLYPH_BASE + HORIZONTAL, WALL_GLYPH_BASE + VERTICAL, BLOCK_GLYPH),
)
_CORNER_GLYPH = make_byte_translation_table(lambda masks: CORNER_GLYPH_BASE + masks % 16)
_ALL_BITS_UNLESS_VOID = make_byte_translation_table(
    lambda color_id: 0 if color_id == color_ids.VOID else 255
)
_LINE_GLYPH = make_byte_translation_table(_get_path_glyph_for_directions)
_DOT_IF_MARKED = make_byte_translation_table(
    lambda kind: BLANK_GLYPH if kind == marks.NO_MARK else DOT_GLYPH
)


def render_thin_wall_lines(scene: Scene, *, is_ascii: bool) -> Iterator[str]:
    maze = scene.maze
    cell_width, cell_height = CELL_SIZE
    charmap = _ASCII_CHARMAP if is_ascii else _BOX_CHARMAP
    rows = chain.from_iterable(
        map(_render_glyph_rows, iter_raster_bands(scene._replace(visit_order=None)))
    )
    lines = (
        charmap_decode(row[: cell_width * maze.width + 1], "strict", charmap)[0] for row in rows
    )
    with_mud = overlay_mud_symbols(
        islice(lines, cell_height * maze.height + 1), maze, (1, 2), (cell_height, cell_width)
    )
    return overlay_labels(with_mud, _compute_labels_by_text_position(scene))


def _render_glyph_rows(region: RasterRegion) -> list[Layer]:
    edges = region.edge_colors_at_corners
    corner_masks = or_layers(*(edge.translate(_SIDE_IF_WALL[side]) for side, edge in edges.items()))
    corners = corner_masks.translate(_CORNER_GLYPH)
    if region.scene.maze.is_shaped:
        corners = and_layers(corners, or_layers(*edges.values()).translate(_ALL_BITS_UNLESS_VOID))
    top = top_middle = region.edge_color_layers[UP].translate(_HORIZONTAL_WALL)
    left = region.edge_color_layers[LEFT].translate(_VERTICAL_WALL)
    before = center = after = region.background.translate(_BLOCK_IF_SOLID)
    if region.scene.marks is not None:
        center = overlay_nonzero_bytes(center, region.mark_kinds.translate(_DOT_IF_MARKED))
    for _, masks in region.line_layers:
        leftward = masks.translate(
            make_direction_mask_match_table(LEFT, LINE_GLYPH_BASE + HORIZONTAL)
        )
        left = overlay_nonzero_bytes(leftward, left)
        before = overlay_nonzero_bytes(leftward, before)
        after = overlay_nonzero_bytes(
            masks.translate(make_direction_mask_match_table(RIGHT, LINE_GLYPH_BASE + HORIZONTAL)),
            after,
        )
        top_middle = overlay_nonzero_bytes(
            masks.translate(make_direction_mask_match_table(UP, LINE_GLYPH_BASE + VERTICAL)),
            top_middle,
        )
        corners = overlay_nonzero_bytes(
            masks.translate(make_direction_mask_match_table(marks.UP_LEFT, FALLING_GLYPH)), corners
        )
        corners = overlay_nonzero_bytes(
            shift_layer(masks, -1).translate(
                make_direction_mask_match_table(marks.UP_RIGHT, RISING_GLYPH)
            ),
            corners,
        )
        center = overlay_nonzero_bytes(masks.translate(_LINE_GLYPH), center)
    return region.expand_cells_to_pixel_blocks(
        [corners, top, top_middle, top], [left, before, center, after]
    )


def _compute_labels_by_text_position(scene: Scene) -> dict[Position, str]:
    """Return the text of markers, and visit numbers or else costs, by line and column."""
    maze = scene.maze
    cell_width, cell_height = CELL_SIZE
    label_by_cell = {}
    if scene.get_cell_label is not None and scene.marks is not None:
        numbers = (
            (cell, scene.get_cell_label(cell)) for cell, mark in enumerate(scene.marks) if mark
        )
        label_by_cell = {
            cell: number for cell, number in numbers if 0 < len(number) <= MAX_LABEL_DIGITS
        }
    elif maze.has_costs_other_than_floor_or_mud:
        label_by_cell = {cell: str(cost) for cell, cost in enumerate(maze.costs) if cost > FLOOR}
    labels = {}
    for cell, label in (label_by_cell | compute_top_marker_label_by_cell(maze)).items():
        row, column = maze.cell_to_position(cell)
        labels[cell_height * row + 1, cell_width * column + 2 - len(label) // 2] = label
    return labels


def encode_box_drawing_text(figure: Figure, *, is_ascii: bool = False) -> Iterator[bytes]:
    for line in render_thin_wall_lines(create_figure_scene(figure), is_ascii=is_ascii):
        yield f"{line.rstrip()}\n".encode()
    yield from encode_footer_lines(figure, is_blocks=False)


def encode_ascii_wall_drawing(figure: Figure) -> Iterator[bytes]:
    return encode_box_drawing_text(figure, is_ascii=True)
