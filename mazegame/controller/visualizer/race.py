"""Control the screen on which solvers race."""

from collections.abc import Sequence
from typing import override

from mazegame.controller.app import App
from mazegame.controller.keymap import BACK, NEW
from mazegame.controller.maze_specs import DEFAULT_RACE_SPEC, reseed_spec
from mazegame.controller.playback import (
    FINISH,
    PAN,
    PAUSE,
    REWIND,
    SPEED,
    STEP,
    VIEW_BINDINGS,
)
from mazegame.controller.visualizer.lanes import (
    DIFFERENCE,
    LANE_BINDINGS,
    MAX_RACE_SOLVERS,
    LaneController,
)
from mazegame.controller.visualizer.maze_solver_screen import HEURISTIC, MOVES, MazeSolverScreen
from mazegame.controller.visualizer.search_controller import NUMBERS, SearchPlaybackController
from mazegame.controller.visualizer.solver_screen import WEIGHT
from mazegame.controller.visualizer.solvers import SolverConfig
from mazegame.model.generation.builder import build_maze_job
from mazegame.model.generation.share_code import encode_share_code
from mazegame.model.generation.source import GeneratedSource, MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import run_job
from mazegame.model.playback.race import Race
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.execution import solve_job
from mazegame.model.search.problem import create_maze_problem
from mazegame.storage.seen_mazes import record_maze_view
from mazegame.user_solver.compatibility import adapt_maze_to_solvers
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.visualizer.race import draw_race
from mazegame.view.visualizer.search_maze import DisplayedSearch
from mazegame.view.widgets import draw_status_line

DEFAULT_RACE_SOLVERS = SOLVERS["bfs"], SOLVERS["astar"]
DEFAULT_RACE_CONFIGS = tuple(map(SolverConfig, DEFAULT_RACE_SOLVERS))
MAX_SEED_ATTEMPTS = 100

RACE_KEYMAP = (
    PAUSE,
    STEP,
    FINISH,
    *LANE_BINDINGS,
    NEW,
    BACK,
    DIFFERENCE,
    HEURISTIC._replace(help="The next heuristic for the solver last changed"),
    WEIGHT._replace(help="The next weight for it"),
    MOVES,
    NUMBERS,
    SPEED,
    REWIND,
    PAN,
    *VIEW_BINDINGS,
)


def find_spec_where_cheapest_is_longer() -> MazeSpec:
    """Return the spec of a random maze whose cheapest path is longer than its shortest."""
    for _ in range(MAX_SEED_ATTEMPTS):
        spec = reseed_spec(DEFAULT_RACE_SPEC)
        problem = create_maze_problem(run_job(build_maze_job(spec)))
        shortest, cheapest = (
            run_job(solve_job(solver, problem)).path or [] for solver in DEFAULT_RACE_SOLVERS
        )
        if len(shortest) < len(cheapest):
            break
    return spec


def start_race(
    app: App,
    source: MazeSource,
    solver_configs: Sequence[SolverConfig] = DEFAULT_RACE_CONFIGS,
) -> None:
    RaceScreen(app, solver_configs).start_race_on_maze(source)


class RaceScreen(MazeSolverScreen):
    playback: SearchPlaybackController[Race]

    def __init__(self, app: App, configs: Sequence[SolverConfig]) -> None:
        super().__init__(app, RACE_KEYMAP, configs)
        views = [MazeView(show_rulers=True) for _ in range(MAX_RACE_SOLVERS)]
        self.playback = SearchPlaybackController(
            self, views, self.start_searches, self.cycle_selected_solver
        )
        self._lanes = LaneController(self)
        self.actions["new"] = self._start_race_on_new_maze

    def start_race_on_maze(self, source: MazeSource) -> None:
        spec = source.spec

        def record_view_and_start_searches(maze: Maze) -> None:
            record_maze_view(self.app.store, None if spec else maze, spec)
            maze = adapt_maze_to_solvers(self.user_solvers, maze)
            self.start_searches(space=maze, on_complete=set_spec_and_resume_playback)

        def set_spec_and_resume_playback() -> None:
            self._spec = spec
            self.playback.heat = None
            self.playback.is_paused = False

        self.app.start_job("Building the maze", source.load_job(), record_view_and_start_searches)

    @override
    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        fields = [f"Tick {playback.timeline.step_index}", playback.speed_label or "finished"]
        if self.selected_config.options.moves == 8:
            fields.append("8 moves")
        label = encode_share_code(self._spec) if self._spec else playback.maze.size_label
        draw_status_line(canvas, "Race", fields, label)
        draw_race(
            canvas,
            playback.timeline,
            playback.searches,
            playback.views,
            [playback.get_effective_numbering(search) for search in playback.searches],
            playback.heat,
            self.selected_index,
        )

    @override
    def _load_searches(self, searches: list[DisplayedSearch], space: Maze) -> None:
        self.playback.searches = searches
        self.playback.load_maze_timeline(Race([search.playback for search in searches]), space)

    @override
    def show_hint_if_duplicate(self, config: SolverConfig) -> None:
        if config in self.configs:
            self.app.show_message("h gives it another heuristic.")

    def _start_race_on_new_maze(self) -> None:
        spec = self._require_maze_spec()
        is_default = spec._replace(seed=DEFAULT_RACE_SPEC.seed) == DEFAULT_RACE_SPEC
        self.start_race_on_maze(
            GeneratedSource(
                find_spec_where_cheapest_is_longer() if is_default else reseed_spec(spec)
            )
        )
