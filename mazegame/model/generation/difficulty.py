"""Selection of a seed by difficulty. The result has an ordinary share code."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from math import ceil, floor, sqrt
from random import Random
from typing import TYPE_CHECKING

from mazegame.model.errors import MazeError
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.spec import SEED_BITS, MazeSpec
from mazegame.model.jobs import Job, run_job_as_progress_stage

if TYPE_CHECKING:
    from mazegame.model.generation.decisions import PathMetrics


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


# The decisions of a plain maze of a preset size. Other mazes are ranked within a sample instead,
# which gives about the same percentiles without a table for each generator and option.
DECISION_RANGES = {
    (12, 8): {Difficulty.EASY: (2, 2), Difficulty.NORMAL: (4, 4), Difficulty.HARD: (5, 96)},
    (40, 25): {Difficulty.EASY: (7, 9), Difficulty.NORMAL: (13, 15), Difficulty.HARD: (16, 1000)},
}
MAX_SEARCHED_CELLS = 1_000_000  # over all candidates, when searching for a range
# The total cells of a sample, and its least and greatest number of candidates.
SAMPLE_LIMITS = {
    Difficulty.EASY: (60_000, 1, 21),
    Difficulty.NORMAL: (60_000, 1, 21),
    Difficulty.HARD: (600_000, 3, 200),
}
# Placing the Minotaur and solving against him take much longer than generating the walls.
MINOTAUR_BUDGET_DIVISOR = 30
MINOTAUR_COUNT_DIVISOR = 5
MAX_SET_LENGTH_RATIO = 1.5
MAX_SET_REPLACEMENTS = 200  # for each maze


def select_seed_for_difficulty_job(spec: MazeSpec, difficulty: Difficulty) -> Job[MazeSpec]:
    """Return `spec` with a seed, derived from its own, whose maze has `difficulty`.

    Easy is the median of a sample of candidates, normal its maximum, and hard the maximum of a
    larger one. They are ranked by decisions and then steps or, with the Minotaur, by steps. A
    graded puzzle is returned unchanged, as is a maze so large that its sample has one candidate.
    """
    if spec.puzzle_grade:
        return spec
    size = spec.width, spec.height
    is_plain = spec == MazeSpec(*size, spec.seed, escape=spec.escape, fog=spec.fog)
    if is_plain and size in DECISION_RANGES:
        return (
            yield from _find_spec_in_decision_range_job(spec, *DECISION_RANGES[size][difficulty])
        )
    cell_budget, min_count, max_count = SAMPLE_LIMITS[difficulty]
    if spec.minotaur:
        cell_budget //= MINOTAUR_BUDGET_DIVISOR
        max_count //= MINOTAUR_COUNT_DIVISOR
    count = max(min_count, min(max_count, cell_budget // (spec.width * spec.height)))
    if count == 1:
        return spec
    ranks: dict[MazeSpec, tuple[int, ...]] = {}
    for index, candidate in enumerate(islice(_iter_reseeded_specs(spec), count)):
        try:
            metrics = yield from run_job_as_progress_stage(
                _measure_generated_maze_job(candidate), index, count
            )
        except MazeError:
            if not ranks:
                raise  # the error that `spec` gives without a difficulty
        else:
            ranks[candidate] = (metrics.step_count,) if spec.minotaur else metrics
    ranked = sorted(ranks, key=ranks.__getitem__)
    return ranked[(len(ranked) - 1) // 2 if difficulty == Difficulty.EASY else -1]


def select_similar_length_specs_job(
    specs: Sequence[MazeSpec], difficulty: Difficulty
) -> Job[list[MazeSpec]]:
    """Select a seed of `difficulty` for each of `specs`, which must differ only in their seeds.

    Outliers are replaced, so that the longest solution is within `MAX_SET_LENGTH_RATIO` times the
    shortest. Raise MazeError if no replacement is found.
    """

    def select_measured_spec_job(spec: MazeSpec) -> Job[tuple[MazeSpec, PathMetrics]]:
        selected = yield from select_seed_for_difficulty_job(spec, difficulty)
        return selected, (yield from _measure_generated_maze_job(selected))

    stage_count = 2 * len(specs)
    results = []
    for index, spec in enumerate(specs):
        job = select_measured_spec_job(spec)
        results.append((yield from run_job_as_progress_stage(job, index, stage_count)))
    median_length = sorted(metrics.step_count for _, metrics in results)[len(results) // 2]
    min_length = ceil(median_length / sqrt(MAX_SET_LENGTH_RATIO))
    lengths = range(min_length, floor(min_length * MAX_SET_LENGTH_RATIO) + 1)
    for index, spec in enumerate(specs):
        # Inverted bits start a sequence of seeds that the first selection did not use.
        inverted = spec._replace(seed=spec.seed ^ (2**SEED_BITS - 1))
        replacements = islice(_iter_reseeded_specs(inverted), MAX_SET_REPLACEMENTS)
        while results[index][1].step_count not in lengths:
            if (replacement := next(replacements, None)) is None:
                raise MazeError(f"found no maze with {lengths[0]} to {lengths[-1]} steps")
            job = select_measured_spec_job(replacement)
            results[index] = yield from run_job_as_progress_stage(
                job, len(specs) + index, stage_count, 0
            )
    return [spec for spec, _ in results]


def _find_spec_in_decision_range_job(
    spec: MazeSpec, min_decisions: int, max_decisions: int
) -> Job[MazeSpec]:
    """Return the first candidate whose decisions are in the range, or else the closest."""
    count = MAX_SEARCHED_CELLS // (spec.width * spec.height)
    errors = {}
    for index, candidate in enumerate(islice(_iter_reseeded_specs(spec), count)):
        decisions, _ = yield from run_job_as_progress_stage(
            _measure_generated_maze_job(candidate), index, count
        )
        if min_decisions <= decisions <= max_decisions:
            return candidate
        errors[candidate] = abs(decisions - min_decisions)
    return min(errors, key=errors.__getitem__)


def _iter_reseeded_specs(spec: MazeSpec) -> Iterator[MazeSpec]:
    """Yield `spec`, and then endless copies of it with seeds derived from its own."""
    yield spec
    random = Random(f"candidates {spec.seed}").random
    while True:
        yield spec._replace(seed=floor(random() * 2**SEED_BITS))


def _measure_generated_maze_job(spec: MazeSpec) -> Job[PathMetrics]:
    from mazegame.model.generation.decisions import measure_shortest_path_job  # slows start-up

    maze = yield from build_maze_job(spec)
    metrics = yield from run_job_as_progress_stage(measure_shortest_path_job(maze), 1, 1, 0)
    assert metrics is not None  # every generated maze is solvable
    return metrics
