"""Mutation tests of the standard mazes and graphs, together with the invariant checker."""

import json
from functools import cache
from importlib.resources import files
from itertools import cycle, product
from random import Random

import pytest

from mazegame.cli.commands.check.mazes import load_standard_maze
from mazegame.model.search.invariants import Mistake, select_likely_mistake
from mazegame.user_solver.compatibility import adapt_maze_to_solvers
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.standard_mazes import get_standard_maze_descriptions
from tests.support.mazes import generate_maze
from tests.support.solver_harness import TIE_BREAKS, grade_variant, grade_variant_on_graph
from tests.support.solver_templates import CORRECT_VARIANTS, MUTANTS

# Pairs of a neighbor order and a tie-break.
ORDERINGS = list(zip(("rdlu", "uldr", "udlr", "lrdu", "dlur"), TIE_BREAKS, strict=True))
MAX_SMALL_MAZE_CELLS = 200
PROGRAM = UserSolver("program", "program", is_program=True)
VARIANTS_BY_LABEL = {variant.label: variant for variant in (*CORRECT_VARIANTS, *MUTANTS)}
# With four moves and costs on cells, these behave exactly as the correct algorithm does.
EQUIVALENT_WITH_FOUR_MOVES = {
    *(f"{name}-no-diagonal-moves" for name in ("bfs", "dfs", "dijkstra", "astar")),
    "bfs-parent-overwritten",
    "dijkstra-no-relaxation",
    "dijkstra-parent-not-updated",
    "dijkstra-no-decrease-key",
    "dijkstra-unit-diagonals",
    "astar-unit-diagonals",
    "astar-manhattan-with-diagonals",
}
# With four moves, another mistake gives the same visits and paths, and its advice also applies.
AMBIGUOUS_WITH_FOUR_MOVES = {
    "dijkstra-always-overwrite": Mistake.WRONG_PARENT,
    "dijkstra-costs-ignored": Mistake.QUEUE_FOR_HEAP,
}

parametrize_sets = pytest.mark.parametrize(
    ("moves", "has_costs"), [(4, True), (4, False), (8, True), (8, False)]
)


@cache
def load_standard_mazes(moves, has_costs):
    features = get_standard_maze_descriptions(moves, has_costs=has_costs)
    mazes = [load_standard_maze(name, feature).space for name, feature in features.items()]
    return mazes if has_costs else [adapt_maze_to_solvers([PROGRAM], maze) for maze in mazes]


def load_small_mazes(moves, has_costs):
    mazes = load_standard_mazes(moves, has_costs)
    return [maze for maze in mazes if len(maze) <= MAX_SMALL_MAZE_CELLS]


@cache
def generate_control_mazes(has_costs):
    """Return random mazes, to show that a mutant that passes a set has no effect there."""
    mazes = []
    for seed in range(10):
        maze = generate_maze(8, 6, seed, "obstacles", mud=30 * has_costs)
        floor_cells = [cell for cell, cost in enumerate(maze.costs) if cost]
        maze.start, target = Random(seed).sample(floor_cells, 2)
        maze.targets = (target,)
        mazes.append(maze)
    return mazes


def pair_with_orderings(variants, moves, has_costs):
    """Pair each variant with every ordering for the default set, and with one for another."""
    if (moves, has_costs) == (4, True):
        return product(variants, ORDERINGS)
    return zip(variants, cycle(ORDERINGS), strict=False)


def is_caught_by_like(variant, mazes, moves, ordering):
    return not all(grade_variant(variant, maze, moves, *ordering).is_passed for maze in mazes)


def is_caught_by_expect(variant, mazes, moves, ordering):
    # The harness has a far lower limit on visits than `check`, so reaching it does not count.
    return any(
        grade_variant(variant, maze, moves, *ordering, checks_visits=False).verdict
        not in ("ok", "too slow")
        for maze in mazes
    )


def iter_survivors(is_caught, moves, has_costs):
    """Yield each mutant and ordering that passes the small mazes of a set."""
    mazes = load_small_mazes(moves, has_costs)
    for mutant, ordering in pair_with_orderings(MUTANTS, moves, has_costs):
        if not is_caught(mutant, mazes, moves, ordering):
            yield mutant, ordering


