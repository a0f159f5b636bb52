"""The order of a search's steps, and their explanations."""

from itertools import islice, permutations
from random import Random

import networkx
import pytest

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.model.editor import create_blank_maze
from mazegame.model.errors import MazeError
from mazegame.model.jobs import run_job
from mazegame.model.search import events
from mazegame.model.search.adjacency import AdjacencyGraph
from mazegame.model.search.algorithms import SOLVERS, all_paths
from mazegame.model.search.events import EXPANSION_EVENTS
from mazegame.model.search.execution import (
    SearchRun,
    find_node_path,
    solve_job,
    solve_with_visits_job,
)
from mazegame.model.search.graph import Graph
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import SearchOptions, create_search_options
from mazegame.model.search.problem import SearchProblem, create_maze_problem
from mazegame.model.search.solver import TraceLevel
from mazegame.view.panel import MIN_PANEL_WIDTH
from tests.support.mazes import (
    build_digraph,
    collect_event_cells,
    generate_random_field,
    generate_random_maze,
    parse_maze,
    record_steps,
    run_solver,
)

CROSS = parse_maze("#.# .P. #.#")
NEIGHBOR_BY_DIRECTION = {"r": 5, "d": 7, "l": 3, "u": 1}


def iter_maze_paths(maze):
    return all_paths.iter_all_paths(*create_maze_problem(maze))


@pytest.mark.parametrize("name", ["backtracking", "bfs", "dijkstra", "astar", "greedy", "tremaux"])
def test_neighbors_are_expanded_in_given_order(name):
    for order in map("".join, permutations("rdlu")):
        assert collect_event_cells(name, CROSS, EXPANSION_EVENTS, order) == [
            4,
            *map(NEIGHBOR_BY_DIRECTION.get, order),
        ]


def test_default_order_is_right_down_left_up_then_portal():
    maze = parse_maze("a.# .P. #.#", portals=["Pa"])
    assert GridGraph(maze).get_neighbors(4) == [5, 7, 3, 1, 0]


@pytest.mark.parametrize("order", ["", "rdl", "rrdl", "rdlx", "rdlur"])
def test_order_must_be_permutation_of_directions(order):
    with pytest.raises(MazeError, match="each of r, d, l and u once"):
        create_search_options(order)


@pytest.mark.parametrize(
    ("name", "visits"),
    [("backtracking", "abdeghicf"), ("bfs", "abcdefghi"), ("dfs", "acfbeihgd")],
)
def test_textbook_tree_is_visited_in_expected_order(name, visits):
    tree = AdjacencyGraph({"a": [*"bc"], "b": [*"de"], "c": ["f"], "e": [*"ghi"]})
    steps = SearchRun(SOLVERS[name], SearchProblem(tree, "a", ())).steps
    assert "".join(step[1] for step in steps if step[0] in EXPANSION_EVENTS) == visits


def test_dfs_differs_from_backtracking_in_every_order():
    maze = parse_maze("P.. ... ...")
    visits = collect_event_cells("dfs", maze, EXPANSION_EVENTS)
    assert visits == [0, 3, 6, 7, 8, 5, 2, 4, 1]
    orders = map("".join, permutations("rdlu"))
    assert visits not in [
        collect_event_cells("backtracking", maze, EXPANSION_EVENTS, order) for order in orders
    ]


@pytest.mark.parametrize(
    "solver",
    [solver for solver in SOLVERS.values() if solver.accepts_trace_level or solver.fast_search],
    ids=lambda solver: solver.name,
)
def test_trace_level_does_not_change_outcome(solver):
    for problem in map(
        create_maze_problem,
        [
            *map(generate_random_maze, range(30)),
            create_blank_maze(16, 16),
            create_blank_maze(43, 3),
        ],
    ):
        traced_run = SearchRun(solver, problem)
        expanded = [step[1] for step in traced_run.steps if step[0] in EXPANSION_EVENTS]
        outcome, cells = run_job(solve_with_visits_job(solver, problem))
        assert (cells, outcome.visited_count) == (expanded, len(expanded))
        assert run_job(solve_job(solver, problem)) == outcome
        assert find_node_path(solver, problem) == outcome.path == traced_run.path


def create_random_graph_problem(seed):
    """Return a problem with a hub, whose queue outgrows the smallest batches."""
    random = Random(seed)
    adjacency = {str(node): list(map(str, random.sample(range(300), 2))) for node in range(300)}
    adjacency["7"] += map(str, range(300, 4300))
    targets = set(map(str, random.sample(range(400), seed % 3)))
    return SearchProblem(AdjacencyGraph(adjacency), "0", targets)


@pytest.mark.parametrize("seed", range(12))
def test_bfs_in_batches_has_the_expansions_and_path_of_plain_bfs(seed):
    mazes = [
        mazegame.generate(12, 9, seed=seed, **options)
        for options in ({"loops": 50}, {"keys": 2}, {"minotaur": True})
    ]
    problems = [create_maze_problem(unwrap_maze(maze)) for maze in mazes]
    for problem in (*problems, create_random_graph_problem(seed)):
        plain_run = SearchRun(SOLVERS["bfs"], problem)
        fast_run = SearchRun(SOLVERS["bfs"], problem, TraceLevel.EXPANSIONS)
        expansions = [step for step in plain_run.steps if step[0] == events.EXPAND]
        assert list(fast_run.steps) == expansions
        assert fast_run.path == plain_run.path == find_node_path(SOLVERS["bfs"], problem)
        assert run_job(solve_job(SOLVERS["bfs"], problem)).visited_count == len(expansions)


