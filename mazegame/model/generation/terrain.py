"""Loops and mud, which are added after a generator has run."""

from math import ceil, floor

from mazegame.model.generation.generator import (
    ADD_MUD,
    ARRAY_ITEMS_PER_STEP,
    CARVE,
    PERMUTATION_COUNT,
    BuildSteps,
    RandomFunction,
    build_neighbor_permutations,
    choose_random_floor_cell,
    create_clear_mark_step,
)
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import (
    FLOOR,
    SIDES,
    SOLID,
    Maze,
    build_offsets_by_side_mask,
    compute_in_bounds_side_masks,
    count_dead_ends,
    iter_dead_ends,
)

MIN_MUD_PATCH_CELLS = 3
MAX_MUD_PATCH_CELLS = 12


def generate_loop_steps(maze: Maze, percent: int, random: RandomFunction) -> BuildSteps:
    """Yield steps that connect `percent` of the dead ends to a second neighbor."""
    if not percent:
        return
    neighbor_sides, permutations = build_neighbor_permutations(maze)
    open_sides = maze.open_sides
    unvisited_count = 0
    for start in range(0, len(maze), ARRAY_ITEMS_PER_STEP):
        if start:  # lets the caller pause in a large maze
            yield create_clear_mark_step(start)
        unvisited_count += count_dead_ends(open_sides[start : start + ARRAY_ITEMS_PER_STEP])
    remaining_count = ceil(unvisited_count * percent / 100)
    for cell in iter_dead_ends(open_sides):
        if open_sides[cell] not in SIDES:  # an earlier dead end was connected to it
            continue
        is_chosen = random() * unvisited_count < remaining_count
        unvisited_count -= 1
        closed_neighbors = []
        if is_chosen:
            offsets = permutations[neighbor_sides[cell]][floor(random() * PERMUTATION_COUNT)]
            closed_neighbors = [
                cell + offset
                for offset in offsets
                if not maze.get_open_side_toward(cell, cell + offset)
                and maze.costs[cell + offset] != SOLID
            ]
        if closed_neighbors:
            # Prefer a neighbor that is no dead end, since connecting two removes both.
            neighbor = min(closed_neighbors, key=lambda neighbor: open_sides[neighbor] in SIDES)
            remaining_count -= 1
            if open_sides[neighbor] in SIDES:
                remaining_count -= 1
                if neighbor > cell:
                    unvisited_count -= 1
            yield CARVE, neighbor, cell, NO_MARK
        else:
            yield create_clear_mark_step(cell)


def generate_mud_steps(maze: Maze, percent: int, random: RandomFunction) -> BuildSteps:
    """Yield steps that cover `percent` of the floor with mud, in patches."""
    if not percent:
        return
    # Solid neighbors are not masked out: share codes depend on the draws that they consume.
    interior_sides = compute_in_bounds_side_masks(maze.width, maze.height)
    offsets = build_offsets_by_side_mask(maze.width)
    costs = maze.costs
    remaining_count = (costs.count(FLOOR) * percent + 50) // 100
    while remaining_count:
        patch = [choose_random_floor_cell(maze, random)]
        size_range = MAX_MUD_PATCH_CELLS - MIN_MUD_PATCH_CELLS + 1
        patch_budget = min(remaining_count, MIN_MUD_PATCH_CELLS + floor(random() * size_range))
        while patch and patch_budget:
            cell = patch.pop(floor(random() * len(patch)))
            if costs[cell] == FLOOR:
                yield ADD_MUD, cell, cell, NO_MARK
                remaining_count -= 1
                patch_budget -= 1
                patch += [cell + offset for offset in offsets[interior_sides[cell]]]
