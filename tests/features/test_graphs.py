"""Graph files: reading, solving, drawing and exporting."""

import json
import re
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image

import mazegame
from mazegame.formats.graphs.reader import parse_graph_text
from mazegame.formats.readers import parse_maze_text
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job
from mazegame.model.layout.diagram import create_diagram_job
from mazegame.model.layout.placement import assign_nodes_to_grid_slots_job
from mazegame.model.layout.routing import iter_inner_points_with_side_masks
from mazegame.model.playback.graph_playback import GraphPlayback
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.graph_analysis import (
    analyze_graph_heuristic,
    find_graph_incompatibility,
)
from mazegame.model.search.named_graph import GraphInputError
from mazegame.rendering.search_scene import create_graph_scene
from tests.support.cli import run_cli
from tests.support.drivers import InProcessDriver

GRAPHS = Path(__file__).parents[1] / "fixtures" / "graphs"
ROMANIA = GRAPHS / "romania.json"
LETTERS = GRAPHS / "letters.json"
ROMANIA_PATH = ["Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"]
DIJKSTRA_SOURCE = """
import heapq

def solve(graph):
    heap = [(0, [graph.start])]
    closed = set()
    while heap:
        g, path = heapq.heappop(heap)
        if path[-1] == graph.target:
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for node in graph.neighbours(path[-1]):
                heapq.heappush(heap, (g + graph.cost(path[-1], node), [*path, node]))
"""


def read_graph(text):
    with pytest.raises(GraphInputError) as caught:
        parse_maze_text(text)
    return caught.value.graph


def solve_to_json(command, *paths):
    return json.loads(run_cli(f"solve --format json {command}", *paths).stdout)


@pytest.mark.parametrize(
    "text",
    [
        "A B 1.5\nB C 2\n",
        "from,to,cost\r\nA,B,1.5\r\n,,\r\nB,C,2\r\n",
        "A,,B,1.5\nB,,C,2\n",
        "to,from,cost\nB,A,1.5\nC,B,2\n",
        "Distance (km);Source;Target\n1,5;A;B\n2;B;C\n",
        "id,from,to,cost,notes\n1,A,B,1.5,toll road\n2,B,C,2,\n",
        ",source,target,weight\n0,A,B,1.5\n1,B,C,2\n",
        "u v weight\nA B 1.5\nB C 2\n",
        "from,to,fare\nA,B,1.5\nB,C,2\n",
        "| A | B | 1.5 |\n| B | C | 2 |\n",
        "A;B;1,5\nB;C;2\n",
        '# roads\n"A"\t"B"\t1.5\nB\tC\t2',
        "A <-> B 1.5\nB -> C 2\nC -> B 2\n",
        '{"A": {"B": 1.5}, "B": [["A", 1.5], ["C", 2]], "C": {"B": {"weight": 2}}}',
    ],
)
def test_every_spelling_gives_the_same_graph(text):
    graph = read_graph(text)
    assert graph.names == ["A", "B", "C"]
    assert graph.edges == [{1: 1.5}, {0: 1.5, 2: 2}, {1: 2}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A B 1\nB C -2\nC D 1\n", "line 2: the cost is negative"),
        ("A B 1\nB C 2\nC D far\n", "line 3: the cost 'far' is not a number"),
        ("A B 1\nB C\nC D 1\n", "line 2: the edge has no cost"),
        ("Arad Iasi 1\nARAD Cluj 2\n", "line 2: 'ARAD' is 'Arad' elsewhere"),
        ("from,to,cost\nA,B,5 km\nB,C,6 km\n", "line 2: the cost '5 km' is not a number"),
        ("from,cost\nA,5\nB,6\n", "line 1: no 'to' column among the headings 'from, cost'"),
        ("to,cost\nA,5\nB,5\n", "line 1: no 'from' column"),
        ("from,to,cost,oneway\nA,B,5,yes\nB,C,6,no\n", "line 1: unknown column 'oneway'"),
        ("from,to,km,time\nA,B,5,1\nB,C,6,2\n", "line 1: both 'km' and 'time' are a 'cost'"),
        ("from,to,cost\nA,B,5\n,2,6\n", "line 3: expected an edge"),
        ("from,to,cost\nA,B,5\nB,C,\n", "line 3: the edge has no cost"),
        ("A B\nB C\nC\n", "line 3: expected an edge"),
        ('{"graph": {"a": ["b"]},\n"target": "z"}', "line 2: unknown node 'z'"),
        ('{"a": {"b": 1},\n"b": {"c": -1}}', "line 2: the cost from b to c is negative"),
    ],
)
def test_an_error_names_its_line(text, message):
    with pytest.raises(MazeError, match=message):
        parse_maze_text(text)


