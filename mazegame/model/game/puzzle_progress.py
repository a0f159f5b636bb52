"""The player's progress through the puzzle grades."""

__lazy_modules__ = ["mazegame.model.generation.share_code"]

from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.generation.spec import MAX_PUZZLE_GRADE

PUZZLE_GRADES = range(1, MAX_PUZZLE_GRADE + 1)
UNAIDED_WINS_TO_ADVANCE = 2
WINS_TO_ADVANCE = 3


class GradeProgress(NamedTuple):
    """The distinct puzzles of one grade that have been won."""

    solved_count: int = 0
    unaided_count: int = 0

    @property
    def is_complete(self) -> bool:
        return self.unaided_count >= UNAIDED_WINS_TO_ADVANCE or self.solved_count >= WINS_TO_ADVANCE


def get_next_grade(grade: int) -> int:
    return min(grade + 1, MAX_PUZZLE_GRADE)


def get_puzzle_grade_from_share_code(share_code: str) -> int:
    """Return the grade in `share_code`, or 0 if it is not a valid code of a puzzle."""
    try:
        return decode_share_code(share_code).puzzle_grade
    except MazeError:
        return 0
