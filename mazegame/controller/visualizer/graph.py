"""Control the screen on which one solver searches a graph, or several race on it."""

import os
from collections.abc import Sequence
from functools import partial
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import DialogChoices, show_choice_dialog
from mazegame.controller.keymap import BACK, HELP, PANEL, QUIT, create_binding, remove_footer_hints
from mazegame.controller.playback import FINISH, PAUSE, REWIND, SPEED, STEP, TimelineController
from mazegame.controller.visualizer.lanes import DIFFERENCE, LANE_BINDINGS, LaneController
from mazegame.controller.visualizer.search_controller import (
    NUMBERS,
    SOLVER,
    NumberingSelection,
    create_tab_actions,
)
from mazegame.controller.visualizer.solver_screen import WEIGHT, SolverScreen
from mazegame.controller.visualizer.solvers import SolverConfig
from mazegame.formats.background import run_in_background_job
from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job
from mazegame.model.layout.diagram import MAX_DRAWN_NODES
from mazegame.model.playback.graph_playback import GraphPlayback
from mazegame.model.playback.race import Race
from mazegame.model.playback.timeline import Timeline
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.graph_analysis import (
    analyze_graph_heuristic,
    select_default_graph_solver,
)
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.solver import Solver, SolverProtocol
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.graph_runs import (
    find_solver_incompatibility,
    run_and_grade_graph_solver_job,
)
from mazegame.user_solver.recording import SolverRecording
from mazegame.view.canvas import Canvas
from mazegame.view.graph.graph_view import GraphView
from mazegame.view.visualizer.search_graph import (
    DisplayedGraphSearch,
    draw_graph_race,
    draw_graph_search_screen,
)
from mazegame.view.widgets import draw_status_line

GRAPH_SPEED = 2  # steps per second: each step of a small graph is read
RAMP_DELAY_SECONDS = 30
SCROLL_ROWS = 5

GRAPH_BINDINGS = (
    NUMBERS._replace(help="Numbers beside the nodes: order visited, g, h, f"),
    BACK,
    SPEED,
    create_binding("t", "tree", "t", "The search tree, or the graph", "tree"),
    create_binding(
        "h", "heuristic", "h", "Is the heuristic admissible and consistent?", "heuristic"
    ),
    WEIGHT,
    REWIND,
    create_binding("up", "scroll up", "↑", "Scroll the search tree up"),
    create_binding("down", "scroll down", "↓", "Scroll the search tree down"),
    PANEL,
    *remove_footer_hints(QUIT),
    HELP,
)
GRAPH_WATCH_KEYMAP = PAUSE, STEP, FINISH, SOLVER, *GRAPH_BINDINGS
GRAPH_RACE_KEYMAP = PAUSE, STEP, FINISH, *LANE_BINDINGS, DIFFERENCE, *GRAPH_BINDINGS


def create_default_graph_solver_configs(graph: NamedGraph, *, is_race: bool) -> list[SolverConfig]:
    """Return the default solver of `graph` or, for a race, that and one to contrast it with."""
    solver = select_default_graph_solver(graph)
    other_name = {"astar": "dijkstra", "dijkstra": "bfs", "bfs": "backtracking"}[solver.name]
    if is_race:
        return [SolverConfig(SOLVERS[other_name]), SolverConfig(solver)]
    return [SolverConfig(solver if graph.is_weighted or graph.heuristic else SOLVERS[other_name])]


def validate_graph_solver_configs(graph: NamedGraph, configs: Sequence[SolverConfig]) -> None:
    for solver, options in configs:
        create_graph_problem(graph, options)
        if error := find_solver_incompatibility(solver, graph):
            raise error


def start_graph_search(app: App, graph: NamedGraph, configs: Sequence[SolverConfig]) -> None:
    """Watch a search of `graph` or, with several `configs`, race them."""
    GraphScreen(app, graph, configs).start_searches()


def show_watch_or_race_dialog(app: App, path: str, graph: NamedGraph) -> None:
    """Ask whether to watch or to race on `graph`, which was read from `path`."""
    choices: DialogChoices = {
        label: partial(
            start_graph_search,
            app,
            graph,
            create_default_graph_solver_configs(graph, is_race=is_race),
        )
        for label, is_race in (("Watch", False), ("Race", True))
    }
    show_choice_dialog(app, os.path.basename(path), f"Read {graph}", choices)


