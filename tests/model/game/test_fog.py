from itertools import pairwise
from random import Random

import pytest

from mazegame.model.editor import create_blank_maze
from mazegame.model.game.fog import Fog
from mazegame.model.game.game import Game
from mazegame.model.game.line_of_sight import find_visible_cells, list_cells_in_radius
from mazegame.model.grid.layers import split_rows
from mazegame.model.grid.marks import REMEMBERED
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT
from tests.support.mazes import generate_random_maze, parse_maze


def format_visibility(fog, width):
    """Return the rows with ? for unseen, - for remembered and * for visible cells."""
    return " ".join(
        "".join("?-*"[level] for level in row) for row in split_rows(fog.visibility, width)
    )


def test_cells_in_line_of_sight_are_visible_and_then_remembered():
    maze = create_blank_maze(4, 3)
    for cell in (1, 5):
        maze.set_side_open(cell, RIGHT, is_open=False)
    fog = Fog(maze)
    fog.update_visibility(0)
    assert format_visibility(fog, 4) == "**?? **?? ***?"
    fog.update_visibility(3)
    assert format_visibility(fog, 4) == "--** --** -***"


def test_open_room_is_visible_diagonally():
    game = Game(parse_maze("P.... .T... .....", fog=True))
    assert format_visibility(game.fog, 5) == "***** ***** *****"


def test_sight_is_symmetric_and_matches_exact_geometry():
    for seed in range(12):
        maze = generate_random_maze(seed)
        floor_cells = [cell for cell, cost in enumerate(maze.costs) if cost]
        visible = {cell: find_visible_cells(maze, cell, 6) for cell in floor_cells}
        for cell in floor_cells:
            in_range = set(list_cells_in_radius(maze, cell, 6)).intersection(floor_cells)
            assert visible[cell] == {
                other for other in in_range if is_line_clear(maze, cell, other)
            }
            assert all(cell in visible[other] for other in visible[cell])


def is_line_clear(maze, cell, other):
    """Sample the line between the two centers, and check each change of cell for a wall."""
    (row, column), (other_row, other_column) = maze.cells_to_positions([cell, other])
    sample_count = 151  # odd, so that no sample is on a border
    cells = [
        round(row + (other_row - row) * index / sample_count) * maze.width
        + round(column + (other_column - column) * index / sample_count)
        for index in range(sample_count + 1)
    ]
    return all(
        any(
            all(start == end or maze.get_open_side_toward(start, end) for start, end in steps)
            for corner in (a - a % maze.width + b % maze.width, b - b % maze.width + a % maze.width)
            for steps in [((a, corner), (corner, b))]
        )
        for a, b in pairwise(cells)
        if a != b
    )


def test_radius_limits_sight_but_a_straight_corridor_has_no_default_limit():
    maze = create_blank_maze(30, 2)
    for radius, expected_count in ((None, 30 + 11), (2, 6)):
        fog = Fog(maze, radius)
        fog.update_visibility(0)
        assert len(fog.visible_cells) == expected_count


@pytest.mark.parametrize(
    ("layout", "expected_steps"),
    [
        ("T#### P.... ####. ####. ####.", 2),  # the glow turns colder
        ("P.... ##### ....T", 1),  # the dead end is in view at once
        ("P.### #.### #.... ##### T....", 3),  # it is in view from the second bend
        ("P...T", 4),  # a dead end with the treasure
    ],
)
def test_run_stops_when_a_dead_end_is_in_view_or_the_glow_is_colder(layout, expected_steps):
    game = Game(parse_maze(layout, fog=True))
    game.try_run_corridor(RIGHT)
    assert game.step_count == expected_steps


def test_glow_follows_passages_and_records_its_trend():
    game = Game(parse_maze("P.... ####. T....", fog=True))
    levels = [game.glow_level]
    for side in [RIGHT] * 4 + [DOWN] * 2 + [LEFT] * 3:
        game.try_move(side)
        levels.append(game.glow_level)
    assert levels == [6, 6, 7, 7, 7, 8, 8, 8, 9, 9] and game.glow_trend > 0
    game.undo()
    game.undo()
    assert game.glow_level == 8 and game.glow_trend < 0


def test_corridor_wall_tiles_are_visible_and_opaque():
    game = Game(parse_maze("P..#. ##.## T....", fog=True))
    assert format_visibility(game.fog, 5) == "****? **?*? ?????"


def test_sight_does_not_wrap_round_the_edge_or_pass_through_a_portal():
    game = Game(parse_maze("#a#P #T#.", portals=["Pa"], fog=True))
    assert format_visibility(game.fog, 4) == "??** ??**"


def test_run_remembers_all_that_it_passed():
    game = Game(parse_maze("P.### #.### #.### #...T", fog=True))
    game.try_run_corridor(RIGHT)
    assert format_visibility(game.fog, 5) == "---?? ---?? *-*** *****"


def test_hint_path_reveals_only_its_cells():
    game = Game(parse_maze("P... ###. .... ...T", fog=True))
    game.show_hint_path([0, 1, 2, 3, 7, 11])
    assert format_visibility(game.fog, 4) == "**** ***- ???- ????"


def test_visible_cells_do_not_depend_on_history():
    for seed in range(40):
        maze = generate_random_maze(seed)
        fog = Fog(maze)
        floor_cells = [cell for cell, cost in enumerate(maze.costs) if cost]
        for player_cell in Random(seed).choices(floor_cells, k=20):
            fresh_fog = Fog(maze)
            remembered = [min(level, REMEMBERED) for level in fog.visibility]
            fresh_fog.update_visibility(player_cell)
            fog.update_visibility(player_cell)
            assert list(fog.visibility) == list(
                map(max, fresh_fog.visibility, remembered, strict=False)
            )
