import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import MazeBuilder
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import MUD, SIDES, SOLID, LevelOptions
from tests.support.mazes import build_digraph, generate_maze, run_solver


def count_dead_ends(maze):
    return sum(map(maze.open_sides.count, SIDES))


@pytest.mark.parametrize("name", ["backtracker", "prim", "binary-tree", "rooms"])
@pytest.mark.parametrize("percent", [1, 10, 50, 90, 100])
def test_loops_open_their_percentage_of_dead_ends_and_close_nothing(name, percent):
    for seed in range(3):
        plain, looped = (generate_maze(20, 20, seed, name, loops=loops) for loops in (0, percent))
        opened_count = count_dead_ends(plain) - count_dead_ends(looped)
        # The count is rounded up, and the last opening may join two dead ends.
        assert 0 <= opened_count - count_dead_ends(plain) * percent / 100 < 2
        assert build_digraph(plain).edges < build_digraph(looped).edges


@pytest.mark.parametrize("name", ["backtracker", "obstacles"])
@pytest.mark.parametrize("percent", [0, 1, 30, 100])
def test_mud_covers_its_percentage_of_the_floor_and_moves_no_wall(name, percent):
    plain, muddy = (generate_maze(20, 20, 1, name, mud=mud) for mud in (0, percent))
    floor_count = len(plain) - plain.costs.count(SOLID)
    assert muddy.costs.count(MUD) == pytest.approx(floor_count * percent / 100, abs=0.5)
    assert muddy.open_sides == plain.open_sides


def test_mud_forms_patches():
    maze = generate_maze(40, 40, mud=10)
    mud = {cell for cell, cost in enumerate(maze.costs) if cost == MUD}
    isolated_cells = [
        cell for cell in mud if mud.isdisjoint(maze.get_adjacent_cell(cell, side) for side in SIDES)
    ]
    assert len(isolated_cells) < len(mud) / 20


@pytest.mark.parametrize("size", [(2, 2), (2, 9), (9, 2), (3, 3), (12, 8), (30, 4)])
@pytest.mark.parametrize("name", ["backtracker", "obstacles"])
def test_target_is_in_the_far_half_and_is_not_the_start_or_exit(size, name):
    for seed in range(25):
        maze = generate_maze(*size, seed, name)
        (target,) = maze.targets
        assert target not in (maze.start, maze.exit)
        assert maze.compute_manhattan_distance(
            maze.start, target
        ) >= maze.compute_manhattan_distance(target, maze.exit)


def test_search_backtracks_in_over_95_percent_of_default_mazes():
    mazes = [generate_maze(12, 8, seed) for seed in range(300)]
    results = [run_solver("backtracking", maze) for maze in mazes]
    assert sum(result.visited_count > len(result.path) for result in results) > 0.95 * 300
    assert len({maze.targets for maze in mazes}) > 40  # of 47 cells


@pytest.mark.parametrize("name", GENERATORS)
def test_level_options_and_endpoints_change_nothing_else(name):
    expected = generate_maze(6, 5, 3, name)
    expected.level_options = LevelOptions(escape=True, fog=True)
    expected.start = 29
    expected.targets = (0,)
    assert (
        generate_maze(6, 5, 3, name, escape=True, fog=True, start=(4, 5), target=(0, 0)) == expected
    )


def test_endpoint_outside_the_maze_is_refused_before_building():
    with pytest.raises(MazeError, match=r"the target 5,0 is outside the maze, which ends at 4,5$"):
        MazeBuilder(MazeSpec(6, 5, 0, target=(5, 0)))
