import pytest

from mazegame.model.game.score import (
    GameResult,
    compare_with_record,
    find_best_result_by_category_job,
)
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.jobs import run_job

DEFAULT_RESULT = GameResult(
    "12x8", "treasure", "a", "", 20, 20, 20, 20, 22, 10.0, 3, False, "", "", ""
)


def create_result(seed=0, options=None, **fields):
    return DEFAULT_RESULT._replace(
        code=encode_share_code(MazeSpec(12, 8, seed, **options or {}))
    )._replace(**fields)


def find_records(*results):
    return list(run_job(find_best_result_by_category_job(list(results))).values())


def test_lowest_cost_ratio_holds_record():
    close = create_result(cost=110, optimal_cost=100)
    assert find_records(create_result(cost=30), close, create_result(cost=25)) == [close]


def test_tie_goes_to_fewer_seconds_per_step():
    longer = create_result(2, cost=60, optimal_cost=60, optimal_steps=60, seconds=20)
    assert find_records(create_result(1), longer, create_result(3, seconds=7)) == [longer]


def test_in_fog_all_that_are_within_par_tie():
    lucky = create_result(mode="treasure in fog", par=50)
    quick = lucky._replace(cost=50, seconds=9)
    assert find_records(lucky, quick, quick._replace(cost=51, seconds=1)) == [quick]


@pytest.mark.parametrize("disqualifier", ["assisted", "practice"])
def test_only_a_first_unassisted_attempt_counts(disqualifier):
    ineligible_result = create_result(**{disqualifier: True})
    assert (
        find_records(ineligible_result) == []
        and not compare_with_record(ineligible_result, {}).is_record
    )


def test_each_kind_of_maze_has_its_own_category():
    options = [
        *({name: True} for name in ("escape", "fog", "minotaur")),
        *({name: 1} for name in ("loops", "mud", "keys")),
        *({"keys": 2}, {"generator": "obstacles"}, {"target": (0, 0)}, {}),
    ]
    others = [
        create_result(size="9x9"),
        create_result(daily="2027-01-01"),
        create_result(code="12x8-fromlater"),
        *(create_result(code="", level=level) for level in "ab"),
        *(create_result(code="", maze=maze) for maze in "ab"),
    ]
    results = [create_result(options=spec_options) for spec_options in options] + others
    assert find_records(*results) == results


def test_comparison_includes_previous_record():
    record = create_result()
    previous_records = run_job(find_best_result_by_category_job([record]))
    assert compare_with_record(create_result(seconds=10), previous_records) == (False, record)
    assert compare_with_record(create_result(seconds=9), previous_records) == (True, record)
