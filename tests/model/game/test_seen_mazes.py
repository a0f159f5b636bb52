from mazegame.model.generation.shapes import ShapeText
from mazegame.model.generation.spec import MazeSpec, create_puzzle_spec
from mazegame.storage.seen_mazes import format_seen_key_for_spec


def test_unrelated_mazes_with_one_size_and_seed_do_not_count_as_seen():
    shapes = None, "circle", "ring", ShapeText("A"), ShapeText("B")
    specs = [MazeSpec(20, 20, 1, shape=shape) for shape in shapes]
    specs += [MazeSpec(6, 6, 1), create_puzzle_spec(3, 1)]
    assert len(set(map(format_seen_key_for_spec, specs))) == len(specs)


def test_loops_and_fog_do_not_make_a_maze_unseen():
    for spec in (MazeSpec(20, 20, 1), MazeSpec(20, 20, 1, shape="ring")):
        variant = spec._replace(loops=10, fog=True)
        assert format_seen_key_for_spec(variant) == format_seen_key_for_spec(spec)
