"""One graded run of a user's solver, which can be replayed like a built-in search."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.search.events import VISIT, SearchSteps
from mazegame.model.search.execution import SearchOutcome
from mazegame.model.search.graph import Graph, Node, Targets
from mazegame.model.search.solver import FrontierType, Solver
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.protocol import ExecutionSnapshot

type Verdict = Literal["ok", "not best", "illegal", "missed", "differs", "crashed", "too slow"]


class SolverRecording(NamedTuple):
    user_solver: UserSolver
    maze: Maze
    visits: Sequence[Cell]
    parents: Sequence[Cell]  # by cell, inferred from the visits; NO_CELL if unknown
    outcome: SearchOutcome  # has a path only if the path is legal
    verdict: Verdict
    explanation: str  # the failure or a note; may be empty
    traceback: Sequence[str]
    valid_prefix: list[Cell]  # the path up to its first illegal step, if any
    error_cell: Cell | None  # the cell that the explanation is about
    better_path: list[Cell] | None
    seconds: float
    sources: dict[str, list[str]]  # the lines of each file that a snapshot refers to
    snapshots: list[ExecutionSnapshot]  # one for each of the first visits
    last_snapshot: ExecutionSnapshot
    headline: str = ""  # replaces the outcome's verdict, for a script
    has_all_visits: bool = True
    was_advancing: bool = False  # it was too slow, but its search was still reaching new cells

    @property
    def has_failed(self) -> bool:
        return self.verdict not in ("ok", "not best")

    @property
    def summary(self) -> str:
        if self.verdict != "ok":
            return self.explanation
        summary = self.outcome.format_route_length_or_failure()
        return f"{summary}. {self.explanation}" if self.explanation else summary

    @property
    def replay_solver(self) -> Solver:
        name = self.user_solver.name
        return Solver(
            name,
            name,
            self._replay_steps,
            FrontierType.HIDDEN,
            (),
            supported_options=self.user_solver.supported_options,
        )

    def _replay_steps(self, graph: Graph, start: Node, targets: Targets) -> SearchSteps:
        for cell in self.visits:
            yield VISIT, cell, self.parents[cell], 0
        return self.outcome.path
