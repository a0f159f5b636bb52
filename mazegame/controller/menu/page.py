"""The base class of the menu's pages: the selected row's preview, and size selection."""

__lazy_modules__ = ["mazegame.controller.prompts"]

from collections.abc import Callable
from typing import NamedTuple, override

from mazegame.controller.app import App
from mazegame.controller.dialogs import ListRow, ListScreen, cycle_value
from mazegame.controller.keymap import Keymap
from mazegame.controller.maze_specs import (
    CUSTOM_SIZE,
    FIT_WINDOW_SIZE,
    SIZE_NAMES,
    create_maze_request,
    create_random_spec,
    create_spec_from_settings,
)
from mazegame.controller.menu import destinations
from mazegame.controller.menu.previews import preview_sample_maze
from mazegame.controller.prompts import TextField
from mazegame.controller.screen import IDLE_TIMEOUT_SECONDS
from mazegame.model.errors import MazeError
from mazegame.model.generation.spec import (
    MazeSpec,
    derive_seed,
    parse_size,
    validate_size_for_features,
)
from mazegame.model.grid.maze import MAX_CELLS_PER_SIDE
from mazegame.view.canvas import Canvas
from mazegame.view.menu.page import (
    PreviewFrame,
    PreviewFrames,
    compute_menu_layout,
    draw_menu,
    draw_title,
)
from mazegame.view.styles import DIM_STYLE, WARNING_STYLE
from mazegame.view.widgets import KeyHint, StyledText

UPDATE_BUDGET_SECONDS = 0.012
PREVIEW_FRAME_SECONDS = 0.08
SIZE_HELP_TEXT = f"Type WIDTHxHEIGHT. Each side is from 2 to {MAX_CELLS_PER_SIDE}."


class MenuEntry(NamedTuple):
    """A menu row, with its preview and its footer hints."""

    row: ListRow
    create_preview: Callable[[], PreviewFrames]
    enter_hint: str
    change_hint: str = "change"
    prefetch_spec: MazeSpec | None = None  # the kind of maze that Enter starts
    uses_maze_settings: bool = False  # which may be invalid
    accepts_size: bool = False


