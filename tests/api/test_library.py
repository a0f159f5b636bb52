"""The public library."""

import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import mazegame
from tests.support.formats import SAMPLES, parametrize_cases

GRAPH = {"a": ["b", "c"], "b": ["d"]}
RING = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
CLASSIC = SAMPLES / "classic-6x6.txt"


def test_import_loads_no_curses_pillow_or_numpy():
    program = (
        "import sys, mazegame; mazegame.find_path(mazegame.generate(3, 3));"
        "print([name for name in ('curses', '_curses', 'PIL', 'numpy') if name in sys.modules])"
    )
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", program], cwd=root, input=b"")
    assert output.strip() == b"[]"


def test_public_names_are_callable():
    assert all(callable(getattr(mazegame, name)) for name in mazegame.__all__)
    assert not hasattr(mazegame, "solve_everything")


def test_seed_determines_the_maze():
    assert mazegame.generate(9, 9, seed=7) == mazegame.generate(9, 9, seed="7")
    assert mazegame.generate(9, 9, seed=7) != mazegame.generate(9, 9, seed=8)


def test_load_prints_nothing_and_accepts_parse_options(capsys):
    maze = mazegame.load(["010", "010", "010"], wall="0", start=(2, 1), target=(0, 1))
    assert mazegame.find_path(maze) == [(2, 1), (1, 1), (0, 1)]
    assert capsys.readouterr() == ("", "")


def test_find_path_in_a_maze_uses_the_given_endpoints():
    maze = mazegame.load(str(CLASSIC))
    assert len(mazegame.find_path(maze, solver="astar")) == 23
    assert mazegame.find_path(maze, (0, 5), (2, 5)) == [(0, 5), (1, 5), (2, 5)]
    assert mazegame.find_path(mazegame.load(SAMPLES / "walled-off.txt")) is None


def test_find_path_in_a_graph_follows_directions_and_costs():
    assert mazegame.find_path(GRAPH, "a", "d") == ["a", "b", "d"]
    assert mazegame.find_path(GRAPH, "d", "a") is None
    roads = {0: {1: 2.5, 2: 1}, 2: {1: 1}}
    assert mazegame.find_path(roads, 0, 1) == [0, 2, 1]
    assert mazegame.find_path(roads, 0, 1, solver="bfs") == [0, 1]


def test_traverse_gives_the_order_of_first_visits():
    assert list(mazegame.traverse(GRAPH, "a", solver="bfs")) == ["a", "b", "c", "d"]
    assert list(mazegame.traverse(GRAPH, "a")) == ["a", "b", "d", "c"]
    cells = list(mazegame.traverse(mazegame.generate(4, 3, seed=1)))
    assert sorted(cells) == [(row, column) for row in range(3) for column in range(4)]


def test_pairs_are_nodes_with_costs():
    roads = {"a": [("b", 5), ("c", 1)], "b": [], "c": [("b", 1)]}
    assert mazegame.find_path(roads, "a", "b") == ["a", "c", "b"]


def test_a_networkx_graph_is_searched_by_its_weights():
    graph = networkx.Graph([("a", "b", {"weight": 5}), ("a", "c"), ("c", "b")])
    result = mazegame.search(graph, "b", "a")
    assert (result.path, result.cost, result.visited) == (["b", "c", "a"], 2, ["b", "c", "a"])
    assert str(result) == "Route: 2 steps, cost 2 (dijkstra visited 3 nodes)"


def test_a_networkx_grid_loads_as_a_maze():
    grid = networkx.grid_2d_graph(2, 3)
    grid.remove_edge((0, 0), (0, 1))
    grid.remove_node((0, 2))
    maze = mazegame.load(grid)
    assert (maze.width, maze.height, maze.start, maze.target) == (3, 2, (0, 0), (1, 2))
    assert all(set(maze.neighbours(node)) == set(grid[node]) for node in grid)


@pytest.mark.parametrize("solver", ["astar", "greedy"])
def test_traverse_with_an_informed_solver_matches_search(solver):
    maze = mazegame.generate(9, 9, seed=3, loops=100)
    visits = list(mazegame.traverse(maze, solver=solver))
    assert visits == mazegame.search(maze, solver=solver).visited
    assert visits != list(mazegame.traverse(maze, solver="bfs"))[: len(visits)]


def test_find_path_wins_the_whole_goal_unless_given_a_target():
    maze = mazegame.load(Path(mazegame.__file__).parent / "levels" / "way-out.json")
    assert mazegame.search(maze).cost == 27
    assert mazegame.find_path(maze, target=maze.target)[-1] == maze.target
    assert mazegame.find_path(maze, maze.start) == mazegame.find_path(maze)


