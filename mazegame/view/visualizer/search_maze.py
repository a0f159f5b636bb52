"""Draw a search on its maze: visited cells, paths, markers and a wrong answer's corrections."""

from functools import cached_property
from typing import Any, Protocol

from mazegame.model.grid import marks
from mazegame.model.grid.layers import Layer
from mazegame.model.grid.marks import PathOverlay
from mazegame.model.grid.maze import Cell
from mazegame.model.playback.node_state import NodeState
from mazegame.model.playback.parent_tree import MAX_DRAWN_PATH_LENGTH
from mazegame.model.playback.search_playback import CellNumbering, NodePlayback, SearchPlayback
from mazegame.model.search import events
from mazegame.model.search.solver import FrontierType
from mazegame.model.search.statistics import DistanceMap
from mazegame.rendering.markers import Marker
from mazegame.rendering.search_scene import create_search_scene
from mazegame.user_solver.recording import SolverRecording
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.markers import (
    create_current_node_marker,
    create_error_marker,
    create_non_player_markers,
    create_player_marker,
)
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.panel import LegendLabels


class AnyDisplayedSearch(Protocol):
    """A search on display, of a maze or of a graph."""

    @property
    def playback(self) -> NodePlayback[Any]: ...

    @property
    def state(self) -> NodeState: ...

    @property
    def recording(self) -> SolverRecording | None: ...


class DisplayedSearch:
    """A search's playback and, for a user's solver, the recording that it replays."""

    def __init__(self, playback: SearchPlayback, recording: SolverRecording | None = None) -> None:
        self.playback = playback
        self.state = playback.state
        self.recording = recording

    @property
    def error_cell(self) -> Cell | None:
        """The cell at which a user's answer is illegal, once the search has finished."""
        return self.recording.error_cell if self.recording and self.playback.is_finished else None

    @property
    def error_overlays(self) -> tuple[PathOverlay, ...]:
        """The overlays that show what is wrong with the answer; empty until there is one."""
        if not self.playback.is_finished or self.playback.is_optimal_search_pending:
            return ()
        return self._final_error_overlays

    @cached_property
    def _final_error_overlays(self) -> tuple[PathOverlay, ...]:
        playback = self.playback
        recording = self.recording
        maze = self.state.maze
        paths: dict[int, list[Cell] | None] = {}
        if playback.cost_above_optimal and playback.optimal_outcome:
            paths[marks.OPTIMAL_PATH] = playback.optimal_outcome.path
        if recording:
            paths[marks.OPTIMAL_PATH] = recording.better_path
        if recording and recording.verdict == "illegal":
            paths[marks.PATH] = recording.valid_prefix
            if recording.valid_prefix and recording.error_cell is not None:
                paths[marks.WRONG_TURN] = [recording.valid_prefix[-1], recording.error_cell]
        return tuple(
            PathOverlay(maze, kind, cells[-MAX_DRAWN_PATH_LENGTH:])
            for kind, cells in paths.items()
            if cells
        )


def draw_search_maze(
    canvas: Canvas,
    bounds: Rect,
    search: DisplayedSearch,
    view: MazeView,
    numbering: CellNumbering,
    heat: DistanceMap | None,
    visibility: Layer | None = None,
) -> None:
    playback = search.playback
    state = search.state
    scene = create_search_scene(playback, numbering)
    lower_lines = [line for line in search.error_overlays if line.kind == marks.OPTIMAL_PATH]
    upper_lines = [line for line in search.error_overlays if line.kind != marks.OPTIMAL_PATH]
    scene = scene._replace(
        heat=heat, visibility=visibility, lines=(*lower_lines, *scene.lines, *upper_lines)
    )
    if search.error_cell is not None:
        focus = search.error_cell
    elif playback.is_finished:
        focus = state.start
    else:
        focus = state.graph.node_to_cell(playback.current_node)
    view.draw(canvas, bounds, scene, _create_current_piece_markers(search), focus)


def _create_current_piece_markers(search: DisplayedSearch) -> list[Marker]:
    """Return the markers, with keys, doors and the Minotaur as in the current node's state."""
    playback = search.playback
    state = search.state
    step = playback.last_step
    if playback.is_finished:
        markers = [
            *create_non_player_markers(state.maze, state.initial_state),
            create_player_marker(state.start),
        ]
        if search.error_cell is not None:
            markers.append(create_error_marker(search.error_cell))
        return markers
    game_state = state.decode_state(playback.current_node)
    markers = create_non_player_markers(state.maze, game_state if state.is_state_search else None)
    if step and step[0] == events.TRACE_PATH and state.is_state_search:  # P follows the path
        return [*markers, create_player_marker(game_state.cell)]
    if game_state.cell == state.start:
        return [*markers, create_player_marker(state.start)]
    # P goes underneath, since the Minotaur may be at the start in this state.
    return [
        create_player_marker(state.start),
        *markers,
        create_current_node_marker(game_state.cell),
    ]


def get_maze_search_legend_labels(search: DisplayedSearch) -> LegendLabels:
    legend = get_solver_legend_labels(search.playback)
    maze = search.state.maze
    has_items = maze.key_door_pairs or maze.level_options.escape
    if has_items and search.state.solver.frontier_type is not FrontierType.TWO_QUEUES:
        legend.insert(
            1, (marks.VISITED_BACKWARD, "with a key" if maze.key_door_pairs else "holding T")
        )
    correction_labels = {
        marks.OPTIMAL_PATH: "cheapest",
        marks.PATH: "its path",
        marks.WRONG_TURN: "wrong step",
    }
    return legend + [(line.kind, correction_labels[line.kind]) for line in search.error_overlays]


def get_solver_legend_labels(playback: NodePlayback[Any]) -> LegendLabels:
    """Return the labels that apply to a maze and to a graph alike."""
    state = playback.state
    solver = state.solver
    legend = [(marks.VISITED, "visited")]
    if solver.frontier_type is FrontierType.TWO_QUEUES:
        legend.append((marks.VISITED_BACKWARD, "from target"))
    if solver.frontier_type is FrontierType.PATH_STACK:
        legend.append((marks.ABANDONED, "dead end"))
    elif solver.frontier_type is not FrontierType.HIDDEN:
        legend.append((marks.FRONTIER, "frontier"))
    if state.is_dead_end_filling:
        legend.append((marks.ABANDONED, "filled"))
    if solver.is_online:
        legend.append((marks.TRAIL, "walked"))
    if solver.needs_uniform_grid:
        legend.append((marks.JUMPS, "jumps"))
    if not playback.is_finished:
        legend.append((marks.CURRENT_PATH, "path"))
    elif state.search_run.path:
        legend.append((marks.PATH, "final path"))
    return legend
