"""Par, stars and records."""

from enum import IntEnum, auto
from functools import cache
from math import inf
from typing import NamedTuple

from mazegame.model.errors import MazeError
from mazegame.model.game.fog_explorer import compute_fog_par_job
from mazegame.model.game.game import Game
from mazegame.model.generation.share_code import decode_share_code
from mazegame.model.grid.maze import Cell, Maze
from mazegame.model.jobs import Job
from mazegame.model.search.execution import find_optimal_path_job

TWO_STAR_PAR_RATIO = 1.5


class Par(NamedTuple):
    optimal_path: list[Cell]
    optimal_cost: int
    cost: int  # the highest cost that earns three stars


class GameResult(NamedTuple):
    """A won game, as stored. Without mud, `cost` equals `steps`."""

    size: str
    mode: str
    maze: str  # the maze's fingerprint
    code: str
    steps: int
    cost: int
    optimal_cost: int
    optimal_steps: int
    par: int
    seconds: float
    stars: int
    assisted: bool
    date: str
    campaign: str
    level: str
    name: str = ""
    practice: bool = False
    daily: str = ""  # the date, if it was a daily maze
    tries: int = 1
    had_help: bool = False  # in any try; `assisted` covers only the last
    was_seen: bool = False  # before the game began, whereas `practice` also covers a restart

    @property
    def is_record_eligible(self) -> bool:
        return not self.assisted and not self.practice

    @property
    def is_in_fog(self) -> bool:
        return self.mode.endswith("fog")

    @property
    def cost_differs_from_steps(self) -> bool:
        return self.cost != self.steps or self.optimal_cost != self.optimal_steps

    @property
    def cost_ratio(self) -> float:
        """Return `cost` over `optimal_cost` or, in fog, where beating par is luck, over `par`."""
        reference_cost = self.par if self.is_in_fog else self.optimal_cost
        return max(1, self.cost / reference_cost) if reference_cost else 1

    @property
    def seconds_per_optimal_step(self) -> float:
        """Return the play time for each step of the optimal path."""
        return self.seconds / max(1, self.optimal_steps)


def add_ten_percent_par_margin(optimal_cost: int) -> int:
    return optimal_cost + optimal_cost // 10


def compute_par_job(maze: Maze, cost_limit: float = inf) -> Job[Par]:
    """Compute the optimal path and par of `maze`; the path is empty if there is none.

    Par is the level's own, or else the optimal cost plus a tenth. In fog it is raised to the
    simulated explorers' cost, and they may stop once past `cost_limit`.
    """
    path = yield from find_optimal_path_job(maze)
    if path is None:
        return Par([], 0, 0)
    optimal_cost = maze.compute_path_cost(path)
    cost = max(optimal_cost, maze.level_options.par or add_ten_percent_par_margin(optimal_cost))
    if maze.level_options.fog and not maze.level_options.par:
        cost = max(cost, (yield from compute_fog_par_job(maze, optimal_cost, cost_limit)))
    return Par(path, optimal_cost, cost)


def compute_stars(game: Game, par: int) -> int:
    if game.is_assisted or game.cost > par * TWO_STAR_PAR_RATIO:
        return 1
    return 3 if game.cost <= par else 2


def create_game_result(game: Game, par: Par, fingerprint: str, date: str) -> GameResult:
    campaign, level = game.level_key or ("", "")
    return GameResult(
        size=game.maze.size_label,
        mode=game.maze.level_options.mode,
        maze=fingerprint,
        code=game.share_code,
        steps=game.step_count,
        cost=game.cost,
        optimal_cost=par.optimal_cost,
        optimal_steps=max(0, len(par.optimal_path) - 1),
        par=par.cost,
        seconds=round(game.elapsed_seconds, 2),
        stars=compute_stars(game, par.cost),
        assisted=game.is_assisted,
        date=date,
        campaign=campaign,
        level=level,
        name=game.maze.name,
        practice=game.is_practice,
        daily=game.daily_date,
        tries=game.counters.try_count,
        had_help=game.is_assisted or game.counters.hint_count + game.counters.search_count > 0,
        was_seen=game.was_seen,
    )


class RecordGroup(IntEnum):
    """The origin of a maze. The records screen sorts by this value."""

    GENERATED = auto()
    DAILY = auto()
    LEVEL = auto()
    FILE = auto()


class RecordCategory(NamedTuple):
    """The identity of one row of the records."""

    group: RecordGroup
    key: tuple[str, ...] = ()


class RecordComparison(NamedTuple):
    is_record: bool = False
    previous_record: GameResult | None = None  # the record before this result


class WinSummary(NamedTuple):
    game: Game
    optimal_path: list[Cell]
    result: GameResult
    record_comparison: RecordComparison | None = None  # None in a play-test
    streak_days: int = 0  # for a daily maze


@cache
def describe_share_code_features(code: str) -> tuple[str, ...]:
    try:
        return decode_share_code(code).describe_non_default_features()
    except MazeError:  # from a newer release, whose mazes may be of any kind
        return (code,)


def get_record_category(result: GameResult) -> RecordCategory:
    """Return the row in which `result` competes. Each level and file has its own."""
    if result.daily:
        return RecordCategory(RecordGroup.DAILY)
    if result.level:
        return RecordCategory(RecordGroup.LEVEL, (result.campaign, result.level))
    if result.code:
        return RecordCategory(
            RecordGroup.GENERATED, (result.size, *describe_share_code_features(result.code))
        )
    return RecordCategory(RecordGroup.FILE, (result.maze, result.mode))


def find_best_result_by_category_job(
    results: list[GameResult],
) -> Job[dict[RecordCategory, GameResult]]:
    """Find the best eligible result in each category; a tie goes to the earlier one."""
    records: dict[RecordCategory, GameResult] = {}
    for index, result in enumerate(results):
        if result.is_record_eligible:
            category = get_record_category(result)
            if _beats_record(result, records.get(category)):
                records[category] = result
        yield index / len(results)
    return records


def compare_with_record(
    result: GameResult, records: dict[RecordCategory, GameResult]
) -> RecordComparison:
    record = records.get(get_record_category(result))
    return RecordComparison(result.is_record_eligible and _beats_record(result, record), record)


def _beats_record(result: GameResult, record: GameResult | None) -> bool:
    """Compare the cost ratios, and then the times for each step."""
    if record is None:
        return True
    if result.cost_ratio != record.cost_ratio:
        return result.cost_ratio < record.cost_ratio
    return result.seconds_per_optimal_step < record.seconds_per_optimal_step
