from itertools import groupby
from random import Random

import networkx
import pytest

from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.shapes import SHAPE_NAMES, Bitmap, ShapeText, ShapeTooFineError
from mazegame.model.generation.shapes.font import GLYPHS, Font
from mazegame.model.generation.shapes.mask import build_shape_mask, compute_default_shape_size
from mazegame.model.generation.share_code import decode_share_code, encode_share_code
from mazegame.model.generation.spec import MazeSpec, can_fill_shape, create_spec
from mazegame.model.grid.layers import split_rows
from mazegame.model.grid.maze import MUD
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import find_optimal_path_job
from tests.support.mazes import build_digraph, generate_maze

SHAPE_GENERATORS = list(filter(can_fill_shape, GENERATORS))
SHAPES = [*SHAPE_NAMES, ShapeText("Jo"), ShapeText("4 U")]
THIN_CROSS = Bitmap(
    tuple(bytes(abs(x - y) < 3 or abs(x + y - 199) < 3 for x in range(200)) for y in range(200))
)


def parse_bitmap(text):
    return Bitmap(tuple(bytes(pixel == "#" for pixel in row) for row in text.split()))


def format_mask(shape, width, height):
    rows = split_rows(build_shape_mask(shape, width, height), width)
    return " ".join("".join(".#"[cell] for cell in row) for row in rows)


def is_connected(rows):
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    return networkx.is_connected(graph.subgraph((y, x) for y, x in graph if rows[y][x]))


