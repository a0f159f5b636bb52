"""Register the built-in solvers, in the order in which Tab cycles through them."""

from typing import TYPE_CHECKING

from mazegame.model.lazy_registry import LazyRegistry

if TYPE_CHECKING:
    from mazegame.model.search.solver import Solver

SOLVERS: LazyRegistry[Solver] = LazyRegistry(
    __name__,
    {
        "backtracking": "backtracking.BACKTRACKING",
        "bfs": "bfs.BFS",
        "dfs": "bfs.DFS",
        "dijkstra": "best_first.DIJKSTRA",
        "astar": "best_first.ASTAR",
        "greedy": "best_first.GREEDY",
        "jump-point": "jump_point.JUMP_POINT",
        "bidirectional": "bidirectional.BIDIRECTIONAL",
        "iddfs": "iterative_deepening.IDDFS",
        "ida-star": "iterative_deepening.IDA_STAR",
        "left-hand": "wall_follower.LEFT_HAND",
        "right-hand": "wall_follower.RIGHT_HAND",
        "tremaux": "tremaux.TREMAUX",
        "dead-end": "dead_end_filling.DEAD_END",
        "dstar-lite": "dstar_lite.DSTAR_LITE",
    },
)
