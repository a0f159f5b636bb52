"""The base class of the screens that run solvers, on a maze or on a graph."""

from collections.abc import Sequence

from mazegame.controller.app import App
from mazegame.controller.dialogs import cycle_value
from mazegame.controller.keymap import Keymap, create_binding
from mazegame.controller.playback import PlaybackScreen
from mazegame.controller.screen import ActionCallback
from mazegame.controller.visualizer.solvers import SolverConfig
from mazegame.model.jobs import Job
from mazegame.model.playback.timeline import DEFAULT_MAX_UNDO_DEPTH
from mazegame.model.search.algorithms import SOLVERS
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.search_space import SearchSpace
from mazegame.model.search.solver import Solver, SolverProtocol
from mazegame.user_solver.discovery import UserSolver
from mazegame.user_solver.recording import SolverRecording

WEIGHT = create_binding("w", "weight", "w", "The next weight on the heuristic", "weight")
RELOAD = create_binding("r", "reload", "r", "Run your solver again, as it is now", "reload")


class SolverScreen[SpaceT: SearchSpace, SearchT](PlaybackScreen):
    """Shows a search for each of `configs`, and starts them again when a key changes one.

    It pushes itself onto the screen stack once its first searches are loaded.
    """

    def __init__(self, app: App, keymap: Keymap, configs: Sequence[SolverConfig]) -> None:
        user_solvers = (solver for solver, _ in configs if isinstance(solver, UserSolver))
        self.user_solvers = list(dict.fromkeys(user_solvers))
        super().__init__(app, (RELOAD, *keymap) if self.user_solvers else keymap)
        self.configs = list(configs)
        self.selected_index = len(configs) - 1  # of the config that Tab, h and w change
        self._recordings: dict[SolverConfig, tuple[SpaceT, SolverRecording]] = {}
        self.actions |= {
            "weight": lambda: self.replace_selected_config(
                self.selected_config.copy_with_next_weight()
            ),
            "reload": self._reload_user_solvers,
        }

    @property
    def space(self) -> SpaceT:
        """The maze or graph on display."""
        raise NotImplementedError

    @property
    def selected_config(self) -> SolverConfig:
        return self.configs[self.selected_index]

    def start_searches(
        self,
        configs: Sequence[SolverConfig] = (),
        space: SpaceT | None = None,
        on_complete: ActionCallback | None = None,
    ) -> None:
        """Prepare a search of `space` for each config, then show them; both default to the current.

        No state changes until all are prepared, because the job can be cancelled.
        """
        new_configs = list(configs or self.configs)
        new_space = space or self.space

        def show_searches(searches: list[SearchT]) -> None:
            self.configs = new_configs
            self.selected_index = min(self.selected_index, len(new_configs) - 1)
            self._load_searches(searches, new_space)
            self.push_onto_stack_once()
            if on_complete:
                on_complete()

        label = "Running your solver" if self.user_solvers else "Preparing the search"
        self.app.start_job(label, self._prepare_searches_job(new_configs, new_space), show_searches)

    def apply_configs(self, configs: Sequence[SolverConfig]) -> None:
        """Replace the current configs, after a key has changed them."""
        self.start_searches(configs)

    def replace_selected_config(self, config: SolverConfig) -> None:
        configs = self.configs[:]
        configs[self.selected_index] = config
        self.apply_configs(configs)

    def cycle_selected_solver(self, direction: int) -> None:
        config = self.get_config_with_next_solver(self.selected_config, direction)
        self.show_hint_if_duplicate(config)
        self.replace_selected_config(config)

    def show_hint_if_duplicate(self, config: SolverConfig) -> None:
        """Say how to make `config` differ, if another lane already runs it."""

    def get_config_with_next_solver(self, config: SolverConfig, direction: int = 1) -> SolverConfig:
        """Return `config` with the next selectable solver, or the previous if `direction` is -1."""
        solvers: list[SolverProtocol] = [*SOLVERS.values(), *self.user_solvers]
        if config.solver not in solvers:  # the search for every path has its own key
            solvers.append(config.solver)
        solvers = [
            solver
            for solver in solvers
            if solver == config.solver or self._can_cycle_to_solver(solver, config.options)
        ]
        return config._replace(solver=cycle_value(solvers, config.solver, direction))

    def _is_solver_in_configs(self, solver: SolverProtocol) -> bool:
        return any(config.solver == solver for config in self.configs)

    def _reload_user_solvers(self) -> None:
        self._recordings.clear()
        self.playback.is_paused = False
        self.apply_configs(self.configs)

    def _prepare_searches_job(
        self, configs: Sequence[SolverConfig], space: SpaceT
    ) -> Job[list[SearchT]]:
        """Prepare a search of `space` for each config. All share one undo limit."""
        searches: list[SearchT] = []
        max_undo_depth = DEFAULT_MAX_UNDO_DEPTH // len(configs)
        for solver, options in configs:
            recording = None
            if isinstance(solver, UserSolver):
                recording = yield from self._get_cached_recording_job(solver, space, options)
                solver = recording.replay_solver
            assert isinstance(solver, Solver)
            job = self._create_search_job(space, solver, options, recording, max_undo_depth)
            searches.append((yield from job))
            yield len(searches) / len(configs)
        return searches

    def _get_cached_recording_job(
        self, solver: UserSolver, space: SpaceT, options: SearchOptions
    ) -> Job[SolverRecording]:
        """Return the recording of `solver`, which runs only for a new `space` or `options`."""
        config = SolverConfig(solver, options)
        if config not in self._recordings or self._recordings[config][0] is not space:
            recording = yield from self._run_and_grade_solver_job(solver, space, options)
            self._recordings[config] = space, recording
        return self._recordings[config][1]

    # The methods that differ between a maze and a graph.

    def _can_cycle_to_solver(self, solver: SolverProtocol, options: SearchOptions) -> bool:
        """Return whether Tab may stop at `solver`."""
        raise NotImplementedError

    def _run_and_grade_solver_job(
        self, solver: UserSolver, space: SpaceT, options: SearchOptions
    ) -> Job[SolverRecording]:
        raise NotImplementedError

    def _create_search_job(
        self,
        space: SpaceT,
        solver: Solver,
        options: SearchOptions,
        recording: SolverRecording | None,
        max_undo_depth: int,
    ) -> Job[SearchT]:
        """Return a search at step 0. With a `recording`, `solver` is the one that replays it."""
        raise NotImplementedError

    def _load_searches(self, searches: list[SearchT], space: SpaceT) -> None:
        """Load prepared `searches` into the playback controller."""
        raise NotImplementedError
