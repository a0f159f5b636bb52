"""Water in a MovingAI map is traversable, but not from land."""

import pytest

from tests.support.formats import get_error_message, parse_contents

HEADER = "type octile\nheight 2\nwidth 3\nmap\n"
LAKE = HEADER + "WWW\n.WS\n"


def get_open_tiles(maze):
    return [int(cost > 0) for cost in maze.costs]


@pytest.mark.parametrize("ends", [{"start": (0, 0), "target": (0, 2)}, {"start": (0, 0)}])
def test_water_is_crossed_from_water(ends):
    assert get_open_tiles(parse_contents(LAKE, **ends)) == [1, 1, 1, 0, 1, 0]


@pytest.mark.parametrize("ends", [{"start": (1, 0), "target": (1, 2)}, {}])
def test_water_is_not_entered_from_land(ends):
    assert get_open_tiles(parse_contents(LAKE, **ends)) == [0, 0, 0, 1, 0, 1]


def test_a_map_without_land_is_crossed_by_water():
    assert get_open_tiles(parse_contents(HEADER + "WWW\nW@W\n")) == [1, 1, 1, 1, 0, 1]


@pytest.mark.parametrize("start, target", [((0, 0), (1, 0)), ((1, 0), (0, 0))])
def test_ends_on_different_terrain_need_explicit_walls(start, target):
    assert "--wall @OT" in get_error_message(LAKE, start=start, target=target)
    assert get_open_tiles(parse_contents(LAKE, start=start, target=target, wall="@OT")) == [1] * 6
