"""The cells on which a Minotaur would turn a level into a winnable, non-trivial puzzle."""

from collections.abc import Iterable

from mazegame.model.errors import SizeLimitError
from mazegame.model.grid.maze import MAX_CELLS_WITH_MINOTAUR, SOLID, Cell, Maze
from mazegame.model.jobs import Job
from mazegame.model.rules import create_initial_state
from mazegame.model.search.graph import Node
from mazegame.model.search.state_graph import GoalStates, StateGraph

MAX_STATE_COUNT = 400_000  # a plain 25x25 level has 390,625
STATES_PER_YIELD = 256


def find_delaying_minotaur_cells_job(maze: Maze) -> Job[dict[Cell, int]]:
    """Return a job that maps each suitable cell for the Minotaur to the fewest turns of a win.

    A cell is suitable if it is vacant floor, the level is winnable with him starting there, and
    the win takes more turns than without him. Any Minotaur in `maze` is ignored. The job works on
    a copy, so `maze` may be edited meanwhile. Raises SizeLimitError, on the call, if the level may
    have more than `MAX_STATE_COUNT` states.
    """
    floor_count = len(maze) - maze.costs.count(SOLID)
    state_count = floor_count**2 * 2 ** (len(maze.key_door_pairs) + maze.level_options.escape)
    if state_count > MAX_STATE_COUNT or len(maze) > MAX_CELLS_WITH_MINOTAUR:
        raise SizeLimitError(
            f"the level is too large to test every cell for the Minotaur: it has {len(maze):,} "
            f"cells and up to {state_count:,} states, and the limits are "
            f"{MAX_CELLS_WITH_MINOTAUR:,} and {MAX_STATE_COUNT:,}"
        )
    return _find_delaying_starts_job(maze.copy(), state_count)


def _find_delaying_starts_job(maze: Maze, state_count: int) -> Job[dict[Cell, int]]:
    """Do the work of the public job on a copy: `maze.minotaur` is overwritten."""
    maze.minotaur = None
    initial_state, graph = create_initial_state(maze), StateGraph(maze)
    start = graph.encode_state(initial_state)
    baseline = (yield from _map_reachable_turns_to_win_job(graph, [start], state_count)).get(start)
    cells = _list_vacant_cells(maze)
    if baseline is None or not cells:
        return {}
    # The graph only needs to know that there is a Minotaur: his cell is part of each node.
    maze.minotaur = cells[0]
    graph = StateGraph(maze)
    starts = {cell: graph.encode_state(initial_state._replace(minotaur=cell)) for cell in cells}
    turns = yield from _map_reachable_turns_to_win_job(graph, starts.values(), state_count)
    return {cell: turns[node] for cell, node in starts.items() if turns.get(node, 0) > baseline}


def _list_vacant_cells(maze: Maze) -> list[Cell]:
    occupied = set(maze.endpoint_letters).union(*maze.portals.items(), *maze.key_door_pairs)
    return [cell for cell, cost in enumerate(maze.costs) if cost != SOLID and cell not in occupied]


def _map_reachable_turns_to_win_job(
    graph: StateGraph, starts: Iterable[Node], state_count: int
) -> Job[dict[Node, int]]:
    """Return the fewest turns to a win from each winnable node that `starts` can reach.

    The starts share most of their states, so one forward and one backward pass serve them all.
    """
    goals, queue = GoalStates(graph), list(starts)
    predecessors: dict[Node, list[Node]] = {node: [] for node in queue}
    turns: dict[Node, int] = {}
    for index, node in enumerate(queue, 1):
        if node in goals:
            turns[node] = 0
        else:
            for successor, _ in graph.get_edges(node):
                if successor not in predecessors:
                    predecessors[successor] = []
                    queue.append(successor)
                predecessors[successor].append(node)
        if index % STATES_PER_YIELD == 0:
            yield min(1, index / state_count)
    progress, queue = min(1, len(queue) / state_count), list(turns)
    for index, node in enumerate(queue, 1):
        for predecessor in predecessors[node]:
            if predecessor not in turns:
                turns[predecessor] = turns[node] + 1
                queue.append(predecessor)
        if index % STATES_PER_YIELD == 0:
            yield progress
    return turns
