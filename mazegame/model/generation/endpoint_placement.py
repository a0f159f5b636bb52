"""Placement of the start, the target and the exit in a generated maze."""

from itertools import chain
from math import floor

from mazegame.model.errors import MazeError
from mazegame.model.generation.generator import RandomFunction
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.gaps import list_outer_wall_gaps
from mazegame.model.grid.maze import NO_CELL, SOLID, Cell, Maze, build_offsets_by_side_mask

MIN_BACKTRACK_STEPS = 20
# A search this long is worth watching even with fewer backtracking steps.
MAX_EXPLORED_CELLS = 20_000
MAX_TARGET_SAMPLES = 200
# A shape runs from top to bottom, unless its width exceeds its height by this factor.
MIN_HORIZONTAL_ASPECT_RATIO = 1.3
FAR_END_FRACTION = 0.25  # of a shape's length, within which the target lies


def place_endpoints(maze: Maze, spec: MazeSpec, random: RandomFunction) -> None:
    """Set the default endpoints of `maze`, then override those that `spec` gives."""
    if spec.shape is None:
        maze.start = 0
        maze.exit = len(maze) - 1
        maze.targets = (_choose_distant_target(maze, random),)
    else:
        _place_endpoints_at_shape_ends(maze, random)
    if spec.gaps and maze.exit is not None:
        maze.targets = (maze.exit,)
    maze.set_start_and_target(spec.start, spec.target)
    if spec.gaps:
        maze.exit = maze.start if spec.escape else None


def validate_gaps_are_in_outer_wall(maze: Maze) -> None:
    """Raise MazeError if `maze` has gaps, and its start or target is not on the outer wall."""
    gap_cells = {gap.cell for gap in list_outer_wall_gaps(maze)}
    for cell in (maze.start, *maze.targets):
        if maze.has_gaps and cell not in gap_cells:
            raise MazeError(f"a gap must be in the outer wall, and {maze.format_cell(cell)} is not")


def _place_endpoints_at_shape_ends(maze: Maze, random: RandomFunction) -> None:
    """Put the start and the exit on the outline at opposite ends, and the target near the exit."""
    all_cells = range(len(maze))

    def get_nonempty_lines(slices: list[slice]) -> list[range]:
        return [all_cells[line] for line in slices if maze.costs[line].strip(bytes([SOLID]))]

    def get_floor_cells(line: range) -> list[Cell]:
        return [cell for cell in line if maze.costs[cell] != SOLID]

    width = maze.width
    rows = get_nonempty_lines([slice(cell, cell + width) for cell in all_cells[::width]])
    columns = get_nonempty_lines([slice(cell, None, width) for cell in range(width)])
    lines = columns if len(columns) > MIN_HORIZONTAL_ASPECT_RATIO * len(rows) else rows
    maze.start = get_floor_cells(lines[0])[0]
    maze.exit = get_floor_cells(lines[-1])[-1]
    if lines is rows:
        maze.start = _find_floor_run_center(maze, maze.start, 1)
        maze.exit = _find_floor_run_center(maze, maze.exit, -1)
    far_lines = lines[-max(2, floor(len(lines) * FAR_END_FRACTION)) :]
    target = maze.exit
    while target == maze.exit:
        cells = get_floor_cells(far_lines[floor(random() * len(far_lines))])
        target = cells[floor(random() * len(cells))]
    maze.targets = (target,)


def _find_floor_run_center(maze: Maze, end_cell: Cell, step: int) -> Cell:
    """Return the middle of the row's run of floor that extends from `end_cell` by `step`."""
    row, column = maze.cell_to_position(end_cell)
    costs = maze.costs[row * maze.width : (row + 1) * maze.width][column::step]
    return end_cell + step * ((len(costs.partition(bytes([SOLID]))[0]) - 1) // 2)


def _choose_distant_target(maze: Maze, random: RandomFunction) -> Cell:
    """Return a cell in the far half, preferably one that takes much backtracking to reach."""
    backtrack_counts = _count_dfs_backtracks_before_cells(maze)
    exit_cell = len(maze) - 1
    samples = (floor(random() * exit_cell) for _ in range(MAX_TARGET_SAMPLES))
    get_distance = maze.compute_manhattan_distance
    best_cell = NO_CELL
    # The exit has an open neighbor, which is in the far half, so some cell always qualifies.
    for cell in chain(samples, (exit_cell - 1, exit_cell - maze.width)):
        if maze.costs[cell] != SOLID and get_distance(0, cell) >= get_distance(cell, exit_cell):
            if cell not in backtrack_counts:
                return cell
            if backtrack_counts[cell] > backtrack_counts.get(best_cell, -1):
                best_cell = cell
    return best_cell


def _count_dfs_backtracks_before_cells(maze: Maze) -> dict[Cell, int]:
    """Return the backtracking steps before each cell, for the start of a depth-first search.

    No solver is used: its order may change in a later release, and a share code's maze may not.
    """
    offsets = build_offsets_by_side_mask(maze.width)
    open_sides = maze.open_sides
    backtrack_count = 0
    backtrack_counts = {maze.start: 0}
    stack = [maze.start]
    while stack and backtrack_count < MIN_BACKTRACK_STEPS:
        cell = stack[-1]
        for offset in offsets[open_sides[cell]]:
            if cell + offset not in backtrack_counts:
                backtrack_counts[cell + offset] = backtrack_count
                stack.append(cell + offset)
                break
        else:
            stack.pop()
            backtrack_count += 1
        if len(backtrack_counts) == MAX_EXPLORED_CELLS:
            break
    return backtrack_counts
