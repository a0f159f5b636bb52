"""The instructions that a worksheet prints below its maze."""

from collections.abc import Iterator

from mazegame.model.grid.maze import MUD, SIDE_BY_LETTER, SIDE_NAMES, Maze
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.solver import FrontierType, Priority, Solver

MINOTAUR_RULE = (
    "In each turn you step or wait, and then the Minotaur M takes two steps. Each must bring him"
    " closer to you: sideways if he can, or else up or down. If walls block both, he stays. Do not"
    " let him catch you."
)
FRONTIER_RULES = {
    FrontierType.PATH_STACK: "Ties: take the first unvisited neighbour in that order.",
    FrontierType.STACK: "Ties: the last cell pushed is visited first. No cell is pushed twice.",
    FrontierType.QUEUE: "Ties: the first cell queued is visited first. No cell is queued twice.",
    FrontierType.TWO_QUEUES: (
        "Whole layers alternate, P's first. Ties: the first cell queued is visited first."
    ),
}


def describe_maze_rules(maze: Maze, *, asks_for_path: bool) -> Iterator[str]:
    """Yield a sentence for the goal, and one for each feature of `maze`."""
    target = "T" if len(maze.targets) == 1 else "any T"
    exit_clause = ", and then out by E" if maze.level_options.escape else ""
    yield f"Go from P to {target}{exit_clause}."
    task = ": find the cheapest way" if asks_for_path else ""
    if maze.has_costs_other_than_floor_or_mud:
        yield f"Entering a cell costs its number, or 1{task}."
    elif maze.has_mud:
        yield f"Entering a shaded cell costs {MUD}, and any other 1{task}."
    if maze.portals:
        yield "You may jump from 1> to >1, and so on."
    if maze.key_door_pairs:
        yield "A square is a door: first fetch the key that has its letter."
    if maze.minotaur is not None:
        yield MINOTAUR_RULE
        if maze.key_door_pairs:
            yield "He never enters a door."


def describe_visit_order_rules(solver: Solver, options: SearchOptions) -> Iterator[str]:
    """Yield the sentences that determine the order of visits. A user's solver has none."""
    if solver.frontier_type is FrontierType.HIDDEN:
        return
    if "order" in solver.supported_options:
        names = ", ".join(SIDE_NAMES[SIDE_BY_LETTER[letter]] for letter in options.order)
        diagonals = "; then the diagonal clockwise of each" if options.moves == 8 else ""
        yield f"Order of directions: {names}{diagonals}."
    if "heuristic" in solver.supported_options:
        name = str(options.effective_heuristic)
        yield "h is 0." if name == "zero" else f"h is the {name.capitalize()} distance to T."
    if solver.frontier_type is FrontierType.HEAP:
        yield _describe_priority_and_tie_rule(solver, options.weight)
    elif "order" in solver.supported_options:
        yield FRONTIER_RULES[solver.frontier_type]


def _describe_priority_and_tie_rule(solver: Solver, weight: float) -> str:
    if solver.priority is not Priority.F:
        return f"Visit the lowest {solver.priority.value}. Ties: the first pushed."
    weighted_h = "h" if weight == 1 else f"{weight:g} h"
    tie_breaker = "g" if solver.is_online else "h"
    return (
        f"Visit the lowest g + {weighted_h}. Ties: the lower {tie_breaker}, then the first pushed."
    )
