"""The interface between `App` and a screen, and the two screens that `App` opens itself."""

__lazy_modules__ = ["mazegame.view.dialogs"]

from collections.abc import Callable
from functools import partial
from typing import override

from mazegame.controller.keymap import (
    BACK,
    CHOOSE,
    QUIT,
    KeyBinding,
    Keymap,
    create_binding,
    normalize_key_width_and_case,
)
from mazegame.controller.sliced_job import SlicedJob
from mazegame.model.jobs import Job
from mazegame.view.canvas import Canvas
from mazegame.view.dialogs import HelpPage, draw_progress_bar
from mazegame.view.events import ClickEvent, Console
from mazegame.view.widgets import KeyHint

type ActionCallback = Callable[[], object]

FRAME_SECONDS = 1 / 60
IDLE_TIMEOUT_SECONDS = 3600.0
# The number of rows by which each key of `CHOOSE` moves in a list.
LIST_OFFSETS_BY_KEY = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -9999, "end": 9999}
HELP_KEYMAP = (
    CHOOSE._replace(hint="scroll"),
    create_binding("esc ? enter space", "back", "Esc", "", "close"),
    QUIT,
)
PROGRESS_KEYMAP = BACK._replace(hint="cancel"), QUIT


class BaseScreen:
    """One layer of the screen stack.

    In each frame, `App` calls the top screen's `advance_time`, input handlers, `update`, `draw`,
    `after_frame` and `get_frame_timeout`, in that order.
    """

    is_overlay = False  # the screen below is drawn first, and stays visible around this one
    runs_under_overlays = False  # gets `advance_time`, `after_frame` and timeouts while visible
    accepts_text = False  # keys arrive as typed, without normalization

    def __init__(self, keymap: Keymap, actions: dict[str, ActionCallback]) -> None:
        self.keymap = keymap
        self.actions = actions
        self._cached_hints: list[KeyHint] = []
        self._cached_hints_keymap: Keymap = ()

    def find_action_name(self, key: str) -> str | None:
        return next(
            (binding.actions[key] for binding in self.keymap if key in binding.actions), None
        )

    def get_key_hints(self) -> list[KeyHint]:
        """Return a new list of the footer's hints."""
        if self._cached_hints_keymap is not self.keymap:
            self._cached_hints_keymap = self.keymap
            self._cached_hints = [
                create_key_hint(binding) for binding in self.keymap if binding.hint
            ]
        return self._cached_hints.copy()

    def advance_time(self, seconds: float) -> None:
        """Advance clocks and animations by `seconds`."""

    def handle_key(self, key: str) -> None:
        if action_name := self.find_action_name(key):
            self.actions[action_name]()

    def select_row(self, row_index: int) -> None:
        """Select the list row that was clicked."""

    def handle_click(self, click: ClickEvent) -> None:
        """Handle a `click` that is outside every click region."""

    def update(self) -> None:
        """Run one frame's slice of background work."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def after_frame(self) -> None:
        """Do work that must not delay the frame, such as an autosave."""

    def get_frame_timeout(self) -> float:
        """Return the seconds until the next frame is due, without side effects."""
        return IDLE_TIMEOUT_SECONDS

    def on_suspend(self) -> None:
        """Prepare for another screen to be pushed on top of this one."""

    def on_resume(self) -> None:
        """Continue after the screen above this one has been popped."""

    def has_unsaved_work(self) -> bool:
        """Return whether `prompt_to_save` must be called before the screen closes."""
        return False

    def prompt_to_save(self, on_complete: ActionCallback) -> None:
        """Ask whether to save, and call `on_complete` after saving or discarding."""
        raise NotImplementedError

    def on_close(self) -> None:
        """Save unsaved state. This runs on every exit path, including exceptions."""


def create_key_hint(binding: KeyBinding) -> KeyHint:
    """Create the footer hint of `binding`, which is clickable if it has exactly one action."""
    has_one_action = len(set(binding.actions.values())) == 1
    click_key = next(iter(binding.actions)) if has_one_action else ""
    return KeyHint(binding.key_label, binding.hint, click_key)


def create_scroll_actions(move_by_rows: Callable[[int], None]) -> dict[str, ActionCallback]:
    """Map the actions of `CHOOSE` to calls of `move_by_rows` with a signed number of rows."""
    return {key: partial(move_by_rows, offset) for key, offset in LIST_OFFSETS_BY_KEY.items()}


class HelpScreen(BaseScreen):
    """A scrollable overlay that lists the bindings of `keymap`."""

    is_overlay = True

    def __init__(
        self, actions: dict[str, ActionCallback], console: Console, keymap: Keymap
    ) -> None:
        super().__init__(HELP_KEYMAP, actions)
        self._console = console
        self._entries = [(binding.key_label, binding.help) for binding in keymap]
        self._scroll_offset = 0
        self.actions |= create_scroll_actions(self._scroll_lines)

    @override
    def draw(self, canvas: Canvas) -> None:
        HelpPage(self._entries, (canvas.width, canvas.height)).draw(canvas, self._scroll_offset)

    def _scroll_lines(self, line_count: int) -> None:
        max_offset = HelpPage(self._entries, self._console.get_size()).max_scroll
        current_offset = min(self._scroll_offset, max_offset)  # the window may have grown
        self._scroll_offset = max(0, min(current_offset + line_count, max_offset))


class ProgressScreen[T](BaseScreen):
    """A progress bar that runs `job` in slices and passes its result to `on_complete`.

    Keys other than cancel and quit are collected in `typed_keys`.
    """

    accepts_text = True  # the next screen may distinguish capitals
    SLICE_SECONDS = 0.03

    def __init__(
        self,
        actions: dict[str, ActionCallback],
        console: Console,
        label: str,
        job: Job[T],
        on_complete: Callable[[T], object],
    ) -> None:
        super().__init__(PROGRESS_KEYMAP, actions)
        self.typed_keys: list[str] = []
        self._label = label
        self._job = SlicedJob(job, console.get_time)
        self._on_complete = on_complete

    @override
    def handle_key(self, key: str) -> None:
        if action_name := self.find_action_name(normalize_key_width_and_case(key, self.keymap)):
            self.actions[action_name]()
        else:
            self.typed_keys.append(key)

    @override
    def update(self) -> None:
        self._job.run_slice(self.SLICE_SECONDS)
        if self._job.is_finished:
            self.actions["back"]()
            self._on_complete(self._job.get_result())

    @override
    def draw(self, canvas: Canvas) -> None:
        draw_progress_bar(canvas, self._label, self._job.progress)

    @override
    def get_frame_timeout(self) -> float:
        return 0

    @override
    def on_close(self) -> None:
        self._job.cancel()