@pytest.mark.parametrize(
    "text", ["0 1\n1 2\n2 3\n", "0 1 4\n0 2 1\n2 1 2\n1 3 5\n", "0,1,1\n1,2,4\n2,3,2\n"]
)
def test_a_short_numeric_edge_list_is_a_graph(text):
    assert read_graph(text).names == ["0", "1", "2", "3"]


def test_an_edge_list_is_limited_by_bytes_and_not_by_lines(tmp_path):
    path = tmp_path / "chain.txt"
    path.write_text("".join(f"{node} {node + 1}\n" for node in range(9000)))
    assert solve_to_json("--to 9000", path)["cost"] == 9000
    path.write_text("Arad Sibiu 140\n" * 80_000)
    assert "1 MB for an edge list" in run_cli("solve", path).stderr


@pytest.mark.parametrize(
    "text",
    [
        "S 0 1\n1 0 1\n1 T 0\n",
        "2 0 1\n1 0 0\n1 3 0\n",
        "S .\n# T\n",
        "From top to end\nS 0 1\n1 0 1\n1 0 T\n",
        "Lowest cost path\nS 0\n0 E\n",
        "start end\nS 1\n0 0\n0 1\n1 E\n",
        "4 2\nA 1\n0 0\n1 0\n1 B\n",
    ],
)
def test_a_narrow_maze_stays_a_maze(text):
    assert parse_maze_text(text).maze.targets


@pytest.mark.parametrize(
    "text", ["Hello world\nGood morning\n", "Buy milk.\nCall home.\n", "XXXX XX\nXXXXX X\n"]
)
def test_prose_and_walls_are_not_graphs(text):
    assert parse_graph_text(text) is None


def test_a_list_of_obstacles_is_not_a_graph():
    assert parse_graph_text("nrows 9 ncols 9\nobstacles\n1 2\n1 3\n2 3\n4 3\n") is None


@pytest.mark.parametrize(("solver", "order"), [("backtracking", "abdeghicf"), ("bfs", "abcdefghi")])
def test_no_target_gives_the_order(solver, order):
    assert f"Order: {order}" in run_cli(f"solve --solver {solver}", LETTERS).stdout


def test_astar_solves_romania():
    result = solve_to_json("", ROMANIA)
    assert (result["path"], result["cost"]) == (ROMANIA_PATH, 418)
    assert result["order"] == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]
    assert result["admissible"] and result["consistent"]


def test_another_target_drops_the_heuristic():
    result = solve_to_json("--from Bucharest --to Arad", ROMANIA)
    assert (result["solver"], result["path"]) == ("dijkstra", ROMANIA_PATH[::-1])


@pytest.mark.parametrize(
    ("h", "expected"),
    [
        (3, "admissible and consistent"),
        (0, "admissible, but not consistent: h(S) = 4"),
        (4, "not admissible: h(A) = 4, but the cheapest path from it costs 3"),
    ],
)
def test_the_heuristic_is_checked(h, expected):
    adjacency = {"S": {"A": 1}, "A": {"T": 3}}
    document = {"graph": adjacency, "target": "T", "heuristic": {"S": 4, "A": h, "T": 0}}
    assert expected in str(analyze_graph_heuristic(parse_graph_text(json.dumps(document))))


def test_a_users_solver_runs_in_a_child_and_in_the_library(tmp_path):
    solver_path = tmp_path / "mine.py"
    solver_path.write_text(DIJKSTRA_SOURCE)
    assert solve_to_json("--solver", solver_path, ROMANIA)["path"] == ROMANIA_PATH
    namespace = {}
    exec(DIJKSTRA_SOURCE, namespace)
    adjacency = json.loads(ROMANIA.read_text())["graph"]
    assert mazegame.search(adjacency, "Arad", "Bucharest", solver=namespace["solve"]).cost == 418


