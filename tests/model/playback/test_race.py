import pytest

from mazegame.model.playback.race import MAX_STEPS_PER_TICK, Race
from tests.support.mazes import parse_maze, run_solver
from tests.support.playback import (
    MAZE,
    assert_rewind_restores_state,
    create_search_playback,
    snapshot_search_state,
)

SOLVER_NAMES = ["backtracking", "bfs", "astar", "dstar-lite"]


def create_race(maze, names, **options):
    return Race([create_search_playback(name, maze, **options) for name in names])


def snapshot_race(race):
    lanes = [
        (snapshot_search_state(lane.playback), lane.tick_count, lane.peak_frontier_size)
        for lane in race.lanes
    ]
    return lanes, race.step_index


@pytest.mark.parametrize("names", [SOLVER_NAMES, SOLVER_NAMES[:2], ["tremaux", "iddfs"]])
def test_rewind_restores_every_lane(names):
    race = create_race(MAZE, names)
    assert_rewind_restores_state(race, snapshot_race)
    for lane, name in zip(race.lanes, names, strict=True):
        assert lane.state.search_run.path == run_solver(name, MAZE).path


def test_each_lane_expands_one_cell_per_tick():
    race = create_race(MAZE, SOLVER_NAMES[:3])
    for tick in range(1, 15):
        race.step_forward(1)
        assert [lane.state.visited_count for lane in race.lanes] == [tick] * 3


def test_peak_frontier_size_is_maximum_so_far():
    race = create_race(parse_maze("#.# .P. #T#"), ["bfs", "backtracking"])
    race.step_forward(100)
    assert [lane.peak_frontier_size for lane in race.lanes] == [4, 2]


def test_lanes_stay_in_lockstep_at_max_undo_depth():
    limited, unlimited = (
        create_race(MAZE, SOLVER_NAMES, max_undo_depth=20),
        create_race(MAZE, SOLVER_NAMES),
    )
    limited.step_forward(30)
    while limited.step_back():
        pass
    unlimited.step_forward(limited.step_index)
    assert 0 < limited.step_index < 30
    assert snapshot_race(limited) == snapshot_race(unlimited)


def test_long_backtrack_takes_multiple_ticks():
    race = create_race(parse_maze("TP" + "." * 3 * MAX_STEPS_PER_TICK), SOLVER_NAMES[:1])
    race.step_forward(3 * MAX_STEPS_PER_TICK + 1)
    playback = race.lanes[0].playback
    before = playback.step_index
    race.step_forward(1)
    assert playback.step_index - before == MAX_STEPS_PER_TICK


def test_each_category_has_separate_winners():
    race = create_race(parse_maze("P~T ... ..."), ["bfs", "dijkstra", "astar"])
    assert race.winners == ([], [], [])
    race.step_forward(100)
    assert race.winners.fewest_steps == [0]
    assert race.winners.lowest_cost == [1, 2]
    assert [lane.state.visited_count for lane in race.lanes] == [4, 8, 5]
    assert race.winners.fewest_visited == [0]


def test_solver_that_gives_up_wins_no_category():
    race = create_race(parse_maze("P.... ..... ..T.. ..... ....."), ["left-hand", "dijkstra"])
    race.step_forward(100)
    assert race.lanes[0].playback.outcome.gave_up
    assert race.winners == ([1], [1], [1])