class MenuPage(ListScreen):
    def __init__(self, app: App, keymap: Keymap) -> None:
        super().__init__(app, keymap)
        self._size_field: TextField | None = None  # while a custom size is being typed
        self._is_size_text_selected = False  # the next character replaces the field's text
        self._size_error = ""
        # Never the seed of a game, so that no maze can be studied here and played for a record.
        self._sample_seed = derive_seed(None)
        self._preview_key: object = None  # None until `update` has started the preview
        self._preview_frames: PreviewFrames | None = None
        self._preview_frame: PreviewFrame | None = None
        self._next_frame_at = 0.0

    def get_entries(self) -> list[MenuEntry]:
        raise NotImplementedError

    @override
    def get_rows(self) -> list[ListRow]:
        return [entry.row for entry in self.get_entries()]

    def create_sample_spec(self) -> MazeSpec:
        return create_spec_from_settings(self.app, self.app.settings, self._sample_seed)

    def create_sample_preview(self) -> PreviewFrames:
        return preview_sample_maze(self.create_sample_spec())

    def format_size_label(self) -> str:
        size = self.app.settings.size
        spec = self.create_sample_spec()
        return size if size == FIT_WINDOW_SIZE else f"{size} {spec.width}x{spec.height}"

    def update_settings(self, **changes: object) -> None:
        self.app.update_settings(self.app.settings._replace(**changes))  # type: ignore[arg-type]

    def cycle_maze_size_setting(self, offset: int) -> None:
        self.update_settings(size=cycle_value(SIZE_NAMES, self.app.settings.size, offset))
        is_custom = self.app.settings.size == CUSTOM_SIZE
        self._size_field = TextField(self.app.settings.custom_size) if is_custom else None
        self._is_size_text_selected = True
        self._size_error = ""

    def start_game(self) -> None:
        if self._size_field is None or self._try_set_custom_size(self._size_field.text):
            spec = create_random_spec(self.app)
            validate_size_for_features(spec)
            self.before_game_start()
            destinations.start_random_game(self.app, spec)

    def before_game_start(self) -> None:
        """Prepare for the game screen to be pushed."""

    @override
    def select_row(self, row_index: int) -> None:
        if row_index != self.selected_index:
            self._size_field = None
        super().select_row(row_index)

    @override
    def handle_key(self, key: str) -> None:
        is_digit = len(key) == 1 and key in "123456789"
        if is_digit and self._size_field is None and self._get_selected_entry().accepts_size:
            self.update_settings(size=CUSTOM_SIZE)
            self._size_field = TextField()
        if self._size_field and key == "esc":
            self._size_field = None
        elif (
            self._size_field is None
            or key in ("left", "right")
            or not self._try_edit_size_field(self._size_field, key)
        ):
            super().handle_key(key)

    @override
    def get_key_hints(self) -> list[KeyHint]:
        entry = self._get_selected_entry()
        descriptions = {
            "Enter": entry.enter_hint,
            "←→": entry.change_hint if entry.row.on_change else "",
        }
        hints = [
            hint._replace(description=descriptions.get(hint.key_label, hint.description))
            for hint in super().get_key_hints()
        ]
        if self._size_field:
            hints = [hint for hint in hints if hint.key_label in descriptions]
            hints.append(KeyHint("Esc", "stop typing", "esc"))
        return [hint for hint in hints if hint.description]

    @override
    def update(self) -> None:
        """Advance the preview for at most UPDATE_BUDGET_SECONDS, so that input stays responsive."""
        entry = self._get_selected_entry()
        get_time = self.app.console.get_time
        preview_key = entry.prefetch_spec or (entry.row.label, entry.row.value)
        if preview_key != self._preview_key:
            self._preview_key = preview_key
            self._preview_frames = entry.create_preview()
            self._preview_frame = None
            self._next_frame_at = 0
        deadline = get_time() + UPDATE_BUDGET_SECONDS
        while self._preview_frames and self._next_frame_at <= get_time() < deadline:
            self._advance_preview(self._preview_frames)

    @override
    def draw(self, canvas: Canvas) -> None:
        layout = compute_menu_layout(canvas)
        draw_title(canvas, layout.title)
        if self.app.screens[-1] is not self:  # partly covered rows would clutter a dialog
            return
        display_rows = [row.display_row for row in self.get_rows()]
        draw_menu(
            canvas,
            layout,
            display_rows,
            self.selected_index,
            self._preview_frame,
            self._create_selected_entry_caption(),
            self._size_field.content if self._size_field else None,
        )

    @override
    def after_frame(self) -> None:
        if spec := self._get_selected_entry().prefetch_spec:
            self.app.prefetcher.prefetch_one_slice(create_maze_request(self.app, spec))

    @override
    def get_frame_timeout(self) -> float:
        is_prefetching = self._get_selected_entry().prefetch_spec and self.app.prefetcher.is_busy
        if is_prefetching or self._preview_key is None:
            return 0
        if self._preview_frames is None:
            return IDLE_TIMEOUT_SECONDS
        return self._next_frame_at - self.app.console.get_time()

    @override
    def on_suspend(self) -> None:
        self._size_field = None

    @override
    def on_resume(self) -> None:
        self._preview_key = None

    def _get_selected_entry(self) -> MenuEntry:
        return self.get_entries()[self.selected_index]

    def _advance_preview(self, frames: PreviewFrames) -> None:
        try:
            if callable(frame := next(frames)):
                self._preview_frame = frame
                self._next_frame_at = self.app.console.get_time() + PREVIEW_FRAME_SECONDS
        except StopIteration, MazeError:  # the caption or a notice reports the error
            self._preview_frames = None

    def _create_selected_entry_caption(self) -> StyledText:
        entry = self._get_selected_entry()
        if self._size_field and self._size_error:
            return StyledText(self._size_error, WARNING_STYLE)
        if self._size_field:
            return StyledText(SIZE_HELP_TEXT, DIM_STYLE)
        if entry.uses_maze_settings:
            try:
                validate_size_for_features(self.create_sample_spec())
            except MazeError as error:
                return StyledText(f"Change the size: {error}.", WARNING_STYLE)
        return StyledText(entry.row.description, DIM_STYLE)

    def _try_edit_size_field(self, field: TextField, key: str) -> bool:
        """Pass `key` to `field`, and return whether the field consumed it."""
        if len(key) == 1 and self._is_size_text_selected:
            field.set_text("")
        if not field.try_apply_editing_key(key):
            return False
        self._is_size_text_selected = False
        self._try_set_custom_size(field.text)
        self._size_error = ""  # hidden until Enter, since incomplete input is invalid
        return True

    def _try_set_custom_size(self, text: str) -> bool:
        """Store `text` as the custom size, or record its error. Return whether it is valid."""
        try:
            self.update_settings(custom_size="{}x{}".format(*parse_size(text)))
        except MazeError as error:
            self._size_error = str(error)
            return False
        return True