def test_lists_text_and_open_files_give_one_maze(tmp_path):
    maze, path = mazegame.load(RING), tmp_path / "ring.txt"
    path.write_text("0 0 0\n0 1 0\n0 0 0\n")
    with open(path) as text, open(path, "rb") as binary:
        assert mazegame.load(text) == mazegame.load(binary) == maze
    assert mazegame.parse(path.read_text()) == maze
    assert maze.to_grid() == RING
    assert mazegame.find_path(RING, (1, 0), (2, 1)) == [(1, 0), (2, 0), (2, 1)]


def test_load_rejects_maze_text_and_suggests_parse():
    with pytest.raises(mazegame.MazeError, match="to parse"):
        mazegame.load("S.#\n..T")


def test_maze_members_use_positions():
    maze = mazegame.parse("S.#\n..T")
    assert (maze.width, maze.height, maze.start, maze.target) == (3, 2, (0, 0), (1, 2))
    assert maze.neighbours([0, 1]) == maze.neighbors((0, 1)) == [(1, 1), (0, 0)]
    assert maze.cost((0, 1)) == 1


@pytest.mark.parametrize("generator", ["prim", "rooms", "obstacles"])
def test_to_grid_is_the_matrix_that_is_saved(generator, tmp_path):
    maze = mazegame.generate(9, 6, generator=generator, seed=1)
    with pytest.warns(UserWarning, match="drops the markers"):
        maze.save(tmp_path / "maze.csv")
    rows = (tmp_path / "maze.csv").read_text().split()
    assert maze.to_grid() == [list(map(int, row.split(","))) for row in rows]


def test_a_maze_and_a_search_print_save_and_show(tmp_path):
    maze = mazegame.generate(9, 6, seed=1, loops=100)
    assert mazegame.find_path(mazegame.parse(str(maze))) == mazegame.find_path(maze)
    bfs, astar = (mazegame.search(maze, solver=name) for name in ("bfs", "astar"))
    assert str(bfs).endswith(f"(bfs visited {len(bfs.visited)} cells)")
    assert len({maze._repr_svg_(), bfs._repr_svg_(), astar._repr_svg_()}) == 3
    bfs.save(tmp_path / "bfs.svg")
    assert (tmp_path / "bfs.svg").read_text().startswith("<svg")


def test_solver_function_has_its_visits_recorded_and_its_path_validated():
    def solve_along_the_top(maze):
        maze.neighbours(maze.start)
        maze.neighbors((0, 1))
        return [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]

    result = mazegame.search(RING, solver=solve_along_the_top)
    assert (result.cost, result.visited) == (4, [(0, 0), (0, 1)])
    illegal_result = mazegame.search(RING, solver=lambda maze: [(0, 0), (0, 1), (1, 1)])
    assert (illegal_result.path, illegal_result.cost) == (None, None)
    assert str(illegal_result).endswith("Step 2, from 0,1 to 1,1, goes into a wall.")


def test_heuristic_function_receives_positions():
    calls = set()

    def heuristic(cell, target):
        calls.add((cell, target))
        return 0

    result = mazegame.search(RING, heuristic=heuristic)
    assert ((0, 1), (2, 2)) in calls and result.cost == 4
    assert "cheapest" not in str(result)


