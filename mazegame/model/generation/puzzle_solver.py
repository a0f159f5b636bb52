"""A breadth-first solver for the candidates of the graded puzzle search.

It is the hot loop of that search, so it reads the Minotaur's steps from tables, which are filled
from `rules.compute_minotaur_steps`. Its tie-breaking determines the puzzles that share codes
generate, so it uses no registered solver.
"""

from functools import cache
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze, build_offsets_by_side_mask
from mazegame.model.rules import compute_minotaur_steps

# The player's cell, the Minotaur's cell, and the node one turn earlier.
type SearchNode = tuple[Cell, Cell, SearchNode | None]


class Solution(NamedTuple):
    """A win. The paths hold each piece's cell initially and after each turn."""

    player_path: list[Cell]
    minotaur_path: list[Cell]
    state_count: int  # discovered by the search before it found the win

    @property
    def turn_count(self) -> int:
        return len(self.player_path) - 1

    @property
    def target(self) -> Cell:
        return self.player_path[-1]


class PuzzleSolver:
    """Solves boards of one size that have only walls, P, T and M."""

    def __init__(self, width: int, height: int) -> None:
        self._cells = range(width * height)
        self._probe_maze = Maze(width, height)
        offsets_by_mask = build_offsets_by_side_mask(width)
        # Waiting comes last, so that a move is preferred to it.
        self._destinations = [
            [(*(cell + offset for offset in offsets), cell) for offsets in offsets_by_mask]
            for cell in self._cells
        ]
        # A capture is marked as visited in advance, which saves a test for each edge.
        self._captures = [bytes(other == cell for other in self._cells) for cell in self._cells]
        self._get_steps = cache(self._list_minotaur_step_by_player)

    def compute_distances(self, open_sides: bytes, start: Cell) -> dict[Cell, int]:
        """Return the steps from `start` to each reachable cell, ignoring the Minotaur."""
        distances, queue = {start: 0}, [start]
        for cell in queue:
            distance = distances[cell] + 1
            for neighbor in self._destinations[cell][open_sides[cell]]:
                if neighbor not in distances:
                    distances[neighbor] = distance
                    queue.append(neighbor)
        return distances

    def solve_for_farthest_target(
        self, open_sides: bytes, start: Cell, minotaur: Cell, targets: list[Cell]
    ) -> Solution | None:
        """Return a shortest solution for whichever winnable cell of `targets` takes the most turns.

        The result is None if none is winnable. `targets` must not contain `start`.
        """
        steps = list(map(self._get_steps, self._cells, open_sides, strict=True))
        destinations = list(map(list.__getitem__, self._destinations, open_sides, strict=True))
        visited = list(map(bytearray, self._captures))
        visited[start][minotaur] = True
        pending_targets = set(targets)
        queue: list[SearchNode] = [(start, minotaur, None)]
        last_win: SearchNode | None = None
        state_count = 0
        for node in queue:
            player, minotaur, _ = node
            first_steps = steps[minotaur]
            for cell in destinations[player]:
                if cell in pending_targets and cell != minotaur:
                    # The Minotaur does not move on the winning turn.
                    last_win, state_count = (cell, minotaur, node), len(queue)
                    pending_targets.remove(cell)
                    if not pending_targets:
                        return _reconstruct_solution(last_win, state_count)
                next_minotaur = steps[first_steps[cell]][cell]
                if not visited[cell][next_minotaur]:
                    visited[cell][next_minotaur] = True
                    queue.append((cell, next_minotaur, node))
        return None if last_win is None else _reconstruct_solution(last_win, state_count)

    def _list_minotaur_step_by_player(self, minotaur: Cell, side_mask: int) -> list[Cell]:
        """Return the Minotaur's cell after one step, indexed by the player's cell."""
        maze = self._probe_maze
        maze.open_sides[minotaur] = side_mask
        return [compute_minotaur_steps(maze, minotaur, player)[0] for player in self._cells]


def _reconstruct_solution(node: SearchNode | None, state_count: int) -> Solution:
    player_path, minotaur_path = [], []
    while node is not None:
        player, minotaur, node = node
        player_path.append(player)
        minotaur_path.append(minotaur)
    return Solution(player_path[::-1], minotaur_path[::-1], state_count)
