"""Control the screen on which a maze is generated and then solved."""

from collections.abc import Sequence
from typing import override

from mazegame.controller.app import App
from mazegame.controller.dialogs import cycle_value
from mazegame.controller.keymap import BACK, NEW, create_binding
from mazegame.controller.maze_specs import reseed_spec
from mazegame.controller.playback import (
    DEFAULT_SPEED,
    FINISH,
    PAN,
    PAUSE,
    REWIND,
    SPEED,
    STEP,
    VIEW_BINDINGS,
)
from mazegame.controller.visualizer.maze_solver_screen import HEURISTIC, MOVES, MazeSolverScreen
from mazegame.controller.visualizer.search_controller import (
    NUMBERS,
    SOLVER,
    SearchPlaybackController,
)
from mazegame.controller.visualizer.solver_screen import WEIGHT
from mazegame.controller.visualizer.solvers import SolverConfig
from mazegame.model.errors import MazeError
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.builder import MazeBuilder, create_playback_builder_job
from mazegame.model.generation.source import MazeSource
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import run_job
from mazegame.model.playback.build_playback import BuildPlayback
from mazegame.model.playback.timeline import Timeline
from mazegame.model.search.algorithms.all_paths import ALL_PATHS
from mazegame.model.search.algorithms.backtracking import BACKTRACKING
from mazegame.model.search.selection import MAX_SLOW_SOLVER_CELLS
from mazegame.rendering.narration import format_visited_count
from mazegame.storage.seen_mazes import record_maze_view
from mazegame.user_solver.compatibility import adapt_maze_to_solvers
from mazegame.view.canvas import Canvas
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.styles import WARNING_STYLE
from mazegame.view.visualizer.search import draw_search_screen
from mazegame.view.visualizer.search_maze import DisplayedSearch
from mazegame.view.visualizer.watch import draw_generation_screen, draw_watch_status

DEFAULT_SOLVER_CONFIG = SolverConfig(BACKTRACKING)
GENERATION_SPEED = 30
DEMO_PAUSE_SECONDS = 3
# Above this cell count, a finished build's steps are discarded, to free memory for the search.
MAX_REWINDABLE_CELLS = 100_000

WATCH_KEYMAP = (
    PAUSE,
    STEP,
    FINISH,
    SOLVER,
    NUMBERS,
    BACK,
    SPEED,
    HEURISTIC,
    WEIGHT,
    MOVES,
    REWIND,
    create_binding("g", "next generator", "g", "The next generator", "generator"),
    NEW,
    create_binding("a", "all routes", "a", "Find every route"),
    create_binding("d", "demo", "d", "Demo: go through the algorithms unattended"),
    PAN,
    *VIEW_BINDINGS,
)


def start_watch(
    app: App,
    source: MazeSource,
    solver_config: SolverConfig = DEFAULT_SOLVER_CONFIG,
    *,
    is_demo: bool = False,
) -> None:
    screen = WatchScreen(app, solver_config, is_demo=is_demo)
    if source.spec:
        screen.start_generation(source.spec)
    else:
        maze = run_job(source.load_job())
        record_maze_view(app.store, maze)
        screen.start_search_of_maze(maze)


