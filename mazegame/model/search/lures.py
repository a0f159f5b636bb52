"""Lures: the parts of a solution during which a wall keeps the Minotaur stationary."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.rules import GameState, iter_transitions_along_path

# Graded puzzles are selected by their lures, so changing this changes what share codes generate.
MIN_LURE_TURNS = 3


class Lure(NamedTuple):
    """The Minotaur is on `cell` after each turn from `start_turn` to `end_turn`, inclusive.

    Turns index the solution's path, so turn 0 is the state in which the solution starts.
    """

    cell: Cell
    start_turn: int
    end_turn: int


def find_lures_in_minotaur_path(minotaur_path: Sequence[Cell]) -> list[Lure]:
    """Return each run in which the Minotaur moves to a cell and stays for `MIN_LURE_TURNS` or more.

    `minotaur_path` holds his initial cell and then his cell after each turn. A run on the initial
    cell is not a lure, because no move of the solution brought him there.
    """
    lures, turn = [], 0
    for cell, run in groupby(minotaur_path):
        stationary_turns = len(list(run)) - 1
        if turn and stationary_turns >= MIN_LURE_TURNS:
            lures.append(Lure(cell, turn, turn + stationary_turns))
        turn += stationary_turns + 1
    return lures


def find_minotaur_lures_along_path(
    maze: Maze, state: GameState, path: Sequence[Cell]
) -> list[Lure]:
    """Return the lures of the player's `path`, which starts at `state.cell`.

    The result is empty if there is no Minotaur. Raises ValueError if `path` has an illegal move.
    """
    states = [state]
    index = 0
    for transition in iter_transitions_along_path(maze, state, path):
        states.append(transition.state)
        index += len(transition.cells)
    if index + 1 < len(path):
        raise ValueError(f"path has an illegal move from cell {path[index]} to {path[index + 1]}")
    return find_lures_in_minotaur_path(
        [state.minotaur for state in states if state.minotaur is not None]
    )


def truncate_path_at_next_lure(maze: Maze, state: GameState, path: list[Cell]) -> list[Cell]:
    """Return `path` up to the move that starts its first lure, or all of it if it has no lure."""
    lures = find_minotaur_lures_along_path(maze, state, path)
    return path[: lures[0].start_turn + 1] if lures else path
