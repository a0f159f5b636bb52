"""Open the editor, and recover unsaved drafts."""

import os
from functools import partial

from mazegame.controller.app import App
from mazegame.controller.dialogs import show_choice_dialog
from mazegame.controller.editor.saving import LevelDocument
from mazegame.controller.editor.screen import EditorScreen
from mazegame.formats.background import run_in_background_job
from mazegame.formats.paths import make_absolute
from mazegame.model.errors import MazeError
from mazegame.model.generation.source import MazeSource
from mazegame.model.grid.maze import Maze
from mazegame.model.jobs import Job
from mazegame.storage.drafts import DraftFile, EditorDraft, list_abandoned_drafts
from mazegame.storage.games import estimate_serialized_maze_bytes
from mazegame.storage.seen_mazes import record_maze_view


def open_editor_with_recovery(
    app: App, source: MazeSource, file_path: str = "", *, is_piped: bool = False
) -> None:
    """Start the editor, after offering any abandoned draft of `file_path`.

    An empty `file_path` matches the draft of an unnamed level.
    """

    def find_draft_job() -> Job[DraftFile | None]:
        for draft_file in list_abandoned_drafts(app.store):
            draft = yield from draft_file.read_job()
            if draft and _normalize_path(draft.source_path) == _normalize_path(file_path):
                return draft_file
        return None

    def offer_recovery(draft_file: DraftFile | None) -> None:
        start_without_draft = partial(
            open_editor_without_recovery, app, source, file_path, is_piped=is_piped
        )
        if draft_file:
            name = os.path.basename(file_path) or "a new level"
            text = f"The editor was closed with {name} unsaved."
            recover = partial(recover_draft, app, draft_file)
            show_choice_dialog(
                app, "Unsaved work", text, {"Recover it": recover, "Not now": start_without_draft}
            )
        else:
            start_without_draft()

    file_path = file_path and make_absolute(file_path)
    app.start_job("Looking for unsaved work", find_draft_job(), offer_recovery)


def open_editor_without_recovery(
    app: App, source: MazeSource, file_path: str = "", *, is_piped: bool = False
) -> None:
    """Load `source` and edit it. A generated or piped maze begins unsaved."""
    spec = source.spec

    def load_maze_and_record_view_job() -> Job[Maze]:
        maze = yield from source.load_job()
        yield from run_in_background_job(
            estimate_serialized_maze_bytes(maze),
            partial(record_maze_view, app.store, maze, spec),
        )
        return maze

    def open_editor(maze: Maze) -> None:
        is_only_copy = is_piped or spec is not None
        document = LevelDocument(app, EditorDraft(maze, file_path), is_unsaved=is_only_copy)
        app.push_screen(EditorScreen(app, document))

    app.start_job("Building the maze", load_maze_and_record_view_job(), open_editor)


def recover_draft(app: App, draft_file: DraftFile) -> None:
    def lock_and_read_draft_job() -> Job[EditorDraft]:
        """Lock the draft before reading it, so that no other editor can write a later one."""
        draft = None
        try:
            draft = (yield from draft_file.read_job()) if draft_file.acquire_lock() else None
        finally:
            if draft is None:
                draft_file.release_lock()
        if draft is None:
            raise MazeError("That work is no longer here: another window may have recovered it.")
        return draft

    def open_editor(draft: EditorDraft) -> None:
        document = LevelDocument(app, draft, is_unsaved=True, recovered_draft=draft_file)
        app.push_screen(EditorScreen(app, document))

    app.start_job("Recovering the level", lock_and_read_draft_job(), open_editor)


def _normalize_path(file_path: str) -> str:
    """Return `file_path` in a form for comparison; an empty path stays empty."""
    try:
        return file_path and os.path.normcase(os.path.realpath(file_path))
    except OSError:  # a draft's relative path, when the working directory has been deleted
        return file_path