@parametrize_cases(
    "call",
    {
        "missing": lambda: mazegame.load(SAMPLES / "missing.txt"),
        "folder": lambda: mazegame.load(SAMPLES),
        "null-in-name": lambda: mazegame.load("a\0b"),
        "prose": lambda: mazegame.load(SAMPLES / "bad-prose.txt"),
        "float-as-wall": lambda: mazegame.load(CLASSIC, wall=0.5),
        "load-start": lambda: mazegame.load(CLASSIC, start="0,0"),
        "size": lambda: mazegame.generate(1, 5),
        "generator": lambda: mazegame.generate(5, 5, generator="prym"),
        "percent": lambda: mazegame.generate(5, 5, loops=0.5),
        "solver": lambda: mazegame.find_path(GRAPH, "a", "d", solver="best"),
        "needs-grid": lambda: mazegame.find_path(GRAPH, "a", "d", solver="left-hand"),
        "no-target": lambda: mazegame.find_path(GRAPH, "a"),
        "stranger": lambda: mazegame.find_path(GRAPH, "a", "z"),
        "negative": lambda: mazegame.find_path({"a": {"b": -1}}, "a", "b"),
        "none": lambda: mazegame.load(None),
        "number": lambda: mazegame.find_path(7),
        "no-rows": lambda: mazegame.load([]),
        "flat-list": lambda: mazegame.load([0, 1, 0]),
        "parse-list": lambda: mazegame.parse(["S.T"]),
        "solver-list": lambda: mazegame.find_path(GRAPH, "a", "d", solver=["bfs"]),
        "order": lambda: mazegame.find_path(GRAPH, "a", "d", order=None),
        "unused-weight": lambda: mazegame.find_path(RING, solver="bfs", weight=2),
        "thin-diagonals": lambda: mazegame.find_path(mazegame.generate(3, 3), moves=8),
        "graph-heuristic": lambda: mazegame.find_path(GRAPH, "a", "d", heuristic="octile"),
        "greedy-graph": lambda: mazegame.traverse(GRAPH, "a", solver="greedy"),
        "string-neighbours": lambda: mazegame.find_path({"a": "bc", "b": []}, "a", "b"),
        "wall-neighbours": lambda: mazegame.load(RING).neighbours((1, 1)),
        "save-nameless": lambda: mazegame.load(RING).save(None),
        "save-graph": lambda: mazegame.search(GRAPH, "a", "d").save("graph.csv"),
        "save-no-route": lambda: mazegame.search(RING).save("route.csv"),
        "wrong-route": lambda: mazegame.find_path(RING, solver=lambda maze: [maze.start]),
        "missed-route": lambda: mazegame.find_path(RING, solver=lambda maze: None),
        "greedy-without-heuristic": lambda: mazegame.search(GRAPH, "a", "d", solver="greedy"),
        "float-size": lambda: mazegame.generate(5.0, 5),
        "not-a-grid": lambda: mazegame.load(networkx.path_graph(3)),
        "no-cells": lambda: mazegame.search(RING, solver=lambda maze: 5),
        "in-a-wall": lambda: mazegame.find_path(mazegame.load(CLASSIC), (1, 0)),
        "no-position": lambda: mazegame.find_path(mazegame.load(CLASSIC), 3),
        "fraction": lambda: mazegame.find_path(mazegame.load(CLASSIC), (0, 0), (0, 1.5)),
        "needs-target": lambda: mazegame.traverse(GRAPH, "a", solver="bidirectional"),
    },
)
def test_invalid_input_raises_maze_error(call):
    with pytest.raises(mazegame.MazeError):
        call()


@pytest.mark.parametrize("solver", ["bfs", "bidirectional", "dijkstra", "astar"])
def test_array_node_maps_give_the_same_paths_as_lists(solver, monkeypatch):
    maze = mazegame.generate(20, 20, seed=1, loops=60, mud=30)
    expected = mazegame.find_path(maze, solver=solver)
    monkeypatch.setattr("mazegame.model.search.graph.MAX_LIST_NODE_COUNT", 0)
    assert mazegame.find_path(maze, solver=solver) == expected


@pytest.mark.parametrize(
    ("call", "keyword"),
    [
        (lambda: mazegame.find_path(RING, solver="jump-point"), "moves=8"),
        (lambda: mazegame.parse("S.#\n..T", costs=True), "costs="),
        (lambda: mazegame.parse("#########\n#@.c|.c.#\n#.#...#$#\n#########\n"), "wall="),
    ],
)
def test_advice_names_a_keyword_and_not_a_flag(call, keyword):
    with pytest.raises(mazegame.MazeError, match=keyword) as raised:
        call()
    assert "--" not in str(raised.value)


def test_wall_may_be_a_number_of_the_matrix():
    rows = [[1, 1], [0, 1]]
    assert mazegame.load(rows, wall=0) == mazegame.load(rows, wall="0")
    assert mazegame.load(rows, wall=0).to_grid() == [[0, 0], [1, 0]]


def test_equal_mazes_have_equal_hashes():
    assert len({mazegame.generate(5, 5, seed=seed) for seed in (1, 1, 2)}) == 2


@pytest.mark.parametrize("size", [(10,), ((10, 5),), ("10x5",), (None, 5)], ids=str)
def test_incomplete_size_is_explained(size):
    with pytest.raises(mazegame.MazeError, match="both a width and a height"):
        mazegame.generate(*size)


def test_exception_in_a_solver_that_yields_its_path_propagates():
    def solve(maze):
        yield maze.start
        raise TypeError("from the solver")

    with pytest.raises(TypeError, match="from the solver"):
        mazegame.search(RING, solver=solve)
