"""The requirements of each puzzle grade. Share codes depend on them, so none may change."""

from itertools import pairwise
from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.generation.puzzle_solver import Solution
from mazegame.model.grid.maze import Cell
from mazegame.model.search.lures import find_lures_in_minotaur_path

MIN_TARGET_DISTANCE = 2
# With fewer, nearly every move that avoids capture is correct, and the puzzle plays itself.
MIN_STATES_PER_TURN = 2
# Penalties for each unit outside a limit, relative to 1 for each turn outside the range.
LURE_PENALTY = 8
IDLE_TURN_PENALTY = 2


class GradeSpec(NamedTuple):
    """Turns, lures and idle turns are those of the shortest solution that `PuzzleSolver` finds."""

    width: int
    height: int
    min_turns: int
    max_turns: int
    min_lures: int  # on distinct cells
    max_lures: int
    max_idle_turns: int
    max_target_distance: int  # in steps from P, ignoring the Minotaur


GRADE_SPECS = {
    1: GradeSpec(5, 4, 8, 14, 1, 1, 0, 4),
    2: GradeSpec(5, 5, 15, 22, 2, 2, 1, 5),
    3: GradeSpec(6, 6, 23, 32, 3, 4, 1, 5),
    4: GradeSpec(7, 6, 33, 45, 4, 6, 1, 6),
    5: GradeSpec(8, 6, 46, 62, 5, 8, 2, 6),
    6: GradeSpec(9, 7, 63, 85, 7, 11, 2, 6),
    7: GradeSpec(10, 8, 86, 130, 9, 17, 3, 6),
}


def get_grade_spec(grade: int) -> GradeSpec:
    """Return the requirements of `grade`. Raises MazeError if it is not a key of `GRADE_SPECS`."""
    if type(grade) is not int or grade not in GRADE_SPECS:
        raise MazeError(f"the puzzle grade must be from 1 to {len(GRADE_SPECS)}, not {grade!r}")
    return GRADE_SPECS[grade]


def count_waiting_or_oscillating_turns(player_path: list[Cell]) -> int:
    """Return how many turns wait, or repeat the move of two turns earlier (as in A, B, A, B)."""
    moves = list(pairwise(player_path))
    return sum(
        move[0] == move[1] or (index >= 2 and move == moves[index - 2])
        for index, move in enumerate(moves)
    )


def compute_grade_violation_penalty(spec: GradeSpec, solution: Solution) -> int:
    """Return a penalty that grows with each requirement that `solution` violates, or 0.

    It must have the lures and idle turns of `spec` and `MIN_STATES_PER_TURN`, and P or M must
    enter every row and every column.
    """
    lures = find_lures_in_minotaur_path(solution.minotaur_path)
    missing_lure_count = spec.min_lures - len({lure.cell for lure in lures})
    lure_error = max(0, missing_lure_count, len(lures) - spec.max_lures)
    idle_excess = max(
        0, count_waiting_or_oscillating_turns(solution.player_path) - spec.max_idle_turns
    )
    cells = {*solution.player_path, *solution.minotaur_path}
    unused_row_count = spec.height - len({cell // spec.width for cell in cells})
    unused_column_count = spec.width - len({cell % spec.width for cell in cells})
    supported_turn_count = solution.state_count // MIN_STATES_PER_TURN
    return (
        LURE_PENALTY * lure_error
        + IDLE_TURN_PENALTY * idle_excess
        + unused_row_count
        + unused_column_count
        + max(0, solution.turn_count - supported_turn_count)
    )
