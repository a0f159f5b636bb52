"""Infers the walls between cells from the flags that a script keeps for their sides."""

import re
from collections.abc import Iterator
from itertools import chain, islice, permutations, product

from mazegame.user_solver.child.script.arrays import Rows
from mazegame.user_solver.child.script.values import Position
from mazegame.user_solver.child.script.walls import (
    DOWN,
    LEFT,
    RIGHT,
    SIDE_BY_OFFSET,
    UP,
    Walls,
    create_thin_walls,
)

SIDE_BY_INITIAL = {
    initial: side
    for side, initials in {UP: "ntu", RIGHT: "er", DOWN: "sbd", LEFT: "wl"}.items()
    for initial in initials
}
SIDE_WORD = re.compile(
    r"(?i)(has|is|walls?|open|_)*"
    r"(north|east|south|west|top|bottom|up|down|left|right|[neswtbudlr])(walls?|open|_)*"
)
MIN_SIDE_AGREEMENT = 0.95  # between the two cells that share a wall
SIDE_SAMPLE_CELLS = 400


def infer_walls_from_two_side_flags(
    layers: dict[str, Rows], visits: list[Position]
) -> Walls | None:
    """Infer the walls of cells that each hold two, such as `right` and `bottom`.

    No neighbor confirms such a flag, so the visits must fit exactly. The axis order and the meaning
    of True are tried in the order that the names suggest.
    """
    layer_by_side = {}
    for name, layer in layers.items():
        if match := SIDE_WORD.fullmatch(name.rpartition(".")[2]):
            layer_by_side[SIDE_BY_INITIAL[match[2][0].lower()]] = layer
    horizontal, vertical = layer_by_side.keys() & {LEFT, RIGHT}, layer_by_side.keys() & {UP, DOWN}
    if not (horizontal and vertical):
        return None
    sides = horizontal.pop(), vertical.pop()
    flags = [layer_by_side[side] for side in sides]
    height, width = len(flags[0]), len(flags[0][0])
    if any(len(row) != width for row in flags[0]):
        return None
    means_open = any("open" in name.lower() for name in layers)
    for is_transposed, is_open in product((False, True), (means_open, not means_open)):
        masks = [bytearray(width) for _ in range(height)]
        for (offset, side), (row, column) in product(
            SIDE_BY_OFFSET.items(), product(range(height), range(width))
        ):
            named_side = SIDE_BY_OFFSET[offset[1], offset[0]] if is_transposed else side
            layer = flags[named_side in (UP, DOWN)]
            neighbor = row + offset[0], column + offset[1]
            owner = (row, column) if named_side in sides else neighbor
            is_inside = 0 <= neighbor[0] < height and 0 <= neighbor[1] < width
            if not is_inside or bool(layer[owner[0]][owner[1]]) != is_open:
                masks[row][column] |= side
        walls = Walls(list(map(bytes, masks)), is_thin=True)
        has_inner_wall = any(mask & RIGHT for row in masks for mask in row[:-1])
        if has_inner_wall and not walls.count_disconnected_visits(visits[:SIDE_SAMPLE_CELLS], 4):
            return walls if len(set(chain(*flags[0], *flags[1]))) > 1 else None
    return None


def infer_walls_from_four_side_flags(layers: list[Rows], visits: list[Position]) -> Walls | None:
    """Assign four layers of flags to sides so that adjacent cells agree on their shared wall.

    That needs no side names, so it holds for any order of flags and for `grid[x][y]`.
    """
    height, width = len(layers[0]), len(layers[0][0])
    if any(len(row) != width for row in layers[0]):
        return None

    def iter_shared_wall_matches(order: tuple[Rows, ...]) -> Iterator[bool]:
        up, right, down, left = order
        for row, column in islice(product(range(height), range(width)), SIDE_SAMPLE_CELLS):
            if column + 1 < width:
                yield bool(right[row][column]) == bool(left[row][column + 1])
            if row + 1 < height:
                yield bool(down[row][column]) == bool(up[row + 1][column])

    order = max(permutations(layers), key=lambda order: sum(iter_shared_wall_matches(order)))
    agreements = list(iter_shared_wall_matches(order))
    if sum(agreements) < MIN_SIDE_AGREEMENT * len(agreements):
        return None
    masks = [
        bytes(
            bool(up) * UP | bool(right) * RIGHT | bool(down) * DOWN | bool(left) * LEFT
            for up, right, down, left in zip(*row_layers, strict=True)
        )
        for row_layers in zip(*order, strict=True)
    ]
    shared_flags = {bool(mask & RIGHT) for row in masks for mask in row[:-1]}
    shared_flags |= {bool(mask & DOWN) for row in masks[:-1] for mask in row}
    if len(shared_flags) < 2:
        return None  # every inner wall is present: the maze is about to be carved
    inverted = [bytes(mask ^ 15 for mask in row) for row in masks]  # a flag may mean "open"
    options = Walls(masks, is_thin=True), Walls(inverted, is_thin=True)
    return min(
        options, key=lambda walls: walls.count_disconnected_visits(visits[:SIDE_SAMPLE_CELLS], 4)
    )


def infer_walls_from_two_arrays(first: Rows, second: Rows, visits: list[Position]) -> Walls | None:
    """Infer the walls of arrays that flag the vertical and the horizontal walls, in either order.

    A flag's index is that of the cell before or after its wall. Of the readings that fit
    `visits`, only one may remain once those with gaps in the outer wall are set aside.
    """
    flags = list(chain(*first, *second))
    if not all(first + second) or set(map(type, flags)) - {bool, int} or set(flags) != {0, 1}:
        return None

    def create_reading(layers: tuple[Rows, ...], shift: int, open_flag: int) -> Walls:
        vertical, horizontal = layers

        def is_wall(cell: Position, neighbor: Position) -> bool:
            layer = vertical if cell[0] == neighbor[0] else horizontal
            row, column = sorted((cell, neighbor))[shift]
            return row >= len(layer) or layer[row][column : column + 1] != [open_flag]

        return create_thin_walls((len(vertical), len(horizontal[0])), is_wall)

    def has_outer_wall(layers: tuple[Rows, ...], shift: int, open_flag: int) -> bool:
        vertical, horizontal = layers
        return open_flag not in (*(row[shift - 1] for row in vertical), *horizontal[shift - 1])

    options = [
        option
        for option in product(permutations((first, second)), (0, 1), (0, 1))
        if not create_reading(*option).count_disconnected_visits(visits[:SIDE_SAMPLE_CELLS], 4)
    ]
    if len(options) > 1:
        options = [option for option in options if has_outer_wall(*option)]
    return create_reading(*options[0]) if len(options) == 1 else None
