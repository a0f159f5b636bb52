"""Grades a solver's transcript, and diagnoses the likely cause of a wrong answer."""

from collections.abc import Iterator
from typing import NamedTuple

from mazegame.model.grid.maze import SOLID, Cell, Position
from mazegame.model.jobs import Job
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.solver import PathGuarantee
from mazegame.model.search.validation import PathValidation, validate_path_job
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.recording import SolverRecording, Verdict
from mazegame.user_solver.transcript import RECENT_FRACTION, Transcript
from mazegame.user_solver.visit_order import VisitAnalysis, analyze_visits_job

INFINITE_LOOP_VISIT_COUNT = 100  # this many visits to one cell suggest an infinite loop
MAX_MEAN_VISITS_PER_CELL = 4  # in a search that advances; backtracking has about 2
ADVANCING_NOTE = "Its search was still advancing, so it may be correct but slow."
UNTRACED_NOTE = "It ran too long to be traced, so its later visits are unknown."


class Diagnosis(NamedTuple):
    text: str = ""
    cell: Cell | None = None


def grade_transcript_job(
    solver: UserSolver,
    transcript: Transcript,
    options: SearchOptions,
    guarantee: PathGuarantee,
    optimal: SearchOutcome | None = None,
) -> Job[SolverRecording]:
    """Pass `optimal` if the best outcome under `guarantee` is known, to save a search."""
    maze = transcript.maze
    visits = transcript.visits
    result = transcript.result
    assert result
    analysis = yield from analyze_visits_job(GridGraph(maze, options), visits)
    outcome = SearchOutcome(None, None, len(visits), gave_up=False)
    valid_prefix: list[Cell] = []
    better_path = None
    verdict: Verdict
    if result.failure:
        verdict = result.failure
        message = result.message
        diagnosis = _diagnose_infinite_loop(transcript, analysis)
    else:
        path = None if transcript.reports_no_path else transcript.path
        validation = yield from validate_path_job(maze, path, guarantee, options, optimal=optimal)
        verdict = validation.verdict
        message = validation.detail
        valid_prefix = validation.valid_prefix
        diagnosis = yield from _diagnose_solver_answer_job(
            transcript, options, validation, analysis
        )
        if validation.cost is not None:
            outcome = outcome._replace(path=valid_prefix, cost=validation.cost)
        if verdict in ("not best", "missed"):
            better_path = validation.optimal_outcome.path
    if solver.takes_grid and (advice := _describe_misread_grid(transcript, verdict, diagnosis)):
        diagnosis = diagnosis._replace(text=advice)
    if not (result.has_all_visits or result.failure):
        diagnosis = Diagnosis(UNTRACED_NOTE)
    was_advancing = verdict == "too slow" and _was_search_advancing(solver, transcript, analysis)
    if was_advancing:
        diagnosis = diagnosis._replace(text=ADVANCING_NOTE)
    is_recursive = any(snapshot.recursion_depth > 1 for snapshot in transcript.snapshots)
    return SolverRecording(
        user_solver=solver,
        maze=maze,
        visits=visits,
        parents=analysis.infer_parents(outcome.path, is_recursive=is_recursive),
        outcome=outcome,
        verdict=verdict,
        explanation=f"{message} {diagnosis.text}".strip(),
        traceback=result.traceback,
        valid_prefix=valid_prefix,
        error_cell=diagnosis.cell,
        better_path=better_path,
        seconds=result.seconds,
        sources=transcript.sources,
        snapshots=transcript.snapshots,
        last_snapshot=transcript.last_snapshot,
        has_all_visits=result.has_all_visits,
        was_advancing=was_advancing,
    )


def _was_search_advancing(
    solver: UserSolver, transcript: Transcript, analysis: VisitAnalysis
) -> bool:
    """Return whether a stopped search was reaching new cells, and not hanging or cycling."""
    assert transcript.result
    visits = transcript.visits
    cell_count = len(set(visits))
    earlier_cell_count = len(set(visits[: int(len(visits) * (1 - RECENT_FRACTION))]))
    if len(visits) > MAX_MEAN_VISITS_PER_CELL * cell_count or 0 < earlier_cell_count == cell_count:
        return False
    if not solver.takes_grid:
        return transcript.has_recent_visit
    # Inferred visits have no times. The tracer stops only code that is still handling cells,
    # and after the search has found the target, that may be an endless walk along its parents.
    has_found_target = analysis.is_discovered(transcript.maze.targets[0])
    return not (transcript.result.has_all_visits or has_found_target)


def _describe_misread_grid(transcript: Transcript, verdict: Verdict, diagnosis: Diagnosis) -> str:
    """Return the convention of a grid function's arguments that its failure suggests, or ""."""
    maze, visits = transcript.maze, transcript.visits
    if verdict == "ok" or not transcript.is_loaded:
        return ""
    row, column = maze.cell_to_position(maze.start)
    first_positions = (transcript.first_invalid_visit, *maze.cells_to_positions(visits[:1]))
    if maze.start not in visits[:1] and (column, row) in first_positions:
        return "The start and the target are (row, column), not (x, y)."
    is_wall = diagnosis.cell is not None and maze.costs[diagnosis.cell] == SOLID
    has_entered_wall = verdict == "illegal" and is_wall and not diagnosis.text
    has_stayed_at_start = len(visits) <= 1 and maze.start not in maze.targets
    if has_entered_wall or (has_stayed_at_start and verdict in ("missed", "crashed")):
        return "In its grid, 0 is floor and 1 is wall. Positions are (row, column)."
    return ""


