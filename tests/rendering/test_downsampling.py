from random import Random

import pytest

from mazegame.model.grid import marks
from mazegame.model.grid.marks import PathOverlay, pack_mark
from mazegame.model.grid.maze import SOLID, Maze
from mazegame.rendering import color_ids, downsampling
from mazegame.rendering.downsampling import SceneDownsampler
from mazegame.rendering.scene import Scene
from tests.support.mazes import generate_maze


def find_pixels(color_id, rows):
    return [
        (y, x) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == color_id
    ]


def test_reused_downsampler_matches_fresh_one():
    maze = generate_maze(23, 17)
    random = Random(1)
    reused = SceneDownsampler()
    scene = Scene(maze, bytearray(len(maze)))
    for _ in range(60):
        scene.marks[random.randrange(60) * 6] = pack_mark(random.choice([0, 0, 2, 4, 6]))
        assert reused.render_pixels(scene, 3) == SceneDownsampler().render_pixels(scene, 3)


def test_any_single_marked_cell_colors_its_block():
    maze = generate_maze(10, 7)
    for cell in range(len(maze)):
        walked = bytearray(len(maze))
        walked[cell] = pack_mark(marks.TRAIL)
        rows = SceneDownsampler().render_pixels(Scene(maze, walked), 4)
        assert find_pixels(color_ids.WALKED, rows) == [(cell // 10 // 4, cell % 10 // 4)]


def test_sampled_bands_become_exact_over_later_frames(monkeypatch):
    maze = Maze(18, 54)
    maze.connect_floor_cells()
    lines = (PathOverlay(maze, marks.PATH, range(46 * 18, 47 * 18)), PathOverlay(maze, marks.PATH))
    for row in range(1, 45, 9):
        lines[0].append(row * 18 + 1, row * 18)
    scene = Scene(maze, lines=lines)
    exact = SceneDownsampler().render_pixels(scene, 9)
    incremental = SceneDownsampler()
    monkeypatch.setattr(downsampling, "MAX_CELLS_PER_FRAME", 2 * 9 * 18)
    assert [incremental.render_pixels(scene, 9) == exact for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("block_size", [2, 3, 4])
def test_thick_walls_are_drawn_and_thin_ones_only_shade(block_size):
    maze = Maze(24, 24, is_tiled=True)
    for cell in range(len(maze)):
        row, column = maze.cell_to_position(cell)
        if row >= 12 or (row % 2 == 0 and column % 2 == 0):
            maze.costs[cell] = SOLID
    rows = SceneDownsampler().render_pixels(Scene(maze), block_size)
    assert set(b"".join(rows[: 12 // block_size])) <= set(color_ids.FIELD)
    assert set(b"".join(rows[12 // block_size :])) == {color_ids.WALL}