def test_every_solver_rewinds_to_each_earlier_scene():
    graph = read_graph(ROMANIA.read_text())
    for solver in SOLVERS.values():
        if find_graph_incompatibility(solver, graph):
            continue
        playback = GraphPlayback(graph, solver)
        scenes = []
        while not playback.is_finished:
            scenes.append(create_graph_scene(playback))
            playback.step_forward(1)
        while playback.step_back():
            assert create_graph_scene(playback) == scenes.pop(), solver.name


@pytest.mark.parametrize("seed", range(4))
def test_routes_join_their_own_labels_and_share_only_crossings(seed):
    rng = Random(seed)
    pairs = rng.sample(list(combinations("ABCDEFG", 2)), 9)
    lines = (f"{a} {rng.choice(['', '->'])} {b} {rng.randint(1, 99)}" for a, b in pairs)
    graph = parse_graph_text("\n".join(lines))
    diagram = run_job(create_diagram_job(graph, (3,) * len(graph), 70, 27, {}))
    label_points = {point for label in diagram.labels for point in label.list_points()}
    used_sides = {}
    for link, points, cost_span in diagram.routes:
        assert points[0] in diagram.labels[link.source].list_points()
        assert points[-1] in diagram.labels[link.destination].list_points()
        assert label_points.isdisjoint([*points[1:-1], *cost_span.list_points()])
        for point, sides in iter_inner_points_with_side_masks(points):
            assert not used_sides.get(point, 0) & sides
            used_sides[point] = sides


def test_watch_draws_romania_beside_the_panel():
    driver = InProcessDriver("watch", str(ROMANIA), "--ascii", size=(100, 30))
    driver.wait_for_text_absent("Laying out")
    for name, costs in json.loads(ROMANIA.read_text())["graph"].items():
        assert all(str(text) in driver.text for text in (name, *costs.values()))
    assert "pop the lowest f" in driver.text
    driver.press("enter")
    driver.wait_for_text("cost 418.*admissible and consistent")
    assert driver.text.isascii()


@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
def test_a_long_verdict_covers_no_node(size, tmp_path):
    document = json.loads(ROMANIA.read_text())
    document["heuristic"]["Rimnicu"] = 400
    path = tmp_path / "overestimate.json"
    path.write_text(json.dumps(document))
    for graph_path, verdict in (path, "not admissible"), (ROMANIA.with_suffix(".txt"), "Order"):
        driver = InProcessDriver("watch", str(graph_path), size=size)
        driver.wait_for_text_absent("Laying out")
        driver.press("enter")
        driver.wait_for_text(verdict)
        diagram_text = re.split("Route: |Visited 20 nodes. Order", driver.text)[0]
        assert [name for name in document["graph"] if name not in diagram_text] == []


@pytest.mark.parametrize("command", ["watch", "race", "watch --quiz"])
def test_keys_are_handled_while_the_layout_is_pending(command, tmp_path):
    path = tmp_path / "square.txt"
    path.write_text("A B 11\nB C 12\nC D 13\nD A 14\n")
    driver = InProcessDriver(*command.split(), path)
    for size in (80, 24), (100, 30):
        driver.resize(*size)
        driver.resize(size[0] + 4, size[1])
        assert "Laying out the graph" in driver.text
        driver.press("?")
        driver.wait_for_text("Esc close")
        driver.press("esc")
        driver.wait_for_text_absent("Laying out")
        assert all(cost in driver.text for cost in ("11", "12", "13", "14"))


@pytest.mark.parametrize("seed", range(4))
def test_the_start_is_placed_in_the_left_half(seed):
    graph = parse_graph_text("A B\nB C\nC D\nD B\nD E\n")
    xs = [x for x, _ in run_job(assign_nodes_to_grid_slots_job(graph, 4, 3, seed)).slots]
    assert 2 * xs[graph.start] <= min(xs) + max(xs)


def test_a_large_graph_races_as_search_trees(tmp_path):
    path = tmp_path / "ring.txt"
    path.write_text("".join(f"n{index} n{(index + 1) % 200}\n" for index in range(200)))
    driver = InProcessDriver("race", str(path), "--to", "n190")
    driver.press("d")
    driver.wait_for_text("Visit 3: backtracking n2, bfs n199")
    driver.press("enter")
    driver.wait_for_text("Search tree: 191 of 200 nodes")


