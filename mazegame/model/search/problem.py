"""Define a search problem: a graph, a start node and the target nodes."""

from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.grid.maze import Maze
from mazegame.model.rules import GameState, create_initial_state, needs_state_search
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import DEFAULT_SEARCH_OPTIONS, SearchOptions
from mazegame.model.search.state_graph import GoalStates, StateGraph


class SearchProblem(NamedTuple):
    graph: Graph
    start: Node
    targets: Targets


def create_maze_problem(
    maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS, state: GameState | None = None
) -> SearchProblem:
    """Return the problem of winning `maze` from `state`, which defaults to the initial one."""
    if error := find_diagonal_move_incompatibility(maze, options):
        raise error
    if not needs_state_search(maze):
        start = maze.start if state is None else state.cell
        return SearchProblem(GridGraph(maze, options), start, maze.target_set)
    graph = StateGraph(maze, options)
    return SearchProblem(
        graph, graph.encode_state(state or create_initial_state(maze)), GoalStates(graph)
    )


def find_diagonal_move_incompatibility(maze: Maze, options: SearchOptions) -> MazeError | None:
    """Return the error that explains why `maze` does not allow `options.moves`, or None."""
    if options.moves == 8 and not maze.is_tiled:
        return MazeError(
            "eight moves need a maze of tiles, such as a 0/1 matrix or the obstacles generator"
        )
    if options.moves == 8 and needs_state_search(maze):
        return MazeError("eight moves do not go with the escape goal, keys or the Minotaur")
    return None
