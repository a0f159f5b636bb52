"""The results of `check` as CSV and JSON."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from mazegame.cli.commands.check.case import CheckCase, CheckResult
from mazegame.cli.commands.check.mazes import NamedMaze
from mazegame.cli.output import round_cost_for_json
from mazegame.formats.tables import format_csv_table

SECONDS_DECIMALS = 6


type Record = dict[str, str | float | None]  # one row of CSV or one object of JSON


class CheckReportRow(NamedTuple):
    named_maze: NamedMaze
    case: CheckCase
    check_result: CheckResult

    @property
    def solver_label(self) -> str:
        """The name with any heuristic and weight, which tell runs of one solver apart."""
        _, _, heuristic, weight = self.case.options
        words = [self.case.solver.name]
        if heuristic:
            words.append(str(heuristic))
        if weight != 1:
            words.append(f"weight {weight:g}")
        return " ".join(words)

    @property
    def columns(self) -> Record:
        outcome = self.check_result.outcome
        has_run = self.check_result.verdict != "not run"
        return {
            "solver": self.solver_label,
            "maze": self.named_maze.name,
            "verdict": self.check_result.verdict,
            "steps": outcome.step_count,
            "cost": round_cost_for_json(outcome.cost),
            "least": round_cost_for_json(self.case.optima.cheapest.cost),
            "visited": outcome.visited_count if has_run else None,
            "seconds": round(self.check_result.seconds, SECONDS_DECIMALS) if has_run else None,
            "detail": self.check_result.detail,
            "peak_frontier": self.check_result.peak_frontier_size,
        }


def group_by_solver(rows: list[CheckReportRow]) -> list[list[CheckReportRow]]:
    groups: dict[str, list[CheckReportRow]] = {}
    for row in rows:
        groups.setdefault(row.solver_label, []).append(row)
    return list(groups.values())


def count_passed(rows: list[CheckReportRow]) -> int:
    return sum(row.check_result.verdict == "ok" for row in rows)


def summarize_solvers(rows: list[CheckReportRow]) -> list[Record]:
    """Return a record for each solver, with its total and its first failure or timeout."""
    records: list[Record] = []
    for group in group_by_solver(rows):
        results = [row.check_result for row in group]
        failure = min(
            (result for result in results if result.verdict != "ok" or result.is_unfinished),
            key=_rank_by_vagueness,
            default=CheckResult("ok", ""),
        )
        records.append(
            {
                "solver": group[0].solver_label,
                "passed": count_passed(group),
                "total": len(group),
                "verdict": failure.verdict,
                "detail": failure.detail,
            }
        )
    return records


def _rank_by_vagueness(result: CheckResult) -> tuple[bool, ...]:
    """Return a sort key that puts the results that name a mistake first."""
    return result.is_unfinished, result.verdict == "not run", result.lacks_visits


def format_json_report(records: list[Record]) -> Iterator[str]:
    yield json.dumps({"results": records})


def format_csv_report(records: list[Record]) -> Iterator[str]:
    yield from format_csv_table([records[0], *(record.values() for record in records)])
