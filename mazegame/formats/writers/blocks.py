"""Write the blocks format: solid walls, two characters per tile or enough for its number."""

from codecs import charmap_decode
from collections.abc import Iterator
from itertools import pairwise

from mazegame.formats.writers.figure import Figure
from mazegame.formats.writers.figure_layout import (
    iter_color_id_rows,
    overlay_labels,
    overlay_mud_symbols,
)
from mazegame.formats.writers.footer import encode_footer_lines
from mazegame.model.grid.layers import interleave_layers, make_byte_translation_table, split_rows
from mazegame.model.grid.maze import FLOOR, MUD, SOLID, Cell, Maze, Position
from mazegame.model.grid.tiles import cell_to_tile_position, compute_tile_grid_size
from mazegame.rendering import color_ids
from mazegame.rendering.markers import compute_top_marker_label_by_cell
from mazegame.rendering.scene import create_path_scene

FALLING_DIAGONAL, RISING_DIAGONAL = "╲╱"
_BLANK = 255
_PADDING = make_byte_translation_table(
    lambda color_id: color_id if color_id == color_ids.WALL else _BLANK
)


def encode_block_drawing(figure: Figure) -> Iterator[bytes]:
    maze = figure.maze
    numbers = figure.visit_numbers
    tile_width = len(str(len(numbers))) + 2 if numbers else 2
    labels = _compute_labels_by_text_position(figure, numbers, tile_width)
    footer = encode_footer_lines(figure, is_blocks=True)
    # Mud uses a tile's last character, which leaves the first for the path.
    y, x = cell_to_tile_position(maze, 0)
    step = 1 if maze.is_tiled else 2
    first_cell = (y, (x + 1) * tile_width - 1)
    pitch = (step, step * tile_width)
    lines = overlay_labels(
        overlay_mud_symbols(
            _render_unlabeled_block_lines(figure, tile_width), maze, first_cell, pitch
        ),
        labels,
    )
    # Without a wall, dot or footer, the reader would parse each space as a tile.
    if maze.is_tiled and len(maze.endpoint_letters) == len(maze) and not footer:
        lines = (line.replace(" ", "") for line in lines)
    elif footer and not maze.is_shaped:
        # The reader checks each line's width, so an opening in the right wall needs a symbol.
        last_column = (compute_tile_grid_size(maze)[0] - 1) * tile_width
        lines = (line if line[last_column:].strip() else f"{line[:last_column]}." for line in lines)
    yield from (f"{line.rstrip()}\n".encode() for line in lines)
    yield from footer


def _render_unlabeled_block_lines(figure: Figure, tile_width: int) -> Iterator[str]:
    # Without an outer wall, blank floor would be stripped as trailing whitespace.
    symbols = [" " if _is_enclosed_by_walls(figure.maze) else "."] * 256
    symbols[color_ids.WALL] = "█"
    symbols[color_ids.PATH] = "•"
    symbols[_BLANK] = symbols[color_ids.VOID] = " "
    charmap = "".join(symbols)
    for row in iter_color_id_rows(create_path_scene(figure.maze, figure.path)):
        padding = [row.translate(_PADDING)] * (tile_width - 1)
        yield charmap_decode(interleave_layers(row, *padding), "strict", charmap)[0]


def _compute_labels_by_text_position(
    figure: Figure, numbers: dict[Cell, int], tile_width: int
) -> dict[Position, str]:
    """Return the text of markers, numbers, costs and diagonals, by line and column."""
    maze = figure.maze
    path_cells = set(figure.path or ())
    texts = {}
    if maze.has_costs_other_than_floor_or_mud:
        graded_costs = {cell: cost for cell, cost in enumerate(maze.costs) if cost > FLOOR}
        texts = {
            cell: f"•{cost}" if cell in path_cells else str(cost)
            for cell, cost in graded_costs.items()
        }
    texts |= {
        cell: f"{'•' if cell in path_cells else ' '}{number}" for cell, number in numbers.items()
    }
    texts |= {
        cell: letter.ljust(tile_width)
        for cell, letter in compute_top_marker_label_by_cell(maze).items()
    }
    labels = {}
    for cell, text in texts.items():
        y, x = cell_to_tile_position(maze, cell)
        labels[y, x * tile_width] = text
    for cell, slash in _iter_diagonal_steps(maze, figure.path or []):
        y, x = cell_to_tile_position(maze, cell)
        if len(texts.get(cell, "").rstrip()) < tile_width:
            if maze.costs[cell] == MUD and cell not in texts:
                labels[y, x * tile_width] = "~"  # the slash covers its usual position
            labels[y, (x + 1) * tile_width - 1] = slash
    return labels


def _iter_diagonal_steps(maze: Maze, path: list[Cell]) -> Iterator[tuple[Cell, str]]:
    """Yield each diagonal step as its left cell, and the slash to write after that cell."""
    for cell, next_cell in pairwise(path if maze.is_tiled else ()):
        row, column = maze.cell_to_position(cell)
        next_row, next_column = maze.cell_to_position(next_cell)
        dy = next_row - row
        dx = next_column - column
        if abs(dy) == abs(dx) == 1 and maze.portals.get(cell) != next_cell:
            yield (
                cell if dx > 0 else next_cell,
                FALLING_DIAGONAL if dy == dx else RISING_DIAGONAL,
            )


def _is_enclosed_by_walls(maze: Maze) -> bool:
    if not maze.is_tiled:
        return True
    has_wall_in_every_row = all(SOLID in row for row in split_rows(maze.costs, maze.width))
    return maze.has_outer_wall and has_wall_in_every_row and min(maze.width, maze.height) > 2