class WatchScreen(MazeSolverScreen):
    """Its timeline is the build of a generated maze, and then the search."""

    playback: SearchPlaybackController[Timeline]

    def __init__(self, app: App, config: SolverConfig, *, is_demo: bool) -> None:
        super().__init__(app, WATCH_KEYMAP, [config])
        self._view = MazeView(show_rulers=True)
        self.playback = SearchPlaybackController(
            self, [self._view], self._restart_search_or_generation, self.cycle_selected_solver
        )
        self._build: BuildPlayback | None = None
        self._is_demo = is_demo
        # Whether a search was requested since the build ended. The request can be cancelled.
        self._has_requested_search = False
        self._seconds_since_finish = 0.0
        self.actions |= {
            "step": self._step_forward,
            "step back": self._step_back,
            "heat": self._toggle_heat_map,
            "all routes": self._select_all_paths_solver,
            "next generator": self._cycle_generator,
            "new": lambda: self.start_generation(reseed_spec(self._require_maze_spec())),
            "demo": self._toggle_demo,
        }

    def start_generation(self, spec: MazeSpec) -> None:
        job = create_playback_builder_job(spec)
        self.app.start_job("Setting the puzzle", job, self._record_view_and_play_generation)

    def start_search_of_maze(self, maze: Maze) -> None:
        self._has_requested_search = True
        self.start_searches(space=adapt_maze_to_solvers(self.user_solvers, maze))

    @override
    def advance_time(self, seconds: float) -> None:
        self.playback.advance_time(seconds)
        is_finished = self.playback.timeline.is_finished
        self._seconds_since_finish = self._seconds_since_finish + seconds if is_finished else 0

    @override
    def update(self) -> None:
        self.playback.update()
        if self._is_build_finished and not self._has_requested_search:
            self.start_search_of_maze(self.playback.maze)
        elif self._is_demo and self._seconds_since_finish >= DEMO_PAUSE_SECONDS:
            self._seconds_since_finish = 0
            self.configs = [self.get_config_with_next_solver(self.selected_config)]
            if self._spec:
                self._cycle_generator()
            else:
                self.start_searches()

    @override
    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        config = self.selected_config
        title = "Demo" if self._is_demo else playback.maze.name or "Watch"
        fields = [config.solver.name if playback.searches else "building", playback.speed_label]
        draw_watch_status(canvas, title, fields, config.options.moves, playback.maze, self._spec)
        if playback.searches:
            search = playback.searches[0]
            advice = "r reloads it." if search.recording else "Tab tries another solver."
            note = f"{format_visited_count(search.state)} {advice}"
            numbering = playback.get_effective_numbering(search)
            draw_search_screen(canvas, search, self._view, numbering, playback.heat, note)
        elif self._build:
            draw_generation_screen(canvas, self._build, self._view, config.solver.title)

    @override
    def get_frame_timeout(self) -> float:
        timeout = self.playback.get_frame_timeout()
        if self._is_demo and self.playback.timeline.is_finished:
            return min(timeout, DEMO_PAUSE_SECONDS - self._seconds_since_finish)
        return timeout

    @property
    def _is_build_finished(self) -> bool:
        """Whether the build is on display, at its last step."""
        build = self._build
        if build is None or self.playback.timeline is not build:
            return False
        return build.state.builder.is_complete and build.is_finished

    def _record_view_and_play_generation(self, builder: MazeBuilder) -> None:
        self._build = BuildPlayback(builder)
        self._spec = builder.spec
        if not self._is_demo:
            record_maze_view(self.app.store, None, self._spec)
        self._load_generation_playback(self._build, GENERATION_SPEED)
        self.push_onto_stack_once()
        if self.user_solvers:  # their author came to see the search
            self.playback.fast_forward()

    def _load_generation_playback(self, build: BuildPlayback, speed: float = DEFAULT_SPEED) -> None:
        self._has_requested_search = False
        self._seconds_since_finish = 0
        self.playback.searches = []
        self.playback.heat = None
        self.playback.load_maze_timeline(build, build.state.maze, speed)

    @override
    def _load_searches(self, searches: list[DisplayedSearch], space: Maze) -> None:
        [search] = self.playback.searches = searches
        if len(space) > MAX_REWINDABLE_CELLS:
            self._build = None
        self._seconds_since_finish = 0
        self.playback.load_maze_timeline(search.playback, space)
        if search.recording and search.recording.verdict == "too slow":
            self.app.show_message(
                "It had to be stopped. Enter goes to where, and says why.", WARNING_STYLE
            )

    def _restart_search_or_generation(self) -> None:
        """Restart the search or, if it is already at step 0, the build."""
        restarts_search = self.playback.searches and (
            self.playback.timeline.step_index or self.user_solvers
        )
        if self._spec and not restarts_search:
            self.start_generation(self._spec)
        else:
            self.start_searches()

    @override
    def apply_configs(self, configs: Sequence[SolverConfig]) -> None:
        if self.playback.searches:
            self.start_searches(configs)
            return
        self.configs = list(configs)
        self._has_requested_search = False
        title = self.selected_config.solver.title
        self.app.show_message(f"{title} will solve it. Enter skips the building.")

    def _step_forward(self) -> None:
        if self._is_build_finished:
            self.start_search_of_maze(self.playback.maze)
        self.playback.step_forward()

    def _step_back(self) -> None:
        if self.playback.searches and self._build and not self.playback.timeline.step_index:
            self._load_generation_playback(self._build)
        self.playback.step_back()

    def _toggle_heat_map(self) -> None:
        if self.playback.searches:
            self.playback.toggle_heat_map()
        else:
            self.app.show_message("The heat map needs a finished maze: Enter finishes it.")

    def _select_all_paths_solver(self) -> None:
        config = self.selected_config._replace(solver=ALL_PATHS)
        if error := config.find_incompatibility(self.playback.maze):
            raise MazeError(t"The search for {error}.")
        self.replace_selected_config(config)

    def _cycle_generator(self) -> None:
        spec = self._require_maze_spec()
        is_small = spec.width * spec.height <= MAX_SLOW_SOLVER_CELLS
        names = [
            name for name, generator in GENERATORS.items() if is_small or not generator.is_slow
        ]
        next_name = cycle_value(names, spec.generator, 1)
        self.start_generation(reseed_spec(spec._replace(generator=next_name)))

    def _toggle_demo(self) -> None:
        self._is_demo = not self._is_demo
        self.playback.is_paused = False
