"""Rectangular rooms, connected by corridors."""

from collections.abc import Iterator
from math import floor

from mazegame.model.generation.generator import (
    CARVE,
    PERMUTATION_COUNT,
    SET_MARK,
    BuildSteps,
    MazeGenerator,
    RandomFunction,
    build_neighbor_permutations,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import NO_CELL, Cell, Maze

# Each plot of about this size gets one room, so rooms never overlap.
PLOT_WIDTH = 6
PLOT_HEIGHT = 4
MIN_ROOM_SIDE = 2


def generate_rooms_maze_steps(maze: Maze, random: RandomFunction) -> BuildSteps:
    width = maze.width
    room_by_cell: dict[Cell, list[Cell]] = {}
    for plot_rows in _split_into_even_ranges(maze.height, PLOT_HEIGHT):
        for plot_columns in _split_into_even_ranges(width, PLOT_WIDTH):
            rows = _choose_random_room_span(plot_rows, random)
            columns = _choose_random_room_span(plot_columns, random)
            room = [row * width + column for row in rows for column in columns]
            for cell in room:
                room_by_cell[cell] = room
                if cell % width > columns[0]:
                    yield CARVE, cell, cell - 1, NO_MARK
                if cell // width > rows[0]:
                    yield CARVE, cell, cell - width, NO_MARK
    yield from _carve_corridors(maze, room_by_cell, random)


def _split_into_even_ranges(length: int, plot_length: int) -> Iterator[range]:
    plot_count = max(1, length // plot_length)
    return (
        range(index * length // plot_count, (index + 1) * length // plot_count)
        for index in range(plot_count)
    )


def _choose_random_room_span(plot: range, random: RandomFunction) -> range:
    length = MIN_ROOM_SIDE + floor(random() * (len(plot) - MIN_ROOM_SIDE))
    start_index = floor(random() * (len(plot) - length + 1))
    return plot[start_index : start_index + length]


def _carve_corridors(
    maze: Maze, room_by_cell: dict[Cell, list[Cell]], random: RandomFunction
) -> BuildSteps:
    """Carve by depth-first search, in which entering a room visits all of its cells."""
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    is_visited = bytearray(len(maze))
    stack = []

    def push_cell_or_its_room(cell: Cell) -> None:
        for member in sorted(room_by_cell.get(cell, [cell]), key=lambda _: random()):
            is_visited[member] = True
            stack.append(member)

    push_cell_or_its_room(0)
    while stack:
        cell = stack[-1]
        for offset in permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]:
            if not is_visited[cell + offset]:
                push_cell_or_its_room(cell + offset)
                yield CARVE, cell + offset, cell, NO_MARK
                break
        else:
            yield SET_MARK, stack.pop(), NO_CELL, NO_MARK


ROOMS = MazeGenerator(
    generate_rooms_maze_steps,
    "Clears rooms, then tunnels corridors between them.",
    shape_limitation="lays out rectangular rooms",
)
