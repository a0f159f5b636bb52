"""Drive a timeline from the clock and the keys: pause, step, speed, zoom and heat map."""

from collections.abc import Collection
from functools import partial
from math import inf, log2
from typing import Any, override

from mazegame.controller.base_screen import FRAME_SECONDS, create_key_hint
from mazegame.controller.keymap import (
    ARROW_KEYS,
    HELP,
    PANEL,
    QUIT,
    ZOOM,
    KeyBinding,
    Keymap,
    add_binding_action,
    create_binding,
    map_direction_keys,
    remove_footer_hints,
)
from mazegame.controller.screen import (
    IDLE_TIMEOUT_SECONDS,
    ActionCallback,
    Screen,
    create_direction_actions,
)
from mazegame.model.grid.maze import DELTAS_BY_SIDE, Cell, Maze
from mazegame.model.playback.timeline import Timeline
from mazegame.model.search.statistics import DistanceMap, compute_distance_map_job
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.zoom import Zoom
from mazegame.view.widgets import KeyHint

SPEED_LEVELS = 1, 2, 4, 8, 12, 20, 40, 80, 160, 400, 1000, 3000, 10_000, 30_000, 100_000, inf
MAX_FINITE_SPEED = SPEED_LEVELS[-2]
DEFAULT_SPEED = 12
# In an overview one step is invisible, so the minimum speed is this, times the cell count.
OVERVIEW_SPEED_PER_CELL = 1 / 25
RAMP_DELAY_SECONDS = 5
RAMP_SECONDS = 12  # the time in which the speed is multiplied by the cell count
MAX_ELAPSED_SECONDS = 1.5  # so that a suspended process does not skip ahead

FRAME_MARGIN_SECONDS = 0.004
MIN_UPDATE_SECONDS = 0.002
FAST_FORWARD_SECONDS = 0.035  # of stepping, in each frame
DEFAULT_STEPS_PER_CLOCK_CHECK = 32

PAUSE = create_binding("space", "pause", "Space", "Pause, go on, or play it again", "pause")
STEP = add_binding_action(
    create_binding(",", "step back", ", .", "One step back, or forward", "step"), ".", "step"
)
SPEED = add_binding_action(
    create_binding("-", "slower", "- +", "Slower, or faster", "speed"), "+ =", "faster"
)
FINISH = create_binding("enter end", "to end", "Enter", "To the end; End too", "finish")
REWIND = create_binding("home", "to start", "Home", "To the start")
HEAT = create_binding("t", "heat", "t", "Heat map of the distance from the start")
PAN = KeyBinding(map_direction_keys("pan", ARROW_KEYS), "←↑↓→", "Pan over a large maze")
PLAYBACK_BINDINGS = PAUSE, STEP, SPEED, FINISH, REWIND
VIEW_BINDINGS = HEAT, PANEL, *remove_footer_hints(ZOOM, QUIT), HELP


class PlaybackSpeed:
    """A rate in steps per second, which accelerates until the player sets it."""

    def __init__(self) -> None:
        self.is_manual = False
        self.ramp_delay_seconds: float = RAMP_DELAY_SECONDS
        self.steps_per_second: float = DEFAULT_SPEED
        self.restart_acceleration(0)

    def __str__(self) -> str:
        return "flat out" if self.steps_per_second == inf else f"{self.steps_per_second:.0f}/s"

    @property
    def seconds_to_next_step(self) -> float:
        return max(FRAME_SECONDS, (1 - self._step_fraction) / self.steps_per_second)

    def restart_acceleration(self, node_count: int, speed: float = DEFAULT_SPEED) -> None:
        """Start from `speed`, unless it is manual. A larger `node_count` accelerates faster."""
        if not self.is_manual:
            self.steps_per_second = speed
        self._doubling_seconds = RAMP_SECONDS / log2(node_count + 2)
        self._elapsed_seconds = self._step_fraction = 0.0

    def select_adjacent_speed_level(self, direction: int) -> None:
        """Set the next of `SPEED_LEVELS`, or the previous one if `direction` is -1."""
        current = self.steps_per_second
        levels = SPEED_LEVELS[::direction]
        self.steps_per_second = next(
            (level for level in levels if level * direction > current * direction), current
        )
        self.is_manual = True
        self._step_fraction = 0

    def raise_speed_unless_manual(self, speed: float) -> None:
        """Raise the speed to at least `speed`, unless it is manual."""
        if not self.is_manual:
            speed = speed if speed <= MAX_FINITE_SPEED else inf
            self.steps_per_second = max(self.steps_per_second, speed)

    def accelerate(self, seconds: float) -> None:
        self._elapsed_seconds += seconds
        if self._elapsed_seconds > self.ramp_delay_seconds:
            factor = 2 ** (seconds / self._doubling_seconds)
            self.raise_speed_unless_manual(self.steps_per_second * factor)

    def consume_due_steps(self, seconds: float) -> float:
        """Return how many whole steps become due in `seconds`; the remainder is carried over."""
        if self.steps_per_second == inf:
            return inf
        count, self._step_fraction = divmod(
            self._step_fraction + seconds * self.steps_per_second, 1
        )
        return count