class GraphScreen(SolverScreen[NamedGraph, DisplayedGraphSearch]):
    def __init__(self, app: App, graph: NamedGraph, configs: Sequence[SolverConfig]) -> None:
        is_race = len(configs) > 1
        super().__init__(app, GRAPH_RACE_KEYMAP if is_race else GRAPH_WATCH_KEYMAP, configs)
        self.playback = TimelineController[Timeline](self, self.start_searches)
        if len(graph) <= MAX_DRAWN_NODES:
            self.playback.speed.ramp_delay_seconds = RAMP_DELAY_SECONDS
        self._graph = graph
        self._view = GraphView(graph, may_abbreviate=is_race)
        self._searches: list[DisplayedGraphSearch] = []
        self._numbering = NumberingSelection(app)
        self._lanes = LaneController(self) if is_race else None
        self.actions |= create_tab_actions(self.cycle_selected_solver) | {
            "numbers": lambda: self._numbering.cycle_and_announce_numbering(self._searches),
            "heuristic": self._show_heuristic_report,
            "tree": self._view.toggle_search_tree,
            "scroll up": partial(self._view.outline.scroll, -SCROLL_ROWS),
            "scroll down": partial(self._view.outline.scroll, SCROLL_ROWS),
        }

    @property
    @override
    def space(self) -> NamedGraph:
        return self._graph

    @override
    def advance_time(self, seconds: float) -> None:
        self.playback.advance_time(0 if self._view.layouts.is_pending else seconds)

    @override
    def update(self) -> None:
        self._view.layouts.advance_pending_layouts(self.app.console.get_time)
        self.playback.update()

    @override
    def get_frame_timeout(self) -> float:
        return 0 if self._view.layouts.is_pending else self.playback.get_frame_timeout()

    @override
    def draw(self, canvas: Canvas) -> None:
        timeline = self.playback.timeline
        speed_label = self.playback.speed_label
        numberings = list(map(self._numbering.get_effective_numbering, self._searches))
        if isinstance(timeline, Race):
            fields = [f"Tick {timeline.step_index}", speed_label or "finished"]
            draw_status_line(canvas, "Race", fields, self._graph.size_label)
            draw_graph_race(
                canvas, timeline, self._searches, self._view, numberings, self.selected_index
            )
        else:
            fields = [self.selected_config.solver.name, speed_label]
            draw_status_line(canvas, "Watch", fields, self._graph.size_label)
            draw_graph_search_screen(canvas, self._searches[0], self._view, numberings[0])

    @override
    def _get_inactive_actions(self) -> set[str]:
        if not self._graph.heuristic:
            return {"heuristic", "weight"}
        return {"weight"}.difference(self.selected_config.solver.supported_options)

    @override
    def _can_cycle_to_solver(self, solver: SolverProtocol, options: SearchOptions) -> bool:
        error = find_solver_incompatibility(solver, self._graph)
        return error is None and not self._is_solver_in_configs(solver)

    @override
    def _run_and_grade_solver_job(
        self, solver: UserSolver, space: NamedGraph, options: SearchOptions
    ) -> Job[SolverRecording]:
        return run_and_grade_graph_solver_job(solver, space)

    @override
    def _create_search_job(
        self,
        space: NamedGraph,
        solver: Solver,
        options: SearchOptions,
        recording: SolverRecording | None,
        max_undo_depth: int,
    ) -> Job[DisplayedGraphSearch]:
        return run_in_background_job(
            len(space),
            lambda: DisplayedGraphSearch(GraphPlayback(space, solver, options), recording),
        )

    @override
    def _load_searches(self, searches: list[DisplayedGraphSearch], space: NamedGraph) -> None:
        self._view.outline.reset_scroll()
        self._searches = searches
        playbacks = [search.playback for search in searches]
        timeline = Race(playbacks) if len(searches) > 1 else playbacks[0]
        self.playback.load_timeline(timeline, len(space), GRAPH_SPEED)

    def _show_heuristic_report(self) -> None:
        report = analyze_graph_heuristic(self._graph)
        if report is None:
            raise MazeError("This graph has no heuristic for its target, so h is 0.")
        self.app.show_message(str(report))
