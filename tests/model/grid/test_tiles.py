import pytest

from mazegame.formats.writers.figure_layout import iter_color_id_rows
from mazegame.model.editor import create_blank_maze
from mazegame.model.grid.maze import MUD, SOLID
from mazegame.model.grid.tiles import compute_tile_cost_rows, create_tile_maze_without_pieces
from mazegame.rendering import color_ids
from mazegame.rendering.scene import Scene
from tests.support.mazes import generate_random_maze


def test_isolated_corner_is_floor_only_on_request():
    maze = create_blank_maze(2, 2)
    for is_open, expected in ((True, [0, 1, 1, 1, 0]), (False, [0, 1, 0, 1, 0])):
        assert list(compute_tile_cost_rows(maze, open_isolated_corners=is_open)[2]) == expected


def test_tile_maze_keeps_costs_and_endpoints():
    maze = create_blank_maze(2, 2)
    maze.costs[1] = MUD
    tile_maze = create_tile_maze_without_pieces(maze)
    assert (tile_maze.size_label, tile_maze.start, tile_maze.targets) == ("5x5", 6, (18,))
    assert (tile_maze.costs[8], tile_maze.costs[12]) == (MUD, SOLID)


@pytest.mark.parametrize("seed", range(30))
def test_raster_has_walls_on_the_same_tiles(seed):
    maze = generate_random_maze(seed)
    cost_rows = compute_tile_cost_rows(maze, open_isolated_corners=True)
    expected = [[cost == SOLID for cost in row] for row in cost_rows]
    color_rows = iter_color_id_rows(Scene(maze))
    assert [[color_id == color_ids.WALL for color_id in row] for row in color_rows] == expected
