import pytest

from mazegame.model.playback.walk_playback import count_detours_from_optimal_path

BACKTRACKING_PATH = [1, 0, 1, 2]


@pytest.mark.parametrize(
    ("walked_cells", "expected_count"),
    [(BACKTRACKING_PATH, 0), ([1, 5, 6, 5, 1, 0, 4, 0, 1, 2], 2), ([1, 0, 1, 0, 1, 2], 1)],
)
def test_each_segment_off_optimal_path_is_one_wrong_turn(walked_cells, expected_count):
    assert count_detours_from_optimal_path(walked_cells, BACKTRACKING_PATH) == expected_count