@pytest.mark.parametrize("generator", SHAPE_GENERATORS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_generator_fills_exactly_the_shape_with_a_spanning_tree(generator, shape):
    for seed, size in enumerate([(19, 10), (24, 23)]):
        margin = int(GENERATORS[generator].is_tiled)
        size = [side + 2 * margin for side in size]
        maze = generate_maze(*size, seed, generator, shape=shape)
        graph = build_digraph(maze).to_undirected()
        mask = build_shape_mask(shape, *size, margin)
        assert len(maze.endpoint_letters) == 3 and all(mask[cell] for cell in graph)
        assert maze.endpoint_letters.keys() <= set(graph) and networkx.is_connected(graph)
        assert maze.is_tiled or (maze.costs == mask and networkx.is_tree(graph))


def test_row_and_rectangle_generators_refuse_a_shape_with_a_reason():
    refused = GENERATORS.keys() - set(SHAPE_GENERATORS)
    assert refused == {"eller", "division", "binary-tree", "sidewinder", "rooms"}
    with pytest.raises(MazeError, match="eller builds whole rows, so it cannot fill a shape: use"):
        create_spec(generator="eller", shape="heart")


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_target_is_at_least_half_the_shape_away_from_the_start(shape):
    for seed in range(10):
        maze = generate_maze(24, 24, seed, shape=shape)
        assert maze.compute_manhattan_distance(maze.start, maze.targets[0]) >= 12


@pytest.mark.parametrize(
    ("generator", "shape"),
    [("backtracker", "star"), ("hunt-and-kill", ShapeText("Jo")), ("obstacles", "ring")],
)
def test_shape_combines_with_loops_mud_keys_and_minotaur(generator, shape):
    maze = generate_maze(22, 15, 1, generator, shape=shape, loops=30, mud=20, keys=1, minotaur=True)
    mask = build_shape_mask(shape, 22, 15, int(maze.is_tiled))
    assert all(
        mask[cell] for cell in (*build_digraph(maze), maze.minotaur, *maze.key_door_pairs[0])
    )
    assert MUD in maze.costs and run_job(find_optimal_path_job(maze))


@pytest.mark.parametrize("name", SHAPE_NAMES)
def test_built_in_shape_is_symmetric_and_keeps_its_proportions(name):
    for height in range(10, 40):
        rows = split_rows(build_shape_mask(name, 99, height), 99)
        left = min(row.find(1) for row in rows)
        right = max(row.rfind(1) for row in rows)
        assert all(row[left : right + 1] == row[left : right + 1][::-1] for row in rows)
        assert left >= 0 and 0.85 < (right - left + 1) / height < 1.25


@pytest.mark.parametrize(
    ("name", "expected_counts"),
    [
        ("circle", [80, 316, 421, 70688]),
        ("ring", [68, 264, 352, 58196]),
        ("diamond", [60, 220, 265, 45300]),
        ("heart", [74, 291, 383, 49616]),
        ("star", [58, 222, 289, 40787]),
    ],
)
def test_built_in_shape_has_pinned_cell_counts(name, expected_counts):
    sizes = (19, 10), (24, 20), (49, 23), (300, 300)
    assert [build_shape_mask(name, *size).count(1) for size in sizes] == expected_counts


@pytest.mark.parametrize("name", SHAPE_NAMES)
def test_built_in_shape_has_no_empty_row_at_its_default_size(name):
    width, height = compute_default_shape_size(name)
    mask = build_shape_mask(name, width, height)
    assert 1 in mask[:width] and 1 in mask[-width:]


def test_built_in_shape_round_trips_through_a_share_code_and_others_have_none():
    for name in SHAPE_NAMES:
        spec = MazeSpec(24, 20, 1, keys=3, shape=name)
        assert decode_share_code(encode_share_code(spec)) == spec
    assert encode_share_code(spec._replace(shape=ShapeText("A"))) == ""


def test_bitmap_is_cropped_scaled_and_centered():
    bitmap = parse_bitmap("..... .#... .##.. .....")
    assert format_mask(bitmap, 6, 4) == ".##... .##... .####. .####."


def test_separate_parts_get_one_shortest_bridge():
    bitmap = parse_bitmap("##...## ###..## ##...##")
    assert format_mask(bitmap, 7, 3) == "##...## ####### ##...##"


def test_random_bitmap_gives_a_perfect_maze_that_covers_it():
    random = Random(1)
    for seed in range(60):
        rows = [bytes([1, *(random.random() < 0.3 for _ in range(9))]) for _ in range(7)]
        rows.append(bytes(9) + b"\1")
        rows.reverse()
        maze = generate_maze(10, 8, seed, "hunt-and-kill", shape=Bitmap(tuple(rows)))
        assert all(cost >= pixel for cost, pixel in zip(maze.costs, b"".join(rows), strict=True))
        assert networkx.is_tree(build_digraph(maze).to_undirected())


@pytest.mark.parametrize("height", [10, 14, 23])
def test_every_glyph_is_connected_and_distinct(height):
    glyphs = {tuple(Font(height).rasterize_lines([character])) for character in GLYPHS}
    assert len(glyphs) == 26 + 10 + 1 and all(map(is_connected, glyphs))


def test_text_takes_a_line_for_each_word_if_that_enlarges_it():
    def count_bands(width, height):
        rows = split_rows(build_shape_mask(ShapeText("HE HE"), width, height), width)
        return sum(is_text for is_text, _ in groupby(row.count(1) > 2 for row in rows))

    assert (count_bands(80, 24), count_bands(30, 40)) == (1, 2)


@pytest.mark.parametrize("shape", [*SHAPE_NAMES, ShapeText("Alexander"), THIN_CROSS])
def test_too_fine_shape_is_refused_with_a_sufficient_size(shape):
    with pytest.raises(ShapeTooFineError, match=r"too fine for 5x4: \d+x\d+ would do") as caught:
        create_spec(size=(5, 4), shape=shape)
    spec = create_spec(size=(caught.value.width, caught.value.height), shape=shape)
    assert run_job(find_optimal_path_job(run_job(build_maze_job(spec))))


def test_default_size_grows_to_fit_a_shape():
    assert create_spec(shape="Star", seed=1)[:2] == (11, 10)
    assert create_spec(shape="heart", seed=1)[:2] == (12, 8)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"shape": parse_bitmap(".. ..")}, "the shape is empty"),
        ({"shape": ShapeText(" ")}, "text is empty"),
        ({"shape": ShapeText("Зоя")}, "has 'З', and the font has only A to Z"),
        ({"shape": ShapeText("A" * 61)}, "61 characters, and the limit is 60"),
        ({"shape": "hart"}, "did you mean heart"),
        ({"shape": "diamond", "size": (7, 7), "keys": 3}, "the shape at 7x7 has 25$"),
    ],
)
def test_invalid_shape_is_refused(values, message):
    with pytest.raises(MazeError, match=message):
        create_spec(**values)


def test_start_outside_the_shape_is_refused():
    with pytest.raises(MazeError, match="the start 0,0 is inside a wall"):
        generate_maze(12, 12, shape="circle", start=(0, 0))
