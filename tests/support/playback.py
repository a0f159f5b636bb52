"""Create search playbacks, and snapshot their state."""

from mazegame.model.playback.search_playback import SearchPlayback
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import create_maze_problem
from tests.support.mazes import generate_maze

MAZE = generate_maze(9, 8, 4, loops=40, mud=25)


def create_search_playback(solver, maze=MAZE, max_undo_depth=10**6, **options):
    solver = SOLVERS[solver] if isinstance(solver, str) else solver
    return SearchPlayback(
        create_maze_problem(maze, SearchOptions(**options)), solver, max_undo_depth
    )


def snapshot_search_state(playback):
    playback.update_current_path()
    state, frontier = playback.state, playback.state.frontier
    nodes = [state.get_displayed_node(cell) for cell in range(len(state.maze))]
    cells = (
        state.marks[:],
        list(state.visit_numbers),
        nodes,
        [state.g_scores[node] for node in nodes],
    )
    frontier_contents = frontier.stack[:], list(map(list, frontier.queues)), frontier.peek_heap(999)
    lines = [
        line and line.direction_masks[:]
        for line in (state.parent_tree.current_path, state.path_overlay, state.jump_overlay)
    ]
    return (
        cells,
        frontier_contents,
        [line or None for line in lines],
        state.visited_count,
        playback.last_step,
    )


def assert_rewind_restores_state(timeline, take_snapshot):
    """Assert that each snapshot is unchanged on rewinding, and again on replaying."""
    frames = [take_snapshot(timeline)]
    while not timeline.is_finished:
        timeline.step_forward(1)
        frames.append(take_snapshot(timeline))
    timeline.step_forward(3)
    assert timeline.step_index == len(frames) - 1
    for frame in reversed(frames):
        assert take_snapshot(timeline) == frame
        assert timeline.step_back() == (frame is not frames[0])
    for stride in (1, 7, 2, 10**6):
        timeline.step_back()
        timeline.step_forward(stride)
        assert take_snapshot(timeline) == frames[timeline.step_index]
    assert timeline.is_finished
