"""The puzzles solved in each grade, derived from the stored results."""

from mazegame.model.game.puzzle_progress import (
    PUZZLE_GRADES,
    GradeProgress,
    get_puzzle_grade_from_share_code,
)
from mazegame.model.jobs import Job
from mazegame.storage.results import load_results_job
from mazegame.storage.store import DataStore


def load_puzzle_progress_job(store: DataStore) -> Job[dict[int, GradeProgress]]:
    """Load the progress in every grade. A puzzle counts once, and a daily one not at all."""
    had_help_by_maze_by_grade: dict[int, dict[str, bool]] = {grade: {} for grade in PUZZLE_GRADES}
    results = yield from load_results_job(store)
    for index, result in enumerate(results):
        grade = get_puzzle_grade_from_share_code(result.code)
        if grade in PUZZLE_GRADES and not result.daily:
            had_help_by_maze_by_grade[grade].setdefault(result.maze, result.had_help)
        yield index / len(results)
    return {
        grade: GradeProgress(len(had_help), list(had_help.values()).count(False))
        for grade, had_help in had_help_by_maze_by_grade.items()
    }
