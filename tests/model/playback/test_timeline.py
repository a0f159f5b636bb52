"""Stepping forward and back restores the display."""

import pytest

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import MazeBuilder
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.marks import NO_MARK, PATH, TRAIL, WRONG_TURN, get_mark_kind
from mazegame.model.playback.build_playback import BuildPlayback
from mazegame.model.playback.timeline import Playback
from mazegame.model.playback.walk_playback import WalkPlaybackState
from tests.support.mazes import generate_maze, parse_maze
from tests.support.playback import (
    assert_rewind_restores_state,
    create_search_playback,
    snapshot_search_state,
)


@pytest.mark.parametrize("name", GENERATORS)
def test_build_rewinds_and_ends_as_specified_maze(name):
    playback = BuildPlayback(MazeBuilder(MazeSpec(7, 5, 2, name, loops=50, mud=30)))
    state = playback.state
    assert_rewind_restores_state(
        playback, lambda _: (state.maze.open_sides[:], state.maze.costs[:])
    )
    assert state.maze == generate_maze(7, 5, 2, name, loops=50, mud=30)
    assert set(map(get_mark_kind, state.marks)) <= {NO_MARK, TRAIL}
    assert_rewind_restores_state(
        BuildPlayback(MazeBuilder(state.builder.spec)), lambda playback: playback.state.marks[:]
    )


def test_walk_rewinds_and_marks_wrong_turns():
    state = WalkPlaybackState(parse_maze("P..T #.##"), [0, 1, 5, 1, 2, 3], [0, 1, 2, 3])
    lines = state.path_overlays.values()
    assert_rewind_restores_state(
        Playback(state), lambda _: (state.marks[:], [line.direction_masks[:] for line in lines])
    )
    assert (state.path_overlays[PATH].cells, state.path_overlays[WRONG_TURN].cells) == (
        [1, 2, 3],
        [5, 1],
    )


def test_rewind_stops_at_max_undo_depth():
    limited, unlimited = (
        create_search_playback("astar", max_undo_depth=10),
        create_search_playback("astar"),
    )
    limited.step_forward(30)
    unlimited.step_forward(20)
    assert sum(limited.step_back() for _ in range(30)) == 10
    assert snapshot_search_state(limited) == snapshot_search_state(unlimited)
    limited.step_forward(10**6)
    unlimited.step_forward(10**6)
    assert snapshot_search_state(limited) == snapshot_search_state(unlimited)