class TimelineController[TimelineT: Timeline]:
    """The playback state and actions of a `PlaybackScreen`.

    Load a timeline before the screen is first shown. `restart` must load a new one.
    """

    timeline: TimelineT

    def __init__(self, screen: Screen, restart: ActionCallback) -> None:
        """Add the playback actions to those of `screen`."""
        self._app = screen.app
        self._restart = restart
        self.speed = PlaybackSpeed()
        self.steps_per_clock_check = DEFAULT_STEPS_PER_CLOCK_CHECK
        self.is_paused = False
        self._is_fast_forwarding = False
        self._due_step_count = 0.0
        screen.actions |= {
            "pause": self._toggle_pause_or_replay,
            "step": self.step_forward,
            "step back": self.step_back,
            "slower": partial(self.speed.select_adjacent_speed_level, -1),
            "faster": partial(self.speed.select_adjacent_speed_level, 1),
            "to end": self.fast_forward,
            "to start": self._restart_and_pause,
        }

    def load_timeline(self, timeline: TimelineT, node_count: int, speed: float) -> None:
        """Play `timeline` from its current step. A larger `node_count` accelerates faster."""
        self.timeline = timeline
        self._is_fast_forwarding = False
        self._due_step_count = 0
        self.speed.restart_acceleration(node_count, speed)

    @property
    def speed_label(self) -> str:
        if self.timeline.is_finished:
            return ""
        if self._is_fast_forwarding:
            return "finishing"
        return "paused" if self.is_paused else str(self.speed)

    @property
    def is_running(self) -> bool:
        return not self.timeline.is_finished and (self._is_fast_forwarding or not self.is_paused)

    def get_key_hints(
        self, keymap: Keymap, inactive_actions: Collection[str] = ()
    ) -> list[KeyHint]:
        """Return the footer for `keymap`, without the actions that have no effect now."""
        hidden = set(inactive_actions)
        pause = PAUSE
        if self.timeline.is_finished:
            hidden |= {"slower", "to end"}
            pause = PAUSE._replace(hint="again")
        elif not self.is_running:
            pause = PAUSE._replace(hint="go on")
        return [
            create_key_hint(pause if binding is PAUSE else binding)
            for binding in keymap
            if binding.hint and hidden.isdisjoint(binding.actions.values())
        ]

    def advance_time(self, seconds: float) -> None:
        self._due_step_count = 0
        if self.is_running:
            seconds = min(seconds, MAX_ELAPSED_SECONDS)
            self.speed.accelerate(seconds)
            self._due_step_count = self.speed.consume_due_steps(seconds)

    def update(self) -> None:
        """Apply the due steps that fit in this frame's time budget, so keys stay responsive."""
        get_time = self._app.console.get_time
        if self._is_fast_forwarding:
            remaining = inf
            budget = FAST_FORWARD_SECONDS
        else:
            remaining = self._due_step_count
            budget = FRAME_SECONDS - FRAME_MARGIN_SECONDS - self._app.last_draw_seconds
        deadline = get_time() + max(MIN_UPDATE_SECONDS, budget)
        self._due_step_count = 0
        while remaining and self.is_running and get_time() < deadline:
            count = int(min(remaining, self.steps_per_clock_check))
            self.timeline.step_forward(count)
            remaining -= count
        if self.timeline.is_finished:
            self._is_fast_forwarding = False

    def get_frame_timeout(self) -> float:
        if not self.is_running:
            return IDLE_TIMEOUT_SECONDS
        return 0 if self._is_fast_forwarding else self.speed.seconds_to_next_step

    def step_forward(self) -> None:
        self._pause()
        self.timeline.step_forward(1)

    def step_back(self) -> None:
        self._pause()
        if not self.timeline.step_back() and self.timeline.step_index:
            self._app.show_message("Earlier steps are not kept. Home goes to the start.")

    def fast_forward(self) -> None:
        self._is_fast_forwarding = not self.timeline.is_finished
        self.is_paused = False
        self.update()

    def _pause(self) -> None:
        self.is_paused = True
        self._is_fast_forwarding = False

    def _toggle_pause_or_replay(self) -> None:
        if self.timeline.is_finished:
            self._restart()
            self.is_paused = False
        elif self.is_running:
            self._pause()
        else:
            self.is_paused = False

    def _restart_and_pause(self) -> None:
        self._restart()
        self._pause()