def assert_set_is_as_strong_as_controls(is_caught, moves, has_costs):
    for mutant, ordering in iter_survivors(is_caught, moves, has_costs):
        if is_caught(mutant, generate_control_mazes(has_costs), moves, ordering):
            mazes = load_standard_mazes(moves, has_costs)
            assert is_caught(mutant, mazes, moves, ordering), (mutant.label, ordering)


@parametrize_sets
def test_sets_are_short_and_have_no_square_maze(moves, has_costs):
    mazes = load_standard_mazes(moves, has_costs)
    assert len(mazes) <= 9
    assert all(maze.width != maze.height for maze in mazes)
    assert any(maze.has_mud for maze in mazes) == has_costs


@parametrize_sets
def test_correct_variants_pass(moves, has_costs):
    failures = [
        (variant.label, ordering)
        for variant, ordering in pair_with_orderings(CORRECT_VARIANTS, moves, has_costs)
        if is_caught_by_like(variant, load_small_mazes(moves, has_costs), moves, ordering)
    ]
    assert failures == []


@pytest.mark.parametrize(("moves", "expected"), [(4, EQUIVALENT_WITH_FOUR_MOVES), (8, set())])
def test_like_catches_every_mutant(moves, expected):
    survivors = iter_survivors(is_caught_by_like, moves, has_costs=True)
    assert {mutant.label for mutant, _ in survivors} == expected


@pytest.mark.parametrize("moves", [4, 8])
def test_like_catches_every_mutant_that_differs_without_costs(moves):
    assert_set_is_as_strong_as_controls(is_caught_by_like, moves, has_costs=False)


@parametrize_sets
def test_expect_catches_every_mutant_that_returns_a_wrong_path(moves, has_costs):
    assert_set_is_as_strong_as_controls(is_caught_by_expect, moves, has_costs)


@pytest.mark.parametrize("label", ["dijkstra-always-overwrite", "astar-no-relaxation"])
@pytest.mark.parametrize("moves", [4, 8])
def test_expect_catches_wrong_relaxation(label, moves):
    mazes = load_small_mazes(moves, has_costs=True)
    for ordering in ORDERINGS:
        assert is_caught_by_expect(VARIANTS_BY_LABEL[label], mazes, moves, ordering)


@pytest.mark.parametrize("moves", [4, 8])
def test_likely_mistake_is_the_mutation(moves):
    mazes, actual, expected = load_small_mazes(moves, has_costs=True), {}, {}
    for mutant in MUTANTS:
        if mutant.mistake and not (moves == 4 and mutant.label in EQUIVALENT_WITH_FOUR_MOVES):
            grades = [grade_variant(mutant, maze, moves, "udlr", "lifo") for maze in mazes]
            violations = [grade.violation for grade in grades if grade.violation]
            actual[mutant.label] = select_likely_mistake(violations)
            expected[mutant.label] = mutant.mistake
    assert actual == expected | (AMBIGUOUS_WITH_FOUR_MOVES if moves == 4 else {})


def load_graph(name):
    return json.loads((files("mazegame.user_solver") / "graphs" / f"{name}.json").read_bytes())


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
@pytest.mark.parametrize(
    ("graph_name", "mutation"),
    [
        ("detour", "no-relaxation"),
        ("detour", "goal-test-on-push"),
        ("detour", "parent-not-updated"),
        ("decrease-key", "no-decrease-key"),
        ("overwrite", "always-overwrite"),
        ("overwrite", "parent-overwritten"),
    ],
)
def test_graph_exposes_mutation(algorithm, graph_name, mutation):
    document = load_graph(graph_name)
    for tie_break in TIE_BREAKS:
        mutant = VARIANTS_BY_LABEL[f"{algorithm}-{mutation}"]
        grade = grade_variant_on_graph(mutant, document, tie_break)
        assert grade.verdict == "not best" and grade.violation
        for name in ("standard", "stale-entries", "no-closed-set", "flood"):
            variant = VARIANTS_BY_LABEL[f"{algorithm}-{name}"]
            assert grade_variant_on_graph(variant, document, tie_break).is_passed
