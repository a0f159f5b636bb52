"""Symmetric line of sight: two cells see each other if no wall cuts the line between their centers.

A line exactly through a corner passes if either way round that corner is open.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP, Cell, Maze

# The side that a step crosses or, through a corner, a horizontal and a vertical one.
type CrossedSides = int


class RayNode:
    """A node of a trie of rays, which lets one wall cut off every ray that shares a prefix."""

    def __init__(self) -> None:
        self.is_endpoint = False
        self.children: dict[CrossedSides, RayNode] = {}


def find_visible_cells(maze: Maze, origin: Cell, radius: int) -> set[Cell]:
    """Return the floor cells in sight of `origin`, up to `radius` cells away."""
    open_sides = maze.open_sides
    offsets = maze.offset_by_side
    visible_cells = set()
    stack = [(origin, _build_ray_trie(radius))]
    while stack:
        cell, node = stack.pop()
        if node.is_endpoint:
            visible_cells.add(cell)
        sides = open_sides[cell]
        for step, child in node.children.items():
            if not sides & step:
                continue
            if step in offsets:
                stack.append((cell + offsets[step], child))
                continue
            horizontal = step & (LEFT | RIGHT)
            vertical = step & (UP | DOWN)
            if (sides & horizontal and open_sides[cell + offsets[horizontal]] & vertical) or (
                sides & vertical and open_sides[cell + offsets[vertical]] & horizontal
            ):
                stack.append((cell + offsets[horizontal] + offsets[vertical], child))
    return visible_cells


def list_cells_in_radius(maze: Maze, origin: Cell, radius: int) -> list[Cell]:
    """Return the cells up to `radius` cells from `origin`, ignoring walls."""
    row, column = maze.cell_to_position(origin)
    return [
        origin + dy * maze.width + dx
        for dy, dx in _list_disc_offsets(radius)
        if 0 <= row + dy < maze.height and 0 <= column + dx < maze.width
    ]


@cache
def _list_disc_offsets(radius: int) -> list[tuple[int, int]]:
    """Return each (dy, dx) whose length rounds to at most `radius`."""
    offsets = product(range(-radius, radius + 1), repeat=2)
    return [(dy, dx) for dy, dx in offsets if dy * dy + dx * dx <= radius * (radius + 1)]


@cache
def _build_ray_trie(radius: int) -> RayNode:
    root = RayNode()
    for dy, dx in _list_disc_offsets(radius):
        node = root
        for step in _iter_ray_steps(dy, dx):
            if step not in node.children:
                node.children[step] = RayNode()
            node = node.children[step]
        node.is_endpoint = True
    return root


def _iter_ray_steps(dy: int, dx: int) -> Iterator[CrossedSides]:
    """Yield the steps of the line from a cell's center to the center at offset `dy`, `dx`."""
    row = column = 0
    while (row, column) != (abs(dy), abs(dx)):
        # Negative if the line reaches the next column before the next row.
        order = (2 * column + 1) * abs(dy) - (2 * row + 1) * abs(dx)
        step = 0
        if order <= 0:
            step |= RIGHT if dx > 0 else LEFT
            column += 1
        if order >= 0:
            step |= DOWN if dy > 0 else UP
            row += 1
        yield step