class MazePlaybackController[TimelineT: Timeline](TimelineController[TimelineT]):
    """A timeline that is drawn on a maze, which adds zoom, pan and the heat map."""

    maze: Maze

    def __init__(self, screen: Screen, views: list[MazeView], restart: ActionCallback) -> None:
        super().__init__(screen, restart)
        self.views = views
        self.heat: DistanceMap | None = None
        self.heat_origin: Cell | None = None  # None means the maze's start
        screen.actions |= create_direction_actions("pan", self._pan_cameras) | {
            "zoom": lambda: screen.cycle_zoom(*views),
            "heat": self.toggle_heat_map,
        }

    def load_maze_timeline(
        self, timeline: TimelineT, maze: Maze, speed: float = DEFAULT_SPEED
    ) -> None:
        """Play `timeline`, which is drawn on `maze`, from its current step."""
        self.load_timeline(timeline, len(maze), speed)
        self.maze = maze
        for view in self.views:
            view.camera.is_following = True

    @override
    def advance_time(self, seconds: float) -> None:
        if self.views[0].effective_zoom is Zoom.OVERVIEW:
            self.speed.raise_speed_unless_manual(OVERVIEW_SPEED_PER_CELL * len(self.maze))
        super().advance_time(seconds)

    def toggle_heat_map(self) -> None:
        def show_heat_map(heat: DistanceMap) -> None:
            self.heat = heat
            self._app.show_message(f"Heat: the steps from the start, 0 to {heat.max_distance}.")

        if self.heat is None:
            origin = self.maze.start if self.heat_origin is None else self.heat_origin
            job = compute_distance_map_job(self.maze, origin)
            self._app.start_job("Measuring distances", job, show_heat_map)
        else:
            self.heat = None

    def _pan_cameras(self, side: int) -> None:
        for view in self.views:
            view.camera.pan(*DELTAS_BY_SIDE[side])


class PlaybackScreen(Screen):
    """A screen that forwards its frame hooks and its footer to `playback`."""

    playback: TimelineController[Any]

    def push_onto_stack_once(self) -> None:
        if self not in self.app.screens:
            self.app.push_screen(self)

    @override
    def get_key_hints(self) -> list[KeyHint]:
        return self.playback.get_key_hints(self.keymap, self._get_inactive_actions())

    @override
    def advance_time(self, seconds: float) -> None:
        self.playback.advance_time(seconds)

    @override
    def update(self) -> None:
        self.playback.update()

    @override
    def get_frame_timeout(self) -> float:
        return self.playback.get_frame_timeout()

    def _get_inactive_actions(self) -> set[str]:
        """Return the names of the actions that have no effect now, which the footer omits."""
        return set()