def test_lanes_of_a_graph_race_are_added_changed_and_removed():
    driver = InProcessDriver("race", str(ROMANIA), size=(100, 30))
    driver.press(" ", "3", "4", "1")
    # Lane 1 skips the three solvers that are in other lanes.
    driver.wait_for_text(r"(?s)1 Deepening DFS.*2 A\*.*3 Greedy.*4 Bidirectional")
    driver.press("x", "x", "x")
    assert "2 A*" in driver.text and "Greedy" not in driver.text


def test_a_race_abbreviates_names_to_draw_the_graph_in_each_lane():
    driver = InProcessDriver("race", str(ROMANIA), size=(100, 30))
    driver.wait_for_text("★Buc .*★Buc ")
    driver.press("t")
    driver.wait_for_text("▸Arad .*▸Arad ")


def test_a_race_with_no_target_gives_each_order():
    driver = InProcessDriver("race", str(ROMANIA.with_name("letters.json")))
    driver.press("enter")
    driver.wait_for_text("Order 1: abdeghicf +Order 2: abcdefghi")


def test_a_race_differs_where_one_solver_goes_to_the_target(tmp_path):
    path = tmp_path / "detour.txt"
    path.write_text("S B 1\nB T 5\nB A 1\n")
    driver = InProcessDriver("race", str(path), "--from", "S", "--to", "T")
    driver.press("d")
    driver.wait_for_text("Visit 3: bfs T, dijkstra A")


def test_scrolling_stops_at_the_end_of_the_search_tree(tmp_path):
    path = tmp_path / "star.txt"
    path.write_text("".join(f"hub n{index}\n" for index in range(70)))
    driver = InProcessDriver("watch", str(path))
    driver.press("enter", *["down"] * 30)
    assert "n69" in driver.text.split("Visited")[0]
    driver.press("up")
    assert "n69" not in driver.text.split("Visited")[0]


def test_images_keep_labels_as_text(tmp_path):
    name = "<b>&Iași"
    result = mazegame.search({"a": {name: 2}, name: {"c": 0}}, "a", "c")
    assert name in [element.text for element in ElementTree.fromstring(result._repr_svg_())]
    result.save(tmp_path / "search.png")
    result.save(tmp_path / "search.gif")
    with Image.open(tmp_path / "search.gif") as gif, Image.open(tmp_path / "search.png") as png:
        assert gif.n_frames > 5
        assert png.width == 2 * gif.width


def test_a_single_node_named_x_does_not_make_an_edge_list_a_maze():
    assert "a graph of 4 nodes and 3 edges" in run_cli("solve -", stdin="a,b\nb,c\nb,x\n").stderr


def export_chain_caption(names, svg_path):
    """Return the caption lines of the SVG of a search along the chain `names`."""
    chain = {name: [next_name] for name, next_name in pairwise(names)}
    mazegame.search(chain, names[0], names[-1]).save(svg_path)
    texts = ElementTree.parse(svg_path).iterfind(".//{*}text[@font-size='13']")
    return [text.text for text in texts]


def test_image_caption_has_the_whole_path_and_order(tmp_path):
    names = [f"Junction{index}" for index in range(60)]
    caption = " ".join(export_chain_caption(names, tmp_path / "chain.svg"))
    assert f"Path: {' -> '.join(names)}" in caption
    assert f"Order: {', '.join(names)}" in caption


def test_image_caption_of_a_large_graph_is_truncated_with_an_ellipsis(tmp_path):
    lines = export_chain_caption([f"n{index}" for index in range(2000)], tmp_path / "chain.svg")
    assert sum(line.endswith(" ...") for line in lines) == 2
    assert len(lines) < 90


def test_image_caption_of_full_width_names_fits_the_image(tmp_path):
    svg_path = tmp_path / "chain.svg"
    lines = export_chain_caption([f"北京市海淀区中关村{index}" for index in range(9)], svg_path)
    image_width = int(ElementTree.parse(svg_path).getroot().get("width"))
    assert max(13 * len(line) for line in lines if not line.isascii()) <= image_width
