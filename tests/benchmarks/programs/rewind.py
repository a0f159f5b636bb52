"""Play a million steps of a search, then undo them all."""

import sys

import mazegame
from mazegame.api.maze import unwrap_maze
from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.problem import create_maze_problem

STEP_COUNT = 1_000_000
maze = mazegame.generate(1000, 1000, generator="prim", seed=sys.argv[1])
playback = SearchPlayback(
    create_maze_problem(unwrap_maze(maze))._replace(targets=()), SOLVERS["bfs"]
)
playback.step_forward(STEP_COUNT)
assert sum(1 for _ in iter(playback.step_back, False)) == STEP_COUNT
