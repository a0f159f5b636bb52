import networkx
import pytest

from mazegame.model.generation.decisions import measure_shortest_path_job
from mazegame.model.jobs import run_job
from tests.support.mazes import build_digraph, generate_maze, parse_maze


@pytest.mark.parametrize(
    ("tiles", "expected"),
    [
        ("....P.T", (0, 2)),
        (".....P.T", (1, 2)),
        ("P.T.....", (0, 2)),
        ("#####P##### ........... #####T#####", (1, 2)),
        ("P#T", None),
    ],
)
def test_decision_is_a_cell_before_the_target_with_a_branch_over_four_deep(tiles, expected):
    assert run_job(measure_shortest_path_job(parse_maze(tiles))) == expected


@pytest.mark.parametrize("generator", ["backtracker", "prim"])
def test_decisions_of_a_perfect_maze_match_networkx(generator):
    for seed in range(20):
        maze = generate_maze(12, 8, seed, generator, escape=True)
        graph = build_digraph(maze).to_undirected()
        path = networkx.shortest_path(graph, maze.start, maze.targets[0])
        graph.remove_edges_from(networkx.utils.pairwise(path))
        depths = [max(networkx.shortest_path_length(graph, cell).values()) for cell in path[:-1]]
        expected = sum(depth > 4 for depth in depths), len(path) - 1
        assert run_job(measure_shortest_path_job(maze)) == expected
