from random import Random

from mazegame.model.grid import marks
from mazegame.model.grid.marks import PathOverlay, compute_direction_mask, pack_mark
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.rendering.raster import RasterRegion
from mazegame.rendering.scene import Scene
from tests.support.mazes import parse_maze


def test_pop_restores_masks_of_self_crossing_path():
    maze = parse_maze("P... .#.. .... ...T")
    random = Random(1)
    overlay = PathOverlay(maze)
    history = []
    for _ in range(2000):
        if history and random.random() < 0.48:
            overlay.pop()
            assert overlay.direction_masks == history.pop()
        else:
            history.append(bytes(overlay.direction_masks))
            overlay.append(random.randrange(16), random.choice([None, None, random.randrange(16)]))


def test_overlay_fills_jumps_but_not_portals_or_waits():
    maze = parse_maze("P..1 .... ...2 ...T", portals=["12"])
    overlay = PathOverlay(maze, marks.PATH, [0, 3, 3, 11])
    assert overlay.direction_masks == bytes([RIGHT, LEFT | RIGHT, LEFT | RIGHT, LEFT]) + bytes(12)
    directions = [
        compute_direction_mask(maze, *endpoints)
        for endpoints in ((3, 0), (0, 15), (6, 9), (11, 3), (0, 6))
    ]
    assert directions == [LEFT, DOWN | RIGHT, DOWN | LEFT, 0, 0]


def test_path_marks_produce_same_line_layers_as_overlay():
    maze = parse_maze("P. .T")
    path_marks = bytes(
        [pack_mark(marks.PATH), pack_mark(marks.PATH, LEFT), 0, pack_mark(marks.PATH, UP)]
    )
    scenes = Scene(maze, path_marks), Scene(maze, lines=(PathOverlay(maze, marks.PATH, [0, 1, 3]),))
    by_marks, by_line = (RasterRegion(scene, range(2), range(2)).line_layers for scene in scenes)
    assert by_marks == by_line != []