def _diagnose_solver_answer_job(
    transcript: Transcript,
    options: SearchOptions,
    validation: PathValidation,
    analysis: VisitAnalysis,
) -> Job[Diagnosis]:
    if validation.verdict == "illegal":
        text = yield from _diagnose_illegal_path_job(transcript, options)
        return Diagnosis(text, _find_cell_at_path_error(transcript, validation.valid_prefix))
    if validation.verdict == "missed":
        return _diagnose_false_no_path_answer(transcript, validation, analysis)
    if validation.verdict == "not best" and (transcript.maze.has_mud or options.moves == 8):
        step_validation = yield from validate_path_job(
            transcript.maze, transcript.path, PathGuarantee.FEWEST, options
        )
        if step_validation.verdict == "ok":
            costly_moves = "mud and diagonals" if options.moves == 8 else "some cells"
            return Diagnosis(f"It has the fewest steps, but {costly_moves} cost more.")
    return _diagnose_repeat_or_wall_visit(transcript, analysis)


def _diagnose_infinite_loop(transcript: Transcript, analysis: VisitAnalysis) -> Diagnosis:
    cell = analysis.most_visited_cell
    maze = transcript.maze
    if cell is None:
        return Diagnosis()
    if analysis.visit_counts[cell] < INFINITE_LOOP_VISIT_COUNT:
        return Diagnosis("", transcript.visits[-1])
    repetition = f"{maze.format_cell(cell)} was expanded {analysis.visit_counts[cell]:,} times"
    return Diagnosis(f"{repetition}: are visited cells marked, and left marked?", cell)


def _diagnose_repeat_or_wall_visit(transcript: Transcript, analysis: VisitAnalysis) -> Diagnosis:
    if analysis.first_repeat_index is not None:
        cell = transcript.visits[analysis.first_repeat_index]
        visit_numbers = (
            f"visits {transcript.visits.index(cell) + 1} and {analysis.first_repeat_index + 1}"
        )
        return Diagnosis(
            f"{transcript.maze.format_cell(cell)} is expanded twice, at {visit_numbers}.", cell
        )
    if transcript.first_invalid_visit:
        row, column = transcript.first_invalid_visit
        return Diagnosis(
            f"Visits to cells that are not floor, such as {row},{column}, are left out."
        )
    return Diagnosis()


def _diagnose_false_no_path_answer(
    transcript: Transcript, validation: PathValidation, analysis: VisitAnalysis
) -> Diagnosis:
    maze = transcript.maze
    path = validation.optimal_outcome.path or []
    target = path[-1]
    if target == maze.start:
        return Diagnosis("The start is the target, so the path is that one cell.")
    if not transcript.visits:
        return Diagnosis(_describe_to_grid_index_mistake(transcript))
    if analysis.is_discovered(target):
        if transcript.result and transcript.result.message:
            return Diagnosis(transcript.result.message, target)
        # A visit to a neighbor does not show whether the move to the target was tried.
        advice = ": is the last move skipped, the test for it wrong, or a `return` missing?"
        ending = "." if transcript.is_program else advice
        return Diagnosis(f"It got as far as the target{ending}", target)
    cell = next(cell for cell in path if not analysis.visit_counts[cell])
    return Diagnosis(f"It never went on to {maze.format_cell(cell)}.", cell)


def _diagnose_illegal_path_job(transcript: Transcript, options: SearchOptions) -> Job[str]:
    maze = transcript.maze
    path = transcript.path
    if not path:
        return ""
    for corrected_path, advice in _iter_path_fixes_with_advice(transcript):
        if (
            yield from validate_path_job(maze, corrected_path, PathGuarantee.ANY, options)
        ).verdict == "ok":
            return advice
    visits = transcript.visits
    if len(path) - 1 <= len(visits) <= len(path) > 2 and all(
        maze.cell_to_position(cell) == position
        for cell, position in zip(visits, path, strict=False)
    ):
        return "That is the order of visits. A path follows where each cell was reached from."
    return _describe_to_grid_index_mistake(transcript)


def _iter_path_fixes_with_advice(transcript: Transcript) -> Iterator[tuple[list[Position], str]]:
    """Yield the path corrected for each common mistake, with the advice for that mistake."""
    maze = transcript.maze
    path = transcript.path
    start = maze.cell_to_position(maze.start)
    target = maze.cell_to_position(maze.targets[0])
    yield [start, *path], "The start itself belongs in the path."
    yield [*path, target], "The target itself belongs in the path."
    yield [start, *path, target], "The start and the target both belong in the path."
    yield [start, *path[::-1]], "It is backwards, and the start itself belongs in it."
    yield [(row, column) for column, row in path], "Its cells are (x, y): give (row, column)."
    yield [(row - 1, column - 1) for row, column in path], "Rows and columns count from 0."


def _describe_to_grid_index_mistake(transcript: Transcript) -> str:
    lines = (line for source in transcript.sources.values() for line in source)
    if transcript.maze.is_tiled or not any(".to_grid(" in line for line in lines):
        return ""
    return "These walls are thin, so to_grid() has cell (r, c) at [2 * r + 1][2 * c + 1]."


def _find_cell_at_path_error(transcript: Transcript, valid_prefix: list[Cell]) -> Cell | None:
    maze = transcript.maze
    for row, column in transcript.path[len(valid_prefix) : len(valid_prefix) + 1]:
        if 0 <= row < maze.height and 0 <= column < maze.width:
            return row * maze.width + column
    return valid_prefix[-1] if valid_prefix else None
