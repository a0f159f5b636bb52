"""The event loop and the stack of screens."""

__lazy_modules__ = ["mazegame.formats.argument_names"]

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import dropwhile

from mazegame.controller.base_screen import (
    IDLE_TIMEOUT_SECONDS,
    ActionCallback,
    BaseScreen,
    HelpScreen,
    ProgressScreen,
)
from mazegame.controller.keymap import is_non_latin_letter, normalize_key_width_and_case
from mazegame.controller.prefetch import MazePrefetcher
from mazegame.formats.argument_names import format_error_with_flags
from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job
from mazegame.storage.settings import Settings, load_settings, save_settings
from mazegame.storage.store import DataStore
from mazegame.view.canvas import Canvas
from mazegame.view.events import ClickEvent, Console, InputEvent, StopEvent
from mazegame.view.styles import PLAIN_STYLE, WARNING_STYLE
from mazegame.view.themes import THEMES, ResolvedTheme, resolve_theme
from mazegame.view.widgets import (
    MIN_WINDOW_SIZE,
    draw_key_hint_footer,
    draw_message_above_footer,
    draw_window_too_small,
)

NOTICE_SECONDS = 4  # before a key can dismiss a notice about saved files
SAVE_RETRY_SECONDS = 2


class App:
    def __init__(
        self,
        console: Console,
        store: DataStore,
        *,
        theme: str | None = None,
        ascii_only: bool = False,
    ) -> None:
        self.console = console
        self.store = store
        self.settings = load_settings(store)
        self.screens: list[BaseScreen] = []
        self.prefetcher = MazePrefetcher(console.get_time)
        self.exit_status = 0
        self.exit_message = ""  # printed after the terminal is restored, where it can be copied
        self.last_draw_seconds = 0.0
        self._is_ascii = ascii_only or not console.has_unicode
        self.set_theme(theme or self.settings.theme)
        self._canvas = Canvas(0, 0, self.resolved_theme)
        self._message = ""
        self._message_style = PLAIN_STYLE
        self._notices: list[str] = []
        self._notice_end_time = 0.0
        self._last_frame_time = console.get_time()
        self._is_launching = False
        self._next_retry_at = 0.0
        self._last_event: InputEvent = ""  # of those that a screen other than a progress screen got
        self._typeahead: list[str] = []  # handled at the start of the next frame

    def set_theme(self, name: str) -> None:
        self.theme_name = name if name in THEMES else "default"
        self.resolved_theme: ResolvedTheme = resolve_theme(
            self.theme_name,
            ascii_only=self._is_ascii,
            has_color=self.console.has_color,
            has_256_colors=self.console.has_256_colors,
        )._replace(shows_panels=self.settings.shows_panels)

    def update_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            save_settings(self.store, settings)

    def push_screen(self, screen: BaseScreen) -> None:
        if self.screens:
            self.screens[-1].on_suspend()
        self.screens.append(screen)

    def pop_screen(self) -> None:
        self.screens.pop().on_close()
        if self.screens:
            self.screens[-1].on_resume()

    def pop_screen_then_call[*Args](self, action: Callable[[*Args], object], *args: *Args) -> None:
        self.pop_screen()
        action(*args)

    def pop_to_screen(self, screen: BaseScreen) -> None:
        while self.screens[-1] is not screen:
            self.pop_screen()

    def request_quit(self) -> None:
        """Close every screen, once the player has saved or discarded any unsaved work."""
        for screen in reversed(self.screens):
            if screen.has_unsaved_work():
                self.pop_to_screen(screen)
                screen.prompt_to_save(self.request_quit)
                return
        self.close()

    def close(self) -> None:
        with ExitStack() as stack:  # one screen's failure must not lose another's work
            stack.callback(self.store.retry_pending_changes)  # runs last
            for screen in self.screens:
                stack.callback(screen.on_close)
            self.screens = []

    def show_message(self, message: str, style: str = PLAIN_STYLE) -> None:
        """Show `message` until the next key press."""
        self._message = message
        self._message_style = style

    def get_common_actions(self) -> dict[str, ActionCallback]:
        return {
            "back": self.pop_screen,
            "quit": self.request_quit,
            "help": self._show_help,
            "panel": self._toggle_panels,
        }

    def start_job[T](self, label: str, job: Job[T], on_complete: Callable[[T], object]) -> None:
        """Run `job` and pass its result to `on_complete`.

        A short job completes before this returns. A long one shows a progress screen, and the keys
        typed there go to the next screen, unless the job is cancelled or fails.
        """

        def complete_and_forward_keys(result: T) -> None:
            on_complete(result)
            # Repeats of the key that started the job would dismiss its result unseen.
            self._typeahead += dropwhile(lambda key: key == trigger_event, screen.typed_keys)

        trigger_event = self._last_event
        screen = ProgressScreen(
            self.get_common_actions(), self.console, label, job, complete_and_forward_keys
        )
        self.push_screen(screen)
        screen.update()

    def run(self, launch: ActionCallback) -> int:
        """Call `launch`, run until no screen is left, and return the exit status.

        A MazeError raised before the first screen other than a progress screen propagates.
        """
        try:
            self._is_launching = True
            launch()
            events: list[InputEvent] = []
            while self.screens:
                timeout = self.run_frame(events)
                events = self.console.read_events(timeout) if self.screens else []
        finally:
            self.close()
        return self.exit_status

    def run_frame(self, events: list[InputEvent]) -> float:
        """Handle `events`, draw a frame, and return the timeout in seconds until the next."""
        now = self.console.get_time()
        for screen in self._list_screens_with_running_clocks():
            screen.advance_time(now - self._last_frame_time)
        self._last_frame_time = now
        previous_screens = self.screens.copy()
        events, self._typeahead = [*self._typeahead, *events], []
        for event in events:
            if self.screens:
                self._call_and_show_error_if_launched(partial(self._handle_event, event))
        if not self.screens:
            return 0
        updated_screen = self.screens[-1]
        # A job that one of `events` started has already run this frame's slice, in `start_job`.
        if updated_screen in previous_screens or not isinstance(updated_screen, ProgressScreen):
            self._call_and_show_error_if_launched(updated_screen.update)
        if not self.screens:
            return 0
        self._retry_failed_writes_if_due()
        self._show_pending_store_notices()
        self._draw()
        timeout = IDLE_TIMEOUT_SECONDS
        for screen in self._list_screens_with_running_clocks():
            screen.after_frame()
            timeout = min(timeout, screen.get_frame_timeout())
        if self.store.last_write_error:
            timeout = min(timeout, self._next_retry_at - now)
        if self.store.notices or self.screens[-1:] != [updated_screen]:
            return 0  # a notice is not shown yet, or the new top screen has had no `update`
        return max(0, timeout - (self.console.get_time() - now))

    def _retry_failed_writes_if_due(self) -> None:
        if self.store.last_write_error and self._last_frame_time >= self._next_retry_at:
            self._next_retry_at = self._last_frame_time + SAVE_RETRY_SECONDS
            self.store.retry_pending_changes()

    def _show_help(self) -> None:
        self.push_screen(
            HelpScreen(self.get_common_actions(), self.console, self.screens[-1].keymap)
        )

    def _toggle_panels(self) -> None:
        self.update_settings(self.settings._replace(shows_panels=not self.settings.shows_panels))
        self.set_theme(self.theme_name)
        if not self.settings.shows_panels:
            self.show_message("The panel and the rulers are hidden. b shows them again.")

    def _get_top_non_overlay_screen(self) -> BaseScreen:
        return next(screen for screen in reversed(self.screens) if not screen.is_overlay)

    def _list_screens_with_running_clocks(self) -> list[BaseScreen]:
        if self._is_window_too_small():
            return []
        top = self.screens[-1]
        background = self._get_top_non_overlay_screen()
        return [background, top] if top.is_overlay and background.runs_under_overlays else [top]

    def _call_and_show_error_if_launched(self, action: ActionCallback) -> None:
        if not isinstance(self.screens[-1], ProgressScreen):
            self._is_launching = False
        try:
            action()
        except MazeError as error:
            if self._is_launching:
                raise
            self.show_message(format_error_with_flags(error), WARNING_STYLE)

    def _handle_event(self, event: InputEvent) -> None:
        screen = self.screens[-1]
        if isinstance(event, StopEvent):
            self.exit_status = event.exit_status
            self.close()
            return
        if event in ("resize", "redraw"):
            return
        if self._is_window_too_small():
            if isinstance(event, str) and normalize_key_width_and_case(event, ()) == "q":
                self.close()
            return
        self._message = ""
        if not isinstance(screen, ProgressScreen):
            self._last_event = event
        if self._last_frame_time >= self._notice_end_time:
            self._notices = []
        if not isinstance(event, ClickEvent):
            self._handle_key(screen, event)
        elif region := self._canvas.find_click_region(*event):
            if region.row_index is not None:
                screen.select_row(region.row_index)
            if region.key:
                screen.handle_key(region.key)
        else:
            screen.handle_click(event)
        if self.screens[-1:] != [screen]:
            self._canvas.click_regions.clear()  # another click may come before the next frame

    def _handle_key(self, screen: BaseScreen, key: str) -> None:
        if screen.accepts_text:
            screen.handle_key(key)
        elif is_non_latin_letter(key):
            self.show_message(
                f"That key typed {key}. Switch to a Latin keyboard layout.", WARNING_STYLE
            )
        else:
            screen.handle_key(normalize_key_width_and_case(key, screen.keymap))

    def _is_window_too_small(self) -> bool:
        width, height = self.console.get_size()
        return width < MIN_WINDOW_SIZE[0] or height < MIN_WINDOW_SIZE[1]

    def _show_pending_store_notices(self) -> None:
        if self.store.notices:
            self._notices = list(dict.fromkeys(self.store.notices))
            self._notice_end_time = self.console.get_time() + NOTICE_SECONDS
            self.store.notices.clear()
            self._message = ""  # otherwise the notice would appear later, on another screen

    def _draw(self) -> None:
        start_time = self.console.get_time()
        canvas = self._canvas = Canvas(*self.console.get_size(), self.resolved_theme)
        if self._is_window_too_small():
            draw_window_too_small(canvas)
        else:
            self._get_top_non_overlay_screen().draw(canvas)
            if self.screens[-1].is_overlay:
                self.screens[-1].draw(canvas)
            if self._message:
                draw_message_above_footer(canvas, self._message, self._message_style, max_lines=3)
            elif notice := " ".join(filter(self.store.is_notice_current, self._notices)):
                draw_message_above_footer(canvas, notice, WARNING_STYLE, max_lines=3)
            draw_key_hint_footer(canvas, self.screens[-1].get_key_hints())
        self.console.show_canvas(canvas)
        self.last_draw_seconds = self.console.get_time() - start_time
