"""The cells that the editor shades for the Minotaur."""

from random import Random

import pytest

from mazegame.model.errors import SizeLimitError
from mazegame.model.grid.maze import DOWN, RIGHT, KeyDoorPair, LevelOptions, Maze
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from mazegame.model.search.minotaur_cells import find_delaying_minotaur_cells_job


def create_random_level(seed):
    """Return a 6x5 level and the cells that hold no piece. `seed` also selects the features."""
    random, maze = Random(seed), Maze(6, 5)
    maze.connect_floor_cells()
    cells = random.sample(range(len(maze)), len(maze))
    maze.set_solid(cells.pop(), is_solid=True)
    for cell in range(len(maze)):
        for side in (RIGHT, DOWN):
            if maze.open_sides[cell] & side and random.random() < 0.3:
                maze.set_side_open(cell, side, is_open=False)
    maze.start, maze.targets = cells.pop(), (cells.pop(),)
    if seed & 1:
        maze.exit, maze.level_options = cells.pop(), LevelOptions(escape=True)
    if seed & 2:
        maze.key_door_pairs = (KeyDoorPair(cells.pop(), cells.pop()),)
    if seed & 4:
        maze.portals = {cells.pop(): cells.pop()}
    return maze, cells


def count_fewest_turns(maze, minotaur):
    maze = maze.copy()
    maze.minotaur = minotaur
    path = run_job(find_optimal_path_job(maze))
    return 0 if path is None else len(path) - 1


def test_result_matches_solving_each_cell_separately():
    suitable_count = 0
    for seed in range(32):
        maze, vacant_cells = create_random_level(seed)
        baseline = count_fewest_turns(maze, None)
        turns = {cell: count_fewest_turns(maze, cell) for cell in vacant_cells}
        expected = {cell: count for cell, count in turns.items() if count > baseline}
        maze.minotaur = vacant_cells[0]
        original = maze.copy()
        assert run_job(find_delaying_minotaur_cells_job(maze)) == expected
        assert maze == original
        suitable_count += len(expected)
    assert suitable_count > 20


def test_level_without_a_vacant_cell_has_none():
    maze = Maze(2, 1)
    maze.connect_floor_cells()
    maze.targets = (1,)
    assert run_job(find_delaying_minotaur_cells_job(maze)) == {}


def test_progress_never_falls():
    maze = Maze(12, 8)
    maze.connect_floor_cells()
    maze.targets = (95,)
    for cell in range(15, 80, 7):
        maze.set_solid(cell, is_solid=True)
    progress = list(find_delaying_minotaur_cells_job(maze))
    assert progress == sorted(progress)
    assert 0 < progress[0] <= progress[-1] <= 1


def test_large_level_is_refused_on_the_call():
    with pytest.raises(SizeLimitError, match="1,000,000 states"):
        find_delaying_minotaur_cells_job(Maze(40, 25))
