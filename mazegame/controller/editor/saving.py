"""Save the level being edited: to the author's file or, until then, as a draft."""

import os
from functools import partial

from mazegame.controller.app import App
from mazegame.controller.dialogs import show_choice_dialog
from mazegame.controller.prompts import PathPrompt
from mazegame.controller.screen import IDLE_TIMEOUT_SECONDS, ActionCallback
from mazegame.formats.background import run_in_background_job
from mazegame.formats.paths import make_absolute
from mazegame.formats.registry import OutputFormat, list_lost_features
from mazegame.formats.writers import (
    Figure,
    encode_figure,
    select_format_by_extension,
    write_output_file,
)
from mazegame.model.editor import MazeEditor
from mazegame.model.jobs import Job, run_job
from mazegame.storage.drafts import DraftFile, EditorDraft
from mazegame.storage.games import estimate_serialized_maze_bytes
from mazegame.storage.seen_mazes import record_maze_view

AUTOSAVE_INTERVAL_SECONDS = 1.0
NO_REVISION = -1
FORMAT_SNIFF_BYTES = 4096

type FileSignature = tuple[int, int]  # modification time and size, which reveal a change


class LevelDocument:
    """A maze being edited, with the file that it belongs to and its autosaved draft."""

    def __init__(
        self,
        app: App,
        draft: EditorDraft,
        *,
        is_unsaved: bool,
        recovered_draft: DraftFile | None = None,
    ) -> None:
        self._app = app
        self.editor = MazeEditor(draft.maze)
        self.path = draft.source_path
        self._draft_file = recovered_draft or DraftFile(app.store)
        self._saved_revision = NO_REVISION if is_unsaved else self.editor.revision
        self._autosaved_revision = self.editor.revision if recovered_draft else self._saved_revision
        self._next_autosave_time = 0.0
        self._autosave_job: Job[None] | None = None
        # Saving would convert any other format, so only native JSON is overwritten without a
        # prompt. A draft may hold a relative path, whose directory is unknown.
        is_json = os.path.isabs(self.path) and self.path.lower().endswith(".json")
        self._can_overwrite = is_json and _is_missing_or_native_json(self.path)
        # A recovered draft's file may have changed since the draft was made.
        self._file_signature = (
            _read_file_signature(self.path) if self._can_overwrite and not recovered_draft else None
        )

    @property
    def is_unsaved(self) -> bool:
        return self.editor.revision != self._saved_revision

    def autosave(self) -> None:
        """Bring the draft up to date. Large drafts are written in the background, one at a time."""
        self._wait_for_pending_autosave()
        if not self.is_unsaved:
            self._draft_file.remove()
        elif self._autosaved_revision != self.editor.revision:
            draft = EditorDraft(self.editor.maze.copy(), self.path)
            self._autosave_job = run_in_background_job(
                estimate_serialized_maze_bytes(draft.maze), partial(self._draft_file.save, draft)
            )
            next(self._autosave_job, None)
        self._autosaved_revision = self.editor.revision
        self._next_autosave_time = self._app.console.get_time() + AUTOSAVE_INTERVAL_SECONDS

    def get_autosave_timeout(self) -> float:
        """Return the seconds until `autosave_if_due` has work to do."""
        if self._autosaved_revision == self.editor.revision:
            return IDLE_TIMEOUT_SECONDS
        return max(0, self._next_autosave_time - self._app.console.get_time())

    def autosave_if_due(self) -> None:
        """Autosave if the interval has passed, unless the last draft is still being written."""
        if self.get_autosave_timeout() > 0:
            return
        if not self._autosave_job or next(self._autosave_job, None) is None:
            self.autosave()

    def close(self) -> None:
        self.autosave()
        self._wait_for_pending_autosave()
        self._draft_file.release_lock()

    def _wait_for_pending_autosave(self) -> None:
        if self._autosave_job:
            run_job(self._autosave_job)

    def prompt_to_save(self, on_complete: ActionCallback) -> None:
        """Ask whether to save. `on_complete` is called after saving or discarding."""

        def discard() -> None:
            self._clear_unsaved_state()
            on_complete()

        show_choice_dialog(
            self._app,
            "Unsaved changes",
            "Save this level first?",
            {"Save": partial(self.save, on_complete), "Discard": discard, "Keep editing": None},
        )

    def save(self, on_complete: ActionCallback | None = None) -> None:
        if self._can_overwrite:
            self._write_after_confirmation(self.path, on_complete)
        else:
            self.save_as(on_complete)

    def save_as(self, on_complete: ActionCallback | None = None) -> None:
        name = os.path.splitext(self.path or "level")[0]
        try:
            name = name.removeprefix(os.path.join(os.getcwd(), ""))
        except OSError:  # the working directory was deleted; an absolute `name` is kept
            name = os.path.join(os.path.expanduser("~"), name)
        note = ".json and .png keep everything; .txt .csv .svg .pdf keep less."
        on_accept = partial(self._write_after_confirmation, on_complete=on_complete)
        self._app.push_screen(PathPrompt(self._app, "Save as", note, on_accept, f"{name}.json"))

    def _write_after_confirmation(self, path: str, on_complete: ActionCallback | None) -> None:
        """Write to `path`, after confirming any overwrite or loss of features."""
        path = make_absolute(path if os.path.splitext(path)[1] else f"{path}.json")
        maze = self.editor.maze
        name = os.path.basename(path)
        output_format = select_format_by_extension(path, maze)
        kept_features = output_format.round_trip_features
        lost_features = list_lost_features(
            maze, output_format.visible_features if kept_features is None else kept_features
        )
        warnings = [f"{name} cannot keep {', '.join(lost_features)}."] if lost_features else []
        is_current_file = path == self.path and self._file_signature is not None
        if os.path.lexists(path) and not (
            is_current_file and _read_file_signature(path) == self._file_signature
        ):
            cause = "has been changed by something else" if is_current_file else "already exists"
            warnings.insert(0, f"{name} {cause}, and would be replaced.")
        is_lossless = kept_features is not None and not lost_features
        save = partial(
            self._start_write_job, path, output_format, on_complete, is_lossless=is_lossless
        )
        if warnings:
            show_choice_dialog(
                self._app, "Save anyway?", " ".join(warnings), {"Cancel": None, "Save anyway": save}
            )
        else:
            save()

    def _start_write_job(
        self,
        path: str,
        output_format: OutputFormat,
        on_complete: ActionCallback | None,
        *,
        is_lossless: bool,
    ) -> None:
        maze = self.editor.maze.copy()

        def write_file_and_record_view() -> None:
            write_output_file(path, encode_figure(Figure(maze), output_format))
            record_maze_view(self._app.store, maze)

        job = run_in_background_job(
            estimate_serialized_maze_bytes(maze), write_file_and_record_view
        )
        self._app.start_job(
            "Saving",
            job,
            lambda _: self._mark_saved_if_lossless(path, on_complete, is_lossless=is_lossless),
        )

    def _mark_saved_if_lossless(
        self, path: str, on_complete: ActionCallback | None, *, is_lossless: bool
    ) -> None:
        if not is_lossless:
            self._app.show_message(
                f"Wrote {os.path.basename(path)}. To keep all of it, save as .json too."
            )
            return
        self.path = path
        self._can_overwrite = True
        self._file_signature = _read_file_signature(path)
        self._clear_unsaved_state()
        self._app.show_message(f"Saved {path}")
        if on_complete:
            on_complete()

    def _clear_unsaved_state(self) -> None:
        self._saved_revision = self.editor.revision
        self.autosave()


def _read_file_signature(path: str) -> FileSignature | None:
    """Return None if `path` cannot be read."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _is_missing_or_native_json(path: str) -> bool:
    """Return whether `path` does not exist, or is native JSON rather than a bare array."""
    try:
        with open(path, "rb") as stream:
            return b'"mazegame maze"' in stream.read(FORMAT_SNIFF_BYTES)
    except OSError:
        return not os.path.lexists(path)