@pytest.mark.parametrize("seed", range(12))
def test_bucket_queue_has_the_expansions_and_path_of_plain_dijkstra(seed):
    random = Random(seed)
    adjacency = {
        node: {other: random.choice([0, 0.5, 1, 2, 7]) for other in random.sample(range(80), 4)}
        for node in range(80)
    }
    problems = [
        create_maze_problem(unwrap_maze(mazegame.generate(12, 9, seed=seed, mud=30, **options)))
        for options in ({"loops": 50}, {"keys": 2}, {"minotaur": True})
    ]
    for problem in (*problems, SearchProblem(AdjacencyGraph(adjacency), 0, {79})):
        plain_run = SearchRun(SOLVERS["dijkstra"], problem)
        fast_run = SearchRun(SOLVERS["dijkstra"], problem, TraceLevel.EXPANSIONS)
        assert list(fast_run.steps) == [step for step in plain_run.steps if step[0] == events.CLOSE]
        assert fast_run.path == plain_run.path


def test_bfs_marks_on_enqueue_and_tests_target_on_dequeue():
    maze = parse_maze("P.. .T.")
    assert collect_event_cells("bfs", maze, [events.ENQUEUE]) == [0, 1, 3, 2, 4, 5]
    assert collect_event_cells("bfs", maze, EXPANSION_EVENTS) == [0, 1, 3, 2, 4]
    assert run_solver("bfs", maze).visited_count == 5


def test_heap_ties_go_to_lower_h_then_first_pushed():
    maze = create_blank_maze(3, 3)  # every cell has f = 4
    assert collect_event_cells("astar", maze, EXPANSION_EVENTS) == [0, 1, 2, 5, 8]
    assert collect_event_cells("astar", maze, EXPANSION_EVENTS, "drul") == [0, 3, 6, 7, 8]
    assert collect_event_cells("dijkstra", maze, EXPANSION_EVENTS) == collect_event_cells(
        "bfs", maze, EXPANSION_EVENTS
    )


def test_wall_followers_take_opposite_walls():
    maze = parse_maze("P.. .#. ..T")
    assert run_solver("left-hand", maze).path == [0, 1, 2, 5, 8]
    assert run_solver("right-hand", maze).path == [0, 3, 6, 7, 8]


def test_dstar_lite_enters_undiscovered_dead_end():
    maze = parse_maze("P..#T .###. .....")
    assert collect_event_cells("dstar-lite", maze, [events.WALK])[:5] == [0, 1, 2, 1, 0]
    assert run_solver("dstar-lite", maze).path == run_solver("bfs", maze).path


@pytest.mark.parametrize(
    "solver", [*SOLVERS.values(), all_paths.ALL_PATHS], ids=lambda solver: solver.name
)
def test_events_and_explanations_match_one_to_one(solver):
    explanations = [pair for _, line in solver.pseudocode for pair in line.items()]
    seen = set()
    for seed in range(60):
        if solver.needs_uniform_grid:
            problem = create_maze_problem(
                generate_random_field(Random(seed), 8), SearchOptions(moves=8)
            )
        else:
            problem = create_maze_problem(generate_random_maze(seed))
        steps = SearchRun(solver, problem).steps
        seen.update(step[0] for step in islice(steps, 2000))
    assert sorted(seen) == sorted(event for event, _ in explanations)
    assert seen <= set(events.EVENT_NAMES)
    fields = dict.fromkeys(
        ("cell", "source", "direction", "number", "g", "h", "weighted_h", "f"), 1
    )
    assert all(explanation.format(**fields).endswith(".") for _, explanation in explanations)


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_pseudocode_fits_the_narrowest_panel(solver):
    assert max(len(line) for line, _ in solver.pseudocode) <= MIN_PANEL_WIDTH - 2


def test_open_4x4_grid_has_184_simple_paths():
    paths = list(map(tuple, iter_maze_paths(create_blank_maze(4, 4))))
    assert len(paths) == len(set(paths)) == 184


@pytest.mark.parametrize("portals", [False, True])
def test_all_paths_match_networkx(portals):
    mazes = [generate_random_maze(seed, portals=portals) for seed in range(250)]
    for maze in (maze for maze in mazes if len(maze) <= 20):
        graph = build_digraph(maze)
        graph.remove_edges_from(list(graph.out_edges(maze.targets)))
        expected = networkx.all_simple_paths(graph, maze.start, maze.targets)
        found = list(iter_maze_paths(maze))
        assert sorted(found) == sorted(expected)
        assert found == list(
            all_paths.iter_found_paths_from_steps(
                all_paths.search_all_paths(*create_maze_problem(maze))
            )
        )


def test_all_paths_enters_dead_end_region_once():
    maze = parse_maze("TP........ " + "##........ " * 7)
    steps = record_steps(all_paths.ALL_PATHS, maze)
    assert sum(step[0] == events.PUSH for step in steps) == 2 + 8 * 8
    assert list(iter_maze_paths(maze)) == [[1, 0]]


def test_backtracking_reads_each_edge_of_a_hub_once():
    read_leaves = []

    class StarGraph(Graph):
        def get_neighbors(self, node):
            for leaf in range(1, 100) if node == 0 else ():
                read_leaves.append(leaf)
                yield leaf

    problem = SearchProblem(StarGraph(None), 0, [99])
    assert find_node_path(SOLVERS["backtracking"], problem) == [0, 99]
    assert read_leaves == list(range(1, 100))
