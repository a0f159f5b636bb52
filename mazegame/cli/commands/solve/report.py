"""The result of `solve` as text, as JSON and as a figure."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

from mazegame.cli.output import ExitStatus, round_cost_for_json
from mazegame.formats.writers import Figure
from mazegame.model.formatting import format_count
from mazegame.model.grid.maze import SIDE_NAMES, Cell, Maze
from mazegame.model.rules import JUMP, WAIT, create_initial_state, iter_transitions_along_path
from mazegame.model.search.execution import SearchOutcome, format_search_summary
from mazegame.model.search.problem import SearchProblem
from mazegame.model.search.solver import Solver

if TYPE_CHECKING:
    from mazegame.user_solver.recording import SolverRecording

EXIT_SOLVED = 0
EXIT_UNSOLVED = 1
ACTION_NAMES = SIDE_NAMES | {JUMP: "jump", WAIT: "wait"}


class UserSolverFailure(NamedTuple):
    verdict: str
    message: str
    traceback: Sequence[str]

    @classmethod
    def from_recording(cls, recording: SolverRecording) -> Self | None:
        """Return the failure in `recording`, or None if the solver gave a valid answer."""
        if not recording.has_failed:
            return None
        return cls(recording.verdict, recording.summary, recording.traceback)


class ScriptSummary(NamedTuple):
    headline: str
    has_multiple_paths: bool
    inferred: dict[str, object]  # the array, the current cell and so on, for JSON


class PreparedSearch(NamedTuple):
    maze: Maze  # converted to tiles if the solver is a program
    solver: Solver
    problem: SearchProblem
    failure: UserSolverFailure | None = None
    note: str = ""  # about the path of a user's solver
    script: ScriptSummary | None = None


class SolveReport(NamedTuple):
    search: PreparedSearch
    outcome: SearchOutcome
    visited: Sequence[Cell] = ()

    @property
    def exit_status(self) -> ExitStatus:
        return EXIT_UNSOLVED if self.outcome.path is None else EXIT_SOLVED

    def format_summary_lines(self) -> list[str]:
        maze, solver, problem, failure, note, script = self.search
        if failure:
            return [failure.message]
        if script:
            visited = format_count(self.outcome.visited_count, "cell")
            return [f"{script.headline} ({solver.name} visited {visited})"]
        lines = [format_search_summary(solver, problem, self.outcome)]
        path = self.outcome.path or []
        if note:
            lines.append(note)
        # A drawn line cannot show when to wait, or which branch comes first.
        if len(path) > 1 and (maze.key_door_pairs or maze.minotaur is not None):
            waits = _count_waits(path)
            heading = f"Moves, with {format_count(waits, 'wait')}" if waits else "Moves"
            lines.append(f"{heading}: {', '.join(_iter_move_run_labels(maze, path))}")
        return lines

    def create_figure(self) -> Figure:
        maze, solver, problem = self.search[:3]
        caption = "\n".join(self.format_summary_lines())
        return Figure(maze, self.outcome.path, self.visited, (solver, problem), caption=caption)

    def to_json_dict(self) -> dict[str, object]:
        maze, solver, problem, failure, note, script = self.search
        path = self.outcome.path
        document = serialize_outcome(solver, self.outcome)
        reason = "gave up" if self.outcome.gave_up else "no route"
        if script:  # its costs are unknown, and it may compute no path even if there is one
            document |= {"cost": None, "script": script.inferred}
            reason = "several paths" if script.has_multiple_paths else "no path produced"
        if path is None:
            return document | {"path": None, "reason": failure.verdict if failure else reason}
        if maze.minotaur is not None:
            document["waits"] = _count_waits(path)
        if note or solver.can_be_suboptimal(problem.graph.options):
            document["note"] = note or "It may not be the cheapest."
        return document | {"path": maze.cells_to_positions(path)}


def serialize_outcome(solver: Solver, outcome: SearchOutcome) -> dict[str, object]:
    """Return the JSON fields that the answers for a maze and for a graph share."""
    return {
        "solved": outcome.path is not None,
        "solver": solver.name,
        "steps": outcome.step_count,
        "cost": round_cost_for_json(outcome.cost),
        "visited": outcome.visited_count,
    }


def _count_waits(path: list[Cell]) -> int:
    return sum(cell == next_cell for cell, next_cell in pairwise(path))


def _iter_move_run_labels(maze: Maze, path: list[Cell]) -> Iterator[str]:
    transitions = iter_transitions_along_path(maze, create_initial_state(maze), path)
    actions = (transition.action for transition in transitions)
    for action, repeats in groupby(actions):
        count = len(list(repeats))
        yield ACTION_NAMES[action] if count == 1 else f"{ACTION_NAMES[action]} {count}"
