import tracemalloc
from collections import Counter
from functools import cache

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import MazeBuilder
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, SIDES, SOLID, UP
from tests.support.mazes import build_digraph, generate_maze, limit_examples

PERFECT_GENERATORS = [name for name in GENERATORS if name not in ("rooms", "obstacles")]
LENGTHS = st.integers(2, 14)
SEEDS = st.integers(0, 2**40 - 1)
PERCENTS = st.integers(0, 100)
SAMPLE_SIDE_LENGTH = 40


@cache
def generate_sample_maze(name):
    return generate_maze(SAMPLE_SIDE_LENGTH, SAMPLE_SIDE_LENGTH, 1, name)


def compute_cell_fraction(name, *side_masks):
    return sum(map(generate_sample_maze(name).open_sides.count, side_masks)) / SAMPLE_SIDE_LENGTH**2


@pytest.mark.parametrize("name", PERFECT_GENERATORS)
@limit_examples(20)
@given(LENGTHS, LENGTHS, SEEDS)
def test_perfect_maze_is_a_spanning_tree_of_the_grid(name, width, height, seed):
    maze = generate_maze(width, height, seed, name)
    graph = build_digraph(maze)
    assert len(graph) == width * height
    assert all(
        graph.has_edge(neighbor, cell) and maze.compute_manhattan_distance(cell, neighbor) == 1
        for cell, neighbor in graph.edges
    )
    assert networkx.is_tree(graph.to_undirected())


@pytest.mark.parametrize("name", GENERATORS)
@limit_examples(20)
@given(LENGTHS, LENGTHS, SEEDS, PERCENTS, PERCENTS)
def test_floor_is_connected_and_contains_the_endpoints(name, width, height, seed, loops, mud):
    maze = generate_maze(width, height, seed, name, loops=loops, mud=mud)
    graph = build_digraph(maze)
    assert networkx.is_strongly_connected(graph)
    assert all(maze.costs[cell] != SOLID for cell in graph)
    assert (maze.start, maze.exit) == (0, width * height - 1)
    assert len(maze.endpoint_letters) == 3 and all(cell in graph for cell in maze.endpoint_letters)


@pytest.mark.parametrize(
    ("name", "is_uniform"), [("wilson", True), ("aldous-broder", True), ("prim", False)]
)
def test_only_uniform_generators_give_all_192_3x3_mazes_equally_often(name, is_uniform):
    counts = Counter(bytes(generate_maze(3, 3, seed, name).open_sides) for seed in range(192 * 12))
    chi_squared = sum((count - 12) ** 2 / 12 for count in counts.values())
    # With 191 degrees of freedom, the critical value for p = 0.001 is 257.
    assert (len(counts) == 192 and chi_squared < 257) == is_uniform


@pytest.mark.parametrize(
    ("name", "percent"),
    [
        ("backtracker", 10),
        ("hunt-and-kill", 9.5),
        ("growing-tree", 21.3),
        ("binary-tree", 25),
        ("division", 27),
        ("sidewinder", 27.5),
        ("eller", 29),
        ("wilson", 29.4),
        ("aldous-broder", 29.4),
        ("kruskal", 30.6),
        ("prim", 35.5),
    ],
)
def test_generator_has_its_characteristic_dead_end_percentage(name, percent):
    assert 100 * compute_cell_fraction(name, *SIDES) == pytest.approx(percent, abs=2)


@pytest.mark.parametrize("name", ["backtracker", "prim", "kruskal", "wilson", "aldous-broder"])
def test_generator_has_no_directional_bias(name):
    assert compute_cell_fraction(name, LEFT | RIGHT) == pytest.approx(
        compute_cell_fraction(name, UP | DOWN), abs=0.04
    )


def test_every_binary_tree_cell_opens_either_up_or_left():
    assert {
        open_sides & (UP | LEFT)
        for open_sides in generate_sample_maze("binary-tree").open_sides[1:]
    } == {UP, LEFT}


def test_sidewinder_has_an_open_top_row_and_never_needs_a_step_down_to_reach_it():
    graph = build_digraph(generate_sample_maze("sidewinder"))
    assert networkx.is_path(graph, range(SAMPLE_SIDE_LENGTH))
    assert all(
        neighbor - cell != -SAMPLE_SIDE_LENGTH for cell, neighbor in networkx.bfs_edges(graph, 0)
    )


def test_division_has_a_full_length_wall_with_one_gap():
    open_sides = generate_sample_maze("division").open_sides
    rows = [
        sum(
            bool(cell_sides & DOWN)
            for cell_sides in open_sides[row * SAMPLE_SIDE_LENGTH :][:SAMPLE_SIDE_LENGTH]
        )
        for row in range(SAMPLE_SIDE_LENGTH - 1)
    ]
    columns = [
        sum(bool(cell_sides & RIGHT) for cell_sides in open_sides[column::SAMPLE_SIDE_LENGTH])
        for column in range(SAMPLE_SIDE_LENGTH - 1)
    ]
    assert 1 in rows + columns


def test_rooms_has_open_floor_and_corridors():
    squares = list(
        networkx.simple_cycles(build_digraph(generate_sample_maze("rooms")).to_undirected(), 4)
    )
    assert 0.2 < len({cell for square in squares for cell in square}) / SAMPLE_SIDE_LENGTH**2 < 0.6
    assert compute_cell_fraction("rooms", LEFT | RIGHT, UP | DOWN) > 0.15


def test_obstacles_has_solid_tiles_and_no_other_walls():
    maze = generate_sample_maze("obstacles")
    open_field = maze.copy()
    open_field.connect_floor_cells()
    assert maze.is_tiled and maze == open_field
    assert 0.2 < maze.costs.count(SOLID) / len(maze) < 0.3


def test_growing_tree_dead_end_fraction_is_independent_of_size():
    large_open_sides = generate_maze(150, 150, 1, "growing-tree").open_sides
    dead_ends = sum(map(large_open_sides.count, SIDES)) / len(large_open_sides)
    assert dead_ends == pytest.approx(compute_cell_fraction("growing-tree", *SIDES), abs=0.01)


def test_kruskal_yields_its_first_step_before_allocating_its_tables():
    builder = MazeBuilder(MazeSpec(1000, 1000, 0, "kruskal"))
    tracemalloc.start()
    next(builder.steps)
    allocated_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert allocated_bytes < 2 * len(builder.maze)  # the tables take 12 bytes a cell
